/* Sight on the map. These are all NsMapAnalysis. */
#ifndef NS_EXPORT_MAP_SIGHT_H
#define NS_EXPORT_MAP_SIGHT_H

#include "export/map.h"

G_BEGIN_DECLS

/* `overlay` is an NsSightOverlay. */
gboolean ns_map_show_sight(NsMap *map, const NsExportInput *input, gpointer overlay, GError **error);

/* These work their own out, for the level as play starts. */
gboolean ns_map_show_watched(NsMap *map, const NsExportInput *input, gpointer user, GError **error);
gboolean ns_map_show_patrol(NsMap *map, const NsExportInput *input, gpointer user, GError **error);
gboolean ns_map_show_sightlines(NsMap *map, const NsExportInput *input, gpointer user, GError **error);

G_END_DECLS

#endif
