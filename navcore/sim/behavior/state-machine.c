/* The guard's and the chaser's state machines. */
#include "sim/behavior/behavior.h"
#include "sim/locomotion/locomotion.h"

/* The share of its attack range at which it means to stop. */
#define CLOSING_SHARE 0.9
#define FACING_DEGREES 5.0
/* In degrees: a target exactly at the side of a cone is within it, whatever rounding made of the angle. */
#define CONE_TOLERANCE 1e-5

enum {
    LEAST_REPATH_TICKS = NAV_TICKS_PER_SECOND / 10
};

static void set_state(NavSimAgent *agent, NavBehaviorState state)
{
    agent->state.state = state;
    agent->control.pursued =
        state == NAV_STATE_NONE || state == NAV_STATE_PATROL ? 0 : agent->settings.target;
}

void nav_agent_enter_state(NavSimAgent *agent, NavBehaviorState state)
{
    set_state(agent, agent->settings.behavior == NAV_BEHAVIOR_NONE ? NAV_STATE_NONE : state);
    agent->behavior.ticks = agent->behavior.idle_ticks = agent->behavior.unseen_ticks = 0;
    agent->behavior.is_turning_to_attack = false;
}

static void halt_in(NavSimAgent *agent, NavBehaviorState state)
{
    nav_agent_drop_goal(agent);
    nav_agent_enter_state(agent, state);
}

static bool is_guard(const NavSimAgent *agent)
{
    return agent->settings.behavior == NAV_BEHAVIOR_GUARD;
}

void nav_agent_reset_behavior(NavSimAgent *agent)
{
    agent->state.health = agent->settings.health;
    agent->behavior = (NavBehaviorData){0};
    agent->control = (NavControl){0};
    nav_agent_set_flag(agent, NAV_AGENT_DEAD, agent->state.health <= 0);
    nav_agent_enter_state(agent, agent->state.health > 0 ? NAV_STATE_IDLE : NAV_STATE_DEATH);
    if (is_guard(agent))
        agent->behavior.idle_ticks = nav_ticks_in(agent->settings.idle_time);
}

void nav_agent_change_behavior(NavSimAgent *agent, const NavAgent *old)
{
    if (agent->settings.health != old->health)
        nav_agent_reset_behavior(agent);
    else if (agent->settings.behavior != old->behavior)
        halt_in(agent, nav_agent_has(agent, NAV_AGENT_DEAD) ? NAV_STATE_DEATH : NAV_STATE_IDLE);
    else
        set_state(agent, agent->state.state); /* the target may be another */
}

static bool senses(const NavSim *sim, const NavSimAgent *agent, const NavSimAgent *target)
{
    if (!target || !is_guard(agent))
        return target != NULL;
    return nav_distance(agent->state.position, target->state.position) <= agent->settings.sight_range &&
           (!agent->settings.needs_sight || nav_agent_sees(sim, agent, target));
}

static bool has_cone(const NavSimAgent *agent)
{
    return is_guard(agent) && agent->settings.view_angle < 360;
}

static bool notices(const NavSim *sim, const NavSimAgent *agent, const NavSimAgent *target)
{
    if (target && has_cone(agent) &&
        fabs(nav_yaw_error(agent, nav_plan_offset(agent->state.position, target->state.position))) >
            agent->settings.view_angle / 2 + CONE_TOLERANCE)
        return false;
    return senses(sim, agent, target);
}

static void give_up_chase(NavSimAgent *agent)
{
    halt_in(agent, NAV_STATE_IDLE);
    agent->behavior.idle_ticks = is_guard(agent) ? nav_ticks_in(agent->settings.idle_time) : 0;
}

/* Idle and patrol. A guard keeps watch while it idles, and a chaser rests. */
static void idle_or_patrol(const NavSim *sim, NavSimAgent *agent, const NavSimAgent *target)
{
    bool is_resting = agent->behavior.ticks <= agent->behavior.idle_ticks;
    if (agent->behavior.ticks > 1 && (is_guard(agent) || !is_resting) && notices(sim, agent, target)) {
        halt_in(agent, is_guard(agent) ? NAV_STATE_REACT : NAV_STATE_CHASE);
    } else if (!is_resting) {
        bool has_nowhere_to_go =
            nav_agent_run_command(sim, agent, is_guard(agent) ? agent->settings.idle_time : 0);
        set_state(agent, has_nowhere_to_go ? NAV_STATE_IDLE : NAV_STATE_PATROL);
    }
    /* A sentry that is jostled keeps its watch, or one that sneaks up would turn it round. */
    if (has_cone(agent) && agent->state.state == NAV_STATE_IDLE && nav_vec2_is_zero(agent->control.look))
        agent->control.look = nav_yaw_direction(agent->state.yaw);
}

static void pursue(const NavSim *sim, NavSimAgent *agent, const NavSimAgent *target)
{
    NavBehaviorData *behavior = &agent->behavior;
    behavior->is_turning_to_attack = false;
    double speed = is_guard(agent) ? agent->settings.chase_speed : agent->settings.speed;
    /* It would never catch up if it stopped where the target used to be. */
    bool is_path_ending =
        ++behavior->repath_ticks >= LEAST_REPATH_TICKS &&
        nav_distance(agent->goal.point, target->state.position) > 0.1 * target->state.radius &&
        !nav_agent_has(agent, NAV_AGENT_UNREACHABLE) &&
        agent->state.remaining_distance < nav_attack_reach(agent, target);
    if (agent->goal.is_set && !is_path_ending &&
        behavior->repath_ticks < nav_ticks_in(agent->settings.repath_time))
        return;
    behavior->repath_ticks = 0;
    bool is_fleeing =
        nav_vec2_dot(nav_to_plan(target->state.velocity),
                     nav_vec2_normalize(nav_plan_offset(agent->state.position, target->state.position))) >
        0.25 * speed;
    /* A stopping distance is in plan, and the range in 3D. In range but round a corner, it has to come
     * closer. */
    double reach = nav_attack_reach(agent, target),
           distance = nav_distance(agent->state.position, target->state.position);
    double levelness =
        distance > 0 ? nav_plan_distance(agent->state.position, target->state.position) / distance : 1;
    double stopping_distance =
        distance <= reach && !nav_agent_is_on_link(agent) ? 0 : CLOSING_SHARE * reach * levelness;
    nav_agent_set_goal(sim, agent,
                       (NavGoal){.point = nav_agent_ground_position(target),
                                 .speed = speed,
                                 .stopping_distance = is_fleeing ? 0 : stopping_distance,
                                 .brakes = !is_fleeing,
                                 .is_moving_target = true});
}

