/* Files that other people made, held against values from other readers. Skipped where they are absent. */
#include "support.h"

typedef struct Case {
    const char *file;
    uint64_t triangles; /* degenerate ones included */
    NavBounds bounds;
    double area;
} Case;

static const Case formats[] = {
    {"02_node_hierarchy.gltf", 60, {{-1, -1, -1}, {5, 5, 1}}, 35.013},
    {"OrientationTest.glb", 524, {{-5.3307, -5.3307, -5.3307}, {5.3307, 5.3307, 5.3307}}, 708.30},
    {"MirroredDoubleSided.gltf", 4, {{-2.25, -1, 0}, {2.25, 1, 0}}, 8},
    {"MeshPrimitiveModes.gltf", 16, {{-2.866, -4, 0}, {2.866, -2, 0}}, 7.794},
    {"SimpleSparseAccessor.gltf", 12, {{0, 0, 0}, {6, 4, 0}}, 12},
    {"24_gpu_instancing.gltf", 7656770, {{-339.41, 0, -339.41}, {339.41, 13.298, 339.41}}, 562091},
    {"pirate_quantized.glb", 5010, {{-0.7606, -0.0011, -0.2295}, {0.7605, 1.904, 0.2258}}, 3.856},
    {"pirate_meshopt.glb", 5010, {{-0.7606, -0.0011, -0.2295}, {0.7605, 1.904, 0.2258}}, 3.856},
    {"cornell_box.obj", 36, {{0, 0, 0}, {556, 548.8, 559.2}}, 1.9896e6},
    {"blender_340_z_up_7400_binary.fbx", 26, {{-1, 1, -2}, {1, 5, 0}}, 30.997},
    {"max_geometry_transform_instances_7700_binary.fbx", 48, {{-1.27, 0, -1.27}, {1.27, 1.27, 1.27}}, 9.290},
    {"maya_parented_cubes_7500_ascii.fbx",
     24,
     {{-0.00715, -0.01687, -0.00988}, {0.01616, 0.01099, 0.0098}},
     0.001548},
    {"blender_340_mirrored_normals_7400_binary.fbx",
     968,
     {{-2.3672, -0.9844, -0.8516}, {0.4844, 0.9844, 0.8516}},
     12.4},
    {"blender_279_unicode_7400_binary.fbx", 12, {{-1, -1, -1}, {1, 1, 1}}, 24},
    {"maya_ngon_maze_segment_7700_ascii.fbx", 60, {{0.7, 0, -3.3}, {3.1, 0, -1.1}}, 1.2},
};

static const Case levels[] = {
    {.file = "recast_nav_test.obj", 1612},    {.file = "recast_dungeon.obj", 10133},
    {.file = "recast_undulating.obj", 5202},  {.file = "dive_arena.glb", 2245},
    {.file = "gdquest_platformer.glb", 6054}, {.file = "sauerbraten_zdm2.glb", 58772},
    {.file = "redeclipse_auster.obj", 46603}, {.file = "desert_track.glb", 120720},
    {.file = "godot_truck_town.gltf", 30477},
};

static NsModel *import_public(const char *folder, const char *file)
{
    g_autofree char *path = g_build_filename(NS_SHARED_DIR, folder, file, NULL);
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return import_path(path);
    g_test_skip_printf("%s is absent", path);
    return NULL;
}

static void assert_triangles(const NsModel *model, const Case *wanted)
{
    g_assert_cmpuint(model->triangle_count + model->skipped_count, ==, wanted->triangles);
}

static void assert_shape(const NsModel *model, NavBounds bounds, double area, double area_tolerance)
{
    Measures found = measure(model, NS_UP_FROM_FILE);
    double tolerance = 3e-4 * ns_vec3_distance(bounds.min, bounds.max);
    assert_near(found.bounds.min, bounds.min, tolerance);
    assert_near(found.bounds.max, bounds.max, tolerance);
    g_assert_cmpfloat_with_epsilon(found.area / area, 1, area_tolerance);
}

static void test_format(gconstpointer data)
{
    const Case *wanted = data;
    g_autoptr(NsModel) model = import_public("formats", wanted->file);
    if (!model)
        return;
    assert_triangles(model, wanted);
    /* The area of bent quads, which FBX files hold, depends on how they are split. */
    assert_shape(model, wanted->bounds, wanted->area, g_str_has_suffix(wanted->file, ".fbx") ? 1e-2 : 5e-4);
}

static void test_level(gconstpointer data)
{
    const Case *wanted = data;
    g_autoptr(NsModel) model = import_public("levels", wanted->file);
    if (model)
        assert_triangles(model, wanted);
}

static void test_draco(void)
{
    g_autoptr(NsModel) plain = import_public("levels", "desert_track.glb");
    g_autoptr(NsModel) draco = import_public("levels", "desert_track_draco.glb");
    if (!plain || !draco)
        return;
    Measures wanted = measure(plain, NS_UP_FROM_FILE);
    g_assert_cmpuint(draco->triangle_count, ==, wanted.triangles);
    assert_shape(draco, wanted.bounds, wanted.area, 1e-6);
}

static void test_mirrored_faces(void)
{
    g_autoptr(NsModel) model = import_public("formats", "MirroredDoubleSided.gltf");
    if (model)
        assert_near(measure(model, NS_UP_FROM_FILE).facing, ns_vec3(0, 0, 8), 1e-6);
}

static void test_unicode_name(void)
{
    g_autoptr(NsModel) model = import_public("formats", "blender_279_unicode_7400_binary.fbx");
    if (!model)
        return;
    g_assert_cmpstr(ns_model_get_node(model, 0)->name, ==, "aβカ😂");
    g_assert_true(is_closed(ns_model_get_mesh(model, 0)));
}

static void add_cases(const char *folder, const Case *cases, gsize count, GTestDataFunc test)
{
    for (gsize i = 0; i < count; i++) {
        g_autofree char *name = g_strdup_printf("/import/public/%s/%s", folder, cases[i].file);
        g_test_add_data_func(name, &cases[i], test);
    }
}

int main(int argc, char **argv)
{
    init_tests(&argc, &argv);
    add_cases("formats", formats, G_N_ELEMENTS(formats), test_format);
    add_cases("levels", levels, G_N_ELEMENTS(levels), test_level);
    g_test_add_func("/import/public/draco", test_draco);
    g_test_add_func("/import/public/mirrored-faces", test_mirrored_faces);
    g_test_add_func("/import/public/unicode-name", test_unicode_name);
    return g_test_run();
}
