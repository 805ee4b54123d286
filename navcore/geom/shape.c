#include "geom/shape.h"

#include "geom/clip.h"

#include <string.h>

bool nav_shape_clip(NavShape *shape, NavHalfSpace space)
{
    double distances[NAV_MAX_SHAPE_CORNERS];
    bool is_cut = false;
    for (size_t i = 0; i < shape->count; i++) {
        distances[i] = nav_signed_distance(space, shape->corners[i]);
        is_cut |= distances[i] > 0;
    }
    if (!is_cut)
        return false;
    NavClipCorner clipped[NAV_MAX_SHAPE_CORNERS];
    NavVec3 kept[NAV_MAX_SHAPE_CORNERS];
    shape->count = nav_clip_polygon(distances, shape->count, 0, clipped, NAV_MAX_SHAPE_CORNERS);
    for (size_t i = 0; i < shape->count; i++)
        kept[i] =
            nav_mix(shape->corners[clipped[i].from], shape->corners[clipped[i].to], clipped[i].fraction);
    memcpy(shape->corners, kept, shape->count * sizeof *kept);
    return true;
}
