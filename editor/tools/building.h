/* What the tools that build geometry share. */
#ifndef NS_TOOLS_BUILDING_H
#define NS_TOOLS_BUILDING_H

#include "tools/aim.h"

G_BEGIN_DECLS

/* In metres, until the designer has drawn another: a storey's height from floor to floor. */
#define NS_STOREY_HEIGHT 3.0
/* The Y of the normal of the steepest surface that is drawn on as a floor. */
#define NS_FLOOR_UPNESS 0.5

extern const NsToolClass ns_room_tool, ns_corner_tool, ns_opening_tool, ns_clip_tool;

/* floors.c */
/* A wall, a room, or a box or a doorway that is thin and stands upright. */
gboolean ns_object_is_wall(const NsObject *object);
/* The height of the floor that belongs to a hit: its own, or that at the foot of a wall. */
double ns_find_floor(NsToolbox *box, const NsHit *hit);
/* The hit's object if it is a room and `floor` is its floor, or else NULL. */
const NsObject *ns_find_room(const NsHit *hit, double floor);
/* Moves a point in plan to a corner of a wall, a room or a railing near the pointer, or to geometry if that
 * is asked for, or else to the grid. Gives the corner's object, or NULL. It does not see the gesture's item.
 */
const NsObject *ns_snap_in_plan(NsToolbox *box, NavVec3 *point);
/* The first baked face under a point, but for the gesture's item. */
gboolean ns_cast_down(NsToolbox *box, NavVec3 from, double reach, NsHit *hit);

/* lift.c: a height that is set by moving the pointer with no button held. */
typedef struct NsLift {
    NsPointer from;
    double distance, earlier; /* in all, and before the view last changed */
    gboolean has_moved;
} NsLift;

void ns_lift_update(NsLift *lift, NsToolbox *box, NavVec3 origin, NavVec3 direction);

/* last-sizes.c */
/* The last thing that the tool made, with any edits since, or NULL. */
const NsObject *ns_toolbox_get_last(NsToolbox *box);
double ns_toolbox_get_last_height(NsToolbox *box, double fallback);
/* Makes that the one selected item. */
void ns_toolbox_remember_selected(NsToolbox *box);
/* Gives a new object the values of the last one's shape that suit any size and place. */
void ns_toolbox_recall_values(NsToolbox *box, NsObject *object);

G_END_DECLS

#endif
