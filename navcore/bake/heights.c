/* Greedy insertion: each triangle takes the node that it misses by most, until none misses any. */
#include "bake/heights.h"

/* In cells: far more than rounding, and less than any true distance from a node to an edge. */
#define ON_EDGE 1e-11
#define SLIVER_LENGTH (4.0 * NAV_CELL_UNITS)
#define SLIVER_WIDTH (1.0 * NAV_CELL_UNITS)

typedef struct Miss {
    float excess;
    int32_t first_place;
    NavHeightRow row;
} Miss;

static void set_bounds(NavHeightFitter *fitter, int32_t first, int32_t count)
{
    const NavRegion *region = fitter->region;
    for (int32_t place = first; place < first + count; place++) {
        const NavNode *node = &region->field->nodes.items[region->nodes.items[place]];
        fitter->lows.items[place] = (float)(node->y - region->lowest - node->slack_below);
        fitter->highs.items[place] = (float)(node->y - region->lowest + node->slack_above);
    }
}

static bool load_bounds(NavHeightFitter *fitter)
{
    int32_t places = NAV_TILE_NODES * NAV_TILE_NODES + NAV_LANES;
    if (fitter->highs.count == 0) {
        if (!nav_resize(fitter->pool, &fitter->lows, (size_t)places) ||
            !nav_resize(fitter->pool, &fitter->highs, (size_t)places))
            return false;
        for (int32_t place = 0; place < places; place++)
            nav_fitter_free_place(fitter, place);
    }
    /* A node inside the mesh is open, and so the near corner of a cell, unless it is on the outline. */
    for (size_t i = 0; i < fitter->region->members.count; i++) {
        NavRun run = fitter->region->runs.items[fitter->region->members.items[i]];
        set_bounds(fitter, nav_place(run.x, run.z), run.length);
    }
    return true;
}

static void unload_bounds(NavHeightFitter *fitter)
{
    for (size_t i = 0; i < fitter->region->members.count; i++) {
        NavRun run = fitter->region->runs.items[fitter->region->members.items[i]];
        for (int32_t x = run.x; x < run.x + run.length; x++)
            nav_fitter_free_place(fitter, nav_place(x, run.z));
    }
}

/* In cells, with heights above the region's lowest, in order of Z. */
static void sort_corners(const NavHeightFitter *fitter, int32_t triangle, NavVec3 sorted[3])
{
    NavVertex corners[3];
    for (int i = 0; i < 3; i++)
        corners[i] = nav_half_start(fitter->mesh, 3 * triangle + i);
    int32_t a = corners[0].z, b = corners[1].z, c = corners[2].z;
    const int ranks[3] = {(b < a) + (c < a), (a <= b) + (c < b), (a <= c) + (b <= c)};
    for (int i = 0; i < 3; i++)
        sorted[ranks[i]] =
            (NavVec3){(double)corners[i].x / NAV_CELL_UNITS, corners[i].y - fitter->region->lowest,
                      (double)corners[i].z / NAV_CELL_UNITS};
}

static double drift_between(NavVec3 a, NavVec3 b)
{
    return a.z == b.z ? 0 : (b.x - a.x) / (b.z - a.z);
}

static Miss find_worst_row(const NavHeightFitter *fitter, int32_t triangle)
{
    NavVec3 p[3] = {{0, 0, 0}};
    sort_corners(fitter, triangle, p);
    NavVec3 normal = nav_cross(nav_subtract(p[1], p[0]), nav_subtract(p[2], p[0]));
    double rise_x = -normal.x / normal.y, rise_z = -normal.z / normal.y;
    double longest = drift_between(p[0], p[2]), lower = drift_between(p[0], p[1]),
           upper = drift_between(p[1], p[2]);
    Miss worst = {0};
    for (int32_t z = nav_ceil(p[0].z), last = nav_floor(p[2].z); z <= last; z++) {
        double one = p[0].x + (z - p[0].z) * longest,
               other = p[1].x + (z - p[1].z) * (z < p[1].z ? lower : upper);
        int32_t x = nav_ceil(nav_min(one, other) - ON_EDGE), place = nav_place(x, z);
        int32_t count = nav_floor(nav_max(one, other) + ON_EDGE) - x + 1;
        if (count <= 0)
            continue;
        NavHeightRow row = {&fitter->lows.items[place], &fitter->highs.items[place], count,
                            (float)(p[0].y + (x - p[0].x) * rise_x + (z - p[0].z) * rise_z), (float)rise_x};
        float excess = fitter->kernels->worst_excess(&row);
        if (excess > worst.excess)
            worst = (Miss){excess, place, row};
    }
    return worst;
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

static double squared_length(const NavTriangulation *mesh, int32_t edge)
{
    NavVertex a = nav_half_start(mesh, edge), b = nav_half_end(mesh, edge);
    return (double)(b.x - a.x) * (b.x - a.x) + (double)(b.z - a.z) * (b.z - a.z);
}

/* The long edge of a thin triangle can pass between two rows of nodes, and through a hill unnoticed. */
static bool refine_sliver(NavHeightFitter *fitter, int32_t triangle)
{
    NavTriangulation *mesh = fitter->mesh;
    int32_t edge = 3 * triangle;
    for (int32_t other = edge + 1; other < 3 * triangle + 3; other++)
        edge = squared_length(mesh, other) > squared_length(mesh, edge) ? other : edge;
    NavVertex a = nav_half_start(mesh, edge), b = nav_half_end(mesh, edge);
    double length = sqrt(squared_length(mesh, edge));
    if (mesh->edges.items[edge].flags & NAV_HALF_FIXED || length < SLIVER_LENGTH ||
        (double)nav_turn(a, b, nav_half_apex(mesh, edge)) > SLIVER_WIDTH * length)
        return true;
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
    Miss miss = find_worst_row(fitter, triangle);
    if (miss.excess == 0)
        return refine_sliver(fitter, triangle);
    int32_t index = 0;
    while (index + 1 < miss.row.count && nav_excess_at(&miss.row, index) < miss.excess)
        index++;
    int32_t place = miss.first_place + index;
    const NavRegion *region = fitter->region;
    NavVertex vertex = {place % NAV_TILE_NODES * NAV_CELL_UNITS,
                        region->field->nodes.items[region->nodes.items[place]].y,
                        place / NAV_TILE_NODES * NAV_CELL_UNITS};
    nav_fitter_free_place(fitter, place);
    nav_triangulation_mark_changed(fitter->mesh, triangle);
    return !can_insert(fitter->mesh, triangle, vertex) ||
           nav_triangulation_insert(fitter->mesh, triangle, vertex);
}

bool nav_fit_heights(NavHeightFitter *fitter)
{
    NavTriangulation *mesh = fitter->mesh;
    if (fitter->region->highest - fitter->region->lowest <= NAV_FLAT_SLACK)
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
