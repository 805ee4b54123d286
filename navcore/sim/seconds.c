/* Times a path by moving a point along it as locomotion/ would move an agent, but a leg at a time and in
 * closed form: it loses its sideways speed, speeds up, cruises, and brakes for what lies ahead. Speeds and
 * lengths are in plan, as in the simulation.
 *
 * A kind of link has its time in locomotion/pace.c. What else holds an agent up is a term of
 * nav_path_leg_seconds(). */
#include "query/query.h"
#include "sim/locomotion/pace.h"
#include "sim/world/agent.h"

#include <navcore/timing.h>

#define DEGREES (180 / NAV_PI)
#define FAR_CORNER 1e6 /* in metres */
#define DOOR_REACH 1.5 /* in its radii */
#define LEAST_TURN 2.0 /* in degrees: of a step of turn_on_foot() */

enum {
    MOST_TURN_STEPS = 400
};

typedef struct Estimate {
    NavAgent agent;
    double radius, braking;
    const NavPath *path;
    const NavVec3 *onward; /* or NULL */
    size_t next_link, next_crouch;
    double crouch_speed, walked; /* the latter as in a NavPathStretch */
    double run_left; /* from the corner that it is heading for to where it stops; it may be negative */
    NavVec2 at, velocity;
    double yaw; /* in radians */
    double seconds;
} Estimate;

static bool start_estimate(Estimate *estimate, const NavAgent *agent)
{
    NavAgent defaults = nav_agent_defaults();
    if (agent && nav_agent_check(agent, NULL) != NAV_OK)
        return false;
    *estimate = (Estimate){.agent = nav_agent_resolve(agent ? agent : &defaults)};
    estimate->braking = NAV_BRAKING_SHARE * estimate->agent.acceleration;
    estimate->yaw = estimate->agent.yaw / DEGREES;
    return estimate->agent.speed > 0 && estimate->agent.acceleration > 0;
}

/* Goes straight from `speed`, which becomes that at the end, where it is at most `limit`. */
static double run_straight(const Estimate *estimate, double length, double *speed, double limit)
{
    double acceleration = estimate->agent.acceleration, braking = estimate->braking, start = *speed;
    double end =
        nav_min(nav_min(limit, estimate->agent.speed), sqrt(start * start + 2 * acceleration * length));
    double peak =
        sqrt((2 * acceleration * braking * length + braking * start * start + acceleration * end * end) /
             (acceleration + braking));
    peak = nav_min(peak, estimate->agent.speed);
    *speed = end;
    if (length <= 0)
        return 0;
    if (peak <= start && start * start - end * end >= 2 * braking * length)
        return 2 * length / (start + end);
    start = nav_min(start, peak);
    double cruise = length - (peak * peak - start * start) / (2 * acceleration) -
                    (peak * peak - end * end) / (2 * braking);
    return (peak - start) / acceleration + cruise / peak + (peak - end) / braking;
}

/* The time lost in braking from full speed to `slowest`, and in speeding up again from `restart`. */
static double slowing_seconds(const Estimate *estimate, double slowest, double restart)
{
    double speed = estimate->agent.speed, down = nav_max(speed - slowest, 0),
           up = nav_max(speed - restart, 0);
    return (down * down / estimate->braking + up * up / estimate->agent.acceleration) / (2 * speed);
}

static NavVec3 corner_at(const Estimate *estimate, size_t corner)
{
    return estimate->path->corners.items[corner];
}

static NavVec2 leg_from(const Estimate *estimate, size_t corner)
{
    return nav_plan_offset(corner_at(estimate, corner), corner_at(estimate, corner + 1));
}

/* The next link, if it starts at that corner. */
static const NavLink *link_at(const Estimate *estimate, size_t corner)
{
    const NavPath *path = estimate->path;
    bool starts_here =
        estimate->next_link < path->links.count && path->links.items[estimate->next_link].corner == corner;
    return starts_here ? &path->links.items[estimate->next_link].link : NULL;
}

static double run_from(const Estimate *estimate, size_t corner)
{
    return link_at(estimate, corner)
               ? nav_distance(corner_at(estimate, corner), corner_at(estimate, corner + 1))
               : nav_vec2_length(leg_from(estimate, corner));
}

