#include <glib/gi18n.h>

#include "base/number.h"
#include "tools/aim.h"

typedef struct Ruler {
    gboolean has_line;
    NavVec3 from, to;
} Ruler;

static gboolean update(NsToolbox *box, gpointer state)
{
    Ruler *ruler = state;
    NsHit hit;
    box->has_spot =
        !(box->pointer.modifiers & NS_MODIFIER_FLIP_SNAP) && ns_aim_at_feature(box, NULL, &box->spot);
    if (!box->has_spot && ns_aim_at_surface_or_ground(box, &hit)) {
        box->has_spot = TRUE;
        box->spot = hit.position;
    }
    if (box->is_busy && box->has_spot)
        ruler->to = box->spot;
    return TRUE;
}

static void press(NsToolbox *box, gpointer state)
{
    Ruler *ruler = state;
    if (box->is_busy) {
        ns_toolbox_finish(box, TRUE);
    } else if (box->has_spot) {
        ruler->from = ruler->to = box->spot;
        ruler->has_line = box->is_busy = TRUE;
    }
}

static void release(NsToolbox *box, G_GNUC_UNUSED gpointer state)
{
    if (ns_toolbox_has_dragged(box))
        ns_toolbox_finish(box, TRUE);
}

static void finish(G_GNUC_UNUSED NsToolbox *box, gpointer state, gboolean keep)
{
    ((Ruler *)state)->has_line = keep;
}

static gboolean clear(G_GNUC_UNUSED NsToolbox *box, gpointer state)
{
    Ruler *ruler = state;
    gboolean had_line = ruler->has_line;
    ruler->has_line = FALSE;
    return had_line;
}

static void draw(NsToolbox *box, gpointer state, NsCanvas *canvas)
{
    const Ruler *ruler = state;
    ns_draw_spot(box, state, canvas);
    if (!ruler->has_line)
        return;
    NavVec3 low = ruler->from.y < ruler->to.y ? ruler->from : ruler->to,
            high = ruler->from.y < ruler->to.y ? ruler->to : ruler->from;
    NavVec3 under = ns_vec3_with_axis(high, 1, low.y);
    canvas->line(canvas, low, under, NS_INK_GUIDE, 1.25);
    canvas->line(canvas, under, high, NS_INK_Y, 1.25);
    canvas->line(canvas, low, high, NS_INK_ACTIVE, 3);
    canvas->line(canvas, low, low, NS_INK_ACTIVE, 9);
    canvas->line(canvas, high, high, NS_INK_ACTIVE, 9);
    g_autofree char *text = ns_format_metres(ns_vec3_distance(low, high));
    canvas->label(canvas, ns_vec3_lerp(low, high, 0.5), text, NS_INK_GUIDE);
}

static char *hint(G_GNUC_UNUSED NsToolbox *box, gpointer state)
{
    const Ruler *ruler = state;
    if (!ruler->has_line)
        return g_strdup(_("Drag, or click twice, to measure · {Ctrl}: do not snap to corners and edges"));
    NavVec3 run = ns_vec3_sub(ruler->to, ruler->from);
    double across = hypot(run.x, run.z);
    return g_strdup_printf(_("%s m · %s m across · %s m up · %s° · Esc: clear"),
                           ns_number_format_rounded(ns_vec3_length(run), 3).text,
                           ns_number_format_rounded(across, 3).text,
                           ns_number_format_rounded(fabs(run.y), 3).text,
                           ns_number_format_rounded(ns_degrees(atan2(fabs(run.y), across)), 1).text);
}

const NsToolClass ns_ruler_tool = {sizeof(Ruler), press, update, release, finish, clear, draw, hint};
