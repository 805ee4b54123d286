/* An agent's step: it accelerates toward its chosen velocity, stops at contact with others, and slides along
 * the mesh's borders, which is why nobody leaves the mesh. */
#include "sim/locomotion/links.h"
#include "sim/locomotion/locomotion.h"
#include "sim/locomotion/orca.h"
#include "sim/locomotion/pace.h"
#include "sim/locomotion/plan.h"
#include "sim/world/agent-types.h"

/* It is hindered if it can make less than this share of its preferred velocity. */
#define HINDERED_SHARE 0.3
/* In its radii: pushed this far from where it stopped, it has not arrived. */
#define OFF_GOAL 2.0

/* Turning comes before speeding up, or it would swing wide of every corner. */
static NavVec2 turn_toward(NavVec2 velocity, NavVec2 chosen, double most)
{
    NavVec2 change = nav_vec2_sub(chosen, velocity);
    if (nav_vec2_dot(change, change) <= most * most)
        return change;
    NavVec2 direction = nav_vec2_normalize(chosen);
    double forward = nav_vec2_dot(change, direction),
           aside = nav_clamp(nav_vec2_cross(direction, change), -most, most);
    if (forward <= 0 || nav_vec2_dot(velocity, direction) < 0)
        return nav_vec2_limit(change, most);
    return nav_vec2_add_scaled(nav_vec2_scale(nav_vec2_left(direction), aside), direction,
                               nav_min(forward, sqrt(most * most - aside * aside)));
}

/* It brakes harder than it can, rather than overshoot a goal that was set too near. */
static NavVec2 accelerate(const NavSimAgent *agent, NavVec2 chosen, NavVec2 preferred)
{
    NavVec2 velocity = nav_to_plan(agent->state.velocity);
    double acceleration = agent->settings.acceleration, left = INFINITY;
    double spare = agent->state.remaining_distance / 4 - agent->goal.stopping_distance;
    bool may_be_near =
        spare * nav_min(acceleration, NAV_TICKS_PER_SECOND) < nav_vec2_dot(velocity, velocity) + 1;
    if (nav_agent_is_under_way(agent) && !agent->goal.passes_through && !agent->avoidance.yields &&
        nav_vec2_dot(velocity, preferred) > 0 && may_be_near) {
        left = nav_max(nav_agent_run_to_stop(agent), 1e-9);
        double nearing = nav_vec2_dot(velocity, nav_vec2_normalize(preferred));
        if (agent->goal.brakes && nearing * nearing > 2 * left * acceleration)
            acceleration = nav_max(acceleration, nearing * (nearing - acceleration * NAV_TICK) / (2 * left));
    }
    double most = acceleration * NAV_TICK;
    bool keeps_to_path = agent->goal.is_set && nav_vec2_is_zero(agent->avoidance.correction);
    velocity = nav_vec2_add_scaled(velocity,
                                   keeps_to_path ? turn_toward(velocity, chosen, most)
                                                 : nav_vec2_limit(nav_vec2_sub(chosen, velocity), most),
                                   1);
    return left * left < nav_vec2_dot(velocity, velocity) * NAV_TICK * NAV_TICK
               ? nav_vec2_limit(velocity, left / NAV_TICK)
               : velocity;
}

/* Avoidance can ask for more than acceleration gives. This is what keeps bodies apart even so. */
static NavVec2 stop_at_contact(NavSimAgent *agent, const NavBody *body, const NavSurroundings *nearby,
                               NavVec2 step)
{
    NavHalfPlanes planes;
    planes.count = 0;
    double length = nav_vec2_length(step);
    for (uint32_t i = 0; i < nearby->neighbours.count && nearby->neighbours.gaps[i] < length; i++) {
        const NavBody *other = nearby->neighbours.bodies[i];
        if (other->is_solid)
            nav_half_planes_add(&planes, nav_vec2_normalize(nav_vec2_sub(body->at, other->at)),
                                -nearby->neighbours.gaps[i]);
    }
    step = nav_half_planes_solve(&planes, step);
    for (uint32_t i = 0; i < nearby->sides.count; i++) {
        const NavObstacleSide *side = &nearby->sides.items[i];
        double fastest = (nav_vec2_length(side->velocity) + nav_max(agent->settings.speed, 1)) * NAV_TICK;
        double shortfall = nav_min(-side->gap, fastest) - nav_vec2_dot(step, side->normal);
        if (shortfall <= 1e-9)
            continue;
        step = nav_vec2_add_scaled(step, side->normal, shortfall);
        agent->avoidance.undisturbed_ticks = 0;
    }
    return step;
}

