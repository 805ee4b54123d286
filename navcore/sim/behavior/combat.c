/* Attacks, hits and deaths, with or without a behaviour. */
#include "sim/behavior/behavior.h"
#include "sim/locomotion/locomotion.h"

#define FALL_SECONDS 0.6

enum {
    CORPSE_TICKS = 2 * NAV_TICKS_PER_SECOND
};

/* Bodies that touch are in range, however wide they are. */
double nav_attack_reach(const NavSimAgent *agent, const NavSimAgent *target)
{
    return nav_max(agent->settings.attack_range, 1.1 * (agent->state.radius + target->state.radius));
}

static void stop_attack(NavSimAgent *agent)
{
    agent->behavior.attack_ticks = 0;
    agent->control.is_frozen = false;
}

static void hurt(NavSimAgent *agent, double damage)
{
    if (nav_agent_has(agent, NAV_AGENT_DEAD) || !(damage >= 0))
        return;
    agent->state.health = nav_max(agent->state.health - damage, 0);
    stop_attack(agent);
    agent->behavior.hit_ticks = 1;
    nav_agent_enter_state(agent, NAV_STATE_HIT);
    /* With a behaviour, the hit runs its time first. */
    nav_agent_set_flag(agent, NAV_AGENT_DEAD,
                       agent->state.health == 0 && agent->settings.behavior == NAV_BEHAVIOR_NONE);
}

void nav_sim_hurt(NavSim *sim, uint64_t id, double damage)
{
    NavSimAgent *agent = nav_sim_wake_id(sim, id);
    if (agent && agent->state.health > 0)
        hurt(agent, damage);
}

void nav_agent_start_attack(NavSimAgent *agent, uint64_t victim)
{
    agent->behavior.attack_ticks = 1;
    agent->behavior.victim = victim;
    agent->control.is_frozen = true;
}

void nav_sim_strike(NavSim *sim, uint64_t id)
{
    NavSimAgent *agent = nav_sim_wake_id(sim, id);
    if (!agent || agent->state.health <= 0 || agent->behavior.attack_ticks > 0 ||
        nav_agent_is_on_link(agent) || nav_agent_has(agent, NAV_AGENT_OFF_MESH))
        return;
    uint64_t victim = 0;
    double least = INFINITY;
    for (size_t i = 0; i < sim->agents.count; i++) {
        const NavSimAgent *other = &sim->agents.items[i];
        double gap = nav_distance(agent->state.position, other->state.position);
        if (other != agent && other->state.health > 0 && gap < least &&
            nav_agent_can_strike(sim, agent, other, nav_attack_reach(agent, other))) {
            least = gap;
            victim = other->state.id;
        }
    }
    nav_agent_start_attack(agent, victim);
}

static uint32_t at_least_a_tick(double seconds)
{
    return nav_ticks_in(nav_max(seconds, NAV_TICK));
}

static void update_attack(NavSim *sim, NavSimAgent *agent)
{
    NavBehaviorData *behavior = &agent->behavior;
    uint32_t length = at_least_a_tick(agent->settings.attack_time);
    if (behavior->attack_ticks > length) {
        stop_attack(agent);
        return;
    }
    NavSimAgent *victim = nav_sim_wake_id(sim, behavior->victim);
    if (victim)
        agent->control.look = nav_plan_offset(agent->state.position, victim->state.position);
    if (victim && victim->state.health > 0 && behavior->attack_ticks == (length + 1) / 2 &&
        nav_agent_can_strike(sim, agent, victim, NAV_ATTACK_SLACK * nav_attack_reach(agent, victim)))
        hurt(victim, agent->settings.damage);
    agent->state.swing = (double)behavior->attack_ticks++ / length;
}

static void lie_dead(NavSimAgent *agent)
{
    NavBehaviorData *behavior = &agent->behavior;
    if (agent->goal.is_set)
        nav_agent_drop_goal(agent);
    behavior->dead_ticks += behavior->dead_ticks < CORPSE_TICKS;
    agent->state.flinch = nav_min(behavior->dead_ticks * NAV_TICK / FALL_SECONDS, 1);
    agent->is_removed |= agent->state.spawn && behavior->dead_ticks == CORPSE_TICKS;
}

void nav_agent_update_combat(NavSim *sim, NavSimAgent *agent)
{
    NavBehaviorData *behavior = &agent->behavior;
    agent->state.swing = agent->state.flinch = 0;
    if (nav_agent_has(agent, NAV_AGENT_DEAD)) {
        lie_dead(agent);
        return;
    }
    if (behavior->attack_ticks > 0)
        update_attack(sim, agent);
    if (behavior->hit_ticks == 0)
        return;
    uint32_t length = at_least_a_tick(agent->settings.hit_time);
    if (behavior->hit_ticks > length)
        behavior->hit_ticks = 0;
    else
        agent->state.flinch = (double)behavior->hit_ticks++ / length;
}
