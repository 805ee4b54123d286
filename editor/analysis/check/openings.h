/* Finds openings in any geometry that a person could pass and a navmesh does not. */
#ifndef NS_ANALYSIS_CHECK_OPENINGS_H
#define NS_ANALYSIS_CHECK_OPENINGS_H

#include <gio/gio.h>
#include <navcore/query.h>

G_BEGIN_DECLS

typedef struct NsOpening {
    NavVec3 middle;       /* on the floor, where it is narrowest */
    double width, height; /* the height is INFINITY under the open sky */
} NsOpening;

/* An array of up to `most` NsOpening. `query` is on `mesh`, which is as baked, and avoids nothing. */
GArray *ns_find_shut_openings(NavMesh *mesh, NavQuery *query, guint most, GCancellable *cancellable);

G_END_DECLS

#endif
