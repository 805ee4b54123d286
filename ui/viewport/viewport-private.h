#ifndef NS_VIEWPORT_VIEWPORT_PRIVATE_H
#define NS_VIEWPORT_VIEWPORT_PRIVATE_H

#include "level/pick.h"
#include "render/renderer.h"
#include "viewport/camera-controls.h"
#include "viewport/path-tool.h"
#include "viewport/viewport.h"

struct _NsViewport {
    GtkGLArea parent_instance;
    NsWorkspace *workspace;

    NsCamera camera;
    gboolean frame_pending; /* until the widget has a size */
    NsViewOptions options;
    char *hint, *failure;

    NsRenderer *renderer;
    NsOverlay overlay;
    guint refine_source;
    gboolean refine;
    guint tick;
    gint64 tick_time;

    NsCameraControls controls;
    NsPathTool path_tool;
    gboolean tool_pressed;
    double pointer_x, pointer_y;
};

/* viewport.c */
void ns_viewport_camera_moved(NsViewport *self);

/* viewport-input.c */
void ns_viewport_init_input(NsViewport *self);

#endif
