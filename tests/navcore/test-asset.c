#include "invariants.h"
#include "scene.h"

static NavMesh *bake_linked_mesh(void)
{
    g_autoptr(Scene) scene = scene_new((Placement){20, {0, 0, 0}});
    scene_add_box(scene, xyz(-6, -1, -6), xyz(6, 0, 6));
    scene_add_ramp(scene, xyz(-3, 0, -1), xyz(1, 1, 2));
    scene->settings.drop_height = 1.5;
    scene->settings.jump_apex = 0.3;
    g_autoptr(NavBaker) baker = scene_fill_baker(scene);
    NavLink link = nav_link_defaults();
    for (link.id = 5; link.id < 7; link.id++) {
        nav_link_set_ends(&link, xyz(-4, 0, -3), xyz(4, 0, 3), (double)link.id - 5);
        g_assert_cmpint(nav_baker_set_link(baker, &link, NULL), ==, NAV_OK);
    }
    return bake_or_fail(baker, &scene->settings, NULL);
}

static GBytes *write_asset(const NavAsset *asset)
{
    size_t size = nav_asset_write(asset, NULL, 0);
    void *bytes = g_malloc(size);
    nav_asset_write(asset, bytes, size);
    return g_bytes_new_take(bytes, size);
}

static GBytes *bake_sample(void)
{
    g_autoptr(NavMesh) mesh = bake_linked_mesh();
    g_autoptr(NavAsset) asset = NULL;
    g_assert_cmpint(nav_asset_create(NULL, &asset, NULL), ==, NAV_OK);
    g_assert_cmpint(nav_asset_add_mesh(asset, "Humanoid", mesh, NULL), ==, NAV_OK);
    NavArea water = {sizeof water, "Water", 5, 4, 0x3060C0};
    g_assert_cmpint(nav_asset_add_area(asset, &water, NULL), ==, NAV_OK);
    g_assert_cmpint(nav_asset_name_link(asset, 6, "Rope", NULL), ==, NAV_OK);
    g_assert_cmpint(nav_asset_name_link(asset, 6, "Bridge", NULL), ==, NAV_OK);
    NavObstacle barrel = nav_obstacle_defaults();
    barrel.shape = NAV_OBSTACLE_CYLINDER;
    barrel.transform[0][3] = 3;
    g_assert_cmpint(nav_asset_add_obstacle(asset, "Barrel", &barrel, NULL), ==, NAV_OK);
    NavRoute route = {sizeof route, (NavVec3[]){{1, 2, 3}, {4, 5, 6}}, NULL, 2, NAV_ROUTE_PING_PONG};
    g_assert_cmpint(nav_asset_add_route(asset, "Round", &route, NULL), ==, NAV_OK);
    route.waits = (double[]){0, 2.5};
    g_assert_cmpint(nav_asset_add_route(asset, "Round", &route, NULL), ==, NAV_OK);
    g_autoptr(NavGridGraph) grid = NULL;
    NavGridSettings settings = nav_grid_settings_defaults();
    settings.node_size = 3;
    g_assert_cmpint(nav_grid_graph_create(mesh, &settings, NULL, &grid, NULL), ==, NAV_OK);
    nav_asset_set_grid(asset, grid);
    return write_asset(asset);
}

static void check_sample_mesh(NavMesh *mesh)
{
    check_invariants(mesh);
    NavSettings settings = nav_settings_defaults();
    nav_mesh_get_settings(mesh, &settings);
    g_assert_cmpfloat(settings.drop_height, ==, 1.5);
    g_assert_cmpfloat(settings.jump_apex, ==, 0.3);
    g_assert_cmpuint(nav_mesh_find_link(mesh, 6), ==, 1);
    g_assert_cmpuint(nav_mesh_link_faults(mesh, 1), ==, 0);
    g_assert_cmpuint(nav_mesh_link_count(mesh), >, 2);
    g_assert_cmpuint(nav_mesh_link(mesh, 2)->kind, ==, NAV_LINK_DROP);
}

