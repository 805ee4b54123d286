#include "bake/job-queue.h"

#include "base/numbers.h"

static NavStatus report(const NavJobQueue *queue, size_t done)
{
    const NavBakeOptions *options = queue->options;
    double fraction = done < queue->job_count ? nav_lerp(queue->progress[0], queue->progress[1],
                                                         (double)done / (double)queue->job_count)
                                              : queue->progress[1];
    return !options->progress || options->progress(options->progress_user, fraction) ? NAV_OK
                                                                                     : NAV_ERROR_CANCELLED;
}

NavStatus nav_job_queue_run(NavJobQueue *queue, NavPool *scratch,
                            void (*work)(void *context, uint32_t worker), void *context, NavStopwatch *total)
{
    NavWorkers workers = queue->options->workers;
    uint32_t count = workers.count > 1 && workers.run ? workers.count : 1;
    queue->watches = nav_pool_allocate_zeroed(scratch, count, sizeof *queue->watches);
    if (!queue->watches)
        return NAV_ERROR_NO_MEMORY;
    atomic_store(&queue->status, (int)report(queue, 0));
    if (count > 1 && queue->job_count > 1)
        workers.run(workers.user, work, context);
    else
        work(context, 0);
    for (uint32_t worker = 0; worker < count; worker++)
        for (int stage = 0; stage < NAV_STAGES; stage++)
            total->ms[stage] += queue->watches[worker].ms[stage];
    return (NavStatus)atomic_load(&queue->status);
}

bool nav_job_queue_take(NavJobQueue *queue, size_t *job)
{
    *job = atomic_fetch_add(&queue->next, 1);
    return *job < queue->job_count && atomic_load(&queue->status) == NAV_OK;
}

NavStatus nav_job_queue_poll(NavJobQueue *queue)
{
    NavStatus status = (NavStatus)atomic_load(&queue->status);
    return status == NAV_OK ? report(queue, atomic_load(&queue->done)) : status;
}

void nav_job_queue_finish(NavJobQueue *queue, NavStatus status)
{
    if (status == NAV_OK)
        status = report(queue, atomic_fetch_add(&queue->done, 1) + 1);
    if (status != NAV_OK)
        atomic_store(&queue->status, (int)status);
}

typedef struct Run {
    NavJobs jobs;
    NavJobQueue queue;
} Run;

static void take_jobs(void *context, uint32_t worker)
{
    Run *run = context;
    NavStopwatch *watch = &run->queue.watches[worker];
    nav_stopwatch_start(watch);
    for (size_t job; nav_job_queue_take(&run->queue, &job);)
        nav_job_queue_finish(&run->queue, run->jobs.run(run->jobs.context, job));
    nav_stopwatch_lap(watch, run->jobs.stage);
}

NavStatus nav_run_jobs(NavJobs jobs, NavWorkers workers, NavPool *scratch, NavStopwatch *watch)
{
    NavBakeOptions options = {.workers = workers};
    Run run = {jobs, {&options, .job_count = jobs.count}};
    nav_stopwatch_lap(watch, jobs.stage);
    NavStatus status = nav_job_queue_run(&run.queue, scratch, take_jobs, &run, watch);
    nav_stopwatch_start(watch);
    return status;
}
