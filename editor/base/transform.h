/* Affine transforms, laid out as NavObject's: world = m * (x, y, z, 1), row by row. */
#ifndef NS_BASE_TRANSFORM_H
#define NS_BASE_TRANSFORM_H

#include "base/vec.h"

G_BEGIN_DECLS

typedef struct NsTransform {
    double m[3][4];
} NsTransform;

/* Scales, turns by `rotation` degrees about Z, then X, then Y, and moves. Quarter turns are exact. */
NsTransform ns_transform_compose(NavVec3 position, NavVec3 rotation, NavVec3 scale);
/* Applies `inner` first. */
NsTransform ns_transform_multiply(const NsTransform *outer, const NsTransform *inner);
gboolean ns_transform_equal(const NsTransform *a, const NsTransform *b);
gboolean ns_transform_is_finite(const NsTransform *transform);
/* Negative for a transform that mirrors. */
double ns_transform_determinant(const NsTransform *transform);
/* FALSE for a transform that flattens. */
gboolean ns_transform_invert(const NsTransform *transform, NsTransform *inverse);

NavVec3 ns_transform_point(const NsTransform *transform, NavVec3 point);
NavVec3 ns_transform_direction(const NsTransform *transform, NavVec3 direction);
NavBounds ns_transform_bounds(const NsTransform *transform, NavBounds bounds);
/* Where the X, Y or Z axis goes or, for 3, the origin. */
NavVec3 ns_transform_axis(const NsTransform *transform, int axis);

/* A turn about a unit axis through the origin, counter-clockwise seen from its tip. */
NsTransform ns_transform_turn(NavVec3 axis, double degrees);
/* The angles that ns_transform_compose() takes, for a transform that does not scale. */
NavVec3 ns_transform_get_rotation(const NsTransform *transform);

G_END_DECLS

#endif
