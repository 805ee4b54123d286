#include "model/clips.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "base/number.h"
#include "model/kinds/kind.h"
#include "model/shape.h"
#include "model/solid.h"

gboolean ns_object_can_be_clipped(const NsObject *object)
{
    return !ns_object_is_markup(object) && ns_shape_is_primitive(object->shape) &&
           !ns_shape_cuts(object->shape) && object->shape != NS_SHAPE_LADDER;
}

/* The same plane in the space that `transform` comes from, with the largest part of its normal 1 or -1. */
static NsClipPlane pull_back(NsClipPlane plane, const NsTransform *transform)
{
    NavVec3 normal = {ns_vec3_dot(plane.normal, ns_transform_axis(transform, 0)),
                      ns_vec3_dot(plane.normal, ns_transform_axis(transform, 1)),
                      ns_vec3_dot(plane.normal, ns_transform_axis(transform, 2))};
    double largest = MAX(fabs(normal.x), MAX(fabs(normal.y), fabs(normal.z)));
    return (NsClipPlane){ns_vec3_scale(normal, 1 / largest),
                         (plane.distance - ns_vec3_dot(plane.normal, ns_transform_axis(transform, 3))) /
                             largest};
}

/* A box that holds all of the solid that is beyond the plane. */
static NsCutBox box_beyond(NsClipPlane plane, NavVec3 size, NavBounds bounds)
{
    NavVec3 normal = {plane.normal.x / size.x, plane.normal.y / size.y, plane.normal.z / size.z};
    double distance = plane.distance / ns_vec3_length(normal);
    normal = ns_vec3_normalize(normal);
    NavVec3 across =
        ns_vec3_normalize(ns_vec3_cross(normal, fabs(normal.y) < 0.9 ? ns_vec3(0, 1, 0) : ns_vec3(1, 0, 0)));
    const NavVec3 axes[] = {normal, across, ns_vec3_cross(normal, across)};
    NsTransform to_metres = ns_transform_compose(ns_vec3(0, 0, 0), ns_vec3(0, 0, 0), size);
    double reach = 1 + ns_vec3_length(ns_bounds_size(
                           ns_bounds_add(ns_transform_bounds(&to_metres, bounds), ns_vec3(0, 0, 0))));
    NsCutBox box = {.half = {reach, reach, reach}};
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            box.to_box.m[row][column] = ns_vec3_axis(axes[row], column) * ns_vec3_axis(size, column);
    box.to_box.m[0][3] = -MAX(distance, -reach) - reach;
    return box;
}

static NsGeometry *build(gconstpointer data)
{
    const NsObject *object = data;
    g_autoptr(NsGeometry) whole = ns_shape_get_info(object->shape)->get_geometry(object);
    g_autofree NsCutBox *boxes = g_new(NsCutBox, object->clips->len);
    for (guint i = 0; whole && i < object->clips->len; i++)
        boxes[i] = box_beyond(g_array_index(object->clips, NsClipPlane, i), object->size, whole->bounds);
    return whole ? ns_geometry_subtract_boxes(whole, boxes, object->clips->len) : NULL;
}

NsGeometry *ns_object_get_solid(const NsObject *object)
{
    return object->clips ? ns_solid_get_shared_for(build, object)
                         : ns_shape_get_info(object->shape)->get_geometry(object);
}

gboolean ns_object_check_clips(const NsObject *object, GError **error)
{
    if (!object->clips)
        return TRUE;
    if (object->clips->len > NS_MAX_CLIPS)
        return ns_error_invalid(error, _("\"clips\" has more than the limit of %d"), NS_MAX_CLIPS);
    for (guint i = 0; i < object->clips->len; i++) {
        NsClipPlane plane = g_array_index(object->clips, NsClipPlane, i);
        double length = ns_vec3_length(plane.normal);
        if (!(length >= 1e-6 && length <= NS_LARGEST && fabs(plane.distance) <= NS_LARGEST))
            return ns_error_invalid(error,
                                    _("\"clips\" must each have a direction, and no number over the limit of "
                                      "1,000,000,000: number %u fails"),
                                    i + 1);
    }
    g_autoptr(NsGeometry) left = ns_object_get_solid(object);
    return left || ns_error_invalid(error, _("\"clips\" must leave some of the solid"));
}

static GArray *own_clips(NsObject *object)
{
    g_autoptr(GArray) shared = object->clips;
    object->clips = shared ? g_array_copy(shared) : g_array_new(FALSE, FALSE, sizeof(NsClipPlane));
    return object->clips;
}

static NsClipPlane tidy_plane(NsClipPlane plane)
{
    return (NsClipPlane){ns_vec3_tidy(plane.normal), ns_number_tidy(plane.distance)};
}

void ns_object_add_clip(NsObject *object, NsClipPlane plane)
{
    NsTransform transform = ns_object_get_transform(object);
    plane = tidy_plane(pull_back(plane, &transform));
    g_array_append_vals(own_clips(object), &plane, 1);
}

void ns_object_keep_clips_in_place(NsObject *object, const NsTransform *before)
{
    NsTransform now = ns_object_get_transform(object), to_before;
    if (!object->clips || ns_transform_determinant(&now) == 0 || !ns_transform_invert(before, &to_before))
        return;
    NsTransform change = ns_transform_multiply(&to_before, &now);
    NsClipPlane *planes = (NsClipPlane *)own_clips(object)->data;
    for (guint i = 0; i < object->clips->len; i++)
        planes[i] = tidy_plane(pull_back(planes[i], &change));
}

void ns_object_mirror_clips(NsObject *object, guint axes)
{
    NsClipPlane *planes = object->clips ? (NsClipPlane *)own_clips(object)->data : NULL;
    for (guint i = 0; planes && i < object->clips->len; i++)
        for (int axis = 0; axis < 3; axis++)
            if (axes >> axis & 1)
                planes[i].normal =
                    ns_vec3_with_axis(planes[i].normal, axis, 0 - ns_vec3_axis(planes[i].normal, axis));
}
