#include "model/corners.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "base/number.h"
#include "model/clips.h"
#include "model/railing.h"
#include "model/walls.h"

#define LEAST_LENGTH 1e-3
/* In metres: corners that stray less than this from a line are on it. Positions are rounded, and so are
 * turns. */
#define FLAT 1e-4

static gboolean is_line(const NsObject *object)
{
    return object->shape == NS_SHAPE_WALL || object->shape == NS_SHAPE_RAILING;
}

static GArray *list_default_corners(const NsObject *object)
{
    GArray *corners = ns_points_new();
    double side = is_line(object) ? 0 : 0.5;
    ns_points_add(corners, ns_vec3(-0.5, 0, side));
    ns_points_add(corners, ns_vec3(0.5, 0, side));
    if (!is_line(object)) {
        ns_points_add(corners, ns_vec3(0.5, 0, -side));
        ns_points_add(corners, ns_vec3(-0.5, 0, -side));
    }
    return corners;
}

static double stretch(double offset, double extent, double size)
{
    return extent < FLAT ? 0 : offset / extent * size;
}

GArray *ns_object_get_corners(const NsObject *object)
{
    GArray *corners = object->points ? g_array_copy(object->points) : list_default_corners(object);
    NavBounds bounds = ns_outline_get_bounds(corners);
    NavVec3 extent = ns_bounds_size(bounds), size = object->size;
    for (guint i = 0; i < corners->len; i++) {
        NavVec3 off = ns_vec3_sub(ns_point_at(corners, i), ns_bounds_center(bounds));
        g_array_index(corners, NsWaypoint, i).position = ns_vec3(
            stretch(off.x, extent.x, size.x), object->shape == NS_SHAPE_RAILING ? off.y - size.y / 2 : 0,
            stretch(off.z, extent.z, size.z));
    }
    return corners;
}

int ns_object_get_flat_axis(const NsObject *object)
{
    if (!is_line(object))
        return -1;
    NavVec3 extent =
        object->points ? ns_bounds_size(ns_outline_get_bounds(object->points)) : ns_vec3(1, 0, 0);
    if (extent.z < FLAT)
        return 2;
    return extent.x < FLAT ? 0 : -1;
}

NavVec3 ns_object_get_natural_size(const NsObject *object)
{
    NavVec3 size = ns_bounds_size(ns_outline_get_bounds(object->points));
    size.y = 1 + ns_railing_get_rise(object);
    if (ns_object_get_flat_axis(object) < 0)
        return size;
    return ns_vec3_with_axis(size, ns_object_get_flat_axis(object), ns_object_get_thickness(object));
}

void ns_object_set_corners(NsObject *object, const GArray *points)
{
    NsTransform before = ns_object_get_transform(object), frame = ns_object_get_frame(object), to_frame;
    ns_transform_invert(&frame, &to_frame);
    double height = object->size.y - ns_railing_get_rise(object);
    GArray *own = ns_points_new();
    NavBounds bounds = ns_bounds_empty();
    for (guint i = 0; i < points->len; i++) {
        NavVec3 corner = ns_transform_point(&to_frame, ns_point_at(points, i));
        ns_points_add(
            own, ns_vec3_with_axis(corner, 1, object->shape == NS_SHAPE_RAILING ? corner.y : -height / 2));
        bounds = ns_bounds_add(bounds, ns_point_at(own, i));
    }
    NavVec3 foot = ns_vec3_with_axis(ns_bounds_center(bounds), 1, bounds.min.y);
    for (guint i = 0; i < own->len; i++)
        g_array_index(own, NsWaypoint, i).position = ns_vec3_tidy(ns_vec3_sub(ns_point_at(own, i), foot));
    g_clear_pointer(&object->points, g_array_unref);
    object->points = own;
    bounds.max.y += height;
    object->position = ns_vec3_tidy(ns_transform_point(&frame, ns_bounds_center(bounds)));
    object->size =
        ns_vec3_tidy(ns_vec3_with_axis(ns_object_get_natural_size(object), 1, ns_bounds_size(bounds).y));
    ns_object_keep_clips_in_place(object, &before);
}

static gboolean sides_meet(NavVec3 a, NavVec3 b, NavVec3 c, NavVec3 d)
{
    NavBounds one = ns_bounds_add((NavBounds){a, a}, b), other = ns_bounds_add((NavBounds){c, c}, d);
    return ns_bounds_overlap(one, other) && ns_plan_turn(a, b, c) * ns_plan_turn(a, b, d) <= 0 &&
           ns_plan_turn(c, d, a) * ns_plan_turn(c, d, b) <= 0;
}

gboolean ns_outline_check(const GArray *points, GError **error)
{
    guint count = points->len;
    if (count < 3)
        return ns_error_invalid(error, _("\"points\" must have at least three corners"));
    for (guint i = 0; i < count; i++)
        for (guint k = i + 2; k < count - (i == 0); k++)
            if (sides_meet(ns_point_at(points, i), ns_point_at(points, i + 1), ns_point_at(points, k),
                           ns_point_at(points, (k + 1) % count)))
                return ns_error_invalid(error, _("\"points\" must not cross or touch: sides %u and %u do"),
                                        i + 1, k + 1);
    return fabs(ns_outline_get_area(points)) > LEAST_LENGTH * LEAST_LENGTH ||
           ns_error_invalid(error, _("\"points\" must enclose some area"));
}

gboolean ns_object_check_corners(const NsObject *object, GError **error)
{
    if (!is_line(object) && object->points && !ns_outline_check(object->points, error))
        return FALSE;
    if (object->shape == NS_SHAPE_RAILING && !ns_railing_check(object, error))
        return FALSE;
    return object->shape == NS_SHAPE_OUTLINE || ns_walls_check(object, error);
}
