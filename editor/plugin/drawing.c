#include "plugin/drawing.h"

#include "base/escape.h"
#include "plugin/host.h"

#define WIDEST_LINE 64.0

enum {
    MOST_FIGURES = 500000,
    MOST_CAPTIONS = 10000,
    LONGEST_CAPTION = 80,
};

struct NavsmithCanvas {
    NavsmithScene *scene;
    NsDrawing *drawing;
};

static void clear_caption(gpointer caption)
{
    g_free(((NsCaption *)caption)->text);
}

NsDrawing *ns_drawing_new(void)
{
    NsDrawing *drawing = g_new(NsDrawing, 1);
    drawing->figures = g_array_new(FALSE, FALSE, sizeof(NsFigure));
    drawing->captions = ns_list_new(sizeof(NsCaption), clear_caption);
    return drawing;
}

void ns_drawing_free(NsDrawing *drawing)
{
    g_array_unref(drawing->figures);
    g_array_unref(drawing->captions);
    g_free(drawing);
}

gboolean ns_drawing_add_overlay(NsDrawing *drawing, const NsFeature *overlay, const NsLevel *level,
                                guint agent_type, NavMesh *mesh, GCancellable *cancellable, GError **error)
{
    guint figures = drawing->figures->len, captions = drawing->captions->len;
    NavsmithScene scene = {level, agent_type, mesh, .cancellable = cancellable};
    ns_scene_begin(&scene);
    overlay->draw(&scene, &(NavsmithCanvas){&scene, drawing}, overlay->user);
    if (ns_scene_end(&scene, overlay, error))
        return TRUE;
    g_array_set_size(drawing->figures, figures);
    g_array_set_size(drawing->captions, captions);
    return FALSE;
}

static void add_figure(NavsmithCanvas *canvas, NsFigure figure)
{
    for (int i = 0; i < 3; i++)
        if (!ns_is_sound_place(figure.points[i]))
            return;
    if (canvas->drawing->figures->len < MOST_FIGURES)
        g_array_append_val(canvas->drawing->figures, figure);
    else
        ns_host_fail(canvas->scene, _("overlays are over the limit of 500,000 lines and triangles"));
}

void ns_host_draw_line(NavsmithCanvas *canvas, NavVec3 from, NavVec3 to, uint32_t color, double width)
{
    if (width > 0)
        add_figure(canvas, (NsFigure){NS_FIGURE_LINE, color, {from, to}, MIN(width, WIDEST_LINE)});
}

void ns_host_draw_triangle(NavsmithCanvas *canvas, NavVec3 a, NavVec3 b, NavVec3 c, uint32_t color)
{
    add_figure(canvas, (NsFigure){NS_FIGURE_TRIANGLE, color, {a, b, c}, 0});
}

void ns_host_draw_label(NavsmithCanvas *canvas, NavVec3 place, const char *text)
{
    if (ns_is_sound_place(place) && canvas->drawing->captions->len < MOST_CAPTIONS)
        g_array_append_vals(canvas->drawing->captions,
                            &(NsCaption){place, ns_escape_short_line(text, LONGEST_CAPTION)}, 1);
}
