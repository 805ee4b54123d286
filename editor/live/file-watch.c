#include "live/file-watch.h"

#include "base/class.h"
#include "base/job-runner.h"
#include "base/servers.h"
#include "file/level-file.h"
#include "model/node-rules.h"
#include "platform/platform.h"

/* An exporter writes in bursts, so a file is read only once it has been quiet for this long. */
#define QUIET_MS 300

struct _NsFileWatch {
    GObject parent_instance;
    NsDocument *document;
    GHashTable *placed; /* Watched, by path: the meshes and the prefabs */
    struct Watched *level, *project;
};

G_DEFINE_FINAL_TYPE(NsFileWatch, ns_file_watch, G_TYPE_OBJECT)

typedef struct Watched {
    NsFileWatch *watch;
    char *path;
    GPtrArray *monitors;
    NsJobRunner *runner;
    gboolean is_prefab;
    gboolean has_changed; /* on disk, rather than only being new to the level */
} Watched;

/* The reading of a mesh file or a prefab. */
typedef struct Job {
    char *path, *holder;
    gboolean is_prefab;
    NsMeshFile *mesh;
    NsPrefab *prefab;
    GError *error;
} Job;

static guint reloaded_signal, failed_signal, level_changed_signal;

static void drop_monitor(gpointer monitor)
{
    g_file_monitor_cancel(monitor);
    g_object_unref(monitor);
}

static void watched_free(gpointer data)
{
    Watched *watched = data;
    ns_job_runner_free(watched->runner);
    g_ptr_array_unref(watched->monitors);
    g_free(watched->path);
    g_free(watched);
}

static char *list_orphans(const NsLevel *level, const char *path)
{
    char *orphans = NULL;
    ns_foreach_object (object, level)
        if (!orphans && object->mesh && g_str_equal(object->mesh_path, path))
            orphans = ns_object_list_orphans(object);
    return orphans;
}

static void monitor_files(Watched *watched, const NsMeshFile *mesh);

/* A level or a project is not read: the user decides whether to reload it. */
static gpointer prepare_job(gpointer owner)
{
    const Watched *watched = owner;
    if (watched != watched->watch->level && watched != watched->watch->project)
        return g_memdup2(&(Job){g_strdup(watched->path),
                                g_strdup(ns_document_get_path(watched->watch->document)),
                                .is_prefab = watched->is_prefab},
                         sizeof(Job));
    g_signal_emit(watched->watch, level_changed_signal, 0);
    return NULL;
}

static void run_job(gpointer data, GCancellable *cancellable)
{
    Job *job = data;
    if (job->is_prefab)
        job->prefab = ns_prefab_load_prepared(job->path, job->holder, cancellable, &job->error);
    else
        job->mesh = ns_mesh_file_load_prepared(job->path, cancellable, &job->error);
}

static void finish_job(gpointer owner, gpointer data, G_GNUC_UNUSED gboolean is_cancelled)
{
    Watched *watched = owner;
    Job *job = data;
    NsFileWatch *self = watched->watch;
    /* A drag puts back the members that it began with. */
    gboolean has_members =
        job->prefab || (job->mesh && ns_mesh_file_get_model(job->mesh)->format == NS_FORMAT_BRUSHES);
    if (has_members && ns_document_in_gesture(self->document)) {
        ns_job_runner_request_after(watched->runner, QUIET_MS);
        return;
    }
    gboolean has_changed = watched->has_changed, is_new = TRUE;
    watched->has_changed = FALSE;
    if (job->prefab)
        ns_document_set_prefab(self->document, job->prefab, &is_new, &job->error);
    if (job->error) {
        if (has_changed)
            g_signal_emit(self, failed_signal, 0, job->error->message);
        return;
    }
    monitor_files(watched, job->mesh);
    if (job->mesh)
        ns_document_set_mesh_file(self->document, job->path, job->mesh);
    g_autofree char *orphans = list_orphans(ns_document_get_level(self->document), job->path);
    if (has_changed && is_new)
        g_signal_emit(self, reloaded_signal, 0, job->path, orphans);
}

static void free_job(gpointer data)
{
    g_autofree Job *job = data;
    g_free(job->path);
    g_free(job->holder);
    g_clear_pointer(&job->prefab, ns_prefab_unref);
    g_clear_pointer(&job->mesh, ns_mesh_file_unref);
    g_clear_error(&job->error);
}

static const NsJobFuncs job_funcs = {prepare_job, run_job, finish_job, free_job};

static void read_soon(Watched *watched, guint delay_ms)
{
    ns_job_runner_abandon(watched->runner);
    ns_job_runner_request_after(watched->runner, delay_ms);
}

