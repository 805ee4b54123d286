/* Finds the closed parts of a geometry.
 *
 * Over a closed surface the normals sum to nothing, and position times normal sums to the volume times the
 * identity matrix. Testing that needs no table of edges, and is not put off by T-junctions. */
#include "bake/geometry.h"
#include "base/numbers.h"
#include "base/sets.h"

#include <string.h>

/* The share of a part's area that may be missing, which allows for rounded vertices. */
#define LEAK 1e-5
#define NO_PART UINT32_MAX

typedef enum Closure {
    OPEN,
    OUTWARD,
    INWARD
} Closure;

typedef struct Part {
    NavVec3 origin;
    NavBounds bounds;
    NavVec3 normals, moments[3];
    double area;
    Closure closure;
} Part;

typedef struct Search {
    NavGeometry *geometry;
    NavPool pool;
    uint32_t *parents;     /* sets of vertices */
    uint32_t *set_sizes;   /* in triangles, by root */
    uint32_t *set_parts;   /* by root */
    uint32_t *part_of;     /* by triangle; NO_PART until it is found to be in a closed part */
    NAV_ARRAY(Part) parts; /* the sets that have enough triangles to be closed */
} Search;

static void add_scaled(NavVec3 *sum, NavVec3 v, double scale)
{
    *sum = (NavVec3){sum->x + v.x * scale, sum->y + v.y * scale, sum->z + v.z * scale};
}

static void add_triangle(Part *part, NavVec3 a, NavVec3 b, NavVec3 c)
{
    NavVec3 normal = nav_cross(nav_subtract(b, a), nav_subtract(c, a));
    NavVec3 centre = nav_subtract(a, part->origin);
    add_scaled(&centre, nav_subtract(b, part->origin), 1);
    add_scaled(&centre, nav_subtract(c, part->origin), 1);
    add_scaled(&part->normals, normal, 1);
    add_scaled(&part->moments[0], normal, centre.x);
    add_scaled(&part->moments[1], normal, centre.y);
    add_scaled(&part->moments[2], normal, centre.z);
    part->area += fabs(normal.x) + fabs(normal.y) + fabs(normal.z);
    nav_bounds_add(&part->bounds, a);
    nav_bounds_add(&part->bounds, b);
    nav_bounds_add(&part->bounds, c);
}

static Closure closure_of(const Part *part)
{
    double leak = LEAK * part->area;
    double moment_leak = leak * sqrt(nav_distance_squared(part->bounds.min, part->bounds.max));
    double volume = (part->moments[0].x + part->moments[1].y + part->moments[2].z) / 3;
    double mismatch = nav_distance_squared(part->moments[0], (NavVec3){volume, 0, 0}) +
                      nav_distance_squared(part->moments[1], (NavVec3){0, volume, 0}) +
                      nav_distance_squared(part->moments[2], (NavVec3){0, 0, volume});
    if (!(nav_dot(part->normals, part->normals) <= leak * leak && mismatch <= moment_leak * moment_leak))
        return OPEN;
    if (fabs(volume) <= moment_leak)
        return OPEN; /* a sheet with two sides */
    return volume > 0 ? OUTWARD : INWARD;
}

/* Tests the sets as they stand, over the triangles that are not yet known to be in a closed part. */
static bool test_sets(Search *search, size_t *open_triangles)
{
    const NavGeometry *geometry = search->geometry;
    const uint32_t *indices = geometry->indices;
    const NavVec3 *vertices = geometry->vertices;
    memset(search->set_sizes, 0, geometry->vertex_count * sizeof(uint32_t));
    memset(search->set_parts, 0xFF, geometry->vertex_count * sizeof(uint32_t));
    for (size_t i = 0; i < geometry->vertex_count; i++)
        search->parents[i] = search->parents[search->parents[i]];
    for (size_t i = 0; i < geometry->triangle_count; i++)
        search->set_sizes[search->parents[indices[3 * i]]] += search->part_of[i] == NO_PART;

    size_t first_part = search->parts.count;
    for (size_t i = 0; i < geometry->triangle_count; i++) {
        nav_geometry_prefetch_vertices(geometry, i + NAV_LOOK_AHEAD);
        uint32_t root = search->parents[indices[3 * i]];
        if (search->part_of[i] != NO_PART || search->set_sizes[root] < 4)
            continue;
        if (search->set_parts[root] == NO_PART) {
            search->set_parts[root] = (uint32_t)search->parts.count;
            Part part = {.origin = vertices[root], .bounds = nav_bounds_empty()};
            if (!nav_push(&search->pool, &search->parts, part))
                return false;
        }
        add_triangle(&search->parts.items[search->set_parts[root]], vertices[indices[3 * i]],
                     vertices[indices[3 * i + 1]], vertices[indices[3 * i + 2]]);
    }
    for (size_t i = first_part; i < search->parts.count; i++)
        search->parts.items[i].closure = closure_of(&search->parts.items[i]);

    *open_triangles = 0;
    for (size_t i = 0; i < geometry->triangle_count; i++) {
        uint32_t part = search->set_parts[search->parents[indices[3 * i]]];
        if (search->part_of[i] == NO_PART && part != NO_PART && search->parts.items[part].closure != OPEN)
            search->part_of[i] = part;
        *open_triangles += search->part_of[i] == NO_PART;
    }
    return true;
}

