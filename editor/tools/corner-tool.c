/* Draws a wall, a railing or a solid's outline from click to click. The level shows it all along, with a
 * last corner under the pointer. */
#include <glib/gi18n.h>

#include "base/number.h"
#include "model/corners.h"
#include "model/railing.h"
#include "model/walls.h"
#include "tools/building.h"

#define CLOSE_PIXELS 9.0
#define ANGLE_STEP 15.0
#define SAME_PLACE 1e-3
#define SNAP_RISE 0.35 /* the most that snapping may raise or lower a railing's corner */

typedef struct Chain {
    GArray *corners; /* on the floor; NULL until the first click */
    double height;
    NsId room;            /* that a wall is begun in or on, or 0 */
    NsId met;             /* what has a corner under the pointer and can be edited, or 0 */
    guint inherited;      /* the corners of the wall that it goes on from */
    gboolean is_backward; /* it goes on from that wall's first corner */
    gboolean closes;      /* the pointer is on the first corner */
    char *fault;          /* why a click here would make nothing sound, or NULL */
    gboolean sets_height; /* an outline is closed, and its height is being set */
    NsHeightDrag rise;
} Chain;

static NsShape shape_of(NsToolbox *box)
{
    return (NsShape)box->tool->variant;
}

static NavVec3 last_of(const Chain *chain)
{
    return ns_point_at(chain->corners, chain->corners->len - 1);
}

/* A wall that leads away from the room that it was begun on is as high as the outside of that. */
static double find_height(NsToolbox *box, const Chain *chain, GArray *points)
{
    const NsObject *room = ns_level_find_object(ns_toolbox_level(box), chain->room);
    if (!room || chain->inherited || points->len < 2 ||
        ns_is_over_room(room, ns_vec3_lerp(ns_point_at(points, 0), ns_point_at(points, 1), 0.5)))
        return chain->height;
    for (guint i = 0; i < points->len; i++)
        g_array_index(points, NsWaypoint, i).position.y = room->position.y - room->size.y / 2;
    return room->size.y;
}

/* Of what the corners make, with `next` after them if it is not NULL. */
static NsObject *make_object(NsToolbox *box, const Chain *chain, const NavVec3 *next, gboolean is_loop)
{
    g_autoptr(GArray) points = g_array_copy(chain->corners);
    if (next)
        ns_points_add(points, *next);
    NsWaypoint *all = (NsWaypoint *)points->data;
    guint last = points->len - 1;
    double height = find_height(box, chain, points);
    if (shape_of(box) == NS_SHAPE_WALL && !is_loop && last > 0) {
        ns_trim_wall_end(box, &all[last].position, all[last - 1].position, height);
        if (!chain->inherited)
            ns_trim_wall_end(box, &all[0].position, all[1].position, height);
    }
    if (chain->is_backward)
        ns_points_reverse(points);
    NsObject *object = ns_toolbox_new_item(box, shape_of(box));
    object->is_loop = is_loop && object->shape != NS_SHAPE_OUTLINE;
    if (!chain->inherited) {
        g_clear_pointer(&object->points, g_array_unref);
        object->size.y = fabs(height);
        object->position.y = all[0].position.y + height / 2;
    }
    ns_object_set_points(object, points);
    return object;
}

/* What cannot be shown with the last corner is shown without it. */
static void show(NsToolbox *box, Chain *chain, const NavVec3 *next, gboolean is_loop)
{
    g_autoptr(NsObject) object = make_object(box, chain, next, is_loop);
    g_autoptr(GError) error = NULL;
    g_clear_pointer(&chain->fault, g_free);
    if (ns_object_check(object, &error)) {
        ns_toolbox_show_item(box, g_steal_pointer(&object));
        return;
    }
    chain->fault = g_strdup(error->message);
    /* A wall that was there before is never taken out. */
    if (chain->inherited)
        ns_toolbox_put_item(box, make_object(box, chain, NULL, FALSE));
    else
        ns_toolbox_show_item(box, make_object(box, chain, NULL, FALSE));
}

static void snap_spot(NsToolbox *box, Chain *chain)
{
    const NsObject *met = ns_snap_in_plan(box, &box->spot);
    gboolean can_join =
        met && ns_toolbox_is_selectable(box, met) && !ns_level_find_closed_copy(ns_toolbox_level(box), met);
    chain->met = can_join ? met->id : 0;
}

