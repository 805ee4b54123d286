/* The floor whose candidates are being listed. */
#ifndef NAVCORE_BAKE_BOUNDARY_FLOOR_H
#define NAVCORE_BAKE_BOUNDARY_FLOOR_H

#include "bake/boundary/boundary.h"

typedef struct NavFloor {
    NavBoundary *boundary;
    const NavFace *face;
    uint32_t index;
    /* Each edge's unit normal toward the inside, and how far along that it is from the first corner. */
    float normal_x[NAV_FACE_CORNERS], normal_z[NAV_FACE_CORNERS], offsets[NAV_FACE_CORNERS];
    uint32_t open;       /* a bit for each edge beyond which no floor simply goes on */
    bool is_under_floor; /* in part, perhaps */
} NavFloor;

/* The heights, above a floor, between which faces matter to it. */
typedef struct NavSlab {
    NavWide low, high;
} NavSlab;

/* Adds the lines of the boundary's `neighbours` to its `candidates`, or at once to its lines for a volume. */
bool nav_offer_silhouettes(const NavFloor *floor);

static inline NavSlab nav_slab_for(const NavBoundary *boundary, NavWideInt ids)
{
    NavMask is_volume = nav_are_volumes(ids);
    return (NavSlab){
        nav_select(is_volume, nav_wide((float)-NAV_VOLUME_TOLERANCE), nav_wide((float)NAV_HEIGHT_EPSILON)),
        nav_select(is_volume, nav_wide((float)NAV_VOLUME_TOLERANCE), nav_wide(boundary->floats.height))};
}

/* Of one corner of each face, above a floor's plane. */
static inline NavWide nav_heights_above(const NavFace *floor, const NavWideFaces *wide, int corner)
{
    return wide->y[corner] - floor->y[0] -
           (floor->rise_x * (wide->x[corner] - floor->x[0]) +
            floor->rise_z * (wide->z[corner] - floor->z[0]));
}

#endif
