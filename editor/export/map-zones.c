/* The order in which a level opens, and the route that solves it, on the map. */
#include <glib/gi18n.h>

#include "analysis/progression/stages.h"
#include "export/map-overlay.h"

#define ROUTE_COLOR 0x14171d

static void add_route(NsMap *map, const NsWalkthrough *way)
{
    ns_map_layer_add_line(ns_map_add_layer(map, ROUTE_COLOR, _("Route to the goal")),
                          (const NavVec3 *)way->line->data, way->line->len);
}

gboolean ns_map_show_zones(NsMap *map, G_GNUC_UNUSED const NsExportInput *input, G_GNUC_UNUSED gpointer user,
                           G_GNUC_UNUSED GError **error)
{
    const NsObject *check = ns_level_choose_main_check(map->level, NULL);
    NavFilter filter = ns_level_get_filter(map->level);
    g_autoptr(NsStages) stages = check ? ns_stages_new(map->level, map->carved, &filter, check) : NULL;
    if (!stages) {
        ns_map_add_note(map, "%s", _("There are no zones: no Must Reach check starts on the navmesh"));
        return TRUE;
    }
    g_autoptr(NsShading) shading = ns_shade_by_stage(stages);
    NsMapLayer *layers[NS_SHADE_COUNT];
    for (guint shade = 0; shade < NS_SHADE_COUNT; shade++) {
        g_autofree char *name = ns_shading_describe(shading, shade);
        layers[shade] = ns_map_add_layer(map, ns_shading_get_rgb(shading, shade, 0), name);
    }
    for (guint i = 0; i < shading->triangles->len; i++) {
        const NsShadedTriangle *triangle = &g_array_index(shading->triangles, NsShadedTriangle, i);
        ns_map_layer_add_triangle(layers[triangle->shade], triangle->corners);
    }
    const NsProblem *outcome = ns_report_find_check(map->report, check->id);
    if (outcome->walkthrough)
        add_route(map, outcome->walkthrough);
    ns_map_add_note(map, "%s", outcome->message);
    return TRUE;
}
