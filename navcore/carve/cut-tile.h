/* Cuts obstacles out of one tile, with no regard to its neighbours. The stages are:
 * - clip-polygons.c: choose the convex polygons to subtract from each baked polygon;
 * - snap.c: snap-round all their edges, after which the exact triangulation cannot fail;
 * - overlay.c: triangulate each touched polygon with its clip polygons, and let winding numbers say what
 *   remains;
 * - door-marks.c: note which of the remains lie in the clip polygons of doors, which remove nothing;
 * - remains.c: weld corners under 0.75 mm apart, drop slivers along borders, and merge the rest into convex
 *   pieces;
 * - edge-detail.c, inner-detail.c and break-lines.c: give the pieces the baked vertices and edges inside
 * them, and more vertices wherever an edge would miss the baked surface by 1 cm;
 * - write-tile.c: write the pieces, and copy the untouched polygons.
 *
 * A sliver under 0.1 mm wide, between a cut and a seam, may have no room for its height detail. */
#ifndef NAVCORE_CARVE_CUT_TILE_H
#define NAVCORE_CARVE_CUT_TILE_H

#include "base/map.h"
#include "carve/cutter.h"
#include "geom/snap-rounding.h"
#include "geom/triangulation.h"

#define NAV_NO_INDEX UINT32_MAX
/* On an edge of the remains, above the triangulation's own flags. */
#define NAV_HALF_SEALED (1U << 31)

typedef enum NavPolygonState {
    NAV_POLYGON_KEPT,
    NAV_POLYGON_REBUILT,
    NAV_POLYGON_GONE
} NavPolygonState;

/* A convex polygon to subtract, rounded to the lattice and within the tile. */
typedef struct NavClipPolygon {
    uint32_t first_corner, corner_count;
    uint32_t route_start, route_length;
    NavVertex low, high;
    uint64_t door; /* if not 0, it only marks the ground */
    bool is_used;
} NavClipPolygon;

/* A segment between two hot pixels, and how much it adds to the winding number on its left. */
typedef struct NavWindingEdge {
    uint32_t from, to;
    int32_t winding;
    bool is_marking; /* it is part of a door's outline */
} NavWindingEdge;

/* Of `door_ids`. */
typedef struct NavDoorRange {
    uint32_t first, count;
} NavDoorRange;

/* A convex part of what remains of a polygon. */
typedef struct NavPiece {
    uint32_t source;
    int32_t triangle;
    NavDoorRange doors; /* besides those of its source */
} NavPiece;

/* A place on an edge of the baked detail mesh, from the lower vertex index to the higher. */
typedef struct NavBakedEdge {
    uint32_t from, to;
    double t;
} NavBakedEdge;

/* A vertex of the remains, where a piece's edge crosses a baked one. */
typedef struct NavEdgeCrossing {
    NavBakedEdge edge;
    uint32_t vertex;
} NavEdgeCrossing;

/* A point where the slope of the baked surface changes under a line. */
typedef struct NavHeightSample {
    double t, y;
    NavBakedEdge edge; /* from and to the same vertex, if one is there */
    bool is_needed;
} NavHeightSample;

/* A sample that a piece's edge from `a` to `b` had no room for yet. */
typedef struct NavDeferredSample {
    NavVertex a, b;
    int32_t piece;
    NavHeightSample sample;
} NavDeferredSample;

