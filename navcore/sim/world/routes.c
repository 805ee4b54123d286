#include "sim/world/obstacles.h"

#include <string.h>

void nav_route_init(NavRoute *route, size_t size)
{
    nav_write_sized(route, size, &(NavRoute){0}, sizeof(NavRoute));
}

NavStatus nav_route_check(const NavRoute *route, NavError *error)
{
    if (!route || route->size < sizeof route->size)
        return nav_fail(error, NAV_ERROR_INVALID, "size is not set: start from nav_route_defaults()");
    NavRoute whole = nav_route_defaults();
    nav_read_sized(&whole, sizeof whole, route);
    if (!whole.points || whole.count == 0)
        return nav_fail(error, NAV_ERROR_INVALID, "points must not be empty");
    if (whole.mode > NAV_ROUTE_RANDOM)
        return nav_fail(error, NAV_ERROR_INVALID, "mode is not one that this library knows");
    for (size_t i = 0; i < whole.count; i++) {
        if (!nav_is_in_world(whole.points[i]))
            return nav_fail(error, NAV_ERROR_INVALID, "points has one that is too far from the origin");
        if (whole.waits && !(whole.waits[i] >= 0 && whole.waits[i] <= NAV_MAX_WAIT))
            return nav_fail(error, NAV_ERROR_INVALID, "waits must be from 0 to %.0f, not %.7g", NAV_MAX_WAIT,
                            whole.waits[i]);
        if (whole.facings && isinf(whole.facings[i]))
            return nav_fail(error, NAV_ERROR_INVALID, "facings must not be infinite");
    }
    return NAV_OK;
}

static uint32_t random_below(NavRouteCursor *cursor, uint32_t count)
{
    cursor->random += 0x9E3779B97F4A7C15U;
    return (uint32_t)(nav_hash(nav_hash(1, cursor->random), 2) % count);
}

/* The next point is chosen early, so that an agent knows how sharply it will turn. */
static void choose_next(NavRouteCursor *cursor, const NavSimRoute *route)
{
    NAV_ASSERT(cursor->point < route->count);
    uint32_t last = route->count - 1;
    if (last == 0 || (route->mode == NAV_ROUTE_ONCE && cursor->point == last)) {
        cursor->next = cursor->point;
    } else if (route->mode == NAV_ROUTE_RANDOM) {
        cursor->next = (cursor->point + 1 + random_below(cursor, last)) % route->count;
    } else if (route->mode == NAV_ROUTE_PING_PONG) {
        cursor->is_backward = cursor->point == last || (cursor->is_backward && cursor->point > 0);
        cursor->next = cursor->is_backward ? cursor->point - 1 : cursor->point + 1;
    } else {
        cursor->next = (cursor->point + 1) % route->count;
    }
}

NavRouteCursor nav_route_cursor_start(const NavSimRoute *route, uint64_t random)
{
    NavRouteCursor cursor = {.random = random};
    choose_next(&cursor, route);
    return cursor;
}

bool nav_route_cursor_wait(NavRouteCursor *cursor, const NavSimRoute *route, double seconds)
{
    if (!cursor->is_waiting)
        cursor->wait_ticks = nav_ticks_in(seconds);
    cursor->is_waiting = true;
    if (cursor->wait_ticks > 0) {
        cursor->wait_ticks--;
        return false;
    }
    cursor->is_over = cursor->next == cursor->point;
    if (cursor->is_over)
        return false;
    cursor->is_waiting = false;
    cursor->point = cursor->next;
    choose_next(cursor, route);
    return true;
}

static void fit_cursor(NavRouteCursor *cursor, const NavSimRoute *route)
{
    if (cursor->point >= route->count)
        cursor->point = route->count - 1;
    cursor->is_over = cursor->is_waiting = false;
    choose_next(cursor, route);
}

static void update_cursors(NavSim *sim, const NavSimRoute *route)
{
    for (size_t i = 0; i < sim->agents.count; i++) {
        const NavSimAgent *agent = &sim->agents.items[i];
        if (agent->command.kind == NAV_COMMAND_ROUTE && agent->command.has_begun &&
            agent->settings.route == route->id) {
            NavCommand *command = &nav_sim_wake(sim, i)->command;
            fit_cursor(&command->cursor, route);
            command->owns_goal = false;
        }
    }
    for (size_t i = 0; i < sim->obstacles.count; i++)
        if (sim->obstacles.items[i].has_begun && sim->obstacles.items[i].route == route->id)
            fit_cursor(&sim->obstacles.items[i].cursor, route);
}

static double facing_at(const NavRoute *route, size_t point)
{
    return route->facings ? route->facings[point] : NAN;
}

static bool is_same_facing(double a, double b)
{
    return a == b || (isnan(a) && isnan(b));
}

static bool is_same_route(const NavSimRoute *known, const NavRoute *route)
{
    if (known->count != route->count || known->mode != route->mode)
        return false;
    for (size_t i = 0; i < route->count; i++)
        if (nav_distance_squared(known->points[i], route->points[i]) > 0 ||
            known->waits[i] != (route->waits ? route->waits[i] : 0) ||
            !is_same_facing(known->facings[i], facing_at(route, i)))
            return false;
    return true;
}

static void release_route(NavSim *sim, NavSimRoute *route)
{
    nav_pool_release(&sim->pool, route->points);
    nav_pool_release(&sim->pool, route->waits);
    nav_pool_release(&sim->pool, route->facings);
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
    NavSimRoute made = {id,
                        nav_pool_copy(&sim->pool, whole.points, whole.count, sizeof *made.points),
                        nav_pool_allocate_zeroed(&sim->pool, whole.count, sizeof *made.waits),
                        nav_pool_allocate(&sim->pool, whole.count, sizeof *made.facings),
                        (uint32_t)whole.count,
                        whole.mode};
    if (!made.points || !made.waits || !made.facings ||
        (!known && !nav_reserve_more(&sim->pool, &sim->routes, 1))) {
        release_route(sim, &made);
        return nav_fail_memory(error);
    }
    if (whole.waits)
        memcpy(made.waits, whole.waits, whole.count * sizeof *made.waits);
    for (size_t i = 0; i < whole.count; i++)
        made.facings[i] = facing_at(&whole, i);
    known = known ? known : nav_insert(&sim->routes, id);
    release_route(sim, known);
    *known = made;
    update_cursors(sim, known);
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
