/* An agent's place in the queue for a link. */
#include "mesh/lifts.h"
#include "sim/locomotion/avoidance.h"
#include "sim/locomotion/links.h"
#include "sim/world/agent-types.h"

/* In its radii: how far short of a link it waits, which leaves room to step off that. */
#define STANDOFF 3.2
/* In metres: this near, it is at the link. */
#define AT_LINK 0.05
/* A queued agent slower than this share of its speed is stuck. */
#define WEDGED_SHARE 0.05
/* In its radii: the longest single-file way to a lift that is kept free for those who get off. */
#define LONGEST_PASSAGE 60

enum {
    FORFEIT_TICKS = 3 * NAV_TICKS_PER_SECOND,
};

static void join(const NavSim *sim, NavSimAgent *agent, NavTraversalPhase phase)
{
    agent->traversal.phase = phase;
    agent->traversal.queue_tick = sim->tick;
    agent->traversal.ticks = 0;
}

static bool needs_release(const NavSimAgent *agent)
{
    return !agent->settings.auto_traverse && !agent->traversal.is_released;
}

double nav_agent_standoff(const NavSimAgent *agent)
{
    if (needs_release(agent))
        return agent->traversal.phase == NAV_TRAVERSAL_HELD ? INFINITY : 0;
    return agent->traversal.phase == NAV_TRAVERSAL_QUEUED ? agent->path.lobby + STANDOFF * agent->state.radius
                                                          : -1;
}

void nav_agent_review_traversal(NavSimAgent *agent)
{
    const NavPathLink *link = nav_agent_next_link(agent);
    if (!nav_agent_is_before_link(agent))
        return;
    const NavAgentState *state = &agent->state;
    NavVec3 from = link ? agent->path.corners.items[link->corner] : state->link_to;
    if (!link || !nav_links_share_queue(&link->link, &state->link) ||
        nav_distance(from, state->link_from) >= nav_distance(from, state->link_to)) {
        agent->traversal = (NavTraversal){0};
        return;
    }
    if (agent->traversal.phase == NAV_TRAVERSAL_GRANTED && nav_distance(from, state->link_from) > AT_LINK)
        agent->traversal.phase = NAV_TRAVERSAL_QUEUED;
    nav_agent_note_link(agent, link);
}

static bool is_behind_queue(const NavSim *sim, const NavSimAgent *agent, const NavPathLink *link,
                            const NavCrowdNeighbours *neighbours)
{
    for (uint32_t i = 0; i < neighbours->count && neighbours->gaps[i] < 2 * agent->state.radius; i++) {
        const NavSimAgent *other = &sim->agents.items[neighbours->bodies[i]->agent];
        const NavPathLink *theirs = other->traversal.is_waiting ? nav_agent_next_link(other) : NULL;
        if (theirs && nav_links_share_queue(&theirs->link, &link->link) &&
            nav_agent_run_to_link(other, theirs) < nav_agent_run_to_link(agent, link))
            return true;
    }
    return false;
}

/* It would have to get past one who waits nearer to the link, so the two change places in the queue. */
static void keep_order(NavSim *sim, NavSimAgent *agent, const NavCrowdNeighbours *neighbours, double run)
{
    NavTraversal *own = &agent->traversal;
    if (own->phase != NAV_TRAVERSAL_QUEUED &&
        (own->phase != NAV_TRAVERSAL_GRANTED || agent->avoidance.hindered_ticks == 0))
        return;
    for (uint32_t i = 0; i < neighbours->count && neighbours->gaps[i] < 3 * agent->state.radius; i++) {
        const NavSimAgent *other = &sim->agents.items[neighbours->bodies[i]->agent];
        const NavPathLink *link =
            neighbours->bodies[i]->kind != NAV_BODY_LANDING && other->traversal.phase == NAV_TRAVERSAL_QUEUED
                ? nav_agent_next_link(other)
                : NULL;
        if (!link || link->link.kind == NAV_LINK_LIFT ||
            (own->phase == NAV_TRAVERSAL_QUEUED && own->queue_tick >= other->traversal.queue_tick) ||
            !nav_agents_overlap_at(&agent->state, agent->state.link_from, &other->state,
                                   other->state.link_from) ||
            nav_agent_run_to_link(other, link) > run - agent->state.radius)
            continue;
        uint64_t early =
            own->queue_tick < other->traversal.queue_tick ? own->queue_tick : other->traversal.queue_tick;
        own->queue_tick +=
            other->traversal.queue_tick - early + (own->queue_tick == other->traversal.queue_tick);
        own->phase = NAV_TRAVERSAL_QUEUED;
        nav_sim_wake(sim, neighbours->bodies[i]->agent)->traversal.queue_tick = early;
    }
}

