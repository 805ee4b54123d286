/* The nodes of a grid graph, and how they are joined. */
#ifndef NAVCORE_QUERY_GRID_GRAPH_H
#define NAVCORE_QUERY_GRID_GRAPH_H

#include "base/memory.h"
#include "geom/lattice.h"

#include <navcore/grid.h>
#include <stdatomic.h>

#define NAV_NO_GRID_NODE UINT32_MAX

/* A way is a direction, in eighths of a turn. The way of a NavSide is twice that, and odd ways are
 * diagonals. */
enum {
    NAV_WAYS = 8
};

typedef struct NavGridNodeData {
    int32_t row, column;
    int32_t height; /* in height units */
    uint32_t beside[NAV_SIDES];
    uint8_t area, ways;
    uint8_t turns_ahead; /* a bit for each side toward which a jump point lies */
} NavGridNodeData;

struct NavGridGraph {
    NavPool pool;
    atomic_size_t references;
    NavGridSettings settings;
    NavGridNodeData *nodes; /* by row, then column, then height */
    uint32_t *islands;
    uint32_t count;
    uint32_t areas; /* a bit for each area id that a node has */
};

/* Makes a grid with no nodes yet, if the settings are good. */
NavStatus nav_grid_begin(const NavGridSettings *settings, const NavAllocator *allocator, NavGridGraph **grid,
                         NavError *error);
NavStatus nav_grid_check_count(double count, NavError *error);
/* Makes room for all the nodes, which are then added in order. */
NavStatus nav_grid_reserve(NavGridGraph *grid, size_t count, NavError *error);
void nav_grid_add(NavGridGraph *grid, int32_t row, int32_t column, int32_t height, uint32_t area);
/* Joins two nodes both ways. False unless they are side by side, and `other` is still free on that side. */
bool nav_grid_join(NavGridGraph *grid, uint32_t node, int side, uint32_t other);
/* The node on a diagonal, if both ways round lead to it, or NAV_NO_GRID_NODE. */
uint32_t nav_grid_across(const NavGridGraph *grid, uint32_t node, int way);
/* nav_grid_across() must have given a node. */
void nav_grid_join_across(NavGridGraph *grid, uint32_t node, int way);
void nav_grid_find_turns_ahead(NavGridGraph *grid);
/* Readies the grid for searches if `status` is NAV_OK, or else drops the grid. Gives the status back. */
NavStatus nav_grid_finish(NavGridGraph **grid, NavStatus status);

/* The first node at or after a square in the nodes' order, or their count. */
uint32_t nav_grid_seek(const NavGridGraph *grid, int32_t row, int32_t column);

static inline bool nav_grid_admits(const NavGridGraph *grid, uint32_t area)
{
    return area != NAV_AREA_NOT_WALKABLE && !(grid->settings.blocked >> area & 1);
}

/* The sides that a diagonal lies between. For a straight way both are its own. */
static inline int nav_side_before(int way)
{
    return way / 2;
}

static inline int nav_side_after(int way)
{
    return (way + 1) / 2 % NAV_SIDES;
}

static inline int nav_way_back(int way)
{
    return (way + NAV_WAYS / 2) % NAV_WAYS;
}

/* The node must have that way. */
static inline uint32_t nav_grid_step(const NavGridGraph *grid, uint32_t node, int way)
{
    uint32_t next = grid->nodes[node].beside[nav_side_before(way)];
    NAV_ASSERT(next != NAV_NO_GRID_NODE);
    return way & 1 ? grid->nodes[next].beside[nav_side_after(way)] : next;
}

/* In nodes. */
static inline double nav_step_length(int way)
{
    return way & 1 ? sqrt(2) : 1;
}

static inline NavVec3 nav_grid_position(const NavGridGraph *grid, uint32_t node)
{
    const NavGridNodeData *square = &grid->nodes[node];
    return (NavVec3){(square->column + 0.5) * grid->settings.node_size,
                     (double)square->height / NAV_HEIGHT_UNITS,
                     (square->row + 0.5) * grid->settings.node_size};
}

#endif
