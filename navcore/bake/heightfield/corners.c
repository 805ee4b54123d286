/* Boundary samples lie on the scanlines. This finds the corners and poles that jut out between them, so that
 * erosion keeps the radius from those too. */
#include "bake/heightfield/heightfield.h"

/* In cells. A corner is ignored unless it is this much nearer to a node than the nearest boundary sample. */
#define MIN_GAIN 0.03F

/* A boundary sample as a line in plan, measured from some node. */
typedef struct Wall {
    double x, z, along_x, along_z;
} Wall;

static Wall wall_of(const NavNodes *nodes, const NavBoundarySample *sample, int32_t origin)
{
    bool crosses_x_line = (sample->side & 1) == 0;
    return (Wall){
        nodes->x[sample->node] - nodes->x[origin] + (double)sample->distance * nav_side_x(sample->side),
        nodes->z[sample->node] - nodes->z[origin] + (double)sample->distance * nav_side_z(sample->side),
        crosses_x_line ? sample->drift : 1, crosses_x_line ? 1 : sample->drift};
}

static bool is_gain(float square, float clearance)
{
    float distance = sqrtf(square) + MIN_GAIN;
    return distance * distance < clearance;
}

/* The next boundary sample round the cell that lies beside this one, unless the floor's own corner comes
 * first. */
static const NavBoundarySample *next_boundary_sample(const NavHeightfield *field,
                                                     const NavBoundarySample *sample)
{
    int32_t node = nav_neighbour_node(field, sample->node, (sample->side + 1) % NAV_SIDES);
    for (int turn = 0; turn < 3 && node >= 0; turn++)
        node = nav_neighbour_node(field, node, (sample->side + NAV_SIDES - turn) % NAV_SIDES);
    bool leaves_first_node = nav_neighbour_node(field, sample->node, (sample->side + 1) % NAV_SIDES) >= 0;
    return leaves_first_node ? nav_heightfield_sample_at(field, node) : NULL;
}

/* Two boundary samples of one cell that are not in line meet at a corner. */
static bool add_meeting(NavHeightfield *field, const NavBoundarySample *sample)
{
    const NavBoundarySample *next = next_boundary_sample(field, sample);
    if (!next || (next->side == sample->side && next->drift == sample->drift))
        return true;
    Wall a = wall_of(&field->nodes, sample, sample->node), b = wall_of(&field->nodes, next, sample->node);
    double skew = a.along_x * b.along_z - a.along_z * b.along_x;
    double sizes =
        (a.along_x * a.along_x + a.along_z * a.along_z) * (b.along_x * b.along_x + b.along_z * b.along_z);
    if (skew * skew < 0.04 * sizes)
        return true;
    double t = ((b.x - a.x) * b.along_z - (b.z - a.z) * b.along_x) / skew;
    double x = a.x + a.along_x * t, z = a.z + a.along_z * t;
    int beside = (sample->side + 1) % NAV_SIDES;
    double ahead = x * nav_side_x(sample->side) + z * nav_side_z(sample->side);
    double aside = x * nav_side_x(beside) + z * nav_side_z(beside);
    if (ahead < 0 || ahead > 1 || aside < 0 || aside > 1)
        return true;
    return nav_push(field->pool, &field->corners, (NavWallCorner){sample->node, {(float)x, (float)z}});
}

/* Whether a vertical edge stands in the agent's way, judged by all the floor that a node has in the vertical
 * edge's cell. */
static bool is_in_the_way(const NavHeightfield *field, const NavVerticalEdge *vertical, int32_t node,
                          int side_x, int side_z)
{
    int32_t beside_x = nav_neighbour_node(field, node, side_x),
            beside_z = nav_neighbour_node(field, node, side_z);
    int32_t floors[] = {beside_x, beside_z, nav_neighbour_node(field, beside_x, side_z),
                        nav_neighbour_node(field, beside_z, side_x)};
    int32_t low = field->nodes.y[node], high = low;
    for (int i = 0; i < 4; i++) {
        if (floors[i] >= 0) {
            low = nav_min_int(low, field->nodes.y[floors[i]]);
            high = nav_max_int(high, field->nodes.y[floors[i]]);
        }
    }
    double head = (double)low / NAV_HEIGHT_UNITS + field->limits->height - NAV_LIMIT_TOLERANCE;
    double knee = (double)high / NAV_HEIGHT_UNITS + field->limits->step + 2 * NAV_LIMIT_TOLERANCE;
    nav_margin_record(&field->margins->step, vertical->high - knee);
    nav_margin_record(&field->margins->height, vertical->low - head);
    if (vertical->high > knee)
        return vertical->low < head;
    /* The step may be as high as the agent. */
    nav_margin_record(&field->margins->height, vertical->high - head);
    return vertical->high >= head && vertical->low < head;
}

static bool add_vertical(NavHeightfield *field, const NavSlices *slices, const NavVerticalEdge *vertical)
{
    int32_t cell_x = nav_floor(vertical->x), cell_z = nav_floor(vertical->z);
    int32_t x = cell_x - slices->first_node[0], z = cell_z - slices->first_node[1];
    if (x < 0 || z < 0 || x + 1 >= field->side || z + 1 >= field->side)
        return true;
    double lowest = (vertical->low - field->limits->height - NAV_MAX_MARGIN) * NAV_HEIGHT_UNITS,
           highest = vertical->high * NAV_HEIGHT_UNITS;
    for (int corner = 0; corner < 4; corner++) {
        int far_x = corner & 1, far_z = corner >> 1;
        NavOffset offset = {(float)(vertical->x - cell_x - far_x), (float)(vertical->z - cell_z - far_z)};
        float square = offset.x * offset.x + offset.z * offset.z;
        for (int32_t node = field->columns.items[(z + far_z) * field->side + x + far_x]; node >= 0;
             node = field->nodes.next_in_column[node]) {
            int32_t y = field->nodes.y[node];
            float clearance = field->clearances.items[node];
            if ((y > lowest) & (y < highest) & (square < clearance) && is_gain(square, clearance) &&
                is_in_the_way(field, vertical, node, far_x ? NAV_MINUS_X : NAV_PLUS_X,
                              far_z ? NAV_MINUS_Z : NAV_PLUS_Z) &&
                !nav_push(field->pool, &field->corners, (NavWallCorner){node, offset}))
                return false;
        }
    }
    return true;
}

bool nav_heightfield_find_corners(NavHeightfield *field, const NavSlices *slices)
{
    field->corners.count = 0;
    for (size_t i = 0; i < field->boundary.count; i++)
        if (field->boundary.items[i].node >= 0 && !add_meeting(field, &field->boundary.items[i]))
            return false;
    for (size_t i = 0; i < slices->verticals.count; i++)
        if (!add_vertical(field, slices, &slices->verticals.items[i]))
            return false;
    return true;
}
