/* Right of way. An agent that is hindered pushes, and those of worse rank clear a strip in front of it.
 * Whoever gives way to it, or follows it, inherits its rank, so that a crowd backs out of a doorway as one
 * and a file goes through together. One that stays blocked gives up its rank for a while. Where all that
 * fails, deadlock.c asks for a plan. */
#include "sim/locomotion/avoidance.h"
#include "sim/locomotion/path.h"

/* In sums of two radii: half the width of the strip, and the margin in which others slow. */
#define STRIP_WIDTH 1.08
#define STRIP_MARGIN 0.15
/* In its own radii: the length of the strip for an agent that is under way, and for one that gives way. */
#define STRIP_LENGTH 3.0
#define RETREAT_LENGTH 1.0
/* In seconds: how soon it means to be out of the way. */
#define CLEARING_TIME 0.12
/* The share of two radii by which bodies may overlap before they part. */
#define ALLOWED_OVERLAP 0.03
/* In its radii: a new path that is longer by more than this is a different one, not lost ground. */
#define PUSHED_BACK 12.0

enum {
    /* A rank holds, from the top: priority, start tick, the agent's index, and how often it was inherited. */
    HOP_BITS = 6,
    INDEX_BITS = 22,
    START_TICK_BITS = 28,
    MAX_HOPS = (1 << HOP_BITS) - 1,
    DEMOTED_PRIORITY = 101,

    PATIENT_TICKS = NAV_TICKS_PER_SECOND / 2,
    PUSHING_TICKS = NAV_TICKS_PER_SECOND / 2,
    JAMMED_TICKS = NAV_TICKS_PER_SECOND / 4,
    URGENT_TICKS = NAV_TICKS_PER_SECOND,
    DEMOTED_TICKS = 4 * NAV_TICKS_PER_SECOND,
    SETTLED_TICKS = 2 * NAV_TICKS_PER_SECOND,
};

NavRank nav_agent_rank(const NavSimAgent *agent, uint32_t index)
{
    bool has_link =
        agent->traversal.phase == NAV_TRAVERSAL_GRANTED || agent->traversal.phase == NAV_TRAVERSAL_LEAVING;
    NavRank rank = has_link || agent->avoidance.has_plan ? 0 : agent->settings.priority + 1;
    if (agent->avoidance.demoted_ticks > 0)
        rank = DEMOTED_PRIORITY;
    rank = rank << START_TICK_BITS | (agent->avoidance.start_tick & ((1U << START_TICK_BITS) - 1));
    return (rank << INDEX_BITS | (index & ((1U << INDEX_BITS) - 1))) << HOP_BITS;
}

/* Counting the hops lets a rank that goes round in a ring die out. */
static void inherit_rank(NavAvoidance *avoidance, const NavBody *source)
{
    if ((source->rank & MAX_HOPS) != MAX_HOPS && source->rank + 1 < avoidance->inherited_rank)
        avoidance->inherited_rank = source->rank + 1;
}

static bool is_behind(NavVec2 direction, NavVec2 to_leader, NavVec2 leader_direction)
{
    return nav_vec2_dot(direction, leader_direction) > 0.6 &&
           nav_vec2_dot(to_leader, direction) > 0.7 * nav_vec2_length(to_leader);
}

/* What its neighbours ask of an agent. */
typedef struct Request {
    NavVec2 retreat;
    double freedom; /* the share of its preferred velocity that it keeps */
} Request;

static void clear_strip(NavSim *sim, NavSimAgent *agent, const NavBody *body, const NavBody *other,
                        Request *request)
{
    double radius = body->radius + other->radius;
    NavVec2 offset = nav_vec2_sub(body->at, other->at);
    double ahead = nav_vec2_dot(offset, other->push_direction);
    NavVec2 from_strip =
        nav_vec2_add_scaled(offset, other->push_direction, -nav_clamp(ahead, 0, other->push_length));
    double distance = nav_vec2_length(from_strip), depth = STRIP_WIDTH * radius - distance;
    const NavSimAgent *pushing = &sim->agents.items[other->agent];
    if (ahead < 0 || depth < -STRIP_MARGIN * radius)
        return;
    if (nav_agent_shares_goal(pushing, agent)) {
        if (!other->yields && !pushing->goal.pushes_in)
            return;
        agent->goal.is_crowded_out = true;
    }
    inherit_rank(&agent->avoidance, other);
    agent->avoidance.yields = true;
    request->freedom = nav_min(request->freedom, nav_max(-depth / (STRIP_MARGIN * radius), 0));
    if (depth <= 0)
        return;
    /* It also backs away, and more so if that does not help, as between walls. */
    double urgency = nav_min((double)pushing->avoidance.stalled_ticks / URGENT_TICKS, 1);
    NavVec2 aside = distance > 1e-3 * radius ? nav_vec2_scale(from_strip, 1 / distance)
                                             : nav_vec2_left(other->push_direction);
    NavVec2 direction = nav_vec2_normalize(
        nav_vec2_add_scaled(aside, other->push_direction, 0.8 * nav_min(ahead / radius, 1) + 2 * urgency));
    request->retreat = nav_vec2_add_scaled(request->retreat, direction, depth / CLEARING_TIME);
    if (other->kind == NAV_BODY_MOVING && !other->yields && depth > 0.5 * radius)
        nav_sim_wake(sim, other->agent)->avoidance.pushing_ticks = PUSHING_TICKS;
}

