/* Turns a destination or a route into goals. */
#include "sim/world.h"

enum {
    STUCK_TICKS = NAV_TICKS_PER_SECOND / 2,
    JOSTLED_TICKS = 4 * NAV_TICKS_PER_SECOND,
};

void nav_walker_set_errand(NavWalker *walker, NavErrandKind kind)
{
    walker->errand = (NavErrand){.kind = kind};
}

void nav_walker_set_goal(const NavSim *sim, NavWalker *walker, NavGoal goal)
{
    /* One that follows a moving target keeps its place in a file. */
    if (!walker->goal.is_set || walker->goal.has_arrived || walker->state.state != NAV_STATE_CHASE) {
        walker->manners.seniority = sim->tick;
        walker->course.shunned_count = 0;
        walker->course.detours = false;
    }
    walker->manners.stalled_ticks = 0;
    walker->manners.flow_tick = sim->tick;
    walker->goal = goal;
    walker->goal.is_set = true;
    walker->state.goal = goal.point;
    nav_walker_need(walker, NAV_NEED_FIRST);
}

void nav_walker_drop_goal(NavWalker *walker)
{
    walker->goal = (NavGoal){0};
    walker->errand.is_in_hand = false;
    walker->course.corners.count = walker->course.next = 0;
    walker->course.need = NAV_NEED_NONE;
    walker->state.remaining_distance = 0;
    walker->state.path_status = NAV_PATH_INVALID;
    nav_walker_mark(walker, NAV_AGENT_HAS_GOAL | NAV_AGENT_ARRIVED | NAV_AGENT_UNREACHABLE, false);
}

static NavGoal goal_at(const NavWalker *walker, NavVec3 point)
{
    return (NavGoal){.point = point,
                     .speed = walker->settings.speed,
                     .stopping_distance = walker->settings.stopping_distance,
                     .brakes = walker->settings.brakes};
}

static void make_for_waypoint(const NavSim *sim, NavWalker *walker, const NavSimRoute *route,
                              double least_wait)
{
    const NavTour *tour = &walker->errand.tour;
    NavGoal goal = goal_at(walker, route->points[tour->point]);
    bool is_last = tour->next == tour->point;
    goal.onward = route->points[tour->next];
    goal.passes_through =
        route->waits[tour->point] == 0 &&
        (is_last ? walker->settings.vanishes && route->mode == NAV_ROUTE_ONCE : least_wait == 0);
    if (nav_walker_is_on_lane(walker) && !is_last)
        goal.stopping_distance = 0;
    nav_walker_set_goal(sim, walker, goal);
    walker->errand.is_in_hand = true;
}

/* A stuck patroller first looks for another way, and moves on if that does not get it going. */
static bool gives_up(NavWalker *walker)
{
    NavManners *manners = &walker->manners;
    if (walker->errand.tour.next == walker->errand.tour.point || walker->passage.phase != NAV_PASSAGE_NONE)
        return false;
    if (manners->blocked_ticks == STUCK_TICKS - 1) {
        walker->course.detours = true;
        nav_walker_need(walker, NAV_NEED_WAY);
    }
    return manners->blocked_ticks >= STUCK_TICKS + STUCK_TICKS / 2 || manners->stalled_ticks >= JOSTLED_TICKS;
}

static bool follow_route(const NavSim *sim, NavWalker *walker, const NavSimRoute *route, double least_wait)
{
    NavErrand *errand = &walker->errand;
    NavTour *tour = &errand->tour;
    if (!errand->has_begun)
        *tour = nav_tour_start(route, nav_hash(sim->seed, walker->state.id));
    errand->has_begun = true;
    if (!errand->is_in_hand) {
        tour->is_waiting = tour->is_over = false;
        make_for_waypoint(sim, walker, route, least_wait);
    }
    bool is_there = walker->goal.has_arrived || tour->is_waiting;
    if (nav_walker_has(walker, NAV_AGENT_STOPPED) || (!is_there && !gives_up(walker)))
        return tour->is_waiting;
    /* It has already idled at a first point that it started on. */
    bool has_set_out = walker->state.travelled > 0 && tour->next != tour->point;
    double wait = is_there ? nav_max(route->waits[tour->point], has_set_out ? least_wait : 0) : 0;
    if (nav_tour_linger(tour, route, wait)) {
        walker->manners.blocked_ticks = 0;
        make_for_waypoint(sim, walker, route, least_wait);
    }
    walker->is_gone |= tour->is_over && route->mode == NAV_ROUTE_ONCE && walker->settings.vanishes &&
                       !nav_walker_has(walker, NAV_AGENT_UNREACHABLE);
    return tour->is_waiting;
}

bool nav_walker_run_errand(const NavSim *sim, NavWalker *walker, double least_wait)
{
    NavErrand *errand = &walker->errand;
    const NavSimRoute *route =
        errand->kind == NAV_ERRAND_ROUTE ? nav_find(&sim->routes, walker->settings.route) : NULL;
    if (route)
        return follow_route(sim, walker, route, least_wait);
    if (errand->kind != NAV_ERRAND_DESTINATION) {
        if (walker->goal.is_set)
            nav_walker_drop_goal(walker);
        return errand->kind != NAV_ERRAND_STEERING;
    }
    if (!errand->is_in_hand)
        nav_walker_set_goal(sim, walker, goal_at(walker, errand->destination));
    errand->is_in_hand = true;
    return walker->goal.has_arrived;
}
