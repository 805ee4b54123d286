#include "render/markup-pass.h"

#include "nav/ribbons.h"
#include "render/link-drawing.h"

#define HIDDEN_OPACITY 0.2

static NavBounds get_bundle_bounds(gconstpointer bundle)
{
    return ((const NsRibbonBundle *)bundle)->bounds;
}

static void sketch_bundle(gconstpointer bundle, const NsViewOptions *options,
                          NsSketch layers[NS_PIECE_LAYERS])
{
    const GArray *ribbons = ((const NsRibbonBundle *)bundle)->ribbons;
    for (guint i = 0; i < ribbons->len; i++) {
        const NavLink *link = &g_array_index(ribbons, NavLink, i);
        ns_sketch_link(layers, link, (NsStroke){.color = options->area_fills[link->area] | 0xff, .width = 2});
    }
}

void ns_markup_pass_init(NsMarkupPass *pass)
{
    static const NsPieceKind BUNDLES = {get_bundle_bounds, sketch_bundle};
    *pass = (NsMarkupPass){.ribbons = ns_piece_set_new(&BUNDLES)};
}

void ns_markup_pass_clear(NsMarkupPass *pass)
{
    g_clear_pointer(&pass->ribbons, ns_piece_set_free);
    for (int layer = 0; layer < NS_MARKUP_LAYER_COUNT; layer++)
        ns_sketch_buffer_clear(&pass->layers[layer]);
}

static void draw_part(const NsSketchBuffer *buffer, NsSketchPainter *painter, const NsFrame *frame,
                      NsSketchPart part, NsSketchStyle style)
{
    ns_sketch_painter_begin(painter, frame, part, style);
    ns_sketch_painter_draw(painter, buffer);
}

static void draw_ribbons(NsMarkupPass *pass, NsSketchPainter *painter, const NsFrame *frame, NsReach reach)
{
    for (NsSketchPart part = 0; part < NS_SKETCH_PART_COUNT; part++) {
        ns_sketch_painter_begin(painter, frame, part,
                                (NsSketchStyle){part == NS_SKETCH_LINES ? reach : (NsReach){0, 0}, 1, true,
                                                frame->options.stale});
        ns_piece_set_draw(pass->ribbons, 0, painter);
    }
}

void ns_markup_pass_draw(NsMarkupPass *pass, NsSketchPainter *painter, const NsFrame *frame, NsReach reach)
{
    glDisable(GL_CULL_FACE);
    glDepthFunc(GL_GREATER);
    draw_part(&pass->layers[NS_MARKUP_PLACED], painter, frame, NS_SKETCH_LINES,
              (NsSketchStyle){reach, HIDDEN_OPACITY, true, false});
    glDepthFunc(GL_LEQUAL);
    for (int layer = 0; layer < NS_MARKUP_LAYER_COUNT; layer++) {
        if (layer == NS_MARKUP_PLACED)
            draw_ribbons(pass, painter, frame, reach);
        bool is_grey = layer != NS_MARKUP_PLACED && frame->options.stale;
        draw_part(&pass->layers[layer], painter, frame, NS_SKETCH_SURFACES,
                  (NsSketchStyle){{0, 0}, 1, true, is_grey});
        draw_part(&pass->layers[layer], painter, frame, NS_SKETCH_LINES,
                  (NsSketchStyle){reach, 1, true, is_grey});
    }
    glEnable(GL_CULL_FACE);
}
