#include <string.h>

#include "support.h"

#define PROPERTY(name, type, value) "P: \"" name "\", \"" type "\", \"\", \"\", " value "\n"
#define Z_UP                                                                                                 \
    PROPERTY("UpAxis", "int", "2") PROPERTY("FrontAxis", "int", "1") PROPERTY("FrontAxisSign", "int", "-1")
#define Y_UP PROPERTY("UpAxis", "int", "1")

/* An L of 30,000 square units in X and Y, facing +Z, on a node "Floor" under a node "Storey". */
static const char *write_fbx(int version, const char *settings, const char *storey, const char *floor)
{
    g_autofree char *text =
        g_strdup_printf("; FBX project file\nFBXHeaderExtension: {\nFBXVersion: %d\n}\n"
                        "GlobalSettings: {\nProperties70: {\n%s}\n}\n"
                        "Objects: {\n"
                        "Geometry: 1, \"Geometry::\", \"Mesh\" {\n"
                        "Vertices: *18 {\na: 200,0,0,200,100,0,100,100,0,100,200,0,0,200,0,0,0,0\n}\n"
                        "PolygonVertexIndex: *6 {\na: 0,1,2,3,4,-6\n}\n}\n"
                        "Model: 2, \"Model::Storey\", \"Null\" {\nProperties70: {\n%s}\n}\n"
                        "Model: 3, \"Model::Floor\", \"Mesh\" {\nProperties70: {\n%s}\n}\n"
                        "}\n"
                        "Connections: {\nC: \"OO\",2,0\nC: \"OO\",3,2\nC: \"OO\",1,3\n}\n",
                        version, settings, storey, floor);
    return write_file("model.fbx", text, -1);
}

static void test_centimetres_and_concave_face(void)
{
    g_autoptr(NsModel) model = import_path(write_fbx(7400, Y_UP, "", ""));
    assert_bounds(model, ns_vec3(0, 0, 0), ns_vec3(2, 2, 0));
    g_assert_cmpfloat_with_epsilon(measure(model, NS_UP_FROM_FILE).area, 3, 1e-9);
    g_assert_cmpstr(ns_model_get_mesh(model, 0)->parts[0].material, ==, "");
}

static void test_inches_and_z_up(void)
{
    g_autoptr(NsModel) model =
        import_path(write_fbx(7400, Z_UP PROPERTY("UnitScaleFactor", "double", "2.54"),
                              PROPERTY("Lcl Translation", "Lcl Translation", "0,0,100"), ""));
    assert_bounds(model, ns_vec3(0, 2.54, -5.08), ns_vec3(5.08, 2.54, 0));
    assert_near(measure(model, NS_UP_FROM_FILE).facing, ns_vec3(0, 3 * 2.54 * 2.54, 0), 1e-5);
    assert_near(measure(model, NS_UP_Y).facing, ns_vec3(0, 0, 3 * 2.54 * 2.54), 1e-5);
}

static void test_pivots_add_no_nodes(void)
{
    g_autoptr(NsModel) model =
        import_path(write_fbx(7400, Y_UP, PROPERTY("GeometricTranslation", "Vector3D", "0,0,500"),
                              PROPERTY("RotationPivot", "Vector3D", "300,0,0")
                                  PROPERTY("Lcl Rotation", "Lcl Rotation", "0,0,180")));
    g_assert_cmpuint(model->node_count, ==, 2);
    g_assert_cmpstr(ns_model_get_node(model, 0)->name, ==, "Storey");
    g_assert_cmpstr(ns_model_get_node(model, 1)->name, ==, "Floor");
    g_assert_cmpuint(ns_model_get_node(model, 1)->parent, ==, 0);
    assert_bounds(model, ns_vec3(4, -2, 0), ns_vec3(6, 0, 0));
}

static void test_custom_properties(void)
{
    static const char *const not_static[] = {
        PROPERTY("navsmith_static", "bool", "0"), PROPERTY("navsmith_static", "Bool", "0"),
        PROPERTY("navsmith_static", "int", "0"), PROPERTY("navsmith_static", "KString", "\"False\"")};
    for (gsize i = 0; i < G_N_ELEMENTS(not_static); i++) {
        g_autoptr(NsModel) model = import_path(
            write_fbx(7400, Y_UP, not_static[i], PROPERTY("navsmith_area", "KString", "\"Mud\"")));
        g_assert_cmpuint(ns_model_get_node(model, 1)->omission, ==, NS_OMISSION_NOT_STATIC);
        g_assert_cmpuint(ns_model_get_node(model, 1)->area, ==, 0);
        g_assert_cmpstr(model->areas[0], ==, "Mud");
    }
}

#define HIDDEN PROPERTY("Visibility", "Visibility", "0")

static void test_visibility(void)
{
    static const struct {
        const char *storey, *floor;
        gboolean is_hidden;
    } cases[] = {
        {"", PROPERTY("Visibility", "Visibility", "1"), FALSE},
        {"", HIDDEN, TRUE},
        {"",
         HIDDEN PROPERTY("RotationPivot", "Vector3D", "300,0,0")
             PROPERTY("GeometricTranslation", "Vector3D", "0,0,5"),
         TRUE},
        {HIDDEN, PROPERTY("RotationPivot", "Vector3D", "300,0,0"), TRUE},
        {HIDDEN, PROPERTY("Visibility Inheritance", "Visibility Inheritance", "0"), FALSE},
        {"", PROPERTY("Show", "bool", "0"), TRUE},
        {PROPERTY("Show", "bool", "0"), "", FALSE},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(NsModel) model = import_path(write_fbx(7400, Y_UP, cases[i].storey, cases[i].floor));
        g_assert_cmpint(ns_model_get_node(model, 1)->is_hidden, ==, cases[i].is_hidden);
    }
}

