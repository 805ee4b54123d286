/* Builds a grid over a baked mesh, or from a table of areas. */
#include "query/grid/ground.h"

#include "base/error.h"

#include <stdlib.h>

/* Ground at the middle of a square, or nearly. */
typedef struct Sample {
    int32_t row, column;
    NavPoint foot;
} Sample;

typedef struct Builder {
    NavGridGraph *grid;
    NavWalkable walkable; /* a table has no mesh, and nothing between its nodes */
    double node_size, slack;
    NavPool scratch;
    NAV_ARRAY(Sample) samples; /* by node, once they are merged */
} Builder;

static double miss_of(const Builder *builder, const Sample *sample)
{
    return nav_length(sample->foot.position.x - (sample->column + 0.5) * builder->node_size,
                      sample->foot.position.z - (sample->row + 0.5) * builder->node_size);
}

/* The point of a triangle that is nearest in plan. */
static NavVec3 nearest_in_plan(const NavVec3 corners[3], NavVec3 at)
{
    NavVec3 nearest = at;
    double least = INFINITY, total = 0, sum = 0;
    for (int k = 0; k < 3; k++) {
        NavVec3 a = corners[(k + 1) % 3], b = corners[(k + 2) % 3], along = {b.x - a.x, 0, b.z - a.z};
        double weight = nav_plan_turn(a, b, at);
        total += weight;
        sum += weight * corners[k].y;
        if (weight > 0)
            continue;
        NavVec3 on_edge =
            nav_mix(a, b, nav_clamp(nav_dot(nav_subtract(at, a), along) / nav_dot(along, along), 0, 1));
        double distance = nav_length(on_edge.x - at.x, on_edge.z - at.z);
        if (distance < least) {
            least = distance;
            nearest = on_edge;
        }
    }
    return isinf(least) ? (NavVec3){at.x, sum / total, at.z} : nearest;
}

/* The part of a triangle that is between two values of Z. */
static NavBounds find_band(const NavVec3 corners[3], double low, double high)
{
    NavBounds band = nav_bounds_empty();
    for (int k = 0; k < 3; k++) {
        NavVec3 a = corners[k], b = corners[(k + 1) % 3];
        if (a.z == b.z || nav_max(a.z, b.z) < low || nav_min(a.z, b.z) > high)
            continue;
        nav_bounds_add(&band, nav_mix(a, b, nav_clamp((low - a.z) / (b.z - a.z), 0, 1)));
        nav_bounds_add(&band, nav_mix(a, b, nav_clamp((high - a.z) / (b.z - a.z), 0, 1)));
    }
    return band;
}

static int32_t first_square(const Builder *builder, double low)
{
    return nav_ceil((low - builder->slack) / builder->node_size - 0.5);
}

static int32_t last_square(const Builder *builder, double high)
{
    return nav_floor((high + builder->slack) / builder->node_size - 0.5);
}

static bool sample_row(Builder *builder, const NavVec3 corners[3], int32_t row, NavPolygonRef polygon)
{
    double z = (row + 0.5) * builder->node_size;
    NavBounds band = find_band(corners, z - builder->slack, z + builder->slack);
    if (band.min.x > band.max.x)
        return true;
    int32_t last = last_square(builder, band.max.x);
    for (int32_t column = first_square(builder, band.min.x); column <= last; column++) {
        NavVec3 middle = {(column + 0.5) * builder->node_size, 0, z};
        Sample sample = {row, column, {nearest_in_plan(corners, middle), polygon}};
        if (miss_of(builder, &sample) <= builder->slack &&
            !nav_push(&builder->scratch, &builder->samples, sample))
            return false;
    }
    return true;
}

