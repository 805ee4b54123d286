/* Shares numbered jobs out among a bake's workers, and reports their progress. */
#ifndef NAVCORE_BAKE_CREW_H
#define NAVCORE_BAKE_CREW_H

#include "bake/stages.h"
#include "base/memory.h"

#include <navcore/bake.h>
#include <stdatomic.h>

typedef struct NavCrew {
    const NavBakeOptions *options;
    size_t job_count;
    double progress[2];    /* the share of the bake that is done before the jobs, and after them */
    NavStopwatch *watches; /* for each worker to leave its times in */
    atomic_size_t next, done;
    atomic_int status;
} NavCrew;

/* Calls `work` on each worker, and adds their times to `total`. */
NavStatus nav_crew_run(NavCrew *crew, NavPool *scratch, void (*work)(void *context, uint32_t worker),
                       void *context, NavStopwatch *total);
/* False when no job is left, or one has failed. */
bool nav_crew_take_job(NavCrew *crew, size_t *job);
/* For a long job to call now and then: what has ended the work, if anything has. */
NavStatus nav_crew_poll(NavCrew *crew);
void nav_crew_end_job(NavCrew *crew, NavStatus status);

#endif
