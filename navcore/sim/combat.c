/* Attacks, hits and deaths, with or without a behaviour. */
#include "sim/world.h"

#define FALL_SECONDS 0.6

enum {
    CORPSE_TICKS = 2 * NAV_TICKS_PER_SECOND
};

/* Bodies that touch are in range, however wide they are. */
double nav_attack_reach(const NavWalker *walker, const NavWalker *target)
{
    return nav_max(walker->settings.attack_range, 1.1 * (walker->state.radius + target->state.radius));
}

static void hurt(NavWalker *walker, double damage)
{
    if (nav_walker_has(walker, NAV_AGENT_DEAD) || !(damage >= 0))
        return;
    walker->state.health = nav_max(walker->state.health - damage, 0);
    walker->mind.swing_ticks = 0;
    walker->mind.flinch_ticks = 1;
    nav_walker_enter(walker, NAV_STATE_HIT);
    /* With a behaviour, the hit runs its time first. */
    nav_walker_mark(walker, NAV_AGENT_DEAD,
                    walker->state.health == 0 && walker->settings.behavior == NAV_BEHAVIOR_NONE);
}

void nav_sim_hurt(NavSim *sim, uint64_t id, double damage)
{
    NavWalker *walker = nav_sim_rouse(sim, nav_find(&sim->walkers, id));
    if (walker && walker->state.health > 0)
        hurt(walker, damage);
}

void nav_walker_start_swing(NavWalker *walker, uint64_t victim)
{
    walker->mind.swing_ticks = 1;
    walker->mind.victim = victim;
}

void nav_sim_strike(NavSim *sim, uint64_t id)
{
    NavWalker *walker = nav_sim_rouse(sim, nav_find(&sim->walkers, id));
    if (!walker || walker->state.health <= 0 || walker->mind.swing_ticks > 0 ||
        nav_walker_is_on_link(walker) || nav_walker_has(walker, NAV_AGENT_OFF_MESH))
        return;
    uint64_t victim = 0;
    double least = INFINITY;
    for (size_t i = 0; i < sim->walkers.count; i++) {
        const NavWalker *other = &sim->walkers.items[i];
        double gap = nav_distance(walker->state.position, other->state.position);
        if (other != walker && other->state.health > 0 && gap < least &&
            nav_agent_can_strike(sim, walker, other, nav_attack_reach(walker, other))) {
            least = gap;
            victim = other->state.id;
        }
    }
    nav_walker_start_swing(walker, victim);
}

static uint32_t at_least_a_tick(double seconds)
{
    return nav_ticks_in(nav_max(seconds, NAV_TICK));
}

static void swing(NavSim *sim, NavWalker *walker)
{
    NavMind *mind = &walker->mind;
    uint32_t length = at_least_a_tick(walker->settings.attack_time);
    if (mind->swing_ticks > length) {
        mind->swing_ticks = 0;
        return;
    }
    NavWalker *victim = nav_sim_rouse(sim, nav_find(&sim->walkers, mind->victim));
    if (victim)
        mind->gaze = nav_plan_offset(walker->state.position, victim->state.position);
    if (victim && victim->state.health > 0 && mind->swing_ticks == (length + 1) / 2 &&
        nav_agent_can_strike(sim, walker, victim, NAV_FOLLOW_THROUGH * nav_attack_reach(walker, victim))) {
        hurt(victim, walker->settings.damage);
        nav_sim_embody(sim, (size_t)(victim - sim->walkers.items));
    }
    walker->state.swing = (double)mind->swing_ticks++ / length;
}

static void lie_dead(NavWalker *walker)
{
    NavMind *mind = &walker->mind;
    if (walker->goal.is_set)
        nav_walker_drop_goal(walker);
    mind->dead_ticks += mind->dead_ticks < CORPSE_TICKS;
    walker->state.flinch = nav_min(mind->dead_ticks * NAV_TICK / FALL_SECONDS, 1);
    walker->is_gone |= walker->state.spawn && mind->dead_ticks == CORPSE_TICKS;
}

void nav_walker_fight(NavSim *sim, NavWalker *walker)
{
    NavMind *mind = &walker->mind;
    walker->state.swing = walker->state.flinch = 0;
    if (nav_walker_has(walker, NAV_AGENT_DEAD)) {
        lie_dead(walker);
        return;
    }
    if (mind->swing_ticks > 0)
        swing(sim, walker);
    if (mind->flinch_ticks == 0)
        return;
    uint32_t length = at_least_a_tick(walker->settings.hit_time);
    if (mind->flinch_ticks > length)
        mind->flinch_ticks = 0;
    else
        walker->state.flinch = (double)mind->flinch_ticks++ / length;
}
