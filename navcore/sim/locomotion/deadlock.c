/* Notices when right of way is getting an agent nowhere, so that its jam must be solved by a plan, and holds
 * it still if no plan can. */
#include "sim/locomotion/avoidance.h"
#include "sim/locomotion/path.h"
#include "sim/locomotion/plan.h"
#include "sim/world/agent-types.h"

/* In its radii: how far it may be driven along a way too narrow to step aside in, and how far it must get on
 * to be blocked no longer. */
#define MOST_DRIVEN 2.0
#define UNBLOCKING_RUN 4.0
/* In its radii: the least length of a corridor, and the reach within which a throng is counted. That must
 * stay within that of a search for neighbours. */
#define CORRIDOR_LENGTH 4.0
#define THRONG_REACH 12.0
/* A place is busy if BUSY agents are coming toward it from within this many radii. */
#define BUSY_REACH 60.0
/* In its radii a second. */
#define COMING_SPEED 3.0

enum {
    THRONG = 24, /* agents that are held up */
    SMALL_JAM = 8,
    BUSY = 4,
    MOST_PUT_OFF = 20, /* times, a second each */
    STILL_TICKS = 5 * NAV_TICKS_PER_SECOND,
    HELD_UP_TICKS = NAV_TICKS_PER_SECOND / 4,
    STALLED_TICKS = NAV_TICKS_PER_SECOND,
    /* In which nobody in its jam has got nearer to a goal. */
    DEADLOCK_TICKS = 3 * NAV_TICKS_PER_SECOND / 2,
    /* A plan gets a crowd through a narrow way, or past one that comes the other way, sooner than shoving. */
    DELAYED_TICKS = 2 * NAV_TICKS_PER_SECOND,
    OPPOSED_TICKS = 6 * NAV_TICKS_PER_SECOND,
    /* Others who pass by can make a jam seem to flow. */
    STARVED_TICKS = 30 * NAV_TICKS_PER_SECOND,
    QUEUING_TICKS = 180 * NAV_TICKS_PER_SECOND, /* the same in a crowd, whose edges move up last */
    /* To its goal, after being pushed off it: two can do that to each other without end. */
    MOST_RETURNS = 4,
    /* It tries again after this, doubled for each jam that it has been in. */
    RETRY_TICKS = 2 * NAV_TICKS_PER_SECOND,
    MAX_RETRY_DOUBLINGS = 5,
    FORGETTING_TICKS = 10 * NAV_TICKS_PER_SECOND,
};

static bool waits_for_link(const NavSimAgent *agent)
{
    return agent->traversal.is_waiting && agent->traversal.phase != NAV_TRAVERSAL_HELD;
}

bool nav_agent_is_held_up(const NavSimAgent *agent)
{
    const NavAvoidance *avoidance = &agent->avoidance;
    return avoidance->has_plan || avoidance->is_stuck || avoidance->stalled_ticks >= HELD_UP_TICKS ||
           avoidance->yields || avoidance->pushing_ticks > 0 || waits_for_link(agent) ||
           nav_agent_has(agent, NAV_AGENT_BLOCKED);
}

bool nav_is_narrow(NavWalkable walkable, NavPoint point, NavVec2 direction, double radius)
{
    NavVec2 at = nav_to_plan(point.position);
    double width = 0, needed = 2 * radius;
    for (int side = -1; side <= 1 && width < needed; side += 2) {
        NavVec2 to = nav_vec2_add_scaled(at, nav_vec2_left(direction), 1.01 * side * needed);
        width += nav_vec2_length(nav_vec2_sub(nav_walkable_raycast(walkable, point, to, NULL).end, at));
    }
    return width < needed;
}

/* Whether it is in single file, and would still be after going on for a while. */
static bool is_in_corridor(const NavSimAgent *agent, NavWalkable walkable, NavVec2 direction)
{
    double radius = agent->state.radius;
    if (!nav_is_narrow(walkable, nav_agent_point(agent), direction, radius))
        return false;
    NavVec2 ahead =
        nav_vec2_add_scaled(nav_to_plan(agent->state.position), direction, CORRIDOR_LENGTH * radius);
    NavWalkHit hit = nav_walkable_move_along(walkable, nav_agent_point(agent), ahead);
    return nav_is_narrow(walkable, (NavPoint){nav_at_height(hit.end, 0), hit.polygon}, direction, radius);
}

static NavVec2 heading_of(const NavSimAgent *agent)
{
    return nav_vec2_normalize(nav_plan_offset(agent->state.position, agent->path.leg.corner));
}

