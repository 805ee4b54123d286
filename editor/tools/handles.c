#include "tools/handles.h"

#include "model/corners.h"
#include "model/shape.h"
#include "tools/aim.h"

#define GIZMO_PIXELS 84.0
#define GRAB_PIXELS 9.0
/* Dots would cover anything smaller, and leave nothing to drag it by. */
#define LEAST_DOTTED_PIXELS 36.0
/* Shares of the gizmo's size. */
#define SHAFT_START 0.2
#define PLANE_FROM 0.3
#define PLANE_TO 0.5

enum {
    RING_PIECES = 48,
    CONE_SIDES = 10,
};

static NavVec3 view_toward(const NsCamera *camera, NavVec3 point)
{
    return camera->orthographic ? ns_camera_get_forward(camera)
                                : ns_vec3_normalize(ns_vec3_sub(point, ns_camera_get_eye(camera)));
}

/* Sides that are drawn corner by corner have grips instead. An opening is as deep as its wall, and a door
 * stands on its floor. */
static gboolean has_face_handle(const NsObject *object, int axis, gboolean is_high)
{
    if (object->shape == NS_SHAPE_OPENING && object->opening_style != NS_OPENING_STAIRWELL)
        return axis == 0 || (axis == 1 && (is_high || object->opening_style == NS_OPENING_WINDOW));
    return axis == 1 || object->shape == NS_SHAPE_ROOM || !ns_shape_has_corners(object->shape);
}

static guint list_faces(const NsObject *object, const NsCamera *camera, NsHandle *handles)
{
    double longest = MAX(MAX(object->size.x, object->size.y), object->size.z);
    if (longest < LEAST_DOTTED_PIXELS * ns_camera_get_metres_per_pixel(camera, object->position))
        return 0;
    NsTransform frame = ns_object_get_frame(object);
    guint count = 0;
    for (int face = 0; face < 6; face++) {
        NavVec3 outward = ns_vec3_scale(ns_transform_axis(&frame, face / 2), face & 1 ? 1 : -1);
        NavVec3 middle =
            ns_vec3_add_scaled(object->position, outward, ns_vec3_axis(object->size, face / 2) / 2);
        if (fabs(ns_vec3_dot(outward, view_toward(camera, middle))) < 0.97 &&
            has_face_handle(object, face / 2, face & 1))
            handles[count++] = (NsHandle){NS_HANDLE_FACE, face / 2, middle, outward, frame, 0};
    }
    return count;
}

NsId ns_find_lead(NsToolbox *box)
{
    g_autoptr(NsSelection) movable = ns_edit_get_movable(box->document);
    NsId lead = 0;
    ns_foreach_selected (object, movable, ns_toolbox_level(box)) {
        if (ns_selection_contains(movable, object->parent))
            continue;
        if (lead)
            return 0;
        lead = object->id;
    }
    return lead;
}

guint ns_list_handles(NsToolbox *box, const NsCamera *camera, NsHandle handles[NS_MAX_HANDLES])
{
    NsGizmo gizmo = box->tool->variant;
    const NsObject *single = ns_edit_get_single(box->document);
    if (gizmo == NS_GIZMO_FACES)
        return single && ns_shape_has_size(single->shape) && ns_toolbox_is_selectable(box, single)
                   ? list_faces(single, camera, handles)
                   : 0;
    g_autoptr(NsSelection) movable = ns_edit_get_movable(box->document);
    const NsObject *lead = ns_level_find_object(ns_toolbox_level(box), ns_find_lead(box));
    NavBounds bounds = lead ? lead->bounds : ns_level_get_bounds_of(ns_toolbox_level(box), movable);
    if (lead && lead->shape == NS_SHAPE_GROUP)
        bounds = (NavBounds){lead->position, lead->position};
    if (ns_bounds_is_empty(bounds))
        return 0;
    NsHandle handle = {.origin = ns_bounds_center(bounds), .axes = ns_motion_none().axes};
    const NsObject *first = lead ? lead : ns_level_find_object(ns_toolbox_level(box), movable->ids[0]);
    if (box->local || (gizmo == NS_GIZMO_SCALE && lead))
        handle.axes = ns_transform_compose(ns_vec3(0, 0, 0), first->rotation, ns_vec3(1, 1, 1));
    handle.reach = GIZMO_PIXELS * ns_camera_get_metres_per_pixel(camera, handle.origin);

    guint count = 0;
    for (handle.axis = 0; handle.axis < 3; handle.axis++) {
        handle.direction = ns_transform_axis(&handle.axes, handle.axis);
        double facing = fabs(ns_vec3_dot(handle.direction, view_toward(camera, handle.origin)));
        handle.kind = gizmo == NS_GIZMO_MOVE ? NS_HANDLE_ARROW : NS_HANDLE_STRETCH;
        if (gizmo != NS_GIZMO_ROTATE && facing < 0.97)
            handles[count++] = handle;
        handle.kind = gizmo == NS_GIZMO_MOVE ? NS_HANDLE_PLANE : NS_HANDLE_STRETCH_PLANE;
        if (gizmo == NS_GIZMO_ROTATE)
            handle.kind = NS_HANDLE_RING;
        if (facing > 0.12)
            handles[count++] = handle;
    }
    handle.kind = NS_HANDLE_GROW;
    handle.axis = 0;
    if (gizmo == NS_GIZMO_SCALE)
        handles[count++] = handle;
    return count;
}

