#include "base/job-runner.h"

#include "platform/platform.h"

typedef struct Run {
    NsJobRunner *runner; /* a reference */
    gpointer job;
    GCancellable *cancellable;
} Run;

/* Reference-counted, so that a run can outlive the owner. */
struct NsJobRunner {
    const NsJobFuncs *funcs;
    gpointer owner;
    Run *current; /* NULL while idle; an abandoned run is not current */
    guint timer;  /* of a delayed request */
    gboolean is_requested, is_low_priority;
};

static void run_task(GTask *task, G_GNUC_UNUSED gpointer source, gpointer data,
                     G_GNUC_UNUSED GCancellable *cancellable)
{
    const Run *run = data;
    run->runner->funcs->run(run->job, run->cancellable);
    g_task_return_boolean(task, TRUE);
}

static gpointer run_task_at_low_priority(gpointer data)
{
    g_autoptr(GTask) task = data;
    /* It cannot be undone, so a pool's thread will not do. */
    ns_os_lower_priority();
    run_task(task, NULL, g_task_get_task_data(task), NULL);
    return NULL;
}

static void start_if_requested(NsJobRunner *runner);

static void finish_task(G_GNUC_UNUSED GObject *source, G_GNUC_UNUSED GAsyncResult *result, gpointer data)
{
    g_autofree Run *run = data;
    NsJobRunner *runner = run->runner;
    if (runner->current == run) {
        runner->current = NULL;
        runner->funcs->finish(runner->owner, run->job, g_cancellable_is_cancelled(run->cancellable));
        start_if_requested(runner);
    }
    runner->funcs->free(run->job);
    g_object_unref(run->cancellable);
    g_rc_box_release(runner);
}

static void start_if_requested(NsJobRunner *runner)
{
    if (runner->current || !runner->is_requested)
        return;
    runner->is_requested = FALSE;
    gpointer job = runner->funcs->prepare(runner->owner);
    if (!job)
        return;
    runner->current = g_new(Run, 1);
    *runner->current = (Run){g_rc_box_acquire(runner), job, g_cancellable_new()};
    /* The task owns nothing, since its last reference may be dropped on the other thread. */
    g_autoptr(GTask) task = g_task_new(NULL, NULL, finish_task, runner->current);
    g_task_set_task_data(task, runner->current, NULL);
    if (runner->is_low_priority)
        g_thread_unref(g_thread_new("low-priority", run_task_at_low_priority, g_object_ref(task)));
    else
        g_task_run_in_thread(task, run_task);
}

NsJobRunner *ns_job_runner_new(const NsJobFuncs *funcs, gpointer owner)
{
    NsJobRunner *runner = g_rc_box_new(NsJobRunner);
    *runner = (NsJobRunner){.funcs = funcs, .owner = owner};
    return runner;
}

void ns_job_runner_free(NsJobRunner *runner)
{
    ns_job_runner_abandon(runner);
    g_rc_box_release(runner);
}

void ns_job_runner_set_low_priority(NsJobRunner *runner, gboolean is_low)
{
    runner->is_low_priority = is_low;
}

void ns_job_runner_request(NsJobRunner *runner)
{
    runner->is_requested = TRUE;
    start_if_requested(runner);
}

static void end_delay(gpointer runner)
{
    ((NsJobRunner *)runner)->timer = 0;
    ns_job_runner_request(runner);
}

void ns_job_runner_request_after(NsJobRunner *runner, guint delay_ms)
{
    g_clear_handle_id(&runner->timer, g_source_remove);
    runner->timer = g_timeout_add_once(delay_ms, end_delay, runner);
}

void ns_job_runner_cancel(NsJobRunner *runner)
{
    runner->is_requested = FALSE;
    g_clear_handle_id(&runner->timer, g_source_remove);
    if (runner->current)
        g_cancellable_cancel(runner->current->cancellable);
}

void ns_job_runner_abandon(NsJobRunner *runner)
{
    ns_job_runner_cancel(runner);
    runner->current = NULL;
}

gboolean ns_job_runner_is_busy(const NsJobRunner *runner)
{
    return runner->current || runner->is_requested || runner->timer;
}

typedef struct Garbage {
    gpointer data;
    GDestroyNotify free_func;
} Garbage;

static void free_garbage(gpointer data, G_GNUC_UNUSED gpointer user)
{
    g_autofree Garbage *garbage = data;
    garbage->free_func(garbage->data);
}

void ns_free_in_background(gpointer data, GDestroyNotify free_func)
{
    static GThreadPool *pool;
    if (!data)
        return;
    if (g_once_init_enter(&pool))
        g_once_init_leave(&pool, g_thread_pool_new(free_garbage, NULL, 1, FALSE, NULL));
    g_thread_pool_push(pool, g_memdup2(&(Garbage){data, free_func}, sizeof(Garbage)), NULL);
}