/* A railing goes over whatever is pointed at, but keeps to an edge that the pointer is just beyond. */
static gboolean aim_at_ground(NsToolbox *box, Chain *chain, const NavVec3 *last)
{
    g_autoptr(NsSelection) own = ns_selection_new(&box->item, 1);
    NsHit hit, under;
    gboolean has_hit =
        last ? ns_aim_at_surface(box, own, NS_PICK_STATIC, &hit) : ns_aim_at_surface_or_ground(box, &hit);
    NavVec3 level;
    if (last && (!has_hit || hit.position.y < last->y - SAME_PLACE) &&
        ns_aim_at_plane(&box->pointer, *last, ns_vec3(0, 1, 0), &level)) {
        ns_snap_in_plan(box, &level);
        NavVec3 inward = ns_vec3_lerp(level, *last, SAME_PLACE);
        box->spot = level;
        if (!has_hit ||
            ns_cast_down(box, ns_vec3_add(inward, ns_vec3(0, SAME_PLACE, 0)), 2 * SAME_PLACE, &under))
            return TRUE;
    }
    if (!has_hit)
        return FALSE;
    box->spot = hit.position;
    snap_spot(box, chain);
    if (hit.object && hit.object->shape == NS_SHAPE_RAILING)
        box->spot.y = hit.object->bounds.min.y;
    else if (ns_cast_down(
                 box,
                 ns_vec3_add(ns_vec3_lerp(box->spot, hit.position, SAME_PLACE), ns_vec3(0, SNAP_RISE, 0)),
                 2 * SNAP_RISE, &under))
        box->spot.y = round(under.position.y * 1000) / 1000;
    return TRUE;
}

static gboolean aim_first(NsToolbox *box, Chain *chain)
{
    NsShape shape = shape_of(box);
    NsHit hit;
    if (shape == NS_SHAPE_RAILING) {
        chain->height = ns_toolbox_get_last_height(box, NS_RAILING_HEIGHT);
        return aim_at_ground(box, chain, NULL);
    }
    if (ns_is_side_view(&box->pointer.camera) || !ns_aim_at_surface_or_ground(box, &hit))
        return FALSE;
    box->spot = hit.position;
    snap_spot(box, chain);
    box->spot.y = ns_find_floor(box, &hit);
    const NsObject *room = shape == NS_SHAPE_WALL ? ns_find_room(&hit, box->spot.y) : NULL;
    chain->room = room ? room->id : 0;
    chain->height =
        room ? ns_walls_get_ceiling(room) - ns_walls_get_floor(room)
             : ns_toolbox_get_last_height(box, shape == NS_SHAPE_WALL ? NS_STOREY_HEIGHT : box->grid);
    return TRUE;
}

/* A typed length, and then an angle from +X, counter-clockwise from above. Shift snaps the angle. */
static void constrain(NsToolbox *box, NavVec3 last)
{
    NavVec3 run = ns_vec3_sub(box->spot, last);
    double typed[2], length = hypot(run.x, run.z), angle = ns_degrees(atan2(-run.z, run.x));
    guint count = ns_toolbox_get_typed_list(box, typed, 2);
    gboolean is_stepped = (box->pointer.modifiers & NS_MODIFIER_EXTEND) != 0;
    if (count == 0 && !is_stepped)
        return;
    if (count == 1 && length == 0)
        box->typed_fault = _("Move the pointer to show which way, or add an angle, as in 4x90");
    if (count > 0 && !ns_toolbox_check_typed_size(box, typed[0]))
        return;
    if (is_stepped)
        angle = round(angle / ANGLE_STEP) * ANGLE_STEP;
    length = count > 0 ? typed[0] : ns_aim_snap(box, length, box->grid);
    angle = ns_radians(count > 1 ? typed[1] : angle);
    box->spot =
        ns_vec3_tidy(ns_vec3(last.x + length * cos(angle), box->spot.y, last.z - length * sin(angle)));
}

static void aim_next(NsToolbox *box, Chain *chain)
{
    NavVec3 first = ns_point_at(chain->corners, 0), last = last_of(chain);
    if (shape_of(box) == NS_SHAPE_RAILING)
        aim_at_ground(box, chain, &last);
    else if (ns_aim_at_plane(&box->pointer, last, ns_vec3(0, 1, 0), &box->spot))
        snap_spot(box, chain);
    constrain(box, last);
    chain->closes =
        chain->corners->len >= 3 &&
        (ns_vec3_distance(box->spot, first) < SAME_PLACE ||
         (box->typed->len == 0 && ns_pixels_to_segment(&box->pointer, first, first) < CLOSE_PIXELS));
    if (chain->closes)
        box->spot = first;
    gboolean is_new = !chain->closes && ns_plan_distance(box->spot, last) >= SAME_PLACE;
    show(box, chain, is_new ? &box->spot : NULL, chain->closes);
}

