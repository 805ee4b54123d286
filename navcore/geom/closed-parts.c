/* Finds the closed parts of a geometry, inside which nothing is walkable.
 *
 * By the divergence theorem, the normals of a closed surface sum to zero, and position times normal sums to
 * the volume times the identity matrix. Testing that needs no table of edges, and works in spite of
 * T-junctions. */
#include "base/numbers.h"
#include "base/sets.h"
#include "geom/geometry.h"

#include <string.h>

/* The fraction of a part's area that may be missing, which allows for rounded vertices. */
#define MAX_OPEN_FRACTION 1e-5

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
    bool may_be_closed; /* its normals sum to nothing */
    Closure closure;
} Part;

typedef struct Search {
    NavGeometry *geometry;
    NavPool pool;
    uint32_t *parents;      /* sets of vertices */
    uint32_t *set_sizes;    /* in triangles, by root */
    uint32_t *vertex_parts; /* of its set, or NAV_NO_PART */
    uint32_t *welded;       /* by vertex of an open part, the first that is in the same place; or NULL */
    uint32_t *part_of;      /* by triangle; NAV_NO_PART until it is found to be in a closed part */
    NAV_ARRAY(Part) parts;  /* the sets that have enough triangles to be closed */
} Search;

static void add_scaled(NavVec3 *sum, NavVec3 v, double scale)
{
    *sum = (NavVec3){sum->x + v.x * scale, sum->y + v.y * scale, sum->z + v.z * scale};
}

static inline NavVec3 normal_of(const NavGeometry *geometry, size_t triangle)
{
    const uint32_t *corners = &geometry->indices[3 * triangle];
    NavVec3 a = geometry->vertices[corners[0]];
    return nav_cross(nav_subtract(geometry->vertices[corners[1]], a),
                     nav_subtract(geometry->vertices[corners[2]], a));
}

static inline void add_normal(Part *part, NavVec3 normal)
{
    add_scaled(&part->normals, normal, 1);
    part->area += fabs(normal.x) + fabs(normal.y) + fabs(normal.z);
}

static void add_moments(Part *part, const NavGeometry *geometry, size_t triangle)
{
    NavVec3 normal = normal_of(geometry, triangle), centre = {0, 0, 0};
    for (size_t k = 0; k < 3; k++) {
        NavVec3 corner = geometry->vertices[geometry->indices[3 * triangle + k]];
        add_scaled(&centre, nav_subtract(corner, part->origin), 1);
        nav_bounds_add(&part->bounds, corner);
    }
    add_scaled(&part->moments[0], normal, centre.x);
    add_scaled(&part->moments[1], normal, centre.y);
    add_scaled(&part->moments[2], normal, centre.z);
}

static Closure closure_of(const Part *part)
{
    if (!part->may_be_closed)
        return OPEN;
    double leak = MAX_OPEN_FRACTION * part->area;
    double moment_leak = leak * nav_distance(part->bounds.min, part->bounds.max);
    double volume = (part->moments[0].x + part->moments[1].y + part->moments[2].z) / 3;
    double mismatch = nav_distance_squared(part->moments[0], (NavVec3){volume, 0, 0}) +
                      nav_distance_squared(part->moments[1], (NavVec3){0, volume, 0}) +
                      nav_distance_squared(part->moments[2], (NavVec3){0, 0, volume});
    if (!(mismatch <= moment_leak * moment_leak))
        return OPEN;
    if (fabs(volume) <= moment_leak)
        return OPEN; /* a sheet with two sides */
    return volume > 0 ? OUTWARD : INWARD;
}

