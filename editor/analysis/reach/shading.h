/* A mesh cut into triangles of a few shades, by island or by travel time. */
#ifndef NS_ANALYSIS_REACH_SHADING_H
#define NS_ANALYSIS_REACH_SHADING_H

#include <gio/gio.h>

#include "analysis/reach/travel.h"

G_BEGIN_DECLS

enum {
    NS_SHADE_STEPS = 8, /* the shades below it are of islands, or are bands of time */
    NS_SHADE_UNREACHABLE = NS_SHADE_STEPS,
    NS_SHADE_AVOIDED,
    NS_SHADE_COUNT,
};

typedef struct NsShadedTriangle {
    NavVec3 corners[3];
    guint shade;
    guint team; /* that gets there first, or 0 */
} NsShadedTriangle;

/* The earliest that two teams can be in one place. */
typedef struct NsMeeting {
    guint teams[2];
    NavVec3 place;
    double seconds;
} NsMeeting;

typedef struct NsShading {
    GArray *triangles;
    double areas[NS_SHADE_COUNT]; /* m² in plan, of each shade */
    double band_seconds;          /* 0 if it is by island */
    /* In m², largest first. The first take the shades in order, and the rest share them. */
    GArray *island_areas;

    char *stage_names[NS_SHADE_STEPS]; /* NULL unless it is by the order in which the ground opens */

    /* By time. With several teams, a band is a tint of its team's colour. */
    guint team_count;
    guint32 team_colors[NS_MAX_TEAMS];
    double team_areas[NS_MAX_TEAMS]; /* m² that each gets to first */
    GArray *front;    /* two NavVec3 for each piece of the line that two teams get to together */
    GArray *meetings; /* NsMeeting: one for each pair of teams that are the first two somewhere */
} NsShading;

/* An island is what can be walked within, so carving and avoided areas can part one. */
NsShading *ns_shade_by_island(NavMesh *mesh, const NavFilter *filter);
/* time-bands.c. It is incomplete after a cancel. */
NsShading *ns_shade_by_time(const NsTravel *travel, GCancellable *cancellable);
void ns_shading_free(NsShading *shading);

guint32 ns_shading_get_rgb(const NsShading *shading, guint shade, guint team);
/* A shade's row in a legend. NULL if it has none. */
char *ns_shading_describe(const NsShading *shading, guint shade);
char *ns_meeting_get_label(const NsMeeting *meeting);

/* For making one. */
NsShading *ns_shading_new(void);
void ns_shading_add_triangle(NsShading *shading, NsShadedTriangle triangle);
void ns_shading_add_polygon(NsShading *shading, const NsPolygon *polygon, guint shade);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(NsShading, ns_shading_free)

G_END_DECLS

#endif
