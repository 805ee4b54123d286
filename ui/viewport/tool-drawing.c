/* Puts what the tools draw on the overlay. */
#include "viewport/drawing.h"

typedef struct Canvas {
    NsCanvas public;
    NsOverlay *overlay;
    const NsPalette *palette;
} Canvas;

static NsColor color_of(const Canvas *canvas, NsInk ink)
{
    if (ink <= NS_INK_Z)
        return canvas->palette->axes[ink];
    if (ink == NS_INK_GUIDE)
        return canvas->palette->label;
    return ink == NS_INK_ACTIVE ? canvas->palette->selection : canvas->palette->warning;
}

static void draw_line(NsCanvas *public, NavVec3 from, NavVec3 to, NsInk ink, double width)
{
    Canvas *canvas = (Canvas *)public;
    ns_sketch_line(&canvas->overlay->layers[NS_OVERLAY_FRONT], from, to,
                   (NsStroke){.color = color_of(canvas, ink), .width = width});
}

/* Both ways round, since one of them is culled. */
static void draw_triangle(NsCanvas *public, NavVec3 a, NavVec3 b, NavVec3 c, NsInk ink, double opacity)
{
    Canvas *canvas = (Canvas *)public;
    NsColor color = ns_color_with_alpha(color_of(canvas, ink), opacity);
    ns_sketch_triangle(&canvas->overlay->layers[NS_OVERLAY_FRONT], (NavVec3[]){a, b, c}, NULL, color);
    ns_sketch_triangle(&canvas->overlay->layers[NS_OVERLAY_FRONT], (NavVec3[]){a, c, b}, NULL, color);
}

static void draw_label(NsCanvas *public, NavVec3 at, const char *text, NsInk ink)
{
    Canvas *canvas = (Canvas *)public;
    g_autofree char *marked = g_strconcat(ink == NS_INK_WARNING ? "⚠ " : "", text, NULL);
    ns_overlay_label(canvas->overlay, at, marked, color_of(canvas, ink));
}

void ns_draw_tools(NsOverlay *overlay, const NsFrame *frame, NsToolbox *toolbox)
{
    Canvas canvas = {{&frame->camera, draw_line, draw_triangle, draw_label}, overlay, frame->options.palette};
    ns_toolbox_draw(toolbox, &canvas.public);
}
