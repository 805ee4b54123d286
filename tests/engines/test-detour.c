#include "detour-reader.h"
#include "export/exporter.h"
#include "file/level-file.h"
#include "nav/markup.h"
#include "support.h"

enum {
    PAIRS = 1000,
    WALKS = 3
};

typedef struct Export {
    Detour *detour;
    NavQuery *query; /* ours, on the carved mesh */
    char *warnings;
} Export;

static void clear_export(Export *export)
{
    detour_free(export->detour);
    nav_query_destroy(export->query);
    g_free(export->warnings);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Export, clear_export)

static Export export_level(const NsLevel *level)
{
    NsBakeOptions options = {0};
    g_autoptr(NavMesh) baked = ns_level_bake(level, 0, &options, NULL);
    g_autoptr(NsExporter) exporter = ns_exporter_new(level, &options);
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    ns_exporter_offer_mesh(exporter, 0, baked);
    g_autoptr(GBytes) bytes =
        ns_exporter_encode(exporter, ns_export_find_format("a.bin", NULL), 0, NULL, warnings, NULL);
    g_assert_nonnull(bytes);
    g_ptr_array_add(warnings, NULL);
    Export export = {detour_load(bytes), NULL, g_strjoinv("\n", (char **)warnings->pdata)};
    g_autoptr(NavCarver) carver = NULL;
    nav_carver_create(NULL, &carver, NULL);
    g_autoptr(NavMesh) carved = ns_level_carve(carver, NULL, level, baked, NULL);
    nav_query_create(carved, NULL, &export.query, NULL);
    return export;
}

static Export export_text(const char *text)
{
    g_autoptr(NsDocument) document = open_text(text);
    return export_level(ns_document_get_level(document));
}

static void assert_agrees(const Export *export)
{
    uint64_t seed = 1;
    for (guint i = 0, walks = 0; i < PAIRS; i++) {
        NavPoint from, to;
        g_assert_true(nav_query_random_point(export->query, NULL, &seed, &from));
        g_assert_true(nav_query_random_point(export->query, NULL, &seed, &to));
        unsigned area;
        assert_near(detour_snap(export->detour, from.position, &area), from.position, 0.02);
        g_assert_cmpuint(area % NAV_MAX_AREAS, ==, nav_query_area(export->query, from));
        gboolean is_reachable = nav_query_reachable(export->query, from, to);
        g_assert_cmpint(detour_reaches(export->detour, from.position, to.position), ==, is_reachable);
        if (is_reachable && walks++ < WALKS)
            assert_near(detour_walk(export->detour, from.position, to.position, 600), to.position, 0.25);
    }
}

static void test_sample(gconstpointer name)
{
    g_autofree char *path = g_strdup_printf(NS_SAMPLES_DIR "/%s.navlevel", (const char *)name);
    g_autoptr(NsLevel) level = ns_level_load(path, &(NsLoadOptions){0}, NULL, NULL);
    g_auto(Export) export = export_level(level);
    assert_agrees(&export);
}

static void test_real_level(gconstpointer name)
{
    g_autofree char *path = g_build_filename(NS_SHARED_DIR, "levels", name, NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        g_test_skip("the public levels are not beside the checkout");
        return;
    }
    const char *scale = g_str_has_prefix(name, "redeclipse") ? "0.05" : "1";
    g_autofree char *text = g_strdup_printf(
        LEVEL("'agent_types': [{'name': 'A', 'drop_height': 3, 'jump_distance': 2, 'jump_height': 1}], "
              "'objects': [{'name': 'Map', 'shape': 'mesh', 'file': '%s', 'scale': [%s, %s, %s]}]"),
        path, scale, scale, scale);
    g_auto(Export) export = export_text(text);
    assert_agrees(&export);
}

#define FAR_FLOOR "{'name': 'Far', 'shape': 'box', 'position': [900, -0.5, -400], 'size': [20, 1, 20]}"
#define TELEPORT(more)                                                                                       \
    LEVEL("'objects': [" FLOOR ", " FAR_FLOOR                                                                \
          "], 'links': [{'name': 'Gate \\'1\\'', 'start': [0, 0, 0], 'end': [900, 0, -400], " more "}]")

static void test_long_link(void)
{
    NavVec3 near = {5, 0, 5}, far = {905, 0, -405};
    g_auto(Export) one_way = export_text(TELEPORT("'bidirectional': false, 'cost': 1"));
    g_assert_true(detour_reaches(one_way.detour, near, far));
    g_assert_false(detour_reaches(one_way.detour, far, near));
    g_assert_cmpstr(one_way.warnings, ==, "links lose their own costs: \"Gate \"1\"\"");
    g_auto(Export) off = export_text(TELEPORT("'active': false"));
    g_assert_false(detour_reaches(off.detour, near, far));
}

