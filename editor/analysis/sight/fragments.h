/* Convex fragments of ground, and their cutting by planes. */
#ifndef NS_ANALYSIS_SIGHT_FRAGMENTS_H
#define NS_ANALYSIS_SIGHT_FRAGMENTS_H

#include "base/vec.h"

G_BEGIN_DECLS

enum {
    NS_MAX_FRAGMENT_CORNERS = 64
};

/* Counter-clockwise from above. */
typedef struct NsConvex {
    guint count;
    NavVec3 corners[NS_MAX_FRAGMENT_CORNERS];
} NsConvex;

/* It holds the points whose dot product with `normal`, which has unit length, is at most `limit`. */
typedef struct NsHalfSpace {
    NavVec3 normal;
    double limit;
} NsHalfSpace;

void ns_convex_set(NsConvex *convex, const NavVec3 *corners, guint count);
/* Keeps what is within the half-space. FALSE if that is nothing. */
gboolean ns_convex_clip(NsConvex *convex, NsHalfSpace half);

typedef void (*NsConvexFunc)(const NsConvex *convex, gpointer user);
/* Gives `keep` the parts of a polygon that are outside the meeting of the half-spaces, but for slivers. If
 * the two do not overlap it gives none, and returns FALSE. `corners` is not read once `keep` has been called.
 */
gboolean ns_convex_subtract(const NavVec3 *corners, guint count, const NsHalfSpace *halves, guint half_count,
                            NsConvexFunc keep, gpointer user);

/* These are all in plan. */
double ns_convex_get_area(const NavVec3 *corners, guint count);
gboolean ns_convex_holds(const NavVec3 *corners, guint count, NavVec3 point);
/* Sets `grown` to a polygon that holds all within `margin` of another. FALSE if that one is a mere speck. */
gboolean ns_convex_grow(NsConvex *grown, const NavVec3 *corners, guint count, double margin);
/* Sets `hull` to that of the points, which it sorts. FALSE if it has too many corners. */
gboolean ns_convex_wrap(NsConvex *hull, NavVec3 *points, guint count);

/* Whether a point is on the inner side of a fragment's edge, or on it as far as rounding can tell. */
static inline gboolean ns_plan_is_left(NavVec3 from, NavVec3 to, NavVec3 point)
{
    return ns_plan_turn(from, to, point) >= -1e-6;
}

typedef struct NsFragment {
    guint triangle;     /* of the scene, on which it lies */
    guint first, count; /* its corners */
} NsFragment;

typedef struct NsFragments {
    GArray *list;    /* of NsFragment */
    GArray *corners; /* of NavVec3 */
} NsFragments;

NsFragments *ns_fragments_new(void);
void ns_fragments_free(NsFragments *fragments);
void ns_fragments_clear(NsFragments *fragments);
void ns_fragments_add(NsFragments *fragments, guint triangle, const NavVec3 *corners, guint count);
/* The ground that an array of NsFragments covers, with no overlaps. It leaves out what is narrower than a
 * tenth of a millimetre. */
NsFragments *ns_fragments_unite(const GPtrArray *all);
/* A few of the same fragments, whole, that leave none of that ground more than about `slack` away. */
NsFragments *ns_fragments_cover(const GPtrArray *all, double slack);

static inline const NsFragment *ns_fragments_at(const NsFragments *fragments, guint index)
{
    return &g_array_index(fragments->list, NsFragment, index);
}

static inline const NavVec3 *ns_fragments_get_corners(const NsFragments *fragments, guint index)
{
    return &g_array_index(fragments->corners, NavVec3, ns_fragments_at(fragments, index)->first);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(NsFragments, ns_fragments_free)

G_END_DECLS

#endif
