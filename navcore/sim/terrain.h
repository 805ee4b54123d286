/* The ground as one agent may walk it. */
#ifndef NAVCORE_SIM_TERRAIN_H
#define NAVCORE_SIM_TERRAIN_H

#include "query/query.h"
#include "sim/plan.h"

/* How far from the mesh, in metres, an agent or its goal may be put. */
#define NAV_SNAP_DISTANCE 2.0

typedef struct NavTerrain {
    const NavMesh *mesh;
    uint32_t avoided;
} NavTerrain;

/* Where an agent stands. Most steps stay within one triangle. */
typedef struct NavFoothold {
    NavPolygonRef polygon; /* zero off the mesh */
    uint32_t index;        /* of the triangle, in its tile */
    NavVec3 triangle[3];
} NavFoothold;

/* A straight walk, as far as the first border. */
typedef struct NavStretch {
    NavVec2 end;
    NavPolygonRef polygon;
    bool is_blocked;
    NavVec2 normal; /* of the border, into the mesh */
    double cost;
} NavStretch;

/* `costs`, by area, may be NULL. */
NavStretch nav_terrain_stretch(NavTerrain terrain, NavPoint from, NavVec2 to, const double *costs);
/* As far toward `to` as sliding along borders leads. */
NavStretch nav_terrain_slide(NavTerrain terrain, NavPoint from, NavVec2 to);
/* Whether a stretch has come to a point, on that point's storey. */
bool nav_stretch_reaches(NavTerrain terrain, const NavStretch *stretch, NavVec3 point);
bool nav_terrain_leads_to(NavTerrain terrain, NavPoint from, NavVec3 to);
/* The ground straight above or below a position, within `reach`. Its polygon is zero if there is none. */
NavPoint nav_terrain_locate(NavTerrain terrain, NavVec3 position, double reach);
NavPoint nav_terrain_nearest(NavTerrain terrain, NavVec3 position, double reach);

NavFoothold nav_foothold_at(const NavMesh *mesh, NavPolygonRef polygon, NavVec2 at);
/* Moves to the triangle that holds a place close by. False, with nothing changed, if that is in another
 * polygon. */
bool nav_foothold_shift(const NavMesh *mesh, NavFoothold *foothold, NavVec2 at);
bool nav_foothold_holds(const NavFoothold *foothold, NavVec2 at);
double nav_foothold_height(const NavFoothold *foothold, NavVec2 at);

static inline uint32_t nav_area_of(const NavMesh *mesh, NavPolygonRef polygon)
{
    return nav_tile_of(mesh, polygon)->draft.polygons.items[(uint32_t)polygon].area_id;
}

#endif
