/* Adding, changing, removing and reading agents. */
#include "sim/agents.h"
#include "sim/behavior/behavior.h"
#include "sim/locomotion/locomotion.h"
#include "sim/locomotion/plan.h"
#include "sim/world/agent-types.h"
#include "sim/world/doors.h"

#include <string.h>

static void command_from_settings(NavSimAgent *agent)
{
    const NavAgent *settings = &agent->settings;
    NavCommandKind kind = settings->has_destination ? NAV_COMMAND_DESTINATION : NAV_COMMAND_NONE;
    nav_agent_set_command(agent, settings->route ? NAV_COMMAND_ROUTE : kind);
    agent->command.destination = settings->destination;
}

NavSimAgent *nav_sim_add_agent(NavSim *sim, uint64_t id, const NavAgent *resolved)
{
    uint32_t keyring = 0;
    if (!nav_sim_reserve_type(sim, resolved->type) ||
        !nav_sim_find_keyring(sim, &keyring, resolved->keys, NAV_MAX_AGENT_KEYS) ||
        !nav_reserve_more(&sim->pool, &sim->agents, 1))
        return NULL;
    NavSimAgent *agent = nav_insert_id(nav_sim_wake_all(sim), &sim->agents.count, sizeof *agent, id);
    agent->settings = *resolved;
    agent->number = ++sim->added;
    agent->keyring = keyring;
    agent->state.yaw = remainder(resolved->yaw, 360);
    agent->state.weights[NAV_LOCOMOTION_IDLE] = 1;
    agent->state.link = nav_link_defaults();
    agent->avoidance.inherited_rank = NAV_NO_RANK;
    command_from_settings(agent);
    nav_agent_reset_behavior(agent);
    nav_agent_warp(sim, agent, resolved->position);
    return agent;
}

static bool differ(NavVec3 a, NavVec3 b)
{
    return a.x != b.x || a.y != b.y || a.z != b.z;
}

static bool has_other_command(const NavAgent *old, const NavAgent *new)
{
    return new->route != old->route || (!new->route && (new->has_destination != old->has_destination ||
                                                        differ(new->destination, old->destination)));
}

static void change_settings(const NavSim *sim, NavSimAgent *agent, const NavAgent *resolved)
{
    NavAgent old = agent->settings;
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a false difference only costs a search */
    if (memcmp(&old, resolved, sizeof old) == 0)
        return;
    agent->settings = *resolved;
    agent->type_version = 0;
    nav_agent_leave_plan(agent);
    if (resolved->speed != old.speed || resolved->stopping_distance != old.stopping_distance ||
        resolved->brakes != old.brakes)
        agent->command.owns_goal = false;
    if (resolved->yaw != old.yaw)
        agent->state.yaw = remainder(resolved->yaw, 360);
    if (has_other_command(&old, resolved))
        command_from_settings(agent);
    nav_agent_change_behavior(agent, &old);
    if (differ(resolved->position, old.position))
        nav_agent_warp(sim, agent, resolved->position);
    else if (resolved->graph != old.graph)
        nav_agent_warp(sim, agent, agent->state.position);
}

NavStatus nav_sim_set_agent(NavSim *sim, uint64_t id, const NavAgent *agent, NavError *error)
{
    if (nav_check_id(id, error) != NAV_OK || nav_agent_check(agent, error) != NAV_OK)
        return NAV_ERROR_INVALID;
    NavAgent resolved = nav_agent_resolve(agent);
    NavSimAgent *known = nav_sim_wake_id(sim, id);
    if (!known)
        return nav_sim_add_agent(sim, id, &resolved) ? NAV_OK : nav_fail_memory(error);
    uint32_t keyring = 0;
    if (!nav_sim_reserve_type(sim, resolved.type) ||
        !nav_sim_find_keyring(sim, &keyring, resolved.keys, NAV_MAX_AGENT_KEYS))
        return nav_fail_memory(error);
    if (memcmp(resolved.keys, known->settings.keys, sizeof resolved.keys) != 0)
        known->keyring = keyring;
    change_settings(sim, known, &resolved);
    return NAV_OK;
}

void nav_sim_drop_removed_agents(NavSim *sim)
{
    size_t kept = 0;
    NavSimAgent *agents = nav_sim_wake_all(sim);
    for (size_t i = 0; i < sim->agents.count; i++) {
        NavSimAgent *agent = &agents[i];
        if (agent->is_removed) {
            nav_slab_release(&sim->path_memory, agent->path.corners.items, agent->path.size);
            nav_slab_release(&sim->path_memory, agent->plan.corners, agent->plan.size);
        } else if (kept++ != i) {
            agents[kept - 1] = *agent;
        }
    }
    sim->agents.count = kept;
}

void nav_sim_remove_agent(NavSim *sim, uint64_t id)
{
    NavSimAgent *agent = nav_sim_wake_id(sim, id);
    if (!agent)
        return;
    agent->is_removed = true;
    nav_sim_drop_removed_agents(sim);
}

size_t nav_sim_agent_count(const NavSim *sim)
{
    return sim->agents.count;
}

const NavAgentState *nav_sim_agent(const NavSim *sim, size_t index)
{
    return &sim->agents.items[index].state;
}

const NavAgentState *nav_sim_find_agent(const NavSim *sim, uint64_t id)
{
    const NavSimAgent *agent = nav_find(&sim->agents, id);
    return agent ? &agent->state : NULL;
}

const NavVec3 *nav_sim_agent_corners(const NavSim *sim, uint64_t id, size_t *count)
{
    const NavSimAgent *agent = nav_find(&sim->agents, id);
    if (agent && agent->avoidance.has_plan) {
        *count = agent->plan.count - agent->plan.next;
        return *count > 0 ? &agent->plan.corners[agent->plan.next] : NULL;
    }
    bool has_some = agent && !agent->goal.has_arrived && agent->path.corners.count > 0;
    *count = has_some ? agent->path.corners.count - agent->path.next : 0;
    return has_some ? &agent->path.corners.items[agent->path.next] : NULL;
}

const NavLink *nav_sim_agent_link_to(const NavSim *sim, uint64_t id, size_t corner)
{
    size_t count = 0;
    if (!nav_sim_agent_corners(sim, id, &count) || corner >= count)
        return NULL;
    const NavSimAgent *agent = nav_find(&sim->agents, id);
    if (agent->avoidance.has_plan) {
        int32_t link = agent->plan.legs[agent->plan.next + corner].link;
        return link < 0 ? NULL : &agent->plan.links[link];
    }
    for (size_t i = agent->path.next_link; i < agent->path.links.count; i++)
        if (agent->path.links.items[i].corner + 1 == agent->path.next + corner)
            return &agent->path.links.items[i].link;
    return NULL;
}
