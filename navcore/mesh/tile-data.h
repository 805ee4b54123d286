/* A tile's raw data, with nothing derived from it: its convex polygons and the detail triangles
 * that give them height (Recast's poly mesh and detail mesh in one). A bake makes it, and an asset stores
 * it. */
#ifndef NAVCORE_MESH_TILE_DATA_H
#define NAVCORE_MESH_TILE_DATA_H

#include "base/memory.h"
#include "geom/lattice.h"

/* A ring lists a polygon's vertices counter-clockwise, starting at a corner. Those without this bit are
 * height detail along an edge, and may be off it by rounding. */
#define NAV_RING_CORNER 0x80000000U
/* The edge from this corner is a border of the mesh and not a seam, though it lies on the tile's side. */
#define NAV_RING_SEALED 0x40000000U
#define NAV_RING_FLAGS (NAV_RING_CORNER | NAV_RING_SEALED)

/* A polygon's label is one word for all that sets it apart from its neighbours. Every stage that splits or
 * copies polygons carries it whole. Its terrain is the part that gives its cost. */
enum {
    NAV_LABEL_AREA = NAV_MAX_AREAS - 1,
    NAV_LABEL_CROUCHED = NAV_MAX_AREAS,
    NAV_LABEL_TERRAIN = NAV_LABEL_AREA | NAV_LABEL_CROUCHED,
};

typedef struct NavPolygonData {
    uint32_t first_ring, ring_count;
    uint32_t first_triangle, triangle_count;
    uint32_t label;
} NavPolygonData;

typedef struct NavTriangle {
    uint32_t corners[3];
} NavTriangle;

/* A door that a body on a polygon would touch. Few polygons have any, so they are listed apart. */
typedef struct NavDoorMark {
    uint64_t polygon, door;
} NavDoorMark;

typedef struct NavDoorMarks {
    const NavDoorMark *items;
    size_t count;
} NavDoorMarks;

typedef struct NavTileData {
    int32_t x, z; /* of the tile */
    NAV_ARRAY(NavVertex) vertices;
    NAV_ARRAY(NavPolygonData) polygons;
    NavIndexArray rings;
    NAV_ARRAY(NavTriangle) triangles;
    NAV_ARRAY(NavDoorMark) door_marks; /* by rising polygon */
} NavTileData;

void nav_tile_data_reset(NavTileData *data, int32_t x, int32_t z);
/* `copy` must be zeroed. */
bool nav_tile_data_copy(NavPool *pool, const NavTileData *data, NavTileData *copy);
bool nav_tile_data_equals(const NavTileData *a, const NavTileData *b);
/* Ends a polygon made of the ring and the triangles added since the last one. */
bool nav_tile_data_close_polygon(NavPool *pool, NavTileData *data, uint32_t label);
/* These give doors to the polygon that was last closed: one, or those of another tile's polygon. */
bool nav_tile_data_add_door(NavPool *pool, NavTileData *data, uint64_t door);
bool nav_tile_data_copy_doors(NavPool *pool, NavTileData *data, const NavTileData *source, size_t polygon);
NavDoorMarks nav_tile_data_doors(const NavTileData *data, size_t polygon);
bool nav_door_marks_have(NavDoorMarks marks, uint64_t door);

/* Makes room for that many more of each. */
bool nav_tile_data_reserve(NavPool *pool, NavTileData *data, size_t vertices, size_t rings, size_t triangles);
/* Copies a polygon into reserved room. `renumbered` is by vertex of `source`: see nav_tile_data_use_vertex().
 */
bool nav_tile_data_copy_polygon(NavPool *pool, NavTileData *data, const NavTileData *source, size_t polygon,
                                uint32_t *renumbered);
/* What is wrong with the data, or NULL. Its polygons' ranges must already be valid. */
const char *nav_tile_data_find_fault(const NavTileData *data);

/* Adds a vertex on its first use, when `*index` is UINT32_MAX. Gives its index in the data. */
static inline uint32_t nav_tile_data_use_vertex(NavTileData *data, uint32_t *index, const NavVertex *vertex)
{
    if (*index == UINT32_MAX) {
        NAV_ASSERT(data->vertices.count < data->vertices.capacity);
        *index = (uint32_t)data->vertices.count++;
        data->vertices.items[*index] = *vertex;
    }
    return *index;
}

static inline uint32_t nav_ring_index(uint32_t entry)
{
    return entry & ~NAV_RING_FLAGS;
}

/* `place` counts from the polygon's first corner, and may go once round. */
static inline uint32_t nav_ring_entry(const NavTileData *data, const NavPolygonData *polygon, uint32_t place)
{
    NAV_ASSERT(place < 2 * polygon->ring_count);
    return data->rings
        .items[polygon->first_ring + (place < polygon->ring_count ? place : place - polygon->ring_count)];
}

static inline NavVertex nav_ring_vertex(const NavTileData *data, const NavPolygonData *polygon,
                                        uint32_t place)
{
    return data->vertices.items[nav_ring_index(nav_ring_entry(data, polygon, place))];
}

/* Twice the plan area. */
static inline int64_t nav_triangle_area(const NavTileData *data, NavTriangle triangle)
{
    const NavVertex *vertices = data->vertices.items;
    return nav_turn(vertices[triangle.corners[0]], vertices[triangle.corners[1]],
                    vertices[triangle.corners[2]]);
}

#endif