/* Two at the very same place part in a direction that both work out alike. */
static NavVec2 direction_apart(const NavBody *body, const NavBody *other)
{
    NavVec2 direction = nav_vec2_normalize(nav_vec2_sub(body->at, other->at));
    if (!nav_vec2_is_zero(direction))
        return direction;
    uint64_t bits = nav_hash(nav_hash(1, (uint64_t)body->agent + other->agent), 2);
    direction =
        nav_vec2_normalize((NavVec2){(double)(bits & 1023) - 511.5, (double)(bits >> 10 & 1023) - 511.5});
    return nav_vec2_scale(direction, body->agent < other->agent ? 1 : -1);
}

bool nav_agent_is_pursued(const NavSim *sim, const NavSimAgent *agent)
{
    for (size_t i = 0; i < sim->agents.count; i++)
        if (sim->agents.items[i].control.pursued == agent->state.id)
            return true;
    return false;
}

/* A standing agent that anyone is after gives way to no pursuer, nor to whoever one pushes, or they would
 * drive it across the level. Pursuers make way for one another, and everyone clears the end of a link. */
static bool holds_ground_against(const NavSim *sim, const NavSimAgent *agent, const NavBody *body,
                                 const NavBody *other)
{
    if (body->kind != NAV_BODY_STANDING || other->kind == NAV_BODY_LANDING)
        return false;
    size_t pusher = other->rank >> HOP_BITS & ((1U << INDEX_BITS) - 1);
    uint64_t own = sim->agents.items[other->agent].control.pursued;
    uint64_t passed_on = pusher < sim->agents.count ? sim->agents.items[pusher].control.pursued : 0;
    return own == agent->state.id || passed_on == agent->state.id ||
           ((own || passed_on) && !agent->control.pursued && nav_agent_is_pursued(sim, agent));
}

static void respond_to(NavSim *sim, NavSimAgent *agent, const NavBody *body, const NavBody *other, double gap,
                       Request *request)
{
    double radius = body->radius + other->radius;
    if (gap < -ALLOWED_OVERLAP * radius && !holds_ground_against(sim, agent, body, other))
        request->retreat =
            nav_vec2_add_scaled(request->retreat, direction_apart(body, other), -gap / CLEARING_TIME);
    if (other->rank >= body->rank)
        return;
    NavVec2 direction = agent->avoidance.push_direction, offset = nav_vec2_sub(other->at, body->at);
    bool are_both_moving = body->kind == NAV_BODY_MOVING && other->kind == NAV_BODY_MOVING && !other->yields;
    if (are_both_moving && (is_behind(direction, offset, other->push_direction) ||
                            is_behind(other->push_direction, nav_vec2_scale(offset, -1), direction))) {
        if (gap < 1.5 * radius)
            inherit_rank(&agent->avoidance, other);
    } else if (other->pushes && !holds_ground_against(sim, agent, body, other) &&
               !(other->kind == NAV_BODY_LANDING && agent->traversal.phase == NAV_TRAVERSAL_LEAVING)) {
        clear_strip(sim, agent, body, other, request);
    }
}

