#include "model/patchwork.h"

#include "model/bvh.h"

#define NO_VERTEX UINT32_MAX

/* Some of the vertices, indexed by place. */
typedef struct PointSet {
    const NsPatchwork *work;
    const GArray *vertices;
    NsBvh *tree;
    GArray *found; /* by the last search: indices in `vertices` */
} PointSet;

static GArray *new_indices(void)
{
    return g_array_new(FALSE, FALSE, sizeof(uint32_t));
}

void ns_patchwork_init(NsPatchwork *work, const NsGeometry *source, const NsTransform *to_work)
{
    GArray *points = g_array_set_size(g_array_new(FALSE, FALSE, sizeof(NavVec3)), source->vertex_count);
    for (uint32_t i = 0; i < source->vertex_count; i++)
        g_array_index(points, NavVec3, i) = ns_transform_point(to_work, source->positions[i]);
    *work = (NsPatchwork){source, 0, points, new_indices(), new_indices(), new_indices()};
}

void ns_patchwork_clear(NsPatchwork *work)
{
    g_array_unref(work->points);
    g_array_unref(work->kept);
    g_array_unref(work->fans);
    g_array_unref(work->offered);
}

void ns_patchwork_keep_triangle(NsPatchwork *work, uint32_t triangle)
{
    g_array_append_vals(work->kept, work->source->indices + 3 * (size_t)triangle, 3);
}

void ns_patchwork_replace_triangle(NsPatchwork *work, uint32_t triangle)
{
    g_array_append_vals(work->offered, work->source->indices + 3 * (size_t)triangle, 3);
}

void ns_patchwork_add_piece(NsPatchwork *work, const NavVec3 *corners, guint count)
{
    uint32_t first = work->points->len;
    g_array_append_vals(work->points, corners, count);
    for (uint32_t i = 2; i < count; i++)
        g_array_append_vals(work->fans, ((uint32_t[]){first, first + i - 1, first + i}), 3);
}

static uint32_t vertex_of(const PointSet *set, uint32_t index)
{
    return g_array_index(set->vertices, uint32_t, index);
}

static NavBounds bound_point(gconstpointer data, uint32_t index)
{
    const PointSet *set = data;
    NavVec3 point = ns_patchwork_get_point(set->work, vertex_of(set, index));
    return (NavBounds){point, point};
}

static void point_set_init(PointSet *set, const NsPatchwork *work, const GArray *vertices)
{
    *set = (PointSet){work, vertices, NULL, new_indices()};
    set->tree = ns_bvh_new_of_boxes(bound_point, set, vertices->len);
}

static void point_set_clear(PointSet *set)
{
    ns_bvh_free(set->tree);
    g_array_unref(set->found);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PointSet, point_set_clear)

static void find_near(const PointSet *set, NavVec3 a, NavVec3 b)
{
    ns_bvh_find_overlaps(set->tree, ns_bounds_grow(ns_bounds_add((NavBounds){a, a}, b), set->work->tolerance),
                         set->found);
}

/* Points the fans at one vertex for each place, the source's if it has one there. Gives those vertices. */
static GArray *weld(NsPatchwork *work)
{
    GArray *vertices = work->offered, *welded = new_indices();
    for (uint32_t i = work->source->vertex_count; i < work->points->len; i++)
        g_array_append_val(vertices, i);
    g_auto(PointSet) set;
    point_set_init(&set, work, vertices);
    g_autofree uint32_t *targets = g_new(uint32_t, work->points->len);
    memset(targets, 0xff, work->points->len * sizeof *targets);
    for (guint i = 0; i < vertices->len; i++) {
        uint32_t vertex = vertex_of(&set, i);
        if (targets[vertex] != NO_VERTEX)
            continue;
        g_array_append_val(welded, vertex);
        find_near(&set, ns_patchwork_get_point(work, vertex), ns_patchwork_get_point(work, vertex));
        for (guint k = 0; k < set.found->len; k++) {
            uint32_t *target = &targets[vertex_of(&set, g_array_index(set.found, uint32_t, k))];
            *target = *target == NO_VERTEX ? vertex : *target;
        }
    }
    for (guint i = 0; i < work->fans->len; i++)
        g_array_index(work->fans, uint32_t, i) = targets[g_array_index(work->fans, uint32_t, i)];
    return welded;
}

