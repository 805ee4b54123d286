#include "export/map-overlay.h"

typedef struct Label {
    NavVec3 place;
    char *text;
} Label;

static void free_layer(gpointer data)
{
    g_autofree NsMapLayer *layer = data;
    g_free(layer->name);
    g_array_unref(layer->triangles);
    g_array_unref(layer->segments);
}

static void clear_label(gpointer label)
{
    g_free(((Label *)label)->text);
}

NsMapOverlay *ns_map_overlay_new(void)
{
    NsMapOverlay *overlay = g_new(NsMapOverlay, 1);
    *overlay =
        (NsMapOverlay){g_ptr_array_new_with_free_func(free_layer), ns_list_new(sizeof(Label), clear_label),
                       g_ptr_array_new_with_free_func(g_free)};
    return overlay;
}

void ns_map_overlay_free(NsMapOverlay *overlay)
{
    g_ptr_array_unref(overlay->layers);
    g_array_unref(overlay->labels);
    g_ptr_array_unref(overlay->notes);
    g_free(overlay);
}

NsMapLayer *ns_map_add_layer(NsMap *map, guint32 color, const char *name)
{
    NsMapLayer *layer = g_new(NsMapLayer, 1);
    *layer = (NsMapLayer){color, g_strdup(name), g_array_new(FALSE, FALSE, sizeof(NavVec3)),
                          g_array_new(FALSE, FALSE, sizeof(NavVec3))};
    g_ptr_array_add(map->overlay->layers, layer);
    return layer;
}

void ns_map_layer_add_triangle(NsMapLayer *layer, const NavVec3 corners[3])
{
    g_array_append_vals(layer->triangles, corners, 3);
}

void ns_map_layer_add_line(NsMapLayer *layer, const NavVec3 *points, size_t count)
{
    for (size_t i = 1; i < count; i++)
        g_array_append_vals(layer->segments, &points[i - 1], 2);
}

void ns_map_add_label(NsMap *map, NavVec3 place, const char *text)
{
    Label label = {place, g_strdup(text)};
    g_array_append_val(map->overlay->labels, label);
}

void ns_map_add_note(NsMap *map, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(map->overlay->notes, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

gboolean ns_map_overlay_has_ground(const NsMapOverlay *overlay)
{
    for (guint i = 0; i < overlay->layers->len; i++)
        if (((const NsMapLayer *)overlay->layers->pdata[i])->triangles->len > 0)
            return TRUE;
    return FALSE;
}

void ns_map_draw_overlay_ground(NsMap *map)
{
    ns_map_write(map, "<g class='overlay' opacity='0.75' stroke-width='0.5'>\n");
    for (guint i = 0; i < map->overlay->layers->len; i++) {
        const NsMapLayer *layer = map->overlay->layers->pdata[i];
        ns_map_write(map, "<g fill='%c' stroke='%c'>\n", layer->color, layer->color);
        ns_map_write_triangles(map, layer->triangles);
        ns_map_write(map, "</g>\n");
    }
    ns_map_write(map, "</g>\n");
}

void ns_map_draw_overlay_lines(NsMap *map)
{
    for (guint i = 0; i < map->overlay->layers->len; i++) {
        const NsMapLayer *layer = map->overlay->layers->pdata[i];
        for (int is_casing = 1; is_casing >= 0 && layer->segments->len > 0; is_casing--) {
            ns_map_write(map, "<g class='overlay' fill='none' stroke='%c' stroke-width='%n'>\n",
                         is_casing ? 0xffffff : layer->color, is_casing ? 5.0 : 2.5);
            ns_map_write_segments(map, layer->segments);
            ns_map_write(map, "</g>\n");
        }
    }
}

void ns_map_draw_overlay_labels(NsMap *map)
{
    for (guint i = 0; i < map->overlay->labels->len; i++) {
        const Label *label = &g_array_index(map->overlay->labels, Label, i);
        ns_map_label(map, label->place, NS_MAP_INK, label->text);
    }
}
