/* A grid over a baked mesh. */
#include "query/grid/ground.h"

#include "base/error.h"

typedef struct Builder {
    NavGridGraph *grid;
    NavRules rules;
    NavSampleArray samples; /* by node */
} Builder;

static bool can_step(const Builder *builder, uint32_t from, uint32_t to)
{
    return nav_can_step(&builder->rules, builder->samples.items[from].foot, builder->samples.items[to].foot,
                        nav_grid_slack(builder->grid, builder->rules.mesh));
}

/* The squares beside the nodes come in the nodes' own order, so one pass finds them all. */
static void join_side(const Builder *builder, int side)
{
    NavGridGraph *grid = builder->grid;
    const NavSquare *nodes = grid->nodes;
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

static void join_diagonals(const Builder *builder)
{
    for (uint32_t node = 0; node < builder->grid->count; node++) {
        for (int way = 1; way < NAV_WAYS / 2; way += 2) {
            uint32_t other = nav_grid_across(builder->grid, node, way);
            if (other != NAV_NO_SQUARE && can_step(builder, node, other))
                nav_grid_join_across(builder->grid, node, way);
        }
    }
}

static NavStatus build(NavPool *scratch, NavGridGraph *grid, const NavMesh *mesh, NavError *error)
{
    uint32_t blocked = grid->settings.blocked | 1U << NAV_AREA_NOT_WALKABLE;
    Builder builder = {.grid = grid, .rules = {.mesh = mesh, .avoided = blocked & mesh->areas}};
    NavStatus status = nav_grid_sample(scratch, grid, &builder.rules, &builder.samples, error);
    if (status == NAV_OK)
        status = nav_grid_reserve(grid, builder.samples.count, error);
    if (status != NAV_OK || builder.samples.count == 0)
        return status;
    for (size_t i = 0; i < builder.samples.count; i++) {
        const NavSample *sample = &builder.samples.items[i];
        nav_grid_add(grid, sample->row, sample->column, nav_round(sample->foot.position.y * NAV_HEIGHT_UNITS),
                     nav_rules_area(&builder.rules, sample->foot.polygon));
    }
    join_side(&builder, NAV_PLUS_X);
    join_side(&builder, NAV_PLUS_Z);
    join_diagonals(&builder);
    return NAV_OK;
}

NavStatus nav_grid_graph_create(NavMesh *mesh, const NavGridSettings *settings, const NavAllocator *allocator,
                                NavGridGraph **grid, NavError *error)
{
    *grid = NULL;
    if (!mesh)
        return nav_fail(error, NAV_ERROR_INVALID, "a grid needs a mesh");
    NavPool scratch = {.allocator = nav_allocator_or_default(allocator)};
    NavStatus status = nav_grid_begin(settings, allocator, grid, error);
    if (status == NAV_OK)
        status = build(&scratch, *grid, mesh, error);
    nav_pool_clear(&scratch);
    return nav_grid_finish(grid, status);
}
