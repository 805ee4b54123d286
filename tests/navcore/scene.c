#include "scene.h"

#include "invariants.h"

#define REACH 0.3

typedef struct PlacedTest {
    Placement placement;
    void (*run)(Scene *scene);
} PlacedTest;

static void clear_object(gpointer object)
{
    nav_geometry_unref(((NavObject *)object)->geometry);
}

Scene *scene_new(Placement placement)
{
    Scene *scene = g_new0(Scene, 1);
    scene->placement = placement;
    scene->objects = g_array_new(FALSE, FALSE, sizeof(NavObject));
    g_array_set_clear_func(scene->objects, clear_object);
    scene->corners = g_array_new(FALSE, FALSE, sizeof(NavVec3));
    scene->links = g_array_new(FALSE, FALSE, sizeof(NavLink));
    scene->anchors = g_array_new(FALSE, FALSE, sizeof(NavVec3));
    scene->doors = g_array_new(FALSE, FALSE, sizeof(NavDoor));
    scene->settings = nav_settings_defaults();
    return scene;
}

void scene_free(Scene *scene)
{
    nav_query_destroy(scene->query);
    nav_mesh_unref(scene->mesh);
    g_array_unref(scene->objects);
    g_array_unref(scene->corners);
    g_array_unref(scene->links);
    g_array_unref(scene->anchors);
    g_array_unref(scene->doors);
    g_free(scene);
}

static NavVec3 turn(NavVec3 p, double degrees)
{
    double c = cos(degrees * G_PI / 180), s = sin(degrees * G_PI / 180);
    return xyz(c * p.x + s * p.z, p.y, c * p.z - s * p.x);
}

NavVec3 scene_to_world(const Scene *scene, NavVec3 local)
{
    NavVec3 p = turn(local, scene->placement.yaw), offset = scene->placement.offset;
    return xyz(p.x + offset.x, p.y + offset.y, p.z + offset.z);
}

NavVec3 scene_to_local(const Scene *scene, NavVec3 world)
{
    NavVec3 offset = scene->placement.offset;
    return turn(xyz(world.x - offset.x, world.y - offset.y, world.z - offset.z), -scene->placement.yaw);
}

void scene_add_triangles(Scene *scene, const NavVec3 *vertices, size_t vertex_count, const uint32_t *indices,
                         size_t triangle_count)
{
    NavVec3 x = turn(xyz(1, 0, 0), scene->placement.yaw), offset = scene->placement.offset;
    NavObject object = nav_object_defaults();
    const double transform[3][4] = {{x.x, 0, -x.z, offset.x}, {0, 1, 0, offset.y}, {x.z, 0, x.x, offset.z}};
    memcpy(object.transform, transform, sizeof transform);
    object.area = scene->area;
    object.role = scene->adds_volumes ? NAV_ROLE_VOLUME : NAV_ROLE_GROUND;
    object.priority = scene->objects->len;
    NavStatus status =
        nav_geometry_create(vertices, vertex_count, indices, triangle_count, NULL, &object.geometry, NULL);
    g_assert_cmpint(status, ==, NAV_OK);
    g_array_append_val(scene->objects, object);
    for (size_t i = 0; !scene->adds_volumes && i < 3 * triangle_count; i++) {
        NavVec3 corner = scene_to_world(scene, vertices[indices[i]]);
        g_array_append_val(scene->corners, corner);
    }
}

/* The bits of a corner's index say whether it is high in X, Y and Z. */
static void add_solid(Scene *scene, NavVec3 low, NavVec3 high, const uint32_t *indices, size_t triangle_count)
{
    NavVec3 corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] = xyz(i & 1 ? high.x : low.x, i & 2 ? high.y : low.y, i & 4 ? high.z : low.z);
    scene_add_triangles(scene, corners, 8, indices, triangle_count);
}

void scene_add_box(Scene *scene, NavVec3 low, NavVec3 high)
{
    static const uint32_t indices[] = {0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2,
                                       1, 3, 7, 1, 7, 5, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};
    add_solid(scene, low, high, indices, 12);
}

