#include "export/map-sight.h"

#include <glib/gi18n.h>

#include "analysis/sight/overlay.h"
#include "base/number.h"
#include "export/map-overlay.h"

static void add_ground(NsMap *map, const NsSightOverlay *overlay, guint kind)
{
    g_autofree char *name = ns_sight_tint_get_label(kind);
    NsMapLayer *layer = ns_map_add_layer(map, ns_sight_tint_get_color(kind), name);
    for (guint i = 0; i < overlay->tints->len; i++) {
        const NsTint *tint = overlay->tints->pdata[i];
        for (guint k = 0; k < tint->triangles->len; k++)
            if (g_array_index(tint->triangles, NsTintTriangle, k).kind == kind)
                ns_map_layer_add_triangle(layer, (NavVec3[]){ns_tint_get_corner(tint, k, 0),
                                                             ns_tint_get_corner(tint, k, 1),
                                                             ns_tint_get_corner(tint, k, 2)});
    }
}

static void add_lines(NsMap *map, const GArray *lines)
{
    NsMapLayer *layer = ns_map_add_layer(map, NS_SIGHTLINE_COLOR, _("Sightline"));
    for (guint i = 0; i < lines->len; i++) {
        const NsSightline *line = &g_array_index(lines, NsSightline, i);
        g_autofree char *text = g_strdup_printf(_("%s m"), ns_number_format_rounded(line->length, 1).text);
        ns_map_layer_add_line(layer, line->feet, 2);
        ns_map_add_label(map, ns_sightline_get_label_place(line->feet), text);
    }
}

gboolean ns_map_show_sight(NsMap *map, G_GNUC_UNUSED const NsExportInput *input, gpointer overlay,
                           G_GNUC_UNUSED GError **error)
{
    const NsSightOverlay *sight = overlay;
    for (guint kind = 0; kind < NS_SIGHT_TINT_COUNT; kind++)
        if (sight->areas[kind] > 0)
            add_ground(map, sight, kind);
    if (sight->lines->len > 0)
        add_lines(map, sight->lines);
    if (sight->mode == NS_SIGHT_POINT)
        ns_map_add_label(map, sight->point.feet, _("Eye"));
    g_autofree char *summary = ns_sight_overlay_describe(sight);
    ns_map_add_note(map, "%s", summary);
    return TRUE;
}

static gboolean show_at_start(NsMap *map, const NsExportInput *input, NsSightMode mode, GError **error)
{
    g_autoptr(NsSightScene) scene = ns_sight_scene_new(map->level, map->carved);
    g_autoptr(GArray) blockers = ns_list_blockers(map->level, NULL);
    g_autoptr(GArray) guards = ns_list_guard_viewers(map->level, NULL, map->carved);
    NsSightQuestion question = {mode, map->agent_type, input->meshes[map->agent_type], blockers,
                                .guards = guards};
    g_autoptr(NsSightOverlay) overlay = ns_sight_overlay_new(scene, &question, input->options, error);
    return overlay && ns_map_show_sight(map, input, overlay, error);
}

gboolean ns_map_show_watched(NsMap *map, const NsExportInput *input, G_GNUC_UNUSED gpointer user,
                             GError **error)
{
    return show_at_start(map, input, NS_SIGHT_GUARDS, error);
}

gboolean ns_map_show_patrol(NsMap *map, const NsExportInput *input, G_GNUC_UNUSED gpointer user,
                            GError **error)
{
    return show_at_start(map, input, NS_SIGHT_PATROL, error);
}

gboolean ns_map_show_sightlines(NsMap *map, const NsExportInput *input, G_GNUC_UNUSED gpointer user,
                                GError **error)
{
    return show_at_start(map, input, NS_SIGHT_LINES, error);
}
