/* Selects by click and by box, and drags the selection by its body or by the gizmo of the moment. */
#include <glib/gi18n.h>

#include "tools/aim.h"
#include "tools/drag.h"

typedef struct Select {
    NsHandle hovered, pressed;
    NsId pressed_object;
    NavVec3 anchor;
    gboolean is_boxing;
    NsDrag drag;
} Select;

/* A click takes the outermost group, and each further click goes one step in. */
static NsId find_target(NsToolbox *box, const NsObject *object)
{
    const NsSelection *selection = ns_document_get_selection(box->document);
    gboolean extends = (box->pointer.modifiers & NS_MODIFIER_EXTEND) != 0;
    for (;;) {
        const NsObject *parent = ns_level_find_object(ns_toolbox_level(box), object->parent);
        if (!parent || ns_selection_contains(selection, object->id) ||
            (!extends && ns_selection_contains(selection, parent->id)))
            return object->id;
        object = parent;
    }
}

static gboolean is_selected(NsToolbox *box, const NsObject *object)
{
    while (object && !ns_selection_contains(ns_document_get_selection(box->document), object->id))
        object = ns_level_find_object(ns_toolbox_level(box), object->parent);
    return object != NULL;
}

static NsHandle body_handle(const NsCamera *camera, NavVec3 grabbed)
{
    NsHandle handle = {NS_HANDLE_BODY, 1, grabbed, {0, 1, 0}, ns_motion_none().axes, 0};
    if (ns_is_side_view(camera)) {
        handle.direction = ns_nearest_axis(ns_camera_get_forward(camera));
        handle.axis = handle.direction.x != 0 ? 0 : 2;
    }
    return handle;
}

static NavVec3 nearest_corner(const NsHit *hit)
{
    NavVec3 corners[3], nearest;
    ns_instance_get_triangle(&hit->object->instances[hit->instance], hit->triangle, corners);
    nearest = corners[0];
    for (int k = 1; k < 3; k++)
        if (ns_vec3_distance(corners[k], hit->position) < ns_vec3_distance(nearest, hit->position))
            nearest = corners[k];
    return nearest;
}

static void press(NsToolbox *box, gpointer state)
{
    Select *select = state;
    NsHit hit;
    gboolean has_hit = ns_aim_at_selectable(box, &hit);
    select->pressed = select->hovered;
    select->pressed_object = has_hit ? find_target(box, hit.object) : 0;
    if (!select->pressed.kind && has_hit && is_selected(box, hit.object) &&
        !(box->pointer.modifiers & NS_MODIFIER_EXTEND)) {
        select->pressed = body_handle(&box->pointer.camera, hit.position);
        select->anchor = nearest_corner(&hit);
    }
}

static gboolean update(NsToolbox *box, gpointer state)
{
    Select *select = state;
    if (box->is_pressed && !box->is_busy && ns_toolbox_has_dragged(box)) {
        select->is_boxing =
            !select->pressed.kind || !ns_drag_begin(&select->drag, box, select->pressed, select->anchor);
        box->is_busy = TRUE;
        box->hovered = 0;
    }
    if (select->drag.start)
        ns_drag_update(&select->drag, box);
    if (box->is_pressed)
        return box->is_busy;

    NsHandle before = select->hovered;
    NsId hovered_before = box->hovered;
    NsHit hit;
    select->hovered = ns_find_handle(box);
    box->hovered =
        !select->hovered.kind && ns_aim_at_selectable(box, &hit) ? find_target(box, hit.object) : 0;
    return box->hovered != hovered_before || !ns_is_same_handle(&before, &select->hovered);
}

static gboolean is_in_box(NsToolbox *box, const NsObject *object)
{
    const NsPointer *a = &box->pressed_at, *b = &box->pointer;
    gboolean is_mesh = object->shape == NS_SHAPE_MESH;
    NsTransform frame = is_mesh ? ns_motion_none().axes : ns_object_get_frame(object);
    NavBounds bounds = is_mesh ? object->bounds : ns_object_get_local_bounds(object);
    for (guint i = 0; i < 8; i++) {
        double x, y;
        if (!ns_camera_project(&b->camera, ns_transform_point(&frame, ns_bounds_corner(bounds, i)), &x, &y) ||
            x < MIN(a->x, b->x) || x > MAX(a->x, b->x) || y < MIN(a->y, b->y) || y > MAX(a->y, b->y))
            return FALSE;
    }
    return object->bounds.min.y < ns_toolbox_get_cut_height(box);
}

