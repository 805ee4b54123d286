/* Joins faces on level ground, which the bake parts at every seam between its tiles. */
#include "export/faces.h"

/* In metres. In floats, the closest point of a much longer triangle can be far off. */
#define MOST_EXTENT 90.0

static gboolean is_level(const NsFace *face)
{
    double height = ns_polygon_get_corner(&face->source, 0).y;
    for (uint32_t i = 0; i < face->source.triangle_count; i++) {
        NavVec3 corners[3];
        ns_polygon_get_triangle(&face->source, i, corners);
        if (corners[0].y != height || corners[1].y != height || corners[2].y != height)
            return FALSE;
    }
    return TRUE;
}

/* Takes in the face beyond an edge, if the two are convex and small enough together. */
static gboolean join(NsFaces *faces, GHashTable *owners, guint index, guint edge)
{
    NsFace *face = ns_faces_at(faces, index);
    guint beyond = ns_face_find_beyond(owners, face, edge), count = face->corners->len, shared = 1;
    NsFace *other = beyond == NS_NO_INDEX ? NULL : ns_faces_at(faces, beyond);
    if (!other || !other->is_level || !ns_faces_share_region(face, other) ||
        ns_face_find_beyond(owners, face, edge + count - 1) == beyond)
        return FALSE;
    while (ns_face_find_beyond(owners, face, edge + shared) == beyond)
        shared++;
    guint start = ns_face_find_corner(other, ns_face_get_vertex(face, edge)),
          added = other->corners->len - shared - 1;
    if (ns_corner_get_bulge(ns_face_get_corner(faces, face, edge + count - 1),
                            ns_face_get_corner(faces, face, edge),
                            ns_face_get_corner(faces, other, start + 1)) < -NS_ON_LINE / 2 ||
        ns_corner_get_bulge(ns_face_get_corner(faces, other, start + added),
                            ns_face_get_corner(faces, face, edge + shared),
                            ns_face_get_corner(faces, face, edge + shared + 1)) < -NS_ON_LINE / 2)
        return FALSE;
    NavVec3 size =
        ns_bounds_size(ns_bounds_union(ns_face_get_bounds(faces, face), ns_face_get_bounds(faces, other)));
    if (MAX(size.x, size.z) > MOST_EXTENT)
        return FALSE;
    ns_face_own_edges(owners, other, index);
    ns_face_rotate(face, edge);
    ns_face_rotate(other, start);
    g_array_remove_range(face->corners, 1, shared - 1);
    g_array_insert_vals(face->corners, 1, &g_array_index(other->corners, guint, 1), added);
    g_array_set_size(other->corners, 0);
    return TRUE;
}

static void remove_corner(GHashTable *owners, NsFaces *faces, guint index, guint vertex)
{
    NsFace *face = ns_faces_at(faces, index);
    guint corner = ns_face_find_corner(face, vertex);
    ns_pairs_set(owners, ns_face_get_vertex(face, corner + face->corners->len - 1),
                 ns_face_get_vertex(face, corner + 1), index);
    g_array_remove_index(face->corners, corner);
}

/* Two faces that share several edges in line would make a path keep to one of them. */
static void remove_spare_corners(NsFaces *faces, GHashTable *owners, guint index)
{
    const NsFace *face = ns_faces_at(faces, index);
    for (guint k = face->corners->len; k > 0 && face->corners->len > 3; k--) {
        guint beyond = ns_face_find_beyond(owners, face, k), vertex = ns_face_get_vertex(face, k);
        if (beyond == NS_NO_INDEX || beyond != ns_face_find_beyond(owners, face, k - 1) ||
            !ns_faces_at(faces, beyond)->is_level || ns_faces_at(faces, beyond)->corners->len <= 3)
            continue;
        remove_corner(owners, faces, index, vertex);
        remove_corner(owners, faces, beyond, vertex);
    }
}

void ns_faces_join_level(NsFaces *faces)
{
    g_autoptr(GHashTable) owners = ns_pairs_new();
    for (guint i = 0; i < faces->faces->len; i++) {
        NsFace *face = ns_faces_at(faces, i);
        face->is_level = is_level(face);
        if (face->is_level)
            ns_face_own_edges(owners, face, i);
    }
    for (gboolean has_joined = TRUE; has_joined;) {
        has_joined = FALSE;
        for (guint i = 0; i < faces->faces->len; i++) {
            const NsFace *face = ns_faces_at(faces, i);
            for (guint k = 0; face->is_level && k < face->corners->len;) {
                gboolean is_joined = join(faces, owners, i, k);
                has_joined |= is_joined;
                k = is_joined ? 0 : k + 1;
            }
        }
    }
    for (guint i = 0; i < faces->faces->len; i++)
        if (ns_faces_at(faces, i)->is_level)
            remove_spare_corners(faces, owners, i);
    for (guint i = faces->faces->len; i-- > 0;)
        if (ns_faces_at(faces, i)->corners->len == 0)
            g_array_remove_index_fast(faces->faces, i);
}
