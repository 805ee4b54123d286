/* Marching squares bevels the corner of a room by up to a cell. Where two straight walls meet, this restores
 * it. */
#include "bake/contour/builder.h"

/* In cell units. */
#define BEVEL_REACH (1.1 * NAV_CELL_UNITS)
#define MAX_MOVE (1.6 * NAV_CELL_UNITS)
#define MIN_STRAIGHT (1.5 * NAV_CELL_UNITS)
/* The cosines of the gentlest and the sharpest turn. */
#define GENTLEST 0.94
#define SHARPEST (-0.55)

/* The straight middle of an edge, clear of the bevels at its ends. */
typedef struct Straight {
    NavVertex from, to;
    double length;
} Straight;

static double plan_distance(NavVertex a, NavVertex b)
{
    return nav_length(b.x - a.x, b.z - a.z);
}

static bool find_straight(NavContour contour, uint32_t from, uint32_t to, NavTolerance tolerance,
                          Straight *straight)
{
    NavVertex start = nav_contour_point(contour, from).at, end = nav_contour_point(contour, to).at;
    if (plan_distance(start, end) < MIN_STRAIGHT + BEVEL_REACH)
        return false;
    if (!nav_contour_is_fixed(contour, from))
        while (from < to && plan_distance(start, nav_contour_point(contour, from).at) < BEVEL_REACH)
            from++;
    if (!nav_contour_is_fixed(contour, to))
        while (to > from && plan_distance(end, nav_contour_point(contour, to).at) < BEVEL_REACH)
            to--;
    *straight = (Straight){nav_contour_point(contour, from).at, nav_contour_point(contour, to).at, 0};
    straight->length = plan_distance(straight->from, straight->to);
    uint32_t worst;
    NavTolerance half = {tolerance.outward / 2, tolerance.inward / 2};
    return straight->length >= MIN_STRAIGHT &&
           nav_contour_max_deviation(contour, from, to, half, &worst) <= 1;
}

static bool intersect_lines(Straight a, Straight b, NavVertex *crossing)
{
    double a_x = a.to.x - a.from.x, a_z = a.to.z - a.from.z, b_x = b.to.x - b.from.x, b_z = b.to.z - b.from.z;
    double turn = a_z * b_x - a_x * b_z, cosine = (a_x * b_x + a_z * b_z) / (a.length * b.length);
    if (turn <= 0 || cosine > GENTLEST || cosine < SHARPEST)
        return false;
    double t = ((b.from.z - a.from.z) * b_x - (b.from.x - a.from.x) * b_z) / turn;
    crossing->x = nav_round((a.from.x + a_x * t) / NAV_CONTOUR_UNITS) * NAV_CONTOUR_UNITS;
    crossing->z = nav_round((a.from.z + a_z * t) / NAV_CONTOUR_UNITS) * NAV_CONTOUR_UNITS;
    return crossing->x > 0 && crossing->z > 0 && crossing->x < NAV_TILE_UNITS && crossing->z < NAV_TILE_UNITS;
}

/* Follows connections from a node to the one at a place in the tile. */
static int32_t walk_to(const NavHeightfield *field, int32_t node, int32_t x, int32_t z)
{
    while (node >= 0) {
        int32_t to_x = x + field->padding - field->nodes.x[node];
        int32_t to_z = z + field->padding - field->nodes.z[node];
        if (to_x == 0 && to_z == 0)
            break;
        int side_z = to_z > 0 ? NAV_PLUS_Z : NAV_MINUS_Z, side_x = to_x > 0 ? NAV_PLUS_X : NAV_MINUS_X;
        node = nav_neighbour_node(field, node, to_x ? side_x : side_z);
    }
    return node;
}

