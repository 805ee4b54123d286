/* Fits a door in a doorway with one click, and lays down the key to it. */
#include <glib/gi18n.h>

#include "analysis/doorway.h"
#include "base/number.h"
#include "document/edit/objects.h"
#include "model/keys.h"
#include "model/kinds/door.h"
#include "tools/building.h"

/* In metres. */
#define THICKNESS 0.08
#define OFF_WALL 0.05
#define FARTHEST_FLOOR 10.0 /* under the place that is pointed at */
#define HIGHEST_SIGHT 2.5   /* above the floor: a line of sight that passes higher goes through no doorway */
#define LONGEST_SIGHT 12.0
#define SAME_DOORWAY 0.3

typedef struct Fit {
    NsDoorway doorway;
    NsId taken_by; /* the door that is there already, or 0 */
} Fit;

static gboolean find_on_floor(NsToolbox *box, NavVec3 pointed, NavVec3 floor, NsDoorway *doorway)
{
    NsRay sight = ns_camera_get_ray(&box->pointer.camera, box->pointer.x, box->pointer.y);
    double back = fmin(ns_vec3_distance(sight.origin, pointed), LONGEST_SIGHT);
    if (sight.direction.y < 0)
        back = CLAMP((floor.y + HIGHEST_SIGHT - pointed.y) / -sight.direction.y, 0, back);
    return ns_find_doorway(ns_toolbox_level(box), floor, ns_vec3_add_scaled(pointed, sight.direction, -back),
                           doorway);
}

/* From above, a doorway is hidden by the top of its wall. So the floor under that is tried too. */
static gboolean aim(NsToolbox *box, NsDoorway *doorway)
{
    NsHit hit, floor;
    if (!ns_aim_at_surface_or_ground(box, &hit))
        return FALSE;
    if (hit.normal.y >= NS_FLOOR_UPNESS && find_on_floor(box, hit.position, hit.position, doorway))
        return TRUE;
    NavVec3 from =
        ns_vec3_add_scaled(hit.position, hit.normal, hit.normal.y >= NS_FLOOR_UPNESS ? -OFF_WALL : OFF_WALL);
    return ns_level_pick(ns_toolbox_level(box), (NsRay){from, {0, -1, 0}}, FARTHEST_FLOOR,
                         NS_PICK_STATIC | NS_PICK_FRONT_FACES, &floor) &&
           find_on_floor(box, hit.position, floor.position, doorway);
}

static NavVec3 get_centre(const NsDoorway *doorway)
{
    return ns_vec3_add(doorway->foot, ns_vec3(0, doorway->height / 2, 0));
}

static gboolean update_door(NsToolbox *box, gpointer state)
{
    Fit *fit = state;
    box->has_spot = aim(box, &fit->doorway);
    fit->taken_by = 0;
    ns_foreach_markup (door, ns_toolbox_level(box), &ns_kind_door)
        if (box->has_spot && ns_plan_distance(door->position, fit->doorway.foot) < SAME_DOORWAY &&
            fabs(door->position.y - get_centre(&fit->doorway).y) < fit->doorway.height / 2)
            fit->taken_by = door->id;
    box->hovered = fit->taken_by;
    return TRUE;
}

/* It moves with the opening that it stands in, or else with the wall. Between two walls that are back to
 * back, it is just outside the opening, which is in one of them. */
static NsId choose_parent(const NsLevel *level, const NsDoorway *doorway)
{
    NavVec3 centre = get_centre(doorway);
    g_autoptr(GPtrArray) cuts =
        ns_object_tree_find_overlaps(level->cuts, ns_bounds_grow((NavBounds){centre, centre}, SAME_DOORWAY));
    for (guint i = 0; i < cuts->len; i++)
        if (((const NsObject *)cuts->pdata[i])->shape == NS_SHAPE_OPENING)
            return ((const NsObject *)cuts->pdata[i])->id;
    return doorway->wall;
}

static double to_millimetres(double metres)
{
    return ns_number_tidy(round(metres * 1000) / 1000);
}

static NsObject *make_door(NsToolbox *box, const NsDoorway *doorway)
{
    NsObject *door = ns_toolbox_new_item(box, NS_SHAPE_BOX);
    NavVec3 centre = get_centre(doorway);
    door->position = ns_vec3(to_millimetres(centre.x), to_millimetres(centre.y), to_millimetres(centre.z));
    door->rotation.y = ns_number_tidy(round(doorway->yaw * 100) / 100);
    door->size = ns_vec3(to_millimetres(doorway->width), to_millimetres(doorway->height), THICKNESS);
    return door;
}