static void test_tiles_and_flags(void)
{
    g_auto(Export) export = export_text(LEVEL(
        "'areas': [{'name': 'Water', 'cost': 5}], 'objects': [{'name': 'Strip', 'shape': 'box', "
        "'position': [0, -0.5, 0], 'rotation': [0, 30, 0], 'size': [400, 1, 8], 'properties': {'a': 1}}], "
        "'volumes': [{'name': 'Ford', 'shape': 'box', 'size': [20, 2, 20], 'area': 'Water'}]"));
    g_assert_cmpint(detour_count_tiles(export.detour), >, 4);
    assert_agrees(&export);
    assert_contains(export.warnings, "costs of areas: \"Water\"");
    assert_contains(export.warnings, "properties are left out: \"Strip\"");
    detour_exclude(export.detour, 0x100);
    g_assert_false(detour_reaches(export.detour, ns_vec3(-86.6, 0, 50), ns_vec3(86.6, 0, -50)));
}

static void test_vault_and_duct(void)
{
    g_auto(Export) export = export_text(
        LEVEL("'agent_types': [{'name': 'A', 'vault_height': 1, 'crouch_height': 1}], 'objects': [" FLOOR ", "
              "{'name': 'Duct', 'shape': 'box', 'position': [-4, 2.2, 0], 'size': [2, 2, 40]}, "
              "{'name': 'Fence', 'shape': 'box', 'position': [4, 0.5, 0], 'size': [0.1, 1, 40]}]"));
    NavVec3 west = {-8, 0, 0}, middle = {0, 0, 0}, east = {8, 0, 0};
    unsigned area;
    assert_agrees(&export);
    detour_snap(export.detour, ns_vec3(-4, 0, 0), &area);
    g_assert_cmpuint(area, ==, NAV_MAX_AREAS + NAV_AREA_WALKABLE);
    assert_near(detour_walk(export.detour, west, east, 30), east, 0.25);
    detour_exclude(export.detour, 0x02);
    g_assert_true(!detour_reaches(export.detour, middle, west) &&
                  detour_reaches(export.detour, middle, east));
    detour_exclude(export.detour, 0x20);
    g_assert_false(detour_reaches(export.detour, middle, east));
}

static void test_lift(void)
{
    g_auto(Export) export = export_text(
        LEVEL("'objects': [" FLOOR ", {'shape': 'box', 'position': [-4.5, 3.9, 0], 'size': [6, 0.2, 6]}], "
              "'lifts': [{'name': 'Hoist', 'position': [0, -0.1, 0], 'points': [[0, 3.9, 0]]}]"));
    NavVec3 below = {6, 0, 0}, above = {-5, 4, 0};
    assert_agrees(&export);
    assert_contains(export.warnings, "holds no lift");
    assert_near(detour_walk(export.detour, below, above, 30), above, 0.25);
    detour_exclude(export.detour, 0x80);
    g_assert_false(detour_reaches(export.detour, below, above));
}

static void test_crowd_climbs(void)
{
    g_autoptr(NsLevel) level =
        ns_level_load(NS_SAMPLES_DIR "/fort.navlevel", &(NsLoadOptions){0}, NULL, NULL);
    g_auto(Export) export = export_level(level);
    NavVec3 tower = {-10, 6.5, -10};
    assert_near(detour_walk(export.detour, ns_vec3(-3, 0, 19), tower, 60), tower, 0.25);
    assert_contains(export.warnings, "\"Wall Walk\"");
}

static void test_gate_opens(void)
{
    g_autoptr(NsLevel) level =
        ns_level_load(NS_SAMPLES_DIR "/fort.navlevel", &(NsLoadOptions){0}, NULL, NULL);
    g_auto(Export) export = export_level(level);
    NavVec3 outside = {0, 0, 12}, inside = {0, 0, 5};
    /* The way round takes far longer than this. */
    g_assert_cmpfloat(ns_vec3_distance(detour_walk(export.detour, outside, inside, 3), inside), >, 3);
    detour_set_obstacle_open(export.detour, "Gate", TRUE);
    assert_near(detour_walk(export.detour, outside, inside, 3), inside, 0.25);
    detour_set_obstacle_open(export.detour, "Gate", FALSE);
    g_assert_cmpfloat(ns_vec3_distance(detour_walk(export.detour, outside, inside, 3), inside), >, 3);
}

#define HALL(name, x, length)                                                                                \
    "{'name': '" name "', 'shape': 'box', 'position': [" #x ", -0.5, 0], 'size': [" #length ", 1, 4]}"
#define DOOR(name, x, more)                                                                                  \
    "{'name': '" name "', 'shape': 'box', 'position': [" #x ", 1, 0], 'size': [1, 2, 4], 'carve': true" more \
    "}"

/* The way along the hall is open only once both obstacles are. */
static void assert_both_close(const char *text)
{
    static const struct {
        const char *name;
        gboolean is_open, is_reachable;
    } steps[] = {{"Left", TRUE, FALSE}, {"Right", TRUE, TRUE}, {"Left", FALSE, FALSE}};
    g_auto(Export) export = export_text(text);
    assert_agrees(&export);
    for (guint i = 0; i < G_N_ELEMENTS(steps); i++) {
        detour_set_obstacle_open(export.detour, steps[i].name, steps[i].is_open);
        g_assert_cmpint(detour_reaches(export.detour, ns_vec3(-13, 0, 0), ns_vec3(13, 0, 0)), ==,
                        steps[i].is_reachable);
    }
}

