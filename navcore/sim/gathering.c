/* Agents with one goal stand round it, and not in a tail on the side that they came from. One that is held up
 * outside the circle that they would fill goes on pressing, and those within shuffle along. */
#include "sim/world.h"

/* A loose crowd of n fills a circle of this many radii times the root of n. */
#define SPREAD 1.25
/* In its radii: it counts those who are up to twice as far from the goal as it is, and this much more. */
#define STRAGGLE 8.0

enum {
    COUNTING_TICKS = NAV_TICKS_PER_SECOND / 6,
    MOST_NUDGING_TICKS = 5 * NAV_TICKS_PER_SECOND,
};

static NavVec3 end_of(const NavWalker *walker)
{
    return walker->course.corners.items[walker->course.corners.count - 1];
}

static bool has_same_end(const NavWalker *walker, const NavWalker *other)
{
    return walker->course.corners.count > 0 && other->course.corners.count > 0 &&
           nav_distance(end_of(walker), end_of(other)) < 0.97 * (walker->state.radius + other->state.radius);
}

bool nav_walker_shares_goal(const NavWalker *walker, const NavWalker *settled)
{
    return settled->goal.has_arrived && has_same_end(walker, settled);
}

static bool touches_gathering(const NavSim *sim, const NavWalker *walker, const NavNeighbours *neighbours)
{
    for (uint32_t i = 0; i < neighbours->count && neighbours->gaps[i] < 0.6 * walker->state.radius; i++) {
        const NavBody *other = neighbours->bodies[i];
        NavVec2 way = nav_vec2_normalize(nav_vec2_sub(other->at, nav_to_plan(walker->state.position)));
        if (other->kind == NAV_BODY_STANDING && nav_vec2_dot(way, walker->manners.intent) > 0.3 &&
            nav_walker_shares_goal(walker, &sim->walkers.items[other->walker]))
            return true;
    }
    return false;
}

typedef struct Census {
    const NavSim *sim;
    const NavWalker *walker;
} Census;

static bool has_gathered(const NavBody *body, const void *user)
{
    const Census *census = user;
    return body->kind != NAV_BODY_LANDING &&
           nav_walker_shares_goal(census->walker, &census->sim->walkers.items[body->walker]);
}

bool nav_walker_is_in_gathering(const NavSim *sim, const NavWalker *walker)
{
    double gap = nav_plan_distance(walker->state.position, end_of(walker)), radius = walker->state.radius;
    uint32_t count = !walker->goal.has_arrived + nav_crowd_count(&sim->crowd, nav_to_plan(end_of(walker)),
                                                                 2 * gap + STRAGGLE * radius, has_gathered,
                                                                 &(Census){sim, walker});
    return count > 1 && gap <= walker->goal.stopping_distance + radius * (0.7 + SPREAD * sqrt(count));
}

bool nav_walker_joins_gathering(const NavSim *sim, NavWalker *walker, const NavNeighbours *neighbours)
{
    if (nav_walker_next_link(walker) || !touches_gathering(sim, walker, neighbours))
        return false;
    uint32_t ticks = ++walker->goal.nudging_ticks;
    if (ticks % COUNTING_TICKS != 0)
        return false;
    walker->goal.nudges =
        ticks < MOST_NUDGING_TICKS && !walker->goal.has_returned && !nav_walker_is_in_gathering(sim, walker);
    return !walker->goal.nudges;
}
