/* A grid from a table of areas. */
#include "query/grid/graph.h"

#include "base/error.h"

static NavStatus add_nodes(NavGridGraph *grid, const uint8_t *areas, uint32_t columns, uint32_t rows,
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
    return status;
}

static void join_nodes(NavGridGraph *grid)
{
    for (uint32_t node = 0; node < grid->count; node++) {
        const NavSquare *square = &grid->nodes[node];
        nav_grid_join(grid, node, NAV_PLUS_X, node + 1);
        nav_grid_join(grid, node, NAV_PLUS_Z, nav_grid_seek(grid, square->row + 1, square->column));
    }
    for (uint32_t node = 0; node < grid->count; node++)
        for (int way = 1; way < NAV_WAYS / 2; way += 2)
            if (nav_grid_across(grid, node, way) != NAV_NO_SQUARE)
                nav_grid_join_across(grid, node, way);
}

NavStatus nav_grid_graph_create_from_map(const uint8_t *areas, uint32_t columns, uint32_t rows,
                                         const NavGridSettings *settings, const NavAllocator *allocator,
                                         NavGridGraph **grid, NavError *error)
{
    NavStatus status = nav_grid_begin(settings, allocator, grid, error);
    if (status == NAV_OK)
        status = add_nodes(*grid, areas, columns, rows, error);
    if (status == NAV_OK)
        join_nodes(*grid);
    return nav_grid_finish(grid, status);
}
