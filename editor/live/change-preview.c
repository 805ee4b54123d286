#include "live/change-preview.h"

#include <glib/gi18n.h>

#include "base/class.h"
#include "base/job-runner.h"
#include "base/nav-autoptr.h"
#include "base/number.h"

/* In m²: less would read as 0. */
#define LEAST_CHANGE 0.05
/* A comparison that takes longer is of a level that is also slow to draw. */
#define SLOW_MICROSECONDS 100000

typedef struct Job {
    GCancellable *cancellable;
    NavMesh *before, *after;
    GPtrArray *tints;
    NavChange change;
    gint64 started;
} Job;

struct _NsChangePreview {
    GObject parent_instance;
    gboolean is_on;
    guint linger_ms, linger_source;

    gboolean in_gesture, is_baking;
    gboolean is_following; /* the gesture, or the bake of its last step */
    NavMesh *before, *after;
    NsJobRunner *runner;
    /* A result that waits for the next mesh, so that both are drawn in one frame. */
    GPtrArray *held_tints;
    NavChange held_change;

    GPtrArray *tints;
    NavChange change;
};

G_DEFINE_FINAL_TYPE(NsChangePreview, ns_change_preview, G_TYPE_OBJECT)

static guint changed_signal;

static gpointer prepare_job(gpointer owner)
{
    NsChangePreview *self = owner;
    Job *job = g_new(Job, 1);
    *job = (Job){.before = nav_mesh_ref(self->before),
                 .after = nav_mesh_ref(self->after),
                 .tints = ns_tints_new(),
                 .change = {.size = sizeof(NavChange)},
                 .started = g_get_monotonic_time()};
    return job;
}

static bool add_piece(void *user, uint32_t kind, const NavVec3 *corners, size_t count)
{
    const Job *job = user;
    ns_tints_add(job->tints, kind, corners, count);
    return !g_cancellable_is_cancelled(job->cancellable);
}

/* A failure leaves the change at nothing. */
static void run_job(gpointer data, GCancellable *cancellable)
{
    Job *job = data;
    job->cancellable = cancellable;
    nav_mesh_compare(job->before, job->after, (NavPainter){add_piece, job}, &job->change, NULL);
}

static void show(NsChangePreview *self, GPtrArray *tints)
{
    g_autoptr(GPtrArray) old = self->tints;
    self->tints = tints ? g_ptr_array_ref(tints) : NULL;
    if (old || tints)
        g_signal_emit(self, changed_signal, 0);
}

static void show_held(NsChangePreview *self)
{
    g_autoptr(GPtrArray) tints = g_steal_pointer(&self->held_tints);
    const NavChange *change = &self->held_change;
    gboolean is_any = MAX(change->gained, change->lost) >= LEAST_CHANGE || change->split || change->joined;
    self->change = *change;
    show(self, is_any ? tints : NULL);
}

static void forget(NsChangePreview *self)
{
    ns_job_runner_abandon(self->runner);
    self->is_following = FALSE;
    g_clear_pointer(&self->held_tints, g_ptr_array_unref);
    g_clear_handle_id(&self->linger_source, g_source_remove);
    g_clear_pointer(&self->before, nav_mesh_unref);
    g_clear_pointer(&self->after, nav_mesh_unref);
    show(self, NULL);
}

static void linger_if_done(NsChangePreview *self)
{
    if (self->before && !self->is_following && !ns_job_runner_is_busy(self->runner) && !self->linger_source)
        self->linger_source = g_timeout_add_once(self->linger_ms, (GSourceOnceFunc)forget, self);
}

static void finish_job(gpointer owner, gpointer data, G_GNUC_UNUSED gboolean is_cancelled)
{
    NsChangePreview *self = owner;
    const Job *job = data;
    g_clear_pointer(&self->held_tints, g_ptr_array_unref);
    self->held_tints = g_ptr_array_ref(job->tints);
    self->held_change = job->change;
    linger_if_done(self);
    if (!self->is_baking || g_get_monotonic_time() - job->started < SLOW_MICROSECONDS)
        show_held(self);
}

static void free_job(gpointer data)
{
    g_autofree Job *job = data;
    g_ptr_array_unref(job->tints);
    nav_mesh_unref(job->before);
    nav_mesh_unref(job->after);
}

static const NsJobFuncs job_funcs = {prepare_job, run_job, finish_job, free_job};

void ns_change_preview_update(NsChangePreview *self, NavMesh *mesh, gboolean in_gesture, gboolean is_baking)
{
    gboolean begins = in_gesture && !self->in_gesture;
    self->in_gesture = in_gesture;
    self->is_baking = is_baking;
    if (begins || !mesh || (!self->is_following && mesh != self->after))
        forget(self);
    if (begins && mesh && self->is_on) {
        self->before = nav_mesh_ref(mesh);
        self->after = nav_mesh_ref(mesh);
        self->is_following = TRUE;
    }
    if (self->held_tints && (mesh != self->after || !is_baking))
        show_held(self);
    if (self->is_following && mesh != self->after) {
        nav_mesh_unref(self->after);
        self->after = nav_mesh_ref(mesh);
        ns_job_runner_request(self->runner);
    }
    self->is_following = self->is_following && (in_gesture || is_baking);
    linger_if_done(self);
}

static void ns_change_preview_finalize(GObject *object)
{
    NsChangePreview *self = NS_CHANGE_PREVIEW(object);
    g_clear_pointer(&self->tints, g_ptr_array_unref);
    forget(self);
    ns_job_runner_free(self->runner);
    G_OBJECT_CLASS(ns_change_preview_parent_class)->finalize(object);
}

static void ns_change_preview_class_init(NsChangePreviewClass *class)
{
    G_OBJECT_CLASS(class)->finalize = ns_change_preview_finalize;
    ns_class_add_switch(class, "show-changes", offsetof(NsChangePreview, is_on), TRUE, G_CALLBACK(forget));
    changed_signal = ns_class_add_signal(class, "changed", 0, G_TYPE_NONE);
}

static void ns_change_preview_init(NsChangePreview *self)
{
    self->runner = ns_job_runner_new(&job_funcs, self);
    ns_job_runner_set_low_priority(self->runner, TRUE);
}

NsChangePreview *ns_change_preview_new(guint linger_ms)
{
    NsChangePreview *self = g_object_new(NS_TYPE_CHANGE_PREVIEW, NULL);
    self->linger_ms = linger_ms;
    return self;
}

GPtrArray *ns_change_preview_get_tints(NsChangePreview *self)
{
    return self->tints;
}

const NavChange *ns_change_preview_get_change(NsChangePreview *self)
{
    return self->tints ? &self->change : NULL;
}

char *ns_change_describe_ground(const NavChange *change)
{
    return g_strdup_printf(_("%s m² gained, %s m² lost"), ns_number_format_rounded(change->gained, 1).text,
                           ns_number_format_rounded(change->lost, 1).text);
}

char *ns_change_describe_islands(const NavChange *change)
{
    g_autofree char *splits =
        g_strdup_printf(ngettext("%zu island splits into %zu", "%zu islands split into %zu", change->split),
                        change->split, change->split_into);
    g_autofree char *joins =
        g_strdup_printf(_("%zu islands join into %zu"), change->joined, change->joined_into);
    if (change->split && change->joined)
        return g_strjoin(" · ", splits, joins, NULL);
    return change->split || change->joined ? g_strdup(change->split ? splits : joins) : NULL;
}
