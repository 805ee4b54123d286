/* The faces for other engines. tests/engines has those engines judge them. */
#include "scene.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(NavFaces, nav_faces_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NavBlockers, nav_blockers_destroy)

static double waves(double x, double z)
{
    return 0.6 * sin(x * 0.9) * cos(z * 0.8);
}

/* Rough ground that must be divided, and strips so narrow that their edges share cells. */
static Scene *bake_awkward_scene(void)
{
    Scene *scene = scene_new((Placement){37, {100, 0, -50}});
    scene_add_terrain(scene, 4, waves);
    scene_add_stairs(scene, xyz(6, 0, 0), xyz(9, 1.5, 2), 6);
    scene_add_box(scene, xyz(9, 0, 0), xyz(12, 1.5, 3));
    scene_add_box(scene, xyz(12, 0, 0), xyz(16, 1.5, 1.03));
    scene_add_box(scene, xyz(16, 0, -1), xyz(19, 1.5, 3));
    scene_bake(scene);
    return scene;
}

static double get_area(const NavFaces *faces)
{
    double twice = 0;
    for (uint32_t i = 0; i < nav_faces_count(faces); i++) {
        NavFace face = nav_faces_get(faces, i);
        for (uint32_t k = 0; k < face.corner_count; k++) {
            NavVec3 a = nav_faces_vertex(faces, face.corners[k]),
                    b = nav_faces_vertex(faces, face.corners[(k + 1) % face.corner_count]);
            twice += a.z * b.x - a.x * b.z;
        }
    }
    return twice / 2;
}

static bool has_little_ground(G_GNUC_UNUSED void *user, NavFaces *faces, uint32_t face)
{
    const NavVec3 *corners;
    size_t count;
    return nav_faces_ground(faces, face, &corners, &count, NULL) != NAV_OK || count <= 120;
}

static NavStatus divide(NavFaces *faces)
{
    NavStatus status = nav_faces_connect(faces, NULL);
    return status == NAV_OK ? nav_faces_divide(faces, 4, has_little_ground, NULL, 0.5, NULL) : status;
}

static NavStatus fit_godot(NavFaces *faces)
{
    NavGodotTarget target = nav_godot_target_defaults();
    target.link_count = NAV_GODOT_SEARCH_CAP / 2; /* so that level ground is joined */
    return nav_faces_fit_godot(faces, &target, NULL);
}

/* Whichever allocation fails, the call says so. With none failing, no ground is lost. */
static void test_no_memory(gconstpointer step)
{
    g_autoptr(Scene) scene = bake_awkward_scene();
    for (long first = 0;; first++) {
        long count = first;
        NavAllocator allocator = allocator_failing_after(&count);
        g_autoptr(NavFaces) faces = NULL;
        NavStatus status = nav_faces_create(scene->mesh, &allocator, &faces, NULL);
        if (status == NAV_OK)
            status = g_str_equal(step, "godot") ? fit_godot(faces) : divide(faces);
        g_assert_cmpint(status, ==, count < 0 ? NAV_ERROR_NO_MEMORY : NAV_OK);
        if (status != NAV_OK)
            continue;
        g_assert_cmpuint(nav_faces_count(faces), >, nav_mesh_polygon_count(scene->mesh));
        g_assert_cmpfloat(get_area(faces), >, 0.9999 * nav_mesh_area(scene->mesh));
        g_assert_cmpfloat(get_area(faces), <, 1.03 * nav_mesh_area(scene->mesh));
        return;
    }
}

/* A door across a hall, a crate that overlaps its doorway, and one at the foot of a ledge. */
static NavStatus add_blockers(const Scene *scene, NavBlockers *blockers)
{
    const NavVec3 crates[][2] = {{{8.3, 0, 1.5}, {9, 1, 2.5}}, {{2, 0, 0}, {3.5, 1, 1}}};
    NavStatus status = nav_blockers_add_door(blockers, nav_mesh_door(scene->mesh, 0)->id, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(crates) && status == NAV_OK; i++) {
        NavObstacle crate = nav_obstacle_defaults();
        scene_place_box(scene, crates[i][0], crates[i][1], crate.transform);
        status = nav_blockers_add_obstacle(blockers, &crate, NULL);
    }
    return status;
}

