#include "live/fix-search.h"

#include "analysis/check/probe.h"
#include "base/class.h"
#include "base/job-runner.h"

#define PAUSE_MS 200
#define POLL_MS 50

/* Results come through queues, so that each is shown as soon as it is found. */
typedef struct Job {
    NsPathQuestion question;
    GAsyncQueue *loose_end, *breaks, *fixes;
    int permille; /* atomic */
    gboolean is_complete;
} Job;

struct _NsFixSearch {
    GObject parent_instance;
    NsFixResults results;
    NsJobRunner *runner;
    Job *job;    /* the running one, or NULL */
    guint timer; /* that polls it */
};

G_DEFINE_FINAL_TYPE(NsFixSearch, ns_fix_search, G_TYPE_OBJECT)

static guint changed_signal, progressed_signal, pointed_signal;

static NsPathQuestion copy_question(const NsPathQuestion *question)
{
    NsPathQuestion copy = *question;
    ns_level_ref(copy.level);
    nav_mesh_ref(copy.mesh);
    return copy;
}

static void clear_question(NsPathQuestion *question)
{
    g_clear_pointer(&question->level, ns_level_unref);
    g_clear_pointer(&question->mesh, nav_mesh_unref);
}

/* Takes what the job has found since the last call. FALSE if that is nothing. */
static gboolean collect_results(NsFixSearch *self)
{
    guint known = self->results.breaks->len + self->results.fixes->len;
    char *loose_end = g_async_queue_try_pop(self->job->loose_end);
    if (loose_end)
        self->results.loose_end = loose_end;
    g_autoptr(GArray) breaks = g_async_queue_try_pop(self->job->breaks);
    if (breaks)
        g_array_append_vals(self->results.breaks, breaks->data, breaks->len);
    for (NsPathFix *fix; (fix = g_async_queue_try_pop(self->job->fixes));)
        g_ptr_array_add(self->results.fixes, fix);
    return loose_end || self->results.breaks->len + self->results.fixes->len > known;
}

static gboolean poll_job(gpointer self)
{
    g_signal_emit(self, collect_results(self) ? changed_signal : progressed_signal, 0);
    return G_SOURCE_CONTINUE;
}

static gpointer prepare_job(gpointer owner)
{
    NsFixSearch *self = owner;
    self->job = g_new(Job, 1);
    *self->job = (Job){.question = copy_question(&self->results.question),
                       .loose_end = g_async_queue_new_full(g_free),
                       .breaks = g_async_queue_new_full((GDestroyNotify)g_array_unref),
                       .fixes = g_async_queue_new_full((GDestroyNotify)ns_path_fix_free)};
    self->timer = g_timeout_add(POLL_MS, poll_job, self);
    return self->job;
}

static void free_job(gpointer data)
{
    g_autofree Job *job = data;
    clear_question(&job->question);
    g_async_queue_unref(job->loose_end);
    g_async_queue_unref(job->breaks);
    g_async_queue_unref(job->fixes);
}

static void progressed(double share, gpointer job)
{
    g_atomic_int_set(&((Job *)job)->permille, (int)(1000 * share));
}

static void found_breaks(GArray *breaks, gpointer job)
{
    g_async_queue_push(((Job *)job)->breaks, breaks);
}

static void found_fix(NsPathFix *fix, gpointer job)
{
    g_async_queue_push(((Job *)job)->fixes, fix);
}

static void run_job(gpointer data, GCancellable *cancellable)
{
    Job *job = data;
    const NsPathQuestion *question = &job->question;
    char *loose_end = question->mesh ? ns_explain_path_ends(question->level, question->mesh,
                                                            &question->filter, question->from, question->to)
                                     : NULL;
    if (!loose_end && question->mesh)
        loose_end = ns_explain_locks(question);
    if (loose_end)
        g_async_queue_push(job->loose_end, loose_end);
    NsFixListener listener = {progressed, found_breaks, found_fix, job};
    /* One processor is left to the window. */
    guint threads = MAX(g_get_num_processors(), 2) - 1;
    job->is_complete = ns_find_path_fixes(question, &listener, threads, cancellable, NULL);
}

