/* The guard's and the chaser's state machines. */
#include "sim/world.h"

/* The share of its range at which it means to stop. */
#define CLOSING_SHARE 0.9
#define FACING_DEGREES 5.0

enum {
    LEAST_REPATH_TICKS = NAV_TICKS_PER_SECOND / 10
};

void nav_walker_enter(NavWalker *walker, NavBehaviorState state)
{
    walker->state.state = walker->settings.behavior == NAV_BEHAVIOR_NONE ? NAV_STATE_NONE : state;
    walker->mind.ticks = walker->mind.idle_ticks = walker->mind.unseen_ticks = 0;
    walker->mind.is_squaring_up = false;
}

static void halt_in(NavWalker *walker, NavBehaviorState state)
{
    nav_walker_drop_goal(walker);
    nav_walker_enter(walker, state);
}

static bool is_guard(const NavWalker *walker)
{
    return walker->settings.behavior == NAV_BEHAVIOR_GUARD;
}

static bool senses(const NavSim *sim, const NavWalker *walker, const NavWalker *target)
{
    if (!target || !is_guard(walker))
        return target != NULL;
    return nav_distance(walker->state.position, target->state.position) <= walker->settings.sight_range &&
           (!walker->settings.needs_sight || nav_agent_sees(sim, walker, target));
}

static void stand_down(NavWalker *walker)
{
    halt_in(walker, NAV_STATE_IDLE);
    walker->mind.idle_ticks = is_guard(walker) ? nav_ticks_in(walker->settings.idle_time) : 0;
}

/* Idle and patrol. A guard keeps watch while it idles, and a chaser rests. */
static void pass_time(const NavSim *sim, NavWalker *walker, const NavWalker *target)
{
    bool is_resting = walker->mind.ticks <= walker->mind.idle_ticks;
    if (walker->mind.ticks > 1 && (is_guard(walker) || !is_resting) && senses(sim, walker, target)) {
        halt_in(walker, is_guard(walker) ? NAV_STATE_REACT : NAV_STATE_CHASE);
    } else if (!is_resting) {
        bool has_nowhere_to_go =
            nav_walker_run_errand(sim, walker, is_guard(walker) ? walker->settings.idle_time : 0);
        walker->state.state = has_nowhere_to_go ? NAV_STATE_IDLE : NAV_STATE_PATROL;
    }
}

static void pursue(const NavSim *sim, NavWalker *walker, const NavWalker *target)
{
    NavMind *mind = &walker->mind;
    mind->is_squaring_up = false;
    double speed = is_guard(walker) ? walker->settings.chase_speed : walker->settings.speed;
    /* It would never catch up if it stopped where the target used to be. */
    bool is_running_out =
        ++mind->repath_ticks >= LEAST_REPATH_TICKS &&
        nav_distance(walker->goal.point, target->state.position) > 0.1 * target->state.radius &&
        !nav_walker_has(walker, NAV_AGENT_UNREACHABLE) &&
        walker->state.remaining_distance < nav_attack_reach(walker, target);
    if (walker->goal.is_set && !is_running_out &&
        mind->repath_ticks < nav_ticks_in(walker->settings.repath_time))
        return;
    mind->repath_ticks = 0;
    bool is_fleeing =
        nav_vec2_dot(nav_to_plan(target->state.velocity),
                     nav_vec2_normalize(nav_plan_offset(walker->state.position, target->state.position))) >
        0.25 * speed;
    /* In range but round a corner, it has to come closer. */
    double reach = nav_attack_reach(walker, target);
    bool is_screened = nav_distance(walker->state.position, target->state.position) <= reach &&
                       !nav_walker_is_on_link(walker);
    double stopping_distance = is_screened ? 0 : CLOSING_SHARE * reach;
    nav_walker_set_goal(
        sim, walker,
        (NavGoal){.point = nav_walker_is_on_link(target) ? target->state.link_to : target->state.position,
                  .speed = speed,
                  .stopping_distance = is_fleeing ? 0 : stopping_distance,
                  .brakes = !is_fleeing,
                  .is_quarry = true});
}

