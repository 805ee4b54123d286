/* Divides faces along diagonals. A long face first gets a corner halfway along its longest edge, and so does
 * its neighbour, since no engine joins faces at a T-junction. */
#include "export/faces.h"

/* In metres. The vertices along an edge are rounded, so they miss its line by a little. */
#define ON_LINE 1e-4

/* Keeps what is on the inner side of the edge from `a` to `b`. */
static void clip(GArray *ring, NavVec3 a, NavVec3 b)
{
    guint count = ring->len;
    double margin = ON_LINE * ns_plan_distance(a, b);
    gboolean reaches_in = FALSE;
    for (guint i = 0; i < count; i++) {
        NavVec3 from = g_array_index(ring, NavVec3, i), to = g_array_index(ring, NavVec3, (i + 1) % count);
        double here = ns_plan_turn(a, b, from), next = ns_plan_turn(a, b, to);
        reaches_in |= here > margin;
        if (here >= -margin)
            g_array_append_val(ring, from);
        if (MIN(here, next) < -margin && MAX(here, next) > margin) {
            NavVec3 crossing = ns_vec3_lerp(from, to, here / (here - next));
            g_array_append_val(ring, crossing);
        }
    }
    g_array_remove_range(ring, 0, reaches_in ? count : ring->len);
}

static void add_fan(GArray *triangles, const GArray *ring)
{
    for (guint i = 2; i < ring->len; i++) {
        g_array_append_vals(triangles, ring->data, 1);
        g_array_append_vals(triangles, &g_array_index(ring, NavVec3, i - 1), 2);
    }
}

GArray *ns_face_list_ground(const NsFaces *faces, const NsFace *face)
{
    GArray *triangles = g_array_new(FALSE, FALSE, sizeof(NavVec3));
    g_autoptr(GArray) ring = g_array_new(FALSE, FALSE, sizeof(NavVec3));
    for (uint32_t i = 0; i < nav_tile_triangle_count(face->source.tile, face->source.index); i++) {
        ns_polygon_get_triangle(&face->source, i, (NavVec3 *)g_array_set_size(ring, 3)->data);
        for (guint k = 0; face->is_piece && ring->len > 0 && k < face->corners->len; k++)
            clip(ring, ns_face_get_corner(faces, face, k), ns_face_get_corner(faces, face, k + 1));
        add_fan(triangles, ring);
    }
    if (triangles->len == 0) {
        g_array_set_size(ring, face->corners->len);
        for (guint k = 0; k < face->corners->len; k++)
            g_array_index(ring, NavVec3, k) = ns_face_get_corner(faces, face, k);
        add_fan(triangles, ring);
    }
    return triangles;
}

/* Takes the corners that have been put on its edges, and says whether there were any. */
static gboolean take_middles(NsFace *face, GHashTable *middles)
{
    guint before = face->corners->len;
    for (guint k = 0; k < face->corners->len;) {
        guint a = ns_face_get_vertex(face, k), b = ns_face_get_vertex(face, k + 1);
        guint middle = ns_pairs_get(middles, MIN(a, b), MAX(a, b));
        if (middle == NS_NO_INDEX)
            k++;
        else
            g_array_insert_val(face->corners, k + 1, middle);
    }
    return face->corners->len > before;
}

static double find_longest_edge(const NsFaces *faces, const NsFace *face, guint *edge)
{
    double longest = 0;
    for (guint k = 0; k < face->corners->len; k++) {
        double length =
            ns_plan_distance(ns_face_get_corner(faces, face, k), ns_face_get_corner(faces, face, k + 1));
        if (length > longest) {
            longest = length;
            *edge = k;
        }
    }
    return longest;
}

/* Whether that edge runs most of the way across the face, so that diagonals alone would make slivers. */
static gboolean is_long(const NsFaces *faces, const NsFace *face, guint edge)
{
    NavVec3 start = ns_face_get_corner(faces, face, edge), end = ns_face_get_corner(faces, face, edge + 1);
    double area = 0, length = ns_plan_distance(start, end);
    for (guint k = 2; k < face->corners->len; k++)
        area += ns_plan_turn(start, ns_face_get_corner(faces, face, edge + k - 1),
                             ns_face_get_corner(faces, face, edge + k)) /
                2;
    return length * length > area;
}

