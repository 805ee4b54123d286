/* Writes the polygons of a tile's regions into its data, and welds the vertices where regions meet. */
#ifndef NAVCORE_BAKE_TILE_BUILDER_H
#define NAVCORE_BAKE_TILE_BUILDER_H

#include "geom/triangulation.h"
#include "mesh/tile-data.h"

typedef struct NavTileBuilder {
    NavPool *pool;
    NavTileData data;
    NavIndexArray on_portals;   /* vertices of the data */
    NavIndexArray welded_edges; /* the two ends of each edge between those */
    NavIndexArray renumbered;   /* the data's index for each vertex of the current region */
    NAV_ARRAY(int32_t) first_triangles, next_triangles;
} NavTileBuilder;

void nav_tile_builder_start(NavTileBuilder *builder, int32_t tile_x, int32_t tile_z);
bool nav_tile_builder_add(NavTileBuilder *builder, const NavTriangulation *cdt);

#endif
