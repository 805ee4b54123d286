/* The bake's three innermost loops. Each has a scalar and an AVX2 form, chosen at run time. Fused
 * multiply-add is off, so that both give the same answers.
 *
 * A scanline's boxes change from each line to the next, so they are scanned in bulk rather than indexed. */
#ifndef NAVCORE_BAKE_KERNELS_H
#define NAVCORE_BAKE_KERNELS_H

#include "base/simd.h"
#include "geom/lattice.h"

/* A kernel may read NAV_SIMD_WIDTH items past the end of an array, and write as many past the end of a
 * result. */

enum {
    NAV_TILE_NODES = NAV_TILE_CELLS + 1
};

typedef struct NavBox {
    float start, end, low, high;
} NavBox;

typedef struct NavBoxes {
    float *start, *end, *low, *high;
    size_t count;
} NavBoxes;

enum {
    NAV_BATCH_SIZE = 64
};

typedef uint32_t NavBatchWords[NAV_BATCH_SIZE];

/* A range of boxes, and how far to raise their tops. */
typedef struct NavBatch {
    uint32_t first, count;
    float height;
} NavBatch;

/* A triangle over a tile's nodes, whose heights should lie between `lows` and `highs`. */
typedef struct NavDetailTriangle {
    const float *lows, *highs; /* by grid point */
    NavVec3 corners[3];        /* in cells, in order of Z */
    double rise_x, rise_z;
    double drifts[3]; /* X for each Z along the lower edge, the upper one and the longest */
} NavDetailTriangle;

/* The nodes of one row that such a triangle holds. */
typedef struct NavHeightRow {
    int32_t point, count;
    float first; /* the height at i is first + i * rise_x */
} NavHeightRow;

typedef struct NavKernels {
    /* Lists the boxes that touch `box`, in order. Returns how many there are. */
    size_t (*find_touching)(const NavBoxes *boxes, NavBox box, uint32_t *found);
    /* Finds the other boxes that touch each box of a batch once it is raised: bit k of words[w][i] says that
     * box 32 w + k touches box i of the batch. Returns a bit for each of the batch that any touches. */
    uint64_t (*mark_touching)(const NavBoxes *boxes, NavBatch batch, NavBatchWords *words);
    /* The first of the grid points where the height lies farthest outside its bounds, or -1. */
    int32_t (*find_worst_point)(const NavDetailTriangle *plane);
} NavKernels;

const NavKernels *nav_kernels_scalar(void);
/* NULL if this processor has no vector form. */
const NavKernels *nav_kernels_vector(void);

static inline size_t nav_word_count(const NavBoxes *boxes)
{
    return (boxes->count + 31) / 32;
}

/* Where a row enters and leaves the triangle, widened by far more than rounding and by less than any true
 * distance from a node to an edge. */
static inline void nav_detail_row_range(const NavDetailTriangle *plane, double z, double *from, double *to)
{
    const NavVec3 *p = plane->corners;
    double one = p[0].x + (z - p[0].z) * plane->drifts[2];
    double other = p[1].x + (z - p[1].z) * plane->drifts[z >= p[1].z];
    *from = nav_min(one, other) - 1e-11;
    *to = nav_max(one, other) + 1e-11;
}

/* `x` and `last` are the first and last nodes in that range. */
static inline NavHeightRow nav_detail_row(const NavDetailTriangle *plane, double z, double x, double last)
{
    NavVec3 origin = plane->corners[0];
    return (NavHeightRow){
        (int32_t)(z * NAV_TILE_NODES + x), (int32_t)(last - x) + 1,
        (float)(origin.y + (x - origin.x) * plane->rise_x + (z - origin.z) * plane->rise_z)};
}

#endif
