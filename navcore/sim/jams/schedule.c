/* Turns moves into plans. A move is cut into short pieces, and each waits for the earlier pieces of others
 * that it would touch.
 *
 * To find those, a node remembers the last few visits that came near it. A piece is tested against the newest
 * of them, and waits for the rest untested. Since they did the same, it comes after all that the node has
 * forgotten. */
#include "sim/jams/jam.h"
#include "sim/locomotion/locomotion.h"
#include "sim/locomotion/plan.h"

#include <string.h>

/* In its radii: the length of a piece. */
#define PIECE 0.5
/* In pitches: wherever two bodies touch, a node is this near. */
#define NODE_REACH 0.6
/* In seconds, for estimates: how long it takes to line up at a link. */
#define START_TIME 0.3
/* In its radii: how far a shortcut may pass from a node that the search chose. */
#define MOST_DEVIATION 0.7

enum {
    MAX_SHORTCUT = 12, /* in steps */
    /* For each that was spent on it, or a large crowd could spend all its time waiting for new plans. */
    KEPT_TICKS = 8,
};

static void wait_for(NavJam *jam, NavSchedule *schedule, uint32_t other, double until)
{
    uint64_t id = jam->members.items[other].agent;
    for (size_t i = schedule->waits.count, looked = 0; i-- > 0 && looked++ < 8;) {
        NavPlanWait *wait = &schedule->waits.items[i];
        if (wait->agent == id && (wait->until >= until || wait->at == schedule->run)) {
            wait->until = nav_max(wait->until, until);
            return;
        }
    }
    nav_jam_push(jam, &schedule->waits, (NavPlanWait){schedule->run, until, id});
}

static bool pieces_touch(const NavJam *jam, const NavJamPiece *one, const NavJamPiece *other)
{
    double reach =
        jam->members.items[one->member].size.radius + jam->members.items[other->member].size.radius;
    double least = nav_min(nav_distance_squared_to_walk(one->to, other->from, other->to),
                           nav_distance_squared_to_walk(other->from, one->from, one->to));
    return least < reach * reach ||
           nav_distance_squared_to_walk(one->from, other->from, other->to) < reach * reach ||
           nav_distance_squared_to_walk(other->to, one->from, one->to) < reach * reach;
}

static void wait_for_piece(NavJam *jam, const NavJamPiece *piece, const NavJamPiece *earlier)
{
    NavSchedule *schedule = &jam->schedules.items[piece->member];
    wait_for(jam, schedule, earlier->member, earlier->end_run);
    schedule->time = nav_max(schedule->time, earlier->end_time);
}

/* The piece is the last of all. */
static void visit(NavJam *jam, NavJamNode *node)
{
    uint32_t index = (uint32_t)jam->pieces.count - 1;
    NavJamPiece *pieces = jam->pieces.items, *piece = &pieces[index];
    bool is_new = node->visits[0].end != index || index == 0 || pieces[index - 1].member != piece->member;
    if (is_new) {
        memmove(node->visits + 1, node->visits, sizeof node->visits - sizeof *node->visits);
        node->visits[0].first = index;
    }
    node->visits[0].end = index + 1;
    for (int k = 1; k < (is_new ? 2 * NAV_TESTED_VISITS : NAV_TESTED_VISITS) && node->visits[k].end > 0;
         k++) {
        NavJamVisit earlier = node->visits[k];
        if (pieces[earlier.first].member == piece->member)
            continue;
        for (uint32_t i = earlier.end; i-- > earlier.first;) {
            bool is_known = pieces[i].missed_by == index;
            if (k >= NAV_TESTED_VISITS || (!is_known && pieces_touch(jam, piece, &pieces[i]))) {
                wait_for_piece(jam, piece, &pieces[i]);
                break;
            }
            pieces[i].missed_by = index;
        }
    }
}

