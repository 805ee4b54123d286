/* Erodes the walkable area by the agent's radius. It builds a distance field, each node's distance in plan to
 * the nearest boundary of its own floor, and marks as open the nodes that are at least the radius away.
 *
 * Distances propagate along the nodes' connections, first along a scanline and then square to it, so they
 * never leak to another storey. Nothing is missed: where such a route is blocked, what blocks it is
 * nearer. */
#include "bake/heightfield/heightfield.h"

enum {
    OPEN_BLOCK = 2 * NAV_SIMD_WIDTH
};

/* The heightfield's arrays. With copies of the pointers, the compiler need not reload them after each
 * store. */
typedef struct DistanceField {
    const int32_t *neighbours[NAV_SIDES];
    float *clearances, *line_distances;
    NavOffset *nearest;
    float reach;
} DistanceField;

static inline void offer(const DistanceField *map, int32_t node, float clearance, NavOffset offset)
{
    if (clearance < map->clearances[node]) {
        map->clearances[node] = clearance;
        map->nearest[node] = offset;
    }
}

/* Gives the nodes behind a boundary sample their distance to it along their line. */
static inline void mark_line(const DistanceField *map, const NavBoundarySample *sample)
{
    const int32_t *back = map->neighbours[nav_opposite(sample->side)];
    float *distances = map->line_distances, first = sample->distance, reach = map->reach;
    for (int32_t node = sample->node, steps = 0; node >= 0 && first + (float)steps < reach; steps++) {
        float distance = first + (float)steps;
        distances[node] = distance < distances[node] ? distance : distances[node];
        node = back[node];
    }
}

/* Spreads square to the boundary sample's line, until a node has a boundary sample of its own that is as
 * near. */
static inline void spread_aside(const DistanceField *map, int32_t node, int side, float distance, float ahead)
{
    const int32_t *neighbours = map->neighbours[side];
    if ((node = neighbours[node]) < 0)
        return;
    float square = ahead * ahead, beside = map->line_distances[node];
    /* Beyond this, the boundary sample of the next line is the nearer. */
    float widest = beside < map->reach ? (beside * beside - square + 1) / 2 : map->reach;
    if (widest <= 1)
        return;
    float limit = square + widest * widest, reach = map->reach * map->reach;
    limit = limit < reach ? limit : reach;
    for (int32_t step = side < NAV_MINUS_X ? -1 : 1, steps = step;; steps += step) {
        float aside = (float)steps, clearance = square + aside * aside;
        if (clearance >= limit)
            return;
        offer(map, node, clearance, side & 1 ? (NavOffset){ahead, aside} : (NavOffset){aside, ahead});
        if ((node = neighbours[node]) < 0 || map->line_distances[node] <= distance)
            return;
    }
}

static inline void spread_boundary_sample(const DistanceField *map, const NavBoundarySample *sample, int axis)
{
    const int32_t *back = map->neighbours[nav_opposite(sample->side)];
    float first = sample->distance, toward = sample->side == axis ? 1 : -1;
    for (int32_t node = sample->node, steps = 0; node >= 0; node = back[node], steps++) {
        float distance = first + (float)steps, ahead = distance * toward;
        if (distance >= map->reach || distance > map->line_distances[node])
            return;
        offer(map, node, distance * distance, axis ? (NavOffset){0, ahead} : (NavOffset){ahead, 0});
        spread_aside(map, node, axis ^ 1, distance, ahead);
        spread_aside(map, node, axis ^ 3, distance, ahead);
    }
}

static void spread_boundary_samples(const NavHeightfield *field, const DistanceField *map)
{
    const NavBoundarySample *boundary = field->boundary.items;
    size_t on_x_lines = 0, count = field->boundary.count;
    nav_fill_floats(map->line_distances, field->nodes.count, map->reach);
    for (; on_x_lines < count && (boundary[on_x_lines].side & 1) == 0; on_x_lines++)
        mark_line(map, &boundary[on_x_lines]);
    for (size_t i = 0; i < on_x_lines; i++)
        spread_boundary_sample(map, &boundary[i], 0);
    nav_fill_floats(map->line_distances, field->nodes.count, map->reach);
    for (size_t i = on_x_lines; i < count; i++)
        mark_line(map, &boundary[i]);
    for (size_t i = on_x_lines; i < count; i++)
        spread_boundary_sample(map, &boundary[i], 1);
}

/* Propagates a corner over the quadrant behind its node. The other nodes of its cell cover the other
 * quadrants. */
static void spread_quarter(const DistanceField *map, NavWallCorner corner, int side_x, int side_z)
{
    float limit = map->reach * map->reach;
    float step_x = (float)nav_side_x(side_x), step_z = (float)nav_side_z(side_z);
    float x = corner.offset.x;
    for (int32_t start = corner.node; start >= 0 && x * x < limit;) {
        float z = corner.offset.z;
        for (int32_t node = start; node >= 0 && x * x + z * z < limit;) {
            offer(map, node, x * x + z * z, (NavOffset){x, z});
            node = map->neighbours[side_z][node];
            z -= step_z;
        }
        start = map->neighbours[side_x][start];
        x -= step_x;
    }
}