void scene_add_ramp(Scene *scene, NavVec3 low, NavVec3 high)
{
    static const uint32_t indices[] = {0, 1, 5, 0, 5, 4, 0, 4, 7, 0, 7, 3,
                                       1, 3, 7, 1, 7, 5, 0, 3, 1, 4, 5, 7};
    add_solid(scene, low, high, indices, 8);
}

void scene_add_terrain(Scene *scene, int half, double (*height)(double x, double z))
{
    uint32_t side = 2 * (uint32_t)half + 1;
    g_autofree NavVec3 *vertices = g_new(NavVec3, side * side);
    g_autoptr(GArray) indices = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t i = 0; i < side * side; i++) {
        int x = (int)(i % side) - half, z = (int)(i / side) - half;
        vertices[i] = xyz(x, height(x, z), z);
        if (x < half && z < half)
            g_array_append_vals(indices, (uint32_t[]){i, i + side, i + side + 1, i, i + side + 1, i + 1}, 6);
    }
    scene_add_triangles(scene, vertices, (size_t)side * side, (uint32_t *)indices->data, indices->len / 3);
}

void scene_add_bounds(Scene *scene, NavVec3 low, NavVec3 high)
{
    scene->adds_volumes = true;
    scene_add_box(scene, low, high);
    scene->adds_volumes = false;
    scene_last_object(scene)->role = NAV_ROLE_BOUNDS;
}

NavLink *scene_add_link(Scene *scene, NavVec3 start, NavVec3 end, double width)
{
    NavLink link = nav_link_defaults();
    link.id = scene->links->len;
    nav_link_set_ends(&link, scene_to_world(scene, start), scene_to_world(scene, end), width);
    g_array_append_val(scene->links, link);
    return &g_array_index(scene->links, NavLink, link.id);
}

void scene_add_anchor(Scene *scene, NavVec3 at)
{
    NavVec3 anchor = scene_to_world(scene, at);
    g_array_append_val(scene->anchors, anchor);
}

NavObject *scene_object(const Scene *scene, guint index)
{
    return &g_array_index(scene->objects, NavObject, index);
}

NavObject *scene_last_object(const Scene *scene)
{
    return &g_array_index(scene->objects, NavObject, scene->objects->len - 1);
}

void scene_add_stairs(Scene *scene, NavVec3 low, NavVec3 high, int steps)
{
    for (int i = 0; i < steps; i++)
        scene_add_box(scene, xyz(low.x + (high.x - low.x) * i / steps, low.y, low.z),
                      xyz(high.x, low.y + (high.y - low.y) * (i + 1) / steps, high.z));
}

static void add_stairs(Scene *scene, NavVec3 low, NavVec3 high)
{
    scene_add_stairs(scene, low, high, (int)ceil((high.y - low.y) / 0.3));
}

static double rolling_ground(double x, double z)
{
    return sin(x * 0.4) * cos(z * 0.3) + 0.4 * sin(x * 1.3 + z * 0.9);
}

/* Half of the pieces are square to the grid, on round numbers, as designers build. */
static Placement draw_placement(GRand *random, double half)
{
    NavVec3 at = xyz(g_rand_double_range(random, -half, half), 0, g_rand_double_range(random, -half, half));
    if (g_rand_boolean(random))
        return (Placement){g_rand_double_range(random, 0, 360), at};
    return (Placement){90 * g_rand_int_range(random, 0, 4), xyz(round(at.x), 0, round(at.z))};
}

