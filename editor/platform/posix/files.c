#include "platform/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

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
