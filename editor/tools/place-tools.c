/* The tools that place markup by clicks on the ground: a kind's own line or point, routes and agents. */
#include <glib/gi18n.h>

#include "base/number.h"
#include "document/edit/markup.h"
#include "model/kinds/agent.h"
#include "model/kinds/route.h"
#include "model/shape.h"
#include "tools/building.h"

#define LEAST_TRIP 0.5

NsObject *ns_toolbox_new_item(NsToolbox *box, NsShape shape)
{
    const NsKind *kind = box->tool->kind;
    const NsLevel *level = ns_toolbox_level(box);
    const NsObject *made = ns_level_find_object(level, box->item);
    if (made)
        return ns_object_copy(made);
    NsObject *object = ns_object_new_of_kind(ns_get_label(kind, shape), kind, shape);
    ns_toolbox_recall_values(box, object);
    if (kind->place)
        kind->place(object, &(NsPlacement){level, ns_edit_get_single(box->document),
                                           MIN(box->agent_type, ns_level_get_agent_type_count(level) - 1)});
    return object;
}

gboolean ns_toolbox_put_item(NsToolbox *box, NsObject *item)
{
    g_autoptr(NsObject) owned = item;
    if (!ns_object_check(item, NULL))
        return FALSE;
    box->item = box->is_editing ? item->id : 0;
    if (ns_level_find_object(ns_toolbox_level(box), item->id))
        ns_edit_replace(box->document, "", g_steal_pointer(&owned));
    else
        ns_edit_add(box->document, g_steal_pointer(&owned));
    return TRUE;
}

gboolean ns_toolbox_show_item(NsToolbox *box, NsObject *item)
{
    if (ns_toolbox_put_item(box, item))
        return TRUE;
    NsLevel *draft = ns_level_copy(ns_toolbox_level(box));
    ns_level_remove_object(draft, box->item);
    ns_document_apply(box->document, "", draft);
    box->item = 0;
    return FALSE;
}

/* A line's state is its start. */
static void draw_line(NsToolbox *box, gpointer start, NsCanvas *canvas)
{
    ns_draw_spot(box, NULL, canvas);
    if (box->is_busy)
        canvas->line(canvas, *(NavVec3 *)start, *(NavVec3 *)start, NS_INK_ACTIVE, 9);
}

static gboolean update_line(NsToolbox *box, gpointer start)
{
    if (!ns_aim_spot(box, NULL))
        return FALSE;
    if (!box->is_busy || !box->has_spot)
        return TRUE;
    NsObject *item = ns_toolbox_new_item(box, NS_SHAPE_LINE);
    g_autoptr(NsObject) before = ns_object_copy(item);
    g_autoptr(GArray) ends = ns_points_new();
    ns_points_add(ends, *(NavVec3 *)start);
    ns_points_add(ends, box->spot);
    ns_object_set_points(item, ends);
    ns_object_edited(item, before);
    ns_toolbox_put_item(box, item);
    return TRUE;
}

static void press_line(NsToolbox *box, gpointer state)
{
    NavVec3 *start = state;
    if (box->is_busy) {
        ns_toolbox_finish(box, !ns_vec3_equal(*start, box->spot));
    } else if (box->has_spot) {
        ns_toolbox_begin(box, _(box->tool->kind->tool.step_name));
        *start = box->spot;
    }
}

static void release_line(NsToolbox *box, G_GNUC_UNUSED gpointer state)
{
    if (box->item && ns_toolbox_has_dragged(box))
        ns_toolbox_finish(box, TRUE);
}

static char *hint_of_kind(NsToolbox *box, G_GNUC_UNUSED gpointer state)
{
    const NsKindTool *tool = &box->tool->kind->tool;
    if (box->is_busy && box->cut)
        return g_strdup_printf(_("%s · {win.step-storey(1)}: storey above"), _(tool->second_hint));
    return g_strdup(_(box->is_busy ? tool->second_hint : tool->hint));
}

const NsToolClass ns_line_tool = {sizeof(NavVec3), press_line,        update_line,
                                  release_line,    .draw = draw_line, hint_of_kind};

static const NsObject *selected_route(NsToolbox *box)
{
    const NsObject *object = ns_edit_get_single(box->document);
    return object && ns_as_route(object) && !object->locked ? object : NULL;
}

static void press_route(NsToolbox *box, G_GNUC_UNUSED gpointer state)
{
    const NsObject *route = selected_route(box);
    g_autoptr(GArray) points = route ? ns_object_get_points(route) : ns_points_new();
    if (!box->has_spot || (route && ns_vec3_equal(ns_point_at(points, points->len - 1), box->spot)))
        return;
    ns_points_add(points, box->spot);
    if (route) {
        ns_edit_points(box->document, _("Add Waypoint"), route->id, points, NULL);
        return;
    }
    NsObject *started = ns_toolbox_new_item(box, NS_SHAPE_LINE);
    ns_object_set_points(started, points);
    ns_toolbox_put_item(box, started);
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

const NsToolClass ns_route_tool = {0, press_route, ns_aim_spot, .clear = end_route, ns_draw_spot, hint_route};

static gboolean add_point(NsToolbox *box)
{
    NsObject *item = ns_toolbox_new_item(box, NS_SHAPE_POINT);
    item->position = box->spot;
    return ns_toolbox_put_item(box, item);
}

static void press_point(NsToolbox *box, G_GNUC_UNUSED gpointer state)
{
    if (box->has_spot)
        add_point(box);
}

const NsToolClass ns_point_tool = {0, press_point, ns_aim_spot, .draw = ns_draw_spot, hint_of_kind};

static void press_agent(NsToolbox *box, G_GNUC_UNUSED gpointer state)
{
    if (!box->has_spot)
        return;
    g_autofree char *name = g_strdup_printf(_("Add %s"), ns_get_label(box->tool->kind, NS_SHAPE_POINT));
    ns_toolbox_begin(box, name);
    if (!add_point(box))
        ns_toolbox_finish(box, FALSE);
}

/* A drag sends it somewhere. */
static gboolean update_agent(NsToolbox *box, gpointer state)
{
    ns_aim_spot(box, state);
    if (!box->is_busy || !box->has_spot || !ns_toolbox_has_dragged(box))
        return TRUE;
    NsObject *item = ns_toolbox_new_item(box, NS_SHAPE_POINT);
    NavAgent *agent = ns_as_editable_agent(item);
    NavVec3 trip = ns_vec3_sub(box->spot, item->position);
    agent->has_destination = ns_vec3_length(trip) >= LEAST_TRIP;
    agent->destination = agent->has_destination ? box->spot : ns_vec3(0, 0, 0);
    if (agent->has_destination)
        ns_object_set_property(item, &ns_property_route, 0, 0);
    agent->yaw = ns_number_tidy(round(ns_degrees(atan2(trip.x, trip.z))));
    ns_toolbox_put_item(box, item);
    return TRUE;
}

static void release_agent(NsToolbox *box, G_GNUC_UNUSED gpointer state)
{
    ns_toolbox_finish(box, TRUE);
}

static char *hint_agent(NsToolbox *box, G_GNUC_UNUSED gpointer state)
{
    const NsObject *selected = ns_edit_get_single(box->document);
    if (selected && ns_as_route(selected))
        return g_strdup_printf(_("Click to place it, and it will follow “%s” · {win.play}: play"),
                               selected->name);
    return g_strdup(_("Click to place it, or drag from there to its destination · {win.play}: play"));
}

const NsToolClass ns_agent_tool = {0,         press_agent, update_agent, release_agent, .draw = ns_draw_spot,
                                   hint_agent};