static void halve_edge(NsFaces *faces, NsFace *face, guint edge, GHashTable *middles)
{
    guint a = ns_face_get_vertex(face, edge), b = ns_face_get_vertex(face, edge + 1);
    NavVec3 middle =
        ns_vec3_lerp(ns_face_get_corner(faces, face, edge), ns_face_get_corner(faces, face, edge + 1), 0.5);
    /* The straight edge may pass far above or below the ground, so the nearest point in 3D will not do. */
    double best = -INFINITY;
    for (uint32_t i = 0; i < nav_tile_triangle_count(face->source.tile, face->source.index); i++) {
        NavVec3 corners[3];
        ns_polygon_get_triangle(&face->source, i, corners);
        double height, depth = ns_triangle_get_height(corners, middle, &height);
        if (depth > best) {
            best = depth;
            middle.y = height;
        }
    }
    ns_pairs_set(middles, MIN(a, b), MAX(a, b), ns_faces_add_vertex(faces, middle));
    take_middles(face, middles);
}

/* Along the diagonal that leaves the thinner piece thickest, which never runs along a straight side. */
static void split(NsFaces *faces, guint index)
{
    NsFace *face = ns_faces_at(faces, index);
    guint count = face->corners->len, first = 0, last = 2;
    double whole = 0, best = -INFINITY;
    for (guint k = 2; k < count; k++)
        whole += ns_plan_turn(ns_face_get_corner(faces, face, 0), ns_face_get_corner(faces, face, k - 1),
                              ns_face_get_corner(faces, face, k));
    for (guint from = 0; from + 2 < count; from++) {
        NavVec3 start = ns_face_get_corner(faces, face, from);
        double part = 0;
        for (guint to = from + 2; to < count - (from == 0); to++) {
            NavVec3 end = ns_face_get_corner(faces, face, to);
            part += ns_plan_turn(start, ns_face_get_corner(faces, face, to - 1), end);
            double thickness = MIN(part, whole - part) / ns_plan_distance(start, end);
            if (thickness > best) {
                best = thickness;
                first = from;
                last = to;
            }
        }
    }
    face->is_piece = TRUE;
    NsFace piece = *face;
    piece.corners = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(guint)),
                                        &g_array_index(face->corners, guint, first), last - first + 1);
    g_array_remove_range(face->corners, first + 1, last - first - 1);
    g_array_append_val(faces->faces, piece);
}

void ns_faces_divide(NsFaces *faces, guint most_corners, NsFaceTest fits, double least_edge)
{
    g_autoptr(GHashTable) middles = ns_pairs_new();
    guint settled = 0, known_middles;
    do {
        known_middles = g_hash_table_size(middles);
        for (guint i = 0; i < faces->faces->len; i++) {
            if (!take_middles(ns_faces_at(faces, i), middles) && i < settled)
                continue;
            for (;;) {
                NsFace *face = ns_faces_at(faces, i);
                guint edge = 0;
                if (face->corners->len <= most_corners &&
                    (find_longest_edge(faces, face, &edge) <= least_edge || fits(faces, face)))
                    break;
                if (face->corners->len <= most_corners && is_long(faces, face, edge))
                    halve_edge(faces, face, edge, middles);
                split(faces, i);
            }
        }
        settled = faces->faces->len;
    } while (g_hash_table_size(middles) > known_middles);
}

double ns_triangle_get_height(const NavVec3 corners[3], NavVec3 point, double *height)
{
    double whole = ns_plan_turn(corners[0], corners[1], corners[2]), depth = INFINITY, sum = 0, weighed = 0;
    *height = corners[0].y;
    if (whole <= 0)
        return -INFINITY;
    for (int k = 0; k < 3; k++) {
        NavVec3 a = corners[(k + 1) % 3], b = corners[(k + 2) % 3];
        double weight = ns_plan_turn(a, b, point);
        depth = fmin(depth, weight / ns_plan_distance(a, b));
        sum += fmax(weight, 0);
        weighed += fmax(weight, 0) * corners[k].y;
    }
    *height = weighed / sum;
    return depth;
}
