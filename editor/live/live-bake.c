/* In a long bake, tiles in view are built first, and shown once the view is complete; otherwise at intervals
 * that grow from 0.1 to 1 s. A bake with under two frames to go shows none. When the camera rests somewhere
 * else, a new job starts from there and keeps the finished tiles. */
#include "live/live-bake.h"

#include <glib/gi18n.h>

#include "base/class.h"
#include "base/error.h"
#include "base/files.h"
#include "base/job-runner.h"
#include "export/export.h"
#include "live/bake-job.h"

#define WATCH_INTERVAL_MS 8

/* In seconds. */
#define SLOW_BAKE 0.4
#define TWO_FRAMES 0.033
#define SHORTEST_INTERVAL 0.1
#define LONGEST_INTERVAL 1.0
#define CAMERA_REST 0.15

struct _NsLiveBake {
    GObject parent_instance;
    NsDocument *document;
    gboolean live;
    guint agent_type;

    NsBakeResult result;

    NsLevelBaker *baker;   /* NULL while the job has it */
    NsLevelCarver *carver; /* or NULL */
    NsJobRunner *runner;
    NsBakeJob *job;        /* the running one, or NULL */
    gboolean job_unwanted; /* the user cancelled it, so even a finished mesh is dropped */
    gboolean bake_wanted;  /* another job must follow */
    gboolean asset_wanted;
    gint64 last_edit;
    gint64 waiting_since; /* for the next mesh, or 0 */
    guint watch;
    NsBakeStatus status;
    double earlier_progress; /* of the jobs that this one carries on from */

    NsCamera view;
    gboolean has_view;
    gint64 view_changed_at; /* when the view changed, or 0 if the job has this one */
    NsInterim *interim;
    double shown_at;        /* in seconds of the job, when its tiles were last added to that */
    gboolean is_view_shown; /* the job has added all those in view */
};

static guint level_changed_signal, mesh_changed_signal, interim_changed_signal, asset_written_signal,
    asset_failed_signal;

G_DEFINE_FINAL_TYPE(NsLiveBake, ns_live_bake, G_TYPE_OBJECT)

static double seconds_since(gint64 time)
{
    return (g_get_monotonic_time() - time) / 1e6;
}

static double get_job_progress(const NsBakeJob *job)
{
    return g_atomic_int_get(&job->permille) / 1000.0;
}

/* Whether a bake of these gives the mesh that is wanted now. `level` may be NULL. */
static gboolean is_current(NsLiveBake *self, const NsLevel *level, guint agent_type)
{
    return level &&
           ns_level_bakes_alike(level, agent_type, ns_document_get_level(self->document), self->agent_type);
}

static gboolean mesh_is_current(NsLiveBake *self)
{
    return is_current(self, self->result.level, self->result.agent_type);
}

/* In whole percent, since each change redraws a progress bar. */
static double get_progress(NsLiveBake *self)
{
    double share = self->job ? get_job_progress(self->job) : 0;
    return floor(100 * (self->earlier_progress + (1 - self->earlier_progress) * share)) / 100;
}

static void update_status(NsLiveBake *self)
{
    NsBakeStatus old = self->status, now = {.error = old.error};
    gboolean running = self->job && !self->job_unwanted;
    now.busy = running || self->bake_wanted;
    if (!now.busy || !self->waiting_since)
        self->waiting_since = now.busy ? g_get_monotonic_time() : 0;
    /* Once shown, progress stays up through the jobs that replace dropped ones. */
    now.slow = now.busy && (old.slow || seconds_since(self->waiting_since) >= SLOW_BAKE);
    now.progress = now.slow && running ? get_progress(self) : 0;
    now.stale = self->result.mesh && !now.busy && !mesh_is_current(self);
    self->status = now;
    if (now.busy != old.busy)
        g_object_notify(G_OBJECT(self), "busy");
    if (now.slow != old.slow)
        g_object_notify(G_OBJECT(self), "slow");
    if (now.progress != old.progress)
        g_object_notify(G_OBJECT(self), "progress");
    if (now.stale != old.stale)
        g_object_notify(G_OBJECT(self), "stale");
}

