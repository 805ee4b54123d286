/* One tick. */
#include "sim/world.h"

static void report(NavWalker *walker)
{
    const NavGoal *goal = &walker->goal;
    nav_walker_mark(walker, NAV_AGENT_HAS_GOAL, goal->is_set);
    nav_walker_mark(walker, NAV_AGENT_ARRIVED,
                    goal->has_arrived && !nav_walker_has(walker, NAV_AGENT_UNREACHABLE));
    nav_walker_mark(walker, NAV_AGENT_AT_LINK, nav_walker_is_on_link(walker) || walker->passage.is_waiting);
}

static void act(NavSim *sim, NavWalker *walker, NavBody *body)
{
    /* At the tick after touching down it is back on the ground, and takes its step there. */
    if (nav_walker_is_on_link(walker)) {
        nav_walker_cross(sim, walker);
        if (nav_walker_is_on_link(walker))
            return;
        body->kind = NAV_BODY_MOVING;
        body->velocity = nav_flat(walker->state.velocity);
    }
    if (nav_walker_has(walker, NAV_AGENT_DEAD | NAV_AGENT_OFF_MESH)) {
        walker->state.velocity = (NavVec3){0, 0, 0};
        walker->passage = (NavPassage){0};
        nav_walker_mark(walker, NAV_AGENT_JAMMED, false);
    } else if (nav_walker_is_on_lane(walker)) {
        nav_walker_follow_lane(walker);
    } else {
        nav_walker_move(sim, walker, body);
    }
}

NavStatus nav_sim_step(NavSim *sim, NavError *error)
{
    nav_sim_move_props(sim);
    NavStatus status = NAV_OK;
    for (size_t i = 0; i < sim->types.count && status == NAV_OK; i++)
        status = nav_sim_carve(sim, &sim->types.items[i], &sim->types.items[i].walked, error);
    if (status != NAV_OK)
        return status;
    if (!nav_sim_emit(sim))
        return nav_fail_memory(error);
    for (size_t i = 0; i < sim->walkers.count; i++)
        nav_walker_find_ground(sim, &sim->walkers.items[i]);
    for (size_t i = 0; i < sim->walkers.count; i++)
        nav_walker_think(sim, &sim->walkers.items[i]);
    status = nav_sim_plan(sim, error);
    if (status != NAV_OK)
        return status;
    if (!nav_sim_give_turns(sim) || !nav_sim_gather_crowd(sim))
        return nav_fail_memory(error);
    for (size_t i = 0; i < sim->walkers.count; i++) {
        NavWalker *walker = &sim->walkers.items[i];
        act(sim, walker, &sim->crowd.bodies.items[i]);
        nav_walker_pose(walker);
        report(walker);
    }
    nav_sim_sweep_walkers(sim);
    sim->tick++;
    return NAV_OK;
}