/* Goes back along its path from a landing, for as long as that is single file. */
static double measure_lobby(const NavSim *sim, const NavSimAgent *agent, const NavPathLink *link)
{
    const NavAgentPath *path = &agent->path;
    NavWalkable walkable = nav_sim_walkable(sim, agent);
    double radius = agent->state.radius;
    NavPoint at = nav_walkable_nearest(walkable, path->corners.items[link->corner], AT_LINK);
    size_t corner = link->corner;
    for (int steps = 0; steps < LONGEST_PASSAGE && at.polygon; steps++) {
        while (corner > 0 && path->turns[corner - 1].link < 0 &&
               nav_plan_distance(at.position, path->corners.items[corner]) < radius / 2)
            corner--;
        NavVec2 step = nav_vec2_limit(nav_plan_offset(at.position, path->corners.items[corner]), radius);
        NavWalkHit hit =
            nav_walkable_move_along(walkable, at, nav_vec2_add_scaled(nav_to_plan(at.position), step, 1));
        at = (NavPoint){nav_at_height(hit.end, at.position.y), hit.polygon};
        if (nav_vec2_length(step) < radius / 2 ||
            !nav_is_narrow(walkable, at, nav_vec2_normalize(step), radius))
            return steps * radius;
    }
    return 0;
}

static bool is_in_lift_passage(const NavSim *sim, const NavSimAgent *agent)
{
    const NavAgentState *state = &agent->state;
    NavVec2 heading = nav_vec2_normalize(nav_plan_offset(state->position, agent->path.leg.corner));
    return state->link.kind == NAV_LINK_LIFT && nav_agent_is_under_way(agent) &&
           agent->avoidance.stalled_ticks < FORFEIT_TICKS && !nav_vec2_is_zero(heading) &&
           nav_plan_distance(state->position, state->link_to) < LONGEST_PASSAGE * state->radius &&
           nav_is_narrow(nav_sim_walkable(sim, agent), nav_agent_point(agent), heading, state->radius);
}

void nav_agent_step_off_link(const NavSim *sim, NavSimAgent *agent)
{
    const NavAgentState *state = &agent->state;
    if (is_in_lift_passage(sim, agent) && nav_agent_speed(agent) > agent->settings.idle_speed)
        return;
    if (!nav_agent_is_under_way(agent) || ++agent->traversal.ticks > FORFEIT_TICKS ||
        nav_plan_distance(state->position, state->link_to) > 2 * state->radius)
        agent->traversal = (NavTraversal){0};
}

/* It has been released, or was granted the link long ago and cannot get to it. */
static bool must_queue_again(const NavSimAgent *agent)
{
    const NavAvoidance *avoidance = &agent->avoidance;
    if (agent->traversal.phase == NAV_TRAVERSAL_HELD)
        return !needs_release(agent);
    return agent->traversal.phase == NAV_TRAVERSAL_GRANTED && avoidance->hindered_ticks > 0 &&
           avoidance->stalled_ticks > 0 && avoidance->stalled_ticks % FORFEIT_TICKS == 0;
}

void nav_agent_approach_link(NavSim *sim, NavSimAgent *agent, const NavCrowdNeighbours *neighbours)
{
    NavTraversal *traversal = &agent->traversal;
    const NavPathLink *link = nav_agent_is_under_way(agent) ? nav_agent_next_link(agent) : NULL;
    if (traversal->phase == NAV_TRAVERSAL_LEAVING)
        nav_agent_step_off_link(sim, agent);
    if (!link) {
        if (nav_agent_is_before_link(agent))
            *traversal = (NavTraversal){0};
        return;
    }
    double run = nav_agent_run_to_link(agent, link), speed = nav_agent_speed(agent);
    double braking = speed * speed / nav_max(2 * NAV_BRAKING_SHARE * agent->settings.acceleration, 1e-9);
    if (!agent->path.knows_lobby)
        agent->path.lobby = link->link.kind == NAV_LINK_LIFT ? measure_lobby(sim, agent, link) : 0;
    agent->path.knows_lobby = true;
    double near = agent->path.lobby + (STANDOFF + 0.5) * agent->state.radius + braking + speed * NAV_TICK;
    /* Waiting agents push nobody, so a queue's tail can wedge in a doorway while the rest move up. */
    if (traversal->phase == NAV_TRAVERSAL_QUEUED && run > 2 * near &&
        speed < WEDGED_SHARE * nav_agent_limit_speed(agent, agent->settings.speed) &&
        !is_behind_queue(sim, agent, link, neighbours))
        *traversal = (NavTraversal){0};
    bool can_join =
        traversal->phase == NAV_TRAVERSAL_NONE || (traversal->phase == NAV_TRAVERSAL_LEAVING && run < near);
    if (can_join && needs_release(agent)) {
        if (run <= AT_LINK ||
            (agent->avoidance.hindered_ticks > 0 && is_behind_queue(sim, agent, link, neighbours)))
            join(sim, agent, NAV_TRAVERSAL_HELD);
    } else if (can_join ? run < near || is_behind_queue(sim, agent, link, neighbours)
                        : must_queue_again(agent)) {
        join(sim, agent, NAV_TRAVERSAL_QUEUED);
    }
    if (nav_agent_is_before_link(agent))
        nav_agent_note_link(agent, link);
    if (link->link.kind != NAV_LINK_LIFT)
        keep_order(sim, agent, neighbours, run);
    traversal->is_waiting |= traversal->phase == NAV_TRAVERSAL_HELD;
}
