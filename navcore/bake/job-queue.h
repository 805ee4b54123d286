/* A queue of numbered jobs for a bake's workers, with progress and cancellation. */
#ifndef NAVCORE_BAKE_JOB_QUEUE_H
#define NAVCORE_BAKE_JOB_QUEUE_H

#include "bake/stages.h"
#include "base/memory.h"

#include <navcore/bake.h>
#include <stdatomic.h>

typedef struct NavJobQueue {
    const NavBakeOptions *options;
    size_t job_count;
    double progress[2];    /* the fraction of the bake that is done before the jobs, and after them */
    NavStopwatch *watches; /* one for each worker */
    atomic_size_t next, done;
    atomic_int status;
} NavJobQueue;

/* Calls `work` on each worker, and adds their times to `total`. */
NavStatus nav_job_queue_run(NavJobQueue *queue, NavPool *scratch,
                            void (*work)(void *context, uint32_t worker), void *context, NavStopwatch *total);
/* False when no job is left, or one has failed. */
bool nav_job_queue_take(NavJobQueue *queue, size_t *job);
/* For a long job to call now and then. Anything but NAV_OK means that the work has failed or was
 * cancelled. */
NavStatus nav_job_queue_poll(NavJobQueue *queue);
void nav_job_queue_finish(NavJobQueue *queue, NavStatus status);

/* Jobs that need no state on a worker, report no progress and cannot be cancelled. */
typedef struct NavJobs {
    NavStatus (*run)(void *context, size_t job);
    void *context;
    size_t count;
    NavStage stage;
} NavJobs;

/* `watch` is running. The jobs' stage gets its time so far, and then each worker's. */
NavStatus nav_run_jobs(NavJobs jobs, NavWorkers workers, NavPool *scratch, NavStopwatch *watch);

#endif
