/* The last resort against gridlock. Where there is room for only one and none to give way, bodies that may
 * never overlap would stand for ever, so one passes through the others. */
#include "sim/locomotion/avoidance.h"
#include "sim/locomotion/path.h"

/* In its radii: how far it goes before it avoids the others again. */
#define PASS_THROUGH_LENGTH 4.0

enum {
    GRIDLOCK_TICKS = 10 * NAV_TICKS_PER_SECOND,
    /* Others who pass by can make a jam seem to flow. */
    MOST_STALLED_TICKS = 90 * NAV_TICKS_PER_SECOND,
};

static bool is_gridlocked(const NavSim *sim, NavSimAgent *agent, const NavCrowdNeighbours *neighbours)
{
    NavAvoidance *avoidance = &agent->avoidance;
    for (uint32_t i = 0; i < neighbours->count && neighbours->gaps[i] < 3 * agent->state.radius; i++) {
        const NavAvoidance *other = &sim->agents.items[neighbours->bodies[i]->agent].avoidance;
        if (other->progress_tick > avoidance->progress_tick)
            avoidance->progress_tick = other->progress_tick;
    }
    return avoidance->hindered_ticks > 0 && avoidance->stalled_ticks > NAV_TICKS_PER_SECOND &&
           neighbours->count > 0 &&
           (sim->tick > avoidance->progress_tick + GRIDLOCK_TICKS ||
            avoidance->stalled_ticks > MOST_STALLED_TICKS);
}

void nav_agent_check_gridlock(const NavSim *sim, NavSimAgent *agent, const NavCrowdNeighbours *neighbours)
{
    NavAvoidance *avoidance = &agent->avoidance;
    if (!nav_agent_is_under_way(agent)) {
        avoidance->passes_others = false;
    } else if (avoidance->passes_others) {
        bool is_clear = neighbours->count == 0 || neighbours->gaps[0] > 0;
        avoidance->passes_others =
            !is_clear ||
            agent->state.travelled < avoidance->passing_start + PASS_THROUGH_LENGTH * agent->state.radius;
    } else if ((avoidance->stalled_ticks > NAV_TICKS_PER_SECOND / 4 || agent->traversal.is_waiting) &&
               is_gridlocked(sim, agent, neighbours)) {
        avoidance->passes_others = true;
        avoidance->passing_start = agent->state.travelled;
    }
}
