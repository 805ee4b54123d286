/* A tile is its raw data, and all that can be derived from it without looking at other tiles. */
#ifndef NAVCORE_MESH_TILE_H
#define NAVCORE_MESH_TILE_H

#include "mesh/quantised-boxes.h"
#include "mesh/tile-data.h"

#include <navcore/mesh.h>
#include <stdatomic.h>

enum {
    NAV_BORDER = -1
};

typedef struct NavEdge {
    uint32_t vertex; /* at its start */
    uint32_t polygon;
    uint32_t ring_place, ring_steps;
    int32_t beyond; /* the twin edge in the next polygon, NAV_BORDER, or -2 less the index of a seam */
} NavEdge;

typedef struct NavPolygon {
    uint32_t first_edge, edge_count;
    uint32_t component;
    uint32_t dead_end; /* one more than the first polygon of the dead end that it is in, or 0 */
    int64_t area;      /* doubled, in square cell units */
    NavVertex low, high;
} NavPolygon;

/* An edge on the tile's boundary. Its ends are in rising order along that side. */
typedef struct NavSeam {
    int32_t at[2], y[2];
    uint32_t edge, component;
} NavSeam;

struct NavTile {
    atomic_size_t references;
    NavPool pool;
    double cell_size;
    NavTileData data;

    NavPolygon *polygons;
    NavEdge *edges;
    uint32_t edge_count;
    NavQuantisedBox *polygon_boxes, *triangle_boxes;
    NavSeam *seams; /* by side, then by at[0] */
    uint32_t first_seam[NAV_SIDES + 1];
    int64_t *component_areas;
    uint32_t component_count;
    uint32_t areas; /* a bit for each area id that a polygon has */
    bool has_crouch_ground;
    NavBounds bounds;
};

/* Copies data that has polygons. NAV_ERROR_DAMAGED if two of them have the same edge. */
NavStatus nav_tile_create(const NavTileData *data, double cell_size, const NavAllocator *allocator,
                          NavTile **tile);

/* False when memory runs out. */
bool nav_tile_find_dead_ends(NavTile *tile, NavPool *scratch);

/* To lattice space, which doubles hold exactly. Y is in metres. */
static inline NavVec3 nav_tile_to_lattice(const NavTile *tile, NavVertex vertex)
{
    return (NavVec3){(double)tile->data.x * NAV_TILE_UNITS + vertex.x, (double)vertex.y / NAV_HEIGHT_UNITS,
                     (double)tile->data.z * NAV_TILE_UNITS + vertex.z};
}

static inline NavVec3 nav_tile_to_world(const NavTile *tile, NavVertex vertex)
{
    return nav_lattice_to_world(nav_tile_to_lattice(tile, vertex), tile->cell_size);
}

/* A tile's square in the world, at height 0. */
static inline NavBounds nav_tile_square(const NavTile *tile)
{
    NavVec3 low = nav_tile_to_world(tile, (NavVertex){0, 0, 0});
    double side = NAV_TILE_CELLS * tile->cell_size;
    return (NavBounds){low, {low.x + side, 0, low.z + side}};
}

static inline uint32_t nav_tile_next_edge(const NavTile *tile, uint32_t edge)
{
    const NavPolygon *polygon = &tile->polygons[tile->edges[edge].polygon];
    return edge + 1 < polygon->first_edge + polygon->edge_count ? edge + 1 : polygon->first_edge;
}

static inline uint32_t nav_tile_previous_edge(const NavTile *tile, uint32_t edge)
{
    const NavPolygon *polygon = &tile->polygons[tile->edges[edge].polygon];
    return (edge > polygon->first_edge ? edge : edge + polygon->edge_count) - 1;
}

static inline NavVertex nav_tile_edge_start(const NavTile *tile, uint32_t edge)
{
    return tile->data.vertices.items[tile->edges[edge].vertex];
}

/* The index of an edge's first corner in the data's rings. */
static inline uint32_t nav_tile_edge_ring(const NavTile *tile, uint32_t edge)
{
    return tile->data.polygons.items[tile->edges[edge].polygon].first_ring + tile->edges[edge].ring_place;
}

/* A vertex's place along one side of its tile. */
static inline int32_t nav_along_side(NavVertex vertex, int side)
{
    return side & 1 ? vertex.x : vertex.z;
}

#endif
