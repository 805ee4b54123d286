#include "model/patchwork.h"

/* In metres. */
#define WELD 1e-5
#define ON_EDGE 1e-6
/* Keeps round numbers away from the points where rounding tips over. */
#define WELD_SHIFT 0.371

typedef struct Junction {
    NavVec3 at;
    uint32_t vertex;
} Junction;

void ns_patchwork_init(NsPatchwork *work, GArray *points)
{
    *work = (NsPatchwork){
        points, g_array_new(FALSE, FALSE, sizeof(uint32_t)),
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL)};
}

void ns_patchwork_clear(NsPatchwork *work)
{
    g_array_unref(work->points);
    g_array_unref(work->indices);
    g_hash_table_unref(work->welded);
}

static NavVec3 point_of(const NsPatchwork *work, uint32_t vertex)
{
    return g_array_index(work->points, NavVec3, vertex);
}

/* The vertex that is already at a place, or else `fresh`. */
static uint32_t weld(NsPatchwork *work, NavVec3 at, uint32_t fresh)
{
    NavVec3 cell = {floor(at.x / WELD + WELD_SHIFT), floor(at.y / WELD + WELD_SHIFT),
                    floor(at.z / WELD + WELD_SHIFT)};
    g_autoptr(GBytes) key = g_bytes_new(&cell, sizeof cell);
    gpointer known;
    if (g_hash_table_lookup_extended(work->welded, key, NULL, &known))
        return GPOINTER_TO_UINT(known);
    g_hash_table_insert(work->welded, g_steal_pointer(&key), GUINT_TO_POINTER(fresh));
    return fresh;
}

void ns_patchwork_offer_vertex(NsPatchwork *work, uint32_t vertex)
{
    weld(work, point_of(work, vertex), vertex);
}

static gboolean has_no_area(const NsPatchwork *work, const uint32_t corners[3])
{
    NavVec3 a = point_of(work, corners[0]), b = point_of(work, corners[1]), c = point_of(work, corners[2]);
    double longest = MAX(ns_vec3_distance(a, b), MAX(ns_vec3_distance(b, c), ns_vec3_distance(c, a)));
    return ns_vec3_length(ns_triangle_cross(a, b, c)) <= ON_EDGE / 100 * longest;
}

void ns_patchwork_add_piece(NsPatchwork *work, const NavVec3 *corners, guint count)
{
    uint32_t fan[3] = {0};
    for (guint i = 0; i < count; i++) {
        fan[1] = fan[2];
        fan[2] = weld(work, corners[i], work->points->len);
        if (fan[2] == work->points->len)
            g_array_append_val(work->points, corners[i]);
        if (i == 0)
            fan[0] = fan[2];
        else if (i > 1 && !has_no_area(work, fan))
            g_array_append_vals(work->indices, fan, 3);
    }
}

static int compare_junctions(gconstpointer first, gconstpointer second)
{
    const Junction *a = first, *b = second;
    return a->at.x != b->at.x ? (a->at.x > b->at.x) - (a->at.x < b->at.x)
                              : (a->vertex > b->vertex) - (a->vertex < b->vertex);
}

static GArray *list_junctions(const NsPatchwork *work, NavBounds *bounds)
{
    GArray *junctions = g_array_new(FALSE, FALSE, sizeof(Junction));
    GHashTableIter iter;
    gpointer vertex;
    g_hash_table_iter_init(&iter, work->welded);
    while (g_hash_table_iter_next(&iter, NULL, &vertex)) {
        Junction junction = {point_of(work, GPOINTER_TO_UINT(vertex)), GPOINTER_TO_UINT(vertex)};
        *bounds = ns_bounds_add(*bounds, junction.at);
        g_array_append_val(junctions, junction);
    }
    g_array_sort(junctions, compare_junctions);
    return junctions;
}

static const Junction *find_junction(const GArray *junctions, const NavBounds *all, NavVec3 a, NavVec3 b,
                                     NavVec3 apex)
{
    NavVec3 margin = {ON_EDGE, ON_EDGE, ON_EDGE};
    NavBounds near = ns_bounds_add((NavBounds){a, a}, b);
    near = (NavBounds){ns_vec3_sub(near.min, margin), ns_vec3_add(near.max, margin)};
    if (!ns_bounds_overlap(near, *all))
        return NULL;
    const Junction *items = (const Junction *)junctions->data;
    guint low = 0;
    for (guint high = junctions->len; low < high;) {
        guint middle = (low + high) / 2;
        if (items[middle].at.x < near.min.x)
            low = middle + 1;
        else
            high = middle;
    }
    for (guint i = low; i < junctions->len && items[i].at.x <= near.max.x; i++) {
        NavVec3 at = items[i].at;
        if (ns_bounds_overlap(near, (NavBounds){at, at}) &&
            ns_vec3_distance(ns_segment_nearest(a, b, at), at) < ON_EDGE &&
            ns_vec3_distance(at, a) > ON_EDGE && ns_vec3_distance(at, b) > ON_EDGE &&
            ns_vec3_distance(at, apex) > ON_EDGE)
            return &items[i];
    }
    return NULL;
}

/* Splits a triangle if a vertex lies on one of the edges that `outer` has a bit for. The edges that splitting
 * makes are left alone: in a sliver they too pass close to vertices, and there would be no end. */
static gboolean split_at_junction(NsPatchwork *work, const GArray *junctions, const NavBounds *all,
                                  GByteArray *outer, guint triangle)
{
    uint32_t *corners = &g_array_index(work->indices, uint32_t, 3 * triangle);
    for (int k = 0; k < 3; k++) {
        int next = (k + 1) % 3;
        uint32_t to = corners[next], apex = corners[(k + 2) % 3];
        const Junction *junction = outer->data[triangle] >> k & 1
                                       ? find_junction(junctions, all, point_of(work, corners[k]),
                                                       point_of(work, to), point_of(work, apex))
                                       : NULL;
        if (!junction)
            continue;
        guint8 added = 1 | (outer->data[triangle] >> next & 1) << 1;
        outer->data[triangle] &= ~(1 << next);
        corners[next] = junction->vertex;
        g_array_append_vals(work->indices, (uint32_t[]){junction->vertex, to, apex}, 3);
        g_byte_array_append(outer, &added, 1);
        return TRUE;
    }
    return FALSE;
}

NsGeometry *ns_patchwork_finish(NsPatchwork *work, const NsGeometry *source, const NsTransform *to_source)
{
    if (work->indices->len == 0)
        return NULL;
    NavBounds bounds = ns_bounds_empty();
    g_autoptr(GArray) junctions = list_junctions(work, &bounds);
    g_autoptr(GByteArray) outer = g_byte_array_set_size(g_byte_array_new(), work->indices->len / 3);
    memset(outer->data, 7, outer->len);
    for (guint triangle = 0; triangle < outer->len;)
        triangle += !split_at_junction(work, junctions, &bounds, outer, triangle);

    NavVec3 *points = (NavVec3 *)work->points->data;
    for (uint32_t i = 0; i < work->points->len; i++) {
        points[i] = ns_transform_point(to_source, points[i]);
        if (i < source->vertex_count && ns_vec3_distance(points[i], source->positions[i]) < 1e-9)
            points[i] = source->positions[i];
    }
    return ns_geometry_new_compact(points, work->points->len, (uint32_t *)work->indices->data,
                                   work->indices->len / 3);
}
