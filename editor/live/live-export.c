#include "live/live-bake.h"

typedef struct Export {
    char *path;       /* or NULL */
    char *level_path; /* or NULL */
    NsDeliveryMode mode;
    NsLevel *level;
    guint agent_type;
    NavMesh *mesh; /* or NULL */
} Export;

static void free_export(gpointer data)
{
    Export *export = data;
    g_free(export->path);
    g_free(export->level_path);
    ns_level_unref(export->level);
    nav_mesh_unref(export->mesh);
    g_free(export);
}

static void return_outcomes(GTask *task, GArray *outcomes, GError *error)
{
    if (outcomes)
        g_task_return_pointer(task, outcomes, (GDestroyNotify)g_array_unref);
    else
        g_task_return_error(task, error);
}

static void export_in_thread(GTask *task, G_GNUC_UNUSED gpointer source, gpointer data,
                             GCancellable *cancellable)
{
    const Export *export = data;
    g_autoptr(NsExporter) exporter =
        ns_exporter_new(export->level, &(NsBakeOptions){.cancellable = cancellable});
    ns_exporter_set_level_path(exporter, export->level_path);
    ns_exporter_offer_mesh(exporter, export->agent_type, export->mesh);
    /* The file chooser has asked before it gave the name of a file that exists. */
    NsTarget targets[NS_MAX_TARGETS] = {
        {.path = export->path, .agent_type = export->agent_type, .may_overwrite = TRUE}};
    guint count = export->path ? 1 : 0;
    for (; !export->path && count < ns_level_get_target_count(export->level); count++)
        targets[count] = *ns_level_get_target(export->level, count);
    GError *error = NULL;
    GArray *outcomes = ns_deliver(exporter, targets, count, export->mode, &error);
    return_outcomes(task, outcomes, error);
}

static void forward_result(G_GNUC_UNUSED GObject *source, GAsyncResult *result, gpointer user)
{
    g_autoptr(GTask) task = user;
    GError *error = NULL;
    GArray *outcomes = g_task_propagate_pointer(G_TASK(result), &error);
    return_outcomes(task, outcomes, error);
}

void ns_live_bake_export_async(NsLiveBake *self, const char *path, NsDeliveryMode mode,
                               GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user)
{
    NavMesh *mesh = ns_live_bake_get_current_mesh(self);
    NsDocument *document = ns_live_bake_get_document(self);
    Export *export = g_new(Export, 1);
    *export = (Export){g_strdup(path),
                       g_strdup(ns_document_get_path(document)),
                       mode,
                       ns_level_ref(ns_document_get_level(document)),
                       ns_live_bake_get_agent_type(self),
                       mesh ? nav_mesh_ref(mesh) : NULL};
    /* The worker's task does not hold `self`, whose last reference must be dropped on this thread. */
    GTask *task = g_task_new(self, cancellable, callback, user);
    g_autoptr(GTask) work = g_task_new(NULL, cancellable, forward_result, task);
    g_task_set_task_data(work, export, free_export);
    g_task_run_in_thread(work, export_in_thread);
}

GArray *ns_live_bake_export_finish(NsLiveBake *self, GAsyncResult *result, GError **error)
{
    g_return_val_if_fail(g_task_is_valid(result, self), NULL);
    return g_task_propagate_pointer(G_TASK(result), error);
}