/* Whether a corner is where it all but stops for a door. Turning there loses no more. */
static bool is_at_door(const Estimate *estimate, size_t corner)
{
    for (size_t i = 0; i < estimate->path->doors.count; i++) {
        const NavPathDoor *door = &estimate->path->doors.items[i];
        NavVec3 at = corner_at(estimate, corner);
        if (corner <= door->corner && door->door.state != NAV_DOOR_OPEN &&
            2 * door->door.open_time * estimate->braking > estimate->agent.speed &&
            nav_distance(at, door->position) < DOOR_REACH * estimate->radius)
            return true;
    }
    return false;
}

/* Of the turn at a corner that is not the first. */
static double turn_radius(const Estimate *estimate, size_t corner)
{
    size_t end = estimate->path->corners.count - 1, last = corner;
    NavVec2 in = nav_vec2_normalize(leg_from(estimate, corner - 1));
    if ((corner == end && !estimate->onward) || is_at_door(estimate, corner))
        return INFINITY;
    if (corner == end)
        return nav_turning_radius(
            estimate->radius, in,
            nav_vec2_normalize(nav_plan_offset(corner_at(estimate, end), *estimate->onward)));
    const NavLink *link = link_at(estimate, corner);
    if (link && link->motion == NAV_MOTION_CLIMB)
        return NAV_LADDER_RADIUS;
    for (double run = 0; !link_at(estimate, last) && last + 1 < end; last++) {
        run += run_from(estimate, last);
        if (run >= NAV_TURN_LENGTH * estimate->radius)
            break;
    }
    return nav_turning_radius(estimate->radius, in, nav_vec2_normalize(leg_from(estimate, last)));
}

/* The most at a corner, for the turns up to the next link and for the stop. */
static double speed_limit(const Estimate *estimate, size_t corner)
{
    double square = estimate->agent.speed * estimate->agent.speed, run = 0;
    if (estimate->agent.brakes && !estimate->onward)
        square = nav_min(square, 2 * estimate->braking * nav_max(estimate->run_left, 0));
    for (size_t i = corner; 2 * estimate->braking * run < square; i++) {
        square = nav_min(square, estimate->agent.acceleration * turn_radius(estimate, i) +
                                     2 * estimate->braking * run);
        if (link_at(estimate, i) || i + 1 == estimate->path->corners.count)
            break;
        run += run_from(estimate, i);
    }
    return sqrt(square);
}

static double yaw_error(const Estimate *estimate, NavVec2 direction)
{
    return nav_vec2_is_zero(direction)
               ? 0
               : remainder(nav_atan2(direction.x, direction.z) - estimate->yaw, 2 * NAV_PI);
}

static void face(Estimate *estimate, NavVec2 direction, double seconds)
{
    double most = estimate->agent.angular_speed / DEGREES * seconds;
    estimate->yaw += nav_clamp(yaw_error(estimate, direction), -most, most);
}

static void accelerate(Estimate *estimate, NavVec2 direction, double seconds)
{
    double gain = estimate->agent.acceleration * seconds;
    estimate->at = nav_vec2_add_scaled(estimate->at,
                                       nav_vec2_add_scaled(estimate->velocity, direction, gain / 2), seconds);
    estimate->velocity = nav_vec2_add_scaled(estimate->velocity, direction, gain);
    estimate->seconds += seconds;
}

/* It stops going backward, and then sideways. False if it has passed the corner meanwhile. */
static bool swerve(Estimate *estimate, NavVec2 corner)
{
    double acceleration = estimate->agent.acceleration;
    NavVec2 direction = nav_vec2_normalize(nav_vec2_sub(corner, estimate->at));
    double forward = nav_vec2_dot(estimate->velocity, direction);
    if (forward < 0) {
        NavVec2 change = nav_vec2_normalize(
            nav_vec2_sub(nav_vec2_scale(direction, estimate->agent.speed), estimate->velocity));
        accelerate(estimate, change, -forward / (acceleration * nav_vec2_dot(change, direction)));
        forward = 0;
    }
    double aside = nav_vec2_cross(direction, estimate->velocity), seconds = fabs(aside) / acceleration;
    double ahead = nav_vec2_dot(nav_vec2_sub(corner, estimate->at), direction);
    bool passes = forward * seconds > ahead;
    accelerate(estimate, nav_vec2_scale(nav_vec2_left(direction), aside > 0 ? -1 : 1),
               passes ? ahead / forward : seconds);
    return !passes;
}

