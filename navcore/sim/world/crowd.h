/* Agents as their neighbours see them during one tick, sorted into a proximity grid. */
#ifndef NAVCORE_SIM_WORLD_CROWD_H
#define NAVCORE_SIM_WORLD_CROWD_H

#include "sim/world/agent.h"

typedef enum NavBodyKind {
    NAV_BODY_ABSENT,   /* dead, off the mesh, or passing through others */
    NAV_BODY_MOVING,   /* it does its share of avoiding */
    NAV_BODY_STANDING, /* it moves only to give way */
    NAV_BODY_FIXED,    /* it avoids nobody */
    NAV_BODY_LANDING,  /* the room that an agent will need at the end of its link */
} NavBodyKind;

/* A small copy of what neighbours need to know of an agent. */
typedef struct NavBody {
    NavVec2 at, velocity;
    double y, radius, height;
    NavVec2 push_direction; /* these and the flags are as in NavAvoidance */
    double push_length;
    NavRank rank;
    uint32_t agent; /* its index */
    uint8_t kind, priority;
    bool pushes, yields;
} NavBody;

enum {
    NAV_MAX_NEIGHBOURS = 8
};

/* Nearest first. */
typedef struct NavCrowdNeighbours {
    const NavBody *bodies[NAV_MAX_NEIGHBOURS];
    double gaps[NAV_MAX_NEIGHBOURS]; /* between their edges */
    uint32_t count;
} NavCrowdNeighbours;

/* Agents step in the order of `bodies`, so that their neighbours stay in the cache. */
typedef struct NavCrowd {
    NAV_ARRAY(NavBody) unsorted; /* the agents', in their order, and then the landings */
    NavIndexArray cells, order;  /* each one's cell, and their indices by cell */
    NAV_ARRAY(NavBody) bodies;   /* by cell, and then the absent ones */
    NavIndexArray firsts;        /* for each cell, and then the count */
    uint32_t side;               /* the grid is this many cells each way, and wraps round */
    double cells_a_metre, widest;
} NavCrowd;

typedef enum NavStepPoint {
    NAV_STEP_BEGUN,
    NAV_STEP_STEERED,
    NAV_STEP_CHOSEN,
    NAV_STEP_MOVED,
    NAV_STEP_ENDED,
} NavStepPoint;

/* Brings the next few agents into the cache. Call it at each of those points in a body's step. */
void nav_sim_prefetch(const NavSim *sim, const NavBody *acting, NavStepPoint point);

/* Two agents meet only if their heights overlap by more than a sliver. */
static inline bool nav_share_storey(double y, double height, double other_y, double other_height)
{
    return other_y - y < 0.9 * height && y - other_y < 0.9 * other_height;
}

/* Whether two agents would overlap, if each stood at its place. */
static inline bool nav_agents_overlap_at(const NavAgentState *one, NavVec3 place, const NavAgentState *other,
                                         NavVec3 other_place)
{
    return nav_plan_distance(place, other_place) < one->radius + other->radius &&
           nav_share_storey(place.y, one->height, other_place.y, other->height);
}

#endif
