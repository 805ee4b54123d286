#include "import/import.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "import/reply.h"

enum {
    FIRST_CAPACITY = 64 * 1024,
    EXIT_POLL_US = 200
};

typedef enum Outcome {
    OUTCOME_DONE,
    OUTCOME_CANCELLED,
    OUTCOME_TIMEOUT,
    OUTCOME_NO_MEMORY,
} Outcome;

typedef struct Child {
    GPid pid;
    int output;
    int status;
    gint64 deadline;
    GCancellable *cancellable;
    guint8 *reply;
    gsize size;
    gsize capacity;
    guint64 size_limit;
} Child;

/* Looks relative to the running program, so that an installed tree and a build tree can both be moved. */
static char *find_program(void)
{
    static const char *const places[] = {"../" NS_IMPORTER_DIR, "import", "../editor/import",
                                         "../../editor/import"};
    g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = self ? g_path_get_dirname(self) : NULL;
    for (gsize i = 0; folder && i < G_N_ELEMENTS(places); i++) {
        g_autofree char *program = g_build_filename(folder, places[i], NS_IMPORTER_NAME, NULL);
        if (g_file_test(program, G_FILE_TEST_IS_EXECUTABLE))
            return g_steal_pointer(&program);
    }
    return g_strdup(NS_IMPORTER_PATH);
}

static gboolean start_child(Child *child, const char *path, const NsImportOptions *options, GError **error)
{
    g_autofree char *program = options->program ? g_strdup(options->program) : find_program();
    g_autofree char *memory = g_strdup_printf("%u", options->memory_mb);
    g_autofree char *timeout = g_strdup_printf("%u", options->timeout_ms);
    const char *arguments[] = {program, path, memory, timeout, NULL};
    /* Leaving descriptors to close on exec lets GLib start the child without forking a large editor. */
    GSpawnFlags flags = G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_LEAVE_DESCRIPTORS_OPEN | G_SPAWN_CLOEXEC_PIPES |
                        G_SPAWN_STDERR_TO_DEV_NULL;
    child->deadline = g_get_monotonic_time() + options->timeout_ms * G_TIME_SPAN_MILLISECOND;
    child->size_limit = (guint64)options->memory_mb << 20;
    return g_spawn_async_with_pipes(NULL, (char **)arguments, NULL, flags, NULL, NULL, &child->pid, NULL,
                                    &child->output, NULL, error);
}

static Outcome check_interrupted(const Child *child)
{
    if (g_cancellable_is_cancelled(child->cancellable))
        return OUTCOME_CANCELLED;
    return g_get_monotonic_time() < child->deadline ? OUTCOME_DONE : OUTCOME_TIMEOUT;
}

static gboolean make_room(Child *child)
{
    if (child->size < child->capacity)
        return TRUE;
    gsize capacity = MIN(MAX(2 * child->capacity, FIRST_CAPACITY), child->size_limit);
    guint8 *reply = capacity > child->capacity ? g_try_realloc(child->reply, capacity) : NULL;
    if (!reply)
        return FALSE;
    child->reply = reply;
    child->capacity = capacity;
    return TRUE;
}

static Outcome read_reply(Child *child, GPollFD *sources, guint source_count)
{
    Outcome outcome;
    while ((outcome = check_interrupted(child)) == OUTCOME_DONE) {
        gint64 wait_ms = (child->deadline - g_get_monotonic_time()) / G_TIME_SPAN_MILLISECOND + 1;
        if (g_poll(sources, source_count, (int)CLAMP(wait_ms, 0, G_MAXINT)) <= 0 || !sources[0].revents)
            continue;
        if (!make_room(child))
            return OUTCOME_NO_MEMORY;
        gssize count = read(child->output, child->reply + child->size, child->capacity - child->size);
        if (count > 0)
            child->size += (gsize)count;
        else if (count == 0 || errno != EINTR)
            break;
    }
    return outcome;
}

