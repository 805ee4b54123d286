/* Walls and rooms. A wall is centred on its corners. A room's walls, floor and ceiling are all inside its
 * box, so that rooms side by side or stacked touch and never overlap. */
#ifndef NS_MODEL_WALLS_H
#define NS_MODEL_WALLS_H

#include "model/object.h"

G_BEGIN_DECLS

/* One straight stretch of wall, in metres in its object's frame. */
typedef struct NsWallSegment {
    NavVec3 start,
        along; /* on the floor and in the middle of the wall, clear of the corner; of unit length */
    double length, height, thickness;
} NsWallSegment;

static inline gboolean ns_object_has_walls(const NsObject *object)
{
    return object->shape == NS_SHAPE_WALL || object->shape == NS_SHAPE_ROOM;
}

NsGeometry *ns_solid_walls(const NsObject *object);
/* Of a wall, a room's walls or a railing. */
double ns_object_get_thickness(const NsObject *object);
/* The heights in its frame of the top of a room's floor and the underside of its ceiling, or of a wall's
 * ends. */
double ns_walls_get_floor(const NsObject *object);
double ns_walls_get_ceiling(const NsObject *object);
/* A new array of NsWallSegment, one from each corner. */
GArray *ns_walls_list_segments(const NsObject *object);
/* Whether its thickness fits its corners. It serves a railing too. The message names the keys at fault. */
gboolean ns_walls_check(const NsObject *object, GError **error);
/* Keeps a straight wall's thickness and its size across in step, whichever was edited. */
void ns_walls_edited(NsObject *object, const NsObject *before);

G_END_DECLS

#endif
