/* This program, and its plugins. */
#include "platform/platform.h"

#include <libintl.h>
#include <locale.h>
#include <string.h>
#include <sys/resource.h>

#ifdef __APPLE__
#include <limits.h>
#include <mach-o/dyld.h>
#include <xlocale.h>
#define IS_MACOS TRUE
#else
#define IS_MACOS FALSE
#endif
#ifdef __ELF__
#include <link.h>
#endif
#ifdef __GLIBC__
#include <malloc.h>
#endif

enum {
    NICENESS = 10
};

GStrv ns_os_start_command(char **argv)
{
    return g_strdupv(argv);
}

void ns_os_set_locale(const char *domain, const char *folder)
{
    setlocale(LC_ALL, "");
    bindtextdomain(domain, folder);
}

static gpointer make_c_locale(G_GNUC_UNUSED gpointer unused)
{
    return newlocale(LC_ALL_MASK, "C", (locale_t)0);
}

gpointer ns_os_enter_c_locale(void)
{
    static GOnce once = G_ONCE_INIT;
    return uselocale(g_once(&once, make_c_locale, NULL));
}

void ns_os_leave_c_locale(gpointer entered)
{
    uselocale(entered);
}

char *ns_os_get_program(void)
{
#ifdef __APPLE__
    char path[PATH_MAX];
    uint32_t size = sizeof path;
    return _NSGetExecutablePath(path, &size) == 0 ? ns_os_resolve(path) : NULL;
#else
    return g_file_read_link("/proc/self/exe", NULL);
#endif
}

const char *ns_os_get_program_suffix(void)
{
    return "";
}

void ns_os_lower_priority(void)
{
#if defined(__APPLE__)
    setpriority(PRIO_DARWIN_THREAD, 0, PRIO_DARWIN_BG);
#elif defined(__linux__)
    /* Only Linux applies this to the calling thread alone. */
    setpriority(PRIO_PROCESS, 0, NICENESS);
#endif
}

void ns_os_trim_memory(void)
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

void ns_os_show_file(const char *path, GAppLaunchContext *context, GAsyncReadyCallback done, gpointer user)
{
    g_autofree char *uri = g_filename_to_uri(path, NULL, NULL);
    g_app_info_launch_default_for_uri_async(uri, context, NULL, done, user);
}

gboolean ns_os_show_file_finish(GAsyncResult *result, GError **error)
{
    return g_app_info_launch_default_for_uri_finish(result, error);
}

gboolean ns_os_has_command_key(void)
{
    return IS_MACOS;
}

gboolean ns_os_needs_forward_compatible_gl(void)
{
    return IS_MACOS;
}

guint ns_os_get_scan_code(guint keycode)
{
#ifdef __APPLE__
    /* The digits, and the left hand's letters. */
    static const guint8 codes[] = {30, 31, 32, 33, 35, 34, 44, 45, 46, 47, 0,  48, 16, 17, 18,
                                   19, 21, 20, 2,  3,  4,  5,  7,  6,  13, 10, 8,  12, 9,  11};
    return keycode < G_N_ELEMENTS(codes) ? codes[keycode] : 0;
#else
    /* X11 and Wayland number from 8. */
    return keycode > 8 ? keycode - 8 : 0;
#endif
}

const char *const *ns_os_get_library_extensions(void)
{
#ifdef __APPLE__
    static const char *const extensions[] = {"dylib", "so", NULL};
#else
    static const char *const extensions[] = {"so", NULL};
#endif
    return extensions;
}

/* The loader of ELF maps a library's segments unchecked. What is no library at all, it turns down by itself.
 */
gboolean ns_os_library_is_cut_short(G_GNUC_UNUSED const char *bytes, G_GNUC_UNUSED size_t size)
{
#ifdef __ELF__
    ElfW(Ehdr) header;
    if (size < sizeof header || memcmp(bytes, ELFMAG, SELFMAG) != 0)
        return FALSE;
    memcpy(&header, bytes, sizeof header);
    if (header.e_phentsize != sizeof(ElfW(Phdr)) || header.e_phoff > size)
        return FALSE;
    for (size_t i = 0; i < header.e_phnum; i++) {
        ElfW(Phdr) segment;
        size_t offset = header.e_phoff + i * sizeof segment;
        if (offset + sizeof segment > size)
            return TRUE;
        memcpy(&segment, bytes + offset, sizeof segment);
        if (segment.p_offset > size || segment.p_filesz > size - segment.p_offset)
            return TRUE;
    }
#endif
    return FALSE;
}
