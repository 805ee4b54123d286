/* Places the point from which the overlay of sight looks. */
#include <glib/gi18n.h>

#include "tools/aim.h"

static void place(NsToolbox *box, G_GNUC_UNUSED gpointer state)
{
    NsHit hit;
    if (!box->sight || !ns_aim_at_surface(box, NULL, NS_PICK_STATIC, &hit))
        return;
    ns_sight_preview_set_point(box->sight, &hit.position);
    if (ns_sight_preview_get_mode(box->sight) != NS_SIGHT_POINT)
        g_object_set(box->sight, "sight", ns_sight_mode_keys[NS_SIGHT_POINT], NULL);
}

static gboolean update(NsToolbox *box, gpointer state)
{
    if (box->is_pressed && ns_toolbox_has_dragged(box))
        place(box, state);
    return FALSE;
}

static gboolean clear(NsToolbox *box, G_GNUC_UNUSED gpointer state)
{
    if (!box->sight || ns_sight_preview_get_mode(box->sight) == NS_SIGHT_NONE)
        return FALSE;
    ns_sight_preview_set_point(box->sight, NULL);
    g_object_set(box->sight, "sight", ns_sight_mode_keys[NS_SIGHT_NONE], NULL);
    return TRUE;
}

static char *hint(G_GNUC_UNUSED NsToolbox *box, G_GNUC_UNUSED gpointer state)
{
    return g_strdup(_("Click or drag to show what is visible from there · The cone in the view bar: guard "
                      "vision · Esc: clear"));
}

const NsToolClass ns_sight_tool = {0, place, update, .clear = clear, .hint = hint};
