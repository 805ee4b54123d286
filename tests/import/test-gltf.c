#include <meshoptimizer.h>
#include <string.h>

#include "base/files.h"
#include "support.h"

/* JSON is written with single quotes here. Accessor and buffer view i hold the document's i-th array. */
#define MESH "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}]"
#define NODE "'nodes': [{'mesh': 0}]"
#define PRIMITIVE(keys) NODE ", 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, " keys "}]}]"
#define FLOATS(type, count) "'componentType': 5126, 'type': '" type "', 'count': " #count
#define BYTES(type, count) "'componentType': 5121, 'type': '" type "', 'count': " #count

typedef struct Document {
    GByteArray *buffer;
    GString *views;
    GString *accessors;
    int count;
} Document;

/* One square metre, facing up. */
static const float triangle[] = {0, 0, 0, 0, 0, 2, 1, 0, 0};

static void free_document(Document *document)
{
    g_byte_array_unref(document->buffer);
    g_string_free(document->views, TRUE);
    g_string_free(document->accessors, TRUE);
    g_free(document);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Document, free_document)

static void add_view(Document *document, const void *data, gsize size, const char *view_keys,
                     const char *accessor_keys)
{
    const char *comma = document->count > 0 ? "," : "";
    g_string_append_printf(document->views, "%s{%s 'buffer': 0, 'byteOffset': %u, 'byteLength': %zu}", comma,
                           view_keys, document->buffer->len, size);
    g_string_append_printf(document->accessors, "%s{'bufferView': %d, %s}", comma, document->count++,
                           accessor_keys);
    g_byte_array_append(document->buffer, data, size);
}

#define ADD(document, array, accessor_keys) add_view(document, array, sizeof(array), "", accessor_keys)

static Document *new_document(void)
{
    Document *document = g_new(Document, 1);
    *document = (Document){g_byte_array_new(), g_string_new(""), g_string_new(""), 0};
    return document;
}

static Document *new_triangle(void)
{
    Document *document = new_document();
    ADD(document, triangle, FLOATS("VEC3", 3));
    return document;
}

static char *to_json(const Document *document, const char *buffer_keys, const char *keys)
{
    return g_strdelimit(g_strdup_printf("{'asset': {'version': '2.0'}, 'buffers': [{%s}],\n"
                                        "'bufferViews': [%s], 'accessors': [%s],\n%s}",
                                        buffer_keys, document->views->str, document->accessors->str, keys),
                        "'", '"');
}

static const char *write_with_uri(const Document *document, const char *uri, const char *keys)
{
    g_autofree char *buffer_keys = g_strdup_printf("'uri': '%s'", uri);
    g_autofree char *json = to_json(document, buffer_keys, keys);
    return write_file("model.gltf", json, -1);
}

static const char *write_gltf(const Document *document, const char *keys)
{
    g_autofree char *base64 = g_base64_encode(document->buffer->data, document->buffer->len);
    g_autofree char *uri = g_strconcat("data:application/octet-stream;base64,", base64, NULL);
    return write_with_uri(document, uri, keys);
}

static void assert_facing_up(const char *path, double area)
{
    g_autoptr(NsModel) model = import_path(path);
    assert_near(measure(model, NS_UP_FROM_FILE).facing, ns_vec3(0, area, 0), 1e-6);
    g_assert_cmpuint(model->skipped_count, ==, 0);
}

static void append_header(GByteArray *glb, const char *type, guint32 number)
{
    guint32 stored = GUINT32_TO_LE(number);
    g_byte_array_append(glb, (const guint8 *)&stored, 4);
    g_byte_array_append(glb, (const guint8 *)type, 4);
}