/* A guard strikes as it comes. A chaser stops and turns first. */
static void close_in(NavWalker *walker, const NavWalker *target)
{
    NavVec2 way = nav_plan_offset(walker->state.position, target->state.position);
    bool is_ready =
        nav_vec2_length(nav_to_plan(walker->state.velocity)) <= nav_max(walker->settings.idle_speed, 1e-3) &&
        (fabs(nav_yaw_error(walker, way)) <= FACING_DEGREES || walker->settings.angular_speed == 0);
    nav_walker_drop_goal(walker);
    walker->mind.gaze = way;
    walker->mind.is_squaring_up = true;
    if (is_guard(walker) || is_ready) {
        nav_walker_enter(walker, NAV_STATE_ATTACK);
        nav_walker_start_swing(walker, target->state.id);
    }
}

/* A target that walks on while it stops and turns has not got away. */
static double range_for(const NavWalker *walker, const NavWalker *target)
{
    return nav_attack_reach(walker, target) * (walker->mind.is_squaring_up ? NAV_FOLLOW_THROUGH : 1);
}

static void chase(const NavSim *sim, NavWalker *walker, const NavWalker *target)
{
    bool is_sensed = senses(sim, walker, target);
    walker->mind.unseen_ticks = is_sensed ? 0 : walker->mind.unseen_ticks + 1;
    if (!target || walker->mind.unseen_ticks > nav_ticks_in(walker->settings.repath_time))
        stand_down(walker);
    else if (is_sensed && !nav_walker_is_on_link(walker) &&
             nav_agent_can_strike(sim, walker, target, range_for(walker, target)))
        close_in(walker, target);
    else if (is_sensed || !walker->goal.is_set)
        pursue(sim, walker, target);
}

static void react(NavWalker *walker, const NavWalker *target)
{
    if (target)
        walker->mind.gaze = nav_plan_offset(walker->state.position, target->state.position);
    if (walker->mind.ticks >= nav_ticks_in(walker->settings.react_time))
        nav_walker_enter(walker, NAV_STATE_CHASE);
}

static void attack(NavWalker *walker)
{
    if (walker->mind.swing_ticks > 0 && walker->mind.ticks < nav_ticks_in(walker->settings.attack_time))
        return;
    nav_walker_enter(walker, is_guard(walker) ? NAV_STATE_CHASE : NAV_STATE_IDLE);
    walker->mind.idle_ticks = is_guard(walker) ? 0 : nav_ticks_in(walker->settings.idle_time - NAV_TICK);
}

static void reel(NavWalker *walker)
{
    nav_walker_drop_goal(walker);
    if (walker->mind.flinch_ticks > 0)
        return;
    nav_walker_mark(walker, NAV_AGENT_DEAD, walker->state.health <= 0);
    nav_walker_enter(walker, walker->state.health > 0 ? NAV_STATE_CHASE : NAV_STATE_DEATH);
}

bool nav_walker_has_no_cares(const NavWalker *walker)
{
    const NavErrand *errand = &walker->errand;
    bool is_errand_settled = errand->kind == NAV_ERRAND_DESTINATION
                                 ? errand->is_in_hand
                                 : errand->kind != NAV_ERRAND_ROUTE && !walker->goal.is_set;
    return is_errand_settled && walker->settings.behavior == NAV_BEHAVIOR_NONE &&
           !nav_walker_has(walker, NAV_AGENT_DEAD) && walker->mind.swing_ticks == 0 &&
           walker->mind.flinch_ticks == 0;
}

void nav_walker_think(NavSim *sim, NavWalker *walker)
{
    walker->mind.gaze = (NavVec2){0, 0};
    nav_walker_fight(sim, walker);
    if (nav_walker_has(walker, NAV_AGENT_DEAD) ||
        (nav_walker_has(walker, NAV_AGENT_OFF_MESH) && walker->state.state != NAV_STATE_HIT))
        return;
    if (walker->settings.behavior == NAV_BEHAVIOR_NONE) {
        nav_walker_run_errand(sim, walker, 0);
        return;
    }
    const NavWalker *target = nav_find(&sim->walkers, walker->settings.target);
    if (target == walker || (target && target->state.health <= 0))
        target = NULL;
    walker->mind.ticks += walker->mind.ticks < UINT32_MAX;
    switch (walker->state.state) {
    case NAV_STATE_REACT:
        react(walker, target);
        break;
    case NAV_STATE_CHASE:
        chase(sim, walker, target);
        break;
    case NAV_STATE_ATTACK:
        attack(walker);
        break;
    case NAV_STATE_HIT:
        reel(walker);
        break;
    default:
        pass_time(sim, walker, target);
    }
}