static void test_overlapping_obstacles(void)
{
    assert_both_close(LEVEL("'objects': [" HALL("A", 0, 30) "], 'obstacles': [" DOOR("Left", 0, "") ", " DOOR(
        "Right", 0.1, "") "]"));
}

/* One stands in the link's way, and the other on its end. */
static void test_obstacles_close_links(void)
{
    assert_both_close(LEVEL("'objects': [" HALL("A", -9, 14) ", " HALL(
        "B", 9, 14) "], "
                    "'links': [{'name': 'Jump', 'start': [-3, 0, 0], 'end': [4, 0, 0]}], "
                    "'obstacles': [" DOOR("Left", 0, "") ", " DOOR("Right", 4, "") "]"));
}

#define LEAF(name, x, state)                                                                                 \
    "{'name': '" name "', 'position': [" #x ", 1, 0], 'size': [0.1, 2, 5], "                                 \
    "'rotation': [0, 20, 0], 'state': '" state "'}"

/* The two doors share ground, and only the locked one starts shut. */
static void test_doors(void)
{
    static const struct {
        const char *name;
        gboolean is_open;
    } steps[] = {{"Vault", TRUE}, {"Plain", FALSE}, {"Plain", TRUE}, {"Gate", FALSE}, {"Gate", TRUE}};
    g_auto(Export) export = export_text(LEVEL("'objects': [" HALL(
        "A", 0, 30) "], "
                    "'doors': [" LEAF("Plain", 0, "closed") ", " LEAF(
                        "Vault", 0.6, "locked") "], "
                                                "'obstacles': [" DOOR("Gate", 8, ", 'active': false") "]"));
    NavVec3 from = {-13, 0, 0}, to = {13, 0, 0};
    g_assert_false(detour_reaches(export.detour, from, to));
    for (guint i = 0; i < G_N_ELEMENTS(steps); i++) {
        detour_set_obstacle_open(export.detour, steps[i].name, steps[i].is_open);
        g_assert_cmpint(detour_reaches(export.detour, from, to), ==, steps[i].is_open);
    }
    detour_exclude(export.detour, 0x04);
    g_assert_false(detour_reaches(export.detour, from, to));
}

static void test_moving_obstacle(void)
{
    g_auto(Export) export = export_text(LEVEL(
        "'objects': [" HALL("A", 0, 30) "], "
                                        "'routes': [{'name': 'Rail', 'points': [[0, 0, 0], [9, 0, 0]]}], "
                                        "'obstacles': [" DOOR("Cart", 0, ", 'route': 'Rail'") "]"));
    g_assert_true(detour_reaches(export.detour, ns_vec3(-13, 0, 0), ns_vec3(13, 0, 0)));
    assert_contains(export.warnings, "do not block paths: \"Cart\"");
}

static void test_empty(void)
{
    g_auto(Export) export = export_text(LEVEL("'objects': []"));
    g_assert_cmpint(detour_count_tiles(export.detour), ==, 0);
}

int main(int argc, char **argv)
{
    static const char *const samples[] = {"blockout", "chase", "courtyard", "fort", "lane", "patrol"};
    static const char *const levels[] = {
        "recast_nav_test.obj",    "recast_dungeon.obj",   "recast_undulating.obj", "dive_arena.glb",
        "gdquest_platformer.glb", "sauerbraten_zdm2.glb", "redeclipse_auster.obj"};
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/detour/long-link", test_long_link);
    g_test_add_func("/detour/tiles-and-flags", test_tiles_and_flags);
    g_test_add_func("/detour/vault-and-duct", test_vault_and_duct);
    g_test_add_func("/detour/lift", test_lift);
    g_test_add_func("/detour/crowd-climbs", test_crowd_climbs);
    g_test_add_func("/detour/gate-opens", test_gate_opens);
    g_test_add_func("/detour/overlapping-obstacles", test_overlapping_obstacles);
    g_test_add_func("/detour/obstacles-close-links", test_obstacles_close_links);
    g_test_add_func("/detour/doors", test_doors);
    g_test_add_func("/detour/moving-obstacle", test_moving_obstacle);
    g_test_add_func("/detour/empty", test_empty);
    for (guint i = 0; i < G_N_ELEMENTS(samples); i++) {
        g_autofree char *name = g_strconcat("/detour/sample/", samples[i], NULL);
        g_test_add_data_func(name, samples[i], test_sample);
    }
    for (guint i = 0; i < G_N_ELEMENTS(levels); i++) {
        g_autofree char *name = g_strconcat("/detour/real/", levels[i], NULL);
        g_test_add_data_func(name, levels[i], test_real_level);
    }
    if (g_test_slow()) {
        g_test_add_data_func("/detour/large/desert", "desert_track.glb", test_real_level);
        g_test_add_data_func("/detour/large/town", "godot_truck_town.gltf", test_real_level);
    }
    return g_test_run();
}
