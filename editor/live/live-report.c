#include "live/live-report.h"

#include "base/class.h"
#include "base/job-runner.h"
#include "base/nav-autoptr.h"

/* The wait after an edit. A report that is still under way by then is for an old level, and is cancelled. */
#define DELAY_MS 120

typedef struct Job {
    NsLevel *level;
    guint agent_type;
    NavMesh *mesh;
    NsBakeCache *cache;
    NsReport *report;
    GError *error;
} Job;

struct _NsLiveReport {
    GObject parent_instance;
    NsLiveBake *bake;
    NsBakeCache *cache; /* NULL while the job has it */
    NsJobRunner *runner;
    guint timer;
    gboolean is_due; /* no job has started since the last change */
    gboolean is_shown;

    NsReport *report;
    const NsProblem *chosen;
    char *error;
    NsReportState emitted_state;
};

G_DEFINE_FINAL_TYPE(NsLiveReport, ns_live_report, G_TYPE_OBJECT)

static guint changed_signal;

NsReportState ns_live_report_get_state(NsLiveReport *self)
{
    if (ns_job_runner_is_busy(self->runner) || self->timer ||
        (self->bake && ns_live_bake_get_busy(self->bake)))
        return NS_REPORT_BUSY;
    if (self->is_due)
        return NS_REPORT_NEEDS_BAKE;
    return self->error ? NS_REPORT_FAILED : NS_REPORT_CURRENT;
}

static void emit_changed(NsLiveReport *self)
{
    self->emitted_state = ns_live_report_get_state(self);
    g_signal_emit(self, changed_signal, 0);
}

static void emit_if_state_changed(NsLiveReport *self)
{
    if (ns_live_report_get_state(self) != self->emitted_state)
        emit_changed(self);
}

static const NsProblem *find_same_problem(const NsReport *report, const NsProblem *old)
{
    const NsProblem *same = NULL;
    for (guint i = 0; report && old && i < report->problems->len; i++) {
        const NsProblem *each = report->problems->pdata[i];
        if (each->kind == old->kind && each->key == old->key &&
            (each->item ? each->item->id : 0) == (old->item ? old->item->id : 0) &&
            (!same || ns_vec3_distance(each->place, old->place) < ns_vec3_distance(same->place, old->place)))
            same = each;
    }
    return same;
}

/* Takes over `report`. */
static void set_result(NsLiveReport *self, NsReport *report, const GError *error)
{
    self->chosen = find_same_problem(report, self->chosen);
    g_clear_pointer(&self->report, ns_report_free);
    self->report = report;
    g_free(self->error);
    self->error = error ? g_strdup(error->message) : NULL;
}

static gpointer prepare_job(gpointer owner)
{
    NsLiveReport *self = owner;
    if (self->timer)
        return NULL;
    const NsLevel *level = ns_document_get_level(ns_live_bake_get_document(self->bake));
    NavMesh *mesh = ns_live_bake_get_current_mesh(self->bake);
    /* Being empty is not reported as a problem of a new level. */
    gboolean is_blank = ns_level_get_object_count(level) == 0;
    if (is_blank || !ns_live_bake_get_mesh(self->bake))
        set_result(self, NULL, NULL);
    self->is_due &= !is_blank;
    if (!self->is_due || !mesh)
        return NULL;
    self->is_due = FALSE;
    Job *job = g_new(Job, 1);
    *job = (Job){.level = ns_level_ref(level),
                 .agent_type = ns_live_bake_get_agent_type(self->bake),
                 .mesh = nav_mesh_ref(mesh),
                 .cache = self->cache ? g_steal_pointer(&self->cache) : ns_bake_cache_new()};
    return job;
}

static void run_job(gpointer data, GCancellable *cancellable)
{
    Job *job = data;
    job->report = ns_report_new(job->level, job->agent_type, job->mesh, job->cache,
                                &(NsBakeOptions){.cancellable = cancellable}, &job->error);
}