static void set_error(NsLiveBake *self, const char *message)
{
    if (g_strcmp0(message, self->status.error) == 0)
        return;
    g_free(self->status.error);
    self->status.error = g_strdup(message);
    g_object_notify(G_OBJECT(self), "error");
}

/* Takes over `interim`. */
static void set_interim(NsLiveBake *self, NsInterim *interim)
{
    g_autoptr(NsInterim) old = self->interim;
    self->interim = interim;
    if (old || interim)
        g_signal_emit(self, interim_changed_signal, 0);
}

/* Once this returns, the running job, if any, will not touch the asset. */
static void cancel_job(NsLiveBake *self)
{
    if (!self->job)
        return;
    ns_job_runner_cancel(self->runner);
    ns_bake_job_wait_for_asset(self->job);
}

static void show_new_tiles(NsLiveBake *self, NsBakeJob *job)
{
    g_autoptr(GArray) patches = ns_tile_feed_take(job->feed);
    self->shown_at = seconds_since(job->started);
    if (patches->len > 0)
        set_interim(self, ns_interim_new(self->interim, patches));
    g_autoptr(GArray) segment_links = NULL;
    g_autoptr(GArray) linked = ns_tile_feed_take_links(job->feed, &segment_links);
    if (linked)
        set_interim(self, ns_interim_new_linked(self->interim, linked, segment_links));
}

/* Drawing takes time from the bake, so a short bake shows no tiles, and a long one shows them in growing
 * batches. */
static void show_tiles_if_due(NsLiveBake *self, NsTileCounts counts)
{
    double elapsed = seconds_since(self->job->started);
    gboolean completes_view =
        counts.has_links || (counts.built > 0 && counts.left_in_view == 0 && !self->is_view_shown);
    if (ns_bake_seconds_left(elapsed, get_job_progress(self->job)) < TWO_FRAMES ||
        !(completes_view ||
          elapsed - self->shown_at >= CLAMP(self->shown_at, SHORTEST_INTERVAL, LONGEST_INTERVAL)))
        return;
    self->is_view_shown |= completes_view;
    show_new_tiles(self, self->job);
}

/* Another job starts from the new view, and keeps the tiles that this one has finished. */
static void restart_for_view(NsLiveBake *self, NsTileCounts counts, NsStaleJob stale)
{
    if (!self->view_changed_at || seconds_since(self->view_changed_at) < CAMERA_REST || counts.left == 0 ||
        ns_bake_seconds_left(stale.elapsed, stale.progress) < SLOW_BAKE)
        return;
    self->bake_wanted = TRUE;
    cancel_job(self);
}

static void watch_job(NsLiveBake *self)
{
    NsBakeJob *job = self->job;
    NsTileCounts counts = job->feed ? ns_tile_feed_count(job->feed) : (NsTileCounts){0};
    NsStaleJob stale = {seconds_since(job->started), get_job_progress(job), seconds_since(self->last_edit),
                        ns_document_in_gesture(self->document),
                        counts.built > 0 && counts.left_in_view == 0 && counts.left > 0};
    if (job->feed && !self->job_unwanted)
        show_tiles_if_due(self, counts);
    if (self->bake_wanted && !job->asset_path && ns_stale_job_should_drop(stale) &&
        !is_current(self, job->level, job->agent_type))
        cancel_job(self);
    else if (!self->bake_wanted && !self->job_unwanted && !job->asset_path &&
             is_current(self, job->level, job->agent_type))
        restart_for_view(self, counts, stale);
}

static gboolean watch(gpointer user)
{
    NsLiveBake *self = user;
    if (self->job)
        watch_job(self);
    else if (!self->bake_wanted)
        g_clear_handle_id(&self->watch, g_source_remove);
    update_status(self);
    return G_SOURCE_CONTINUE;
}

