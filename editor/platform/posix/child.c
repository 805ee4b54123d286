#include "platform/platform.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MEMORY_WATCH_US = 10000
};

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
