/* What the plugins' overlays have drawn, in the renderer's terms. */
#include "viewport/drawing.h"

void ns_sketch_plugins(NsSketch *sketch, const NsDrawing *drawing)
{
    for (guint i = 0; drawing && i < drawing->figures->len; i++) {
        const NsFigure *figure = &g_array_index(drawing->figures, NsFigure, i);
        if (i == 0)
            ns_sketch_reset(sketch, figure->points[0]);
        if (figure->kind == NS_FIGURE_TRIANGLE)
            ns_sketch_triangle(sketch, figure->points, NULL, figure->color);
        else
            ns_sketch_line(sketch, figure->points[0], figure->points[1],
                           (NsStroke){.color = figure->color, .width = figure->width});
    }
}

void ns_label_plugins(NsOverlay *overlay, const NsFrame *frame, const NsDrawing *drawing)
{
    for (guint i = 0; drawing && i < drawing->captions->len; i++) {
        const NsCaption *caption = &g_array_index(drawing->captions, NsCaption, i);
        if (caption->place.y <= frame->options.cut_height)
            ns_overlay_label(overlay, caption->place, caption->text, frame->options.palette->label);
    }
}
