/* Source triangles in their own space, with what is worked out once for all the objects that use them. */
#ifndef NAVCORE_GEOM_GEOMETRY_H
#define NAVCORE_GEOM_GEOMETRY_H

#include "base/memory.h"

#include <navcore/geometry.h>
#include <stdatomic.h>

#define NAV_NO_PART UINT32_MAX

struct NavGeometry {
    atomic_size_t references;
    NavPool pool;
    NavVec3 *vertices;
    uint32_t *indices;
    /* For each triangle: */
    bool *bounds_solid;
    uint32_t *part_of;    /* an index into `parts`, or NAV_NO_PART if there are only a few triangles in it */
    uint32_t *quad_mates; /* the triangle that shares its longest edge, or itself */
    uint8_t *apexes;      /* its corner that is not on that edge */
    /* For each connected part, the box round it if it is closed, and else round its rim: the edges that have
     * a triangle on one side only. */
    NavBounds *parts;
    size_t vertex_count, triangle_count;
    NavBounds bounds; /* of the vertices in use */
    uint64_t hash;    /* of the triangles */
};

/* Sets `bounds_solid` for the triangles of closed parts that face outward, and of the cavities in them, and
 * lists the parts. */
bool nav_geometry_find_solids(NavGeometry *geometry);

bool nav_geometry_find_quads(NavGeometry *geometry);

/* Wraps a corner's number, from 0 to 4. A table is quicker than a remainder. */
static inline uint32_t nav_triangle_corner(uint32_t corner)
{
    static const uint8_t corners[5] = {0, 1, 2, 0, 1};
    return corners[corner];
}

/* The vertices round a triangle and its quad mate; the second and the fourth are on their shared edge. With
 * no mate, the third repeats the second and the result is false. */
static inline bool nav_geometry_quad_corners(const NavGeometry *geometry, uint32_t triangle,
                                             uint32_t vertices[4])
{
    const uint32_t *own = &geometry->indices[3 * triangle];
    uint32_t mate = geometry->quad_mates[triangle], apex = geometry->apexes[triangle];
    vertices[0] = own[apex];
    vertices[1] = own[nav_triangle_corner(apex + 1)];
    vertices[2] =
        geometry->indices[3 * mate + nav_triangle_corner(geometry->apexes[mate] + (mate == triangle))];
    vertices[3] = own[nav_triangle_corner(apex + 2)];
    return mate != triangle;
}

/* Exporters order triangles for the graphics card, so their vertices can lie anywhere in memory. */
enum {
    NAV_PREFETCH_DISTANCE = 12
};

static inline void nav_geometry_prefetch_vertices(const NavGeometry *geometry, size_t triangle)
{
    for (size_t k = 0; k < 3 && triangle < geometry->triangle_count; k++)
        nav_prefetch(&geometry->vertices[geometry->indices[3 * triangle + k]]);
}

#endif
