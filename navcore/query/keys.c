/* Where a key is picked up: on the ground that it snaps to, and on the floor beside the table that it is on.
 */
#include "query/grid/ground.h"
#include "query/query.h"

#include <navcore/agent.h>
#include <string.h>

static double arm_of(const NavSettings *settings)
{
    return settings->radius + NAV_KEY_REACH;
}

static double farthest_ground(const NavSettings *settings)
{
    return nav_max(NAV_SNAP_DISTANCE, nav_length(arm_of(settings), settings->height));
}

/* The ground at a key. */
typedef struct KeyGround {
    NavPoint points[NAV_MAX_KEY_GROUND];
    size_t count;
    NavSnapView view; /* of the floor below, from all of which it is taken; its arm is 0 if there is none */
} KeyGround;

static bool is_within_height(const NavMesh *mesh, NavPoint floor, NavVec3 key)
{
    return floor.polygon && (!nav_is_crouch_ground(mesh, floor.polygon) ||
                             key.y - floor.position.y <= nav_settings_least_height(&mesh->settings));
}

static bool add_floor(NavWalkable walkable, NavSnapView *view, KeyGround *ground)
{
    NavPoint floor = nav_walkable_nearest_seen(walkable, view, farthest_ground(&walkable.mesh->settings));
    if (!is_within_height(walkable.mesh, floor, view->position))
        return false;
    ground->points[ground->count++] = floor;
    return true;
}

static KeyGround find_ground(NavWalkable walkable, NavVec3 key)
{
    const NavSettings *settings = &walkable.mesh->settings;
    KeyGround ground = {.points = {nav_walkable_snap(walkable, key, NAV_SNAP_DISTANCE)}};
    ground.count = ground.points[0].polygon != 0;
    /* Where there is ground to climb to, it must be within arm's length to spare the climb. */
    bool is_on_ground = ground.count > 0 && key.y - ground.points[0].position.y <= settings->step_height;
    NavSnapView view = {.mesh = walkable.mesh,
                        .position = key,
                        .doors = walkable.doors,
                        .arm = is_on_ground ? arm_of(settings) : NAV_SNAP_DISTANCE};
    if (!add_floor(walkable, &view, &ground))
        return ground;
    NavVec3 nearest = ground.points[ground.count - 1].position;
    if (!is_on_ground)
        view.arm = nav_max(arm_of(settings), nav_plan_distance(key, nearest) + NAV_KEY_REACH / 2);
    ground.view = view;
    /* A counter may stand between two rooms. */
    view.away = nav_plan_offset(key, nearest);
    add_floor(walkable, &view, &ground);
    return ground;
}

static NavVec3 nearest_on_leg(NavVec3 from, NavVec3 to, NavVec3 point)
{
    NavVec3 way = nav_subtract(to, from);
    return nav_mix(from, to,
                   nav_clamp(nav_dot(nav_subtract(point, from), way) / (nav_dot(way, way) + 1e-30), 0, 1));
}

bool nav_walkable_reaches_key(NavWalkable walkable, NavVec3 from, NavVec3 to, NavVec3 key)
{
    const NavSettings *settings = &walkable.mesh->settings;
    double arm = arm_of(settings), farthest = arm + farthest_ground(settings);
    if (!(nav_distance_squared(nearest_on_leg(from, to, key), key) <= farthest * farthest))
        return false;
    KeyGround ground = find_ground(walkable, key);
    for (size_t i = 0; i < ground.count; i++) {
        NavVec3 nearest = nearest_on_leg(from, to, ground.points[i].position);
        if (nav_distance(nearest, ground.points[i].position) <= arm &&
            nav_can_step(walkable, nav_find_foot(walkable, nearest, settings->radius / 2), ground.points[i],
                         settings->cell_size / 8))
            return true;
    }
    if (ground.view.arm == 0)
        return false;
    NavPoint floor = nav_find_foot(walkable, nearest_on_leg(from, to, key), settings->radius / 2);
    return is_within_height(walkable.mesh, floor, key) && nav_snap_view_sees(&ground.view, floor.position);
}

size_t nav_query_key_ground(NavQuery *query, NavVec3 key, NavPoint ground[NAV_MAX_KEY_GROUND])
{
    KeyGround found = find_ground(nav_filter_walkable(&query->filter), key);
    memcpy(ground, found.points, found.count * sizeof *ground);
    return found.count;
}

bool nav_query_reaches_key(NavQuery *query, NavVec3 from, NavVec3 to, NavVec3 key)
{
    return nav_walkable_reaches_key(nav_filter_walkable(&query->filter), from, to, key);
}