static void test_glb(void)
{
    g_autoptr(Document) document = new_triangle();
    g_autofree char *json = to_json(document, "", NODE "," MESH);
    g_autoptr(GByteArray) glb = g_byte_array_new();
    g_byte_array_append(glb, (const guint8 *)"glTF\2\0\0\0size", 12);
    append_header(glb, "JSON", strlen(json) + 1);
    g_byte_array_append(glb, (const guint8 *)json, strlen(json) + 1);
    append_header(glb, "BIN", sizeof triangle);
    g_byte_array_append(glb, (const guint8 *)triangle, sizeof triangle);
    guint32 size = GUINT32_TO_LE(glb->len);
    memcpy(glb->data + 8, &size, sizeof size);

    assert_facing_up(write_file("model.glb", glb->data, glb->len), 1);
    assert_refused(write_file("cut.glb", glb->data, glb->len - 1), NS_IMPORT_ERROR_INVALID,
                   ": it is cut short*");
    assert_refused(write_file("cut.glb", glb->data, 6), NS_IMPORT_ERROR_INVALID, ": *header is damaged");
    glb->data[14] = 1;
    assert_refused(write_file("long.glb", glb->data, glb->len), NS_IMPORT_ERROR_INVALID,
                   ": a GLB chunk runs past*");
    glb->data[4] = 1;
    assert_refused(write_file("old.glb", glb->data, glb->len), NS_IMPORT_ERROR_UNSUPPORTED, ": glTF 1 *");
}

static void test_linked_buffer(void)
{
    g_autoptr(Document) document = new_triangle();
    const char *path = write_with_uri(document, "data/my%20mesh.bin", NODE "," MESH);
    assert_refused(path, NS_IMPORT_ERROR_NOT_FOUND, ": it needs *data/my mesh.bin, which does not exist");
    write_file("data/my mesh.bin", triangle, 8);
    assert_refused(path, NS_IMPORT_ERROR_INVALID, ": *may be cut short");

    const char *buffer = write_file("data/my mesh.bin", triangle, sizeof triangle);
    g_autoptr(NsModel) model = import_path(path);
    const char *const files[] = {path, buffer, NULL};
    g_assert_true(g_strv_equal(model->files, files));
    g_autofree char *absolute = ns_path_with_slashes(buffer);
    assert_refused(write_with_uri(document, absolute, NODE "," MESH), NS_IMPORT_ERROR_UNSUPPORTED,
                   ": *not a path relative to the file");
}

static void test_hierarchy(void)
{
    g_autoptr(Document) document = new_triangle();
    g_autoptr(NsModel) model = import_path(
        write_gltf(document, MESH ", 'scene': 1, 'scenes': [{'nodes': [3]}, {'nodes': [2]}], 'nodes': ["
                                  "{'name': 'Mirrored', 'mesh': 0, 'scale': [-3, 1, 1]},"
                                  "{'mesh': 0, 'matrix': [1,0,0,0, 0,1,0,0, 0,0,1,0, 0,4,0,1]},"
                                  "{'name': 'Turned', 'children': [0, 1], 'translation': [10, 0, 0], "
                                  "'rotation': [0, 0.7071, 0, 0.7071]},"
                                  "{'name': 'Elsewhere', 'mesh': 0}]"));
    g_assert_cmpuint(model->mesh_count, ==, 1);
    g_assert_cmpuint(model->node_count, ==, 3);
    const NsModelNode *mirrored = ns_model_get_node(model, 1);
    g_assert_cmpstr(mirrored->name, ==, "Mirrored");
    g_assert_cmpstr(ns_model_get_node(model, mirrored->parent)->name, ==, "Turned");
    g_assert_cmpfloat(mirrored->local[0][0], ==, -3);
    assert_bounds(model, ns_vec3(10, 0, -1), ns_vec3(12, 4, 3));
    assert_near(measure(model, NS_UP_FROM_FILE).facing, ns_vec3(0, 4, 0), 1e-6);
}

static void test_strips_and_fans(void)
{
    static const float square[] = {0, 0, 0, 0, 0, 1, 1, 0, 1, 1, 0, 0};
    static const guint8 joined_strips[] = {0, 1, 3, 2, 2, 0, 0, 1, 3};
    g_autoptr(Document) document = new_document();
    ADD(document, square, FLOATS("VEC3", 4));
    ADD(document, joined_strips, BYTES("SCALAR", 9));
    assert_facing_up(write_gltf(document, PRIMITIVE("'mode': 6")), 1);
    assert_facing_up(write_gltf(document, PRIMITIVE("'mode': 5, 'indices': 1")), 1.5);
    assert_refused(write_gltf(document, PRIMITIVE("'mode': 1")), NS_IMPORT_ERROR_INVALID,
                   ": it holds no triangles");
    assert_refused(write_gltf(document, PRIMITIVE("'mode': 4")), NS_IMPORT_ERROR_INVALID, ": *has 4 corners");
}

