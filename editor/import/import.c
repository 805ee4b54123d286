#include "import/import.h"

#include "base/files.h"
#include "base/servers.h"
#include "import/reply.h"
#include "platform/platform.h"

G_DEFINE_QUARK(ns_import_error, ns_import_error)

enum {
    FIRST_CAPACITY = 64 * 1024,
    EXIT_POLL_US = 200
};

typedef struct Child {
    NsChild *process;
    gint64 deadline;
    GCancellable *cancellable;
    guint8 *reply;
    gsize size;
    gsize capacity;
    const NsImportOptions *options;
} Child;

static char *find_program(void)
{
    g_autofree char *configured = g_strconcat(NS_IMPORTER_PATH, ns_os_get_program_suffix(), NULL);
    g_autofree char *name = g_path_get_basename(configured);
    g_autofree char *in_build = g_build_filename("editor", "import", name, NULL);
    return ns_path_find_own(configured, in_build);
}

static gboolean start_child(Child *child, const char *path, const NsImportOptions *options, GError **error)
{
    g_autofree char *program = options->program ? g_strdup(options->program) : find_program();
    g_autofree char *memory = g_strdup_printf("%u", options->memory_mb);
    g_autofree char *timeout = g_strdup_printf("%u", options->timeout_ms);
    const char *arguments[] = {program, path, memory, timeout, NULL};
    child->deadline = g_get_monotonic_time() + options->timeout_ms * G_TIME_SPAN_MILLISECOND;
    child->process = ns_child_start(arguments, options->memory_mb, error);
    return child->process != NULL;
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

static gboolean read_reply(Child *child, GError **error)
{
    while (may_go_on(child, error)) {
        if (!make_room(child))
            return fail_for_memory(child, error);
        gint64 wait_ms = (child->deadline - g_get_monotonic_time()) / G_TIME_SPAN_MILLISECOND + 1;
        gssize count =
            ns_child_read(child->process, child->reply + child->size, child->capacity - child->size,
                          (int)CLAMP(wait_ms, 0, G_MAXINT), child->cancellable);
        if (count == 0)
            return TRUE;
        child->size += MAX(count, 0);
    }
    return FALSE;
}

static gboolean finish_child(Child *child, GError **error)
{
    if (!read_reply(child, error))
        return FALSE;
    NsChildEnd end;
    while (!ns_child_has_ended(child->process, &end)) {
        g_usleep(EXIT_POLL_US);
        if (!may_go_on(child, error))
            return FALSE;
    }
    if (end.crash)
        g_set_error(error, NS_IMPORT_ERROR, NS_IMPORT_ERROR_FAILED,
                    "the importer crashed (%s); the file may be damaged", end.crash);
    else if (end.status == NS_REPLY_EXIT_NO_MEMORY)
        fail_for_memory(child, error);
    else if (end.status != 0)
        g_set_error(error, NS_IMPORT_ERROR, NS_IMPORT_ERROR_FAILED, "the importer failed with status %d",
                    end.status);
    return !end.crash && end.status == 0;
}

NsModel *ns_import_model_full(const char *path, const NsImportOptions *options, GCancellable *cancellable,
                              GError **error)
{
    g_return_val_if_fail(path && options, NULL);

    if (!ns_path_check_not_blocked(path, error))
        return NULL;
    g_autofree char *name = g_filename_display_name(path);
    g_autoptr(GError) cause = NULL;
    Child child = {.cancellable = cancellable, .options = options};
    if (!start_child(&child, path, options, &cause)) {
        g_set_error(error, NS_IMPORT_ERROR, NS_IMPORT_ERROR_FAILED, "%s: cannot start the importer: %s", name,
                    cause->message);
        return NULL;
    }
    gboolean has_replied = finish_child(&child, error);
    ns_child_free(child.process);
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

gboolean ns_import_supports(const char *path)
{
    return ns_path_has_one_of(path, ns_import_get_extensions());
}

gboolean ns_import_is_heightmap(const char *path)
{
    return ns_path_has_one_of(path, ns_import_get_heightmap_extensions());
}
