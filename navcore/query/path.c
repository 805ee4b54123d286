/* The path query. Islands are known beforehand, so an unreachable goal is replaced by the nearest reachable
 * point with no search that floods the mesh. */
#include "base/error.h"
#include "query/query.h"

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
    const NavSearchEnd ends[] = {{nav_point_inside(query->mesh, start), start.polygon},
                                 {nav_point_inside(query->mesh, goal), goal.polygon}};
    return nav_find_corridor(query, ends);
}

/* Searches for the goal, or else for the nearest point that can be reached, which then becomes the goal. */
static bool search_toward(NavQuery *query, NavPoint start, NavPoint *goal, bool *is_complete)
{
    NavQueryFilter *filter = &query->filter;
    *is_complete = true;
    /* Finding the parts reads the whole mesh, again after each carving, and most goals on the start's island
     * can do without. */
    if (!filter->has_parts &&
        nav_mesh_island(query->mesh, start.polygon) == nav_mesh_island(query->mesh, goal->polygon)) {
        if (!search(query, start, *goal))
            return false;
        if (query->corridor.legs.count > 0)
            return true;
    }
    if (!nav_filter_find_parts(filter, &query->pool))
        return false;
    if (nav_filter_part(filter, start.polygon) != nav_filter_part(filter, goal->polygon)) {
        if (!nav_filter_flood(filter, &query->pool, start.polygon))
            return false;
        *is_complete = nav_filter_has_reached(filter, goal->polygon);
    }
    if (!*is_complete)
        nav_give_point(nav_find_nearest_reached(filter, goal->position), goal);
    return search(query, start, *goal);
}

NavStatus nav_query_path(NavQuery *query, NavVec3 from, NavVec3 to, double snap_distance, NavPath *path,
                         NavError *error)
{
    NavStatus status = nav_path_begin(path, from, to, snap_distance, error);
    if (status != NAV_OK)
        return status;
    NavPoint start = nav_walkable_snap(nav_filter_walkable(&query->filter), from, snap_distance);
    NavPoint goal =
        start.polygon ? nav_walkable_snap(nav_filter_walkable(&query->filter), to, snap_distance) : start;
    if (!goal.polygon)
        return NAV_OK;
    bool is_complete;
    if (!search_toward(query, start, &goal, &is_complete))
        return nav_fail_memory(error);
    if (query->corridor.legs.count == 0)
        return nav_fail(error, NAV_ERROR_DAMAGED, "the mesh's polygons do not fit together");
    if (!nav_project_corridor(query, path, start.position, goal.position)) {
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
