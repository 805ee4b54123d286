/* Moves, turns and scales objects together. */
#ifndef NS_DOCUMENT_EDIT_MOTION_H
#define NS_DOCUMENT_EDIT_MOTION_H

#include "document/edit/objects.h"
#include "model/motion.h"

G_BEGIN_DECLS

/* Those that are not locked. */
NsSelection *ns_level_keep_movable(const NsLevel *level, const NsSelection *ids);
/* Of the selection's contents. */
NsSelection *ns_edit_get_movable(NsDocument *document);
/* The same, and the groups that they fill, whose pivots go with them. */
NsSelection *ns_edit_get_moved(NsDocument *document);
/* Puts in `draft` the objects of `start` as the motion leaves them. An object cannot shear, so one that lies
 * askew to the axes is scaled along its own. */
void ns_motion_apply(const NsMotion *motion, const NsLevel *start, const NsSelection *ids, NsLevel *draft);

/* A run of these is one undo step. */
void ns_edit_nudge(NsDocument *document, NavVec3 offset);
/* Sets each selected object or group down on what is under it, or on the ground. */
void ns_edit_drop_to_floor(NsDocument *document);

G_END_DECLS

#endif
