/* A tile's ground as a coarse grid of cells, stacked in columns like the spans of Recast's heightfield. There
 * is a cell wherever the middle of a column meets ground.
 *
 * The grid only tells the storeys apart and divides the work. It decides nothing about the shape of the mesh:
 * a cell's corners are within the agent's radius of its middle, so any point that is a radius from every
 * barrier has a cell, and any point of a cell that is that far from them is on ground.
 *
 * - rasterise.c makes the cells;
 * - seed.c chooses the floors from which the boundary is found;
 * - attach.c gives each the boundary's lines that are near it and on its storey;
 * - erode.c takes the agent's radius round the barriers out of each;
 * - pieces.c splits the rest by area, and by where the agent must crouch;
 * - regions.c joins what is left into regions. */
#ifndef NAVCORE_BAKE_HEIGHTFIELD_HEIGHTFIELD_H
#define NAVCORE_BAKE_HEIGHTFIELD_HEIGHTFIELD_H

#include "bake/boundary/boundary.h"
#include "mesh/tile-data.h"

enum {
    NAV_NO_CELL = -1,
    NAV_NO_REGION = -1,
    NAV_MAX_COLUMNS = UINT8_MAX, /* along a tile's side */
};

#define NAV_SLANTED UINT32_MAX

/* As a multiple of the radius. A barrier that just misses a square still tells that a way through it is
 * narrow. */
#define NAV_BARRIER_REACH 1.05
#define NAV_HALF_DIAGONAL 0.7072 /* of a unit square, rounded up */
/* How far apart columns are, as a fraction of the radius, where they must tell storeys apart on steep stairs
 * and slopes. */
#define NAV_FINE_SPACING 0.89

typedef struct NavCell {
    float y, rise_x, rise_z; /* at its middle */
    uint32_t floor;
    uint32_t barriers, standing, others; /* its lists of attachments */
    uint32_t first_edge, edge_count;     /* of its pieces; none if it is whole */
    int32_t neighbours[NAV_SIDES];
    int32_t region;
    uint8_t x, z;
    uint8_t area;        /* its label, if it is whole */
    uint8_t lines;       /* a bit for each NavLineKind that is attached */
    uint8_t sides;       /* a bit for each that its pieces touch */
    uint8_t lone_sides;  /* a bit for each where it and its neighbour are alone in their columns */
    uint8_t plain_sides; /* a bit for each where it and its neighbour are whole, and of one region and area */
    bool is_eroded;      /* wholly, or else it never had a mesh */
    bool is_steep : 1;   /* its middle is on a face that is no floor */
    bool is_bridged : 1; /* its middle is over a gap or a bevel */
} NavCell;

/* A line in a cell's list. Attachments count from 1, and 0 ends a list. */
typedef struct NavAttachment {
    uint32_t next;
    uint32_t line : 29, kind : 3;
} NavAttachment;

/* An edge of a convex piece of a cell, which is on its left. It is in lattice space. */
typedef struct NavPieceEdge {
    int32_t x[2], z[2];
    uint32_t line; /* if it runs along an axis: its place across that, times NAV_SIDES, plus the way that it
                      faces */
    uint8_t area;
} NavPieceEdge;

typedef struct NavHeightfield {
    NavPool *pool;
    const NavAgentLimits *limits;
    NavFaces *faces;
    NavBoundary *boundary;
    int32_t side; /* in cells */
    double spacing, per_metre;
    /* Two storeys are at least the agent's height apart, so ground within this of a height is on that storey.
     */
    float layer_reach;
    float steepest;           /* no cell rises more in a metre */
    double units;             /* of the lattice, in a metre */
    NAV_ARRAY(NavCell) cells; /* by row, then column, then from the top down */
    int32_t column_starts[NAV_MAX_COLUMNS + 1];
    NavIndexArray columns; /* each one's first cell */
    NAV_ARRAY(NavAttachment) attachments;
    NavIndexArray riser_bands; /* by cell, a bit for each band of heights in which a riser is near */
    NAV_ARRAY(NavPieceEdge) edges;

    /* A region is ground that does not overlap itself in plan. */
    NavIndexArray members, region_ends; /* the cells, region by region */
    int32_t region;                     /* the one that is being grown or given a mesh */

    NAV_ARRAY(struct NavHit) hits;
    NavIndexArray order;
    NAV_ARRAY(NavCell) added;
    NAV_ARRAY(float) numbers;
    NAV_ARRAY(struct NavBarrier) barriers;
    NAV_ARRAY(struct NavNearBarrier) near;
    NAV_ARRAY(struct NavPiece) pieces;
} NavHeightfield;

/* NAV_ERROR_LIMIT if a column has too many faces. `spacing` is as a fraction of the radius. */
NavStatus nav_heightfield_rasterise(NavHeightfield *field, double spacing);
/* Lists in the faces' `found` those, of the kinds up to `last`, whose boxes come within `margin` of the
 * middle of a column. */
