/* Finds paths for the agents that need them, a few at each tick. */
#include "query/path.h"
#include "sim/world.h"

/* It keeps to a path that is still open unless another saves this share of the cost, and a little more. */
#define WORTH_CHANGING 0.03
#define LEAST_SAVING 0.2

enum {
    /* For each thousand agents or part of one, so that no crowd waits longer for its paths than a small one.
     */
    SEARCHES_A_TICK = 24,
    CHECKS_A_TICK = 4, /* of those, for agents whose paths are still open */
    AGENTS_A_SHARE = 1000,
    CHECK_TICKS = NAV_TICKS_PER_SECOND / 6,
};

static NavStatus search(NavSim *sim, const NavWalker *walker, NavVec3 from, NavVec3 to, NavPath **path,
                        NavError *error)
{
    NavStatus status = *path ? NAV_OK : nav_path_create(&sim->pool.allocator, path, error);
    return status == NAV_OK
               ? nav_walker_search(sim, walker, from, to, walker->course.shunned_count, *path, error)
               : status;
}

static NavStatus find_way(NavSim *sim, NavWalker *walker, NavError *error)
{
    NavStatus status = search(sim, walker, walker->state.position, walker->goal.point, &sim->path, error);
    if (status != NAV_OK || walker->course.shunned_count == 0 || sim->path->status == NAV_PATH_COMPLETE)
        return status;
    walker->course.shunned_count = 0;
    return search(sim, walker, walker->state.position, walker->goal.point, &sim->path, error);
}

static bool is_worth_changing(double old_cost, double new_cost)
{
    return new_cost <= (1 - WORTH_CHANGING) * old_cost - LEAST_SAVING;
}

/* The way there ends at the second corner of the way on. */
static bool join_ways(NavPath *there, const NavPath *on)
{
    size_t shift = there->corners.count - 2;
    for (size_t i = 2; i < on->corners.count; i++)
        if (!nav_push(&there->pool, &there->corners, on->corners.items[i]))
            return false;
    for (size_t i = 0; i < on->links.count; i++) {
        NavPathLink link = on->links.items[i];
        link.corner += shift;
        if (!nav_push(&there->pool, &there->links, link))
            return false;
    }
    there->status = on->status;
    return true;
}

/* Its path is blocked, and the best new one sets off elsewhere. A way by its old corner may be as good. */
static NavStatus prefer_same_side(NavSim *sim, const NavWalker *walker, NavError *error)
{
    NavVec3 at = walker->state.position, corner = walker->course.leg.corner;
    if (sim->path->status != NAV_PATH_COMPLETE || nav_walker_is_on_last_leg(walker) ||
        nav_distance(corner, sim->path->corners.items[1]) < 4 * walker->state.radius)
        return NAV_OK;
    NavStatus status = search(sim, walker, corner, walker->goal.point, &sim->way_on, error);
    const NavPath *on = sim->way_on;
    if (status != NAV_OK || on->status != NAV_PATH_COMPLETE ||
        (on->links.count > 0 && on->links.items[0].corner == 0))
        return status;
    status = search(sim, walker, at, on->corners.items[1], &sim->way_there, error);
    NavPath *there = sim->way_there;
    /* Taking off no more than the least that the first leg can cost errs toward the best path. */
    if (status != NAV_OK || there->status != NAV_PATH_COMPLETE ||
        is_worth_changing(there->cost + on->cost -
                              nav_plan_distance(on->corners.items[0], on->corners.items[1]),
                          sim->path->cost))
        return status;
    if (!join_ways(there, on))
        return nav_fail_memory(error);
    sim->way_there = sim->path;
    sim->path = there;
    return NAV_OK;
}

static bool ends_alike(const NavCourse *course, const NavPath *path, double within)
{
    return course->corners.count > 0 && path->corners.count > 0 &&
           nav_distance(course->corners.items[course->corners.count - 1],
                        path->corners.items[path->corners.count - 1]) <= within;
}

