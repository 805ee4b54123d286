/* A tile's floors as a graph, like Recast's compact heightfield. There is a node wherever a span run passes a
 * grid point, which is where two scanlines cross. On each side a node is connected to its neighbour, or else
 * ends at a boundary sample: the true position of the wall or ledge on that scanline. */
#ifndef NAVCORE_BAKE_HEIGHTFIELD_HEIGHTFIELD_H
#define NAVCORE_BAKE_HEIGHTFIELD_HEIGHTFIELD_H

#include "bake/heightfield/nodes.h"
#include "bake/scanline/scanline.h"

/* Contours lie on a coarser lattice, so that their vertices stay apart when an engine welds them. */
enum {
    NAV_CONTOUR_STEPS = 64,
    NAV_CONTOUR_UNITS = NAV_CELL_UNITS / NAV_CONTOUR_STEPS
};

/* The squared clearance given to a node beside a cell that lacks a node. It is no round number, as a real
 * clearance often is. */
#define NAV_BROKEN_CELL_CLEARANCE 0.250001F

typedef struct NavBoundarySample {
    int32_t node;
    int32_t side;
    float distance; /* from the node, under one cell */
    float drift;    /* as nav_span_drift() */
} NavBoundarySample;

/* The offset from a node to the nearest boundary, in cells. It is in floats, unlike a NavVec2, as every node
 * has one. */
typedef struct NavOffset {
    float x, z;
} NavOffset;

typedef struct NavWallCorner {
    int32_t node;
    NavOffset offset;
} NavWallCorner;

/* The area changes between a node and the next along an axis. */
typedef struct NavAreaChange {
    int32_t node;
    uint8_t axis, steps;
} NavAreaChange;

typedef struct NavHeightfield {
    NavPool *pool;
    const NavAgentLimits *limits;
    NavMargins *margins;
    int32_t side, padding;
    double erosion_radius; /* as nav_erosion_radius() */
    float reach;           /* in cells: clearances are measured up to this */
    NavNodes nodes;
    NAV_ARRAY(int32_t) columns;     /* each column's first node */
    bool has_storeys[NAV_MAX_SIDE]; /* by Z: some column of the row may have several nodes */
    NAV_ARRAY(NavBoundarySample) boundary;
    NAV_ARRAY(int32_t) gap_nodes;
    uint32_t areas; /* a bit for each area id that a node may have */
    NAV_ARRAY(NavAreaChange) area_changes;
    NAV_ARRAY(uint8_t) area_steps; /* by node and axis, if there are several areas */

    /* By node, from nav_heightfield_erode(). */
    NAV_ARRAY(float) clearances;  /* squared */
    NAV_ARRAY(NavOffset) nearest; /* see nav_heightfield_nearest() */
    NAV_ARRAY(uint8_t)
    is_open; /* not eroded: the agent fits, and its four cells have all their nodes */

    NAV_ARRAY(float) line_distances;
    NAV_ARRAY(NavWallCorner) corners;
} NavHeightfield;

bool nav_heightfield_reset(NavHeightfield *field, const NavSlices *slices);
/* Adds the runs of one line. All lines along X come before any along Z. */
bool nav_heightfield_add_runs(NavHeightfield *field, const NavScanline *scanline, int32_t line);
/* Connections the nodes of lines that run along a crack or a bevel, which only the lines across it can
 * judge. */
bool nav_heightfield_fill_gaps(NavHeightfield *field);
/* Fills in `area_steps`, once the nodes are all there. */
bool nav_heightfield_place_area_changes(NavHeightfield *field);

/* Finds the corners of walls and ledges that lie inside cells. The distances to the boundary samples must be
 * known. */
bool nav_heightfield_find_corners(NavHeightfield *field, const NavSlices *slices);
bool nav_heightfield_erode(NavHeightfield *field, const NavSlices *slices);

/* The node of a column nearest to a height, of those within `reach` height units. */
int32_t nav_heightfield_find_node(const NavHeightfield *field, int32_t x, int32_t z, int32_t y, int32_t reach,
                                  bool skips_z_runs);
/* There must be room in `nodes` for it and a sentinel. */
int32_t nav_heightfield_add_node(NavHeightfield *field, int32_t x, int32_t z, int32_t y);

/* The offset to a node's nearest boundary, or to a point out of reach. */
static inline NavOffset nav_heightfield_nearest(const NavHeightfield *field, int32_t node)
{
    float reach = field->reach;
    float clearance = field->clearances.items[node];
    return clearance < reach * reach && clearance != NAV_BROKEN_CELL_CLEARANCE ? field->nearest.items[node]
                                                                               : (NavOffset){2 * reach, 0};
}

static inline int32_t *nav_heightfield_column(const NavHeightfield *field, int32_t x, int32_t z)
{
    return &field->columns.items[z * field->side + x];
}

static inline bool nav_heightfield_has_many_areas(const NavHeightfield *field)
{
    return (field->areas & (field->areas - 1)) != 0;
}

static inline int32_t nav_boundary_ref(size_t sample)
{
    return -2 - (int32_t)sample;
}

static inline size_t nav_boundary_index(int32_t neighbour)
{
    return (size_t)(-2 - neighbour);
}

static inline const NavBoundarySample *nav_heightfield_sample_at(const NavHeightfield *field,
                                                                 int32_t neighbour)
{
    return neighbour < NAV_NO_NODE ? &field->boundary.items[nav_boundary_index(neighbour)] : NULL;
}

/* The neighbour on one side, or a negative value. A negative node gives NAV_NO_NODE, so calls can be
 * nested. */
static inline int32_t nav_neighbour_node(const NavHeightfield *field, int32_t node, int side)
{
    return node < 0 ? NAV_NO_NODE : field->nodes.neighbours[side][node];
}

#endif
