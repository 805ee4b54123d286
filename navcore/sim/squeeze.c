/* The last resort. On a ledge for one, with no room anywhere to make way, bodies that may never overlap would
 * stand for ever. */
#include "sim/world.h"

/* In its radii: how far it goes before it minds the others again. */
#define SQUEEZE_LENGTH 4.0

enum {
    GRIDLOCK_TICKS = 10 * NAV_TICKS_PER_SECOND,
    /* Others who pass by can make a jam seem to flow. */
    MOST_STALLED_TICKS = 90 * NAV_TICKS_PER_SECOND,
};

static bool is_gridlocked(const NavSim *sim, NavWalker *walker, const NavNeighbours *neighbours)
{
    NavManners *manners = &walker->manners;
    for (uint32_t i = 0; i < neighbours->count && neighbours->gaps[i] < 3 * walker->state.radius; i++) {
        const NavManners *other = &sim->walkers.items[neighbours->bodies[i]->walker].manners;
        if (other->flow_tick > manners->flow_tick)
            manners->flow_tick = other->flow_tick;
    }
    return manners->hindered_ticks > 0 && manners->stalled_ticks > NAV_TICKS_PER_SECOND &&
           neighbours->count > 0 &&
           (sim->tick > manners->flow_tick + GRIDLOCK_TICKS || manners->stalled_ticks > MOST_STALLED_TICKS);
}

void nav_walker_judge_squeeze(const NavSim *sim, NavWalker *walker, const NavNeighbours *neighbours)
{
    NavManners *manners = &walker->manners;
    if (!nav_walker_is_under_way(walker)) {
        manners->squeezes = false;
    } else if (manners->squeezes) {
        bool is_clear = neighbours->count == 0 || neighbours->gaps[0] > 0;
        manners->squeezes = !is_clear || walker->state.travelled <
                                             manners->squeeze_start + SQUEEZE_LENGTH * walker->state.radius;
    } else if ((manners->stalled_ticks > NAV_TICKS_PER_SECOND / 4 || walker->passage.is_waiting) &&
               is_gridlocked(sim, walker, neighbours)) {
        manners->squeezes = true;
        manners->squeeze_start = walker->state.travelled;
    }
}