Scene *scene_new_random(guint32 seed)
{
    static void (*const adders[])(Scene *, NavVec3, NavVec3) = {scene_add_box, scene_add_box, scene_add_ramp,
                                                                add_stairs};
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Scene *scene = scene_new((Placement){0, {0, 0, 0}});
    if (seed % 3 == 0)
        scene_add_terrain(scene, 22, rolling_ground);
    else
        scene_add_box(scene, xyz(-22, -0.5, -22), xyz(22, 0, 22));
    for (int i = 0; i < 70; i++) {
        scene->placement = draw_placement(random, 20);
        scene->area = seed % 4 == 2 ? seed * (guint32)i / 7 % 5 : NAV_AREA_WALKABLE;
        scene->adds_volumes = seed % 4 == 2 && i % 3 != 0;
        bool is_slab = g_rand_int_range(random, 0, 5) == 0;
        double y = is_slab ? 0.5 * g_rand_int_range(random, 1, 12) : 0;
        NavVec3 size =
            xyz(0.25 * g_rand_int_range(random, 1, 40), is_slab ? 0.2 : 0.2 * g_rand_int_range(random, 1, 16),
                0.25 * g_rand_int_range(random, 1, is_slab ? 40 : 16));
        adders[g_rand_int_range(random, 0, G_N_ELEMENTS(adders))](scene, xyz(0, y, 0),
                                                                  xyz(size.x, y + size.y, size.z));
    }
    scene->placement = (Placement){0, {0, 0, 0}};
    scene->settings.radius = g_rand_double_range(random, 0.2, 0.7);
    scene->settings.step_height = g_rand_double_range(random, 0, 0.9);
    scene->settings.max_slope = g_rand_double_range(random, 20, 70);
    scene->settings.min_region_area = seed % 2;
    if (seed % 5 == 0)
        scene->settings.cell_size = scene->settings.radius / g_rand_double_range(random, 1, 5);
    return scene;
}

Scene *scene_new_linked(guint32 seed)
{
    Scene *scene = scene_new_random(seed);
    scene->settings.drop_height = 3;
    scene->settings.jump_distance = 2;
    scene->settings.jump_height = 1;
    return scene;
}

Scene *scene_new_maze(guint32 seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Scene *scene = scene_new((Placement){0, {0, 0, 0}});
    scene_add_box(scene, xyz(-24, -0.5, -24), xyz(24, 0, 24));
    for (int i = 0; i < 50; i++) {
        scene->placement = draw_placement(random, 23);
        scene_add_box(scene, xyz(0, 0, 0), xyz(g_rand_int_range(random, 1, 9), 3, 0.5));
    }
    scene->placement = (Placement){0, {0, 0, 0}};
    return scene;
}

void scene_place_box(const Scene *scene, NavVec3 low, NavVec3 high, double transform[3][4])
{
    NavVec3 middle = {(low.x + high.x) / 2, (low.y + high.y) / 2, (low.z + high.z) / 2};
    NavVec3 centre = scene_to_world(scene, middle);
    NavVec3 sides[] = {
        {high.x, middle.y, middle.z}, {middle.x, high.y, middle.z}, {middle.x, middle.y, high.z}};
    for (int axis = 0; axis < 3; axis++) {
        NavVec3 side = scene_to_world(scene, sides[axis]);
        transform[0][axis] = 2 * (side.x - centre.x);
        transform[1][axis] = 2 * (side.y - centre.y);
        transform[2][axis] = 2 * (side.z - centre.z);
    }
    transform[0][3] = centre.x;
    transform[1][3] = centre.y;
    transform[2][3] = centre.z;
}

NavDoor *scene_add_door(Scene *scene, NavVec3 low, NavVec3 high)
{
    NavDoor door = nav_door_defaults();
    door.id = scene->doors->len + 1;
    scene_place_box(scene, low, high, door.transform);
    g_array_append_val(scene->doors, door);
    return &g_array_index(scene->doors, NavDoor, door.id - 1);
}

void scene_add_to_baker(const Scene *scene, NavBaker *baker)
{
    for (guint i = 0; i < scene->doors->len; i++)
        g_assert_cmpint(nav_baker_set_door(baker, &g_array_index(scene->doors, NavDoor, i), NULL), ==,
                        NAV_OK);
    for (guint i = 0; i < scene->objects->len; i++)
        g_assert_cmpint(nav_baker_set_object(baker, i, &g_array_index(scene->objects, NavObject, i), NULL),
                        ==, NAV_OK);
    for (guint i = 0; i < scene->links->len; i++)
        g_assert_cmpint(nav_baker_set_link(baker, &g_array_index(scene->links, NavLink, i), NULL), ==,
                        NAV_OK);
    for (guint i = 0; i < scene->anchors->len; i++)
        g_assert_cmpint(nav_baker_set_anchor(baker, i, g_array_index(scene->anchors, NavVec3, i), NULL), ==,
                        NAV_OK);
}

NavBaker *scene_fill_baker(const Scene *scene)
{
    NavBaker *baker;
    g_assert_cmpint(nav_baker_create(NULL, &baker, NULL), ==, NAV_OK);
    scene_add_to_baker(scene, baker);
    return baker;
}

