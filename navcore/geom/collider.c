#include "geom/collider.h"

#include "base/sort.h"

/* In barycentric coordinates. Edges are this wide, so that no ray slips between two triangles that meet. */
#define EDGE_WIDTH 1e-9
/* In metres. It covers the rounding of a float at the greatest height, and of a ray at a bucket's side. */
#define MARGIN 0.01

/* A segment or, with a radius, a swept cylinder. */
typedef struct Ray {
    NavSweptCylinder shape;
    NavHitFilter filter;
    void *user;
    const NavPlacement **blocker; /* of a swept cylinder */
} Ray;

NavColliderTile *nav_collider_tile_create(const NavTileBin *const *bins, size_t bin_count, double cell_size,
                                          const NavAllocator *allocator)
{
    NAV_ASSERT(bin_count > 0);
    NavColliderTile *tile = nav_allocate(allocator, 1, sizeof *tile + bin_count * sizeof(NavTileBin *));
    if (!tile)
        return NULL;
    atomic_init(&tile->references, 1);
    atomic_init(&tile->index, NULL);
    tile->allocator = *allocator;
    tile->cell_size = cell_size;
    tile->bin_count = bin_count;
    for (size_t i = 0; i < bin_count; i++) {
        tile->bins[i] = bins[i];
        nav_binned_object_ref(bins[i]->placement->binned);
    }
    return tile;
}

NavColliderTile *nav_collider_tile_ref(NavColliderTile *tile)
{
    atomic_fetch_add(&tile->references, 1);
    return tile;
}

void nav_collider_tile_unref(NavColliderTile *tile)
{
    if (!tile || atomic_fetch_sub(&tile->references, 1) != 1)
        return;
    nav_triangle_grid_destroy(tile->index);
    for (size_t i = 0; i < tile->bin_count; i++)
        nav_binned_object_unref(tile->bins[i]->placement->binned);
    NavAllocator allocator = tile->allocator;
    nav_release(&allocator, tile);
}

const NavTriangleGrid *nav_collider_tile_index(NavColliderTile *tile)
{
    NavTriangleGrid *index = tile->index;
    if (index)
        return index;
    NavTriangleGrid *made =
        nav_triangle_grid_create(tile->bins, tile->bin_count, tile->cell_size, &tile->allocator);
    if (atomic_compare_exchange_strong(&tile->index, &index, made))
        return made;
    nav_triangle_grid_destroy(made); /* another thread was first */
    return index;
}

/* After Möller and Trumbore, 1997. */
static bool is_stopped_by_face(const Ray *ray, const NavSourceTriangle *face)
{
    const NavVec3 *p = face->corners;
    if (ray->blocker) {
        *ray->blocker = face->placement;
        return nav_triangle_intersects(p, ray->shape);
    }
    NavVec3 way = nav_subtract(ray->shape.to, ray->shape.from), offset = nav_subtract(ray->shape.from, p[0]);
    NavVec3 first = nav_subtract(p[1], p[0]), second = nav_subtract(p[2], p[0]);
    NavVec3 across = nav_cross(way, second), up = nav_cross(offset, first);
    double determinant = nav_dot(first, across);
    /* A ray in a triangle's plane misses it. */
    if (determinant * determinant <= 1e-20 * nav_dot(first, first) * nav_dot(across, across))
        return false;
    double u = nav_dot(offset, across) / determinant, v = nav_dot(way, up) / determinant;
    NavRayHit hit = {nav_dot(second, up) / determinant, (determinant < 0) != face->placement->mirrored};
    return nav_min(nav_min(u, v), nav_min(1 - u - v, nav_min(hit.t, 1 - hit.t))) >= -EDGE_WIDTH &&
           (!ray->filter || ray->filter(hit, ray->user));
}

/* The box round the part of a ray that is between two values of Z, flattened to their middle. */
static NavBounds bound_row(const Ray *ray, double near, double far)
{
    double run = ray->shape.to.z - ray->shape.from.z, first = 0, last = 1,
           margin = MARGIN + ray->shape.radius;
    if (run != 0) {
        double one = (near - margin - ray->shape.from.z) / run,
               other = (far + margin - ray->shape.from.z) / run;
        first = nav_clamp(nav_min(one, other), 0, 1);
        last = nav_clamp(nav_max(one, other), 0, 1);
    }
    NavVec3 a = nav_mix(ray->shape.from, ray->shape.to, first),
            b = nav_mix(ray->shape.from, ray->shape.to, last);
    double middle = (near + far) / 2;
    return (NavBounds){{nav_min(a.x, b.x) - margin, nav_min(a.y, b.y) - MARGIN, middle},
                       {nav_max(a.x, b.x) + margin, nav_max(a.y, b.y) + ray->shape.height + MARGIN, middle}};
}

