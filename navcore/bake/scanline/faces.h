/* A face is a source triangle or, where two lie in one plane, a convex quad. Scanlines cut faces in cell
 * space. */
#ifndef NAVCORE_BAKE_SCANLINE_FACES_H
#define NAVCORE_BAKE_SCANLINE_FACES_H

#include "bake/settings.h"
#include "geom/placement.h"

enum {
    NAV_FACE_CORNERS = 4
};

/* Convex. Edge k runs from corner k to the next. A triangle's last corner repeats its first. */
typedef struct NavFace {
    NavVec3 corners[NAV_FACE_CORNERS];
    double normal_y; /* the Y of its unit normal */
    int8_t winding;  /* +1 on top of a solid, -1 under one, otherwise 0 */
    uint8_t area;
    uint8_t role;      /* NavObjectRole */
    bool is_clockwise; /* from above */
    uint32_t bin;      /* the index of its object's bin in the tile */
} NavFace;

/* Makes the faces of a triangle and its quad mate, in world space. Returns how many there are. */
int nav_make_faces(const NavPlacement *placement, uint32_t triangle, NavFace faces[2]);

static inline int nav_next_corner(int corner)
{
    return (corner + 1) % NAV_FACE_CORNERS;
}

/* Twice the area, times the unit normal. */
static inline NavVec3 nav_face_normal(const NavFace *face)
{
    return nav_cross(nav_subtract(face->corners[2], face->corners[0]),
                     nav_subtract(face->corners[3], face->corners[1]));
}

#endif
