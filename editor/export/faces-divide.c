/* Divides faces along diagonals. A long face first gets a corner halfway along its longest edge, and so does
 * its neighbour. */
#include "export/faces.h"

void ns_face_split_edge(NsFace *face, guint edge, guint vertex, GHashTable *midpoints)
{
    guint a = ns_face_get_vertex(face, edge), b = ns_face_get_vertex(face, edge + 1);
    ns_pairs_set(midpoints, MIN(a, b), MAX(a, b), vertex);
    g_array_insert_val(face->corners, edge + 1, vertex);
}

void ns_face_split_edge_at(NsFaces *faces, NsFace *face, guint edge, double share, GHashTable *midpoints)
{
    NavVec3 point =
        ns_vec3_lerp(ns_face_get_corner(faces, face, edge), ns_face_get_corner(faces, face, edge + 1), share);
    ns_face_split_edge(face, edge, ns_faces_add_vertex(faces, ns_face_project(face, point)), midpoints);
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

guint ns_corner_choices_insert(NsCornerChoice *best, guint count, guint capacity, NsCornerChoice next)
{
    guint at = count;
    for (; at > 0 && best[at - 1].merit < next.merit; at--)
        if (at < capacity)
            best[at] = best[at - 1];
    if (at < capacity)
        best[at] = next;
    return MIN(count + 1, capacity);
}

guint ns_face_rank_diagonals(const NsFaces *faces, const NsFace *face, double least_width,
                             NsCornerChoice *best, guint capacity)
{
    guint count = face->corners->len, found = 0;
    double whole = 2 * ns_face_get_plan_area(faces, face);
    for (guint first = 0; first + 2 < count; first++) {
        NavVec3 start = ns_face_get_corner(faces, face, first);
        double part = 0;
        for (guint last = first + 2; last < count - (first == 0); last++) {
            NavVec3 end = ns_face_get_corner(faces, face, last);
            part += ns_plan_turn(start, ns_face_get_corner(faces, face, last - 1), end);
            double width = MIN(part, whole - part) / ns_plan_distance(start, end);
            if (width > least_width)
                found = ns_corner_choices_insert(best, found, capacity, (NsCornerChoice){first, last, width});
        }
    }
    return found;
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
                if (face->corners->len <= most_corners) {
                    guint edge = 0;
                    double longest = find_longest_edge(faces, face, &edge);
                    if (longest <= least_edge || fits(faces, face))
                        break;
                    /* Where an edge runs most of the way across the face, diagonals alone would make slivers.
                     */
                    if (longest * longest > ns_face_get_plan_area(faces, face))
                        ns_face_split_edge_at(faces, face, edge, 0.5, midpoints);
                }
                NsCornerChoice diagonal = {0, 2, 0};
                ns_face_rank_diagonals(faces, face, -INFINITY, &diagonal, 1);
                ns_faces_split(faces, i, diagonal.first, diagonal.last);
            }
        }
        settled = faces->faces->len;
    } while (g_hash_table_size(midpoints) > known_midpoints);
}
