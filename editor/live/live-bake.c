#include "live/live-bake-private.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "base/files.h"
#include "export/export-records.h"

#define WATCH_INTERVAL_MS 8

enum {
    PROP_LIVE = 1,
    PROP_AGENT_TYPE,
    PROP_BUSY,
    PROP_SLOW,
    PROP_PROGRESS,
    PROP_STALE,
    PROP_ERROR,
    PROP_COUNT,
};

enum {
    SIGNAL_LEVEL_CHANGED,
    SIGNAL_MESH_CHANGED,
    SIGNAL_INTERIM_CHANGED,
    SIGNAL_ASSET_WRITTEN,
    SIGNAL_ASSET_FAILED,
    SIGNAL_COUNT,
};

static GParamSpec *properties[PROP_COUNT];
static guint signals[SIGNAL_COUNT];

G_DEFINE_FINAL_TYPE(NsLiveBake, ns_live_bake, G_TYPE_OBJECT)

static void notify(NsLiveBake *self, guint property)
{
    g_object_notify_by_pspec(G_OBJECT(self), properties[property]);
}

gboolean ns_live_bake_is_current(NsLiveBake *self, const NsLevel *level, guint agent_type)
{
    return level &&
           ns_level_bakes_alike(level, agent_type, ns_document_get_level(self->document), self->agent_type);
}

static gboolean mesh_is_current(NsLiveBake *self)
{
    return ns_live_bake_is_current(self, self->mesh_level, self->mesh_agent_type);
}

/* In whole percent, since each change redraws a progress bar. */
static double get_progress(NsLiveBake *self)
{
    double share = self->job ? ns_bake_job_get_progress(self->job) : 0;
    return floor(100 * (self->earlier_progress + (1 - self->earlier_progress) * share)) / 100;
}

static void update_status(NsLiveBake *self)
{
    NsBakeStatus old = self->status, now = {0};
    gboolean running = self->job && !self->job_unwanted;
    now.busy = running || self->bake_wanted;
    if (!now.busy || !self->waiting_since)
        self->waiting_since = now.busy ? g_get_monotonic_time() : 0;
    /* Once shown, progress stays up through the jobs that replace dropped ones. */
    now.slow = now.busy && (old.slow || ns_seconds_since(self->waiting_since) >= NS_SLOW_BAKE_SECONDS);
    now.progress = now.slow && running ? get_progress(self) : 0;
    now.stale = self->mesh && !now.busy && !mesh_is_current(self);
    self->status = now;
    if (now.busy != old.busy)
        notify(self, PROP_BUSY);
    if (now.slow != old.slow)
        notify(self, PROP_SLOW);
    if (now.progress != old.progress)
        notify(self, PROP_PROGRESS);
    if (now.stale != old.stale)
        notify(self, PROP_STALE);
}

static void set_error(NsLiveBake *self, const char *message)
{
    if (g_strcmp0(message, self->error) == 0)
        return;
    g_free(self->error);
    self->error = g_strdup(message);
    notify(self, PROP_ERROR);
}

void ns_live_bake_set_interim(NsLiveBake *self, NsInterim *interim)
{
    g_autoptr(NsInterim) old = self->interim;
    self->interim = interim;
    if (old || interim)
        g_signal_emit(self, signals[SIGNAL_INTERIM_CHANGED], 0);
}

void ns_live_bake_cancel_job(NsLiveBake *self)
{
    if (!self->job)
        return;
    ns_job_runner_cancel(self->runner);
    ns_bake_job_wait_for_asset(self->job);
}

