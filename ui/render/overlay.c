#include "render/overlay.h"

static void label_clear(gpointer data)
{
    g_free(((NsLabel *)data)->text);
}

void ns_overlay_init(NsOverlay *overlay)
{
    for (int layer = 0; layer < NS_OVERLAY_LAYER_COUNT; layer++)
        ns_sketch_init(&overlay->layers[layer]);
    overlay->labels = g_array_new(FALSE, FALSE, sizeof(NsLabel));
    g_array_set_clear_func(overlay->labels, label_clear);
}

void ns_overlay_clear(NsOverlay *overlay)
{
    for (int layer = 0; layer < NS_OVERLAY_LAYER_COUNT; layer++)
        ns_sketch_clear(&overlay->layers[layer]);
    g_clear_pointer(&overlay->labels, g_array_unref);
}

void ns_overlay_reset(NsOverlay *overlay, NavVec3 eye)
{
    for (int layer = 0; layer < NS_OVERLAY_LAYER_COUNT; layer++)
        ns_sketch_reset(&overlay->layers[layer], eye);
    g_array_set_size(overlay->labels, 0);
}

void ns_overlay_label(NsOverlay *overlay, NavVec3 position, const char *text, NsColor color)
{
    ns_overlay_note(overlay, position, text, color, 0, 0);
}

void ns_overlay_note(NsOverlay *overlay, NavVec3 position, const char *text, NsColor color, int lines,
                     guint32 item)
{
    NsLabel label = {position, g_strdup(text), color, lines, .item = item};
    g_array_append_val(overlay->labels, label);
}

guint32 ns_overlay_find_note(const NsOverlay *overlay, double x, double y)
{
    for (guint i = 0; i < overlay->labels->len; i++) {
        const NsLabel *label = &g_array_index(overlay->labels, NsLabel, i);
        if (x >= label->x && x < label->x + label->width && y >= label->y && y < label->y + label->height)
            return label->item;
    }
    return 0;
}
