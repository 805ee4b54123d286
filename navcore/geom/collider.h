/* The source triangles of a bake, by tile, for casting rays. A baked mesh holds them, so that nothing snaps
 * or is seen through a wall. They are shared with the baker, not copied, and a tile is indexed only when a
 * ray or the link generator first enters it. Any number of threads may cast at once. */
#ifndef NAVCORE_GEOM_COLLIDER_H
#define NAVCORE_GEOM_COLLIDER_H

#include "geom/triangle-grid.h"

/* Reference-counted, and immutable but for its index. */
typedef struct NavColliderTile {
    atomic_size_t references;
    NavAllocator allocator;
    double cell_size;
    _Atomic(NavTriangleGrid *) index;
    size_t share_count;
    const NavTileBin *shares[];
} NavColliderTile;

typedef struct NavColliderEntry {
    uint64_t key;
    NavColliderTile *tile;
} NavColliderEntry;

/* In the order of nav_tile_key(). It has none if the mesh came from an asset. */
typedef NAV_ARRAY(NavColliderEntry) NavCollider;

/* `shares` are one tile's, and there is at least one. NULL when memory runs out. */
NavColliderTile *nav_collider_tile_create(const NavTileBin *const *shares, size_t share_count,
                                          double cell_size, const NavAllocator *allocator);
NavColliderTile *nav_collider_tile_ref(NavColliderTile *tile);
void nav_collider_tile_unref(NavColliderTile *tile);
/* Makes the index if there is none yet. NULL when memory runs out. */
const NavTriangleGrid *nav_collider_tile_index(NavColliderTile *tile);

typedef struct NavRayHit {
    double share; /* of the way along the ray */
    bool is_back; /* the ray meets the triangle from behind, as on leaving a solid */
} NavRayHit;

/* Return true to stop the ray. */
typedef bool (*NavHitFilter)(NavRayHit hit, void *user);

/* Shows `filter` each triangle that a segment crosses, in no order and perhaps twice, until it stops the ray.
 * With no filter, any triangle does. True if it was stopped. */
bool nav_collider_cast(const NavCollider *collider, NavVec3 from, NavVec3 to, NavHitFilter filter,
                       void *user);
/* The share of the way at which a segment first meets a triangle, or INFINITY. */
double nav_collider_first_hit(const NavCollider *collider, NavVec3 from, NavVec3 to);

#endif
