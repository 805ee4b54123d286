/* Greedy insertion (Garland and Heckbert, 1995): each triangle takes the node with the greatest error in
 * height, until all are within their slack. */
#include "bake/detail/detail-mesh.h"

#define SLIVER_LENGTH (4.0 * NAV_CELL_UNITS)
#define SLIVER_WIDTH (1.0 * NAV_CELL_UNITS)

/* Leaves alone what lies beyond `count`. A choice between floats would keep the loop scalar. */
static inline void set_block_bounds(const int32_t *restrict y, const uint16_t *restrict slack, int32_t base,
                                    int32_t count, float sign, float *restrict bounds)
{
    float values[NAV_SIMD_WIDTH];
    int32_t bits[NAV_SIMD_WIDTH], old[NAV_SIMD_WIDTH];
    for (int32_t k = 0; k < NAV_SIMD_WIDTH; k++)
        values[k] = (float)(int32_t)((uint32_t)y[k] - (uint32_t)base) + sign * (float)slack[k];
    memcpy(bits, values, sizeof bits);
    memcpy(old, bounds, sizeof old);
    for (int32_t k = 0; k < NAV_SIMD_WIDTH; k++)
        old[k] ^= (old[k] ^ bits[k]) & nav_simd_mask(k, count);
    memcpy(bounds, old, sizeof old);
}

static void set_bounds(NavDetailBuilder *detail, NavCellRun run)
{
    const NavNodes *nodes = &detail->region->field->nodes;
    const int32_t *y = nodes->y + run.near, base = detail->base;
    const uint16_t *below = nodes->slack_below + run.near, *above = nodes->slack_above + run.near;
    float *lows = detail->lows.items + nav_point_index(run.x, run.z),
          *highs = detail->highs.items + nav_point_index(run.x, run.z);
    for (int32_t x = 0; x < run.length; x += NAV_SIMD_WIDTH) {
        set_block_bounds(y + x, below + x, base, run.length - x, -1, lows + x);
        set_block_bounds(y + x, above + x, base, run.length - x, 1, highs + x);
    }
}

static bool is_row_level(const int32_t *y, int32_t count, int32_t base)
{
    int32_t differs[NAV_SIMD_WIDTH] = {0}, any = 0;
    for (; count > 0; count -= NAV_SIMD_WIDTH, y += NAV_SIMD_WIDTH) {

        for (int32_t k = 0; k < NAV_SIMD_WIDTH; k++)
            differs[k] |= -((y[k] < base - NAV_FLAT_SLACK / 2) | (y[k] > base + NAV_FLAT_SLACK / 2)) &
                          nav_simd_mask(k, count);
    }
    for (int32_t k = 0; k < NAV_SIMD_WIDTH; k++)
        any |= differs[k];
    return any == 0;
}

static bool is_level(const NavRegion *region, int32_t base)
{
    const int32_t *y = region->field->nodes.y;
    for (size_t i = 0; i < region->members.count; i++) {
        NavCellRun run = region->runs.items[region->members.items[i]];
        if (!is_row_level(y + run.near, run.length + 1, base) ||
            !is_row_level(y + run.far, run.length + 1, base))
            return false;
    }
    return true;
}

static bool load_bounds(NavDetailBuilder *detail)
{
    int32_t points = NAV_TILE_NODES * NAV_TILE_NODES + 2 * NAV_SIMD_WIDTH;
    if (detail->highs.count == 0) {
        if (!nav_resize(detail->pool, &detail->lows, (size_t)points) ||
            !nav_resize(detail->pool, &detail->highs, (size_t)points))
            return false;
        nav_fill_floats(detail->lows.items, points - NAV_SIMD_WIDTH, -INFINITY);
        nav_fill_floats(detail->highs.items, points - NAV_SIMD_WIDTH, INFINITY);
    }
    /* A node inside the mesh is open, and so the near corner of a cell, unless it is on the contour. */
    for (size_t i = 0; i < detail->region->members.count; i++)
        set_bounds(detail, detail->region->runs.items[detail->region->members.items[i]]);
    return true;
}

/* Every grid point is reset in the end, so writing past the end of a run does no harm. */
static void unload_bounds(NavDetailBuilder *detail)
{
    for (size_t i = 0; i < detail->region->members.count; i++) {
        NavCellRun run = detail->region->runs.items[detail->region->members.items[i]];
        nav_fill_floats(detail->lows.items + nav_point_index(run.x, run.z), run.length, -INFINITY);
        nav_fill_floats(detail->highs.items + nav_point_index(run.x, run.z), run.length, INFINITY);
    }
}

/* In cells, with heights above `base`, in order of Z. */
static void sort_corners(const NavDetailBuilder *detail, int32_t triangle, NavVec3 sorted[3])
{
    NavVertex corners[3];
    for (int i = 0; i < 3; i++)
        corners[i] = nav_half_start(detail->cdt, 3 * triangle + i);
    int32_t a = corners[0].z, b = corners[1].z, c = corners[2].z;
    const int ranks[3] = {(b < a) + (c < a), (a <= b) + (c < b), (a <= c) + (b <= c)};
    for (int i = 0; i < 3; i++)
        sorted[ranks[i]] = (NavVec3){(double)corners[i].x / NAV_CELL_UNITS, corners[i].y - detail->base,
                                     (double)corners[i].z / NAV_CELL_UNITS};
}

