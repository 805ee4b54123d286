/* Spawn points. */
#include "sim/agents.h"
#include "sim/locomotion/locomotion.h"
#include "sim/world/agent-types.h"

NavStatus nav_sim_set_spawn(NavSim *sim, uint64_t id, const NavAgent *agent, double interval,
                            uint32_t most_alive, uint32_t total, NavError *error)
{
    if (nav_check_id(id, error) != NAV_OK || nav_agent_check(agent, error) != NAV_OK)
        return NAV_ERROR_INVALID;
    if (!(interval >= 0 && interval <= NAV_MAX_SPAWN_INTERVAL))
        return nav_fail(error, NAV_ERROR_INVALID, "interval must be from 0 to %.0f, not %.7g",
                        NAV_MAX_SPAWN_INTERVAL, interval);
    NavAgent resolved = nav_agent_resolve(agent);
    NavSpawn *spawn = nav_find(&sim->spawns, id);
    if (!nav_sim_reserve_type(sim, resolved.type) ||
        (!spawn && !nav_reserve_more(&sim->pool, &sim->spawns, 1)))
        return nav_fail_memory(error);
    spawn = spawn ? spawn : nav_insert(&sim->spawns, id);
    spawn->agent = resolved;
    spawn->interval_ticks = nav_ticks_in(interval);
    if (spawn->wait_ticks > spawn->interval_ticks)
        spawn->wait_ticks = spawn->interval_ticks;
    spawn->most_alive = most_alive;
    spawn->total = total;
    return NAV_OK;
}

void nav_sim_remove_spawn(NavSim *sim, uint64_t id)
{
    NavSpawn *spawn = nav_find(&sim->spawns, id);
    if (!spawn)
        return;
    nav_erase(&sim->spawns, spawn);
    for (size_t i = 0; i < sim->agents.count; i++)
        if (sim->agents.items[i].state.spawn == id)
            nav_sim_wake(sim, i)->is_removed = true;
    nav_sim_drop_removed_agents(sim);
}

/* Where its agents will stand, which may be a little way from where it is. */
static NavSimAgent place_trial_agent(const NavSim *sim, const NavSpawn *spawn)
{
    NavSimAgent agent = {.settings = spawn->agent, .state.position = spawn->agent.position};
    nav_agent_place(sim, &agent);
    return agent;
}

static bool has_room(const NavSim *sim, const NavSpawn *spawn)
{
    uint32_t alive = 0;
    for (size_t i = 0; i < sim->agents.count; i++)
        alive += sim->agents.items[i].state.spawn == spawn->id &&
                 !nav_agent_has(&sim->agents.items[i], NAV_AGENT_DEAD);
    if (alive >= spawn->most_alive)
        return false;
    NavAgentState new = place_trial_agent(sim, spawn).state;
    for (size_t i = 0; i < sim->agents.count; i++) {
        const NavAgentState *other = &sim->agents.items[i].state;
        if (!(other->flags & NAV_AGENT_DEAD) &&
            nav_agents_overlap_at(&new, new.position, other, other->position))
            return false;
    }
    return true;
}

bool nav_sim_run_spawns(NavSim *sim)
{
    for (size_t i = 0; i < sim->spawns.count; i++) {
        NavSpawn *spawn = &sim->spawns.items[i];
        spawn->wait_ticks -= spawn->wait_ticks > 0;
        if (spawn->wait_ticks > 0 || (spawn->total && spawn->emitted >= spawn->total) ||
            !has_room(sim, spawn))
            continue;
        NavSimAgent *agent = nav_sim_add_agent(sim, NAV_SPAWNED_ID | (sim->spawned + 1), &spawn->agent);
        if (!agent)
            return false;
        agent->state.spawn = spawn->id;
        sim->spawned++;
        spawn->emitted++;
        spawn->wait_ticks = spawn->interval_ticks;
    }
    return true;
}
