/* Places the start and the goal of the previewed path. */
#include <glib/gi18n.h>

#include "base/number.h"
#include "tools/aim.h"

#define GRAB_PIXELS 14

typedef struct Path {
    gboolean holds_start; /* else a drag moves the goal */
} Path;

static void place_end(NsToolbox *box, const Path *path)
{
    NsHit hit;
    if (!ns_aim_at_surface(box, NULL, NS_PICK_STATIC, &hit))
        return;
    if (path->holds_start)
        ns_path_preview_set_start(box->path, hit.position);
    else
        ns_path_preview_set_goal(box->path, hit.position);
}

static void press(NsToolbox *box, gpointer state)
{
    Path *path = state;
    const NsPreviewedPath *shown = ns_path_preview_get(box->path);
    NavVec3 start = shown->start.position, goal = shown->goal.position;
    if (box->pointer.modifiers & NS_MODIFIER_EXTEND || !shown->start.is_set)
        path->holds_start = TRUE;
    else if (shown->goal.is_set && ns_pixels_to_segment(&box->pointer, goal, goal) <= GRAB_PIXELS)
        path->holds_start = FALSE;
    else
        path->holds_start = ns_pixels_to_segment(&box->pointer, start, start) <= GRAB_PIXELS;
    place_end(box, path);
}

static gboolean update(NsToolbox *box, gpointer state)
{
    if (box->is_pressed && ns_toolbox_has_dragged(box))
        place_end(box, state);
    return FALSE;
}

static gboolean clear(NsToolbox *box, G_GNUC_UNUSED gpointer state)
{
    gboolean had_start = ns_path_preview_get(box->path)->start.is_set;
    ns_path_preview_clear(box->path);
    return had_start;
}

static char *describe_unseen(const NsPreviewedPath *path)
{
    NsNumberText length = ns_number_format_rounded(path->length, 2);
    if (path->watched)
        return g_strdup(path->watched == NS_WATCHED_START ? _("A guard sees the start")
                                                          : _("A guard sees the goal"));
    if (path->status != NAV_PATH_COMPLETE)
        return g_strdup_printf(_("Guards see every path: stops after %s m"), length.text);
    return g_strdup_printf(_("Unseen: %s m in %s s"), length.text,
                           ns_number_format_rounded(path->seconds, 1).text);
}

char *ns_path_describe(NsPathPreview *path)
{
    if (!ns_path_preview_get(path)->start.is_set || !ns_path_preview_get(path)->goal.is_set)
        return NULL;
    if (ns_path_preview_get(path)->is_unseen)
        return describe_unseen(ns_path_preview_get(path));
    NsNumberText length = ns_number_format_rounded(ns_path_preview_get(path)->length, 2);
    switch (ns_path_preview_get(path)->status) {
    case NAV_PATH_COMPLETE:
        return g_strdup_printf(_("%s m in %s s"), length.text,
                               ns_number_format_rounded(ns_path_preview_get(path)->seconds, 1).text);
    case NAV_PATH_PARTIAL:
        return g_strdup_printf(_("Unreachable: stops after %s m"), length.text);
    default:
        return g_strdup(ns_path_preview_get(path)->is_pending ? _("Searching…")
                                                              : _("No path: an end is off the navmesh"));
    }
}

static char *hint(NsToolbox *box, G_GNUC_UNUSED gpointer state)
{
    if (!ns_path_preview_get(box->path)->start.is_set)
        return g_strdup(_("Click where the path starts"));
    g_autofree char *result = ns_path_describe(box->path);
    if (!result)
        return g_strdup(_("Click the goal · Esc: clear"));
    return g_strdup_printf(_("%s · Click: goal · Shift+click: start · {win.walk}: walk again · "
                             "{win.unseen-path}: stealth path · Esc: clear"),
                           result);
}

const NsToolClass ns_path_tool = {sizeof(Path), press, update, NULL, NULL, clear, NULL, hint};
