#include "live/live-survey.h"

#include "base/class.h"
#include "base/job-runner.h"

/* Painting stops this often to show what it has, and to let a question or a newer mesh in. */
#define PAINT_SECONDS 0.1

/* The hit's own object may not outlive the level that it was picked in. */
typedef struct Question {
    NsId object; /* 0 for none */
    NsHit hit;
} Question;

typedef struct Job {
    NsSurveyor *surveyor;
    NsLevel *level;
    NavMesh *mesh;
    gboolean is_set; /* the surveyor already has this level and mesh */
    Question question;
    gboolean paints; /* after the run: there is more to paint */

    NsProbe *probe;
    GPtrArray *tints;
} Job;

struct _NsLiveSurvey {
    GObject parent_instance;
    gboolean shows_rejected;
    NsLevel *level;
    NavMesh *mesh;
    gboolean is_current;
    Question question;

    NsJobRunner *runner;
    NsSurveyor *surveyor; /* NULL while a job has it */
    gboolean is_set, needs_answer, needs_paint;
    gboolean is_asking, is_painting; /* what the job is for */
    NsProbe *probe;
    GPtrArray *tints;
};

G_DEFINE_FINAL_TYPE(NsLiveSurvey, ns_live_survey, G_TYPE_OBJECT)

static guint changed_signal;

static void run_job(gpointer data, G_GNUC_UNUSED GCancellable *cancellable)
{
    Job *job = data;
    job->is_set = job->is_set || ns_surveyor_set(job->surveyor, job->level, job->mesh, NULL);
    if (job->is_set && job->question.object) {
        NsHit hit = job->question.hit;
        hit.object = ns_level_find_object(job->surveyor->level, job->question.object);
        if (hit.object && hit.instance < hit.object->instance_count)
            job->probe = ns_probe_face(job->surveyor, &hit, NULL);
    } else if (job->is_set && job->paints) {
        job->paints = !ns_surveyor_paint(job->surveyor, PAINT_SECONDS);
        job->tints = ns_surveyor_list_tints(job->surveyor);
    }
}

static void finish_job(gpointer owner, gpointer data, G_GNUC_UNUSED gboolean is_cancelled)
{
    NsLiveSurvey *self = owner;
    Job *job = data;
    self->surveyor = g_steal_pointer(&job->surveyor);
    self->is_set = job->is_set && job->level == self->level && job->mesh == self->mesh;
    if (self->is_asking && self->question.object && self->is_current) {
        g_clear_pointer(&self->probe, ns_probe_free);
        self->probe = g_steal_pointer(&job->probe);
    }
    if (self->is_painting && self->shows_rejected && self->mesh) {
        g_clear_pointer(&self->tints, g_ptr_array_unref);
        self->tints = g_steal_pointer(&job->tints);
        self->needs_paint |= job->paints && job->is_set;
    }
    self->is_asking = self->is_painting = FALSE;
    ns_job_runner_request(self->runner);
    g_signal_emit(self, changed_signal, 0);
}

static void free_job(gpointer data)
{
    g_autofree Job *job = data;
    g_clear_pointer(&job->surveyor, ns_surveyor_free);
    g_clear_pointer(&job->probe, ns_probe_free);
    g_clear_pointer(&job->tints, g_ptr_array_unref);
    ns_level_unref(job->level);
    nav_mesh_unref(job->mesh);
}

/* A question goes before the paint, and at full priority. */
static gpointer prepare_job(gpointer owner)
{
    NsLiveSurvey *self = owner;
    if (!self->mesh)
        return NULL;
    self->is_asking = self->needs_answer && self->question.object && self->is_current;
    self->is_painting = !self->is_asking && self->needs_paint && self->shows_rejected;
    if (!self->is_asking && !self->is_painting)
        return NULL;
    Job *job = g_new(Job, 1);
    *job = (Job){.surveyor = g_steal_pointer(&self->surveyor),
                 .level = ns_level_ref(self->level),
                 .mesh = nav_mesh_ref(self->mesh),
                 .is_set = self->is_set,
                 .paints = self->is_painting};
    if (self->is_asking) {
        job->question = self->question;
        self->needs_answer = FALSE;
    } else {
        self->needs_paint = FALSE;
    }
    ns_job_runner_set_low_priority(self->runner, self->is_painting);
    return job;
}

