/* A door's defaults, ranges and shape. */
#include "base/error.h"
#include "mesh/doors.h"

#include <string.h>

/* Of its width: how far it slides or rises. The rest shows that it is there. */
#define TRAVEL 0.92

void nav_door_init(NavDoor *door, size_t size)
{
    NavDoor defaults = {.transform = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}, .open_time = 1};
    nav_write_sized(door, size, &defaults, sizeof defaults);
}

NavDoor nav_door_resolve(const NavDoor *door)
{
    NavDoor whole = nav_door_defaults();
    nav_read_sized(&whole, sizeof whole, door);
    return whole;
}

NavStatus nav_door_check(const NavDoor *door, NavError *error)
{
    if (!door || door->size < sizeof door->size)
        return nav_fail(error, NAV_ERROR_INVALID, "size is not set: start from nav_door_defaults()");
    NavDoor whole = nav_door_resolve(door);
    if (whole.id == 0)
        return nav_fail(error, NAV_ERROR_INVALID, "id must not be 0");
    for (int i = 0; i < 12; i++)
        if (!(fabs(whole.transform[i / 4][i % 4]) <= 4 * NAV_MAX_PLAN_COORDINATE))
            return nav_fail(error, NAV_ERROR_INVALID, "transform is too large or too far from the origin");
    if (!(whole.open_time >= 0 && whole.open_time <= NAV_MAX_OPEN_TIME))
        return nav_fail(error, NAV_ERROR_INVALID, "open_time must be from 0 to %d, not %.7g",
                        NAV_MAX_OPEN_TIME, whole.open_time);
    if (whole.state > NAV_DOOR_LOCKED)
        return nav_fail(error, NAV_ERROR_INVALID, "state is not one that this library knows");
    if (whole.motion > NAV_DOOR_RISES)
        return nav_fail(error, NAV_ERROR_INVALID, "motion is not one that this library knows");
    return NAV_OK;
}

/* FNV-1a, cut to 48 bits so that a script's doubles hold it. */
uint64_t nav_name_id(const char *name)
{
    if (!name || !*name)
        return 0;
    uint64_t hash = 0xcbf29ce484222325;
    for (; *name; name++)
        hash = (hash ^ (unsigned char)*name) * 0x100000001b3;
    hash = (hash ^ hash >> 48) & 0xffffffffffff;
    return hash + (hash == 0);
}

NavObstacle nav_door_as_obstacle(const NavDoor *resolved)
{
    NavObstacle obstacle = {.size = sizeof obstacle, .shape = NAV_OBSTACLE_BOX, .flags = NAV_OBSTACLE_CARVES};
    memcpy(obstacle.transform, resolved->transform, sizeof obstacle.transform);
    return obstacle;
}

static NavVec3 column_of(const NavDoor *door, int k)
{
    return (NavVec3){door->transform[0][k], door->transform[1][k], door->transform[2][k]};
}

static int find_upright_axis(const NavDoor *door)
{
    int upright = 1;
    for (int k = 0; k < 3; k += 2)
        if (fabs(door->transform[1][k]) * nav_norm(column_of(door, upright)) >
            fabs(door->transform[1][upright]) * nav_norm(column_of(door, k)))
            upright = k;
    return upright;
}

static NavVec3 find_width(const NavDoor *door)
{
    int upright = find_upright_axis(door);
    NavVec3 one = column_of(door, upright == 0), other = column_of(door, upright == 2 ? 1 : 2);
    return nav_norm(one) >= nav_norm(other) ? one : other;
}

NavMeshDoor nav_mesh_door_of(const NavDoor *resolved)
{
    NavObstacle obstacle = nav_door_as_obstacle(resolved);
    NavVec2 width = nav_to_plan(find_width(resolved));
    return (NavMeshDoor){*resolved, nav_convex_of(&obstacle), nav_vec2_normalize(width),
                         nav_vec2_length(width) / 2};
}

