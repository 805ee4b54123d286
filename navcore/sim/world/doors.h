/* A simulation's doors, the keys that lie about, and the sets of keys that agents hold. */
#ifndef NAVCORE_SIM_WORLD_DOORS_H
#define NAVCORE_SIM_WORLD_DOORS_H

#include "sim/world/copier.h"
#include "sim/world/world.h"

/* The simulation's `door_switches` has an entry for each, at the same index. */
typedef struct NavSimDoor {
    NavDoorStatus status;
    NavMeshDoor shape;
    uint32_t held_ticks; /* until it starts to shut */
    double side;         /* to which it swings: 1 or -1 */
} NavSimDoor;

typedef struct NavSimKey {
    uint64_t id, key;
    NavVec3 position;
} NavSimKey;

/* Makes room for nav_sim_sync_doors(). `mesh` may be NULL. */
bool nav_sim_reserve_doors(NavSim *sim, const NavMesh *mesh);
/* After a type has been given `mesh`: takes its doors, and drops those that no type's mesh has. */
void nav_sim_sync_doors(NavSim *sim, const NavMesh *mesh);
/* Has a door open, or stay open, for somebody. It swings away from them. */
void nav_door_call(NavSimDoor *door, NavVec3 from);
void nav_sim_move_doors(NavSim *sim);
bool nav_sim_is_behind_door(const NavSim *sim, NavVec3 from, NavVec3 to);
/* Gives a query the doors' states and an agent's keys. `version` is that of the states that it has. */
NavStatus nav_sim_prepare_doors(const NavSim *sim, const NavSimAgent *agent, NavQuery *query,
                                uint64_t *version, NavError *error);

/* keys.c. Agents with the same keys share a keyring, which never changes. The first has none. */
/* The one with those of `ring` and some more, which may repeat or be 0. False when memory runs out. */
bool nav_sim_find_keyring(NavSim *sim, uint32_t *ring, const uint64_t *keys, size_t count);
bool nav_agent_take_key(NavSim *sim, size_t index, uint64_t key);
void nav_sim_detach_doors(NavCopier *copier, NavSim *sim);
size_t nav_sim_doors_size(const NavSim *sim);

#endif
