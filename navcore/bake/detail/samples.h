/* The points of a region's ground that its detail mesh may need, column by column. */
#ifndef NAVCORE_BAKE_DETAIL_SAMPLES_H
#define NAVCORE_BAKE_DETAIL_SAMPLES_H

#include "bake/heightfield/heightfield.h"

enum {
    NAV_NO_SAMPLE = -1
};

/* Places are in lattice space, and heights in tile space. */
typedef struct NavSamples {
    NAV_ARRAY(float) x, y, z;
    NAV_ARRAY(float) slacks; /* how far the mesh may be from each; infinite once it has been used */
    NavIndexArray ends;      /* twice the break line that each is an end of, plus 1 for the last end */
    NavIndexArray starts;    /* for each column of a box round the region, its first */
    int32_t first_x, first_z, columns, rows;
    size_t count, room;
} NavSamples;

/* The sample that a triangle misses by most beyond its slack, or NAV_NO_SAMPLE. It may lie a lattice unit
 * outside. */
int32_t nav_find_worst_sample(const NavSamples *samples, const NavHeightfield *field,
                              const NavVertex corners[3]);

#endif