/* Its corners become junctions of its neighbours, which closes the crack that it leaves. */
static gboolean is_sliver(const NsPatchwork *work, const uint32_t corners[3])
{
    NavVec3 a = ns_patchwork_get_point(work, corners[0]), b = ns_patchwork_get_point(work, corners[1]),
            c = ns_patchwork_get_point(work, corners[2]);
    double longest = MAX(ns_vec3_distance(a, b), MAX(ns_vec3_distance(b, c), ns_vec3_distance(c, a)));
    return ns_vec3_length(ns_triangle_cross(a, b, c)) <= work->tolerance * longest;
}

/* The vertex on an edge that is nearest to its middle, or NO_VERTEX. */
static uint32_t find_junction(const PointSet *set, NavVec3 a, NavVec3 b)
{
    double tolerance = set->work->tolerance, least = ns_vec3_distance(a, b) / 2 - tolerance / 2;
    uint32_t junction = NO_VERTEX;
    find_near(set, a, b);
    for (guint i = 0; i < set->found->len; i++) {
        uint32_t vertex = vertex_of(set, g_array_index(set->found, uint32_t, i));
        NavVec3 at = ns_patchwork_get_point(set->work, vertex);
        double from_middle = ns_vec3_distance(at, ns_vec3_lerp(a, b, 0.5));
        if (from_middle < least && ns_vec3_distance(ns_segment_nearest(a, b, at), at) <= tolerance) {
            least = from_middle;
            junction = vertex;
        }
    }
    return junction;
}

/* Adds a triangle, split wherever a vertex lies on one of the edges that `outer` has a bit for. The edges
 * that splitting makes are left alone: in a thin triangle they too pass close to vertices, and there would be
 * no end. */
static void add_split(const PointSet *set, const uint32_t corners[3], guint outer, GArray *indices)
{
    const NsPatchwork *work = set->work;
    for (int k = 0; k < 3; k++) {
        uint32_t from = corners[k], to = corners[(k + 1) % 3], apex = corners[(k + 2) % 3];
        uint32_t junction = outer >> k & 1 ? find_junction(set, ns_patchwork_get_point(work, from),
                                                           ns_patchwork_get_point(work, to))
                                           : NO_VERTEX;
        if (junction != NO_VERTEX) {
            add_split(set, (uint32_t[]){from, junction, apex}, 1 | (outer >> (k + 2) % 3 & 1) << 2, indices);
            add_split(set, (uint32_t[]){junction, to, apex}, 1 | (outer >> (k + 1) % 3 & 1) << 1, indices);
            return;
        }
        outer &= ~(1U << k);
    }
    if (corners[0] != corners[1] && corners[1] != corners[2] && corners[2] != corners[0])
        g_array_append_vals(indices, corners, 3);
}

NsGeometry *ns_patchwork_finish(NsPatchwork *work, double tolerance, const NsTransform *to_source)
{
    work->tolerance = tolerance;
    g_autoptr(GArray) junctions = weld(work);
    g_autoptr(GArray) indices = new_indices();
    g_auto(PointSet) set;
    point_set_init(&set, work, junctions);
    for (guint i = 0; i < work->kept->len; i += 3)
        add_split(&set, &g_array_index(work->kept, uint32_t, i), 7, indices);
    for (guint i = 0; i < work->fans->len; i += 3)
        if (!is_sliver(work, &g_array_index(work->fans, uint32_t, i)))
            add_split(&set, &g_array_index(work->fans, uint32_t, i), 7, indices);
    if (indices->len == 0)
        return NULL;

    NavVec3 *points = (NavVec3 *)work->points->data;
    for (uint32_t i = 0; i < work->points->len; i++)
        points[i] = i < work->source->vertex_count ? work->source->positions[i]
                                                   : ns_transform_point(to_source, points[i]);
    return ns_geometry_new_compact(points, work->points->len, (uint32_t *)indices->data, indices->len / 3);
}
