#include "bake/crew.h"

#include "base/numbers.h"

static NavStatus report(const NavCrew *crew, size_t done)
{
    const NavBakeOptions *options = crew->options;
    double fraction = done < crew->job_count ? nav_lerp(crew->progress[0], crew->progress[1],
                                                        (double)done / (double)crew->job_count)
                                             : crew->progress[1];
    return !options->progress || options->progress(options->progress_user, fraction) ? NAV_OK
                                                                                     : NAV_ERROR_CANCELLED;
}

NavStatus nav_crew_run(NavCrew *crew, NavPool *scratch, void (*work)(void *context, uint32_t worker),
                       void *context, NavStopwatch *total)
{
    NavWorkers workers = crew->options->workers;
    uint32_t count = workers.count > 1 && workers.run ? workers.count : 1;
    crew->watches = nav_pool_allocate_zeroed(scratch, count, sizeof *crew->watches);
    if (!crew->watches)
        return NAV_ERROR_NO_MEMORY;
    atomic_store(&crew->status, (int)report(crew, 0));
    if (count > 1 && crew->job_count > 1)
        workers.run(workers.user, work, context);
    else
        work(context, 0);
    for (uint32_t worker = 0; worker < count; worker++)
        for (int stage = 0; stage < NAV_STAGES; stage++)
            total->ms[stage] += crew->watches[worker].ms[stage];
    return (NavStatus)atomic_load(&crew->status);
}

bool nav_crew_take_job(NavCrew *crew, size_t *job)
{
    *job = atomic_fetch_add(&crew->next, 1);
    return *job < crew->job_count && atomic_load(&crew->status) == NAV_OK;
}

NavStatus nav_crew_poll(NavCrew *crew)
{
    NavStatus status = (NavStatus)atomic_load(&crew->status);
    return status == NAV_OK ? report(crew, atomic_load(&crew->done)) : status;
}

void nav_crew_end_job(NavCrew *crew, NavStatus status)
{
    if (status == NAV_OK)
        status = report(crew, atomic_fetch_add(&crew->done, 1) + 1);
    if (status != NAV_OK)
        atomic_store(&crew->status, (int)status);
}
