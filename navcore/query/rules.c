#include "query/rules.h"

void nav_filter_init(NavFilter *filter, size_t size)
{
    NavFilter defaults = {0};
    for (int area = 0; area < NAV_MAX_AREAS; area++)
        defaults.costs[area] = 1;
    nav_write_sized(filter, size, &defaults, sizeof defaults);
}

void nav_rules_set_mesh(NavRules *rules, const NavMesh *mesh)
{
    rules->mesh = mesh;
    rules->avoided = rules->filter.avoided & mesh->areas;
    rules->has_parts = rules->has_links = false;
    double least = INFINITY, most = 1;
    for (int area = 0; area < NAV_MAX_AREAS; area++) {
        if ((mesh->areas & ~rules->avoided) >> area & 1) {
            least = nav_min(least, rules->filter.costs[area]);
            most = nav_max(most, rules->filter.costs[area]);
        }
    }
    rules->least_cost = rules->ground_cost = nav_min(least, most);
    for (int area = 0; area < NAV_MAX_AREAS; area++)
        if ((mesh->links.areas & ~rules->filter.avoided) >> area & 1)
            rules->least_cost = nav_min(rules->least_cost, rules->filter.costs[area]);
    rules->has_one_cost = least >= most;
}

bool nav_rules_allow_link(const NavRules *rules, const NavLink *link)
{
    if ((rules->filter.avoided | 1U << NAV_AREA_NOT_WALKABLE) >> link->area & 1)
        return false;
    const bool *is_on = nav_map_get(&rules->switches, link->id);
    return is_on ? *is_on : !(link->flags & NAV_LINK_OFF);
}

double nav_rules_link_cost(const NavRules *rules, const NavLink *link, NavVec3 from, NavVec3 to)
{
    return link->cost >= 0 ? link->cost : rules->filter.costs[link->area] * nav_distance(from, to);
}
