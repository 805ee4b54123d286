#include "invariants.h"

#include "scene.h"

/* In m², for doubles up to 10 km from the origin. */
#define ROUNDING 1e-9

typedef struct Polygon {
    const NavTile *tile;
    uint32_t index, corner_count;
} Polygon;

static Polygon polygon_of(const NavMesh *mesh, NavPolygonRef ref)
{
    const NavTile *tile = nav_mesh_tile(mesh, nav_polygon_ref_tile(ref));
    return (Polygon){tile, nav_polygon_ref_index(ref),
                     nav_tile_corner_count(tile, nav_polygon_ref_index(ref))};
}

static NavVec3 corner_of(Polygon polygon, uint32_t corner)
{
    return nav_tile_vertex(polygon.tile,
                           nav_tile_corner(polygon.tile, polygon.index, corner % polygon.corner_count));
}

static NavVec3 edge_vertex_of(Polygon polygon, uint32_t edge, uint32_t index)
{
    return nav_tile_vertex(polygon.tile, nav_tile_edge_vertex(polygon.tile, polygon.index, edge, index));
}

static double area_of(NavVec3 a, NavVec3 b, NavVec3 c)
{
    return ((b.z - a.z) * (c.x - a.x) - (b.x - a.x) * (c.z - a.z)) / 2;
}

