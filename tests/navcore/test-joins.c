/* A mesh that is made from the one before has the seams and islands of a fresh one. */
#include "invariants.h"
#include "scene.h"

enum {
    POSTS = 7, /* each way, over several blocks of tiles on both sides of the origin */
    BRIDGES = 2 * POSTS * (POSTS - 1),
};

static const double SPACING = 23;

static double post_at(int index)
{
    return SPACING * (index - 3) + 0.7;
}

/* Platforms and, first among the objects, bridges between them. A platform alone is too small to keep. */
static Scene *new_archipelago(void)
{
    Scene *scene = scene_new((Placement){0, {0, 0, 0}});
    scene->settings.min_region_area = 150;
    for (int i = 0; i < POSTS * (POSTS - 1); i++) {
        double along = post_at(i / POSTS), across = post_at(i % POSTS);
        scene_add_box(scene, xyz(along, -0.2, across - 1), xyz(along + SPACING, 0, across + 1));
        scene_add_box(scene, xyz(across - 1, -0.2, along), xyz(across + 1, 0, along + SPACING));
    }
    for (int i = 0; i < POSTS * POSTS; i++) {
        double x = post_at(i / POSTS), z = post_at(i % POSTS);
        scene_add_box(scene, xyz(x - 4, -0.2, z - 4), xyz(x + 4, 0, z + 4));
    }
    return scene;
}

static void assert_same_joins(const NavMesh *mesh, const NavMesh *fresh)
{
    g_assert_cmpuint(nav_mesh_island_count(mesh), ==, nav_mesh_island_count(fresh));
    g_assert_cmpfloat(nav_mesh_area(mesh), ==, nav_mesh_area(fresh));
    NavBounds bounds = nav_mesh_bounds(mesh), fresh_bounds = nav_mesh_bounds(fresh);
    g_assert_cmpmem(&bounds, sizeof bounds, &fresh_bounds, sizeof fresh_bounds);
    for (size_t t = 0; t < nav_mesh_tile_count(mesh); t++) {
        const NavTile *tile = nav_mesh_tile(mesh, t);
        for (uint32_t i = 0; i < nav_tile_polygon_count(tile); i++) {
            NavPolygonRef ref = nav_polygon_ref(t, i);
            g_assert_cmpuint(nav_mesh_island(mesh, ref), ==, nav_mesh_island(fresh, ref));
            for (uint32_t edge = 0; edge < nav_tile_corner_count(tile, i); edge++)
                g_assert_cmpuint(nav_mesh_neighbour(mesh, ref, edge), ==,
                                 nav_mesh_neighbour(fresh, ref, edge));
        }
    }
}

/* By walking from polygon to polygon. */
static size_t count_islands(const NavMesh *mesh)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    g_autoptr(GArray) waiting = g_array_new(FALSE, FALSE, sizeof(NavPolygonRef));
    size_t count = 0;
    for (size_t t = 0; t < nav_mesh_tile_count(mesh); t++) {
        for (uint32_t i = 0; i < nav_tile_polygon_count(nav_mesh_tile(mesh, t)); i++) {
            NavPolygonRef ref = nav_polygon_ref(t, i);
            count += !g_hash_table_contains(seen, &ref);
            for (g_array_append_val(waiting, ref); waiting->len > 0;) {
                ref = g_array_index(waiting, NavPolygonRef, waiting->len - 1);
                g_array_set_size(waiting, waiting->len - 1);
                if (!ref || !g_hash_table_add(seen, g_memdup2(&ref, sizeof ref)))
                    continue;
                const NavTile *tile = nav_mesh_tile(mesh, nav_polygon_ref_tile(ref));
                for (uint32_t edge = 0; edge < nav_tile_corner_count(tile, nav_polygon_ref_index(ref));
                     edge++) {
                    NavPolygonRef beyond = nav_mesh_neighbour(mesh, ref, edge);
                    g_array_append_val(waiting, beyond);
                }
            }
        }
    }
    return count;
}

static void assert_as_fresh(const Scene *scene, NavMesh *mesh)
{
    g_autoptr(NavBaker) baker = scene_fill_baker(scene);
    g_autoptr(NavMesh) fresh = bake_or_fail(baker, &scene->settings, NULL);
    assert_same_bytes(mesh, fresh);
    assert_same_joins(mesh, fresh);
    g_assert_cmpuint(nav_mesh_island_count(mesh), ==, count_islands(mesh));
    check_invariants(mesh);
}

