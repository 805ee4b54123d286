#include "sim/locomotion/orca.h"

/* Time horizons, in seconds. An agent looks ahead for as long as it needs to brake, so hardly at all in a
 * slow, dense crowd. */
#define LEAST_HORIZON 0.15
#define MOST_HORIZON 2.0
#define SIDESTEP_HORIZON 1.0
/* Of the time that one agent alone would need to lose their closing speed. */
#define BRAKING_HORIZONS 0.8
/* It aims to pass at this many times the sum of the radii. */
#define PASSING_RADII 1.15
/* Agents pass on the right, unless they already lean left by more than the angle with this sine. */
#define KEEP_RIGHT 0.08
/* The tangent of the most that a sidestep turns it. */
#define MOST_SIDESTEP 1.2
/* The share of the avoiding that falls to the agent with the worse priority. */
#define LESSER_SHARE 0.9

/* The one-dimensional linear program: the best velocity on the line of one half-plane, within those before
 * it. */
static NavVec2 solve_on_line(const NavHalfPlanes *planes, uint32_t index, NavVec2 preferred)
{
    NavHalfPlane edge = planes->items[index];
    NavVec2 base = nav_vec2_scale(edge.normal, edge.offset), direction = nav_vec2_left(edge.normal);
    double low = -INFINITY, high = INFINITY;
    for (uint32_t i = 0; i < index; i++) {
        NavHalfPlane plane = planes->items[i];
        double rate = nav_vec2_dot(direction, plane.normal),
               shortfall = plane.offset - nav_vec2_dot(base, plane.normal);
        if (rate > 1e-9)
            low = nav_max(low, shortfall / rate);
        else if (rate < -1e-9)
            high = nav_min(high, shortfall / rate);
    }
    return low <= high ? nav_vec2_add_scaled(base, direction,
                                             nav_clamp(nav_vec2_dot(preferred, direction), low, high))
                       : (NavVec2){0, 0};
}

NavVec2 nav_half_planes_solve(const NavHalfPlanes *planes, NavVec2 preferred)
{
    NavVec2 velocity = preferred;
    for (uint32_t i = 0; i < planes->count; i++)
        if (nav_vec2_dot(velocity, planes->items[i].normal) < planes->items[i].offset - 1e-12)
            velocity = solve_on_line(planes, i, preferred);
    return velocity;
}

static double responsibility(const NavBody *body, const NavBody *other)
{
    if (other->kind != NAV_BODY_MOVING)
        return 1;
    if (body->priority == other->priority)
        return 0.5;
    return body->priority > other->priority ? LESSER_SHARE : 1 - LESSER_SHARE;
}

/* The unit direction of a tangent to a disc, on its left for a `side` of 1 and on its right for -1. */
static NavVec2 tangent_direction(NavVec2 centre, double radius, double side)
{
    double squared = nav_vec2_dot(centre, centre), leg = sqrt(nav_max(squared - radius * radius, 0));
    return nav_vec2_scale(
        nav_vec2_add_scaled(nav_vec2_scale(centre, leg), nav_vec2_left(centre), side * radius), 1 / squared);
}

static void add_orca_plane(NavHalfPlanes *planes, const NavBody *body, const NavBody *other, double gap,
                           double acceleration)
{
    NavVec2 offset = nav_vec2_sub(other->at, body->at),
            closing = nav_vec2_sub(body->velocity, other->velocity);
    if (gap <= 1e-6) {
        NavVec2 away = nav_vec2_normalize(nav_vec2_scale(offset, -1));
        nav_half_planes_add(planes, away, nav_vec2_dot(other->velocity, away));
        return;
    }
    double radius = body->radius + other->radius;
    double inverse_horizon =
        1 / nav_min(LEAST_HORIZON + BRAKING_HORIZONS * nav_vec2_length(closing) / acceleration, MOST_HORIZON);
    /* The velocity obstacle: the relative velocities that collide in time form a cone with a round tip. */
    NavVec2 from_tip = nav_vec2_add_scaled(closing, offset, -inverse_horizon), normal;
    double beyond = nav_vec2_dot(from_tip, offset), depth;
    if (beyond < 0 && beyond * beyond > radius * radius * nav_vec2_dot(from_tip, from_tip)) {
        double distance = nav_vec2_length(from_tip);
        normal = nav_vec2_scale(from_tip, 1 / distance);
        depth = radius * inverse_horizon - distance;
    } else {
        double side = nav_vec2_cross(offset, from_tip) > 0 ? 1 : -1;
        normal = nav_vec2_scale(nav_vec2_left(tangent_direction(offset, radius, side)), side);
        depth = -nav_vec2_dot(normal, closing);
    }
    double share = depth > 0 ? responsibility(body, other) : nav_max(responsibility(body, other), 0.5);
    nav_half_planes_add(planes, normal, nav_vec2_dot(normal, body->velocity) + share * depth);
}

