/* Turns a search's result into a line on the ground. */
#include "query/path.h"

#include "base/error.h"
#include "query/query.h"

/* In metres: a point this near the line through its neighbours adds nothing. */
#define IN_LINE 1e-4

NavStatus nav_path_create(const NavAllocator *allocator, NavPath **path, NavError *error)
{
    NavPool pool = {.allocator = nav_allocator_or_default(allocator)};
    *path = nav_pool_allocate_zeroed(&pool, 1, sizeof **path);
    if (!*path)
        return nav_fail_memory(error);
    (*path)->pool = pool;
    return NAV_OK;
}

void nav_path_destroy(NavPath *path)
{
    if (path)
        nav_pool_clear(&path->pool);
}

static bool is_in_line(NavVec3 a, NavVec3 middle, NavVec3 b)
{
    NavVec3 along = nav_subtract(b, a), aside = nav_cross(along, nav_subtract(middle, a));
    return nav_dot(aside, aside) <= IN_LINE * IN_LINE * nav_dot(along, along);
}

static bool add_point(NavPath *path, NavPoints *points, NavVec3 point, bool in_plan)
{
    const NavPathLink *link = path->links.count ? &path->links.items[path->links.count - 1] : NULL;
    size_t first = link ? 1 + (in_plan ? link->corner : link->ground_point) : 0;
    if (points->count >= first + 2) {
        NavVec3 before = points->items[points->count - 2], latest = points->items[points->count - 1],
                next = point;
        if (in_plan)
            before.y = latest.y = next.y = 0;
        points->count -= is_in_line(before, latest, next);
    }
    return nav_push(&path->pool, points, point);
}

/* Notes where a leg passes over the edges of a polygon's triangles. */
static bool add_crossings(NavQuery *query, NavPolygonRef polygon, NavVec3 from, NavVec3 to)
{
    const NavTile *tile = nav_tile_of(query->mesh, polygon);
    const NavDraftPolygon *source = &tile->draft.polygons.items[(uint32_t)polygon];
    double x = to.x - from.x, z = to.z - from.z, length = nav_length(x, z), on_line = NAV_ON_EDGE * length;
    for (uint32_t i = 0; i < source->triangle_count; i++) {
        NavVec3 p[3];
        nav_tile_triangle_corners(tile, source->first_triangle + i, p);
        for (int k = 0; k < 3; k++) {
            NavVec3 a = p[k], b = p[k == 2 ? 0 : k + 1];
            double a_left = nav_plan_turn(from, to, a), b_left = nav_plan_turn(from, to, b);
            /* Each triangle gives the edge by which the leg leaves it. */
            if (a_left > on_line || (a_left < -on_line && b_left <= on_line))
                continue;
            NavVec3 at = a_left < -on_line ? nav_mix(a, b, a_left / (a_left - b_left)) : a;
            double ahead = (at.x - from.x) * x + (at.z - from.z) * z;
            if (ahead > on_line && ahead < length * length - on_line &&
                (!nav_push(&query->pool, &query->order,
                           (NavSortKey){ahead, (uint32_t)query->crossings.count}) ||
                 !nav_push(&query->pool, &query->crossings, at)))
                return false;
        }
    }
    return true;
}

/* Adds the points after the start of the leg that ends at a node. */
static bool add_leg(NavQuery *query, NavPath *path, uint32_t end, NavVec3 end_position)
{
    const NavSearchNode *nodes = query->search.nodes.items;
    NavVec3 from = nodes[nodes[end].parent].root;
    query->crossings.count = query->order.count = 0;
    for (uint32_t i = end; i == end || nodes[i].kind == NAV_NODE_CONE; i = nodes[i].parent)
        if (!add_crossings(query, nodes[i].via, from, nodes[end].root))
            return false;
    nav_sort_keys(query->order.items, query->order.count);
    for (size_t i = 0; i < query->order.count; i++) {
        NavVec3 at = query->crossings.items[query->order.items[i].index];
        if (!add_point(path, &path->ground, nav_lattice_to_world(at, query->mesh->settings.cell_size), false))
            return false;
    }
    return add_point(path, &path->ground, end_position, false) &&
           add_point(path, &path->corners, end_position, true);
}

static bool add_link(const NavQuery *query, NavPath *path, const NavPort *port, NavVec3 landing)
{
    const NavLink *link = &query->mesh->links.items[port->link];
    NavVec3 from = path->corners.items[path->corners.count - 1];
    path->cost += nav_rules_link_cost(&query->rules, link, from, landing);
    return nav_push(
               &path->pool, &path->links,
               (NavPathLink){path->corners.count - 1, path->ground.count - 1, port->is_reversed, *link}) &&
           nav_push(&path->pool, &path->corners, landing) && nav_push(&path->pool, &path->ground, landing);
}

