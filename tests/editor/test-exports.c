/* Export targets, stale files and what an asset holds. */
#include "base/files.h"
#include "command.h"
#include "document/edit/catalog.h"
#include "document/edit/objects.h"
#include "export/delivery.h"
#include "export/target-edits.h"
#include "exporting.h"
#include "file/asset-file.h"
#include "file/json.h"
#include "model/kinds/agent.h"
#include "model/kinds/route.h"

#define TYPES "'agent_types': [{'name': 'Man'}, {'name': 'Rat', 'radius': 0.2}, {'name': 'Ox', 'radius': 1}]"
#define EXPORTS "'exports': [{'file': 'out/a.navmesh'}, {'file': 'out/a.obj', 'agent_type': 'Ox'}]"
#define MARKUP                                                                                               \
    "'links': [{'name': 'Rope', 'start': [-5, 0, 0], 'end': [5, 0, 0], 'area': 'Climb', "                    \
    "'properties': {'key': 'red'}}], "                                                                       \
    "'routes': [{'name': 'Short', 'points': [[1, 0, 1]]}, {'name': 'Round', 'points': [[2, 0, 2], [4, 0, "   \
    "2]]}], "                                                                                                \
    "'obstacles': [{'name': 'Cart', 'shape': 'box', 'position': [0, 0.5, 6], 'size': [2, 1, 2], 'carve': "   \
    "true, "                                                                                                 \
    "'route': 'Short'}], 'agents': [{'name': 'Hero', 'position': [0, 0, -5]}], "                             \
    "'spawns': [{'name': 'Den', 'position': [3, 0, 3], 'type': 'Rat', 'route': 'Round', 'interval': 4, "     \
    "'behavior': 'guard', 'target': 'Hero', 'properties': {'wave': 2, 'boss': true, 'loot': 'a <b>'}}]"
#define KEEP LEVEL(TYPES ", " EXPORTS ", 'objects': [" FLOOR "], " MARKUP)

static guint count_files(const char *folder)
{
    g_autoptr(GDir) dir = g_dir_open(test_path(folder), 0, NULL);
    guint count = 0;
    while (g_dir_read_name(dir))
        count++;
    return count;
}

static void replace_in_file(const char *name, const char *old, const char *new)
{
    g_autofree char *text = read_file(test_path(name));
    g_autoptr(GString) edited = g_string_new(text);
    g_assert_cmpuint(g_string_replace(edited, old, new, 1), ==, 1);
    write_file(name, edited->str);
}

static void test_targets_are_written_and_checked(void)
{
    write_file("keep.navlevel", KEEP);
    write_file("out/other", "");
    check_command("bake keep.navlevel", 0, "polygons");
    check_command("bake keep.navlevel --check", 1, "out/a.navmesh: missing\nout/a.obj: missing\n");
    g_assert_cmpuint(count_files("out"), ==, 1);
    check_command("bake keep.navlevel --targets", 0, "Wrote out/a.navmesh\nWrote out/a.obj\n");
    check_command("bake keep.navlevel --check --json", 0, "{\"current\": true,");
    check_command("bake keep.navlevel --check -o out/a.obj --agent-type Ox", 0, "current");
    check_command("bake keep.navlevel --check -o out/a.obj", 1, "stale");
    check_command("bake keep.navlevel --check --step-height 0.3", 1, "a.navmesh: stale");

    replace_in_file("keep.navlevel", "\"wave\": 2", "\"wave\": 3");
    check_command("bake keep.navlevel --check", 1, "out/a.navmesh: stale\nout/a.obj: current\n");
    check_command("info out/a.navmesh", 0, "\"wave\": 2");
}

