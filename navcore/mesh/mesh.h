/* A navmesh is a table of immutable, reference-counted tiles, which later bakes share, and what joins them:
 * seams, islands and links. */
#ifndef NAVCORE_MESH_MESH_H
#define NAVCORE_MESH_MESH_H

#include "geom/collider.h"
#include "geom/convex.h"
#include "mesh/block.h"
#include "mesh/doors.h"
#include "mesh/links.h"

/* An edge of a mesh. */
typedef struct NavEdgeRef {
    uint32_t tile;
    int32_t edge; /* NAV_BORDER for none */
} NavEdgeRef;

typedef struct NavMeshTile {
    uint64_t key;
    NavTile *tile;
    NavEdgeRef *beyond_seams;
    uint32_t *parts; /* of its block, by component */
    uint32_t block;
    NavEntrances entrances;
    struct NavPatch *patch; /* owns the arrays above, where they differ from the baked mesh's */
} NavMeshTile;

typedef struct NavMeshBlock {
    NavBlock *block;
    uint32_t first_open;   /* in `open_islands` */
    uint32_t first_closed; /* the island of its first part that is not open */
} NavMeshBlock;

/* The start of something that was worked out for a baked mesh later, and lasts as long as it does. */
typedef struct NavMeshExtra {
    NavPool pool; /* which it lies in */
    struct NavMeshExtra *next;
} NavMeshExtra;

/* A carved mesh shares all but `tiles`, `patched`, `obstacles` and the links that those block with the baked
 * one. */
struct NavMesh {
    NavPool pool;
    atomic_size_t references;
    NavSettings settings;
    NavMeshTile *tiles;
    size_t tile_count;
    NavMesh *baked; /* NULL unless this one is carved */
    NavIndexArray patched;
    NavMesh *unpruned; /* for a survey: the mesh before the last removal of islands; else NULL */

    NAV_ARRAY(NavMeshBlock) blocks; /* they own the baked tiles and what the table points to */
    uint32_t *open_islands;         /* for each block's open parts */
    double *open_areas;             /* of those islands, in m² */
    size_t island_count, polygon_count;
    uint32_t areas; /* a bit for each that a polygon has */
    bool has_crouch_ground;
    double area;
    NavBounds bounds;
    NavLinks links;
    NavDoors doors;
    NavCollider collider;
    NAV_ARRAY(NavConvex) obstacles; /* those that are carved */
    _Atomic(NavMeshExtra *) extras;
};

/* Takes references to `tiles`, which are sorted by nav_tile_key(). NULL when memory runs out. */
NavMesh *nav_mesh_create(const NavSettings *resolved, NavTile *const *tiles, size_t count,
                         const NavAllocator *allocator);

typedef struct NavTileChange {
    size_t index;
    NavTile *tile; /* may have no polygons */
} NavTileChange;

/* What nav_mesh_create() would give for a baked mesh's tiles with some replaced by others, each only once.
 * The agent's least height must be the same. NULL when memory runs out. */
NavMesh *nav_mesh_revise(const NavMesh *before, const NavSettings *resolved, const NavTileChange *changes,
                         size_t count);

/* A carved mesh: `mesh`, baked or carved, with some tiles replaced by parts of the baked ones, which must
 * conform at their seams. Its cost goes by the changes, but for one copy of the table. NULL when memory runs
 * out. */
NavMesh *nav_mesh_replace_tiles(NavMesh *mesh, const NavTileChange *changes, size_t count,
                                const NavAllocator *allocator);
void nav_mesh_release_patches(NavMesh *mesh);

/* Other threads may be reading the mesh meanwhile. */
void nav_mesh_add_extra(NavMesh *mesh, NavMeshExtra *extra);

static inline const NavMeshExtra *nav_mesh_extras(const NavMesh *mesh)
{
    return atomic_load(&((NavMesh *)mesh)->extras);
}

/* The index of the tile beyond one side of another, or the tile count. */
size_t nav_mesh_tile_beside(const NavMesh *mesh, size_t tile, int side);
/* Joins the seams on one side of a tile to those that face them. Neither's may be joined yet. */
void nav_mesh_join_side(NavMesh *mesh, size_t tile, int side);

/* The first tile at or after a place in the tiles' order, or the tile count. */
size_t nav_mesh_seek_tile(const NavMesh *mesh, int32_t x, int32_t z);
/* The tile at that place, or the tile count. */
size_t nav_mesh_find_tile(const NavMesh *mesh, int32_t x, int32_t z);

/* Converts twice an area in square cell units. */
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

static inline uint32_t nav_label_of(const NavMesh *mesh, NavPolygonRef polygon)
{
    return nav_tile_of(mesh, polygon)->data.polygons.items[(uint32_t)polygon].label;
}

static inline uint32_t nav_area_of(const NavMesh *mesh, NavPolygonRef polygon)
{
    return nav_label_of(mesh, polygon) & NAV_LABEL_AREA;
}

static inline bool nav_is_crouch_ground(const NavMesh *mesh, NavPolygonRef polygon)
{
    return mesh->has_crouch_ground && nav_label_of(mesh, polygon) & NAV_LABEL_CROUCHED;
}

static inline NavDoorMarks nav_doors_at(const NavMesh *mesh, NavPolygonRef polygon)
{
    const NavTileData *data = &nav_tile_of(mesh, polygon)->data;
    return data->door_marks.count > 0 ? nav_tile_data_doors(data, (uint32_t)polygon)
                                      : (NavDoorMarks){NULL, 0};
}

static inline NavPolygonRef nav_mesh_polygon_of(const NavMesh *mesh, NavEdgeRef edge)
{
    return nav_make_polygon_ref(edge.tile, mesh->tiles[edge.tile].tile->edges[edge.edge].polygon);
}

static inline uint32_t nav_mesh_part_island(const NavMesh *mesh, size_t block, uint32_t part)
{
    const NavMeshBlock *entry = &mesh->blocks.items[block];
    uint32_t open_count = entry->block->open_count;
    return part < open_count ? mesh->open_islands[entry->first_open + part]
                             : entry->first_closed + part - open_count;
}

/* Of the whole island that a part is on, as baked, in m². */
static inline double nav_mesh_part_island_area(const NavMesh *mesh, size_t block, uint32_t part)
{
    const NavMeshBlock *entry = &mesh->blocks.items[block];
    return part < entry->block->open_count ? mesh->open_areas[mesh->open_islands[entry->first_open + part]]
                                           : entry->block->part_areas[part];
}

static inline uint32_t nav_mesh_component_island(const NavMesh *mesh, size_t tile, uint32_t component)
{
    return nav_mesh_part_island(mesh, mesh->tiles[tile].block, mesh->tiles[tile].parts[component]);
}

static inline double nav_mesh_island_area(const NavMesh *mesh, NavPolygonRef polygon)
{
    const NavMeshTile *entry = &mesh->tiles[nav_tile_of_ref(polygon)];
    return nav_mesh_part_island_area(mesh, entry->block,
                                     entry->parts[entry->tile->polygons[(uint32_t)polygon].component]);
}

static inline uint32_t nav_entrance_count(const NavMeshTile *entry)
{
    return entry->entrances.items ? entry->entrances.firsts[entry->tile->data.polygons.count] : 0;
}

#endif