/* For one that walks only the way that it faces. That has no closed form, so it goes in small steps. It may
 * have `limit` at the corner. False if it has passed that meanwhile. */
static bool turn_on_foot(Estimate *estimate, NavVec2 corner, double limit, bool must_touch)
{
    const NavAgent *agent = &estimate->agent;
    double step = nav_max(NAV_TICK, LEAST_TURN / nav_max(agent->angular_speed, 1e-9));
    NavVec2 first = nav_vec2_sub(corner, estimate->at);
    for (int i = 0; i < MOST_TURN_STEPS; i++) {
        NavVec2 offset = nav_vec2_sub(corner, estimate->at), direction = nav_vec2_normalize(offset);
        double distance = nav_vec2_length(offset), speed = nav_vec2_length(estimate->velocity);
        if (must_touch ? distance < speed * step : nav_vec2_dot(offset, first) < 0)
            return false;
        face(estimate, offset, step);
        NavVec2 facing = {nav_sin(estimate->yaw), nav_cos(estimate->yaw)};
        estimate->velocity = nav_vec2_scale(facing, speed);
        if (fabs(yaw_error(estimate, offset)) < 1e-9)
            break;
        double wanted = nav_min(agent->speed, sqrt(limit * limit + 2 * estimate->braking * distance));
        wanted = nav_forward_speed(agent, nav_vec2_scale(direction, wanted), facing, distance);
        estimate->velocity = nav_vec2_scale(facing, nav_clamp(wanted, speed - agent->acceleration * step,
                                                              speed + agent->acceleration * step));
        estimate->at = nav_vec2_add_scaled(estimate->at, estimate->velocity, step);
        estimate->seconds += step;
    }
    return true;
}

/* As run_straight(), for the last `length` of a leg. It is at the crouch speed as soon as it crouches. */
static double run_leg(Estimate *estimate, double length, double *speed, double limit)
{
    const NavPath *path = estimate->path;
    double seconds = 0, end = estimate->walked + nav_min(estimate->run_left, 0), at = end - length;
    for (; estimate->next_crouch < path->crouches.count; estimate->next_crouch++) {
        NavPathStretch crouch = path->crouches.items[estimate->next_crouch];
        double from = nav_clamp(crouch.from, at, end), to = nav_clamp(crouch.to, at, end);
        if (to - from > 1e-6) {
            Estimate crouched = *estimate;
            crouched.agent.speed = nav_min(estimate->agent.speed, estimate->crouch_speed);
            seconds += run_straight(estimate, from - at, speed,
                                    sqrt(limit * limit + 2 * estimate->braking * (end - from)));
            *speed = nav_min(*speed, crouched.agent.speed);
            seconds += run_straight(&crouched, to - from, speed,
                                    sqrt(limit * limit + 2 * estimate->braking * (end - to)));
            at = to;
        }
        if (crouch.to > end)
            break;
    }
    return seconds + run_straight(estimate, end - at, speed, limit);
}

/* Having swung wide of one corner, it may need no more of the next. */
static bool is_past(const Estimate *estimate, size_t corner)
{
    return nav_is_past_corner(nav_vec2_sub(estimate->at, nav_to_plan(corner_at(estimate, corner))),
                              nav_vec2_normalize(leg_from(estimate, corner - 1)),
                              nav_vec2_normalize(leg_from(estimate, corner)));
}

static void walk_to(Estimate *estimate, size_t corner)
{
    NavVec2 target = nav_to_plan(corner_at(estimate, corner));
    double before = estimate->seconds;
    bool must_touch = link_at(estimate, corner) || corner + 1 == estimate->path->corners.count;
    if (nav_vec2_length(nav_vec2_sub(target, estimate->at)) < 1e-6 ||
        (!must_touch && is_past(estimate, corner)))
        return;
    bool has_passed = estimate->agent.walks_forward
                          ? !turn_on_foot(estimate, target, speed_limit(estimate, corner), must_touch)
                          : !swerve(estimate, target);
    if (must_touch || (!has_passed && !is_past(estimate, corner))) {
        NavVec2 offset = nav_vec2_sub(target, estimate->at), direction = nav_vec2_normalize(offset);
        double speed = nav_max(nav_vec2_dot(estimate->velocity, direction), 0);
        estimate->seconds +=
            run_leg(estimate, nav_max(nav_vec2_length(offset) + nav_min(estimate->run_left, 0), 0), &speed,
                    speed_limit(estimate, corner));
        estimate->at = target;
        if (!must_touch && is_at_door(estimate, corner))
            direction = nav_vec2_normalize(leg_from(estimate, corner));
        estimate->velocity = nav_vec2_scale(direction, speed);
    }
    /* It starts to turn two radii before a link. */
    double seconds = estimate->seconds - before, speed = nav_vec2_length(estimate->velocity);
    double lining_up =
        link_at(estimate, corner) && speed > 0 ? nav_min(seconds, 2 * estimate->radius / speed) : 0;
    if (estimate->agent.walks_forward)
        return;
    face(estimate, estimate->velocity, seconds - lining_up);
    if (lining_up > 0)
        face(estimate, leg_from(estimate, corner), lining_up);
}

