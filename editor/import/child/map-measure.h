/* Where a map's entities are, in the terms that items need. */
#ifndef NS_IMPORT_CHILD_MAP_MEASURE_H
#define NS_IMPORT_CHILD_MAP_MEASURE_H

#include "import/child/map.h"

/* An upright box. */
typedef struct NsMapBox {
    NavVec3 centre, size;
    double yaw;
    NavBounds bounds;
    double deck; /* the height of the largest face that looks up */
} NsMapBox;

/* The least such box round an entity's shapes, but for an origin brush. It must have a shape. */
NsMapBox ns_map_fit_box(const NsMapEntity *entity);
/* The floor under a place, or over it if it is sunk in a brush. With neither, the place as it is. */
NavVec3 ns_map_find_floor(const NsMap *map, NavVec3 place);
/* Whether the player could stand at that place, but for the brushes of `ignored`. */
gboolean ns_map_has_headroom(const NsMap *map, NavVec3 place, const NsMapEntity *ignored);
/* The way that it faces or moves, as a unit vector. */
NavVec3 ns_map_get_direction(const NsMapEntity *entity);
/* NavVec3: the brush's convex hull in plan. */
GArray *ns_brush_get_outline(const NsBrush *brush);

#endif
