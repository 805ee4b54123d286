/* Coloured ground for an overlay. A tint is a small patch of it that never changes once shared, so a renderer
 * can cull it and key its buffers on it. */
#ifndef NS_NAV_TINT_H
#define NS_NAV_TINT_H

#include <navcore/survey.h>

#include "base/vec.h"

G_BEGIN_DECLS

typedef struct NsTintTriangle {
    float corners[3][3]; /* from the tint's origin, counter-clockwise from above */
    guint32 kind;
} NsTintTriangle;

typedef struct NsTint {
    NavVec3 origin;
    NavBounds bounds;
    GArray *triangles;
    guint32 kinds; /* a bit for each that it has */
} NsTint;

NsTint *ns_tint_ref(NsTint *tint);
void ns_tint_unref(NsTint *tint);
NavVec3 ns_tint_get_corner(const NsTint *tint, guint triangle, int corner);

/* An array that holds references to tints. */
GPtrArray *ns_tints_new(void);
/* Adds a convex piece to the last of them, or to a new one if that is far away. */
void ns_tints_add(GPtrArray *tints, guint32 kind, const NavVec3 *corners, gsize count);
/* `tints` may be NULL. */
guint32 ns_tints_get_kinds(const GPtrArray *tints);

G_END_DECLS

#endif
