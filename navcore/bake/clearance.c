/* Measures each node's distance in plan to the nearest barrier of its own floor.
 *
 * Distances spread along the links, first one way and then square to it, so they never leak to another
 * storey. Nothing is missed: where such a route is blocked, what blocks it is nearer. */
#include "bake/field.h"

/* The squared clearance given to a node beside a cell that is not whole. */
#define BROKEN 0.25F

static float reach_of(const NavField *field)
{
    return (float)(nav_field_edge_clearance(field) + 1);
}

static inline void offer(NavField *field, int32_t node, float x, float z)
{
    float clearance = x * x + z * z;
    if (clearance < field->clearances.items[node]) {
        field->clearances.items[node] = clearance;
        field->nearest.items[node] = (NavOffset){x, z};
    }
}

/* Gives the nodes behind a barrier their distance to it along their line, or takes that away again. */
static void mark_line(NavField *field, const NavBarrier *barrier, bool is_marking)
{
    float reach = reach_of(field), *distances = field->line_distances.items;
    int back = nav_opposite(barrier->side);
    int32_t node = barrier->node;
    for (int steps = 0; node >= 0 && barrier->distance + (float)steps < reach; steps++) {
        float distance = barrier->distance + (float)steps;
        if (!is_marking)
            distances[node] = reach;
        else if (distance < distances[node])
            distances[node] = distance;
        node = field->nodes.items[node].links[back];
    }
}

/* Spreads square to the barrier's line, until a node has a barrier of its own that is as near. */
static inline void spread_aside(NavField *field, int32_t node, int side, float distance, NavOffset offset)
{
    float reach = reach_of(field), step_x = (float)nav_side_x(side), step_z = (float)nav_side_z(side);
    for (;;) {
        node = field->nodes.items[node].links[side];
        if (node < 0 || field->line_distances.items[node] <= distance)
            return;
        offset = (NavOffset){offset.x - step_x, offset.z - step_z};
        if (offset.x * offset.x + offset.z * offset.z >= reach * reach)
            return;
        offer(field, node, offset.x, offset.z);
    }
}

static void spread_barrier(NavField *field, const NavBarrier *barrier)
{
    float reach = reach_of(field);
    float toward_x = (float)nav_side_x(barrier->side), toward_z = (float)nav_side_z(barrier->side);
    int32_t node = barrier->node;
    for (int steps = 0; node >= 0; steps++) {
        float distance = barrier->distance + (float)steps;
        if (distance >= reach || distance > field->line_distances.items[node])
            return;
        NavOffset offset = {distance * toward_x, distance * toward_z};
        offer(field, node, offset.x, offset.z);
        spread_aside(field, node, barrier->side ^ 1, distance, offset);
        spread_aside(field, node, barrier->side ^ 3, distance, offset);
        node = field->nodes.items[node].links[nav_opposite(barrier->side)];
    }
}

static void spread_barriers(NavField *field, size_t first, size_t end, bool is_last)
{
    const NavBarrier *barriers = field->barriers.items;
    for (size_t i = first; i < end; i++)
        mark_line(field, &barriers[i], true);
    for (size_t i = first; i < end; i++)
        spread_barrier(field, &barriers[i]);
    for (size_t i = first; i < end && !is_last; i++)
        mark_line(field, &barriers[i], false);
}

/* A corner spreads over the quarter that lies behind its node. Its cell's other nodes do the rest. */
static void spread_quarter(NavField *field, NavCorner corner, int side_x, int side_z)
{
    float limit = reach_of(field) * reach_of(field);
    float step_x = (float)nav_side_x(side_x), step_z = (float)nav_side_z(side_z);
    float x = corner.offset.x;
    for (int32_t start = corner.node; start >= 0 && x * x < limit;) {
        float z = corner.offset.z;
        for (int32_t node = start; node >= 0 && x * x + z * z < limit;) {
            offer(field, node, x, z);
            node = field->nodes.items[node].links[side_z];
            z -= step_z;
        }
        start = field->nodes.items[start].links[side_x];
        x -= step_x;
    }
}