/* Gives a part to each set with enough triangles that are not yet known to be in a closed one. */
static bool make_parts(Search *search)
{
    const NavGeometry *geometry = search->geometry;
    const uint32_t *indices = geometry->indices;
    memset(search->set_sizes, 0, geometry->vertex_count * sizeof(uint32_t));
    for (size_t i = 0; i < geometry->vertex_count; i++)
        search->parents[i] = search->parents[search->parents[i]];
    for (size_t i = 0; i < geometry->triangle_count; i++)
        search->set_sizes[search->parents[indices[3 * i]]] += search->part_of[i] == NAV_NO_PART;
    for (size_t i = 0; i < geometry->vertex_count; i++) {
        uint32_t root = search->parents[i];
        search->vertex_parts[i] = root < i ? search->vertex_parts[root] : NAV_NO_PART;
        if (root < i || search->set_sizes[i] < 4)
            continue;
        search->vertex_parts[i] = (uint32_t)search->parts.count;
        if (!nav_push(&search->pool, &search->parts,
                      (Part){.origin = geometry->vertices[i], .bounds = nav_bounds_empty()}))
            return false;
    }
    return true;
}

static inline Part *open_part_of(const Search *search, size_t triangle)
{
    uint32_t part = search->vertex_parts[search->geometry->indices[3 * triangle]];
    return part != NAV_NO_PART && search->part_of[triangle] == NAV_NO_PART ? &search->parts.items[part]
                                                                           : NULL;
}

/* Tests whether each current set is closed. The sum of the normals is cheap, and rules out most open
 * parts. */