static void watch_job(NsLiveBake *self)
{
    NsBakeJob *job = self->job;
    NsTileCounts counts = job->feed ? ns_tile_feed_count(job->feed) : (NsTileCounts){0};
    NsStaleJob stale = {ns_seconds_since(job->started), ns_bake_job_get_progress(job),
                        ns_seconds_since(self->last_edit), ns_document_in_gesture(self->document),
                        counts.built > 0 && counts.left_in_view == 0 && counts.left > 0};
    if (job->feed && !self->job_unwanted)
        ns_live_bake_show_tiles_if_due(self, counts);
    if (self->bake_wanted && !job->asset_path && ns_stale_job_should_drop(stale) &&
        !ns_live_bake_is_current(self, job->level, job->agent_type))
        ns_live_bake_cancel_job(self);
    else if (!self->bake_wanted && !self->job_unwanted && !job->asset_path &&
             ns_live_bake_is_current(self, job->level, job->agent_type))
        ns_live_bake_restart_for_view(self, counts, stale);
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
    g_clear_pointer(&self->mesh, nav_mesh_unref);
    g_clear_pointer(&self->grid, nav_grid_graph_unref);
    g_clear_pointer(&self->mesh_level, ns_level_unref);
    if (job) {
        self->mesh = nav_mesh_ref(job->mesh);
        self->grid = job->grid ? nav_grid_graph_ref(job->grid) : NULL;
        self->mesh_level = ns_level_ref(job->level);
        self->mesh_agent_type = job->agent_type;
        self->bake_ms = job->bake_ms;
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
        continues && ns_live_bake_is_current(self, job->level, job->agent_type) ? get_progress(self) : 0;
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
        ns_live_bake_set_interim(self, NULL);
    } else if (job->feed) {
        ns_live_bake_show_new_tiles(self, job);
    }
    /* The next job starts first, so that it runs while the window takes in this one's result. */
    start_wanted_job(self);
    if (wanted && (job->mesh || failed))
        set_error(self, job->mesh ? NULL : job->error->message);
    if (wanted && job->mesh)
        g_signal_emit(self, signals[SIGNAL_MESH_CHANGED], 0);
    g_object_thaw_notify(G_OBJECT(self));
    if (!wanted || !job->asset_path)
        return;
    if (failed)
        g_signal_emit(self, signals[SIGNAL_ASSET_FAILED], 0, job->error->message);
    else if (!job->error)
        g_signal_emit(self, signals[SIGNAL_ASSET_WRITTEN], 0, job->asset_path);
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
             !ns_live_bake_is_current(self, before, self->agent_type))
        follow_change(self);
    g_signal_emit(self, signals[SIGNAL_LEVEL_CHANGED], 0, before, after);
}

static void ns_live_bake_dispose(GObject *object)
{
    NsLiveBake *self = NS_LIVE_BAKE(object);
    ns_live_bake_cancel_job(self);
    self->job = NULL;
    g_clear_pointer(&self->runner, ns_job_runner_free);
    g_clear_handle_id(&self->watch, g_source_remove);
    ns_free_in_background(g_steal_pointer(&self->baker), (GDestroyNotify)ns_level_baker_free);
    g_clear_pointer(&self->interim, ns_interim_unref);
    g_clear_pointer(&self->error, g_free);
    g_clear_object(&self->document);
    set_mesh(self, NULL);
    G_OBJECT_CLASS(ns_live_bake_parent_class)->dispose(object);
}

static void ns_live_bake_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
    NsLiveBake *self = NS_LIVE_BAKE(object);
    switch (id) {
    case PROP_LIVE:
        g_value_set_boolean(value, self->live);
        break;
    case PROP_AGENT_TYPE:
        g_value_set_uint(value, self->agent_type);
        break;
    case PROP_BUSY:
        g_value_set_boolean(value, self->status.busy);
        break;
    case PROP_SLOW:
        g_value_set_boolean(value, self->status.slow);
        break;
    case PROP_PROGRESS:
        g_value_set_double(value, self->status.progress);
        break;
    case PROP_STALE:
        g_value_set_boolean(value, self->status.stale);
        break;
    case PROP_ERROR:
        g_value_set_string(value, self->error);
        break;
    default:
        G_OBJECT_WARN_INVALID_PROPERTY_ID(object, id, spec);
    }
}

static void ns_live_bake_set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
    if (id == PROP_LIVE)
        ns_live_bake_set_live(NS_LIVE_BAKE(object), g_value_get_boolean(value));
    else if (id == PROP_AGENT_TYPE)
        ns_live_bake_set_agent_type(NS_LIVE_BAKE(object), g_value_get_uint(value));
    else
        G_OBJECT_WARN_INVALID_PROPERTY_ID(object, id, spec);
}

