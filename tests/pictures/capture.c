#include "capture.h"

/* The linker sends the viewport's calls to the first, and the second to the editor's own. */
void __wrap_ns_playback_advance(NsPlayback *playback, double seconds);
void __real_ns_playback_advance(NsPlayback *playback, double seconds);

void __wrap_ns_playback_advance(NsPlayback *playback, double seconds)
{
}

void play_for(NsWindow *window, double seconds)
{
    NsPlayback *playback = ns_workspace_get_playback(ns_window_get_workspace(window));
    wait_until(ns_playback_get_sim(playback));
    for (long tick = lround(seconds * NAV_TICKS_PER_SECOND); tick > 0; tick--)
        __real_ns_playback_advance(playback, 1.0 / NAV_TICKS_PER_SECOND);
}

const char *picture_path(const char *name)
{
    g_autofree char *file = g_strconcat(name, ".png", NULL);
    g_autofree char *path = g_canonicalize_filename(file, NULL);
    return g_intern_string(path);
}

static gboolean is_still(NsWindow *window)
{
    NsWorkspace *workspace = ns_window_get_workspace(window);
    NsViewport *viewport = ns_window_get_viewport(window);
    return !ns_live_bake_get_busy(ns_workspace_get_bake(workspace)) &&
           !ns_reach_preview_is_busy(ns_workspace_get_reach(workspace)) &&
           !ns_sight_preview_is_busy(ns_workspace_get_sight(workspace)) &&
           !ns_path_preview_get(ns_workspace_get_path(workspace))->is_pending &&
           !ns_viewport_is_behind(viewport) && !ns_viewport_is_rough(viewport);
}

void wait_until_still(NsWindow *window)
{
    /* One result can start the work on the next. */
    do {
        wait_until(is_still(window));
        settle_rounds(2);
    } while (!is_still(window));
}

static void draw_pointer(cairo_t *cr, Pixel tip)
{
    static const Pixel OUTLINE[] = {{0, 0}, {0, 21}, {5, 17}, {9, 25}, {13, 23}, {9, 15}, {15, 15}};
    for (gsize i = 0; i < G_N_ELEMENTS(OUTLINE); i++)
        cairo_line_to(cr, tip.x + OUTLINE[i].x, tip.y + OUTLINE[i].y);
    cairo_close_path(cr);
    cairo_set_source_rgb(cr, 0, 0, 0);
    cairo_fill_preserve(cr);
    cairo_set_source_rgb(cr, 1, 1, 1);
    cairo_set_line_width(cr, 1.5);
    cairo_stroke(cr);
}

void save_widget(gpointer widget, const char *name, const Pixel *pointer)
{
    g_autoptr(GdkPaintable) paintable = gtk_widget_paintable_new(widget);
    int width = gdk_paintable_get_intrinsic_width(paintable),
        height = gdk_paintable_get_intrinsic_height(paintable);
    g_autoptr(GtkSnapshot) snapshot = gtk_snapshot_new();
    GdkRGBA background;
    gtk_style_context_lookup_color(gtk_widget_get_style_context(widget), "window_bg_color", &background);
    gtk_snapshot_append_color(snapshot, &background, &GRAPHENE_RECT_INIT(0, 0, width, height));
    gdk_paintable_snapshot(paintable, snapshot, width, height);
    g_autoptr(GskRenderNode) node = gtk_snapshot_to_node(snapshot);

    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
    cairo_t *cr = cairo_create(surface);
    gsk_render_node_draw(node, cr);
    if (pointer) {
        Pixel corner = pixel_in_widget(widget, 0, 0);
        draw_pointer(cr, (Pixel){pointer->x - corner.x, pointer->y - corner.y});
    }
    g_assert_cmpint(cairo_surface_write_to_png(surface, picture_path(name)), ==, CAIRO_STATUS_SUCCESS);
    cairo_destroy(cr);
    cairo_surface_destroy(surface);
}