bool nav_agent_is_passing_by(const NavSim *sim, const NavSimAgent *agent)
{
    return nav_agent_is_under_way(agent) && agent->traversal.phase == NAV_TRAVERSAL_NONE &&
           !agent->avoidance.has_plan && agent->avoidance.stalled_ticks < STALLED_TICKS &&
           agent->avoidance.driven == 0 && agent->avoidance.delayed_ticks < STALLED_TICKS &&
           !is_in_corridor(agent, nav_sim_walkable(sim, agent), heading_of(agent));
}

static bool is_driven_along(NavSimAgent *agent, NavWalkable walkable)
{
    NavAvoidance *avoidance = &agent->avoidance;
    double moved = agent->state.travelled - avoidance->checked_travel;
    avoidance->checked_travel = agent->state.travelled;
    if (!avoidance->yields)
        return false;
    NavVec2 direction = nav_vec2_normalize(nav_to_plan(agent->state.velocity));
    if (nav_vec2_dot(direction, avoidance->push_direction) > 0 && is_in_corridor(agent, walkable, direction))
        avoidance->driven += nav_min(moved, agent->state.radius);
    return avoidance->driven > MOST_DRIVEN * agent->state.radius;
}

typedef struct Census {
    const NavAgentState *state;
    uint32_t held_up, coming;
} Census;

static bool count_body(const NavBody *body, void *user)
{
    Census *census = user;
    /* Those at the foot of a ramp count, but not other storeys. */
    if (body->kind != NAV_BODY_MOVING ||
        fabs(body->y - census->state->position.y) > 2 * census->state->height)
        return false;
    bool is_held_up = body->pushes || body->yields;
    census->held_up += is_held_up;
    NavVec2 inward = nav_vec2_normalize(nav_vec2_sub(nav_to_plan(census->state->position), body->at));
    census->coming += !is_held_up && nav_vec2_dot(body->velocity, inward) > COMING_SPEED * body->radius;
    return true;
}

/* Within so many of its radii. */
static Census take_census(const NavSim *sim, const NavSimAgent *agent, double reach)
{
    Census census = {&agent->state, 0, 0};
    nav_crowd_count(&sim->crowd, nav_to_plan(agent->state.position), reach * agent->state.radius, count_body,
                    &census);
    return census;
}

static bool is_in_throng(const NavSim *sim, const NavSimAgent *agent)
{
    return take_census(sim, agent, THRONG_REACH).held_up >= THRONG;
}

bool nav_agent_is_in_busy_place(const NavSim *sim, const NavSimAgent *agent)
{
    return take_census(sim, agent, BUSY_REACH).coming >= BUSY;
}

/* Agents that follow a plan avoid nobody, so where more keep coming it holds up more than it helps. There,
 * only a jam that is dead still, or a small one that has gone on for long, gets a plan. */
bool nav_agent_puts_off_plan(const NavSim *sim, NavSimAgent *agent)
{
    NavAvoidance *avoidance = &agent->avoidance;
    bool is_still = nav_agent_is_under_way(agent) && sim->tick > avoidance->progress_tick + STILL_TICKS;
    if (is_still || avoidance->stalled_ticks > QUEUING_TICKS ||
        (avoidance->put_off >= MOST_PUT_OFF && take_census(sim, agent, THRONG_REACH).held_up < SMALL_JAM))
        return false;
    nav_agent_leave_plan(agent);
    avoidance->put_off++;
    avoidance->retry_tick = sim->tick + NAV_TICKS_PER_SECOND;
    avoidance->is_stuck = false;
    return true;
}

static bool is_in_crowd(const NavSimAgent *agent, const NavCrowdNeighbours *neighbours)
{
    return neighbours->count > 2 && neighbours->gaps[2] < 3 * agent->state.radius;
}

/* It has had to fight its way into single file, and so will the rest of the throng. */
static bool has_shoved_into_file(const NavSim *sim, NavSimAgent *agent, const NavSurroundings *nearby)
{
    return agent->avoidance.delayed_ticks > DELAYED_TICKS && agent->avoidance.stalled_ticks == 0 &&
           nav_agent_is_under_way(agent) && is_in_crowd(agent, &nearby->neighbours) &&
           nav_is_narrow(nearby->walkable, nav_agent_point(agent), heading_of(agent), agent->state.radius) &&
           is_in_throng(sim, agent);
}

