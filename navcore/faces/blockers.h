/* Doors and obstacles, with the ground and the links that each closes. */
#ifndef NAVCORE_FACES_BLOCKERS_H
#define NAVCORE_FACES_BLOCKERS_H

#include "faces/faces.h"

#include <navcore/blockers.h>
#include <navcore/carve.h>

/* In metres: about as much as the carver adds to a footprint, and twice as much as its corners may differ. */
#define NAV_FOOTPRINT_MARGIN 0.001
#define NAV_FOOTPRINT_TOLERANCE 0.02

typedef NAV_ARRAY(NavHalfPlane) NavHalfPlaneArray;

/* What an obstacle takes from one polygon. It is convex. */
typedef struct NavHole {
    NavPolygonRef polygon;
    uint32_t face; /* the polygon's number among all */
    NavHalfPlaneArray sides;
} NavHole;

/* What an obstacle leaves of a link that it is in the way of. */
typedef struct NavOpenSpans {
    size_t link, count;
    const NavLinkSpan *spans;
} NavOpenSpans;

typedef struct NavBlocker {
    uint64_t door;    /* 0 for an obstacle */
    NavBounds bounds; /* in plan, of the ground that it closes */
    NAV_ARRAY(NavHole) holes;
    NAV_ARRAY(NavOpenSpans) links;
} NavBlocker;

/* A set is a smaller set and one more blocker. */
typedef struct NavBlockerSet {
    uint32_t rest, last, count;
} NavBlockerSet;

struct NavBlockers {
    NavPool pool;
    bool lacks_memory;
    NavMesh *mesh;
    NavSettings settings;
    NAV_ARRAY(NavBlocker) list;
    NAV_ARRAY(NavBlockerSet) sets;
    NavPairs set_numbers; /* by `rest` and `last` */
    NAV_ARRAY(NavPassage) passages;
    NavIndexArray samples;

    /* These are made when they are first wanted. */
    NavFaces *uncut;
    NavCarver *carver;
    NavQuery *query;
};

static inline bool nav_blockers_check(NavBlockers *blockers, bool has_memory)
{
    blockers->lacks_memory |= !has_memory;
    return has_memory;
}

#define nav_blockers_push(blockers, array, ...)                                                              \
    nav_blockers_check(blockers, nav_push(&(blockers)->pool, array, __VA_ARGS__))

NavStatus nav_blockers_report(const NavBlockers *blockers, NavError *error);
/* Add them in rising order, so that each set has one number. */
uint32_t nav_blockers_extend_set(NavBlockers *blockers, uint32_t set, uint32_t blocker);
bool nav_polygon_has_door(const NavMesh *mesh, NavPolygonRef polygon, uint64_t door);

/* holes.c */
double nav_sides_depth(const NavHalfPlaneArray *sides, NavVec3 point); /* negative outside */

#endif
