#include "query/query.h"

#include "base/error.h"

NavStatus nav_query_create(NavMesh *mesh, const NavAllocator *allocator, NavQuery **query, NavError *error)
{
    *query = NULL;
    if (!mesh)
        return nav_fail(error, NAV_ERROR_INVALID, "a query needs a mesh");
    NavQuery *made = *query = nav_pool_create(allocator, sizeof *made);
    if (!made)
        return nav_fail_memory(error);
    made->mesh = nav_mesh_ref(mesh);
    made->search.pool = &made->pool;
    made->filter.given = nav_filter_defaults();
    made->filter.access.switches = &made->door_switches;
    nav_filter_set_mesh(&made->filter, mesh);
    return NAV_OK;
}

void nav_query_destroy(NavQuery *query)
{
    if (!query)
        return;
    nav_mesh_unref(query->mesh);
    nav_pool_clear(&query->pool);
}

void nav_query_set_mesh(NavQuery *query, NavMesh *mesh)
{
    NavMesh *old = query->mesh;
    if (mesh != old) {
        query->is_resumable = false;
        nav_pool_release(&query->pool, query->filter.off.entries);
        query->filter.off = (NavMap){0};
    }
    query->mesh = nav_mesh_ref(mesh);
    nav_filter_set_mesh(&query->filter, mesh);
    nav_mesh_unref(old);
}

NavStatus nav_filter_read(NavFilter *whole, const NavFilter *filter, NavError *error)
{
    *whole = nav_filter_defaults();
    nav_read_sized(whole, sizeof *whole, filter);
    for (int area = 0; area < NAV_MAX_AREAS; area++)
        if (!nav_is_area_cost(whole->costs[area]))
            return nav_fail(error, NAV_ERROR_INVALID, "the cost of area %d must be from 1 to %.0f, not %.7g",
                            area, NAV_MAX_AREA_COST, whole->costs[area]);
    return whole->speed >= 0 ? NAV_OK : nav_fail(error, NAV_ERROR_INVALID, "speed must not be negative");
}

NavStatus nav_query_set_filter(NavQuery *query, const NavFilter *filter, NavError *error)
{
    NavFilter whole;
    NavStatus status = nav_filter_read(&whole, filter, error);
    if (status != NAV_OK)
        return status;
    query->is_resumable &= nav_filters_agree(&query->filter.given, &whole, UINT32_MAX);
    query->filter.given = whole;
    nav_filter_set_mesh(&query->filter, query->mesh);
    return NAV_OK;
}

NavStatus nav_query_switch_link(NavQuery *query, uint64_t id, bool is_on, NavError *error)
{
    static const bool states[] = {false, true};
    query->is_resumable &= nav_map_get(&query->filter.switches, id) == &states[is_on];
    return nav_map_set(&query->pool, &query->filter.switches, id, (void *)&states[is_on])
               ? NAV_OK
               : nav_fail_memory(error);
}

void nav_query_reset_link(NavQuery *query, uint64_t id)
{
    query->is_resumable &= !nav_map_get(&query->filter.switches, id);
    nav_map_remove(&query->filter.switches, id);
}

NavStatus nav_query_switch_polygon(NavQuery *query, NavPolygonRef polygon, bool is_on, NavError *error)
{
    NavQueryFilter *filter = &query->filter;
    if (nav_tile_of_ref(polygon) >= query->mesh->tile_count ||
        (uint32_t)polygon >= nav_tile_of(query->mesh, polygon)->data.polygons.count)
        return nav_fail(error, NAV_ERROR_INVALID, "the query's mesh has no such polygon");
    if (is_on == !nav_map_get(&filter->off, polygon))
        return NAV_OK;
    if (is_on)
        nav_map_remove(&filter->off, polygon);
    else if (!nav_map_set(&query->pool, &filter->off, polygon, query))
        return nav_fail_memory(error);
    query->is_resumable = false;
    nav_filter_forget_ground(filter);
    return NAV_OK;
}

bool nav_query_reachable(NavQuery *query, NavPoint from, NavPoint to)
{
    NavQueryFilter *filter = &query->filter;
    if (!from.polygon || !to.polygon || !nav_walkable_has(nav_filter_walkable(filter), from.polygon) ||
        !nav_filter_find_parts(filter, &query->pool))
        return false;
    return nav_filter_part(filter, from.polygon) == nav_filter_part(filter, to.polygon) ||
           (nav_filter_flood(filter, &query->pool, from.polygon) &&
            nav_filter_has_reached(filter, to.polygon));
}

uint32_t nav_query_area(const NavQuery *query, NavPoint point)
{
    return nav_area_of(query->mesh, point.polygon);
}
