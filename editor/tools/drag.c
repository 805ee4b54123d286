/* A handle being dragged. The level follows it, and the whole drag is one undo step. */
#include "tools/handles.h"

#include <glib/gi18n.h>

#include "base/number.h"
#include "model/shape.h"
#include "tools/aim.h"

#define ANGLE_STEP 15.0
#define FACTOR_STEP 0.1
#define LEAST_FACTOR 0.01
#define PIXELS_TO_DOUBLE 120.0

static gboolean is_move(NsHandleKind kind)
{
    return kind == NS_HANDLE_BODY || kind == NS_HANDLE_ARROW || kind == NS_HANDLE_PLANE;
}

static const char *name_of(NsHandleKind kind)
{
    if (is_move(kind))
        return _("Move");
    if (kind == NS_HANDLE_RING)
        return _("Rotate");
    return kind == NS_HANDLE_FACE ? _("Resize") : _("Scale");
}

/* In a gesture of its own, so that a copy that ends where it began can be taken back. FALSE at a limit. */
static gboolean begin_duplicate(NsDocument *document)
{
    guint count = ns_level_get_object_count(ns_document_get_level(document));
    ns_document_begin(document, _("Duplicate"));
    ns_edit_duplicate(document, ns_vec3(0, 0, 0));
    if (ns_level_get_object_count(ns_document_get_level(document)) > count)
        return TRUE;
    ns_document_cancel(document);
    return FALSE;
}

gboolean ns_drag_begin(NsDrag *drag, NsToolbox *box, NsHandle handle, NavVec3 anchor)
{
    g_autoptr(NsSelection) movable = ns_edit_get_movable(box->document);
    if (movable->count == 0)
        return FALSE;
    gboolean duplicates = box->pressed_at.modifiers & NS_MODIFIER_FLIP_SNAP &&
                          (is_move(handle.kind) || handle.kind == NS_HANDLE_RING);
    ns_toolbox_begin(box, duplicates ? _("Duplicate") : name_of(handle.kind));
    if (duplicates && !begin_duplicate(box->document)) {
        ns_toolbox_finish(box, FALSE);
        return FALSE;
    }
    *drag = (NsDrag){handle,
                     ns_level_ref(ns_toolbox_level(box)),
                     ns_edit_get_moved(box->document),
                     ns_find_lead(box),
                     anchor,
                     duplicates,
                     .ignores_flip = duplicates,
                     .motion = ns_motion_none()};
    drag->motion.pivot = handle.origin;
    drag->motion.axes = handle.axes;
    return TRUE;
}

/* How far the pointer has gone along the handle's axis or, if not `is_along`, over the plane square to it. */
static gboolean find_travel(const NsHandle *handle, NsToolbox *box, gboolean is_along, NavVec3 *from,
                            NavVec3 *to)
{
    if (!is_along)
        return ns_aim_at_plane(&box->pressed_at, handle->origin, handle->direction, from) &&
               ns_aim_at_plane(&box->pointer, handle->origin, handle->direction, to);
    double start, end;
    if (!ns_aim_along_line(&box->pressed_at, handle->origin, handle->direction, &start) ||
        !ns_aim_along_line(&box->pointer, handle->origin, handle->direction, &end))
        return FALSE;
    *from = ns_vec3_add_scaled(handle->origin, handle->direction, start);
    *to = ns_vec3_add_scaled(handle->origin, handle->direction, end);
    return TRUE;
}

static gboolean is_free(const NsHandle *handle, int axis)
{
    return (axis == handle->axis) == (handle->kind == NS_HANDLE_ARROW || handle->kind == NS_HANDLE_STRETCH);
}

static NavVec3 constrain(const NsHandle *handle, NavVec3 offset)
{
    NavVec3 along = ns_vec3_scale(handle->direction, ns_vec3_dot(offset, handle->direction));
    return handle->kind == NS_HANDLE_ARROW ? along : ns_vec3_sub(offset, along);
}

/* Of the moves that line a corner of the selection up with the feature, the shortest. */
static NavVec3 offset_to_feature(const NsDrag *drag)
{
    if (drag->handle.kind == NS_HANDLE_BODY)
        return ns_vec3_sub(drag->feature, drag->anchor);
    NavBounds bounds = ns_level_get_bounds_of(drag->start, drag->ids);
    NsTransform frame = ns_motion_none().axes;
    const NsObject *object = ns_level_find_object(drag->start, drag->lead);
    if (object && object->instance_count > 0) {
        bounds = ns_object_get_local_bounds(object);
        frame = ns_object_get_frame(object);
    }
    NavVec3 best = {INFINITY, 0, 0};
    for (guint i = 0; i < 8; i++) {
        NavVec3 corner = ns_transform_point(&frame, ns_bounds_corner(bounds, i));
        NavVec3 offset = constrain(&drag->handle, ns_vec3_sub(drag->feature, corner));
        best = ns_vec3_length(offset) < ns_vec3_length(best) ? offset : best;
    }
    return best;
}

