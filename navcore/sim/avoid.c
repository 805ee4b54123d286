/* Reciprocal avoidance, after van den Berg, Guy, Lin and Manocha (ORCA, 2011). Here a limit can slow an agent
 * or turn it, but never drives it: getting out of the way is a matter of manners. */
#include "sim/avoid.h"

/* In seconds. An agent looks ahead for as long as it needs to brake, and hardly at all in a slow crush. */
#define LEAST_HORIZON 0.15
#define MOST_HORIZON 2.0
#define SIDESTEP_HORIZON 1.0
/* Of the time that one agent alone would need to lose their closing speed. */
#define BRAKING_HORIZONS 0.8
/* It aims to pass at this many times the sum of the radii. */
#define BERTH 1.15
/* The sine of the angle by which a meeting may be to the right, and still be passed on the right. */
#define KEEP_RIGHT 0.08
/* The tangent of the most that a sidestep turns it. */
#define MOST_SIDESTEP 1.2
/* Of the avoiding, for the agent with the worse priority. */
#define LESSER_SHARE 0.9

/* The place nearest to the wish on the edge of one limit, within those before it. */
static NavVec2 slide_along(const NavLimits *limits, uint32_t index, NavVec2 wish)
{
    NavLimit edge = limits->items[index];
    NavVec2 base = nav_vec2_scale(edge.normal, edge.least), way = nav_vec2_left(edge.normal);
    double low = -INFINITY, high = INFINITY;
    for (uint32_t i = 0; i < index; i++) {
        NavLimit limit = limits->items[i];
        double rate = nav_vec2_dot(way, limit.normal), lack = limit.least - nav_vec2_dot(base, limit.normal);
        if (rate > 1e-9)
            low = nav_max(low, lack / rate);
        else if (rate < -1e-9)
            high = nav_min(high, lack / rate);
    }
    return low <= high ? nav_vec2_add_scaled(base, way, nav_clamp(nav_vec2_dot(wish, way), low, high))
                       : (NavVec2){0, 0};
}

NavVec2 nav_limits_apply(const NavLimits *limits, NavVec2 wish)
{
    NavVec2 velocity = wish;
    for (uint32_t i = 0; i < limits->count; i++)
        if (nav_vec2_dot(velocity, limits->items[i].normal) < limits->items[i].least - 1e-12)
            velocity = slide_along(limits, i, wish);
    return velocity;
}

static double share_of(const NavBody *body, const NavBody *other)
{
    if (other->kind != NAV_BODY_MOVING)
        return 1;
    if (body->priority == other->priority)
        return 0.5;
    return body->priority > other->priority ? LESSER_SHARE : 1 - LESSER_SHARE;
}

/* The unit direction that grazes a disc, on its left for a `side` of 1 and on its right for -1. */
static NavVec2 graze(NavVec2 centre, double radius, double side)
{
    double squared = nav_vec2_dot(centre, centre), tangent = sqrt(nav_max(squared - radius * radius, 0));
    return nav_vec2_scale(
        nav_vec2_add_scaled(nav_vec2_scale(centre, tangent), nav_vec2_left(centre), side * radius),
        1 / squared);
}

