/* Point location: the tile, polygon and height at a position. A `place` is a position in lattice space, where
 * tests against vertices are exact. */
#ifndef NAVCORE_MESH_LOCATE_H
#define NAVCORE_MESH_LOCATE_H

#include "base/map.h"
#include "mesh/mesh.h"

/* In cell units: how far rounding can leave a point outside the edge that it is on. */
#define NAV_ON_EDGE 1.5

/* The part of a mesh that may be walked on. The edge of any other ground counts as a border. */
typedef struct NavWalkable {
    const NavMesh *mesh;
    uint32_t avoided;
    bool needs_open_doors;      /* a door that admits is in the way too while it is shut */
    const NavMap *off;          /* the polygons that are switched off, or NULL for none */
    const NavDoorAccess *doors; /* or NULL to pass every door */
} NavWalkable;

static inline bool nav_walkable_has(NavWalkable walkable, NavPolygonRef polygon)
{
    return (!walkable.avoided || !(walkable.avoided >> nav_area_of(walkable.mesh, polygon) & 1)) &&
           (!walkable.off || !nav_map_get(walkable.off, polygon)) &&
           (!walkable.doors ||
            !nav_access_find_barrier(walkable.doors, walkable.mesh, polygon, walkable.needs_open_doors));
}

/* A place, moved just enough to be strictly inside its polygon. */
NavVec3 nav_place_inside(const NavMesh *mesh, NavPolygonRef polygon, NavVec3 place);
/* The height of a polygon at a place that is in it or nearly so. Gives how far outside the place is, in cell
 * units, or 0. */
double nav_polygon_height(const NavMesh *mesh, NavPolygonRef polygon, NavVec3 place, double *y);
/* The polygon that holds a place in plan and is nearest in height, within `reach` metres, or zero. It moves
 * the place to that height. */
NavPolygonRef nav_mesh_locate_among(NavWalkable walkable, NavVec3 *place, double reach);

static inline NavPolygonRef nav_mesh_locate(const NavMesh *mesh, NavVec3 *place, double reach)
{
    return nav_mesh_locate_among((NavWalkable){.mesh = mesh}, place, reach);
}

/* An iterator over the tiles that a rectangle touches in plan. */
typedef struct NavTileWalk {
    const NavMesh *mesh;
    int32_t left, right, last_row;
    size_t next;
} NavTileWalk;

NavTileWalk nav_walk_tiles(const NavMesh *mesh, NavVec3 one, NavVec3 other, double margin);
bool nav_next_tile(NavTileWalk *walk, size_t *tile);

/* An iterator over the polygons that an entrance leads to. */
typedef struct NavLandingWalk {
    NavTileWalk tiles;
    size_t tile;
    NavEntrance whole;
    NavVec3 line[2];
} NavLandingWalk;

NavLandingWalk nav_walk_landings(const NavMesh *mesh, const NavEntrance *entrance);
/* Zero at the end. `landing` gets the part of the far end that is in the polygon, as an entrance back. */
NavPolygonRef nav_next_landing(NavLandingWalk *walk, NavEntrance *landing);

static inline void nav_tile_triangle_corners(const NavTile *tile, uint32_t triangle, NavVec3 corners[3])
{
    for (int k = 0; k < 3; k++)
        corners[k] = nav_tile_to_lattice(
            tile, tile->data.vertices.items[tile->data.triangles.items[triangle].corners[k]]);
}

/* The box query for what lies within a margin of a rectangle. */
static inline uint32_t nav_tile_box_query(const NavTile *tile, NavVec3 one, NavVec3 other, double margin)
{
    NavVec3 corner = nav_tile_to_lattice(tile, (NavVertex){0, 0, 0});
    return nav_box_query(
        nav_min(one.x, other.x) - corner.x - margin, nav_min(one.z, other.z) - corner.z - margin,
        nav_max(one.x, other.x) - corner.x + margin, nav_max(one.z, other.z) - corner.z + margin);
}

/* Whether a polygon's box touches a rectangle in plan, or nearly does. */
static inline bool nav_polygon_is_near(const NavTile *tile, uint32_t polygon, NavVec3 one, NavVec3 other)
{
    NavVec3 low = nav_tile_to_lattice(tile, tile->polygons[polygon].low);
    NavVec3 high = nav_tile_to_lattice(tile, tile->polygons[polygon].high);
    return nav_max(one.x, other.x) >= low.x - NAV_ON_EDGE &&
           nav_min(one.x, other.x) <= high.x + NAV_ON_EDGE &&
           nav_max(one.z, other.z) >= low.z - NAV_ON_EDGE && nav_min(one.z, other.z) <= high.z + NAV_ON_EDGE;
}

/* Whether a polygon's heights come within `reach` metres of a range of them. */
static inline bool nav_polygon_is_level_with(const NavPolygon *polygon, double one, double other,
                                             double reach)
{
    return polygon->high.y >= (nav_min(one, other) - reach) * NAV_HEIGHT_UNITS - 1 &&
           polygon->low.y <= (nav_max(one, other) + reach) * NAV_HEIGHT_UNITS + 1;
}

/* A link's end is on the storey that is within this many metres of it. */
static inline double nav_storey_reach(const NavMesh *mesh)
{
    return nav_settings_least_height(&mesh->settings) / 2;
}

#endif