static void update_move(NsDrag *drag, NsToolbox *box)
{
    const NsHandle *handle = &drag->handle;
    NavVec3 from, to, *offset = &drag->motion.offset;
    double typed;
    if (drag->is_on_feature) {
        *offset = offset_to_feature(drag);
    } else if (find_travel(handle, box, handle->kind == NS_HANDLE_ARROW, &from, &to)) {
        *offset = ns_vec3(0, 0, 0);
        for (int i = 0; i < 3; i++) {
            NavVec3 axis = ns_transform_axis(&handle->axes, i);
            if (is_free(handle, i))
                *offset = ns_vec3_add_scaled(
                    *offset, axis, ns_aim_snap(box, ns_vec3_dot(ns_vec3_sub(to, from), axis), box->grid));
        }
    }
    if (!ns_toolbox_get_typed(box, &typed))
        return;
    NavVec3 direction = handle->kind == NS_HANDLE_ARROW ? handle->direction : ns_vec3_normalize(*offset);
    if (ns_vec3_length(direction) == 0 && typed != 0)
        box->typed_fault = _("Drag further, to show which way");
    *offset = ns_vec3_scale(direction, typed);
}

static void update_turn(NsDrag *drag, NsToolbox *box)
{
    const NsHandle *handle = &drag->handle;
    NavVec3 from, to;
    drag->motion.turn_axis = handle->direction;
    if (ns_toolbox_get_typed(box, &drag->motion.degrees) || !find_travel(handle, box, FALSE, &from, &to))
        return;
    from = ns_vec3_sub(from, handle->origin);
    to = ns_vec3_sub(to, handle->origin);
    double angle = atan2(ns_vec3_dot(ns_vec3_cross(from, to), handle->direction), ns_vec3_dot(from, to));
    drag->motion.degrees = ns_aim_snap(box, ns_degrees(angle), ANGLE_STEP);
}

static const NsObject *single_primitive(const NsDrag *drag, const NsLevel *level)
{
    const NsObject *object = ns_level_find_object(level, drag->lead);
    return object && ns_shape_has_size(object->shape) ? object : NULL;
}

static gboolean find_factor(const NsDrag *drag, NsToolbox *box, double *factor)
{
    const NsHandle *handle = &drag->handle;
    NavVec3 from, to;
    if (handle->kind == NS_HANDLE_GROW) {
        *factor = exp2((box->pointer.x - box->pressed_at.x + box->pressed_at.y - box->pointer.y) /
                       PIXELS_TO_DOUBLE);
    } else if (find_travel(handle, box, handle->kind == NS_HANDLE_STRETCH, &from, &to)) {
        from = ns_vec3_sub(from, handle->origin);
        *factor = ns_vec3_dot(ns_vec3_sub(to, handle->origin), from) / MAX(ns_vec3_dot(from, from), 1e-12);
    } else {
        return FALSE;
    }
    const NsObject *primitive =
        handle->kind == NS_HANDLE_STRETCH ? single_primitive(drag, drag->start) : NULL;
    double step = primitive ? box->grid / ns_vec3_axis(primitive->size, handle->axis) : FACTOR_STEP;
    *factor = MAX(ns_aim_snap(box, *factor, step), ns_aim_is_snapping(box) ? step : LEAST_FACTOR);
    return TRUE;
}

static gboolean suits_all(const NsDrag *drag, const NsMotion *motion)
{
    ns_foreach_selected (object, drag->ids, drag->start)
        if (!ns_motion_suits(motion, object))
            return FALSE;
    return TRUE;
}

static void update_scale(NsDrag *drag, NsToolbox *box)
{
    double factor;
    if (!ns_toolbox_get_typed(box, &factor) && !find_factor(drag, box, &factor))
        return;
    NsMotion motion = drag->motion;
    for (int i = 0; i < 3; i++)
        if (drag->handle.kind == NS_HANDLE_GROW || is_free(&drag->handle, i))
            motion.scale = ns_vec3_with_axis(motion.scale, i, factor);
    if (factor == 0)
        box->typed_fault = _("A factor cannot be 0");
    else if (factor < 0 && !suits_all(drag, &motion))
        box->typed_fault = _("A hill with roughness cannot be mirrored");
    else
        drag->motion = motion;
}