static void add_piece(NavJam *jam, uint32_t index, NavVec3 from, NavVec3 to, double end_run, double seconds)
{
    const NavMember *member = &jam->members.items[index];
    if (!nav_jam_push(jam, &jam->pieces, (NavJamPiece){from, to, end_run, 0, index, NAV_NONE}))
        return;
    nav_roadmap_find_under(&jam->map, from, to, member->size.radius + NODE_REACH * jam->map.widest,
                           member->size.height);
    for (size_t i = 0; i < jam->map.near.count; i++)
        visit(jam, &jam->nodes.items[jam->map.near.items[i]]);
    double end_time = jam->pieces.items[jam->pieces.count - 1].end_time =
        jam->schedules.items[index].time + seconds;
    for (size_t i = 0; i < jam->map.near.count; i++) {
        NavJamNode *node = &jam->nodes.items[jam->map.near.items[i]];
        node->ready = nav_max(node->ready, end_time);
    }
    jam->work += 2;
}

static void add_corner(NavJam *jam, NavSchedule *schedule, NavVec3 corner, int32_t link)
{
    if (nav_jam_push(jam, &schedule->corners, corner))
        nav_jam_push(jam, &schedule->legs, (NavPlanLeg){.run = schedule->run, .link = link});
    schedule->at = corner;
}

static void add_walk(NavJam *jam, uint32_t index, NavVec3 to)
{
    const NavMember *member = &jam->members.items[index];
    NavSchedule *schedule = &jam->schedules.items[index];
    double length = nav_plan_distance(schedule->at, to), start = schedule->run;
    int32_t count = nav_ceil(length / nav_max(PIECE * member->size.radius, 0.05));
    for (int32_t i = 0; i < count; i++) {
        double end_run = start + length * (i + 1) / count, seconds = length / count / member->speed;
        add_piece(jam, index, nav_mix(schedule->at, to, (double)i / count),
                  nav_mix(schedule->at, to, (double)(i + 1) / count), end_run, seconds);
        schedule->run = end_run;
        schedule->time += seconds;
    }
    if (count > 0)
        add_corner(jam, schedule, to, -1);
}

static void add_crossing(NavJam *jam, uint32_t index, NavJamStep step)
{
    const NavMember *member = &jam->members.items[index];
    NavSchedule *schedule = &jam->schedules.items[index];
    const NavLink *link = nav_mesh_link(nav_roadmap_layer_of(&jam->map, step.node)->mesh, step.link);
    NavVec3 from = schedule->at, to = nav_roadmap_position(&jam->map, step.node);
    double length = nav_max(nav_distance(from, to), member->size.radius),
           seconds = START_TIME + length / member->speed;
    if (link->motion == NAV_MOTION_CLIMB)
        seconds += fabs(to.y - from.y) / nav_max(member->climb_speed, 0.1);
    if (nav_link_duration(link) > 0)
        seconds = START_TIME + nav_link_duration(link);
    add_piece(jam, index, from, from, schedule->run + length, seconds);
    add_piece(jam, index, to, to, schedule->run + length, seconds);
    schedule->run += length;
    schedule->time += seconds;
    if (nav_jam_push(jam, &schedule->links, *link))
        add_corner(jam, schedule, to, (int32_t)schedule->links.count - 1);
}

static bool can_cut_across(const NavJam *jam, uint32_t index, const NavJamStep *steps, uint32_t count)
{
    uint32_t from = steps[0].node;
    NavPoint start = jam->map.nodes.items[from].point;
    NavVec3 end = nav_roadmap_position(&jam->map, steps[count].node);
    double most = MOST_DEVIATION * jam->members.items[index].size.radius;
    for (uint32_t i = 1; i < count; i++)
        if (nav_distance_squared_to_walk(nav_roadmap_position(&jam->map, steps[i].node), start.position,
                                         end) > most * most)
            return false;
    for (size_t i = 0; i < jam->visited.count; i++) {
        uint32_t other = jam->visited.items[i];
        if (nav_walk_hits(jam->members.items[index].size, start.position, end, &jam->members.items[other],
                          jam->schedules.items[other].at))
            return false;
    }
    return nav_walkable_reaches(nav_layer_walkable(nav_roadmap_layer_of(&jam->map, from)), start, end);
}