static bool runs_into_neighbour(const NavBody *body, const NavCrowdNeighbours *neighbours, NavVec2 to)
{
    for (uint32_t i = 0; i < neighbours->count; i++) {
        const NavBody *other = neighbours->bodies[i];
        double radius = body->radius + other->radius;
        if (other->is_solid && nav_vec2_length(nav_vec2_sub(to, other->at)) <
                                   nav_min(NAV_CONTACT_SHARE * radius, radius + neighbours->gaps[i]) - 1e-9)
            return true;
    }
    return false;
}

static void move_along_mesh(NavSimAgent *agent, const NavBody *body, const NavSurroundings *nearby,
                            NavVec2 step)
{
    NavAgentState *state = &agent->state;
    NavVec2 to = nav_vec2_add_scaled(body->at, step, 1);
    if (!nav_detail_triangle_contains(&agent->ground, to) &&
        !nav_detail_triangle_move(nearby->walkable.mesh, &agent->ground, to)) {
        NavWalkHit hit = nav_walkable_move_along(nearby->walkable, nav_agent_point(agent), to);
        if (hit.is_blocked) {
            agent->path.touches_border = agent->path.has_strayed = true;
            if (runs_into_neighbour(body, &nearby->neighbours, hit.end)) {
                state->velocity = (NavVec3){0, 0, 0};
                return;
            }
            step = nav_vec2_sub(hit.end, body->at);
        }
        to = hit.end;
        agent->ground = nav_detail_triangle_at(nearby->walkable.mesh, hit.polygon, to);
    }
    NavVec3 position = nav_at_height(to, nav_detail_triangle_height(&agent->ground, to));
    state->velocity = nav_at_height(nav_vec2_scale(step, NAV_TICKS_PER_SECOND),
                                    (position.y - state->position.y) / NAV_TICK);
    state->travelled += nav_distance(position, state->position);
    state->position = position;
    if (agent->escaping_area &&
        !(agent->escaping_area >> nav_area_of(nearby->walkable.mesh, agent->ground.polygon) & 1)) {
        agent->escaping_area = 0;
        nav_agent_request_path(agent, NAV_REPLAN_BLOCKED);
    }
}

void nav_agent_take_step(NavSimAgent *agent, NavBody *body, const NavSurroundings *nearby, NavVec2 step)
{
    if (agent->crouch_speed > 0)
        step = nav_vec2_limit(step, agent->crouch_speed * NAV_TICK);
    if (nearby->neighbours.count + nearby->sides.count > 0)
        step = stop_at_contact(agent, body, nearby, step);
    if (nav_vec2_dot(step, step) > 1e-14)
        move_along_mesh(agent, body, nearby, step);
    else
        agent->state.velocity = (NavVec3){0, 0, 0};
    body->at = nav_to_plan(agent->state.position);
    body->velocity = nav_to_plan(agent->state.velocity);
}

/* For one that walks only the way that it faces: turns it toward `chosen`, and gives its velocity. */
static NavVec2 turn_and_accelerate(NavSimAgent *agent, NavVec2 chosen, NavVec2 preferred)
{
    bool looks = nav_vec2_is_zero(chosen);
    nav_agent_turn(agent, looks ? agent->control.look : chosen, agent->settings.angular_speed * NAV_TICK);
    NavVec2 facing = nav_yaw_direction(agent->state.yaw);
    double distance = nav_agent_is_under_way(agent)
                          ? nav_plan_distance(agent->state.position, agent->path.leg.corner)
                          : INFINITY;
    double speed = nav_forward_speed(&agent->settings, chosen, facing, distance);
    agent->state.velocity = nav_at_height(nav_vec2_scale(facing, nav_agent_speed(agent)), 0);
    return accelerate(agent, nav_vec2_scale(facing, speed), preferred);
}

static void face(NavSimAgent *agent, NavVec2 preferred)
{
    NavVec2 velocity = nav_to_plan(agent->state.velocity), direction = agent->control.look;
    const NavPathLink *link =
        agent->traversal.phase == NAV_TRAVERSAL_GRANTED ? nav_agent_next_link(agent) : NULL;
    double idle = nav_max(agent->settings.idle_speed, 1e-3);
    if (link && nav_agent_run_to_link(agent, link) < 2 * agent->state.radius &&
        nav_is_leap(&agent->state.link))
        direction = nav_link_facing(&agent->state);
    /* One that is pushed aside still looks where it is going. */
    if (nav_vec2_is_zero(direction) && nav_vec2_dot(velocity, velocity) > idle * idle)
        direction = nav_vec2_add_scaled(velocity, preferred, 0.5);
    if (!nav_vec2_is_zero(direction))
        nav_agent_turn(agent, direction, agent->settings.angular_speed * NAV_TICK);
}