static void test_auto_is_written_out(void)
{
    write_file("keep.navlevel",
               LEVEL("'objects': [" FLOOR "], 'agents': [{'name': 'Hero', 'position': [0, 0, -5]}, "
                     "{'name': 'Wolf', 'position': [0, 0, 5], 'behavior': 'chaser', 'target': 'Hero'}]"));
    check_command("bake keep.navlevel -o keep.tscn", 0, "Wrote");
    g_autofree char *scene = read_file(test_path("keep.tscn"));
    const char *hero = strstr(scene, "\"speed\": 3.5");
    g_assert_nonnull(hero);
    g_assert_nonnull(strstr(hero, "\"speed\": 2.5"));
}

static void test_what_makes_an_asset_stale(void)
{
    const char *level = LEVEL("'objects': [{'name': 'Yard', 'shape': 'mesh', 'file': 'yard.obj'}]");
    write_file("keep.navlevel", level);
    write_file("yard.obj", "v 0 0 0\nv 0 0 9\nv 9 0 0\nf 1 2 3\n");
    check_command("bake keep.navlevel --check", 1, "keep.navmesh: missing");
    check_command("bake keep.navlevel --targets", 2, "has no export targets");
    check_command("bake keep.navlevel -o keep.navmesh", 0, "Wrote");

    write_file(
        "moved/other.navlevel",
        LEVEL("\n'objects': [{'file': 'art/y.obj', 'locked': true, 'shape': 'mesh', 'name': 'Yard'}]"));
    write_file("moved/art/y.obj", "# Tuesday\r\nv 0 0 0\r\nv 0 0 9\r\nv 9 0 0\r\nf 1 2 3\r\n");
    replace_in_file("moved/art/y.obj", "v 0 0 0", "v 0.0 0 0");
    check_command("bake moved/other.navlevel --check -o keep.navmesh", 0, "current");
    check_command("bake moved/other.navlevel --threads 1 -o again.navmesh", 0, "Wrote");
    g_autoptr(GBytes) first = ns_file_read(test_path("keep.navmesh"), 1, NULL);
    g_autoptr(GBytes) again = ns_file_read(test_path("again.navmesh"), 1, NULL);
    g_assert_true(g_bytes_equal(first, again));

    check_command("bake keep.navlevel --check", 0, "current");
    g_file_set_contents(test_path("again.navmesh"), g_bytes_get_data(first, NULL), 100, NULL);
    check_command("bake keep.navlevel --check -o again.navmesh", 1, "stale");
    replace_in_file("yard.obj", "v 9 0 0", "v 9.001 0 0");
    check_command("bake keep.navlevel --check", 1, "stale");
}

static void test_a_failure_replaces_no_file(void)
{
    write_file("keep.navlevel", KEEP);
    write_file("out/a.navmesh", "old");
    write_file("out/a.obj/in-the-way", "");
    check_command("bake keep.navlevel --targets", 2, "out/a.obj: cannot write");
    g_autofree char *text = read_file(test_path("out/a.navmesh"));
    g_assert_cmpstr(text, ==, "old");
    g_assert_cmpuint(count_files("out"), ==, 2);
}

static void test_info(void)
{
    write_file("keep.navlevel", KEEP);
    check_command_warns("bake keep.navlevel -o keep.navmesh -o keep.obj", 0,
                        "custom properties are left out: \"Rope\", \"Den\"");
    check_command("info keep.navmesh", 0,
                  "spawns (1)\n  Den: position [3, 0, 3], type \"Rat\", route \"Round\"\n");
    g_autofree char *text = run_command("info keep.navmesh --json", 0);
    g_autoptr(json_t) root = ns_json_parse(text, "info", NULL);
    const char *hash = NULL, *key = NULL, *id = NULL;
    g_assert_cmpint(json_unpack(root, "{ss s[{ss s{ss}}]}", "input_hash", &hash, "links", "id", &id,
                                "properties", "key", &key),
                    ==, 0);
    g_assert_cmpuint(strlen(hash), ==, 64);
    g_assert_cmpstr(key, ==, "red");
    check_command("path keep.navmesh --from -5,0,0 --to 5,0,0 --cost Walkable=50 --json", 0, id);
    g_assert_cmpuint(json_array_size(json_object_get(root, "agent_types")), ==, 3);
    check_command("info keep.navlevel", 2, "not a .navmesh");
    write_file("keep.navmesh", "text");
    check_command("info keep.navmesh", 2, "keep.navmesh: this is not a Navsmith navmesh");
    check_command("bake keep.navlevel -o keep.obj --option colour=red", 2, "\"colour=red\"");
}

