/* The border of the mesh comes to a point in front of a narrow opening, and runs straight past a low one. So
 * rays go out from its convex corners and its edges, and one that reaches more mesh may have gone through an
 * opening. A gap between two props is no doorway: it counts only if it has a lintel and saves a long way
 * round, or if it is the only way between two islands. */
#include "analysis/check/audit.h"

#include "analysis/reach/parts.h"
#include "base/nav-autoptr.h"
#include "base/vec.h"
#include "model/bvh.h"

/* In metres: the sizes of what is taken for a doorway. */
#define LEAST_WIDTH 0.5
#define GREATEST_WIDTH 4.0
#define LEAST_HEIGHT 1.2
#define GREATEST_DEPTH 1.0
#define HIGHEST_LINTEL 3.5
#define LEAST_DETOUR 6.0
#define LEAST_FRAME 0.2
/* In metres, between rays along an edge, and between those that look for a jamb or a lintel. */
#define RAY_SPACING 0.4
#define STRIDE 0.1
/* In metres: lintel and ceiling differ by more than this. */
#define LEAST_LINTEL 0.1

enum {
    BISECTIONS = 6,
    MOST_SKEW = 20, /* in degrees */
    SKEW_STEP = 5,
};

typedef struct Search {
    NavMesh *mesh;
    NavQuery *query;
    NavPath *path;
    NavSettings agent;
    double knee;
    GArray *openings;
    GHashTable *island_pairs; /* between which a gap with no lintel has been found */
} Search;

static NavVec3 raised(NavVec3 point, double by)
{
    return ns_vec3(point.x, point.y + by, point.z);
}

static NavVec3 turned(NavVec3 way, double degrees)
{
    double sine = sin(ns_radians(degrees)), cosine = cos(ns_radians(degrees));
    return ns_vec3(way.x * cosine + way.z * sine, 0, way.z * cosine - way.x * sine);
}

/* To the first face along a unit direction, or INFINITY if there is none within `reach`. */
static double cast(const Search *search, NavVec3 from, NavVec3 way, double reach)
{
    double share;
    return nav_mesh_cast_ray(search->mesh, from, ns_vec3_add_scaled(from, way, reach), &share) ? share * reach
                                                                                               : INFINITY;
}

static double measure_headroom(const Search *search, NavVec3 floor)
{
    return search->knee + cast(search, raised(floor, search->knee), ns_vec3(0, 1, 0), HIGHEST_LINTEL);
}

static gboolean is_blocked(const Search *search, NavVec3 from, NavVec3 to, NavVec3 aside, double offset)
{
    return nav_mesh_cast_ray(search->mesh, ns_vec3_add_scaled(from, aside, offset),
                             ns_vec3_add_scaled(to, aside, offset), NULL);
}

/* How far a clear ray can be moved aside before it meets a jamb or a lintel, which may be a mere sheet.
 * INFINITY if it meets nothing within `reach`, and NAN if it meets only a post or a rail. */
static double measure_room(const Search *search, NavVec3 from, NavVec3 to, NavVec3 aside, double reach)
{
    double clear = 0, stride = STRIDE;
    while (clear < reach && !is_blocked(search, from, to, aside, clear + stride))
        clear += stride;
    if (clear >= reach)
        return INFINITY;
    for (int i = 0; i < BISECTIONS; i++) {
        stride /= 2;
        clear += is_blocked(search, from, to, aside, clear + stride) ? 0 : stride;
    }
    return is_blocked(search, from, to, aside, clear + LEAST_FRAME) ? clear : NAN;
}

/* Widens an opening to what is measured along a ray turned by so many degrees, if that is more. */
static gboolean widen(const Search *search, NavVec3 start, NavVec3 end, double degrees, NsOpening *opening)
{
    NavVec3 middle = ns_vec3_lerp(start, end, 0.5), chest = raised(middle, 0.9 * LEAST_HEIGHT);
    NavVec3 way = turned(ns_vec3_sub(end, middle), degrees), left = ns_vec3_normalize(turned(way, 90));
    NavVec3 from = ns_vec3_sub(chest, way), to = ns_vec3_add(chest, way);
    if (is_blocked(search, from, to, left, 0))
        return FALSE;
    double to_left = measure_room(search, from, to, left, GREATEST_WIDTH);
    double width =
        to_left + measure_room(search, from, to, ns_vec3_scale(left, -1), GREATEST_WIDTH - to_left);
    if (!isfinite(width) || width <= opening->width)
        return FALSE;
    opening->width = width;
    opening->middle = ns_vec3_add_scaled(middle, left, to_left - width / 2);
    return TRUE;
}