static const NsJobFuncs job_funcs = {prepare_job, run_job, finish_job, free_job};

void ns_live_survey_update(NsLiveSurvey *self, const NsLevel *level, NavMesh *mesh, gboolean is_current)
{
    if (level == self->level && mesh == self->mesh && is_current == self->is_current)
        return;
    g_autoptr(NsLevel) old_level = self->level;
    g_autoptr(NavMesh) old_mesh = self->mesh;
    self->level = level ? ns_level_ref(level) : NULL;
    self->mesh = nav_mesh_ref(mesh);
    self->is_current = is_current && mesh;
    self->is_set = FALSE;
    self->needs_answer = TRUE;
    self->needs_paint |= mesh != old_mesh;
    gboolean is_in_use = self->tints || self->question.object;
    if (!self->is_current)
        g_clear_pointer(&self->probe, ns_probe_free);
    if (!mesh)
        g_clear_pointer(&self->tints, g_ptr_array_unref);
    ns_job_runner_request(self->runner);
    if (is_in_use)
        g_signal_emit(self, changed_signal, 0);
}

void ns_live_survey_aim(NsLiveSurvey *self, const NsHit *hit)
{
    Question question = hit ? (Question){hit->object->id, *hit} : (Question){0};
    if (question.object == self->question.object && question.hit.instance == self->question.hit.instance &&
        ns_vec3_equal(question.hit.position, self->question.hit.position))
        return;
    self->question = question;
    self->needs_answer = TRUE;
    if (!hit)
        g_clear_pointer(&self->probe, ns_probe_free);
    ns_job_runner_request(self->runner);
}

static void repaint(NsLiveSurvey *self)
{
    self->needs_paint = TRUE;
    if (!self->shows_rejected)
        g_clear_pointer(&self->tints, g_ptr_array_unref);
    ns_job_runner_request(self->runner);
    g_signal_emit(self, changed_signal, 0);
}

static void ns_live_survey_finalize(GObject *object)
{
    NsLiveSurvey *self = NS_LIVE_SURVEY(object);
    ns_job_runner_free(self->runner);
    g_clear_pointer(&self->surveyor, ns_surveyor_free);
    g_clear_pointer(&self->probe, ns_probe_free);
    g_clear_pointer(&self->tints, g_ptr_array_unref);
    g_clear_pointer(&self->level, ns_level_unref);
    nav_mesh_unref(self->mesh);
    G_OBJECT_CLASS(ns_live_survey_parent_class)->finalize(object);
}

static void ns_live_survey_class_init(NsLiveSurveyClass *class)
{
    G_OBJECT_CLASS(class)->finalize = ns_live_survey_finalize;
    ns_class_add_switch(class, "show-rejected", offsetof(NsLiveSurvey, shows_rejected), FALSE,
                        G_CALLBACK(repaint));
    changed_signal = ns_class_add_signal(class, "changed", 0, G_TYPE_NONE);
}

static void ns_live_survey_init(NsLiveSurvey *self)
{
    self->surveyor = ns_surveyor_new();
    self->runner = ns_job_runner_new(&job_funcs, self);
}

NsLiveSurvey *ns_live_survey_new(void)
{
    return g_object_new(NS_TYPE_LIVE_SURVEY, NULL);
}

gboolean ns_live_survey_is_current(NsLiveSurvey *self)
{
    return self->is_current;
}

gboolean ns_live_survey_has_answered(NsLiveSurvey *self)
{
    return !self->needs_answer && !self->is_asking;
}

gboolean ns_live_survey_is_painting(NsLiveSurvey *self)
{
    return self->shows_rejected && self->mesh && (self->needs_paint || self->is_painting);
}

const NsProbe *ns_live_survey_get_probe(NsLiveSurvey *self)
{
    return self->probe;
}

GPtrArray *ns_live_survey_get_tints(NsLiveSurvey *self)
{
    return self->tints;
}
