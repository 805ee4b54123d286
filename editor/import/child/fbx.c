/* FBX. Assimp parses it; units, axes and triangulation are ours, because it gets those wrong. */
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/material.h>
#include <assimp/scene.h>
#include <string.h>

#include "import/child/output.h"
#include "import/child/scene.h"

typedef struct Reader {
    NsScene *scene;
    const struct aiScene *source;
    double unit;        /* in metres */
    GHashTable *meshes; /* a node's list of Assimp's meshes, as GBytes → the scene's mesh */
} Reader;

static double get_setting(const struct aiMetadata *settings, const char *key, double fallback)
{
    for (unsigned i = 0; settings && i < settings->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &settings->mValues[i];
        if (!g_str_equal(settings->mKeys[i].data, key))
            continue;
        if (entry->mType == AI_BOOL)
            return *(const guint8 *)entry->mData;
        if (entry->mType == AI_INT32)
            return *(const int32_t *)entry->mData;
        if (entry->mType == AI_FLOAT)
            return *(const float *)entry->mData;
        if (entry->mType == AI_DOUBLE)
            return *(const double *)entry->mData;
    }
    return fallback;
}

static const char *get_text(const struct aiMetadata *settings, const char *key)
{
    for (unsigned i = 0; settings && i < settings->mNumProperties; i++)
        if (g_str_equal(settings->mKeys[i].data, key) && settings->mValues[i].mType == AI_AISTRING)
            return ((const struct aiString *)settings->mValues[i].mData)->data;
    return NULL;
}

static void read_custom_properties(NsScene *scene, uint32_t node, const struct aiMetadata *properties)
{
    double number = get_setting(properties, "navsmith_static", NAN);
    const char *is_static = number != 0 ? "true" : "false";
    ns_scene_mark_by_extras(scene, node, isnan(number) ? get_text(properties, "navsmith_static") : is_static,
                            get_text(properties, "navsmith_area"));
}

static NsTransform read_axes(const struct aiScene *source)
{
    static const char *const keys[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    NsTransform to_y_up = {0};
    for (int row = 0; row < 3; row++) {
        double axis = get_setting(source->mMetaData, keys[row][0], row);
        if (axis >= 0 && axis < 3)
            to_y_up.m[row][(int)axis] = get_setting(source->mMetaData, keys[row][1], 1) < 0 ? -1 : 1;
    }
    if (ns_transform_determinant(&to_y_up) == 0)
        ns_refuse(NS_IMPORT_ERROR_INVALID,
                  "its UpAxis, FrontAxis and CoordAxis are not three different axes");
    return to_y_up;
}

static GQuark get_material(const Reader *reader, const struct aiMesh *mesh)
{
    struct aiString name;
    if (mesh->mMaterialIndex >= reader->source->mNumMaterials ||
        aiGetMaterialString(reader->source->mMaterials[mesh->mMaterialIndex], AI_MATKEY_NAME, &name) !=
            aiReturn_SUCCESS ||
        g_str_equal(name.data, AI_DEFAULT_MATERIAL_NAME))
        return 0;
    return g_quark_from_string(name.data);
}

static void add_faces(const Reader *reader, const struct aiMesh *mesh, NsSoup *soup)
{
    uint32_t first = soup->positions->len;
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        struct aiVector3D vertex = mesh->mVertices[i];
        NavVec3 position = ns_vec3_scale(ns_vec3(vertex.x, vertex.y, vertex.z), reader->unit);
        g_array_append_val(soup->positions, position);
    }
    GQuark material = get_material(reader, mesh);
    for (unsigned i = 0; i < mesh->mNumFaces; i++) {
        const struct aiFace *face = &mesh->mFaces[i];
        if (face->mNumIndices < 3)
            continue;
        g_autofree uint32_t *corners = g_new(uint32_t, face->mNumIndices);
        for (unsigned k = 0; k < face->mNumIndices; k++) {
            if (face->mIndices[k] >= mesh->mNumVertices)
                ns_refuse(NS_IMPORT_ERROR_INVALID, "a face uses a vertex that does not exist");
            corners[k] = first + face->mIndices[k];
        }
        ns_soup_add_face(soup, corners, face->mNumIndices, material, 0);
    }
}

/* Assimp splits a mesh by material. This joins it again, once however many nodes place it. */
static uint32_t get_mesh(Reader *reader, const struct aiNode *node)
{
    if (node->mNumMeshes == 0)
        return NS_MODEL_NONE;
    g_autoptr(GBytes) key = g_bytes_new(node->mMeshes, node->mNumMeshes * sizeof *node->mMeshes);
    gpointer known;
    if (g_hash_table_lookup_extended(reader->meshes, key, NULL, &known))
        return GPOINTER_TO_UINT(known);
    g_autoptr(NsSoup) soup = ns_soup_new();
    for (unsigned i = 0; i < node->mNumMeshes; i++)
        add_faces(reader, reader->source->mMeshes[node->mMeshes[i]], soup);
    uint32_t mesh = ns_scene_add_soup(reader->scene, soup);
    g_hash_table_insert(reader->meshes, g_steal_pointer(&key), GUINT_TO_POINTER(mesh));
    return mesh;
}