/* Whatever happens, the child is gone afterwards. */
static Outcome finish_child(Child *child)
{
    GPollFD sources[2] = {{.fd = child->output, .events = G_IO_IN | G_IO_HUP}};
    gboolean can_cancel = g_cancellable_make_pollfd(child->cancellable, &sources[1]);
    Outcome outcome = read_reply(child, sources, can_cancel ? 2 : 1);
    if (can_cancel)
        g_cancellable_release_fd(child->cancellable);
    g_close(child->output, NULL);

    while (outcome == OUTCOME_DONE && waitpid(child->pid, &child->status, WNOHANG) == 0) {
        g_usleep(EXIT_POLL_US);
        outcome = check_interrupted(child);
    }
    if (outcome != OUTCOME_DONE) {
        kill(child->pid, SIGKILL);
        TEMP_FAILURE_RETRY(waitpid(child->pid, NULL, 0));
    } else if (WIFEXITED(child->status) && WEXITSTATUS(child->status) == NS_REPLY_EXIT_NO_MEMORY) {
        outcome = OUTCOME_NO_MEMORY;
    }
    return outcome;
}

static gboolean check_outcome(Outcome outcome, int status, const char *name, const NsImportOptions *options,
                              GError **error)
{
    if (outcome == OUTCOME_CANCELLED)
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED, "%s: the import was cancelled", name);
    else if (outcome == OUTCOME_TIMEOUT)
        g_set_error(error, NS_IMPORT_ERROR, NS_IMPORT_ERROR_LIMIT,
                    "%s: reading it took longer than the limit of %g s", name, options->timeout_ms / 1000.0);
    else if (outcome == OUTCOME_NO_MEMORY)
        g_set_error(error, NS_IMPORT_ERROR, NS_IMPORT_ERROR_LIMIT,
                    "%s: reading it needs more memory than the limit of %u MB", name, options->memory_mb);
    else if (WIFSIGNALED(status))
        g_set_error(error, NS_IMPORT_ERROR, NS_IMPORT_ERROR_FAILED,
                    "%s: the importer crashed (%s); the file may be damaged", name,
                    g_strsignal(WTERMSIG(status)));
    else if (WEXITSTATUS(status) != 0)
        g_set_error(error, NS_IMPORT_ERROR, NS_IMPORT_ERROR_FAILED, "%s: the importer failed with status %d",
                    name, WEXITSTATUS(status));
    else
        return TRUE;
    return FALSE;
}

NsImportOptions ns_import_options_defaults(void)
{
    return (NsImportOptions){.timeout_ms = 120 * 1000, .memory_mb = 4096};
}

NsModel *ns_import_model_full(const char *path, const NsImportOptions *options, GCancellable *cancellable,
                              GError **error)
{
    g_return_val_if_fail(path && options, NULL);

    g_autofree char *name = g_filename_display_name(path);
    g_autoptr(GError) cause = NULL;
    Child child = {.cancellable = cancellable};
    if (!start_child(&child, path, options, &cause)) {
        g_set_error(error, NS_IMPORT_ERROR, NS_IMPORT_ERROR_FAILED, "%s: cannot start the importer: %s", name,
                    cause->message);
        return NULL;
    }
    Outcome outcome = finish_child(&child);
    g_autoptr(GBytes) reply = g_bytes_new_take(g_realloc(child.reply, child.size), child.size);
    if (!check_outcome(outcome, child.status, name, options, error))
        return NULL;
    return ns_reply_parse(reply, name, error);
}

NsModel *ns_import_model(const char *path, GCancellable *cancellable, GError **error)
{
    NsImportOptions options = ns_import_options_defaults();
    return ns_import_model_full(path, &options, cancellable, error);
}

const char *const *ns_import_get_extensions(void)
{
    static const char *const extensions[] = {"obj", "gltf", "glb", "fbx", NULL};
    return extensions;
}

gboolean ns_import_supports(const char *path)
{
    const char *dot = strrchr(path, '.');
    g_autofree char *extension = g_ascii_strdown(dot ? dot + 1 : "", -1);
    return g_strv_contains(ns_import_get_extensions(), extension);
}
