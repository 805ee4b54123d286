/* Moves, turns, scales and mirrors one item. */
#ifndef NS_MODEL_MOTION_H
#define NS_MODEL_MOTION_H

#include "model/object.h"

G_BEGIN_DECLS

#define NS_LEAST_SIZE 0.01

/* Scales about the pivot, then turns about it, then moves. */
typedef struct NsMotion {
    NavVec3 pivot;
    NsTransform axes; /* along which `scale` applies; only a turn */
    NavVec3 scale;    /* a negative one mirrors */
    NavVec3 turn_axis;
    double degrees;
    NavVec3 offset;
    gboolean only_resizes; /* the scale changes no distance between a lift's stops */
} NsMotion;

NsMotion ns_motion_none(void);
gboolean ns_motion_does_something(const NsMotion *motion);
NavVec3 ns_motion_move_point(const NsMotion *motion, NavVec3 point);
/* FALSE if it would mirror a shape that has no mirror image: a rough hill. */
gboolean ns_motion_suits(const NsMotion *motion, const NsObject *object);
/* For an object that is not yet in a level. It may end up out of range. */
void ns_motion_move(const NsMotion *motion, NsObject *object);

G_END_DECLS

#endif