static void check_sample(const NavAsset *asset)
{
    g_assert_cmpstr(nav_asset_agent_type(asset, 0), ==, "Humanoid");
    check_sample_mesh(nav_asset_mesh(asset, 0));
    g_assert_cmpuint(nav_asset_area_count(asset), ==, 1);
    g_assert_cmpstr(nav_asset_area(asset, 0)->name, ==, "Water");
    g_assert_cmphex(nav_asset_area(asset, 0)->color, ==, 0x3060C0);
    NavFilter filter = nav_filter_defaults();
    nav_asset_get_filter(asset, &filter);
    g_assert_cmpfloat(filter.costs[4], ==, 5);
    uint64_t id;
    g_assert_true(nav_asset_find_link(asset, "Bridge", &id));
    g_assert_cmpuint(id, ==, 6);
    g_assert_false(nav_asset_find_link(asset, "Rope", &id));
    g_assert_null(nav_asset_link_name(asset, 5));
    g_assert_cmpuint(nav_asset_obstacle_count(asset), ==, 1);
    g_assert_cmpstr(nav_asset_obstacle_name(asset, 0), ==, "Barrel");
    g_assert_cmpfloat(nav_asset_obstacle(asset, 0)->transform[0][3], ==, 3);
    g_assert_cmpuint(nav_asset_route_count(asset), ==, 2);
    g_assert_cmpstr(nav_asset_route_name(asset, 1), ==, "Round");
    g_assert_null(nav_asset_route(asset, 0)->waits);
    g_assert_cmpfloat(nav_asset_route(asset, 1)->waits[1], ==, 2.5);
    g_assert_cmpfloat(nav_asset_route(asset, 1)->points[1].z, ==, 6);
    g_assert_cmpuint(nav_grid_graph_node_count(nav_asset_grid(asset)), >, 10);
    g_assert_cmphex(nav_grid_graph_node(nav_asset_grid(asset), 0).ways, !=, 0);
}

static NavStatus read_asset(const void *bytes, size_t size, NavError *error)
{
    g_autoptr(NavAsset) asset = NULL;
    NavStatus status = nav_asset_read(bytes, size, NULL, &asset, error);
    g_assert_cmpint(asset != NULL, ==, status == NAV_OK);
    return status;
}

static void test_round_trip(void)
{
    g_autoptr(GBytes) bytes = bake_sample();
    g_autoptr(NavAsset) asset = NULL;
    g_assert_cmpint(
        nav_asset_read(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), NULL, &asset, NULL), ==,
        NAV_OK);
    check_sample(asset);
    g_autoptr(GBytes) again = write_asset(asset);
    g_assert_true(g_bytes_equal(again, bytes));
    g_assert_cmpint(nav_asset_add_mesh(asset, "Humanoid", nav_asset_mesh(asset, 0), NULL), ==,
                    NAV_ERROR_INVALID);
}

static void test_any_cut_or_changed_byte_is_refused(void)
{
    size_t size;
    g_autofree guint8 *bytes = g_bytes_unref_to_data(bake_sample(), &size);
    for (size_t i = 0; i < size; i++) {
        g_assert_cmpint(read_asset(bytes, i, NULL), ==, NAV_ERROR_DAMAGED);
        bytes[i] ^= 0x10;
        g_assert_cmpint(read_asset(bytes, size, NULL), ==,
                        i >= 8 && i < 12 ? NAV_ERROR_VERSION : NAV_ERROR_DAMAGED);
        bytes[i] ^= 0x10;
    }
}

