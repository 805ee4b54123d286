/* The order in which members go to their goals. Depth is the distance from a root in the middle of the
 * roadmap. A goal that others could not get round is not taken while the way to a deeper one leads past it.
 * Of the rest, the member that can set off soonest leads, so that those who go the same way go together. */
#include "sim/jams/jam.h"

/* In seconds: how much later a member is taken to set off for each node of its way that another stands on, if
 * it would have to fetch others out from behind its goal, and for each step of its priority. */
#define DELAY_A_BLOCKED_NODE 0.03
#define DELAY_FOR_FETCHING 1e3
#define DELAY_A_PRIORITY 1.0
/* The share of its walk to there that is added, so that a queue goes from the front. */
#define NEAREST_FIRST 0.6
/* In sums of two radii: how far from a goal a way round it may lead. */
#define WAY_ROUND 2.5

enum {
    IDLE_PRIORITY = 200
};

/* The root is the median of a few samples: on a tree, no branch from there has more than half the room. */
static void draw_samples(NavJam *jam)
{
    uint32_t first = 0;
    while (jam->nodes.items[first].depth < INFINITY)
        first++;
    nav_jam_search(jam, NAV_NONE, first, NAV_TO_EVERYWHERE, NAV_NONE);
    for (size_t i = 0; i < NAV_ROOT_SAMPLES; i++)
        jam->samples[i] =
            jam->visited.items[(2 * i + 1) * jam->visited.count / (2 * (size_t)NAV_ROOT_SAMPLES)];
    for (size_t i = 0; i < jam->visited.count; i++)
        jam->nodes.items[jam->visited.items[i]].depth = 0;
}

static void add_distances_from(NavJam *jam, uint32_t sample)
{
    nav_jam_search(jam, NAV_NONE, sample, NAV_TO_EVERYWHERE, NAV_NONE);
    jam->root = sample;
    for (size_t i = 0; i < jam->visited.count; i++) {
        NavJamNode *node = &jam->nodes.items[jam->visited.items[i]];
        node->depth += node->cost;
        if (node->depth < jam->nodes.items[jam->root].depth)
            jam->root = jam->visited.items[i];
    }
}

/* Leaves the busiest node in `root`. */
static void measure_from_root(NavJam *jam)
{
    nav_jam_search(jam, NAV_NONE, jam->root, NAV_TO_EVERYWHERE, NAV_NONE);
    for (size_t i = 0; i < jam->visited.count; i++) {
        uint32_t index = jam->by_depth.items[jam->measured + i] = jam->visited.items[i];
        NavJamNode *node = &jam->nodes.items[index];
        node->depth = node->cost;
        node->parent = node->previous.node;
        if (jam->map.nodes.items[index].traffic > jam->map.nodes.items[jam->root].traffic)
            jam->root = index;
    }
}

/* Most ways in a jam lead through one place, so the shortest paths from there stand in for them all. */
static void measure_from_busiest(NavJam *jam)
{
    nav_jam_search(jam, NAV_NONE, jam->root, NAV_TO_EVERYWHERE, NAV_NONE);
    for (size_t i = 0; i < jam->visited.count; i++) {
        NavJamNode *node = &jam->nodes.items[jam->visited.items[i]];
        node->from_busiest = node->cost;
        node->inward = node->previous.node;
    }
    jam->measured += (uint32_t)jam->visited.count;
}

/* Each connected part of the roadmap is measured in turn. */
bool nav_jam_measure_depths(NavJam *jam)
{
    if (jam->measured == jam->nodes.count)
        return false;
    uint32_t step = jam->measuring_step++ % (NAV_ROOT_SAMPLES + 3);
    if (step == 0)
        draw_samples(jam);
    else if (step <= NAV_ROOT_SAMPLES)
        add_distances_from(jam, jam->samples[step - 1]);
    else if (step == NAV_ROOT_SAMPLES + 1)
        measure_from_root(jam);
    else
        measure_from_busiest(jam);
    return true;
}

static void note_what_is_beyond(NavJam *jam, uint32_t index)
{
    const NavJamNode *node = &jam->nodes.items[index];
    for (uint32_t i = node->goals; i != NAV_NONE; i = jam->covers.items[i].next) {
        NavMember *member = &jam->members.items[jam->covers.items[i].member];
        double depth = jam->nodes.items[member->goal].depth;
        if (member->is_finished || nav_max(node->deepest_goal, node->deepest_body) <= depth)
            continue;
        member->shuts_in_goal |= node->deepest_goal > depth;
        member->shuts_in_body |= node->deepest_body > nav_max(depth, jam->nodes.items[member->node].depth);
    }
}

