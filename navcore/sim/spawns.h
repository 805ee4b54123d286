/* Spawn points. */
#ifndef NAVCORE_SIM_SPAWNS_H
#define NAVCORE_SIM_SPAWNS_H

#include <navcore/sim.h>

typedef struct NavSpawn {
    uint64_t id;
    NavAgent agent;
    uint32_t interval_ticks, wait_ticks;
    uint32_t most_alive, total, emitted;
} NavSpawn;

/* Adds the agents that are due. False when memory runs out. */
bool nav_sim_run_spawns(NavSim *sim);

#endif
