#include "export/faces.h"

static guint hash_pair(gconstpointer key)
{
    const guint *pair = key;
    return pair[0] * 0x9e3779b1U + pair[1];
}

static gboolean pairs_equal(gconstpointer a, gconstpointer b)
{
    return memcmp(a, b, 2 * sizeof(guint)) == 0;
}

GHashTable *ns_pairs_new(void)
{
    return g_hash_table_new_full(hash_pair, pairs_equal, g_free, NULL);
}

guint ns_pairs_get(GHashTable *pairs, guint a, guint b)
{
    const guint *entry = g_hash_table_lookup(pairs, (guint[]){a, b});
    return entry ? entry[2] : NS_NO_INDEX;
}

void ns_pairs_set(GHashTable *pairs, guint a, guint b, guint value)
{
    guint entry[] = {a, b, value};
    g_hash_table_add(pairs, g_memdup2(entry, sizeof entry));
}

typedef struct Place {
    NavVec3 position;
    guint number;
} Place;

static guint hash_place(gconstpointer key)
{
    guint64 hash = 0;
    for (int axis = 0; axis < 3; axis++) {
        double value = ns_vec3_axis(((const Place *)key)->position, axis) + 0.0; /* -0 becomes 0 */
        guint64 bits;
        memcpy(&bits, &value, sizeof bits);
        hash = (hash ^ bits ^ bits >> 32) * 0x9e3779b97f4a7c15;
    }
    return (guint)(hash >> 32);
}

static gboolean places_equal(gconstpointer a, gconstpointer b)
{
    return ns_vec3_equal(((const Place *)a)->position, ((const Place *)b)->position);
}

GHashTable *ns_places_new(void)
{
    return g_hash_table_new_full(hash_place, places_equal, g_free, NULL);
}

guint ns_places_get_number(GHashTable *places, NavVec3 position)
{
    Place place = {position, g_hash_table_size(places)};
    const Place *known = g_hash_table_lookup(places, &place);
    if (known)
        return known->number;
    g_hash_table_add(places, g_memdup2(&place, sizeof place));
    return place.number;
}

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

NsFaces *ns_faces_new(NavMesh *mesh)
{
    NsFaces *faces = g_new(NsFaces, 1);
    *faces = (NsFaces){nav_mesh_ref(mesh), g_array_new(FALSE, FALSE, sizeof(NavVec3)),
                       g_array_new(FALSE, FALSE, sizeof(NsFace)), ns_places_new()};
    g_array_set_clear_func(faces->faces, clear_face);
    for (size_t i = 0; i < nav_mesh_tile_count(mesh); i++) {
        const NavTile *tile = nav_mesh_tile(mesh, i);
        for (uint32_t polygon = 0; polygon < nav_tile_polygon_count(tile); polygon++) {
            NsFace face = {.source = {.ref = nav_polygon_ref(i, polygon), .tile = tile, .index = polygon},
                           .area = nav_tile_polygon_area_id(tile, polygon),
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

void ns_faces_free(NsFaces *faces)
{
    g_hash_table_unref(faces->numbers);
    g_array_unref(faces->faces);
    g_array_unref(faces->vertices);
    nav_mesh_unref(faces->mesh);
    g_free(faces);
}

GArray *ns_faces_list_neighbours(const NsFaces *faces)
{
    g_autoptr(GHashTable) owners = ns_pairs_new();
    for (guint i = 0; i < faces->faces->len; i++) {
        const NsFace *face = ns_faces_at(faces, i);
        for (guint k = 0; k < face->corners->len; k++)
            ns_pairs_set(owners, ns_face_get_vertex(face, k), ns_face_get_vertex(face, k + 1), i);
    }
    GArray *neighbours = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < faces->faces->len; i++) {
        const NsFace *face = ns_faces_at(faces, i);
        for (guint k = 0; k < face->corners->len; k++) {
            guint beyond = ns_pairs_get(owners, ns_face_get_vertex(face, k + 1), ns_face_get_vertex(face, k));
            g_array_append_val(neighbours, beyond);
        }
    }
    return neighbours;
}
