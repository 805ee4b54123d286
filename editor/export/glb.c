#include "export/glb.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "base/number.h"
#include "export/binary.h"
#include "navcore/base/trig.h"

enum {
    FILE_MAGIC = 0x46546C67,
    JSON_CHUNK = 0x4E4F534A,
    BINARY_CHUNK = 0x004E4942,
    HEADER_BYTES = 12,
    CHUNK_HEADER_BYTES = 8,
    UNSIGNED_INT = 5125,
    FLOAT = 5126,
    VERTEX_TARGET = 34962,
    INDEX_TARGET = 34963,
};

struct NsGlb {
    json_t *root, *scene;
    GString *buffer;
};

/* A list is made with its first item, since glTF allows no empty ones. Gives the item's index. */
static json_int_t append(json_t *object, const char *key, json_t *item)
{
    if (!json_object_get(object, key))
        json_object_set_new(object, key, json_array());
    json_t *list = json_object_get(object, key);
    json_array_append_new(list, item);
    return (json_int_t)json_array_size(list) - 1;
}

NsGlb *ns_glb_new(void)
{
    NsGlb *glb = g_new(NsGlb, 1);
    *glb = (NsGlb){json_pack("{s{ss ss} si}", "asset", "version", "2.0", "generator", "Navsmith", "scene", 0),
                   json_object(), g_string_new(NULL)};
    append(glb->root, "scenes", glb->scene);
    return glb;
}

void ns_glb_free(NsGlb *glb)
{
    json_decref(glb->root);
    g_string_free(glb->buffer, TRUE);
    g_free(glb);
}

json_t *ns_glb_add_node(NsGlb *glb, json_t *parent, const char *name, json_t *extras)
{
    json_t *node = json_pack("{so so*}", "name", ns_json_string(name), "extras", extras);
    json_t *index = json_integer(append(glb->root, "nodes", node));
    append(parent ? parent : glb->scene, parent ? "children" : "nodes", index);
    return node;
}

void ns_glb_place_node(json_t *node, NavVec3 position, NavVec3 rotation)
{
    if (!ns_vec3_equal(position, ns_vec3(0, 0, 0)))
        json_object_set_new(node, "translation", ns_json_vec3(position));
    if (ns_vec3_equal(rotation, ns_vec3(0, 0, 0)))
        return;
    /* The product of the quaternions for Y, X and Z. */
    NavVec3 half = ns_vec3_scale(rotation, ns_radians(0.5));
    NavVec3 s = {nav_sin(half.x), nav_sin(half.y), nav_sin(half.z)};
    NavVec3 c = {nav_cos(half.x), nav_cos(half.y), nav_cos(half.z)};
    json_object_set_new(node, "rotation",
                        json_pack("[ffff]", c.y * s.x * c.z + s.y * c.x * s.z,
                                  s.y * c.x * c.z - c.y * s.x * s.z, c.y * c.x * s.z - s.y * s.x * c.z,
                                  c.y * c.x * c.z + s.y * s.x * s.z));
}

static double to_linear(guint32 channel)
{
    double value = (channel & 0xff) / 255.0;
    return ns_number_tidy(value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4));
}

guint ns_glb_add_material(NsGlb *glb, const char *name, guint32 color, double opacity)
{
    json_t *material = json_pack("{so s{s[ffff] si}}", "name", ns_json_string(name), "pbrMetallicRoughness",
                                 "baseColorFactor", to_linear(color >> 16), to_linear(color >> 8),
                                 to_linear(color), opacity, "metallicFactor", 0);
    if (opacity < 1)
        json_object_set_new(material, "alphaMode", json_string("BLEND"));
    return (guint)append(glb->root, "materials", material);
}

/* For what has been put in the buffer since `start`. */
static json_int_t add_accessor(NsGlb *glb, gsize start, guint count, const char *type,
                               const NavBounds *bounds)
{
    gboolean is_index = g_str_equal(type, "SCALAR");
    json_int_t view = append(glb->root, "bufferViews",
                             json_pack("{si sI sI si}", "buffer", 0, "byteOffset", (json_int_t)start,
                                       "byteLength", (json_int_t)(glb->buffer->len - start), "target",
                                       is_index ? INDEX_TARGET : VERTEX_TARGET));
    json_t *accessor = json_pack("{sI si sI ss}", "bufferView", view, "componentType",
                                 is_index ? UNSIGNED_INT : FLOAT, "count", (json_int_t)count, "type", type);
    /* These must be exactly the floats in the buffer. */
    for (int axis = 0; bounds && axis < 3; axis++) {
        append(accessor, "min", ns_json_number((float)ns_vec3_axis(bounds->min, axis)));
        append(accessor, "max", ns_json_number((float)ns_vec3_axis(bounds->max, axis)));
    }
    return append(glb->root, "accessors", accessor);
}

