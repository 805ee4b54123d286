/* A mesh's polygons in one array, as a filter sees them. A part is a connected component: polygons that can
 * be walked between with no link. Whether one place can be reached from another is left to
 * nav_query_reachable(). */
#ifndef NS_ANALYSIS_REACH_PARTS_H
#define NS_ANALYSIS_REACH_PARTS_H

#include <gio/gio.h>
#include <navcore/query.h>

#include "base/nav-autoptr.h"
#include "base/tables.h"
#include "base/vec.h"
#include "model/level.h"

G_BEGIN_DECLS

typedef struct NsPolygon {
    NavPolygonRef ref;
    const NavTile *tile;
    uint32_t index; /* in the tile */
    uint32_t corner_count, triangle_count;
    guint part; /* NS_NO_INDEX if its area is avoided */
    NavBounds bounds;
} NsPolygon;

typedef struct NsPart {
    double area; /* m² in plan */
    NavBounds bounds;
    NavPoint point; /* any that is in it */
} NsPart;

/* One way across a link, at one place along its width. */
typedef struct NsCrossing {
    guint from, to; /* polygons */
    NavVec3 start, end;
    const NavLink *link;
    size_t link_index; /* in the mesh */
} NsCrossing;

typedef struct NsParts {
    NavMesh *mesh;
    NavFilter filter;
    NavSettings settings;
    NavQuery *query; /* it passes every door */
    NsPolygon *polygons;
    NsPart *parts;
    guint *first_polygons; /* by tile, and one more */
    guint polygon_count, part_count;
    GArray *crossings; /* NsCrossing, of the links that are on and not avoided */
} NsParts;

NsParts *ns_parts_new(NavMesh *mesh, const NavFilter *filter);
void ns_parts_free(NsParts *parts);

guint ns_parts_get_index(const NsParts *parts, NavPolygonRef polygon);
guint ns_parts_get_part(const NsParts *parts, NavPolygonRef polygon);
/* The polygon that can be walked to over an edge, or NS_NO_INDEX. */
guint ns_parts_get_beyond(const NsParts *parts, guint polygon, uint32_t edge);

/* Two NavVec3 for each edge that nothing is beyond: of the parts that `is_wanted` picks, or else of all the
 * polygons. */
GArray *ns_parts_list_borders(const NsParts *parts, const gboolean *is_wanted);

/* With no part and no bounds. */
NsPolygon ns_mesh_get_polygon(const NavMesh *mesh, NavPolygonRef ref);
NavVec3 ns_polygon_get_corner(const NsPolygon *polygon, uint32_t corner); /* which wraps round */
void ns_polygon_get_triangle(const NsPolygon *polygon, uint32_t triangle, NavVec3 corners[3]);
/* Straight above or below `point` if the polygon is there, and else its nearest point. */
NavVec3 ns_polygon_get_nearest(const NsPolygon *polygon, NavVec3 point);
/* The ground at a share of the way along an edge. */
NavVec3 ns_polygon_get_edge_point(const NsPolygon *polygon, uint32_t edge, double share);

/* gaps.c: the places where two parts come near each other. */

typedef struct NsGap {
    guint from, to; /* parts */
    NavVec3 start, end;
} NsGap;

/* An array of NsGap, with each in both directions: from points all along the borders to each other part
 * within `reach`. The points are `sparseness` radii apart, or more on a large mesh. */
GArray *ns_parts_list_gaps(const NsParts *parts, double reach, double sparseness, GCancellable *cancellable);
/* A narrow gap, of any width, between the ground that `start` leads to and the ground that leads to `goal`.
 * It takes the nearest point of each side in turn, so it may find only a local minimum. */
NsGap ns_parts_find_gap(const NsParts *parts, NavPoint start, NavPoint goal);

/* break.c: where a path breaks. That is seldom where a partial path ends, which is only the spot nearest the
 * goal. */

/* A gap in the mesh, on the way from a start to a goal. */
typedef struct NsBreak {
    NavVec3 start, end; /* on the mesh: on the start's side, and on the goal's */
    NsId wall;          /* an object that stands between them, or 0 */
} NsBreak;

/* An array of NsBreak: the fewest and shortest gaps that would have to be bridged, in order from the start,
 * and through a wall only if the open ways are far wider. It is empty if the path is complete, if an end is
 * off the mesh, or after a cancel. `mesh` is the level's, carved. This reads all of it, so call it on a
 * worker. */
GArray *ns_find_breaks(const NsLevel *level, NavMesh *mesh, const NavFilter *filter, NavVec3 from, NavVec3 to,
                       GCancellable *cancellable);

/* The same for ends on the mesh that have no path between them. Then, unless `consider` is NULL, it gives
 * that the gaps that lie on a way from the one to the other, the likeliest first, until it returns FALSE. */
GArray *ns_parts_find_breaks(const NsParts *parts, const NsLevel *level, NavPoint from, NavPoint to,
                             gboolean (*consider)(const NsGap *gap, gpointer user), gpointer user,
                             GCancellable *cancellable);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(NsParts, ns_parts_free)

G_END_DECLS

#endif