static void end_job(NsFixSearch *self, NsFixSearchState state)
{
    ns_job_runner_abandon(self->runner);
    self->job = NULL;
    g_clear_handle_id(&self->timer, g_source_remove);
    self->results.state = state;
}

static void finish_job(gpointer owner, gpointer data, G_GNUC_UNUSED gboolean is_cancelled)
{
    const Job *job = data;
    collect_results(owner);
    end_job(owner, job->is_complete ? NS_FIX_SEARCH_DONE : NS_FIX_SEARCH_STOPPED);
    g_signal_emit(owner, changed_signal, 0);
}

static const NsJobFuncs job_funcs = {prepare_job, run_job, finish_job, free_job};

void ns_fix_search_restart(NsFixSearch *self)
{
    end_job(self, self->results.question.level ? NS_FIX_SEARCH_RUNNING : NS_FIX_SEARCH_IDLE);
    self->results.pointed = NULL;
    g_clear_pointer(&self->results.loose_end, g_free);
    g_array_set_size(self->results.breaks, 0);
    g_ptr_array_set_size(self->results.fixes, 0);
    if (self->results.question.level)
        ns_job_runner_request_after(self->runner, PAUSE_MS);
    g_signal_emit(self, changed_signal, 0);
}

static gboolean is_same_question(const NsPathQuestion *a, const NsPathQuestion *b)
{
    return a->level == b->level && a->mesh == b->mesh && a->agent_type == b->agent_type &&
           a->filter.avoided == b->filter.avoided && a->keys == b->keys && ns_vec3_equal(a->from, b->from) &&
           ns_vec3_equal(a->to, b->to);
}

void ns_fix_search_ask(NsFixSearch *self, const NsPathQuestion *question)
{
    if (question ? is_same_question(question, &self->results.question) : !self->results.question.level)
        return;
    clear_question(&self->results.question);
    if (question)
        self->results.question = copy_question(question);
    ns_fix_search_restart(self);
}

void ns_fix_search_stop(NsFixSearch *self)
{
    if (self->results.state != NS_FIX_SEARCH_RUNNING)
        return;
    end_job(self, NS_FIX_SEARCH_STOPPED);
    g_signal_emit(self, changed_signal, 0);
}

static void ns_fix_search_finalize(GObject *object)
{
    NsFixSearch *self = NS_FIX_SEARCH(object);
    end_job(self, NS_FIX_SEARCH_IDLE);
    ns_job_runner_free(self->runner);
    clear_question(&self->results.question);
    g_free(self->results.loose_end);
    g_array_unref(self->results.breaks);
    g_ptr_array_unref(self->results.fixes);
    G_OBJECT_CLASS(ns_fix_search_parent_class)->finalize(object);
}

static void ns_fix_search_class_init(NsFixSearchClass *class)
{
    G_OBJECT_CLASS(class)->finalize = ns_fix_search_finalize;
    changed_signal = ns_class_add_signal(class, "changed", 0, G_TYPE_NONE);
    progressed_signal = ns_class_add_signal(class, "progressed", 0, G_TYPE_NONE);
    pointed_signal = ns_class_add_signal(class, "pointed", 0, G_TYPE_NONE);
}

static void ns_fix_search_init(NsFixSearch *self)
{
    self->runner = ns_job_runner_new(&job_funcs, self);
    self->results.breaks = g_array_new(FALSE, FALSE, sizeof(NsBreak));
    self->results.fixes = g_ptr_array_new_with_free_func((GDestroyNotify)ns_path_fix_free);
}

NsFixSearch *ns_fix_search_new(void)
{
    return g_object_new(NS_TYPE_FIX_SEARCH, NULL);
}

const NsFixResults *ns_fix_search_get(NsFixSearch *self)
{
    return &self->results;
}

double ns_fix_search_get_progress(NsFixSearch *self)
{
    return self->job ? g_atomic_int_get(&self->job->permille) / 1000.0 : 0;
}

void ns_fix_search_point_at(NsFixSearch *self, const NsPathFix *fix)
{
    self->results.pointed = fix;
    g_signal_emit(self, pointed_signal, 0);
}
