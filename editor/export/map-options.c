/* The map as an export: its options, and the analyses that it can show. */
#include <glib/gi18n.h>

#include "export/formats.h"
#include "export/map-overlay.h"
#include "export/map-sight.h"

/* In the same order. */
static const char *const overlay_keys[] = {"areas",  "times",      "chokepoints", "watched",
                                           "patrol", "sightlines", "zones",       NULL};
static const char *const overlay_labels[] = {
    N_("Areas"),           N_("Travel Time"),        N_("Chokepoints"), N_("Guard Vision at the Start"),
    N_("Patrol Coverage"), N_("Longest Sightlines"), N_("Zones"),       NULL};
static const NsMapAnalysis overlay_analyses[] = {NULL,
                                                 ns_map_show_times,
                                                 ns_map_show_chokepoints,
                                                 ns_map_show_watched,
                                                 ns_map_show_patrol,
                                                 ns_map_show_sightlines,
                                                 ns_map_show_zones};

const NsExportOption ns_export_map_options[] = {
    {"storeys", N_("A Sheet for Each Storey"), .initial = TRUE,
     .description = N_("When this is off, the map is a single view from above")},
    {"overlay", N_("Show"), .choices = overlay_keys, .choice_labels = overlay_labels},
    {0},
};

GBytes *ns_export_encode_map(const NsExportInput *input, GError **error)
{
    return ns_map_encode(input, overlay_analyses[ns_export_get_option(input, "overlay")], NULL, error);
}
