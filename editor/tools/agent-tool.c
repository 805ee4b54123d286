/* Places an agent or a spawn point with a click. A drag sends it somewhere. */
#include <glib/gi18n.h>

#include "base/number.h"
#include "model/kinds/agent.h"
#include "model/shape.h"
#include "tools/aim.h"

#define LEAST_TRIP 0.5

typedef struct Placing {
    gboolean has_spot;
    NavVec3 spot;
    NsId id;
} Placing;

static gboolean update(NsToolbox *box, gpointer state)
{
    Placing *placing = state;
    placing->has_spot = ns_aim_at_standing_place(box, &placing->spot);
    if (!box->is_busy || !placing->has_spot || !ns_toolbox_has_dragged(box))
        return TRUE;
    g_autoptr(NsObject) item = ns_object_copy(ns_level_find_object(ns_toolbox_level(box), placing->id));
    NavVec3 trip = ns_vec3_sub(placing->spot, item->position);
    ns_as_editable_agent(item)->has_destination = ns_vec3_length(trip) >= LEAST_TRIP;
    ns_as_editable_agent(item)->destination =
        ns_as_agent(item)->has_destination ? placing->spot : ns_vec3(0, 0, 0);
    ns_as_editable_agent(item)->yaw = ns_number_tidy(round(ns_degrees(atan2(trip.x, trip.z))));
    if (ns_object_check(item, NULL))
        ns_edit_replace(box->document, "", g_steal_pointer(&item));
    return TRUE;
}

static void press(NsToolbox *box, gpointer state)
{
    Placing *placing = state;
    g_autoptr(NsObject) item = ns_toolbox_new_item(box, NS_SHAPE_POINT);
    item->position = placing->spot;
    if (!placing->has_spot || !ns_object_check(item, NULL))
        return;
    g_autofree char *name = g_strdup_printf(_("Add %s"), ns_get_label(item->kind, item->shape));
    ns_document_begin(box->document, name);
    box->is_busy = TRUE;
    placing->id = item->id;
    ns_edit_add(box->document, g_steal_pointer(&item));
}

static void release(NsToolbox *box, G_GNUC_UNUSED gpointer state)
{
    ns_toolbox_finish(box, TRUE);
}

static void finish(NsToolbox *box, G_GNUC_UNUSED gpointer state, gboolean keep)
{
    ns_toolbox_end_gesture(box, keep);
}

static void draw(NsToolbox *box, gpointer state, NsCanvas *canvas)
{
    const Placing *placing = state;
    if (placing->has_spot && box->is_inside)
        canvas->line(canvas, placing->spot, placing->spot, NS_INK_ACTIVE, 9);
}

static char *hint(G_GNUC_UNUSED NsToolbox *box, G_GNUC_UNUSED gpointer state)
{
    return g_strdup(_("Click to place it, or drag from there to its destination · F5: play"));
}

const NsToolClass ns_agent_tool = {sizeof(Placing), press, update, release, finish, NULL, draw, hint};
