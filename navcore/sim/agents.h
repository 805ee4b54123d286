/* Adds and removes agents. Both move the others in their array. */
#ifndef NAVCORE_SIM_AGENTS_H
#define NAVCORE_SIM_AGENTS_H

#include "sim/world/agent.h"

/* NULL when memory runs out. */
NavSimAgent *nav_sim_add_agent(NavSim *sim, uint64_t id, const NavAgent *resolved);
void nav_sim_drop_removed_agents(NavSim *sim);

#endif