NavVec2 nav_agent_give_way(NavSim *sim, NavSimAgent *agent, const NavBody *body,
                           const NavCrowdNeighbours *neighbours, NavVec2 preferred)
{
    NavAvoidance *avoidance = &agent->avoidance;
    avoidance->inherited_rank = NAV_NO_RANK;
    avoidance->yields = false;
    avoidance->push_direction = nav_vec2_normalize(preferred);
    avoidance->push_length = STRIP_LENGTH * body->radius;
    if (nav_agent_is_under_way(agent))
        avoidance->push_length = nav_clamp(nav_agent_run_to_stop(agent), 0, avoidance->push_length);
    Request request = {{0, 0}, 1};
    for (uint32_t i = 0; i < neighbours->count; i++)
        respond_to(sim, agent, body, neighbours->bodies[i], neighbours->gaps[i], &request);
    bool retreats = !nav_vec2_is_zero(request.retreat);
    if (!retreats && !avoidance->yields)
        return preferred;
    avoidance->undisturbed_ticks = 0;
    /* One that overlaps another needs room too. */
    if (!avoidance->yields && body->kind == NAV_BODY_STANDING) {
        avoidance->yields = true;
        avoidance->inherited_rank = nav_agent_rank(agent, body->agent);
    }
    if (avoidance->yields) {
        avoidance->push_direction = nav_vec2_normalize(request.retreat);
        avoidance->push_length = RETREAT_LENGTH * body->radius;
        avoidance->pushing_ticks = nav_vec2_length(request.retreat) * CLEARING_TIME > 0.1 * body->radius
                                       ? NAV_AVOIDANCE_TICKS + 1
                                       : 0;
    }
    double most = nav_max(0.7 * agent->settings.speed, NAV_LEAST_RETREAT_SPEED);
    return nav_vec2_limit(
        nav_vec2_add_scaled(nav_vec2_limit(request.retreat, most), preferred, request.freedom),
        nav_max(most, nav_vec2_length(preferred)));
}

void nav_agent_note_new_path(NavSimAgent *agent, double length)
{
    NavAvoidance *avoidance = &agent->avoidance;
    /* Winning back ground that it was pushed from is no progress. */
    if (avoidance->stalled_ticks == 0 ||
        length > avoidance->least_remaining + PUSHED_BACK * agent->state.radius)
        avoidance->least_remaining = length;
    agent->state.remaining_distance = length;
}

static void note_stall(const NavSim *sim, NavSimAgent *agent, double speed, bool is_hindered)
{
    NavAvoidance *avoidance = &agent->avoidance;
    if (agent->state.remaining_distance < avoidance->least_remaining - nav_min(0.1, 0.05 * speed)) {
        avoidance->least_remaining = agent->state.remaining_distance;
        avoidance->stalled_ticks = 0;
        avoidance->progress_tick = sim->tick;
        avoidance->driven = 0;
    } else {
        avoidance->stalled_ticks += is_hindered;
    }
}

void nav_agent_note_progress(const NavSim *sim, NavSimAgent *agent, NavVec2 preferred, bool is_hindered)
{
    NavAvoidance *avoidance = &agent->avoidance;
    double speed = nav_vec2_length(preferred);
    is_hindered &= speed > 1e-3 && !agent->traversal.is_waiting;
    avoidance->demoted_ticks -= avoidance->demoted_ticks > 0 && !avoidance->yields;
    avoidance->pushing_ticks -= avoidance->pushing_ticks > 0;
    avoidance->undisturbed_ticks += avoidance->undisturbed_ticks < UINT32_MAX;
    avoidance->hindered_ticks = is_hindered ? avoidance->hindered_ticks + 1 : 0;
    avoidance->delayed_ticks += is_hindered - (!is_hindered && avoidance->delayed_ticks > 0);
    nav_agent_set_flag(agent, NAV_AGENT_JAMMED, avoidance->hindered_ticks >= JAMMED_TICKS);
    note_stall(sim, agent, speed, is_hindered);
    if (avoidance->hindered_ticks >= PATIENT_TICKS && !avoidance->yields &&
        !nav_agent_has(agent, NAV_AGENT_BLOCKED))
        avoidance->pushing_ticks = PUSHING_TICKS;
    bool is_blocked = is_hindered && !avoidance->yields &&
                      nav_vec2_dot(nav_to_plan(agent->state.velocity), preferred) < 0.05 * speed * speed;
    avoidance->blocked_ticks = is_blocked ? avoidance->blocked_ticks + 1 : 0;
    /* Those in its way may be cornered, so it lets them go first. */
    if (is_blocked && avoidance->blocked_ticks % URGENT_TICKS == 0) {
        avoidance->demoted_ticks = DEMOTED_TICKS;
        avoidance->start_tick = sim->tick;
    }
    bool is_settled = avoidance->undisturbed_ticks >= SETTLED_TICKS;
    if (is_settled)
        avoidance->driven = 0;
    if (!agent->goal.has_arrived && (is_settled || speed > 0))
        avoidance->home = agent->state.position;
}
