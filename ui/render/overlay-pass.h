/* Draws an overlay's lines and triangles. */
#ifndef NS_RENDER_OVERLAY_PASS_H
#define NS_RENDER_OVERLAY_PASS_H

#include "render/overlay.h"
#include "render/sketch-buffer.h"

/* A zeroed struct is ready for use. */
typedef struct NsOverlayPass {
    NsSketchBuffer layers[NS_OVERLAY_LAYER_COUNT];
} NsOverlayPass;

void ns_overlay_pass_clear(NsOverlayPass *pass);
void ns_overlay_pass_draw(NsOverlayPass *pass, NsSketchPainter *painter, const NsFrame *frame,
                          const NsOverlay *overlay, NsReach ground_reach);

#endif