static void export_to(NsDocument *document, const NsTarget *targets, guint count)
{
    g_autoptr(NsExporter) exporter = ns_exporter_new(ns_document_get_level(document), &(NsBakeOptions){0});
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) outcomes = ns_deliver(exporter, targets, count, NS_DELIVERY_WRITE, &error);
    g_assert_no_error(error);
    g_assert_cmpuint(outcomes->len, ==, count);
}

static void test_the_asset_has_the_items(void)
{
    g_autoptr(NsDocument) document = open_text(KEEP);
    g_assert_true(export_document(document, test_path("a.navmesh"), NULL));
    g_autoptr(NavAsset) asset = ns_asset_load(test_path("a.navmesh"), NULL);
    const NavItem *den = nav_asset_find_item(asset, NAV_ITEM_SPAWN, "Den");
    g_assert_cmpfloat(den->interval, ==, 4);
    g_assert_cmpstr(nav_asset_agent_type(asset, den->agent->type), ==, "Rat");
    g_assert_cmpstr(nav_asset_route_name(asset, den->agent->route - 1), ==, "Round");
    g_assert_cmpstr(nav_asset_item(asset, den->agent->target - 1)->name, ==, "Hero");
    g_assert_cmpstr(nav_item_property(den, "loot")->text, ==, "a <b>");
    g_assert_cmpuint(nav_item_property(den, "boss")->type, ==, NAV_PROPERTY_FLAG);
    g_assert_cmpstr(nav_asset_link_name(asset, nav_asset_find_item(asset, NAV_ITEM_ANY, "Rope")->reference),
                    ==, "Rope");
    g_assert_cmpuint(nav_asset_find_item(asset, NAV_ITEM_ROUTE, "Round")->reference, ==, 1);
    g_assert_cmpuint(nav_asset_find_item(asset, NAV_ITEM_OBSTACLE, "Cart")->route, ==, 1);
    g_assert_null(nav_asset_find_item(asset, NAV_ITEM_ANY, "Floor"));
}

static void test_the_asset_plays(void)
{
    g_autoptr(NsDocument) document = open_text(KEEP);
    g_assert_true(export_document(document, test_path("a.navmesh"), NULL));
    for (int with_agents = 0; with_agents < 2; with_agents++) {
        g_autoptr(NavSim) sim = NULL;
        g_autoptr(NavAsset) asset = ns_asset_load(test_path("a.navmesh"), NULL);
        uint64_t cart = 1;
        while (!g_str_equal(nav_asset_item(asset, cart - 1)->name, "Cart"))
            cart++;
        g_assert_cmpint(nav_sim_create(1, NULL, &sim, NULL), ==, NAV_OK);
        g_assert_cmpint(nav_sim_add_asset(sim, asset, with_agents, NULL), ==, NAV_OK);
        g_clear_pointer(&asset, nav_asset_destroy);
        g_assert_nonnull(nav_sim_mesh(sim, 1));
        g_assert_cmpint(nav_sim_advance(sim, 0.5, NULL), ==, NAV_OK);
        g_assert_cmpfloat(nav_sim_obstacle(sim, cart)->transform[0][3], >, 0.2); /* toward its route */
        g_assert_cmpuint(nav_sim_agent_count(sim), ==, with_agents ? 2 : 0);
    }
}

