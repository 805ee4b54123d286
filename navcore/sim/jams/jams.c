/* Takes a jam through its stages, a few milliseconds' work at each tick. The work is counted and not timed,
 * so a run repeats. */
#include "sim/jams/jams.h"
#include "sim/jams/jam.h"
#include "sim/locomotion/plan.h"

enum {
    /* In nodes visited. */
    WORK_A_TICK = 15000,
    MAX_WORK = 30000000,
    MAX_WORK_A_TRY = 400000,
    MAX_DOUBLINGS = 7, /* of the roadmap's size */
};

static void prepare(NavJam *jam)
{
    size_t count = jam->map.nodes.count;
    jam->map.has_failed |=
        !nav_resize(&jam->pool, &jam->nodes, count) || !nav_resize(&jam->pool, &jam->by_depth, count) ||
        !nav_reserve(&jam->pool, &jam->schedules, jam->members.count) || !nav_jam_reserve_scratch(jam);
    if (jam->map.has_failed)
        return;
    for (size_t i = 0; i < count; i++)
        jam->nodes.items[i] = (NavJamNode){.bodies = NAV_NONE, .goals = NAV_NONE, .depth = INFINITY};
    for (uint32_t i = 0; i < jam->members.count; i++) {
        nav_jam_place(jam, i, jam->members.items[i].start);
        jam->schedules.items[jam->schedules.count++] =
            (NavSchedule){.at = nav_roadmap_position(&jam->map, jam->members.items[i].start)};
    }
    nav_roadmap_find_round_trips(&jam->map);
    nav_jam_share_out_goals(jam);
}

/* Makes one try. False when nobody is left to lead. */
static bool lead(NavJam *jam)
{
    if (jam->work > MAX_WORK && jam->leader == NAV_NONE)
        return false;
    jam->most_work = jam->work + MAX_WORK_A_TRY;
    if (jam->leader == NAV_NONE) {
        jam->leader = nav_jam_choose_leader(jam);
        jam->tries = 0;
    }
    if (jam->leader == NAV_NONE) {
        /* Those who failed may do better now that others have gone. */
        bool tries_again = jam->has_progressed;
        for (size_t i = 0; i < jam->members.count && tries_again; i++)
            jam->members.items[i].has_failed = false;
        jam->has_progressed = false;
        return tries_again;
    }
    NavMember *leader = &jam->members.items[jam->leader];
    if (!nav_jam_lead(jam))
        return true;
    nav_jam_schedule(jam);
    jam->has_progressed |= leader->is_finished;
    if (leader->is_finished && leader->role == NAV_MEMBER_LEAVES) {
        nav_jam_place(jam, jam->leader, NAV_NONE);
        jam->schedules.items[jam->leader].has_left = true;
    }
    jam->leader = NAV_NONE;
    jam->to_undo = jam->moves.count;
    return true;
}

static NavStatus work_on(NavJam *jam, NavSim *sim, NavError *error)
{
    NavStatus status = NAV_OK;
    bool goes_on = false;
    switch (jam->stage) {
    case NAV_JAM_GROWING:
        goes_on = nav_jam_grow(jam, sim);
        break;
    case NAV_JAM_FINDING_GOALS:
        goes_on = jam->with_goals < jam->members.count;
        if (goes_on)
            status = nav_jam_find_goal(jam, sim, &jam->members.items[jam->with_goals++], error);
        break;
    case NAV_JAM_PREPARING:
        prepare(jam);
        break;
    case NAV_JAM_MEASURING:
        goes_on = nav_jam_measure_depths(jam);
        break;
    case NAV_JAM_LEADING:
        goes_on = lead(jam);
        break;
    default:
        jam->most_work = jam->work + MAX_WORK_A_TRY;
        goes_on = nav_jam_undo_next(jam);
        nav_jam_schedule(jam);
    }
    jam->stage += !goes_on;
    return status == NAV_OK && jam->map.has_failed ? nav_fail_memory(error) : status;
}

static bool serves_all(const NavJam *jam)
{
    for (size_t i = 0; i < jam->members.count; i++)
        if (jam->members.items[i].role >= NAV_MEMBER_STAYS && !nav_member_is_served(&jam->members.items[i]))
            return false;
    return jam->members.count > 0;
}

/* Whether it gets more of those who are stuck on their way than it turns out of their goals. Plans that did
 * not would follow one another for ever. One that has only been shoved off its goal still has it to lose. */
