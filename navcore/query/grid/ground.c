#include "query/grid/ground.h"

#include "query/query.h"

static bool leads_to(const NavRules *rules, NavPoint from, NavPoint to)
{
    NavPoint end;
    return from.polygon == to.polygon ||
           (!nav_cast_ray(rules, from, to.position, &end, NULL) &&
            nav_length(end.position.x - to.position.x, end.position.z - to.position.z) <
                rules->mesh->settings.cell_size / 100 &&
            fabs(end.position.y - to.position.y) < nav_storey_reach(rules->mesh));
}

static NavPoint shift(const NavRules *rules, NavPoint point, double x, double z)
{
    nav_cast_ray(rules, point, (NavVec3){point.position.x + x, 0, point.position.z + z}, &point, NULL);
    return point;
}

bool nav_can_step(const NavRules *rules, NavPoint from, NavPoint to, double slack)
{
    if (!from.polygon || !to.polygon)
        return false;
    if (leads_to(rules, from, to))
        return true;
    NavVec3 along = nav_subtract(to.position, from.position);
    double length = nav_length(along.x, along.z);
    for (int hand = -1; hand <= 1 && length > 0; hand += 2) {
        double x = hand * slack * along.z / length, z = -hand * slack * along.x / length;
        if (leads_to(rules, shift(rules, from, x, z), shift(rules, to, x, z)))
            return true;
    }
    return false;
}

NavPoint nav_find_foot(const NavRules *rules, NavVec3 position, double slack)
{
    NavVec3 place = nav_world_to_lattice(position, rules->mesh->settings.cell_size);
    NavPoint foot = {.polygon =
                         nav_mesh_locate(rules->mesh, &place, nav_storey_reach(rules->mesh), rules->avoided)};
    foot.position = (NavVec3){position.x, place.y, position.z};
    if (!foot.polygon)
        nav_find_nearest(rules, position, slack, false, &foot);
    return foot;
}
