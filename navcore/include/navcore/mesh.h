/* A baked navmesh: a table of tiles of convex polygons. Meshes and tiles are immutable and reference-counted,
 * so any number of threads may read them. */
#ifndef NAVCORE_MESH_H
#define NAVCORE_MESH_H

#include "settings.h"

NAV_BEGIN_DECLS

typedef struct NavMesh NavMesh;
typedef struct NavTile NavTile;

/* Names a polygon within one mesh. Zero is none. */
typedef uint64_t NavPolygonRef;

NAV_API NavMesh *nav_mesh_ref(NavMesh *mesh);
NAV_API void nav_mesh_unref(NavMesh *mesh);

/* Overwrites initialised `settings` with those of the bake, with the cell size worked out. */
NAV_API void nav_mesh_get_settings(const NavMesh *mesh, NavSettings *settings);
NAV_API size_t nav_mesh_polygon_count(const NavMesh *mesh);
NAV_API size_t nav_mesh_island_count(const NavMesh *mesh);
NAV_API double nav_mesh_area(const NavMesh *mesh);       /* m² in plan view */
NAV_API NavBounds nav_mesh_bounds(const NavMesh *mesh);  /* all zero for an empty mesh */
NAV_API uint32_t nav_mesh_area_ids(const NavMesh *mesh); /* a bit for each that a polygon or a link has */
NAV_API bool nav_mesh_has_crouch_ground(const NavMesh *mesh);

/* Whether a segment meets the geometry that the mesh was baked from. `t`, which may be NULL, is how far
 * along it first does, from 0 to 1. A mesh from an asset has no geometry, and obstacles do not count. */
NAV_API bool nav_mesh_cast_ray(const NavMesh *mesh, NavVec3 from, NavVec3 to, double *t);
/* The same for an upright cylinder whose base moves along the segment. `object`, which may be NULL, gets the
 * baker's id for an object that it meets. */
NAV_API bool nav_mesh_sweep_cylinder(const NavMesh *mesh, NavVec3 from, NavVec3 to, double radius,
                                     double height, uint64_t *object);

/* Tiles come in order of Z, then X. A carved mesh has the baked one's tiles at the same indices, and only
 * then can one be empty. A tile that a re-bake or carving left alone is the same pointer in both meshes, so a
 * renderer that holds a reference can key its buffers on it. */
NAV_API size_t nav_mesh_tile_count(const NavMesh *mesh);
NAV_API NavTile *nav_mesh_tile(const NavMesh *mesh, size_t tile);

NAV_API NavPolygonRef nav_polygon_ref(size_t tile, uint32_t polygon);
NAV_API size_t nav_polygon_ref_tile(NavPolygonRef polygon);
NAV_API uint32_t nav_polygon_ref_index(NavPolygonRef polygon);
/* The polygon beyond an edge, or zero at the mesh's border. Neighbours share whole edges, across tiles too.
 */
NAV_API NavPolygonRef nav_mesh_neighbour(const NavMesh *mesh, NavPolygonRef polygon, uint32_t edge);
/* Below nav_mesh_island_count(). Polygons of one island can be walked between, unless carving has parted
 * them. */
NAV_API size_t nav_mesh_island(const NavMesh *mesh, NavPolygonRef polygon);

NAV_API NavTile *nav_tile_ref(NavTile *tile);
NAV_API void nav_tile_unref(NavTile *tile);
NAV_API NavBounds nav_tile_bounds(const NavTile *tile);

/* Vertices in world space. One on a seam has exactly the same value in each tile that uses it. */
NAV_API uint32_t nav_tile_vertex_count(const NavTile *tile);
NAV_API NavVec3 nav_tile_vertex(const NavTile *tile, uint32_t vertex);

/* Polygons are convex in plan and counter-clockwise from above. Edge k runs from corner k to the next. */
NAV_API uint32_t nav_tile_polygon_count(const NavTile *tile);
NAV_API uint32_t nav_tile_polygon_area_id(const NavTile *tile, uint32_t polygon);
/* Crouch ground is where some part of a standing body would be in a ceiling. It has an area as well. */
NAV_API bool nav_tile_polygon_is_crouched(const NavTile *tile, uint32_t polygon);
NAV_API uint32_t nav_tile_corner_count(const NavTile *tile, uint32_t polygon);
NAV_API uint32_t nav_tile_corner(const NavTile *tile, uint32_t polygon, uint32_t corner); /* a vertex */
NAV_API bool nav_tile_edge_is_border(const NavTile *tile, uint32_t polygon, uint32_t edge);

/* An edge is straight in plan but follows the ground: these are its vertices, both corners included. */
NAV_API uint32_t nav_tile_edge_vertex_count(const NavTile *tile, uint32_t polygon, uint32_t edge);
NAV_API uint32_t nav_tile_edge_vertex(const NavTile *tile, uint32_t polygon, uint32_t edge, uint32_t index);

/* The triangles that give a polygon its height, counter-clockwise from above. */
NAV_API uint32_t nav_tile_triangle_count(const NavTile *tile, uint32_t polygon);
NAV_API void nav_tile_triangle(const NavTile *tile, uint32_t polygon, uint32_t triangle,
                               uint32_t vertices[3]);

NAV_END_DECLS

#endif
