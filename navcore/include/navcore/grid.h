/* A graph of square nodes, for top-down and tile games. It is immutable and reference-counted. */
#ifndef NAVCORE_GRID_H
#define NAVCORE_GRID_H

#include "query.h"

NAV_BEGIN_DECLS

#define NAV_MIN_NODE_SIZE 0.05
#define NAV_MAX_NODE_SIZE 100.0

typedef struct NavGridGraph NavGridGraph;

/* To make a grid with more is NAV_ERROR_LIMIT. */
enum {
    NAV_MAX_GRID_NODES = 1 << 22
};

/* Start from nav_grid_settings_defaults(). */
typedef struct NavGridSettings {
    size_t size;
    double node_size;         /* 0.05 to 100 m; default 1. Nodes lie between the world's multiples of it */
    uint32_t neighbours;      /* 4 or 8, the default. A diagonal never cuts a corner */
    uint32_t blocked;         /* a bit for each area that has no nodes */
    uint32_t obstacles_block; /* 0 or 1, the default: whether a query heeds a carved mesh */
    uint32_t reserved;        /* 0 */
} NavGridSettings;

NAV_API void nav_grid_settings_init(NavGridSettings *settings, size_t size);

static inline NavGridSettings nav_grid_settings_defaults(void)
{
    NavGridSettings settings;
    nav_grid_settings_init(&settings, sizeof settings);
    return settings;
}

/* Puts a node wherever the middle of a square is on the mesh, on each storey, and joins those that can be
 * walked straight between. Either may miss the mesh by 0.6 of its cell size. Links are not used. */
NAV_API NavStatus nav_grid_graph_create(NavMesh *mesh, const NavGridSettings *settings,
                                        const NavAllocator *allocator, NavGridGraph **grid, NavError *error);
/* A flat grid from the origin toward +X and +Z. `areas` has one for each square, row by row, and Not Walkable
 * has no node. */
NAV_API NavStatus nav_grid_graph_create_from_map(const uint8_t *areas, uint32_t columns, uint32_t rows,
                                                 const NavGridSettings *settings,
                                                 const NavAllocator *allocator, NavGridGraph **grid,
                                                 NavError *error);
NAV_API NavGridGraph *nav_grid_graph_ref(NavGridGraph *grid);
NAV_API void nav_grid_graph_unref(NavGridGraph *grid);
/* Overwrites initialised `settings`. */
NAV_API void nav_grid_graph_get_settings(const NavGridGraph *grid, NavGridSettings *settings);

typedef struct NavGridNode {
    NavVec3 position;
    uint32_t area;
    uint32_t ways; /* a bit for each neighbour that it is joined to: +X, then round by eighths toward +Z */
} NavGridNode;

NAV_API size_t nav_grid_graph_node_count(const NavGridGraph *grid);
NAV_API NavGridNode nav_grid_graph_node(const NavGridGraph *grid, size_t node);

/* As nav_query_path(), with the query's filter, from node to node: each end snaps to a node whose square is
 * within `snap_distance`. A step costs its length in plan times the mean of its two nodes' costs. If
 * obstacles block and the query's mesh is carved, a node or a step that has lost its ground is blocked. */
NAV_API NavStatus nav_query_grid_path(NavQuery *query, const NavGridGraph *grid, NavVec3 from, NavVec3 to,
                                      double snap_distance, NavPath *path, NavError *error);

NAV_END_DECLS

#endif