/* Visits the nodes of the corner's cell that are connected to the corner's own. */
static void spread_corner(const NavHeightfield *field, const DistanceField *map, NavWallCorner corner)
{
    int toward_x = corner.offset.x >= 0 ? NAV_PLUS_X : NAV_MINUS_X;
    int toward_z = corner.offset.z >= 0 ? NAV_PLUS_Z : NAV_MINUS_Z;
    int32_t beside_x = nav_neighbour_node(field, corner.node, toward_x);
    int32_t beside_z = nav_neighbour_node(field, corner.node, toward_z);
    int32_t opposite = nav_max_int(nav_neighbour_node(field, beside_x, toward_z),
                                   nav_neighbour_node(field, beside_z, toward_x));
    const int32_t nodes[4] = {corner.node, beside_x, beside_z, opposite};
    for (int i = 0; i < 4; i++) {
        int far_x = i & 1, far_z = i >> 1;
        NavOffset offset = {corner.offset.x - (float)(far_x * nav_side_x(toward_x)),
                            corner.offset.z - (float)(far_z * nav_side_z(toward_z))};
        spread_quarter(map, (NavWallCorner){nodes[i], offset}, far_x ? toward_x : nav_opposite(toward_x),
                       far_z ? toward_z : nav_opposite(toward_z));
    }
}

static void spread_corners(const NavHeightfield *field, const DistanceField *map)
{
    for (size_t i = 0; i < field->corners.count; i++) {
        NavWallCorner corner = field->corners.items[i];
        NavOffset known = nav_heightfield_nearest(field, corner.node);
        /* Several faces share each edge, and several nodes each cell. */
        if (fabsf(known.x - corner.offset.x) + fabsf(known.z - corner.offset.z) > 1e-6F)
            spread_corner(field, map, corner);
    }
}

/* Later stages walk from an open node round its four cells unchecked, so those must have all their nodes.
 * They do if the node and the two beside it are connected to consecutive nodes in both of the next rows. */
static inline void open_block(const int32_t *restrict far, const int32_t *restrict near, float edge,
                              float *restrict clearances, uint8_t *restrict is_open)
{
    for (int32_t k = 0; k < OPEN_BLOCK; k++) {
        int32_t is_whole = ((far[k] | near[k]) >= 0) & (far[k - 1] + 1 == far[k]) &
                           (far[k + 1] - 1 == far[k]) & (near[k - 1] + 1 == near[k]) &
                           (near[k + 1] - 1 == near[k]);
        int32_t fits = clearances[k] >= edge;
        clearances[k] = fits > is_whole ? NAV_BROKEN_CELL_CLEARANCE : clearances[k];
        is_open[k] = (uint8_t)(fits & is_whole);
    }
}

static void open_nodes(const NavHeightfield *field, int32_t count)
{
    float edge = (float)(field->erosion_radius * field->erosion_radius);
    memset(field->is_open.items + count, 0, 2 * (size_t)OPEN_BLOCK);
    field->is_open.items[0] = false;
    for (int32_t i = 1; i < count; i += OPEN_BLOCK)
        open_block(field->nodes.neighbours[NAV_PLUS_Z] + i, field->nodes.neighbours[NAV_MINUS_Z] + i, edge,
                   field->clearances.items + i, field->is_open.items + i);
}

/* Sentinels at the end let every pass work on whole blocks. */
static bool make_room(NavHeightfield *field)
{
    if (!nav_nodes_reserve_more(field->pool, &field->nodes, OPEN_BLOCK))
        return false;
    for (int i = 0; i < OPEN_BLOCK; i++)
        nav_nodes_add_sentinel(&field->nodes);
    size_t room = (size_t)field->nodes.capacity + OPEN_BLOCK;
    return nav_reserve(field->pool, &field->clearances, room) &&
           nav_reserve(field->pool, &field->nearest, room) &&
           nav_reserve(field->pool, &field->line_distances, room) &&
           nav_reserve(field->pool, &field->is_open, room);
}

bool nav_heightfield_erode(NavHeightfield *field, const NavSlices *slices)
{
    int32_t count = field->nodes.count;
    if (!make_room(field))
        return false;
    int32_t *const *neighbours = field->nodes.neighbours;
    const DistanceField map = {{neighbours[0], neighbours[1], neighbours[2], neighbours[3]},
                               field->clearances.items,
                               field->line_distances.items,
                               field->nearest.items,
                               field->reach};
    nav_fill_floats(map.clearances, field->nodes.count, map.reach * map.reach);
    spread_boundary_samples(field, &map);
    if (!nav_heightfield_find_corners(field, slices))
        return false;
    spread_corners(field, &map);
    open_nodes(field, count);
    return true;
}
