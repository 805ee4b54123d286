/* What an analysis lays over the map. It is given once, in the world, and each sheet draws its own part. */
#ifndef NS_EXPORT_MAP_OVERLAY_H
#define NS_EXPORT_MAP_OVERLAY_H

#include "export/map.h"

G_BEGIN_DECLS

/* One colour, and its entry in the legend. */
typedef struct NsMapLayer {
    guint32 color;                /* 0xRRGGBB */
    char *name;                   /* NULL for no entry */
    GArray *triangles, *segments; /* of NavVec3: three and two to each */
} NsMapLayer;

typedef struct NsMapOverlay {
    GPtrArray *layers; /* drawn in order. With any ground, the areas' colours are left out */
    GArray *labels;
    GPtrArray *notes; /* lines of text under the legend */
} NsMapOverlay;

NsMapLayer *ns_map_add_layer(NsMap *map, guint32 color, const char *name);
void ns_map_layer_add_triangle(NsMapLayer *layer, const NavVec3 corners[3]);
void ns_map_layer_add_line(NsMapLayer *layer, const NavVec3 *points, size_t count);
void ns_map_add_label(NsMap *map, NavVec3 place, const char *text);
void ns_map_add_note(NsMap *map, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* map-zones.c */
gboolean ns_map_show_zones(NsMap *map, const NsExportInput *input, gpointer user, GError **error);

/* For the page. */
NsMapOverlay *ns_map_overlay_new(void);
void ns_map_overlay_free(NsMapOverlay *overlay);
gboolean ns_map_overlay_has_ground(const NsMapOverlay *overlay);
void ns_map_draw_overlay_ground(NsMap *map);
void ns_map_draw_overlay_lines(NsMap *map);
void ns_map_draw_overlay_labels(NsMap *map);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(NsMapOverlay, ns_map_overlay_free)

G_END_DECLS

#endif