/* Its arrays are kept from one tile to the next. Start from a zeroed one with a pool. */
typedef struct NavCutContext {
    NavPool *pool;
    const NavMesh *mesh;
    size_t index;
    const NavTile *tile;
    bool is_stale; /* a kept polygon turned out to need rebuilding, so the stages must run again */
    NavSortKeyArray order;

    NAV_ARRAY(uint8_t) states; /* by polygon */
    NAV_ARRAY(NavClipPolygon) clips;
    NAV_ARRAY(NavVertex) corners;
    NavIndexArray clip_refs, first_clip_refs; /* each polygon's clip polygons */

    NavSnapRounder rounder;
    NavIndexArray routes;       /* the hot pixels along each edge or clip polygon, but for the last */
    NavIndexArray route_starts; /* by edge */
    NavIndexArray nodes;        /* union-find of the tile's vertices, then `routes`: a set is one vertex */
    NavIndexArray pixel_nodes, node_vertices;

    NAV_ARRAY(NavWindingEdge) segments;
    NavContours frame, lines;
    NavTriangulation overlay;
    NAV_ARRAY(int32_t) windings;
    NavMap pairs; /* scratch, keyed by nav_pair_key() */

    NavTriangulation remains;               /* of all the rebuilt polygons */
    NavIndexArray origins;                  /* for each of its vertices, the tile's, or NAV_NO_INDEX */
    NavIndexArray sources;                  /* for each of its first triangles, the polygon */
    NAV_ARRAY(NavDoorRange) triangle_doors; /* likewise, the doors that mark it */
    NAV_ARRAY(uint64_t) door_ids;
    NAV_ARRAY(NavPiece) pieces;
    NAV_ARRAY(NavHeightSample) samples;
    NAV_ARRAY(NavDeferredSample) deferred;
    NAV_ARRAY(NavEdgeCrossing) crossings;

    NavIndexArray marks, next_triangles;
    NavTileData data;
} NavCutContext;

/* Gives a new reference, to the baked tile itself if nothing cuts it. */
NavStatus nav_cut_tile(NavCutContext *context, const NavMesh *mesh, size_t index,
                       const NavCutter *const *cutters, size_t count, NavTile **tile);

/* The stages, in order. */
bool nav_choose_clip_polygons(NavCutContext *context, const NavCutter *const *cutters, size_t count);
bool nav_snap_round_edges(NavCutContext *context);
NavStatus nav_find_remains(NavCutContext *context);
bool nav_add_piece_edge_detail(NavCutContext *context);
bool nav_add_piece_inner_detail(NavCutContext *context);
bool nav_write_cut_tile(NavCutContext *context);

/* Triangulates a polygon and its clip polygons into `overlay`. What remains of it has a winding number of
 * 1. */
NavStatus nav_overlay_polygon(NavCutContext *context, uint32_t polygon);
/* The edge of a kept polygon that an edge of the remains lies along, or NULL. Valid until inner detail is
 * added. */
const NavEdge *nav_kept_edge_beyond(const NavCutContext *context, int32_t edge);
/* The first runs before the remains' edges are paired, and the second after. Removed triangles are left as
 * NAV_OUTSIDE. */
bool nav_weld_corners(NavCutContext *context);
void nav_drop_slivers(NavCutContext *context);
/* Runs once the pieces have the baked vertices. */
bool nav_add_break_lines(NavCutContext *context);
/* Fills `samples` with a polygon's heights between two points, in no order. */
bool nav_find_height_samples(NavCutContext *context, uint32_t polygon, NavVertex a, NavVertex b);

/* Notes the doors of a triangle of `overlay`, which has just been added to the remains. */
bool nav_mark_triangle(NavCutContext *context, uint32_t polygon, int32_t triangle);
bool nav_have_same_doors(const NavCutContext *context, int32_t one, int32_t other);
/* For the piece that was last written. */
bool nav_write_piece_doors(NavCutContext *context, NavPiece piece);

bool nav_fill_indices(NavCutContext *context, NavIndexArray *array, size_t count);
void nav_clear_pairs(NavCutContext *context);

static inline uint64_t nav_pair_key(uint32_t from, uint32_t to)
{
    return (uint64_t)from << 32 | to;
}

static inline bool nav_is_level(const NavTile *tile, uint32_t polygon)
{
    return tile->polygons[polygon].low.y == tile->polygons[polygon].high.y;
}

/* A clip polygon's corner; `k` may be one past the last. */
static inline NavVertex nav_clip_corner(const NavCutContext *context, const NavClipPolygon *clip, uint32_t k)
{
    return context->corners.items[clip->first_corner + (k < clip->corner_count ? k : 0)];
}

#endif
