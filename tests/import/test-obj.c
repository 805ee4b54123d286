#include "support.h"

#define CORNERS "v 0 0 0\nv 0 0 10\nv 10 0 10\nv 10 0 0\n"
#define SQUARE CORNERS "f 1 2 3 4\n"

static void assert_square(const char *path)
{
    g_autoptr(NsModel) model = import_path(path);
    assert_bounds(model, ns_vec3(0, 0, 0), ns_vec3(10, 0, 10));
    assert_near(measure(model, NS_UP_FROM_FILE).facing, ns_vec3(0, 100, 0), 0);
    g_assert_cmpuint(ns_model_get_mesh(model, 0)->vertex_count, ==, 4);
    g_assert_cmpuint(model->skipped_count, ==, 0);
}

static void test_spellings(void)
{
    static const char *const texts[] = {
        SQUARE,
        "\xef\xbb\xbfv 0 0 0\r\nv 0 0 10\r\nv 10 0 10\r\nv 10 0 0\r\nf 1 2 3 4",
        "v 0 0 0\rv 0 0 10\rv 10 0 10\rv 10 0 0\rf 1 2 3 4\r",
        "\n  V\t-0 +0 0.\n\nv .0 0 1e1 1\nv 1.0E+01 0 10 0.5 0.5 0.5\nv 10 0 0# last\nF 1 2 3 4 # all\n",
        CORNERS "f -4 -3 -2 -1\nv 99 99 99\n",
        "f 1 2 3 4\n" CORNERS,
        CORNERS "vt 0 0\nvn 0 \\\n 1 0\ns off\nl 1 2\np 1\nf 1/1 2//1 \\\n 3/1/1\\\n4/-1/-1\n",
        "# C:\\levels \\\n" SQUARE,
        "mtllib C:\\gone\\\n" SQUARE,
    };
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        assert_square(write_file("square.obj", texts[i], -1));
    assert_square(write_file("关卡 é/-a b.OBJ", SQUARE, -1));

    static const char *const encodings[] = {"UTF-16LE", "UTF-16BE"};
    for (gsize i = 0; i < G_N_ELEMENTS(encodings); i++) {
        gsize size;
        g_autofree char *wide =
            g_convert("\xef\xbb\xbf" SQUARE, -1, encodings[i], "UTF-8", NULL, &size, NULL);
        assert_square(write_file("wide.obj", wide, (gssize)size));
    }
}

static void test_numbers_are_exact(void)
{
    g_autoptr(NsModel) model =
        import_text("far.obj", "v 10000.001 0.1 -123456.789012345678\nv 0 0 1\nv 1 0 0\nf 1 2 3\n");
    assert_near(ns_model_get_mesh(model, 0)->positions[0], ns_vec3(10000.001, 0.1, -123456.789012345678), 0);
}

