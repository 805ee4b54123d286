#include "live/live-report.h"

#include "base/chore.h"
#include "base/nav-autoptr.h"

/* The wait after an edit. A report that is still under way by then is for an old level, and is cancelled. */
#define DELAY_MS 120

typedef struct Job {
    NsLiveReport *owner; /* NULL once it is not wanted */
    NsLevel *level;
    guint agent_type;
    NavMesh *mesh;
    NsBakeCache *cache;
    GCancellable *cancellable;
    NsReport *report;
    GError *error;
} Job;

struct _NsLiveReport {
    GObject parent_instance;
    NsLiveBake *bake;
    NsBakeCache *cache; /* NULL while the job has it */
    Job *job;
    guint timer;
    gboolean is_due; /* no job has started since the last change */
    gboolean is_shown;

    NsReport *report;
    const NsProblem *chosen;
    char *error;
    NsReportState told_state;
};

G_DEFINE_FINAL_TYPE(NsLiveReport, ns_live_report, G_TYPE_OBJECT)

static guint changed_signal;

NsReportState ns_live_report_get_state(NsLiveReport *self)
{
    if (self->job || self->timer || (self->bake && ns_live_bake_get_busy(self->bake)))
        return NS_REPORT_BUSY;
    if (self->is_due)
        return NS_REPORT_NEEDS_BAKE;
    return self->error ? NS_REPORT_FAILED : NS_REPORT_CURRENT;
}

static void tell(NsLiveReport *self)
{
    self->told_state = ns_live_report_get_state(self);
    g_signal_emit(self, changed_signal, 0);
}

static void tell_of_state(NsLiveReport *self)
{
    if (ns_live_report_get_state(self) != self->told_state)
        tell(self);
}

static const NsProblem *find_heir(const NsReport *report, const NsProblem *old)
{
    const NsProblem *heir = NULL;
    for (guint i = 0; report && old && i < report->problems->len; i++) {
        const NsProblem *each = report->problems->pdata[i];
        if (each->kind == old->kind && each->key == old->key &&
            (each->item ? each->item->id : 0) == (old->item ? old->item->id : 0) &&
            (!heir || ns_vec3_distance(each->place, old->place) < ns_vec3_distance(heir->place, old->place)))
            heir = each;
    }
    return heir;
}

/* Takes over `report`. */
static void set_result(NsLiveReport *self, NsReport *report, const GError *error)
{
    self->chosen = find_heir(report, self->chosen);
    g_clear_pointer(&self->report, ns_report_free);
    self->report = report;
    g_free(self->error);
    self->error = error ? g_strdup(error->message) : NULL;
}

static void run_job(gpointer data)
{
    Job *job = data;
    job->report = ns_report_new(job->level, job->agent_type, job->mesh, job->cache,
                                &(NsBakeOptions){.cancellable = job->cancellable}, &job->error);
}

static void start_job(NsLiveReport *self);

static void finish_job(gpointer data)
{
    Job *job = data;
    NsLiveReport *self = job->owner;
    if (self) {
        self->job = NULL;
        self->cache = g_steal_pointer(&job->cache);
        if (!g_cancellable_is_cancelled(job->cancellable))
            set_result(self, g_steal_pointer(&job->report), job->error);
        if (!self->timer)
            start_job(self);
        tell(self);
    }
    g_clear_pointer(&job->cache, ns_bake_cache_free);
    g_clear_pointer(&job->report, ns_report_free);
    g_clear_error(&job->error);
    g_object_unref(job->cancellable);
    nav_mesh_unref(job->mesh);
    ns_level_unref(job->level);
    g_free(job);
}

