#include "import/import.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/files.h"
#include "import/reply.h"

G_DEFINE_QUARK(ns_import_error, ns_import_error)

enum {
    FIRST_CAPACITY = 64 * 1024,
    EXIT_POLL_US = 200
};

typedef struct Child {
    GPid pid;
    int output;
    gint64 deadline;
    GCancellable *cancellable;
    guint8 *reply;
    gsize size;
    gsize capacity;
    const NsImportOptions *options;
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
    return g_spawn_async_with_pipes(NULL, (char **)arguments, NULL, flags, NULL, NULL, &child->pid, NULL,
                                    &child->output, NULL, error);
}

static gboolean may_go_on(const Child *child, GError **error)
{
    if (g_cancellable_is_cancelled(child->cancellable))
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_CANCELLED, "the import was cancelled");
    else if (g_get_monotonic_time() >= child->deadline)
        g_set_error(error, NS_IMPORT_ERROR, NS_IMPORT_ERROR_LIMIT,
                    "reading it took longer than the limit of %g s", child->options->timeout_ms / 1000.0);
    else
        return TRUE;
    return FALSE;
}

static gboolean fail_for_memory(const Child *child, GError **error)
{
    g_set_error(error, NS_IMPORT_ERROR, NS_IMPORT_ERROR_LIMIT,
                "reading it needs more memory than the limit of %u MB", child->options->memory_mb);
    return FALSE;
}

static gboolean make_room(Child *child)
{
    if (child->size < child->capacity)
        return TRUE;
    gsize capacity = MIN(MAX(2 * child->capacity, FIRST_CAPACITY), (guint64)child->options->memory_mb << 20);
    guint8 *reply = capacity > child->capacity ? g_try_realloc(child->reply, capacity) : NULL;
    if (!reply)
        return FALSE;
    child->reply = reply;
    child->capacity = capacity;
    return TRUE;
}

static gboolean read_reply(Child *child, GPollFD *sources, guint source_count, GError **error)
{
    while (may_go_on(child, error)) {
        gint64 wait_ms = (child->deadline - g_get_monotonic_time()) / G_TIME_SPAN_MILLISECOND + 1;
        if (g_poll(sources, source_count, (int)CLAMP(wait_ms, 0, G_MAXINT)) <= 0 || !sources[0].revents)
            continue;
        if (!make_room(child))
            return fail_for_memory(child, error);
        gssize count = read(child->output, child->reply + child->size, child->capacity - child->size);
        if (count > 0)
            child->size += (gsize)count;
        else if (count == 0 || errno != EINTR)
            return TRUE;
    }
    return FALSE;
}

/* Whatever happens, the child is gone afterwards. */
static gboolean finish_child(Child *child, GError **error)
{
    GPollFD sources[2] = {{.fd = child->output, .events = G_IO_IN | G_IO_HUP}};
    gboolean can_cancel = g_cancellable_make_pollfd(child->cancellable, &sources[1]);
    gboolean is_well = read_reply(child, sources, can_cancel ? 2 : 1, error);
    if (can_cancel)
        g_cancellable_release_fd(child->cancellable);
    g_close(child->output, NULL);

    int status = 0;
    while (is_well && waitpid(child->pid, &status, WNOHANG) == 0) {
        g_usleep(EXIT_POLL_US);
        is_well = may_go_on(child, error);
    }
    if (!is_well) {
        kill(child->pid, SIGKILL);
        TEMP_FAILURE_RETRY(waitpid(child->pid, NULL, 0));
    } else if (WIFSIGNALED(status)) {
        g_set_error(error, NS_IMPORT_ERROR, NS_IMPORT_ERROR_FAILED,
                    "the importer crashed (%s); the file may be damaged", g_strsignal(WTERMSIG(status)));
    } else if (WEXITSTATUS(status) == NS_REPLY_EXIT_NO_MEMORY) {
        fail_for_memory(child, error);
    } else if (status != 0) {
        g_set_error(error, NS_IMPORT_ERROR, NS_IMPORT_ERROR_FAILED, "the importer failed with status %d",
                    WEXITSTATUS(status));
    }
    return is_well && status == 0;
}

NsModel *ns_import_model_full(const char *path, const NsImportOptions *options, GCancellable *cancellable,
                              GError **error)
{
    g_return_val_if_fail(path && options, NULL);

    g_autofree char *name = g_filename_display_name(path);
    g_autoptr(GError) cause = NULL;
    Child child = {.cancellable = cancellable, .options = options};
    if (!start_child(&child, path, options, &cause)) {
        g_set_error(error, NS_IMPORT_ERROR, NS_IMPORT_ERROR_FAILED, "%s: cannot start the importer: %s", name,
                    cause->message);
        return NULL;
    }
    gboolean has_replied = finish_child(&child, error);
    g_autoptr(GBytes) reply = g_bytes_new_take(g_realloc(child.reply, child.size), child.size);
    if (has_replied)
        return ns_reply_parse(reply, name, error);
    g_prefix_error(error, "%s: ", name);
    return NULL;
}

NsModel *ns_import_model(const char *path, GCancellable *cancellable, GError **error)
{
    return ns_import_model_full(path, &NS_IMPORT_DEFAULTS, cancellable, error);
}

#define HEIGHTMAP_EXTENSIONS "png", "r16", "raw"

const char *const *ns_import_get_extensions(void)
{
    static const char *const extensions[] = {"obj", "gltf", "glb", "fbx", "map", HEIGHTMAP_EXTENSIONS, NULL};
    return extensions;
}

const char *const *ns_import_get_heightmap_extensions(void)
{
    static const char *const extensions[] = {HEIGHTMAP_EXTENSIONS, NULL};
    return extensions;
}

static gboolean has_one_of(const char *path, const char *const *extensions)
{
    for (; *extensions; extensions++)
        if (ns_path_has_extension(path, *extensions))
            return TRUE;
    return FALSE;
}

gboolean ns_import_supports(const char *path)
{
    return has_one_of(path, ns_import_get_extensions());
}

gboolean ns_import_is_heightmap(const char *path)
{
    return has_one_of(path, ns_import_get_heightmap_extensions());
}
