/* The primitives' geometry, as NsShapeInfo describes it. */
#ifndef NS_MODEL_SOLIDS_H
#define NS_MODEL_SOLIDS_H

#include "model/object.h"

G_BEGIN_DECLS

NsGeometry *ns_solid_box(const NsObject *object);
NsGeometry *ns_solid_ramp(const NsObject *object);
NsGeometry *ns_solid_stairs(const NsObject *object);
NsGeometry *ns_solid_cylinder(const NsObject *object);
NsGeometry *ns_solid_doorway(const NsObject *object);
NsGeometry *ns_solid_hill(const NsObject *object);
NsGeometry *ns_solid_capsule(const NsObject *object);
NsGeometry *ns_solid_crowd_capsule(void); /* of few triangles, to be drawn by the thousand */
NsGeometry *ns_solid_outline(const NsObject *object);
NsGeometry *ns_solid_ladder(const NsObject *object);

/* The opening in metres, kept inside its wall: X from the wall's middle, and Y from its foot. */
NavBounds ns_doorway_get_opening(const NsObject *object);

typedef NsGeometry *(*NsSolidMaker)(const double *values, guint count);
/* A reference to what `make` gives for those values. */
NsGeometry *ns_solid_get_kept(NsSolidMaker make, const double *values, guint count);

static inline uint32_t *ns_add_quad(uint32_t *indices, uint32_t a, uint32_t b, uint32_t c, uint32_t d)
{
    memcpy(indices, (uint32_t[]){a, b, c, a, c, d}, 6 * sizeof *indices);
    return indices + 6;
}

G_END_DECLS

#endif
