/* Stairs that turn, and the railings of any stairs or ramp. All start out toward their own +X. */
#ifndef NS_MODEL_STAIRS_H
#define NS_MODEL_STAIRS_H

#include "model/object.h"

G_BEGIN_DECLS

static inline gboolean ns_shape_is_winding(NsShape shape)
{
    return shape == NS_SHAPE_TURNING_STAIRS || shape == NS_SHAPE_SPIRAL_STAIRS;
}

/* What turning or spiral stairs come to in their box, in metres. The landing counts as a step. */
typedef struct NsStairMeasures {
    guint steps;
    double width; /* less than is asked for if the box is small */
    double riser, tread;
} NsStairMeasures;

NsStairMeasures ns_stairs_measure(const NsObject *object);
NsGeometry *ns_solid_winding_stairs(const NsObject *object);
/* Of straight stairs or a ramp. The railings stand over its box. */
NsGeometry *ns_solid_with_railings(const NsObject *object);

G_END_DECLS

#endif
