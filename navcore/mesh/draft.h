/* A draft is a tile's raw data, with nothing derived from it: its convex polygons and the detail triangles
 * that give them height (Recast's poly mesh and detail mesh in one). A bake makes it, and an asset stores
 * it. */
#ifndef NAVCORE_MESH_DRAFT_H
#define NAVCORE_MESH_DRAFT_H

#include "base/memory.h"
#include "geom/lattice.h"

/* A ring lists a polygon's vertices counter-clockwise, starting at a corner. Those without this bit are
 * height detail along an edge, and may be off it by rounding. */
#define NAV_RING_CORNER 0x80000000U
/* The edge from this corner is a border of the mesh and not a seam, though it lies on the tile's side. */
#define NAV_RING_SEALED 0x40000000U
#define NAV_RING_FLAGS (NAV_RING_CORNER | NAV_RING_SEALED)

typedef struct NavDraftPolygon {
    uint32_t first_ring, ring_count;
    uint32_t first_triangle, triangle_count;
    uint32_t area_id;
} NavDraftPolygon;

typedef struct NavTriangle {
    uint32_t corners[3];
} NavTriangle;

typedef struct NavDraft {
    int32_t x, z; /* of the tile */
    NAV_ARRAY(NavVertex) vertices;
    NAV_ARRAY(NavDraftPolygon) polygons;
    NavIndexArray rings;
    NAV_ARRAY(NavTriangle) triangles;
} NavDraft;

void nav_draft_reset(NavDraft *draft, int32_t x, int32_t z);
/* `copy` must be zeroed. */
bool nav_draft_copy(NavPool *pool, const NavDraft *draft, NavDraft *copy);
bool nav_draft_equals(const NavDraft *a, const NavDraft *b);
/* Ends a polygon made of the ring and the triangles added since the last one. */
bool nav_draft_close_polygon(NavPool *pool, NavDraft *draft, uint32_t area_id);

/* Makes room for that many more of each. */
bool nav_draft_reserve(NavPool *pool, NavDraft *draft, size_t vertices, size_t rings, size_t triangles);
/* Copies a polygon into reserved room. `renumbered` is by vertex of `source`: see nav_draft_use_vertex(). */
bool nav_draft_copy_polygon(NavPool *pool, NavDraft *draft, const NavDraft *source, size_t polygon,
                            uint32_t *renumbered);
/* What is wrong with a draft, or NULL. Its polygons' ranges must already be valid. */
const char *nav_draft_find_fault(const NavDraft *draft);

/* Adds a vertex on its first use, when `*index` is UINT32_MAX. Gives its index in the draft. */
static inline uint32_t nav_draft_use_vertex(NavDraft *draft, uint32_t *index, const NavVertex *vertex)
{
    if (*index == UINT32_MAX) {
        NAV_ASSERT(draft->vertices.count < draft->vertices.capacity);
        *index = (uint32_t)draft->vertices.count++;
        draft->vertices.items[*index] = *vertex;
    }
    return *index;
}

static inline uint32_t nav_ring_index(uint32_t entry)
{
    return entry & ~NAV_RING_FLAGS;
}

/* `place` counts from the polygon's first corner, and may go once round. */
static inline uint32_t nav_ring_entry(const NavDraft *draft, const NavDraftPolygon *polygon, uint32_t place)
{
    NAV_ASSERT(place < 2 * polygon->ring_count);
    return draft->rings
        .items[polygon->first_ring + (place < polygon->ring_count ? place : place - polygon->ring_count)];
}

static inline NavVertex nav_ring_vertex(const NavDraft *draft, const NavDraftPolygon *polygon, uint32_t place)
{
    return draft->vertices.items[nav_ring_index(nav_ring_entry(draft, polygon, place))];
}

/* Twice the plan area. */
static inline int64_t nav_triangle_area(const NavDraft *draft, NavTriangle triangle)
{
    const NavVertex *vertices = draft->vertices.items;
    return nav_turn(vertices[triangle.corners[0]], vertices[triangle.corners[1]],
                    vertices[triangle.corners[2]]);
}

#endif
