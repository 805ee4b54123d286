/* A heightfield's nodes, as a structure of arrays.
 *
 * Nodes that are connected along X have consecutive numbers, and an unconnected sentinel lies before and
 * after each such row. So most work runs down plain arrays, which the compiler vectorises. */
#ifndef NAVCORE_BAKE_HEIGHTFIELD_NODES_H
#define NAVCORE_BAKE_HEIGHTFIELD_NODES_H

#include "base/memory.h"
#include "base/simd.h"
#include "geom/lattice.h"

enum {
    NAV_NO_NODE = -1
};

/* A node's slack: how far the mesh may lie from the ground there, in height units. */
enum {
    NAV_FLAT_SLACK = 70,
    NAV_SLOPE_SLACK = 300
};

typedef enum NavNodeFlags {
    NAV_NODE_ON_X_RUN = 1 << 0,
    NAV_NODE_ON_Z_RUN = 1 << 1, /* only where its connection does not say so; see nav_is_on_z_run() */
    NAV_NODE_IN_GAP = 1 << 2,   /* over a crack or a bevel */
} NavNodeFlags;

/* Each array has room for a block beyond `capacity`. */
typedef struct NavNodes {
    int32_t count, capacity;
    int32_t *y;
    int32_t *neighbours[NAV_SIDES]; /* a node, NAV_NO_NODE, or a nav_boundary_ref() */
    int32_t *next_in_column;
    uint16_t *slack_below, *slack_above;
    uint8_t *x, *z, *flags, *area;
} NavNodes;

bool nav_nodes_grow(NavPool *pool, NavNodes *nodes, int32_t extra);
/* Adds a node that is the same as another. There must be room. */
int32_t nav_nodes_add_copy(NavNodes *nodes, int32_t node);

static inline bool nav_nodes_reserve_more(NavPool *pool, NavNodes *nodes, int32_t extra)
{
    return extra <= nodes->capacity - nodes->count || nav_nodes_grow(pool, nodes, extra);
}

/* Valid only before nav_heightfield_fill_gaps(). */
static inline bool nav_is_on_z_run(const NavNodes *nodes, int32_t node)
{
    return nodes->neighbours[NAV_MINUS_Z][node] != NAV_NO_NODE || nodes->flags[node] & NAV_NODE_ON_Z_RUN;
}

static inline void nav_nodes_make_sentinel(NavNodes *nodes, int32_t node)
{
    for (int side = 0; side < NAV_SIDES; side++)
        nodes->neighbours[side][node] = NAV_NO_NODE;
    nodes->y[node] = INT32_MIN; /* far from any floor */
    nodes->next_in_column[node] = NAV_NO_NODE;
    nodes->slack_below[node] = nodes->slack_above[node] = NAV_SLOPE_SLACK;
    nodes->x[node] = nodes->z[node] = nodes->flags[node] = nodes->area[node] = 0;
}

/* There must be room. */
static inline int32_t nav_nodes_add_sentinel(NavNodes *nodes)
{
    NAV_ASSERT(nodes->count < nodes->capacity + NAV_SIMD_WIDTH);
    nav_nodes_make_sentinel(nodes, nodes->count);
    return nodes->count++;
}

#endif