static bool opposes(const NavSimAgent *agent, const NavSimAgent *other)
{
    NavVec2 own = nav_vec2_normalize(nav_plan_offset(agent->state.position, agent->goal.point)),
            theirs = nav_vec2_normalize(nav_plan_offset(other->state.position, other->goal.point));
    return nav_agent_is_under_way(other) && !other->avoidance.has_plan && nav_vec2_dot(own, theirs) < -0.7;
}

static bool is_deadlocked(const NavSim *sim, NavSimAgent *agent, const NavCrowdNeighbours *neighbours)
{
    NavAvoidance *avoidance = &agent->avoidance;
    if (!nav_agent_is_under_way(agent) ||
        (avoidance->stalled_ticks < HELD_UP_TICKS && !waits_for_link(agent)))
        return false;
    bool is_opposed = false;
    for (uint32_t i = 0; i < neighbours->count && neighbours->gaps[i] < 3 * agent->state.radius; i++) {
        const NavSimAgent *other = &sim->agents.items[neighbours->bodies[i]->agent];
        if (other->avoidance.progress_tick > avoidance->progress_tick)
            avoidance->progress_tick = other->avoidance.progress_tick;
        is_opposed |= avoidance->stalled_ticks > OPPOSED_TICKS && opposes(agent, other);
    }
    /* A lift may be a long time coming. */
    if (waits_for_link(agent))
        return agent->state.link.kind != NAV_LINK_LIFT &&
               sim->tick > avoidance->progress_tick + DEADLOCK_TICKS;
    /* At the edge of a gathering, it soon settles by itself. */
    if (nav_agent_is_beside_gathering(sim, agent, neighbours))
        return false;
    return neighbours->count > 0 && avoidance->hindered_ticks > 0 &&
           avoidance->stalled_ticks > STALLED_TICKS &&
           (sim->tick > avoidance->progress_tick + DEADLOCK_TICKS ||
            (is_opposed && is_in_throng(sim, agent)) ||
            avoidance->stalled_ticks > (is_in_crowd(agent, neighbours) ? QUEUING_TICKS : STARVED_TICKS));
}

void nav_agent_check_deadlock(const NavSim *sim, NavSimAgent *agent, const NavSurroundings *nearby)
{
    NavAvoidance *avoidance = &agent->avoidance;
    if (nav_agent_has(agent, NAV_AGENT_BLOCKED) &&
        agent->state.remaining_distance <
            agent->goal.blocked_remaining - UNBLOCKING_RUN * agent->state.radius)
        nav_agent_set_flag(agent, NAV_AGENT_BLOCKED, false);
    if (avoidance->undisturbed_ticks > FORGETTING_TICKS && !nav_agent_is_under_way(agent))
        avoidance->jams = avoidance->put_off = 0;
    bool is_driven = is_driven_along(agent, nearby->walkable);
    avoidance->is_stuck = (is_deadlocked(sim, agent, &nearby->neighbours) || is_driven ||
                           has_shoved_into_file(sim, agent, nearby) ||
                           (agent->goal.returns >= MOST_RETURNS && !agent->goal.has_arrived)) &&
                          sim->tick >= avoidance->retry_tick;
}

void nav_agent_block(const NavSim *sim, NavSimAgent *agent, NavVec3 place)
{
    NavAvoidance *avoidance = &agent->avoidance;
    uint32_t doublings = avoidance->jams < MAX_RETRY_DOUBLINGS ? avoidance->jams : MAX_RETRY_DOUBLINGS;
    avoidance->retry_tick = sim->tick + ((uint64_t)RETRY_TICKS << doublings);
    avoidance->jams++;
    avoidance->is_stuck = false;
    avoidance->driven = 0;
    avoidance->pushing_ticks = 0;
    /* Winning back ground that it has had before does not unblock it, or it would shove without end. */
    double *least = &agent->goal.blocked_remaining;
    *least = nav_min(*least, agent->state.remaining_distance);
    if (!nav_agent_is_under_way(agent))
        return;
    agent->state.blocked_at = place;
    nav_agent_set_flag(agent, NAV_AGENT_BLOCKED, true);
}

bool nav_agent_faces_blockage(const NavBody *body, const NavCrowdNeighbours *neighbours, NavVec2 preferred)
{
    for (uint32_t i = 0; i < neighbours->count && neighbours->gaps[i] < body->radius; i++)
        if (nav_vec2_dot(nav_vec2_sub(neighbours->bodies[i]->at, body->at), preferred) > 0)
            return true;
    return false;
}