static bool is_stopped_in_row(const Ray *ray, const NavTriangleGrid *index, int row)
{
    double near = index->corner.z + row / index->buckets_per_metre;
    NavBounds box = bound_row(ray, near, near + 1 / index->buckets_per_metre);
    NavBucketRange buckets;
    if (!nav_triangle_grid_find_buckets(index, &box, &buckets))
        return false;
    const size_t *firsts = index->firsts + (size_t)NAV_BUCKET_PARTS * row * index->side;
    size_t end = firsts[(size_t)NAV_BUCKET_PARTS * (buckets.last[0] + 1)];
    for (size_t i = firsts[(size_t)NAV_BUCKET_PARTS * buckets.first[0]]; i < end; i++) {
        NavBucketEntry entry = index->entries[i];
        if (entry.high >= box.min.y && entry.low <= box.max.y &&
            is_stopped_by_face(ray, &index->faces[entry.face]))
            return true;
    }
    return false;
}

/* With no memory for an index the answer is the same, only slower. */
static bool is_stopped_by_any_face(const Ray *ray, const NavColliderTile *tile)
{
    NavSourceTriangle face;
    for (size_t i = 0; i < tile->bin_count; i++)
        for (size_t k = 0; k < tile->bins[i]->triangle_count; k++)
            if (nav_tile_bin_get_face(tile->bins[i], k, &face) && is_stopped_by_face(ray, &face))
                return true;
    return false;
}

static bool is_stopped_in_tile(const Ray *ray, NavColliderTile *tile, const NavBounds *box)
{
    const NavTriangleGrid *index = nav_collider_tile_index(tile);
    if (!index)
        return is_stopped_by_any_face(ray, tile);
    NavBucketRange buckets;
    if (!nav_triangle_grid_find_buckets(index, box, &buckets))
        return false;
    for (int row = buckets.first[1]; row <= buckets.last[1]; row++)
        if (is_stopped_in_row(ray, index, row))
            return true;
    return false;
}

static uint64_t key_at(double x, double z, double cell_size)
{
    NavVec3 place = nav_world_to_lattice((NavVec3){x, 0, z}, cell_size);
    return nav_tile_key(nav_floor(nav_clamp(place.x / NAV_TILE_UNITS, -1e9, 1e9)),
                        nav_floor(nav_clamp(place.z / NAV_TILE_UNITS, -1e9, 1e9)));
}

static bool is_stopped(const NavCollider *collider, const Ray *ray)
{
    if (collider->count == 0)
        return false;
    NavVec3 from = ray->shape.from, to = ray->shape.to;
    double cell_size = collider->items[0].tile->cell_size, margin = MARGIN + ray->shape.radius;
    NavBounds box = {{nav_min(from.x, to.x) - margin, 0, nav_min(from.z, to.z) - margin},
                     {nav_max(from.x, to.x) + margin, 0, nav_max(from.z, to.z) + margin}};
    uint64_t first = key_at(box.min.x, box.min.z, cell_size), last = key_at(box.max.x, box.max.z, cell_size);
    size_t i;
    NAV_LOWER_BOUND(i, collider->count, collider->items[i].key < first);
    for (; i < collider->count && collider->items[i].key <= last; i++) {
        uint32_t column = (uint32_t)collider->items[i].key;
        if (column >= (uint32_t)first && column <= (uint32_t)last &&
            is_stopped_in_tile(ray, collider->items[i].tile, &box))
            return true;
    }
    return false;
}

bool nav_collider_cast(const NavCollider *collider, NavVec3 from, NavVec3 to, NavHitFilter filter, void *user)
{
    return is_stopped(collider, &(Ray){.shape = {.from = from, .to = to}, .filter = filter, .user = user});
}

const NavPlacement *nav_collider_sweep(const NavCollider *collider, NavSweptCylinder swept)
{
    const NavPlacement *blocker = NULL;
    return is_stopped(collider, &(Ray){.shape = swept, .blocker = &blocker}) ? blocker : NULL;
}

static bool record_first(NavRayHit hit, void *t)
{
    *(double *)t = nav_min(*(double *)t, nav_clamp(hit.t, 0, 1));
    return false;
}

double nav_collider_first_hit(const NavCollider *collider, NavVec3 from, NavVec3 to)
{
    double t = INFINITY;
    nav_collider_cast(collider, from, to, record_first, &t);
    return t;
}
