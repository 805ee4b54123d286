/* A line that runs along a crack or a bevel finds no floor there, though the lines across it step over. The
 * nodes that those lines left in the gap are linked up here. */
#include "bake/field.h"

static int32_t link_reach(const NavField *field)
{
    const NavAgentLimits *limits = field->limits;
    return nav_round((limits->step + limits->rise_per_cell + NAV_LIMIT_GRACE) * NAV_HEIGHT_UNITS);
}

static bool is_off_chain(uint8_t flags, int axis)
{
    return (flags & NAV_NODE_IN_GAP) && !(flags & (NAV_NODE_ON_X_CHAIN << axis));
}

/* The node beside a place, if it has no link toward that place yet. */
static int32_t find_loose_node(const NavField *field, int32_t x, int32_t z, int32_t y, int side)
{
    int32_t node =
        nav_field_find_node(field, x + nav_side_x(side), z + nav_side_z(side), y, link_reach(field), false);
    return node >= 0 && field->nodes.links[nav_opposite(side)][node] < 0 ? node : NAV_NO_NODE;
}

static void link_nodes(NavField *field, int32_t from, int side, int32_t to)
{
    field->nodes.links[side][from] = to;
    field->nodes.links[nav_opposite(side)][to] = from;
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
    if (nav_field_find_node(field, x, z, y, link_reach(field), false) >= 0)
        return true;
    if (!nav_nodes_reserve_more(field->pool, &field->nodes, 2))
        return false;
    int32_t node = nav_field_add_node(field, x, z, y);
    field->nodes.area[node] = field->nodes.area[around[0]];
    for (int side = 0; side < NAV_SIDES; side++)
        link_nodes(field, node, side, around[side]);
    return true;
}

static bool link_up(NavField *field, int32_t node)
{
    const NavNodes *nodes = &field->nodes;
    int32_t x = nodes->x[node], z = nodes->z[node], y = nodes->y[node];
    for (int side = 0; side < NAV_SIDES; side++) {
        if (nodes->links[side][node] >= 0 || !is_off_chain(nodes->flags[node], side & 1))
            continue;
        int32_t other = find_loose_node(field, x, z, y, side);
        if (other >= 0)
            link_nodes(field, node, side, other);
        else if (!fill_crossing(field, x + nav_side_x(side), z + nav_side_z(side), y))
            return false;
    }
    return true;
}

/* Gives a node the next number. The old one becomes a spacer, whose `next_in_column` leads to the new. */
static int32_t renumber(NavField *field, int32_t old)
{
    NavNodes *nodes = &field->nodes;
    int32_t node = nav_nodes_add_copy(nodes, old);
    for (int side = 0; side < NAV_SIDES; side++) {
        int32_t link = nodes->links[side][node];
        if (link >= 0)
            nodes->links[nav_opposite(side)][link] = node;
        else if (link != NAV_NO_NODE)
            field->barriers.items[nav_barrier_index(link)].node = node;
    }
    int32_t *entry = nav_field_column(field, nodes->x[node], nodes->z[node]);
    while (*entry != old)
        entry = &nodes->next_in_column[*entry];
    *entry = node;
    nav_nodes_make_spacer(nodes, old);
    nodes->next_in_column[old] = node;
    return node;
}

/* Makes one strand of a node and all that are linked to it along X, unless they are one. */
static bool straighten(NavField *field, int32_t node)
{
    NavNodes *nodes = &field->nodes;
    int32_t left = nodes->links[NAV_MINUS_X][node], right = nodes->links[NAV_PLUS_X][node];
    if ((left < 0 || left == node - 1) && (right < 0 || right == node + 1))
        return true;
    if (!nav_nodes_reserve_more(field->pool, nodes, field->side + 1))
        return false;
    while (nodes->links[NAV_MINUS_X][node] >= 0)
        node = nodes->links[NAV_MINUS_X][node];
    while (node >= 0)
        node = nodes->links[NAV_PLUS_X][renumber(field, node)];
    nav_nodes_add_spacer(nodes);
    return true;
}

/* A node that only a line along Z made, or none, is the only kind with new links along X. */
static bool straighten_strands(NavField *field, int32_t first_crossing)
{
    int32_t end = field->nodes.count;
    for (size_t i = 0; i < field->gap_nodes.count; i++)
        if (!straighten(field, field->gap_nodes.items[i]))
            return false;
    for (int32_t node = first_crossing; node < end; node++)
        if (!straighten(field, node))
            return false;
    for (size_t i = 0; i < field->area_changes.count && field->nodes.count > end; i++) {
        int32_t *node = &field->area_changes.items[i].node;
        if (field->nodes.flags[*node] == 0)
            *node = field->nodes.next_in_column[*node];
    }
    return true;
}

bool nav_field_mend_gaps(NavField *field)
{
    int32_t first_crossing = field->nodes.count;
    for (size_t i = 0; i < field->gap_nodes.count; i++)
        if (nav_is_on_z_chain(&field->nodes, field->gap_nodes.items[i]))
            field->nodes.flags[field->gap_nodes.items[i]] |= NAV_NODE_ON_Z_CHAIN;
    for (size_t i = 0; i < field->gap_nodes.count; i++)
        if (!link_up(field, field->gap_nodes.items[i]))
            return false;
    /* A barrier that a link has replaced is gone. */
    for (size_t i = 0; i < field->barriers.count && field->gap_nodes.count > 0; i++) {
        NavBarrier *barrier = &field->barriers.items[i];
        if (field->nodes.links[barrier->side][barrier->node] >= 0)
            barrier->node = NAV_NO_NODE;
    }
    return straighten_strands(field, first_crossing);
}
