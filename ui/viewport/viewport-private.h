#ifndef NS_VIEWPORT_VIEWPORT_PRIVATE_H
#define NS_VIEWPORT_VIEWPORT_PRIVATE_H

#include "level/pick.h"
#include "render/renderer.h"
#include "viewport/camera-controls.h"

#include "viewport/viewport.h"

struct _NsViewport {
    GtkGLArea parent_instance;
    NsWorkspace *workspace;

    NsCamera camera;
    gboolean frame_pending; /* until the widget has a size */
    NsViewOptions options;
    char *hint, *failure;

    NsRenderer *renderer;
    gboolean selection_current; /* in the renderer */
    NsId drawn_hover;
    NsOverlay overlay;
    const NsPalette *markup_palette; /* NULL while the renderer's markup is out of date */
    NavMesh *linked_mesh;            /* whose generated links it has */
    NsColor jump_color;
    guint refine_source;
    gboolean refine;
    guint tick;
    gint64 tick_time;

    NsCameraControls controls;
    NsToolbox *toolbox;
    gboolean tool_pressed, pointer_inside;
    NsModifiers modifiers;
    double pointer_x, pointer_y;
};

/* viewport.c */
void ns_viewport_camera_moved(NsViewport *self);

/* viewport-render.c */
gboolean ns_viewport_render(GtkGLArea *area, GdkGLContext *context);

/* viewport-input.c */
void ns_viewport_init_input(NsViewport *self);
/* Tells the tool where the pointer is in the level now. */
void ns_viewport_aim(NsViewport *self);

#endif
