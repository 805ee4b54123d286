#ifndef NAVCORE_BAKE_GEOMETRY_H
#define NAVCORE_BAKE_GEOMETRY_H

#include "base/memory.h"

#include <navcore/geometry.h>
#include <stdatomic.h>

struct NavGeometry {
    atomic_size_t references;
    NavPool pool;
    NavVec3 *vertices;
    uint32_t *indices;
    bool *bounds_solid; /* for each triangle */
    size_t vertex_count, triangle_count;
    NavBounds bounds; /* of the vertices in use */
    uint64_t hash;    /* of the triangles */
};

/* Sets `bounds_solid` for the triangles of closed parts that face outward, and of the cavities in them. */
bool nav_geometry_find_solids(NavGeometry *geometry);

#endif
