/* Draws a volume's outline corner by corner. */
#include <glib/gi18n.h>

#include "document/edit/markup.h"
#include "tools/aim.h"

#define CLOSE_PIXELS 9.0
#define HEADROOM 1.0

typedef struct Outline {
    GArray *corners; /* NULL until the first */

} Outline;

static gboolean closes(NsToolbox *box, const Outline *outline)
{
    for (guint i = 0; outline->corners && outline->corners->len >= 3 && i < outline->corners->len;
         i += outline->corners->len - 1)
        if (ns_pixels_to_segment(&box->pointer, ns_point_at(outline->corners, i),
                                 ns_point_at(outline->corners, i)) < CLOSE_PIXELS)
            return TRUE;
    return FALSE;
}

/* It reaches from under its lowest corner to over its highest. NULL if the corners make no volume. */
static NsObject *make_volume(NsToolbox *box, const GArray *corners)
{
    NavBounds bounds = ns_bounds_empty();
    for (guint i = 0; i < corners->len; i++)
        bounds = ns_bounds_add(bounds, ns_point_at(corners, i));
    g_autoptr(NsObject) volume = ns_toolbox_new_item(box, NS_SHAPE_OUTLINE);
    volume->size.y = ns_bounds_size(bounds).y + HEADROOM + NS_VOLUME_DEPTH;
    volume->position.y = bounds.min.y - NS_VOLUME_DEPTH + volume->size.y / 2;
    ns_object_set_points(volume, corners);
    return ns_object_check(volume, NULL) ? g_steal_pointer(&volume) : NULL;
}

static gboolean is_whole(NsToolbox *box, const Outline *outline)
{
    g_autoptr(NsObject) volume = make_volume(box, outline->corners);
    return volume != NULL;
}

static gboolean update(NsToolbox *box, gpointer state)
{
    /* Whether a click would close it changes from pixel to pixel. */
    return ns_aim_spot(box, state) || box->is_busy;
}

static void press(NsToolbox *box, gpointer state)
{
    Outline *outline = state;
    if (closes(box, outline)) {
        if (is_whole(box, outline))
            ns_toolbox_finish(box, TRUE);
    } else if (box->has_spot) {
        if (!outline->corners)
            outline->corners = ns_points_new();
        else if (ns_vec3_equal(box->spot, ns_point_at(outline->corners, outline->corners->len - 1)))
            return;
        ns_points_add(outline->corners, box->spot);
        box->is_busy = TRUE;
    }
}

static void finish(NsToolbox *box, gpointer state, gboolean keep)
{
    g_autoptr(GArray) corners = g_steal_pointer(&((Outline *)state)->corners);
    NsObject *volume = keep ? make_volume(box, corners) : NULL;
    if (volume)
        ns_edit_add(box->document, volume);
}

static void draw(NsToolbox *box, gpointer state, NsCanvas *canvas)
{
    const Outline *outline = state;
    guint count = outline->corners ? outline->corners->len : 0;
    NavVec3 next = closes(box, outline) ? ns_point_at(outline->corners, 0) : box->spot;
    NsInk ink = count < 3 || is_whole(box, outline) ? NS_INK_ACTIVE : NS_INK_WARNING;
    for (guint i = 0; i < count; i++) {
        NavVec3 corner = ns_point_at(outline->corners, i);
        canvas->line(canvas, corner, i + 1 < count ? ns_point_at(outline->corners, i + 1) : next, ink, 2.5);
        canvas->line(canvas, corner, corner, ink, i == 0 ? 12 : 7);
    }
    if (count > 1)
        canvas->line(canvas, next, ns_point_at(outline->corners, 0), NS_INK_GUIDE, 1.25);
    if (box->has_spot && box->is_inside)
        canvas->line(canvas, next, next, NS_INK_ACTIVE, 9);
}

static char *hint(NsToolbox *box, gpointer state)
{
    const Outline *outline = state;
    if (!outline->corners || outline->corners->len < 3)
        return g_strdup(_("Click the volume’s corners on the ground · {Ctrl}: snap off or on"));
    return g_strdup(
        is_whole(box, outline)
            ? _("Click more corners · Enter, or click the first: finish · Esc: cancel")
            : _("Closing the polygon here would make its sides cross · Click more corners · Esc: cancel"));
}

const NsToolClass ns_outline_tool = {sizeof(Outline), press, update, NULL, finish, NULL, draw, hint};