static void update_height(NsToolbox *box, Chain *chain)
{
    double base = last_of(chain).y, typed;
    ns_height_drag_update(&chain->rise, box, box->spot, ns_vec3(0, 1, 0));
    double lifted = ns_aim_snap(box, base + chain->rise.distance, box->grid) - base;
    if (ns_toolbox_get_typed(box, &typed))
        chain->height = ns_toolbox_check_typed_size(box, fabs(typed)) ? typed : chain->height;
    else if (chain->rise.has_moved && fabs(lifted) >= NS_LEAST_SIZE)
        chain->height = lifted;
    show(box, chain, NULL, TRUE);
}

static gboolean update(NsToolbox *box, gpointer state)
{
    Chain *chain = state;
    NavVec3 before = box->spot;
    gboolean had_spot = box->has_spot;
    if (!chain->corners)
        box->has_spot = aim_first(box, chain);
    else if (chain->sets_height)
        update_height(box, chain);
    else
        aim_next(box, chain);
    return box->is_busy || had_spot != box->has_spot || !ns_vec3_equal(before, box->spot);
}

/* Ends the line, without the corner under the pointer. An outline then needs its height. */
static void end_line(NsToolbox *box, Chain *chain, gboolean is_loop)
{
    show(box, chain, NULL, is_loop);
    if (shape_of(box) == NS_SHAPE_OUTLINE) {
        chain->sets_height = !chain->fault;
        chain->rise = (NsHeightDrag){.from = box->pointer};
    } else if (!is_loop || !chain->fault) {
        ns_toolbox_finish(box, box->item != 0);
    }
}

/* At the end of a like wall, the two become one, so that their corner is mitred. */
static gboolean merge(NsToolbox *box, Chain *chain)
{
    const NsObject *wall = ns_level_find_object(ns_toolbox_level(box), box->item);
    const NsObject *other = ns_level_find_object(ns_toolbox_level(box), chain->met);
    gboolean is_first;
    g_autoptr(GArray) rest = ns_list_corners_from(other, NS_SHAPE_WALL, box->spot, &is_first);
    if (!rest || !wall || wall->shape != NS_SHAPE_WALL || !ns_walls_can_merge(wall, other))
        return FALSE;
    guint count = chain->corners->len;
    g_array_append_vals(chain->corners, rest->data, rest->len);
    show(box, chain, NULL, FALSE);
    if (chain->fault) {
        g_array_set_size(chain->corners, count);
        show(box, chain, &box->spot, FALSE);
        return FALSE;
    }
    ns_absorb_wall(box, chain->met);
    ns_toolbox_finish(box, TRUE);
    return TRUE;
}

static void add_corner(NsToolbox *box, Chain *chain)
{
    /* An outline may cross itself until it is closed. */
    if (box->typed_fault || (chain->fault && shape_of(box) != NS_SHAPE_OUTLINE && box->typed->len > 0))
        return;
    g_string_truncate(box->typed, 0);
    if (chain->closes)
        end_line(box, chain, TRUE);
    else if (ns_plan_distance(box->spot, last_of(chain)) < SAME_PLACE)
        end_line(box, chain, FALSE);
    else if (chain->fault ? shape_of(box) == NS_SHAPE_OUTLINE && chain->corners->len < NS_MAX_POINTS
                          : !merge(box, chain))
        ns_points_add(chain->corners, box->spot);
}

static gboolean take_key(NsToolbox *box, gpointer state, gunichar character)
{
    Chain *chain = state;
    if (chain->sets_height)
        return FALSE;
    if (character == '\n' && box->typed->len > 0)
        add_corner(box, chain);
    else if (character == '\n')
        end_line(box, chain, FALSE);
    else if (character == '\b' && box->typed->len == 0 && chain->corners->len > MAX(chain->inherited, 1))
        g_array_set_size(chain->corners, chain->corners->len - 1);
    else
        return FALSE;
    return TRUE;
}

/* Begun at the end of another of its shape, it is more of that one, so that their corner is mitred. */
static void go_on_from(NsToolbox *box, Chain *chain, const NsObject *other)
{
    GArray *corners = ns_list_corners_from(other, shape_of(box), box->spot, &chain->is_backward);
    if (!corners)
        return;
    ns_points_reverse(corners);
    g_array_unref(chain->corners);
    chain->corners = corners;
    chain->inherited = corners->len;
    chain->height = other->size.y;
    box->item = other->id;
    ns_document_select(box->document, ns_selection_new(&box->item, 1));
}