size_t nav_find_faces_at_middles(const NavHeightfield *field, NavFaceKind last, double margin);
/* Has the boundary start from the floors of those cells that are not too alone to have a mesh. */
bool nav_heightfield_seed(NavHeightfield *field);
/* Once the boundary has been found, erodes the cells on floors that it did not reach. */
void nav_heightfield_erode_unreached(NavHeightfield *field);
/* Once the boundary has been found, makes cells on its bridges. */
bool nav_heightfield_add_bridges(NavHeightfield *field);
bool nav_heightfield_attach_lines(NavHeightfield *field);
/* Whether stairs climb so far within a cell that the next might be taken for another storey's. */
bool nav_heightfield_has_steep_stairs(const NavHeightfield *field);
bool nav_heightfield_erode(NavHeightfield *field);
bool nav_heightfield_find_regions(NavHeightfield *field);

/* Whether ground at a point near a cell is on the cell's storey, or else hidden from it by a barrier. */
bool nav_is_on_storey(const NavHeightfield *field, const NavCell *cell, NavVec3 point);

/* The spacing where it need not be fine. A cell's corners are then within a radius of its middle, with room
 * for half a gap. */
static inline double nav_widest_spacing(const NavAgentLimits *limits)
{
    return nav_max((0.995 - limits->max_gap / 2 / limits->radius) / NAV_HALF_DIAGONAL, NAV_FINE_SPACING);
}

/* The lattice coordinate at which a column starts. */
static inline int32_t nav_column_start(const NavHeightfield *field, int32_t index)
{
    return field->column_starts[index];
}

/* With a way of exactly the agent's width shut, no piece is a hairline. */
static inline double nav_erosion_radius(const NavAgentLimits *limits)
{
    return limits->radius * 1.0008;
}

/* Places along a seam are multiples of this, in lattice units: about a two-hundredth of the radius. Two tiles
 * then agree on them in spite of the difference in their arithmetic, and engines can tell them apart. */
static inline int32_t nav_seam_step(const NavHeightfield *field)
{
    int32_t step = 1;
    while (step < 0.0029 * field->limits->radius * field->units)
        step *= 2;
    return step;
}

static inline int32_t nav_round_on_seam(int32_t at, int32_t step)
{
    int32_t rounded = (at + step / 2) / step * step;
    return at % NAV_TILE_UNITS ? nav_min_int(nav_max_int(rounded, step), NAV_TILE_UNITS - step) : at;
}

static inline int32_t nav_lattice_height(const NavHeightfield *field, double y)
{
    return nav_round((y + field->faces->origin.y) * NAV_HEIGHT_UNITS);
}

static inline NavVec3 nav_lattice_to_tile(const NavHeightfield *field, NavVertex vertex)
{
    return (NavVec3){vertex.x / field->units, vertex.y * (1.0 / NAV_HEIGHT_UNITS) - field->faces->origin.y,
                     vertex.z / field->units};
}

static inline int32_t nav_column_at(const NavHeightfield *field, double metres)
{
    return (int32_t)nav_clamp(metres * field->per_metre, 0, field->side - 1);
}

/* How many columns have their middles before each place. */
static inline NavWide nav_columns_before(const NavHeightfield *field, NavWide metres)
{
    return nav_wide_ceil(nav_wide_clamp(metres * (float)field->per_metre - 0.5F, 0, (float)field->side));
}

static inline NavVec3 nav_cell_middle(const NavHeightfield *field, const NavCell *cell)
{
    return (NavVec3){(cell->x + 0.5) * field->spacing, cell->y, (cell->z + 0.5) * field->spacing};
}

/* The height of a cell's plane. */
static inline double nav_cell_height(const NavHeightfield *field, const NavCell *cell, double x, double z)
{
    NavVec3 middle = nav_cell_middle(field, cell);
    return cell->y + (x - middle.x) * cell->rise_x + (z - middle.z) * cell->rise_z;
}

/* The cell of a column that continues another's ground to within `reach` in height, or NAV_NO_CELL. */
static inline int32_t nav_heightfield_follow(const NavHeightfield *field, const NavCell *from, int32_t x,
                                             int32_t z, float reach)
{
    const uint32_t *column = &field->columns.items[z * field->side + x];
    float half = (float)field->spacing / 2, half_x = (float)(x - from->x) * half,
          half_z = (float)(z - from->z) * half;
    float least = reach;
    int32_t nearest = NAV_NO_CELL;
    for (uint32_t i = column[0]; i < column[1]; i++) {
        const NavCell *cell = &field->cells.items[i];
        float distance = fabsf(from->y - cell->y + half_x * (from->rise_x + cell->rise_x) +
                               half_z * (from->rise_z + cell->rise_z));
        nearest = distance < least ? (int32_t)i : nearest;
        least = distance < least ? distance : least;
    }
    return nearest;
}

/* The current region's cell in a column, or NAV_NO_CELL. */
static inline int32_t nav_find_in_region(const NavHeightfield *field, int32_t column)
{
    int32_t found = NAV_NO_CELL;
    for (uint32_t i = field->columns.items[column]; i < field->columns.items[column + 1]; i++)
        found = field->cells.items[i].region == field->region ? (int32_t)i : found;
    return found;
}

static inline const NavLine *nav_attached_line(const NavHeightfield *field, NavAttachment attachment)
{
    return &field->boundary->lines[attachment.kind].items[attachment.line];
}

#endif