static NavLinkCrossing crossing_of(const Estimate *estimate, const NavLink *link, NavVec3 from, NavVec3 to)
{
    return (NavLinkCrossing){link, from, to, &estimate->agent,
                             nav_max(estimate->agent.speed, NAV_LEAST_SPEED)};
}

/* `degrees` is how far it is from facing along the link. */
static double crossing_seconds(const NavLinkCrossing *crossing, double degrees)
{
    return (nav_lining_up_ticks(crossing, degrees, 0) + nav_max(nav_crossing_ticks(crossing), 1)) * NAV_TICK;
}

/* Whether it comes off a link at rest. */
static bool ends_at_rest(const NavLink *link)
{
    return link->motion == NAV_MOTION_CLIMB;
}

static void cross_to(Estimate *estimate, size_t corner, const NavLink *link)
{
    NavLinkCrossing crossing =
        crossing_of(estimate, link, corner_at(estimate, corner - 1), corner_at(estimate, corner));
    NavVec2 way = link->motion == NAV_MOTION_RIDE ? nav_plan_offset(link->end[0], crossing.to)
                                                  : leg_from(estimate, corner - 1);
    NavVec2 facing =
        nav_vec2_scale(nav_vec2_normalize(way),
                       link->motion == NAV_MOTION_CLIMB && crossing.to.y < crossing.from.y ? -1 : 1);
    double speed = nav_vec2_length(estimate->velocity);
    estimate->seconds += crossing_seconds(&crossing, fabs(yaw_error(estimate, facing)) * DEGREES);
    estimate->yaw += yaw_error(estimate, facing);
    estimate->next_link++;
    estimate->at = nav_to_plan(crossing.to);
    estimate->velocity =
        nav_vec2_scale(facing, ends_at_rest(link) ? 0 : nav_min(speed, speed_limit(estimate, corner)));
}

static double measure_run(Estimate estimate)
{
    double run = 0;
    for (size_t i = 0; i + 1 < estimate.path->corners.count; i++) {
        run += run_from(&estimate, i);
        estimate.next_link += link_at(&estimate, i) != NULL;
    }
    return run;
}

static void follow_path(Estimate *estimate)
{
    estimate->at = nav_to_plan(corner_at(estimate, 0));
    estimate->run_left = measure_run(*estimate) - estimate->agent.stopping_distance;
    for (size_t i = 1; i < estimate->path->corners.count && estimate->run_left > 0; i++) {
        const NavLink *link = link_at(estimate, i - 1);
        estimate->run_left -= run_from(estimate, i - 1);
        estimate->walked += link ? 0 : run_from(estimate, i - 1);
        if (link)
            cross_to(estimate, i, link);
        else
            walk_to(estimate, i);
    }
}

static bool passes_door(const NavPath *path, uint64_t id)
{
    for (size_t i = 0; i < path->doors.count; i++)
        if (path->doors.items[i].door.id == id)
            return true;
    return false;
}

/* One that starts against a shut door waits for that, even to walk away from it. */
static double starting_door_seconds(const NavPath *path, const NavQuery *query)
{
    const NavMesh *mesh = query->mesh;
    NavPoint start = mesh->doors.all.count == 0
                         ? (NavPoint){0}
                         : nav_walkable_nearest(nav_filter_walkable(&query->filter), path->corners.items[0],
                                                mesh->settings.radius);
    NavDoorMarks marks = start.polygon ? nav_doors_at(mesh, start.polygon) : (NavDoorMarks){0};
    double seconds = 0;
    for (size_t i = 0; i < marks.count; i++) {
        const NavMeshDoor *door = nav_doors_find(&mesh->doors, marks.items[i].door);
        if (door && !passes_door(path, door->door.id) &&
            nav_access_door_state(&query->filter.access, &door->door) != NAV_DOOR_OPEN)
            seconds = nav_max(seconds, door->door.open_time);
    }
    return seconds;
}

