#include "render/label-pass.h"

enum {
    TOP_MARGIN = 44, /* the view bar is there */
    MAX_SHIFTS = 3,
    MAX_LABELS = 60,
    PADDING_X = 6,
    PADDING_Y = 2,
    GAP = 8,
    CORNER_RADIUS = 6,
    NOTE_WIDTH = 190,
};

GdkRGBA ns_color_to_rgba(NsColor color)
{
    float channels[4];
    ns_color_unpack(color, channels);
    return (GdkRGBA){channels[0], channels[1], channels[2], channels[3]};
}

static PangoLayout *lay_out(GtkWidget *widget, const NsLabel *label)
{
    PangoLayout *layout = gtk_widget_create_pango_layout(widget, label->text);
    int width = MAX(gtk_widget_get_width(widget) - 2 * PADDING_X, 1);
    pango_layout_set_width(layout, (label->lines ? MIN(width, NOTE_WIDTH) : width) * PANGO_SCALE);
    if (label->lines) {
        g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
        pango_attr_list_insert(attributes, pango_attr_scale_new(PANGO_SCALE_SMALL));
        pango_layout_set_attributes(layout, attributes);
        /* Pango's own count of lines is for each paragraph. */
        PangoFontMetrics *metrics = pango_context_get_metrics(pango_layout_get_context(layout), NULL, NULL);
        pango_layout_set_height(
            layout, (int)((label->lines + 0.5) * PANGO_SCALE_SMALL * pango_font_metrics_get_height(metrics)));
        pango_font_metrics_unref(metrics);
        pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
        pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
        /* Text that runs from the right would stand outside its box. */
        pango_layout_set_auto_dir(layout, FALSE);
    }
    return layout;
}

/* Inside the widget. */
static graphene_rect_t place_label(GtkWidget *widget, PangoLayout *layout, double x, double y)
{
    int width = 0, height = 0;
    pango_layout_get_pixel_size(layout, &width, &height);
    width += 2 * PADDING_X;
    height += 2 * PADDING_Y;
    int left = CLAMP((int)x - width / 2, 0, MAX(gtk_widget_get_width(widget) - width, 0));
    return GRAPHENE_RECT_INIT(left, MAX((int)y - height, TOP_MARGIN), width, height);
}

/* Over any earlier label that it would cover. */
static graphene_rect_t make_way(graphene_rect_t box, const GArray *taken)
{
    for (guint round = 0; round < MAX_SHIFTS; round++) {
        for (guint i = 0; i < taken->len; i++) {
            const graphene_rect_t *other = &g_array_index(taken, graphene_rect_t, i);
            if (graphene_rect_intersection(&box, other, NULL))
                box.origin.y = other->origin.y - box.size.height - 2;
        }
    }
    return box;
}

static gboolean covers_a_note(const graphene_rect_t *box, const NsOverlay *overlay, guint count)
{
    for (guint i = 0; i < count; i++) {
        const NsLabel *other = &g_array_index(overlay->labels, NsLabel, i);
        if (other->item && other->width > 0 &&
            graphene_rect_intersection(
                box, &GRAPHENE_RECT_INIT(other->x, other->y, other->width, other->height), NULL))
            return TRUE;
    }
    return FALSE;
}

static void draw_label(GtkSnapshot *snapshot, PangoLayout *layout, const graphene_rect_t *box, NsColor behind,
                       NsColor ink)
{
    GskRoundedRect rounded;
    gsk_rounded_rect_init_from_rect(&rounded, box, CORNER_RADIUS);
    GdkRGBA background = ns_color_to_rgba(behind), text = ns_color_to_rgba(ink);
    gtk_snapshot_push_rounded_clip(snapshot, &rounded);
    gtk_snapshot_append_color(snapshot, &background, box);
    gtk_snapshot_pop(snapshot);
    gtk_snapshot_save(snapshot);
    gtk_snapshot_translate(snapshot,
                           &GRAPHENE_POINT_INIT(box->origin.x + PADDING_X, box->origin.y + PADDING_Y));
    gtk_snapshot_append_layout(snapshot, layout, &text);
    gtk_snapshot_restore(snapshot);
}

void ns_label_pass_draw(GtkWidget *widget, GtkSnapshot *snapshot, const NsCamera *camera, NsOverlay *overlay)
{
    g_autoptr(GArray) taken = g_array_new(FALSE, FALSE, sizeof(graphene_rect_t));
    for (guint i = 0; i < overlay->labels->len && taken->len < MAX_LABELS; i++) {
        NsLabel *label = &g_array_index(overlay->labels, NsLabel, i);
        double x = 0, y = 0;
        if (!ns_camera_project(camera, label->position, &x, &y) || !gtk_widget_contains(widget, x, y))
            continue;
        g_autoptr(PangoLayout) layout = lay_out(widget, label);
        graphene_rect_t box = place_label(widget, layout, x, label->item ? y : y - GAP);
        /* Piled up, notes would be far from their pins. */
        if (label->item && covers_a_note(&box, overlay, i))
            continue;
        box = make_way(box, taken);
        label->x = (int)box.origin.x;
        label->y = (int)box.origin.y;
        label->width = (int)box.size.width;
        label->height = (int)box.size.height;
        g_array_append_val(taken, box);
        draw_label(snapshot, layout, &box, label->color, ns_color_for_text_on(label->color));
    }
}