/* A binary record is its end, the count and the size of its values, its name, the values and its children. */
static guint open_record(GByteArray *file, const char *name, guint32 count, const char *values, guint32 size)
{
    guint start = file->len;
    const guint32 header[] = {0, GUINT32_TO_LE(count), GUINT32_TO_LE(size)};
    g_byte_array_append(file, (const guint8 *)header, sizeof header);
    g_byte_array_append(file, &(guint8){strlen(name)}, 1);
    g_byte_array_append(file, (const guint8 *)name, strlen(name));
    g_byte_array_append(file, (const guint8 *)values, size);
    return start;
}

static void close_record(GByteArray *file, guint start)
{
    g_byte_array_append(file, (const guint8[13]){0}, 13);
    guint32 end = GUINT32_TO_LE(file->len);
    memcpy(file->data + start, &end, sizeof end);
}

#define OPEN(name, count, values) open_record(file, name, count, values, sizeof(values) - 1)
#define LEAF(name, count, values) close_record(file, OPEN(name, count, values))
#define ID(byte) "L" byte "\0\0\0\0\0\0\0"
#define ZERO "\0\0\0\0\0\0\0\0"
#define ONE "\0\0\0\0\0\0\xf0?"

static void test_binary_visibility(void)
{
    g_autoptr(GByteArray) file = g_byte_array_new();
    g_byte_array_append(file, (const guint8 *)"Kaydara FBX Binary  \0\x1a\0\xe8\x1c\0", 27);
    guint header = OPEN("FBXHeaderExtension", 0, "");
    LEAF("FBXVersion", 1, "I\xe8\x1c\0\0");
    close_record(file, header);
    guint objects = OPEN("Objects", 0, "");
    guint geometry = OPEN("Geometry", 3, ID("\1") "S\12\0\0\0\0\1GeometryS\4\0\0\0Mesh");
    LEAF("Vertices", 1, "d\11\0\0\0\0\0\0\0\110\0\0\0" ZERO ZERO ZERO ONE ZERO ZERO ZERO ONE ZERO);
    LEAF("PolygonVertexIndex", 1, "i\3\0\0\0\0\0\0\0\14\0\0\0\0\0\0\0\1\0\0\0\xfd\xff\xff\xff");
    close_record(file, geometry);
    guint node = OPEN("Model", 3, ID("\2") "S\13\0\0\0Wall\0\1ModelS\4\0\0\0Mesh");
    guint properties = OPEN("Properties70", 0, "");
    LEAF("P", 5, "S\12\0\0\0VisibilityS\12\0\0\0VisibilityS\0\0\0\0S\1\0\0\0AD" ZERO);
    close_record(file, properties);
    close_record(file, node);
    close_record(file, objects);
    guint connections = OPEN("Connections", 0, "");
    LEAF("C", 3, "S\2\0\0\0OO" ID("\2") ID("\0"));
    LEAF("C", 3, "S\2\0\0\0OO" ID("\1") ID("\2"));
    close_record(file, connections);
    g_byte_array_append(file, (const guint8[13]){0}, 13);

    g_autoptr(NsModel) model = import_path(write_file("model.fbx", file->data, file->len));
    g_assert_cmpstr(ns_model_get_node(model, 0)->name, ==, "Wall");
    g_assert_true(ns_model_get_node(model, 0)->is_hidden);
}

static void test_errors(void)
{
    assert_refused(write_fbx(6100, Y_UP, "", ""), NS_IMPORT_ERROR_UNSUPPORTED, ": FBX 6 and older*");
    assert_refused(write_fbx(7400, PROPERTY("UpAxis", "int", "0"), "", ""), NS_IMPORT_ERROR_INVALID,
                   ": *not three different axes");
    assert_refused(write_fbx(7400, PROPERTY("UnitScaleFactor", "double", "-1"), "", ""),
                   NS_IMPORT_ERROR_INVALID, ": its UnitScaleFactor*");
    assert_refused(write_file("note.fbx", "to do\n", -1), NS_IMPORT_ERROR_INVALID,
                   ": it is not a valid FBX*");
}

int main(int argc, char **argv)
{
    init_tests(&argc, &argv);
    g_test_add_func("/import/fbx/centimetres-and-concave-face", test_centimetres_and_concave_face);
    g_test_add_func("/import/fbx/inches-and-z-up", test_inches_and_z_up);
    g_test_add_func("/import/fbx/pivots-add-no-nodes", test_pivots_add_no_nodes);
    g_test_add_func("/import/fbx/custom-properties", test_custom_properties);
    g_test_add_func("/import/fbx/visibility", test_visibility);
    g_test_add_func("/import/fbx/binary-visibility", test_binary_visibility);
    g_test_add_func("/import/fbx/errors", test_errors);
    return g_test_run();
}
