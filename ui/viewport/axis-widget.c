/* Shows which way the world's axes point. A click looks along one, and a drag orbits. */
#include "viewport/view-bar.h"

#include <glib/gi18n.h>

#include "widgets/common.h"

#define SIZE 88
#define ARM 30.0
#define KNOB 9.0
#define DEGREES_PER_PIXEL 1.0
#define CLICK_SLOP 3

enum {
    ENDS = 6
}; /* twice the axis, plus one on the negative side */

typedef struct Axes {
    NsViewport *viewport;
    NsCamera at_press;
    gboolean has_dragged;
} Axes;

/* In pixels, with Z toward the eye. */
static NavVec3 place_end(const NsCamera *camera, int end)
{
    NavVec3 way = ns_vec3_with_axis(ns_vec3(0, 0, 0), end / 2, end & 1 ? -ARM : ARM);
    return ns_vec3(SIZE / 2.0 + ns_vec3_dot(way, ns_camera_get_right(camera)),
                   SIZE / 2.0 - ns_vec3_dot(way, ns_camera_get_up(camera)),
                   -ns_vec3_dot(way, ns_camera_get_forward(camera)));
}

static void sort_far_to_near(const NsCamera *camera, int order[ENDS])
{
    for (int end = 0; end < ENDS; end++) {
        int place = end;
        for (; place > 0 && place_end(camera, order[place - 1]).z > place_end(camera, end).z; place--)
            order[place] = order[place - 1];
        order[place] = end;
    }
}

static void draw_letter(GtkWidget *widget, cairo_t *cr, NavVec3 at, int axis)
{
    g_autoptr(PangoLayout) layout =
        gtk_widget_create_pango_layout(widget, (const char *[]){"X", "Y", "Z"}[axis]);
    int width = 0, height = 0;
    pango_layout_get_pixel_size(layout, &width, &height);
    ns_cairo_set_color(cr, ns_color_for_text_on(ns_palette_get_current()->axes[axis]));
    cairo_move_to(cr, at.x - width / 2.0, at.y - height / 2.0);
    pango_cairo_show_layout(cr, layout);
    cairo_new_path(cr);
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer user)
{
    const NsCamera *camera = ns_viewport_get_camera(((Axes *)user)->viewport);
    int order[ENDS] = {0};
    sort_far_to_near(camera, order);
    for (int i = 0; i < ENDS; i++) {
        NavVec3 at = place_end(camera, order[i]);
        gboolean is_positive = !(order[i] & 1);
        ns_cairo_set_color(
            cr, ns_color_with_alpha(ns_palette_get_current()->axes[order[i] / 2], is_positive ? 1 : 0.45));
        if (is_positive) {
            cairo_move_to(cr, SIZE / 2.0, SIZE / 2.0);
            cairo_line_to(cr, at.x, at.y);
            cairo_stroke(cr);
        }
        cairo_arc(cr, at.x, at.y, is_positive ? KNOB : KNOB - 2, 0, 2 * G_PI);
        cairo_fill(cr);
        if (is_positive)
            draw_letter(GTK_WIDGET(area), cr, at, order[i] / 2);
    }
}

static void pressed(Axes *axes)
{
    axes->at_press = *ns_viewport_get_camera(axes->viewport);
    axes->has_dragged = FALSE;
}

static void dragged(Axes *axes, double dx, double dy)
{
    axes->has_dragged |= hypot(dx, dy) > CLICK_SLOP;
    NsCamera camera = axes->at_press;
    ns_camera_orbit(&camera, -dx * DEGREES_PER_PIXEL, dy * DEGREES_PER_PIXEL);
    if (axes->has_dragged)
        ns_viewport_look(axes->viewport, camera.yaw, camera.pitch, FALSE);
}

static void released(Axes *axes, double dx, double dy, GtkGestureDrag *gesture)
{
    static const double views[ENDS][2] = {{90, 0}, {-90, 0}, {0, 90}, {0, -90}, {0, 0}, {180, 0}};
    double x = 0, y = 0;
    int order[ENDS] = {0};
    gtk_gesture_drag_get_start_point(gesture, &x, &y);
    sort_far_to_near(&axes->at_press, order);
    for (int i = ENDS - 1; i >= 0 && !axes->has_dragged; i--) {
        NavVec3 at = place_end(&axes->at_press, order[i]);
        if (hypot(at.x - x, at.y - y) > KNOB + 2)
            continue;
        /* The end that already faces the eye hides its opposite. */
        int end = at.z > ARM - 1e-3 && axes->at_press.orthographic ? order[i] ^ 1 : order[i];
        ns_viewport_look(axes->viewport, views[end][0], views[end][1], TRUE);
        return;
    }
}

GtkWidget *ns_axis_widget_new(NsViewport *viewport)
{
    GtkWidget *area = g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", SIZE, "content-height", SIZE,
                                   "halign", GTK_ALIGN_END, "tooltip-text",
                                   _("Click an axis to look along it, or drag to orbit"), NULL);
    Axes *axes = g_new0(Axes, 1);
    axes->viewport = viewport;
    gtk_widget_add_css_class(area, "axes");
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw, axes, g_free);
    ns_widget_set_accessible_name(area, _("View Axes"));
    ns_widget_follow_palette(area);
    ns_connect(viewport, "camera-changed", gtk_widget_queue_draw, area);

    GtkGesture *drag = gtk_gesture_drag_new();
    g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(pressed), axes);
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(dragged), axes);
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(released), axes);
    gtk_widget_add_controller(area, GTK_EVENT_CONTROLLER(drag));
    return area;
}
