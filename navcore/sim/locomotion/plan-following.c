/* An agent keeps to the very line of its plan, since that is what the others' plans leave free. */
#include "sim/locomotion/links.h"
#include "sim/locomotion/locomotion.h"
#include "sim/locomotion/plan.h"
#include "sim/world/agent-types.h"

/* In metres: a corner that a border or a body keeps it this far from has been reached. */
#define AT_CORNER 0.015
/* In its radii: the same for the end, which another's goal may nearly touch. */
#define AT_END 0.1

enum {
    PATIENT_TICKS = NAV_TICKS_PER_SECOND, /* before it asks for a new plan, when something is in its way */
    MAX_LEGS_A_TICK = 4,
};

/* How far it may go before it must wait for another. */
static double clear_run(const NavAgentPlan *plan)
{
    return plan->next_wait < plan->wait_count ? plan->waits[plan->next_wait].at : INFINITY;
}

/* How far it can go along its leg before it touches somebody who has no part in its plan. */
static double distance_to_stranger(const NavSim *sim, const NavSimAgent *agent, const NavBody *body,
                                   const NavCrowdNeighbours *neighbours, NavVec2 direction)
{
    double least = INFINITY;
    for (uint32_t i = 0; i < neighbours->count; i++) {
        const NavBody *other = neighbours->bodies[i];
        NavVec2 offset = nav_vec2_sub(other->at, body->at);
        double radius = 0.99 * (body->radius + other->radius), ahead = nav_vec2_dot(offset, direction),
               aside = nav_vec2_cross(offset, direction);
        if (ahead > 0 && fabs(aside) < radius && other->kind != NAV_BODY_LANDING &&
            sim->agents.items[other->agent].plan.number != agent->plan.number)
            least = nav_min(least, ahead - sqrt(radius * radius - aside * aside));
    }
    return least;
}

static double choose_speed(const NavSim *sim, NavSimAgent *agent, const NavBody *body,
                           const NavCrowdNeighbours *neighbours)
{
    const NavAgentPlan *plan = &agent->plan;
    NavVec2 offset = nav_plan_offset(agent->state.position, plan->corners[plan->next]),
            direction = nav_vec2_normalize(offset);
    double acceleration = nav_agent_plan_acceleration(agent), braking = NAV_BRAKING_SHARE * acceleration;
    double distance = nav_vec2_length(offset), at_corner = plan->legs[plan->next].speed;
    double top =
        nav_max(agent->goal.is_set ? agent->goal.speed : agent->settings.speed, NAV_LEAST_RETREAT_SPEED);
    double speed = nav_min(nav_agent_limit_speed(agent, top), plan->speed + acceleration * NAV_TICK);
    speed = nav_min(speed, nav_stopping_speed(distance + at_corner * at_corner / (2 * braking), braking));
    double room = clear_run(plan) - plan->run;
    speed = nav_clamp(room / NAV_TICK, 0,
                      nav_min(speed, nav_stopping_speed(plan->likely_run - plan->run, braking)));
    speed = nav_min(speed, nav_agent_door_speed(agent, braking));
    double stranger = distance_to_stranger(sim, agent, body, neighbours, direction);
    if (stranger < nav_min(distance, room)) {
        agent->avoidance.push_direction = direction;
        agent->avoidance.push_length = nav_min(distance, 3 * body->radius);
        agent->avoidance.pushing_ticks = NAV_TICKS_PER_SECOND / 4;
        speed = nav_min(speed, nav_stopping_speed(nav_max(stranger, AT_CORNER), braking));
    }
    if (room > AT_CORNER || speed > agent->settings.idle_speed)
        nav_agent_turn(agent, direction, agent->settings.angular_speed * NAV_TICK);
    return agent->settings.walks_forward && fabs(nav_yaw_error(agent, direction)) > 1 && distance > AT_CORNER
               ? 0
               : speed;
}

static void pass_corner(NavAgentPlan *plan)
{
    plan->run = plan->legs[plan->next++].run;
}

static bool is_walking(const NavAgentPlan *plan)
{
    return plan->next < plan->count && plan->legs[plan->next].link < 0;
}

