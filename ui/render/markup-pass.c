#include "render/markup-pass.h"

#define HIDDEN_OPACITY 0.2

void ns_markup_pass_clear(NsMarkupPass *pass)
{
    for (int layer = 0; layer < NS_MARKUP_LAYER_COUNT; layer++)
        ns_sketch_buffer_clear(&pass->layers[layer]);
}

static void draw_part(const NsSketchBuffer *buffer, NsSketchPainter *painter, const NsFrame *frame,
                      NsSketchPart part, NsSketchStyle style)
{
    ns_sketch_painter_begin(painter, frame, part, style);
    ns_sketch_painter_draw(painter, buffer);
}

void ns_markup_pass_draw(NsMarkupPass *pass, NsSketchPainter *painter, const NsFrame *frame, NsReach reach)
{
    glDisable(GL_CULL_FACE);
    glDepthFunc(GL_GREATER);
    draw_part(&pass->layers[NS_MARKUP_PLACED], painter, frame, NS_SKETCH_LINES,
              (NsSketchStyle){reach, HIDDEN_OPACITY, true, false});
    glDepthFunc(GL_LEQUAL);
    for (int layer = 0; layer < NS_MARKUP_LAYER_COUNT; layer++) {
        bool is_grey = layer != NS_MARKUP_PLACED && frame->options.stale;
        draw_part(&pass->layers[layer], painter, frame, NS_SKETCH_SURFACES,
                  (NsSketchStyle){{0, 0}, 1, true, is_grey});
        draw_part(&pass->layers[layer], painter, frame, NS_SKETCH_LINES,
                  (NsSketchStyle){reach, 1, true, is_grey});
    }
    glEnable(GL_CULL_FACE);
}
