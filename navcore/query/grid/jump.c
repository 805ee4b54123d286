/* Jump point search (Harabor and Grastien, AAAI 2011), for 8 neighbours on ground of one cost. Of equal paths
 * it tries only the one that takes its diagonals first, so it can run along a row without a stop. */
#include "query/grid/search.h"

static uint32_t way_bit(int way)
{
    return 1U << (way + NAV_WAYS) % NAV_WAYS;
}

/* After a straight step a path turns only to a side where the node behind had no diagonal. */
static uint32_t forced_turns(uint32_t ways_behind, int way)
{
    return (ways_behind & way_bit(way + 1) ? 0 : way_bit(way + 1) | way_bit(way + 2)) |
           (ways_behind & way_bit(way - 1) ? 0 : way_bit(way - 1) | way_bit(way - 2));
}

uint32_t nav_grid_ways_onward(const NavGridGraph *grid, uint32_t node, int way)
{
    uint32_t ways = grid->nodes[node].ways;
    if (way == NAV_WAYS)
        return ways;
    if (way & 1)
        return ways & (way_bit(way - 1) | way_bit(way) | way_bit(way + 1));
    const NavGridNodeData *behind = &grid->nodes[nav_grid_step(grid, node, nav_way_back(way))];
    return ways & (way_bit(way) | forced_turns(behind->ways, way));
}

static bool may_turn_at(const NavGridNodeData *here, const NavGridNodeData *behind, int side)
{
    return here->ways & forced_turns(behind->ways, 2 * side);
}

void nav_grid_find_turns_ahead(NavGridGraph *grid)
{
    for (int side = 0; side < NAV_SIDES; side++) {
        for (uint32_t i = 0; i < grid->count; i++) {
            /* The node ahead must be done first. */
            NavGridNodeData *here = &grid->nodes[side < NAV_MINUS_X ? grid->count - 1 - i : i];
            const NavGridNodeData *ahead =
                here->beside[side] != NAV_NO_GRID_NODE ? &grid->nodes[here->beside[side]] : NULL;
            if (ahead && (may_turn_at(ahead, here, side) || ahead->turns_ahead >> side & 1))
                here->turns_ahead |= (uint8_t)(1 << side);
        }
    }
}

/* Whether a straight run may come to a turn or to the goal. */
static bool leads_on(const NavGridGraph *grid, uint32_t node, int side, uint32_t goal)
{
    const NavGridNodeData *here = &grid->nodes[node], *there = &grid->nodes[goal];
    return here->turns_ahead >> side & 1 ||
           (side & 1 ? here->column == there->column : here->row == there->row);
}

static int jump_straight(const NavGridGraph *grid, uint32_t *node, int side, uint32_t goal)
{
    if (!leads_on(grid, *node, side, goal))
        return 0;
    for (int length = 1; grid->nodes[*node].beside[side] != NAV_NO_GRID_NODE; length++) {
        const NavGridNodeData *behind = &grid->nodes[*node];
        *node = behind->beside[side];
        if (*node == goal || may_turn_at(&grid->nodes[*node], behind, side))
            return length;
    }
    return 0;
}

int nav_grid_jump(const NavGridGraph *grid, uint32_t *node, int way, uint32_t goal)
{
    if (!(way & 1))
        return jump_straight(grid, node, nav_side_before(way), goal);
    for (int length = 1; grid->nodes[*node].ways & way_bit(way); length++) {
        *node = nav_grid_step(grid, *node, way);
        if (*node == goal || leads_on(grid, *node, nav_side_before(way), goal) ||
            leads_on(grid, *node, nav_side_after(way), goal))
            return length;
    }
    return 0;
}
