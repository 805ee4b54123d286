/* Fails each allocation in turn. Every call must say so, leak nothing and work when tried again. */
#include "play.h"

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

static void add_markup(NavAsset *asset)
{
    NavArea area = nav_area_defaults();
    NavObstacle obstacle = nav_obstacle_defaults();
    NavRoute route = {sizeof route, &(NavVec3){0}, &(double){1}, 1, NAV_ROUTE_ONCE, NULL};
    RETRY(nav_asset_add_area(asset, &area, NULL));
    RETRY(nav_asset_name_link(asset, 1, "Ladder", NULL));
    RETRY(nav_asset_add_obstacle(asset, "Crate", &obstacle, NULL));
    RETRY(nav_asset_add_route(asset, "Round", &route, NULL));
    NavAgent agent = nav_agent_defaults();
    NavItem item = nav_item_defaults();
    item.kind = NAV_ITEM_SPAWN;
    item.agent = &agent;
    item.properties = &(NavProperty){"team", "red", 0, NAV_PROPERTY_TEXT};
    item.property_count = 1;
    RETRY(nav_asset_add_item(asset, &item, NULL));
}

static void add_grid(NavAsset *asset, const NavAllocator *allocator)
{
    NavGridSettings settings = nav_grid_settings_defaults();
    g_autoptr(NavGridGraph) grid = NULL;
    g_autoptr(NavGridGraph) map = NULL;
    g_autoptr(NavQuery) query = NULL;
    g_autoptr(NavPath) path = NULL;
    RETRY(nav_grid_graph_create_from_map((uint8_t[4]){0}, 2, 2, &settings, allocator, &map, NULL));
    RETRY(nav_grid_graph_create(nav_asset_mesh(asset, 0), &settings, allocator, &grid, NULL));
    RETRY(nav_query_create(nav_asset_mesh(asset, 0), allocator, &query, NULL));
    RETRY(nav_path_create(allocator, &path, NULL));
    RETRY(nav_query_grid_path(query, grid, xyz(-5, 0, 5), xyz(3, 0, -1), 1, path, NULL));
    g_assert_cmpint(nav_path_status(path), ==, NAV_PATH_COMPLETE);
    RETRY(nav_query_path(query, xyz(-5, 0, 6), xyz(4, 3, -1), 1, path, NULL));
    g_assert_cmpuint(nav_path_link_count(path), ==, 1);
    nav_asset_set_grid(asset, map);
    nav_asset_set_grid(asset, grid);
}

static GBytes *use_markup(const Scene *scene, const NavAllocator *allocator)
{
    g_autoptr(NavAsset) asset = NULL;
    g_autoptr(NavAsset) read = NULL;
    RETRY(nav_asset_create(allocator, &asset, NULL));
    RETRY(nav_asset_add_mesh(asset, "Humanoid", scene->mesh, NULL));
    add_markup(asset);
    add_grid(asset, allocator);
    size_t size = nav_asset_write(asset, NULL, 0);
    void *bytes = g_malloc(size);
    nav_asset_write(asset, bytes, size);
    RETRY(nav_asset_read(bytes, size, allocator, &read, NULL));
    g_assert_cmpuint(nav_asset_write(read, bytes, size), ==, size);
    return g_bytes_new_take(bytes, size);
}

static void append_vertices(GByteArray *bytes, const NavMesh *mesh)
{
    for (size_t t = 0; t < nav_mesh_tile_count(mesh); t++) {
        for (uint32_t i = 0; i < nav_tile_vertex_count(nav_mesh_tile(mesh, t)); i++) {
            NavVec3 vertex = nav_tile_vertex(nav_mesh_tile(mesh, t), i);
            g_byte_array_append(bytes, (const guint8 *)&vertex, sizeof vertex);
        }
    }
}