/* A ray that is not square to the wall finds the opening narrower, so the widest counts. */
static void measure_width(const Search *search, NavVec3 start, NavVec3 end, NsOpening *opening)
{
    double best = 0, step = SKEW_STEP;
    for (int degrees = -MOST_SKEW; degrees <= MOST_SKEW; degrees += SKEW_STEP)
        if (widen(search, start, end, degrees, opening))
            best = degrees;
    for (int i = 0; i < BISECTIONS && opening->width > 0; i++) {
        step /= 2;
        if (widen(search, start, end, best + step, opening))
            best += step;
        else if (widen(search, start, end, best - step, opening))
            best -= step;
    }
}

static gboolean is_known(const Search *search, NavVec3 place)
{
    for (guint i = 0; i < search->openings->len; i++) {
        const NsOpening *known = &g_array_index(search->openings, NsOpening, i);
        if (ns_vec3_distance(known->middle, place) < known->width / 2 + GREATEST_DEPTH)
            return TRUE;
    }
    return FALSE;
}

static gboolean is_far_on_foot(const Search *search, NavVec3 from, NavVec3 to)
{
    return nav_query_path(search->query, from, to, search->agent.radius, search->path, NULL) == NAV_OK &&
           (nav_path_status(search->path) != NAV_PATH_COMPLETE ||
            nav_path_length(search->path) > ns_vec3_distance(from, to) + LEAST_DETOUR);
}

static void examine(const Search *search, NavPoint from, NavPoint to)
{
    NavVec3 start = from.position, end = to.position;
    gsize near = nav_mesh_island(search->mesh, from.polygon), far = nav_mesh_island(search->mesh, to.polygon);
    gpointer pair = GSIZE_TO_POINTER(MIN(near, far) * nav_mesh_island_count(search->mesh) + MAX(near, far));
    gboolean is_only_way = near != far && !g_hash_table_contains(search->island_pairs, pair);
    NsOpening opening = {.height = search->knee + measure_room(search, raised(start, search->knee),
                                                               raised(end, search->knee), ns_vec3(0, 1, 0),
                                                               HIGHEST_LINTEL)};
    gboolean has_lintel =
        opening.height + LEAST_LINTEL < fmin(measure_headroom(search, start), measure_headroom(search, end));
    if (!(opening.height >= LEAST_HEIGHT) ||
        !(is_only_way || (has_lintel && is_far_on_foot(search, start, end))))
        return;
    measure_width(search, start, end, &opening);
    if (opening.width < LEAST_WIDTH || is_known(search, opening.middle) ||
        !isfinite(cast(search, raised(opening.middle, search->knee), ns_vec3(0, -1, 0), 2 * search->knee)))
        return;
    g_array_append_val(search->openings, opening);
    g_hash_table_add(search->island_pairs, pair);
}

static void look_out(const Search *search, NavPoint from, NavVec3 way)
{
    double radius = search->agent.radius, reach = 3.5 * radius + GREATEST_DEPTH;
    double clear = fmin(cast(search, raised(from.position, search->knee), way, reach), reach);
    /* Most rays end at the wall that made the border. */
    for (int i = 1; i * radius <= clear - radius / 2; i++) {
        NavVec3 place = ns_vec3_add_scaled(from.position, way, i * radius);
        NavPoint to;
        if (!nav_query_height(search->query, place, search->knee, &to))
            continue;
        if (!is_known(search, ns_vec3_lerp(from.position, place, 0.5)))
            examine(search, from, to);
        return;
    }
}

