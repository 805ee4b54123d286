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

/* No two of its numbers are alike, so a field that is lost or swapped shows. Those that version 3 lacks have
 * their defaults. */
static NavAgent make_agent(void)
{
    /* clang-format off */
    NavAgent agent = {sizeof agent, {1, 2, 3}, 4, 0, NAV_GRAPH_LANE, 5, 6, 7, 8, 1, 9, 10, 1, {11}, 1, 1, 12, 13,
                      14, 15, 16, 17, 18, 19, 2, {20, 21, 22}, 1, NAV_BEHAVIOR_GUARD, 23, 24, 25, 26, 27, 28, -1,
                      29, 30, 31, 32, 1, 0, 360, {0}};
    /* clang-format on */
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

static void add_items(NavAsset *asset)
{
    NavAgent agent = make_agent();
    NavItem spawn = make_spawn(&agent), route = nav_item_defaults();
    route.name = "Den";
    route.kind = NAV_ITEM_ROUTE;
    route.reference = 1;
    g_assert_cmpint(nav_asset_add_item(asset, &route, NULL), ==, NAV_OK);
    g_assert_cmpint(nav_asset_add_item(asset, &spawn, NULL), ==, NAV_OK);
    nav_asset_set_input_hash(asset, (const uint8_t[NAV_HASH_SIZE]){[NAV_HASH_SIZE - 1] = 7});
}

/* What version-3.navmesh holds, round any mesh. */
static GBytes *write_sample(NavMesh *mesh)
{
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
    NavRoute route = {sizeof route, (NavVec3[]){{1, 2, 3}, {4, 5, 6}}, NULL, 2, NAV_ROUTE_PING_PONG, NULL};
    g_assert_cmpint(nav_asset_add_route(asset, "Round", &route, NULL), ==, NAV_OK);
    route.waits = (double[]){0, 2.5};
    g_assert_cmpint(nav_asset_add_route(asset, "Round", &route, NULL), ==, NAV_OK);
    g_autoptr(NavGridGraph) grid = NULL;
    NavGridSettings settings = nav_grid_settings_defaults();
    settings.node_size = 3;
    g_assert_cmpint(nav_grid_graph_create(mesh, &settings, NULL, &grid, NULL), ==, NAV_OK);
    nav_asset_set_grid(asset, grid);
    add_items(asset);
    return write_asset(asset);
}

static GBytes *bake_sample(void)
{
    g_autoptr(NavMesh) mesh = bake_linked_mesh();
    return write_sample(mesh);
}

static GBytes *load_version_3(void)
{
    char *bytes;
    size_t size;
    g_assert_true(g_file_get_contents(g_test_get_filename(G_TEST_DIST, "version-3.navmesh", NULL), &bytes,
                                      &size, NULL));
    return g_bytes_new_take(bytes, size);
}

static NavAsset *open_asset(GBytes *bytes)
{
    NavAsset *asset;
    NavError error = {0};
    nav_asset_read(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), NULL, &asset, &error);
    g_assert_cmpstr(error.message, ==, "");
    return asset;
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

static void check_sample_items(const NavAsset *asset)
{
    g_assert_cmpuint(nav_asset_input_hash(asset)[NAV_HASH_SIZE - 1], ==, 7);
    g_assert_cmpuint(nav_asset_find_item(asset, NAV_ITEM_ANY, "Den")->kind, ==, NAV_ITEM_ROUTE);
    g_assert_null(nav_item_property(nav_asset_find_item(asset, NAV_ITEM_LINK, "Den"), "team"));
    const NavItem *spawn = nav_asset_find_item(asset, NAV_ITEM_SPAWN, "Den");
    NavAgent agent = make_agent();
    if (nav_asset_version(asset) == 3) { /* which has no view angle and no keys */
        agent.view_angle = nav_agent_defaults().view_angle;
        memset(agent.keys, 0, sizeof agent.keys);
    }
    g_assert_cmpmem(spawn->agent, sizeof agent, &agent, sizeof agent);
    g_assert_cmpuint(spawn->total, ==, 9);
    g_assert_cmpstr(nav_item_property(spawn, "team")->text, ==, "red");
    g_assert_cmpfloat(nav_item_property(spawn, "wave")->number, ==, -2.5);
    g_assert_cmpuint(nav_item_property(spawn, "boss")->type, ==, NAV_PROPERTY_FLAG);
    g_assert_null(nav_item_property(spawn, "Team"));
}

static void check_sample(const NavAsset *asset)
{
    check_sample_items(asset);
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
    g_autoptr(NavAsset) asset = open_asset(bytes);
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

/* CRC-32 from its definition, as docs/reference/navmesh-format.md gives it. */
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

static void seal(guint8 *bytes, size_t size)
{
    memcpy(bytes + 16, &(guint64){GUINT64_TO_LE(size)}, 8);
    mend_checksum(bytes, size);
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

static void use_all_over(const NavAsset *asset)
{
    for (size_t i = 0; i < nav_asset_mesh_count(asset); i++) {
        query_all_over(nav_asset_mesh(asset, i), nav_asset_grid(asset));
        carve_all_over(nav_asset_mesh(asset, i), nav_asset_grid(asset));
    }
    for (size_t i = 0; i < nav_asset_item_count(asset); i++)
        follow_references(asset, nav_asset_item(asset, i));
}

static NavStatus stream_all(const void *bytes, size_t size)
{
    const NavBounds everywhere = {{-INFINITY, 0, -INFINITY}, {INFINITY, 0, INFINITY}};
    g_autoptr(NavAsset) asset = NULL;
    NavStatus status = nav_asset_open(bytes, size, NULL, &asset, NULL);
    for (size_t i = 0; status == NAV_OK && i < nav_asset_mesh_count(asset); i++)
        status = nav_asset_load_tiles(asset, i, &everywhere, 1, NULL);
    return status;
}

static GBytes *sample_of_version(gconstpointer version)
{
    return GPOINTER_TO_INT(version) == 3 ? load_version_3() : bake_sample();
}

static void test_validation_behind_the_checksum(gconstpointer version)
{
    size_t size, loaded = 0, refused = 0;
    g_autofree guint8 *bytes = g_bytes_unref_to_data(sample_of_version(version), &size);
    for (size_t i = 24 * 8; i < size * 8; i += 11) {
        bytes[i / 8] ^= 1 << i % 8;
        mend_checksum(bytes, size);
        g_autoptr(NavAsset) asset = NULL;
        NavError error;
        NavStatus status = nav_asset_read(bytes, size, NULL, &asset, &error);
        g_assert_cmpint(stream_all(bytes, size), ==, status);
        if (status == NAV_OK) {
            use_all_over(asset);
            loaded++;
        } else {
            g_assert_null(strstr(error.message, "checksum"));
            refused++;
        }
        bytes[i / 8] ^= 1 << i % 8;
    }
    g_assert_cmpuint(loaded, >, 0);
    g_assert_cmpuint(refused, >, loaded / 2);
}

/* Version 4 is whole wherever one of the file's own fields ends: the sample has nine before its hash. */
static void test_cuts_behind_the_checksum(gconstpointer version)
{
    g_autoptr(GBytes) whole = sample_of_version(version);
    size_t loaded = 0;
    for (size_t size = 25; size < g_bytes_get_size(whole); size++) {
        g_autofree guint8 *bytes = g_memdup2(g_bytes_get_data(whole, NULL), size);
        seal(bytes, size);
        loaded += read_asset(bytes, size, NULL) == NAV_OK;
    }
    g_assert_cmpuint(loaded, ==, GPOINTER_TO_INT(version) == 3 ? 0 : 9);
}

static void test_version_3_loads(void)
{
    g_autoptr(GBytes) file = load_version_3();
    g_autoptr(NavAsset) asset = open_asset(file);
    g_assert_cmpuint(nav_asset_version(asset), ==, 3);
    check_sample(asset);
    NavMesh *mesh = nav_asset_mesh(asset, 0);
    g_assert_cmpuint(nav_mesh_polygon_count(mesh), ==, 32);
    g_assert_cmpfloat_with_epsilon(nav_mesh_area(mesh), 112.261759, 1e-5);
    g_assert_cmpuint(nav_mesh_link_count(mesh), ==, 5);
    NavLink link = nav_link_defaults();
    link.id = 6;
    nav_link_set_ends(&link, xyz(-4, 0, -3), xyz(4, 0, 3), 1);
    g_assert_cmpmem(nav_mesh_link(mesh, 1), sizeof link, &link, sizeof link);
    NavSettings settings = nav_settings_defaults(),
                expected = {sizeof expected, 0.5, 2, 45, 0.4, 0.5 / 3, 2, 1.5, 0, 0, 0.3, 0.06, 0, 1, 0, 1.5};
    nav_mesh_get_settings(mesh, &settings);
    g_assert_cmpmem(&settings, sizeof settings, &expected, sizeof expected);
    g_autoptr(GBytes) converted = write_asset(asset);
    g_autoptr(GBytes) made_afresh = write_sample(mesh);
    g_assert_true(g_bytes_equal(converted, made_afresh));
}

static size_t offset_of(const guint8 *bytes, size_t size, const char *part, size_t part_size)
{
    size_t at = 0;
    for (; memcmp(bytes + at, part, part_size) != 0; at++)
        g_assert_cmpuint(at + part_size, <, size);
    return at + part_size;
}

/* The fixture's items have zeros here. */
static void test_version_3_keeps_an_items_place(void)
{
    size_t size;
    g_autofree guint8 *bytes = g_bytes_unref_to_data(load_version_3(), &size);
    size_t at = offset_of(bytes, size, "Den\x08\0\0\0", 7);
    bytes[at] = 4;
    memcpy(bytes + at + 4, (double[]){1, 2, 3, 4, 5, 6, 7, 8, 9}, 72);
    memcpy(bytes + at + 84, &(guint64){2}, 8);
    memcpy(bytes + at + 92, &(double){10}, 8);
    bytes[at + 108] = 11;
    seal(bytes, size);
    g_autoptr(GBytes) file = g_bytes_new(bytes, size);
    g_autoptr(NavAsset) asset = open_asset(file);
    const NavItem *item = nav_asset_item(asset, 1);
    g_assert_true(item->area == 4 && item->position.x == 1 && item->rotation.y == 5 && item->extent.z == 9);
    g_assert_true(item->reference == 0 && item->route == 2 && item->speed == 10 && item->most_alive == 11);
}

static void test_unreleased_versions_are_refused(void)
{
    size_t size;
    g_autofree guint8 *bytes = g_bytes_unref_to_data(load_version_3(), &size);
    for (bytes[8] = 1; bytes[8] <= 2; bytes[8]++) {
        NavError error;
        g_assert_cmpint(read_asset(bytes, size, &error), ==, NAV_ERROR_VERSION);
        g_assert_nonnull(strstr(error.message, "too old: export it again"));
    }
}

/* A change to the fields of a file, made from docs/reference/navmesh-format.md alone. */
typedef struct Change {
    const char *path;  /* a pattern, such as "/item/agent/speed"; "" adds an unknown field before each */
    const char *value; /* NULL removes the field */
    size_t size;
} Change;

static void append_field(GByteArray *record, const char *key, const void *value, size_t size)
{
    g_byte_array_append(record, &(guint8){(guint8)strlen(key)}, 1);
    g_byte_array_append(record, (const guint8 *)key, (guint)strlen(key));
    g_byte_array_append(record, &(guint8){255}, 1);
    g_byte_array_append(record, (const guint8 *)&(guint64){GUINT64_TO_LE(size)}, 8);
    g_byte_array_append(record, value, (guint)size);
}

static void change_record(GByteArray *record, const char *parent, const guint8 *at, const guint8 *end,
                          Change change)
{
    while (at < end) {
        g_autofree char *key = g_strndup((const char *)at + 1, at[0]);
        g_autofree char *path = g_strconcat(parent, "/", key, NULL);
        guint64 size = at[1 + at[0]];
        at += 2 + at[0];
        if (size == 255) {
            memcpy(&size, at, 8);
            size = GUINT64_FROM_LE(size);
            at += 8;
        }
        g_autofree char *longer = g_strconcat(key, "_2", NULL);
        if (!*change.path)
            append_field(record, longer, "\xFF\xFF\xFF", 3);
        g_autoptr(GByteArray) value = g_byte_array_new();
        if (*parent ? g_strv_contains((const char *[]){"link", "agent", "property", NULL}, key)
                    : !g_str_equal(key, "input_hash"))
            change_record(value, path, at, at + size, change);
        else
            g_byte_array_append(value, at, (guint)size);
        if (!g_pattern_match_simple(change.path, path))
            append_field(record, key, value->data, value->len);
        else if (change.value)
            append_field(record, key, change.value, change.size);
        at += size;
    }
}

static GBytes *change_sample(Change change)
{
    size_t size;
    g_autofree guint8 *bytes = g_bytes_unref_to_data(bake_sample(), &size);
    GByteArray *file = g_byte_array_append(g_byte_array_new(), bytes, 24);
    change_record(file, "", bytes + 24, bytes + size, change);
    seal(file->data, file->len);
    return g_byte_array_free_to_bytes(file);
}

static NavAsset *open_changed(const char *path, const char *value, size_t size)
{
    g_autoptr(GBytes) file = change_sample((Change){path, value, size});
    return open_asset(file);
}

static void test_unknown_keys_are_skipped(void)
{
    g_autoptr(GBytes) plain = bake_sample();
    g_autoptr(GBytes) grown = change_sample((Change){"", NULL, 0});
    g_assert_cmpuint(g_bytes_get_size(grown), >, g_bytes_get_size(plain) + 2000);
    g_autoptr(NavAsset) asset = open_asset(grown);
    g_autoptr(GBytes) again = write_asset(asset);
    g_assert_true(g_bytes_equal(again, plain));
}

static void test_unknown_kinds_keep_their_place(void)
{
    g_autoptr(NavAsset) asset = open_changed("/item/kind", "\x40\0\0\0", 4);
    g_assert_cmpuint(nav_asset_item_count(asset), ==, 2);
    const NavItem *item = nav_asset_item(asset, 1);
    g_assert_true(item->kind == NAV_ITEM_OBJECT && !item->agent && item->property_count == 3);
    g_autoptr(NavAsset) other = open_changed("/item/property/type", "\x40\0\0\0", 4);
    g_assert_cmpuint(nav_asset_item(other, 1)->property_count, ==, 0);
}

static void test_absent_keys_have_defaults(void)
{
    g_autoptr(NavAsset) plain_agent = open_changed("/item/agent/*", NULL, 0);
    NavAgent agent = nav_agent_defaults();
    g_assert_cmpmem(nav_asset_item(plain_agent, 1)->agent, sizeof agent, &agent, sizeof agent);
    g_autoptr(NavAsset) plain_obstacle = open_changed("/obstacle/*", NULL, 0);
    NavObstacle obstacle = nav_obstacle_defaults();
    g_assert_cmpmem(nav_asset_obstacle(plain_obstacle, 0), sizeof obstacle, &obstacle, sizeof obstacle);
    g_assert_cmpstr(nav_asset_obstacle_name(plain_obstacle, 0), ==, "");
    g_autoptr(NavAsset) no_apex = open_changed("*apex", NULL, 0);
    NavSettings settings = nav_settings_defaults();
    nav_mesh_get_settings(nav_asset_mesh(no_apex, 0), &settings);
    g_assert_true(settings.jump_apex == 0.4 && settings.drop_height == 1.5);
    g_assert_cmpfloat(nav_mesh_link(nav_asset_mesh(no_apex, 0), 2)->apex, ==, 0.4);
    g_autoptr(NavAsset) no_spans = open_changed("/mesh/link/spans", NULL, 0);
    check_sample(no_spans);
    g_autoptr(NavAsset) no_tiles = open_changed("/mesh/tiles", NULL, 0);
    g_assert_cmpuint(nav_mesh_polygon_count(nav_asset_mesh(no_tiles, 0)), ==, 0);
    g_autoptr(NavAsset) empty = open_changed("*", NULL, 0);
    g_assert_true(nav_asset_mesh_count(empty) == 0 && !nav_asset_grid(empty) && !nav_asset_input_hash(empty));
}

static void test_bad_fields_are_refused(void)
{
    const struct {
        Change change;
        const char *fault;
    } cases[] = {
        {{"/item/agent/speed", "\0\0\0\0", 4}, "wrong size"},
        {{"/item/agent/priority", "\x64\0\0\0", 4}, "priority must be from 0 to 99, not 100"},
        {{"/item/agent", "\5speed\x08", 7}, "ends too soon"},
        {{"/route/points", "\0", 1}, "wrong size"},
        {{"/route/waits", "\0\0\0\0\0\0\0\0", 8}, "wrong size"},
        {{"/route/points", NULL, 0}, "points must not be empty"},
        {{"/area/name", "Water", 5}, "zero byte"},
        {{"/area/name", "Wa\0er", 6}, "zero byte"},
        {{"/mesh/cell_size", NULL, 0}, "cell_size is 0"},
        {{"/mesh/tiles", "\0\0\0\0\0", 5}, "bytes after"},
        {{"/mesh/link/spans", "", 0}, "faults do not match"},
        {{"/mesh", NULL, 0}, "that the asset lacks"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GBytes) file = change_sample(cases[i].change);
        NavError error;
        g_assert_cmpint(read_asset(g_bytes_get_data(file, NULL), g_bytes_get_size(file), &error), ==,
                        NAV_ERROR_DAMAGED);
        if (!strstr(error.message, cases[i].fault))
            g_assert_cmpstr(error.message, ==, cases[i].fault);
    }
}

/* A field of NavAgent without a row would have no default, and be lost from the asset. */
static void test_agent_fields_cover_the_struct(void)
{
    size_t covered = sizeof(size_t);
    for (const NavField *field = nav_agent_fields(); field->key; field++) {
        g_assert_true(nav_agent_field(field->key) == field);
        covered += field->size;
    }
    g_assert_cmpuint(covered, ==, sizeof(NavAgent));
    g_assert_null(nav_agent_field("brakes"));
}

static void test_agent_ranges(void)
{
    for (const NavField *field = nav_agent_fields(); field->key; field++) {
        NavAgent agent = nav_agent_defaults();
        g_assert_cmpint(nav_agent_check(&agent, NULL), ==, NAV_OK);
        if (field->type != NAV_FIELD_NUMBER && field->type != NAV_FIELD_POINT)
            continue;
        double *last = (double *)(void *)((char *)&agent + field->offset + field->size) - 1;
        g_assert_cmpfloat(*last, ==, field->initial);
        *last = field->max;
        g_assert_cmpint(nav_agent_check(&agent, NULL), ==, NAV_OK);
        *last = field->max * 2 + 1e7;
        NavError error;
        g_assert_cmpint(nav_agent_check(&agent, &error), ==, NAV_ERROR_INVALID);
        g_assert_true(g_str_has_prefix(error.message, field->name));
        *last = -2;
        g_assert_cmpint(nav_agent_check(&agent, NULL) == NAV_OK, ==,
                        field->initial < 0 || field->min < 0 || field->type == NAV_FIELD_POINT);
    }
}

static void test_bad_markup_is_refused(void)
{
    g_autoptr(GBytes) file = load_version_3();
    g_autoptr(NavAsset) asset = open_asset(file);
    NavItem no_agent = make_spawn(NULL);
    g_assert_cmpint(nav_asset_add_item(asset, &no_agent, NULL), ==, NAV_ERROR_INVALID);
    const NavArea areas[] = {{sizeof *areas, "Taken", 1, 4, 0},
                             {sizeof *areas, "Cheap", 0.5, 5, 0},
                             {sizeof *areas, "Last", 1, NAV_MAX_AREAS, 0},
                             {sizeof *areas, NULL, 1, 5, 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(areas); i++)
        g_assert_cmpint(nav_asset_add_area(asset, &areas[i], NULL), ==, NAV_ERROR_INVALID);
    NavRoute route = nav_route_defaults();
    g_assert_cmpint(nav_asset_add_route(asset, "Empty", &route, NULL), ==, NAV_ERROR_INVALID);
    route = (NavRoute){sizeof route, &(NavVec3){0}, &(double){-1}, 1, NAV_ROUTE_ONCE, NULL};
    g_assert_cmpint(nav_asset_add_route(asset, "Hasty", &route, NULL), ==, NAV_ERROR_INVALID);
    g_assert_cmpint(nav_asset_name_link(asset, NAV_GENERATED_LINK_ID, "Drop", NULL), ==, NAV_ERROR_INVALID);
    check_sample(asset);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/asset/round-trip", test_round_trip);
    g_test_add_func("/asset/any-cut-or-changed-byte-is-refused", test_any_cut_or_changed_byte_is_refused);
    g_test_add_data_func("/asset/validation-behind-the-checksum/3", GINT_TO_POINTER(3),
                         test_validation_behind_the_checksum);
    g_test_add_data_func("/asset/validation-behind-the-checksum/4", GINT_TO_POINTER(4),
                         test_validation_behind_the_checksum);
    g_test_add_data_func("/asset/cuts-behind-the-checksum/3", GINT_TO_POINTER(3),
                         test_cuts_behind_the_checksum);
    g_test_add_data_func("/asset/cuts-behind-the-checksum/4", GINT_TO_POINTER(4),
                         test_cuts_behind_the_checksum);
    g_test_add_func("/asset/version-3-loads", test_version_3_loads);
    g_test_add_func("/asset/version-3-keeps-an-items-place", test_version_3_keeps_an_items_place);
    g_test_add_func("/asset/unreleased-versions-are-refused", test_unreleased_versions_are_refused);
    g_test_add_func("/asset/unknown-keys-are-skipped", test_unknown_keys_are_skipped);
    g_test_add_func("/asset/unknown-kinds-keep-their-place", test_unknown_kinds_keep_their_place);
    g_test_add_func("/asset/absent-keys-have-defaults", test_absent_keys_have_defaults);
    g_test_add_func("/asset/bad-fields-are-refused", test_bad_fields_are_refused);
    g_test_add_func("/asset/agent-fields-cover-the-struct", test_agent_fields_cover_the_struct);
    g_test_add_func("/asset/agent-ranges", test_agent_ranges);
    g_test_add_func("/asset/bad-markup-is-refused", test_bad_markup_is_refused);
    return g_test_run();
}