static void walk(NavSim *sim, NavSimAgent *agent, NavBody *body)
{
    NavSurroundings nearby;
    nearby.walkable = nav_sim_walkable(sim, agent);
    nearby.walkable.needs_open_doors = true;
    NavVec2 preferred = nav_agent_preferred_velocity(agent);
    nav_sim_prefetch(sim, body, NAV_STEP_STEERED);
    NavVec2 chosen = nav_agent_choose_velocity(sim, agent, body, &nearby, preferred);
    nav_sim_prefetch(sim, body, NAV_STEP_CHOSEN);
    NavVec2 velocity = agent->settings.walks_forward ? turn_and_accelerate(agent, chosen, preferred)
                                                     : accelerate(agent, chosen, preferred);
    nav_agent_take_step(agent, body, &nearby, nav_vec2_scale(velocity, NAV_TICK));
    nav_sim_prefetch(sim, body, NAV_STEP_MOVED);

    double intended = nav_vec2_dot(velocity, preferred);
    bool is_hindered =
        nav_vec2_dot(chosen, preferred) < HINDERED_SHARE * nav_vec2_dot(preferred, preferred) ||
        (intended > 0 && nav_vec2_dot(body->velocity, preferred) < 0.5 * intended);
    if (agent->path.corners.count > 0 && !agent->goal.has_arrived)
        nav_agent_advance_path(sim, agent);
    nav_agent_note_progress(sim, agent, preferred, is_hindered);
    if (!agent->settings.walks_forward)
        face(agent, preferred);
    nav_agent_check_arrival(sim, agent, &nearby.neighbours);
    nav_agent_approach_link(sim, agent, &nearby.neighbours);
    nav_agent_try_link(sim, agent);
}

static void update_flags(NavSimAgent *agent)
{
    const NavGoal *goal = &agent->goal;
    nav_agent_set_flag(agent, NAV_AGENT_HAS_GOAL, goal->is_set);
    nav_agent_set_flag(agent, NAV_AGENT_ARRIVED,
                       goal->has_arrived && !nav_agent_has(agent, NAV_AGENT_UNREACHABLE) &&
                           nav_distance(agent->state.position, agent->avoidance.home) <=
                               OFF_GOAL * agent->state.radius);
    nav_agent_set_flag(agent, NAV_AGENT_AT_LINK, nav_agent_is_on_link(agent) || agent->traversal.is_waiting);
}

static void move(NavSim *sim, NavSimAgent *agent, NavBody *body)
{
    /* At the tick after touching down it is back on the ground, and takes its step there. */
    if (nav_agent_is_on_link(agent)) {
        nav_agent_cross(sim, agent, body);
        /* A rider who cannot get off must not hide the jam on its landing. */
        if (!nav_agent_stands_on_lift(agent))
            agent->avoidance.progress_tick = sim->tick;
        agent->avoidance.is_stuck = false;
        if (nav_agent_is_on_link(agent))
            return;
        body->kind = NAV_BODY_MOVING;
        body->velocity = nav_to_plan(agent->state.velocity);
    }
    if (nav_agent_has(agent, NAV_AGENT_DEAD | NAV_AGENT_OFF_MESH)) {
        agent->state.velocity = (NavVec3){0, 0, 0};
        agent->traversal = (NavTraversal){0};
        nav_agent_set_flag(agent, NAV_AGENT_JAMMED | NAV_AGENT_BLOCKED, false);
        agent->avoidance.is_stuck = false;
    } else if (nav_agent_is_on_lane(agent)) {
        nav_agent_follow_lane(agent);
    } else if (agent->avoidance.has_plan) {
        nav_agent_follow_plan(sim, agent, body);
    } else {
        walk(sim, agent, body);
    }
}

void nav_agent_step(NavSim *sim, NavSimAgent *agent, NavBody *body)
{
    nav_sim_prefetch(sim, body, NAV_STEP_BEGUN);
    move(sim, agent, body);
    if (sim->types.items[agent->settings.type].can_crouch)
        nav_agent_update_stance(sim, agent);
    nav_agent_update_pose(agent);
    nav_sim_prefetch(sim, body, NAV_STEP_ENDED);
    update_flags(agent);
}
