#include "export/godot-detail.h"

/* In metres. */
#define LEAST_RISER 0.08
#define RISER_WIDTH 0.025
#define RISER_MARGIN 0.25

GArray *ns_detail_new(guint size)
{
    return g_array_set_size(g_array_sized_new(FALSE, FALSE, sizeof(NsSegment), size), size);
}

GArray *ns_detail_clip(GArray *clipped, const GArray *detail, NavVec3 a, NavVec3 b)
{
    double margin = NS_ON_LINE * ns_plan_distance(a, b);
    guint count = 0;
    for (guint i = 0; i < detail->len; i++) {
        NsSegment *segment = &g_array_index(clipped, NsSegment, count);
        *segment = *ns_detail_at(detail, i);
        count += ns_segment_clip(segment, a, b, margin);
    }
    return g_array_set_size(clipped, count);
}

GArray *ns_godot_add_near_detail(GArray *near, const GArray *detail, NavBounds bounds)
{
    near = near ? near : g_array_new(FALSE, FALSE, sizeof(NsSegment));
    for (guint i = 0; i < detail->len; i++) {
        const NsSegment *segment = ns_detail_at(detail, i);
        if (MAX(segment->a.x, segment->b.x) >= bounds.min.x &&
            MIN(segment->a.x, segment->b.x) <= bounds.max.x &&
            MAX(segment->a.z, segment->b.z) >= bounds.min.z &&
            MIN(segment->a.z, segment->b.z) <= bounds.max.z)
            g_array_append_vals(near, segment, 1);
    }
    return near;
}

GArray *ns_godot_clip_detail(const NsFaces *faces, const NsFace *face, const GArray *detail)
{
    GArray *clipped = ns_godot_add_near_detail(NULL, detail, ns_face_get_bounds(faces, face));
    for (guint k = 0; k < face->corners->len; k++)
        ns_detail_clip(clipped, clipped, ns_face_get_corner(faces, face, k),
                       ns_face_get_corner(faces, face, k + 1));
    return clipped;
}

static GArray *list_level_detail(const NsFaces *faces, const NsFace *face)
{
    GArray *detail = ns_detail_new(face->corners->len - 1);
    double height = ns_polygon_get_corner(&face->source, 0).y;
    for (guint k = 0; k < detail->len; k++)
        g_array_index(detail, NsSegment, k) =
            (NsSegment){ns_vec3_with_axis(ns_face_get_corner(faces, face, 0), 1, height),
                        ns_vec3_with_axis(ns_face_get_corner(faces, face, k + 1), 1, height)};
    return detail;
}

/* The height halfway up the riser that a triangle's corner is on, or NAN if the triangle does not show one.
 */
static double get_halfway(NavVec3 corner, NavVec3 a, NavVec3 b)
{
    double along = (corner.x - a.x) * (b.x - a.x) + (corner.z - a.z) * (b.z - a.z);
    NavVec3 across = ns_vec3_lerp(a, b, CLAMP(along / pow(ns_plan_distance(a, b), 2), 0, 1));
    gboolean is_riser =
        ns_plan_distance(corner, across) < RISER_WIDTH && fabs(corner.y - across.y) > LEAST_RISER;
    return is_riser ? (corner.y + across.y) / 2 : NAN;
}

/* Finds the upright strips by which the mesh climbs steps. `risers` gets their edges, and each vertex, paired
 * with itself, gets the index in `halfway` of its point halfway up. */
static void find_risers(const NsPolygon *polygon, GHashTable *risers, GArray *halfway)
{
    for (uint32_t i = 0; i < polygon->triangle_count; i++) {
        uint32_t vertices[3];
        NavVec3 p[3];
        nav_tile_triangle(polygon->tile, polygon->index, i, vertices);
        ns_polygon_get_triangle(polygon, i, p);
        for (int k = 0; k < 3; k++) {
            NavVec3 point = ns_vec3_with_axis(p[k], 1, get_halfway(p[k], p[(k + 1) % 3], p[(k + 2) % 3]));
            if (isnan(point.y))
                continue;
            ns_pairs_set(risers, vertices[k], vertices[k], halfway->len);
            g_array_append_val(halfway, point);
            for (int edge = 0; edge < 3; edge++) {
                uint32_t a = vertices[edge], b = vertices[(edge + 1) % 3];
                ns_pairs_set(risers, MIN(a, b), MAX(a, b), 0);
            }
        }
    }
}

/* Godot cannot tell a riser's top from its foot, so the ground is taken to pass halfway up, and is left free
 * for a little way on each side. FALSE if that leaves nothing of an edge. */
static gboolean smooth_risers(GHashTable *risers, const GArray *halfway, uint32_t a, uint32_t b,
                              NsSegment *edge)
{
    guint first = ns_pairs_get(risers, a, a), last = ns_pairs_get(risers, b, b);
    if (ns_pairs_get(risers, a, b) != NS_NO_INDEX) {
        edge->a = first == NS_NO_INDEX ? edge->a : g_array_index(halfway, NavVec3, first);
        edge->b = last == NS_NO_INDEX ? edge->b : g_array_index(halfway, NavVec3, last);
        return TRUE;
    }
    double share = RISER_MARGIN / ns_plan_distance(edge->a, edge->b);
    double from = first == NS_NO_INDEX ? 0 : share, to = last == NS_NO_INDEX ? 1 : 1 - share;
    *edge = (NsSegment){ns_vec3_lerp(edge->a, edge->b, from), ns_vec3_lerp(edge->a, edge->b, to)};
    return from <= to;
}

GArray *ns_godot_list_detail(const NsFaces *faces, const NsFace *face)
{
    if (face->is_level)
        return list_level_detail(faces, face);
    const NavTile *tile = face->source.tile;
    g_autoptr(GArray) detail =
        g_array_sized_new(FALSE, FALSE, sizeof(NsSegment), 2 * face->source.triangle_count);
    g_autoptr(GArray) halfway = g_array_new(FALSE, FALSE, sizeof(NavVec3));
    g_autoptr(GHashTable) risers = ns_pairs_new();
    find_risers(&face->source, risers, halfway);
    for (uint32_t i = 0; i < face->source.triangle_count; i++) {
        uint32_t vertices[3];
        nav_tile_triangle(tile, face->source.index, i, vertices);
        /* This takes each inner edge once, and those reach every vertex but the polygon's own corners. */
        for (int k = 0; k < 3; k++) {
            uint32_t a = vertices[k], b = vertices[(k + 1) % 3];
            if (a > b)
                continue;
            NsSegment edge = {nav_tile_vertex(tile, a), nav_tile_vertex(tile, b)};
            if (halfway->len == 0 || smooth_risers(risers, halfway, a, b, &edge))
                g_array_append_val(detail, edge);
        }
    }
    return face->is_piece ? ns_godot_clip_detail(faces, face, detail) : g_steal_pointer(&detail);
}
