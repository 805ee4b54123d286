#include "carve/stationary.h"

#include "base/numbers.h"

/* Ticks of a sixtieth do not add up exactly. */
#define TOLERANCE_SECONDS 1e-9

NavStationaryTimer nav_stationary_start(const NavObstacle *resolved)
{
    return (NavStationaryTimer){*resolved, *resolved, INFINITY};
}

bool nav_is_stationary(const NavStationaryTimer *timer)
{
    return timer->seconds + TOLERANCE_SECONDS >= timer->latest.time_to_stationary;
}

static bool waits_to_carve(const NavStationaryTimer *timer)
{
    return timer->latest.flags & NAV_OBSTACLE_CARVES_ONLY_STATIONARY && !nav_is_stationary(timer);
}

bool nav_stationary_carves(const NavStationaryTimer *timer)
{
    return (timer->latest.flags & (NAV_OBSTACLE_CARVES | NAV_OBSTACLE_OFF)) == NAV_OBSTACLE_CARVES &&
           !waits_to_carve(timer);
}

/* The farthest that a corner of its box goes, so that turning and growing count too. */
static double distance_between(const NavObstacle *a, const NavObstacle *b)
{
    double most = 0;
    for (int corner = 0; corner < 8; corner++) {
        double squared = 0;
        for (int row = 0; row < 3; row++) {
            double move = b->transform[row][3] - a->transform[row][3];
            for (int k = 0; k < 3; k++)
                move += (b->transform[row][k] - a->transform[row][k]) * (corner >> k & 1 ? 0.5 : -0.5);
            squared += move * move;
        }
        most = nav_max(most, squared);
    }
    return sqrt(most);
}

bool nav_stationary_move(NavStationaryTimer *timer, const NavObstacle *resolved)
{
    bool was_carving = nav_stationary_carves(timer);
    double distance = distance_between(&timer->anchor, resolved);
    bool has_moved = distance > 0 && distance >= resolved->move_threshold;
    timer->latest = *resolved;
    if (has_moved)
        timer->seconds = 0;
    if (!has_moved && resolved->shape == timer->anchor.shape && was_carving == nav_stationary_carves(timer))
        return false;
    timer->anchor = *resolved;
    return true;
}

bool nav_stationary_wait(NavStationaryTimer *timer, double seconds)
{
    bool was_waiting = waits_to_carve(timer);
    timer->seconds += seconds;
    if (!was_waiting || waits_to_carve(timer))
        return false;
    timer->anchor = timer->latest;
    return true;
}
