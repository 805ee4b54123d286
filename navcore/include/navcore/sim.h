/* Agents that walk, jump, climb, patrol and chase, at a fixed tick. The same seed and the same calls always
 * give the same run. Use a simulation from one thread at a time.
 *
 * Ids are the caller's own, are not 0, and have their highest bit clear. Agents, routes, obstacles, keys and
 * spawn points each have their own. A call with an unknown id does nothing. A call that fails changes
 * nothing. */
#ifndef NAVCORE_SIM_H
#define NAVCORE_SIM_H

#include "agent.h"
#include "door.h"
#include "grid.h"
#include "obstacle.h"
#include "route.h"

NAV_BEGIN_DECLS

enum {
    NAV_TICKS_PER_SECOND = 60,
    NAV_MAX_AGENT_TYPES = 64,
    NAV_MAX_ADVANCE = 3600, /* seconds */
};

/* Set in the id of each agent that a spawn point emits. */
#define NAV_SPAWNED_ID (UINT64_C(1) << 63)

typedef struct NavSim NavSim;

NAV_API NavStatus nav_sim_create(uint64_t seed, const NavAllocator *allocator, NavSim **sim, NavError *error);
NAV_API void nav_sim_destroy(NavSim *sim);
/* The copy runs on exactly as the original would. It shares the meshes. */
NAV_API NavStatus nav_sim_copy(const NavSim *sim, NavSim **copy, NavError *error);
/* About how many bytes a copy takes. */
NAV_API size_t nav_sim_copy_size(const NavSim *sim);

/* Runs one tick. After a failure the simulation is sound, but the tick is only partly done. */
NAV_API NavStatus nav_sim_step(NavSim *sim, NavError *error);
NAV_API uint64_t nav_sim_tick(const NavSim *sim); /* how many have run */
/* For a frame of any length: runs the ticks that fall due in it, and keeps what is left over for the next. So
 * the run is the same at any frame rate. After a failure, the ticks that were not run stay due. */
NAV_API NavStatus nav_sim_advance(NavSim *sim, double seconds, NavError *error);
/* Where to draw an agent after nav_sim_advance(): between its last two ticks, by the time that is left over.
 */
NAV_API NavVec3 nav_sim_smooth_position(const NavSim *sim, const NavAgentState *agent);
/* Lets a tick move a large crowd on the caller's threads, with the same result. A copy uses them too. */
NAV_API void nav_sim_set_workers(NavSim *sim, NavWorkers workers);

/* The world. Agents adapt to a change of it at the next tick. */
/* An agent type's mesh as baked, or NULL. `settings` gives the type's size when there is none, and may be
 * NULL. */
NAV_API NavStatus nav_sim_set_mesh(NavSim *sim, uint32_t type, NavMesh *mesh, const NavSettings *settings,
                                   NavError *error);
NAV_API NavMesh *nav_sim_mesh(const NavSim *sim,
                              uint32_t type); /* as carved now, or NULL; the simulation's own reference */
/* For the agents whose graph is the grid, or NULL. They still keep to their own type's mesh. */
NAV_API void nav_sim_set_grid(NavSim *sim, NavGridGraph *grid);
NAV_API NavStatus nav_sim_set_filter(NavSim *sim, const NavFilter *filter, NavError *error);
NAV_API NavStatus nav_sim_switch_link(NavSim *sim, uint64_t link, bool is_on, NavError *error);
/* Says whether the level leaves a clear line between two points, for sight and for attacks. Without it, the
 * geometry that the mesh was baked from does, or the mesh's borders if it came from an asset. Obstacles block
 * both either way. */
NAV_API void nav_sim_set_sight(NavSim *sim, bool (*can_see)(void *user, NavVec3 from, NavVec3 to),
                               void *user);

NAV_API NavStatus nav_sim_set_route(NavSim *sim, uint64_t id, const NavRoute *route, NavError *error);
NAV_API void nav_sim_remove_route(NavSim *sim, uint64_t id);

/* With a `route` that is not 0, its foot travels straight between the waypoints at `speed`. */
NAV_API NavStatus nav_sim_set_obstacle(NavSim *sim, uint64_t id, const NavObstacle *obstacle, uint64_t route,
                                       double speed, NavError *error);
NAV_API void nav_sim_remove_obstacle(NavSim *sim, uint64_t id);
NAV_API const NavObstacle *nav_sim_obstacle(const NavSim *sim, uint64_t id); /* where it is now, or NULL */