/* Gives the corner its height, if it keeps the radius and is on no other region's ground. */
static bool validate_corner(const NavRegion *region, NavVertex bevel, NavTolerance tolerance,
                            NavVertex *corner)
{
    const NavHeightfield *field = region->field;
    int32_t start = nav_region_node_near(region, bevel.x, bevel.z), nearest = NAV_NO_NODE;
    double x = (double)corner->x / NAV_CELL_UNITS, z = (double)corner->z / NAV_CELL_UNITS;
    bool is_own_cell = region->open_masks.items[nav_point_index(nav_floor(x), nav_floor(z))];
    for (int i = 0; i < 4; i++) {
        int32_t node_x = nav_floor(x) + (i & 1), node_z = nav_floor(z) + (i >> 1);
        int32_t node = walk_to(field, start, node_x, node_z);
        int32_t own = region->nodes.items[nav_point_index(node_x, node_z)];
        if (node < 0 || (own >= 0 && own != node) || (field->is_open.items[node] && !is_own_cell))
            return false;
        NavOffset sample = nav_heightfield_nearest(field, node);
        double clearance = nav_length(node_x - x + sample.x, node_z - z + sample.z);
        if (clearance < field->limits->radius - tolerance.outward / NAV_CELL_UNITS)
            return false;
        if (node_x == nav_round(x) && node_z == nav_round(z))
            nearest = node;
    }
    corner->y = nav_round(nav_region_ground(region, nearest, corner->x, corner->z).y);
    return true;
}

/* Indices of kept points keep rising past the end of the contour. */
static uint32_t kept_point(const NavIndexArray *kept, NavContour contour, size_t index)
{
    return kept->items[index % kept->count] + (uint32_t)(index / kept->count) * contour.count;
}

/* The corner that stands for the kept points from `first` to `last`. */
static bool find_corner(const NavContourBuilder *builder, NavContour contour, NavTolerance tolerance,
                        size_t first, size_t last, NavVertex *corner)
{
    const NavIndexArray *kept = &builder->kept;
    uint32_t start = kept_point(kept, contour, first), end = kept_point(kept, contour, last);
    NavVertex a = nav_contour_point(contour, start).at, b = nav_contour_point(contour, end).at;
    Straight before, after;
    return plan_distance(a, b) <= 2 * MAX_MOVE && !nav_contour_is_fixed(contour, start) &&
           !nav_contour_is_fixed(contour, end) &&
           nav_turn(nav_contour_point(contour, kept_point(kept, contour, first - 1)).at, a,
                    nav_contour_point(contour, kept_point(kept, contour, last + 1)).at) > 0 &&
           find_straight(contour, kept_point(kept, contour, first - 1), start, tolerance, &before) &&
           find_straight(contour, end, kept_point(kept, contour, last + 1), tolerance, &after) &&
           intersect_lines(before, after, corner) && plan_distance(a, *corner) <= MAX_MOVE &&
           plan_distance(b, *corner) <= MAX_MOVE && validate_corner(builder->region, a, tolerance, corner);
}

/* The kept point after the longest edge, which cannot be in the middle of a bevel. Never 0. */
static size_t find_start(const NavIndexArray *kept, NavContour contour)
{
    size_t start = 1;
    double longest = 0;
    for (size_t i = 1; i <= kept->count; i++) {
        double length = plan_distance(nav_contour_point(contour, kept_point(kept, contour, i - 1)).at,
                                      nav_contour_point(contour, kept_point(kept, contour, i)).at);
        if (length > longest) {
            longest = length;
            start = i;
        }
    }
    return start;
}

bool nav_add_sharpened_contour(NavContourBuilder *builder, NavContour contour, NavTolerance tolerance)
{
    const NavIndexArray *kept = &builder->kept;
    size_t start = find_start(kept, contour), end = start + kept->count;
    for (size_t i = start; i < end; i++) {
        NavContourPoint point = nav_contour_point(contour, kept_point(kept, contour, i));
        for (size_t last = i; last < end && last <= i + 2 && last - i + 3 <= kept->count; last++) {
            NavVertex corner;
            if (find_corner(builder, contour, tolerance, i, last, &corner)) {
                point.at = corner;
                i = last;
                break;
            }
        }
        if (!nav_push(builder->pool, &builder->simple.points, point))
            return false;
    }
    return true;
}