static void finish_job(gpointer owner, gpointer data, gboolean is_cancelled)
{
    NsLiveReport *self = owner;
    Job *job = data;
    self->cache = g_steal_pointer(&job->cache);
    if (!is_cancelled)
        set_result(self, g_steal_pointer(&job->report), job->error);
    ns_job_runner_request(self->runner);
    emit_changed(self);
}

static void free_job(gpointer data)
{
    g_autofree Job *job = data;
    g_clear_pointer(&job->cache, ns_bake_cache_free);
    g_clear_pointer(&job->report, ns_report_free);
    g_clear_error(&job->error);
    nav_mesh_unref(job->mesh);
    ns_level_unref(job->level);
}

static const NsJobFuncs job_funcs = {prepare_job, run_job, finish_job, free_job};

static void on_timer(gpointer user)
{
    NsLiveReport *self = user;
    self->timer = 0;
    ns_job_runner_cancel(self->runner);
    ns_job_runner_request(self->runner);
    emit_changed(self);
}

static void follow_change(NsLiveReport *self)
{
    self->is_due = TRUE;
    if (!self->timer)
        self->timer = g_timeout_add_once(DELAY_MS, on_timer, self);
    emit_if_state_changed(self);
}

static void drop_bake(NsLiveReport *self)
{
    ns_job_runner_abandon(self->runner);
    if (self->bake)
        g_signal_handlers_disconnect_by_data(self->bake, self);
    g_clear_handle_id(&self->timer, g_source_remove);
    g_clear_object(&self->bake);
    g_clear_pointer(&self->cache, ns_bake_cache_free);
    set_result(self, NULL, NULL);
}

void ns_live_report_set_bake(NsLiveReport *self, NsLiveBake *bake)
{
    drop_bake(self);
    if (bake) {
        self->bake = g_object_ref(bake);
        g_signal_connect_swapped(bake, "mesh-changed", G_CALLBACK(follow_change), self);
        g_signal_connect_swapped(bake, "notify::agent-type", G_CALLBACK(follow_change), self);
        g_signal_connect_swapped(bake, "notify::busy", G_CALLBACK(emit_if_state_changed), self);
        g_signal_connect_swapped(bake, "level-changed", G_CALLBACK(follow_change), self);
        follow_change(self);
    }
    emit_changed(self);
}

static void ns_live_report_finalize(GObject *object)
{
    drop_bake(NS_LIVE_REPORT(object));
    ns_job_runner_free(NS_LIVE_REPORT(object)->runner);
    G_OBJECT_CLASS(ns_live_report_parent_class)->finalize(object);
}

static void drop_choice(NsLiveReport *self)
{
    ns_live_report_choose(self, NULL);
}

static void ns_live_report_class_init(NsLiveReportClass *class)
{
    G_OBJECT_CLASS(class)->finalize = ns_live_report_finalize;
    ns_class_add_switch(class, "show-problems", offsetof(NsLiveReport, is_shown), FALSE,
                        G_CALLBACK(drop_choice));
    changed_signal = ns_class_add_signal(class, "changed", 0, G_TYPE_NONE);
}

static void ns_live_report_init(NsLiveReport *self)
{
    self->runner = ns_job_runner_new(&job_funcs, self);
}

NsLiveReport *ns_live_report_new(void)
{
    return g_object_new(NS_TYPE_LIVE_REPORT, NULL);
}

const NsReport *ns_live_report_get(NsLiveReport *self)
{
    return self->report;
}

const char *ns_live_report_get_error(NsLiveReport *self)
{
    return self->error;
}

gboolean ns_live_report_get_shown(NsLiveReport *self)
{
    return self->is_shown;
}

const NsProblem *ns_live_report_get_chosen(NsLiveReport *self)
{
    return self->chosen;
}

void ns_live_report_choose(NsLiveReport *self, const NsProblem *problem)
{
    self->chosen = problem;
    emit_changed(self);
}