/* A door at the end of the last tick. The simulation owns it, and later versions may add fields. */
typedef struct NavDoorStatus {
    uint64_t id;
    uint32_t state;    /* NavDoorState */
    double openness;   /* 0 to 1. Bodies pass only at 1, and sight from a half */
    double leaf[3][4]; /* where to draw it, as NavDoor's `transform` */
} NavDoorStatus;

/* The doors are those of the meshes. Whoever a newly locked one shuts out steps out of its doorway. */
NAV_API void nav_sim_switch_door(NavSim *sim, uint64_t id, NavDoorState state);
NAV_API const NavDoorStatus *nav_sim_door(const NavSim *sim, uint64_t id); /* or NULL */

/* Lays a key down. Each agent that reaches it holds it from then on, and it stays for the next. */
NAV_API NavStatus nav_sim_set_key(NavSim *sim, uint64_t id, uint64_t key, NavVec3 position, NavError *error);
NAV_API void nav_sim_remove_key(NavSim *sim, uint64_t id);
NAV_API NavStatus nav_sim_give_key(NavSim *sim, uint64_t agent, uint64_t key, NavError *error);
NAV_API const uint64_t *nav_sim_agent_keys(const NavSim *sim, uint64_t agent, size_t *count); /* rising */

/* Adds an agent, or changes its settings. It is warped only if `position` has changed, and takes up
 * `destination`, `route`, `keys` or `health` only if that has. */
NAV_API NavStatus nav_sim_set_agent(NavSim *sim, uint64_t id, const NavAgent *agent, NavError *error);
NAV_API void nav_sim_remove_agent(NavSim *sim, uint64_t id);

/* Emits a copy of `agent` every `interval` seconds, from now, while fewer than `most_alive` of them live and
 * there is room, up to `total` in all or without end for 0. Those that die vanish soon after. Removing it
 * removes them. */
NAV_API NavStatus nav_sim_set_spawn(NavSim *sim, uint64_t id, const NavAgent *agent, double interval,
                                    uint32_t most_alive, uint32_t total, NavError *error);
NAV_API void nav_sim_remove_spawn(NavSim *sim, uint64_t id);

/* Agents come in order of id. The pointers are good until the next call that changes the simulation. */
NAV_API size_t nav_sim_agent_count(const NavSim *sim);
NAV_API const NavAgentState *nav_sim_agent(const NavSim *sim, size_t index);
NAV_API const NavAgentState *nav_sim_find_agent(const NavSim *sim, uint64_t id); /* or NULL */
/* The corners that it has still to pass. */
NAV_API const NavVec3 *nav_sim_agent_corners(const NavSim *sim, uint64_t id, size_t *count);
/* The link that takes it to one of those, by index. NULL if it walks there. */
NAV_API const NavLink *nav_sim_agent_link_to(const NavSim *sim, uint64_t id, size_t corner);

/* Orders. None of them interrupts a link. */
/* It goes to the nearest point that it can reach, however far from the mesh `destination` is, and leaves its
 * route. */
NAV_API void nav_sim_set_destination(NavSim *sim, uint64_t id, NavVec3 destination);
/* The path that it would take from where it is. It goes on as it was. */
NAV_API NavStatus nav_sim_calculate_path(NavSim *sim, uint64_t id, NavVec3 destination, NavPath *path,
                                         NavError *error);
NAV_API void nav_sim_reset_path(NavSim *sim, uint64_t id);
NAV_API void nav_sim_stop(NavSim *sim, uint64_t id); /* it keeps its path */
NAV_API void nav_sim_resume(NavSim *sim, uint64_t id);
/* It lets go of its path and moves that way in plan, at a share of its speed that is the length of
 * `direction`, up to 1. */
NAV_API void nav_sim_steer(NavSim *sim, uint64_t id, NavVec3 direction);
/* Lets an agent that waits at a link cross it. */
NAV_API void nav_sim_complete_link(NavSim *sim, uint64_t id);
/* This one does end a crossing. */
NAV_API void nav_sim_warp(NavSim *sim, uint64_t id, NavVec3 position);

/* It turns to the nearest living agent within its attack range and not behind anything, if there is one, and
 * attacks. */
NAV_API void nav_sim_strike(NavSim *sim, uint64_t id);
NAV_API void nav_sim_hurt(NavSim *sim, uint64_t id, double damage);

NAV_END_DECLS

#endif
