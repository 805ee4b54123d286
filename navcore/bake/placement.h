/* An object in the baker, and which of its triangles each tile needs. */
#ifndef NAVCORE_BAKE_PLACEMENT_H
#define NAVCORE_BAKE_PLACEMENT_H

#include "bake/geometry.h"
#include "bake/settings.h"
#include "link/leaps.h"
#include "mesh/lattice.h"

typedef struct NavPlacement NavPlacement;

/* One object's triangles in one tile. */
typedef struct NavShare {
    const NavPlacement *placement;
    int32_t tile_x, tile_z;
    const uint32_t *triangles; /* partners come together; NULL for all of them */
    size_t triangle_count;
} NavShare;

struct NavPlacement {
    uint64_t id; /* for a survey to name it by */
    NavGeometry *geometry;
    double transform[3][4];
    bool mirrored, is_hollow;
    uint8_t role; /* NavObjectRole */
    uint8_t area;
    uint32_t rank; /* the higher wins an overlap; never equal for two areas */
    NavBounds bounds;
    NavLeaps leaps;
    bool starts_no_links;

    struct NavShareSet *shared; /* NULL until it is shared out */
};

/* An object sorted into tiles. It is immutable and reference-counted, since meshes outlive edits. */
typedef struct NavShareSet {
    atomic_size_t references;
    NavPool pool;
    NavPlacement placement; /* the copy that the shares point to; it holds a reference to the geometry */
    NAV_ARRAY(NavShare) shares;
} NavShareSet;

/* Takes no reference to the geometry. */
NavStatus nav_placement_init(NavPlacement *placement, const NavObject *object, NavError *error);
NavStatus nav_placement_share_out(NavPlacement *placement, NavGrid grid, const NavAllocator *allocator,
                                  NavError *error);
void nav_placement_clear_shares(NavPlacement *placement);
void nav_share_set_ref(NavShareSet *set);
void nav_share_set_unref(NavShareSet *set);

/* Orders by content, so that a bake does not depend on ids or on the order in which objects came. */
int nav_placement_compare(const NavPlacement *a, const NavPlacement *b);

NavStatus nav_fail_too_many_tiles(NavGrid grid, NavError *error);

static inline bool nav_placement_has_link_rules(const NavPlacement *placement)
{
    return placement->starts_no_links || nav_leaps_longest(placement->leaps) >= 0;
}

static inline bool nav_placement_bounds_solid(const NavPlacement *placement, uint32_t triangle)
{
    return placement->geometry->bounds_solid[triangle] && !placement->is_hollow;
}

static inline NavVec3 nav_transform_point(const double m[3][4], NavVec3 p)
{
    return (NavVec3){m[0][0] * p.x + m[0][1] * p.y + m[0][2] * p.z + m[0][3],
                     m[1][0] * p.x + m[1][1] * p.y + m[1][2] * p.z + m[1][3],
                     m[2][0] * p.x + m[2][1] * p.y + m[2][2] * p.z + m[2][3]};
}

/* From the world to grid space, where X and Z count cells and Y stays in metres. */
static inline NavVec3 nav_to_grid(NavVec3 world, double cells_per_metre)
{
    return (NavVec3){world.x * cells_per_metre - NAV_GRID_SHIFT_X, world.y,
                     world.z * cells_per_metre - NAV_GRID_SHIFT_Z};
}

#endif
