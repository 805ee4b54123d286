/* The shapes that are drawn corner by corner: outlines, walls, rooms and railings. Their points are stretched
 * in plan to fill their box. A railing's also have heights, in metres over the foot of the box. */
#ifndef NS_MODEL_CORNERS_H
#define NS_MODEL_CORNERS_H

#include "model/points.h"

G_BEGIN_DECLS

static inline gboolean ns_shape_has_corners(NsShape shape)
{
    return shape == NS_SHAPE_OUTLINE || shape == NS_SHAPE_WALL || shape == NS_SHAPE_ROOM ||
           shape == NS_SHAPE_RAILING;
}

/* A new array of NsWaypoint, in metres in the object's frame: halfway up it, or at a railing's foot. Without
 * points, a wall or a railing runs along its own X, and the others go round their box. */
GArray *ns_object_get_corners(const NsObject *object);
/* From points in the world. The object keeps its turn and its height, and is fitted round them. */
void ns_object_set_corners(NsObject *object, const GArray *points);
/* The size that its points have by themselves. */
NavVec3 ns_object_get_natural_size(const NsObject *object);
/* 0 or 2 if its corners are in a line square to that axis, so that its size there is a thickness; else -1. */
int ns_object_get_flat_axis(const NsObject *object);
/* Whether a closed line is a simple polygon. The message names "points". */
gboolean ns_outline_check(const GArray *points, GError **error);
/* Whether a shape can be built on its corners. The message names the keys at fault. */
gboolean ns_object_check_corners(const NsObject *object, GError **error);

G_END_DECLS

#endif
