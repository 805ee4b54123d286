/* Draws a room in one move: a drag from corner to corner, or a click at each. */
#include <glib/gi18n.h>

#include "base/number.h"
#include "model/walls.h"
#include "tools/building.h"

typedef struct Room {
    NavVec3 start, end; /* as high as the place that was pointed at */
    double floor;
    gboolean is_on_grid;
    NsId other; /* the room that it was begun on, or 0 */
    gboolean is_inside_other;
    gboolean is_sound; /* the level shows what the pointer asks for */
} Room;

static gboolean aim(NsToolbox *box, Room *room)
{
    NavVec3 before = room->start;
    NsHit hit;
    gboolean had_spot = box->has_spot;
    box->has_spot = !ns_is_side_view(&box->pointer.camera) && ns_aim_at_surface_or_ground(box, &hit);
    if (!box->has_spot)
        return had_spot;
    *room = (Room){.start = hit.position, .floor = ns_find_floor(box, &hit), .is_on_grid = !hit.object};
    room->other = hit.object && hit.object->shape == NS_SHAPE_ROOM && ns_object_is_wall(hit.object)
                      ? hit.object->id
                      : 0;
    ns_snap_in_plan(box, &room->start);
    box->spot = room->start;
    return !had_spot || !ns_vec3_equal(before, room->start);
}

/* Its floor is level with the grid, unless that would sink it into the walls of the room below. */
static double find_foot_on_grid(NsToolbox *box, const Room *room, const NsObject *object)
{
    double foot = room->floor - object->slab_thickness;
    NavBounds slab = {ns_vec3_with_axis(object->position, 1, foot),
                      ns_vec3_with_axis(object->position, 1, room->floor)};
    g_autoptr(GPtrArray) near = ns_object_tree_find_overlaps(ns_toolbox_level(box)->objects, slab);
    for (guint i = 0; i < near->len; i++) {
        const NsObject *below = near->pdata[i];
        if (below->shape == NS_SHAPE_ROOM && below->id != box->item &&
            below->bounds.max.y <= room->floor + 1e-3)
            foot = MAX(foot, below->bounds.max.y);
    }
    return foot;
}

/* Gives the height of its foot. Begun on another room, it goes beside that one, on top of it or inside it. */
static double stand(NsToolbox *box, Room *room, NsObject *object)
{
    const NsObject *other = ns_level_find_object(ns_toolbox_level(box), room->other);
    object->has_floor = TRUE;
    object->size.y = other ? other->size.y : ns_toolbox_get_last_height(box, NS_STOREY_HEIGHT);
    room->is_inside_other = FALSE;
    if (!other)
        return room->is_on_grid ? find_foot_on_grid(box, room, object) : room->floor;
    double top = other->position.y + other->size.y / 2;
    if (!ns_is_over_room(other, object->position))
        return top - other->size.y;
    if (room->start.y > top - 1e-3)
        return top;
    room->is_inside_other = TRUE;
    object->has_floor = FALSE;
    object->size.y = ns_walls_get_ceiling(other) - ns_walls_get_floor(other);
    return other->position.y + ns_walls_get_floor(other);
}

static void apply(NsToolbox *box, Room *room)
{
    NavVec3 run = ns_vec3_sub(room->end, room->start);
    double typed[3];
    guint count = ns_toolbox_get_typed_sizes(box, typed, 3);
    if (count > 0)
        run = ns_vec3(copysign(typed[0], run.x), 0, copysign(typed[count > 1], run.z));
    else if (box->pointer.modifiers & NS_MODIFIER_EXTEND)
        run = ns_vec3(copysign(MAX(fabs(run.x), fabs(run.z)), run.x), 0,
                      copysign(MAX(fabs(run.x), fabs(run.z)), run.z));
    NsObject *object = ns_toolbox_new_item(box, NS_SHAPE_ROOM);
    object->position = ns_vec3_add_scaled(room->start, run, 0.5);
    double foot = stand(box, room, object);
    object->size = ns_vec3_tidy(ns_vec3(fabs(run.x), count > 2 ? typed[2] : object->size.y, fabs(run.z)));
    object->position = ns_vec3_tidy(ns_vec3_with_axis(object->position, 1, foot + object->size.y / 2));
    room->is_sound = ns_toolbox_show_item(box, object);
    if (count > 0 && !room->is_sound)
        box->typed_fault = _("That leaves no room between the walls");
}

static gboolean update(NsToolbox *box, gpointer state)
{
    Room *room = state;
    if (!box->is_busy)
        return aim(box, room);
    if (ns_aim_at_plane(&box->pointer, room->start, ns_vec3(0, 1, 0), &room->end))
        ns_snap_in_plan(box, &room->end);
    apply(box, room);
    return TRUE;
}

static void press(NsToolbox *box, gpointer state)
{
    Room *room = state;
    if (box->is_busy && room->is_sound) {
        ns_toolbox_finish(box, TRUE);
    } else if (!box->is_busy && box->has_spot) {
        ns_toolbox_begin(box, _("Draw Room"));
        room->end = room->start;
    }
}

static void release(NsToolbox *box, gpointer state)
{
    if (ns_toolbox_has_dragged(box) && ((Room *)state)->is_sound)
        ns_toolbox_finish(box, TRUE);
}

static void finish(NsToolbox *box, gpointer state, gboolean keep)
{
    Room *room = state;
    if (keep && room->is_sound && !room->is_inside_other)
        ns_toolbox_remember_selected(box);
    *room = (Room){0};
    box->has_spot = FALSE;
}

static void draw(NsToolbox *box, gpointer state, NsCanvas *canvas)
{
    const Room *room = state;
    const NsObject *object = ns_level_find_object(ns_toolbox_level(box), box->item);
    if (object)
        ns_draw_dimensions(canvas, object);
    else if (box->is_busy)
        canvas->line(canvas, room->start, room->end, NS_INK_ACTIVE, 2.5);
    ns_draw_spot(box, NULL, canvas);
}

static char *hint(NsToolbox *box, G_GNUC_UNUSED gpointer state)
{
    if (box->is_busy)
        return g_strdup(_(
            "Go to the opposite corner, or type a size such as 6x4 or 6x4x3 · Shift: square · Esc: cancel"));
    if (ns_is_side_view(&box->pointer.camera))
        return g_strdup(_("Rooms are drawn from above or in perspective"));
    return g_strdup(_("Drag the room’s footprint, or click two corners · {win.step-grid(-1)} "
                      "{win.step-grid(1)}: grid · V: snap to geometry"));
}

const NsToolClass ns_room_tool = {sizeof(Room), press, update, release, finish, NULL, draw, hint};
