/* The floors of a tile as a graph: a node wherever a chain passes a crossing of the grid's lines, linked to
 * the nodes beside it or stopped by a barrier at the true place of the wall or ledge. */
#ifndef NAVCORE_BAKE_FIELD_H
#define NAVCORE_BAKE_FIELD_H

#include "bake/nodes.h"
#include "bake/profile.h"

/* Outlines lie on a coarser lattice, so that their vertices stay apart when an engine welds them. */
enum {
    NAV_OUTLINE_STEPS = 64,
    NAV_OUTLINE_UNITS = NAV_CELL_UNITS / NAV_OUTLINE_STEPS
};

/* The squared clearance given to a node beside a cell that is not whole. It is no round number, which a real
 * one often is. */
#define NAV_BROKEN 0.250001F

typedef struct NavBarrier {
    int32_t node;
    int32_t side;
    float distance; /* from the node, under one cell */
    float drift;    /* as nav_footing_drift() */
} NavBarrier;

/* The way from a node to the nearest barrier, in cells. */
typedef struct NavOffset {
    float x, z;
} NavOffset;

typedef struct NavCorner {
    int32_t node;
    NavOffset offset;
} NavCorner;

/* The area changes between a node and the next along an axis. */
typedef struct NavAreaChange {
    int32_t node;
    uint8_t axis, steps;
} NavAreaChange;

typedef struct NavField {
    NavPool *pool;
    const NavAgentLimits *limits;
    NavMargins *margins;
    int32_t side, apron;
    double edge_clearance; /* as nav_edge_clearance() */
    float reach;           /* in cells: clearances are measured up to this */
    NavNodes nodes;
    NAV_ARRAY(int32_t) columns;     /* each column's first node */
    bool has_storeys[NAV_MAX_SIDE]; /* by Z: some column of the row may have several nodes */
    NAV_ARRAY(NavBarrier) barriers;
    NAV_ARRAY(int32_t) gap_nodes;
    uint32_t areas; /* a bit for each that a node may have */
    NAV_ARRAY(NavAreaChange) area_changes;
    NAV_ARRAY(uint8_t) area_steps; /* by node and axis, if there are several areas */

    /* By node, from nav_field_measure_clearance(). */
    NAV_ARRAY(float) clearances;  /* squared */
    NAV_ARRAY(NavOffset) nearest; /* see nav_field_nearest() */
    NAV_ARRAY(uint8_t) is_open;   /* the agent fits, and the four cells round the node are whole */

    NAV_ARRAY(float) line_distances;
    NAV_ARRAY(NavCorner) corners;
} NavField;

bool nav_field_reset(NavField *field, const NavSlices *slices);
/* Adds the chains of one line. All lines along X come before any along Z. */
bool nav_field_add_chains(NavField *field, const NavProfile *profile, int32_t line);
/* Links the nodes of lines that run along a crack or a bevel, which only the lines across it can judge. */
bool nav_field_mend_gaps(NavField *field);
/* Fills in `area_steps`, once the nodes are all there. */
bool nav_field_place_area_changes(NavField *field);

/* Finds the corners of walls and ledges that lie inside cells. The barriers must have been measured. */
bool nav_field_find_corners(NavField *field, const NavSlices *slices);
bool nav_field_measure_clearance(NavField *field, const NavSlices *slices);

/* The node of a column nearest to a height, of those within `reach` height units. */
int32_t nav_field_find_node(const NavField *field, int32_t x, int32_t z, int32_t y, int32_t reach,
                            bool skips_z_chains);
/* There must be room in `nodes` for it and a spacer. */
int32_t nav_field_add_node(NavField *field, int32_t x, int32_t z, int32_t y);

/* The way to a node's nearest barrier, or to a place out of reach. */
static inline NavOffset nav_field_nearest(const NavField *field, int32_t node)
{
    float reach = field->reach;
    float clearance = field->clearances.items[node];
    return clearance < reach * reach && clearance != NAV_BROKEN ? field->nearest.items[node]
                                                                : (NavOffset){2 * reach, 0};
}

static inline int32_t *nav_field_column(const NavField *field, int32_t x, int32_t z)
{
    return &field->columns.items[z * field->side + x];
}

static inline bool nav_field_has_many_areas(const NavField *field)
{
    return (field->areas & (field->areas - 1)) != 0;
}

static inline int32_t nav_barrier_link(size_t barrier)
{
    return -2 - (int32_t)barrier;
}

static inline size_t nav_barrier_index(int32_t link)
{
    return (size_t)(-2 - link);
}

static inline const NavBarrier *nav_field_barrier(const NavField *field, int32_t link)
{
    return link < NAV_NO_NODE ? &field->barriers.items[nav_barrier_index(link)] : NULL;
}

/* Follows a link, and stays negative once one is missing. */
static inline int32_t nav_field_step(const NavField *field, int32_t node, int side)
{
    return node < 0 ? NAV_NO_NODE : field->nodes.links[side][node];
}

#endif
