#include "geom/triangle-grid.h"

enum {
    MAX_SIDE = 48
};

bool nav_triangle_grid_find_cells(const NavTriangleGrid *triangle_grid, const NavBounds *box,
                                  NavCellRange *bins)
{
    NavVec3 low = nav_subtract(box->min, triangle_grid->corner),
            high = nav_subtract(box->max, triangle_grid->corner);
    for (int axis = 0; axis < 2; axis++) {
        double first = (axis ? low.z : low.x) * triangle_grid->cells_per_metre;
        double last = (axis ? high.z : high.x) * triangle_grid->cells_per_metre;
        if (last < 0 || first > triangle_grid->side)
            return false;
        bins->first[axis] = (uint8_t)nav_clamp(first, 0, triangle_grid->side - 1);
        bins->last[axis] = (uint8_t)nav_clamp(last, 0, triangle_grid->side - 1);
    }
    return true;
}

typedef struct PlacedFace {
    NavGridEntry entry;
    NavCellRange bins;
} PlacedFace;

bool nav_tile_bin_get_face(const NavTileBin *share, size_t index, NavGridFace *face)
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
    double size = nav_norm(normal);
    if (size == 0)
        return false;
    face->upness = (placement->mirrored ? -normal.y : normal.y) / size;
    face->placement = placement;
    return true;
}

/* False if it is no face or misses the tile. */
static bool place_face(NavTriangleGrid *triangle_grid, const NavTileBin *share, size_t index,
                       PlacedFace *placed)
{
    NavGridFace *face = &triangle_grid->faces[placed->entry.face];
    if (!nav_tile_bin_get_face(share, index, face))
        return false;
    NavBounds box = nav_bounds_empty();
    for (int k = 0; k < 3; k++)
        nav_bounds_add(&box, face->corners[k]);
    placed->entry.low = (float)box.min.y;
    placed->entry.high = (float)box.max.y;
    return nav_triangle_grid_find_cells(triangle_grid, &box, &placed->bins);
}

static size_t place_faces(NavTriangleGrid *triangle_grid, const NavTileBin *const *shares, size_t share_count,
                          PlacedFace *by_face)
{
    uint32_t count = 0;
    for (size_t i = 0; i < share_count; i++) {
        for (size_t k = 0; k < shares[i]->triangle_count; k++) {
            by_face[count].entry.face = count;
            count += place_face(triangle_grid, shares[i], k, &by_face[count]);
        }
    }
    return count;
}

static size_t find_part(const NavTriangleGrid *triangle_grid, NavCellRange bins, int x, int z)
{
    static const NavCellPart parts[2][2] = {{NAV_CELL_OWN, NAV_CELL_FROM_X},
                                            {NAV_CELL_FROM_Z, NAV_CELL_FROM_BOTH}};
    return (size_t)NAV_CELL_PARTS * (z * triangle_grid->side + x) +
           parts[z > bins.first[1]][x > bins.first[0]];
}

static bool fill_bins(NavTriangleGrid *triangle_grid, const PlacedFace *by_face, size_t count)
{
    size_t *firsts = triangle_grid->firsts,
           part_count = (size_t)NAV_CELL_PARTS * triangle_grid->side * triangle_grid->side;
    triangle_grid->face_count = count;
    for (size_t i = 0; i < count; i++)
        for (int z = by_face[i].bins.first[1]; z <= by_face[i].bins.last[1]; z++)
            for (int x = by_face[i].bins.first[0]; x <= by_face[i].bins.last[0]; x++)
                firsts[find_part(triangle_grid, by_face[i].bins, x, z)]++;
    for (size_t part = 0; part < part_count; part++)
        firsts[part + 1] += firsts[part];
    triangle_grid->entries =
        nav_pool_allocate(&triangle_grid->pool, firsts[part_count], sizeof *triangle_grid->entries);
    for (size_t i = count; triangle_grid->entries && i-- > 0;)
        for (int z = by_face[i].bins.first[1]; z <= by_face[i].bins.last[1]; z++)
            for (int x = by_face[i].bins.first[0]; x <= by_face[i].bins.last[0]; x++)
                triangle_grid->entries[--firsts[find_part(triangle_grid, by_face[i].bins, x, z)]] =
                    by_face[i].entry;
    return triangle_grid->entries != NULL;
}

static bool fill_scenery(NavTriangleGrid *triangle_grid, const NavTileBin *const *shares, size_t share_count,
                         double cell_size)
{
    size_t most = 0;
    for (size_t i = 0; i < share_count; i++)
        most += shares[i]->triangle_count;
    triangle_grid->side = nav_min_int(nav_ceil(sqrt((double)most + 1)), MAX_SIDE);
    triangle_grid->cells_per_metre = triangle_grid->side / (NAV_TILE_CELLS * cell_size);
    triangle_grid->firsts = nav_pool_allocate_zeroed(
        &triangle_grid->pool, (size_t)NAV_CELL_PARTS * triangle_grid->side * triangle_grid->side + 1,
        sizeof *triangle_grid->firsts);
    triangle_grid->faces = nav_pool_allocate(&triangle_grid->pool, most, sizeof *triangle_grid->faces);
    PlacedFace *by_face = nav_pool_allocate(&triangle_grid->pool, most, sizeof *by_face);
    bool is_filled =
        triangle_grid->firsts && triangle_grid->faces && by_face &&
        fill_bins(triangle_grid, by_face, place_faces(triangle_grid, shares, share_count, by_face));
    nav_pool_release(&triangle_grid->pool, by_face);
    return is_filled;
}

NavTriangleGrid *nav_triangle_grid_create(const NavTileBin *const *shares, size_t share_count,
                                          double cell_size, const NavAllocator *allocator)
{
    NavPool pool = {.allocator = *allocator};
    NavTriangleGrid *triangle_grid = nav_pool_allocate_zeroed(&pool, 1, sizeof *triangle_grid);
    if (!triangle_grid)
        return NULL;
    triangle_grid->pool = pool;
    NavVec3 corner = {(double)shares[0]->tile_x * NAV_TILE_UNITS, 0,
                      (double)shares[0]->tile_z * NAV_TILE_UNITS};
    triangle_grid->corner = nav_lattice_to_world(corner, cell_size);

    if (fill_scenery(triangle_grid, shares, share_count, cell_size))
        return triangle_grid;
    nav_triangle_grid_destroy(triangle_grid);
    return NULL;
}

void nav_triangle_grid_destroy(NavTriangleGrid *triangle_grid)
{
    if (triangle_grid)
        nav_pool_clear(&triangle_grid->pool);
}
