#include "query/grid/ground.h"

static bool leads_to(NavWalkable walkable, NavPoint from, NavPoint to)
{
    NavPoint end;
    return from.polygon == to.polygon ||
           (!nav_cast_ray(walkable, from, to.position, &end, NULL) &&
            nav_plan_distance(end.position, to.position) < walkable.mesh->settings.cell_size / 100 &&
            fabs(end.position.y - to.position.y) < nav_storey_reach(walkable.mesh));
}

static NavPoint shift(NavWalkable walkable, NavPoint point, double x, double z)
{
    nav_cast_ray(walkable, point, (NavVec3){point.position.x + x, 0, point.position.z + z}, &point, NULL);
    return point;
}

bool nav_can_step(NavWalkable walkable, NavPoint from, NavPoint to, double slack)
{
    if (!from.polygon || !to.polygon)
        return false;
    if (leads_to(walkable, from, to))
        return true;
    NavVec3 along = nav_subtract(to.position, from.position);
    double length = nav_length(along.x, along.z);
    for (int hand = -1; hand <= 1 && length > 0; hand += 2) {
        double x = hand * slack * along.z / length, z = -hand * slack * along.x / length;
        if (leads_to(walkable, shift(walkable, from, x, z), shift(walkable, to, x, z)))
            return true;
    }
    return false;
}

NavPoint nav_find_foot(NavWalkable walkable, NavVec3 position, double slack)
{
    NavPoint foot = nav_walkable_locate(walkable, position, nav_storey_reach(walkable.mesh));
    return foot.polygon ? foot : nav_walkable_nearest(walkable, position, slack);
}
