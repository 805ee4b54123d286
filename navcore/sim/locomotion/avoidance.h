/* Local avoidance: from an agent's preferred velocity to one that runs into nothing soon. */
#ifndef NAVCORE_SIM_LOCOMOTION_AVOIDANCE_H
#define NAVCORE_SIM_LOCOMOTION_AVOIDANCE_H

#include "sim/world/world.h"

/* In metres a second: even an agent with no speed of its own gives way. */
#define NAV_LEAST_RETREAT_SPEED 0.5

enum {
    NAV_MAX_OBSTACLE_SIDES = 4,
    NAV_MAX_WALLS = 2,
};

/* The nearest side of an obstacle that is not carved out. */
typedef struct NavObstacleSide {
    NavVec2 normal; /* toward the agent */
    double gap;     /* from the agent's edge; negative if they overlap */
    NavVec2 velocity;
    NavVec2 escape; /* the velocity with which to get out of a moving one's way, or zero */
} NavObstacleSide;

typedef struct NavObstacleSides {
    NavObstacleSide items[NAV_MAX_OBSTACLE_SIDES];
    uint32_t count;
} NavObstacleSides;

/* What is near an agent during its step. */
typedef struct NavSurroundings {
    NavWalkable walkable;
    NavCrowdNeighbours neighbours;
    NavObstacleSides sides;
} NavSurroundings;

/* crowd.c */
/* Those on the same storey whose edges are within `range` of a body's. */
void nav_crowd_find(const NavCrowd *crowd, const NavBody *body, double range, NavCrowdNeighbours *neighbours);
/* Counts the bodies within `reach` of a place, in plan, that pass a test. */
uint32_t nav_crowd_count(const NavCrowd *crowd, NavVec2 at, double reach,
                         bool (*test)(const NavBody *body, void *user), void *user);
/* Makes an agent's landing solid. False if it has none in this tick's crowd, or somebody is on it. */
bool nav_crowd_take_landing(NavCrowd *crowd, const NavSimAgent *agent, uint32_t index);

/* avoidance.c */
/* Also fills in the neighbours and the obstacles that its step must not run into. */
NavVec2 nav_agent_choose_velocity(NavSim *sim, NavSimAgent *agent, const NavBody *body,
                                  NavSurroundings *nearby, NavVec2 preferred);

/* obstacle-avoidance.c */
/* Also asks for a detour round an obstacle that stands in its way. */
void nav_agent_find_obstacle_sides(const NavSim *sim, NavSimAgent *agent, NavVec2 preferred,
                                   NavObstacleSides *found);

/* right-of-way.c */
NavRank nav_agent_rank(const NavSimAgent *agent, uint32_t index);
/* Its preferred velocity, changed to give way to those who go first. */
NavVec2 nav_agent_give_way(NavSim *sim, NavSimAgent *agent, const NavBody *body,
                           const NavCrowdNeighbours *neighbours, NavVec2 preferred);
void nav_agent_note_new_path(NavSimAgent *agent, double length);
void nav_agent_note_progress(const NavSim *sim, NavSimAgent *agent, NavVec2 preferred, bool is_hindered);
bool nav_agent_is_pursued(const NavSim *sim, const NavSimAgent *agent);

/* deadlock.c */
/* Whether two of a radius could not stand abreast there. */
bool nav_is_narrow(NavWalkable walkable, NavPoint point, NavVec2 direction, double radius);
/* Sets whether it is stuck. */
void nav_agent_check_deadlock(const NavSim *sim, NavSimAgent *agent, const NavSurroundings *nearby);
/* Whether others are keeping it from its way, or have just been. */
bool nav_agent_is_held_up(const NavSimAgent *agent);
/* Whether more agents keep coming. It looks far beyond its neighbours. */
bool nav_agent_is_in_busy_place(const NavSim *sim, const NavSimAgent *agent);
/* For one that is stuck in a busy place: true if it is to go on trying by itself for now. */
bool nav_agent_puts_off_plan(const NavSim *sim, NavSimAgent *agent);
/* Whether it is getting on well, and has room to go round others. */
bool nav_agent_is_passing_by(const NavSim *sim, const NavSimAgent *agent);
/* For one whose jam has no solution: it pushes no more, and asks again later. */
void nav_agent_block(const NavSim *sim, NavSimAgent *agent, NavVec3 place);
/* For one that is blocked: whether somebody is still in front of it. */
bool nav_agent_faces_blockage(const NavBody *body, const NavCrowdNeighbours *neighbours, NavVec2 preferred);

#endif
