/* Connects the nodes in cracks and bevels. A scanline that runs along one finds no floor there, but those
 * that cross it step over it and leave nodes in the gap. */
#include "bake/heightfield/heightfield.h"

static int32_t connect_reach(const NavHeightfield *field)
{
    const NavAgentLimits *limits = field->limits;
    return nav_round((limits->step + limits->rise_per_cell + NAV_LIMIT_TOLERANCE) * NAV_HEIGHT_UNITS);
}

static bool is_off_run(uint8_t flags, int axis)
{
    return (flags & NAV_NODE_IN_GAP) && !(flags & (NAV_NODE_ON_X_RUN << axis));
}

/* The node beside a place, if it has no connection toward that place yet. */
static int32_t find_unconnected_node(const NavHeightfield *field, int32_t x, int32_t z, int32_t y, int side)
{
    int32_t node = nav_heightfield_find_node(field, x + nav_side_x(side), z + nav_side_z(side), y,
                                             connect_reach(field), false);
    return node >= 0 && field->nodes.neighbours[nav_opposite(side)][node] < 0 ? node : NAV_NO_NODE;
}

static void connect_nodes(NavHeightfield *field, int32_t from, int side, int32_t to)
{
    field->nodes.neighbours[side][from] = to;
    field->nodes.neighbours[nav_opposite(side)][to] = from;
}

/* Where two cracks cross, neither line has a node. One is added if there is floor on all four sides. */
static bool fill_crossing(NavHeightfield *field, int32_t x, int32_t z, int32_t y)
{
    int32_t around[NAV_SIDES];
    for (int side = 0; side < NAV_SIDES; side++) {
        around[side] = find_unconnected_node(field, x, z, y, side);
        if (around[side] < 0)
            return true;
    }
    if (nav_heightfield_find_node(field, x, z, y, connect_reach(field), false) >= 0)
        return true;
    if (!nav_nodes_reserve_more(field->pool, &field->nodes, 2))
        return false;
    int32_t node = nav_heightfield_add_node(field, x, z, y);
    field->nodes.area[node] = field->nodes.area[around[0]];
    for (int side = 0; side < NAV_SIDES; side++)
        connect_nodes(field, node, side, around[side]);
    return true;
}

static bool connect_gap_node(NavHeightfield *field, int32_t node)
{
    const NavNodes *nodes = &field->nodes;
    int32_t x = nodes->x[node], z = nodes->z[node], y = nodes->y[node];
    for (int side = 0; side < NAV_SIDES; side++) {
        if (nodes->neighbours[side][node] >= 0 || !is_off_run(nodes->flags[node], side & 1))
            continue;
        int32_t other = find_unconnected_node(field, x, z, y, side);
        if (other >= 0)
            connect_nodes(field, node, side, other);
        else if (!fill_crossing(field, x + nav_side_x(side), z + nav_side_z(side), y))
            return false;
    }
    return true;
}

/* Gives a node the next number. The old one becomes a sentinel, whose `next_in_column` leads to the new. */
static int32_t renumber(NavHeightfield *field, int32_t old)
{
    NavNodes *nodes = &field->nodes;
    int32_t node = nav_nodes_add_copy(nodes, old);
    for (int side = 0; side < NAV_SIDES; side++) {
        int32_t neighbour = nodes->neighbours[side][node];
        if (neighbour >= 0)
            nodes->neighbours[nav_opposite(side)][neighbour] = node;
        else if (neighbour != NAV_NO_NODE)
            field->boundary.items[nav_boundary_index(neighbour)].node = node;
    }
    int32_t *entry = nav_heightfield_column(field, nodes->x[node], nodes->z[node]);
    while (*entry != old)
        entry = &nodes->next_in_column[*entry];
    *entry = node;
    nav_nodes_make_sentinel(nodes, old);
    nodes->next_in_column[old] = node;
    return node;
}

/* Gives consecutive numbers to a node and all that are connected to it along X, unless they have them. */
static bool renumber_row(NavHeightfield *field, int32_t node)
{
    NavNodes *nodes = &field->nodes;
    int32_t left = nodes->neighbours[NAV_MINUS_X][node], right = nodes->neighbours[NAV_PLUS_X][node];
    if ((left < 0 || left == node - 1) && (right < 0 || right == node + 1))
        return true;
    if (!nav_nodes_reserve_more(field->pool, nodes, field->side + 1))
        return false;
    while (nodes->neighbours[NAV_MINUS_X][node] >= 0)
        node = nodes->neighbours[NAV_MINUS_X][node];
    while (node >= 0)
        node = nodes->neighbours[NAV_PLUS_X][renumber(field, node)];
    nav_nodes_add_sentinel(nodes);
    return true;
}

/* Only the nodes made by a scanline along Z, or by fill_crossing(), have new connections along X. */
static bool renumber_rows(NavHeightfield *field, int32_t first_crossing)
{
    int32_t end = field->nodes.count;
    for (size_t i = 0; i < field->gap_nodes.count; i++)
        if (!renumber_row(field, field->gap_nodes.items[i]))
            return false;
    for (int32_t node = first_crossing; node < end; node++)
        if (!renumber_row(field, node))
            return false;
    for (size_t i = 0; i < field->area_changes.count && field->nodes.count > end; i++) {
        int32_t *node = &field->area_changes.items[i].node;
        if (field->nodes.flags[*node] == 0)
            *node = field->nodes.next_in_column[*node];
    }
    return true;
}

bool nav_heightfield_fill_gaps(NavHeightfield *field)
{
    int32_t first_crossing = field->nodes.count;
    for (size_t i = 0; i < field->gap_nodes.count; i++)
        if (nav_is_on_z_run(&field->nodes, field->gap_nodes.items[i]))
            field->nodes.flags[field->gap_nodes.items[i]] |= NAV_NODE_ON_Z_RUN;
    for (size_t i = 0; i < field->gap_nodes.count; i++)
        if (!connect_gap_node(field, field->gap_nodes.items[i]))
            return false;
    /* A boundary sample that a connection has replaced is gone. */
    for (size_t i = 0; i < field->boundary.count && field->gap_nodes.count > 0; i++) {
        NavBoundarySample *sample = &field->boundary.items[i];
        if (field->nodes.neighbours[sample->side][sample->node] >= 0)
            sample->node = NAV_NO_NODE;
    }
    return renumber_rows(field, first_crossing);
}
