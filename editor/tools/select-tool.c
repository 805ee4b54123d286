/* Selects by click and by box, and drags the selection by its body or by the gizmo of the moment. */
#include <glib/gi18n.h>

#include "model/points.h"
#include "model/shape.h"
#include "tools/aim.h"
#include "tools/handles.h"

typedef struct Select {
    NsHandle hovered, pressed;
    NsId pressed_object;
    NavVec3 anchor;
    gboolean is_boxing, is_gripping;
    NsGrip grip;
    NsDrag drag;
} Select;

/* A click takes the outermost group, and each further click goes one step in. Markup on an object is taken by
 * itself, and a closed prefab whole. */
static NsId find_target(NsToolbox *box, const NsObject *object)
{
    const NsSelection *selection = ns_document_get_selection(box->document);
    gboolean extends = (box->pointer.modifiers & NS_MODIFIER_EXTEND) != 0;
    const NsObject *copy = ns_level_find_closed_copy(ns_toolbox_level(box), object);
    /* What a map brings is markup on it. */
    object = copy && copy->prefab_path ? copy : object;
    for (;;) {
        const NsObject *parent = ns_level_find_object(ns_toolbox_level(box), object->parent);
        if (!parent || parent->shape != NS_SHAPE_GROUP || ns_selection_contains(selection, object->id) ||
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

static gboolean can_edit(NsToolbox *box)
{
    return !ns_document_is_read_only(box->document);
}

/* A member of a closed prefab can be selected in the outliner, for its overrides. */
static gboolean can_reshape(NsToolbox *box)
{
    const NsObject *single = ns_edit_get_single(box->document);
    return can_edit(box) && !(single && ns_level_find_closed_copy(ns_toolbox_level(box), single));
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

/* A door slides along its wall, and a window over it where the view allows. */
static NsHandle opening_handle(const NsCamera *camera, const NsObject *opening, NavVec3 grabbed)
{
    NsTransform frame = ns_object_get_frame(opening);
    NavVec3 through = ns_transform_axis(&frame, 2);
    if (opening->opening_style == NS_OPENING_WINDOW &&
        fabs(ns_vec3_dot(through, ns_camera_get_forward(camera))) > 0.2)
        return (NsHandle){NS_HANDLE_BODY, 2, grabbed, through, frame, 0};
    return (NsHandle){NS_HANDLE_ARROW, 0, grabbed, ns_transform_axis(&frame, 0), frame, 0};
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

/* Markup comes before the geometry behind it, but a selected primitive can be dragged through a generated
 * link. `anchor` is the point of it that snaps to features. */
static NsMark aim(NsToolbox *box, NavVec3 *anchor)
{
    NsHit hit;
    gboolean has_hit = ns_aim_at_selectable(box, &hit);
    NsMark mark = ns_aim_at_mark(box, !has_hit || hit.object->mesh || !is_selected(box, hit.object));
    *anchor = mark.position;
    if (mark.object || mark.generated_link || !has_hit)
        return mark;
    *anchor = nearest_corner(&hit);
    return (NsMark){hit.object, 0, hit.position};
}

static void press(NsToolbox *box, gpointer state)
{
    Select *select = state;
    NsMark mark = aim(box, &select->anchor);
    select->pressed = select->hovered;
    select->pressed_object = mark.object ? find_target(box, mark.object) : 0;
    if (!select->pressed.kind && can_reshape(box) && is_selected(box, mark.object) &&
        !(box->pointer.modifiers & NS_MODIFIER_EXTEND))
        select->pressed =
            mark.object->shape == NS_SHAPE_OPENING && mark.object == ns_edit_get_single(box->document)
                ? opening_handle(&box->pointer.camera, mark.object, mark.position)
                : body_handle(&box->pointer.camera, mark.position);
}

static gboolean shows_grips(NsToolbox *box)
{
    return can_reshape(box) && (box->tool->variant == NS_GIZMO_FACES || box->tool->variant == NS_GIZMO_MOVE);
}

/* A mesh that is all that is selected is picked by its parts. */
static uint32_t find_part(NsToolbox *box, NsId target)
{
    const NsObject *object = ns_edit_get_single(box->document);
    NsHit hit;
    if (!object || object->id != target || !object->mesh || box->pointer.modifiers & NS_MODIFIER_EXTEND ||
        object->instances[0].node == object->instances[object->instance_count - 1].node ||
        !ns_aim_at_selectable(box, &hit) || hit.object != object)
        return NS_MODEL_NONE;
    return object->instances[hit.instance].node;
}

static gboolean update_hover(NsToolbox *box, Select *select)
{
    Select before = *select;
    NsId hovered_before = box->hovered;
    uint32_t node_before = box->hovered_node;
    uint64_t link_before = box->hovered_link;
    NavVec3 anchor;
    select->grip = shows_grips(box) ? ns_find_grip(box) : (NsGrip){0};
    select->hovered = select->grip.id || !can_reshape(box) ? (NsHandle){0} : ns_find_handle(box);
    NsMark mark = select->grip.id || select->hovered.kind ? (NsMark){0} : aim(box, &anchor);
    box->hovered = mark.object ? find_target(box, mark.object) : 0;
    box->hovered_link = mark.generated_link;
    box->hovered_node = find_part(box, box->hovered);
    return box->hovered_node != node_before || box->hovered != hovered_before ||
           box->hovered_link != link_before || !ns_is_same_handle(&before.hovered, &select->hovered) ||
           !ns_is_same_grip(before.grip, select->grip);
}

static gboolean update(NsToolbox *box, gpointer state)
{
    Select *select = state;
    if (box->is_pressed && !box->is_busy && ns_toolbox_has_dragged(box)) {
        select->is_gripping = select->grip.id != 0;
        if (select->is_gripping)
            ns_grip_begin(box, select->grip);
        else
            select->is_boxing =
                !select->pressed.kind || !ns_drag_begin(&select->drag, box, select->pressed, select->anchor);
        box->is_busy = TRUE;
        box->hovered = 0;
        box->hovered_link = 0;
    }
    if (select->is_gripping)
        ns_grip_drag(box, select->grip);
    if (select->drag.start)
        ns_drag_update(&select->drag, box);
    return box->is_pressed ? box->is_busy : update_hover(box, select);
}

static gboolean is_in_box(NsToolbox *box, const NsObject *object)
{
    const NsPointer *a = &box->pressed_at, *b = &box->pointer;
    gboolean is_solid = ns_shape_is_primitive(object->shape);
    NsTransform frame = is_solid ? ns_object_get_frame(object) : ns_motion_none().axes;
    NavBounds bounds = is_solid ? ns_object_get_local_bounds(object) : object->bounds;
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
    ns_document_select(box->document, ns_selection_new_take(ns_toolbox_add_selectable(box, ids, is_in_box)));
}

static void release(NsToolbox *box, gpointer state)
{
    const Select *select = state;
    if (box->is_busy) {
        ns_toolbox_finish(box, TRUE);
    } else if (select->grip.id) {
        ns_grip_begin(box, select->grip);
        ns_toolbox_finish(box, TRUE);
    } else if (select->pressed.kind <= NS_HANDLE_BODY) {
        uint32_t part = find_part(box, select->pressed_object);
        if (part == NS_MODEL_NONE)
            ns_toolbox_select_clicked(box, select->pressed_object);
        else
            g_signal_emit_by_name(box, "part-clicked", select->pressed_object, part);
        box->chosen_point = 0;
        box->chosen_link = ns_document_get_selection(box->document)->count == 0 ? box->hovered_link : 0;
    }
}

static void finish(NsToolbox *box, gpointer state, gboolean keep)
{
    Select *select = state;
    ns_drag_finish(&select->drag, box);
    if (select->is_boxing && keep)
        select_box(box);
    select->is_boxing = select->is_gripping = FALSE;
}

static void draw(NsToolbox *box, gpointer state, NsCanvas *canvas)
{
    const Select *select = state;
    const NsPointer *a = &box->pressed_at, *b = &box->pointer;
    if (select->drag.start) {
        ns_drag_draw(&select->drag, box, canvas);
    } else if (select->is_boxing) {
        const NavVec3 corners[4] = {
            ns_camera_unproject(&b->camera, a->x, a->y), ns_camera_unproject(&b->camera, b->x, a->y),
            ns_camera_unproject(&b->camera, b->x, b->y), ns_camera_unproject(&b->camera, a->x, b->y)};
        ns_canvas_quad(canvas, corners, NS_INK_ACTIVE, 0.15);
    } else if (can_reshape(box)) {
        NsHandle handles[NS_MAX_HANDLES];
        guint count = ns_list_handles(box, canvas->camera, handles);
        for (guint i = 0; i < count; i++)
            ns_draw_handle(canvas, &handles[i],
                           box->is_inside && ns_is_same_handle(&handles[i], &select->hovered));
        if (shows_grips(box))
            ns_draw_grips(box, canvas, box->is_inside && !select->is_gripping ? select->grip : (NsGrip){0});
        if (count > 0 && handles[0].kind == NS_HANDLE_FACE)
            ns_draw_passage(box, canvas, ns_edit_get_single(box->document));
    }
}

static char *hint(NsToolbox *box, gpointer state)
{
    static const char *const with_selection[] = {
        [NS_GIZMO_FACES] =
            N_("Drag it to move, or a handle to resize · {Ctrl}+drag: duplicate · Arrows: nudge"),
        [NS_GIZMO_MOVE] = N_(
            "Drag an arrow or a square to move · {Ctrl}+drag: duplicate · {win.local}: world or local axes"),
        [NS_GIZMO_ROTATE] = N_("Drag a ring to rotate · {win.local}: world or local axes"),
        [NS_GIZMO_SCALE] = N_("Drag a knob or a square to scale, or the middle for all axes"),
    };
    const Select *select = state;
    if (!can_edit(box))
        return g_strdup(_("Click to inspect · {win.tool::path}: test a path · Middle drag: orbit · Right "
                          "drag: fly · {win.frame}: frame"));
    if (select->drag.start && select->drag.ignores_flip)
        return g_strdup(_("Duplicating · {Ctrl} again: snap off or on · Type an amount · Esc: cancel"));
    if (select->drag.start)
        return g_strdup(_("{Ctrl}: snap off or on · V: snap to geometry · Type an amount · Esc: cancel"));
    const NsObject *single = shows_grips(box) || !can_reshape(box) ? ns_edit_get_single(box->document) : NULL;
    if (select->is_gripping)
        return g_strdup(_("{Ctrl}: snap off or on · V: snap to geometry · Esc: cancel"));
    if (ns_toolbox_get_generated_link(box))
        return g_strdup(
            _("A generated link · {win.delete}: suppress it · Click again: select what is behind"));
    const NsObject *holder = single ? ns_level_find_closed_copy(ns_toolbox_level(box), single) : NULL;
    if (holder && holder->mesh_path)
        return g_strdup(_("It follows the map’s file · Move or reshape it there"));
    if (holder)
        return g_strdup(_("Part of a prefab · {win.open-prefab}: open it to move or reshape this"));
    if (single && single->prefab_path && single->prefab)
        return g_strdup(
            _("Double-click to edit the prefab in place · Drag it to move · {Ctrl}+drag: duplicate"));
    if (single && single->kind->has_waypoints && box->chosen_point)
        return g_strdup(_("Drag the handle beside the waypoint to set its facing, or back onto it for none · "
                          "{win.delete}: delete it"));
    if (single && ns_object_has_point_list(single) && !single->kind->has_stops)
        return g_strdup(_("Drag a handle to move a point, or a small one to add a point · Click a handle, "
                          "then {win.delete}"));
    if (box->hovered && box->hovered_node != NS_MODEL_NONE)
        return g_strdup(_("Click to select this part, and again for the whole mesh · {win.hide}: hide"));
    if (single && single->shape == NS_SHAPE_OPENING)
        return g_strdup(_("Drag it along its wall, or a handle to resize it · Arrows: nudge"));
    if (single && single->kind->selected_hint)
        return g_strdup(_(single->kind->selected_hint));
    if (select->is_boxing)
        return g_strdup(_("Selects what is wholly inside · Shift: add · Esc: cancel"));
    if (ns_level_get_object_count(ns_toolbox_level(box)) == 0)
        return g_strdup(_("Press {win.tool::box} and drag to draw a floor · {win.tool::room}: draw a room · "
                          "{win.import}: import a mesh"));
    if (ns_document_get_selection(box->document)->count == 0 && ns_document_get_open_copy(box->document))
        return g_strdup(_("What you draw or change now goes into the prefab · Esc: close it"));
    if (ns_document_get_selection(box->document)->count == 0)
        return g_strdup(
            _("Click or drag to select · Middle drag: orbit · Right drag: fly · {win.frame}: frame"));
    return g_strdup(_(with_selection[box->tool->variant]));
}

const NsToolClass ns_select_tool = {sizeof(Select), press, update, release, finish, NULL, draw, hint};
