/* Right of way. An agent that is held up presses, and those of worse rank clear a lane before it. Whoever
 * makes way for it, or follows it, borrows its rank, so that a crowd backs out of a doorway as one and a file
 * goes through together. */
#include "sim/world.h"

/* In sums of two radii: half the width of the lane that is cleared, and the margin in which others slow. */
#define LANE_WIDTH 1.08
#define LANE_MARGIN 0.15
/* In its own radii: the length of the lane before an agent that is under way, and before one that makes way.
 */
#define LANE_LENGTH 3.0
#define RETREAT_LENGTH 1.0
/* In seconds: how soon it means to be out of the way. */
#define CLEARING_TIME 0.12
/* The share of two radii by which bodies may overlap before they part. */
#define GIVE 0.03
/* In its radii: a path that is longer by more than this is another way. */
#define PUSHED_BACK 12.0
/* In metres a second: even an agent with no speed of its own makes way. */
#define LEAST_RETREAT_SPEED 0.5

enum {
    /* A rank holds, from the top: priority, seniority, the agent's place, and how often it was passed on. */
    HOP_BITS = 6,
    INDEX_BITS = 22,
    SENIORITY_BITS = 28,
    MAX_HOPS = (1 << HOP_BITS) - 1,
    HUMBLED_PRIORITY = 101,

    PATIENT_TICKS = NAV_TICKS_PER_SECOND / 2,
    PRESSING_TICKS = NAV_TICKS_PER_SECOND / 2,
    JAMMED_TICKS = NAV_TICKS_PER_SECOND / 4,
    DEADLOCK_TICKS = NAV_TICKS_PER_SECOND,
    HUMBLED_TICKS = 4 * NAV_TICKS_PER_SECOND,
};

NavRank nav_walker_rank(const NavWalker *walker, uint32_t index)
{
    bool has_link =
        walker->passage.phase == NAV_PASSAGE_GRANTED || walker->passage.phase == NAV_PASSAGE_LEAVING;
    NavRank rank = has_link ? 0 : walker->settings.priority + 1;
    if (walker->manners.humbled_ticks > 0)
        rank = HUMBLED_PRIORITY;
    rank = rank << SENIORITY_BITS | (walker->manners.seniority & ((1U << SENIORITY_BITS) - 1));
    return (rank << INDEX_BITS | (index & ((1U << INDEX_BITS) - 1))) << HOP_BITS;
}

/* Counting the hops lets a rank that goes round in a ring die out. */
static void borrow(NavManners *manners, const NavBody *lender)
{
    if ((lender->rank & MAX_HOPS) != MAX_HOPS && lender->rank + 1 < manners->borrowed)
        manners->borrowed = lender->rank + 1;
}

static bool is_behind(NavVec2 way, NavVec2 to_leader, NavVec2 leader_way)
{
    return nav_vec2_dot(way, leader_way) > 0.6 &&
           nav_vec2_dot(to_leader, way) > 0.7 * nav_vec2_length(to_leader);
}

/* What its neighbours ask of an agent. */
typedef struct Request {
    NavVec2 retreat;
    double freedom; /* the share of its own wish that it keeps */
} Request;