/* CRC-32 from its definition, as docs/navmesh-format.md gives it. */
static void mend_checksum(guint8 *bytes, size_t size)
{
    guint32 sum = G_MAXUINT32;
    for (size_t i = 16; i < size; i++) {
        sum ^= bytes[i];
        for (int bit = 0; bit < 8; bit++)
            sum = sum & 1 ? sum >> 1 ^ 0xEDB88320U : sum >> 1;
    }
    for (int i = 0; i < 4; i++)
        bytes[12 + i] = (guint8)(~sum >> 8 * i);
}

static void query_all_over(NavMesh *mesh, const NavGridGraph *grid)
{
    g_autoptr(NavQuery) query = NULL;
    g_autoptr(NavPath) path = NULL;
    g_assert_cmpint(nav_query_create(mesh, NULL, &query, NULL), ==, NAV_OK);
    g_assert_cmpint(nav_path_create(NULL, &path, NULL), ==, NAV_OK);
    uint64_t seed = 0;
    NavPoint a, b;
    for (int i = 0; i < 5 && nav_query_random_point(query, NULL, &seed, &a); i++) {
        g_assert_true(nav_query_random_point(query, NULL, &seed, &b));
        g_assert_cmpint(nav_query_path(query, a.position, b.position, 1, path, NULL), !=,
                        NAV_ERROR_NO_MEMORY);
        if (grid)
            g_assert_cmpint(nav_query_grid_path(query, grid, a.position, b.position, 1, path, NULL), ==,
                            NAV_OK);
        nav_query_raycast(query, a, b.position, &b, NULL);
        g_assert_true(isfinite(b.position.y));
    }
}

/* It may refuse a mesh that no bake would make, but it must come back. */
static void carve_all_over(NavMesh *mesh, const NavGridGraph *grid)
{
    NavCarver *carver;
    NavObstacle wall = nav_obstacle_defaults();
    wall.transform[0][0] = 20;
    wall.flags = NAV_OBSTACLE_CARVES;
    g_autoptr(NavMesh) carved = NULL;
    g_assert_cmpint(nav_carver_create(NULL, &carver, NULL), ==, NAV_OK);
    g_assert_cmpint(nav_carver_set_obstacle(carver, 1, &wall, NULL), ==, NAV_OK);
    if (nav_carver_carve(carver, mesh, &carved, NULL) == NAV_OK)
        query_all_over(carved, grid);
    nav_carver_destroy(carver);
}

static void test_validation_behind_the_checksum(void)
{
    size_t size, loaded = 0, refused = 0;
    g_autofree guint8 *bytes = g_bytes_unref_to_data(bake_sample(), &size);
    for (size_t i = 24 * 8; i < size * 8; i += 3) {
        bytes[i / 8] ^= 1 << i % 8;
        mend_checksum(bytes, size);
        g_autoptr(NavAsset) asset = NULL;
        NavError error;
        if (nav_asset_read(bytes, size, NULL, &asset, &error) == NAV_OK) {
            query_all_over(nav_asset_mesh(asset, 0), nav_asset_grid(asset));
            carve_all_over(nav_asset_mesh(asset, 0), nav_asset_grid(asset));
            loaded++;
        } else {
            g_assert_null(strstr(error.message, "checksum"));
            refused++;
        }
        bytes[i / 8] ^= 1 << i % 8;
    }
    g_assert_cmpuint(loaded, >, 0);
    g_assert_cmpuint(refused, >, loaded);
}

static NavAsset *load(const char *name)
{
    g_autofree char *bytes = NULL;
    size_t size;
    g_assert_true(g_file_get_contents(g_test_get_filename(G_TEST_DIST, name, NULL), &bytes, &size, NULL));
    NavAsset *asset;
    g_assert_cmpint(nav_asset_read(bytes, size, NULL, &asset, NULL), ==, NAV_OK);
    return asset;
}

static void test_version_1_loads(void)
{
    g_autoptr(NavAsset) asset = load("version-1.navmesh");
    check_invariants(nav_asset_mesh(asset, 0));
    g_assert_cmpuint(nav_mesh_polygon_count(nav_asset_mesh(asset, 0)), ==, 157);
    g_assert_cmpfloat_with_epsilon(nav_mesh_area(nav_asset_mesh(asset, 0)), 708.559143, 1e-5);
}