/* A guard strikes as it comes. A chaser stops and turns first. */
static void close_in(NavSimAgent *agent, const NavSimAgent *target)
{
    NavVec2 direction = nav_plan_offset(agent->state.position, target->state.position);
    bool is_ready =
        nav_agent_speed(agent) <= nav_max(agent->settings.idle_speed, 1e-3) &&
        (fabs(nav_yaw_error(agent, direction)) <= FACING_DEGREES || agent->settings.angular_speed == 0);
    nav_agent_drop_goal(agent);
    agent->control.look = direction;
    agent->behavior.is_turning_to_attack = true;
    if (is_guard(agent) || is_ready) {
        nav_agent_enter_state(agent, NAV_STATE_ATTACK);
        nav_agent_start_attack(agent, target->state.id);
    }
}

/* A target that walks on while the agent stops and turns still counts as in range. */
static double range_for(const NavSimAgent *agent, const NavSimAgent *target)
{
    return nav_attack_reach(agent, target) * (agent->behavior.is_turning_to_attack ? NAV_ATTACK_SLACK : 1);
}

static void chase(const NavSim *sim, NavSimAgent *agent, const NavSimAgent *target)
{
    bool is_sensed = senses(sim, agent, target);
    agent->behavior.unseen_ticks = is_sensed ? 0 : agent->behavior.unseen_ticks + 1;
    if (!target || agent->behavior.unseen_ticks > nav_ticks_in(agent->settings.repath_time))
        give_up_chase(agent);
    else if (is_sensed && !nav_agent_is_on_link(agent) &&
             nav_agent_can_strike(sim, agent, target, range_for(agent, target)))
        close_in(agent, target);
    else if (is_sensed || !agent->goal.is_set)
        pursue(sim, agent, target);
}

static void react(NavSimAgent *agent, const NavSimAgent *target)
{
    if (target)
        agent->control.look = nav_plan_offset(agent->state.position, target->state.position);
    if (agent->behavior.ticks >= nav_ticks_in(agent->settings.react_time))
        nav_agent_enter_state(agent, NAV_STATE_CHASE);
}

static void attack(NavSimAgent *agent)
{
    if (agent->behavior.attack_ticks > 0 && agent->behavior.ticks < nav_ticks_in(agent->settings.attack_time))
        return;
    nav_agent_enter_state(agent, is_guard(agent) ? NAV_STATE_CHASE : NAV_STATE_IDLE);
    agent->behavior.idle_ticks = is_guard(agent) ? 0 : nav_ticks_in(agent->settings.idle_time - NAV_TICK);
}

static void recover_from_hit(NavSimAgent *agent)
{
    nav_agent_drop_goal(agent);
    if (agent->behavior.hit_ticks > 0)
        return;
    nav_agent_set_flag(agent, NAV_AGENT_DEAD, agent->state.health <= 0);
    nav_agent_enter_state(agent, agent->state.health > 0 ? NAV_STATE_CHASE : NAV_STATE_DEATH);
}

bool nav_agent_can_skip_behavior(const NavSimAgent *agent)
{
    const NavCommand *command = &agent->command;
    bool is_command_settled = command->kind == NAV_COMMAND_DESTINATION
                                  ? command->owns_goal
                                  : command->kind != NAV_COMMAND_ROUTE && !agent->goal.is_set;
    return is_command_settled && agent->settings.behavior == NAV_BEHAVIOR_NONE &&
           !nav_agent_has(agent, NAV_AGENT_DEAD) && agent->behavior.attack_ticks == 0 &&
           agent->behavior.hit_ticks == 0;
}

void nav_agent_update_behavior(NavSim *sim, NavSimAgent *agent)
{
    agent->control.look = (NavVec2){0, 0};
    nav_agent_update_combat(sim, agent);
    NAV_ASSERT(agent->control.is_frozen == (agent->behavior.attack_ticks > 0));
    if (nav_agent_has(agent, NAV_AGENT_DEAD) ||
        (nav_agent_has(agent, NAV_AGENT_OFF_MESH) && agent->state.state != NAV_STATE_HIT))
        return;
    if (agent->settings.behavior == NAV_BEHAVIOR_NONE) {
        nav_agent_run_command(sim, agent, 0);
        return;
    }
    const NavSimAgent *target = nav_find(&sim->agents, agent->settings.target);
    if (target == agent || (target && target->state.health <= 0))
        target = NULL;
    agent->behavior.ticks += agent->behavior.ticks < UINT32_MAX;
    switch (agent->state.state) {
    case NAV_STATE_REACT:
        react(agent, target);
        break;
    case NAV_STATE_CHASE:
        chase(sim, agent, target);
        break;
    case NAV_STATE_ATTACK:
        attack(agent);
        break;
    case NAV_STATE_HIT:
        recover_from_hit(agent);
        break;
    default:
        idle_or_patrol(sim, agent, target);
    }
}
