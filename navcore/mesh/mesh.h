/* A table of tiles, and what joins them: seams and islands. */
#ifndef NAVCORE_MESH_MESH_H
#define NAVCORE_MESH_MESH_H

#include "mesh/tile.h"

typedef struct NavMeshTile {
    uint64_t key;
    NavTile *tile;
    size_t first_seam, first_component;
} NavMeshTile;

/* An edge of a mesh. */
typedef struct NavEdgeRef {
    uint32_t tile;
    int32_t edge; /* NAV_BORDER for none */
} NavEdgeRef;

struct NavMesh {
    atomic_size_t references;
    NavPool pool;
    NavSettings settings;
    NavMeshTile *tiles;
    size_t tile_count;

    NavEdgeRef *beyond_seams;
    uint32_t *islands;    /* by component */
    double *island_areas; /* m² */
    size_t island_count, polygon_count;
    double area;
    NavBounds bounds;
};

/* Takes references to `tiles`, which are in the order of nav_tile_key(). NULL when memory runs out. */
NavMesh *nav_mesh_create(const NavSettings *resolved, NavTile *const *tiles, size_t count,
                         const NavAllocator *allocator);

/* The first tile at or after a place in the tiles' order, or the tile count. */
size_t nav_mesh_seek_tile(const NavMesh *mesh, int32_t x, int32_t z);

/* From a doubled area in square cell units. */
static inline double nav_square_metres(int64_t area, double cell_size)
{
    double unit = cell_size / NAV_CELL_UNITS;
    return (double)area * unit * unit / 2;
}

static inline NavEdgeRef nav_mesh_beyond(const NavMesh *mesh, NavEdgeRef edge)
{
    const NavMeshTile *entry = &mesh->tiles[edge.tile];
    int32_t beyond = entry->tile->edges[edge.edge].beyond;
    return beyond >= NAV_BORDER ? (NavEdgeRef){edge.tile, beyond}
                                : mesh->beyond_seams[entry->first_seam + (size_t)(-2 - beyond)];
}

static inline NavPolygonRef nav_make_polygon_ref(size_t tile, uint32_t polygon)
{
    return (NavPolygonRef)(tile + 1) << 32 | polygon;
}

static inline uint32_t nav_tile_of_ref(NavPolygonRef polygon)
{
    return (uint32_t)(polygon >> 32) - 1;
}

static inline NavPolygonRef nav_mesh_polygon_of(const NavMesh *mesh, NavEdgeRef edge)
{
    return nav_make_polygon_ref(edge.tile, mesh->tiles[edge.tile].tile->edges[edge.edge].polygon);
}

static inline uint32_t nav_mesh_component_island(const NavMesh *mesh, size_t tile, uint32_t component)
{
    return mesh->islands[mesh->tiles[tile].first_component + component];
}

#endif
