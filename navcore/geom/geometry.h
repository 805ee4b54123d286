#ifndef NAVCORE_GEOM_GEOMETRY_H
#define NAVCORE_GEOM_GEOMETRY_H

#include "base/memory.h"

#include <navcore/geometry.h>
#include <stdatomic.h>

struct NavGeometry {
    atomic_size_t references;
    NavPool pool;
    NavVec3 *vertices;
    uint32_t *indices;
    /* For each triangle: */
    bool *bounds_solid;
    uint32_t *quad_mates; /* the one that shares its longest edge, or itself */
    uint8_t *apexes;      /* its corner that is not on that edge */
    size_t vertex_count, triangle_count;
    NavBounds bounds; /* of the vertices in use */
    uint64_t hash;    /* of the triangles */
};

/* Sets `bounds_solid` for the triangles of closed parts that face outward, and of the cavities in them. */
bool nav_geometry_find_solids(NavGeometry *geometry);

bool nav_geometry_find_quads(NavGeometry *geometry);

/* The vertices round a triangle and its partner, which share the second and the fourth. With no partner, the
 * third repeats the second and the result is false. */
static inline bool nav_geometry_quad_corners(const NavGeometry *geometry, uint32_t triangle,
                                             uint32_t vertices[4])
{
    static const uint8_t corners[5] = {0, 1, 2, 0, 1};
    const uint32_t *own = &geometry->indices[3 * triangle];
    uint32_t partner = geometry->quad_mates[triangle], apex = geometry->apexes[triangle];
    vertices[0] = own[apex];
    vertices[1] = own[corners[apex + 1]];
    vertices[2] = geometry->indices[3 * partner + corners[geometry->apexes[partner] + (partner == triangle)]];
    vertices[3] = own[corners[apex + 2]];
    return partner != triangle;
}

/* Exporters order triangles for the graphics card, so their vertices can lie anywhere in memory. */
enum {
    NAV_LOOK_AHEAD = 12
};

static inline void nav_geometry_prefetch_vertices(const NavGeometry *geometry, size_t triangle)
{
    for (size_t k = 0; k < 3 && triangle < geometry->triangle_count; k++)
        nav_prefetch(&geometry->vertices[geometry->indices[3 * triangle + k]]);
}

#endif