static void clear_lane(NavSim *sim, NavWalker *walker, const NavBody *body, const NavBody *other,
                       Request *request)
{
    double radius = body->radius + other->radius;
    NavVec2 offset = nav_vec2_sub(body->at, other->at);
    double ahead = nav_vec2_dot(offset, other->intent);
    NavVec2 from_lane = nav_vec2_add_scaled(offset, other->intent, -nav_clamp(ahead, 0, other->reach));
    double distance = nav_vec2_length(from_lane), depth = LANE_WIDTH * radius - distance;
    NavWalker *presser = &sim->walkers.items[other->walker];
    if (ahead < 0 || depth < -LANE_MARGIN * radius)
        return;
    if (nav_walker_shares_goal(presser, walker)) {
        if (!other->yields && !presser->goal.nudges)
            return;
        walker->goal.is_crowded_out = true;
    }
    borrow(&walker->manners, other);
    walker->manners.yields = true;
    request->freedom = nav_min(request->freedom, nav_max(-depth / (LANE_MARGIN * radius), 0));
    if (depth <= 0)
        return;
    /* It also backs away, and more so if that does not help, as between walls. */
    double urgency = nav_min((double)presser->manners.stalled_ticks / DEADLOCK_TICKS, 1);
    NavVec2 aside =
        distance > 1e-3 * radius ? nav_vec2_scale(from_lane, 1 / distance) : nav_vec2_left(other->intent);
    NavVec2 way = nav_vec2_normalize(
        nav_vec2_add_scaled(aside, other->intent, 0.8 * nav_min(ahead / radius, 1) + 2 * urgency));
    request->retreat = nav_vec2_add_scaled(request->retreat, way, depth / CLEARING_TIME);
    if (other->kind == NAV_BODY_MOVING && !other->yields && depth > 0.5 * radius)
        nav_sim_rouse(sim, presser)->manners.pressing_ticks = PRESSING_TICKS;
}

/* Two at the very same place part in a direction that both work out alike. */
static NavVec2 way_apart(const NavBody *body, const NavBody *other)
{
    NavVec2 way = nav_vec2_normalize(nav_vec2_sub(body->at, other->at));
    if (!nav_vec2_is_zero(way))
        return way;
    uint64_t bits = nav_hash(nav_hash(1, (uint64_t)body->walker + other->walker), 2);
    way = nav_vec2_normalize((NavVec2){(double)(bits & 1023) - 511.5, (double)(bits >> 10 & 1023) - 511.5});
    return nav_vec2_scale(way, body->walker < other->walker ? 1 : -1);
}

static bool pursues(const NavWalker *walker, const NavWalker *target)
{
    return walker->settings.target == target->state.id && walker->state.state != NAV_STATE_NONE &&
           walker->state.state != NAV_STATE_PATROL;
}

/* A standing agent makes no way for its attackers, nor for whoever they push, or they would drive it across
 * the level. It still clears the end of a link. */
static bool holds_ground_against(const NavSim *sim, const NavWalker *walker, const NavBody *body,
                                 const NavBody *other)
{
    if (body->kind != NAV_BODY_STANDING || other->kind == NAV_BODY_LANDING)
        return false;
    size_t pusher = other->rank >> HOP_BITS & ((1U << INDEX_BITS) - 1);
    return pursues(&sim->walkers.items[other->walker], walker) ||
           (pusher < sim->walkers.count && pursues(&sim->walkers.items[pusher], walker));
}

static void heed(NavSim *sim, NavWalker *walker, const NavBody *body, const NavBody *other, double gap,
                 Request *request)
{
    double radius = body->radius + other->radius;
    if (gap < -GIVE * radius && !holds_ground_against(sim, walker, body, other))
        request->retreat =
            nav_vec2_add_scaled(request->retreat, way_apart(body, other), -gap / CLEARING_TIME);
    if (other->rank >= body->rank)
        return;
    NavVec2 way = walker->manners.intent, offset = nav_vec2_sub(other->at, body->at);
    bool go_alike = body->kind == NAV_BODY_MOVING && other->kind == NAV_BODY_MOVING && !other->yields;
    if (go_alike && (is_behind(way, offset, other->intent) ||
                     is_behind(other->intent, nav_vec2_scale(offset, -1), way))) {
        if (gap < 1.5 * radius)
            borrow(&walker->manners, other);
    } else if (other->presses && !holds_ground_against(sim, walker, body, other) &&
               !(other->kind == NAV_BODY_LANDING && walker->passage.phase == NAV_PASSAGE_LEAVING)) {
        clear_lane(sim, walker, body, other, request);
    }
}

