#include "live/playback.h"

#include "base/class.h"
#include "base/job-runner.h"
#include "model/kinds/agent.h"

#define HISTORY_BYTES ((gsize)128 << 20)
#define LONGEST_ADVANCE_US 12000
#define PREPARE_AFTER_MS 500 /* without an edit */
#define SEED 0               /* the command line's default too */

struct _NsPlayback {
    GObject parent_instance;
    NsLiveBake *shown;
    NsLiveBake *bakes[NAV_MAX_AGENT_TYPES]; /* of the types that `shown` does not serve */
    gboolean is_active, is_playing;
    double speed, ticks_due;
    GPtrArray *own_items;       /* or NULL */
    NsLevel *source, *with_own; /* the document's level when it was last asked for, and that with those */
    NsRun *run;
    NsTraces traces;
    guint early_steps; /* asked for before the run had started */
    NsJobRunner *starter, *preparer;
};

G_DEFINE_FINAL_TYPE(NsPlayback, ns_playback, G_TYPE_OBJECT)

static guint advanced_signal, failed_signal;

static void set_state(NsPlayback *self, gboolean is_active, gboolean is_playing)
{
    gboolean was_active = self->is_active, was_playing = self->is_playing;
    self->is_active = is_active;
    self->is_playing = is_playing;
    if (is_active != was_active)
        g_object_notify(G_OBJECT(self), "active");
    if (is_playing != was_playing)
        g_object_notify(G_OBJECT(self), "playing");
}

/* Frees the error. */
static void conclude(NsPlayback *self, GError *error)
{
    if (error) {
        set_state(self, self->run != NULL, FALSE);
        g_signal_emit(self, failed_signal, 0, error->message);
        g_error_free(error);
    }
    g_signal_emit(self, advanced_signal, 0);
}

static void follow(NsPlayback *self);

static void drop_bake(NsPlayback *self, NsLiveBake **bake)
{
    if (*bake)
        g_signal_handlers_disconnect_by_data(*bake, self);
    g_clear_object(bake);
}

static gboolean has_mesh_for(NsLiveBake *bake, guint type)
{
    return ns_live_bake_get_mesh(bake) && ns_live_bake_get_result(bake)->agent_type == type;
}

/* With Live off, agents walk the mesh that is shown, however stale. */
static NsLiveBake *find_bake(NsPlayback *self, guint type)
{
    if (ns_live_bake_get_agent_type(self->shown) == type &&
        (has_mesh_for(self->shown, type) || ns_live_bake_get_busy(self->shown))) {
        drop_bake(self, &self->bakes[type]);
        return self->shown;
    }
    if (!self->bakes[type]) {
        NsLiveBake *bake = ns_live_bake_new(ns_live_bake_get_document(self->shown), FALSE);
        ns_live_bake_set_agent_type(bake, type);
        ns_live_bake_set_live(bake, TRUE);
        g_signal_connect_swapped(bake, "mesh-changed", G_CALLBACK(follow), self);
        g_signal_connect_swapped(bake, "notify::error", G_CALLBACK(follow), self);
        self->bakes[type] = bake;
    }
    return self->bakes[type];
}

const NsLevel *ns_playback_get_level(NsPlayback *self)
{
    const NsLevel *level = ns_document_get_level(ns_live_bake_get_document(self->shown));
    if (!self->own_items || level == self->source)
        return self->own_items ? self->with_own : level;
    g_clear_pointer(&self->source, ns_level_unref);
    g_clear_pointer(&self->with_own, ns_level_unref);
    self->source = ns_level_ref(level);
    self->with_own = ns_level_copy(level);
    ns_foreach_markup (item, level, NS_ANY_KIND)
        if (ns_as_agent(item))
            ns_level_remove_object(self->with_own, item->id);
    for (guint i = 0; i < self->own_items->len; i++) {
        const NsObject *item = self->own_items->pdata[i];
        /* Its agent type may have been deleted since. */
        if (!ns_as_agent(item) || ns_as_agent(item)->type < ns_level_get_agent_type_count(level))
            ns_level_put_object(self->with_own, ns_object_copy(item));
    }
    return self->with_own;
}

gboolean ns_playback_has_own_items(NsPlayback *self)
{
    return self->own_items != NULL;
}

/* FALSE if a mesh is still on its way. The last one serves until then. */
static gboolean gather_world(NsPlayback *self, NsWorld *parts)
{
    const NsLevel *level = ns_playback_get_level(self);
    const NsWorld *last = self->run ? ns_run_get_world(self->run) : &(NsWorld){0};
    guint64 types = ns_level_get_types_in_play(level) | G_GUINT64_CONSTANT(1)
                                                            << ns_live_bake_get_agent_type(self->shown);
    gboolean is_ready = TRUE;
    *parts = (NsWorld){.level = (NsLevel *)level};
    for (guint type = 0; type < NAV_MAX_AGENT_TYPES; type++) {
        if (type >= ns_level_get_agent_type_count(level) || !(types >> type & 1)) {
            drop_bake(self, &self->bakes[type]);
            continue;
        }
        NsLiveBake *bake = find_bake(self, type);
        gboolean has_mesh = has_mesh_for(bake, type);
        is_ready &= !ns_live_bake_get_busy(bake);
        parts->meshes[type] = has_mesh ? ns_live_bake_get_mesh(bake) : last->meshes[type];
        if (type == 0)
            parts->grid = has_mesh ? ns_live_bake_get_result(bake)->grid : last->grid;
    }
    return is_ready;
}

