/* glTF 2: the container, the version and the extensions. */
#include "import/child/gltf.h"

#include <string.h>

#include "import/child/scene.h"

enum {
    GLB_HEADER_SIZE = 12,
    GLB_CHUNK_HEADER_SIZE = 8
};

static guint32 read_u32(const guint8 *data)
{
    guint32 value;
    memcpy(&value, data, sizeof value);
    return GUINT32_FROM_LE(value);
}

/* Returns the JSON chunk. */
static GBytes *split_glb(NsGltf *gltf, GBytes *bytes)
{
    gsize size;
    const guint8 *data = g_bytes_get_data(bytes, &size);
    if (size >= GLB_HEADER_SIZE && read_u32(data + 4) == 1)
        ns_refuse(NS_IMPORT_ERROR_UNSUPPORTED, "glTF 1 is not supported; export it as glTF 2");
    if (size < GLB_HEADER_SIZE || read_u32(data + 4) != 2)
        ns_refuse(NS_IMPORT_ERROR_INVALID, "its GLB header is damaged");
    gsize end = read_u32(data + 8);
    if (end > size)
        ns_refuse(NS_IMPORT_ERROR_INVALID, "it is cut short: %zu bytes of %zu", size, end);

    GBytes *json = NULL;
    for (gsize at = GLB_HEADER_SIZE; at + GLB_CHUNK_HEADER_SIZE <= end;) {
        gsize length = read_u32(data + at);
        const guint8 *type = data + at + 4;
        at += GLB_CHUNK_HEADER_SIZE;
        if (length > end - at)
            ns_refuse(NS_IMPORT_ERROR_INVALID, "a GLB chunk runs past the end of the file");
        /* Some exporters pad the JSON with zeros instead of spaces. */
        if (!json && memcmp(type, "JSON", 4) == 0)
            json = g_bytes_new_from_bytes(bytes, at, strnlen((const char *)data + at, length));
        else if (!gltf->binary_chunk && memcmp(type, "BIN", 4) == 0)
            gltf->binary_chunk = g_bytes_new_from_bytes(bytes, at, length);
        at += length;
    }
    if (!json)
        ns_refuse(NS_IMPORT_ERROR_INVALID, "it has no JSON chunk");
    return json;
}

static json_t *parse_json(GBytes *bytes, gboolean has_lines)
{
    g_autofree char *text = ns_scene_decode_text(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    g_autofree char *valid = g_utf8_make_valid(text, -1); /* a name in a legacy encoding is no fault */
    json_set_alloc_funcs(g_malloc, g_free);
    json_error_t error;
    json_t *root = json_loads(valid, JSON_DECODE_INT_AS_REAL, &error);
    if (!root)
        ns_refuse_line(NS_IMPORT_ERROR_INVALID, has_lines ? MAX(error.line, 0) : 0,
                       "its JSON is not valid: %s", error.text);
    return root;
}

static void check_version(const json_t *root)
{
    const char *version = ns_gltf_get_string(json_object_get(root, "asset"), "version");
    if (*version == '\0')
        ns_refuse(NS_IMPORT_ERROR_INVALID, "it is not glTF: it has no asset.version");
    if (!g_str_has_prefix(version, "2.") && !g_str_equal(version, "2"))
        ns_refuse(NS_IMPORT_ERROR_UNSUPPORTED, "glTF %s is not supported; export it as glTF 2", version);
}

static gboolean can_read_extension(const char *name)
{
    static const char *const read[] = {"KHR_mesh_quantization",
                                       "EXT_meshopt_compression",
                                       "KHR_meshopt_compression",
                                       "KHR_draco_mesh_compression",
                                       "EXT_mesh_gpu_instancing",
                                       "KHR_node_visibility",
                                       NULL};
    /* These families, of any vendor, leave the triangles of a scene at rest as they are. */
    static const char *const harmless[] = {
        /* Looks and sound */
        "materials_", "texture_", "textures_", "image_", "packing_", "lights_", "lightmap", "environment_",
        "technique", "blend", "primitive_outline", "audio",
        /* What happens at run time */
        "animation", "interactivity", "node_hoverability", "node_selectability", "physics_", "collider",
        "collision_shapes", "implicit_shapes", "articulations",
        /* Metadata. The node that lists levels of detail is itself the finest */
        "xmp", "structural_metadata", "feature_metadata", "mesh_features", "instance_features",
        "mesh_manifold", "single_root", "lod"};
    const char *after_vendor = strchr(name, '_');
    for (gsize i = 0; after_vendor && i < G_N_ELEMENTS(harmless); i++) {
        if (g_str_has_prefix(after_vendor + 1, harmless[i]))
            return TRUE;
    }
    return g_strv_contains(read, name);
}

static void check_extensions(const json_t *root)
{
    const json_t *required = ns_gltf_get_array(root, "extensionsRequired");
    for (gsize i = 0; i < json_array_size(required); i++) {
        const char *name = json_string_value(json_array_get(required, i));
        if (name && !can_read_extension(name))
            ns_refuse(NS_IMPORT_ERROR_UNSUPPORTED,
                      "it needs the glTF extension %s, which is not supported; export it without that", name);
    }
}

void ns_read_gltf(NsScene *scene, GBytes *bytes, const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GHashTable) loaded = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_bytes_unref);
    NsGltf gltf = {.scene = scene, .folder = folder, .loaded = loaded};
    gboolean is_glb = g_bytes_get_size(bytes) >= 4 && memcmp(g_bytes_get_data(bytes, NULL), "glTF", 4) == 0;
    g_autoptr(GBytes) json = is_glb ? split_glb(&gltf, bytes) : g_bytes_ref(bytes);
    gltf.root = parse_json(json, !is_glb);
    check_version(gltf.root);
    check_extensions(gltf.root);
    ns_gltf_add_nodes(&gltf);
    json_decref(gltf.root);
    g_bytes_unref(gltf.binary_chunk);
}