void nav_add_orca_planes(NavHalfPlanes *planes, const NavBody *body, const NavCrowdNeighbours *neighbours,
                         double acceleration)
{
    for (uint32_t i = 0; i < neighbours->count; i++)
        add_orca_plane(planes, body, neighbours->bodies[i], neighbours->gaps[i], nav_max(acceleration, 1e-6));
}

static double time_to_meet(NavVec2 offset, NavVec2 closing, double radius)
{
    double nearing = nav_vec2_dot(offset, closing), miss = nav_vec2_cross(offset, closing);
    double squared = nav_vec2_dot(closing, closing), within = radius * radius * squared - miss * miss;
    return nearing > 0 && within > 0 ? nav_max((nearing - sqrt(within)) / squared, 0) : INFINITY;
}

/* Nothing is gained by passing one who is hindered while going in the same direction. */
static bool is_in_file(const NavBody *other, NavVec2 direction)
{
    return other->kind == NAV_BODY_MOVING && other->pushes &&
           nav_vec2_dot(other->push_direction, direction) > 0.7;
}

NavVec2 nav_sidestep(const NavBody *body, const NavCrowdNeighbours *neighbours, NavVec2 preferred, double run)
{
    double speed = nav_vec2_length(preferred);
    if (speed < 1e-6)
        return preferred;
    NavVec2 direction = nav_vec2_scale(preferred, 1 / speed);
    double soonest = nav_min(SIDESTEP_HORIZON, run / speed);
    const NavBody *first = NULL;
    for (uint32_t i = 0; i < neighbours->count; i++) {
        const NavBody *other = neighbours->bodies[i];
        NavVec2 offset = nav_vec2_sub(other->at, body->at);
        if (nav_vec2_dot(offset, direction) <= 0)
            continue;
        double time = time_to_meet(offset, nav_vec2_sub(preferred, other->velocity),
                                   PASSING_RADII * (body->radius + other->radius));
        if (time < soonest && !is_in_file(other, direction)) {
            soonest = time;
            first = other;
        }
    }
    if (!first)
        return preferred;
    NavVec2 offset = nav_vec2_sub(first->at, body->at), closing = nav_vec2_sub(preferred, first->velocity);
    double distance = nav_vec2_length(offset), relative_speed = nav_vec2_length(closing);
    double side =
        nav_vec2_cross(offset, closing) > (soonest > 0.1 ? KEEP_RIGHT * distance * relative_speed : 0) ? 1
                                                                                                       : -1;
    NavVec2 clear =
        tangent_direction(offset, nav_min(PASSING_RADII * (body->radius + first->radius), distance), side);
    double share = body->priority < first->priority ? responsibility(body, first) : 1;
    NavVec2 change =
        nav_vec2_scale(nav_vec2_add_scaled(nav_vec2_scale(closing, -1), clear, relative_speed), share);
    double aside =
        nav_clamp(nav_vec2_cross(direction, change), -MOST_SIDESTEP * speed, MOST_SIDESTEP * speed);
    return nav_vec2_limit(nav_vec2_add_scaled(preferred, nav_vec2_left(direction), aside), speed);
}
