#include "plugin/command.h"

#include "base/error.h"
#include "document/edit/objects.h"
#include "plugin/host.h"

typedef struct Job {
    const NsFeature *command;
    NsLevel *level;
    guint agent_type;
    NavMesh *mesh;
    NsSelection *selection;
    char *message;
} Job;

static void free_job(gpointer data)
{
    Job *job = data;
    ns_level_unref(job->level);
    nav_mesh_unref(job->mesh);
    ns_selection_unref(job->selection);
    g_free(job->message);
    g_free(job);
}

static void run_in_thread(GTask *task, G_GNUC_UNUSED gpointer source, gpointer data,
                          GCancellable *cancellable)
{
    Job *job = data;
    GError *error = NULL;
    g_autoptr(NsLevel) level = ns_level_with_cuts(job->level, NULL);
    if (!job->mesh)
        job->mesh =
            ns_level_bake(level, job->agent_type, &(NsBakeOptions){.cancellable = cancellable}, &error);
    NavsmithScene scene = {level, job->agent_type, job->mesh, cancellable, .selection = job->selection};
    NsLevel *draft = job->mesh ? ns_plugin_edit(job->command, &scene, &job->message, &error) : NULL;
    if (draft)
        g_task_return_pointer(task, draft, (GDestroyNotify)ns_level_unref);
    else
        g_task_return_error(task, error);
}

void ns_plugin_command_run_async(const NsFeature *command, NsLiveBake *bake, GCancellable *cancellable,
                                 GAsyncReadyCallback callback, gpointer user)
{
    NsDocument *document = ns_live_bake_get_document(bake);
    Job *job = g_new(Job, 1);
    *job = (Job){.command = command,
                 .level = ns_level_ref(ns_document_get_level(document)),
                 .agent_type = ns_live_bake_get_agent_type(bake),
                 .mesh = nav_mesh_ref(ns_live_bake_get_current_mesh(bake)),
                 .selection = ns_selection_ref(ns_document_get_selection(document))};
    g_autoptr(GTask) task = g_task_new(NULL, cancellable, callback, user);
    g_task_set_task_data(task, job, free_job);
    g_task_run_in_thread(task, run_in_thread);
}

char *ns_plugin_command_run_finish(NsDocument *document, GAsyncResult *result, GError **error)
{
    Job *job = g_task_get_task_data(G_TASK(result));
    g_autoptr(NsLevel) draft = g_task_propagate_pointer(G_TASK(result), error);
    if (!draft)
        return NULL;
    if (!ns_edit_is_still_at(document, job->level)) {
        ns_error_invalid(error, _("The level was edited while “%s” ran; run it again"), job->command->label);
        return NULL;
    }
    gboolean is_idle = ns_level_equal(draft, job->level);
    ns_document_apply(document, job->command->label, g_steal_pointer(&draft));
    if (job->message)
        return g_steal_pointer(&job->message);
    return g_strdup_printf(is_idle ? _("“%s” changed nothing") : _("“%s” is done"), job->command->label);
}
