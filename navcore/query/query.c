#include "query/query.h"

#include "base/error.h"
#include "mesh/ranges.h"

NavStatus nav_query_create(NavMesh *mesh, const NavAllocator *allocator, NavQuery **query, NavError *error)
{
    *query = NULL;
    if (!mesh)
        return nav_fail(error, NAV_ERROR_INVALID, "a query needs a mesh");
    NavPool pool = {.allocator = nav_allocator_or_default(allocator)};
    NavQuery *made = nav_pool_allocate_zeroed(&pool, 1, sizeof *made);
    if (!made)
        return nav_fail_memory(error);
    made->pool = pool;
    made->mesh = nav_mesh_ref(mesh);
    made->search.pool = &made->pool;
    made->rules.filter = nav_filter_defaults();
    nav_rules_set_mesh(&made->rules, mesh);
    *query = made;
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
    if (mesh != old)
        nav_graph_invalidate(&query->bidirectional.graph);
    query->mesh = nav_mesh_ref(mesh);
    nav_rules_set_mesh(&query->rules, mesh);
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
    return NAV_OK;
}

NavStatus nav_query_set_filter(NavQuery *query, const NavFilter *filter, NavError *error)
{
    NavFilter whole;
    NavStatus status = nav_filter_read(&whole, filter, error);
    if (status != NAV_OK)
        return status;
    query->rules.filter = whole;
    nav_rules_set_mesh(&query->rules, query->mesh);
    return NAV_OK;
}

NavStatus nav_query_switch_link(NavQuery *query, uint64_t id, bool is_on, NavError *error)
{
    static const bool states[] = {false, true};
    return nav_map_set(&query->pool, &query->rules.switches, id, (void *)&states[is_on])
               ? NAV_OK
               : nav_fail_memory(error);
}

void nav_query_reset_link(NavQuery *query, uint64_t id)
{
    nav_map_remove(&query->rules.switches, id);
}

bool nav_query_reachable(NavQuery *query, NavPoint from, NavPoint to)
{
    NavRules *rules = &query->rules;
    if (!from.polygon || !to.polygon || !nav_rules_allow(rules, from.polygon) ||
        !nav_rules_find_parts(rules, &query->pool))
        return false;
    return nav_rules_part(rules, from.polygon) == nav_rules_part(rules, to.polygon) ||
           (nav_rules_flood(rules, &query->pool, from.polygon) && nav_rules_has_reached(rules, to.polygon));
}

uint32_t nav_query_area(const NavQuery *query, NavPoint point)
{
    return nav_rules_area(&query->rules, point.polygon);
}