typedef struct Preparation {
    NsWorld *world;
    NavFilter filter;
} Preparation;

static gpointer begin_preparation(gpointer owner)
{
    const NsPlayback *self = owner;
    if (!self->run)
        return NULL;
    NsWorld *world = ns_world_new(ns_run_get_world(self->run));
    return g_memdup2(&(Preparation){world, ns_level_get_filter(world->level)}, sizeof(Preparation));
}

static void run_preparation(gpointer data, G_GNUC_UNUSED GCancellable *cancellable)
{
    const Preparation *job = data;
    ns_world_prepare(job->world, &job->filter);
}

static void finish_preparation(G_GNUC_UNUSED gpointer owner, G_GNUC_UNUSED gpointer job,
                               G_GNUC_UNUSED gboolean is_cancelled)
{
}

static void free_preparation(gpointer data)
{
    ns_world_unref(((Preparation *)data)->world);
    g_free(data);
}

static const NsJobFuncs preparation_funcs = {begin_preparation, run_preparation, finish_preparation,
                                             free_preparation};

static void follow(NsPlayback *self)
{
    if (!self->is_active)
        return;
    if (!self->run) {
        if (!ns_job_runner_is_busy(self->starter))
            ns_job_runner_request(self->starter);
        return;
    }
    NsWorld parts;
    gather_world(self, &parts);
    g_autoptr(NsWorld) world = ns_world_new(&parts);
    GError *error = NULL;
    ns_run_set_world(self->run, world, &error);
    ns_job_runner_request_after(self->preparer, PREPARE_AFTER_MS);
    conclude(self, error);
}

static gboolean run_tick(NsPlayback *self, GError **error)
{
    guint64 next = nav_sim_tick(ns_run_get_sim(self->run)) + 1;
    gboolean is_replay = next <= ns_run_get_last_tick(self->run);
    /* Seeking takes the run's copy of the first tick, which spares carving again. */
    if (!(is_replay ? ns_run_seek(self->run, next, error) : ns_run_step(self->run, error)))
        return FALSE;
    ns_traces_record(&self->traces, ns_run_get_sim(self->run), is_replay);
    return TRUE;
}

/* The first tick carves every obstacle, which is too slow for the main thread. */
typedef struct Start {
    NsWorld *world;
    NsRun *run;
    GError *error;
} Start;

static gpointer begin_start(gpointer owner)
{
    NsWorld parts;
    if (!gather_world(owner, &parts))
        return NULL;
    return g_memdup2(&(Start){.world = ns_world_new(&parts)}, sizeof(Start));
}

static void run_start(gpointer data, GCancellable *cancellable)
{
    Start *job = data;
    job->run = ns_run_new(job->world, SEED, HISTORY_BYTES, &job->error);
    if (job->run && !g_cancellable_is_cancelled(cancellable))
        ns_run_step(job->run, &job->error);
}

static void finish_start(gpointer owner, gpointer data, G_GNUC_UNUSED gboolean is_cancelled)
{
    NsPlayback *self = owner;
    Start *job = data;
    guint steps = self->early_steps;
    self->early_steps = 0;
    self->run = g_steal_pointer(&job->run);
    if (self->run) {
        ns_traces_init(&self->traces);
        ns_traces_record(&self->traces, ns_run_get_sim(self->run), FALSE);
    }
    for (; steps > 1 && !job->error; steps--)
        run_tick(self, &job->error);
    if (job->error)
        conclude(self, g_steal_pointer(&job->error));
    /* Whatever was edited or baked meanwhile comes in as it would during play. */
    follow(self);
}

static void free_start(gpointer data)
{
    g_autofree Start *job = data;
    g_clear_pointer(&job->run, ns_run_free);
    g_clear_error(&job->error);
    ns_world_unref(job->world);
}

static const NsJobFuncs start_funcs = {begin_start, run_start, finish_start, free_start};

void ns_playback_advance(NsPlayback *self, double seconds)
{
    if (!self->is_playing || !self->run)
        return;
    gint64 limit = g_get_monotonic_time() + LONGEST_ADVANCE_US;
    GError *error = NULL;
    self->ticks_due += seconds * self->speed * NAV_TICKS_PER_SECOND;
    while (self->ticks_due >= 1 && run_tick(self, &error))
        self->ticks_due = g_get_monotonic_time() < limit ? self->ticks_due - 1 : 0;
    conclude(self, error);
}

void ns_playback_play(NsPlayback *self)
{
    set_state(self, TRUE, TRUE);
    if (!self->run)
        follow(self);
}

void ns_playback_play_with(NsPlayback *self, GPtrArray *items)
{
    ns_playback_stop(self);
    self->own_items = g_ptr_array_ref(items);
    ns_playback_play(self);
}

