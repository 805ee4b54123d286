#include "model/points.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "base/number.h"
#include "model/clips.h"
#include "model/corners.h"
#include "model/kinds/agent.h"
#include "model/kinds/route.h"
#include "model/limits.h"
#include "model/opening.h"

GArray *ns_points_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(NsWaypoint));
}

void ns_waypoint_set_facing(NsWaypoint *point, double yaw)
{
    point->has_facing = !isnan(yaw);
    point->facing = point->has_facing ? ns_number_tidy(yaw) : 0;
}

NavBounds ns_outline_get_bounds(const GArray *points)
{
    NavBounds bounds = ns_bounds_empty();
    for (guint i = 0; i < points->len; i++)
        bounds = ns_bounds_add(bounds, ns_vec3_with_axis(ns_point_at(points, i), 1, 0));
    return bounds;
}

double ns_outline_get_area(const GArray *points)
{
    double area = 0;
    for (guint i = 2; i < points->len; i++)
        area += ns_plan_turn(ns_point_at(points, 0), ns_point_at(points, i - 1), ns_point_at(points, i));
    return area;
}

static void add_corners(const NsObject *object, GArray *points)
{
    NsTransform frame = ns_object_get_frame(object);
    g_autoptr(GArray) corners = ns_object_get_corners(object);
    for (guint i = 0; i < corners->len; i++)
        ns_points_add(points, ns_transform_point(&frame, ns_point_at(corners, i)));
}

/* Whether its list holds places in the world, and not the corners of its shape. */
static gboolean is_in_world(const NsObject *object)
{
    return object->kind->has_waypoints || object->kind->has_stops;
}

GArray *ns_object_get_points(const NsObject *object)
{
    GArray *points = ns_points_new();
    if (object->kind->has_stops)
        ns_points_add(points, object->position);
    if (object->points && is_in_world(object))
        g_array_append_vals(points, object->points->data, object->points->len);
    else if (ns_shape_has_corners(object->shape))
        add_corners(object, points);
    ns_foreach_property (property, object->kind)
        if (property->is_point && ns_property_matters(property, object))
            ns_points_add(points, G_STRUCT_MEMBER(NavVec3, object, property->offset));
    return points;
}

void ns_object_set_points(NsObject *object, const GArray *points)
{
    if (!ns_object_has_point_list(object)) {
        guint index = 0;
        ns_foreach_property (property, object->kind)
            if (property->is_point && ns_property_matters(property, object) && index < points->len)
                G_STRUCT_MEMBER(NavVec3, object, property->offset) =
                    ns_vec3_tidy(ns_point_at(points, index++));
        return;
    }
    if (ns_shape_has_corners(object->shape)) {
        ns_object_set_corners(object, points);
        return;
    }
    GArray *own = g_array_append_vals(ns_points_new(), points->data, points->len);
    for (guint i = 0; i < own->len; i++)
        g_array_index(own, NsWaypoint, i).position = ns_vec3_tidy(ns_point_at(own, i));
    if (object->kind->has_stops && own->len > 0) {
        object->position = ns_point_at(own, 0);
        g_array_remove_index(own, 0);
    }
    g_clear_pointer(&object->points, g_array_unref);
    object->points = own;
}

gboolean ns_object_has_point_list(const NsObject *object)
{
    return is_in_world(object) || ns_shape_has_corners(object->shape);
}

gboolean ns_object_needs_points(const NsObject *object)
{
    return is_in_world(object) || object->shape == NS_SHAPE_OUTLINE;
}

gboolean ns_object_is_closed(const NsObject *object)
{
    return object->shape == NS_SHAPE_OUTLINE || object->shape == NS_SHAPE_ROOM || object->is_loop ||
           (ns_as_route(object) && ns_as_route(object)->mode == NAV_ROUTE_LOOP);
}

static gboolean check_point(NsWaypoint point, const char *key, GError **error)
{
    if (!ns_check_reach((NavBounds){point.position, point.position}, key, error))
        return FALSE;
    if (!ns_number_check_range(point.wait, 0, NAV_MAX_WAIT, error))
        g_prefix_error(error, "\"waits\" ");
    else if (!ns_number_check_range(point.facing, -NS_LARGEST, NS_LARGEST, error))
        g_prefix_error(error, "\"facings\" ");
    else
        return TRUE;
    return FALSE;
}

