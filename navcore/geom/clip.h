/* Clips a convex polygon by one plane (Sutherland and Hodgman, 1974). It is given each corner's signed
 * distance, and says where the new corners are, so that a caller can interpolate whatever its corners carry.
 * The editor includes this too, so it stands alone. */
#ifndef NAVCORE_GEOM_CLIP_H
#define NAVCORE_GEOM_CLIP_H

#include <stddef.h>

/* A fraction of the way from one of the polygon's corners to the next. For a corner that is kept, `to` is
 * `from`. */
typedef struct NavClipCorner {
    size_t from, to;
    double fraction;
} NavClipCorner;

/* Keeps the part where the distance is at most `tolerance`; a corner that near the plane is on it. Gives the
 * number of corners, which is at most `capacity`. A convex polygon gains no more than one. */
static inline size_t nav_clip_polygon(const double *distances, size_t count, double tolerance,
                                      NavClipCorner *kept, size_t capacity)
{
    size_t total = 0;
    for (size_t from = 0; from < count && total < capacity; from++) {
        size_t to = from + 1 < count ? from + 1 : 0;
        double here = distances[from], next = distances[to];
        if (here <= tolerance)
            kept[total++] = (NavClipCorner){from, from, 0};
        if (total < capacity &&
            ((here < -tolerance && next > tolerance) || (here > tolerance && next < -tolerance)))
            kept[total++] = (NavClipCorner){from, to, here / (here - next)};
    }
    return total;
}

#endif
