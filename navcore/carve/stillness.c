#include "carve/stillness.h"

#include "base/numbers.h"

/* Ticks of a sixtieth do not add up exactly. */
#define GRACE_SECONDS 1e-9

NavStillness nav_stillness_start(const NavObstacle *resolved)
{
    return (NavStillness){*resolved, *resolved, INFINITY};
}

bool nav_stillness_is_stationary(const NavStillness *stillness)
{
    return stillness->seconds + GRACE_SECONDS >= stillness->latest.time_to_stationary;
}

static bool waits_to_carve(const NavStillness *stillness)
{
    return stillness->latest.flags & NAV_OBSTACLE_CARVES_ONLY_STATIONARY &&
           !nav_stillness_is_stationary(stillness);
}

bool nav_stillness_carves(const NavStillness *stillness)
{
    return stillness->latest.flags & NAV_OBSTACLE_CARVES && !waits_to_carve(stillness);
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

bool nav_stillness_move(NavStillness *stillness, const NavObstacle *resolved)
{
    bool was_carving = nav_stillness_carves(stillness);
    double distance = distance_between(&stillness->anchor, resolved);
    bool has_moved = distance > 0 && distance >= resolved->move_threshold;
    stillness->latest = *resolved;
    if (has_moved)
        stillness->seconds = 0;
    if (!has_moved && resolved->shape == stillness->anchor.shape &&
        was_carving == nav_stillness_carves(stillness))
        return false;
    stillness->anchor = *resolved;
    return true;
}

bool nav_stillness_wait(NavStillness *stillness, double seconds)
{
    bool was_waiting = waits_to_carve(stillness);
    stillness->seconds += seconds;
    if (!was_waiting || waits_to_carve(stillness))
        return false;
    stillness->anchor = stillness->latest;
    return true;
}
