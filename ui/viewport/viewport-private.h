#ifndef NS_VIEWPORT_VIEWPORT_PRIVATE_H
#define NS_VIEWPORT_VIEWPORT_PRIVATE_H

#include "model/pick.h"
#include "nav/first-person.h"
#include "render/renderer.h"
#include "tools/height-cut.h"
#include "viewport/camera-controls.h"
#include "viewport/drawing.h"
#include "viewport/section-drawing.h"
#include "workspace/view-file.h"

#include "viewport/viewport.h"

typedef struct NsKeptViews {
    gconstpointer document; /* that they are of; only to compare with */
    char *path;             /* NULL while it is untitled */
    NsLastView last;
    GArray *bookmarks;
} NsKeptViews;

struct _NsViewport {
    GtkGLArea parent_instance;
    NsWorkspace *workspace;
    NsViewport *main, *plan; /* the main viewport is its own main, and only it has a plan */
    gboolean is_split;
    NsKeptViews views;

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
    NsSections sections;
    gboolean shows_grid_graph;
    NsInterim *interim; /* that is drawn, which may lag behind the bake's */
    gint64 interim_due; /* when the next may be */
    guint refine_source, upload_source, interim_source;
    gboolean refine, is_behind, is_baking;
    guint tick;
    gint64 tick_time;

    NsPlayOverlays play_overlays;
    gboolean follows;
    gboolean follows_walkthrough; /* `follows` is on only until that ends */
    guint driving_keys;
    NsCutFollower cut_follower;

    gboolean is_on_foot;
    NsFirstPerson *person; /* while it is */
    NsCamera camera_before_walk;

    NsCameraControls controls;
    NsToolbox *toolbox;
    gboolean tool_pressed, pointer_inside, is_double_click;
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
gboolean ns_viewport_play_key(NsViewport *self, guint key, guint position, gboolean is_held);
void ns_viewport_let_go(NsViewport *self);

/* viewport-walk.c */
void ns_viewport_on_foot_changed(NsViewport *self);
void ns_viewport_stop_walking(NsViewport *self);
/* For when the navmesh has changed. */
void ns_viewport_keep_footing(NsViewport *self);
/* TRUE if the key is one that walking takes. */
gboolean ns_viewport_walk_key(NsViewport *self, guint key, guint position);
/* These three are only for a viewport that is on foot. The last marks it in another's frame. */
void ns_viewport_advance_walk(NsViewport *self, double seconds);
const char *ns_viewport_get_walk_hint(NsViewport *self);
void ns_viewport_draw_person(NsViewport *self, NsOverlay *overlay, const NsFrame *frame);

/* viewport-split.c */
void ns_viewport_split_changed(NsViewport *self);

/* viewport-views.c, for the main viewport */
/* Takes up those of the document that has just been opened. */
void ns_viewport_recall_views(NsViewport *self);
void ns_viewport_note_view(NsViewport *self);
void ns_viewport_write_last_view(NsViewport *self);
void ns_kept_views_clear(NsKeptViews *views);

/* viewport-input.c */
void ns_viewport_init_input(NsViewport *self);
/* Tells the tool where the pointer is in the level now. */
void ns_viewport_aim(NsViewport *self);

#endif