/* Only what is wholly inside, or every box would take the floor. */
static void select_box(NsToolbox *box)
{
    const NsSelection *old = ns_document_get_selection(box->document);
    GArray *ids = ns_id_array_new();
    if (box->pointer.modifiers & NS_MODIFIER_EXTEND)
        g_array_append_vals(ids, old->ids, old->count);
    for (guint i = 0; i < ns_level_get_object_count(ns_toolbox_level(box)); i++) {
        const NsObject *object = ns_level_get_object_at(ns_toolbox_level(box), i);
        if (object->shape != NS_SHAPE_GROUP && ns_toolbox_is_selectable(box, object) &&
            is_in_box(box, object))
            g_array_append_val(ids, object->id);
    }
    ns_document_select(box->document, ns_selection_new_take(ids));
}

static void select_clicked(NsToolbox *box, NsId id)
{
    const NsSelection *old = ns_document_get_selection(box->document);
    g_autoptr(NsSelection) clicked = ns_selection_new(&id, id != 0);
    if (!(box->pointer.modifiers & NS_MODIFIER_EXTEND))
        ns_document_select(box->document, g_steal_pointer(&clicked));
    else if (ns_selection_contains(old, id))
        ns_document_select(box->document, ns_selection_subtract(old, clicked));
    else
        ns_document_select(box->document, ns_selection_union(old, clicked));
}

static void release(NsToolbox *box, gpointer state)
{
    const Select *select = state;
    if (box->is_busy)
        ns_toolbox_finish(box, TRUE);
    else if (select->pressed.kind <= NS_HANDLE_BODY)
        select_clicked(box, select->pressed_object);
}

static void finish(NsToolbox *box, gpointer state, gboolean keep)
{
    Select *select = state;
    if (select->drag.start)
        ns_drag_end(&select->drag, box, keep);
    else if (keep)
        select_box(box);
    select->is_boxing = FALSE;
}

static void draw(NsToolbox *box, gpointer state, NsCanvas *canvas)
{
    const Select *select = state;
    const NsPointer *a = &box->pressed_at, *b = &box->pointer;
    if (select->drag.start) {
        ns_drag_draw(&select->drag, box, canvas);
    } else if (select->is_boxing) {
        const NavVec3 corners[4] = {
            ns_camera_unproject(canvas->camera, a->x, a->y), ns_camera_unproject(canvas->camera, b->x, a->y),
            ns_camera_unproject(canvas->camera, b->x, b->y), ns_camera_unproject(canvas->camera, a->x, b->y)};
        ns_canvas_quad(canvas, corners, NS_INK_ACTIVE, 0.15);
    } else {
        NsHandle handles[NS_MAX_HANDLES];
        guint count = ns_list_handles(box, canvas->camera, handles);
        for (guint i = 0; i < count; i++)
            ns_draw_handle(canvas, &handles[i],
                           box->is_inside && ns_is_same_handle(&handles[i], &select->hovered));
        if (count > 0 && handles[0].kind == NS_HANDLE_FACE)
            ns_draw_passage(box, canvas, ns_edit_get_single(box->document));
    }
}

static char *hint(NsToolbox *box, gpointer state)
{
    static const char *const with_selection[] = {
        [NS_GIZMO_FACES] = N_("Drag it to move, or a dot to resize · Arrows: nudge · Shift+click: add"),
        [NS_GIZMO_MOVE] = N_("Drag an arrow or a square to move · T: world or local axes"),
        [NS_GIZMO_ROTATE] = N_("Drag a ring to rotate · T: world or local axes"),
        [NS_GIZMO_SCALE] = N_("Drag a knob or a square to scale, or the middle for all axes"),
    };
    const Select *select = state;
    if (select->drag.start)
        return g_strdup(_("Ctrl: snap off or on · V: snap to geometry · Type an amount · Esc: cancel"));
    if (select->is_boxing)
        return g_strdup(_("Selects what is wholly inside · Shift: add · Esc: cancel"));
    if (ns_level_get_object_count(ns_toolbox_level(box)) == 0)
        return g_strdup(_("Press 1 and drag to draw a floor, or import a mesh with Ctrl+I"));
    if (ns_document_get_selection(box->document)->count == 0)
        return g_strdup(_("Click or drag to select · Middle drag: orbit · Right drag: fly · F: frame"));
    return g_strdup(_(with_selection[box->tool->variant]));
}

const NsToolClass ns_select_tool = {sizeof(Select), press, update, release, finish, NULL, draw, hint};
