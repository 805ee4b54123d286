/* Greedy insertion: each triangle takes the node that it misses by most, until none misses any. */
#include "bake/heights.h"

#define SLIVER_LENGTH (4.0 * NAV_CELL_UNITS)
#define SLIVER_WIDTH (1.0 * NAV_CELL_UNITS)

/* Leaves alone what lies beyond `count`. A choice between floats would keep the loop scalar. */
static inline void set_block_bounds(const int32_t *restrict y, const uint16_t *restrict slack, int32_t base,
                                    int32_t count, float sign, float *restrict bounds)
{
    float values[NAV_BLOCK];
    int32_t bits[NAV_BLOCK], old[NAV_BLOCK];
    for (int32_t k = 0; k < NAV_BLOCK; k++)
        values[k] = (float)(int32_t)((uint32_t)y[k] - (uint32_t)base) + sign * (float)slack[k];
    memcpy(bits, values, sizeof bits);
    memcpy(old, bounds, sizeof old);
    for (int32_t k = 0; k < NAV_BLOCK; k++)
        old[k] ^= (old[k] ^ bits[k]) & nav_block_mask(k, count);
    memcpy(bounds, old, sizeof old);
}

static void set_bounds(NavHeightFitter *fitter, NavRun run)
{
    const NavNodes *nodes = &fitter->region->field->nodes;
    const int32_t *y = nodes->y + run.near, base = fitter->base;
    const uint16_t *below = nodes->slack_below + run.near, *above = nodes->slack_above + run.near;
    float *lows = fitter->lows.items + nav_place(run.x, run.z),
          *highs = fitter->highs.items + nav_place(run.x, run.z);
    for (int32_t x = 0; x < run.length; x += NAV_BLOCK) {
        set_block_bounds(y + x, below + x, base, run.length - x, -1, lows + x);
        set_block_bounds(y + x, above + x, base, run.length - x, 1, highs + x);
    }
}

static bool is_row_level(const int32_t *y, int32_t count, int32_t base)
{
    int32_t strays[NAV_BLOCK] = {0}, any = 0;
    for (; count > 0; count -= NAV_BLOCK, y += NAV_BLOCK) {

        for (int32_t k = 0; k < NAV_BLOCK; k++)
            strays[k] |= -((y[k] < base - NAV_FLAT_SLACK / 2) | (y[k] > base + NAV_FLAT_SLACK / 2)) &
                         nav_block_mask(k, count);
    }
    for (int32_t k = 0; k < NAV_BLOCK; k++)
        any |= strays[k];
    return any == 0;
}

static bool is_level(const NavRegion *region, int32_t base)
{
    const int32_t *y = region->field->nodes.y;
    for (size_t i = 0; i < region->members.count; i++) {
        NavRun run = region->runs.items[region->members.items[i]];
        if (!is_row_level(y + run.near, run.length + 1, base) ||
            !is_row_level(y + run.far, run.length + 1, base))
            return false;
    }
    return true;
}

static bool load_bounds(NavHeightFitter *fitter)
{
    int32_t places = NAV_TILE_NODES * NAV_TILE_NODES + 2 * NAV_BLOCK;
    if (fitter->highs.count == 0) {
        if (!nav_resize(fitter->pool, &fitter->lows, (size_t)places) ||
            !nav_resize(fitter->pool, &fitter->highs, (size_t)places))
            return false;
        nav_fill_floats(fitter->lows.items, places - NAV_BLOCK, -INFINITY);
        nav_fill_floats(fitter->highs.items, places - NAV_BLOCK, INFINITY);
    }
    /* A node inside the mesh is open, and so the near corner of a cell, unless it is on the outline. */
    for (size_t i = 0; i < fitter->region->members.count; i++)
        set_bounds(fitter, fitter->region->runs.items[fitter->region->members.items[i]]);
    return true;
}

/* Every place that has bounds loses them, so running over into the next run does no harm. */
static void unload_bounds(NavHeightFitter *fitter)
{
    for (size_t i = 0; i < fitter->region->members.count; i++) {
        NavRun run = fitter->region->runs.items[fitter->region->members.items[i]];
        nav_fill_floats(fitter->lows.items + nav_place(run.x, run.z), run.length, -INFINITY);
        nav_fill_floats(fitter->highs.items + nav_place(run.x, run.z), run.length, INFINITY);
    }
}

/* In cells, with heights above `base`, in order of Z. */
static void sort_corners(const NavHeightFitter *fitter, int32_t triangle, NavVec3 sorted[3])
{
    NavVertex corners[3];
    for (int i = 0; i < 3; i++)
        corners[i] = nav_half_start(fitter->mesh, 3 * triangle + i);
    int32_t a = corners[0].z, b = corners[1].z, c = corners[2].z;
    const int ranks[3] = {(b < a) + (c < a), (a <= b) + (c < b), (a <= c) + (b <= c)};
    for (int i = 0; i < 3; i++)
        sorted[ranks[i]] = (NavVec3){(double)corners[i].x / NAV_CELL_UNITS, corners[i].y - fitter->base,
                                     (double)corners[i].z / NAV_CELL_UNITS};
}

