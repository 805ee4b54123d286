/* The stage of a tick that gets agents out of jams. */
#ifndef NAVCORE_SIM_JAMS_JAMS_H
#define NAVCORE_SIM_JAMS_JAMS_H

#include "sim/world/world.h"

/* Works on the jam of an agent that is stuck. All who are in it stand until they have a plan, or are told
 * that there is none. It needs the crowd, and leaves that out of date if it sets `has_worked`. */
NavStatus nav_sim_solve_jam(NavSim *sim, bool *has_worked, NavError *error);

/* memory.c. A jam may be NULL. */
void nav_jam_destroy(struct NavJam *jam);
/* NULL when memory runs out. */
struct NavJam *nav_jam_copy(const struct NavJam *jam);
size_t nav_jam_size(const struct NavJam *jam);

#endif