NavVec2 nav_walker_give_way(NavSim *sim, NavWalker *walker, const NavBody *body,
                            const NavNeighbours *neighbours, NavVec2 wish)
{
    NavManners *manners = &walker->manners;
    manners->borrowed = NAV_NO_RANK;
    manners->yields = false;
    manners->intent = nav_vec2_normalize(wish);
    manners->reach = LANE_LENGTH * body->radius;
    if (nav_walker_is_under_way(walker))
        manners->reach = nav_clamp(nav_walker_run_to_stop(walker), 0, manners->reach);
    Request request = {{0, 0}, 1};
    for (uint32_t i = 0; i < neighbours->count; i++)
        heed(sim, walker, body, neighbours->bodies[i], neighbours->gaps[i], &request);
    bool retreats = !nav_vec2_is_zero(request.retreat);
    if (!retreats && !manners->yields)
        return wish;
    manners->calm_ticks = 0;
    /* One that overlaps another needs room too. */
    if (!manners->yields && body->kind == NAV_BODY_STANDING) {
        manners->yields = true;
        manners->borrowed = nav_walker_rank(walker, body->walker);
    }
    if (manners->yields) {
        manners->intent = nav_vec2_normalize(request.retreat);
        manners->reach = RETREAT_LENGTH * body->radius;
        manners->pressing_ticks =
            nav_vec2_length(request.retreat) * CLEARING_TIME > 0.1 * body->radius ? NAV_LOOK_TICKS + 1 : 0;
    }
    double most = nav_max(0.7 * walker->settings.speed, LEAST_RETREAT_SPEED);
    return nav_vec2_limit(nav_vec2_add_scaled(nav_vec2_limit(request.retreat, most), wish, request.freedom),
                          nav_max(most, nav_vec2_length(wish)));
}

void nav_walker_note_new_way(NavWalker *walker, double length)
{
    NavManners *manners = &walker->manners;
    /* Winning back ground that it was pushed from is no progress. */
    if (manners->stalled_ticks == 0 || length > manners->least_remaining + PUSHED_BACK * walker->state.radius)
        manners->least_remaining = length;
    walker->state.remaining_distance = length;
}

static void note_stall(const NavSim *sim, NavWalker *walker, double speed, bool is_hindered)
{
    NavManners *manners = &walker->manners;
    if (walker->state.remaining_distance < manners->least_remaining - nav_min(0.1, 0.05 * speed)) {
        manners->least_remaining = walker->state.remaining_distance;
        manners->stalled_ticks = 0;
        manners->flow_tick = sim->tick;
    } else {
        manners->stalled_ticks += is_hindered;
    }
}

void nav_walker_note_progress(const NavSim *sim, NavWalker *walker, NavVec2 wish, bool is_hindered)
{
    NavManners *manners = &walker->manners;
    double speed = nav_vec2_length(wish);
    is_hindered &= speed > 1e-3 && !walker->passage.is_waiting;
    manners->humbled_ticks -= manners->humbled_ticks > 0 && !manners->yields;
    manners->pressing_ticks -= manners->pressing_ticks > 0;
    manners->calm_ticks += manners->calm_ticks < UINT32_MAX;
    manners->hindered_ticks = is_hindered ? manners->hindered_ticks + 1 : 0;
    nav_walker_mark(walker, NAV_AGENT_JAMMED, manners->hindered_ticks >= JAMMED_TICKS);
    note_stall(sim, walker, speed, is_hindered);
    if (manners->hindered_ticks >= PATIENT_TICKS && !manners->yields)
        manners->pressing_ticks = PRESSING_TICKS;
    bool is_blocked = is_hindered && !manners->yields &&
                      nav_vec2_dot(nav_to_plan(walker->state.velocity), wish) < 0.05 * speed * speed;
    manners->blocked_ticks = is_blocked ? manners->blocked_ticks + 1 : 0;
    /* Those in its way may be cornered, so it lets them try. */
    if (is_blocked && manners->blocked_ticks % DEADLOCK_TICKS == 0) {
        manners->humbled_ticks = HUMBLED_TICKS;
        manners->seniority = sim->tick;
    }
}
