/* Reads the grid graph. */
#include "asset/reader.h"

#include "query/grid/graph.h"

static bool is_after(const NavGridNodeData *a, const NavGridNodeData *b)
{
    if (a->row != b->row)
        return a->row > b->row;
    return a->column != b->column ? a->column > b->column : a->height > b->height;
}

static void take_node(NavReader *reader, NavGridGraph *grid)
{
    NavGridNodeData node = {0};
    node.column = (int32_t)nav_take_word(reader);
    node.height = (int32_t)nav_take_word(reader);
    node.row = (int32_t)nav_take_word(reader);
    node.area = (uint8_t)nav_take_number(reader, 1);
    if (nav_max(fabs((double)node.row), fabs((double)node.column)) * grid->settings.node_size >
        2 * NAV_MAX_PLAN_COORDINATE)
        nav_reader_refuse(reader, "a node of the grid is too far from the origin");
    else if (node.area >= NAV_MAX_AREAS || !nav_grid_admits(grid, node.area))
        nav_reader_refuse(reader, "a node of the grid has an area that it cannot have");
    else if (grid->count > 0 && !is_after(&node, &grid->nodes[grid->count - 1]))
        nav_reader_refuse(reader, "the grid's nodes are out of order");
    else
        nav_grid_add(grid, node.row, node.column, node.height, node.area);
}

static void take_sides(NavReader *reader, NavGridGraph *grid, uint32_t node)
{
    for (int side = NAV_PLUS_X; side <= NAV_PLUS_Z; side++) {
        uint32_t other = nav_take_word(reader);
        if (other != NAV_NO_GRID_NODE && !nav_grid_join(grid, node, side, other))
            nav_reader_refuse(reader, "a node of the grid is joined to one that is not its neighbour");
    }
}

static void take_diagonals(NavReader *reader, NavGridGraph *grid, uint32_t node)
{
    uint64_t ways = nav_take_number(reader, 1);
    for (int way = 0; ways >> way != 0; way++) {
        if (!(ways >> way & 1))
            continue;
        if (NAV_STORED_DIAGONALS >> way & 1 && nav_grid_across(grid, node, way) != NAV_NO_GRID_NODE)
            nav_grid_join_across(grid, node, way);
        else
            nav_reader_refuse(reader, "a node of the grid has a diagonal that it cannot have");
    }
}

static void take_nodes(NavReader *reader, NavGridGraph *grid)
{
    size_t count = reader->input.data ? nav_take_count(reader, NAV_GRID_NODE_SIZE) : 0;
    if (count > NAV_MAX_GRID_NODES)
        nav_reader_refuse(reader, "the grid has more nodes than the limit");
    else
        nav_reader_has_memory(reader, nav_grid_reserve(grid, count, NULL) == NAV_OK);
    for (uint32_t node = 0; node < count && reader->status == NAV_OK; node++)
        take_node(reader, grid);
    for (uint32_t node = 0; node < count && reader->status == NAV_OK; node++)
        take_sides(reader, grid, node);
    for (uint32_t node = 0; node < count && reader->status == NAV_OK; node++)
        take_diagonals(reader, grid, node);
}

void nav_read_grid(NavReader *reader, NavBytes record)
{
    NavGridGraph **grid = &reader->asset->grid;
    NavGridSettings settings = nav_grid_settings_defaults();
    nav_read_struct(reader, record, nav_grid_fields, &settings);
    reader->input = nav_find_field(reader, record, "nodes");
    nav_asset_set_grid(reader->asset, NULL); /* the last one counts */
    nav_reader_accept(reader, nav_grid_begin(&settings, &reader->scratch.allocator, grid, &reader->fault));
    if (reader->status == NAV_OK)
        take_nodes(reader, *grid);
    nav_take_end(reader);
    nav_grid_finish(grid, reader->status);
}