static char *get_asset_path(NsLiveBake *self)
{
    const char *level_path = ns_document_get_path(self->document);
    return level_path ? ns_path_with_extension(level_path, "navmesh") : NULL;
}

static gpointer prepare_job(gpointer owner)
{
    NsLiveBake *self = owner;
    /* Otherwise the bake would make the same cuts for itself, and then run again with the document's. */
    if (!self->bake_wanted || ns_document_is_cutting(self->document))
        return NULL;
    g_autofree char *asset_path = self->asset_wanted ? get_asset_path(self) : NULL;
    self->bake_wanted = self->asset_wanted = self->job_unwanted = self->is_view_shown = FALSE;
    self->shown_at = 0;
    self->view_changed_at = 0;
    self->job = ns_bake_job_new(g_steal_pointer(&self->baker), ns_document_get_level(self->document),
                                self->agent_type, asset_path, self->has_view ? &self->view : NULL);
    self->job->carver = self->carver ? ns_level_carver_ref(self->carver) : NULL;
    return self->job;
}

static void start_wanted_job(NsLiveBake *self)
{
    ns_job_runner_request(self->runner);
    if (!self->watch && (self->job || self->bake_wanted))
        self->watch = g_timeout_add(WATCH_INTERVAL_MS, watch, self);
    update_status(self);
}

static void set_mesh(NsLiveBake *self, const NsBakeJob *job)
{
    g_clear_pointer(&self->result.mesh, nav_mesh_unref);
    g_clear_pointer(&self->result.grid, nav_grid_graph_unref);
    g_clear_pointer(&self->result.level, ns_level_unref);
    if (job) {
        self->result.mesh = nav_mesh_ref(job->mesh);
        self->result.grid = job->grid ? nav_grid_graph_ref(job->grid) : NULL;
        self->result.level = ns_level_ref(job->level);
        self->result.agent_type = job->agent_type;
        self->result.bake_ms = job->bake_ms;
    }
}