/* In shares of the gizmo's size, along its axis and the next two. */
static NavVec3 point_of(const NsHandle *handle, double along, double first, double second)
{
    const double shares[3] = {along, first, second};
    NavVec3 point = handle->origin;
    for (int i = 0; i < 3; i++)
        point = ns_vec3_add_scaled(point, ns_transform_axis(&handle->axes, (handle->axis + i) % 3),
                                   shares[i] * handle->reach);
    return point;
}

static NavVec3 point_on_circle(const NsHandle *handle, double along, double radius, double turns)
{
    return point_of(handle, along, radius * cos(2 * G_PI * turns), radius * sin(2 * G_PI * turns));
}

/* The far half of a ring is left out, or three of them are a tangle. */
static gboolean get_ring_piece(const NsHandle *handle, const NsCamera *camera, int piece, NavVec3 ends[2])
{
    for (int end = 0; end < 2; end++)
        ends[end] = point_on_circle(handle, 0, 1, (double)(piece + end) / RING_PIECES);
    return ns_vec3_dot(ns_vec3_sub(ends[0], handle->origin), view_toward(camera, handle->origin)) <
           0.3 * handle->reach;
}

static double pixels_to(const NsHandle *handle, const NsPointer *pointer)
{
    double middle = (PLANE_FROM + PLANE_TO) / 2, least = INFINITY;
    NavVec3 ends[2];
    switch (handle->kind) {
    case NS_HANDLE_ARROW:
    case NS_HANDLE_STRETCH:
        return ns_pixels_to_segment(pointer, point_of(handle, SHAFT_START, 0, 0),
                                    point_of(handle, 1.1, 0, 0));
    case NS_HANDLE_PLANE:
    case NS_HANDLE_STRETCH_PLANE:
        return ns_pixels_to_segment(pointer, point_of(handle, 0, middle, middle),
                                    point_of(handle, 0, middle, middle)) -
               4;
    case NS_HANDLE_RING:
        for (int i = 0; i < RING_PIECES; i++)
            if (get_ring_piece(handle, &pointer->camera, i, ends))
                least = fmin(least, ns_pixels_to_segment(pointer, ends[0], ends[1]));
        return least;
    default:
        return ns_pixels_to_segment(pointer, handle->origin, handle->origin);
    }
}

NsHandle ns_find_handle(NsToolbox *box)
{
    NsHandle handles[NS_MAX_HANDLES], found = {0};
    guint count = ns_list_handles(box, &box->pointer.camera, handles);
    double least = GRAB_PIXELS;
    for (guint i = 0; i < count; i++) {
        double pixels = pixels_to(&handles[i], &box->pointer);
        /* On a thin wall two faces' handles all but coincide, and the near one is meant. */
        if (handles[i].kind == NS_HANDLE_FACE &&
            ns_vec3_dot(handles[i].direction, view_toward(&box->pointer.camera, handles[i].origin)) > 0.01)
            pixels += 2;
        if (pixels < least) {
            least = pixels;
            found = handles[i];
        }
    }
    return found;
}

static void draw_cone(NsCanvas *canvas, const NsHandle *handle, NsInk ink)
{
    for (int i = 0; i < CONE_SIDES; i++)
        canvas->triangle(canvas, point_of(handle, 1.12, 0, 0),
                         point_on_circle(handle, 0.88, 0.075, (double)i / CONE_SIDES),
                         point_on_circle(handle, 0.88, 0.075, (i + 1.0) / CONE_SIDES), ink, 1);
}

static void draw_knob(NsCanvas *canvas, NavVec3 at, NsInk ink, double width)
{
    canvas->line(canvas, at, at, NS_INK_GUIDE, width + 2.5);
    canvas->line(canvas, at, at, ink, width);
}

void ns_draw_handle(NsCanvas *canvas, const NsHandle *handle, gboolean is_active)
{
    NsInk ink = is_active ? NS_INK_ACTIVE : NS_INK_X + handle->axis;
    double width = is_active ? 4 : 2.5;
    NavVec3 ends[2];
    const NavVec3 square[4] = {
        point_of(handle, 0, PLANE_FROM, PLANE_FROM), point_of(handle, 0, PLANE_TO, PLANE_FROM),
        point_of(handle, 0, PLANE_TO, PLANE_TO), point_of(handle, 0, PLANE_FROM, PLANE_TO)};
    switch (handle->kind) {
    case NS_HANDLE_ARROW:
        canvas->line(canvas, point_of(handle, SHAFT_START, 0, 0), point_of(handle, 0.9, 0, 0), ink, width);
        draw_cone(canvas, handle, ink);
        break;
    case NS_HANDLE_STRETCH:
        canvas->line(canvas, point_of(handle, SHAFT_START, 0, 0), point_of(handle, 1, 0, 0), ink, width);
        draw_knob(canvas, point_of(handle, 1, 0, 0), ink, 11);
        break;
    case NS_HANDLE_PLANE:
    case NS_HANDLE_STRETCH_PLANE:
        ns_canvas_quad(canvas, square, ink, is_active ? 0.8 : 0.45);
        break;
    case NS_HANDLE_RING:
        for (int i = 0; i < RING_PIECES; i++)
            if (get_ring_piece(handle, canvas->camera, i, ends) || is_active)
                canvas->line(canvas, ends[0], ends[1], ink, width);
        break;
    case NS_HANDLE_GROW:
        draw_knob(canvas, handle->origin, is_active ? ink : NS_INK_GUIDE, 12);
        break;
    case NS_HANDLE_FACE:
        draw_knob(canvas, handle->origin, ink, is_active ? 13 : 8);
        break;
    default:
        break;
    }
}
