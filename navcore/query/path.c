/* The path query, at once or in slices. An unreachable goal is replaced by the nearest point that can be
 * reached. */
#include "base/error.h"
#include "query/query.h"

#include <string.h>

NavStatus nav_path_create(const NavAllocator *allocator, NavPath **path, NavError *error)
{
    *path = nav_pool_create(allocator, sizeof **path);
    return *path ? NAV_OK : nav_fail_memory(error);
}

void nav_path_destroy(NavPath *path)
{
    if (path)
        nav_pool_clear(&path->pool);
}

void nav_path_set_corners_only(NavPath *path, bool is_corners_only)
{
    path->is_corners_only = is_corners_only;
}

void nav_path_finish(NavPath *path, bool is_complete)
{
    path->status = is_complete ? NAV_PATH_COMPLETE : NAV_PATH_PARTIAL;
    const NavVec3 *ground = path->ground.items;
    for (size_t i = 1; i < path->ground.count; i++)
        path->length += nav_distance(ground[i], ground[i - 1]);
}

void nav_path_clear(NavPath *path)
{
    path->status = NAV_PATH_INVALID;
    path->length = path->cost = 0;
    path->crouches.count = 0;
    path->corners.count = path->ground.count = path->links.count = path->doors.count = path->polygons.count =
        0;
}

static NavStatus check_ends(NavVec3 from, NavVec3 to, double snap_distance, NavError *error)
{
    if (!nav_is_finite(from) || !nav_is_finite(to) || !(snap_distance >= 0))
        return nav_fail(error, NAV_ERROR_INVALID,
                        "a path's ends must be finite, and its snap distance not negative");
    return NAV_OK;
}

NavStatus nav_path_begin(NavPath *path, NavVec3 from, NavVec3 to, double snap_distance, NavError *error)
{
    nav_path_clear(path);
    return check_ends(from, to, snap_distance, error);
}

static bool find_reachable_goal(NavQuery *query, NavPathRequest *request)
{
    NavQueryFilter *filter = &query->filter;
    if (!nav_filter_find_parts(filter, &query->pool))
        return false;
    if (nav_filter_part(filter, request->start.polygon) != nav_filter_part(filter, request->goal.polygon)) {
        if (!nav_filter_flood(filter, &query->pool, request->start.polygon))
            return false;
        request->is_complete = nav_filter_has_reached(filter, request->goal.polygon);
    }
    if (!request->is_complete)
        nav_give_point(nav_find_nearest_reached(filter, request->goal.position), &request->goal);
    request->is_reachable = true;
    return true;
}

static void begin_search(NavQuery *query, const NavPathRequest *request, bool turns_everywhere)
{
    NavSearchEnd goal = {nav_point_inside(query->mesh, request->goal), request->goal.polygon};
    nav_search_begin(&query->search, &query->filter, &goal);
    if (turns_everywhere)
        nav_search_turn_everywhere(&query->search);
    nav_search_add_start(
        &query->search, (NavSearchEnd){nav_point_inside(query->mesh, request->start), request->start.polygon},
        0);
}

/* Finding what can be reached reads the whole mesh, again after each carving, and most goals can do without.
 * So that waits for a search to fail, unless it is known already or the islands tell it. */
static bool should_check_reach(const NavQuery *query, const NavPathRequest *request)
{
    const NavMesh *mesh = query->mesh;
    return query->filter.has_links ||
           (mesh->links.count == 0 &&
            (query->filter.has_parts ||
             nav_mesh_island(mesh, request->start.polygon) != nav_mesh_island(mesh, request->goal.polygon)));
}

/* Leaves the goal without a polygon if either end has no mesh near it. */
static bool begin_request(NavQuery *query, NavPathRequest *request)
{
    NavWalkable walkable = nav_filter_walkable(&query->filter);
    request->start = nav_walkable_snap(walkable, request->from, request->snap_distance);
    request->goal = request->start.polygon ? nav_walkable_snap(walkable, request->to, request->snap_distance)
                                           : request->start;
    request->is_reachable = false;
    request->is_complete = true;
    if (!request->goal.polygon)
        return true;
    if (should_check_reach(query, request) && !find_reachable_goal(query, request))
        return false;
    begin_search(query, request, false);
    return true;
}

static NavStatus fill_path(NavQuery *query, const NavPathRequest *request, NavPath *path, NavError *error)
{
    if (query->search.arrival == NAV_NO_INDEX && !query->search.is_out_of_memory)
        return nav_fail(error, NAV_ERROR_DAMAGED, "the mesh's polygons do not fit together");
    if (query->search.is_out_of_memory || !nav_search_trace(&query->search, &query->corridor) ||
        !nav_append(&path->pool, &path->polygons, query->corridor.passed) ||
        !nav_project_corridor(query, path, request->start.position, request->goal.position) ||
        !nav_list_corridor_doors(query, path)) {
        nav_path_clear(path);
        return nav_fail_memory(error);
    }
    nav_path_finish(path, request->is_complete);
    return NAV_OK;
}

static NavStatus serve_request(NavQuery *query, NavPathRequest *request, size_t budget, NavPath *path,
                               bool *is_done, NavError *error)
{
    const NavSearch *search = &query->search;
    nav_path_clear(path);
    *is_done = true;
    if (!query->is_resumable && !begin_request(query, request))
        return nav_fail_memory(error);
    while (request->goal.polygon && (*is_done = nav_search_run(&query->search, &budget))) {
        if (search->arrival != NAV_NO_INDEX || search->is_out_of_memory || search->turns_everywhere)
            return fill_path(query, request, path, error);
        bool has_missed = request->is_reachable;
        if (!has_missed && !find_reachable_goal(query, request))
            return nav_fail_memory(error);
        begin_search(query, request, has_missed);
    }
    return NAV_OK;
}

NavStatus nav_query_path(NavQuery *query, NavVec3 from, NavVec3 to, double snap_distance, NavPath *path,
                         NavError *error)
{
    NavStatus status = nav_path_begin(path, from, to, snap_distance, error);
    if (status != NAV_OK)
        return status;
    NavPathRequest request = {from, to, .snap_distance = snap_distance};
    bool is_done;
    query->is_resumable = false;
    return serve_request(query, &request, SIZE_MAX, path, &is_done, error);
}

NavStatus nav_query_begin_path(NavQuery *query, NavVec3 from, NavVec3 to, double snap_distance,
                               NavError *error)
{
    NavStatus status = check_ends(from, to, snap_distance, error);
    query->sliced = (NavPathRequest){from, to, .snap_distance = snap_distance};
    query->has_sliced = status == NAV_OK;
    query->is_resumable = false;
    return status;
}

NavStatus nav_query_continue_path(NavQuery *query, size_t budget, NavPath *path, bool *is_done,
                                  NavError *error)
{
    if (!query->has_sliced) {
        nav_path_clear(path);
        *is_done = true;
        return nav_fail(error, NAV_ERROR_INVALID, "no path has been begun");
    }
    NavStatus status = serve_request(query, &query->sliced, budget, path, is_done, error);
    query->has_sliced = query->is_resumable = !*is_done;
    return status;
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

const NavPolygonRef *nav_path_polygons(const NavPath *path, size_t *count)
{
    *count = path->polygons.count;
    return path->polygons.items;
}

size_t nav_path_link_count(const NavPath *path)
{
    return path->links.count;
}

const NavPathLink *nav_path_link(const NavPath *path, size_t index)
{
    return &path->links.items[index];
}
