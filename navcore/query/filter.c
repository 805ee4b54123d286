#include "query/filter.h"

#include <navcore/lift.h>

void nav_filter_init(NavFilter *filter, size_t size)
{
    NavFilter defaults = {.speed = 3.5};
    for (int area = 0; area < NAV_MAX_AREAS; area++)
        defaults.costs[area] = 1;
    nav_write_sized(filter, size, &defaults, sizeof defaults);
}

double nav_mesh_crouch_factor(const NavMesh *mesh, const NavFilter *filter)
{
    NavFilter whole = nav_filter_defaults();
    nav_read_sized(&whole, sizeof whole, filter);
    return nav_crouch_factor(mesh, &whole);
}

void nav_filter_forget_ground(NavQueryFilter *filter)
{
    filter->has_parts = filter->has_links = false;
    filter->ground_version++;
}

void nav_filter_review_doors(NavQueryFilter *filter)
{
    const NavDoors *doors = &filter->mesh->doors;
    bool was_shut_out = filter->is_shut_out;
    filter->is_shut_out = false;
    for (size_t i = 0; filter->access.switches && !filter->is_shut_out && i < doors->all.count; i++)
        filter->is_shut_out = !nav_access_admits(&filter->access, &doors->all.items[i].door);
    if (was_shut_out || filter->is_shut_out)
        nav_filter_forget_ground(filter);
}

void nav_filter_set_mesh(NavQueryFilter *filter, const NavMesh *mesh)
{
    if (mesh != filter->mesh || (filter->given.avoided & mesh->areas) != filter->avoided)
        nav_filter_forget_ground(filter);
    bool is_new = mesh != filter->mesh;
    filter->mesh = mesh;
    if (is_new)
        nav_filter_review_doors(filter);
    filter->avoided = filter->given.avoided & mesh->areas;
    double least = INFINITY, most = 1, crouching = nav_crouch_factor(mesh, &filter->given);
    for (int area = 0; area < NAV_MAX_AREAS; area++) {
        filter->costs[area] = filter->given.costs[area];
        filter->costs[area | NAV_LABEL_CROUCHED] = filter->given.costs[area] * crouching;
        if ((mesh->areas & ~filter->avoided) >> area & 1) {
            least = nav_min(least, filter->given.costs[area]);
            most = nav_max(most, filter->given.costs[area]);
        }
    }
    filter->least_cost = filter->ground_cost = nav_min(least, most);
    for (int area = 0; area < NAV_MAX_AREAS; area++)
        if ((mesh->links.areas & ~filter->given.avoided) >> area & 1)
            filter->least_cost = nav_min(filter->least_cost, filter->given.costs[area]);
    filter->has_one_cost = least >= most && crouching == 1;
}

bool nav_filters_agree(const NavFilter *a, const NavFilter *b, uint32_t areas)
{
    for (int area = 0; area < NAV_MAX_AREAS; area++)
        if (areas >> area & 1 && a->costs[area] != b->costs[area])
            return false;
    return !((a->avoided ^ b->avoided) & areas) && a->speed == b->speed;
}

bool nav_filter_allow_link(const NavQueryFilter *filter, const NavLink *link)
{
    uint32_t barred = filter->given.avoided | (filter->has_all_links ? 0 : 1U << NAV_AREA_NOT_WALKABLE);
    if (barred >> link->area & 1 ||
        (filter->is_shut_out && !nav_access_allows_link(&filter->access, filter->mesh, link)))
        return false;
    const bool *is_on = nav_map_get(&filter->switches, link->id);
    if (!is_on && link->kind == NAV_LINK_LIFT)
        is_on = nav_map_get(&filter->switches, nav_link_ride(link).lift);
    return is_on ? *is_on : filter->has_all_links || !(link->flags & NAV_LINK_OFF);
}

double nav_filter_link_cost(const NavQueryFilter *filter, const NavLink *link, NavVec3 from, NavVec3 to)
{
    return link->cost >= 0 ? link->cost : filter->given.costs[link->area] * nav_distance(from, to);
}