NavPath *scene_find_path(const Scene *scene, NavVec3 from, NavVec3 to)
{
    NavPath *path;
    g_assert_cmpint(nav_path_create(NULL, &path, NULL), ==, NAV_OK);
    g_assert_cmpint(
        nav_query_path(scene->query, scene_to_world(scene, from), scene_to_world(scene, to), 2, path, NULL),
        ==, NAV_OK);
    return path;
}

static void *allocate_until(void *user, size_t size)
{
    return (*(long *)user)-- == 0 ? NULL : g_malloc(size);
}

static void release(G_GNUC_UNUSED void *user, void *memory)
{
    g_free(memory);
}

NavAllocator allocator_failing_after(long *count)
{
    return (NavAllocator){allocate_until, release, count};
}

NavMesh *bake_or_fail(NavBaker *baker, const NavSettings *settings, const NavBakeOptions *options)
{
    NavMesh *mesh;
    NavError error = {0};
    nav_baker_bake(baker, settings, options, &mesh, &error);
    g_assert_cmpstr(error.message, ==, "");
    g_assert_nonnull(mesh);
    return mesh;
}

void scene_bake(Scene *scene)
{
    g_autoptr(NavBaker) baker = scene_fill_baker(scene);
    nav_query_destroy(scene->query);
    nav_mesh_unref(scene->mesh);
    scene->mesh = bake_or_fail(baker, &scene->settings, NULL);
    g_assert_cmpint(nav_query_create(scene->mesh, NULL, &scene->query, NULL), ==, NAV_OK);
    /* A door's outline may pass as near to a corner as an obstacle's. */
    if (scene->doors->len > 0)
        check_carved_invariants(scene->mesh, scene->mesh);
    else
        check_invariants(scene->mesh);
}

bool scene_is_walkable(const Scene *scene, NavVec3 at)
{
    NavPoint ground;
    return nav_query_height(scene->query, scene_to_world(scene, at), REACH, &ground);
}

bool scene_connects(const Scene *scene, NavVec3 from, NavVec3 to)
{
    NavPoint a, b;
    return nav_query_height(scene->query, scene_to_world(scene, from), REACH, &a) &&
           nav_query_height(scene->query, scene_to_world(scene, to), REACH, &b) &&
           nav_query_reachable(scene->query, a, b);
}

static void run_placed_test(gconstpointer data)
{
    const PlacedTest *test = data;
    g_autoptr(Scene) scene = scene_new(test->placement);
    test->run(scene);
}

void add_placed_test(const char *path, void (*test)(Scene *scene))
{
    static const Placement placements[] = {
        {0, {0, 0, 0}}, {17, {20.3, 1.234, -3.9}}, {45, {-7.1, -40, 0.6}}, {251, {10000.4, 300.07, -9999.2}}};
    for (size_t i = 0; i < G_N_ELEMENTS(placements); i++) {
        g_autofree char *name = g_strdup_printf("%s/turned-%g", path, placements[i].yaw);
        PlacedTest placed = {placements[i], test};
        g_test_add_data_func_full(name, g_memdup2(&placed, sizeof placed), run_placed_test, g_free);
    }
}

void scene_reload(Scene *scene)
{
    g_autoptr(GBytes) bytes = mesh_to_bytes(scene->mesh);
    g_autoptr(NavAsset) asset = NULL;
    g_assert_cmpint(
        nav_asset_read(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), NULL, &asset, NULL), ==,
        NAV_OK);
    nav_mesh_unref(scene->mesh);
    scene->mesh = nav_mesh_ref(nav_asset_mesh(asset, 0));
    nav_query_set_mesh(scene->query, scene->mesh);
}

void scene_assert_bakes_as_fresh(const Scene *scene, NavBaker *baker, const NavBakeOptions *options)
{
    g_autoptr(NavBaker) fresh_baker = scene_fill_baker(scene);
    g_autoptr(NavMesh) fresh = bake_or_fail(fresh_baker, &scene->settings, NULL);
    g_autoptr(NavMesh) mesh = bake_or_fail(baker, &scene->settings, options);
    assert_same_bytes(mesh, fresh);
}
