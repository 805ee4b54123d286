/* One tick: move the obstacles and carve, spawn, run behaviours, find paths, grant links, and then move each
 * agent, in order of place. Work is shared out by counts and never by the clock, so a run repeats. A large
 * crowd does not fit in the cache, so most agents sleep (see world/world.h) and are visited only once, to
 * move.
 *
 * sim/ has three layers under the public functions: world/ holds the data, locomotion/ takes an agent to its
 * goal, and behavior/ chooses goals for guards and chasers. Each includes only those before it. */
#include "sim/agents.h"
#include "sim/behavior/behavior.h"
#include "sim/locomotion/locomotion.h"
#include "sim/world/agent-types.h"
#include "sim/world/obstacles.h"

#include <string.h>

/* True if the start of a tick would change nothing about the agent. */
static bool can_sleep(const NavSim *sim, const NavSimAgent *agent)
{
    return agent->path.replan == NAV_REPLAN_NONE && agent->traversal.phase == NAV_TRAVERSAL_NONE &&
           agent->type_version == sim->types.items[agent->settings.type].version &&
           nav_agent_can_skip_behavior(agent);
}

/* This one pass also lists the agents that the planner and the links will need. */
static bool update_awake_agents(NavSim *sim)
{
    size_t count = sim->agents.count, known = sim->sleep.count;
    sim->replanning.count = sim->near_links.count = 0;
    if (!nav_reserve(&sim->pool, &sim->replanning, count) ||
        !nav_reserve(&sim->pool, &sim->near_links, count) || !nav_sim_reserve_crowd(sim) ||
        !nav_resize(&sim->pool, &sim->sleep, count))
        return false;
    NAV_ASSERT(known <= count);
    uint8_t *sleep = sim->sleep.items;
    memset(sleep + known, NAV_JUST_WOKEN, count - known);
    for (uint32_t i = 0; i < count; i++) {
        NAV_ASSERT(i == 0 || sim->agents.items[i - 1].state.id < sim->agents.items[i].state.id);
        NAV_ASSERT(sleep[i] != NAV_ASLEEP || can_sleep(sim, &sim->agents.items[i]));
        if (sleep[i] == NAV_ASLEEP)
            continue;
        NavSimAgent *agent = nav_sim_wake(sim, i);
        nav_agent_place(sim, agent);
        nav_agent_update_behavior(sim, agent);
        nav_sim_update_body(sim, i);
        if (agent->path.replan != NAV_REPLAN_NONE)
            sim->replanning.items[sim->replanning.count++] = i;
        if (agent->traversal.phase != NAV_TRAVERSAL_NONE)
            sim->near_links.items[sim->near_links.count++] = i;
    }
    return true;
}

static void assert_sound(const NavSimAgent *agent)
{
    NAV_ASSERT(nav_is_finite(agent->state.position) && nav_is_finite(agent->state.velocity));
    NAV_ASSERT(agent->ground.polygon || nav_agent_has(agent, NAV_AGENT_OFF_MESH) ||
               nav_agent_is_on_lane(agent) || nav_agent_is_on_link(agent));
    NAV_ASSERT(agent->path.corners.count == 0 ||
               (agent->goal.is_set && agent->path.next < agent->path.corners.count &&
                agent->path.next_link <= agent->path.links.count));
    NAV_ASSERT(agent->goal.is_set || agent->path.replan == NAV_REPLAN_NONE);
    NAV_ASSERT(!nav_agent_is_on_link(agent) || agent->traversal.ticks <= agent->traversal.length);
}

static void step_agents(NavSim *sim)
{
    bool are_some_removed = false;
    for (size_t place = 0; place < sim->crowd.bodies.count; place++) {
        NavBody *body = &sim->crowd.bodies.items[place];
        if (body->kind == NAV_BODY_LANDING)
            continue;
        uint32_t i = body->agent;
        NavSimAgent *agent = nav_sim_wake(sim, i);
        nav_agent_step(sim, agent, body);
        assert_sound(agent);
        are_some_removed |= agent->is_removed;
        if (can_sleep(sim, agent)) {
            nav_sim_update_body(sim, i);
            sim->sleep.items[i] = NAV_ASLEEP;
        }
    }
    if (are_some_removed)
        nav_sim_drop_removed_agents(sim);
}

NavStatus nav_sim_step(NavSim *sim, NavError *error)
{
    nav_sim_move_obstacles(sim);
    NavStatus status = NAV_OK;
    for (size_t i = 0; i < sim->types.count && status == NAV_OK; i++)
        status = nav_sim_carve(sim, &sim->types.items[i], &sim->types.items[i].carved, error);
    if (status != NAV_OK)
        return status;
    if (!nav_sim_run_spawns(sim) || !update_awake_agents(sim))
        return nav_fail_memory(error);
    status = nav_sim_plan(sim, error);
    if (status != NAV_OK)
        return status;
    if (!nav_sim_grant_links(sim) || !nav_sim_build_crowd(sim))
        return nav_fail_memory(error);
    step_agents(sim);
    sim->tick++;
    return NAV_OK;
}
