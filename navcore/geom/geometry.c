#include "geom/geometry.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/numbers.h"

#include <string.h>

static void hash_and_bound(NavGeometry *geometry, const bool *used, uint64_t hash)
{
    NavBounds bounds = nav_bounds_empty();
    for (size_t i = 0; i < geometry->vertex_count; i++) {
        if (!used[i]) {
            geometry->vertices[i] = (NavVec3){0};
            continue;
        }
        uint64_t bits[3];
        memcpy(bits, &geometry->vertices[i], sizeof bits);
        hash = nav_hash(hash, nav_hash(nav_hash(nav_hash(0, bits[0]), bits[1]), bits[2]));
        nav_bounds_add(&bounds, geometry->vertices[i]);
    }
    geometry->bounds = bounds;
    geometry->hash = hash;
}

static bool copy_triangles(NavGeometry *geometry, const NavVec3 *vertices, const uint32_t *indices,
                           size_t triangle_count)
{
    NavPool *pool = &geometry->pool;
    geometry->vertices = nav_pool_allocate(pool, geometry->vertex_count, sizeof *vertices);
    geometry->indices = nav_pool_allocate(pool, triangle_count, 3 * sizeof *indices);
    geometry->bounds_solid = nav_pool_allocate_zeroed(pool, triangle_count, sizeof(bool));
    bool *used = nav_pool_allocate_zeroed(pool, geometry->vertex_count, sizeof(bool));
    if (!geometry->vertices || !geometry->indices || !geometry->bounds_solid || !used)
        return false;
    bool all_finite = true;
    for (size_t i = 0; i < geometry->vertex_count; i++) {
        geometry->vertices[i] = vertices[i];
        all_finite &= nav_is_finite(vertices[i]);
    }
    uint32_t *kept = geometry->indices;
    uint64_t hash = 0;
    for (size_t i = 0; i < triangle_count; i++) {
        uint32_t a = indices[3 * i], b = indices[3 * i + 1], c = indices[3 * i + 2];
        if (!all_finite &&
            !(nav_is_finite(vertices[a]) && nav_is_finite(vertices[b]) && nav_is_finite(vertices[c])))
            continue;
        *kept++ = a;
        *kept++ = b;
        *kept++ = c;
        used[a] = used[b] = used[c] = true;
        hash = nav_hash(hash, nav_hash((uint64_t)a << 32 | b, (uint64_t)c * 0x10001));
    }
    geometry->triangle_count = (size_t)(kept - geometry->indices) / 3;
    hash_and_bound(geometry, used, hash);
    nav_pool_release(pool, used);
    return true;
}

NavStatus nav_geometry_create(const NavVec3 *vertices, size_t vertex_count, const uint32_t *indices,
                              size_t triangle_count, const NavAllocator *allocator, NavGeometry **geometry,
                              NavError *error)
{
    *geometry = NULL;
    if (vertex_count > NAV_MAX_GEOMETRY_ITEMS || triangle_count > NAV_MAX_GEOMETRY_ITEMS)
        return nav_fail(error, NAV_ERROR_LIMIT, "the geometry is over the limit of %d vertices or triangles",
                        NAV_MAX_GEOMETRY_ITEMS);
    for (size_t i = 0; i < 3 * triangle_count; i++)
        if (indices[i] >= vertex_count)
            return nav_fail(error, NAV_ERROR_INVALID, "triangle %zu uses vertex %lu, but there are only %zu",
                            i / 3, (unsigned long)indices[i], vertex_count);

    NavPool pool = {.allocator = nav_allocator_or_default(allocator)};
    NavGeometry *made = nav_pool_allocate_zeroed(&pool, 1, sizeof *made);
    if (!made)
        return nav_fail_memory(error);
    atomic_init(&made->references, 1);
    made->pool = pool;
    made->vertex_count = vertex_count;
    if (!copy_triangles(made, vertices, indices, triangle_count) || !nav_geometry_find_solids(made) ||
        !nav_geometry_find_quads(made)) {
        nav_geometry_unref(made);
        return nav_fail_memory(error);
    }
    *geometry = made;
    return NAV_OK;
}

NavGeometry *nav_geometry_ref(NavGeometry *geometry)
{
    atomic_fetch_add(&geometry->references, 1);
    return geometry;
}

void nav_geometry_unref(NavGeometry *geometry)
{
    if (geometry && atomic_fetch_sub(&geometry->references, 1) == 1)
        nav_pool_clear(&geometry->pool);
}

void nav_object_init(NavObject *object, size_t size)
{
    NavObject defaults = {.transform = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}},
                          .drop_height = -1,
                          .jump_distance = -1,
                          .jump_height = -1};
    nav_write_sized(object, size, &defaults, sizeof defaults);
}

bool nav_geometry_bounds_solid(const NavGeometry *geometry, size_t triangle)
{
    return triangle < geometry->triangle_count && geometry->bounds_solid[triangle];
}
