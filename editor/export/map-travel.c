/* Travel times and chokepoints on the map. */
#include <glib/gi18n.h>

#include "analysis/reach/chokepoints.h"
#include "analysis/reach/shading.h"
#include "base/number.h"
#include "export/map-overlay.h"

#define FRONT_COLOR 0x14171d
#define CHOKEPOINT_COLOR 0x7a3b00

static void add_ground(NsMap *map, const NsTravel *travel, const NsShading *shading)
{
    NsMapLayer *layers[NS_MAX_TEAMS][NS_SHADE_COUNT];
    for (guint team = 0; team < travel->team_count; team++) {
        for (guint shade = 0; shade < NS_SHADE_COUNT; shade++) {
            g_autofree char *name = team == 0 ? ns_shading_describe(shading, shade) : NULL;
            if (travel->team_count > 1 && shade == NS_SHADE_STEPS / 2)
                name = g_strdup_printf(_("%s is first"), travel->teams[team].name);
            layers[team][shade] = ns_map_add_layer(map, ns_shading_get_rgb(shading, shade, team), name);
        }
    }
    for (guint i = 0; i < shading->triangles->len; i++) {
        const NsShadedTriangle *triangle = &g_array_index(shading->triangles, NsShadedTriangle, i);
        ns_map_layer_add_triangle(layers[triangle->team][triangle->shade], triangle->corners);
    }
}

static void add_meetings(NsMap *map, const NsTravel *travel, const NsShading *shading)
{
    if (shading->front->len > 0)
        g_array_append_vals(ns_map_add_layer(map, FRONT_COLOR, _("Where teams meet"))->segments,
                            shading->front->data, shading->front->len);
    for (guint i = 0; i < shading->meetings->len; i++) {
        const NsMeeting *meeting = &g_array_index(shading->meetings, NsMeeting, i);
        g_autofree char *label = ns_meeting_get_label(meeting);
        ns_map_add_label(map, meeting->place, label);
        ns_map_add_note(map, _("%s and %s first meet after %s s"), travel->teams[meeting->teams[0]].name,
                        travel->teams[meeting->teams[1]].name,
                        ns_number_format_rounded(meeting->seconds, 1).text);
    }
}

gboolean ns_map_show_times(NsMap *map, G_GNUC_UNUSED const NsExportInput *input, G_GNUC_UNUSED gpointer user,
                           G_GNUC_UNUSED GError **error)
{
    NsTravelQuestion question = {(NsLevel *)map->level, map->carved,
                                 .filter = ns_level_get_filter(map->level)};
    g_autoptr(NsTravel) travel = ns_travel_new(&question, NULL);
    if (!travel) {
        ns_map_add_note(map, "%s", _("There are no travel times: no agent or spawn point is on the navmesh"));
        return TRUE;
    }
    g_autoptr(NsShading) shading = ns_shade_by_time(travel, NULL);
    if (travel->team_count > 1)
        ns_map_add_note(map, _("Ground has the colour of the first team there, paler every %s s"),
                        ns_number_format(shading->band_seconds).text);
    add_ground(map, travel, shading);
    add_meetings(map, travel, shading);
    for (guint i = 0; i < travel->objectives->len; i++) {
        const NsObjectiveTimes *row = &g_array_index(travel->objectives, NsObjectiveTimes, i);
        g_autofree char *times = ns_travel_describe(travel, row->seconds);
        ns_map_add_note(map, "%s — %s", row->objective->name, times);
    }
    return TRUE;
}

gboolean ns_map_show_chokepoints(NsMap *map, G_GNUC_UNUSED const NsExportInput *input,
                                 G_GNUC_UNUSED gpointer user, G_GNUC_UNUSED GError **error)
{
    NavFilter filter = ns_level_get_filter(map->level);
    g_autoptr(GArray) chokepoints = ns_find_chokepoints(map->level, map->carved, &filter, NULL);
    if (chokepoints->len == 0) {
        ns_map_add_note(map, "%s", _("There are no chokepoints"));
        return TRUE;
    }
    NsMapLayer *layer = ns_map_add_layer(map, CHOKEPOINT_COLOR, _("Chokepoint"));
    ns_map_add_note(map, "%s", _("Each chokepoint has its rank, its width and its share of all routes"));
    for (guint i = 0; i < chokepoints->len; i++) {
        const NsChokepoint *chokepoint = &g_array_index(chokepoints, NsChokepoint, i);
        g_autofree char *label = ns_chokepoint_get_label(chokepoint, i);
        ns_map_layer_add_line(layer, chokepoint->ends, 2);
        ns_map_add_label(map, ns_chokepoint_get_middle(chokepoint), label);
    }
    return TRUE;
}