/* False if something is in its way. */
static bool walk(NavSim *sim, NavSimAgent *agent, NavBody *body)
{
    NavAgentPlan *plan = &agent->plan;
    NavAgentState *state = &agent->state;
    NavSurroundings nearby;
    nearby.walkable = nav_sim_walkable(sim, agent);
    nearby.walkable.needs_open_doors = true;
    nav_crowd_find(&sim->crowd, body, nav_agent_plan_braking_distance(agent) + body->radius,
                   &nearby.neighbours);
    nav_agent_find_obstacle_sides(sim, agent, (NavVec2){0, 0}, &nearby.sides);
    double wanted = choose_speed(sim, agent, body, &nearby.neighbours) * NAV_TICK, left = wanted, gained = 0;
    NavVec3 start = state->position;
    for (int i = 0; i < MAX_LEGS_A_TICK && is_walking(plan) && left > 0; i++) {
        NavVec2 offset = nav_plan_offset(state->position, plan->corners[plan->next]);
        double before = nav_vec2_length(offset);
        if (i > 0)
            nav_crowd_find(&sim->crowd, body, left, &nearby.neighbours);
        nav_agent_take_step(agent, body, &nearby, nav_vec2_limit(offset, left));
        double after = nav_plan_distance(state->position, plan->corners[plan->next]);
        double near = plan->next + 1 < plan->count ? AT_CORNER : nav_max(AT_END * body->radius, AT_CORNER);
        bool is_held = before - after < 0.1 * nav_min(left, before);
        gained += before - after;
        plan->run = nav_max(plan->run, plan->legs[plan->next].run - after);
        if (after > 1e-6 && !(is_held && after < near))
            break;
        pass_corner(plan);
        left -= before;
    }
    NavVec3 moved = nav_subtract(state->position, start);
    state->velocity = (NavVec3){moved.x / NAV_TICK, moved.y / NAV_TICK, moved.z / NAV_TICK};
    body->velocity = nav_to_plan(state->velocity);
    plan->speed = nav_clamp(gained, 0, wanted) / NAV_TICK;
    return gained >= 0.3 * wanted - 1e-6 && agent->avoidance.pushing_ticks == 0;
}

/* False if something is in its way. */
static bool take_link(NavSim *sim, NavSimAgent *agent)
{
    NavAgentPlan *plan = &agent->plan;
    agent->state.velocity = (NavVec3){0, 0, 0};
    plan->speed = 0;
    if (clear_run(plan) < plan->legs[plan->next].run - 1e-6)
        return true;
    if (agent->traversal.phase != NAV_TRAVERSAL_GRANTED) {
        /* The next tick's crowd will hold its landing. */
        agent->traversal = (NavTraversal){.phase = NAV_TRAVERSAL_GRANTED};
        agent->state.link = plan->links[plan->legs[plan->next].link];
        agent->state.link_from = plan->next > 0 ? plan->corners[plan->next - 1] : agent->state.position;
        agent->state.link_to = plan->corners[plan->next];
        return true;
    }
    plan->is_crossing = nav_agent_start_link(sim, agent);
    return plan->is_crossing;
}

static void finish(const NavSim *sim, NavSimAgent *agent)
{
    NavPlanEnding ending = agent->plan.ending;
    bool is_at_goal = ending >= NAV_PLAN_ARRIVES && agent->goal.is_set && !agent->goal.is_moving_target &&
                      !nav_agent_has(agent, NAV_AGENT_STOPPED) && agent->path.replan != NAV_REPLAN_NEW_GOAL;
    if (is_at_goal) {
        nav_agent_arrive(agent);
        agent->goal.is_crowded_out |= ending == NAV_PLAN_ARRIVES_NEAR;
        if (agent->path.replan == NAV_REPLAN_BLOCKED)
            agent->path.replan = NAV_REPLAN_NONE;
    }
    /* Or it would shove the others off the goals that the plan has just taken them to. */
    if (ending == NAV_PLAN_BLOCKED) {
        agent->goal.has_returned |= agent->goal.has_arrived;
        agent->goal.has_arrived = false;
        nav_agent_block(sim, agent, agent->plan.blocked_at);
    }
    if (ending != NAV_PLAN_GOES_ON)
        agent->state.velocity = (NavVec3){0, 0, 0};
    nav_agent_leave_plan(agent);
}

void nav_agent_follow_plan(NavSim *sim, NavSimAgent *agent, NavBody *body)
{
    NavAgentPlan *plan = &agent->plan;
    NavAvoidance *avoidance = &agent->avoidance;
    if (plan->is_pending) {
        agent->state.velocity = (NavVec3){0, 0, 0};
        avoidance->progress_tick = sim->tick;
        return;
    }
    if (plan->is_crossing)
        pass_corner(plan);
    plan->is_crossing = false;
    avoidance->pushing_ticks -= avoidance->pushing_ticks > 0;
    avoidance->progress_tick = sim->tick;
    bool is_free = true;
    if (plan->next == plan->count)
        agent->state.velocity = (NavVec3){0, 0, 0};
    else
        is_free = is_walking(plan) ? walk(sim, agent, body) : take_link(sim, agent);
    avoidance->stalled_ticks = is_free ? 0 : avoidance->stalled_ticks + 1;
    avoidance->is_stuck = avoidance->stalled_ticks > PATIENT_TICKS;
    nav_agent_set_flag(agent, NAV_AGENT_JAMMED,
                       plan->speed == 0 && !plan->is_crossing && plan->next < plan->count);
    if (agent->traversal.phase == NAV_TRAVERSAL_LEAVING)
        nav_agent_step_off_link(sim, agent);
    if (agent->goal.is_set)
        agent->state.remaining_distance =
            (plan->count > 0 ? plan->legs[plan->count - 1].run : 0) - plan->run + nav_max(plan->beyond, 0);
    if (plan->next == plan->count && plan->next_wait == plan->wait_count)
        finish(sim, agent);
}
