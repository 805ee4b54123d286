/* Guards, chasers and combat. They decide where an agent goes, and leave the going to locomotion. */
#ifndef NAVCORE_SIM_BEHAVIOR_BEHAVIOR_H
#define NAVCORE_SIM_BEHAVIOR_BEHAVIOR_H

#include "sim/world/world.h"

/* state-machine.c */
/* Gives it its full health and its first state. */
void nav_agent_reset_behavior(NavSimAgent *agent);
/* Call it after a change of the agent's settings. */
void nav_agent_change_behavior(NavSimAgent *agent, const NavAgent *old);
void nav_agent_enter_state(NavSimAgent *agent, NavBehaviorState state);
/* Once a tick. An agent with no behaviour just follows its command. */
void nav_agent_update_behavior(NavSim *sim, NavSimAgent *agent);
/* True if that update would change nothing. */
bool nav_agent_can_skip_behavior(const NavSimAgent *agent);

/* combat.c */
/* An attack lands halfway through, on a victim that is still within this many times its reach. */
#define NAV_ATTACK_SLACK 2.0
void nav_agent_start_attack(NavSimAgent *agent, uint64_t victim);
void nav_agent_update_combat(NavSim *sim, NavSimAgent *agent);
double nav_attack_reach(const NavSimAgent *agent, const NavSimAgent *target);

/* line-of-sight.c */
bool nav_agent_sees(const NavSim *sim, const NavSimAgent *agent, const NavSimAgent *target);
/* The target is within `range`, and neither geometry nor an obstacle is in the way. */
bool nav_agent_can_strike(const NavSim *sim, const NavSimAgent *agent, const NavSimAgent *target,
                          double range);

#endif
