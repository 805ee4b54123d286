/* A mesh's links, and the polygons from which a path can take them. */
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
    NAV_ARRAY(NavLinkSpan) spans;
    uint32_t areas; /* a bit for each that a link has */
    double longest; /* no crossing, but for a teleport, goes farther along X or Z */
} NavLinks;

/* The part of a span's near end that lies in one polygon. */
typedef struct NavPort {
    NavVec3 places[2]; /* in lattice space, strictly inside the polygon */
    double shares[2];  /* of the span */
    uint32_t link, span, polygon;
    bool is_reversed; /* it leads from the link's end to its start */
} NavPort;

/* A tile's ports. Both are NULL if it has none. */
typedef struct NavPorts {
    NavPort *items;
    uint32_t *firsts; /* for each polygon, and then the count */
} NavPorts;

typedef NAV_ARRAY(NavPort) NavPortArray;

/* Adds a port for each polygon of a tile that holds some of `whole`, whose places and polygon are not used.
 */
bool nav_find_ports(NavPool *pool, const NavMesh *mesh, size_t tile, NavPort whole, NavPortArray *found);
/* Copies ports into `pool`, grouped by polygon. */
bool nav_group_ports(NavPool *pool, const NavPortArray *found, size_t polygon_count, NavPorts *ports);

enum {
    NAV_LANE_CELLS = 3
};

/* Of its wider end. */
double nav_ends_width(const NavVec3 start[2], const NavVec3 end[2]);
/* Paths try a wide link at lanes: even shares of a span, of which this gives the number less one. */
int32_t nav_span_lanes(const NavMesh *mesh, const NavLinkSpan *span);
/* Where a port leads from a share of its span, in world space. */
NavVec3 nav_port_landing(const NavMesh *mesh, const NavPort *port, double share);

#endif
