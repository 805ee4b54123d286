#include "sim/world/obstacles.h"
#include "carve/solid.h"
#include "sim/world/agent-types.h"

static void update_footprint(NavSimObstacle *obstacle)
{
    obstacle->solid = nav_convex_of(&obstacle->now);
    NavVec3 corners[NAV_SIM_FOOTPRINT_CORNERS];
    obstacle->corner_count =
        (uint32_t)nav_convex_footprint(&obstacle->solid, 0, corners, NAV_SIM_FOOTPRINT_CORNERS);
    obstacle->box = nav_bounds_empty();
    for (uint32_t i = 0; i < obstacle->corner_count; i++) {
        obstacle->footprint[i] = nav_to_plan(corners[i]);
        nav_bounds_add(&obstacle->box, corners[i]);
    }
    obstacle->box.max.y = 2 * obstacle->solid.centre.y - obstacle->box.min.y;
}

/* The obstacle as its stationary timer sees it. One that does not carve is cut out for detours only while at
 * rest. */
static NavObstacle as_timed(const NavSimObstacle *obstacle)
{
    NavObstacle timed = obstacle->now;
    if (!(timed.flags & NAV_OBSTACLE_CARVES))
        timed.flags |= NAV_OBSTACLE_CARVES_ONLY_STATIONARY;
    return timed;
}

static void note_change(NavSim *sim, NavSimObstacle *obstacle, bool has_moved, double seconds)
{
    NavStationaryTimer *stationary = &obstacle->stationary;
    bool was_carving = nav_stationary_carves(stationary), was_still = nav_is_stationary(stationary);
    bool has_new_anchor = nav_stationary_wait(stationary, seconds);
    if (has_moved) {
        NavObstacle timed = as_timed(obstacle);
        has_new_anchor |= nav_stationary_move(stationary, &timed);
        update_footprint(obstacle);
    }
    bool cuts = was_carving || nav_stationary_carves(stationary);
    if (has_new_anchor && (cuts || was_still || nav_is_stationary(stationary)))
        nav_sim_invalidate_carvings(sim, cuts);
}

static bool has_same_transform(const NavObstacle *a, const NavObstacle *b)
{
    bool is_same = true;
    for (int i = 0; i < 12; i++)
        is_same &= a->transform[i / 4][i % 4] == b->transform[i / 4][i % 4];
    return is_same;
}

/* One that has travelled stays where it has got to, unless it is given another place or no route. */
static void change(NavSim *sim, NavSimObstacle *obstacle, const NavObstacle *resolved, uint64_t route)
{
    NavObstacle now = *resolved;
    for (int row = 0; row < 3 && route && has_same_transform(resolved, &obstacle->given); row++)
        now.transform[row][3] = obstacle->now.transform[row][3];
    if ((now.flags ^ obstacle->now.flags) & NAV_OBSTACLE_OFF)
        nav_sim_invalidate_carvings(sim, false);
    obstacle->now = now;
    obstacle->has_begun &= route == obstacle->route;
    note_change(sim, obstacle, true, 0);
}

NavStatus nav_sim_set_obstacle(NavSim *sim, uint64_t id, const NavObstacle *obstacle, uint64_t route,
                               double speed, NavError *error)
{
    if (nav_check_id(id, error) != NAV_OK || nav_obstacle_check(obstacle, error) != NAV_OK)
        return NAV_ERROR_INVALID;
    if (!(speed >= 0 && speed <= NAV_MAX_OBSTACLE_SPEED))
        return nav_fail(error, NAV_ERROR_INVALID, "speed must be from 0 to %.0f, not %.7g",
                        NAV_MAX_OBSTACLE_SPEED, speed);
    NavObstacle resolved = nav_obstacle_resolve(obstacle);
    NavSimObstacle *known = nav_find(&sim->obstacles, id);
    if (known) {
        change(sim, known, &resolved, route);
    } else {
        if (!nav_reserve_more(&sim->pool, &sim->obstacles, 1))
            return nav_fail_memory(error);
        known = nav_insert(&sim->obstacles, id);
        known->number = ++sim->added;
        known->now = resolved;
        NavObstacle timed = as_timed(known);
        known->stationary = nav_stationary_start(&timed);
        update_footprint(known);
        nav_sim_invalidate_carvings(sim, nav_stationary_carves(&known->stationary));
    }
    known->given = resolved;
    known->route = route;
    known->speed = speed;
    return NAV_OK;
}

void nav_sim_remove_obstacle(NavSim *sim, uint64_t id)
{
    NavSimObstacle *obstacle = nav_find(&sim->obstacles, id);
    if (!obstacle)
        return;
    nav_sim_invalidate_carvings(sim, nav_stationary_carves(&obstacle->stationary));
    nav_erase(&sim->obstacles, obstacle);
}

const NavObstacle *nav_sim_obstacle(const NavSim *sim, uint64_t id)
{
    const NavSimObstacle *obstacle = nav_find(&sim->obstacles, id);
    return obstacle ? &obstacle->now : NULL;
}

/* How far its foot goes in this tick. */
static NavVec3 travel(const NavSim *sim, NavSimObstacle *obstacle)
{
    const NavSimRoute *route = nav_find(&sim->routes, obstacle->route);
    if (!route || obstacle->corner_count == 0)
        return (NavVec3){0, 0, 0};
    if (!obstacle->has_begun)
        obstacle->cursor = nav_route_cursor_start(route, nav_hash(sim->seed, obstacle->number));
    obstacle->has_begun = true;
    NavVec3 foot = {obstacle->now.transform[0][3], obstacle->box.min.y, obstacle->now.transform[2][3]};
    bool is_there =
        obstacle->cursor.is_waiting || nav_distance(foot, route->points[obstacle->cursor.point]) < 1e-6;
    if (is_there && !nav_route_cursor_wait(&obstacle->cursor, route, route->waits[obstacle->cursor.point]))
        return (NavVec3){0, 0, 0};
    NavVec3 direction = nav_subtract(route->points[obstacle->cursor.point], foot);
    double share = nav_min(obstacle->speed * NAV_TICK / nav_max(nav_norm(direction), 1e-9), 1);
    return (NavVec3){direction.x * share, direction.y * share, direction.z * share};
}

void nav_sim_move_obstacles(NavSim *sim)
{
    for (size_t i = 0; i < sim->obstacles.count; i++) {
        NavSimObstacle *obstacle = &sim->obstacles.items[i];
        NavVec3 step = travel(sim, obstacle);
        obstacle->now.transform[0][3] += step.x;
        obstacle->now.transform[1][3] += step.y;
        obstacle->now.transform[2][3] += step.z;
        obstacle->velocity = nav_vec2_scale(nav_to_plan(step), NAV_TICKS_PER_SECOND);
        note_change(sim, obstacle, nav_dot(step, step) > 0, NAV_TICK);
    }
}
