#ifndef NS_VIEWPORT_VIEWPORT_PRIVATE_H
#define NS_VIEWPORT_VIEWPORT_PRIVATE_H

#include "model/pick.h"
#include "render/renderer.h"
#include "viewport/camera-controls.h"
#include "viewport/drawing.h"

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
    uint32_t drawn_hover_node;
    NsOverlay overlay;
    guint current_sketches;    /* in the renderer: a bit for each NsSketchLayer */
    NavMesh *linked_mesh;      /* whose generated links it has */
    NsInterim *linked_interim; /* likewise */
    GPtrArray *bundles;        /* of those */
    NavGridGraph *drawn_grid;
    NavVec3 grid_focus;
    GPtrArray *grid_pieces, *markup_pieces;
    gboolean markup_current;
    gboolean shows_grid_graph;
    NsInterim *interim; /* that is drawn, which may lag behind the bake's */
    gint64 interim_due; /* when the next may be */
    guint refine_source, upload_source, interim_source;
    gboolean refine, is_behind, is_baking;
    guint tick;
    gint64 tick_time;

    NsPlayOverlays play_overlays;
    gboolean follows;
    guint driving_keys;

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

/* viewport-play.c */
void ns_viewport_advance_play(NsViewport *self, double seconds);
/* Whether the camera is on an agent now. */
gboolean ns_viewport_is_following(NsViewport *self);
void ns_viewport_follow(NsViewport *self, double seconds);
/* TRUE if the key is one that drives or strikes. */
gboolean ns_viewport_play_key(NsViewport *self, guint key, guint keycode, gboolean is_held);
void ns_viewport_let_go(NsViewport *self);

/* viewport-input.c */
void ns_viewport_init_input(NsViewport *self);
/* Tells the tool where the pointer is in the level now. */
void ns_viewport_aim(NsViewport *self);

#endif