static gboolean check_point_list(const NsObject *object, GError **error)
{
    const GArray *points = object->points;
    if (points ? points->len == 0 : ns_object_needs_points(object))
        return ns_error_invalid(error, _("\"points\" must not be empty"));
    if (points && points->len > NS_MAX_POINTS)
        return ns_error_invalid(error, _("\"points\" has more than the limit of %d"), NS_MAX_POINTS);
    for (guint i = 0; points && i < points->len; i++)
        if (!check_point(g_array_index(points, NsWaypoint, i), "points", error))
            return FALSE;
    return is_in_world(object) || ns_object_check_corners(object, error);
}

gboolean ns_object_check_points(const NsObject *object, GError **error)
{
    if ((object->shape == NS_SHAPE_POINT || object->kind->has_stops) &&
        !check_point((NsWaypoint){.position = object->position}, "position", error))
        return FALSE;
    ns_foreach_property (property, object->kind)
        if (property->is_point &&
            !check_point((NsWaypoint){.position = G_STRUCT_MEMBER(NavVec3, object, property->offset)},
                         property->key, error))
            return FALSE;
    if (object->kind->check && !object->kind->check(object, error))
        return FALSE;
    return (!ns_object_has_point_list(object) || check_point_list(object, error)) &&
           ns_object_check_clips(object, error) && ns_object_check_limits(object, error);
}

static NsTransform change_between(NsTransform before, NsTransform after)
{
    NsTransform back;
    return ns_transform_invert(&before, &back) ? ns_transform_multiply(&after, &back)
                                               : ns_transform_turn(ns_vec3(0, 1, 0), 0);
}

/* It keeps its depth, and its top where that is on the stairs. */
static void stretch_stairwell(NsObject *object, const NsTransform *change)
{
    NsTransform own = ns_object_get_transform(object);
    own = ns_transform_multiply(change, &own);
    NavVec3 up = ns_transform_axis(&own, 1);
    object->position = ns_vec3_tidy(ns_vec3_add_scaled(object->position, ns_vec3_normalize(up),
                                                       (ns_vec3_length(up) - object->size.y) / 2));
    object->size = ns_vec3_tidy(ns_vec3(ns_vec3_length(ns_transform_axis(&own, 0)), object->size.y,
                                        ns_vec3_length(ns_transform_axis(&own, 2))));
}

void ns_object_follow(NsObject *object, const NsObject *parent_before, const NsObject *parent_after)
{
    if (object->shape == NS_SHAPE_OPENING && ns_opening_follow(object, parent_before, parent_after))
        return;
    NsTransform change =
        change_between(ns_object_get_transform(parent_before), ns_object_get_transform(parent_after));
    if (object->shape == NS_SHAPE_LINE || object->kind->has_stops) {
        g_autoptr(GArray) points = ns_object_get_points(object);
        for (guint i = 0; i < points->len; i++) {
            NsWaypoint *point = &g_array_index(points, NsWaypoint, i);
            point->position = ns_transform_point(&change, point->position);
            if (point->has_facing)
                ns_waypoint_set_facing(point,
                                       point->facing + parent_after->rotation.y - parent_before->rotation.y);
        }
        ns_object_set_points(object, points);
    } else {
        object->position = ns_vec3_tidy(ns_transform_point(&change, object->position));
    }
    if (object->shape == NS_SHAPE_LINE)
        return;
    if (ns_object_is_stairwell(object))
        stretch_stairwell(object, &change);
    if (object->shape == NS_SHAPE_LADDER) {
        NsTransform own = ns_object_get_transform(object);
        object->size.y =
            ns_number_tidy(ns_vec3_length(ns_transform_direction(&change, ns_transform_axis(&own, 1))));
    }
    if (ns_as_agent(object))
        ns_as_editable_agent(object)->yaw =
            ns_number_tidy(ns_as_agent(object)->yaw + parent_after->rotation.y - parent_before->rotation.y);
    if (object->shape == NS_SHAPE_POINT || ns_vec3_equal(parent_before->rotation, parent_after->rotation))
        return;
    NsTransform turn = change_between(ns_object_get_frame(parent_before), ns_object_get_frame(parent_after)),
                frame = ns_object_get_frame(object);
    frame = ns_transform_multiply(&turn, &frame);
    object->rotation = ns_vec3_tidy(ns_transform_get_rotation(&frame));
}