/* Each set as a bit, whose number has a bit for each member. */
static guint flag_set(const NavBlockers *blockers, uint32_t set)
{
    guint members = 0;
    for (uint32_t i = 0; nav_blockers_member(blockers, set, i) != NAV_NO_BLOCKER; i++)
        members |= 1U << nav_blockers_member(blockers, set, i);
    return 1U << members;
}

static NavStatus flag_passages(const Scene *scene, NavBlockers *blockers, guint *sets)
{
    NavStatus status = NAV_OK;
    for (size_t link = 0; link < nav_mesh_link_count(scene->mesh) && status == NAV_OK; link++) {
        const NavPassage *passages;
        size_t count;
        status = nav_blockers_list_passages(blockers, link, &passages, &count, NULL);
        for (size_t i = 0; i < count; i++)
            *sets |= flag_set(blockers, passages[i].blockers);
    }
    return status;
}

static void test_blockers(void)
{
    g_autoptr(Scene) scene = scene_new((Placement){37, {100, 0, -50}});
    scene_add_box(scene, xyz(-2, -1, 0), xyz(12, 0, 4));
    scene_add_box(scene, xyz(-2, 0, 0), xyz(2, 2, 4));
    scene_add_door(scene, xyz(8, 0, 0), xyz(8.2, 2, 4));
    scene->settings.drop_height = 3;
    scene_bake(scene);
    for (long first = 0;; first++) {
        long count = first;
        NavAllocator allocator = allocator_failing_after(&count);
        g_autoptr(NavBlockers) blockers = NULL;
        g_autoptr(NavFaces) faces = NULL;
        guint on_faces = 0, on_links = 0;
        NavStatus status = nav_blockers_create(scene->mesh, &allocator, &blockers, NULL);
        status = status == NAV_OK ? add_blockers(scene, blockers) : status;
        status = status == NAV_OK ? flag_passages(scene, blockers, &on_links) : status;
        status = status == NAV_OK ? nav_blockers_make_faces(blockers, &faces, NULL) : status;
        if (status != NAV_OK) {
            g_assert_cmpint(status, ==, NAV_ERROR_NO_MEMORY);
            g_assert_cmpint(count, <, 0);
            continue;
        }
        for (uint32_t i = 0; i < nav_faces_count(faces); i++)
            on_faces |= flag_set(blockers, nav_faces_get(faces, i).group);
        g_assert_cmphex(on_faces, ==, 1 << 0 | 1 << 1 | 1 << 2 | 1 << 3 | 1 << 4);
        g_assert_cmphex(on_links, ==, 1 << 0 | 1 << 4);
        g_assert_cmpfloat_with_epsilon(get_area(faces), nav_mesh_area(scene->mesh), 0.01);
        if (count >= 0)
            return;
    }
}

static bool always(G_GNUC_UNUSED void *user)
{
    return true;
}

static void test_refusals(void)
{
    g_autoptr(Scene) scene = bake_awkward_scene();
    g_autoptr(NavFaces) faces = NULL;
    g_assert_cmpint(nav_faces_create(scene->mesh, NULL, &faces, NULL), ==, NAV_OK);
    g_assert_cmpint(nav_faces_divide(faces, 2, has_little_ground, NULL, 1, NULL), ==, NAV_ERROR_INVALID);
    NavGodotTarget target = nav_godot_target_defaults();
    target.fine_cell = NAN;
    g_assert_cmpint(nav_faces_fit_godot(faces, &target, NULL), ==, NAV_ERROR_INVALID);
    target = nav_godot_target_defaults();
    target.is_cancelled = always;
    g_assert_cmpint(nav_faces_fit_godot(faces, &target, NULL), ==, NAV_ERROR_CANCELLED);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/faces/no-memory/godot", "godot", test_no_memory);
    g_test_add_data_func("/faces/no-memory/divide", "divide", test_no_memory);
    g_test_add_func("/faces/blockers", test_blockers);
    g_test_add_func("/faces/refusals", test_refusals);
    return g_test_run();
}
