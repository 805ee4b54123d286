/* Generated links as a designer sees them. */
#ifndef NS_NAV_SEGMENT_LINKS_H
#define NS_NAV_SEGMENT_LINKS_H

#include <glib.h>
#include <navcore/link.h>

G_BEGIN_DECLS

/* An array of NavLink: the generated links that a path can take. A drop and the jump back up it are one
 * two-way link, with the drop's id. `mesh` may be NULL. */
GArray *ns_list_segment_links(const NavMesh *mesh);
/* Adds the next generated link to such an array. */
void ns_segment_links_add(GArray *segment_links, const NavLink *link);

/* Segment links that start near one another. It never changes, so a renderer can key its buffers on it. */
typedef struct NsSegmentLinkBundle {
    NavBounds bounds;
    GArray *segment_links;
    gint64 square; /* of a grid in plan */
} NsSegmentLinkBundle;

/* An array that holds bundles, and shares with `earlier`, which may be NULL, those that look the same. */
GPtrArray *ns_bundle_segment_links(const GArray *segment_links, const GPtrArray *earlier);

G_END_DECLS

#endif
