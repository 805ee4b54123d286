/* Dijkstra's search on the roadmap, or A* if it is for one node. A path may lead through members that can be
 * pushed, at a price. */
#include "base/heap.h"
#include "sim/jams/jam.h"

/* How many times its length a step costs for each member that it runs into. */
#define PUSH_COST 1.0
/* In a member's radii: what a link costs besides its length, since others must wait while it is in use. */
#define LINK_COST 8.0
/* What waiting costs, as a share of the distance that it could have walked instead. This spreads a crowd into
 * lanes. */
#define WAIT_COST 0.5
/* How much a free goal's distance from the member counts, beside its distance from the goal that it wanted.
 */
#define OWN_SIDE 0.6

NAV_DEFINE_HEAP(open_list, NavSortKey, nav_key_is_before)

typedef struct Search {
    NavJam *jam;
    uint32_t member;
    NavJamTarget target;
    uint32_t node;
} Search;

static bool is_clear_of_goals(const NavJam *jam, const NavMember *member, uint32_t node)
{
    for (uint32_t i = jam->nodes.items[node].goals; i != NAV_NONE; i = jam->covers.items[i].next) {
        const NavMember *other = &jam->members.items[jam->covers.items[i].member];
        if (nav_jam_overlaps(jam, member->size, node, other, other->goal))
            return false;
    }
    return true;
}

static bool is_target(const Search *search, uint32_t node)
{
    const NavJam *jam = search->jam;
    const bool *is_claimed = jam->nodes.items[node].is_claimed;
    switch (search->target) {
    case NAV_TO_NODE:
        return node == search->node;
    case NAV_TO_REFUGE:
        return !is_claimed[NAV_CLAIM_LEADER] && !is_claimed[NAV_CLAIM_PUSHER] &&
               !nav_jam_is_wrong_side(jam, &jam->members.items[search->member], node);
    case NAV_TO_ANY_REFUGE:
        return !is_claimed[NAV_CLAIM_PUSHER];
    case NAV_TO_FREE_GOAL:
        return is_clear_of_goals(jam, &jam->members.items[search->member], node);
    default:
        return false;
    }
}

/* INFINITY if the edge may not be taken. */
static double cost_of(const Search *search, uint32_t from, const NavRoadmapEdge *edge)
{
    const NavJam *jam = search->jam;
    if (search->target == NAV_TO_EVERYWHERE)
        return edge->length;
    const NavMember *member = &jam->members.items[search->member];
    /* Nobody is sent where it could not come back from, but on the way to its goal. */
    bool is_bound_for_goal = search->target == NAV_TO_NODE && search->node == member->goal;
    /* One that has finished must come back the same way. */
    if (edge->kind > (member->is_finished ? NAV_EDGE_TWO_WAY
                      : is_bound_for_goal ? NAV_EDGE_ONE_WAY
                                          : NAV_EDGE_ROUND_TRIP))
        return INFINITY;
    if (search->target == NAV_TO_FREE_GOAL)
        return edge->link == NAV_NONE ? edge->length : edge->length + LINK_COST * member->size.radius;
    uint32_t hit,
        hits = nav_jam_count_hits(jam, search->member, from, (NavJamStep){edge->to, edge->link}, &hit);
    if (hits == NAV_NONE)
        return INFINITY;
    const NavMesh *mesh = nav_roadmap_layer_of(&jam->map, from)->mesh;
    if (edge->link == NAV_NONE)
        return edge->length *
               (nav_ground_cost(mesh, &member->filter,
                                nav_label_of(mesh, jam->map.nodes.items[edge->to].point.polygon)) +
                PUSH_COST * hits);
    const NavLink *link = nav_mesh_link(mesh, edge->link);
    return (link->cost >= 0 ? link->cost : edge->length * member->filter.costs[link->area]) +
           (LINK_COST + PUSH_COST * hits) * member->size.radius;
}

static double estimate(const Search *search, uint32_t node)
{
    const NavRoadmap *map = &search->jam->map;
    if (search->node == NAV_NONE)
        return 0;
    return (search->target == NAV_TO_FREE_GOAL ? OWN_SIDE : 1) *
           nav_plan_distance(nav_roadmap_position(map, node), nav_roadmap_position(map, search->node));
}

static void reach(const Search *search, uint32_t node, NavJamStep previous, double cost, double time)
{
    NavJam *jam = search->jam;
    NavJamNode *data = &jam->nodes.items[node];
    if (data->search == jam->search && data->cost <= cost)
        return;
    data->search = jam->search;
    data->previous = previous;
    data->cost = cost;
    data->time = time;
    data->is_closed = false;
    /* No edge is followed twice, so the list has room. */
    open_list_insert(jam->open.items, jam->open.count++, (NavSortKey){cost + estimate(search, node), node});
}

uint32_t nav_jam_search(NavJam *jam, uint32_t member, uint32_t from, NavJamTarget target, uint32_t node)
{
    Search search = {jam, member, target, node};
    double speed = member != NAV_NONE ? jam->members.items[member].speed : 1;
    jam->search++;
    jam->open.count = jam->visited.count = 0;
    reach(&search, from, (NavJamStep){NAV_NONE, NAV_NONE}, 0,
          member != NAV_NONE ? jam->schedules.items[member].time : 0);
    while (jam->open.count > 0) {
        uint32_t at = open_list_remove_first(jam->open.items, jam->open.count--).index;
        NavJamNode *data = &jam->nodes.items[at];
        if (data->is_closed)
            continue;
        data->is_closed = true;
        jam->visited.items[jam->visited.count++] = at;
        jam->work++;
        if (is_target(&search, at))
            return at;
        for (uint32_t i = jam->map.nodes.items[at].first_edge; i != NAV_NONE;
             i = jam->map.edges.items[i].next) {
            const NavRoadmapEdge *edge = &jam->map.edges.items[i];
            const NavJamNode *next = &jam->nodes.items[edge->to];
            double cost =
                next->search == jam->search && next->is_closed ? INFINITY : cost_of(&search, at, edge);
            if (cost == INFINITY)
                continue;
            double time = data->time + edge->length / speed,
                   wait = target == NAV_TO_NODE ? nav_max(next->ready - time, 0) : 0;
            reach(&search, edge->to, (NavJamStep){at, edge->link},
                  data->cost + cost + WAIT_COST * wait * speed, time + wait);
        }
    }
    return NAV_NONE;
}

NavJamMove nav_jam_trace(NavJam *jam, uint32_t member, uint32_t node)
{
    NavJamMove move = {member, (uint32_t)jam->steps.count, 0, jam->members.items[member].is_finished};
    for (uint32_t at = node; at != NAV_NONE; at = jam->nodes.items[at].previous.node)
        move.count++;
    if (!nav_resize(&jam->pool, &jam->steps, (size_t)move.first + move.count)) {
        jam->map.has_failed = true;
        move.count = 0;
    }
    for (uint32_t i = move.count; i-- > 0; node = jam->nodes.items[node].previous.node)
        jam->steps.items[move.first + i] = (NavJamStep){node, jam->nodes.items[node].previous.link};
    return move;
}
