/* Barriers lie on the grid's lines. What juts out between the lines is found here. */
#include "bake/field.h"

/* In cells. A corner that is no nearer than this to any node than a barrier already is, changes nothing. */
#define MIN_GAIN 0.03F

/* A barrier as a line in plan, measured from some node. */
typedef struct Wall {
    double x, z, along_x, along_z;
} Wall;

static Wall wall_of(const NavNodes *nodes, const NavBarrier *barrier, int32_t origin)
{
    bool crosses_x_line = (barrier->side & 1) == 0;
    return (Wall){
        nodes->x[barrier->node] - nodes->x[origin] + (double)barrier->distance * nav_side_x(barrier->side),
        nodes->z[barrier->node] - nodes->z[origin] + (double)barrier->distance * nav_side_z(barrier->side),
        crosses_x_line ? barrier->drift : 1, crosses_x_line ? 1 : barrier->drift};
}

static bool is_gain(float square, float clearance)
{
    float distance = sqrtf(square) + MIN_GAIN;
    return distance * distance < clearance;
}

/* The next barrier round the cell that lies beside this one, unless the floor's own corner comes first. */
static const NavBarrier *next_barrier(const NavField *field, const NavBarrier *barrier)
{
    int32_t node = nav_field_step(field, barrier->node, (barrier->side + 1) % NAV_SIDES);
    for (int turn = 0; turn < 3 && node >= 0; turn++)
        node = nav_field_step(field, node, (barrier->side + NAV_SIDES - turn) % NAV_SIDES);
    bool leaves_first_node = nav_field_step(field, barrier->node, (barrier->side + 1) % NAV_SIDES) >= 0;
    return leaves_first_node ? nav_field_barrier(field, node) : NULL;
}

/* Two barriers of one cell that are not in line meet at a corner. */
static bool add_meeting(NavField *field, const NavBarrier *barrier)
{
    const NavBarrier *next = next_barrier(field, barrier);
    if (!next || (next->side == barrier->side && next->drift == barrier->drift))
        return true;
    Wall a = wall_of(&field->nodes, barrier, barrier->node), b = wall_of(&field->nodes, next, barrier->node);
    double skew = a.along_x * b.along_z - a.along_z * b.along_x;
    double sizes =
        (a.along_x * a.along_x + a.along_z * a.along_z) * (b.along_x * b.along_x + b.along_z * b.along_z);
    if (skew * skew < 0.04 * sizes)
        return true;
    double share = ((b.x - a.x) * b.along_z - (b.z - a.z) * b.along_x) / skew;
    double x = a.x + a.along_x * share, z = a.z + a.along_z * share;
    int beside = (barrier->side + 1) % NAV_SIDES;
    double ahead = x * nav_side_x(barrier->side) + z * nav_side_z(barrier->side);
    double aside = x * nav_side_x(beside) + z * nav_side_z(beside);
    if (ahead < 0 || ahead > 1 || aside < 0 || aside > 1)
        return true;
    return nav_push(field->pool, &field->corners, (NavCorner){barrier->node, {(float)x, (float)z}});
}

/* Whether a post stands in the agent's way, judged by all the floor that a node has in the post's cell. */
static bool is_in_the_way(const NavField *field, const NavPost *post, int32_t node, int side_x, int side_z)
{
    int32_t beside_x = nav_field_step(field, node, side_x), beside_z = nav_field_step(field, node, side_z);
    int32_t floors[] = {beside_x, beside_z, nav_field_step(field, beside_x, side_z),
                        nav_field_step(field, beside_z, side_x)};
    int32_t low = field->nodes.y[node], high = low;
    for (int i = 0; i < 4; i++) {
        if (floors[i] >= 0) {
            low = nav_min_int(low, field->nodes.y[floors[i]]);
            high = nav_max_int(high, field->nodes.y[floors[i]]);
        }
    }
    double head = (double)low / NAV_HEIGHT_UNITS + field->limits->height - NAV_LIMIT_GRACE;
    double knee = (double)high / NAV_HEIGHT_UNITS + field->limits->step + 2 * NAV_LIMIT_GRACE;
    nav_margin_note(&field->margins->step, post->high - knee);
    nav_margin_note(&field->margins->height, post->low - head);
    if (post->high > knee)
        return post->low < head;
    /* The step may be as high as the agent. */
    nav_margin_note(&field->margins->height, post->high - head);
    return post->high >= head && post->low < head;
}

static bool add_post(NavField *field, const NavSlices *slices, const NavPost *post)
{
    int32_t cell_x = nav_floor(post->x), cell_z = nav_floor(post->z);
    int32_t x = cell_x - slices->first_node[0], z = cell_z - slices->first_node[1];
    if (x < 0 || z < 0 || x + 1 >= field->side || z + 1 >= field->side)
        return true;
    double lowest = (post->low - field->limits->height - NAV_WIDEST_MARGIN) * NAV_HEIGHT_UNITS,
           highest = post->high * NAV_HEIGHT_UNITS;
    for (int corner = 0; corner < 4; corner++) {
        int far_x = corner & 1, far_z = corner >> 1;
        NavOffset offset = {(float)(post->x - cell_x - far_x), (float)(post->z - cell_z - far_z)};
        float square = offset.x * offset.x + offset.z * offset.z;
        for (int32_t node = field->columns.items[(z + far_z) * field->side + x + far_x]; node >= 0;
             node = field->nodes.next_in_column[node]) {
            int32_t y = field->nodes.y[node];
            float clearance = field->clearances.items[node];
            if ((y > lowest) & (y < highest) & (square < clearance) && is_gain(square, clearance) &&
                is_in_the_way(field, post, node, far_x ? NAV_MINUS_X : NAV_PLUS_X,
                              far_z ? NAV_MINUS_Z : NAV_PLUS_Z) &&
                !nav_push(field->pool, &field->corners, (NavCorner){node, offset}))
                return false;
        }
    }
    return true;
}

bool nav_field_find_corners(NavField *field, const NavSlices *slices)
{
    field->corners.count = 0;
    for (size_t i = 0; i < field->barriers.count; i++)
        if (field->barriers.items[i].node >= 0 && !add_meeting(field, &field->barriers.items[i]))
            return false;
    for (size_t i = 0; i < slices->posts.count; i++)
        if (!add_post(field, slices, &slices->posts.items[i]))
            return false;
    return true;
}
