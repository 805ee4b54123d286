/* What the bake makes of a file's hidden nodes, scenes and double-sided faces. */
#include "document/edit/objects.h"
#include "file/level-file.h"
#include "model/kinds/object.h"
#include "nav/level-baker.h"
#include "support.h"

/* Meshes of a cube 10 m wide round the origin. The sheet is its bottom, so it is wound downward. */
#define CUBE "'mesh': 0"
#define SHEET "'mesh': 1"
#define ONE_SIDED_SHEET "'mesh': 2"
#define CUBE_WITH_NO_TOP "'mesh': 3"
#define CUBE_OF_TWO_MATERIALS "'mesh': 4"
#define HIDDEN "'extensions': {'KHR_node_visibility': {'visible': false}}"
#define PRIMITIVE(indices, material)                                                                         \
    "{'attributes': {'POSITION': 0}, 'indices': " #indices ", 'material': " #material "}"
#define MESH(primitives) "{'primitives': [" primitives "]}"
#define INDICES(first, count)                                                                                \
    "{'bufferView': 1, 'byteOffset': " #first ", 'count': " #count                                           \
    ", 'componentType': 5121, 'type': 'SCALAR'}"
#define OBJECT(keys) LEVEL("'objects': [{'name': 'Keep', 'shape': 'mesh', 'file': 'keep.gltf'" keys "}]")

/* What an agent of radius 0.5 m has of one face. */
#define FACE 81.0

static void write_gltf(const char *keys)
{
    struct {
        float corners[8][3];
        guint8 indices[36];
    } data = {.indices = {0, 1, 5, 0, 5, 4, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5,
                          0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 2, 6, 7, 2, 7, 3}};
    for (int i = 0; i < 24; i++)
        data.corners[i / 3][i % 3] = i / 3 >> i % 3 & 1 ? 5 : -5;
    g_autofree char *base64 = g_base64_encode((guchar *)&data, sizeof data);
    g_autofree char *meshes =
        g_strjoin(",", MESH(PRIMITIVE(1, 0)), MESH(PRIMITIVE(2, 0)), MESH(PRIMITIVE(2, 1)),
                  MESH(PRIMITIVE(3, 0)), MESH(PRIMITIVE(2, 0) "," PRIMITIVE(4, 1)), NULL);
    g_autofree char *indices =
        g_strjoin(",", INDICES(0, 36), INDICES(0, 6), INDICES(0, 30), INDICES(6, 30), NULL);
    g_autofree char *text = g_strdup_printf(
        "{'asset': {'version': '2.0'}, 'buffers': [{'uri': 'data:;base64,%s'}],"
        "'bufferViews': [{'buffer': 0, 'byteLength': 96}, {'buffer': 0, 'byteOffset': 96, 'byteLength': 36}],"
        "'accessors': [{'bufferView': 0, 'count': 8, 'componentType': 5126, 'type': 'VEC3'}, %s],"
        "'materials': [{'doubleSided': true}, {'name': 'Stone'}], 'meshes': [%s], %s}",
        base64, indices, meshes, keys);
    write_file("keep.gltf", text);
}

static double baked_area(const NsLevel *level)
{
    g_autoptr(NavMesh) mesh = ns_level_bake(level, 0, &(NsBakeOptions){0}, NULL);
    return nav_mesh_area(mesh);
}

/* `warning` is part of the last warning, or NULL if there must be none. */
static void assert_loads(const char *text, double area, const char *warning)
{
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GError) error = NULL;
    g_autoptr(NsLevel) level = ns_level_load(write_file("keep.navlevel", text),
                                             &(NsLoadOptions){.warnings = warnings}, NULL, &error);
    g_assert_no_error(error);
    /* Leaning walls take a little. */
    g_assert_cmpfloat_with_epsilon(baked_area(level), area, 4);
    if (warning)
        assert_contains(warnings->pdata[warnings->len - 1], warning);
    else
        g_assert_cmpuint(warnings->len, ==, 0);
}

static void test_double_sided_sheets(void)
{
    static const char *const nodes[] = {
        "'nodes': [{" SHEET "}]",
        "'nodes': [{" SHEET ", 'scale': [-1, 1, 1]}]",
        "'nodes': [{" SHEET ", 'scale': [1, -1, 1]}]",
        "'nodes': [{" SHEET ", 'rotation': [1, 0, 0, 0]}]",
        "'nodes': [{" SHEET ", 'rotation': [0.02, 0.3, 0, 1]}]",
        "'nodes': [{" CUBE_WITH_NO_TOP "}]",
    };
    for (gsize i = 0; i < G_N_ELEMENTS(nodes); i++) {
        write_gltf(nodes[i]);
        assert_loads(OBJECT(""), FACE, NULL);
        assert_loads(OBJECT(", 'rotation': [3, 20, 0], 'scale': [1, 1, -1]"), FACE, NULL);
    }
    write_gltf("'nodes': [{" SHEET ", 'rotation': [1, 0, 0, 1]}]");
    assert_loads(OBJECT(", 'up': 'z'"), FACE, NULL);
    assert_loads(OBJECT(", 'rotation': [90, 0, 0]"), FACE, NULL);
    write_gltf("'nodes': [{" ONE_SIDED_SHEET "}]");
    assert_loads(OBJECT(""), 0, NULL);
}

