/* A mesh's off-mesh links, and their entrances: the polygons from which a path can take them.
 *
 * A link is as wide as its two end lines. A link span is a part of that width with mesh at both ends, and `t`
 * is the fraction of the way across one. */
#ifndef NAVCORE_MESH_LINKS_H
#define NAVCORE_MESH_LINKS_H

#include "base/memory.h"

#include <navcore/link.h>

typedef struct NavLinkState {
    uint32_t first_span, span_count;
    uint32_t faults;
} NavLinkState;

typedef struct NavLinks {
    NavLink *items;
    NavLinkState *states;
    size_t count, manual_count;
    size_t placed_count; /* the manual ones and then the lifts', which may have costs of their own */
    NAV_ARRAY(struct NavMeshLift) lifts;
    NAV_ARRAY(NavLinkSpan) spans;
    uint32_t areas; /* a bit for each that a link has */
    double longest; /* no crossing, but for a teleport, goes farther along X or Z */
} NavLinks;

/* The part of a link span's near end that lies in one polygon. */
typedef struct NavEntrance {
    NavVec3 places[2]; /* in lattice space, strictly inside the polygon */
    double t_range[2]; /* across the link span */
    uint32_t link, span, polygon;
    bool is_reversed; /* it leads from the link's end to its start */
} NavEntrance;

/* A tile's entrances. Both are NULL if it has none. */
typedef struct NavEntrances {
    NavEntrance *items;
    uint32_t *firsts; /* for each polygon, and then the count */
} NavEntrances;

typedef NAV_ARRAY(NavEntrance) NavEntranceArray;

/* Adds an entrance for each polygon of a tile that holds some of `whole`, whose places and polygon are not
 * used. */
bool nav_find_entrances(NavPool *pool, const NavMesh *mesh, size_t tile, NavEntrance whole,
                        NavEntranceArray *found);
/* Copies entrances into `pool`, grouped by polygon. */
bool nav_group_entrances(NavPool *pool, const NavEntranceArray *found, size_t polygon_count,
                         NavEntrances *entrances);

enum {
    NAV_LANE_CELLS = 3
};

/* The length of the wider of a link's two end lines. */
double nav_ends_width(const NavVec3 start[2], const NavVec3 end[2]);
/* A wide link is checked at evenly spaced values of t, its lanes. This gives their number less one. */
int32_t nav_link_span_lanes(const NavMesh *mesh, const NavLinkSpan *span);
/* Where an entrance leads at `t`, in world space. */
NavVec3 nav_entrance_landing(const NavMesh *mesh, const NavEntrance *entrance, double t);

#endif
