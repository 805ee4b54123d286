#include "live/sight-preview.h"

#include "base/class.h"
#include "base/job-runner.h"

/* In microseconds. A patrol that took longer is next shown roughly first, and in full once edits pause. */
#define QUICK_ENOUGH 100000

/* It holds references. */
typedef struct Subject {
    NsLevel *level;
    guint agent_type;
    NavMesh *baked, *carved;
} Subject;

typedef struct Job {
    Subject subject;
    NsSightQuestion question;
    NsSightScene *scene;
    NsSightOverlay *overlay;
    NsUnseenGround *unseen;
    gint64 microseconds;
    GError *error;
} Job;

struct _NsSightPreview {
    GObject parent_instance;
    char *mode_name;
    NsSightMode mode;
    gboolean wants_unseen;
    NsPlayback *playback;
    Subject subject;
    gboolean has_point;
    NavVec3 point;

    NsJobRunner *runner, *unseen_runner;
    NsSightScene *scene; /* the last, which a drag of the point or a run can use again */
    gboolean is_slow, is_refining;
    NsSightOverlay *overlay;
    NsUnseenGround *unseen;
};

G_DEFINE_FINAL_TYPE(NsSightPreview, ns_sight_preview, G_TYPE_OBJECT)

static guint changed_signal, unseen_signal, failed_signal;

static Subject hold(const NsLevel *level, guint agent_type, NavMesh *baked, NavMesh *carved)
{
    return (Subject){ns_level_ref(level), agent_type, nav_mesh_ref(baked), nav_mesh_ref(carved)};
}

static void release(Subject *subject)
{
    g_clear_pointer(&subject->level, ns_level_unref);
    nav_mesh_unref(subject->baked);
    nav_mesh_unref(subject->carved);
}

static gboolean follows_play(const NsSightPreview *self)
{
    return self->mode == NS_SIGHT_POINT || self->mode == NS_SIGHT_GUARDS;
}

static gpointer prepare_overlay(gpointer owner)
{
    NsSightPreview *self = owner;
    const Subject *subject = &self->subject;
    const NavSim *sim = follows_play(self) ? ns_playback_get_sim(self->playback) : NULL;
    NavMesh *in_play = sim ? nav_sim_mesh(sim, subject->agent_type) : NULL;
    Job *job = g_new0(Job, 1);
    job->subject =
        hold(subject->level, subject->agent_type, subject->baked, in_play ? in_play : subject->carved);
    job->question =
        (NsSightQuestion){self->mode, subject->agent_type, subject->baked, .point = self->point,
                          .is_rough = self->mode == NS_SIGHT_PATROL && self->is_slow && !self->is_refining};
    if (sim) {
        job->question.blockers = ns_list_blockers(subject->level, sim);
        job->question.guards = ns_list_guard_viewers(subject->level, sim, NULL);
    }
    if (self->scene && self->scene->level == subject->level && self->scene->mesh == job->subject.carved)
        job->scene = ns_sight_scene_ref(self->scene);
    return job;
}

static void run_overlay(gpointer data, GCancellable *cancellable)
{
    Job *job = data;
    gint64 start = g_get_monotonic_time();
    if (!job->scene)
        job->scene = ns_sight_scene_new(job->subject.level, job->subject.carved);
    if (!job->question.blockers) {
        job->question.blockers = ns_list_blockers(job->subject.level, NULL);
        job->question.guards = ns_list_guard_viewers(job->subject.level, NULL, job->subject.carved);
    }
    job->overlay = ns_sight_overlay_new(job->scene, &job->question,
                                        &(NsBakeOptions){.cancellable = cancellable}, &job->error);
    job->microseconds = g_get_monotonic_time() - start;
}

static void set_overlay(NsSightPreview *self, NsSightOverlay *overlay, NsSightScene *scene)
{
    ns_free_in_background(self->overlay, (GDestroyNotify)ns_sight_overlay_free);
    g_clear_pointer(&self->scene, ns_sight_scene_unref);
    self->overlay = overlay;
    self->scene = scene;
    g_signal_emit(self, changed_signal, 0);
}

