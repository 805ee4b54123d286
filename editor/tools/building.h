/* What the tools that build geometry share. */
#ifndef NS_TOOLS_BUILDING_H
#define NS_TOOLS_BUILDING_H

#include "model/points.h"
#include "tools/aim.h"

G_BEGIN_DECLS

/* In metres, until the designer has drawn another: a storey's height from floor to floor. */
#define NS_STOREY_HEIGHT 3.0
/* The Y of the normal of the steepest surface that is drawn on as a floor. */
#define NS_FLOOR_UPNESS 0.5

extern const NsToolClass ns_room_tool, ns_corner_tool, ns_opening_tool, ns_clip_tool, ns_lift_tool;

static inline void ns_points_reverse(GArray *points)
{
    NsWaypoint *all = (NsWaypoint *)points->data;
    for (guint i = 0; i < points->len / 2; i++) {
        NsWaypoint swapped = all[i];
        all[i] = all[points->len - 1 - i];
        all[points->len - 1 - i] = swapped;
    }
}

/* floors.c */
/* A wall, a room, or a box or a doorway that is thin and stands upright. */
gboolean ns_object_is_wall(const NsObject *object);
/* The height of the floor that belongs to a hit: its own, or that at the foot of a wall. */
double ns_find_floor(NsToolbox *box, const NsHit *hit);
/* The hit's object if it is a room and `floor` is its floor, or else NULL. */
const NsObject *ns_find_room(const NsHit *hit, double floor);
/* Whether a point is inside its box in plan. */
gboolean ns_is_over_room(const NsObject *room, NavVec3 point);
/* Moves a point in plan to a corner of a wall, a room or a railing near the pointer, or to geometry if that
 * is asked for, or else to the grid. Gives the corner's object, or NULL. It does not see the gesture's item.
 */
const NsObject *ns_snap_in_plan(NsToolbox *box, NavVec3 *point);
/* The first baked face under a point, but for the gesture's item. */
gboolean ns_cast_down(NsToolbox *box, NavVec3 from, double reach, NsHit *hit);

/* wall-joints.c */
/* If `end` is an end of an open wall or railing of that shape, its corners from there on, at its foot. Else
 * NULL. `other` may be NULL. */
GArray *ns_list_corners_from(const NsObject *other, NsShape shape, NavVec3 end, gboolean *is_first);
/* Whether nothing would be lost if `other` became part of `wall`. */
gboolean ns_walls_can_merge(const NsObject *wall, const NsObject *other);
/* Removes a wall that the gesture's item now includes, and hands that its openings and markup. */
void ns_absorb_wall(NsToolbox *box, NsId other);
/* Takes an end that runs square into another wall back to its face, so that no two faces coincide. */
void ns_trim_wall_end(NsToolbox *box, NavVec3 *end, NavVec3 neighbour, double height);

/* stairwell.c */
/* Opens the floor over newly drawn stairs, if they reach one, or the top of the room that they stand in. */
void ns_add_stairwell(NsToolbox *box, const NsObject *stairs);

/* height-drag.c: a height that is set by moving the pointer with no button held. */
typedef struct NsHeightDrag {
    NsPointer from;
    double distance, earlier; /* in all, and before the view last changed */
    gboolean has_moved;
} NsHeightDrag;

void ns_height_drag_update(NsHeightDrag *drag, NsToolbox *box, NavVec3 origin, NavVec3 direction);

/* lift-tool.c */
/* Moves the middle of a platform's top level with the pointer, or else straight up or down: to the floor
 * under the pointer, if that is near. */
gboolean ns_aim_at_stop(NsToolbox *box, gboolean is_sideways, NavVec3 *top);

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
