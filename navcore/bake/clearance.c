/* Measures each node's distance in plan to the nearest barrier of its own floor.
 *
 * Distances spread along the links, first one way and then square to it, so they never leak to another
 * storey. Nothing is missed: where such a route is blocked, what blocks it is nearer. */
#include "bake/field.h"

enum {
    OPEN_BLOCK = 2 * NAV_BLOCK
};

/* Copied out of the field, which a store to any of these arrays might otherwise have changed. */
typedef struct Spread {
    const int32_t *links[NAV_SIDES];
    float *clearances, *line_distances;
    NavOffset *nearest;
    float reach;
} Spread;

static inline void offer(const Spread *spread, int32_t node, float clearance, NavOffset offset)
{
    if (clearance < spread->clearances[node]) {
        spread->clearances[node] = clearance;
        spread->nearest[node] = offset;
    }
}

/* Gives the nodes behind a barrier their distance to it along their line. */
static inline void mark_line(const Spread *spread, const NavBarrier *barrier)
{
    const int32_t *back = spread->links[nav_opposite(barrier->side)];
    float *distances = spread->line_distances, first = barrier->distance, reach = spread->reach;
    for (int32_t node = barrier->node, steps = 0; node >= 0 && first + (float)steps < reach; steps++) {
        float distance = first + (float)steps;
        distances[node] = distance < distances[node] ? distance : distances[node];
        node = back[node];
    }
}

/* Spreads square to the barrier's line, until a node has a barrier of its own that is as near. */
static inline void spread_aside(const Spread *spread, int32_t node, int side, float distance, float ahead)
{
    const int32_t *links = spread->links[side];
    if ((node = links[node]) < 0)
        return;
    float square = ahead * ahead, beside = spread->line_distances[node];
    /* Beyond this, the barrier of the next line is the nearer. */
    float widest = beside < spread->reach ? (beside * beside - square + 1) / 2 : spread->reach;
    if (widest <= 1)
        return;
    float limit = square + widest * widest, reach = spread->reach * spread->reach;
    limit = limit < reach ? limit : reach;
    for (int32_t step = side < NAV_MINUS_X ? -1 : 1, steps = step;; steps += step) {
        float aside = (float)steps, clearance = square + aside * aside;
        if (clearance >= limit)
            return;
        offer(spread, node, clearance, side & 1 ? (NavOffset){ahead, aside} : (NavOffset){aside, ahead});
        if ((node = links[node]) < 0 || spread->line_distances[node] <= distance)
            return;
    }
}

static inline void spread_barrier(const Spread *spread, const NavBarrier *barrier, int axis)
{
    const int32_t *back = spread->links[nav_opposite(barrier->side)];
    float first = barrier->distance, toward = barrier->side == axis ? 1 : -1;
    for (int32_t node = barrier->node, steps = 0; node >= 0; node = back[node], steps++) {
        float distance = first + (float)steps, ahead = distance * toward;
        if (distance >= spread->reach || distance > spread->line_distances[node])
            return;
        offer(spread, node, distance * distance, axis ? (NavOffset){0, ahead} : (NavOffset){ahead, 0});
        spread_aside(spread, node, axis ^ 1, distance, ahead);
        spread_aside(spread, node, axis ^ 3, distance, ahead);
    }
}

static void spread_barriers(const NavField *field, const Spread *spread)
{
    const NavBarrier *barriers = field->barriers.items;
    size_t on_x_lines = 0, count = field->barriers.count;
    nav_fill_floats(spread->line_distances, field->nodes.count, spread->reach);
    for (; on_x_lines < count && (barriers[on_x_lines].side & 1) == 0; on_x_lines++)
        mark_line(spread, &barriers[on_x_lines]);
    for (size_t i = 0; i < on_x_lines; i++)
        spread_barrier(spread, &barriers[i], 0);
    nav_fill_floats(spread->line_distances, field->nodes.count, spread->reach);
    for (size_t i = on_x_lines; i < count; i++)
        mark_line(spread, &barriers[i]);
    for (size_t i = on_x_lines; i < count; i++)
        spread_barrier(spread, &barriers[i], 1);
}

