/* Chooses agents while they play, sends them where the pointer is, and switches doors. */
#include <glib/gi18n.h>

#include "model/wireframe.h"
#include "nav/doors.h"
#include "tools/aim.h"

typedef struct Direct {
    gboolean is_sending;
    NavDoor door; /* whose leaf is under the pointer; its id is 0 if there is none */
} Direct;

static void send(NsToolbox *box)
{
    gboolean warps = (box->pointer.modifiers & NS_MODIFIER_FLIP_SNAP) != 0;
    if (box->has_spot)
        ns_toolbox_give_order(box,
                              (NsOrder){.kind = warps ? NS_ORDER_WARP : NS_ORDER_GO, .vector = box->spot});
}

/* The leaf as it stands now, and before the surface under the pointer. */
static void aim_at_door(NsToolbox *box, Direct *direct)
{
    const NavSim *sim = ns_toolbox_sim(box);
    if (!sim || !box->has_spot)
        return;
    g_autoptr(GArray) doors = ns_level_list_doors(ns_document_get_level(box->document));
    NavVec3 eye = ns_camera_get_ray(&box->pointer.camera, box->pointer.x, box->pointer.y).origin;
    double nearest = INFINITY, share;
    for (guint i = 0; i < doors->len; i++) {
        const NsLevelDoor *entry = &g_array_index(doors, NsLevelDoor, i);
        const NavDoorStatus *status = nav_sim_door(sim, entry->door.id);
        if (!status || !ns_toolbox_is_shown(box, entry->object))
            continue;
        NavDoor leaf = entry->door;
        memcpy(leaf.transform, status->leaf, sizeof leaf.transform);
        if (!nav_door_cast_ray(&leaf, eye, box->spot, &share) || share >= nearest)
            continue;
        nearest = share;
        direct->door = entry->door;
        box->hovered = entry->object->id;
    }
}

/* Shutting a door that the level has locked locks it again. */
static void switch_door(NsToolbox *box, const NavDoor *door)
{
    const NavDoorStatus *status = nav_sim_door(ns_toolbox_sim(box), door->id);
    NavDoorState shut = door->state == NAV_DOOR_OPEN ? NAV_DOOR_CLOSED : door->state;
    NsOrder order = {.kind = NS_ORDER_SWITCH_DOOR, .door = door->id};
    if (box->pointer.modifiers & NS_MODIFIER_FLIP_SNAP)
        order.state = status->state == NAV_DOOR_LOCKED ? NAV_DOOR_CLOSED : NAV_DOOR_LOCKED;
    else
        order.state = status->state == NAV_DOOR_OPEN ? shut : NAV_DOOR_OPEN;
    ns_playback_order(box->playback, order);
}

static gboolean update(NsToolbox *box, gpointer state)
{
    Direct *direct = state;
    NsHit hit;
    uint64_t id;
    NavVec3 position;
    const NsObject *item = box->is_pressed ? NULL : ns_aim_at_agent(box, &id, &position);
    box->hovered = item ? item->id : 0;
    box->has_spot =
        !item && (ns_aim_at_surface(box, NULL, NS_PICK_ANY, &hit) || ns_aim_at_surface_or_ground(box, &hit));
    if (box->has_spot)
        box->spot = hit.position;
    direct->door.id = 0;
    if (!box->is_pressed)
        aim_at_door(box, direct);
    if (box->is_pressed && direct->is_sending && ns_toolbox_has_dragged(box)) {
        box->pressed_at = box->pointer;
        send(box);
    }
    return TRUE;
}

static void press(NsToolbox *box, gpointer state)
{
    Direct *direct = state;
    uint64_t id;
    NavVec3 position;
    const NsObject *item = ns_aim_at_agent(box, &id, &position);
    direct->door.id = 0;
    aim_at_door(box, direct);
    direct->is_sending = !item && !direct->door.id;
    if (!item && direct->door.id) {
        switch_door(box, &direct->door);
        return;
    }
    if (!item) {
        send(box);
        return;
    }
    ns_toolbox_select_clicked(box, item->id);
    box->chosen_agent = !(box->pointer.modifiers & NS_MODIFIER_EXTEND) && id & NAV_SPAWNED_ID ? id : 0;
}

static gboolean clear(NsToolbox *box, G_GNUC_UNUSED gpointer state)
{
    gboolean had_selection = ns_document_get_selection(box->document)->count > 0;
    ns_document_select(box->document, NULL);
    return had_selection;
}

/* While the run is paused, the path that a click would give. */
static void draw_path(NsToolbox *box, NsCanvas *canvas, uint64_t agent, NavVec3 goal)
{
    g_autoptr(NavPath) path = NULL;
    if (nav_path_create(NULL, &path, NULL) != NAV_OK ||
        nav_sim_calculate_path(ns_toolbox_sim(box), agent, goal, path, NULL) != NAV_OK ||
        nav_path_status(path) == NAV_PATH_INVALID)
        return;
    g_autoptr(GArray) line = g_array_new(FALSE, FALSE, sizeof(NavVec3));
    gboolean is_complete = nav_path_status(path) == NAV_PATH_COMPLETE;
    ns_path_get_line(path, line, NULL);
    for (guint i = 1; i < line->len; i++)
        canvas->line(canvas, g_array_index(line, NavVec3, i - 1), g_array_index(line, NavVec3, i),
                     is_complete ? NS_INK_GUIDE : NS_INK_WARNING, 1.5);
    g_autofree char *length = ns_format_metres(round(nav_path_length(path) * 10) / 10);
    canvas->label(canvas, goal, is_complete ? length : _("Unreachable"),
                  is_complete ? NS_INK_GUIDE : NS_INK_WARNING);
}

static void draw(NsToolbox *box, gpointer state, NsCanvas *canvas)
{
    const NavAgentState *lead = ns_toolbox_get_lead_agent(box);
    if (lead && box->has_spot && !((Direct *)state)->door.id && box->is_inside &&
        !ns_playback_get_playing(box->playback))
        draw_path(box, canvas, lead->id, box->spot);
}

static char *hint(NsToolbox *box, gpointer state)
{
    if (!box->playback || !ns_playback_get_active(box->playback))
        return g_strdup(_("Press {win.play} to play, then click to send agents"));
    if (!ns_toolbox_sim(box))
        return g_strdup(_("Waiting for the navmesh…"));
    if (((Direct *)state)->door.id)
        return g_strdup(_("Click: open or shut the door · {Ctrl}+click: lock or unlock it"));
    if (ns_toolbox_get_lead_agent(box))
        return g_strdup(_("Click: go there · {Ctrl}+click: warp · WASD: move · Space: attack · X: damage"));
    return g_strdup(nav_sim_agent_count(ns_toolbox_sim(box)) > 0
                        ? _("Click an agent to control it · {win.tool::select}: edit while it plays")
                        : _("There are no agents: press {win.tool::agent} and click the ground"));
}

const NsToolClass ns_direct_tool = {sizeof(Direct), press, update, NULL, NULL, clear, draw, hint};
