/* Obstacles, which may travel along routes. */
#include "carve/solid.h"
#include "sim/world.h"

static void outline(NavProp *prop)
{
    prop->solid = nav_solid_of(&prop->now);
    NavVec3 corners[NAV_PROP_CORNERS];
    prop->corner_count = (uint32_t)nav_solid_footprint(&prop->solid, 0, corners, NAV_PROP_CORNERS);
    prop->box = nav_bounds_empty();
    for (uint32_t i = 0; i < prop->corner_count; i++) {
        prop->outline[i] = nav_to_plan(corners[i]);
        nav_bounds_add(&prop->box, corners[i]);
    }
    prop->box.max.y = 2 * prop->solid.centre.y - prop->box.min.y;
}

/* One that does not carve is cut out for detours only once it is at rest, and then just where it is. */
static NavObstacle as_timed(const NavProp *prop)
{
    NavObstacle timed = prop->now;
    if (!(timed.flags & NAV_OBSTACLE_CARVES))
        timed.flags |= NAV_OBSTACLE_CARVES_ONLY_STATIONARY;
    return timed;
}

static void note_change(NavSim *sim, NavProp *prop, bool has_moved, double seconds)
{
    NavStationaryTimer *stationary = &prop->stationary;
    bool was_carving = nav_stationary_carves(stationary), was_still = nav_is_stationary(stationary);
    bool has_new_anchor = nav_stationary_wait(stationary, seconds);
    if (has_moved) {
        NavObstacle timed = as_timed(prop);
        has_new_anchor |= nav_stationary_move(stationary, &timed);
        outline(prop);
    }
    bool cuts = was_carving || nav_stationary_carves(stationary);
    if (has_new_anchor && (cuts || was_still || nav_is_stationary(stationary)))
        nav_sim_spoil_carvings(sim, cuts);
}

static bool has_same_transform(const NavObstacle *a, const NavObstacle *b)
{
    bool is_same = true;
    for (int i = 0; i < 12; i++)
        is_same &= a->transform[i / 4][i % 4] == b->transform[i / 4][i % 4];
    return is_same;
}

/* One that has travelled stays where it has got to, unless it is given another place or no route. */
static void change(NavSim *sim, NavProp *prop, const NavObstacle *resolved, uint64_t route)
{
    NavObstacle now = *resolved;
    for (int row = 0; row < 3 && route && has_same_transform(resolved, &prop->given); row++)
        now.transform[row][3] = prop->now.transform[row][3];
    prop->now = now;
    prop->has_begun &= route == prop->route;
    note_change(sim, prop, true, 0);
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
    NavProp *prop = nav_find(&sim->props, id);
    if (prop) {
        change(sim, prop, &resolved, route);
    } else {
        if (!nav_reserve_more(&sim->pool, &sim->props, 1))
            return nav_fail_memory(error);
        prop = nav_insert(&sim->props, id);
        prop->now = resolved;
        NavObstacle timed = as_timed(prop);
        prop->stationary = nav_stationary_start(&timed);
        outline(prop);
        nav_sim_spoil_carvings(sim, nav_stationary_carves(&prop->stationary));
    }
    prop->given = resolved;
    prop->route = route;
    prop->speed = speed;
    return NAV_OK;
}

void nav_sim_remove_obstacle(NavSim *sim, uint64_t id)
{
    NavProp *prop = nav_find(&sim->props, id);
    if (!prop)
        return;
    nav_sim_spoil_carvings(sim, nav_stationary_carves(&prop->stationary));
    nav_erase(&sim->props, prop);
}

const NavObstacle *nav_sim_obstacle(const NavSim *sim, uint64_t id)
{
    const NavProp *prop = nav_find(&sim->props, id);
    return prop ? &prop->now : NULL;
}

/* How far its foot goes in this tick. */
static NavVec3 travel(const NavSim *sim, NavProp *prop)
{
    const NavSimRoute *route = nav_find(&sim->routes, prop->route);
    if (!route || prop->corner_count == 0)
        return (NavVec3){0, 0, 0};
    if (!prop->has_begun)
        prop->tour = nav_tour_start(route, nav_hash(~sim->seed, prop->id));
    prop->has_begun = true;
    NavVec3 foot = {prop->now.transform[0][3], prop->box.min.y, prop->now.transform[2][3]};
    bool is_there = prop->tour.is_waiting || nav_distance(foot, route->points[prop->tour.point]) < 1e-6;
    if (is_there && !nav_tour_linger(&prop->tour, route, route->waits[prop->tour.point]))
        return (NavVec3){0, 0, 0};
    NavVec3 way = nav_subtract(route->points[prop->tour.point], foot);
    double share = nav_min(prop->speed * NAV_TICK / nav_max(sqrt(nav_dot(way, way)), 1e-9), 1);
    return (NavVec3){way.x * share, way.y * share, way.z * share};
}

void nav_sim_move_props(NavSim *sim)
{
    for (size_t i = 0; i < sim->props.count; i++) {
        NavProp *prop = &sim->props.items[i];
        NavVec3 step = travel(sim, prop);
        prop->now.transform[0][3] += step.x;
        prop->now.transform[1][3] += step.y;
        prop->now.transform[2][3] += step.z;
        prop->velocity = nav_vec2_scale(nav_to_plan(step), NAV_TICKS_PER_SECOND);
        note_change(sim, prop, nav_dot(step, step) > 0, NAV_TICK);
    }
}