static bool test_sets(Search *search, size_t *open_triangles)
{
    const NavGeometry *geometry = search->geometry;
    size_t first_part = search->parts.count, candidates = 0;
    if (!make_parts(search))
        return false;
    Part *parts = search->parts.items, *part;
    for (size_t i = 0; i < geometry->triangle_count; i++)
        if ((part = open_part_of(search, i)))
            add_normal(part, normal_of(geometry, i));
    for (part = parts + first_part; part < parts + search->parts.count; part++) {
        part->may_be_closed = nav_dot(part->normals, part->normals) <=
                              MAX_OPEN_FRACTION * part->area * MAX_OPEN_FRACTION * part->area;
        candidates += part->may_be_closed;
    }
    if (candidates == 0)
        return true;
    for (size_t i = 0; i < geometry->triangle_count; i++)
        if ((part = open_part_of(search, i)) && part->may_be_closed)
            add_moments(part, geometry, i);
    for (part = parts + first_part; part < parts + search->parts.count; part++)
        part->closure = closure_of(part);
    for (size_t i = 0; i < geometry->triangle_count; i++) {
        if ((part = open_part_of(search, i)) && part->closure != OPEN) {
            search->part_of[i] = (uint32_t)(part - parts);
            --*open_triangles;
        }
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
static bool weld_open_parts(Search *search, bool *has_joined)
{
    const NavGeometry *geometry = search->geometry;
    size_t capacity = 16;
    while (capacity < geometry->vertex_count + geometry->vertex_count / 2)
        capacity *= 2;
    uint32_t *table = nav_pool_allocate_zeroed(&search->pool, capacity, sizeof *table);
    bool *is_open = nav_pool_allocate_zeroed(&search->pool, geometry->vertex_count, sizeof *is_open);
    search->welded = nav_pool_allocate(&search->pool, geometry->vertex_count, sizeof(uint32_t));
    if (!table || !is_open || !search->welded)
        return false;
    for (size_t i = 0; i < geometry->triangle_count; i++) {
        const uint32_t *corners = &geometry->indices[3 * i];
        is_open[corners[0]] = is_open[corners[1]] = is_open[corners[2]] = search->part_of[i] == NAV_NO_PART;
    }
    for (uint32_t i = 0; i < geometry->vertex_count; i++) {
        if (!is_open[i])
            continue;
        NavVec3 p = geometry->vertices[i];
        size_t place = hash_position(p) & (capacity - 1);
        while (table[place] && nav_distance_squared(geometry->vertices[table[place] - 1], p) != 0)
            place = (place + 1) & (capacity - 1);
        table[place] = table[place] ? table[place] : i + 1;
        search->welded[i] = table[place] - 1;
        if (search->welded[i] == i)
            continue;
        uint32_t first = nav_sets_root(search->parents, search->welded[i]),
                 own = nav_sets_root(search->parents, i);
        *has_joined |= first != own;
        nav_sets_join(search->parents, first, own);
    }
    return true;
}

static bool encloses(NavBounds outer, NavBounds inner)
{
    return outer.min.x <= inner.min.x && outer.min.y <= inner.min.y && outer.min.z <= inner.min.z &&
           outer.max.x >= inner.max.x && outer.max.y >= inner.max.y && outer.max.z >= inner.max.z;
}

/* An inward part is a cavity if an outward one surrounds it. Any other is a room, and bounds no solid. */
static void drop_rooms(Search *search)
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

/* Round a vertex that is not on a rim, each neighbour follows it in one triangle and comes before it in
 * another, so their hashes cancel. */
static bool list_parts(Search *search)
{
    NavGeometry *geometry = search->geometry;
    uint32_t *sums = search->set_sizes;
    geometry->parts = nav_pool_allocate(&geometry->pool, search->parts.count, sizeof *geometry->parts);
    if (!geometry->parts)
        return false;
    for (size_t i = 0; i < search->parts.count; i++)
        geometry->parts[i] = search->parts.items[i].bounds;
    if (!search->welded)
        return true;
    memset(sums, 0, geometry->vertex_count * sizeof *sums);
    for (size_t i = 0; i < geometry->triangle_count; i++) {
        if (!open_part_of(search, i))
            continue;
        const uint32_t *corners = &geometry->indices[3 * i];
        uint32_t a = search->welded[corners[0]], b = search->welded[corners[1]],
                 c = search->welded[corners[2]];
        uint32_t first = (uint32_t)nav_hash(1, a), second = (uint32_t)nav_hash(1, b),
                 third = (uint32_t)nav_hash(1, c);
        search->part_of[i] = search->vertex_parts[a];
        sums[a] += second - third;
        sums[b] += third - first;
        sums[c] += first - second;
    }
    for (size_t i = 0; i < geometry->vertex_count; i++)
        if (sums[i])
            nav_bounds_add(&geometry->parts[search->vertex_parts[i]], geometry->vertices[i]);
    return true;
}

static bool find_solids(Search *search)
{
    NavGeometry *geometry = search->geometry;
    search->parents = nav_pool_allocate(&search->pool, geometry->vertex_count, sizeof(uint32_t));
    search->set_sizes = nav_pool_allocate(&search->pool, geometry->vertex_count, sizeof(uint32_t));
    search->vertex_parts = nav_pool_allocate(&search->pool, geometry->vertex_count, sizeof(uint32_t));
    search->part_of = geometry->part_of =
        nav_pool_allocate(&geometry->pool, geometry->triangle_count, sizeof(uint32_t));
    if (!search->parents || !search->set_sizes || !search->vertex_parts || !search->part_of ||
        !nav_reserve(&search->pool, &search->parts, 1))
        return false;
    nav_sets_init(search->parents, geometry->vertex_count);
    for (size_t i = 0; i < geometry->triangle_count; i++) {
        search->part_of[i] = NAV_NO_PART;
        nav_sets_join(search->parents, geometry->indices[3 * i], geometry->indices[3 * i + 1]);
        nav_sets_join(search->parents, geometry->indices[3 * i], geometry->indices[3 * i + 2]);
    }
    /* Shared indices come first, so that a crate is not welded to the open ground that it stands on. */
    size_t open_triangles = geometry->triangle_count;
    bool has_joined = false;
    if (!test_sets(search, &open_triangles))
        return false;
    if (open_triangles >= 4 && !weld_open_parts(search, &has_joined))
        return false;
    if (has_joined && !test_sets(search, &open_triangles))
        return false;
    drop_rooms(search);
    for (size_t i = 0; i < geometry->triangle_count; i++)
        geometry->bounds_solid[i] =
            search->part_of[i] != NAV_NO_PART && search->parts.items[search->part_of[i]].closure != OPEN;
    return list_parts(search);
}

bool nav_geometry_find_solids(NavGeometry *geometry)
{
    Search search = {.geometry = geometry, .pool = {.allocator = geometry->pool.allocator}};
    bool done = find_solids(&search);
    nav_pool_clear(&search.pool);
    return done;
}
