/* The points by which an item is shaped: a route's waypoints, a lift's stops with the first, the corners of
 * corners.h, or the properties that are `is_point`, such as a link's ends. */
#ifndef NS_MODEL_POINTS_H
#define NS_MODEL_POINTS_H

#include "model/kinds/kind.h"

G_BEGIN_DECLS

/* An empty array of NsWaypoint. */
GArray *ns_points_new(void);
/* A new array, in the world. An outline's are halfway up it. It is empty for other items. */
GArray *ns_object_get_points(const NsObject *object);
/* For an object that is not yet in a level. An outline keeps its turn and its height, and is fitted round
 * them. */
void ns_object_set_points(NsObject *object, const GArray *points);
/* Whether points can be added and removed, and whether the last leads back to the first. */
gboolean ns_object_has_point_list(const NsObject *object);
gboolean ns_object_is_closed(const NsObject *object);
/* Whether it has no form without that list, as a wall or a room has. */
gboolean ns_object_needs_points(const NsObject *object);
/* Also checks its clips, and runs its kind's check. The message names the key at fault. */
gboolean ns_object_check_points(const NsObject *object, GError **error);
/* Moves the item as a change of its parent's transform does. It keeps its size, but a ladder grows with its
 * wall. */
void ns_object_follow(NsObject *object, const NsObject *parent_before, const NsObject *parent_after);

/* Else the file gives them as [x, z]. */
static inline gboolean ns_points_have_heights(const NsObject *object)
{
    return object->shape == NS_SHAPE_LINE || object->shape == NS_SHAPE_RAILING || object->kind->has_stops;
}

static inline NavVec3 ns_point_at(const GArray *points, guint index)
{
    return g_array_index(points, NsWaypoint, index).position;
}

static inline void ns_points_add(GArray *points, NavVec3 position)
{
    g_array_append_vals(points, &(NsWaypoint){.position = position}, 1);
}

/* NAN takes it away. */
void ns_waypoint_set_facing(NsWaypoint *point, double yaw);

/* Where the arrow ends that shows a waypoint's facing. */
static inline NavVec3 ns_waypoint_get_arrow_tip(NavVec3 position, double facing)
{
    return ns_vec3_add_scaled(position, ns_yaw_direction(facing), 1.5);
}

/* Flat, with a Y of 0. */
NavBounds ns_outline_get_bounds(const GArray *points);
/* Twice the area in plan: positive if the points run counter-clockwise from above. */
double ns_outline_get_area(const GArray *points);

G_END_DECLS

#endif
