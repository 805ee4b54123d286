/* Agents as their neighbours see them during one tick. */
#ifndef NAVCORE_SIM_BODY_H
#define NAVCORE_SIM_BODY_H

#include "sim/walker.h"

typedef enum NavBodyKind {
    NAV_BODY_ABSENT,   /* dead, off the mesh, or squeezing past */
    NAV_BODY_MOVING,   /* it does its share of avoiding */
    NAV_BODY_STANDING, /* it moves only to make way */
    NAV_BODY_FIXED,    /* it heeds nobody */
    NAV_BODY_LANDING,  /* the room that an agent will need at the end of its link */
} NavBodyKind;

typedef struct NavBody {
    NavVec2 at, velocity;
    double y, radius, height;
    NavVec2 intent; /* these and the flags are its manners' */
    double reach;
    NavRank rank;
    uint32_t walker;
    uint8_t kind, priority;
    bool presses, yields;
} NavBody;

enum {
    NAV_MAX_NEIGHBOURS = 8
};

/* Nearest first. */
typedef struct NavNeighbours {
    const NavBody *bodies[NAV_MAX_NEIGHBOURS];
    double gaps[NAV_MAX_NEIGHBOURS]; /* between their edges */
    uint32_t count;
} NavNeighbours;

/* Agents step in the order of `bodies`, so that their neighbours stay in the cache. */
typedef struct NavCrowd {
    NAV_ARRAY(NavBody) unsorted; /* the walkers', in their order, and then the landings */
    NavIndexArray cells, order;  /* each one's cell, and their indices by cell */
    NAV_ARRAY(NavBody) bodies;   /* by cell, and then the absent ones */
    NavIndexArray firsts;        /* for each cell, and then the count */
    uint32_t side;               /* the table is this many cells each way, and wraps round */
    double cells_a_metre, widest;
} NavCrowd;

/* Those on the same storey whose edges are within `range` of a body's. */
void nav_crowd_find(const NavCrowd *crowd, const NavBody *body, double range, NavNeighbours *neighbours);

/* Counts the bodies within `reach` of a place, in plan, that pass a test. */
uint32_t nav_crowd_count(const NavCrowd *crowd, NavVec2 at, double reach,
                         bool (*test)(const NavBody *body, const void *user), const void *user);

/* Two agents meet only if their heights overlap by more than a sliver. */
static inline bool nav_share_storey(double y, double height, double other_y, double other_height)
{
    return other_y - y < 0.9 * height && y - other_y < 0.9 * other_height;
}

/* Whether two agents would overlap, if each stood at its place. */
static inline bool nav_places_clash(const NavAgentState *one, NavVec3 place, const NavAgentState *other,
                                    NavVec3 other_place)
{
    return nav_plan_distance(place, other_place) < one->radius + other->radius &&
           nav_share_storey(place.y, one->height, other_place.y, other->height);
}

#endif