static void test_quantised(void)
{
    static const gint16 interleaved[] = {9, 0, 0, -32768, 9, 0, 0, 32767, 9, 32767, 0, 0};
    g_autoptr(Document) document = new_document();
    add_view(document, interleaved, sizeof interleaved, "'byteStride': 8,",
             "'byteOffset': 2, 'componentType': 5122, 'normalized': true, 'type': 'VEC3', 'count': 3");
    g_autoptr(NsModel) model = import_path(write_gltf(document, NODE "," MESH));
    assert_bounds(model, ns_vec3(0, 0, -1), ns_vec3(1, 0, 1));
}

static void test_sparse(void)
{
    static const guint8 index[] = {2};
    static const float value[] = {7, 0, 0};
    g_autoptr(Document) document = new_document();
    ADD(document, triangle,
        FLOATS("VEC3", 3) ", 'sparse': {'count': 1, 'values': {'bufferView': 2},"
                          "'indices': {'bufferView': 1, 'componentType': 5121}}");
    ADD(document, index, BYTES("SCALAR", 1));
    ADD(document, value, FLOATS("VEC3", 1));
    assert_facing_up(write_gltf(document, NODE "," MESH), 7);
    document->buffer->data[sizeof triangle] = 3;
    assert_refused(write_gltf(document, NODE "," MESH), NS_IMPORT_ERROR_INVALID, ": a sparse accessor*");
}

static void test_meshopt(void)
{
    guint8 packed[1024];
    gsize size = meshopt_encodeVertexBuffer(packed, sizeof packed, triangle, 3, 12);
    g_autofree char *keys =
        g_strdup_printf("'extensions': {'EXT_meshopt_compression': {'buffer': 0,"
                        "'byteLength': %zu, 'byteStride': 12, 'count': 3, 'mode': 'ATTRIBUTES'}},",
                        size);
    g_autoptr(Document) document = new_document();
    add_view(document, packed, size, keys, FLOATS("VEC3", 3));
    assert_facing_up(write_gltf(document, NODE "," MESH), 1);
    document->buffer->data[0] = 0;
    assert_refused(write_gltf(document, NODE "," MESH), NS_IMPORT_ERROR_INVALID,
                   ": *EXT_meshopt_compression*");
}

/* meshoptimizer 1.3 encoded these 90 triangles, in two blocks, with every control mode but the literal. */
static void test_meshopt_version_1(void)
{
    static const char encoded[] =
        "oRqKaYCqqlVg24CAQEBAQCAgtm0gICAgICAQEBAQ27YQEBAQEBAQEBAQEPCICICICICIEAiAiAiAiAiAiAiAiAiAiAiARARA"
        "RARARARARARARARARARARARARARARARARARARARARARARARARARARARARATKKKKKBCiiiiiiiiiiiiiiigEAAAAMAHwBVFVV"
        "VSABBwcAJA4OAIAVBAAVkAAcHAASIyMAQCoCACpIADExAAk4OAAgPwEAPyQARkaABE1NAJBUVKqqqqoEQEQEQEQEQEQEQEQE"
        "QEQEQEQEQEQEQEQEQEQEQEQEQEQEQEQEQEQEQEQEQEQEQEQEQEQEQEQEQEQEQEQEQEQEQEQEQEQEQEQEQEQEQEQEQEQEQEQE"
        "QEQEQEQEQEQEQEQEQEQEQEQEQEQEQEQEQEQEQEQEQEQEQEQEQEQEQEQEQKqqqqoDMDMDMDMDMDMDMDMDMDMDMDMDMDMDMDMD"
        "MDMDMDMDMDMDMDMDMDMDMDMDMDMDMDMDMDMDMDMDMDMDMDMDMDMDMDMDMDMDMDMDMDMDMDMDMDMDMDMDMDMDMDMDMDMDMDMD"
        "MDMDMDMDMDMDMDMDMDMDMDMDMDMDMDMDMDMDMDMDMJqqaQEoooogAkQEQEQEQEQAAjMDMDMDMDMAAAAAAAAAAAAAAAAAAAAA"
        "gD8AAABAATIy";
    gsize size;
    g_autofree guint8 *packed = g_base64_decode(encoded, &size);
    g_autofree char *keys =
        g_strdup_printf("'extensions': {'KHR_meshopt_compression': {'buffer': 0,"
                        "'byteLength': %zu, 'byteStride': 12, 'count': 270, 'mode': 'ATTRIBUTES'}},",
                        size);
    g_autoptr(Document) document = new_document();
    add_view(document, packed, size, keys, FLOATS("VEC3", 270));
    const char *rest = NODE "," MESH ", 'extensionsRequired': ['KHR_meshopt_compression']";
    g_autoptr(NsModel) model = import_path(write_gltf(document, rest));
    const NsModelMesh *mesh = ns_model_get_mesh(model, 0);
    g_assert_cmpuint(mesh->triangle_count, ==, 90);
    for (guint i = 0; i < 270; i++) {
        guint t = i / 3, k = i % 3;
        assert_near(mesh->positions[mesh->indices[i]],
                    ns_vec3(t * 0.25 + (k == 2) * 0.125, t % 7 ? 1 : 1 + t / 1024.0, k == 1 ? -3.5 : 2), 0);
    }
    document->buffer->data[size - 1] = 3;
    assert_refused(write_gltf(document, rest), NS_IMPORT_ERROR_INVALID,
                   ": its KHR_meshopt_compression data is damaged");
}

