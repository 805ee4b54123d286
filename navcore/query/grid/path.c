/* Turns a search of a grid into a path. */
#include "base/error.h"
#include "query/grid/ground.h"
#include "query/query.h"

/* The cheapest step of those that came nearest to a position. */
static uint32_t nearest_step(const NavGridSearch *search, NavVec3 position)
{
    const NavGridStep *steps = search->steps.items;
    uint32_t best = 0;
    double least = INFINITY;
    for (uint32_t i = 0; i < search->steps.count; i++) {
        double distance = nav_distance_squared(nav_grid_position(search->grid, steps[i].node), position);
        if (distance < least || (distance == least && steps[i].cost < steps[best].cost)) {
            least = distance;
            best = i;
        }
    }
    return best;
}

/* Gives the step that reaches the goal, or else the nearest node that can be reached. */
static uint32_t search_toward(NavGridSearch *search, uint32_t start, uint32_t goal)
{
    NavVec3 wanted = nav_grid_position(search->grid, goal);
    if (search->grid->islands[start] != search->grid->islands[goal])
        goal = nav_grid_nearest_on_island(search, wanted, start);
    uint32_t arrival = nav_grid_search_run(search, start, goal);
    return arrival != NAV_NO_GRID_NODE ? arrival : nearest_step(search, wanted);
}

static double cost_of(const NavGridSearch *search, uint32_t node)
{
    return search->filter->costs[search->grid->nodes[node].area];
}

static void reverse(NavPoints *points)
{
    for (size_t i = 0; i < points->count / 2; i++) {
        NavVec3 swapped = points->items[i];
        points->items[i] = points->items[points->count - 1 - i];
        points->items[points->count - 1 - i] = swapped;
    }
}

static bool add_node(NavPath *path, NavVec3 position, bool is_corner)
{
    return nav_push(&path->pool, &path->ground, position) &&
           (!is_corner || nav_push(&path->pool, &path->corners, position));
}

static bool trace_back(const NavGridSearch *search, uint32_t arrival, NavPath *path)
{
    const NavGridStep *steps = search->steps.items;
    int onward = NAV_WAYS;
    for (uint32_t i = arrival, node = steps[i].node; i != 0;) {
        int way = steps[i].way;
        uint32_t before = nav_grid_step(search->grid, node, nav_way_back(way));
        if (!add_node(path, nav_grid_position(search->grid, node), way != onward))
            return false;
        path->cost += (cost_of(search, before) + cost_of(search, node)) / 2 * nav_step_length(way) *
                      search->grid->settings.node_size;
        onward = way;
        node = before;
        if (node == steps[steps[i].parent].node)
            i = steps[i].parent;
    }
    /* As on a mesh, a path has two ends even if they are one place. */
    do {
        if (!add_node(path, nav_grid_position(search->grid, steps[0].node), true))
            return false;
    } while (path->corners.count < 2);
    reverse(&path->corners);
    reverse(&path->ground);
    return true;
}

static bool find_path(NavGridSearch *search, NavVec3 from, NavVec3 to, double snap_distance, NavPath *path)
{
    uint32_t start = nav_grid_snap(search, from, snap_distance),
             goal = nav_grid_snap(search, to, snap_distance);
    if (start == NAV_NO_GRID_NODE || goal == NAV_NO_GRID_NODE)
        return !search->is_out_of_memory;
    uint32_t arrival = search_toward(search, start, goal);
    if (search->is_out_of_memory || !trace_back(search, arrival, path))
        return false;
    nav_path_finish(path, search->steps.items[arrival].node == goal);
    return true;
}

/* A step counts as crouched if its middle is. */
static bool list_crouches(NavQuery *query, NavPath *path)
{
    NavPathStretch step = {0, 0};
    for (size_t i = 1; query->mesh->has_crouch_ground && i < path->ground.count; i++) {
        const NavVec3 *ends = &path->ground.items[i - 1];
        step = (NavPathStretch){step.to, step.to + nav_plan_distance(ends[0], ends[1])};
        NavPoint middle = nav_find_foot(nav_filter_walkable(&query->filter), nav_mix(ends[0], ends[1], 0.5),
                                        query->mesh->settings.radius);
        if (middle.polygon && nav_is_crouch_ground(query->mesh, middle.polygon) &&
            !nav_push(&path->pool, &path->crouches, step))
            return false;
    }
    return true;
}

NavStatus nav_query_grid_path(NavQuery *query, const NavGridGraph *grid, NavVec3 from, NavVec3 to,
                              double snap_distance, NavPath *path, NavError *error)
{
    NavStatus status = nav_path_begin(path, from, to, snap_distance, error);
    if (status != NAV_OK)
        return status;
    if (!grid)
        return nav_fail(error, NAV_ERROR_INVALID, "a path on a grid needs a grid");
    if (nav_grid_search_begin(&query->grid_search, &query->pool, grid, &query->filter) &&
        find_path(&query->grid_search, from, to, snap_distance, path) && nav_list_grid_doors(query, path) &&
        list_crouches(query, path))
        return NAV_OK;
    nav_path_clear(path);
    return nav_fail_memory(error);
}