static bool trace_back(NavQuery *query, NavPath *path, NavVec3 start, NavVec3 goal)
{
    const NavSearchNode *nodes = query->search.nodes.items;
    query->turns.count = 0;
    for (uint32_t i = query->search.arrival; nodes[i].kind != NAV_NODE_START; i = nodes[i].parent)
        if (nodes[i].kind != NAV_NODE_CONE && !nav_push(&query->pool, &query->turns, i))
            return false;
    if (!nav_push(&path->pool, &path->corners, start) || !nav_push(&path->pool, &path->ground, start))
        return false;
    while (query->turns.count > 0) {
        uint32_t turn = query->turns.items[--query->turns.count];
        NavVec3 place = nodes[turn].root, before = path->corners.items[path->corners.count - 1];
        if (nodes[turn].kind == NAV_NODE_CROSSING || nodes[turn].kind == NAV_NODE_DEPARTURE)
            nav_polygon_height(query->mesh, nodes[turn].via, place, &place.y);
        NavVec3 position =
            query->turns.count > 0 ? nav_lattice_to_world(place, query->mesh->settings.cell_size) : goal;
        if (nodes[turn].kind == NAV_NODE_LANDING) {
            if (!add_link(query, path, nodes[turn].port, position))
                return false;
            continue;
        }
        path->cost += nodes[turn].rate * nav_length(position.x - before.x, position.z - before.z);
        if (!add_leg(query, path, turn, position))
            return false;
    }
    return true;
}

void nav_path_finish(NavPath *path, bool is_complete)
{
    path->status = is_complete ? NAV_PATH_COMPLETE : NAV_PATH_PARTIAL;
    const NavVec3 *ground = path->ground.items;
    for (size_t i = 1; i < path->ground.count; i++)
        path->length += sqrt(nav_distance_squared(ground[i], ground[i - 1]));
}

void nav_path_clear(NavPath *path)
{
    path->status = NAV_PATH_INVALID;
    path->length = path->cost = 0;
    path->corners.count = path->ground.count = path->links.count = 0;
}

NavStatus nav_path_begin(NavPath *path, NavVec3 from, NavVec3 to, double snap_distance, NavError *error)
{
    nav_path_clear(path);
    if (!nav_is_finite(from) || !nav_is_finite(to) || !(snap_distance >= 0))
        return nav_fail(error, NAV_ERROR_INVALID,
                        "a path's ends must be finite, and its snap distance not negative");
    return NAV_OK;
}

static bool search(NavQuery *query, NavPoint start, NavPoint goal)
{
    return nav_search_run(&query->search, &query->rules,
                          (NavSearchEnd){nav_point_inside(query->mesh, start), start.polygon},
                          (NavSearchEnd){nav_point_inside(query->mesh, goal), goal.polygon});
}

/* Searches for the goal, or else for the nearest point that can be reached, which then becomes the goal. */
static bool search_toward(NavQuery *query, NavPoint start, NavPoint *goal, bool *is_complete)
{
    NavRules *rules = &query->rules;
    *is_complete = true;
    /* Finding the parts would take all of the mesh, at each carving. Most goals on the island need none. */
    if (!rules->has_parts &&
        nav_mesh_island(query->mesh, start.polygon) == nav_mesh_island(query->mesh, goal->polygon)) {
        if (!search(query, start, *goal))
            return false;
        if (query->search.arrival != NAV_NO_NODE_INDEX)
            return true;
    }
    if (!nav_rules_find_parts(rules, &query->pool))
        return false;
    if (nav_rules_part(rules, start.polygon) != nav_rules_part(rules, goal->polygon)) {
        if (!nav_rules_spread(rules, &query->pool, start.polygon))
            return false;
        *is_complete = nav_rules_has_reached(rules, goal->polygon);
    }
    if (!*is_complete)
        nav_find_nearest(rules, goal->position, INFINITY, true, goal);
    return search(query, start, *goal);
}

NavStatus nav_query_path(NavQuery *query, NavVec3 from, NavVec3 to, double snap_distance, NavPath *path,
                         NavError *error)
{
    NavStatus status = nav_path_begin(path, from, to, snap_distance, error);
    if (status != NAV_OK)
        return status;
    NavPoint start, goal;
    if (!nav_query_nearest(query, from, snap_distance, &start) ||
        !nav_query_nearest(query, to, snap_distance, &goal))
        return NAV_OK;
    bool is_complete;
    if (!search_toward(query, start, &goal, &is_complete))
        return nav_fail_memory(error);
    if (query->search.arrival == NAV_NO_NODE_INDEX)
        return nav_fail(error, NAV_ERROR_DAMAGED, "the mesh's polygons do not fit together");
    if (!trace_back(query, path, start.position, goal.position)) {
        nav_path_clear(path);
        return nav_fail_memory(error);
    }
    nav_path_finish(path, is_complete);
    return NAV_OK;
}

NavPathStatus nav_path_status(const NavPath *path)
{
    return path->status;
}

double nav_path_length(const NavPath *path)
{
    return path->length;
}

double nav_path_cost(const NavPath *path)
{
    return path->cost;
}

const NavVec3 *nav_path_corners(const NavPath *path, size_t *count)
{
    *count = path->corners.count;
    return path->corners.items;
}

const NavVec3 *nav_path_ground_points(const NavPath *path, size_t *count)
{
    *count = path->ground.count;
    return path->ground.items;
}

size_t nav_path_link_count(const NavPath *path)
{
    return path->links.count;
}

const NavPathLink *nav_path_link(const NavPath *path, size_t index)
{
    return &path->links.items[index];
}
