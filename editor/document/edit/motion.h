/* Moves, turns and scales objects together. */
#ifndef NS_DOCUMENT_EDIT_MOTION_H
#define NS_DOCUMENT_EDIT_MOTION_H

#include "document/edit/objects.h"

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
} NsMotion;

NsMotion ns_motion_none(void);
gboolean ns_motion_does_something(const NsMotion *motion);
NavVec3 ns_motion_move_point(const NsMotion *motion, NavVec3 point);
/* Those that are not locked. */
NsSelection *ns_level_keep_movable(const NsLevel *level, const NsSelection *ids);
/* Of the selection's contents. */
NsSelection *ns_edit_get_movable(NsDocument *document);
/* The same, and the groups that they fill, whose pivots go with them. */
NsSelection *ns_edit_get_moved(NsDocument *document);
/* FALSE if it would mirror a shape that has no mirror image: a rough hill. */
gboolean ns_motion_suits(const NsMotion *motion, const NsObject *object);
/* For an object that is not yet in a level. It may end up out of range. */
void ns_motion_move(const NsMotion *motion, NsObject *object);
/* Puts in `draft` the objects of `start` as the motion leaves them. An object cannot shear, so one that lies
 * askew to the axes is scaled along its own. */
void ns_motion_apply(const NsMotion *motion, const NsLevel *start, const NsSelection *ids, NsLevel *draft);

/* A run of these is one undo step. */
void ns_edit_nudge(NsDocument *document, NavVec3 offset);
/* Sets each selected object or group down on what is under it, or on the ground. */
void ns_edit_drop_to_floor(NsDocument *document);

G_END_DECLS

#endif