/* Where the border goes on to from the end of an edge. */
static NavVec3 follow_border(const NavMesh *mesh, NsPolygon polygon, uint32_t edge)
{
    NavVec3 pivot = ns_polygon_get_corner(&polygon, ++edge);
    edge %= polygon.corner_count;
    for (NavPolygonRef next, first = polygon.ref;
         (next = nav_mesh_neighbour(mesh, polygon.ref, edge)) && next != first;) {
        polygon = ns_mesh_get_polygon(mesh, next);
        edge = 0;
        for (uint32_t k = 1; k < polygon.corner_count; k++)
            if (ns_plan_distance(ns_polygon_get_corner(&polygon, k), pivot) <
                ns_plan_distance(ns_polygon_get_corner(&polygon, edge), pivot))
                edge = k;
    }
    return ns_polygon_get_corner(&polygon, edge + 1);
}

static NavVec3 outward_from(NavVec3 a, NavVec3 b)
{
    return ns_vec3_normalize(ns_vec3(a.z - b.z, 0, b.x - a.x));
}

static void search_edge(const Search *search, NsPolygon polygon, uint32_t edge)
{
    NavVec3 a = ns_polygon_get_corner(&polygon, edge), b = ns_polygon_get_corner(&polygon, edge + 1);
    NavVec3 onward = follow_border(search->mesh, polygon, edge), outward = outward_from(a, b);
    if (ns_plan_turn(a, b, onward) > 0)
        for (int i = 0; i < 3; i++)
            look_out(search, (NavPoint){b, polygon.ref},
                     turned(ns_vec3_normalize(ns_vec3_add(outward, outward_from(b, onward))),
                            (double[]){0, -15, 15}[i]));
    int count = (int)(ns_plan_distance(a, b) / RAY_SPACING);
    for (int i = 0; i < count; i++)
        look_out(search, (NavPoint){ns_vec3_lerp(a, b, (i + 0.5) / count), polygon.ref}, outward);
}

static NavBounds get_box(gconstpointer boxes, uint32_t index)
{
    return g_array_index((const GArray *)boxes, NavBounds, index);
}

/* Bare terrain has no doorways, and rays over all of it would index every tile's triangles. */
static GArray *list_built_boxes(const NsLevel *level)
{
    GArray *boxes = g_array_new(FALSE, FALSE, sizeof(NavBounds));
    ns_foreach_object (object, level)
        if (!ns_object_is_markup(object) && object->shape != NS_SHAPE_HEIGHTMAP &&
            !ns_bounds_is_empty(object->bounds))
            g_array_append_vals(boxes, (NavBounds[]){ns_bounds_grow(object->bounds, GREATEST_WIDTH)}, 1);
    return boxes;
}

GArray *ns_find_shut_openings(const NsLevel *level, NavMesh *mesh, NavQuery *query, guint most,
                              GCancellable *cancellable)
{
    g_autoptr(NavPath) path = ns_path_new();
    g_autoptr(GHashTable) island_pairs = g_hash_table_new(NULL, NULL);
    GArray *openings = g_array_new(FALSE, FALSE, sizeof(NsOpening));
    NavSettings agent = ns_mesh_get_settings(mesh);
    Search search = {mesh,     query,       path, agent, CLAMP(agent.step_height + 0.05, 0.2, 0.6),
                     openings, island_pairs};
    g_autoptr(GArray) boxes = list_built_boxes(level);
    g_autoptr(GArray) near = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    NsBvh *built = ns_bvh_new_of_boxes(get_box, boxes, boxes->len);
    for (size_t tile = 0; tile < nav_mesh_tile_count(mesh) && !g_cancellable_is_cancelled(cancellable);
         tile++) {
        ns_bvh_find_overlaps(built, nav_tile_bounds(nav_mesh_tile(mesh, tile)), near);
        for (uint32_t i = 0; near->len > 0 && i < nav_tile_polygon_count(nav_mesh_tile(mesh, tile)); i++) {
            NsPolygon polygon = ns_mesh_get_polygon(mesh, nav_polygon_ref(tile, i));
            for (uint32_t edge = 0; edge < polygon.corner_count && openings->len < most; edge++)
                if (!nav_mesh_neighbour(mesh, polygon.ref, edge))
                    search_edge(&search, polygon, edge);
        }
    }
    ns_bvh_free(built);
    return g_array_set_size(openings, MIN(openings->len, most));
}
