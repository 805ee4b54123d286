/* What a caller can tell an agent to do. */
#include "sim/world.h"

void nav_sim_set_destination(NavSim *sim, uint64_t id, NavVec3 destination)
{
    NavWalker *walker = nav_sim_rouse(sim, nav_find(&sim->walkers, id));
    if (!walker || !nav_is_in_world(destination))
        return;
    nav_walker_set_errand(walker, NAV_ERRAND_DESTINATION);
    walker->errand.destination = destination;
    nav_walker_mark(walker, NAV_AGENT_ARRIVED, false);
}

void nav_sim_reset_path(NavSim *sim, uint64_t id)
{
    NavWalker *walker = nav_sim_rouse(sim, nav_find(&sim->walkers, id));
    if (!walker)
        return;
    nav_walker_set_errand(walker, NAV_ERRAND_NONE);
    nav_walker_drop_goal(walker);
}

void nav_sim_stop(NavSim *sim, uint64_t id)
{
    NavWalker *walker = nav_sim_rouse(sim, nav_find(&sim->walkers, id));
    if (walker)
        nav_walker_mark(walker, NAV_AGENT_STOPPED, true);
}

void nav_sim_resume(NavSim *sim, uint64_t id)
{
    NavWalker *walker = nav_sim_rouse(sim, nav_find(&sim->walkers, id));
    if (walker)
        nav_walker_mark(walker, NAV_AGENT_STOPPED, false);
}

void nav_sim_steer(NavSim *sim, uint64_t id, NavVec3 direction)
{
    NavWalker *walker = nav_sim_rouse(sim, nav_find(&sim->walkers, id));
    if (!walker || !nav_is_in_world(direction))
        return;
    nav_walker_set_errand(walker, NAV_ERRAND_STEERING);
    walker->errand.steering = nav_vec2_limit(nav_to_plan(direction), 1);
    nav_walker_drop_goal(walker);
}

void nav_sim_complete_link(NavSim *sim, uint64_t id)
{
    NavWalker *walker = nav_sim_rouse(sim, nav_find(&sim->walkers, id));
    if (walker && walker->passage.phase == NAV_PASSAGE_HELD)
        walker->passage.is_released = true;
}

void nav_sim_warp(NavSim *sim, uint64_t id, NavVec3 position)
{
    NavWalker *walker = nav_sim_rouse(sim, nav_find(&sim->walkers, id));
    if (walker && nav_is_in_world(position))
        nav_walker_warp(sim, walker, position);
}