/* A stretch about the opposite face. */
static void update_face(NsDrag *drag, NsToolbox *box)
{
    const NsHandle *handle = &drag->handle;
    double old_size = ns_vec3_axis(single_primitive(drag, drag->start)->size, handle->axis), size;
    NavVec3 fixed = ns_vec3_add_scaled(handle->origin, handle->direction, -old_size), from, to;
    if (ns_toolbox_get_typed(box, &size)) {
        if (!ns_toolbox_check_typed_size(box, size))
            return;
    } else if (drag->is_on_feature) {
        size = ns_vec3_dot(ns_vec3_sub(drag->feature, fixed), handle->direction);
    } else {
        if (!find_travel(handle, box, TRUE, &from, &to))
            return;
        /* A face that is square to the world lands on the grid. Otherwise the size does. */
        gboolean is_square = ns_vec3_distance(handle->direction, ns_nearest_axis(handle->direction)) < 1e-9;
        double base = is_square ? ns_vec3_dot(fixed, handle->direction) : 0;
        size = ns_aim_snap(box, base + old_size + ns_vec3_dot(ns_vec3_sub(to, from), handle->direction),
                           box->grid) -
               base;
        if (size < NS_LEAST_SIZE && ns_aim_is_snapping(box))
            size += box->grid * ceil((NS_LEAST_SIZE - size) / box->grid);
    }
    drag->motion.pivot = fixed;
    drag->motion.only_resizes = TRUE;
    drag->motion.scale =
        ns_vec3_with_axis(drag->motion.scale, handle->axis, MAX(size, NS_LEAST_SIZE) / old_size);
}

/* As when its size is typed, what is on the object keeps its own. */
static void resize_lead(const NsDrag *drag, NsToolbox *box, NsLevel *draft)
{
    g_autoptr(NsSelection) lead = ns_selection_new(&drag->lead, 1);
    ns_motion_apply(&drag->motion, drag->start, lead, draft);
    ns_edit_carry_children(box->document, drag->start, draft, lead, ns_level_find_object(draft, drag->lead));
}

void ns_drag_update(NsDrag *drag, NsToolbox *box)
{
    NsHandleKind kind = drag->handle.kind;
    drag->is_on_feature = (is_move(kind) || kind == NS_HANDLE_FACE) && ns_aim_wants_features(box) &&
                          ns_aim_at_feature(box, drag->ids, &drag->feature);
    NsMotion before = drag->motion;
    NsModifiers held = box->pointer.modifiers;
    drag->ignores_flip = drag->ignores_flip && held & NS_MODIFIER_FLIP_SNAP;
    if (drag->ignores_flip)
        box->pointer.modifiers &= ~NS_MODIFIER_FLIP_SNAP;
    if (is_move(kind))
        update_move(drag, box);
    else if (kind == NS_HANDLE_RING)
        update_turn(drag, box);
    else if (kind == NS_HANDLE_FACE)
        update_face(drag, box);
    else
        update_scale(drag, box);
    box->pointer.modifiers = held;
    if (ns_vec3_equal(before.offset, drag->motion.offset) &&
        ns_vec3_equal(before.scale, drag->motion.scale) && before.degrees == drag->motion.degrees)
        return;
    NsLevel *draft = ns_level_copy(ns_toolbox_level(box));
    if (kind == NS_HANDLE_FACE)
        resize_lead(drag, box, draft);
    else
        ns_motion_apply(&drag->motion, drag->start, drag->ids, draft);
    ns_document_apply(box->document, name_of(kind), draft);
}

void ns_drag_finish(NsDrag *drag, NsToolbox *box)
{
    if (drag->start && drag->duplicates)
        (ns_motion_does_something(&drag->motion) ? ns_document_commit : ns_document_cancel)(box->document);
    g_clear_pointer(&drag->start, ns_level_unref);
    g_clear_pointer(&drag->ids, ns_selection_unref);
}

static char *describe(const NsDrag *drag)
{
    const NsMotion *motion = &drag->motion;
    if (is_move(drag->handle.kind))
        return ns_format_metres(ns_vec3_length(motion->offset));
    if (drag->handle.kind == NS_HANDLE_RING)
        return g_strdup_printf("%s°", ns_number_format_rounded(motion->degrees, 1).text);
    int axis = (drag->handle.axis + (drag->handle.kind == NS_HANDLE_STRETCH_PLANE)) % 3;
    return g_strdup_printf("×%s", ns_number_format_rounded(ns_vec3_axis(motion->scale, axis), 2).text);
}

void ns_drag_draw(const NsDrag *drag, NsToolbox *box, NsCanvas *canvas)
{
    NsHandle handle = drag->handle;
    const NsObject *primitive = single_primitive(drag, ns_toolbox_level(box));
    handle.origin = ns_vec3_add(handle.origin, drag->motion.offset);
    if (handle.kind == NS_HANDLE_FACE)
        handle.origin = ns_vec3_add_scaled(primitive->position, handle.direction,
                                           ns_vec3_axis(primitive->size, handle.axis) / 2);
    else
        canvas->line(canvas, drag->handle.origin, handle.origin, NS_INK_GUIDE, 1.5);
    ns_draw_handle(canvas, &handle, TRUE);
    if (drag->is_on_feature)
        canvas->line(canvas, drag->feature, drag->feature, NS_INK_ACTIVE, 11);
    if (primitive && !is_move(handle.kind) && handle.kind != NS_HANDLE_RING) {
        ns_draw_dimensions(canvas, primitive);
        ns_draw_passage(box, canvas, primitive);
    } else {
        g_autofree char *text = describe(drag);
        canvas->label(canvas, handle.origin, text, NS_INK_GUIDE);
    }
}
