/* The queries that only agents make, as they move over the mesh. */
#ifndef NAVCORE_SIM_WORLD_WALKABLE_H
#define NAVCORE_SIM_WORLD_WALKABLE_H

#include "query/query.h"
#include "query/slide.h"
#include "sim/world/ticks.h"

/* A tick's step is short, and meets few borders. */
static inline NavWalkHit nav_walkable_move_along(NavWalkable walkable, NavPoint from, NavVec2 to)
{
    return nav_walkable_slide(walkable, from, to, 4);
}

/* Whether a walk has come to a point, on that point's storey. */
bool nav_walk_hit_reaches(NavWalkable walkable, const NavWalkHit *hit, NavVec3 point);
/* Whether a straight walk gets there. */
bool nav_walkable_reaches(NavWalkable walkable, NavPoint from, NavVec3 to);

/* The triangle of the detail mesh under an agent. It is cached, because most steps stay within it. */
typedef struct NavDetailTriangle {
    NavPolygonRef polygon; /* zero off the mesh */
    uint32_t index;        /* of the triangle, in its tile */
    NavVec3 triangle[3];
} NavDetailTriangle;

NavDetailTriangle nav_detail_triangle_at(const NavMesh *mesh, NavPolygonRef polygon, NavVec2 at);
/* Moves to the triangle that contains a place close by. False, with nothing changed, if that is in another
 * polygon. */
bool nav_detail_triangle_move(const NavMesh *mesh, NavDetailTriangle *ground, NavVec2 at);
bool nav_detail_triangle_contains(const NavDetailTriangle *ground, NavVec2 at);
double nav_detail_triangle_height(const NavDetailTriangle *ground, NavVec2 at);

#endif