static void finish_job(gpointer owner, gpointer data, G_GNUC_UNUSED gboolean is_cancelled)
{
    NsBakeJob *job = data;
    /* A handler of one of the signals may drop the last other reference. */
    g_autoptr(NsLiveBake) self = g_object_ref(owner);
    gboolean failed = job->error && !g_error_matches(job->error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    gboolean wanted = !self->job_unwanted;
    gboolean continues = wanted && !job->mesh && !failed && self->bake_wanted;
    self->earlier_progress =
        continues && is_current(self, job->level, job->agent_type) ? get_progress(self) : 0;
    g_object_freeze_notify(G_OBJECT(self));
    self->job = NULL;
    self->baker = g_steal_pointer(&job->baker);
    g_clear_handle_id(&self->watch, g_source_remove);
    if (wanted && job->mesh)
        set_mesh(self, job);
    if (self->bake_wanted && !self->asset_wanted && mesh_is_current(self))
        self->bake_wanted = FALSE;
    if (!continues || !self->bake_wanted) {
        self->waiting_since = 0;
        set_interim(self, NULL);
    } else if (job->feed) {
        show_new_tiles(self, job);
    }
    /* The next job starts first, so that it runs while the window takes in this one's result. */
    start_wanted_job(self);
    if (wanted && (job->mesh || failed))
        set_error(self, job->mesh ? NULL : job->error->message);
    if (wanted && job->mesh)
        g_signal_emit(self, mesh_changed_signal, 0);
    g_object_thaw_notify(G_OBJECT(self));
    if (!wanted || !job->asset_path)
        return;
    if (failed)
        g_signal_emit(self, asset_failed_signal, 0, job->error->message);
    else if (!job->error)
        g_signal_emit(self, asset_written_signal, 0, job->asset_path);
}

static const NsJobFuncs job_funcs = {prepare_job, ns_bake_job_run, finish_job, ns_bake_job_free};

static void follow_change(NsLiveBake *self)
{
    self->last_edit = g_get_monotonic_time();
    if (!self->job && mesh_is_current(self))
        set_error(self, NULL);
    else if (self->live)
        self->bake_wanted = TRUE;
    start_wanted_job(self);
}

static void on_document_changed(NsLiveBake *self, const NsLevel *before, const NsLevel *after)
{
    if (self->agent_type >= ns_level_get_agent_type_count(after))
        ns_live_bake_set_agent_type(self, 0);
    else if (self->agent_type >= ns_level_get_agent_type_count(before) ||
             !is_current(self, before, self->agent_type))
        follow_change(self);
    g_signal_emit(self, level_changed_signal, 0, before, after);
}

static void ns_live_bake_dispose(GObject *object)
{
    NsLiveBake *self = NS_LIVE_BAKE(object);
    cancel_job(self);
    self->job = NULL;
    g_clear_pointer(&self->runner, ns_job_runner_free);
    g_clear_handle_id(&self->watch, g_source_remove);
    ns_free_in_background(g_steal_pointer(&self->baker), (GDestroyNotify)ns_level_baker_free);
    g_clear_pointer(&self->carver, ns_level_carver_unref);
    g_clear_pointer(&self->interim, ns_interim_unref);
    g_clear_pointer(&self->status.error, g_free);
    g_clear_object(&self->document);
    set_mesh(self, NULL);
    G_OBJECT_CLASS(ns_live_bake_parent_class)->dispose(object);
}

static void ns_live_bake_class_init(NsLiveBakeClass *class)
{
    const struct {
        GParamSpec *spec;
        gsize offset;
    } fields[] = {
        {g_param_spec_boolean("live", NULL, NULL, TRUE, G_PARAM_READABLE), offsetof(NsLiveBake, live)},
        {g_param_spec_uint("agent-type", NULL, NULL, 0, G_MAXUINT, 0, G_PARAM_READABLE),
         offsetof(NsLiveBake, agent_type)},
        {g_param_spec_boolean("busy", NULL, NULL, FALSE, G_PARAM_READABLE),
         offsetof(NsLiveBake, status.busy)},
        {g_param_spec_boolean("slow", NULL, NULL, FALSE, G_PARAM_READABLE),
         offsetof(NsLiveBake, status.slow)},
        {g_param_spec_double("progress", NULL, NULL, 0, 1, 0, G_PARAM_READABLE),
         offsetof(NsLiveBake, status.progress)},
        {g_param_spec_boolean("stale", NULL, NULL, FALSE, G_PARAM_READABLE),
         offsetof(NsLiveBake, status.stale)},
        {g_param_spec_string("error", NULL, NULL, NULL, G_PARAM_READABLE),
         offsetof(NsLiveBake, status.error)},
    };
    G_OBJECT_CLASS(class)->dispose = ns_live_bake_dispose;
    for (gsize i = 0; i < G_N_ELEMENTS(fields); i++)
        ns_class_add_field(class, fields[i].spec, fields[i].offset, NULL);

    level_changed_signal = ns_class_add_signal(class, "level-changed", 2, G_TYPE_POINTER);
    mesh_changed_signal = ns_class_add_signal(class, "mesh-changed", 0, G_TYPE_NONE);
    interim_changed_signal = ns_class_add_signal(class, "interim-changed", 0, G_TYPE_NONE);
    asset_written_signal = ns_class_add_signal(class, "asset-written", 1, G_TYPE_STRING);
    asset_failed_signal = ns_class_add_signal(class, "asset-failed", 1, G_TYPE_STRING);
}

static void ns_live_bake_init(NsLiveBake *self)
{
    self->baker = ns_level_baker_new();
    self->runner = ns_job_runner_new(&job_funcs, self);
}

NsLiveBake *ns_live_bake_new(NsDocument *document, gboolean live)
{
    NsLiveBake *self = g_object_new(NS_TYPE_LIVE_BAKE, NULL);
    self->document = g_object_ref(document);
    g_signal_connect_object(document, "changed", G_CALLBACK(on_document_changed), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "state-changed::cutting", G_CALLBACK(start_wanted_job), self,
                            G_CONNECT_SWAPPED);
    ns_live_bake_set_live(self, live);
    return self;
}

void ns_live_bake_set_carver(NsLiveBake *self, NsLevelCarver *carver)
{
    g_return_if_fail(!self->carver);
    self->carver = ns_level_carver_ref(carver);
}

NsDocument *ns_live_bake_get_document(NsLiveBake *self)
{
    return self->document;
}

const NsBakeResult *ns_live_bake_get_result(NsLiveBake *self)
{
    return &self->result;
}

NavMesh *ns_live_bake_get_mesh(NsLiveBake *self)
{
    return self->result.mesh;
}

NavMesh *ns_live_bake_get_current_mesh(NsLiveBake *self)
{
    return mesh_is_current(self) ? self->result.mesh : NULL;
}

void ns_live_bake_set_live(NsLiveBake *self, gboolean live)
{
    live = live || ns_document_is_read_only(self->document);
    if (self->live == !!live)
        return;
    self->live = !!live;
    follow_change(self);
    g_object_notify(G_OBJECT(self), "live");
}

guint ns_live_bake_get_agent_type(NsLiveBake *self)
{
    return self->agent_type;
}

void ns_live_bake_set_agent_type(NsLiveBake *self, guint agent_type)
{
    g_return_if_fail(agent_type < ns_level_get_agent_type_count(ns_document_get_level(self->document)));
    if (self->agent_type == agent_type)
        return;
    self->agent_type = agent_type;
    ns_document_show_ground(self->document, agent_type);
    follow_change(self);
    g_object_notify(G_OBJECT(self), "agent-type");
}

const NsBakeStatus *ns_live_bake_get_status(NsLiveBake *self)
{
    return &self->status;
}

gboolean ns_live_bake_get_busy(NsLiveBake *self)
{
    return self->status.busy;
}

void ns_live_bake_bake(NsLiveBake *self)
{
    self->bake_wanted = self->asset_wanted = TRUE;
    start_wanted_job(self);
}

void ns_live_bake_cancel(NsLiveBake *self)
{
    self->bake_wanted = self->asset_wanted = FALSE;
    self->job_unwanted = TRUE;
    cancel_job(self);
    set_interim(self, NULL);
    update_status(self);
}

gboolean ns_live_bake_clear(NsLiveBake *self, GError **error)
{
    g_object_freeze_notify(G_OBJECT(self));
    set_mesh(self, NULL);
    ns_live_bake_cancel(self);
    set_error(self, NULL);
    g_signal_emit(self, mesh_changed_signal, 0);
    g_object_thaw_notify(G_OBJECT(self));
    g_autofree char *asset_path = get_asset_path(self);
    if (asset_path && ns_export_is_foreign(asset_path))
        return ns_error_invalid(error, _("%s: Navsmith did not write this file, so it stays"), asset_path);
    return !asset_path || ns_file_remove(asset_path, error);
}

void ns_live_bake_set_view(NsLiveBake *self, const NsCamera *camera)
{
    if (!self->has_view || !ns_camera_is_same_view(&self->view, camera))
        self->view_changed_at = g_get_monotonic_time();
    self->view = *camera;
    self->has_view = TRUE;
}

NsInterim *ns_live_bake_get_interim(NsLiveBake *self)
{
    return self->interim;
}

gboolean ns_live_bake_has_shown_view(NsLiveBake *self)
{
    return self->job && !self->job_unwanted && self->is_view_shown && !self->view_changed_at;
}

gboolean ns_live_bake_is_view_current(NsLiveBake *self)
{
    if (!self->interim && is_current(self, self->result.level, self->result.agent_type))
        return TRUE;
    return ns_live_bake_has_shown_view(self) && is_current(self, self->job->level, self->job->agent_type);
}
