#include "export/faces.h"

guint ns_faces_add_vertex(NsFaces *faces, NavVec3 position)
{
    guint number = ns_places_get_number(faces->numbers, position);
    if (number == faces->vertices->len)
        g_array_append_val(faces->vertices, position);
    return number;
}

static void clear_face(gpointer face)
{
    g_array_unref(((NsFace *)face)->corners);
}

static NsFaces *new_empty(NavMesh *mesh)
{
    NsFaces *faces = g_new(NsFaces, 1);
    *faces = (NsFaces){nav_mesh_ref(mesh), g_array_new(FALSE, FALSE, sizeof(NavVec3)),
                       g_array_new(FALSE, FALSE, sizeof(NsFace)), ns_places_new()};
    g_array_set_clear_func(faces->faces, clear_face);
    return faces;
}

NsFaces *ns_faces_new(NavMesh *mesh)
{
    NsFaces *faces = new_empty(mesh);
    for (size_t i = 0; i < nav_mesh_tile_count(mesh); i++) {
        const NavTile *tile = nav_mesh_tile(mesh, i);
        for (uint32_t polygon = 0; polygon < nav_tile_polygon_count(tile); polygon++) {
            NsFace face = {.source = ns_mesh_get_polygon(mesh, nav_polygon_ref(i, polygon)),
                           .area = nav_tile_polygon_area_id(tile, polygon),
                           .is_crouched = nav_tile_polygon_is_crouched(tile, polygon),
                           .corners = g_array_new(FALSE, FALSE, sizeof(guint))};
            for (uint32_t k = 0; k < nav_tile_corner_count(tile, polygon); k++) {
                guint vertex = ns_faces_add_vertex(faces, ns_polygon_get_corner(&face.source, k));
                g_array_append_val(face.corners, vertex);
            }
            g_array_append_val(faces->faces, face);
        }
    }
    return faces;
}

NsFaces *ns_faces_copy(const NsFaces *faces)
{
    NsFaces *copy = new_empty(faces->mesh);
    for (guint i = 0; i < faces->vertices->len; i++)
        ns_faces_add_vertex(copy, g_array_index(faces->vertices, NavVec3, i));
    g_array_append_vals(copy->faces, faces->faces->data, faces->faces->len);
    for (guint i = 0; i < faces->faces->len; i++)
        ns_faces_at(copy, i)->corners = g_array_copy(ns_faces_at(faces, i)->corners);
    return copy;
}

void ns_faces_free(NsFaces *faces)
{
    g_hash_table_unref(faces->numbers);
    g_array_unref(faces->faces);
    g_array_unref(faces->vertices);
    nav_mesh_unref(faces->mesh);
    g_free(faces);
}

void ns_face_rotate(NsFace *face, guint first)
{
    for (guint k = 0; k < first; k++)
        g_array_append_vals(face->corners, (guint[]){ns_face_get_vertex(face, k)}, 1);
    g_array_remove_range(face->corners, 0, first);
}

void ns_face_own_edges(GHashTable *owners, const NsFace *face, guint index)
{
    for (guint k = 0; k < face->corners->len; k++)
        ns_pairs_set(owners, ns_face_get_vertex(face, k), ns_face_get_vertex(face, k + 1), index);
}

guint ns_face_find_beyond(GHashTable *owners, const NsFace *face, guint edge)
{
    return ns_pairs_get(owners, ns_face_get_vertex(face, edge + 1), ns_face_get_vertex(face, edge));
}

GHashTable *ns_faces_map_edges(const NsFaces *faces)
{
    GHashTable *owners = ns_pairs_new();
    for (guint i = 0; i < faces->faces->len; i++)
        ns_face_own_edges(owners, ns_faces_at(faces, i), i);
    return owners;
}