/* Items are made in any order, but a file lists them by kind. */
static void test_an_edited_level_exports_as_its_file_does(void)
{
    g_autoptr(NsDocument) document = open_text(KEEP);
    const char *const originals[] = {"Den", "Round", "Floor", "Rope"};
    for (guint i = 0; i < G_N_ELEMENTS(originals); i++) {
        select_named(document, originals[i]);
        ns_edit_duplicate(document, ns_vec3(1, 0, 1));
    }
    g_assert_true(ns_edit_group(document, NULL));
    g_autoptr(GArray) targets = g_array_new(FALSE, FALSE, sizeof(NsTarget));
    g_autoptr(GString) command = g_string_new("bake edited.navlevel --check");
    for (guint i = 0; i < ns_export_get_format_count(); i++) {
        g_autofree char *name = g_strconcat("a.", ns_export_get_format(i)->extension, NULL);
        g_array_append_vals(targets, &(NsTarget){.path = test_path(name)}, 1);
        g_string_append_printf(command, " -o %s", name);
    }
    export_to(document, (NsTarget *)targets->data, targets->len);
    g_assert_true(ns_document_save(document, test_path("edited.navlevel"), NULL));
    check_command(command->str, 0, "a.svg: current");

    g_autoptr(NsDocument) reopened = ns_document_open(test_path("edited.navlevel"), NULL, NULL);
    g_assert_true(export_document(reopened, test_path("b.navmesh"), NULL));
    g_autoptr(GBytes) edited = ns_file_read(test_path("a.navmesh"), 1, NULL);
    g_autoptr(GBytes) fresh = ns_file_read(test_path("b.navmesh"), 1, NULL);
    g_assert_true(g_bytes_equal(edited, fresh));
}

static void test_targets_follow_the_level(void)
{
    g_autoptr(NsDocument) document = open_text(KEEP);
    g_assert_true(ns_edit_delete_agent_type(document, 1, NULL));
    g_assert_true(ns_edit_rename_agent_type(document, 1, "Bull", NULL));
    write_file("deeper/other", "");
    g_assert_true(ns_document_save(document, test_path("deeper/keep.navlevel"), NULL));
    g_autofree char *text = read_file(test_path("deeper/keep.navlevel"));
    assert_contains(text, "{\"file\": \"../out/a.obj\", \"agent_type\": \"Bull\"}");
}

static void test_editing_targets(void)
{
    g_autoptr(NsDocument) document = open_text(KEEP);
    g_autoptr(GError) error = NULL;
    g_assert_false(ns_edit_target_path(document, 2, test_path("out/a.obj"), 0, &error));
    assert_contains(error->message, "is a target already");
    g_assert_false(ns_edit_target_path(document, 2, test_path("a.txt"), 0, NULL));
    g_assert_true(ns_edit_target_path(document, 1, test_path("b.obj"), 0, NULL));
    ns_edit_remove_target(document, 0);
    g_autoptr(NsDocument) reopened = save_and_reopen(document);
    g_assert_cmpuint(ns_level_get_target_count(ns_document_get_level(reopened)), ==, 1);
    g_assert_cmpuint(ns_level_get_target(ns_document_get_level(reopened), 0)->agent_type, ==, 2);
    ns_document_undo(document);
    g_assert_cmpuint(ns_level_get_target_count(ns_document_get_level(document)), ==, 2);
}

