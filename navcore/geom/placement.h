/* A placement is an object as the baker holds it, with the bins that binning.h sorts its triangles into. */
#ifndef NAVCORE_GEOM_PLACEMENT_H
#define NAVCORE_GEOM_PLACEMENT_H

#include "geom/geometry.h"
#include "geom/lattice.h"
#include "geom/link-limits.h"

typedef struct NavPlacement NavPlacement;

/* One object's triangles in one tile. */
typedef struct NavTileBin {
    const NavPlacement *placement;
    int32_t tile_x, tile_z;
    const uint32_t *triangles; /* quad mates are adjacent; NULL for all the triangles */
    size_t triangle_count;
} NavTileBin;

/* Both ends included. */
typedef struct NavTileRange {
    int32_t first, last;
} NavTileRange;

typedef struct NavTileWindow {
    NavTileRange columns, rows;
} NavTileWindow;

struct NavPlacement {
    uint64_t id; /* the caller's, which a survey reports */
    NavGeometry *geometry;
    double transform[3][4];
    bool mirrored, is_hollow;
    uint8_t role; /* NavObjectRole */
    uint8_t area;
    uint32_t rank; /* the higher wins an overlap; never equal for two areas */
    NavBounds bounds;
    NavLinkLimits link_limits;
    bool starts_no_links;

    struct NavBinnedObject *binned; /* NULL until it is binned */
};

/* An object sorted into tiles. It is immutable and reference-counted, since meshes outlive edits. */
typedef struct NavBinnedObject {
    atomic_size_t references;
    NavPool pool;
    NavPlacement placement; /* the copy that the bins point to; it holds a reference to the geometry */
    NAV_ARRAY(NavTileBin) bins;
    bool is_vast; /* so its bins depend on the window */
} NavBinnedObject;

/* Takes no reference to the geometry. */
NavStatus nav_placement_init(NavPlacement *placement, const NavObject *object, NavError *error);
/* The box in the world round one in the geometry's own space. */
NavBounds nav_placed_bounds(const NavPlacement *placement, NavBounds local);
/* Gives it a binned object with no bins yet. False when memory runs out. */
bool nav_placement_start_bins(NavPlacement *placement, const NavAllocator *allocator);
void nav_placement_clear_bins(NavPlacement *placement);
void nav_binned_object_ref(NavBinnedObject *binned);
void nav_binned_object_unref(NavBinnedObject *binned);

/* Orders by content, so that a bake does not depend on ids or on the order in which objects came. */
int nav_placement_compare(const NavPlacement *a, const NavPlacement *b);

static inline bool nav_placement_has_link_rules(const NavPlacement *placement)
{
    return placement->starts_no_links || nav_link_limits_longest(placement->link_limits) >= 0;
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

/* From the world to cell space, where X and Z count cells and Y stays in metres. */
static inline NavVec3 nav_world_to_cells(NavVec3 world, double cells_per_metre)
{
    return (NavVec3){world.x * cells_per_metre - NAV_LATTICE_SHIFT_X, world.y,
                     world.z * cells_per_metre - NAV_LATTICE_SHIFT_Z};
}

#endif