static bool is_same(NavVec3 a, NavVec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static double check_shape(Polygon polygon, double least_area)
{
    double area = 0, covered = 0, perimeter = 0;
    g_assert_cmpuint(polygon.corner_count, >=, 3);
    for (uint32_t k = 0; k < polygon.corner_count; k++) {
        NavVec3 a = corner_of(polygon, k), b = corner_of(polygon, k + 1);
        g_assert_cmpfloat(plan_distance(a, b), >, 0);
        g_assert_cmpfloat(area_of(a, b, corner_of(polygon, k + 2)), >, -ROUNDING);
        area += area_of(corner_of(polygon, 0), a, b);
        perimeter += plan_distance(a, b);
    }
    for (uint32_t i = 0; i < nav_tile_triangle_count(polygon.tile, polygon.index); i++) {
        uint32_t v[3];
        nav_tile_triangle(polygon.tile, polygon.index, i, v);
        double part = area_of(nav_tile_vertex(polygon.tile, v[0]), nav_tile_vertex(polygon.tile, v[1]),
                              nav_tile_vertex(polygon.tile, v[2]));
        g_assert_cmpfloat(part, >, 0);
        covered += part;
    }
    g_assert_cmpfloat(area, >, least_area);
    g_assert_cmpfloat_with_epsilon(covered, area, perimeter * 1e-4);
    return covered;
}

static void check_edge(const NavMesh *mesh, NavPolygonRef ref, uint32_t edge)
{
    Polygon polygon = polygon_of(mesh, ref);
    NavPolygonRef beyond = nav_mesh_neighbour(mesh, ref, edge);
    g_assert_cmpint(nav_tile_edge_is_border(polygon.tile, polygon.index, edge), ==, beyond == 0);
    if (!beyond)
        return;
    g_assert_cmpuint(nav_mesh_island(mesh, beyond), ==, nav_mesh_island(mesh, ref));
    Polygon other = polygon_of(mesh, beyond);
    uint32_t back = 0, count = nav_tile_edge_vertex_count(polygon.tile, polygon.index, edge);
    while (back < other.corner_count && !is_same(corner_of(other, back), corner_of(polygon, edge + 1)))
        back++;
    g_assert_cmpuint(back, <, other.corner_count);
    g_assert_cmpuint(nav_mesh_neighbour(mesh, beyond, back), ==, ref);
    g_assert_cmpuint(nav_tile_edge_vertex_count(other.tile, other.index, back), ==, count);
    for (uint32_t i = 0; i < count; i++)
        g_assert_true(is_same(edge_vertex_of(polygon, edge, i), edge_vertex_of(other, back, count - 1 - i)));
}

/* The height of a polygon over a point, if the point is in it. */
static bool find_height(Polygon polygon, NavVec3 p, double *y)
{
    for (uint32_t k = 0; k < polygon.corner_count; k++) {
        NavVec3 a = corner_of(polygon, k), b = corner_of(polygon, k + 1);
        if (area_of(a, b, p) < 0)
            return false;
    }
    double best = -INFINITY;
    for (uint32_t i = 0; i < nav_tile_triangle_count(polygon.tile, polygon.index); i++) {
        uint32_t v[3];
        nav_tile_triangle(polygon.tile, polygon.index, i, v);
        NavVec3 a = nav_tile_vertex(polygon.tile, v[0]), b = nav_tile_vertex(polygon.tile, v[1]);
        NavVec3 c = nav_tile_vertex(polygon.tile, v[2]);
        double whole = area_of(a, b, c), u = area_of(b, c, p) / whole, w = area_of(c, a, p) / whole;
        if (fmin(fmin(u, w), 1 - u - w) > best) {
            best = fmin(fmin(u, w), 1 - u - w);
            *y = u * a.y + w * b.y + (1 - u - w) * c.y;
        }
    }
    return true;
}

/* A polygon that overlapped another, or met it at a T-junction, would have mesh at a border's middle. */
static void check_border_is_free(const NavMesh *mesh, NavPolygonRef ref, uint32_t edge, double storey,
                                 double step)
{
    Polygon polygon = polygon_of(mesh, ref);
    NavVec3 a = corner_of(polygon, edge), b = a;
    /* The longest step, since a short one may be in the very tip of a notch. */
    for (uint32_t i = 1; i < nav_tile_edge_vertex_count(polygon.tile, polygon.index, edge); i++) {
        NavVec3 from = edge_vertex_of(polygon, edge, i - 1), to = edge_vertex_of(polygon, edge, i);
        if (plan_distance(from, to) > plan_distance(a, b)) {
            a = from;
            b = to;
        }
    }
    NavVec3 middle = xyz((a.x + b.x) / 2, (a.y + b.y) / 2, (a.z + b.z) / 2);
    /* The vertices between an edge's corners are off it by rounding. */
    a = corner_of(polygon, edge);
    b = corner_of(polygon, edge + 1);
    double length = plan_distance(a, b), y = 0;
    /* Mesh may lie just across the corner of so short an edge. */
    if (length < 50 * step)
        return;
    double outward = (step + 2 * area_of(a, b, middle) / length) / length;
    middle.x -= (b.z - a.z) * outward;
    middle.z += (b.x - a.x) * outward;
    for (size_t t = 0; t < nav_mesh_tile_count(mesh); t++) {
        NavBounds bounds = nav_tile_bounds(nav_mesh_tile(mesh, t));
        if (middle.x < bounds.min.x || middle.x > bounds.max.x || middle.z < bounds.min.z ||
            middle.z > bounds.max.z)
            continue;
        for (uint32_t i = 0; i < nav_tile_polygon_count(nav_mesh_tile(mesh, t)); i++)
            if (find_height(polygon_of(mesh, nav_polygon_ref(t, i)), middle, &y) &&
                fabs(y - middle.y) <= storey)
                g_error(
                    "there is mesh at %.4f just beyond the border from %.4f, %.4f, %.4f to %.4f, %.4f, %.4f",
                    y, a.x, a.y, a.z, b.x, b.y, b.z);
    }
}

void check_invariants(NavMesh *mesh)
{
    NavSettings settings = nav_settings_defaults();
    nav_mesh_get_settings(mesh, &settings);
    g_autofree double *island_areas = g_new0(double, nav_mesh_island_count(mesh) + 1);
    double total = 0;
    size_t polygon_count = 0;
    for (size_t t = 0; t < nav_mesh_tile_count(mesh); t++) {
        for (uint32_t i = 0; i < nav_tile_polygon_count(nav_mesh_tile(mesh, t)); i++, polygon_count++) {
            NavPolygonRef ref = nav_polygon_ref(t, i);
            Polygon polygon = polygon_of(mesh, ref);
            double area = check_shape(polygon, ROUNDING);
            total += area;
            island_areas[nav_mesh_island(mesh, ref)] += area;
            for (uint32_t edge = 0; edge < polygon.corner_count; edge++) {
                check_edge(mesh, ref, edge);
                if (nav_tile_edge_is_border(polygon.tile, i, edge))
                    check_border_is_free(mesh, ref, edge, settings.height / 4, 1e-4);
            }
        }
    }
    g_assert_cmpuint(polygon_count, ==, nav_mesh_polygon_count(mesh));
    g_assert_cmpfloat_with_epsilon(total, nav_mesh_area(mesh), 1e-4);
    for (size_t i = 0; i < nav_mesh_island_count(mesh); i++)
        g_assert_cmpfloat(island_areas[i], >, fmax(settings.min_region_area - 1e-6, 0));
}

void check_carved_invariants(NavMesh *carved, NavMesh *baked)
{
    NavSettings settings = nav_settings_defaults();
    nav_mesh_get_settings(carved, &settings);
    double total = 0;
    size_t polygon_count = 0;
    for (size_t t = 0; t < nav_mesh_tile_count(carved); t++) {
        bool is_cut = nav_mesh_tile(carved, t) != nav_mesh_tile(baked, t);
        for (uint32_t i = 0; i < nav_tile_polygon_count(nav_mesh_tile(carved, t)); i++, polygon_count++) {
            NavPolygonRef ref = nav_polygon_ref(t, i);
            Polygon polygon = polygon_of(carved, ref);
            total += check_shape(polygon, 0);
            for (uint32_t edge = 0; edge < polygon.corner_count; edge++) {
                check_edge(carved, ref, edge);
                if (is_cut && nav_tile_edge_is_border(polygon.tile, i, edge))
                    check_border_is_free(carved, ref, edge, settings.height / 4, 1e-8);
            }
        }
    }
    g_assert_cmpuint(polygon_count, ==, nav_mesh_polygon_count(carved));
    g_assert_cmpfloat_with_epsilon(total, nav_mesh_area(carved), 1e-4);
}
