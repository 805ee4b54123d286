/* A table of tiles, and what joins them: seams and islands. */
#ifndef NAVCORE_MESH_MESH_H
#define NAVCORE_MESH_MESH_H

#include "mesh/links.h"
#include "mesh/tile.h"

/* An edge of a mesh. */
typedef struct NavEdgeRef {
    uint32_t tile;
    int32_t edge; /* NAV_BORDER for none */
} NavEdgeRef;

typedef struct NavMeshTile {
    uint64_t key;
    NavTile *tile;
    NavEdgeRef *beyond_seams;
    uint32_t *islands; /* by component */
    NavPorts ports;
    struct NavPatch *patch; /* owns all that, where it differs from the baked mesh's */
} NavMeshTile;

/* A carved mesh shares all but `tiles` and `patched` with the baked one. */
struct NavMesh {
    atomic_size_t references;
    NavPool pool;
    NavSettings settings;
    NavMeshTile *tiles;
    size_t tile_count;
    NavMesh *baked; /* NULL unless this one is carved */
    NavIndexArray patched;
    NavMesh *unpruned; /* for a survey: the mesh before the last removal of islands; else NULL */

    double *island_areas; /* m² */
    size_t island_count, polygon_count;
    uint32_t areas; /* a bit for each that a polygon has */
    double area;
    NavBounds bounds;
    NavLinks links;
};

/* Takes references to `tiles`, which are in the order of nav_tile_key(). NULL when memory runs out. */
NavMesh *nav_mesh_create(const NavSettings *resolved, NavTile *const *tiles, size_t count,
                         const NavAllocator *allocator);

typedef struct NavTileChange {
    size_t index;
    NavTile *tile; /* may have no polygons */
} NavTileChange;

/* A carved mesh: `mesh`, baked or carved, with some tiles replaced by parts of the baked ones, which must
 * conform at their seams. Its cost goes by the changes, but for one copy of the table. NULL when memory runs
 * out. */
NavMesh *nav_mesh_replace_tiles(NavMesh *mesh, const NavTileChange *changes, size_t count,
                                const NavAllocator *allocator);
void nav_mesh_release_patches(NavMesh *mesh);

/* The index of the tile beyond one side of another, or the tile count. */
size_t nav_mesh_tile_beside(const NavMesh *mesh, size_t tile, int side);
/* Joins the seams on one side of a tile to those that face them. Neither's may be joined yet. */
void nav_mesh_join_side(NavMesh *mesh, size_t tile, int side);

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
    return beyond >= NAV_BORDER ? (NavEdgeRef){edge.tile, beyond} : entry->beyond_seams[-2 - beyond];
}

static inline NavPolygonRef nav_make_polygon_ref(size_t tile, uint32_t polygon)
{
    return (NavPolygonRef)(tile + 1) << 32 | polygon;
}

static inline uint32_t nav_tile_of_ref(NavPolygonRef polygon)
{
    return (uint32_t)(polygon >> 32) - 1;
}

static inline const NavTile *nav_tile_of(const NavMesh *mesh, NavPolygonRef polygon)
{
    return mesh->tiles[nav_tile_of_ref(polygon)].tile;
}

static inline NavPolygonRef nav_mesh_polygon_of(const NavMesh *mesh, NavEdgeRef edge)
{
    return nav_make_polygon_ref(edge.tile, mesh->tiles[edge.tile].tile->edges[edge.edge].polygon);
}

static inline uint32_t nav_mesh_component_island(const NavMesh *mesh, size_t tile, uint32_t component)
{
    return mesh->tiles[tile].islands[component];
}

#endif