static void finish_overlay(gpointer owner, gpointer data, G_GNUC_UNUSED gboolean is_cancelled)
{
    NsSightPreview *self = owner;
    Job *job = data;
    if (!job->question.is_rough)
        self->is_slow = job->microseconds > QUICK_ENOUGH;
    self->is_refining = job->question.is_rough && !ns_job_runner_is_busy(self->runner);
    if (self->is_refining)
        ns_job_runner_request(self->runner);
    set_overlay(self, g_steal_pointer(&job->overlay), g_steal_pointer(&job->scene));
    if (job->error)
        g_signal_emit(self, failed_signal, 0, job->error->message);
}

static gpointer prepare_unseen(gpointer owner)
{
    const Subject *subject = &NS_SIGHT_PREVIEW(owner)->subject;
    Job *job = g_new0(Job, 1);
    job->subject = hold(subject->level, subject->agent_type, subject->baked, NULL);
    return job;
}

static void run_unseen(gpointer data, GCancellable *cancellable)
{
    Job *job = data;
    job->unseen = ns_unseen_ground_new(job->subject.level, job->subject.agent_type, job->subject.baked,
                                       &(NsBakeOptions){.cancellable = cancellable}, &job->error);
}

static void set_unseen(NsSightPreview *self, NsUnseenGround *unseen)
{
    ns_free_in_background(self->unseen, (GDestroyNotify)ns_unseen_ground_unref);
    self->unseen = unseen;
    g_signal_emit(self, unseen_signal, 0);
}

static void finish_unseen(gpointer owner, gpointer data, G_GNUC_UNUSED gboolean is_cancelled)
{
    Job *job = data;
    set_unseen(owner, g_steal_pointer(&job->unseen));
    if (job->error)
        g_signal_emit(owner, failed_signal, 0, job->error->message);
}

static void free_job(gpointer data)
{
    g_autofree Job *job = data;
    g_clear_pointer(&job->question.blockers, g_array_unref);
    g_clear_pointer(&job->question.guards, g_array_unref);
    g_clear_pointer(&job->scene, ns_sight_scene_unref);
    g_clear_pointer(&job->overlay, ns_sight_overlay_free);
    g_clear_pointer(&job->unseen, ns_unseen_ground_unref);
    g_clear_error(&job->error);
    release(&job->subject);
}

static const NsJobFuncs overlay_funcs = {prepare_overlay, run_overlay, finish_overlay, free_job};
static const NsJobFuncs unseen_funcs = {prepare_unseen, run_unseen, finish_unseen, free_job};

/* A running job is left to finish, or a drag would show nothing until it ended. */
static void refresh_overlay(NsSightPreview *self)
{
    gboolean is_shown = self->subject.carved && self->mode != NS_SIGHT_NONE &&
                        (self->mode != NS_SIGHT_POINT || self->has_point);
    if (!is_shown || self->is_refining)
        ns_job_runner_abandon(self->runner);
    self->is_refining = FALSE;
    if (is_shown)
        ns_job_runner_request(self->runner);
    else if (self->overlay)
        set_overlay(self, NULL, NULL);
}

static void refresh_unseen(NsSightPreview *self)
{
    if (self->wants_unseen && self->subject.baked) {
        ns_job_runner_request(self->unseen_runner);
        return;
    }
    ns_job_runner_abandon(self->unseen_runner);
    if (self->unseen)
        set_unseen(self, NULL);
}

void ns_sight_preview_update(NsSightPreview *self, const NsLevel *level, guint agent_type, NavMesh *baked,
                             NavMesh *carved)
{
    Subject old = self->subject;
    self->subject = hold(level, agent_type, baked, baked ? carved : NULL);
    if (level != old.level || agent_type != old.agent_type || baked != old.baked ||
        self->subject.carved != old.carved) {
        refresh_overlay(self);
        refresh_unseen(self);
    }
    release(&old);
}

