#include "platform/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <libintl.h>
#include <locale.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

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
    NICENESS = 10,
    MEMORY_WATCH_US = 10000,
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

static NsFileKind get_kind(mode_t mode)
{
    if (S_ISREG(mode))
        return NS_FILE_REGULAR;
    if (S_ISDIR(mode))
        return NS_FILE_FOLDER;
    if (S_ISFIFO(mode))
        return NS_FILE_PIPE;
    return S_ISCHR(mode) ? NS_FILE_DEVICE : NS_FILE_OTHER;
}

static NsFileStatus to_status(const struct stat *found)
{
    return (NsFileStatus){get_kind(found->st_mode), found->st_size, found->st_mtime, found->st_dev,
                          found->st_ino};
}

int ns_os_get_status(const char *path, NsFileStatus *status)
{
    struct stat found;
    if (stat(path, &found) != 0)
        return -1;
    *status = to_status(&found);
    return 0;
}

int ns_os_check_writable(const char *path)
{
    return access(path, W_OK);
}

char *ns_os_resolve(const char *path)
{
    return realpath(path, NULL);
}

char *ns_os_match_case(const char *path)
{
    return g_strdup(path);
}

gboolean ns_os_paths_name_servers(void)
{
    return FALSE;
}

GStrv ns_os_list_connected_shares(void)
{
    return g_new0(char *, 1);
}

int ns_os_open_to_read(const char *path, NsFileStatus *status)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return -1;
    struct stat found;
    /* A pipe that nobody writes to did not block the opening, and now reads as empty. */
    if (fstat(descriptor, &found) != 0 || fcntl(descriptor, F_SETFL, 0) != 0) {
        ns_os_close(descriptor);
        return -1;
    }
    *status = to_status(&found);
    return descriptor;
}

int ns_os_open_stream(const char *path)
{
    signal(SIGPIPE, SIG_IGN);
    return open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY);
}

static gboolean is_same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

FILE *ns_os_find_standard_stream(const char *path)
{
    struct stat wanted, other;
    if (stat(path, &wanted) != 0 || (stat("/dev/null", &other) == 0 && is_same_file(&wanted, &other)))
        return NULL;
    if (fstat(STDOUT_FILENO, &other) == 0 && is_same_file(&wanted, &other))
        return stdout;
    return fstat(STDERR_FILENO, &other) == 0 && is_same_file(&wanted, &other) ? stderr : NULL;
}

int ns_os_duplicate(FILE *stream)
{
    return fcntl(fileno(stream), F_DUPFD_CLOEXEC, 0);
}

/* macOS refuses a size that an int cannot hold. */
gssize ns_os_read(int descriptor, void *buffer, gsize size)
{
    gssize count;
    do
        count = read(descriptor, buffer, MIN(size, G_MAXINT));
    while (count < 0 && errno == EINTR);
    return count;
}

gssize ns_os_write(int descriptor, const void *data, gsize size)
{
    gssize count;
    do
        count = write(descriptor, data, MIN(size, G_MAXINT));
    while (count < 0 && errno == EINTR);
    return count;
}

void ns_os_close(int descriptor)
{
    int cause = errno;
    close(descriptor);
    errno = cause;
}

void ns_os_print(FILE *stream, const char *text)
{
    fputs(text, stream);
}

gboolean ns_os_is_terminal(FILE *stream)
{
    return isatty(fileno(stream));
}

FILE *ns_os_open_scratch(void)
{
    return tmpfile();
}

/* Where locks do not work, ns_os_remove_abandoned_draft() gets none either, and removes nothing. */
static int hold(int descriptor)
{
    if (descriptor >= 0)
        (void)flock(descriptor, LOCK_EX);
    return descriptor;
}

int ns_os_create_nameless_draft(G_GNUC_UNUSED const char *folder)
{
#ifdef __linux__
    return hold(open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666));
#else
    errno = ENOTSUP;
    return -1;
#endif
}

int ns_os_name_draft(int descriptor, const char *path)
{
    g_autofree char *own = g_strdup_printf("/proc/self/fd/%d", descriptor);
    return linkat(AT_FDCWD, own, AT_FDCWD, path, AT_SYMLINK_FOLLOW);
}