static void limit_by(NavLimits *limits, const NavBody *body, const NavBody *other, double gap,
                     double acceleration)
{
    NavVec2 offset = nav_vec2_sub(other->at, body->at),
            closing = nav_vec2_sub(body->velocity, other->velocity);
    if (gap <= 1e-6) {
        NavVec2 away = nav_vec2_normalize(nav_vec2_scale(offset, -1));
        nav_limits_add(limits, away, nav_vec2_dot(other->velocity, away));
        return;
    }
    double radius = body->radius + other->radius;
    double haste =
        1 / nav_min(LEAST_HORIZON + BRAKING_HORIZONS * nav_vec2_length(closing) / acceleration, MOST_HORIZON);
    /* The closing velocities that meet in time form a cone with a round tip. */
    NavVec2 from_tip = nav_vec2_add_scaled(closing, offset, -haste), normal;
    double beyond = nav_vec2_dot(from_tip, offset), depth;
    if (beyond < 0 && beyond * beyond > radius * radius * nav_vec2_dot(from_tip, from_tip)) {
        double distance = nav_vec2_length(from_tip);
        normal = nav_vec2_scale(from_tip, 1 / distance);
        depth = radius * haste - distance;
    } else {
        double side = nav_vec2_cross(offset, from_tip) > 0 ? 1 : -1;
        normal = nav_vec2_scale(nav_vec2_left(graze(offset, radius, side)), side);
        depth = -nav_vec2_dot(normal, closing);
    }
    double share = depth > 0 ? share_of(body, other) : nav_max(share_of(body, other), 0.5);
    nav_limits_add(limits, normal, nav_vec2_dot(normal, body->velocity) + share * depth);
}

void nav_limit_by_neighbours(NavLimits *limits, const NavBody *body, const NavNeighbours *neighbours,
                             double acceleration)
{
    for (uint32_t i = 0; i < neighbours->count; i++)
        limit_by(limits, body, neighbours->bodies[i], neighbours->gaps[i], nav_max(acceleration, 1e-6));
}

static double time_to_meet(NavVec2 offset, NavVec2 closing, double radius)
{
    double nearing = nav_vec2_dot(offset, closing), miss = nav_vec2_cross(offset, closing);
    double pace = nav_vec2_dot(closing, closing), within = radius * radius * pace - miss * miss;
    return nearing > 0 && within > 0 ? nav_max((nearing - sqrt(within)) / pace, 0) : INFINITY;
}

/* Nothing is gained by going round one who is held up on the same way. */
static bool is_in_file(const NavBody *other, NavVec2 way)
{
    return other->kind == NAV_BODY_MOVING && other->presses && nav_vec2_dot(other->intent, way) > 0.7;
}

NavVec2 nav_sidestep(const NavBody *body, const NavNeighbours *neighbours, NavVec2 wish, double run)
{
    double speed = nav_vec2_length(wish);
    if (speed < 1e-6)
        return wish;
    NavVec2 way = nav_vec2_scale(wish, 1 / speed);
    double soonest = nav_min(SIDESTEP_HORIZON, run / speed);
    const NavBody *first = NULL;
    for (uint32_t i = 0; i < neighbours->count; i++) {
        const NavBody *other = neighbours->bodies[i];
        NavVec2 offset = nav_vec2_sub(other->at, body->at);
        if (nav_vec2_dot(offset, way) <= 0)
            continue;
        double time =
            time_to_meet(offset, nav_vec2_sub(wish, other->velocity), BERTH * (body->radius + other->radius));
        if (time < soonest && !is_in_file(other, way)) {
            soonest = time;
            first = other;
        }
    }
    if (!first)
        return wish;
    NavVec2 offset = nav_vec2_sub(first->at, body->at), closing = nav_vec2_sub(wish, first->velocity);
    double distance = nav_vec2_length(offset), pace = nav_vec2_length(closing);
    double side =
        nav_vec2_cross(offset, closing) > (soonest > 0.1 ? KEEP_RIGHT * distance * pace : 0) ? 1 : -1;
    NavVec2 clear = graze(offset, nav_min(BERTH * (body->radius + first->radius), distance), side);
    double share = body->priority < first->priority ? share_of(body, first) : 1;
    NavVec2 change = nav_vec2_scale(nav_vec2_add_scaled(nav_vec2_scale(closing, -1), clear, pace), share);
    double aside = nav_clamp(nav_vec2_cross(way, change), -MOST_SIDESTEP * speed, MOST_SIDESTEP * speed);
    return nav_vec2_limit(nav_vec2_add_scaled(wish, nav_vec2_left(way), aside), speed);
}
