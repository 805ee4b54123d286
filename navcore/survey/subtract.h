/* Paints what a mesh leaves uncovered of some ground. All of it is in world space, so that the ground may
 * come from a mesh with another cell size. */
#ifndef NAVCORE_SURVEY_SUBTRACT_H
#define NAVCORE_SURVEY_SUBTRACT_H

#include "geom/shape.h"
#include "mesh/mesh.h"

#include <navcore/survey.h>

typedef struct NavFragment {
    size_t first, count; /* of its corners; 0 of them once it is gone */
    NavBounds bounds;
} NavFragment;

/* Ground of one mesh's island lies on that of another's. */
typedef struct NavOverlap {
    uint32_t islands[2];
    double area;
} NavOverlap;

typedef struct NavSubtractor {
    NavPool pool;
    const NavMesh *cover;
    double reach; /* in height */
    NavPainter painter;
    uint32_t kind;
    double painted; /* m² in plan, so far */
    bool records_overlaps;
    NAV_ARRAY(NavOverlap) overlaps; /* the ground's island, and then the cover's */

    const NavMesh *mesh; /* and the polygon that is the ground, if one is */
    NavPolygonRef polygon;
    NAV_ARRAY(NavFragment) fragments;
    NAV_ARRAY(NavVec3) corners;
} NavSubtractor;

/* The shape is flat. */
NavStatus nav_subtract_from_shape(NavSubtractor *self, const NavShape *shape);
NavStatus nav_subtract_from_tile(NavSubtractor *self, const NavMesh *mesh, size_t index);

#endif
