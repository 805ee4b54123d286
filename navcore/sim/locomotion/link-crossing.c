/* Moves an agent over a link. */
#include "carve/blocked-links.h"
#include "sim/locomotion/avoidance.h"
#include "sim/locomotion/lifts.h"
#include "sim/locomotion/links.h"
#include "sim/locomotion/locomotion.h"
#include "sim/locomotion/pace.h"
#include "sim/world/agent-types.h"
#include "sim/world/obstacles.h"

enum {
    TURN_IN_FLIGHT_TICKS = 2,
};

NavVec2 nav_link_facing(const NavAgentState *state)
{
    if (state->link.motion == NAV_MOTION_RIDE)
        return nav_vec2_normalize(nav_plan_offset(state->link.end[0], state->link_to));
    bool is_backward = state->link.motion == NAV_MOTION_CLIMB && state->link_to.y < state->link_from.y;
    return nav_vec2_scale(nav_vec2_normalize(nav_plan_offset(state->link_from, state->link_to)),
                          is_backward ? -1 : 1);
}

static NavLinkCrossing crossing_of(const NavSimAgent *agent)
{
    const NavAgentState *state = &agent->state;
    double speed = agent->goal.is_set ? agent->goal.speed : agent->settings.speed;
    return (NavLinkCrossing){&state->link, state->link_from, state->link_to, &agent->settings,
                             nav_max(speed, NAV_LEAST_SPEED)};
}

static void begin(NavSimAgent *agent, NavTraversalPhase phase, uint32_t length, uint32_t turning_ticks)
{
    NavTraversal *traversal = &agent->traversal;
    NAV_ASSERT(traversal->phase == NAV_TRAVERSAL_GRANTED || traversal->phase == NAV_TRAVERSAL_LINING_UP);
    traversal->phase = phase;
    traversal->is_waiting = false;
    traversal->ticks = 0;
    traversal->length = length > 0 ? length : 1;
    traversal->origin = agent->state.position;
    traversal->turn_rate =
        fabs(nav_yaw_error(agent, nav_link_facing(&agent->state))) / nav_max(turning_ticks, 1);
}

static void take_off(NavSimAgent *agent)
{
    NavLinkCrossing crossing = crossing_of(agent);
    begin(agent, NAV_TRAVERSAL_CROSSING, nav_crossing_ticks(&crossing), TURN_IN_FLIGHT_TICKS);
    agent->traversal.rung_ticks = nav_rung_ticks(&crossing);
    if (agent->state.link.motion == NAV_MOTION_WALK || agent->state.link.motion == NAV_MOTION_TELEPORT)
        agent->traversal.turn_rate = agent->settings.angular_speed * NAV_TICK;
}

/* An obstacle may have come across the link since the path was planned, or may be one that does not carve.
 * The agent looks for a way round one that stands, and waits for one that moves. */
static bool is_link_obstructed(const NavSim *sim, NavSimAgent *agent)
{
    const NavAgentState *state = &agent->state;
    const NavSettings *settings = &nav_sim_walkable(sim, agent).mesh->settings;
    for (size_t i = 0; i < sim->obstacles.count; i++) {
        const NavSimObstacle *obstacle = &sim->obstacles.items[i];
        if (!nav_obstacle_is_on(obstacle) ||
            !nav_convex_blocks_crossing(&obstacle->solid, settings, &state->link, state->link_from,
                                        state->link_to))
            continue;
        bool carves = nav_stationary_carves(&obstacle->stationary),
             stands = nav_is_stationary(&obstacle->stationary);
        agent->path.detours |= stands && !carves;
        if (stands || carves)
            nav_agent_request_path(agent, NAV_REPLAN_BLOCKED);
        return true;
    }
    return false;
}

/* How far it would walk in a tick. */
static double step_length(const NavSimAgent *agent)
{
    return nav_max(nav_agent_speed(agent) * NAV_TICK, 0.01);
}

bool nav_agent_start_link(NavSim *sim, NavSimAgent *agent)
{
    bool is_lift = agent->state.link.kind == NAV_LINK_LIFT;
    agent->traversal.is_waiting =
        is_link_obstructed(sim, agent) || nav_agent_waits_for_link_door(sim, agent) ||
        !(is_lift ? nav_agent_board(sim, agent)
                  : nav_crowd_take_landing(&sim->crowd, agent, (uint32_t)(agent - sim->agents.items)));
    if (agent->traversal.is_waiting || is_lift)
        return !agent->traversal.is_waiting;
    agent->traversal.speed = nav_agent_speed(agent);
    NavLinkCrossing crossing = crossing_of(agent);
    double distance = nav_plan_distance(agent->state.position, agent->state.link_from);
    uint32_t ticks =
        nav_lining_up_ticks(&crossing, fabs(nav_yaw_error(agent, nav_link_facing(&agent->state))),
                            distance > step_length(agent) ? distance : 0);
    if (ticks > 0)
        begin(agent, NAV_TRAVERSAL_LINING_UP, ticks, ticks);
    else
        take_off(agent);
    return true;
}

