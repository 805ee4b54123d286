/* When an agent has got where it is going, or as near as others let it. */
#include "sim/world.h"

/* In metres. */
#define AT_GOAL 1e-4
#define AT_WAYPOINT 0.05
#define DISPLACED 0.05

enum {
    SETTLING_TICKS = NAV_TICKS_PER_SECOND / 3,
    RETURNING_TICKS = NAV_TICKS_PER_SECOND / 2,
    /* After these it waits longer each time, or two could shove each other without end. */
    QUICK_RETURNS = 6,
    SLOW_RETURNING_TICKS = NAV_TICKS_PER_SECOND / 4,
    FORGETTING_TICKS = 30 * NAV_TICKS_PER_SECOND,
};

void nav_walker_arrive(NavWalker *walker)
{
    walker->goal.has_arrived = true;
    walker->goal.rest = nav_to_plan(walker->state.position);
    walker->manners.pressing_ticks = walker->manners.stalled_ticks = 0;
}

static bool is_crowded_out(const NavSim *sim, NavWalker *walker, const NavNeighbours *neighbours)
{
    double radius = walker->state.radius;
    if (walker->goal.passes_through && walker->manners.hindered_ticks >= SETTLING_TICKS / 2 &&
        nav_walker_run_left(walker) < 3 * radius)
        return true;
    if (walker->manners.stalled_ticks >= SETTLING_TICKS && nav_walker_run_to_stop(walker) < 0.2 * radius)
        return true;
    return walker->manners.hindered_ticks > 0 && nav_walker_joins_gathering(sim, walker, neighbours);
}

static bool has_reached(const NavWalker *walker)
{
    double left = nav_walker_run_to_stop(walker);
    if (!walker->goal.passes_through)
        return left <= AT_GOAL;
    NavVec2 velocity = nav_to_plan(walker->state.velocity);
    NavVec2 way = nav_plan_offset(walker->state.position, walker->course.leg.corner);
    /* It does not turn back for a point that it has narrowly missed. */
    return left <= nav_max(AT_WAYPOINT, 0.6 * nav_vec2_length(velocity) * NAV_TICK) ||
           (left <= walker->state.radius && nav_walker_is_on_last_leg(walker) &&
            nav_vec2_dot(way, velocity) < 0);
}

static void return_if_displaced(const NavSim *sim, NavWalker *walker)
{
    NavGoal *goal = &walker->goal;
    uint32_t calm = walker->manners.calm_ticks;
    if (calm == FORGETTING_TICKS + SLOW_RETURNING_TICKS * goal->returns)
        goal->returns = 0;
    bool is_time =
        calm == (goal->returns < QUICK_RETURNS ? RETURNING_TICKS : SLOW_RETURNING_TICKS * goal->returns);

    if (!is_time ||
        nav_vec2_length(nav_vec2_sub(nav_to_plan(walker->state.position), goal->rest)) <= DISPLACED ||
        (goal->is_crowded_out && nav_walker_is_in_gathering(sim, walker)))
        return;
    goal->returns++;
    goal->has_returned = true;
    goal->nudges = false;
    walker->manners.seniority = sim->tick;
    nav_walker_need(walker, NAV_NEED_WAY);
}

void nav_walker_judge_arrival(const NavSim *sim, NavWalker *walker, const NavNeighbours *neighbours)
{
    const NavCourse *course = &walker->course;
    if (walker->goal.has_arrived && course->corners.count > 0)
        return_if_displaced(sim, walker);
    if (!nav_walker_is_under_way(walker) || course->need == NAV_NEED_FIRST)
        return;
    if (course->leg.bend.run <= walker->goal.stopping_distance + walker->state.radius &&
        has_reached(walker)) {
        double rise = fabs(course->leg.corner.y - walker->state.position.y);
        if (nav_walker_is_on_last_leg(walker) &&
            rise > walker->state.height / 2 + 2 * nav_walker_run_left(walker)) {
            nav_walker_need(walker, NAV_NEED_WAY);
            return;
        }
        nav_walker_arrive(walker);
        bool can_stop =
            nav_vec2_length(nav_to_plan(walker->state.velocity)) <= walker->settings.acceleration * NAV_TICK;
        if (!walker->goal.passes_through && !can_stop)
            walker->state.velocity = (NavVec3){0, 0, 0};
    } else if (is_crowded_out(sim, walker, neighbours)) {
        nav_walker_arrive(walker);
        walker->goal.is_crowded_out = true;
    }
}