static void test_an_asset_opens_read_only(void)
{
    g_autoptr(NsDocument) level = open_text(KEEP);
    g_assert_true(export_document(level, test_path("a.navmesh"), NULL));
    g_autoptr(NsDocument) document = ns_document_open(test_path("a.navmesh"), NULL, NULL);
    g_assert_null(ns_document_get_warnings(document)[0]);
    g_assert_true(
        json_equal(find_named(document, "Rope")->properties, find_named(level, "Rope")->properties));
    g_assert_cmpuint(ns_object_get_target(find_named(document, "Den")), ==, find_named(document, "Hero")->id);
    g_assert_cmpuint(ns_object_get_route(find_named(document, "Den")), ==, find_named(document, "Round")->id);
    assert_near(find_named(document, "Cart")->size, ns_vec3(2, 1, 2), 1e-9);
    g_autoptr(NavMesh) mesh = ns_level_bake(ns_document_get_level(document), 2, &(NsBakeOptions){0}, NULL);
    g_autoptr(NavMesh) fresh = ns_level_bake(ns_document_get_level(level), 2, &(NsBakeOptions){0}, NULL);
    g_assert_cmpfloat(nav_mesh_area(mesh), ==, nav_mesh_area(fresh));

    select_named(document, "Den");
    ns_edit_delete(document);
    ns_document_show_ground(document, 2);
    g_assert_nonnull(find_named(document, "Den"));
    g_assert_true(find_named(document, "Ground of Man")->hidden &&
                  !find_named(document, "Ground of Ox")->hidden);
    g_assert_false(ns_document_get_modified(document));
    g_assert_false(ns_document_save(document, test_path("a.navlevel"), NULL));
}

static void test_older_assets_open(void)
{
    g_autofree char *path = g_build_filename(NS_SAMPLES_DIR, "../../tests/navcore/version-3.navmesh", NULL);
    g_autofree char *bytes = NULL;
    gsize size;
    g_assert_true(g_file_get_contents(path, &bytes, &size, NULL));
    g_assert_true(g_file_set_contents(write_file("old.navmesh", ""), bytes, (gssize)size, NULL));
    check_command("info old.navmesh", 0, "version 3\n");
    check_command("info old.navmesh", 0, "  Bridge: id \"6\"");
    check_command("info old.navmesh", 0, "  Den: ");
    g_autoptr(NsDocument) document = ns_document_open(path, NULL, NULL);
    g_assert_false(ns_bounds_is_empty(ns_level_get_bounds(ns_document_get_level(document))));
}

static void test_bad_levels_are_refused(void)
{
    const char *const cases[][2] = {
        {LEVEL("'exports': [{}]"), "export 1: \"file\" is missing"},
        {LEVEL("'exports': [{'file': 'a.obj'}, {'file': './a.obj'}]"), "that of another export"},
        {LEVEL("'exports': [{'file': 'a.obj', 'agent_type': 'Elf'}]"), "no agent type: \"Elf\""},
        {LEVEL("'exports': [{'file': 'a.obj', 'options': 3}]"), "\"options\" must be"},
        {LEVEL("'groups': [{'name': 'G', 'properties': []}]"), "\"G\": \"properties\" must be"},
        {LEVEL("'groups': [{'name': 'G', 'properties': {'a': null}}]"), "\"G\": the custom property \"a\""},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(ns_document_open(write_file("bad.navlevel", cases[i][0]), NULL, &error));
        assert_contains(error->message, cases[i][1]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/exports/targets-are-written-and-checked", test_targets_are_written_and_checked);
    g_test_add_func("/exports/what-makes-an-asset-stale", test_what_makes_an_asset_stale);
    g_test_add_func("/exports/a-failure-replaces-no-file", test_a_failure_replaces_no_file);
    g_test_add_func("/exports/info", test_info);
    g_test_add_func("/exports/auto-is-written-out", test_auto_is_written_out);
    g_test_add_func("/exports/the-asset-has-the-items", test_the_asset_has_the_items);
    g_test_add_func("/exports/the-asset-plays", test_the_asset_plays);
    g_test_add_func("/exports/an-edited-level-exports-as-its-file-does",
                    test_an_edited_level_exports_as_its_file_does);
    g_test_add_func("/exports/targets-follow-the-level", test_targets_follow_the_level);
    g_test_add_func("/exports/editing-targets", test_editing_targets);
    g_test_add_func("/exports/an-asset-opens-read-only", test_an_asset_opens_read_only);
    g_test_add_func("/exports/older-assets-open", test_older_assets_open);
    g_test_add_func("/exports/bad-levels-are-refused", test_bad_levels_are_refused);
    return g_test_run();
}
