/* This program, and its plugins. */
#include "platform/platform.h"
#include "platform/windows/drafts.h"
#include "platform/windows/wide.h"

#include <fcntl.h>
#include <io.h>
#include <libintl.h>
#include <locale.h>

GStrv ns_os_start_command(G_GNUC_UNUSED char **argv)
{
    /* Lines end in LF, as in every file that we write. */
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    ns_os_remove_drafts_on_interrupt();
    return g_win32_get_command_line();
}

void ns_os_set_locale(const char *domain, const char *folder)
{
    setlocale(LC_ALL, "");
    /* msvcrt.dll has no locale for one thread, so all have the C locale's numbers. */
    setlocale(LC_NUMERIC, "C");
    g_autofree char *local = g_win32_locale_filename_from_utf8(folder);
    if (local)
        bindtextdomain(domain, local);
}

gpointer ns_os_enter_c_locale(void)
{
    return NULL;
}

void ns_os_leave_c_locale(G_GNUC_UNUSED gpointer entered)
{
}

char *ns_os_get_program(void)
{
    g_autofree wchar_t *path = g_new(wchar_t, LONGEST_PATH);
    return GetModuleFileNameW(NULL, path, LONGEST_PATH) ? narrow(path) : NULL;
}

const char *ns_os_get_program_suffix(void)
{
    return ".exe";
}

void ns_os_lower_priority(void)
{
    SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_LOWEST);
}

/* All threads share one heap, which shrinks by itself. */
void ns_os_trim_memory(void)
{
}

/* GLib would make its own guess at the program from the registry. */
void ns_os_show_file(const char *path, G_GNUC_UNUSED GAppLaunchContext *context, GAsyncReadyCallback done,
                     gpointer user)
{
    g_autoptr(GTask) task = g_task_new(NULL, NULL, done, user);
    g_autofree char *native = g_canonicalize_filename(path, NULL);
    g_autofree gunichar2 *wide = g_utf8_to_utf16(native, -1, NULL, NULL, NULL);
    SHELLEXECUTEINFOW request = {
        .cbSize = sizeof request, .fMask = SEE_MASK_FLAG_NO_UI, .lpFile = wide, .nShow = SW_SHOWNORMAL};
    if (ShellExecuteExW(&request)) {
        g_task_return_boolean(task, TRUE);
        return;
    }
    g_autofree char *message = g_win32_error_message((int)GetLastError());
    g_task_return_new_error(task, G_IO_ERROR, G_IO_ERROR_FAILED, "%s", message);
}

gboolean ns_os_show_file_finish(GAsyncResult *result, GError **error)
{
    return g_task_propagate_boolean(G_TASK(result), error);
}

gboolean ns_os_has_command_key(void)
{
    return FALSE;
}

gboolean ns_os_needs_forward_compatible_gl(void)
{
    return FALSE;
}

/* GTK gives the virtual key, which moves with the layout. */
guint ns_os_get_scan_code(guint keycode)
{
    return MapVirtualKeyW(keycode, MAPVK_VK_TO_VSC);
}

const char *const *ns_os_get_library_extensions(void)
{
    static const char *const extensions[] = {"dll", NULL};
    return extensions;
}

/* The loader checks for itself. */
gboolean ns_os_library_is_cut_short(G_GNUC_UNUSED const char *bytes, G_GNUC_UNUSED size_t size)
{
    return FALSE;
}
