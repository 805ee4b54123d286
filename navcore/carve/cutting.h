/* Cuts one tile, in stages, with no regard to its neighbours. docs/architecture.md tells why it is sound. */
#ifndef NAVCORE_CARVE_CUTTING_H
#define NAVCORE_CARVE_CUTTING_H

#include "base/map.h"
#include "carve/cutter.h"
#include "geom/snap-rounding.h"
#include "geom/triangulation.h"

#define NAV_NO_INDEX UINT32_MAX
/* On an edge of the remains, above the triangulation's own flags. */
#define NAV_HALF_SEALED (1U << 31)

typedef enum NavFate {
    NAV_FATE_KEPT,
    NAV_FATE_REBUILT,
    NAV_FATE_GONE
} NavFate;

/* A convex outline to cut out, rounded, and within the tile. */
typedef struct NavStencil {
    uint32_t first_corner, corner_count;
    uint32_t first_stop, stop_count;
    NavVertex low, high;
    bool is_used;
} NavStencil;

/* A step from one pin to a later one, and how much it adds to the winding number on its left. */
typedef struct NavStroke {
    uint32_t from, to;
    int32_t winding;
} NavStroke;

/* A convex part of what remains of a polygon. */
typedef struct NavPiece {
    uint32_t source;
    int32_t triangle;
} NavPiece;

/* Where the baked surface bends under a line. */
typedef struct NavBend {
    double share, y;
    uint32_t vertex; /* of the tile, if one is there */
    bool is_needed;
} NavBend;

/* A bend that a piece's edge from `a` to `b` had no room for. */
typedef struct NavLateBend {
    NavVertex a, b;
    int32_t piece;
    NavBend bend;
} NavLateBend;

/* Its arrays are kept from one tile to the next. Start from a zeroed one with a pool. */
typedef struct NavCutting {
    NavPool *pool;
    const NavMesh *mesh;
    size_t index;
    const NavTile *tile;
    bool is_stale; /* a kept polygon turned out to need rebuilding, so the stages must run again */
    NavSortKeyArray order;

    NAV_ARRAY(uint8_t) fates; /* by polygon */
    NAV_ARRAY(NavStencil) stencils;
    NAV_ARRAY(NavVertex) corners;
    NavIndexArray uses, first_uses; /* each polygon's stencils */

    NavSnapRounder rounder;
    NavIndexArray stops;       /* the pins along each edge or stencil, but for its end */
    NavIndexArray first_stops; /* by edge */
    NavIndexArray nodes;       /* sets of the tile's vertices, and then the stops, that are one vertex */
    NavIndexArray pin_nodes, node_vertices;

    NAV_ARRAY(NavStroke) strokes;
    NavContours frame, lines;
    NavTriangulation overlay;
    NAV_ARRAY(int32_t) windings;
    NavMap pairs; /* whatever a stage looks up by two indices */

    NavTriangulation remains; /* of all the rebuilt polygons */
    NavIndexArray origins;    /* for each of its vertices, the tile's, or NAV_NO_INDEX */
    NavIndexArray sources;    /* for each of its first triangles, the polygon */
    NAV_ARRAY(NavPiece) pieces;
    NAV_ARRAY(NavBend) bends;
    NAV_ARRAY(NavLateBend) late_bends;

    NavIndexArray marks, next_triangles;
    NavDraft draft;
} NavCutting;

/* Gives a new reference, to the baked tile itself if nothing cuts it. */
NavStatus nav_cut_tile(NavCutting *cutting, const NavMesh *mesh, size_t index,
                       const NavCutter *const *cutters, size_t count, NavTile **tile);

/* The stages, in order. */
bool nav_choose_stencils(NavCutting *cutting, const NavCutter *const *cutters, size_t count);
bool nav_snap_lines(NavCutting *cutting);
NavStatus nav_find_remains(NavCutting *cutting);
bool nav_fit_rings(NavCutting *cutting);
bool nav_fit_interiors(NavCutting *cutting);
bool nav_redraft(NavCutting *cutting);

/* Triangulates a polygon and its stencils into `overlay`. What remains of it has a winding number of 1. */
NavStatus nav_overlay_polygon(NavCutting *cutting, uint32_t polygon);
/* The edge of a kept polygon that an edge of the remains lies along, or NULL. Good until interiors are
 * fitted. */
const NavEdge *nav_kept_edge_beyond(const NavCutting *cutting, int32_t edge);
/* Before the remains' edges are paired, and after. The triangles that go are left as NAV_OUTSIDE. */
bool nav_weld_corners(NavCutting *cutting);
void nav_drop_slivers(NavCutting *cutting);
/* Lists the bends of a polygon between two points, in no order. */
bool nav_find_bends(NavCutting *cutting, uint32_t polygon, NavVertex a, NavVertex b);

bool nav_fill_indices(NavCutting *cutting, NavIndexArray *array, size_t count);
void nav_forget_pairs(NavCutting *cutting);

static inline uint64_t nav_pair_key(uint32_t from, uint32_t to)
{
    return (uint64_t)from << 32 | to;
}

static inline bool nav_is_level(const NavTile *tile, uint32_t polygon)
{
    return tile->polygons[polygon].low.y == tile->polygons[polygon].high.y;
}

/* A stencil's corner, counting on round it. */
static inline NavVertex nav_stencil_corner(const NavCutting *cutting, const NavStencil *stencil, uint32_t k)
{
    return cutting->corners.items[stencil->first_corner + (k < stencil->corner_count ? k : 0)];
}

#endif
