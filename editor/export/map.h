/* A top-down map in SVG, with +X to the right and +Z down. */
#ifndef NS_EXPORT_MAP_H
#define NS_EXPORT_MAP_H

#include "analysis/check/report.h"
#include "analysis/markup-preview.h"
#include "base/nav-autoptr.h"

G_BEGIN_DECLS

typedef struct NsMap {
    GString *text;
    const NsLevel *level;
    guint agent_type;
    const NsReport *report;
    NsMarkupPreview *preview;
    NavMesh *carved;
    NavBounds bounds; /* what is shown */
    double scale;     /* pixels in a metre */
    double left, top; /* where the bounds begin, in pixels */
} NsMap;

typedef struct NsMapPoint {
    double x, y;
} NsMapPoint;

#define NS_MAP_WIDTH 1000.0
#define NS_MAP_INK "#2c3340"
#define NS_MAP_ROUTE "#6a1fb0"
#define NS_MAP_OBSTACLE "#c98f5a"
#define NS_MAP_AGENT "#f2610c"
#define NS_MAP_PASSED "#00705a"
#define NS_MAP_ERROR "#d3101c"
#define NS_MAP_WARNING "#a86400"

/* map-pen.c */
NsMapPoint ns_map_project(const NsMap *map, NavVec3 point);
/* As printf, but `%n` takes a double, `%p` a NavVec3 in the world, `%c` a 0xRRGGBB, `%t` text to be escaped
 * and `%s` text that is markup already. No locale has a say. */
void ns_map_write(NsMap *map, const char *format, ...);
/* Path data for a line through the points. */
void ns_map_trace(NsMap *map, const NavVec3 *points, size_t count);
/* Centred above a place. A long text is cut short. */
void ns_map_label(NsMap *map, NavVec3 place, const char *color, const char *text);

void ns_map_draw_geometry(NsMap *map);
void ns_map_draw_navmesh(NsMap *map);
void ns_map_draw_markup(NsMap *map);
void ns_map_draw_names(NsMap *map);

G_END_DECLS

#endif
