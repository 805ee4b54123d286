/* A mesh as arrays for a graphics card, for a caller that cannot afford a call for each vertex. Each function
 * returns how many vertices there are, and writes the first `capacity` of them. */
#ifndef NAVCORE_DRAW_H
#define NAVCORE_DRAW_H

#include "mesh.h"

NAV_BEGIN_DECLS

typedef struct NavDrawVertex {
    float x, y, z;
    uint16_t area;        /* the id, of a polygon or a link */
    uint16_t is_crouched; /* 0 or 1 */
} NavDrawVertex;

/* Three for each triangle of the ground, counter-clockwise from above. */
NAV_API size_t nav_tile_draw_ground(const NavTile *tile, NavDrawVertex *vertices, size_t capacity);
/* Two for each line of the mesh's border. */
NAV_API size_t nav_tile_draw_border(const NavTile *tile, NavDrawVertex *vertices, size_t capacity);
/* Two for each line of the links that are attached: a span's ends, the way across its middle, and an
 * arrowhead if it is one-way. */
NAV_API size_t nav_mesh_draw_links(const NavMesh *mesh, NavDrawVertex *vertices, size_t capacity);

NAV_END_DECLS

#endif
