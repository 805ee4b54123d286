/* Source geometry for a bake. */
#ifndef NAVCORE_GEOMETRY_H
#define NAVCORE_GEOMETRY_H

#include "base.h"

NAV_BEGIN_DECLS

#define NAV_MAX_LINK_LIMIT 100 /* of an object's drop height, jump distance and jump height */

/* Immutable, reference-counted triangles in their own space. Objects, bakers and threads may share one. */
typedef struct NavGeometry NavGeometry;

/* Copies the triangles: three indices each, counter-clockwise seen from outside. Each connected part that is
 * closed and faces outward is a solid, inside which nothing is walkable. Triangles with a corner that is not
 * finite are left out. */
NAV_API NavStatus nav_geometry_create(const NavVec3 *vertices, size_t vertex_count, const uint32_t *indices,
                                      size_t triangle_count, const NavAllocator *allocator,
                                      NavGeometry **geometry, NavError *error);
NAV_API NavGeometry *nav_geometry_ref(NavGeometry *geometry);
NAV_API void nav_geometry_unref(NavGeometry *geometry); /* accepts NULL, as every unref and destroy does */
/* Whether a triangle is part of a solid. The index does not count the triangles that were left out. */
NAV_API bool nav_geometry_bounds_solid(const NavGeometry *geometry, size_t triangle);

typedef enum NavObjectRole {
    NAV_ROLE_GROUND = 0, /* walked on and walked round */
    /* Gives its area to the ground inside its solids. Not Walkable wins an overlap, then a volume over an
     * object, then the higher priority. */
    NAV_ROLE_VOLUME = 1,
    NAV_ROLE_BOUNDS = 2, /* if there are any, only the ground inside their solids is baked */
} NavObjectRole;

typedef enum NavObjectFlags {
    NAV_OBJECT_NO_LINKS = 1 << 0, /* no generated link starts on it */
    NAV_OBJECT_HOLLOW = 1 << 1,   /* ground whose closed parts are no solids, as a sky box is not */
} NavObjectFlags;

/* Geometry placed in the world. Start from nav_object_defaults(). */
typedef struct NavObject {
    size_t size; /* of this struct, so that later versions can add fields */
    NavGeometry *geometry;
    /* world = transform * (x, y, z, 1), row by row. A mirroring transform keeps outsides outside. */
    double transform[3][4];
    uint32_t area; /* of the ground on it. Where floors coincide, Not Walkable wins, and then the higher id */
    uint32_t role; /* NavObjectRole */
    uint32_t priority; /* of a volume: 0 to 65,535 */
    uint32_t flags;    /* NavObjectFlags */
    /* For links that start on it. At most 100 m; negative, as by default, means the agent's own. */
    double drop_height, jump_distance, jump_height;
} NavObject;

NAV_API void nav_object_init(NavObject *object, size_t size);

/* No geometry, the identity transform and the area Walkable. */
static inline NavObject nav_object_defaults(void)
{
    NavObject object;
    nav_object_init(&object, sizeof object);
    return object;
}

NAV_END_DECLS

#endif
