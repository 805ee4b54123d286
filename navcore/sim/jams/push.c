/* Clears the way for a leader, by pushing others to refuges. */
#include "sim/jams/jam.h"

/* In its radii: how far a leader first backs out. Each further try goes this many times as far. */
#define FIRST_RETREAT 3.0
#define RETREAT_GROWTH 1.6

enum {
    MAX_CHAIN = 400,     /* of members that each push the next, which bounds the stack */
    MAX_UNLOCKINGS = 24, /* in one try */
    RETREATS_A_DISTANCE = 3,
};

/* A member that could not be pushed stays pinned until the push that began it all is over, which bounds the
 * backtracking. */
static void pin(NavJam *jam, uint32_t member)
{
    jam->members.items[member].is_pinned = nav_jam_push(jam, &jam->pinned, member);
}

static void unpin(NavJam *jam, size_t count)
{
    while (jam->pinned.count > count)
        jam->members.items[jam->pinned.items[--jam->pinned.count]].is_pinned = false;
}

static void add_move(NavJam *jam, NavJamMove move)
{
    if (move.count > 1 && nav_jam_push(jam, &jam->moves, move))
        nav_jam_place(jam, move.member, jam->steps.items[move.first + move.count - 1].node);
}

static void take_back_moves(NavJam *jam, size_t count)
{
    while (jam->moves.count > count) {
        NavJamMove move = jam->moves.items[--jam->moves.count];
        nav_jam_place(jam, move.member, jam->steps.items[move.first].node);
    }
}

/* The first member that a move would run into from one of its steps on, or NAV_NONE. */
static uint32_t find_blocker(const NavJam *jam, NavJamMove move, uint32_t *step)
{
    uint32_t other = NAV_NONE;
    const NavJamStep *steps = &jam->steps.items[move.first];
    while (*step < move.count &&
           nav_jam_count_hits(jam, move.member, steps[*step - 1].node, steps[*step], &other) == 0)
        ++*step;
    return other;
}

/* Moves a member to a refuge of one kind, and those in its way to refuges of another. False if there is none,
 * and then it is pinned. */
// NOLINTNEXTLINE(misc-no-recursion): no deeper than MAX_CHAIN
static bool push_aside(NavJam *jam, uint32_t index, NavJamTarget own, NavJamTarget theirs, uint32_t chain)
{
    NavMember *member = &jam->members.items[index];
    member->is_pinned = true;
    while (chain < MAX_CHAIN && !nav_jam_must_stop(jam)) {
        uint32_t refuge = nav_jam_search(jam, index, member->node, own, NAV_NONE);
        if (refuge == NAV_NONE || refuge == member->node)
            break;
        NavJamMove move = nav_jam_trace(jam, index, refuge);
        size_t claimed = jam->claimed.count, moves = jam->moves.count;
        nav_jam_claim(jam, move, NAV_CLAIM_PUSHER);
        uint32_t step = 1, other;
        do
            other = find_blocker(jam, move, &step);
        while (other != NAV_NONE && !jam->members.items[other].is_pinned &&
               push_aside(jam, other, theirs, theirs, chain + 1));
        nav_jam_release(jam, claimed);
        if (step >= move.count) {
            add_move(jam, move);
            member->is_pinned = false;
            return true;
        }
        take_back_moves(jam, moves);
    }
    pin(jam, index);
    return false;
}

/* Bodies that are packed tight can lock one another. Then the others may stand in the leader's way for now.
 * Only the member stays pinned if it fails. */
static bool make_way(NavJam *jam, uint32_t index)
{
    size_t pinned = jam->pinned.count;
    bool has_moved = push_aside(jam, index, NAV_TO_REFUGE, NAV_TO_REFUGE, 0),
         was_hemmed_in = jam->pinned.count > pinned + 1;
    unpin(jam, pinned);
    if (!has_moved && was_hemmed_in && jam->unlockings++ < MAX_UNLOCKINGS)
        has_moved = push_aside(jam, index, NAV_TO_REFUGE, NAV_TO_ANY_REFUGE, 0);
    unpin(jam, pinned);
    if (!has_moved)
        pin(jam, index);
    return has_moved;
}

static uint32_t find_one_on_wrong_side(const NavJam *jam)
{
    for (uint32_t i = 0; i < jam->members.count; i++) {
        const NavMember *member = &jam->members.items[i];
        if (i != jam->leader && nav_jam_is_wrong_side(jam, member, member->node))
            return i;
    }
    return NAV_NONE;
}

/* Gets everybody off the leader's path, and then out from behind its goal. */
static bool clear_way(NavJam *jam, NavJamMove move)
{
    nav_jam_claim(jam, move, NAV_CLAIM_LEADER);
    uint32_t step = 1, other;
    for (;;) {
        uint32_t unlockings = jam->unlockings;
        other = find_blocker(jam, move, &step);
        if (step >= move.count)
            other = find_one_on_wrong_side(jam);
        if (other == NAV_NONE || jam->members.items[other].is_pinned || !make_way(jam, other))
            break;
        if (jam->unlockings != unlockings)
            step = 1;
    }
    nav_jam_release(jam, 0);
    return other == NAV_NONE && step >= move.count && !nav_jam_must_stop(jam);
}