/* A raised bridge is an island of its own. */
static void swing_bridge(Scene *scene, NavBaker *baker, guint bridge)
{
    double *height = &scene_object(scene, bridge)->transform[1][3];
    *height += *height > 1 ? -5 : 5;
    g_assert_cmpint(nav_baker_set_object(baker, bridge, scene_object(scene, bridge), NULL), ==, NAV_OK);
}

static void swing_bridges(Scene *scene)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    g_autoptr(NavBaker) baker = scene_fill_baker(scene);
    for (guint bridge = 0; bridge < BRIDGES; bridge++)
        if (g_rand_boolean(random))
            swing_bridge(scene, baker, bridge);
    double least = INFINITY, most = 0;
    for (int round = 1; round <= (g_test_thorough() ? 150 : 30); round++) {
        swing_bridge(scene, baker, (guint)g_rand_int_range(random, 0, BRIDGES));
        if (round % 10 == 0)
            scene->settings.min_region_area = g_rand_double_range(random, 10, 300);
        g_autoptr(NavMesh) mesh = bake_or_fail(baker, &scene->settings, NULL);
        if (g_test_thorough() || round % 6 == 0)
            assert_as_fresh(scene, mesh);
        least = fmin(least, nav_mesh_area(mesh));
        most = fmax(most, nav_mesh_area(mesh));
    }
    g_assert_cmpfloat(most - least, >, 200);
}

static void test_tiles_come_and_go(void)
{
    g_autoptr(Scene) scene = new_archipelago();
    swing_bridges(scene);
}

/* Ground below keeps every tile in the mesh. */
static void add_ground(Scene *scene)
{
    scene_add_box(scene, xyz(-75, -9, -75), xyz(75, -8, 75));
}

static void test_islands_split_and_merge(void)
{
    g_autoptr(Scene) scene = new_archipelago();
    add_ground(scene);
    swing_bridges(scene);
}

static void test_anchors_follow_far_edits(void)
{
    g_autoptr(Scene) scene = new_archipelago();
    add_ground(scene);
    scene_add_anchor(scene, xyz(0, -8, 0));
    scene_add_anchor(scene, xyz(post_at(3), 0, post_at(3)));
    scene_add_link(scene, xyz(post_at(3), 0, post_at(3)), xyz(post_at(0), 0, post_at(6)), 0);
    swing_bridges(scene);
}

static void test_each_failed_allocation(void)
{
    g_autoptr(Scene) scene = scene_new((Placement){0, {0, 0, 0}});
    scene_add_box(scene, xyz(-6, -0.2, 4), xyz(6, 0, 6));
    scene_add_box(scene, xyz(-100, -0.2, 3), xyz(-5, 0, 7));
    scene_add_box(scene, xyz(5, -0.2, 3), xyz(100, 0, 7));
    scene->settings.min_region_area = 20;
    long left = -1;
    g_autoptr(NavBaker) baker = NULL;
    NavAllocator allocator = allocator_failing_after(&left);
    g_assert_cmpint(nav_baker_create(&allocator, &baker, NULL), ==, NAV_OK);
    scene_add_to_baker(scene, baker);
    NavMesh *fresh[2];
    for (int i = 0; i < 2; i++) {
        swing_bridge(scene, baker, 0);
        g_autoptr(NavBaker) other = scene_fill_baker(scene);
        fresh[i] = bake_or_fail(other, &scene->settings, NULL);
    }
    nav_mesh_unref(bake_or_fail(baker, &scene->settings, NULL));
    for (long failure = 0, unused = -1; unused < 0; failure++) {
        swing_bridge(scene, baker, 0);
        g_autoptr(NavMesh) mesh = NULL;
        left = failure;
        NavStatus status = nav_baker_bake(baker, &scene->settings, NULL, &mesh, NULL);
        unused = left;
        left = -1;
        if (status == NAV_ERROR_NO_MEMORY)
            mesh = bake_or_fail(baker, &scene->settings, NULL);
        g_assert_cmpuint(nav_mesh_polygon_count(mesh), ==, nav_mesh_polygon_count(fresh[failure % 2]));
        assert_same_joins(mesh, fresh[failure % 2]);
    }
    nav_mesh_unref(fresh[0]);
    nav_mesh_unref(fresh[1]);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/joins/tiles-come-and-go", test_tiles_come_and_go);
    g_test_add_func("/joins/islands-split-and-merge", test_islands_split_and_merge);
    g_test_add_func("/joins/anchors-follow-far-edits", test_anchors_follow_far_edits);
    g_test_add_func("/joins/each-failed-allocation", test_each_failed_allocation);
    return g_test_run();
}
