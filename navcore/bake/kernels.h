/* The bake's innermost loops. Each has a scalar and a vector form, which give the same answers. */
#ifndef NAVCORE_BAKE_KERNELS_H
#define NAVCORE_BAKE_KERNELS_H

#include "base/blocks.h"
#include "geom/lattice.h"

/* A kernel may read NAV_BLOCK items past the end of an array, and write as many past the end of a result. */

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

/* Some boxes in a row, and how far their tops are raised. */
typedef struct NavBatch {
    uint32_t first, count;
    float height;
} NavBatch;

/* A triangle over a tile's nodes, whose heights should lie between `lows` and `highs`. */
typedef struct NavPatchOfGround {
    const float *lows, *highs; /* by place */
    NavVec3 corners[3];        /* in cells, in order of Z */
    double rise_x, rise_z;
    double drifts[3]; /* X for each Z along the lower edge, the upper one and the longest */
} NavPatchOfGround;

/* The nodes of one row that such a triangle holds. */
typedef struct NavHeightRow {
    int32_t place, count;
    float first; /* the height at i is first + i * rise_x */
} NavHeightRow;

typedef struct NavKernels {
    /* Lists the boxes that touch `box`, in order. Returns how many there are. */
    size_t (*find_touching)(const NavBoxes *boxes, NavBox box, uint32_t *found);
    /* Finds the other boxes that touch each box of a batch once it is raised: bit k of words[w][i] says that
     * box 32 w + k touches box i of the batch. Returns a bit for each of the batch that any touches. */
    uint64_t (*mark_touching)(const NavBoxes *boxes, NavBatch batch, NavBatchWords *words);
    /* The first of the places where the height lies farthest outside its bounds, or -1. */
    int32_t (*find_worst_place)(const NavPatchOfGround *patch);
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
static inline void nav_patch_span(const NavPatchOfGround *patch, double z, double *from, double *to)
{
    const NavVec3 *p = patch->corners;
    double one = p[0].x + (z - p[0].z) * patch->drifts[2];
    double other = p[1].x + (z - p[1].z) * patch->drifts[z >= p[1].z];
    *from = nav_min(one, other) - 1e-11;
    *to = nav_max(one, other) + 1e-11;
}

/* `x` and `last` are that span's first and last nodes. */
static inline NavHeightRow nav_patch_row(const NavPatchOfGround *patch, double z, double x, double last)
{
    NavVec3 origin = patch->corners[0];
    return (NavHeightRow){
        (int32_t)(z * NAV_TILE_NODES + x), (int32_t)(last - x) + 1,
        (float)(origin.y + (x - origin.x) * patch->rise_x + (z - origin.z) * patch->rise_z)};
}

#endif
