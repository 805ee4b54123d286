/* A carver's obstacles, and which of them carve. */
#include "carve/carver.h"

#include "base/error.h"
#include "carve/solid.h"

NavStatus nav_carver_create(const NavAllocator *allocator, NavCarver **carver, NavError *error)
{
    NavPool pool = {.allocator = nav_allocator_or_default(allocator)};
    *carver = nav_pool_allocate_zeroed(&pool, 1, sizeof **carver);
    if (!*carver)
        return nav_fail_memory(error);
    (*carver)->pool = pool;
    (*carver)->context.pool = &(*carver)->pool;
    return NAV_OK;
}

void nav_carver_release_tile(NavCarver *carver, NavCutTile *tile)
{
    nav_tile_unref(tile->baked);
    nav_tile_unref(tile->cut);
    nav_tile_unref(tile->stitched);
    nav_pool_release(&carver->pool, tile);
}

void nav_carver_destroy(NavCarver *carver)
{
    if (!carver)
        return;
    for (size_t i = 0; i < carver->tiles.capacity; i++)
        if (carver->tiles.entries[i].value)
            nav_carver_release_tile(carver, carver->tiles.entries[i].value);
    nav_mesh_unref(carver->cut);
    nav_mesh_unref(carver->carved);
    nav_pool_clear(&carver->pool);
}

bool nav_tracked_is_carving(const NavTrackedObstacle *tracked)
{
    return !tracked->is_removed && nav_stationary_carves(&tracked->stationary);
}

NavStatus nav_carver_set_obstacle(NavCarver *carver, uint64_t id, const NavObstacle *obstacle,
                                  NavError *error)
{
    NavStatus status = nav_obstacle_check(obstacle, error);
    if (status != NAV_OK)
        return status;
    NavObstacle resolved = nav_obstacle_resolve(obstacle);
    NavTrackedObstacle *tracked = nav_map_get(&carver->by_id, id);
    if (tracked) {
        tracked->has_changed |= nav_stationary_move(&tracked->stationary, &resolved);
        return NAV_OK;
    }
    tracked = nav_pool_allocate(&carver->pool, 1, sizeof *tracked);
    if (!tracked || !nav_reserve_more(&carver->pool, &carver->obstacles, 1) ||
        !nav_map_set(&carver->pool, &carver->by_id, id, tracked)) {
        nav_pool_release(&carver->pool, tracked);
        return nav_fail_memory(error);
    }
    *tracked = (NavTrackedObstacle){nav_stationary_start(&resolved), .has_changed = true};
    carver->obstacles.items[carver->obstacles.count++] = tracked;
    return NAV_OK;
}

NavStatus nav_carver_add_patch(NavCarver *carver, const NavVec3 *corners, size_t count, NavError *error)
{
    if (!corners || count < 3 || count > NAV_MAX_FOOTPRINT_CORNERS)
        return nav_fail(error, NAV_ERROR_INVALID, "corners must number from 3 to %d",
                        NAV_MAX_FOOTPRINT_CORNERS);
    for (size_t i = 0; i < count; i++)
        if (!nav_is_in_world(corners[i]))
            return nav_fail(error, NAV_ERROR_INVALID, "corners has one that is too far from the origin");
    NavTrackedObstacle *tracked = nav_pool_allocate(&carver->pool, 1, sizeof *tracked);
    NavVec3 *copy = nav_pool_copy(&carver->pool, corners, count, sizeof *corners);
    if (!tracked || !copy || !nav_push(&carver->pool, &carver->obstacles, tracked)) {
        nav_pool_release(&carver->pool, tracked);
        nav_pool_release(&carver->pool, copy);
        return nav_fail_memory(error);
    }
    NavObstacle carving = nav_obstacle_defaults();
    carving.flags = NAV_OBSTACLE_CARVES;
    *tracked = (NavTrackedObstacle){nav_stationary_start(&carving), .has_changed = true, .patch = copy,
                                    .patch_corners = count};
    return NAV_OK;
}

NavStatus nav_carver_set_door(NavCarver *carver, const NavDoor *resolved, NavError *error)
{
    NavObstacle obstacle = nav_door_as_obstacle(resolved);
    NavStatus status = nav_carver_set_obstacle(carver, resolved->id, &obstacle, error);
    if (status == NAV_OK)
        ((NavTrackedObstacle *)nav_map_get(&carver->by_id, resolved->id))->door = resolved->id;
    return status;
}

void nav_carver_sweep_obstacles(NavCarver *carver)
{
    size_t kept = 0;
    for (size_t i = 0; i < carver->obstacles.count; i++) {
        NavTrackedObstacle *tracked = carver->obstacles.items[i];
        if (tracked->is_removed && tracked->cutter.footprint.count == 0) {
            nav_pool_release(&carver->pool, tracked->cutter.footprint.items);
            nav_pool_release(&carver->pool, tracked->blocked.items);
            nav_pool_release(&carver->pool, tracked);
        } else {
            carver->obstacles.items[kept++] = tracked;
        }
    }
    carver->obstacles.count = kept;
}

void nav_carver_remove_obstacle(NavCarver *carver, uint64_t id)
{
    NavTrackedObstacle *tracked = nav_map_get(&carver->by_id, id);
    if (!tracked)
        return;
    nav_map_remove(&carver->by_id, id);
    tracked->is_removed = tracked->has_changed = true;
    /* A caller that never carves must not pile them up. */
    if (carver->obstacles.count > 2 * carver->by_id.count && tracked->cutter.footprint.count == 0)
        nav_carver_sweep_obstacles(carver);
}

void nav_carver_advance(NavCarver *carver, double seconds)
{
    for (size_t i = 0; i < carver->obstacles.count && seconds > 0; i++) {
        NavTrackedObstacle *tracked = carver->obstacles.items[i];
        tracked->has_changed |= nav_stationary_wait(&tracked->stationary, seconds);
    }
}

bool nav_carver_is_carving(const NavCarver *carver, uint64_t id)
{
    const NavTrackedObstacle *tracked = nav_map_get(&carver->by_id, id);
    return tracked && nav_tracked_is_carving(tracked);
}
