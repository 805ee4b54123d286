/* A tree of bounding boxes over a geometry's triangles, in the geometry's own space, or over other items. */
#ifndef NS_MODEL_BVH_H
#define NS_MODEL_BVH_H

#include "model/geometry.h"

G_BEGIN_DECLS

enum {
    NS_BVH_MAX_DEPTH = 80
};

typedef struct NsBvh NsBvh;

/* The geometry must outlive the tree. */
NsBvh *ns_bvh_new(const NsGeometry *geometry);
/* Of items that are numbered from 0. `items` must outlive the tree, and no ray can be cast in it. */
NsBvh *ns_bvh_new_of_boxes(NavBounds (*get_bounds)(gconstpointer items, uint32_t index), gconstpointer items,
                           uint32_t count);
void ns_bvh_free(NsBvh *bvh);
/* The triangles, leaf by leaf. */
const uint32_t *ns_bvh_get_order(const NsBvh *bvh);

/* These replace the contents of `found`, an array of uint32_t, by the items whose bounds pass. Whatever holds
 * bounds that pass must pass too. */
void ns_bvh_find(const NsBvh *bvh, gboolean (*passes)(const NavBounds *bounds, gconstpointer user),
                 gconstpointer user, GArray *found);
void ns_bvh_find_overlaps(const NsBvh *bvh, NavBounds bounds, GArray *found);

/* Goes through the tree, taking the side nearer to `from` first. `enter` says whether to go into a node; the
 * root's depth is 0. `visit` gets the items of each leaf that was entered. */
typedef struct NsBvhWalk {
    NavVec3 from;
    gboolean (*enter)(const NavBounds *bounds, guint depth, gpointer user);
    void (*visit)(const uint32_t *items, guint count, guint depth, gpointer user);
    gpointer user;
} NsBvhWalk;

void ns_bvh_walk(const NsBvh *bvh, const NsBvhWalk *walk);

typedef enum NsSides {
    NS_SIDES_FRONT = 1 << 0,
    NS_SIDES_BACK = 1 << 1,
    NS_SIDES_BOTH = NS_SIDES_FRONT | NS_SIDES_BACK,
} NsSides;

/* Finds the first triangle within `*distance`, and shortens `*distance` to it. */
gboolean ns_bvh_cast(const NsBvh *bvh, NsRay ray, NsSides sides, double *distance, uint32_t *triangle);

/* The same in the world, for a geometry that a transform places. */
gboolean ns_geometry_cast(NsGeometry *geometry, const NsTransform *transform, NsRay ray, NsSides sides,
                          double *distance, uint32_t *triangle);

G_END_DECLS

#endif
