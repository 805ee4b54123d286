/* Adds and removes agents, as spawn points do too. Both move the others in their array. */
#ifndef NAVCORE_SIM_AGENTS_H
#define NAVCORE_SIM_AGENTS_H

#include "sim/world/agent.h"

/* NULL when memory runs out. */
NavSimAgent *nav_sim_add_agent(NavSim *sim, uint64_t id, const NavAgent *resolved);
void nav_sim_drop_removed_agents(NavSim *sim);

/* step-agents.c */
/* True if the start of a tick would change nothing about the agent. */
bool nav_agent_can_sleep(const NavSim *sim, const NavSimAgent *agent);
void nav_sim_step_agents(NavSim *sim);

typedef struct NavSpawn {
    uint64_t id;
    NavAgent agent;
    uint32_t interval_ticks, wait_ticks;
    uint32_t most_alive, total, emitted;
} NavSpawn;

/* Adds the agents that are due. False when memory runs out. */
bool nav_sim_run_spawns(NavSim *sim);

#endif