/* A corner spreads over the quarter that lies behind its node. Its cell's other nodes do the rest. */
static void spread_quarter(const Spread *spread, NavCorner corner, int side_x, int side_z)
{
    float limit = spread->reach * spread->reach;
    float step_x = (float)nav_side_x(side_x), step_z = (float)nav_side_z(side_z);
    float x = corner.offset.x;
    for (int32_t start = corner.node; start >= 0 && x * x < limit;) {
        float z = corner.offset.z;
        for (int32_t node = start; node >= 0 && x * x + z * z < limit;) {
            offer(spread, node, x * x + z * z, (NavOffset){x, z});
            node = spread->links[side_z][node];
            z -= step_z;
        }
        start = spread->links[side_x][start];
        x -= step_x;
    }
}

/* Visits the nodes of the corner's cell that are linked to the corner's own. */
static void spread_corner(const NavField *field, const Spread *spread, NavCorner corner)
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
        spread_quarter(spread, (NavCorner){nodes[i], offset}, far_x ? toward_x : nav_opposite(toward_x),
                       far_z ? toward_z : nav_opposite(toward_z));
    }
}

static void spread_corners(const NavField *field, const Spread *spread)
{
    for (size_t i = 0; i < field->corners.count; i++) {
        NavCorner corner = field->corners.items[i];
        NavOffset known = nav_field_nearest(field, corner.node);
        /* Several faces share each edge, and several nodes each cell. */
        if (fabsf(known.x - corner.offset.x) + fabsf(known.z - corner.offset.z) > 1e-6F)
            spread_corner(field, spread, corner);
    }
}

/* Later stages walk from an open node round its four cells without looking, so those must be whole. They are
 * if the node and the two beside it are linked to consecutive nodes in both of the next rows. */
static inline void open_block(const int32_t *restrict far, const int32_t *restrict near, float edge,
                              float *restrict clearances, uint8_t *restrict is_open)
{
    for (int32_t k = 0; k < OPEN_BLOCK; k++) {
        int32_t is_whole = ((far[k] | near[k]) >= 0) & (far[k - 1] + 1 == far[k]) &
                           (far[k + 1] - 1 == far[k]) & (near[k - 1] + 1 == near[k]) &
                           (near[k + 1] - 1 == near[k]);
        int32_t fits = clearances[k] >= edge;
        clearances[k] = fits > is_whole ? NAV_BROKEN : clearances[k];
        is_open[k] = (uint8_t)(fits & is_whole);
    }
}

static void open_nodes(const NavField *field, int32_t count)
{
    float edge = (float)(field->edge_clearance * field->edge_clearance);
    memset(field->is_open.items + count, 0, 2 * (size_t)OPEN_BLOCK);
    field->is_open.items[0] = false;
    for (int32_t i = 1; i < count; i += OPEN_BLOCK)
        open_block(field->nodes.links[NAV_PLUS_Z] + i, field->nodes.links[NAV_MINUS_Z] + i, edge,
                   field->clearances.items + i, field->is_open.items + i);
}

/* Spacers at the end let every pass work on whole blocks. */
static bool make_room(NavField *field)
{
    if (!nav_nodes_reserve_more(field->pool, &field->nodes, OPEN_BLOCK))
        return false;
    for (int i = 0; i < OPEN_BLOCK; i++)
        nav_nodes_add_spacer(&field->nodes);
    size_t room = (size_t)field->nodes.capacity + OPEN_BLOCK;
    return nav_reserve(field->pool, &field->clearances, room) &&
           nav_reserve(field->pool, &field->nearest, room) &&
           nav_reserve(field->pool, &field->line_distances, room) &&
           nav_reserve(field->pool, &field->is_open, room);
}

bool nav_field_measure_clearance(NavField *field, const NavSlices *slices)
{
    int32_t count = field->nodes.count;
    if (!make_room(field))
        return false;
    int32_t *const *links = field->nodes.links;
    const Spread spread = {{links[0], links[1], links[2], links[3]},
                           field->clearances.items,
                           field->line_distances.items,
                           field->nearest.items,
                           field->reach};
    nav_fill_floats(spread.clearances, field->nodes.count, spread.reach * spread.reach);
    spread_barriers(field, &spread);
    if (!nav_field_find_corners(field, slices))
        return false;
    spread_corners(field, &spread);
    open_nodes(field, count);
    return true;
}
