/* The tools that place markup by clicks on the ground: links, checks, routes and anchors. */
#include <glib/gi18n.h>

#include "document/edit/markup.h"
#include "model/shape.h"
#include "tools/aim.h"

typedef struct Place {
    gboolean has_spot;
    NavVec3 spot, start;
    NsId id; /* of the link or the check that is being drawn */
} Place;

/* The selected volume's, or else the last one that the designer made. */
static guint choose_area(NsToolbox *box)
{
    const NsLevel *level = ns_toolbox_level(box);
    const NsObject *selected = ns_edit_get_single(box->document);
    if (selected && selected->kind == NS_KIND_VOLUME)
        return selected->surface.area;
    guint last = ns_level_get_area_at(level, ns_level_get_area_count(level) - 1)->id;
    return last < NS_BUILT_IN_AREAS ? NAV_AREA_NOT_WALKABLE : last;
}

NsObject *ns_toolbox_new_item(NsToolbox *box, NsShape shape)
{
    NsKind kind = box->tool->kind;
    NsObject *object = ns_object_new_of_kind(ns_get_label(kind, shape), kind, shape);
    if (kind == NS_KIND_VOLUME)
        object->surface.area = choose_area(box);
    if (kind == NS_KIND_CHECK)
        object->agent.type = MIN(box->agent_type, ns_level_get_agent_type_count(ns_toolbox_level(box)) - 1);
    object->obstacle.carves = kind == NS_KIND_OBSTACLE;
    return object;
}

static gboolean aim(NsToolbox *box, gpointer state)
{
    Place *place = state, before = *place;
    place->has_spot = ns_aim_at_standing_place(box, &place->spot);
    return place->has_spot != before.has_spot || !ns_vec3_equal(place->spot, before.spot);
}

static void draw_spot(NsToolbox *box, gpointer state, NsCanvas *canvas)
{
    const Place *place = state;
    if (place->has_spot && box->is_inside)
        canvas->line(canvas, place->spot, place->spot, NS_INK_ACTIVE, 9);
    if (box->is_busy)
        canvas->line(canvas, place->start, place->start, NS_INK_ACTIVE, 9);
}

static gboolean update_link(NsToolbox *box, gpointer state)
{
    Place *place = state;
    if (!aim(box, place))
        return FALSE;
    if (!box->is_busy || !place->has_spot)
        return TRUE;
    const NsObject *old = ns_level_find_object(ns_toolbox_level(box), place->id);
    g_autoptr(NsObject) link = old ? ns_object_copy(old) : ns_toolbox_new_item(box, NS_SHAPE_LINE);
    g_autoptr(GArray) ends = ns_points_new();
    ns_points_add(ends, place->start);
    ns_points_add(ends, place->spot);
    ns_object_set_points(link, ends);
    if (link->kind == NS_KIND_LINK)
        link->surface.area = ns_link_get_fitting_area(link);
    if (!ns_object_check(link, NULL))
        return TRUE;
    place->id = link->id;
    if (old)
        ns_edit_replace(box->document, "", g_steal_pointer(&link));
    else
        ns_edit_add(box->document, g_steal_pointer(&link));
    return TRUE;
}

static void press_link(NsToolbox *box, gpointer state)
{
    Place *place = state;
    if (box->is_busy) {
        ns_toolbox_finish(box, !ns_vec3_equal(place->start, place->spot));
    } else if (place->has_spot) {
        ns_document_begin(box->document, box->tool->kind == NS_KIND_CHECK ? _("Pin Check") : _("Draw Link"));
        box->is_busy = TRUE;
        place->start = place->spot;
    }
}

static void release_link(NsToolbox *box, gpointer state)
{
    if (((Place *)state)->id && ns_toolbox_has_dragged(box))
        ns_toolbox_finish(box, TRUE);
}

static void finish_link(NsToolbox *box, gpointer state, gboolean keep)
{
    ((Place *)state)->id = 0;
    ns_toolbox_end_gesture(box, keep);
}

static char *hint_link(NsToolbox *box, G_GNUC_UNUSED gpointer state)
{
    return g_strdup(box->is_busy
                        ? _("Click where the link ends · Ctrl: snap off or on · Esc: cancel")
                        : _("Click where the link starts, on or near the navmesh · Ctrl: snap off or on"));
}

const NsToolClass ns_link_tool = {sizeof(Place), press_link, update_link, release_link,
                                  finish_link,   NULL,       draw_spot,   hint_link};

static char *hint_check(NsToolbox *box, G_GNUC_UNUSED gpointer state)
{
    return g_strdup(box->is_busy ? _("Click the place that it must reach · Esc: cancel")
                                 : _("Click where the agent starts. The check is run after every bake"));
}

const NsToolClass ns_check_tool = {sizeof(Place), press_link, update_link, release_link,
                                   finish_link,   NULL,       draw_spot,   hint_check};

static const NsObject *selected_route(NsToolbox *box)
{
    const NsObject *object = ns_edit_get_single(box->document);
    return object && object->kind == NS_KIND_ROUTE && !object->locked ? object : NULL;
}

static void press_route(NsToolbox *box, gpointer state)
{
    const Place *place = state;
    const NsObject *route = selected_route(box);
    g_autoptr(GArray) points = route ? ns_object_get_points(route) : ns_points_new();
    if (!place->has_spot || (route && ns_vec3_equal(ns_point_at(points, points->len - 1), place->spot)))
        return;
    ns_points_add(points, place->spot);
    if (route) {
        ns_edit_points(box->document, _("Add Waypoint"), route->id, points, NULL);
        return;
    }
    g_autoptr(NsObject) started = ns_toolbox_new_item(box, NS_SHAPE_LINE);
    ns_object_set_points(started, points);
    if (ns_object_check(started, NULL))
        ns_edit_add(box->document, g_steal_pointer(&started));
}

/* The route stays selected, ready for its points to be dragged. */
static gboolean end_route(NsToolbox *box, G_GNUC_UNUSED gpointer state)
{
    g_object_set(box, "tool", "select", NULL);
    return TRUE;
}

static char *hint_route(NsToolbox *box, G_GNUC_UNUSED gpointer state)
{
    const NsObject *route = selected_route(box);
    return route ? g_strdup_printf(_("Click to add a waypoint to “%s” · Enter: finish"), route->name)
                 : g_strdup(_("Click the first waypoint of a new route"));
}

const NsToolClass ns_route_tool = {sizeof(Place), press_route, aim,       NULL,
                                   NULL,          end_route,   draw_spot, hint_route};

static void press_anchor(NsToolbox *box, gpointer state)
{
    const Place *place = state;
    g_autoptr(NsObject) anchor = ns_toolbox_new_item(box, NS_SHAPE_POINT);
    anchor->position = place->spot;
    if (place->has_spot && ns_object_check(anchor, NULL))
        ns_edit_add(box->document, g_steal_pointer(&anchor));
}

static char *hint_anchor(G_GNUC_UNUSED NsToolbox *box, G_GNUC_UNUSED gpointer state)
{
    return g_strdup(_("Click the ground: only what can be reached from an anchor is kept"));
}

const NsToolClass ns_anchor_tool = {sizeof(Place), press_anchor, aim,       NULL,
                                    NULL,          NULL,         draw_spot, hint_anchor};
