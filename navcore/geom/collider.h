/* The source triangles of a bake, by tile, for casting rays. A baked mesh holds them, so that nothing snaps
 * or is seen through a wall. They are shared with the baker, not copied, and a tile's triangle grid is built
 * only when a ray or the link generator first enters it. Any number of threads may cast at once. */
#ifndef NAVCORE_GEOM_COLLIDER_H
#define NAVCORE_GEOM_COLLIDER_H

#include "geom/convex.h"
#include "geom/triangle-grid.h"

/* Reference-counted, and immutable but for its index. */
typedef struct NavColliderTile {
    atomic_size_t references;
    NavAllocator allocator;
    double cell_size;
    _Atomic(NavTriangleGrid *) index;
    size_t bin_count;
    const NavTileBin *bins[];
} NavColliderTile;

typedef struct NavColliderEntry {
    uint64_t key;
    NavColliderTile *tile;
} NavColliderEntry;

/* Sorted by nav_tile_key(). It is empty if the mesh came from an asset. */
typedef NAV_ARRAY(NavColliderEntry) NavCollider;

/* `bins` are one tile's, and there is at least one. NULL when memory runs out. */
NavColliderTile *nav_collider_tile_create(const NavTileBin *const *bins, size_t bin_count, double cell_size,
                                          const NavAllocator *allocator);
NavColliderTile *nav_collider_tile_ref(NavColliderTile *tile);
void nav_collider_tile_unref(NavColliderTile *tile);
/* Makes the index if there is none yet. NULL when memory runs out. */
const NavTriangleGrid *nav_collider_tile_index(NavColliderTile *tile);

typedef struct NavRayHit {
    double t;     /* 0 to 1 along the ray */
    bool is_back; /* the ray meets the triangle from behind, as on leaving a solid */
} NavRayHit;

/* Return true to stop the ray. */
typedef bool (*NavHitFilter)(NavRayHit hit, void *user);

/* Calls `filter` for each triangle that a segment crosses, in no order and perhaps twice, until it returns
 * true. With no filter, any triangle stops the ray. True if the ray was stopped. */
bool nav_collider_cast(const NavCollider *collider, NavVec3 from, NavVec3 to, NavHitFilter filter,
                       void *user);
/* An object that a swept cylinder meets, or NULL. */
const NavPlacement *nav_collider_sweep(const NavCollider *collider, NavSweptCylinder swept);
/* The fraction along a segment at which it first meets a triangle, or INFINITY. */
double nav_collider_first_hit(const NavCollider *collider, NavVec3 from, NavVec3 to);

#endif
