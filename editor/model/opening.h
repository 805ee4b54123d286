/* The openings of doors and windows. One is a cut like any other, and these keep it in the wall that is its
 * parent: a wall, a room or an upright box. Under anything else it only follows its parent's transform, as a
 * stairwell always does. */
#ifndef NS_MODEL_OPENING_H
#define NS_MODEL_OPENING_H

#include "model/level.h"

G_BEGIN_DECLS

static inline gboolean ns_object_is_stairwell(const NsObject *object)
{
    return object->shape == NS_SHAPE_OPENING && object->opening_style == NS_OPENING_STAIRWELL;
}

/* The bake may shut a way that is less than this wide. */
static inline double ns_opening_needed_width(const NavSettings *agent)
{
    return 2 * agent->radius + 0.02;
}

/* These are for an opening that is not yet in a level, and give FALSE if `wall` is none of those. This one
 * moves it into the nearest segment, square to it and as deep as it is thick. */
gboolean ns_opening_fit(NsObject *opening, const NsObject *wall);
/* It keeps its size and its sill. In a segment that gets longer or shorter it stays where it is. */
gboolean ns_opening_follow(NsObject *opening, const NsObject *wall_before, const NsObject *wall_after);
/* Fits the openings that an edit has moved, and makes the others follow the walls that it has changed. */
void ns_level_settle_openings(NsLevel *draft, const NsLevel *before);

G_END_DECLS

#endif