/* It calls a door as it starts to brake, and so loses just the door's time. The leaves of a double door open
 * together. */
static double door_seconds(const Estimate *estimate)
{
    const NavPathDoor *doors = estimate->path->doors.items;
    double seconds = 0, waited = 0;
    for (size_t i = 0; i < estimate->path->doors.count; i++) {
        if (i > 0 && nav_distance(doors[i].position, doors[i - 1].position) > estimate->radius / 2)
            waited = 0;
        double more = doors[i].door.state == NAV_DOOR_OPEN ? 0 : nav_max(doors[i].door.open_time - waited, 0);
        seconds += more;
        waited += more;
    }
    return seconds;
}

double nav_path_leg_seconds(const NavPath *path, const NavQuery *query, const NavAgent *agent,
                            const NavVec3 *onward, NavVec3 *velocity)
{
    Estimate estimate;
    if (path->corners.count < 2)
        return 0;
    if (!start_estimate(&estimate, agent))
        return INFINITY;
    estimate.path = path;
    estimate.onward = onward;
    estimate.radius = query->mesh->settings.radius;
    estimate.crouch_speed = query->mesh->settings.crouch_speed;
    estimate.velocity = nav_to_plan(*velocity);
    estimate.yaw += yaw_error(&estimate, estimate.velocity);
    follow_path(&estimate);
    estimate.seconds += door_seconds(&estimate) + starting_door_seconds(path, query);
    *velocity = nav_at_height(nav_vec2_scale(estimate.velocity, onward ? 1 : 0), 0);
    return estimate.seconds;
}

double nav_path_seconds(const NavPath *path, const NavQuery *query, const NavAgent *agent)
{
    return nav_path_leg_seconds(path, query, agent, NULL, &(NavVec3){0, 0, 0});
}

double nav_waypoint_seconds(double wait, const NavAgent *agent)
{
    Estimate estimate;
    if (!start_estimate(&estimate, agent))
        return INFINITY;
    return nav_max(wait, estimate.agent.behavior == NAV_BEHAVIOR_GUARD ? estimate.agent.idle_time : 0);
}

double nav_walk_seconds(double distance, const NavAgent *agent)
{
    Estimate estimate;
    double speed = 0;
    if (!start_estimate(&estimate, agent))
        return INFINITY;
    return run_straight(&estimate, nav_max(distance, 0), &speed, estimate.agent.brakes ? 0 : INFINITY);
}

double nav_turn_seconds(double degrees, const NavQuery *query, const NavAgent *agent)
{
    Estimate estimate;
    if (!start_estimate(&estimate, agent))
        return INFINITY;
    NavVec2 in = {0, 1}, out = {nav_sin(degrees / DEGREES), nav_cos(degrees / DEGREES)};
    double full = estimate.agent.speed, radius = nav_turning_radius(query->mesh->settings.radius, in, out);
    double slowest = nav_min(full, sqrt(estimate.agent.acceleration * radius));
    NavVec2 far = nav_vec2_scale(out, FAR_CORNER);
    estimate.velocity = nav_vec2_scale(in, slowest);
    estimate.yaw = 0;
    if (estimate.agent.walks_forward)
        turn_on_foot(&estimate, far, full, false);
    else
        swerve(&estimate, far);
    return estimate.seconds - nav_vec2_dot(estimate.at, out) / full +
           slowing_seconds(&estimate, slowest, nav_vec2_dot(estimate.velocity, out));
}

double nav_link_seconds(const NavLink *link, NavVec3 from, NavVec3 to, const NavQuery *query,
                        const NavAgent *agent)
{
    Estimate estimate;
    (void)query;
    if (!start_estimate(&estimate, agent))
        return INFINITY;
    NavLinkCrossing crossing = crossing_of(&estimate, link, from, to);
    double slowest = sqrt(estimate.agent.acceleration * NAV_LADDER_RADIUS);
    return crossing_seconds(&crossing, 0) + (ends_at_rest(link) ? slowing_seconds(&estimate, slowest, 0) : 0);
}
