/* A line that runs along a crack or a bevel finds no floor there, though the lines across it step over. The
 * nodes that those lines left in the gap are linked up here. */
#include "bake/field.h"

static int32_t link_reach(const NavField *field)
{
    const NavLimits *limits = field->limits;
    return nav_round((limits->step + limits->rise_per_cell + NAV_LIMIT_GRACE) * NAV_HEIGHT_UNITS);
}

static bool is_off_chain(const NavNode *node, int axis)
{
    return (node->flags & NAV_NODE_IN_GAP) && !(node->flags & (NAV_NODE_ON_X_CHAIN << axis));
}

/* The node beside a place, if it has no link toward that place yet. */
static int32_t find_loose_node(const NavField *field, int32_t x, int32_t z, int32_t y, int side)
{
    int32_t node =
        nav_field_find_node(field, x + nav_side_x(side), z + nav_side_z(side), y, link_reach(field));
    return node >= 0 && field->nodes.items[node].links[nav_opposite(side)] < 0 ? node : NAV_NO_NODE;
}

static void link_nodes(NavField *field, int32_t from, int side, int32_t to)
{
    field->nodes.items[from].links[side] = to;
    field->nodes.items[to].links[nav_opposite(side)] = from;
}

/* Where two cracks cross, neither line has a node. One is added if there is floor on all four sides. */
static bool fill_crossing(NavField *field, int32_t x, int32_t z, int32_t y)
{
    int32_t around[NAV_SIDES];
    for (int side = 0; side < NAV_SIDES; side++) {
        around[side] = find_loose_node(field, x, z, y, side);
        if (around[side] < 0)
            return true;
    }
    if (nav_field_find_node(field, x, z, y, link_reach(field)) >= 0)
        return true;
    if (!nav_reserve_more(field->pool, &field->nodes, 1))
        return false;
    int32_t node = nav_field_add_node(field, x, z, y);
    field->nodes.items[node].area = field->nodes.items[around[0]].area;
    for (int side = 0; side < NAV_SIDES; side++)
        link_nodes(field, node, side, around[side]);
    return true;
}

bool nav_field_mend_gaps(NavField *field)
{
    for (size_t i = 0; i < field->gap_nodes.count; i++) {
        int32_t index = field->gap_nodes.items[i];
        for (int side = 0; side < NAV_SIDES; side++) {
            NavNode node = field->nodes.items[index];
            if (node.links[side] >= 0 || !is_off_chain(&node, side & 1))
                continue;
            int32_t other = find_loose_node(field, node.x, node.z, node.y, side);
            if (other >= 0)
                link_nodes(field, index, side, other);
            else if (!fill_crossing(field, node.x + nav_side_x(side), node.z + nav_side_z(side), node.y))
                return false;
        }
    }
    /* A barrier that a link has replaced is gone. */
    for (size_t i = 0; i < field->barriers.count; i++) {
        NavBarrier *barrier = &field->barriers.items[i];
        if (field->nodes.items[barrier->node].links[barrier->side] >= 0)
            barrier->node = NAV_NO_NODE;
    }
    return true;
}