/* The leader is pinned. If somebody cannot be pushed off its path, it looks for a path round that one. */
static bool go_to(NavJam *jam, uint32_t leader, uint32_t node)
{
    size_t moves = jam->moves.count;
    bool is_there = false;
    while (!is_there && !nav_jam_must_stop(jam) &&
           nav_jam_search(jam, leader, jam->members.items[leader].node, NAV_TO_NODE, node) != NAV_NONE) {
        NavJamMove move = nav_jam_trace(jam, leader, node);
        size_t pinned = jam->pinned.count;
        is_there = clear_way(jam, move);
        if (is_there)
            add_move(jam, move);
        else
            take_back_moves(jam, moves);
        if (jam->pinned.count == pinned)
            break;
    }
    unpin(jam, 0);
    return is_there;
}

/* Places to back out to: a few at each distance, in different directions. */
static uint32_t list_retreats(NavJam *jam, uint32_t leader, uint32_t retreats[NAV_MAX_RETREATS])
{
    const NavMember *member = &jam->members.items[leader];
    if (nav_jam_search(jam, leader, member->node, NAV_TO_NODE, member->goal) == NAV_NONE)
        return 0;
    nav_jam_claim(jam, nav_jam_trace(jam, leader, member->goal), NAV_CLAIM_LEADER);
    nav_jam_search(jam, leader, member->node, NAV_TO_RETREATS, NAV_NONE);
    uint32_t count = 0, first = 0;
    double distance = FIRST_RETREAT * member->size.radius, spacing = 2 * member->size.radius;
    /* From the far end of each band of distances, so that it goes to the end of a short branch. */
    for (size_t start = 0, end = 0; end < jam->visited.count; start = end, first = count) {
        while (end < jam->visited.count && jam->nodes.items[jam->visited.items[end]].cost <= distance)
            end++;
        for (size_t i = end;
             i-- > start && count < first + RETREATS_A_DISTANCE && count < NAV_MAX_RETREATS;) {
            uint32_t node = jam->visited.items[i], k = first;
            while (k < count && nav_distance(nav_roadmap_position(&jam->map, node),
                                             nav_roadmap_position(&jam->map, retreats[k])) > spacing)
                k++;
            if (k == count && !jam->nodes.items[node].is_claimed[NAV_CLAIM_LEADER])
                retreats[count++] = node;
        }
        distance *= RETREAT_GROWTH;
        spacing = nav_max(spacing, distance / 8);
    }
    nav_jam_release(jam, 0);
    return count;
}

static bool go_by_retreat(NavJam *jam, uint32_t leader, uint32_t retreat)
{
    uint32_t sides = jam->open_sides;
    jam->open_sides = 0;
    bool has_retreated = go_to(jam, leader, retreat);
    jam->open_sides = sides;
    return has_retreated && go_to(jam, leader, jam->members.items[leader].goal);
}

bool nav_jam_lead(NavJam *jam)
{
    NavMember *leader = &jam->members.items[jam->leader];
    size_t moves = jam->moves.count, steps = jam->steps.count;
    uint32_t tries = jam->tries++;
    leader->is_pinned = true;
    jam->unlockings = 0;
    if (tries == 0 && leader->role == NAV_MEMBER_STAYS)
        nav_jam_find_sides(jam, jam->leader);
    leader->is_finished = tries == 0 ? go_to(jam, jam->leader, leader->goal)
                                     : go_by_retreat(jam, jam->leader, jam->retreats[tries - 1]);
    if (!leader->is_finished) {
        take_back_moves(jam, moves);
        if (tries == 0)
            jam->retreat_count = list_retreats(jam, jam->leader, jam->retreats);
        jam->steps.count = steps;
        leader->has_failed = tries == jam->retreat_count;
    }
    leader->is_pinned = false;
    if (leader->is_finished || leader->has_failed)
        jam->open_sides = 0;
    return leader->is_finished || leader->has_failed;
}

static NavJamMove reverse(NavJam *jam, NavJamMove move)
{
    NavJamMove back = {move.member, (uint32_t)jam->steps.count, 0, false};
    for (uint32_t i = move.first + move.count; i-- > move.first;) {
        NavJamStep step = {jam->steps.items[i].node, back.count ? jam->steps.items[i + 1].link : NAV_NONE};
        back.count += nav_jam_push(jam, &jam->steps, step);
    }
    return back;
}

/* Those who have finished are where they were when it made the move, so only the rest can be in its way. */
static bool undo(NavJam *jam, NavJamMove move)
{
    NavJamMove back = reverse(jam, move);
    nav_jam_claim(jam, back, NAV_CLAIM_LEADER);
    bool is_clear = true;
    for (uint32_t i = 0; i < jam->members.count && is_clear; i++) {
        const NavMember *other = &jam->members.items[i];
        if (!other->is_pinned && other->node != NAV_NONE &&
            jam->nodes.items[other->node].is_claimed[NAV_CLAIM_LEADER])
            is_clear = push_aside(jam, i, NAV_TO_REFUGE, NAV_TO_REFUGE, 0);
        unpin(jam, 0);
    }
    nav_jam_release(jam, 0);
    if (is_clear)
        add_move(jam, back);
    return is_clear;
}

bool nav_jam_undo_next(NavJam *jam)
{
    for (size_t i = 0; i < jam->members.count; i++)
        jam->members.items[i].is_pinned |= jam->members.items[i].is_finished;
    while (jam->to_undo > 0)
        if (jam->moves.items[--jam->to_undo].must_be_undone)
            return undo(jam, jam->moves.items[jam->to_undo]);
    return false;
}