static GBytes *use_carver(const Scene *scene, const NavAllocator *allocator)
{
    static const NavVec3 places[] = {{0, 0.5, 0}, {-3, 1, -4}, {0.5, 3.5, -1}, {-5, 0.5, 4.5}};
    GByteArray *bytes = g_byte_array_new();
    NavCarver *carver;
    RETRY(nav_carver_create(allocator, &carver, NULL));
    NavObstacle crate = nav_obstacle_defaults();
    crate.flags = NAV_OBSTACLE_CARVES;
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        crate.transform[0][3] = places[i].x;
        crate.transform[1][3] = places[i].y;
        crate.transform[2][3] = places[i].z;
        RETRY(nav_carver_set_obstacle(carver, i % 3, &crate, NULL));
        nav_carver_remove_obstacle(carver, i - 2);
        g_autoptr(NavMesh) carved = NULL;
        RETRY(nav_carver_carve(carver, scene->mesh, &carved, NULL));
        append_vertices(bytes, carved);
    }
    nav_carver_destroy(carver);
    return g_byte_array_free_to_bytes(bytes);
}

/* A mesh is prepared with its own allocator, so it is read again with this one. */
static GBytes *use_landmarks(const Scene *scene, const NavAllocator *allocator)
{
    g_autoptr(GBytes) bytes = mesh_to_bytes(scene->mesh);
    g_autoptr(NavAsset) asset = NULL;
    g_autoptr(NavQuery) query = NULL;
    g_autoptr(NavPath) path = NULL;
    RETRY(nav_asset_read(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), allocator, &asset, NULL));
    RETRY(nav_mesh_prepare(nav_asset_mesh(asset, 0), NULL, NULL));
    RETRY(nav_query_create(nav_asset_mesh(asset, 0), allocator, &query, NULL));
    RETRY(nav_path_create(allocator, &path, NULL));
    NavPoint top;
    g_assert_true(nav_query_snap(query, xyz(-3.2, 1, 1.7), 2, &top));
    RETRY(nav_query_switch_polygon(query, top.polygon, false, NULL));
    RETRY(nav_query_path(query, xyz(-5, 0, 6), xyz(4, 3, -1), 1, path, NULL));
    size_t count;
    const NavPolygonRef *polygons = nav_path_polygons(path, &count);
    g_assert_cmpuint(count, >, 0);
    return g_bytes_new(polygons, count * sizeof *polygons);
}

static void fail_each_allocation(const Scene *scene, GBytes *(*use)(const Scene *, const NavAllocator *))
{
    g_autoptr(GBytes) expected = use(scene, NULL);
    Heap heap = {.has_failed = true};
    long failures = 0;
    for (; heap.has_failed; failures++) {
        heap = (Heap){.until_failure = failures};
        g_autoptr(GBytes) bytes = use(scene, &(NavAllocator){allocate, release, &heap});
        g_assert_true(g_bytes_equal(bytes, expected));
        g_assert_cmpint(heap.live, ==, 0);
    }
    g_assert_cmpint(failures, >, 100);
}

static Scene *build_scene(void)
{
    Scene *scene = scene_new((Placement){0, {0, 0, 0}});
    scene_add_terrain(scene, 7, level_ground);
    scene_add_ramp(scene, xyz(-5, 0, -5), xyz(-1, 3, -3));
    scene_add_box(scene, xyz(-1, 2.8, -5), xyz(5, 3, 1));
    scene_add_box(scene, xyz(-4, 0, 1), xyz(-2.5, 1, 2.5));
    return scene;
}

static Scene *bake_linked_scene(void)
{
    Scene *scene = build_scene();
    g_autoptr(NavBaker) baker = scene_fill_baker(scene);
    NavLink link = nav_link_defaults();
    nav_link_set_ends(&link, xyz(-5, 0, 5), xyz(3, 3, -1), 2);
    g_assert_cmpint(nav_baker_set_link(baker, &link, NULL), ==, NAV_OK);
    scene->mesh = bake_or_fail(baker, &scene->settings, NULL);
    return scene;
}

static void test_each_allocation_fails(void)
{
    g_autoptr(Scene) scene = build_scene();
    fail_each_allocation(scene, use_everything);
}