/* Takes over `attributes`. */
static guint add_primitive(NsGlb *glb, const char *name, json_t *attributes, const GArray *indices,
                           NsGlbMode mode, guint material)
{
    gsize start = glb->buffer->len;
    for (guint i = 0; i < indices->len; i++)
        ns_put_u32(glb->buffer, g_array_index(indices, guint32, i));
    json_t *primitive =
        json_pack("{so sI so* si}", "attributes", attributes, "indices",
                  add_accessor(glb, start, indices->len, "SCALAR", NULL), "material",
                  material == NS_GLB_NO_MATERIAL ? NULL : json_integer(material), "mode", (int)mode);
    return (guint)append(glb->root, "meshes",
                         json_pack("{so s[o]}", "name", ns_json_string(name), "primitives", primitive));
}

guint ns_glb_add_mesh(NsGlb *glb, const char *name, const GArray *corners, NsGlbMode mode, guint material)
{
    g_autoptr(GHashTable) numbers = ns_places_new();
    g_autoptr(GArray) indices = g_array_new(FALSE, FALSE, sizeof(guint32));
    NavBounds bounds = ns_bounds_empty();
    gsize start = glb->buffer->len;
    for (guint i = 0; i < corners->len; i++) {
        NavVec3 corner = g_array_index(corners, NavVec3, i);
        guint32 known = g_hash_table_size(numbers), number = ns_places_get_number(numbers, corner);
        if (number == known) {
            ns_put_vec3(glb->buffer, corner);
            bounds = ns_bounds_add(bounds, corner);
        }
        g_array_append_val(indices, number);
    }
    json_int_t positions = add_accessor(glb, start, g_hash_table_size(numbers), "VEC3", &bounds);
    return add_primitive(glb, name, json_pack("{sI}", "POSITION", positions), indices, mode, material);
}

guint ns_glb_add_surface(NsGlb *glb, const char *name, const NsGreyboxMesh *mesh, guint material)
{
    const NsGreyboxVertex *vertices = (const NsGreyboxVertex *)mesh->vertices->data;
    guint count = mesh->vertices->len;
    NavBounds bounds = ns_bounds_empty();
    gsize start = glb->buffer->len;
    for (guint i = 0; i < count; i++) {
        ns_put_vec3(glb->buffer, vertices[i].position);
        bounds = ns_bounds_add(bounds, vertices[i].position);
    }
    json_int_t positions = add_accessor(glb, start, count, "VEC3", &bounds);
    start = glb->buffer->len;
    for (guint i = 0; i < count; i++)
        ns_put_vec3(glb->buffer, vertices[i].normal);
    json_int_t normals = add_accessor(glb, start, count, "VEC3", NULL);
    start = glb->buffer->len;
    for (guint i = 0; i < count; i++) {
        ns_put_f32(glb->buffer, vertices[i].u);
        ns_put_f32(glb->buffer, vertices[i].v);
    }
    json_t *attributes = json_pack("{sI sI sI}", "POSITION", positions, "NORMAL", normals, "TEXCOORD_0",
                                   add_accessor(glb, start, count, "VEC2", NULL));
    return add_primitive(glb, name, attributes, mesh->indices, NS_GLB_TRIANGLES, material);
}

void ns_glb_set_mesh(json_t *node, guint mesh)
{
    json_object_set_new(node, "mesh", json_integer(mesh));
}

static void put_chunk(GString *bytes, guint32 type, const GString *data)
{
    ns_put_u32(bytes, (guint32)data->len);
    ns_put_u32(bytes, type);
    ns_put_bytes(bytes, data);
}

GBytes *ns_glb_finish(NsGlb *glb, GError **error)
{
    gboolean has_buffer = glb->buffer->len > 0;
    if (has_buffer)
        append(glb->root, "buffers", json_pack("{sI}", "byteLength", (json_int_t)glb->buffer->len));
    g_autoptr(GString) text = g_string_new(NULL);
    ns_json_append(text, glb->root);
    while (text->len % 4)
        g_string_append_c(text, ' ');
    guint64 size = (guint64)HEADER_BYTES + CHUNK_HEADER_BYTES + text->len +
                   (has_buffer ? CHUNK_HEADER_BYTES + glb->buffer->len : 0);
    if (size > G_MAXUINT32) {
        g_set_error_literal(error, NS_ERROR, NS_ERROR_LIMIT,
                            _("the file would be over glTF's limit of 4 GB"));
        return NULL;
    }
    GString *bytes = g_string_sized_new(size);
    ns_put_u32(bytes, FILE_MAGIC);
    ns_put_u32(bytes, 2);
    ns_put_u32(bytes, (guint32)size);
    put_chunk(bytes, JSON_CHUNK, text);
    if (has_buffer)
        put_chunk(bytes, BINARY_CHUNK, glb->buffer);
    return g_string_free_to_bytes(bytes);
}