void ns_sight_preview_set_point(NsSightPreview *self, const NavVec3 *point)
{
    self->has_point = point != NULL;
    self->point = point ? *point : self->point;
    if (self->mode == NS_SIGHT_POINT)
        refresh_overlay(self);
    g_signal_emit(self, changed_signal, 0);
}

static void play_changed(NsSightPreview *self)
{
    if (follows_play(self))
        refresh_overlay(self);
}

static void change_mode(NsSightPreview *self)
{
    for (NsSightMode mode = 0; mode < NS_SIGHT_MODE_COUNT; mode++)
        if (g_strcmp0(self->mode_name, ns_sight_mode_keys[mode]) == 0)
            self->mode = mode;
    ns_job_runner_abandon(self->runner);
    self->is_slow = TRUE; /* until it has been timed */
    set_overlay(self, NULL, NULL);
    refresh_overlay(self);
}

/* A detour makes no sense without what it goes round. */
static void change_unseen(NsSightPreview *self)
{
    if (self->wants_unseen && self->mode != NS_SIGHT_PATROL)
        g_object_set(self, "sight", ns_sight_mode_keys[NS_SIGHT_PATROL], NULL);
    refresh_unseen(self);
}

static void ns_sight_preview_finalize(GObject *object)
{
    NsSightPreview *self = NS_SIGHT_PREVIEW(object);
    ns_job_runner_free(self->runner);
    ns_job_runner_free(self->unseen_runner);
    g_free(self->mode_name);
    g_object_unref(self->playback);
    release(&self->subject);
    g_clear_pointer(&self->scene, ns_sight_scene_unref);
    g_clear_pointer(&self->overlay, ns_sight_overlay_free);
    g_clear_pointer(&self->unseen, ns_unseen_ground_unref);
    G_OBJECT_CLASS(ns_sight_preview_parent_class)->finalize(object);
}

static void ns_sight_preview_class_init(NsSightPreviewClass *class)
{
    G_OBJECT_CLASS(class)->finalize = ns_sight_preview_finalize;
    ns_class_add_field(class,
                       g_param_spec_string("sight", NULL, NULL, ns_sight_mode_keys[NS_SIGHT_NONE],
                                           G_PARAM_READWRITE | G_PARAM_CONSTRUCT),
                       offsetof(NsSightPreview, mode_name), G_CALLBACK(change_mode));
    ns_class_add_switch(class, "unseen-path", offsetof(NsSightPreview, wants_unseen), FALSE,
                        G_CALLBACK(change_unseen));
    changed_signal = ns_class_add_signal(class, "changed", 0, G_TYPE_NONE);
    unseen_signal = ns_class_add_signal(class, "unseen-changed", 0, G_TYPE_NONE);
    failed_signal = ns_class_add_signal(class, "failed", 1, G_TYPE_STRING);
}

static void ns_sight_preview_init(NsSightPreview *self)
{
    self->runner = ns_job_runner_new(&overlay_funcs, self);
    self->unseen_runner = ns_job_runner_new(&unseen_funcs, self);
}

NsSightPreview *ns_sight_preview_new(NsPlayback *playback)
{
    NsSightPreview *self = g_object_new(NS_TYPE_SIGHT_PREVIEW, NULL);
    self->playback = g_object_ref(playback);
    g_signal_connect_object(playback, "advanced", G_CALLBACK(play_changed), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(playback, "notify::active", G_CALLBACK(play_changed), self, G_CONNECT_SWAPPED);
    return self;
}

const NavVec3 *ns_sight_preview_get_point(NsSightPreview *self)
{
    return self->has_point ? &self->point : NULL;
}

NsSightMode ns_sight_preview_get_mode(NsSightPreview *self)
{
    return self->mode;
}

const NsSightOverlay *ns_sight_preview_get_overlay(NsSightPreview *self)
{
    return self->overlay;
}

NsUnseenGround *ns_sight_preview_get_unseen(NsSightPreview *self)
{
    return self->unseen;
}

gboolean ns_sight_preview_is_busy(NsSightPreview *self)
{
    return ns_job_runner_is_busy(self->runner) || ns_job_runner_is_busy(self->unseen_runner);
}