/* String pulling: how many of the steps after the first one straight walk can stand for. */
static uint32_t count_straight(NavJam *jam, uint32_t index, const NavJamStep *steps, uint32_t most)
{
    const NavSchedule *own = &jam->schedules.items[index];
    double reach = (2 * MAX_SHORTCUT + 1) * jam->members.items[index].size.radius + jam->map.widest;
    jam->visited.count = 0;
    for (uint32_t i = 0; i < jam->members.count && most > 1; i++)
        if (i != index && !jam->schedules.items[i].has_left &&
            nav_distance_squared(jam->schedules.items[i].at, own->at) < reach * reach)
            jam->visited.items[jam->visited.count++] = i;
    uint32_t count = 1;
    while (count < most && count < MAX_SHORTCUT && steps[count + 1].link == NAV_NONE &&
           can_cut_across(jam, index, steps, count + 1))
        count++;
    return count;
}

void nav_jam_schedule(NavJam *jam)
{
    for (; jam->scheduled < jam->moves.count && !jam->map.has_failed; jam->scheduled++) {
        NavJamMove move = jam->moves.items[jam->scheduled];
        const NavJamStep *steps = &jam->steps.items[move.first];
        for (uint32_t i = 0; i + 1 < move.count;) {
            if (steps[i + 1].link != NAV_NONE) {
                add_crossing(jam, move.member, steps[++i]);
            } else {
                i += count_straight(jam, move.member, &steps[i], move.count - 1 - i);
                add_walk(jam, move.member, nav_roadmap_position(&jam->map, steps[i].node));
            }
        }
    }
}

static NavPlanEnding ending_of(const NavJam *jam, const NavMember *member)
{
    if (!nav_member_is_served(member))
        return jam->is_whole && member->role >= NAV_MEMBER_STAYS ? NAV_PLAN_BLOCKED : NAV_PLAN_STOPS_SHORT;
    if (member->role == NAV_MEMBER_LEAVES)
        return NAV_PLAN_GOES_ON;
    return member->is_crowded_out ? NAV_PLAN_ARRIVES_NEAR : NAV_PLAN_ARRIVES;
}

/* One that the plan does not get to its goal would set off again into the way of the rest. */
static void wait_for_all(NavJam *jam, uint32_t index)
{
    for (uint32_t i = 0; i < jam->members.count; i++)
        if (i != index && jam->schedules.items[i].run > 0)
            wait_for(jam, &jam->schedules.items[index], i, jam->schedules.items[i].run);
}

bool nav_jam_hand_out(NavJam *jam, NavSim *sim)
{
    for (uint32_t i = 0; i < jam->members.count && !jam->map.has_failed; i++) {
        const NavMember *member = &jam->members.items[i];
        const NavSchedule *schedule = &jam->schedules.items[i];
        NavSimAgent *agent = nav_jam_held_agent(jam, sim, member);
        if (!agent)
            continue;
        agent->avoidance.jams += member->is_stuck;
        if (member->role != NAV_MEMBER_LOOSE && !nav_member_is_served(member))
            wait_for_all(jam, i);
        NavAgentPlan plan = {.number = jam->origin.number,
                             .kept_until = sim->tick + KEPT_TICKS * (sim->tick - jam->origin.tick),
                             .corners = schedule->corners.items,
                             .legs = schedule->legs.items,
                             .waits = schedule->waits.items,
                             .links = schedule->links.items,
                             .count = (uint32_t)schedule->legs.count,
                             .wait_count = (uint32_t)schedule->waits.count,
                             .link_count = (uint32_t)schedule->links.count,
                             .ending = ending_of(jam, member),
                             .blocked_at = member->blocked_at,
                             .beyond = member->beyond};
        jam->map.has_failed |= jam->map.has_failed || !nav_agent_set_plan(sim, agent, &plan);
    }
    /* Part of a plan is of no use. */
    if (jam->map.has_failed)
        sim->void_plans = sim->plans;
    for (size_t i = 0; i < jam->members.count; i++) {
        NavSimAgent *agent = nav_sim_wake_id(sim, jam->members.items[i].agent);
        if (agent && agent->avoidance.has_plan)
            nav_agent_update_plan(sim, agent);
    }
    return !jam->map.has_failed;
}
