/* What the rest of the simulation may ask of locomotion, which takes an agent to its goal. Locomotion knows
 * nothing of guards, chasers or combat: they reach it only through the goal and NavControl. */
#ifndef NAVCORE_SIM_LOCOMOTION_LOCOMOTION_H
#define NAVCORE_SIM_LOCOMOTION_LOCOMOTION_H

#include "sim/world/world.h"

/* placement.c */
/* Puts it on the mesh, if that has changed under it. */
void nav_agent_place(const NavSim *sim, NavSimAgent *agent);
void nav_agent_warp(const NavSim *sim, NavSimAgent *agent, NavVec3 position);

/* doorways.c */
/* Whether a door stands across the link that it is about to take. */
bool nav_agent_waits_for_link_door(const NavSim *sim, const NavSimAgent *agent);

/* goal.c */
void nav_agent_set_command(NavSimAgent *agent, NavCommandKind kind);
void nav_agent_set_goal(const NavSim *sim, NavSimAgent *agent, NavGoal goal);
void nav_agent_drop_goal(NavSimAgent *agent);
/* Sets the goal from the command. True while it has nowhere to go. It waits at least `least_wait` seconds at
 * each waypoint. */
bool nav_agent_run_command(const NavSim *sim, NavSimAgent *agent, double least_wait);

/* lift-riding.c */
/* Holds a rider's link against its mesh, if that has changed, and puts it off if the ride is no more. */
void nav_agent_review_ride(const NavSim *sim, NavSimAgent *agent);

/* plan.c */
/* For one that has a plan: lets it go on as far as the others in that are out of its way. */
void nav_agent_update_plan(const NavSim *sim, NavSimAgent *agent);

/* pose.c */
NavVec2 nav_yaw_direction(double degrees);
double nav_yaw_error(const NavSimAgent *agent, NavVec2 direction); /* degrees, from -180 to 180 */
void nav_agent_turn(NavSimAgent *agent, NavVec2 direction, double most_degrees);
/* Crouches or stands up, as its ground or its link demands. */
void nav_agent_update_stance(const NavSim *sim, NavSimAgent *agent);
void nav_agent_update_pose(NavSimAgent *agent);

/* The stages of a tick, in their order. Each that gives a bool is false when memory runs out. */
bool nav_sim_reserve_crowd(NavSim *sim);
/* Makes an agent's body from its state. nav_sim_build_crowd() does so for any that was woken since. */
void nav_sim_update_body(NavSim *sim, size_t index);
NavStatus nav_sim_plan(NavSim *sim, NavError *error);
bool nav_sim_grant_links(NavSim *sim);
void nav_sim_run_lifts(NavSim *sim);
bool nav_sim_use_doors(NavSim *sim);
bool nav_sim_build_crowd(NavSim *sim);
void nav_agent_step(NavSim *sim, NavSimAgent *agent, NavBody *body);

#endif
