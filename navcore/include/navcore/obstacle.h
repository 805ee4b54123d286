/* Something that stands or moves on a mesh, and that the bake knows nothing of. */
#ifndef NAVCORE_OBSTACLE_H
#define NAVCORE_OBSTACLE_H

#include "base.h"

NAV_BEGIN_DECLS

#define NAV_MAX_OBSTACLE_THRESHOLD 1000 /* of `move_threshold` and `time_to_stationary` */

typedef enum NavObstacleShape {
    NAV_OBSTACLE_BOX = 0,
    NAV_OBSTACLE_CYLINDER = 1, /* round its own Y */
    NAV_OBSTACLE_CAPSULE = 2,  /* likewise; each cap is half as high as the lesser of its width and height */
} NavObstacleShape;

typedef enum NavObstacleFlags {
    NAV_OBSTACLE_CARVES = 1 << 0,
    NAV_OBSTACLE_CARVES_ONLY_STATIONARY = 1 << 1, /* set by default */
    NAV_OBSTACLE_OFF = 1 << 2,                    /* it carves nothing, hides nothing and is walked through */
} NavObstacleFlags;

/* Start from nav_obstacle_defaults(): a box of a metre at the origin, which does not carve. */
typedef struct NavObstacle {
    size_t size;
    /* The shape fills a cube of side 1 round the origin. world = transform * (x, y, z, 1), row by row. */
    double transform[3][4];
    double move_threshold;     /* a lesser move is no move: 0 to 1,000 m; default 0.1 */
    double time_to_stationary; /* 0 to 1,000 s; default 0.5 */
    uint32_t shape;            /* NavObstacleShape */
    uint32_t flags;            /* NavObstacleFlags */
} NavObstacle;

NAV_API void nav_obstacle_init(NavObstacle *obstacle, size_t size);

static inline NavObstacle nav_obstacle_defaults(void)
{
    NavObstacle obstacle;
    nav_obstacle_init(&obstacle, sizeof obstacle);
    return obstacle;
}

/* NAV_ERROR_INVALID, with a message that starts with the field's name, if a value is out of its range. */
NAV_API NavStatus nav_obstacle_check(const NavObstacle *obstacle, NavError *error);

enum {
    NAV_MAX_FOOTPRINT_CORNERS = 96
};

/* The obstacle's outline in plan, grown by a radius: convex, counter-clockwise from above, and at the height
 * of its lowest point. Gives the number of corners. */
NAV_API size_t nav_obstacle_footprint(const NavObstacle *obstacle, double radius,
                                      NavVec3 corners[NAV_MAX_FOOTPRINT_CORNERS]);

NAV_END_DECLS

#endif