double nav_door_crossing(const NavMeshDoor *door, double radius, NavVec2 from, NavVec2 to)
{
    NavVec2 start = nav_vec2_sub(from, nav_to_plan(door->solid.centre)), way = nav_vec2_sub(to, from);
    double before = nav_vec2_cross(door->along, start),
           after = nav_vec2_cross(door->along, nav_vec2_sub(to, nav_to_plan(door->solid.centre)));
    if ((before < 0) == (after < 0))
        return -1;
    double t = before / (before - after);
    return fabs(nav_vec2_dot(door->along, nav_vec2_add_scaled(start, way, t))) < door->half_width + radius
               ? t
               : -1;
}

static NavVec3 scaled(NavVec3 vector, double factor)
{
    return (NavVec3){vector.x * factor, vector.y * factor, vector.z * factor};
}

/* About a unit axis. */
static NavVec3 turn(NavVec3 vector, NavVec3 axis, double angle)
{
    return nav_add(nav_mix(scaled(axis, nav_dot(axis, vector)), vector, nav_cos(angle)),
                   scaled(nav_cross(axis, vector), nav_sin(angle)));
}

static void swing(NavVec3 columns[4], NavVec3 to_hinge, NavVec3 axis, double angle)
{
    axis = scaled(axis, 1 / nav_max(nav_norm(axis), 1e-12));
    for (int k = 0; k < 3; k++)
        columns[k] = turn(columns[k], axis, angle);
    columns[3] = nav_subtract(nav_add(columns[3], to_hinge), turn(to_hinge, axis, angle));
}

void nav_door_get_leaf(const NavDoor *door, double share, double transform[3][4])
{
    NavDoor whole = nav_door_resolve(door);
    NavVec3 columns[4];
    for (int k = 0; k < 4; k++)
        columns[k] = column_of(&whole, k);
    double hand = whole.flags & NAV_DOOR_REVERSED ? -1 : 1;
    NavVec3 width = find_width(&whole), up = columns[find_upright_axis(&whole)];
    up = scaled(up, up.y < 0 ? -1 : 1);
    if (whole.motion == NAV_DOOR_SLIDES)
        columns[3] = nav_add(columns[3], scaled(width, -hand * TRAVEL * fabs(share)));
    else if (whole.motion == NAV_DOOR_RISES)
        columns[3] = nav_add(columns[3], scaled(up, TRAVEL * fabs(share)));
    else if (nav_norm(up) * 4 < nav_norm(width)) /* a hatch, which can only swing upward */
        swing(columns, scaled(width, -hand / 2), nav_cross(width, up), hand * fabs(share) * NAV_PI / 2);
    else
        swing(columns, scaled(width, -hand / 2), up, hand * share * NAV_PI / 2);
    for (int k = 0; k < 4; k++) {
        transform[0][k] = columns[k].x;
        transform[1][k] = columns[k].y;
        transform[2][k] = columns[k].z;
    }
}

bool nav_door_cast_ray(const NavDoor *door, NavVec3 from, NavVec3 to, double *t)
{
    NavVec3 start = nav_subtract(from, column_of(door, 3)), way = nav_subtract(to, from);
    double enters = 0, leaves = 1;
    for (int k = 0; k < 3 && enters <= leaves; k++) {
        NavVec3 normal = nav_cross(column_of(door, (k + 1) % 3), column_of(door, (k + 2) % 3));
        double half = fabs(nav_dot(normal, column_of(door, k))) / 2;
        double at = nav_dot(normal, start), rate = nav_dot(normal, way);
        if (rate == 0 && !(fabs(at) < half))
            return false;
        if (rate == 0)
            continue;
        enters = nav_max(enters, -at / rate - half / fabs(rate));
        leaves = nav_min(leaves, -at / rate + half / fabs(rate));
    }
    if (!(enters <= leaves) || !nav_is_finite(way))
        return false;
    if (t)
        *t = enters;
    return true;
}