void nav_agent_try_link(NavSim *sim, NavSimAgent *agent)
{
    NavTraversal *traversal = &agent->traversal;
    const NavAgentState *state = &agent->state;
    if (traversal->phase != NAV_TRAVERSAL_GRANTED)
        return;
    traversal->is_waiting = false;
    if (agent->path.replan == NAV_REPLAN_NEW_GOAL || agent->path.leg.turn.link < 0)
        return;
    NavVec2 offset = nav_plan_offset(state->position, state->link_from),
            velocity = nav_to_plan(state->velocity);
    double distance = nav_vec2_length(offset), step = step_length(agent);
    bool is_nearing = nav_vec2_dot(offset, velocity) > 0 && agent->avoidance.hindered_ticks == 0;
    if (distance > step &&
        (distance > 0.4 * state->radius || (is_nearing && state->link.motion != NAV_MOTION_CLIMB)))
        return;
    if (fabs(state->link_from.y - state->position.y) > state->height / 2) {
        nav_agent_request_path(agent, NAV_REPLAN_BLOCKED);
        return;
    }
    nav_agent_start_link(sim, agent);
}

static NavVec3 place_on_ladder(const NavSimAgent *agent)
{
    const NavTraversal *traversal = &agent->traversal;
    NavVec3 from = agent->state.link_from, to = agent->state.link_to;
    bool is_up = from.y <= to.y;
    NavVec3 low = is_up ? from : to, high = is_up ? to : from, top = {low.x, high.y, low.z};
    uint32_t ticks = is_up ? traversal->ticks : traversal->length - traversal->ticks;
    if (ticks >= traversal->length)
        return high;
    if (ticks < traversal->rung_ticks)
        return nav_mix(low, top, (double)ticks / traversal->rung_ticks);
    return nav_mix(top, high,
                   (double)(ticks - traversal->rung_ticks) / (traversal->length - traversal->rung_ticks));
}

static void land(const NavSim *sim, NavSimAgent *agent)
{
    NavAgentState *state = &agent->state;
    NavAgentPath *path = &agent->path;
    double speed = state->link.motion == NAV_MOTION_CLIMB ? 0 : agent->traversal.speed;
    agent->traversal = (NavTraversal){.phase = NAV_TRAVERSAL_LEAVING};
    const NavPathLink *link = nav_agent_next_link(agent);
    if (link) {
        nav_agent_path_head_for(path, link->corner + 1);
        path->next_link++;
        path->knows_lobby = false;
        speed = nav_min(speed, sqrt(agent->settings.acceleration * nav_min(path->leg.turn.radius, 1e9)));
        /* Or it would overshoot a goal just beside its landing, and circle back. */
        if (agent->goal.brakes && !agent->goal.passes_through)
            speed = nav_min(speed, nav_stopping_speed(path->leg.turn.run,
                                                      NAV_BRAKING_SHARE * agent->settings.acceleration));
        if (!nav_agent_is_on_last_leg(agent) && path->leg.turn.link < 0)
            nav_agent_path_head_for(path, path->next + 1);
    }
    state->velocity = nav_at_height(nav_vec2_scale(nav_link_facing(state), link ? speed : 0), 0);
    path->has_strayed = true;
    agent->avoidance.least_remaining = INFINITY;
    agent->avoidance.hindered_ticks = 0;
    agent->type_version = 0;
    nav_agent_place(sim, agent);
}

void nav_agent_cross(NavSim *sim, NavSimAgent *agent, const NavBody *body)
{
    NavTraversal *traversal = &agent->traversal;
    NavAgentState *state = &agent->state;
    if (nav_agent_is_riding(agent) && !nav_agent_ride(sim, agent, body))
        return;
    if (traversal->ticks == traversal->length && traversal->phase == NAV_TRAVERSAL_CROSSING) {
        land(sim, agent);
        return;
    }
    if (traversal->ticks == traversal->length)
        take_off(agent);
    double share = (double)++traversal->ticks / traversal->length;
    NavVec3 place = nav_mix(traversal->origin, state->link_from, share);
    if (traversal->phase == NAV_TRAVERSAL_CROSSING)
        place = state->link.motion == NAV_MOTION_CLIMB
                    ? place_on_ladder(agent)
                    : nav_link_point(&state->link, state->link_from, state->link_to, share);
    /* A teleport with a duration takes it away when that is over. */
    if (traversal->phase == NAV_TRAVERSAL_CROSSING && state->link.motion == NAV_MOTION_TELEPORT && share < 1)
        place = state->position;
    NavVec3 step =
        state->link.motion == NAV_MOTION_TELEPORT ? (NavVec3){0, 0, 0} : nav_subtract(place, state->position);
    state->velocity =
        (NavVec3){step.x / NAV_TICK, fabs(step.y) > 1e-9 ? step.y / NAV_TICK : 0, step.z / NAV_TICK};
    state->travelled += nav_norm(step);
    state->position = place;
    const NavPathLink *link = nav_agent_next_link(agent);
    if (link)
        state->remaining_distance =
            nav_distance(place, state->link_to) + agent->path.turns[link->corner + 1].distance_left;
    nav_agent_turn(agent, nav_link_facing(state), traversal->turn_rate);
}