static void ns_live_bake_class_init(NsLiveBakeClass *class)
{
    GObjectClass *object_class = G_OBJECT_CLASS(class);
    object_class->dispose = ns_live_bake_dispose;
    object_class->get_property = ns_live_bake_get_property;
    object_class->set_property = ns_live_bake_set_property;

    GParamFlags readable = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
    GParamFlags writable = readable | G_PARAM_WRITABLE | G_PARAM_EXPLICIT_NOTIFY;
    properties[PROP_LIVE] = g_param_spec_boolean("live", NULL, NULL, TRUE, writable);
    properties[PROP_AGENT_TYPE] = g_param_spec_uint("agent-type", NULL, NULL, 0, G_MAXUINT, 0, writable);
    properties[PROP_BUSY] = g_param_spec_boolean("busy", NULL, NULL, FALSE, readable);
    properties[PROP_SLOW] = g_param_spec_boolean("slow", NULL, NULL, FALSE, readable);
    properties[PROP_PROGRESS] = g_param_spec_double("progress", NULL, NULL, 0, 1, 0, readable);
    properties[PROP_STALE] = g_param_spec_boolean("stale", NULL, NULL, FALSE, readable);
    properties[PROP_ERROR] = g_param_spec_string("error", NULL, NULL, NULL, readable);
    g_object_class_install_properties(object_class, PROP_COUNT, properties);

    signals[SIGNAL_LEVEL_CHANGED] =
        g_signal_new("level-changed", NS_TYPE_LIVE_BAKE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                     2, G_TYPE_POINTER, G_TYPE_POINTER);
    signals[SIGNAL_MESH_CHANGED] = g_signal_new("mesh-changed", NS_TYPE_LIVE_BAKE, G_SIGNAL_RUN_LAST, 0, NULL,
                                                NULL, NULL, G_TYPE_NONE, 0);
    signals[SIGNAL_INTERIM_CHANGED] = g_signal_new("interim-changed", NS_TYPE_LIVE_BAKE, G_SIGNAL_RUN_LAST, 0,
                                                   NULL, NULL, NULL, G_TYPE_NONE, 0);
    signals[SIGNAL_ASSET_WRITTEN] = g_signal_new("asset-written", NS_TYPE_LIVE_BAKE, G_SIGNAL_RUN_LAST, 0,
                                                 NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
    signals[SIGNAL_ASSET_FAILED] = g_signal_new("asset-failed", NS_TYPE_LIVE_BAKE, G_SIGNAL_RUN_LAST, 0, NULL,
                                                NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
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

NsDocument *ns_live_bake_get_document(NsLiveBake *self)
{
    return self->document;
}

NavMesh *ns_live_bake_get_mesh(NsLiveBake *self)
{
    return self->mesh;
}

const NsLevel *ns_live_bake_get_mesh_level(NsLiveBake *self)
{
    return self->mesh_level;
}

NavGridGraph *ns_live_bake_get_grid(NsLiveBake *self)
{
    return self->grid;
}

guint ns_live_bake_get_mesh_agent_type(NsLiveBake *self)
{
    return self->mesh_agent_type;
}

NavMesh *ns_live_bake_get_current_mesh(NsLiveBake *self)
{
    return mesh_is_current(self) ? self->mesh : NULL;
}

double ns_live_bake_get_bake_ms(NsLiveBake *self)
{
    return self->bake_ms;
}

void ns_live_bake_set_live(NsLiveBake *self, gboolean live)
{
    live = live || ns_document_is_read_only(self->document);
    if (self->live == !!live)
        return;
    self->live = !!live;
    follow_change(self);
    notify(self, PROP_LIVE);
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
    notify(self, PROP_AGENT_TYPE);
}

gboolean ns_live_bake_get_busy(NsLiveBake *self)
{
    return self->status.busy;
}

gboolean ns_live_bake_get_slow(NsLiveBake *self)
{
    return self->status.slow;
}

double ns_live_bake_get_progress(NsLiveBake *self)
{
    return self->status.progress;
}

gboolean ns_live_bake_get_stale(NsLiveBake *self)
{
    return self->status.stale;
}

const char *ns_live_bake_get_error(NsLiveBake *self)
{
    return self->error;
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
    ns_live_bake_cancel_job(self);
    ns_live_bake_set_interim(self, NULL);
    update_status(self);
}

gboolean ns_live_bake_clear(NsLiveBake *self, GError **error)
{
    g_object_freeze_notify(G_OBJECT(self));
    set_mesh(self, NULL);
    ns_live_bake_cancel(self);
    set_error(self, NULL);
    g_signal_emit(self, signals[SIGNAL_MESH_CHANGED], 0);
    g_object_thaw_notify(G_OBJECT(self));
    g_autofree char *asset_path = get_asset_path(self);
    if (asset_path && ns_export_is_foreign(asset_path))
        return ns_error_invalid(error, _("%s: Navsmith did not write this file, so it stays"), asset_path);
    return !asset_path || ns_file_remove(asset_path, error);
}
