/* Draws a level, its navmesh, its markup and an overlay. It keeps the picture of all but the last, so that a
 * walking figure or a moving cursor costs little. Only the setters may be called without the GL context. */
#ifndef NS_RENDER_RENDERER_H
#define NS_RENDER_RENDERER_H

#include "document/selection.h"
#include "live/interim.h"
#include "model/level.h"
#include "render/markup-pass.h"
#include "render/overlay.h"
#include "render/tint-pass.h"

typedef struct NsRenderer NsRenderer;

typedef enum NsHighlight {
    NS_HIGHLIGHT_SELECTED,
    NS_HIGHLIGHT_HOVERED,
    NS_HIGHLIGHT_COUNT,
} NsHighlight;

NsRenderer *ns_renderer_new(GError **error);
void ns_renderer_free(NsRenderer *self);

/* Takes time in proportion to what differs from the level before. */
void ns_renderer_set_level(NsRenderer *self, const NsLevel *level);
/* Either may be NULL. */
void ns_renderer_set_mesh(NsRenderer *self, NavMesh *mesh, NsInterim *interim);
/* From ns_bundle_ribbons(), or NULL. */
void ns_renderer_set_ribbons(NsRenderer *self, GPtrArray *bundles);
/* `tints` may be NULL, and must not change. */
void ns_renderer_set_tints(NsRenderer *self, NsTintLayer layer, GPtrArray *tints);
/* This one needs the GL context. */
void ns_renderer_set_markup(NsRenderer *self, NsMarkupLayer layer, const NsSketch *sketch);
/* So does this. Unless the sketch is empty, it takes the place of the mesh's own colours. */
void ns_renderer_set_shading(NsRenderer *self, const NsSketch *sketch);
/* Obstacles and agents that are drawn afresh in each frame. */
void ns_renderer_set_movers(NsRenderer *self, NsInstance *instances, guint count);
void ns_renderer_set_crowd(NsRenderer *self, NsRole role, NsInstance *instances, guint count);
/* These are not drawn. */
void ns_renderer_set_aside(NsRenderer *self, const NsSelection *ids);
/* Of the level as it is now. `node` narrows a mesh to one node's branch, unless it is NS_MODEL_NONE. */
void ns_renderer_set_highlight(NsRenderer *self, NsHighlight highlight, const NsSelection *ids,
                               uint32_t node);

/* Sends the GPU, for about a frame's time, what it lacks for this view. True if nothing is left. */
bool ns_renderer_upload(NsRenderer *self, const NsFrame *frame);

typedef struct NsPictureState {
    bool is_new;
    gint64 microseconds; /* that a new one took, where GL is done in software */
    bool is_behind;      /* upload until nothing is left, and draw again */
    bool is_rough;       /* draw again with `refine` once things have come to rest */
} NsPictureState;

/* Draws to the bound framebuffer. Where GL is done in software, a picture that has changed is drawn without
 * anti-aliasing. While uploads are left, the last picture stays if the view is the same. */
NsPictureState ns_renderer_draw(NsRenderer *self, const NsFrame *frame, const NsOverlay *overlay,
                                bool refine);

#endif