void ns_playback_pause(NsPlayback *self)
{
    set_state(self, self->is_active, FALSE);
}

void ns_playback_step(NsPlayback *self)
{
    set_state(self, TRUE, FALSE);
    GError *error = NULL;
    if (self->run) {
        run_tick(self, &error);
    } else {
        self->early_steps++;
        follow(self);
    }
    conclude(self, error);
}

void ns_playback_seek(NsPlayback *self, guint64 tick)
{
    if (!self->run)
        return;
    GError *error = NULL;
    ns_playback_pause(self);
    ns_run_seek(self->run, tick, &error);
    g_hash_table_remove_all(self->traces.trails);
    conclude(self, error);
}

void ns_playback_order(NsPlayback *self, NsOrder order)
{
    GError *error = NULL;
    if (self->run)
        ns_run_order(self->run, order, &error);
    conclude(self, error);
}

static void drop_run(NsPlayback *self)
{
    g_clear_pointer(&self->run, ns_run_free);
    g_clear_pointer(&self->own_items, g_ptr_array_unref);
    g_clear_pointer(&self->source, ns_level_unref);
    g_clear_pointer(&self->with_own, ns_level_unref);
    ns_traces_clear(&self->traces);
    ns_job_runner_abandon(self->starter);
    /* A preparation cannot be cut short. Were it abandoned, each new run would start another beside it. */
    ns_job_runner_cancel(self->preparer);
    self->early_steps = 0;
    self->ticks_due = 0;
    for (guint type = 0; type < NAV_MAX_AGENT_TYPES; type++)
        drop_bake(self, &self->bakes[type]);
}

void ns_playback_stop(NsPlayback *self)
{
    drop_run(self);
    set_state(self, FALSE, FALSE);
    conclude(self, NULL);
}

void ns_playback_set_bake(NsPlayback *self, NsLiveBake *shown)
{
    ns_playback_stop(self);
    drop_bake(self, &self->shown);
    self->shown = g_object_ref(shown);
    g_signal_connect_swapped(shown, "level-changed", G_CALLBACK(follow), self);
    g_signal_connect_swapped(shown, "mesh-changed", G_CALLBACK(follow), self);
    g_signal_connect_swapped(shown, "notify::busy", G_CALLBACK(follow), self);
    g_signal_connect_swapped(shown, "notify::agent-type", G_CALLBACK(follow), self);
}

static void ns_playback_dispose(GObject *object)
{
    drop_run(NS_PLAYBACK(object));
    drop_bake(NS_PLAYBACK(object), &NS_PLAYBACK(object)->shown);
    G_OBJECT_CLASS(ns_playback_parent_class)->dispose(object);
}

static void ns_playback_finalize(GObject *object)
{
    ns_job_runner_free(NS_PLAYBACK(object)->starter);
    ns_job_runner_free(NS_PLAYBACK(object)->preparer);
    G_OBJECT_CLASS(ns_playback_parent_class)->finalize(object);
}

static void ns_playback_class_init(NsPlaybackClass *class)
{
    G_OBJECT_CLASS(class)->dispose = ns_playback_dispose;
    G_OBJECT_CLASS(class)->finalize = ns_playback_finalize;
    ns_class_add_field(class,
                       g_param_spec_double("speed", NULL, NULL, NS_SLOWEST_PLAY, NS_FASTEST_PLAY, 1,
                                           G_PARAM_READWRITE | G_PARAM_CONSTRUCT),
                       offsetof(NsPlayback, speed), NULL);
    ns_class_add_field(class, g_param_spec_boolean("active", NULL, NULL, FALSE, G_PARAM_READABLE),
                       offsetof(NsPlayback, is_active), NULL);
    ns_class_add_field(class, g_param_spec_boolean("playing", NULL, NULL, FALSE, G_PARAM_READABLE),
                       offsetof(NsPlayback, is_playing), NULL);
    advanced_signal = ns_class_add_signal(class, "advanced", 0, G_TYPE_NONE);
    failed_signal = ns_class_add_signal(class, "failed", 1, G_TYPE_STRING);
}

static void ns_playback_init(NsPlayback *self)
{
    self->starter = ns_job_runner_new(&start_funcs, self);
    self->preparer = ns_job_runner_new(&preparation_funcs, self);
    ns_job_runner_set_low_priority(self->preparer, TRUE);
}

NsPlayback *ns_playback_new(void)
{
    return g_object_new(NS_TYPE_PLAYBACK, NULL);
}

gboolean ns_playback_get_active(NsPlayback *self)
{
    return self->is_active;
}

gboolean ns_playback_get_playing(NsPlayback *self)
{
    return self->is_playing;
}

NsRun *ns_playback_get_run(NsPlayback *self)
{
    return self->run;
}

NavSim *ns_playback_get_sim(NsPlayback *self)
{
    return self->run ? ns_run_get_sim(self->run) : NULL;
}

const NsTraces *ns_playback_get_traces(NsPlayback *self)
{
    return self->run ? &self->traces : NULL;
}
