#include "viewport/path-tool.h"

#include <glib/gi18n.h>

#include "widgets/common.h"

#define GRAB_PIXELS 14

static gboolean is_near(const NsCamera *camera, NavVec3 point, double x, double y)
{
    double at_x = 0, at_y = 0;
    return ns_camera_project(camera, point, &at_x, &at_y) && hypot(at_x - x, at_y - y) <= GRAB_PIXELS;
}

void ns_path_tool_press(NsPathTool *tool, const NsCamera *camera, double x, double y, gboolean want_start)
{
    NavVec3 start, goal;
    if (want_start || !ns_path_preview_get_start(tool->path, &start))
        tool->holds_start = TRUE;
    else if (ns_path_preview_get_goal(tool->path, &goal) && is_near(camera, goal, x, y))
        tool->holds_start = FALSE;
    else
        tool->holds_start = is_near(camera, start, x, y);
}

void ns_path_tool_place(NsPathTool *tool, NavVec3 position)
{
    if (tool->holds_start)
        ns_path_preview_set_start(tool->path, position);
    else
        ns_path_preview_set_goal(tool->path, position);
}

char *ns_path_describe(NsPathPreview *path)
{
    if (!ns_path_preview_get_start(path, NULL) || !ns_path_preview_get_goal(path, NULL))
        return NULL;
    g_autofree char *length = ns_format_number(ns_path_preview_get_length(path), 2);
    switch (ns_path_preview_get_status(path)) {
    case NAV_PATH_COMPLETE:
        return g_strdup_printf(_("%s m"), length);
    case NAV_PATH_PARTIAL:
        return g_strdup_printf(_("Unreachable: stops after %s m"), length);
    default:
        return g_strdup(_("No path: an end is off the navmesh"));
    }
}

char *ns_path_tool_get_hint(const NsPathTool *tool)
{
    if (!ns_path_preview_get_start(tool->path, NULL))
        return g_strdup(_("Click where the path starts · Middle drag: orbit · Right drag: fly · F: frame"));
    g_autofree char *result = ns_path_describe(tool->path);
    if (!result)
        return g_strdup(_("Click the goal · Esc: clear"));
    return g_strdup_printf(_("%s · Click: goal · Shift+click: start · Space: walk again · Esc: clear"),
                           result);
}