int ns_os_create_draft(const char *path)
{
    int descriptor = hold(open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    if (descriptor < 0 || access(path, F_OK) == 0)
        return descriptor;
    /* Another process removed it before it was locked. */
    close(descriptor);
    errno = EEXIST;
    return -1;
}

void ns_os_remove_abandoned_draft(const char *path)
{
    int descriptor = open(path, O_WRONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    if (descriptor < 0)
        return;
    if (flock(descriptor, LOCK_EX | LOCK_NB) == 0)
        unlink(path);
    close(descriptor);
}

void ns_os_copy_permissions(const char *from, int descriptor)
{
    struct stat old;
    if (stat(from, &old) == 0)
        (void)fchmod(descriptor, old.st_mode & 0777);
}

int ns_os_flush(int descriptor)
{
#ifdef F_FULLFSYNC
    /* On macOS fsync() stops at the drive's cache. */
    if (fcntl(descriptor, F_FULLFSYNC) == 0)
        return 0;
#endif
    return fsync(descriptor) == 0 || errno == EINVAL ? 0 : -1;
}

int ns_os_rename(const char *from, const char *to)
{
    return rename(from, to);
}

void ns_os_flush_folder(const char *folder)
{
    int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0)
        return;
    (void)fsync(descriptor); /* not every file system can */
    close(descriptor);
}

NsLockResult ns_os_lock_folder(const char *folder, int *descriptor)
{
    if (*descriptor < 0)
        *descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (*descriptor < 0)
        return NS_LOCK_REFUSED;
    if (flock(*descriptor, LOCK_EX | LOCK_NB) == 0)
        return NS_LOCK_TAKEN;
    return errno == EWOULDBLOCK ? NS_LOCK_REFUSED : NS_LOCK_UNSUPPORTED;
}

struct NsChild {
    GPid pid; /* 0 once it has been waited for */
    int output;
};

NsChild *ns_child_start(const char *const *arguments, G_GNUC_UNUSED guint memory_mb, GError **error)
{
    /* Leaving descriptors to close on exec lets GLib start the child without forking a large editor. */
    GSpawnFlags flags = G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_LEAVE_DESCRIPTORS_OPEN | G_SPAWN_CLOEXEC_PIPES |
                        G_SPAWN_STDERR_TO_DEV_NULL;
    NsChild child;
    if (!g_spawn_async_with_pipes(NULL, (char **)arguments, NULL, flags, NULL, NULL, &child.pid, NULL,
                                  &child.output, NULL, error))
        return NULL;
    return g_memdup2(&child, sizeof child);
}

gssize ns_child_read(NsChild *child, void *buffer, gsize size, int timeout_ms, GCancellable *cancellable)
{
    GPollFD sources[2] = {{.fd = child->output, .events = G_IO_IN | G_IO_HUP}};
    gboolean can_cancel = g_cancellable_make_pollfd(cancellable, &sources[1]);
    gboolean is_ready = g_poll(sources, can_cancel ? 2 : 1, timeout_ms) > 0 && sources[0].revents;
    if (can_cancel)
        g_cancellable_release_fd(cancellable);
    if (!is_ready)
        return -1;
    gssize count = ns_os_read(child->output, buffer, size);
    return MAX(count, 0);
}

gboolean ns_child_has_ended(NsChild *child, NsChildEnd *end)
{
    int status = 0;
    if (waitpid(child->pid, &status, WNOHANG) == 0)
        return FALSE;
    child->pid = 0;
    *end = (NsChildEnd){WIFSIGNALED(status) ? g_strsignal(WTERMSIG(status)) : NULL, WEXITSTATUS(status)};
    return TRUE;
}

void ns_child_free(NsChild *child)
{
    close(child->output);
    if (child->pid) {
        kill(child->pid, SIGKILL);
        while (waitpid(child->pid, NULL, 0) < 0 && errno == EINTR)
            continue;
    }
    g_free(child);
}

static gboolean lower_limit(int resource, rlim_t value)
{
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0 || value >= limit.rlim_cur)
        return TRUE;
    limit.rlim_cur = value;
    return setrlimit(resource, &limit) == 0;
}

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
/* Sanitizers reserve terabytes. */
static gboolean limit_memory(G_GNUC_UNUSED guint64 bytes, G_GNUC_UNUSED int status)
{
    return TRUE;
}
#elif defined(__APPLE__)
static guint64 most_bytes;

static gpointer watch_memory(gpointer status)
{
    struct rusage usage;
    while (getrusage(RUSAGE_SELF, &usage) != 0 || (guint64)usage.ru_maxrss <= most_bytes)
        g_usleep(MEMORY_WATCH_US);
    _Exit(GPOINTER_TO_INT(status));
}

/* macOS does not hold malloc() to RLIMIT_DATA, so a thread watches the peak, which it counts in bytes. */
static gboolean limit_memory(guint64 bytes, int status)
{
    most_bytes = bytes;
    g_thread_unref(g_thread_new("memory", watch_memory, GINT_TO_POINTER(status)));
    return TRUE;
}
#else
static gboolean limit_memory(guint64 bytes, G_GNUC_UNUSED int status)
{
    return lower_limit(RLIMIT_DATA, bytes);
}
#endif

gboolean ns_os_limit_self(guint memory_mb, guint seconds, int no_memory_status)
{
    /* This ends a stuck child whose parent has died. */
    alarm(seconds);
    return lower_limit(RLIMIT_CORE, 0) && limit_memory((guint64)memory_mb << 20, no_memory_status);
}

FILE *ns_os_take_output(void)
{
    int descriptor = dup(STDOUT_FILENO);
    return descriptor >= 0 && dup2(STDERR_FILENO, STDOUT_FILENO) >= 0 ? fdopen(descriptor, "wb") : NULL;
}
