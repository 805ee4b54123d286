#include "link/scenery.h"

#include "mesh/tile.h"

enum {
    MAX_SIDE = 48
};

bool nav_scenery_find_bins(const NavScenery *scenery, const NavBounds *box, NavBinRange *bins)
{
    NavVec3 low = nav_subtract(box->min, scenery->corner), high = nav_subtract(box->max, scenery->corner);
    for (int axis = 0; axis < 2; axis++) {
        double first = (axis ? low.z : low.x) * scenery->bins_per_metre;
        double last = (axis ? high.z : high.x) * scenery->bins_per_metre;
        if (last < 0 || first > scenery->side)
            return false;
        bins->first[axis] = (uint8_t)nav_clamp(first, 0, scenery->side - 1);
        bins->last[axis] = (uint8_t)nav_clamp(last, 0, scenery->side - 1);
    }
    return true;
}

typedef struct PlacedFace {
    NavSceneryEntry entry;
    NavBinRange bins;
} PlacedFace;

bool nav_scenery_get_face(const NavShare *share, size_t index, NavSceneryFace *face)
{
    const NavPlacement *placement = share->placement;
    if (placement->role != NAV_ROLE_GROUND)
        return false;
    const NavGeometry *geometry = placement->geometry;
    const uint32_t *vertices = &geometry->indices[3 * (share->triangles ? share->triangles[index] : index)];
    NavVec3 *p = face->corners;
    for (int k = 0; k < 3; k++)
        p[k] = nav_transform_point(placement->transform, geometry->vertices[vertices[k]]);
    NavVec3 normal = nav_cross(nav_subtract(p[1], p[0]), nav_subtract(p[2], p[0]));
    double size = sqrt(nav_dot(normal, normal));
    if (size == 0)
        return false;
    face->upness = (placement->mirrored ? -normal.y : normal.y) / size;
    face->placement = placement;
    return true;
}

/* False if it is no face or misses the tile. */
static bool place_face(NavScenery *scenery, const NavShare *share, size_t index, PlacedFace *placed)
{
    NavSceneryFace *face = &scenery->faces[placed->entry.face];
    if (!nav_scenery_get_face(share, index, face))
        return false;
    NavBounds box = nav_bounds_empty();
    for (int k = 0; k < 3; k++)
        nav_bounds_add(&box, face->corners[k]);
    placed->entry.low = (float)box.min.y;
    placed->entry.high = (float)box.max.y;
    return nav_scenery_find_bins(scenery, &box, &placed->bins);
}

static size_t place_faces(NavScenery *scenery, const NavShare *const *shares, size_t share_count,
                          PlacedFace *by_face)
{
    uint32_t count = 0;
    for (size_t i = 0; i < share_count; i++) {
        for (size_t k = 0; k < shares[i]->triangle_count; k++) {
            by_face[count].entry.face = count;
            count += place_face(scenery, shares[i], k, &by_face[count]);
        }
    }
    return count;
}

static size_t find_part(const NavScenery *scenery, NavBinRange bins, int x, int z)
{
    static const NavBinPart parts[2][2] = {{NAV_BIN_OWN, NAV_BIN_FROM_X},
                                           {NAV_BIN_FROM_Z, NAV_BIN_FROM_BOTH}};
    return (size_t)NAV_BIN_PARTS * (z * scenery->side + x) + parts[z > bins.first[1]][x > bins.first[0]];
}

static bool fill_bins(NavScenery *scenery, const PlacedFace *by_face, size_t count)
{
    size_t *firsts = scenery->firsts, part_count = (size_t)NAV_BIN_PARTS * scenery->side * scenery->side;
    scenery->face_count = count;
    for (size_t i = 0; i < count; i++)
        for (int z = by_face[i].bins.first[1]; z <= by_face[i].bins.last[1]; z++)
            for (int x = by_face[i].bins.first[0]; x <= by_face[i].bins.last[0]; x++)
                firsts[find_part(scenery, by_face[i].bins, x, z)]++;
    for (size_t part = 0; part < part_count; part++)
        firsts[part + 1] += firsts[part];
    scenery->entries = nav_pool_allocate(&scenery->pool, firsts[part_count], sizeof *scenery->entries);
    for (size_t i = count; scenery->entries && i-- > 0;)
        for (int z = by_face[i].bins.first[1]; z <= by_face[i].bins.last[1]; z++)
            for (int x = by_face[i].bins.first[0]; x <= by_face[i].bins.last[0]; x++)
                scenery->entries[--firsts[find_part(scenery, by_face[i].bins, x, z)]] = by_face[i].entry;
    return scenery->entries != NULL;
}

static bool fill_scenery(NavScenery *scenery, const NavShare *const *shares, size_t share_count,
                         double cell_size)
{
    size_t most = 0;
    for (size_t i = 0; i < share_count; i++)
        most += shares[i]->triangle_count;
    scenery->side = nav_min_int(nav_ceil(sqrt((double)most + 1)), MAX_SIDE);
    scenery->bins_per_metre = scenery->side / (NAV_TILE_CELLS * cell_size);
    scenery->firsts = nav_pool_allocate_zeroed(
        &scenery->pool, (size_t)NAV_BIN_PARTS * scenery->side * scenery->side + 1, sizeof *scenery->firsts);
    scenery->faces = nav_pool_allocate(&scenery->pool, most, sizeof *scenery->faces);
    PlacedFace *by_face = nav_pool_allocate(&scenery->pool, most, sizeof *by_face);
    bool is_filled = scenery->firsts && scenery->faces && by_face &&
                     fill_bins(scenery, by_face, place_faces(scenery, shares, share_count, by_face));
    nav_pool_release(&scenery->pool, by_face);
    return is_filled;
}

NavScenery *nav_scenery_create(const NavShare *const *shares, size_t share_count, double cell_size,
                               const NavAllocator *allocator)
{
    NavPool pool = {.allocator = *allocator};
    NavScenery *scenery = nav_pool_allocate_zeroed(&pool, 1, sizeof *scenery);
    if (!scenery)
        return NULL;
    scenery->pool = pool;
    NavVec3 corner = {(double)shares[0]->tile_x * NAV_TILE_UNITS, 0,
                      (double)shares[0]->tile_z * NAV_TILE_UNITS};
    scenery->corner = nav_lattice_to_world(corner, cell_size);

    if (fill_scenery(scenery, shares, share_count, cell_size))
        return scenery;
    nav_scenery_destroy(scenery);
    return NULL;
}

void nav_scenery_destroy(NavScenery *scenery)
{
    if (scenery)
        nav_pool_clear(&scenery->pool);
}
