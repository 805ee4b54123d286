/* Places the starts of Travel Time, and gives the times under the pointer. */
#include <glib/gi18n.h>

#include "tools/aim.h"

#define GRAB_PIXELS 14

typedef struct Starts {
    guint held; /* one more than the index of the start that a drag moves, or 0 */
} Starts;

static guint count_starts(NsToolbox *box)
{
    guint count = 0;
    if (box->reach)
        ns_reach_preview_get_starts(box->reach, &count);
    return count;
}

static void place_held(NsToolbox *box, const Starts *starts)
{
    NsHit hit;
    if (starts->held && ns_aim_at_surface(box, NULL, NS_PICK_STATIC, &hit))
        ns_reach_preview_set_start(box->reach, starts->held - 1, hit.position);
}

static void press(NsToolbox *box, gpointer state)
{
    Starts *starts = state;
    if (!box->reach)
        return;
    guint count, index = 0;
    const NavVec3 *points = ns_reach_preview_get_starts(box->reach, &count);
    while (index < count && ns_pixels_to_segment(&box->pointer, points[index], points[index]) > GRAB_PIXELS)
        index++;
    gboolean removes = box->pointer.modifiers & NS_MODIFIER_EXTEND && index < count;
    starts->held = removes ? 0 : index + 1;
    if (removes)
        ns_reach_preview_remove_starts(box->reach, index, 1);
    else if (index == count)
        place_held(box, starts);
}

static gboolean update(NsToolbox *box, gpointer state)
{
    if (box->is_pressed && ns_toolbox_has_dragged(box))
        place_held(box, state);
    return FALSE;
}

static gboolean clear(NsToolbox *box, G_GNUC_UNUSED gpointer state)
{
    guint count = count_starts(box);
    if (count > 0)
        ns_reach_preview_remove_starts(box->reach, 0, count);
    return count > 0;
}

static char *hint(NsToolbox *box, G_GNUC_UNUSED gpointer state)
{
    if (count_starts(box) == 0)
        return g_strdup(
            _("Point to read the travel time · Click: measure from there instead of from the teams"));
    return g_strdup(
        count_starts(box) < NS_MAX_TEAMS
            ? _("Click: another start · Drag: move one · Shift+click: remove one · Esc: clear")
            : _("No more starts can be added · Drag: move one · Shift+click: remove one · Esc: clear"));
}

const NsToolClass ns_times_tool = {sizeof(Starts), press, update, NULL, NULL, clear, NULL, hint};

/* Other tools have labels of their own there. */
gboolean ns_toolbox_shows_times(NsToolbox *box)
{
    const NsToolClass *class = box->tool->class;
    return box->reach && ns_reach_preview_get_travel(box->reach) && box->is_inside && !box->is_pressed &&
           (class == &ns_times_tool || class == &ns_select_tool || class == &ns_path_tool);
}

void ns_draw_times_at_pointer(NsToolbox *box, NsCanvas *canvas)
{
    NsHit hit;
    double seconds[NS_MAX_TEAMS];
    if (!ns_toolbox_shows_times(box) || !ns_aim_at_surface(box, NULL, NS_PICK_STATIC, &hit) ||
        !ns_travel_get_seconds(ns_reach_preview_get_travel(box->reach), hit.position, seconds))
        return;
    g_autofree char *text = ns_travel_describe(ns_reach_preview_get_travel(box->reach), seconds);
    canvas->label(canvas, hit.position, text, NS_INK_GUIDE);
}
