#include "carve/shape.h"

#include <string.h>

bool nav_shape_clip(NavShape *shape, NavHalfSpace space)
{
    size_t inside = 0, count = 0;
    while (inside < shape->count && nav_overshoot(space, shape->corners[inside]) <= 0)
        inside++;
    if (inside == shape->count)
        return false;
    NavVec3 kept[NAV_MAX_SHAPE_CORNERS], a = shape->corners[shape->count - 1];
    for (size_t i = 0; i < shape->count && count + 2 <= NAV_MAX_SHAPE_CORNERS; i++) {
        NavVec3 b = shape->corners[i];
        double from = nav_overshoot(space, a), to = nav_overshoot(space, b);
        if ((from < 0 && to > 0) || (from > 0 && to < 0))
            kept[count++] = nav_mix(a, b, from / (from - to));
        if (to <= 0)
            kept[count++] = b;
        a = b;
    }
    memcpy(shape->corners, kept, count * sizeof *kept);
    shape->count = count;
    return true;
}
