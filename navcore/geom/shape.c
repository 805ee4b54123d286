#include "geom/shape.h"

#include "geom/clip.h"

#include <string.h>

size_t nav_clip_points(const NavVec3 *corners, size_t count, NavHalfSpace space, NavVec3 *kept,
                       size_t capacity)
{
    NAV_ASSERT(count <= NAV_MAX_SHAPE_CORNERS && capacity <= NAV_MAX_SHAPE_CORNERS);
    double distances[NAV_MAX_SHAPE_CORNERS];
    NavClipCorner clipped[NAV_MAX_SHAPE_CORNERS];
    for (size_t i = 0; i < count; i++)
        distances[i] = nav_signed_distance(space, corners[i]);
    count = nav_clip_polygon(distances, count, 0, clipped, capacity);
    for (size_t i = 0; i < count; i++)
        kept[i] = nav_mix(corners[clipped[i].from], corners[clipped[i].to], clipped[i].share);
    return count;
}

bool nav_shape_clip(NavShape *shape, NavHalfSpace space)
{
    size_t inside = 0;
    while (inside < shape->count && nav_signed_distance(space, shape->corners[inside]) <= 0)
        inside++;
    if (inside == shape->count)
        return false;
    NavVec3 kept[NAV_MAX_SHAPE_CORNERS];
    shape->count = nav_clip_points(shape->corners, shape->count, space, kept, NAV_MAX_SHAPE_CORNERS);
    memcpy(shape->corners, kept, shape->count * sizeof *kept);
    return true;
}
