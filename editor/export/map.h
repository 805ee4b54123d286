/* A top-down map in SVG, with +X to the right and +Z down, and a sheet for each storey. */
#ifndef NS_EXPORT_MAP_H
#define NS_EXPORT_MAP_H

#include "analysis/check/report.h"
#include "analysis/markup-preview.h"
#include "analysis/reach/parts.h"
#include "export/export.h"

G_BEGIN_DECLS

/* The heights that one plan shows. Each height is on exactly one sheet. */
typedef struct NsMapSheet {
    double low, high; /* the first is included; either may be infinite */
    double floor;
    double cut; /* geometry above it is left out. INFINITY for a view from above */
} NsMapSheet;

typedef struct NsMap {
    GString *text;
    const NsLevel *level;
    guint agent_type;
    const NsReport *report;
    NsMarkupPreview *preview;
    NavMesh *carved;
    NsParts *parts;   /* of that, with nothing avoided */
    NavBounds bounds; /* what is shown */
    double scale;     /* pixels in a metre */
    double left, top; /* where the bounds begin, in pixels */
    NsMapSheet sheet; /* the one that is being drawn */
    guint sheet_index;
    struct NsMapOverlay *overlay;
} NsMap;

typedef struct NsMapPoint {
    double x, y;
} NsMapPoint;

#define NS_MAP_WIDTH 1000.0
#define NS_MAP_INK "#2c3340"
#define NS_MAP_ROUTE "#6a1fb0"
#define NS_MAP_OBSTACLE "#c98f5a"
#define NS_MAP_DOOR "#7a4a22"
#define NS_MAP_KEY "#008c90"
#define NS_MAP_LIFT "#c9cdd6"
#define NS_MAP_AGENT "#f2610c"
#define NS_MAP_OBJECTIVE                                                                                     \
    "<path d='M0 -8L8 0L0 8L-8 0z' fill='" NS_MAP_INK "' stroke='#fff'/><circle r='2.5' fill='#fff'/>"
#define NS_MAP_PASSED "#00705a"
#define NS_MAP_ERROR "#d3101c"
#define NS_MAP_WARNING "#a86400"

/* Fills in the map's overlay with the functions of map-overlay.h. */
typedef gboolean (*NsMapAnalysis)(NsMap *map, const NsExportInput *input, gpointer user, GError **error);
/* The map with any analysis, which may be NULL. */
GBytes *ns_map_encode(const NsExportInput *input, NsMapAnalysis analyse, gpointer user, GError **error);

/* map-travel.c */
gboolean ns_map_show_times(NsMap *map, const NsExportInput *input, gpointer user, GError **error);
gboolean ns_map_show_chokepoints(NsMap *map, const NsExportInput *input, gpointer user, GError **error);

/* map-sheets.c: an array of NsMapSheet, from the lowest up. */
GArray *ns_map_list_sheets(const NsMap *map, gboolean is_by_storey);

static inline gboolean ns_map_shows(const NsMap *map, NavVec3 point)
{
    return point.y >= map->sheet.low && point.y < map->sheet.high;
}

/* map-pen.c */
NsMapPoint ns_map_project(const NsMap *map, NavVec3 point);
/* As printf, but `%n` takes a double, `%p` a NavVec3 in the world, `%c` a 0xRRGGBB, `%t` text to be escaped
 * and `%s` text that is markup already. No locale has a say. */
void ns_map_write(NsMap *map, const char *format, ...);
/* Path data for what the sheet shows of a line through the points. */
void ns_map_trace(NsMap *map, const NavVec3 *points, size_t count);
/* Paths for what it shows of arrays of NavVec3, with two to a segment or three to a triangle. */
void ns_map_write_segments(NsMap *map, const GArray *ends);
void ns_map_write_triangles(NsMap *map, const GArray *corners);
/* Writes lines of path data as paths, and frees them. */
void ns_map_write_paths(NsMap *map, GString *data);
/* Centred above a place, if the sheet shows that. A long text is cut short. */
void ns_map_label(NsMap *map, NavVec3 place, const char *color, const char *text);

void ns_map_draw_geometry(NsMap *map);
void ns_map_draw_navmesh(NsMap *map);
void ns_map_draw_lifts(NsMap *map);
void ns_map_draw_markup(NsMap *map);
void ns_map_draw_names(NsMap *map);

G_END_DECLS

#endif
