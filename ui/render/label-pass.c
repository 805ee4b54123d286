#include "render/label-pass.h"

enum {
    PADDING_X = 8,
    PADDING_Y = 3,
    GAP = 8,
    CORNER_RADIUS = 6,
};

GdkRGBA ns_color_to_rgba(NsColor color)
{
    float channels[4];
    ns_color_unpack(color, channels);
    return (GdkRGBA){channels[0], channels[1], channels[2], channels[3]};
}

static void draw_label(GtkSnapshot *snapshot, PangoLayout *layout, const NsPalette *palette, int x, int y)
{
    int width = 0;
    int height = 0;
    pango_layout_get_pixel_size(layout, &width, &height);
    graphene_rect_t box =
        GRAPHENE_RECT_INIT(-PADDING_X, -PADDING_Y, width + 2 * PADDING_X, height + 2 * PADDING_Y);
    GskRoundedRect rounded;
    gsk_rounded_rect_init_from_rect(&rounded, &box, CORNER_RADIUS);
    GdkRGBA background = ns_color_to_rgba(palette->label);
    GdkRGBA text = ns_color_to_rgba(palette->label_text);
    int left = x - width / 2;
    int top = y - height - PADDING_Y - GAP;

    gtk_snapshot_save(snapshot);
    gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT(left, top));
    gtk_snapshot_push_rounded_clip(snapshot, &rounded);
    gtk_snapshot_append_color(snapshot, &background, &box);
    gtk_snapshot_pop(snapshot);
    gtk_snapshot_append_layout(snapshot, layout, &text);
    gtk_snapshot_restore(snapshot);
}

void ns_label_pass_draw(GtkWidget *widget, GtkSnapshot *snapshot, const NsCamera *camera,
                        const NsPalette *palette, const NsOverlay *overlay)
{
    for (guint i = 0; i < overlay->labels->len; i++) {
        const NsLabel *label = &g_array_index(overlay->labels, NsLabel, i);
        double x = 0;
        double y = 0;
        if (!ns_camera_project(camera, label->position, &x, &y) || !gtk_widget_contains(widget, x, y))
            continue;
        g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(widget, label->text);
        draw_label(snapshot, layout, palette, (int)x, (int)y);
    }
}
