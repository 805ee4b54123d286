#include "live/export-job.h"

#include "base/files.h"

NsExportJob *ns_export_job_new(NsLiveBake *bake, const char *path, NsDeliveryMode mode)
{
    NsDocument *document = ns_live_bake_get_document(bake);
    NsExportJob *export = g_new(NsExportJob, 1);
    *export = (NsExportJob){.path = g_strdup(path),
                            .level_path = g_strdup(ns_document_get_path(document)),
                            .mode = mode,
                            .level = ns_level_ref(ns_document_get_level(document)),
                            .agent_type = ns_live_bake_get_agent_type(bake),
                            .mesh = nav_mesh_ref(ns_live_bake_get_current_mesh(bake))};
    return export;
}

void ns_export_job_free(gpointer data)
{
    g_autofree NsExportJob *export = data;
    g_free(export->path);
    g_free(export->level_path);
    ns_level_unref(export->level);
    nav_mesh_unref(export->mesh);
    g_clear_pointer(&export->outcomes, g_array_unref);
    g_clear_error(&export->error);
}

void ns_export_job_run(gpointer data, GCancellable *cancellable)
{
    NsExportJob *export = data;
    g_autoptr(NsExporter) exporter =
        ns_exporter_new(export->level, &(NsBakeOptions){.cancellable = cancellable});
    exporter->level_path = export->level_path;
    ns_exporter_offer_mesh(exporter, export->agent_type, export->mesh);
    /* The file chooser has asked before it gave the name of a file that exists. */
    NsTarget targets[NS_MAX_TARGETS] = {
        {.path = export->path, .agent_type = export->agent_type, .may_overwrite = TRUE}};
    /* A file that is a target keeps its options. */
    g_autofree char *resolved = export->path ? ns_path_resolve_folder(export->path) : NULL;
    guint saved = resolved ? ns_level_find_target(export->level, resolved) : NS_MAX_TARGETS;
    if (saved < ns_level_get_target_count(export->level))
        targets[0].options = ns_level_get_target(export->level, saved)->options;
    guint count = export->path ? 1 : 0;
    for (; !export->path && count < ns_level_get_target_count(export->level); count++)
        targets[count] = *ns_level_get_target(export->level, count);
    export->outcomes = ns_deliver(exporter, targets, count, export->mode, &export->error);
}

static void export_in_thread(GTask *task, G_GNUC_UNUSED gpointer source, gpointer data,
                             GCancellable *cancellable)
{
    NsExportJob *export = data;
    ns_export_job_run(export, cancellable);
    if (export->outcomes)
        g_task_return_pointer(task, g_steal_pointer(&export->outcomes), (GDestroyNotify)g_array_unref);
    else
        g_task_return_error(task, g_steal_pointer(&export->error));
}

void ns_live_bake_export_async(NsLiveBake *self, const char *path, NsDeliveryMode mode,
                               GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user)
{
    /* The task does not hold `self`, whose last reference must be dropped on this thread. */
    g_autoptr(GTask) task = g_task_new(NULL, cancellable, callback, user);
    g_task_set_task_data(task, ns_export_job_new(self, path, mode), ns_export_job_free);
    g_task_run_in_thread(task, export_in_thread);
}

GArray *ns_live_bake_export_finish(GAsyncResult *result, GError **error)
{
    return g_task_propagate_pointer(G_TASK(result), error);
}
