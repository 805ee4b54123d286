/* Whether a straight walk along the mesh gets somewhere. */
#include "sim/world/walkable.h"

/* In metres: a walk that a border stops this near to its end has got there. */
#define NEAR_ENOUGH 0.01

bool nav_walk_hit_reaches(NavWalkable walkable, const NavWalkHit *hit, NavVec3 point)
{
    if (nav_vec2_length(nav_vec2_sub(hit->end, nav_to_plan(point))) > NEAR_ENOUGH)
        return false;
    const NavPolygon *polygon = &nav_tile_of(walkable.mesh, hit->polygon)->polygons[(uint32_t)hit->polygon];
    double low = (double)polygon->low.y / NAV_HEIGHT_UNITS, high = (double)polygon->high.y / NAV_HEIGHT_UNITS;
    double reach = nav_storey_reach(walkable.mesh);
    if (point.y - low <= reach && high - point.y <= reach)
        return true;
    NavDetailTriangle ground = nav_detail_triangle_at(walkable.mesh, hit->polygon, hit->end);
    return fabs(nav_detail_triangle_height(&ground, hit->end) - point.y) <= reach;
}

bool nav_walkable_reaches(NavWalkable walkable, NavPoint from, NavVec3 to)
{
    NavWalkHit hit = nav_walkable_raycast(walkable, from, nav_to_plan(to), NULL);
    return nav_walk_hit_reaches(walkable, &hit, to);
}
