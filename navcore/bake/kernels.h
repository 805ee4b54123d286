/* The bake's innermost loops. Each has a scalar and a vector form, which give the same answers. */
#ifndef NAVCORE_BAKE_KERNELS_H
#define NAVCORE_BAKE_KERNELS_H

#include <navcore/base.h>

/* A kernel may read this many items past the end of an array, and write as many past the end of a result. */
enum {
    NAV_LANES = 8
};

typedef struct NavBox {
    float start, end, low, high;
} NavBox;

typedef struct NavBoxes {
    float *start, *end, *low, *high;
    size_t count;
} NavBoxes;

/* A row of heights that should lie between `low` and `high`. */
typedef struct NavHeightRow {
    const float *low, *high;
    int32_t count;
    float first, rise; /* the height at i is first + i * rise */
} NavHeightRow;

typedef struct NavKernels {
    /* Lists the boxes that touch `box`, in order. Returns how many there are. */
    size_t (*find_touching)(const NavBoxes *boxes, NavBox box, uint32_t *found);
    /* How far the worst height lies outside its bounds, or 0. */
    float (*worst_excess)(const NavHeightRow *row);
} NavKernels;

const NavKernels *nav_kernels_scalar(void);
/* NULL if this processor has no vector form. */
const NavKernels *nav_kernels_vector(void);

static inline float nav_excess_at(const NavHeightRow *row, int32_t i)
{
    float height = row->first + (float)i * row->rise;
    float below = row->low[i] - height, above = height - row->high[i];
    return below > above ? below : above;
}

#endif
