/* Fails each allocation in turn. Every call must say so, leak nothing and work when tried again. */
#include "scene.h"

typedef struct Heap {
    long until_failure, live;
    bool has_failed;
} Heap;

static void *allocate(void *user, size_t size)
{
    Heap *heap = user;
    if (heap->until_failure-- == 0) {
        heap->has_failed = true;
        return NULL;
    }
    heap->live++;
    return g_malloc(size);
}

static void release(void *user, void *memory)
{
    ((Heap *)user)->live--;
    g_free(memory);
}

#define RETRY(call)                                                                                          \
    G_STMT_START                                                                                             \
    {                                                                                                        \
        NavStatus status = (call);                                                                           \
        g_assert_cmpint(status == NAV_ERROR_NO_MEMORY ? (call) : status, ==, NAV_OK);                        \
    }                                                                                                        \
    G_STMT_END

static NavMesh *bake(const Scene *scene, const NavAllocator *allocator)
{
    static const NavVec3 corners[] = {{3, 0, 3}, {3, 0, 4}, {4, 0, 3}, {3, 3, 3}};
    g_autoptr(NavBaker) baker = NULL;
    NavObject spike = nav_object_defaults();
    NavMesh *mesh;
    RETRY(nav_geometry_create(corners, 4, (uint32_t[]){0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3}, 4, allocator,
                              &spike.geometry, NULL));
    RETRY(nav_baker_create(allocator, &baker, NULL));
    RETRY(nav_baker_set_object(baker, 1000, &spike, NULL));
    nav_geometry_unref(spike.geometry);
    for (guint i = 0; i < scene->objects->len; i++)
        RETRY(nav_baker_set_object(baker, i, &g_array_index(scene->objects, NavObject, i), NULL));
    RETRY(nav_baker_bake(baker, &scene->settings, NULL, &mesh, NULL));
    return mesh;
}

static GBytes *use_everything(const Scene *scene, const NavAllocator *allocator)
{
    g_autoptr(NavMesh) mesh = bake(scene, allocator);
    GBytes *bytes = mesh_to_bytes(mesh);
    g_autoptr(NavAsset) asset = NULL;
    g_autoptr(NavQuery) query = NULL;
    g_autoptr(NavPath) path = NULL;
    RETRY(nav_asset_read(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), allocator, &asset, NULL));
    RETRY(nav_query_create(nav_asset_mesh(asset, 0), allocator, &query, NULL));
    RETRY(nav_path_create(allocator, &path, NULL));
    RETRY(nav_query_path(query, xyz(-5, 0, 5), xyz(3, 3, -1), 1, path, NULL));
    g_assert_cmpint(nav_path_status(path), ==, NAV_PATH_COMPLETE);
    return bytes;
}

static double level_ground(G_GNUC_UNUSED double x, G_GNUC_UNUSED double z)
{
    return 0;
}

static void test_each_allocation_fails(void)
{
    g_autoptr(Scene) scene = scene_new((Placement){0, {0, 0, 0}});
    scene_add_terrain(scene, 7, level_ground);
    scene_add_ramp(scene, xyz(-5, 0, -5), xyz(-1, 3, -3));
    scene_add_box(scene, xyz(-1, 2.8, -5), xyz(5, 3, 1));
    scene_add_box(scene, xyz(-4, 0, 1), xyz(-2.5, 1, 2.5));
    g_autoptr(GBytes) expected = use_everything(scene, NULL);
    Heap heap = {.has_failed = true};
    long failures = 0;
    for (; heap.has_failed; failures++) {
        heap = (Heap){.until_failure = failures};
        g_autoptr(GBytes) bytes = use_everything(scene, &(NavAllocator){allocate, release, &heap});
        g_assert_true(g_bytes_equal(bytes, expected));
        g_assert_cmpint(heap.live, ==, 0);
    }
    g_assert_cmpint(failures, >, 100);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/memory/each-allocation-fails", test_each_allocation_fails);
    return g_test_run();
}