/* Visits the nodes of the corner's cell that are linked to the corner's own. */
static void spread_corner(NavField *field, NavCorner corner)
{
    int toward_x = corner.offset.x >= 0 ? NAV_PLUS_X : NAV_MINUS_X;
    int toward_z = corner.offset.z >= 0 ? NAV_PLUS_Z : NAV_MINUS_Z;
    int32_t beside_x = nav_field_step(field, corner.node, toward_x);
    int32_t beside_z = nav_field_step(field, corner.node, toward_z);
    int32_t opposite =
        nav_max_int(nav_field_step(field, beside_x, toward_z), nav_field_step(field, beside_z, toward_x));
    const int32_t nodes[4] = {corner.node, beside_x, beside_z, opposite};
    for (int i = 0; i < 4; i++) {
        int far_x = i & 1, far_z = i >> 1;
        NavOffset offset = {corner.offset.x - (float)(far_x * nav_side_x(toward_x)),
                            corner.offset.z - (float)(far_z * nav_side_z(toward_z))};
        spread_quarter(field, (NavCorner){nodes[i], offset}, far_x ? toward_x : nav_opposite(toward_x),
                       far_z ? toward_z : nav_opposite(toward_z));
    }
}

static void close_node(NavField *field, int32_t node)
{
    if (node >= 0 && field->is_open.items[node]) {
        field->is_open.items[node] = false;
        field->clearances.items[node] = BROKEN;
    }
}

static void close_cell(NavField *field, int32_t node, int first_side, int second_side)
{
    int32_t first = nav_field_step(field, node, first_side),
            second = nav_field_step(field, node, second_side);
    close_node(field, node);
    close_node(field, first);
    close_node(field, second);
    close_node(field, nav_field_step(field, first, second_side));
    close_node(field, nav_field_step(field, second, first_side));
}

/* Later stages walk from an open node round its four cells without looking, so those must be whole. */
static void close_broken_cells(NavField *field)
{
    const NavNode *nodes = field->nodes.items;
    for (int32_t i = 0; i < (int32_t)field->nodes.count; i++) {
        const int32_t *links = nodes[i].links;
        if ((links[0] | links[1] | links[2] | links[3]) >= 0 &&
            nodes[links[NAV_PLUS_X]].links[NAV_PLUS_Z] == nodes[links[NAV_PLUS_Z]].links[NAV_PLUS_X])
            continue;
        for (int side = 0; side < NAV_SIDES; side++) {
            int next = (side + 1) % NAV_SIDES;
            if (links[side] < 0 || links[next] < 0 ||
                nodes[links[side]].links[next] != nodes[links[next]].links[side])
                close_cell(field, i, side, next);
        }
    }
}

bool nav_field_measure_clearance(NavField *field, const NavSlices *slices)
{
    size_t count = field->nodes.count;
    field->clearances.count = field->nearest.count = field->line_distances.count = field->is_open.count = 0;
    if (!nav_resize(field->pool, &field->clearances, count) ||
        !nav_resize(field->pool, &field->nearest, count) ||
        !nav_resize(field->pool, &field->line_distances, count) ||
        !nav_resize(field->pool, &field->is_open, count))
        return false;
    float reach = reach_of(field);
    for (size_t i = 0; i < count; i++) {
        field->clearances.items[i] = reach * reach;
        field->line_distances.items[i] = reach;
        field->nearest.items[i] = (NavOffset){2 * reach, 0};
    }

    size_t on_x_lines = 0;
    while (on_x_lines < field->barriers.count && (field->barriers.items[on_x_lines].side & 1) == 0)
        on_x_lines++;
    spread_barriers(field, 0, on_x_lines, false);
    spread_barriers(field, on_x_lines, field->barriers.count, true);

    if (!nav_field_find_corners(field, slices))
        return false;
    for (size_t i = 0; i < field->corners.count; i++) {
        NavCorner corner = field->corners.items[i];
        NavOffset known = field->nearest.items[corner.node];
        /* Several faces share each edge, and several nodes each cell. */
        if (fabsf(known.x - corner.offset.x) + fabsf(known.z - corner.offset.z) > 1e-6F)
            spread_corner(field, corner);
    }

    float edge = (float)(nav_field_edge_clearance(field) * nav_field_edge_clearance(field));
    for (size_t i = 0; i < count; i++)
        field->is_open.items[i] = field->clearances.items[i] >= edge;
    close_broken_cells(field);
    return true;
}