static void test_version_2_loads(void)
{
    g_autoptr(NavAsset) asset = load("version-2.navmesh");
    check_sample(asset);
    g_assert_cmpuint(nav_asset_version(asset), ==, 2);
    g_assert_null(nav_asset_input_hash(asset));
}

/* No two of its numbers are alike, so a field that is lost or swapped shows. */
static NavAgent make_agent(void)
{
    NavAgent agent = {sizeof agent,
                      {1, 2, 3},
                      4,
                      0,
                      NAV_GRAPH_LANE,
                      5,
                      6,
                      7,
                      8,
                      1,
                      9,
                      10,
                      1,
                      {11},
                      1,
                      1,
                      12,
                      13,
                      14,
                      15,
                      16,
                      17,
                      18,
                      19,
                      2,
                      {20, 21, 22},
                      1,
                      NAV_BEHAVIOR_GUARD,
                      23,
                      24,
                      25,
                      26,
                      27,
                      28,
                      -1,
                      29,
                      30,
                      31,
                      32,
                      1,
                      0};
    agent.costs[NAV_MAX_AREAS - 1] = 33;
    return agent;
}

static NavItem make_spawn(const NavAgent *agent)
{
    static const NavProperty properties[] = {{"team", "red", 0, NAV_PROPERTY_TEXT},
                                             {"wave", NULL, -2.5, NAV_PROPERTY_NUMBER},
                                             {"boss", NULL, 1, NAV_PROPERTY_FLAG}};
    NavItem item = nav_item_defaults();
    item.name = "Den";
    item.kind = NAV_ITEM_SPAWN;
    item.agent = agent;
    item.interval = 4;
    item.total = 9;
    item.properties = properties;
    item.property_count = G_N_ELEMENTS(properties);
    return item;
}

static GBytes *add_items_to_sample(void)
{
    g_autoptr(NavAsset) asset = load("version-2.navmesh");
    NavAgent agent = make_agent();
    NavItem spawn = make_spawn(&agent), route = nav_item_defaults();
    route.name = "Den";
    route.kind = NAV_ITEM_ROUTE;
    route.reference = 1;
    g_assert_cmpint(nav_asset_add_item(asset, &route, NULL), ==, NAV_OK);
    g_assert_cmpint(nav_asset_add_item(asset, &spawn, NULL), ==, NAV_OK);
    nav_asset_set_input_hash(asset, (const uint8_t[NAV_HASH_SIZE]){[NAV_HASH_SIZE - 1] = 7});
    return write_asset(asset);
}

static void test_version_3_loads(void)
{
    g_autoptr(GBytes) written = add_items_to_sample();
    g_autoptr(NavAsset) asset = load("version-3.navmesh");
    g_autoptr(GBytes) again = write_asset(asset);
    g_assert_true(g_bytes_equal(again, written));
    check_sample(asset);
    g_assert_cmpuint(nav_asset_input_hash(asset)[NAV_HASH_SIZE - 1], ==, 7);
    g_assert_cmpuint(nav_asset_find_item(asset, NAV_ITEM_ANY, "Den")->kind, ==, NAV_ITEM_ROUTE);
    g_assert_null(nav_item_property(nav_asset_find_item(asset, NAV_ITEM_LINK, "Den"), "team"));
    const NavItem *spawn = nav_asset_find_item(asset, NAV_ITEM_SPAWN, "Den");
    NavAgent agent = make_agent();
    g_assert_cmpmem(spawn->agent, sizeof agent, &agent, sizeof agent);
    g_assert_cmpuint(spawn->total, ==, 9);
    g_assert_cmpstr(nav_item_property(spawn, "team")->text, ==, "red");
    g_assert_cmpfloat(nav_item_property(spawn, "wave")->number, ==, -2.5);
    g_assert_cmpuint(nav_item_property(spawn, "boss")->type, ==, NAV_PROPERTY_FLAG);
    g_assert_null(nav_item_property(spawn, "Team"));
}

