/* A brush is a convex solid, given as the planes that bound it. */
#ifndef NS_IMPORT_CHILD_BRUSH_H
#define NS_IMPORT_CHILD_BRUSH_H

#include "import/child/soup.h"

#define NS_BRUSH_REACH 32768.0 /* in metres from the origin, which no brush passes */

/* The brush is where the dot product with `normal` is at most `distance`. */
typedef struct NsBrushPlane {
    NavVec3 normal;
    double distance;
    GQuark texture;
} NsBrushPlane;

typedef struct NsBrushFace {
    guint plane;
    guint first, count; /* in `corners` */
} NsBrushFace;

typedef struct NsBrush {
    GArray *planes;   /* NsBrushPlane */
    GArray *vertices; /* NavVec3, of which some belong to no face */
    GArray *corners;  /* uint32_t, counter-clockwise from outside */
    GArray *faces;    /* NsBrushFace */
    NavBounds bounds;
} NsBrush;

/* Works out the rest from the planes. FALSE if they enclose nothing, or leave a side open. */
gboolean ns_brush_build(NsBrush *brush);
void ns_brush_clear(NsBrush *brush);

/* As a closed part of its own. */
void ns_brush_add_to_soup(const NsBrush *brush, NsSoup *soup, GQuark material);
/* Its largest face as seen from above, or NULL if it is a sliver. `area`, in plan, may be NULL. */
const NsBrushFace *ns_brush_find_top(const NsBrush *brush, double *area);
/* The heights between which an upright column meets it. The column reaches `half` each way from the place. */
gboolean ns_brush_get_span(const NsBrush *brush, NavVec3 place, double half, double *low, double *high);

static inline const NsBrushPlane *ns_brush_get_plane(const NsBrush *brush, const NsBrushFace *face)
{
    return &g_array_index(brush->planes, NsBrushPlane, face->plane);
}

static inline NavVec3 ns_brush_get_corner(const NsBrush *brush, guint corner)
{
    return g_array_index(brush->vertices, NavVec3, g_array_index(brush->corners, uint32_t, corner));
}

#endif
