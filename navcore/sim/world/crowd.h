/* Agents as their neighbours see them during one tick, sorted into a proximity grid. */
#ifndef NAVCORE_SIM_WORLD_CROWD_H
#define NAVCORE_SIM_WORLD_CROWD_H

#include "sim/world/agent.h"

/* The share of two radii that two agents never come within. */
#define NAV_CONTACT_SHARE 0.98

typedef enum NavBodyKind {
    NAV_BODY_ABSENT,   /* dead or off the mesh */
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
    bool pushes : 1, yields : 1;
    bool is_solid : 1;     /* all are but a landing whose agent has yet to set off */
    bool reaches_far : 1;  /* its step may touch more than its neighbours */
    bool may_prefetch : 1; /* the next NAV_PREFETCHED_BODIES are the same thread's */
} NavBody;

enum {
    NAV_MAX_NEIGHBOURS = 8,
    /* A search for neighbours reaches no farther than this many cells each way, and so never wraps onto
     * itself. */
    NAV_MAX_CELL_REACH = 3,
    NAV_PREFETCHED_BODIES = 36,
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
    NavIndexArray far_reaching;  /* of those */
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

/* The row or column of a grid that a coordinate is in. */
static inline uint32_t nav_grid_line(double coordinate, double cells_a_metre)
{
    /* The offset keeps every coordinate in the world positive, so that truncation rounds down. */
    return (uint32_t)(uint64_t)((coordinate + 4 * NAV_MAX_PLAN_COORDINATE) * cells_a_metre);
}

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
