/* The primitives' geometry, as NsShapeInfo describes it. */
#ifndef NS_LEVEL_SOLIDS_H
#define NS_LEVEL_SOLIDS_H

#include "level/object.h"

G_BEGIN_DECLS

NsGeometry *ns_solid_box(const NsObject *object);
NsGeometry *ns_solid_ramp(const NsObject *object);
NsGeometry *ns_solid_stairs(const NsObject *object);
NsGeometry *ns_solid_cylinder(const NsObject *object);
NsGeometry *ns_solid_doorway(const NsObject *object);
NsGeometry *ns_solid_hill(const NsObject *object);

/* The opening in metres, kept inside its wall: X from the wall's middle, and Y from its foot. */
NavBounds ns_doorway_get_opening(const NsObject *object);

G_END_DECLS

#endif