static void file_changed(Watched *watched, G_GNUC_UNUSED GFile *file, G_GNUC_UNUSED GFile *other,
                         GFileMonitorEvent event)
{
    if (event == G_FILE_MONITOR_EVENT_ATTRIBUTE_CHANGED)
        return;
    watched->has_changed = TRUE;
    read_soon(watched, QUIET_MS);
}

static void monitor_path(Watched *watched, const char *path)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    GFileMonitor *monitor = g_file_monitor_file(file, G_FILE_MONITOR_NONE, NULL, NULL);
    if (!monitor)
        return;
    g_signal_connect_swapped(monitor, "changed", G_CALLBACK(file_changed), watched);
    g_ptr_array_add(watched->monitors, monitor);
}

/* A glTF file's buffers may be files of their own. A monitor does not see through a link. */
static void monitor_files(Watched *watched, const NsMeshFile *mesh)
{
    if (!ns_path_check_not_blocked(watched->path, NULL))
        return;
    const char *alone[] = {watched->path, NULL};
    g_autoptr(GPtrArray) old = watched->monitors;
    watched->monitors = g_ptr_array_new_with_free_func(drop_monitor);
    for (const char *const *path = mesh ? ns_mesh_file_get_model(mesh)->files : alone; *path; path++) {
        g_autofree char *target = ns_os_resolve(*path);
        monitor_path(watched, *path);
        if (target && !g_str_equal(target, *path))
            monitor_path(watched, target);
    }
}

static Watched *watched_new(NsFileWatch *self, const char *path, const NsMeshFile *mesh)
{
    Watched *watched = g_new0(Watched, 1);
    watched->watch = self;
    watched->runner = ns_job_runner_new(&job_funcs, watched);
    watched->path = g_strdup(path);
    monitor_files(watched, mesh);
    return watched;
}

static void object_changed(const NsObject *before, const NsObject *after, gpointer user)
{
    NsFileWatch *self = user;
    const char *old_path = before ? ns_object_get_file(before) : NULL,
               *path = after ? ns_object_get_file(after) : NULL;
    /* A file stays watched when its objects go, since undo can bring them back. */
    if (!path || g_strcmp0(old_path, path) == 0)
        return;
    Watched *watched = g_hash_table_lookup(self->placed, path);
    if (!watched) {
        watched = watched_new(self, path, after->mesh);
        watched->is_prefab = after->prefab_path != NULL;
        g_hash_table_insert(self->placed, watched->path, watched);
    }
    if (!after->mesh && !after->prefab && !ns_job_runner_is_busy(watched->runner))
        read_soon(watched, 0);
}

static void level_changed(NsFileWatch *self, const NsLevel *before, const NsLevel *after)
{
    ns_level_diff_objects(before, after, object_changed, self);
    const char *project = ns_level_get_project(after);
    if (g_strcmp0(project, self->project ? self->project->path : NULL) == 0)
        return;
    g_clear_pointer(&self->project, watched_free);
    self->project = project ? watched_new(self, project, NULL) : NULL;
}

static void path_changed(NsFileWatch *self)
{
    const char *path = ns_document_get_path(self->document);
    g_clear_pointer(&self->level, watched_free);
    self->level = path ? watched_new(self, path, NULL) : NULL;
}

static void ns_file_watch_finalize(GObject *object)
{
    NsFileWatch *self = NS_FILE_WATCH(object);
    g_hash_table_unref(self->placed);
    g_clear_pointer(&self->level, watched_free);
    g_clear_pointer(&self->project, watched_free);
    g_object_unref(self->document);
    G_OBJECT_CLASS(ns_file_watch_parent_class)->finalize(object);
}

static void ns_file_watch_class_init(NsFileWatchClass *class)
{
    G_OBJECT_CLASS(class)->finalize = ns_file_watch_finalize;
    reloaded_signal = ns_class_add_signal(class, "file-reloaded", 2, G_TYPE_STRING);
    failed_signal = ns_class_add_signal(class, "file-failed", 1, G_TYPE_STRING);
    level_changed_signal = ns_class_add_signal(class, "level-changed", 0, G_TYPE_NONE);
}

static void ns_file_watch_init(NsFileWatch *self)
{
    self->placed = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, watched_free);
}

NsFileWatch *ns_file_watch_new(NsDocument *document)
{
    NsFileWatch *self = g_object_new(NS_TYPE_FILE_WATCH, NULL);
    self->document = g_object_ref(document);
    g_signal_connect_object(document, "changed", G_CALLBACK(level_changed), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "state-changed::path", G_CALLBACK(path_changed), self,
                            G_CONNECT_SWAPPED);
    level_changed(self, NULL, ns_document_get_level(document));
    path_changed(self);
    /* The file may have been written since the document was read, or since the crash that it survived. */
    if (self->level && ns_document_differs_on_disk(document))
        read_soon(self->level, 0);
    return self;
}