static void find_who_shuts_others_in(NavJam *jam)
{
    for (size_t i = 0; i < jam->map.nodes.count; i++)
        jam->nodes.items[i].deepest_goal = jam->nodes.items[i].deepest_body = -1;
    for (size_t i = 0; i < jam->members.count; i++) {
        NavMember *member = &jam->members.items[i];
        member->shuts_in_goal = member->shuts_in_body = false;
        if (!nav_member_has_goal(member) || member->has_failed)
            continue;
        jam->nodes.items[member->goal].deepest_goal = jam->nodes.items[member->goal].depth;
        jam->nodes.items[member->node].deepest_body = jam->nodes.items[member->node].depth;
    }
    for (size_t i = jam->by_depth.count; i-- > 0;) {
        const NavJamNode *node = &jam->nodes.items[jam->by_depth.items[i]];
        note_what_is_beyond(jam, jam->by_depth.items[i]);
        if (node->parent == NAV_NONE)
            continue;
        NavJamNode *parent = &jam->nodes.items[node->parent];
        parent->deepest_goal = nav_max(parent->deepest_goal, node->deepest_goal);
        parent->deepest_body = nav_max(parent->deepest_body, node->deepest_body);
    }
    jam->work += jam->by_depth.count / 16;
}

/* About when a member could be at the busiest place on its way, and then go on without waiting. */
static double estimate_turn(const NavJam *jam, uint32_t index)
{
    const NavMember *member = &jam->members.items[index];
    const NavJamNode *ends[2] = {&jam->nodes.items[member->node], &jam->nodes.items[member->goal]};
    double start = ends[0]->from_busiest, pace = 1 / member->speed, delay = 0;
    /* The latest that either half of the way demands, as a time at the busiest node. */
    double latest[2] = {jam->schedules.items[index].time + start * pace, -INFINITY};
    while (ends[0] != ends[1]) {
        int end = ends[1]->from_busiest > ends[0]->from_busiest || ends[0]->inward == NAV_NONE;
        const NavJamNode *node = ends[end];
        if (node->inward == NAV_NONE)
            break;
        latest[end] = nav_max(latest[end], node->ready + (end ? -pace : pace) * node->from_busiest);
        if (node->bodies != NAV_NONE && jam->covers.items[node->bodies].member != index)
            delay += DELAY_A_BLOCKED_NODE;
        ends[end] = &jam->nodes.items[node->inward];
    }
    double short_by = ends[0]->from_busiest * pace;
    return nav_max(latest[0] - short_by, latest[1] + short_by) + delay +
           NEAREST_FIRST * (start * pace - short_by);
}

typedef enum Ground {
    GROUND_OPEN,
    GROUND_TAKEN, /* by one who has finished */
    GROUND_LEADER,
} Ground;

/* What is in the way of a step, or on a node for a step from there to itself. */
static Ground ground_between(const NavJam *jam, const NavMember *leader, uint32_t from, NavJamStep step)
{
    NavBodySize size = nav_roadmap_layer_of(&jam->map, from)->size;
    const NavJamNode *node = &jam->nodes.items[step.node];
    if (node->goals != NAV_NONE && nav_jam_step_hits(jam, size, from, step, leader, leader->goal))
        return GROUND_LEADER;
    for (uint32_t i = node->bodies; i != NAV_NONE; i = jam->covers.items[i].next) {
        const NavMember *other = &jam->members.items[jam->covers.items[i].member];
        if (other->is_finished && nav_jam_step_hits(jam, size, from, step, other, other->node))
            return GROUND_TAKEN;
    }
    return GROUND_OPEN;
}

static Ground ground_at(const NavJam *jam, const NavMember *leader, uint32_t node)
{
    return ground_between(jam, leader, node, (NavJamStep){node, NAV_NONE});
}

/* Marks the open ground that can be walked to from a node without leaving the surroundings of a goal. */
static void flood_round(NavJam *jam, const NavMember *member, uint32_t from)
{
    NavVec3 goal = nav_roadmap_position(&jam->map, member->goal);
    double reach = WAY_ROUND * (member->size.radius + nav_roadmap_layer_of(&jam->map, from)->size.radius);
    jam->nodes.items[from].search = jam->search;
    jam->visited.items[0] = from;
    jam->visited.count = 1;
    for (size_t i = 0; i < jam->visited.count; i++) {
        uint32_t k = jam->map.nodes.items[jam->visited.items[i]].first_edge;
        for (; k != NAV_NONE; k = jam->map.edges.items[k].next) {
            uint32_t to = jam->map.edges.items[k].to;
            if (jam->nodes.items[to].search == jam->search ||
                jam->map.edges.items[k].kind != NAV_EDGE_TWO_WAY ||
                nav_distance_squared(nav_roadmap_position(&jam->map, to), goal) > reach * reach ||
                ground_between(jam, member, jam->visited.items[i],
                               (NavJamStep){to, jam->map.edges.items[k].link}) != GROUND_OPEN)
                continue;
            jam->nodes.items[to].search = jam->search;
            jam->visited.items[jam->visited.count++] = to;
        }
    }
    jam->work += jam->visited.count;
}