static NavStatus adopt(NavSim *sim, NavWalker *walker, NavError *error)
{
    NavGoal *goal = &walker->goal;
    if (sim->path->status == NAV_PATH_INVALID) {
        walker->course.corners.count = walker->course.next = 0;
        nav_walker_arrive(walker);
    } else if (nav_course_take(sim, walker, sim->path)) {
        goal->has_arrived = goal->is_crowded_out = false;
        nav_walker_note_new_way(walker, walker->course.bends[0].rest);
    } else {
        return nav_fail_memory(error);
    }
    nav_walker_review_passage(walker);
    return NAV_OK;
}

/* `price` is that of its present path, or INFINITY. */
static NavStatus plan(NavSim *sim, NavWalker *walker, double price, NavError *error)
{
    NavCourse *course = &walker->course;
    NavStatus status = find_way(sim, walker, error);
    bool is_blocked = course->need == NAV_NEED_CHECK && isinf(price) && nav_walker_is_under_way(walker);
    if (status == NAV_OK && is_blocked && walker->settings.graph == NAV_GRAPH_MESH)
        status = prefer_same_side(sim, walker, error);
    if (status != NAV_OK)
        return status;
    bool is_good = walker->goal.has_arrived || !is_worth_changing(price, sim->path->cost);
    double within =
        walker->settings.graph == NAV_GRAPH_GRID && sim->grid ? sim->grid->settings.node_size : 0.05;
    if (!(course->need == NAV_NEED_CHECK && is_good && ends_alike(course, sim->path, within)))
        status = adopt(sim, walker, error);
    if (status != NAV_OK)
        return status;
    course->need = NAV_NEED_NONE;
    course->planned_tick = sim->tick;
    walker->state.path_status = sim->path->status;
    nav_walker_mark(walker, NAV_AGENT_UNREACHABLE, sim->path->status != NAV_PATH_COMPLETE);
    return NAV_OK;
}

static bool can_wait(const NavSim *sim, const NavWalker *walker)
{
    const NavCourse *course = &walker->course;
    return course->need == NAV_NEED_NONE || nav_walker_is_on_link(walker) ||
           nav_walker_has(walker, NAV_AGENT_OFF_MESH) ||
           (course->need == NAV_NEED_CHECK && sim->tick < course->planned_tick + CHECK_TICKS);
}

NavStatus nav_sim_plan(NavSim *sim, NavError *error)
{
    size_t shares = (sim->walkers.count + AGENTS_A_SHARE - 1) / AGENTS_A_SHARE;
    size_t searches = shares * SEARCHES_A_TICK, checks = shares * CHECKS_A_TICK; /* that are left */
    size_t count = sim->needy.count, first = 0;
    while (first < count && sim->needy.items[first] < sim->next_to_plan)
        first++;
    for (size_t turn = 0; turn < count; turn++) {
        size_t index = sim->needy.items[first + turn < count ? first + turn : first + turn - count];
        NavWalker *walker = &sim->walkers.items[index];
        bool is_check = walker->course.need == NAV_NEED_CHECK, is_free = nav_walker_is_on_lane(walker);
        if (can_wait(sim, walker) || (!is_free && searches == 0))
            continue;
        double price = INFINITY;
        if (is_check && checks == 0 && !nav_walker_is_due(walker, sim->tick, CHECK_TICKS))
            continue;
        NavStatus status = is_check && !walker->goal.has_arrived
                               ? nav_walker_price_course(sim, walker, &price, error)
                               : NAV_OK;
        bool is_open = is_check && (walker->goal.has_arrived || isfinite(price));
        if (status == NAV_OK && is_open && checks == 0)
            continue;
        if (status == NAV_OK)
            status = plan(sim, walker, price, error);
        if (status != NAV_OK)
            return status;
        nav_sim_embody(sim, index);
        checks -= is_open;
        searches -= !is_free;
        if (checks > 0 || is_open)
            sim->next_to_plan = index + 1;
    }
    return NAV_OK;
}