static bool sample_polygon(Builder *builder, const NavTile *tile, NavPolygonRef polygon)
{
    const NavPolygonData *source = &tile->data.polygons.items[(uint32_t)polygon];
    for (uint32_t i = 0; i < source->triangle_count; i++) {
        NavVec3 corners[3];
        NavBounds box = nav_bounds_empty();
        nav_tile_triangle_corners(tile, source->first_triangle + i, corners);
        for (int k = 0; k < 3; k++) {
            corners[k] = nav_lattice_to_world(corners[k], tile->cell_size);
            nav_bounds_add(&box, corners[k]);
        }
        int32_t last = last_square(builder, box.max.z);
        for (int32_t row = first_square(builder, box.min.z); row <= last; row++)
            if (!sample_row(builder, corners, row, polygon))
                return false;
    }
    return true;
}

/* The order is total, so that it does not depend on the C library. */
static int compare_samples(const void *one, const void *other)
{
    const Sample *a = one, *b = other;
    if (a->row != b->row || a->column != b->column)
        return a->row != b->row ? a->row - b->row : a->column - b->column;
    NavVec3 p = a->foot.position, q = b->foot.position;
    if (p.y != q.y)
        return p.y > q.y ? 1 : -1;
    if (a->foot.polygon != b->foot.polygon)
        return a->foot.polygon > b->foot.polygon ? 1 : -1;
    return p.x != q.x ? (p.x > q.x) - (p.x < q.x) : (p.z > q.z) - (p.z < q.z);
}

/* Of the samples of one square and storey, keeps the one nearest the middle. */
static void merge_samples(Builder *builder, double storey_reach)
{
    Sample *items = builder->samples.items, *kept = items;
    qsort(items, builder->samples.count, sizeof *items, compare_samples);
    for (const Sample *next = items + 1; next < items + builder->samples.count; next++) {
        if (next->row != kept->row || next->column != kept->column ||
            next->foot.position.y - kept->foot.position.y >= storey_reach)
            *++kept = *next;
        else if (miss_of(builder, next) < miss_of(builder, kept))
            *kept = *next;
    }
    builder->samples.count = (size_t)(kept - items) + 1;
}

static double allowed_area(NavWalkable walkable)
{
    double area = 0;
    for (size_t i = 0; i < walkable.mesh->tile_count; i++) {
        const NavTile *tile = walkable.mesh->tiles[i].tile;
        for (uint32_t k = 0; k < tile->data.polygons.count; k++)
            if (nav_walkable_has(walkable, nav_make_polygon_ref(i, k)))
                area += nav_square_metres(tile->polygons[k].area, tile->cell_size);
    }
    return area;
}

/* Finds the squares whose middles are on the mesh, triangle by triangle. */
static bool sample_mesh(Builder *builder)
{
    const NavMesh *mesh = builder->walkable.mesh;
    for (size_t i = 0; i < mesh->tile_count; i++) {
        for (uint32_t k = 0; k < mesh->tiles[i].tile->data.polygons.count; k++) {
            NavPolygonRef polygon = nav_make_polygon_ref(i, k);
            if (nav_walkable_has(builder->walkable, polygon) &&
                !sample_polygon(builder, mesh->tiles[i].tile, polygon))
                return false;
        }
    }
    if (builder->samples.count > 0)
        merge_samples(builder, nav_storey_reach(mesh));
    return true;
}

static bool can_step(const Builder *builder, uint32_t from, uint32_t to)
{
    return !builder->walkable.mesh || nav_can_step(builder->walkable, builder->samples.items[from].foot,
                                                   builder->samples.items[to].foot, builder->slack);
}

/* The squares beside the nodes come in the nodes' own order, so one pass finds them all. */
static void join_side(const Builder *builder, int side)
{
    NavGridGraph *grid = builder->grid;
    const NavGridNodeData *nodes = grid->nodes;
    for (uint32_t node = 0, first = 0; node < grid->count; node++) {
        int32_t row = nodes[node].row + nav_side_z(side), column = nodes[node].column + nav_side_x(side);
        while (first < grid->count &&
               (nodes[first].row < row || (nodes[first].row == row && nodes[first].column < column)))
            first++;
        for (uint32_t other = first;
             other < grid->count && nodes[other].row == row && nodes[other].column == column; other++)
            if (can_step(builder, node, other) && nav_grid_join(grid, node, side, other))
                break;
    }
}

