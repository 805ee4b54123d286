/* Routes, and the order in which their points are visited. */
#include "sim/world.h"

#include <string.h>

static uint32_t draw_below(NavTour *tour, uint32_t count)
{
    tour->random += 0x9E3779B97F4A7C15U;
    return (uint32_t)(nav_hash(nav_hash(1, tour->random), 2) % count);
}

/* The next point is chosen early, so that an agent knows how sharply it will turn. */
static void choose_next(NavTour *tour, const NavSimRoute *route)
{
    uint32_t last = route->count - 1;
    if (last == 0 || (route->mode == NAV_ROUTE_ONCE && tour->point == last)) {
        tour->next = tour->point;
    } else if (route->mode == NAV_ROUTE_RANDOM) {
        tour->next = (tour->point + 1 + draw_below(tour, last)) % route->count;
    } else if (route->mode == NAV_ROUTE_PING_PONG) {
        tour->is_backward = tour->point == last || (tour->is_backward && tour->point > 0);
        tour->next = tour->is_backward ? tour->point - 1 : tour->point + 1;
    } else {
        tour->next = (tour->point + 1) % route->count;
    }
}

NavTour nav_tour_start(const NavSimRoute *route, uint64_t random)
{
    NavTour tour = {.random = random};
    choose_next(&tour, route);
    return tour;
}

bool nav_tour_linger(NavTour *tour, const NavSimRoute *route, double seconds)
{
    if (!tour->is_waiting)
        tour->wait_ticks = nav_ticks_in(seconds);
    tour->is_waiting = true;
    if (tour->wait_ticks > 0) {
        tour->wait_ticks--;
        return false;
    }
    tour->is_over = tour->next == tour->point;
    if (tour->is_over)
        return false;
    tour->is_waiting = false;
    tour->point = tour->next;
    choose_next(tour, route);
    return true;
}

static void mend_tour(NavTour *tour, const NavSimRoute *route)
{
    if (tour->point >= route->count)
        tour->point = route->count - 1;
    tour->is_over = tour->is_waiting = false;
    choose_next(tour, route);
}

static void tell_travellers(NavSim *sim, const NavSimRoute *route)
{
    for (size_t i = 0; i < sim->walkers.count; i++) {
        NavErrand *errand = &sim->walkers.items[i].errand;
        if (errand->kind == NAV_ERRAND_ROUTE && errand->has_begun &&
            sim->walkers.items[i].settings.route == route->id) {
            mend_tour(&errand->tour, route);
            errand->is_in_hand = false;
        }
    }
    for (size_t i = 0; i < sim->props.count; i++)
        if (sim->props.items[i].has_begun && sim->props.items[i].route == route->id)
            mend_tour(&sim->props.items[i].tour, route);
}

static bool is_same_route(const NavSimRoute *known, const NavRoute *route)
{
    if (known->count != route->count || known->mode != route->mode)
        return false;
    for (size_t i = 0; i < route->count; i++)
        if (nav_distance_squared(known->points[i], route->points[i]) > 0 ||
            known->waits[i] != (route->waits ? route->waits[i] : 0))
            return false;
    return true;
}

static void release_route(NavSim *sim, NavSimRoute *route)
{
    nav_pool_release(&sim->pool, route->points);
    nav_pool_release(&sim->pool, route->waits);
}

NavStatus nav_sim_set_route(NavSim *sim, uint64_t id, const NavRoute *route, NavError *error)
{
    if (nav_check_id(id, error) != NAV_OK || nav_route_check(route, error) != NAV_OK)
        return NAV_ERROR_INVALID;
    NavRoute whole = nav_route_defaults();
    nav_read_sized(&whole, sizeof whole, route);
    if (whole.count > INT32_MAX)
        return nav_fail(error, NAV_ERROR_LIMIT, "points has more than the limit of %d", INT32_MAX);
    NavSimRoute *known = nav_find(&sim->routes, id);
    if (known && is_same_route(known, &whole))
        return NAV_OK;
    NavSimRoute made = {id, nav_pool_allocate(&sim->pool, whole.count, sizeof *made.points),
                        nav_pool_allocate_zeroed(&sim->pool, whole.count, sizeof *made.waits),
                        (uint32_t)whole.count, whole.mode};
    if (!made.points || !made.waits || (!known && !nav_reserve_more(&sim->pool, &sim->routes, 1))) {
        release_route(sim, &made);
        return nav_fail_memory(error);
    }
    memcpy(made.points, whole.points, whole.count * sizeof *made.points);
    if (whole.waits)
        memcpy(made.waits, whole.waits, whole.count * sizeof *made.waits);
    known = known ? known : nav_insert(&sim->routes, id);
    release_route(sim, known);
    *known = made;
    tell_travellers(sim, known);
    return NAV_OK;
}

void nav_sim_remove_route(NavSim *sim, uint64_t id)
{
    NavSimRoute *route = nav_find(&sim->routes, id);
    if (!route)
        return;
    release_route(sim, route);
    nav_erase(&sim->routes, route);
}
