/* What the queries share. They walk the mesh in lattice space, where tests against its vertices are exact. */
#ifndef NAVCORE_QUERY_QUERY_H
#define NAVCORE_QUERY_QUERY_H

#include "query/search.h"

#include <navcore/query.h>

/* In cell units: how far rounding can leave a point outside the edge that it is on. */
#define NAV_ON_EDGE 1.5
#define NAV_ANY_ISLAND UINT32_MAX

struct NavQuery {
    NavPool pool;
    NavMesh *mesh;
    NavSearch search;
    NavIndexArray turns;
    NAV_ARRAY(NavVec3) crossings;
    NavSortKeyArray order;
};

/* As nav_query_nearest(), on one island or on any. */
bool nav_find_nearest(const NavMesh *mesh, NavVec3 position, double max_distance, uint32_t island,
                      NavPoint *nearest);
/* A point in lattice space, moved just enough to be strictly inside its polygon. */
NavVec3 nav_point_inside(const NavMesh *mesh, NavPoint point);
/* The height of a polygon at a place in lattice space that is in it or nearly so. Gives how far outside the
 * place is, in cell units, or 0. */
double nav_polygon_height(const NavMesh *mesh, NavPolygonRef polygon, NavVec3 place, double *y);

static inline const NavTile *nav_tile_of(const NavMesh *mesh, NavPolygonRef polygon)
{
    return mesh->tiles[nav_tile_of_ref(polygon)].tile;
}

static inline bool nav_is_finite(NavVec3 p)
{
    return isfinite(p.x) && isfinite(p.y) && isfinite(p.z);
}

/* In lattice space. */
static inline void nav_tile_triangle_corners(const NavTile *tile, uint32_t triangle, NavVec3 corners[3])
{
    for (int k = 0; k < 3; k++)
        corners[k] = nav_tile_to_lattice(
            tile, tile->draft.vertices.items[tile->draft.triangles.items[triangle].corners[k]]);
}

#endif
