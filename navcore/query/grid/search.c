#include "query/grid/search.h"

#include <stdlib.h>

/* Costs are whole multiples of this, so that their sums are exact and equal paths tie. */
#define COST_UNIT 0x1p-30
/* Too little to make up for a longer path. It picks the one with the fewest turns among equals. */
#define TURN_COST 0x1p-26

enum {
    STEPS_BEFORE_JUMPING = 2048
};

static void price_steps(NavGridSearch *search)
{
    uint32_t used = search->grid->areas & ~search->filter->avoided;
    for (int way = 0; way < 2; way++) {
        search->least_costs[way] = INFINITY;
        for (int area = 0; area < NAV_MAX_AREAS; area++) {
            if (!(used >> area & 1))
                continue;
            double half =
                floor(search->filter->costs[area] * nav_step_length(way) / 2 / COST_UNIT) * COST_UNIT;
            search->half_costs[way][area] = half;
            search->least_costs[way] = nav_min(search->least_costs[way], 2 * half);
        }
    }
}

/* The heuristic: the octile or Manhattan distance, with the cost of its turns. */
static double estimate(const NavGridSearch *search, uint32_t node, int way)
{
    static const int diagonals[2][2] = {{5, 7}, {3, 1}};
    const NavGridNodeData *here = &search->grid->nodes[node], *goal = &search->grid->nodes[search->goal];
    int32_t x = goal->column - here->column, z = goal->row - here->row;
    int ways[2] = {x > 0 ? 0 : 4, z > 0 ? 2 : 6};
    int32_t legs[2] = {abs(x), abs(z)};
    if (search->grid->settings.neighbours == NAV_WAYS) {
        ways[0] = ways[abs(z) > abs(x)];
        ways[1] = diagonals[z > 0][x > 0];
        legs[0] = abs(abs(x) - abs(z));
        legs[1] = nav_min_int(abs(x), abs(z));
    }
    double cost = 0;
    for (int k = 0; k < 2; k++)
        if (legs[k] > 0)
            cost += legs[k] * search->least_costs[ways[k] & 1] + (ways[k] != way) * TURN_COST;
    return cost;
}

static void add_step(NavGridSearch *search, NavGridStep step)
{
    if (!nav_open_list_push(search->pool, &search->open_list,
                            step.cost + estimate(search, step.node, step.way),
                            (uint32_t)search->steps.count) ||
        !nav_push(search->pool, &search->steps, step))
        search->is_out_of_memory = true;
}

static bool cuts_corner(NavGridSearch *search, uint32_t node, int way)
{
    const uint32_t *beside = search->grid->nodes[node].beside;
    return (way & 1) && (!nav_grid_visit(search, beside[nav_side_before(way)])->is_open ||
                         !nav_grid_visit(search, beside[nav_side_after(way)])->is_open);
}

static void offer_step(NavGridSearch *search, uint32_t parent, int way)
{
    const NavGridNodeData *nodes = search->grid->nodes;
    NavGridStep from = search->steps.items[parent];
    uint32_t node = from.node;
    int length = 1;
    if (search->is_jumping)
        length = nav_grid_jump(search->grid, &node, way, search->goal);
    else
        node = nav_grid_step(search->grid, node, way);
    if (length == 0)
        return;
    NavGridVisit *visit = nav_grid_visit(search, node);
    if (!visit->is_open)
        return;
    const double *halves = search->half_costs[way & 1];
    double cost = from.cost + length * (halves[nodes[from.node].area] + halves[nodes[node].area]) +
                  (way != from.way) * TURN_COST;
    if (cost > visit->cost || (cost == visit->cost && visit->arrivals >> way & 1) ||
        (!search->is_jumping && cuts_corner(search, from.node, way)) ||
        !nav_grid_allows_step(search, &search->visits.items[from.node], visit))
        return;
    visit->arrivals = (uint8_t)((cost == visit->cost ? visit->arrivals : 0) | 1 << way);
    visit->cost = cost;
    add_step(search, (NavGridStep){cost, node, parent, way});
}

static uint32_t run(NavGridSearch *search, uint32_t start, size_t max_steps)
{
    search->steps.count = 0;
    nav_open_list_reset(&search->open_list);
    nav_grid_visit(search, start)->cost = 0;
    add_step(search, (NavGridStep){.node = start, .way = NAV_WAYS});
    while (search->open_list.heap.count > 0 && search->steps.count < max_steps && !search->is_out_of_memory) {
        uint32_t index = nav_open_list_pop(&search->open_list);
        NavGridStep step = search->steps.items[index];
        if (step.cost > search->visits.items[step.node].cost)
            continue;
        if (step.node == search->goal)
            return index;
        uint32_t ways =
            nav_grid_ways_onward(search->grid, step.node, search->is_jumping ? step.way : NAV_WAYS);
        for (int way = 0; way < NAV_WAYS; way++)
            if (ways >> way & 1)
                offer_step(search, index, way);
    }
    return NAV_NO_GRID_NODE;
}

static bool can_jump(const NavGridSearch *search)
{
    uint32_t areas = search->grid->areas;
    for (int area = 0; area < NAV_MAX_AREAS; area++)
        if (areas >> area & 1 && (search->filter->avoided >> area & 1 ||
                                  2 * search->half_costs[0][area] != search->least_costs[0]))
            return false;
    return search->grid->settings.neighbours == NAV_WAYS && !search->now.avoided && !search->now.doors &&
           !search->now.mesh->baked;
}

/* Jumping is much quicker on a long search, but its path may have more turns than it needs. */
uint32_t nav_grid_search_run(NavGridSearch *search, uint32_t start, uint32_t goal)
{
    search->goal = goal;
    search->is_jumping = false;
    price_steps(search);
    if (!can_jump(search))
        return run(search, start, SIZE_MAX);
    uint32_t arrival = run(search, start, STEPS_BEFORE_JUMPING);
    if (arrival != NAV_NO_GRID_NODE)
        return arrival;
    for (size_t i = 0; i < search->steps.count; i++)
        search->visits.items[search->steps.items[i].node].cost = INFINITY;
    search->is_jumping = true;
    return run(search, start, SIZE_MAX);
}
