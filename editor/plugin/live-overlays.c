#include "plugin/live-overlays.h"

#include "base/chore.h"

typedef struct Subject {
    NsLevel *level;
    guint agent_type;
    NavMesh *mesh;
} Subject;

typedef struct Job {
    NsLiveOverlays *owner; /* NULL once it is not wanted */
    Subject subject;
    GPtrArray *overlays;
    GCancellable *cancellable;
    NsDrawing *drawing;
    char *failure;
} Job;

struct _NsLiveOverlays {
    GObject parent_instance;
    GPtrArray *shown; /* of NsFeature */
    Subject subject;
    Job *job;
    gboolean is_due; /* no job has started since the last change */
    NsDrawing *drawing;
    char *failure;
};

G_DEFINE_FINAL_TYPE(NsLiveOverlays, ns_live_overlays, G_TYPE_OBJECT)

static guint changed_signal, failed_signal;

static Subject hold_subject(const NsLevel *level, guint agent_type, NavMesh *mesh)
{
    return (Subject){level ? ns_level_ref(level) : NULL, agent_type, nav_mesh_ref(mesh)};
}

static void clear_subject(Subject *subject)
{
    g_clear_pointer(&subject->level, ns_level_unref);
    g_clear_pointer(&subject->mesh, nav_mesh_unref);
}

static void run_job(gpointer data)
{
    Job *job = data;
    g_autoptr(NsLevel) level = ns_level_with_cuts(job->subject.level, NULL);
    for (guint i = 0; i < job->overlays->len; i++) {
        g_autoptr(GError) error = NULL;
        if (!ns_drawing_add_overlay(job->drawing, job->overlays->pdata[i], level, job->subject.agent_type,
                                    job->subject.mesh, job->cancellable, &error) &&
            !job->failure)
            job->failure = g_strdup(error->message);
    }
}

/* Takes over both. A failure that goes on is told once, not at each step of a drag. */
static void set_result(NsLiveOverlays *self, NsDrawing *drawing, char *failure)
{
    gboolean is_news = failure && g_strcmp0(failure, self->failure) != 0;
    gboolean has_changed = drawing || self->drawing;
    g_clear_pointer(&self->drawing, ns_drawing_free);
    g_free(self->failure);
    self->drawing = drawing;
    self->failure = failure;
    if (has_changed)
        g_signal_emit(self, changed_signal, 0);
    if (is_news)
        g_signal_emit(self, failed_signal, 0, failure);
}

static void start_job(NsLiveOverlays *self);

static void finish_job(gpointer data)
{
    Job *job = data;
    NsLiveOverlays *self = job->owner;
    if (self) {
        self->job = NULL;
        if (!g_cancellable_is_cancelled(job->cancellable))
            set_result(self, g_steal_pointer(&job->drawing), g_steal_pointer(&job->failure));
        start_job(self);
    }
    g_clear_pointer(&job->drawing, ns_drawing_free);
    g_free(job->failure);
    g_object_unref(job->cancellable);
    g_ptr_array_unref(job->overlays);
    clear_subject(&job->subject);
    g_free(job);
}

static void start_job(NsLiveOverlays *self)
{
    if (self->job || !self->is_due)
        return;
    self->is_due = FALSE;
    self->job = g_new(Job, 1);
    *self->job =
        (Job){.owner = self,
              .subject = hold_subject(self->subject.level, self->subject.agent_type, self->subject.mesh),
              .overlays = g_ptr_array_copy(self->shown, NULL, NULL),
              .cancellable = g_cancellable_new(),
              .drawing = ns_drawing_new()};
    ns_run_as_chore(self->job, run_job, finish_job);
}

/* A job for an older level is left to finish, or nothing would be drawn during a drag. */
static void follow_change(NsLiveOverlays *self)
{
    self->is_due = self->subject.mesh && self->shown->len > 0;
    if (!self->is_due && self->job)
        g_cancellable_cancel(self->job->cancellable);
    if (!self->is_due)
        set_result(self, NULL, NULL);
    start_job(self);
}

void ns_live_overlays_show(NsLiveOverlays *self, const NsFeature *overlay, gboolean is_shown)
{
    g_ptr_array_remove(self->shown, (gpointer)overlay);
    if (is_shown)
        g_ptr_array_add(self->shown, (gpointer)overlay);
    if (self->job)
        g_cancellable_cancel(self->job->cancellable);
    follow_change(self);
}

void ns_live_overlays_update(NsLiveOverlays *self, const NsLevel *level, guint agent_type, NavMesh *mesh)
{
    if (level == self->subject.level && agent_type == self->subject.agent_type && mesh == self->subject.mesh)
        return;
    Subject old = self->subject;
    self->subject = hold_subject(level, agent_type, mesh);
    clear_subject(&old);
    follow_change(self);
}

const NsDrawing *ns_live_overlays_get_drawing(NsLiveOverlays *self)
{
    return self->drawing;
}

static void ns_live_overlays_finalize(GObject *object)
{
    NsLiveOverlays *self = NS_LIVE_OVERLAYS(object);
    if (self->job) {
        g_cancellable_cancel(self->job->cancellable);
        self->job->owner = NULL;
    }
    g_ptr_array_unref(self->shown);
    clear_subject(&self->subject);
    g_clear_pointer(&self->drawing, ns_drawing_free);
    g_free(self->failure);
    G_OBJECT_CLASS(ns_live_overlays_parent_class)->finalize(object);
}

static void ns_live_overlays_class_init(NsLiveOverlaysClass *class)
{
    G_OBJECT_CLASS(class)->finalize = ns_live_overlays_finalize;
    changed_signal = g_signal_new("changed", NS_TYPE_LIVE_OVERLAYS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 0);
    failed_signal = g_signal_new("failed", NS_TYPE_LIVE_OVERLAYS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void ns_live_overlays_init(NsLiveOverlays *self)
{
    self->shown = g_ptr_array_new();
}

NsLiveOverlays *ns_live_overlays_new(void)
{
    return g_object_new(NS_TYPE_LIVE_OVERLAYS, NULL);
}