static GBytes *use_bake(const Scene *scene, const NavAllocator *allocator)
{
    g_autoptr(NavBaker) baker = NULL;
    g_autoptr(NavMesh) mesh = NULL;
    RETRY(nav_baker_create(allocator, &baker, NULL));
    for (guint i = 0; i < scene->objects->len; i++)
        RETRY(nav_baker_set_object(baker, i, scene_object(scene, i), NULL));
    RETRY(nav_baker_bake(baker, &scene->settings, NULL, &mesh, NULL));
    g_assert_true(nav_mesh_has_crouch_ground(mesh) && nav_mesh_link_count(mesh) == 1);
    return mesh_to_bytes(mesh);
}

static void test_vaults_and_crouching(void)
{
    g_autoptr(Scene) scene = scene_new((Placement){0, {0, 0, 0}});
    scene_add_box(scene, xyz(1, -0.2, 1), xyz(9, 0, 4));
    scene_add_box(scene, xyz(3, 0, 1), xyz(3.1, 1, 4));
    scene_add_box(scene, xyz(6, 1.2, 2), xyz(7, 2, 4));
    scene->settings.vault_height = scene->settings.crouch_height = 1;
    scene->settings.min_region_area = 0;
    fail_each_allocation(scene, use_bake);
}

static GBytes *use_survey(const Scene *scene, const NavAllocator *allocator)
{
    g_autoptr(NavBaker) baker = NULL;
    g_autoptr(NavMesh) mesh = NULL;
    g_autoptr(NavSurvey) survey = NULL;
    NavBakeOptions options = nav_bake_options_defaults();
    options.flags = NAV_BAKE_FOR_SURVEY;
    NavFinding finding = {.size = sizeof finding};
    NavChange change = {.size = sizeof change};
    RETRY(nav_baker_create(allocator, &baker, NULL));
    for (guint i = 0; i < scene->objects->len; i++)
        RETRY(nav_baker_set_object(baker, i, &g_array_index(scene->objects, NavObject, i), NULL));
    RETRY(nav_baker_bake(baker, &scene->settings, &options, &mesh, NULL));
    RETRY(nav_survey_create(baker, mesh, &survey, NULL));
    RETRY(nav_survey_point(survey, xyz(2.2, 0, 3), 0.1, &finding, NULL));
    g_assert_cmpuint(finding.brink, ==, NAV_BRINK_WALL);
    RETRY(nav_survey_paint_block(survey, 0, (NavPainter){0}, NULL));
    RETRY(nav_mesh_compare(scene->mesh, mesh, (NavPainter){0}, &change, NULL));
    return g_bytes_new((double[]){finding.value, change.gained, change.lost}, 3 * sizeof(double));
}

static void test_survey(void)
{
    g_autoptr(Scene) scene = scene_new((Placement){0, {0, 0, 0}});
    scene_add_box(scene, xyz(1, -1, 1), xyz(6, 0, 6));
    scene_bake(scene);
    scene_add_box(scene, xyz(2.5, 0, 2), xyz(4, 3, 4));
    fail_each_allocation(scene, use_survey);
}

static void test_landmarks(void)
{
    g_autoptr(Scene) scene = build_scene();
    scene->settings.drop_height = 3;
    scene_bake(scene);
    fail_each_allocation(scene, use_landmarks);
}

static void test_markup(void)
{
    g_autoptr(Scene) scene = bake_linked_scene();
    fail_each_allocation(scene, use_markup);
}

