/* Notices when right of way is getting an agent nowhere, so that its jam must be solved by a plan, and holds
 * it still if no plan can. */
#include "sim/locomotion/avoidance.h"
#include "sim/locomotion/path.h"

/* In its radii: how far it may be driven along a way too narrow to step aside in, and how far it must get on
 * to be blocked no longer. */
#define MOST_DRIVEN 2.0
#define UNBLOCKING_RUN 4.0

enum {
    HELD_UP_TICKS = NAV_TICKS_PER_SECOND / 4,
    STALLED_TICKS = NAV_TICKS_PER_SECOND,
    /* In which nobody in its jam has got nearer to a goal. */
    DEADLOCK_TICKS = 3 * NAV_TICKS_PER_SECOND / 2,
    /* A plan gets a crowd through a narrow way, or past one that comes the other way, sooner than shoving. */
    DELAYED_TICKS = 2 * NAV_TICKS_PER_SECOND,
    OPPOSED_TICKS = 8 * NAV_TICKS_PER_SECOND,
    GATHERING_TICKS = 8 * NAV_TICKS_PER_SECOND,
    /* Others who pass by can make a jam seem to flow. */
    STARVED_TICKS = 30 * NAV_TICKS_PER_SECOND,
    QUEUING_TICKS = 180 * NAV_TICKS_PER_SECOND, /* the same in a crowd, whose edges move up last */
    /* To its goal, after being pushed off it: two can do that to each other without end. */
    MOST_RETURNS = 4,
    /* It tries again after this, doubled for each jam that it has been in. */
    RETRY_TICKS = 2 * NAV_TICKS_PER_SECOND,
    MAX_RETRY_DOUBLINGS = 5,
};

static bool waits_for_link(const NavSimAgent *agent)
{
    return agent->traversal.is_waiting && agent->traversal.phase != NAV_TRAVERSAL_HELD;
}

bool nav_agent_is_held_up(const NavSimAgent *agent)
{
    const NavAvoidance *avoidance = &agent->avoidance;
    return avoidance->has_plan || avoidance->is_stuck || avoidance->stalled_ticks >= HELD_UP_TICKS ||
           avoidance->yields || avoidance->pushing_ticks > 0 || waits_for_link(agent);
}

/* Whether two like it could not stand abreast here. */
static bool is_in_single_file(const NavSimAgent *agent, NavWalkable walkable, NavVec2 direction)
{
    NavVec2 at = nav_to_plan(agent->state.position);
    double width = 0, needed = 2 * agent->state.radius;
    for (int side = -1; side <= 1 && width < needed; side += 2) {
        NavVec2 to = nav_vec2_add_scaled(at, nav_vec2_left(direction), 1.01 * side * needed);
        width += nav_vec2_length(
            nav_vec2_sub(nav_walkable_raycast(walkable, nav_agent_point(agent), to, NULL).end, at));
    }
    return width < needed;
}

static bool is_driven_along(NavSimAgent *agent, NavWalkable walkable)
{
    NavAvoidance *avoidance = &agent->avoidance;
    double moved = agent->state.travelled - avoidance->checked_travel;
    avoidance->checked_travel = agent->state.travelled;
    if (!avoidance->yields)
        return false;
    NavVec2 direction = nav_vec2_normalize(nav_to_plan(agent->state.velocity));
    if (nav_vec2_dot(direction, avoidance->push_direction) > 0 &&
        is_in_single_file(agent, walkable, direction))
        avoidance->driven += nav_min(moved, agent->state.radius);
    return avoidance->driven > MOST_DRIVEN * agent->state.radius;
}

static bool is_in_crowd(const NavSimAgent *agent, const NavCrowdNeighbours *neighbours)
{
    return neighbours->count > 2 && neighbours->gaps[2] < 3 * agent->state.radius;
}

/* It has had to fight its way into single file, and so will the rest of the crowd. */
static bool has_shoved_into_file(const NavSimAgent *agent, const NavSurroundings *nearby)
{
    return agent->avoidance.delayed_ticks > DELAYED_TICKS && agent->avoidance.stalled_ticks == 0 &&
           nav_agent_is_under_way(agent) && is_in_crowd(agent, &nearby->neighbours) &&
           is_in_single_file(
               agent, nearby->walkable,
               nav_vec2_normalize(nav_plan_offset(agent->state.position, agent->path.leg.corner)));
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
    bool is_by_gathering = false, is_opposed = false;
    for (uint32_t i = 0; i < neighbours->count && neighbours->gaps[i] < 3 * agent->state.radius; i++) {
        const NavSimAgent *other = &sim->agents.items[neighbours->bodies[i]->agent];
        if (other->avoidance.progress_tick > avoidance->progress_tick)
            avoidance->progress_tick = other->avoidance.progress_tick;
        is_opposed |= avoidance->stalled_ticks > OPPOSED_TICKS && opposes(agent, other);
        is_by_gathering |= nav_agent_shares_goal(agent, other);
    }
    if (waits_for_link(agent))
        return sim->tick > avoidance->progress_tick + DEADLOCK_TICKS;
    /* At the edge of a gathering, it soon settles by itself. */
    if (is_by_gathering && avoidance->stalled_ticks < GATHERING_TICKS)
        return false;
    return neighbours->count > 0 && avoidance->hindered_ticks > 0 &&
           avoidance->stalled_ticks > STALLED_TICKS &&
           (sim->tick > avoidance->progress_tick + DEADLOCK_TICKS || is_opposed ||
            avoidance->stalled_ticks > (is_in_crowd(agent, neighbours) ? QUEUING_TICKS : STARVED_TICKS));
}

void nav_agent_check_deadlock(const NavSim *sim, NavSimAgent *agent, const NavSurroundings *nearby)
{
    NavAvoidance *avoidance = &agent->avoidance;
    bool is_blocked = nav_agent_has(agent, NAV_AGENT_BLOCKED);
    if (is_blocked &&
        agent->state.remaining_distance < avoidance->blocked_remaining - UNBLOCKING_RUN * agent->state.radius)
        nav_agent_set_flag(agent, NAV_AGENT_BLOCKED, false);
    bool is_driven = is_driven_along(agent, nearby->walkable);
    avoidance->is_stuck =
        (is_deadlocked(sim, agent, &nearby->neighbours) || is_driven || has_shoved_into_file(agent, nearby) ||
         (agent->goal.returns >= MOST_RETURNS && !agent->goal.has_arrived)) &&
        (sim->tick >= avoidance->retry_tick || (is_driven && !is_blocked));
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
    avoidance->blocked_remaining = agent->state.remaining_distance;
    if (!nav_agent_is_under_way(agent))
        return;
    if (!nav_agent_has(agent, NAV_AGENT_BLOCKED))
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