static void join_nodes(const Builder *builder)
{
    join_side(builder, NAV_PLUS_X);
    join_side(builder, NAV_PLUS_Z);
    for (uint32_t node = 0; node < builder->grid->count; node++) {
        for (int way = 1; way < NAV_WAYS / 2; way += 2) {
            uint32_t other = nav_grid_across(builder->grid, node, way);
            if (other != NAV_NO_GRID_NODE && can_step(builder, node, other))
                nav_grid_join_across(builder->grid, node, way);
        }
    }
}

static NavStatus add_mesh(NavGridGraph *grid, const NavMesh *mesh, NavError *error)
{
    uint32_t blocked = grid->settings.blocked | 1U << NAV_AREA_NOT_WALKABLE;
    double size = grid->settings.node_size;
    Builder builder = {grid,
                       {mesh, .avoided = blocked & mesh->areas},
                       size,
                       nav_grid_slack(grid, mesh),
                       .scratch.allocator = grid->pool.allocator};
    NavStatus status = nav_grid_check_count(allowed_area(builder.walkable) / (size * size), error);
    if (status == NAV_OK)
        status = sample_mesh(&builder) ? nav_grid_reserve(grid, builder.samples.count, error)
                                       : nav_fail_memory(error);
    for (size_t i = 0; i < builder.samples.count && status == NAV_OK; i++) {
        const Sample *sample = &builder.samples.items[i];
        nav_grid_add(grid, sample->row, sample->column, nav_round(sample->foot.position.y * NAV_HEIGHT_UNITS),
                     nav_area_of(mesh, sample->foot.polygon));
    }
    if (builder.samples.count > 0)
        join_nodes(&builder);
    nav_pool_clear(&builder.scratch);
    return status;
}

NavStatus nav_grid_graph_create(NavMesh *mesh, const NavGridSettings *settings, const NavAllocator *allocator,
                                NavGridGraph **grid, NavError *error)
{
    *grid = NULL;
    if (!mesh)
        return nav_fail(error, NAV_ERROR_INVALID, "a grid needs a mesh");
    NavStatus status = nav_grid_begin(settings, allocator, grid, error);
    return nav_grid_finish(grid, status == NAV_OK ? add_mesh(*grid, mesh, error) : status);
}

static NavStatus add_table(NavGridGraph *grid, const uint8_t *areas, uint32_t columns, uint32_t rows,
                           NavError *error)
{
    if (nav_max(columns, rows) * grid->settings.node_size > NAV_MAX_PLAN_COORDINATE)
        return nav_fail(error, NAV_ERROR_LIMIT, "the map is wider than the limit of %.0f m",
                        NAV_MAX_PLAN_COORDINATE);
    size_t squares = (size_t)columns * rows, count = 0;
    if (!areas && squares > 0)
        return nav_fail(error, NAV_ERROR_INVALID, "a map needs its areas");
    for (size_t i = 0; i < squares; i++) {
        if (areas[i] >= NAV_MAX_AREAS)
            return nav_fail(error, NAV_ERROR_INVALID, "areas must be below %d", NAV_MAX_AREAS);
        count += nav_grid_admits(grid, areas[i]);
    }
    NavStatus status = nav_grid_reserve(grid, count, error);
    for (size_t i = 0; i < squares && status == NAV_OK; i++)
        if (nav_grid_admits(grid, areas[i]))
            nav_grid_add(grid, (int32_t)(i / columns), (int32_t)(i % columns), 0, areas[i]);
    join_nodes(&(Builder){.grid = grid});
    return status;
}

NavStatus nav_grid_graph_create_from_map(const uint8_t *areas, uint32_t columns, uint32_t rows,
                                         const NavGridSettings *settings, const NavAllocator *allocator,
                                         NavGridGraph **grid, NavError *error)
{
    NavStatus status = nav_grid_begin(settings, allocator, grid, error);
    return nav_grid_finish(grid, status == NAV_OK ? add_table(*grid, areas, columns, rows, error) : status);
}