static void follow_references(const NavAsset *asset, const NavItem *item)
{
    if (item->kind == NAV_ITEM_ROUTE)
        g_assert_cmpuint(item->reference, <, nav_asset_route_count(asset));
    g_assert_cmpuint(item->route, <=, nav_asset_route_count(asset));
    if (!item->agent)
        return;
    g_assert_cmpint(nav_agent_check(item->agent, NULL), ==, NAV_OK);
    g_assert_cmpuint(item->agent->type, <, nav_asset_mesh_count(asset));
    g_assert_cmpuint(item->agent->route, <=, nav_asset_route_count(asset));
}

static void test_damaged_items(void)
{
    size_t size, refused = 0;
    g_autoptr(NavAsset) plain = load("version-2.navmesh");
    g_autofree guint8 *bytes = g_bytes_unref_to_data(add_items_to_sample(), &size);
    for (size_t i = nav_asset_write(plain, NULL, 0) - NAV_HASH_SIZE - 4; i < size; i++) {
        bytes[i] ^= 0xC1;
        mend_checksum(bytes, size);
        g_autoptr(NavAsset) asset = NULL;
        refused += nav_asset_read(bytes, size, NULL, &asset, NULL) != NAV_OK;
        for (size_t k = 0; asset && k < nav_asset_item_count(asset); k++)
            follow_references(asset, nav_asset_item(asset, k));
        bytes[i] ^= 0xC1;
    }
    g_assert_cmpuint(refused, >, 100);
    NavItem lifeless = make_spawn(NULL);
    g_assert_cmpint(nav_asset_add_item(plain, &lifeless, NULL), ==, NAV_ERROR_INVALID);
}

static void test_bad_markup_is_refused(void)
{
    g_autoptr(NavAsset) asset = load("version-2.navmesh");
    const NavArea areas[] = {{sizeof *areas, "Taken", 1, 4, 0},
                             {sizeof *areas, "Cheap", 0.5, 5, 0},
                             {sizeof *areas, "Last", 1, NAV_MAX_AREAS, 0},
                             {sizeof *areas, NULL, 1, 5, 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(areas); i++)
        g_assert_cmpint(nav_asset_add_area(asset, &areas[i], NULL), ==, NAV_ERROR_INVALID);
    NavRoute route = nav_route_defaults();
    g_assert_cmpint(nav_asset_add_route(asset, "Empty", &route, NULL), ==, NAV_ERROR_INVALID);
    route = (NavRoute){sizeof route, &(NavVec3){0}, &(double){-1}, 1, NAV_ROUTE_ONCE};
    g_assert_cmpint(nav_asset_add_route(asset, "Hasty", &route, NULL), ==, NAV_ERROR_INVALID);
    g_assert_cmpint(nav_asset_name_link(asset, NAV_GENERATED_LINK_ID, "Drop", NULL), ==, NAV_ERROR_INVALID);
    check_sample(asset);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/asset/round-trip", test_round_trip);
    g_test_add_func("/asset/any-cut-or-changed-byte-is-refused", test_any_cut_or_changed_byte_is_refused);
    g_test_add_func("/asset/validation-behind-the-checksum", test_validation_behind_the_checksum);
    g_test_add_func("/asset/version-1-loads", test_version_1_loads);
    g_test_add_func("/asset/version-2-loads", test_version_2_loads);
    g_test_add_func("/asset/version-3-loads", test_version_3_loads);
    g_test_add_func("/asset/damaged-items", test_damaged_items);
    g_test_add_func("/asset/bad-markup-is-refused", test_bad_markup_is_refused);
    return g_test_run();
}