/* A tick that fails is partly done, so only where everyone ends up can be compared. */
static GBytes *use_simulation(const Scene *scene, const NavAllocator *allocator)
{
    static const NavVec3 points[] = {{-6, 0, 3}, {6, 3, 3}};
    g_autoptr(NavSim) sim = NULL;
    g_autoptr(NavSim) copy = NULL;
    NavRoute route = {sizeof route, points, NULL, 2, NAV_ROUTE_ONCE, NULL};
    NavObstacle crate = nav_obstacle_defaults();
    NavAgent agent = nav_agent_defaults();
    crate.transform[0][3] = -3.5;
    crate.transform[2][3] = 1.5;
    agent.position = points[0];
    agent.route = 1;
    RETRY(nav_sim_create(1, allocator, &sim, NULL));
    RETRY(nav_sim_set_mesh(sim, 0, scene->mesh, NULL, NULL));
    RETRY(nav_sim_set_route(sim, 1, &route, NULL));
    RETRY(nav_sim_set_obstacle(sim, 1, &crate, 0, 0, NULL));
    RETRY(nav_sim_switch_link(sim, 0, true, NULL));
    RETRY(nav_sim_set_spawn(sim, 1, &agent, 1, 1, 1, NULL));
    RETRY(nav_sim_step(sim, NULL));
    RETRY(nav_sim_copy(sim, &copy, NULL));
    while (nav_sim_tick(copy) < (uint64_t)10 * NAV_TICKS_PER_SECOND)
        RETRY(nav_sim_step(copy, NULL));
    g_assert_cmpfloat(plan_distance(nav_sim_agent(copy, 0)->position, points[1]), <, 0.01);
    return g_bytes_new(&nav_sim_agent(copy, 0)->flags, sizeof(uint32_t));
}

static void test_simulation(void)
{
    g_autoptr(Scene) scene = scene_new((Placement){0});
    scene_add_ledge(scene, 3);
    scene_add_link(scene, xyz(-0.8, 0, 0), xyz(0.8, 3, 0), 0);
    scene_bake(scene);
    fail_each_allocation(scene, use_simulation);
}

/* Two swap places in a dead end. The simulation is copied while their jam is being solved, and afterwards. */
static GBytes *use_jam(const Scene *scene, const NavAllocator *allocator)
{
    g_autoptr(NavSim) sim = NULL;
    RETRY(nav_sim_create(1, allocator, &sim, NULL));
    RETRY(nav_sim_set_mesh(sim, 0, scene->mesh, NULL, NULL));
    for (int i = 0; i < 2; i++) {
        NavAgent agent = nav_agent_defaults();
        agent.position = xyz(1 + 2 * i, 0, 0);
        agent.destination = xyz(3 - 2 * i, 0, 0);
        agent.has_destination = 1;
        RETRY(nav_sim_set_agent(sim, (uint64_t)i + 1, &agent, NULL));
    }
    size_t size = nav_sim_copy_size(sim), copies = 0;
    while (nav_sim_tick(sim) < (uint64_t)15 * NAV_TICKS_PER_SECOND) {
        RETRY(nav_sim_step(sim, NULL));
        if (nav_sim_copy_size(sim) == size)
            continue;
        NavSim *copy;
        RETRY(nav_sim_copy(sim, &copy, NULL));
        nav_sim_destroy(sim);
        sim = copy;
        size = nav_sim_copy_size(sim);
        copies += size > 100000;
    }
    g_assert_cmpuint(copies, >, 0);
    for (size_t i = 0; i < 2; i++)
        g_assert_cmpfloat(plan_distance(nav_sim_agent(sim, i)->position, nav_sim_agent(sim, i)->goal), <,
                          0.01);
    return g_bytes_new(&nav_sim_agent(sim, 0)->flags, sizeof(uint32_t));
}

static void test_a_jam(void)
{
    g_autoptr(Scene) scene = scene_new((Placement){0});
    scene_add_box(scene, xyz(-12, -0.2, -8), xyz(0, 0, 8));
    scene_add_box(scene, xyz(0, -0.2, -0.7), xyz(4, 0, 0.7));
    scene_bake(scene);
    fail_each_allocation(scene, use_jam);
}

static void test_carving(void)
{
    g_autoptr(Scene) scene = bake_linked_scene();
    fail_each_allocation(scene, use_carver);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/memory/each-allocation-fails", test_each_allocation_fails);
    g_test_add_func("/memory/vaults-and-crouching", test_vaults_and_crouching);
    g_test_add_func("/memory/markup", test_markup);
    g_test_add_func("/memory/landmarks", test_landmarks);
    g_test_add_func("/memory/carving", test_carving);
    g_test_add_func("/memory/simulation", test_simulation);
    g_test_add_func("/memory/a-jam", test_a_jam);
    g_test_add_func("/memory/survey", test_survey);
    return g_test_run();
}
