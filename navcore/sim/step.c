/* One tick: move the obstacles and carve, spawn, run behaviours, find paths, grant links, run lifts, open
 * doors, solve a jam, and then move each agent, in order of place. Work is shared out by counts and never by
 * the clock, so a run repeats. A large crowd does not fit in the cache, so most agents sleep (see
 * world/world.h) and are visited only once, to move.
 *
 * sim/ has four layers under the public functions: world/ holds the data, locomotion/ takes an agent to its
 * goal, jams/ plans for agents that cannot pass one another, and behavior/ chooses goals for guards and
 * chasers. Each includes only those before it. */
#include "sim/agents.h"
#include "sim/behavior/behavior.h"
#include "sim/jams/jams.h"
#include "sim/locomotion/locomotion.h"
#include "sim/world/agent-types.h"
#include "sim/world/obstacles.h"

#include <string.h>

/* In ticks: a frame that is this little short of a whole number of them, as by rounding, still runs that
 * many. */
#define ROUNDING 1e-4

/* This one pass also lists the agents that the planner and the links will need. */
static bool update_awake_agents(NavSim *sim, bool *are_some_removed)
{
    size_t count = sim->agents.count, known = sim->sleep.count;
    sim->replanning.count = sim->near_links.count = 0;
    sim->stuck = SIZE_MAX;
    if (!nav_reserve(&sim->pool, &sim->replanning, count) ||
        !nav_reserve(&sim->pool, &sim->near_links, count) || !nav_sim_reserve_crowd(sim) ||
        !nav_resize(&sim->pool, &sim->sleep, count))
        return false;
    NAV_ASSERT(known <= count);
    uint8_t *sleep = sim->sleep.items;
    memset(sleep + known, NAV_JUST_WOKEN, count - known);
    for (uint32_t i = 0; i < count; i++) {
        NAV_ASSERT(i == 0 || sim->agents.items[i - 1].state.id < sim->agents.items[i].state.id);
        NAV_ASSERT(sleep[i] != NAV_ASLEEP || nav_agent_can_sleep(sim, &sim->agents.items[i]));
        if (sleep[i] == NAV_ASLEEP)
            continue;
        NavSimAgent *agent = nav_sim_wake(sim, i);
        nav_agent_place(sim, agent);
        nav_agent_update_behavior(sim, agent);
        if (nav_agent_is_riding(agent))
            nav_agent_review_ride(sim, agent);
        *are_some_removed |= agent->is_removed;
        if (agent->avoidance.has_plan)
            nav_agent_update_plan(sim, agent);
        if (agent->avoidance.is_stuck && sim->tick >= agent->plan.kept_until &&
            (sim->stuck == SIZE_MAX ||
             agent->avoidance.stalled_ticks > sim->agents.items[sim->stuck].avoidance.stalled_ticks))
            sim->stuck = i;
        nav_sim_update_body(sim, i);
        if (agent->path.replan != NAV_REPLAN_NONE)
            sim->replanning.items[sim->replanning.count++] = i;
        if (agent->traversal.phase != NAV_TRAVERSAL_NONE)
            sim->near_links.items[sim->near_links.count++] = i;
    }
    return true;
}

NavStatus nav_sim_step(NavSim *sim, NavError *error)
{
    nav_sim_move_obstacles(sim);
    NavStatus status = NAV_OK;
    for (size_t i = 0; i < sim->types.count && status == NAV_OK; i++)
        status = nav_sim_carve(sim, &sim->types.items[i], &sim->types.items[i].carved, error);
    if (status != NAV_OK)
        return status;
    bool are_some_removed = false;
    if (!nav_sim_run_spawns(sim) || !update_awake_agents(sim, &are_some_removed))
        return nav_fail_memory(error);
    status = nav_sim_plan(sim, error);
    if (status != NAV_OK)
        return status;
    if (!nav_sim_grant_links(sim))
        return nav_fail_memory(error);
    nav_sim_run_lifts(sim);
    if (!nav_sim_use_doors(sim) || !nav_sim_build_crowd(sim))
        return nav_fail_memory(error);
    bool has_worked;
    status = nav_sim_solve_jam(sim, &has_worked, error);
    if (status != NAV_OK)
        return status;
    if (has_worked && !nav_sim_build_crowd(sim))
        return nav_fail_memory(error);
    nav_sim_step_agents(sim);
    if (are_some_removed)
        nav_sim_drop_removed_agents(sim);
    sim->tick++;
    return NAV_OK;
}

NavStatus nav_sim_advance(NavSim *sim, double seconds, NavError *error)
{
    if (!(seconds >= 0 && seconds <= NAV_MAX_ADVANCE))
        return nav_fail(error, NAV_ERROR_INVALID, "seconds must be from 0 to %d, not %.7g", NAV_MAX_ADVANCE,
                        seconds);
    sim->owed_ticks += seconds * NAV_TICKS_PER_SECOND;
    NavStatus status = NAV_OK;
    while (sim->owed_ticks >= 1 - ROUNDING && (status = nav_sim_step(sim, error)) == NAV_OK)
        sim->owed_ticks--;
    return status;
}

NavVec3 nav_sim_smooth_position(const NavSim *sim, const NavAgentState *agent)
{
    double back = (1 - nav_clamp(sim->owed_ticks, 0, 1)) * NAV_TICK;
    return nav_subtract(agent->position, (NavVec3){agent->velocity.x * back, agent->velocity.y * back,
                                                   agent->velocity.z * back});
}
