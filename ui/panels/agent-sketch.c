#include "panels/navigation-parts.h"

#include <glib/gi18n.h>

#include "base/vec.h"
#include "model/settings.h"
#include "widgets/common.h"

enum {
    HEIGHT = 132,
    TOP = 12,
    FLOOR_DEPTH = 22,
};

typedef struct Canvas {
    GtkWidget *widget;
    cairo_t *cr;
    const NsPalette *palette;
    const NavSettings *settings;
    double width, floor, scale; /* `scale` is pixels per metre */
    double step_x, agent_x, slope_x;
} Canvas;

/* `align` is the share of the text that lies left of `x`; `y` is its middle. */
static void draw_number(const Canvas *canvas, double value, const char *unit, double x, double y,
                        double align)
{
    g_autofree char *number = ns_format_number(value, 2);
    g_autofree char *text = g_strconcat(number, unit, NULL);
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(canvas->widget, text);
    int width = 0, height = 0;
    pango_layout_get_pixel_size(layout, &width, &height);
    ns_cairo_set_color(canvas->cr, ns_color_with_alpha(canvas->palette->label, 0.9));
    cairo_move_to(canvas->cr, round(x - align * width), round(y - height / 2.0));
    pango_cairo_show_layout(canvas->cr, layout);
    cairo_new_path(canvas->cr);
}

static void draw_ground(const Canvas *canvas)
{
    cairo_t *cr = canvas->cr;
    double step_y =
        canvas->floor - MIN(canvas->settings->step_height, canvas->settings->height) * canvas->scale;
    double slope = tan(ns_radians(canvas->settings->max_slope));
    double rise = MIN((canvas->width - canvas->slope_x) * slope, canvas->floor - TOP);

    cairo_move_to(cr, 0, step_y);
    cairo_line_to(cr, canvas->step_x, step_y);
    cairo_line_to(cr, canvas->step_x, canvas->floor);
    cairo_line_to(cr, canvas->slope_x, canvas->floor);
    if (rise > 0)
        cairo_line_to(cr, canvas->slope_x + rise / slope, canvas->floor - rise);
    cairo_line_to(cr, canvas->width, canvas->floor - rise);
    ns_cairo_set_color(cr, canvas->palette->navmesh_boundary);
    cairo_set_line_width(cr, 2);
    cairo_stroke_preserve(cr);
    cairo_line_to(cr, canvas->width, canvas->floor + FLOOR_DEPTH);
    cairo_line_to(cr, 0, canvas->floor + FLOOR_DEPTH);
    ns_cairo_set_color(cr, ns_color_with_alpha(canvas->palette->label, 0.12));
    cairo_fill(cr);

    double caption_y = canvas->floor + FLOOR_DEPTH / 2.0;
    draw_number(canvas, canvas->settings->step_height, " m", canvas->step_x / 2, caption_y, 0.5);
    draw_number(canvas, canvas->settings->max_slope, "°", canvas->slope_x + 14, caption_y, 0);
}

/* The bake takes the agent to be a cylinder. */
static void draw_agent(const Canvas *canvas)
{
    cairo_t *cr = canvas->cr;
    double radius = canvas->settings->radius * canvas->scale,
           height = canvas->settings->height * canvas->scale;
    double x = canvas->agent_x, top = canvas->floor - height;
    cairo_rectangle(cr, x - radius, top, 2 * radius, height - 1);
    ns_cairo_set_color(cr, ns_color_with_alpha(canvas->palette->figure, 0.22));
    cairo_fill_preserve(cr);
    ns_cairo_set_color(cr, canvas->palette->figure);
    cairo_set_line_width(cr, 1.5);
    cairo_stroke(cr);

    double size = MIN(height, 5 * radius), feet = canvas->floor - 0.07 * size;
    cairo_arc(cr, x, feet - 0.77 * size, 0.1 * size, 0, 2 * G_PI);
    cairo_fill(cr);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_width(cr, 0.19 * size);
    cairo_move_to(cr, x, feet - 0.55 * size);
    cairo_line_to(cr, x, feet - 0.36 * size);
    cairo_stroke(cr);
    cairo_set_line_width(cr, 0.075 * size);
    for (int side = -1; side <= 1; side += 2) {
        cairo_move_to(cr, x + side * 0.055 * size, feet - 0.33 * size);
        cairo_line_to(cr, x + side * 0.075 * size, feet);
        cairo_move_to(cr, x + side * 0.1 * size, feet - 0.58 * size);
        cairo_line_to(cr, x + side * 0.16 * size, feet - 0.36 * size);
    }
    cairo_stroke(cr);

    draw_number(canvas, canvas->settings->height, " m", x + radius + 5, MIN(top + 8, canvas->floor - 10), 0);
    draw_number(canvas, 2 * canvas->settings->radius, " m", x, canvas->floor + FLOOR_DEPTH / 2.0, 0.5);
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer user)
{
    const NavSettings *settings = g_object_get_data(G_OBJECT(area), "settings");
    Canvas canvas = {
        .widget = GTK_WIDGET(area),
        .cr = cr,
        .palette = ns_palette_get_current(),
        .settings = settings,
        .width = width,
        .floor = height - FLOOR_DEPTH,
        .step_x = round(0.22 * width),
        .agent_x = round(0.43 * width),
        .slope_x = round(0.64 * width),
    };
    /* An ordinary agent keeps one scale, so that a slider visibly grows it. */
    double tallest = settings->height < 0.8 ? 2.75 * settings->height : MAX(settings->height, 2.2);
    canvas.scale = MIN((canvas.floor - TOP) / tallest, 0.19 * width / settings->radius);
    draw_ground(&canvas);
    draw_agent(&canvas);
}

static void update(GObject *sketch, NsWorkspace *workspace)
{
    NavSettings settings = ns_workspace_get_settings(workspace),
                *shown = g_object_get_data(sketch, "settings");
    if (shown && ns_settings_equal(shown, &settings))
        return;
    g_object_set_data_full(sketch, "settings", g_memdup2(&settings, sizeof settings), g_free);
    gtk_widget_queue_draw(GTK_WIDGET(sketch));
}

static void level_changed(GObject *sketch, const NsLevel *before, const NsLevel *after,
                          NsWorkspace *workspace)
{
    update(sketch, workspace);
}

GtkWidget *ns_agent_sketch_new(NsWorkspace *workspace)
{
    const char *description =
        _("The agent’s width and height, its highest step and its steepest slope, to scale");
    gpointer sketch = g_object_new(GTK_TYPE_DRAWING_AREA, "css-name", "agentsketch", "accessible-role",
                                   GTK_ACCESSIBLE_ROLE_IMG, "content-height", HEIGHT, "overflow",
                                   GTK_OVERFLOW_HIDDEN, "tooltip-text", description, NULL);
    gtk_drawing_area_set_draw_func(sketch, draw, NULL, NULL);
    ns_widget_set_accessible_name(sketch, description);
    ns_widget_follow_palette(sketch);
    ns_connect(workspace, "level-changed", level_changed, sketch);
    ns_connect(workspace, "state-changed", update, sketch);
    update(sketch, workspace);
    return sketch;
}
