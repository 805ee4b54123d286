/* How fast an agent takes corners and links. The simulation and the estimates of sim/seconds.c share this. */
#ifndef NAVCORE_SIM_LOCOMOTION_PACE_H
#define NAVCORE_SIM_LOCOMOTION_PACE_H

#include "sim/world/ticks.h"

/* In its radii: corners this near to one another are one turn. */
#define NAV_TURN_LENGTH 2.0
/* As NavPathTurn.radius: it comes to a ladder slowly. */
#define NAV_LADDER_RADIUS 0.15
#define NAV_LEAST_SPEED 1e-3

/* One way over a link. */
typedef struct NavLinkCrossing {
    const NavLink *link;
    NavVec3 from, to;
    const NavAgent *agent; /* from nav_agent_resolve() */
    double walking_speed;
} NavLinkCrossing;

/* Whether an agent leaves the ground for it, facing the way that it leads. */
static inline bool nav_is_leap(const NavLink *link)
{
    return link->motion == NAV_MOTION_JUMP || link->motion == NAV_MOTION_VAULT;
}

/* The speed at a turn between two unit directions is at most sqrt(this * acceleration). */
double nav_turning_radius(double agent_radius, NavVec2 in, NavVec2 out);
/* On the upright part of a ladder. */
uint32_t nav_rung_ticks(const NavLinkCrossing *crossing);
uint32_t nav_crossing_ticks(const NavLinkCrossing *crossing);
/* Before the crossing, for one who must still turn by `degrees` and walk `distance` to its start. */
uint32_t nav_lining_up_ticks(const NavLinkCrossing *crossing, double degrees, double distance);

#endif