#define HIDE "'KHR_node_visibility': {'visible': false}"

static void test_hidden_nodes(void)
{
    g_autoptr(Document) document = new_triangle();
    g_autoptr(NsModel) model = import_path(write_gltf(
        document,
        MESH ", 'extensionsRequired': ['KHR_node_visibility'], 'skins': [{'joints': [0]}], 'nodes': ["
             "{'mesh': 0, 'extensions': {'KHR_node_visibility': {}}},"
             "{'children': [2, 3, 4], 'extensions': {" HIDE "}},"
             "{'mesh': 0, 'extensions': {'KHR_node_visibility': {'visible': true}}},"
             "{'mesh': 0, 'extensions': {'EXT_mesh_gpu_instancing': {'attributes': {'TRANSLATION': 0}}}},"
             "{'mesh': 0, 'skin': 0}]"));
    g_assert_cmpuint(model->node_count, ==, 5 + 3 + 1);
    for (uint32_t i = 0; i < model->node_count; i++)
        g_assert_cmpint(ns_model_get_node(model, i)->is_hidden, ==, i > 0);
    g_assert_cmpuint(model->triangle_count, ==, 1);
    g_assert_null(model->warnings[0]);
}

static void test_scenes(void)
{
    g_autoptr(Document) document = new_triangle();
    g_autoptr(NsModel) model = import_path(write_gltf(
        document,
        MESH ", 'nodes': [{'mesh': 0}, {'children': [2]}, {'mesh': 0}, {'name': 'Camera'}], 'scene': 2,"
             "'scenes': [{'name': 'Keep', 'nodes': [0, 1]}, {'nodes': [3]}, {'name': 'Keep', 'nodes': [0]},"
             "{'nodes': [1]}]"));
    g_assert_cmpuint(model->triangle_count, ==, 1);
    g_assert_nonnull(strstr(model->warnings[0], "“Keep” is used, and not others such as “Keep#2”"));
    g_assert_cmpuint(model->scene_count, ==, 3);
    g_assert_cmpstr(ns_model_get_scene(model, 2)->name, ==, "Scene 4");
    const NsModel *chosen = ns_model_get_scene(model, ns_model_find_scene(model, "Keep#2"));
    g_assert_cmpuint(chosen->triangle_count, ==, 2);
    g_assert_cmpuint(ns_model_get_node(chosen, 2)->parent, ==, 1);
    g_assert_null(chosen->warnings[0]);

    g_autoptr(NsModel) second =
        import_path(write_gltf(document, MESH "," NODE ", 'scenes': [{}, {'nodes': [0]}]"));
    g_assert_cmpuint(second->triangle_count, ==, 1);
    g_assert_null(second->warnings[0]);
}

static void test_instances(void)
{
    static const float moves[] = {0, 1, 0, 5, 2, 0};
    static const float scales[] = {1, 1, 1, 2, 2, 2};
    g_autoptr(Document) document = new_triangle();
    ADD(document, moves, FLOATS("VEC3", 2));
    ADD(document, scales, FLOATS("VEC3", 2));
    g_autoptr(NsModel) model = import_path(write_gltf(
        document, MESH ", 'nodes': [{'mesh': 0, 'scale': [10, 1, 1], 'extensions': {"
                       "'EXT_mesh_gpu_instancing': {'attributes': {'TRANSLATION': 1, 'SCALE': 2}}}}]"));
    g_assert_cmpuint(model->mesh_count, ==, 1);
    g_assert_cmpuint(model->triangle_count, ==, 2);
    assert_bounds(model, ns_vec3(0, 1, 0), ns_vec3(70, 2, 4));
}

