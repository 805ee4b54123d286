/* The tools that place markup by clicks on the ground: a kind's own line or point, and routes. */
#include <glib/gi18n.h>

#include "document/edit/markup.h"
#include "model/kinds/route.h"
#include "model/shape.h"
#include "tools/aim.h"

typedef struct Place {
    gboolean has_spot;
    NavVec3 spot, start;
    NsId id; /* of the line that is being drawn */
} Place;

NsObject *ns_toolbox_new_item(NsToolbox *box, NsShape shape)
{
    const NsKind *kind = box->tool->kind;
    const NsLevel *level = ns_toolbox_level(box);
    NsObject *object = ns_object_new_of_kind(ns_get_label(kind, shape), kind, shape);
    if (kind->place)
        kind->place(object, &(NsPlacement){level, ns_edit_get_single(box->document),
                                           MIN(box->agent_type, ns_level_get_agent_type_count(level) - 1)});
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

static gboolean update_line(NsToolbox *box, gpointer state)
{
    Place *place = state;
    if (!aim(box, place))
        return FALSE;
    if (!box->is_busy || !place->has_spot)
        return TRUE;
    const NsObject *old = ns_level_find_object(ns_toolbox_level(box), place->id);
    g_autoptr(NsObject) item = old ? ns_object_copy(old) : ns_toolbox_new_item(box, NS_SHAPE_LINE);
    g_autoptr(GArray) ends = ns_points_new();
    ns_points_add(ends, place->start);
    ns_points_add(ends, place->spot);
    g_autoptr(NsObject) before = ns_object_copy(item);
    ns_object_set_points(item, ends);
    ns_object_edited(item, before);
    if (!ns_object_check(item, NULL))
        return TRUE;
    place->id = item->id;
    if (old)
        ns_edit_replace(box->document, "", g_steal_pointer(&item));
    else
        ns_edit_add(box->document, g_steal_pointer(&item));
    return TRUE;
}

static void press_line(NsToolbox *box, gpointer state)
{
    Place *place = state;
    if (box->is_busy) {
        ns_toolbox_finish(box, !ns_vec3_equal(place->start, place->spot));
    } else if (place->has_spot) {
        ns_document_begin(box->document, _(box->tool->kind->tool.step_name));
        box->is_busy = TRUE;
        place->start = place->spot;
    }
}

static void release_line(NsToolbox *box, gpointer state)
{
    if (((Place *)state)->id && ns_toolbox_has_dragged(box))
        ns_toolbox_finish(box, TRUE);
}

static void finish_line(NsToolbox *box, gpointer state, gboolean keep)
{
    ((Place *)state)->id = 0;
    ns_toolbox_end_gesture(box, keep);
}

static char *hint_of_kind(NsToolbox *box, G_GNUC_UNUSED gpointer state)
{
    const NsKindTool *tool = &box->tool->kind->tool;
    return g_strdup(_(box->is_busy ? tool->second_hint : tool->hint));
}

const NsToolClass ns_line_tool = {sizeof(Place), press_line, update_line, release_line,
                                  finish_line,   NULL,       draw_spot,   hint_of_kind};

static const NsObject *selected_route(NsToolbox *box)
{
    const NsObject *object = ns_edit_get_single(box->document);
    return object && ns_as_route(object) && !object->locked ? object : NULL;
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

static void press_point(NsToolbox *box, gpointer state)
{
    const Place *place = state;
    g_autoptr(NsObject) item = ns_toolbox_new_item(box, NS_SHAPE_POINT);
    item->position = place->spot;
    if (place->has_spot && ns_object_check(item, NULL))
        ns_edit_add(box->document, g_steal_pointer(&item));
}

const NsToolClass ns_point_tool = {sizeof(Place), press_point, aim,       NULL,
                                   NULL,          NULL,        draw_spot, hint_of_kind};