static double drift_between(NavVec3 a, NavVec3 b)
{
    return a.z == b.z ? 0 : (b.x - a.x) / (b.z - a.z);
}

static int32_t find_worst_place(const NavHeightFitter *fitter, int32_t triangle)
{
    NavPatchOfGround patch;
    const NavVec3 *p = patch.corners;
    patch.lows = fitter->lows.items;
    patch.highs = fitter->highs.items;
    sort_corners(fitter, triangle, patch.corners);
    NavVec3 normal = nav_cross(nav_subtract(p[1], p[0]), nav_subtract(p[2], p[0]));
    patch.rise_x = -normal.x / normal.y;
    patch.rise_z = -normal.z / normal.y;
    patch.drifts[0] = drift_between(p[0], p[1]);
    patch.drifts[1] = drift_between(p[1], p[2]);
    patch.drifts[2] = drift_between(p[0], p[2]);
    return fitter->kernels->find_worst_place(&patch);
}

static bool can_insert(const NavTriangulation *mesh, int32_t triangle, NavVertex vertex)
{
    int edges_touched = 0;
    for (int32_t edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
        int64_t side = nav_turn(nav_half_start(mesh, edge), nav_half_end(mesh, edge), vertex);
        if (side < 0 || (side == 0 && mesh->edges.items[edge].flags & NAV_HALF_FIXED))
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
static bool refine_sliver(NavHeightFitter *fitter, int32_t triangle)
{
    NavTriangulation *mesh = fitter->mesh;
    int32_t edge = 3 * triangle;
    NavVertex corners[3] = {nav_half_start(mesh, edge), nav_half_start(mesh, edge + 1),
                            nav_half_start(mesh, edge + 2)};
    double squares[3] = {squared_length(corners[0], corners[1]), squared_length(corners[1], corners[2]),
                         squared_length(corners[2], corners[0])};
    double most = nav_max(squares[0], nav_max(squares[1], squares[2])),
           area = (double)nav_turn(corners[0], corners[1], corners[2]);
    if ((most < SLIVER_LENGTH * SLIVER_LENGTH) | (area * area > SLIVER_WIDTH * SLIVER_WIDTH * most))
        return true;
    while (squares[edge % 3] < most)
        edge++;
    if (mesh->edges.items[edge].flags & NAV_HALF_FIXED)
        return true;
    NavVertex a = nav_half_start(mesh, edge), b = nav_half_end(mesh, edge);
    NavVertex middle = {(a.x + b.x) / 2, 0, (a.z + b.z) / 2};
    int32_t node = nav_region_node_near(fitter->region, middle.x, middle.z);
    if (node < 0)
        return true;
    NavGround ground = nav_region_ground(fitter->region, node, middle.x, middle.z);
    double y = nav_lerp(a.y, b.y, 0.5);
    if (y > ground.low - NAV_FLAT_SLACK && y < ground.high + NAV_FLAT_SLACK)
        return true;
    middle.y = nav_round(ground.y);
    if (nav_turn(a, b, middle) < 0)
        triangle = mesh->edges.items[edge].twin / 3;
    return !can_insert(mesh, triangle, middle) || nav_triangulation_insert(mesh, triangle, middle);
}

static bool refine(NavHeightFitter *fitter, int32_t triangle)
{
    int32_t place = find_worst_place(fitter, triangle);
    if (place < 0)
        return refine_sliver(fitter, triangle);
    const NavRegion *region = fitter->region;
    NavVertex vertex = {place % NAV_TILE_NODES * NAV_CELL_UNITS,
                        region->field->nodes.y[region->nodes.items[place]],
                        place / NAV_TILE_NODES * NAV_CELL_UNITS};
    nav_fitter_free_place(fitter, place);
    nav_triangulation_mark_changed(fitter->mesh, triangle);
    return !can_insert(fitter->mesh, triangle, vertex) ||
           nav_triangulation_insert(fitter->mesh, triangle, vertex);
}

bool nav_fit_heights(NavHeightFitter *fitter)
{
    NavTriangulation *mesh = fitter->mesh;
    const NavRegion *region = fitter->region;
    fitter->base = region->field->nodes.y[region->runs.items[region->members.items[0]].near];
    if (is_level(region, fitter->base))
        return true;
    if (!load_bounds(fitter) || !nav_fit_edge_heights(fitter))
        return false;
    /* Every triangle has been in the queue since it was made. */
    for (int32_t triangle; (triangle = nav_triangulation_take_changed(mesh)) != NAV_NO_TRIANGLE;)
        if (nav_half_is_inside(mesh, 3 * triangle) && !refine(fitter, triangle))
            return false;
    unload_bounds(fitter);
    return true;
}
