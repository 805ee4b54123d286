/* Where a map's entities are, in the terms that items need. */
#ifndef NS_IMPORT_CHILD_MAP_MEASURE_H
#define NS_IMPORT_CHILD_MAP_MEASURE_H

#include "import/child/map.h"

/* An upright box. */
typedef struct NsMapBox {
    NavVec3 centre, size;
    double yaw;
    NavBounds bounds;
    double deck; /* the height at which a rider would stand */
} NsMapBox;

/* The least such box round an entity's shapes, but for an origin brush. It must have a shape. */
NsMapBox ns_map_fit_box(const NsMapEntity *entity);
/* The way that it faces or moves, as a unit vector. */
NavVec3 ns_map_get_direction(const NsMapEntity *entity);
/* NavVec3: the brush's convex hull in plan. */
GArray *ns_brush_get_outline(const NsBrush *brush);

#endif