static gboolean is_visible(const struct aiNode *node, gboolean parent_is_visible)
{
    return get_setting(node->mMetaData, "Visibility", 1) != 0 &&
           (parent_is_visible || get_setting(node->mMetaData, "Visibility Inheritance", 1) == 0);
}

/* Assimp spells pivots out as chains of extra nodes. `chain` carries those down to the node they belong to.
 */
static void add_children(Reader *reader, const struct aiNode *node, uint32_t parent, NsTransform chain,
                         gboolean parent_is_visible)
{
    for (unsigned i = 0; i < node->mNumChildren; i++) {
        const struct aiNode *child = node->mChildren[i];
        const struct aiMatrix4x4 *m = &child->mTransformation;
        NsTransform own = {{{m->a1, m->a2, m->a3, m->a4 * reader->unit},
                            {m->b1, m->b2, m->b3, m->b4 * reader->unit},
                            {m->c1, m->c2, m->c3, m->c4 * reader->unit}}};
        NsTransform local = ns_transform_multiply(&chain, &own);
        if (child->mNumMeshes == 0 && strstr(child->mName.data, "_$AssimpFbx$_")) {
            add_children(reader, child, parent, local, parent_is_visible);
        } else {
            uint32_t mesh = get_mesh(reader, child);
            gboolean visible = is_visible(child, parent_is_visible);
            /* "Show" hides a node's own mesh, and not its children. */
            uint32_t added = ns_scene_add_node(reader->scene, child->mName.data, parent, mesh, local,
                                               !visible || get_setting(child->mMetaData, "Show", 1) == 0);
            read_custom_properties(reader->scene, added, child->mMetaData);
            add_children(reader, child, added, NS_SCENE_IDENTITY, visible);
        }
    }
}

/* Takes over `bytes`. */
static const struct aiScene *parse(GBytes *bytes)
{
    static const char *const unused[] = {AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS,
                                         AI_CONFIG_IMPORT_FBX_READ_CAMERAS, AI_CONFIG_IMPORT_FBX_READ_LIGHTS,
                                         AI_CONFIG_IMPORT_FBX_READ_TEXTURES};
    static const char binary_mark[] = "Kaydara FBX Binary";
    gsize size;
    g_autofree char *data = g_bytes_unref_to_data(bytes, &size);
    gboolean is_binary = size >= sizeof binary_mark && memcmp(data, binary_mark, strlen(binary_mark)) == 0;
    if (!is_binary) {
        g_autofree char *encoded = data;
        data = ns_scene_decode_text(encoded, size);
        size = strlen(data);
    }
    ns_fbx_retype_visibility(data, size, is_binary);

    struct aiPropertyStore *properties = aiCreatePropertyStore();
    for (gsize i = 0; i < G_N_ELEMENTS(unused); i++)
        aiSetImportPropertyInteger(properties, unused[i], 0);
    const struct aiScene *source = aiImportFileFromMemoryWithProperties(data, size, 0, "fbx", properties);
    aiReleasePropertyStore(properties);
    if (source)
        return source;
    const char *cause = aiGetErrorString();
    if (strstr(cause, "bad_alloc"))
        ns_refuse_no_memory();
    if (strstr(cause, "old format version"))
        ns_refuse(NS_IMPORT_ERROR_UNSUPPORTED, "FBX 6 and older are not supported; export FBX 2011 or newer");
    ns_refuse(NS_IMPORT_ERROR_INVALID, "it is not a valid FBX file: %s", cause);
}

void ns_read_fbx(NsScene *scene, GBytes *bytes)
{
    const struct aiScene *source = parse(bytes);
    g_autoptr(GHashTable) meshes =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    Reader reader = {scene, source, get_setting(source->mMetaData, "UnitScaleFactor", 1) / 100, meshes};
    if (!(reader.unit > 0 && isfinite(reader.unit)))
        ns_refuse(NS_IMPORT_ERROR_INVALID, "its UnitScaleFactor is not a positive number");
    ns_scene_set_axes(scene, read_axes(source));
    /* The root is Assimp's own. Newer versions put the axes and the unit in it, which would count twice. */
    if (source->mRootNode)
        add_children(&reader, source->mRootNode, NS_MODEL_NONE, NS_SCENE_IDENTITY, TRUE);
    aiReleaseImport(source);
}
