/* What a caller can tell an agent to do. */
#include "sim/locomotion/locomotion.h"
#include "sim/locomotion/plan.h"

void nav_sim_set_destination(NavSim *sim, uint64_t id, NavVec3 destination)
{
    NavSimAgent *agent = nav_sim_wake_id(sim, id);
    if (!agent || !nav_is_in_world(destination))
        return;
    nav_agent_set_command(agent, NAV_COMMAND_DESTINATION);
    agent->command.destination = destination;
    nav_agent_set_flag(agent, NAV_AGENT_ARRIVED, false);
}

void nav_sim_reset_path(NavSim *sim, uint64_t id)
{
    NavSimAgent *agent = nav_sim_wake_id(sim, id);
    if (!agent)
        return;
    nav_agent_set_command(agent, NAV_COMMAND_NONE);
    nav_agent_drop_goal(agent);
}

static void set_stopped(NavSim *sim, uint64_t id, bool is_stopped)
{
    NavSimAgent *agent = nav_sim_wake_id(sim, id);
    if (!agent || nav_agent_has(agent, NAV_AGENT_STOPPED) == is_stopped)
        return;
    nav_agent_set_flag(agent, NAV_AGENT_STOPPED, is_stopped);
    nav_agent_leave_plan(agent);
}

void nav_sim_stop(NavSim *sim, uint64_t id)
{
    set_stopped(sim, id, true);
}

void nav_sim_resume(NavSim *sim, uint64_t id)
{
    set_stopped(sim, id, false);
}

void nav_sim_steer(NavSim *sim, uint64_t id, NavVec3 direction)
{
    NavSimAgent *agent = nav_sim_wake_id(sim, id);
    if (!agent || !nav_is_in_world(direction))
        return;
    nav_agent_set_command(agent, NAV_COMMAND_STEERING);
    agent->command.steering = nav_vec2_limit(nav_to_plan(direction), 1);
    nav_agent_drop_goal(agent);
}

void nav_sim_complete_link(NavSim *sim, uint64_t id)
{
    NavSimAgent *agent = nav_sim_wake_id(sim, id);
    if (agent && agent->traversal.phase == NAV_TRAVERSAL_HELD)
        agent->traversal.is_released = true;
}

void nav_sim_warp(NavSim *sim, uint64_t id, NavVec3 position)
{
    NavSimAgent *agent = nav_sim_wake_id(sim, id);
    if (agent && nav_is_in_world(position))
        nav_agent_warp(sim, agent, position);
}
