/* Divides faces along diagonals. A long face first gets a corner halfway along its longest edge, and so does
 * its neighbour. */
#include "export/faces.h"

void ns_face_split_edge(NsFace *face, guint edge, guint vertex, GHashTable *midpoints)
{
    guint a = ns_face_get_vertex(face, edge), b = ns_face_get_vertex(face, edge + 1);
    ns_pairs_set(midpoints, MIN(a, b), MAX(a, b), vertex);
    g_array_insert_val(face->corners, edge + 1, vertex);
}

gboolean ns_face_take_midpoints(NsFace *face, GHashTable *midpoints)
{
    guint before = face->corners->len;
    for (guint k = 0; k < face->corners->len;) {
        guint a = ns_face_get_vertex(face, k), b = ns_face_get_vertex(face, k + 1);
        guint middle = ns_pairs_get(midpoints, MIN(a, b), MAX(a, b));
        if (middle == NS_NO_INDEX)
            k++;
        else
            g_array_insert_val(face->corners, k + 1, middle);
    }
    return face->corners->len > before;
}

void ns_faces_split(NsFaces *faces, guint index, guint first, guint last)
{
    NsFace *face = ns_faces_at(faces, index);
    face->is_piece = TRUE;
    NsFace piece = *face;
    piece.corners = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(guint)),
                                        &g_array_index(face->corners, guint, first), last - first + 1);
    g_array_remove_range(face->corners, first + 1, last - first - 1);
    g_array_append_val(faces->faces, piece);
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
    double length =
        ns_plan_distance(ns_face_get_corner(faces, face, edge), ns_face_get_corner(faces, face, edge + 1));
    return length * length > ns_face_get_plan_area(faces, face);
}

static void halve_edge(NsFaces *faces, NsFace *face, guint edge, GHashTable *midpoints)
{
    NavVec3 middle =
        ns_vec3_lerp(ns_face_get_corner(faces, face, edge), ns_face_get_corner(faces, face, edge + 1), 0.5);
    ns_face_split_edge(face, edge, ns_faces_add_vertex(faces, ns_face_project(face, middle)), midpoints);
}

/* Along the diagonal that leaves the thinner piece thickest, which never runs along a straight side. */
static void split(NsFaces *faces, guint index)
{
    NsFace *face = ns_faces_at(faces, index);
    guint count = face->corners->len, first = 0, last = 2;
    double whole = 2 * ns_face_get_plan_area(faces, face), best = -INFINITY;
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
    ns_faces_split(faces, index, first, last);
}

void ns_faces_divide(NsFaces *faces, guint most_corners, NsFaceTest fits, double least_edge)
{
    g_autoptr(GHashTable) midpoints = ns_pairs_new();
    guint settled = 0, known_midpoints;
    do {
        known_midpoints = g_hash_table_size(midpoints);
        for (guint i = 0; i < faces->faces->len; i++) {
            if (!ns_face_take_midpoints(ns_faces_at(faces, i), midpoints) && i < settled)
                continue;
            for (;;) {
                NsFace *face = ns_faces_at(faces, i);
                guint edge = 0;
                if (face->corners->len <= most_corners &&
                    (find_longest_edge(faces, face, &edge) <= least_edge || fits(faces, face)))
                    break;
                if (face->corners->len <= most_corners && is_long(faces, face, edge))
                    halve_edge(faces, face, edge, midpoints);
                split(faces, i);
            }
        }
        settled = faces->faces->len;
    } while (g_hash_table_size(midpoints) > known_midpoints);
}