static void test_ceiling_leaves_the_room(void)
{
    write_gltf("'nodes': [{" SHEET "}, {" SHEET ", 'translation': [0, 3, 0]}]");
    assert_loads(OBJECT(""), 2 * FACE, NULL);
    assert_loads(OBJECT(", 'rotation': [1, 0, 0]"), 2 * FACE, NULL);
}

static void test_double_sided_solids(void)
{
    static const char *const nodes[] = {
        "'nodes': [{" CUBE "}, {" SHEET ", 'translation': [0, 3, 0]}]",
        "'nodes': [{" CUBE ", 'scale': [1, -1, 1]}]",
        "'nodes': [{" CUBE ", 'rotation': [0.02, 0, 0, 1]}]",
        "'nodes': [{" CUBE_OF_TWO_MATERIALS "}]",
    };
    for (gsize i = 0; i < G_N_ELEMENTS(nodes); i++) {
        write_gltf(nodes[i]);
        assert_loads(OBJECT(""), FACE, NULL);
    }
    assert_loads(OBJECT(", 'nodes': [{'material': 'Stone', 'area': 'Jump'}]"), FACE, NULL);
}

static void test_hidden_nodes(void)
{
    write_gltf("'nodes': [{" CUBE "}, {'name': 'Old', 'children': [2], " HIDDEN "},"
               "{'name': 'Tower', " CUBE ", 'translation': [20, 0, 0]}]");
    assert_loads(OBJECT(""), FACE, NULL);
    assert_loads(
        OBJECT(", 'nodes': [{'node': 'Old/Tower', 'area': 'Jump'}, {'pattern': 'Tow*', 'static': true}]"),
        FACE, NULL);

    g_autoptr(NsDocument) document = open_text(OBJECT(""));
    ns_edit_node(document, find_named(document, "Keep")->id, 1, &ns_property_static, TRUE);
    g_autoptr(NsDocument) reopened = save_and_reopen(document);
    g_assert_cmpfloat_with_epsilon(baked_area(ns_document_get_level(reopened)), 2 * FACE, 1);

    write_gltf("'nodes': [{" CUBE ", " HIDDEN "}]");
    assert_loads(OBJECT(""), 0, NULL);
}

static void test_scenes(void)
{
    write_gltf("'nodes': [{" CUBE "}, {" CUBE ", 'translation': [20, 0, 0]}],"
               "'scenes': [{'name': 'Day', 'nodes': [0]}, {'name': 'Night', 'nodes': [0, 1]}]");
    assert_loads(OBJECT(""), FACE, "Only the scene “Day” is used, and not “Night”");
    assert_loads(OBJECT(", 'scene': 'Day'"), FACE, NULL);
    assert_loads(OBJECT(", 'scene': 'Night'"), 2 * FACE, NULL);
    assert_loads(OBJECT(", 'scene': 'Dusk'"), FACE, "Nothing in its file matches “Dusk”");

    g_autoptr(NsDocument) document = open_text(OBJECT(""));
    NsObject *night = ns_object_copy(find_named(document, "Keep"));
    ns_object_set_scene(night, "Night");
    ns_edit_replace(document, "Choose Scene", night);
    g_autoptr(NsMeshFile) reloaded = ns_mesh_file_load(test_path("keep.gltf"), NULL, NULL);
    ns_document_set_mesh_file(document, find_named(document, "Keep")->mesh_path, reloaded);
    g_assert_cmpuint(find_named(document, "Keep")->instance_count, ==, 2);
    g_autoptr(NsDocument) reopened = save_and_reopen(document);
    g_assert_cmpuint(find_named(reopened, "Keep")->instance_count, ==, 2);
    ns_document_undo(document);
    g_assert_cmpuint(find_named(document, "Keep")->instance_count, ==, 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/import/baked/double-sided-sheets", test_double_sided_sheets);
    g_test_add_func("/import/baked/ceiling-leaves-the-room", test_ceiling_leaves_the_room);
    g_test_add_func("/import/baked/double-sided-solids", test_double_sided_solids);
    g_test_add_func("/import/baked/hidden-nodes", test_hidden_nodes);
    g_test_add_func("/import/baked/scenes", test_scenes);
    return g_test_run();
}
