/* Finds the doorway that a designer points at, in any geometry and at any angle. */
#ifndef NS_ANALYSIS_DOORWAY_H
#define NS_ANALYSIS_DOORWAY_H

#include "model/level.h"

G_BEGIN_DECLS

typedef struct NsDoorway {
    NavVec3 foot; /* the middle of its sill, halfway through the wall */
    double yaw;   /* in degrees from -90 to 90: the turn of a box whose X is across it */
    double width, height;
    NsId wall; /* the object that both jambs are part of, or 0 */
} NsDoorway;

/* `floor` is a point of the ground, and `toward` another at that height: the plan of the line of sight that
 * led there. A doorway on that line comes first, and then one near `floor`. Failing that, a corridor does. */
gboolean ns_find_doorway(const NsLevel *level, NavVec3 floor, NavVec3 toward, NsDoorway *doorway);

G_END_DECLS

#endif
