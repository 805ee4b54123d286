/* Places the start and the goal of the previewed path. */
#ifndef NS_VIEWPORT_PATH_TOOL_H
#define NS_VIEWPORT_PATH_TOOL_H

#include "view/camera.h"
#include "view/path-preview.h"

typedef struct NsPathTool {
    NsPathPreview *path;
    gboolean holds_start; /* else a drag moves the goal */
} NsPathTool;

/* Chooses the end that the press takes hold of: one under the cursor, else the start if there is none or
 * `want_start`, else the goal. */
void ns_path_tool_press(NsPathTool *tool, const NsCamera *camera, double x, double y, gboolean want_start);
void ns_path_tool_place(NsPathTool *tool, NavVec3 position);
char *ns_path_tool_get_hint(const NsPathTool *tool);

/* Such as "12.5 m". NULL until there are two ends. */
char *ns_path_describe(NsPathPreview *path);

#endif