static void start_job(NsLiveReport *self)
{
    const NsLevel *level = ns_document_get_level(ns_live_bake_get_document(self->bake));
    NavMesh *mesh = ns_live_bake_get_current_mesh(self->bake);
    /* A new level is not scolded for being empty. */
    gboolean is_blank = ns_level_get_object_count(level) == 0;
    if (is_blank || !ns_live_bake_get_mesh(self->bake))
        set_result(self, NULL, NULL);
    self->is_due &= !is_blank;
    if (!self->is_due || !mesh)
        return;
    self->is_due = FALSE;
    self->job = g_new(Job, 1);
    *self->job = (Job){.owner = self,
                       .level = ns_level_ref(level),
                       .agent_type = ns_live_bake_get_agent_type(self->bake),
                       .mesh = nav_mesh_ref(mesh),
                       .cache = self->cache ? g_steal_pointer(&self->cache) : ns_bake_cache_new(),
                       .cancellable = g_cancellable_new()};
    ns_run_in_background(self->job, run_job, finish_job);
}

static gboolean on_timer(gpointer user)
{
    NsLiveReport *self = user;
    self->timer = 0;
    if (self->job)
        g_cancellable_cancel(self->job->cancellable);
    else
        start_job(self);
    tell(self);
    return G_SOURCE_REMOVE;
}

static void follow_change(NsLiveReport *self)
{
    self->is_due = TRUE;
    if (!self->timer)
        self->timer = g_timeout_add(DELAY_MS, on_timer, self);
    tell_of_state(self);
}

static void let_go(NsLiveReport *self)
{
    if (self->job) {
        g_cancellable_cancel(self->job->cancellable);
        self->job->owner = NULL;
        self->job = NULL;
    }
    if (self->bake) {
        g_signal_handlers_disconnect_by_data(self->bake, self);
        g_signal_handlers_disconnect_by_data(ns_live_bake_get_document(self->bake), self);
    }
    g_clear_handle_id(&self->timer, g_source_remove);
    g_clear_object(&self->bake);
    g_clear_pointer(&self->cache, ns_bake_cache_free);
    set_result(self, NULL, NULL);
}

void ns_live_report_set_bake(NsLiveReport *self, NsLiveBake *bake)
{
    let_go(self);
    if (bake) {
        self->bake = g_object_ref(bake);
        g_signal_connect_swapped(bake, "mesh-changed", G_CALLBACK(follow_change), self);
        g_signal_connect_swapped(bake, "notify::agent-type", G_CALLBACK(follow_change), self);
        g_signal_connect_swapped(bake, "notify::busy", G_CALLBACK(tell_of_state), self);
        g_signal_connect_swapped(ns_live_bake_get_document(bake), "changed", G_CALLBACK(follow_change), self);
        follow_change(self);
    }
    tell(self);
}

static void ns_live_report_dispose(GObject *object)
{
    let_go(NS_LIVE_REPORT(object));
    G_OBJECT_CLASS(ns_live_report_parent_class)->dispose(object);
}

static void ns_live_report_get_property(GObject *object, G_GNUC_UNUSED guint id, GValue *value,
                                        G_GNUC_UNUSED GParamSpec *spec)
{
    g_value_set_boolean(value, NS_LIVE_REPORT(object)->is_shown);
}

static void ns_live_report_set_property(GObject *object, G_GNUC_UNUSED guint id, const GValue *value,
                                        G_GNUC_UNUSED GParamSpec *spec)
{
    NS_LIVE_REPORT(object)->is_shown = g_value_get_boolean(value);
    ns_live_report_choose(NS_LIVE_REPORT(object), NULL);
}

static void ns_live_report_class_init(NsLiveReportClass *class)
{
    GObjectClass *object_class = G_OBJECT_CLASS(class);
    object_class->dispose = ns_live_report_dispose;
    object_class->get_property = ns_live_report_get_property;
    object_class->set_property = ns_live_report_set_property;
    g_object_class_install_property(
        object_class, 1, g_param_spec_boolean("show-problems", NULL, NULL, FALSE, G_PARAM_READWRITE));
    changed_signal =
        g_signal_new("changed", NS_TYPE_LIVE_REPORT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void ns_live_report_init(G_GNUC_UNUSED NsLiveReport *self)
{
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
    tell(self);
}