static bool is_bottleneck_for(NavJam *jam, const NavMember *member, uint32_t layer)
{
    bool has_flooded = false;
    for (size_t i = 0; i < jam->map.near.count; i++) {
        const NavRoadmapNode *under = &jam->map.nodes.items[jam->map.near.items[i]];
        for (uint32_t k = under->first_edge; k != NAV_NONE && under->layer == layer;
             k = jam->map.edges.items[k].next) {
            uint32_t to = jam->map.edges.items[k].to;
            if (jam->nodes.items[to].search == jam->search || jam->map.nodes.items[to].layer != layer)
                continue;
            Ground ground = ground_at(jam, member, to);
            if (ground == GROUND_TAKEN || (ground == GROUND_OPEN && has_flooded))
                return true;
            if (ground == GROUND_OPEN)
                flood_round(jam, member, to);
            has_flooded |= ground == GROUND_OPEN;
        }
    }
    return false;
}

/* Whether a member at its goal would leave no short way round it, or stand close to one that has finished.
 * Once that is so, it stays so. */
static bool is_bottleneck(NavJam *jam, NavMember *member)
{
    NavVec3 goal = nav_roadmap_position(&jam->map, member->goal);
    nav_roadmap_find_near(&jam->map, goal, goal, member->size.radius, member->size.height);
    jam->search++;
    for (uint32_t layer = 0; layer < jam->map.layers.count && !member->is_bottleneck; layer++)
        member->is_bottleneck = is_bottleneck_for(jam, member, layer);
    return member->is_bottleneck;
}

uint32_t nav_jam_choose_leader(NavJam *jam)
{
    find_who_shuts_others_in(jam);
    uint32_t best = NAV_NONE;
    double soonest = INFINITY;
    for (uint32_t i = 0; i < jam->members.count; i++) {
        NavMember *member = &jam->members.items[i];
        if (!nav_member_has_goal(member) || member->has_failed ||
            (member->shuts_in_goal && member->is_bottleneck))
            continue;
        double start =
            estimate_turn(jam, i) + DELAY_A_PRIORITY * (member->is_idle ? IDLE_PRIORITY : member->priority);
        if (start < soonest && (member->shuts_in_goal || member->shuts_in_body) && is_bottleneck(jam, member))
            start += member->shuts_in_goal ? INFINITY : DELAY_FOR_FETCHING;
        if (start < soonest) {
            soonest = start;
            best = i;
        }
    }
    return best;
}

/* Breadth first, from the visited nodes from `first` on, within each one's layer. */
static void spread_sides(NavJam *jam, size_t first, Ground worst)
{
    for (size_t i = first; i < jam->visited.count; i++) {
        const NavRoadmapNode *from = &jam->map.nodes.items[jam->visited.items[i]];
        for (uint32_t k = from->first_edge; k != NAV_NONE; k = jam->map.edges.items[k].next) {
            uint32_t to = jam->map.edges.items[k].to;
            if (jam->nodes.items[to].side || jam->map.nodes.items[to].layer != from->layer ||
                ground_between(jam, &jam->members.items[jam->leader], jam->visited.items[i],
                               (NavJamStep){to, jam->map.edges.items[k].link}) > worst)
                continue;
            jam->nodes.items[to].side = jam->nodes.items[jam->visited.items[i]].side;
            jam->visited.items[jam->visited.count++] = to;
        }
    }
}

/* Starts a side at each node beside the leader's goal that has none yet. Gives how many there are. */
static uint32_t start_sides(NavJam *jam, uint32_t count, Ground worst)
{
    for (uint32_t i = 0; i < jam->map.nodes.count; i++) {
        const NavRoadmapNode *from = &jam->map.nodes.items[i];
        uint32_t k = jam->nodes.items[i].ground == GROUND_LEADER ? from->first_edge : NAV_NONE;
        for (; k != NAV_NONE; k = jam->map.edges.items[k].next) {
            uint32_t to = jam->map.edges.items[k].to;
            if (jam->nodes.items[to].side || jam->nodes.items[to].ground > worst)
                continue;
            jam->nodes.items[to].side = ++count;
            jam->visited.items[jam->visited.count++] = to;
            spread_sides(jam, jam->visited.count - 1, worst);
        }
    }
    return count;
}

void nav_jam_find_sides(NavJam *jam, uint32_t leader)
{
    if (!is_bottleneck(jam, &jam->members.items[leader]))
        return;
    for (uint32_t i = 0; i < jam->map.nodes.count; i++) {
        jam->nodes.items[i].side = 0;
        jam->nodes.items[i].ground = (uint8_t)ground_at(jam, &jam->members.items[leader], i);
    }
    jam->visited.count = 0;
    jam->open_sides = start_sides(jam, 0, GROUND_OPEN);
    /* Those who have finished may yet be pushed, so the ground under and behind them counts too. */
    spread_sides(jam, 0, GROUND_TAKEN);
    start_sides(jam, jam->open_sides, GROUND_TAKEN);
    jam->work += jam->map.nodes.count / 4;
}

bool nav_jam_is_wrong_side(const NavJam *jam, const NavMember *member, uint32_t node)
{
    if (!nav_member_has_goal(member) || member->has_failed)
        return false;
    const NavJamNode *goal = &jam->nodes.items[member->goal];
    uint32_t side = jam->nodes.items[node].side;
    return side && goal->side && goal->side <= jam->open_sides && side != goal->side;
}
