#include "geom/triangle-grid.h"

enum {
    MAX_SIDE = 48
};

bool nav_triangle_grid_find_buckets(const NavTriangleGrid *self, const NavBounds *box,
                                    NavBucketRange *buckets)
{
    NavVec3 low = nav_subtract(box->min, self->corner), high = nav_subtract(box->max, self->corner);
    for (int axis = 0; axis < 2; axis++) {
        double first = (axis ? low.z : low.x) * self->buckets_per_metre;
        double last = (axis ? high.z : high.x) * self->buckets_per_metre;
        if (last < 0 || first > self->side)
            return false;
        buckets->first[axis] = (uint8_t)nav_clamp(first, 0, self->side - 1);
        buckets->last[axis] = (uint8_t)nav_clamp(last, 0, self->side - 1);
    }
    return true;
}

typedef struct PlacedFace {
    NavBucketEntry entry;
    NavBucketRange buckets;
} PlacedFace;

bool nav_tile_bin_get_face(const NavTileBin *bin, size_t index, NavSourceTriangle *face)
{
    const NavPlacement *placement = bin->placement;
    if (placement->role != NAV_ROLE_GROUND)
        return false;
    const NavGeometry *geometry = placement->geometry;
    const uint32_t *vertices = &geometry->indices[3 * (bin->triangles ? bin->triangles[index] : index)];
    NavVec3 *p = face->corners;
    for (int k = 0; k < 3; k++)
        p[k] = nav_transform_point(placement->transform, geometry->vertices[vertices[k]]);
    NavVec3 normal = nav_cross(nav_subtract(p[1], p[0]), nav_subtract(p[2], p[0]));
    double size = nav_norm(normal);
    if (size == 0)
        return false;
    face->normal_y = (placement->mirrored ? -normal.y : normal.y) / size;
    face->placement = placement;
    return true;
}

/* False if nav_tile_bin_get_face() refuses the triangle, or it misses the tile. */
static bool place_face(NavTriangleGrid *self, const NavTileBin *bin, size_t index, PlacedFace *placed)
{
    NavSourceTriangle *face = &self->faces[placed->entry.face];
    if (!nav_tile_bin_get_face(bin, index, face))
        return false;
    NavBounds box = nav_bounds_empty();
    for (int k = 0; k < 3; k++)
        nav_bounds_add(&box, face->corners[k]);
    placed->entry.low = (float)box.min.y;
    placed->entry.high = (float)box.max.y;
    return nav_triangle_grid_find_buckets(self, &box, &placed->buckets);
}

static size_t place_faces(NavTriangleGrid *self, const NavTileBin *const *bins, size_t bin_count,
                          PlacedFace *by_face)
{
    uint32_t count = 0;
    for (size_t i = 0; i < bin_count; i++) {
        for (size_t k = 0; k < bins[i]->triangle_count; k++) {
            by_face[count].entry.face = count;
            count += place_face(self, bins[i], k, &by_face[count]);
        }
    }
    return count;
}

static size_t find_part(const NavTriangleGrid *self, NavBucketRange buckets, int x, int z)
{
    static const NavBucketPart parts[2][2] = {{NAV_BUCKET_OWN, NAV_BUCKET_FROM_X},
                                              {NAV_BUCKET_FROM_Z, NAV_BUCKET_FROM_BOTH}};
    return (size_t)NAV_BUCKET_PARTS * (z * self->side + x) +
           parts[z > buckets.first[1]][x > buckets.first[0]];
}

static bool fill_buckets(NavTriangleGrid *self, const PlacedFace *by_face, size_t count)
{
    size_t *firsts = self->firsts, part_count = (size_t)NAV_BUCKET_PARTS * self->side * self->side;
    self->face_count = count;
    for (size_t i = 0; i < count; i++)
        for (int z = by_face[i].buckets.first[1]; z <= by_face[i].buckets.last[1]; z++)
            for (int x = by_face[i].buckets.first[0]; x <= by_face[i].buckets.last[0]; x++)
                firsts[find_part(self, by_face[i].buckets, x, z)]++;
    for (size_t part = 0; part < part_count; part++)
        firsts[part + 1] += firsts[part];
    self->entries = nav_pool_allocate(&self->pool, firsts[part_count], sizeof *self->entries);
    for (size_t i = count; self->entries && i-- > 0;)
        for (int z = by_face[i].buckets.first[1]; z <= by_face[i].buckets.last[1]; z++)
            for (int x = by_face[i].buckets.first[0]; x <= by_face[i].buckets.last[0]; x++)
                self->entries[--firsts[find_part(self, by_face[i].buckets, x, z)]] = by_face[i].entry;
    return self->entries != NULL;
}

static bool fill(NavTriangleGrid *self, const NavTileBin *const *bins, size_t bin_count, double cell_size)
{
    size_t most = 0;
    for (size_t i = 0; i < bin_count; i++)
        most += bins[i]->triangle_count;
    self->side = nav_min_int(nav_ceil(sqrt((double)most + 1)), MAX_SIDE);
    self->buckets_per_metre = self->side / (NAV_TILE_CELLS * cell_size);
    self->firsts = nav_pool_allocate_zeroed(
        &self->pool, (size_t)NAV_BUCKET_PARTS * self->side * self->side + 1, sizeof *self->firsts);
    self->faces = nav_pool_allocate(&self->pool, most, sizeof *self->faces);
    PlacedFace *by_face = nav_pool_allocate(&self->pool, most, sizeof *by_face);
    bool is_filled = self->firsts && self->faces && by_face &&
                     fill_buckets(self, by_face, place_faces(self, bins, bin_count, by_face));
    nav_pool_release(&self->pool, by_face);
    return is_filled;
}

NavTriangleGrid *nav_triangle_grid_create(const NavTileBin *const *bins, size_t bin_count, double cell_size,
                                          const NavAllocator *allocator)
{
    NavPool pool = {.allocator = *allocator};
    NavTriangleGrid *self = nav_pool_allocate_zeroed(&pool, 1, sizeof *self);
    if (!self)
        return NULL;
    self->pool = pool;
    NavVec3 corner = {(double)bins[0]->tile_x * NAV_TILE_UNITS, 0, (double)bins[0]->tile_z * NAV_TILE_UNITS};
    self->corner = nav_lattice_to_world(corner, cell_size);

    if (fill(self, bins, bin_count, cell_size))
        return self;
    nav_triangle_grid_destroy(self);
    return NULL;
}

void nav_triangle_grid_destroy(NavTriangleGrid *self)
{
    if (self)
        nav_pool_clear(&self->pool);
}
