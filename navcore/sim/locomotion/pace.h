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

/* A corner stops hiding the next one when the agent, at `offset` from it, is over the line between them. */
static inline bool nav_is_past_corner(NavVec2 offset, NavVec2 in, NavVec2 out)
{
    return (nav_vec2_dot(offset, nav_vec2_add_scaled(in, out, 1)) > 0 && nav_vec2_dot(offset, in) > 0) ||
           nav_vec2_cross(out, offset) * nav_vec2_cross(in, out) < 0;
}

/* The speed at a turn between two unit directions is at most sqrt(this * acceleration). */
double nav_turning_radius(double agent_radius, NavVec2 in, NavVec2 out);
/* For one that walks only the way that it faces, and would have the velocity `chosen`. It slows so that its
 * turning circle does not take it past a corner that is `distance` away, which may be infinite. */
double nav_forward_speed(const NavAgent *agent, NavVec2 chosen, NavVec2 facing, double distance);
/* On the upright part of a ladder. */
uint32_t nav_rung_ticks(const NavLinkCrossing *crossing);
uint32_t nav_crossing_ticks(const NavLinkCrossing *crossing);
/* Before the crossing, for one who must still turn by `degrees` and walk `distance` to its start. */
uint32_t nav_lining_up_ticks(const NavLinkCrossing *crossing, double degrees, double distance);

#endif
