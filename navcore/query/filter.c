#include "query/filter.h"

void nav_filter_init(NavFilter *filter, size_t size)
{
    NavFilter defaults = {0};
    for (int area = 0; area < NAV_MAX_AREAS; area++)
        defaults.costs[area] = 1;
    nav_write_sized(filter, size, &defaults, sizeof defaults);
}

void nav_filter_set_mesh(NavQueryFilter *filter, const NavMesh *mesh)
{
    filter->mesh = mesh;
    filter->avoided = filter->given.avoided & mesh->areas;
    filter->has_parts = filter->has_links = false;
    double least = INFINITY, most = 1;
    for (int area = 0; area < NAV_MAX_AREAS; area++) {
        if ((mesh->areas & ~filter->avoided) >> area & 1) {
            least = nav_min(least, filter->given.costs[area]);
            most = nav_max(most, filter->given.costs[area]);
        }
    }
    filter->least_cost = filter->ground_cost = nav_min(least, most);
    for (int area = 0; area < NAV_MAX_AREAS; area++)
        if ((mesh->links.areas & ~filter->given.avoided) >> area & 1)
            filter->least_cost = nav_min(filter->least_cost, filter->given.costs[area]);
    filter->has_one_cost = least >= most;
}

bool nav_filter_allow_link(const NavQueryFilter *filter, const NavLink *link)
{
    if ((filter->given.avoided | 1U << NAV_AREA_NOT_WALKABLE) >> link->area & 1)
        return false;
    const bool *is_on = nav_map_get(&filter->switches, link->id);
    return is_on ? *is_on : !(link->flags & NAV_LINK_OFF);
}

double nav_filter_link_cost(const NavQueryFilter *filter, const NavLink *link, NavVec3 from, NavVec3 to)
{
    return link->cost >= 0 ? link->cost : filter->given.costs[link->area] * nav_distance(from, to);
}