static void press(NsToolbox *box, gpointer state)
{
    Chain *chain = state;
    if (chain->sets_height) {
        ns_toolbox_finish(box, TRUE);
    } else if (chain->corners) {
        add_corner(box, chain);
    } else if (box->has_spot) {
        g_autofree char *name = g_strdup_printf(_("Draw %s"), ns_get_label(box->tool->kind, shape_of(box)));
        ns_toolbox_begin(box, name);
        box->take_key = take_key;
        chain->corners = ns_points_new();
        ns_points_add(chain->corners, box->spot);
        go_on_from(box, chain, ns_level_find_object(ns_toolbox_level(box), chain->met));
    }
}

/* A drag from the first corner is one whole stretch. */
static void release(NsToolbox *box, gpointer state)
{
    Chain *chain = state;
    if (!chain->corners || chain->corners->len != MAX(chain->inherited, 1) || !ns_toolbox_has_dragged(box) ||
        ns_plan_distance(box->spot, last_of(chain)) < SAME_PLACE)
        return;
    add_corner(box, chain);
    if (chain->corners && shape_of(box) != NS_SHAPE_OUTLINE)
        end_line(box, chain, FALSE);
}

static void finish(NsToolbox *box, gpointer state, gboolean keep)
{
    Chain *chain = state;
    if (keep)
        ns_toolbox_remember_selected(box);
    g_array_unref(chain->corners);
    g_free(chain->fault);
    *chain = (Chain){0};
    box->has_spot = FALSE;
}

static void draw(NsToolbox *box, gpointer state, NsCanvas *canvas)
{
    const Chain *chain = state;
    const NsObject *object = ns_level_find_object(ns_toolbox_level(box), box->item);
    if (chain->sets_height && object) {
        ns_draw_dimensions(canvas, object);
        return;
    }
    guint count = chain->corners ? chain->corners->len : 0;
    NavVec3 run = count > 0 ? ns_vec3_sub(box->spot, last_of(chain)) : ns_vec3(0, 0, 0);
    gboolean has_run = count > 0 && hypot(run.x, run.z) >= SAME_PLACE;
    NsInk ink = chain->fault && has_run && count > 1 ? NS_INK_WARNING : NS_INK_ACTIVE;
    for (guint i = 0; i < count; i++) {
        NavVec3 corner = ns_point_at(chain->corners, i);
        canvas->line(canvas, corner, i + 1 < count ? ns_point_at(chain->corners, i + 1) : box->spot, ink,
                     2.5);
        canvas->line(canvas, corner, corner, ink, i == 0 ? 12 : 7);
    }
    ns_draw_spot(box, NULL, canvas);
    if (!has_run)
        return;
    g_autofree char *text =
        g_strdup_printf(_("%s m, %s°"), ns_number_format_rounded(hypot(run.x, run.z), 2).text,
                        ns_number_format_rounded(ns_degrees(atan2(0 - run.z, run.x)), 1).text);
    canvas->label(canvas, ns_vec3_lerp(last_of(chain), box->spot, 0.5), text, NS_INK_GUIDE);
}

static char *hint(NsToolbox *box, gpointer state)
{
    const Chain *chain = state;
    if (chain->sets_height)
        return g_strdup(_("Move to set the height and click, or type it · Esc: cancel"));
    if (!chain->corners && shape_of(box) != NS_SHAPE_RAILING && ns_is_side_view(&box->pointer.camera))
        return g_strdup(_("Corners are drawn from above or in perspective"));
    if (!chain->corners)
        return g_strdup(shape_of(box) == NS_SHAPE_OUTLINE
                            ? _("Click the solid’s first corner · {win.step-grid(-1)} {win.step-grid(1)}: "
                                "grid · V: snap to geometry")
                            : _("Click the first corner, or an end to go on from · {win.step-grid(-1)} "
                                "{win.step-grid(1)}: grid · V: snap to geometry"));
    if (chain->fault && chain->corners->len > 1U + (shape_of(box) == NS_SHAPE_OUTLINE))
        return g_strdup_printf(_("Not here: %s · Backspace: back · Esc: cancel"), chain->fault);
    return g_strdup(_("Click the next corner, or type its distance · Shift: 15° steps · Enter: finish · "
                      "Backspace: back · Esc: cancel"));
}

const NsToolClass ns_corner_tool = {sizeof(Chain), press, update, release, finish, NULL, draw, hint};