static bool is_worth_following(const NavJam *jam)
{
    int gain = 0;
    for (size_t i = 0; i < jam->members.count; i++) {
        const NavMember *member = &jam->members.items[i];
        if (member->role < NAV_MEMBER_STAYS || member->is_idle)
            continue;
        bool was_there = member->start == member->goal;
        if (nav_member_is_served(member))
            gain += member->is_stuck && !was_there;
        else
            gain -= was_there || (member->has_arrived && !member->was_blocked);
    }
    return gain > 0;
}

/* False when memory runs out. */
static bool give_up(NavJam *jam, NavSim *sim)
{
    for (uint32_t i = 0; i < jam->members.count; i++)
        nav_jam_place(jam, i, jam->members.items[i].start);
    if (!nav_jam_find_blockages(jam))
        return false;
    for (size_t i = 0; i < jam->members.count; i++) {
        NavSimAgent *agent = nav_jam_held_agent(jam, sim, &jam->members.items[i]);
        if (agent && jam->members.items[i].is_stuck)
            nav_agent_block(sim, agent, jam->members.items[i].blocked_at);
    }
    return true;
}

static NavStatus begin(NavSim *sim, NavJamOrigin origin, NavError *error)
{
    NavJam *jam = sim->jam = nav_pool_create(&sim->pool.allocator, sizeof *jam);
    if (!jam)
        return nav_fail_memory(error);
    jam->origin = origin;
    jam->map.pool = &jam->pool;
    jam->free_cover = jam->leader = NAV_NONE;
    return nav_jam_gather(jam, sim, error);
}

/* Lets go of any who are still held. */
static void end(NavSim *sim, uint64_t number)
{
    for (size_t i = 0; i < sim->agents.count; i++)
        if (sim->agents.items[i].plan.number == number && sim->agents.items[i].plan.is_pending)
            nav_agent_leave_plan(nav_sim_wake(sim, i));
    nav_jam_destroy(sim->jam);
    sim->jam = NULL;
}

static NavStatus conclude(NavSim *sim, NavError *error)
{
    NavJam *jam = sim->jam;
    NavJamOrigin origin = jam->origin;
    /* The first member is the one that asked. */
    bool is_enough =
        serves_all(jam) || (is_worth_following(jam) && nav_member_is_served(&jam->members.items[0]));
    if (!is_enough && !jam->is_whole && origin.doublings < MAX_DOUBLINGS && jam->work <= MAX_WORK) {
        nav_jam_destroy(jam);
        origin.doublings++;
        return begin(sim, origin, error);
    }
    bool is_done = serves_all(jam)           ? nav_jam_hand_out(jam, sim)
                   : is_worth_following(jam) ? nav_jam_find_blockages(jam) && nav_jam_hand_out(jam, sim)
                                             : give_up(jam, sim);
    if (!is_done)
        return nav_fail_memory(error);
    end(sim, origin.number);
    return NAV_OK;
}

NavStatus nav_sim_solve_jam(NavSim *sim, bool *has_worked, NavError *error)
{
    if (sim->jam && sim->jam->origin.number <= sim->void_plans)
        end(sim, sim->jam->origin.number);
    for (size_t i = 0; sim->jam && i < sim->jam->map.layers.count; i++) {
        NavRoadmapLayer *layer = &sim->jam->map.layers.items[i];
        layer->doors = layer->doors ? &sim->keyrings.items[layer->keyring] : NULL;
    }
    *has_worked = sim->jam || sim->stuck != SIZE_MAX;
    NavStatus status = NAV_OK;
    if (*has_worked && !sim->jam) {
        NavSimAgent *agent = nav_sim_wake(sim, sim->stuck);
        bool is_busy = nav_agent_is_in_busy_place(sim, agent);
        if (is_busy && nav_agent_puts_off_plan(sim, agent)) {
            *has_worked = false;
            return NAV_OK;
        }
        uint32_t doublings = agent->avoidance.jams < MAX_DOUBLINGS ? agent->avoidance.jams : MAX_DOUBLINGS;
        status = begin(sim,
                       (NavJamOrigin){++sim->plans, agent->state.id, agent->state.position, sim->tick,
                                      is_busy, doublings},
                       error);
    }
    for (uint64_t spent = 0; sim->jam && spent < WORK_A_TICK && status == NAV_OK;) {
        if (sim->jam->stage == NAV_JAM_SOLVED) {
            status = conclude(sim, error);
            continue;
        }
        uint64_t before = sim->jam->work;
        status = work_on(sim->jam, sim, error);
        spent += sim->jam->work - before;
    }
    if (status != NAV_OK)
        end(sim, sim->plans);
    return status;
}