static uint64_t hash_position(NavVec3 p)
{
    double unsigned_zeros[3] = {p.x + 0.0, p.y + 0.0, p.z + 0.0};
    uint64_t bits[3];
    memcpy(bits, unsigned_zeros, sizeof bits);
    return nav_hash(nav_hash(nav_hash(nav_hash(0, bits[0]), bits[1]), bits[2]), 0);
}

/* Joins the vertices of open parts that lie in one place, as those of flat-shaded faces do. */
static bool weld_open_parts(Search *search)
{
    const NavGeometry *geometry = search->geometry;
    size_t capacity = 16;
    while (capacity < geometry->vertex_count + geometry->vertex_count / 2)
        capacity *= 2;
    uint32_t *table = nav_pool_allocate_zeroed(&search->pool, capacity, sizeof *table);
    bool *is_open = nav_pool_allocate_zeroed(&search->pool, geometry->vertex_count, sizeof *is_open);
    if (!table || !is_open)
        return false;
    for (size_t i = 0; i < 3 * geometry->triangle_count; i++)
        is_open[geometry->indices[i]] = search->part_of[i / 3] == NO_PART;
    for (uint32_t i = 0; i < geometry->vertex_count; i++) {
        if (!is_open[i])
            continue;
        NavVec3 p = geometry->vertices[i];
        size_t place = hash_position(p) & (capacity - 1);
        while (table[place] && nav_distance_squared(geometry->vertices[table[place] - 1], p) != 0)
            place = (place + 1) & (capacity - 1);
        if (table[place])
            nav_sets_join(search->parents, table[place] - 1, i);
        else
            table[place] = i + 1;
    }
    return true;
}

static bool encloses(NavBounds outer, NavBounds inner)
{
    return outer.min.x <= inner.min.x && outer.min.y <= inner.min.y && outer.min.z <= inner.min.z &&
           outer.max.x >= inner.max.x && outer.max.y >= inner.max.y && outer.max.z >= inner.max.z;
}

/* An inward part is a cavity if an outward one surrounds it. Any other is a room, and bounds no solid. */
static void open_the_rooms(Search *search)
{
    Part *parts = search->parts.items;
    for (size_t i = 0; i < search->parts.count; i++) {
        if (parts[i].closure != INWARD)
            continue;
        bool is_cavity = false;
        for (size_t j = 0; j < search->parts.count && !is_cavity; j++)
            is_cavity = parts[j].closure == OUTWARD && encloses(parts[j].bounds, parts[i].bounds);
        if (!is_cavity)
            parts[i].closure = OPEN;
    }
}

static bool find_solids(Search *search)
{
    NavGeometry *geometry = search->geometry;
    search->parents = nav_pool_allocate(&search->pool, geometry->vertex_count, sizeof(uint32_t));
    search->set_sizes = nav_pool_allocate(&search->pool, geometry->vertex_count, sizeof(uint32_t));
    search->set_parts = nav_pool_allocate(&search->pool, geometry->vertex_count, sizeof(uint32_t));
    search->part_of = nav_pool_allocate(&search->pool, geometry->triangle_count, sizeof(uint32_t));
    if (!search->parents || !search->set_sizes || !search->set_parts || !search->part_of ||
        !nav_reserve(&search->pool, &search->parts, 1))
        return false;
    nav_sets_init(search->parents, geometry->vertex_count);
    for (size_t i = 0; i < geometry->triangle_count; i++) {
        search->part_of[i] = NO_PART;
        nav_sets_join(search->parents, geometry->indices[3 * i], geometry->indices[3 * i + 1]);
        nav_sets_join(search->parents, geometry->indices[3 * i], geometry->indices[3 * i + 2]);
    }
    /* Shared indices come first, so that a crate is not welded to the open ground that it stands on. */
    size_t open_triangles;
    if (!test_sets(search, &open_triangles))
        return false;
    if (open_triangles >= 4 && !(weld_open_parts(search) && test_sets(search, &open_triangles)))
        return false;
    open_the_rooms(search);
    for (size_t i = 0; i < geometry->triangle_count; i++)
        geometry->bounds_solid[i] =
            search->part_of[i] != NO_PART && search->parts.items[search->part_of[i]].closure != OPEN;
    return true;
}

bool nav_geometry_find_solids(NavGeometry *geometry)
{
    Search search = {.geometry = geometry, .pool = {.allocator = geometry->pool.allocator}};
    bool done = find_solids(&search);
    nav_pool_clear(&search.pool);
    return done;
}