static void press_door(NsToolbox *box, gpointer state)
{
    const Fit *fit = state;
    if (fit->taken_by)
        ns_toolbox_select_clicked(box, fit->taken_by);
    if (!box->has_spot || fit->taken_by)
        return;
    NsObject *door = make_door(box, &fit->doorway);
    door->parent = choose_parent(ns_toolbox_level(box), &fit->doorway);
    ns_toolbox_begin(box, _("Add Door"));
    NsLevel *draft = ns_level_copy(ns_toolbox_level(box));
    if (door->parent)
        ns_edit_make_name_unique(box->document, draft, door->parent);
    ns_document_apply(box->document, "", draft);
    ns_toolbox_finish(box, ns_toolbox_put_item(box, door));
    update_door(box, state);
}

static void draw_door(NsToolbox *box, gpointer state, NsCanvas *canvas)
{
    static const NavVec3 outline[] = {{-0.5, -0.5, 0}, {0.5, -0.5, 0}, {0.5, 0.5, 0}, {-0.5, 0.5, 0}};
    const Fit *fit = state;
    if (!box->has_spot || !box->is_inside || fit->taken_by)
        return;
    g_autoptr(NsObject) door = make_door(box, &fit->doorway);
    NsTransform transform = ns_object_get_transform(door);
    NavVec3 corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = ns_transform_point(&transform, outline[i]);
    ns_canvas_quad(canvas, corners, NS_INK_ACTIVE, 0.4);
    canvas->line(canvas, corners[0], corners[1], NS_INK_ACTIVE, 5);
    g_autofree char *height = ns_format_metres(door->size.y);
    g_autofree char *text =
        g_strdup_printf("%s × %s", ns_number_format_rounded(door->size.x, 2).text, height);
    canvas->label(canvas, ns_vec3_lerp(corners[2], corners[3], 0.5), text, NS_INK_GUIDE);
}

static char *hint_door(NsToolbox *box, gpointer state)
{
    if (!box->has_spot || !box->is_inside)
        return g_strdup(_("Point at a doorway or a corridor · {win.tool::door-opening}: cut a doorway"));
    return g_strdup(((Fit *)state)->taken_by
                        ? _("This doorway has a door · {win.tool::key}: lock it and place its key")
                        : _("Click to place a door"));
}

const NsToolClass ns_door_tool = {sizeof(Fit), press_door, update_door, .draw = draw_door, hint_door};

/* The selected doors that have no key yet. */
static NsSelection *list_keyless(NsToolbox *box)
{
    GArray *ids = ns_id_array_new();
    ns_foreach_selected (door, ns_document_get_selection(box->document), ns_toolbox_level(box))
        if (ns_as_door(door) && !ns_as_door(door)->key)
            g_array_append_val(ids, door->id);
    return ns_selection_new_take(ids);
}

/* A selected door's key, if that lies nowhere yet. */
static const char *find_missing_key(NsToolbox *box)
{
    const NsObject *door = ns_edit_get_single(box->document);
    const char *name = door && ns_as_door(door) ? ns_door_get_key(door) : NULL;
    return name && !ns_level_find_key(ns_toolbox_level(box), name) ? name : NULL;
}

static void lock(NsToolbox *box, const NsSelection *doors, const char *key)
{
    NsLevel *draft = ns_level_copy(ns_toolbox_level(box));
    ns_foreach_selected (door, doors, ns_toolbox_level(box)) {
        NsObject *locked = ns_object_copy(door);
        ns_as_editable_door(locked)->key = g_quark_from_string(key);
        ns_as_editable_door(locked)->state = NAV_DOOR_LOCKED;
        ns_level_put_object(draft, locked);
    }
    ns_document_apply(box->document, "", draft);
}

static void press_key(NsToolbox *box, G_GNUC_UNUSED gpointer state)
{
    if (!box->has_spot)
        return;
    g_autoptr(NsSelection) doors = list_keyless(box);
    NsObject *key = ns_toolbox_new_item(box, NS_SHAPE_POINT);
    key->position = box->spot;
    if (find_missing_key(box))
        ns_object_set_name(key, find_missing_key(box));
    ns_toolbox_begin(box, _("Add Key"));
    const NsObject *added =
        ns_toolbox_put_item(box, key) ? ns_level_find_object(ns_toolbox_level(box), box->item) : NULL;
    if (added)
        lock(box, doors, added->name);
    ns_toolbox_finish(box, added != NULL);
}

static char *hint_key(NsToolbox *box, G_GNUC_UNUSED gpointer state)
{
    g_autoptr(NsSelection) doors = list_keyless(box);
    if (find_missing_key(box))
        return g_strdup_printf(_("Click where “%s” lies"), find_missing_key(box));
    return g_strdup(doors->count > 0
                        ? ngettext("Click where the key lies. It locks the selected door",
                                   "Click where the key lies. It locks the selected doors", doors->count)
                        : _("Click where the key lies · select a door first to lock it"));
}

const NsToolClass ns_key_tool = {0, press_key, ns_aim_spot, .draw = ns_draw_spot, hint_key};