static void test_morph_weights(void)
{
    g_autoptr(Document) document = new_triangle();
    assert_facing_up(write_gltf(document, "'nodes': [{'mesh': 0}, {'mesh': 0, 'weights': [2]}],"
                                          "'meshes': [{'weights': [1], 'primitives': ["
                                          "{'attributes': {'POSITION': 0}, 'targets': [{'POSITION': 0}]}]}]"),
                     4 + 9);
}

static void test_skin(void)
{
    static const guint8 joints[] = {0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0};
    static const float weights[] = {1, 0, 0, 0, 1, 0, 0, 0, 0.5F, 0.5F, 0, 0};
    g_autoptr(Document) document = new_triangle();
    ADD(document, joints, BYTES("VEC4", 3));
    ADD(document, weights, FLOATS("VEC4", 3));
    g_autoptr(NsModel) model = import_path(write_gltf(
        document,
        "'nodes': [{'mesh': 0, 'skin': 0, 'translation': [0, 99, 0]},"
        "{'translation': [0, 1, 0], 'children': [2]}, {'translation': [8, 0, 0]}],"
        "'skins': [{'joints': [1, 2]}],"
        "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'JOINTS_0': 1, 'WEIGHTS_0': 2}}]}]"));
    assert_bounds(model, ns_vec3(0, 1, 0), ns_vec3(5, 1, 2));
}

static void test_split_solid_is_welded(void)
{
    static const float sides[] = {0, 0, 0, 0, 1, 0, 0, 0, 2, 0, 0,     2, 0, 1,
                                  0, 1, 0, 0, 1, 0, 0, 0, 1, 0, -0.0F, 0, 0};
    g_autoptr(Document) document = new_triangle();
    ADD(document, sides, FLOATS("VEC3", 9));
    g_autoptr(NsModel) model = import_path(write_gltf(
        document, NODE ", 'materials': [{'name': 'Stone'}], 'meshes': [{'primitives': ["
                       "{'attributes': {'POSITION': 0}}, {'attributes': {'POSITION': 1}, 'material': 0}]}]"));
    const NsModelMesh *mesh = ns_model_get_mesh(model, 0);
    g_assert_cmpuint(mesh->vertex_count, ==, 4);
    g_assert_true(is_closed(mesh));
    g_assert_cmpuint(mesh->part_count, ==, 2);
    g_assert_cmpstr(mesh->parts[1].material, ==, "Stone");
}

static void test_closed_solid_is_not_welded_to_its_floor(void)
{
    static const float corners[] = {0, 0, 0, 0, 0, 2, 1, 0, 0, 0, 1, 0};
    static const guint8 faces[] = {0, 2, 1, 0, 1, 3, 1, 2, 3, 2, 0, 3};
    g_autoptr(Document) document = new_triangle();
    ADD(document, corners, FLOATS("VEC3", 4));
    ADD(document, faces, BYTES("SCALAR", 12));
    g_autoptr(NsModel) model =
        import_path(write_gltf(document, NODE ", 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}},"
                                              "{'attributes': {'POSITION': 1}, 'indices': 2}]}]"));
    g_assert_cmpuint(ns_model_get_mesh(model, 0)->vertex_count, ==, 3 + 4);
}

static void test_extensions(void)
{
    g_autoptr(Document) document = new_triangle();
    assert_facing_up(
        write_gltf(document, NODE
                   "," MESH ", 'extensionsUsed': ['ACME_portals'],"
                   "'extensionsRequired': ['EXT_texture_webp', 'KHR_materials_unlit',"
                   "'KHR_animation_pointer', 'KHR_interactivity', 'KHR_node_selectability', 'MSFT_lod']"),
        1);
    assert_refused(write_gltf(document, NODE "," MESH ", 'extensionsRequired': ['ACME_portals']"),
                   NS_IMPORT_ERROR_UNSUPPORTED, ": it needs the glTF extension ACME_portals,*");
}