static void test_errors(void)
{
    static const char *const cases[][2] = {
        {"v 0 0\n", ":1: a vertex needs three numbers"},
        {"\n\nv 0 zero 0\n", ":3: \"zero\" is not a number"},
        {"v 0 0 0 v 1 1 1\n", ":1: \"v\" is not a number"},
        {"v 0,5 0 0\n", ":1: \"0,5\" *decimal points*"},
        {"v 0 \\\n0 0\nv - 0 0\n", ":3: \"-\" is not a number"},
        {CORNERS "f 1 2 5\n", ":5: a face uses vertex 5, but the file has 4"},
        {CORNERS "f 0 1 2\n", ":5: *start at 1"},
        {CORNERS "f 1 2 -5\n", ":5: *past the first vertex"},
        {CORNERS "f 1 2 3.5\n", ":5: \"3.5\" is not a vertex number"},
        {CORNERS "f 1 2 4294967299\n", ":5: *is not a vertex number"},
        {CORNERS "f 1 2/1,3/1 4\n", ":5: *is not a vertex number"},
        {SQUARE "<<<<<<< HEAD\n", ":6: \"<<<<<<<\" is not an OBJ statement"},
        {"\x1b[2J\xff\n", ":1: \" [2J?\" is not an OBJ statement"},
        {CORNERS, ": it holds no triangles"},
        {CORNERS "f 1 1 2\n", ": it holds no triangles but degenerate ones"},
        {"", ": the file is empty"},
        {"version https://git-lfs.github.com/spec/v1\n", ": *Git LFS pointer*"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_refused(write_file("bad.obj", cases[i][0], -1), NS_IMPORT_ERROR_INVALID, cases[i][1]);
    assert_refused(write_file("binary.obj", "\x64\x86\x03\0\0\0", 6), NS_IMPORT_ERROR_INVALID, ": *text");
    assert_refused(write_file("nurbs.obj", SQUARE "surf 0 1 0 1 1 2 3 4\n", -1), NS_IMPORT_ERROR_UNSUPPORTED,
                   ":6: free-form surfaces*");
}

static void test_degenerate_faces_are_counted(void)
{
    g_autoptr(NsModel) model =
        import_text("holes.obj", SQUARE "v nan 0 0\nv -1.#IND 0 0\nv 1e999 0 0\nv 0 0 0\n"
                                        "f 1 2 5\nf 1 2 6\nf 1 2 7\nf 1 2 8\nf 1 2\n");
    g_assert_cmpuint(model->skipped_count, ==, 5);
    g_assert_true(g_str_has_prefix(model->warnings[0], "3 triangles are left out"));
    g_assert_cmpuint(model->triangle_count, ==, 2);
}

static void assert_node(const NsModel *model, uint32_t index, const char *name, uint32_t parent,
                        uint32_t triangles)
{
    const NsModelNode *node = ns_model_get_node(model, index);
    g_assert_cmpstr(node->name, ==, name);
    g_assert_cmpuint(node->parent, ==, parent);
    g_assert_cmpuint(node->mesh == NS_MODEL_NONE ? 0 : ns_model_get_mesh(model, node->mesh)->triangle_count,
                     ==, triangles);
}

static void test_objects_and_groups(void)
{
    g_autoptr(NsModel) model =
        import_text("keep.obj", SQUARE "o Keep #2\ng 地板\nf 1 2 3\ng Roof\xff\nf 1 2 3\n"
                                       "g 地板\nf 1 3 4\ng Empty\no Gate\nf 1 2 3\n");
    g_assert_cmpuint(model->node_count, ==, 5);
    assert_node(model, 0, "", NS_MODEL_NONE, 2);
    assert_node(model, 1, "Keep #2", NS_MODEL_NONE, 0);
    assert_node(model, 2, "地板", 1, 2);
    assert_node(model, 3, "Roof\xef\xbf\xbd", 1, 1);
    assert_node(model, 4, "Gate", NS_MODEL_NONE, 1);
}

static void test_materials(void)
{
    g_autoptr(NsModel) model = import_text("paint.obj", CORNERS "f 1 2 3\nusemtl wet stone\nf 1 2 3 4\n");
    const NsModelMesh *mesh = ns_model_get_mesh(model, 0);
    g_assert_cmpuint(mesh->part_count, ==, 2);
    g_assert_cmpstr(mesh->parts[0].material, ==, "");
    g_assert_cmpstr(mesh->parts[1].material, ==, "wet stone");
    g_assert_cmpuint(mesh->parts[1].first_triangle, ==, 1);
    g_assert_cmpuint(mesh->parts[1].triangle_count, ==, 2);
}

static void test_solid_across_groups_stays_closed(void)
{
    g_autoptr(NsModel) model =
        import_text("pyramid.obj", CORNERS "v 5 5 5\ng Base\nf 4 3 2 1\n"
                                           "g Sides\nf 1 2 5\nf 2 3 5\nf 3 4 5\nf 4 1 5\n");
    g_assert_cmpuint(model->node_count, ==, 1);
    assert_node(model, 0, "Base", NS_MODEL_NONE, 6);
    g_assert_true(is_closed(ns_model_get_mesh(model, 0)));
}

static void test_collapsed_edge_leaves_no_hole(void)
{
    g_autoptr(NsModel) model = import_text(
        "roof.obj", CORNERS "v 5 5 5\nv 5 5 5\nf 4 3 2 1\nf 1 2 5\nf 2 3 6 5\nf 3 4 6\nf 4 1 5 6\n");
    g_assert_cmpuint(model->skipped_count, ==, 2);
    g_assert_null(model->warnings[0]);
    g_assert_true(is_closed(ns_model_get_mesh(model, 0)));
}

static void test_up_axis(void)
{
    g_autoptr(NsModel) model = import_text("z-up.obj", "v 0 0 3\nv 1 0 3\nv 0 2 3\nf 1 2 3\n");
    Measures turned = measure(model, NS_UP_Z);
    assert_near(turned.facing, ns_vec3(0, 1, 0), 0);
    assert_near(turned.bounds.min, ns_vec3(0, 3, -2), 0);
    assert_near(measure(model, NS_UP_Y).facing, ns_vec3(0, 0, 1), 0);
}

int main(int argc, char **argv)
{
    init_tests(&argc, &argv);
    g_test_add_func("/import/obj/spellings", test_spellings);
    g_test_add_func("/import/obj/numbers-are-exact", test_numbers_are_exact);
    g_test_add_func("/import/obj/errors", test_errors);
    g_test_add_func("/import/obj/degenerate-faces-are-counted", test_degenerate_faces_are_counted);
    g_test_add_func("/import/obj/objects-and-groups", test_objects_and_groups);
    g_test_add_func("/import/obj/materials", test_materials);
    g_test_add_func("/import/obj/solid-across-groups-stays-closed", test_solid_across_groups_stays_closed);
    g_test_add_func("/import/obj/collapsed-edge-leaves-no-hole", test_collapsed_edge_leaves_no_hole);
    g_test_add_func("/import/obj/up-axis", test_up_axis);
    return g_test_run();
}