static double drift_between(NavVec3 a, NavVec3 b)
{
    return a.z == b.z ? 0 : (b.x - a.x) / (b.z - a.z);
}

static int32_t find_worst_point(const NavDetailBuilder *detail, int32_t triangle)
{
    NavDetailTriangle plane;
    const NavVec3 *p = plane.corners;
    plane.lows = detail->lows.items;
    plane.highs = detail->highs.items;
    sort_corners(detail, triangle, plane.corners);
    NavVec3 normal = nav_cross(nav_subtract(p[1], p[0]), nav_subtract(p[2], p[0]));
    plane.rise_x = -normal.x / normal.y;
    plane.rise_z = -normal.z / normal.y;
    plane.drifts[0] = drift_between(p[0], p[1]);
    plane.drifts[1] = drift_between(p[1], p[2]);
    plane.drifts[2] = drift_between(p[0], p[2]);
    return detail->kernels->find_worst_point(&plane);
}

static bool can_insert(const NavTriangulation *cdt, int32_t triangle, NavVertex vertex)
{
    int edges_touched = 0;
    for (int32_t edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
        int64_t side = nav_turn(nav_half_start(cdt, edge), nav_half_end(cdt, edge), vertex);
        if (side < 0 || (side == 0 && cdt->edges.items[edge].flags & NAV_HALF_CONSTRAINED))
            return false;
        edges_touched += side == 0;
    }
    return edges_touched < 2;
}

static inline double squared_length(NavVertex a, NavVertex b)
{
    return (double)(b.x - a.x) * (b.x - a.x) + (double)(b.z - a.z) * (b.z - a.z);
}

/* The long edge of a thin triangle can pass between two rows of nodes, and through a hill unnoticed. */
static bool refine_sliver(NavDetailBuilder *detail, int32_t triangle)
{
    NavTriangulation *cdt = detail->cdt;
    int32_t edge = 3 * triangle;
    NavVertex corners[3] = {nav_half_start(cdt, edge), nav_half_start(cdt, edge + 1),
                            nav_half_start(cdt, edge + 2)};
    double squares[3] = {squared_length(corners[0], corners[1]), squared_length(corners[1], corners[2]),
                         squared_length(corners[2], corners[0])};
    double most = nav_max(squares[0], nav_max(squares[1], squares[2])),
           area = (double)nav_turn(corners[0], corners[1], corners[2]);
    if ((most < SLIVER_LENGTH * SLIVER_LENGTH) | (area * area > SLIVER_WIDTH * SLIVER_WIDTH * most))
        return true;
    while (squares[edge % 3] < most)
        edge++;
    if (cdt->edges.items[edge].flags & NAV_HALF_CONSTRAINED)
        return true;
    NavVertex a = nav_half_start(cdt, edge), b = nav_half_end(cdt, edge);
    NavVertex middle = {(a.x + b.x) / 2, 0, (a.z + b.z) / 2};
    int32_t node = nav_region_node_near(detail->region, middle.x, middle.z);
    if (node < 0)
        return true;
    NavGround ground = nav_region_ground(detail->region, node, middle.x, middle.z);
    double y = nav_lerp(a.y, b.y, 0.5);
    if (y > ground.low - NAV_FLAT_SLACK && y < ground.high + NAV_FLAT_SLACK)
        return true;
    middle.y = nav_round(ground.y);
    if (nav_turn(a, b, middle) < 0)
        triangle = cdt->edges.items[edge].twin / 3;
    return !can_insert(cdt, triangle, middle) || nav_triangulation_insert(cdt, triangle, middle);
}

static bool refine(NavDetailBuilder *detail, int32_t triangle)
{
    int32_t point = find_worst_point(detail, triangle);
    if (point < 0)
        return refine_sliver(detail, triangle);
    const NavRegion *region = detail->region;
    NavVertex vertex = {point % NAV_TILE_NODES * NAV_CELL_UNITS,
                        region->field->nodes.y[region->nodes.items[point]],
                        point / NAV_TILE_NODES * NAV_CELL_UNITS};
    nav_detail_ignore_point(detail, point);
    nav_triangulation_mark_changed(detail->cdt, triangle);
    return !can_insert(detail->cdt, triangle, vertex) ||
           nav_triangulation_insert(detail->cdt, triangle, vertex);
}

bool nav_build_detail_mesh(NavDetailBuilder *detail)
{
    NavTriangulation *cdt = detail->cdt;
    const NavRegion *region = detail->region;
    detail->base = region->field->nodes.y[region->runs.items[region->members.items[0]].near];
    if (is_level(region, detail->base))
        return true;
    if (!load_bounds(detail) || !nav_add_edge_detail(detail))
        return false;
    /* Every triangle has been in the queue since it was made. */
    for (int32_t triangle; (triangle = nav_triangulation_take_changed(cdt)) != NAV_NO_TRIANGLE;)
        if (nav_half_is_inside(cdt, 3 * triangle) && !refine(detail, triangle))
            return false;
    unload_bounds(detail);
    return true;
}