static void test_errors(void)
{
    static const guint8 indices[] = {0, 1, 3};
    static const char *const cases[][2] = {
        {"'nodes': [", ":3: its JSON is not valid*"},
        {MESH ", 'nodes': [{'mesh': 1}]", ": it refers to meshes[1], which does not exist"},
        {MESH ", 'nodes': [{'mesh': 0.5}]", ": a reference to \"meshes\" *"},
        {MESH ", 'nodes': [{'mesh': 0, 'scale': [2, 2]}]", ": \"scale\" must be 3 numbers"},
        {MESH ", 'nodes': [{'mesh': 0, 'scale': 2}]", ": \"scale\" must be an array"},
        {MESH ", 'scenes': [{'nodes': [0]}], 'nodes': [{'children': [0]}]",
         ": nodes[0] is its own ancestor*"},
        {MESH
         ", 'nodes': [{'scale': [1e200, 1, 1], 'children': [1]}, {'name': 'Vast', 'scale': [1e200, 1, 1]}]",
         ": the transform of node \"Vast\" is not finite"},
        {MESH ", 'nodes': [{'extensions': {'KHR_node_visibility': {'visible': 0}}}]",
         ": \"visible\" must be*"},
        {PRIMITIVE("'indices': 1"), ": a triangle uses vertex 3 of a primitive that has 3"},
        {PRIMITIVE("'indices': 2"), ": an accessor does not fit its buffer view"},
        {PRIMITIVE("'indices': 0"), ": accessors[0] must be of type SCALAR"},
        {PRIMITIVE("'mode': 7"), ": 7 is not a glTF primitive mode"},
        {PRIMITIVE("'extensions': {'KHR_draco_mesh_compression': {'bufferView': 0}}"), ": *draco*damaged*"},
    };
    g_autoptr(Document) document = new_triangle();
    ADD(document, indices, BYTES("SCALAR", 3));
    ADD(document, indices, BYTES("SCALAR", 4000000000));
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_refused(write_gltf(document, cases[i][0]), NS_IMPORT_ERROR_INVALID, cases[i][1]);
    assert_refused(write_file("other.gltf", "[]", -1), NS_IMPORT_ERROR_INVALID, ": it is not glTF*");
    assert_refused(write_file("old.gltf", "{\"asset\": {\"version\": \"1.0\"}}", -1),
                   NS_IMPORT_ERROR_UNSUPPORTED, ": glTF 1.0 is not supported*");
}

static void test_node_limit(void)
{
    g_autoptr(Document) document = new_triangle();
    ADD(document, triangle, FLOATS("SCALAR", 4000000000));
    assert_refused(write_gltf(document, MESH ", 'nodes': [{'mesh': 0, 'extensions': {"
                                             "'EXT_mesh_gpu_instancing': {'attributes': {'_ID': 1}}}}]"),
                   NS_IMPORT_ERROR_LIMIT, ": *than the limit of 1000000");
}

int main(int argc, char **argv)
{
    init_tests(&argc, &argv);
    g_test_add_func("/import/gltf/glb", test_glb);
    g_test_add_func("/import/gltf/linked-buffer", test_linked_buffer);
    g_test_add_func("/import/gltf/hierarchy", test_hierarchy);
    g_test_add_func("/import/gltf/strips-and-fans", test_strips_and_fans);
    g_test_add_func("/import/gltf/quantised", test_quantised);
    g_test_add_func("/import/gltf/sparse", test_sparse);
    g_test_add_func("/import/gltf/meshopt", test_meshopt);
    g_test_add_func("/import/gltf/meshopt-version-1", test_meshopt_version_1);
    g_test_add_func("/import/gltf/hidden-nodes", test_hidden_nodes);
    g_test_add_func("/import/gltf/scenes", test_scenes);
    g_test_add_func("/import/gltf/instances", test_instances);
    g_test_add_func("/import/gltf/morph-weights", test_morph_weights);
    g_test_add_func("/import/gltf/skin", test_skin);
    g_test_add_func("/import/gltf/split-solid-is-welded", test_split_solid_is_welded);
    g_test_add_func("/import/gltf/closed-solid-is-not-welded-to-its-floor",
                    test_closed_solid_is_not_welded_to_its_floor);
    g_test_add_func("/import/gltf/extensions", test_extensions);
    g_test_add_func("/import/gltf/errors", test_errors);
    g_test_add_func("/import/gltf/node-limit", test_node_limit);
    return g_test_run();
}
