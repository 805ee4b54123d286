/* How long an agent takes when it is alone, worked out without a simulation and within 10% of one. Each gives
 * INFINITY for an agent that cannot move, or that nav_agent_check() refuses. `agent` may be NULL for the
 * default one. Its position, type, destination and route are not used. */
#ifndef NAVCORE_TIMING_H
#define NAVCORE_TIMING_H

#include "agent.h"

NAV_BEGIN_DECLS

/* From rest at a path's start to rest at its end. `query` is the one that found it. 0 if it is invalid. */
NAV_API double nav_path_seconds(const NavPath *path, const NavQuery *query, const NavAgent *agent);

/* The same for one leg of a route. The agent sets out with `velocity`, which becomes that at the leg's end.
 * It stops there unless `onward`, the next waypoint, is given. */
NAV_API double nav_path_leg_seconds(const NavPath *path, const NavQuery *query, const NavAgent *agent,
                                    const NavVec3 *onward, NavVec3 *velocity);

/* For how long it stands at a waypoint that has that `wait`. A guard idles at each. */
NAV_API double nav_waypoint_seconds(double wait, const NavAgent *agent);

/* From rest to rest along a straight line, which is also the time along a lane. */
NAV_API double nav_walk_seconds(double distance, const NavAgent *agent);

/* What a turn by so many degrees adds to a long path. */
NAV_API double nav_turn_seconds(double degrees, const NavQuery *query, const NavAgent *agent);

/* What a link adds to a long, straight path: the crossing, and the time lost in slowing down for it and in
 * speeding up again. It is for a search of your own. */
NAV_API double nav_link_seconds(const NavLink *link, NavVec3 from, NavVec3 to, const NavQuery *query,
                                const NavAgent *agent);

NAV_END_DECLS

#endif
