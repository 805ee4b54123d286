/* Pairs the triangles that share their longest edge into quads. Most such pairs were one face before an
 * export, and the bake treats a flat one as one face again. */
#include "base/numbers.h"
#include "geom/geometry.h"

/* Only this many candidates are tried at a vertex, or the hub of a fan would cost quadratic time. */
enum {
    MAX_PROBES = 6
};

static uint32_t corner_facing_longest_edge(const NavGeometry *geometry, const uint32_t *corners)
{
    NavVec3 a = geometry->vertices[corners[0]], b = geometry->vertices[corners[1]];
    NavVec3 c = geometry->vertices[corners[2]];
    double first = nav_distance_squared(b, c), second = nav_distance_squared(c, a);
    double third = nav_distance_squared(a, b);
    uint32_t is_third = third > nav_max(first, second);
    return 2 * is_third + (!is_third & (second > first));
}

static uint32_t vertex_after(const NavGeometry *geometry, uint32_t triangle, uint32_t steps)
{
    return geometry->indices[3 * triangle + nav_triangle_corner(geometry->apexes[triangle] + steps)];
}

bool nav_geometry_find_quads(NavGeometry *geometry)
{
    NavPool *pool = &geometry->pool;
    geometry->quad_mates = nav_pool_allocate(pool, geometry->triangle_count, sizeof(uint32_t));
    geometry->apexes = nav_pool_allocate(pool, geometry->triangle_count, 1);
    /* Lists of the triangles whose longest edge leaves a vertex. Entries count from 1. */
    uint32_t *latest = nav_pool_allocate_zeroed(pool, geometry->vertex_count, sizeof *latest);
    uint32_t *earlier = nav_pool_allocate(pool, geometry->triangle_count, sizeof *earlier);
    if (!geometry->quad_mates || !geometry->apexes || !latest || !earlier)
        return false;
    for (uint32_t i = 0; i < geometry->triangle_count; i++) {
        nav_geometry_prefetch_vertices(geometry, i + NAV_PREFETCH_DISTANCE);
        geometry->quad_mates[i] = i;
        geometry->apexes[i] = (uint8_t)corner_facing_longest_edge(geometry, &geometry->indices[3 * i]);
        uint32_t from = vertex_after(geometry, i, 1), to = vertex_after(geometry, i, 2), *entry = &latest[to];
        int probes = 0;
        while (*entry && ++probes < MAX_PROBES && vertex_after(geometry, *entry - 1, 2) != from)
            entry = &earlier[*entry - 1];
        if (*entry && probes < MAX_PROBES) {
            geometry->quad_mates[i] = *entry - 1;
            geometry->quad_mates[*entry - 1] = i;
            *entry = earlier[*entry - 1];
        } else {
            earlier[i] = latest[from];
            latest[from] = i + 1;
        }
    }
    nav_pool_release(pool, latest);
    nav_pool_release(pool, earlier);
    return true;
}
