#include "render/overlay-pass.h"

#define HIDDEN_OPACITY 0.22

void ns_overlay_pass_clear(NsOverlayPass *pass)
{
    for (int layer = 0; layer < NS_OVERLAY_LAYER_COUNT; layer++)
        ns_sketch_buffer_clear(&pass->layers[layer]);
}

static void draw_layer(const NsSketchBuffer *buffer, NsSketchPainter *painter, const NsFrame *frame,
                       NsReach reach, double opacity, bool solid)
{
    for (NsSketchPart part = 0; part < NS_SKETCH_PART_COUNT; part++) {
        glDepthMask(solid && part == NS_SKETCH_SURFACES);
        ns_sketch_painter_begin(painter, frame, part, (NsSketchStyle){.reach = reach, .opacity = opacity});
        ns_sketch_painter_draw(painter, buffer);
    }
}

void ns_overlay_pass_draw(NsOverlayPass *pass, NsSketchPainter *painter, const NsFrame *frame,
                          const NsOverlay *overlay, NsReach ground_reach)
{
    const NsReach none = {0, 0};
    for (int layer = 0; layer < NS_OVERLAY_LAYER_COUNT; layer++)
        ns_sketch_buffer_upload(&pass->layers[layer], &overlay->layers[layer]);

    glDepthFunc(GL_GREATER);
    draw_layer(&pass->layers[NS_OVERLAY_GROUND], painter, frame, ground_reach, HIDDEN_OPACITY, false);
    draw_layer(&pass->layers[NS_OVERLAY_WORLD], painter, frame, none, HIDDEN_OPACITY, false);
    glDepthFunc(GL_LEQUAL);
    draw_layer(&pass->layers[NS_OVERLAY_GROUND], painter, frame, ground_reach, 1, false);
    draw_layer(&pass->layers[NS_OVERLAY_WORLD], painter, frame, none, 1, true);

    glDisable(GL_DEPTH_TEST);
    draw_layer(&pass->layers[NS_OVERLAY_FRONT], painter, frame, none, 1, false);
    glEnable(GL_DEPTH_TEST);
}
