#include "query/grid/graph.h"

#include "base/error.h"
#include "base/sets.h"
#include "base/sort.h"

void nav_grid_settings_init(NavGridSettings *settings, size_t size)
{
    NavGridSettings defaults = {.node_size = 1, .neighbours = NAV_WAYS, .obstacles_block = 1};
    nav_write_sized(settings, size, &defaults, sizeof defaults);
}

static NavStatus check_settings(const NavGridSettings *settings, NavError *error)
{
    if (!(settings->node_size >= NAV_MIN_NODE_SIZE && settings->node_size <= NAV_MAX_NODE_SIZE))
        return nav_fail(error, NAV_ERROR_INVALID, "node_size must be from %g to %g, not %.7g",
                        NAV_MIN_NODE_SIZE, NAV_MAX_NODE_SIZE, settings->node_size);
    if (settings->neighbours != NAV_SIDES && settings->neighbours != NAV_WAYS)
        return nav_fail(error, NAV_ERROR_INVALID, "neighbours must be 4 or 8");
    if (settings->obstacles_block > 1)
        return nav_fail(error, NAV_ERROR_INVALID, "obstacles_block must be 0 or 1");
    return settings->reserved == 0 ? NAV_OK : nav_fail(error, NAV_ERROR_INVALID, "reserved must be 0");
}

NavStatus nav_grid_begin(const NavGridSettings *settings, const NavAllocator *allocator, NavGridGraph **grid,
                         NavError *error)
{
    *grid = NULL;
    if (!settings || settings->size < sizeof settings->size)
        return nav_fail(error, NAV_ERROR_INVALID, "size is not set: start from nav_grid_settings_defaults()");
    NavGridSettings whole = nav_grid_settings_defaults();
    nav_read_sized(&whole, sizeof whole, settings);
    NavStatus status = check_settings(&whole, error);
    if (status != NAV_OK)
        return status;
    *grid = nav_pool_create(allocator, sizeof **grid);
    if (!*grid)
        return nav_fail_memory(error);
    atomic_init(&(*grid)->references, 1);
    (*grid)->settings = whole;
    return NAV_OK;
}

NavStatus nav_grid_check_count(double count, NavError *error)
{
    if (count <= NAV_MAX_GRID_NODES)
        return NAV_OK;
    return nav_fail(error, NAV_ERROR_LIMIT, "the grid would have about %.0f nodes, and the limit is %d",
                    count, NAV_MAX_GRID_NODES);
}

NavStatus nav_grid_reserve(NavGridGraph *grid, size_t count, NavError *error)
{
    NavStatus status = nav_grid_check_count((double)count, error);
    if (status != NAV_OK)
        return status;
    grid->nodes = nav_pool_allocate(&grid->pool, count, sizeof *grid->nodes);
    grid->islands = nav_pool_allocate(&grid->pool, count, sizeof *grid->islands);
    return grid->nodes && grid->islands ? NAV_OK : nav_fail_memory(error);
}

void nav_grid_add(NavGridGraph *grid, int32_t row, int32_t column, int32_t height, uint32_t area)
{
    NAV_ASSERT(area < NAV_MAX_AREAS);
    grid->nodes[grid->count++] =
        (NavGridNodeData){row,
                          column,
                          height,
                          {NAV_NO_GRID_NODE, NAV_NO_GRID_NODE, NAV_NO_GRID_NODE, NAV_NO_GRID_NODE},
                          (uint8_t)area,
                          0,
                          0};
    grid->areas |= 1U << area;
}

static void open_way(NavGridGraph *grid, uint32_t node, int way, uint32_t other)
{
    grid->nodes[node].ways |= (uint8_t)(1 << way);
    grid->nodes[other].ways |= (uint8_t)(1 << nav_way_back(way));
}

bool nav_grid_join(NavGridGraph *grid, uint32_t node, int side, uint32_t other)
{
    if (other >= grid->count)
        return false;
    NavGridNodeData *here = &grid->nodes[node], *there = &grid->nodes[other];
    if (there->column != here->column + nav_side_x(side) || there->row != here->row + nav_side_z(side) ||
        there->beside[nav_opposite(side)] != NAV_NO_GRID_NODE)
        return false;
    here->beside[side] = other;
    there->beside[nav_opposite(side)] = node;
    open_way(grid, node, 2 * side, other);
    return true;
}

uint32_t nav_grid_across(const NavGridGraph *grid, uint32_t node, int way)
{
    int before = nav_side_before(way), after = nav_side_after(way);
    uint32_t one = grid->nodes[node].beside[before], other = grid->nodes[node].beside[after];
    if (grid->settings.neighbours != NAV_WAYS || one == NAV_NO_GRID_NODE || other == NAV_NO_GRID_NODE)
        return NAV_NO_GRID_NODE;
    uint32_t across = grid->nodes[one].beside[after];
    return across == grid->nodes[other].beside[before] ? across : NAV_NO_GRID_NODE;
}

void nav_grid_join_across(NavGridGraph *grid, uint32_t node, int way)
{
    open_way(grid, node, way, nav_grid_step(grid, node, way));
}

/* Diagonals join nothing that is not joined without them. */
static void find_islands(NavGridGraph *grid)
{
    nav_sets_init(grid->islands, grid->count);
    for (uint32_t node = 0; node < grid->count; node++)
        for (int side = NAV_PLUS_X; side <= NAV_PLUS_Z; side++)
            if (grid->nodes[node].beside[side] != NAV_NO_GRID_NODE)
                nav_sets_join(grid->islands, node, grid->nodes[node].beside[side]);
    nav_sets_number(grid->islands, grid->count);
}

NavStatus nav_grid_finish(NavGridGraph **grid, NavStatus status)
{
    if (status == NAV_OK) {
        find_islands(*grid);
        nav_grid_find_turns_ahead(*grid);
    } else {
        nav_grid_graph_unref(*grid);
        *grid = NULL;
    }
    return status;
}

uint32_t nav_grid_seek(const NavGridGraph *grid, int32_t row, int32_t column)
{
    const NavGridNodeData *nodes = grid->nodes;
    size_t i;
    NAV_LOWER_BOUND(i, grid->count, nodes[i].row < row || (nodes[i].row == row && nodes[i].column < column));
    return (uint32_t)i;
}

NavGridGraph *nav_grid_graph_ref(NavGridGraph *grid)
{
    if (grid)
        atomic_fetch_add(&grid->references, 1);
    return grid;
}

void nav_grid_graph_unref(NavGridGraph *grid)
{
    if (grid && atomic_fetch_sub(&grid->references, 1) == 1)
        nav_pool_clear(&grid->pool);
}

void nav_grid_graph_get_settings(const NavGridGraph *grid, NavGridSettings *settings)
{
    nav_write_sized(settings, settings->size, &grid->settings, sizeof grid->settings);
}

size_t nav_grid_graph_node_count(const NavGridGraph *grid)
{
    return grid->count;
}

NavGridNode nav_grid_graph_node(const NavGridGraph *grid, size_t node)
{
    return (NavGridNode){nav_grid_position(grid, (uint32_t)node), grid->nodes[node].area,
                         grid->nodes[node].ways};
}
