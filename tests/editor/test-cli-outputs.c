/* What an export, a trace or a save may replace, and what it may not. */
#include <glib/gstdio.h>
#include <unistd.h>

#include "base/files.h"
#include "command.h"
#include "export/target-edits.h"
#include "exporting.h"
#include "file/project-file.h"
#include "live/live-bake.h"

#define YARD(members) LEVEL("'objects': [" FLOOR "], " members)
#define EMPTY(members) LEVEL("'objects': [{'name': 'Pin', 'shape': 'box', 'size': [0.1, 1, 0.1]}], " members)
#define TRIANGLE "v 0 0 0\nv 0 0 9\nv 9 0 0\nf 1 2 3\n"
#define MESH_LEVEL(file)                                                                                     \
    LEVEL("'objects': [" FLOOR ", {'name': 'Yard', 'shape': 'mesh', 'file': '" file "'}]")

static GBytes *read_bytes(const char *name)
{
    GBytes *bytes = ns_file_read(test_path(name), 1, NULL);
    g_assert_nonnull(bytes);
    return bytes;
}

static void assert_holds(const char *name, GBytes *expected)
{
    g_autoptr(GBytes) found = read_bytes(name);
    g_assert_true(g_bytes_equal(found, expected));
}

static void assert_survives(const char *name, const char *command, const char *reason)
{
    g_autoptr(GBytes) before = read_bytes(name);
    check_command(command, 2, reason);
    assert_holds(name, before);
}

static gboolean exists(const char *name)
{
    return g_file_test(test_path(name), G_FILE_TEST_EXISTS);
}

static void make_symlink(const char *target, const char *name)
{
    g_assert_no_errno(symlink(target, test_path(name)));
}

static void forget_records(void)
{
    g_autofree char *folder = g_build_filename(g_get_user_state_dir(), "navsmith", "exports", NULL);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *record = g_build_filename(folder, name, NULL);
        g_assert_no_errno(g_unlink(record));
    }
}

static void write_level_with_every_input(void)
{
    const float corners[] = {0, 0, 0, 0, 0, 9, 9, 0, 0};
    g_file_set_contents(test_path("yard.bin"), (const char *)corners, sizeof corners, NULL);
    write_file("yard.gltf",
               "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0}], "
               "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}], "
               "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'}], "
               "'bufferViews': [{'buffer': 0, 'byteLength': 36}], 'buffers': [{'uri': 'yard.bin', "
               "'byteLength': 36}]}");
    write_file("game.json", "{'format': 'navproject', 'version': 1}");
    write_file(
        "keep.json",
        LEVEL("'project': 'game.json', 'objects': [{'name': 'Yard', 'shape': 'mesh', 'file': 'yard.gltf'}]"));
}

static void test_no_output_replaces_an_input(void)
{
    const char *const inputs[][2] = {{"keep.json", "the level's own file"},
                                     {"game.json", "the level's project"},
                                     {"yard.gltf", "the mesh file of \"Yard\""},
                                     {"yard.bin", "the mesh file of \"Yard\""}};
    write_level_with_every_input();
    make_symlink(".", "here");
    for (gsize i = 0; i < G_N_ELEMENTS(inputs); i++) {
        const char *input = inputs[i][0], *reason = inputs[i][1];
        make_symlink(input, "soft.obj");
        g_assert_no_errno(link(test_path(input), test_path("hard.obj")));
        g_autofree char *trace = g_strconcat("simulate keep.json --seconds 1 --trace here/./", input, NULL);
        assert_survives(input, trace, reason);
        assert_survives(input, "bake keep.json -o soft.obj", reason);
        assert_survives(input, "bake keep.json -o first.obj -o hard.obj --overwrite", reason);
        g_assert_false(exists("first.obj"));
        g_unlink(test_path("soft.obj"));
        g_unlink(test_path("hard.obj"));
    }
    assert_survives("keep.json", "bake keep.json -o keep.json", "own file");
    assert_survives("yard.bin", "bake yard.gltf -o yard.bin", "mesh file");
    write_file("other.navlevel", YARD("'exports': [{'file': 'a.obj'}]"));
    assert_survives("other.navlevel", "simulate keep.json --seconds 1 --trace other.navlevel", "a level");
    check_command("simulate other.navlevel --seconds 1 --trace a.obj", 2, "an export target");
}

static void test_two_outputs_do_not_share_a_file(void)
{
    write_file("keep.navlevel", YARD("'exports': [{'file': 'a.obj'}]"));
    make_symlink("a.obj", "b.json");
    check_command("bake keep.navlevel -o a.obj -o ./a.obj", 2, "the same file");
    check_command("bake keep.navlevel --targets -o b.json", 2, "the same file");
    g_assert_false(exists("a.obj"));
}

static void test_saving_spares_the_inputs(void)
{
    write_level_with_every_input();
    g_autoptr(NsDocument) document = ns_document_open(test_path("keep.json"), NULL, NULL);
    const char *const inputs[] = {"game.json", "yard.gltf", "yard.bin"};
    for (gsize i = 0; i < G_N_ELEMENTS(inputs); i++) {
        g_autoptr(GBytes) before = read_bytes(inputs[i]);
        make_symlink(inputs[i], "link.navlevel");
        g_assert_false(ns_document_save(document, test_path("link.navlevel"), NULL));
        assert_holds(inputs[i], before);
        g_unlink(test_path("link.navlevel"));
    }
    const char *own = ns_document_get_path(document);
    g_assert_false(ns_project_write(ns_document_get_level(document), own, own, NULL));
    g_assert_false(ns_edit_target_path(document, 0, test_path("yard.bin"), 0, NULL));
    g_assert_true(ns_document_save(document, NULL, NULL));
}

static void test_a_target_asks_before_it_replaces_a_foreign_file(void)
{
    write_file("levels/keep.navlevel",
               YARD("'exports': [{'file': 'a.obj'}, {'file': '../settings.json'}, {'file': 'main.tscn'}]"));
    write_file("settings.json", "{'tool': {'format': 'navsmith-export'}}");
    write_file("levels/main.tscn", "[gd_scene format=3]\n[node name='Exported by Navsmith']\n");
    assert_survives("settings.json", "bake levels/keep.navlevel --targets",
                    "settings.json, levels/main.tscn. ");
    assert_survives("levels/main.tscn", "bake levels/keep.navlevel --targets", "--overwrite");
    g_assert_false(exists("levels/a.obj"));
    check_command("bake levels/keep.navlevel --check", 1, "settings.json: stale");
    check_command("bake levels/keep.navlevel --targets --overwrite", 0, "Wrote settings.json");
    check_command("bake levels/keep.navlevel --check", 0, "settings.json: current");
}

/* As in a fresh checkout, on Windows for the text formats. */
static void test_every_format_is_known_by_its_mark(void)
{
    const char *const text_formats[] = {"tscn", "json", "obj", "svg", NULL};
    for (guint i = 0; i < ns_export_get_format_count(); i++) {
        const NsExportFormat *format = ns_export_get_format(i);
        g_autofree char *name = g_strconcat("a.", format->extension, NULL);
        g_autofree char *level = g_strdup_printf(YARD("'exports': [{'file': '%s'}]"), name);
        write_file("keep.navlevel", LEVEL("'objects': [{'name': 'Old', 'shape': 'box', 'size': [8, 1, 8]}]"));
        g_autofree char *first = g_strconcat("bake keep.navlevel -o ", name, NULL);
        check_command(first, 0, "Wrote");
        forget_records();
        if (g_strv_contains(text_formats, format->extension)) {
            g_autofree char *text = read_file(test_path(name));
            g_autoptr(GString) converted = g_string_new(text);
            g_string_replace(converted, "\n", "\r\n", 0);
            g_assert_true(g_file_set_contents(test_path(name), converted->str, -1, NULL));
        }
        write_file("keep.navlevel", level);
        check_command("bake keep.navlevel --targets", 0, "Wrote");
        write_file(name, "Not by Navsmith");
        assert_survives(name, "bake keep.navlevel --targets", "did not write");
    }
}

static GBytes *encode_floor_position(const NsExportInput *input, G_GNUC_UNUSED GError **error)
{
    char *text = g_strdup_printf("%g", ns_level_get_object_at(input->level, 0)->position.x);
    return g_bytes_new_take(text, strlen(text));
}

static void assert_is_foreign(NsDocument *document, const char *name)
{
    g_autoptr(GError) error = NULL;
    g_assert_false(export_document(document, test_path(name), &error));
    assert_contains(error->message, "did not write");
}

static void test_a_format_with_no_mark_is_known_by_its_record(void)
{
    static const NsExportFormat FORMAT = {"x", "Position", .encode = encode_floor_position};
    g_assert_true(ns_export_register(&FORMAT, NULL));
    g_autoptr(NsDocument) document = open_text(LEVEL("'objects': [" FLOOR "]"));
    for (int x = 0; x < 2; x++) {
        move_object(document, "Floor", ns_vec3(x, 0, 0));
        g_assert_true(export_document(document, test_path("a.x"), NULL));
    }
    write_file("a.x", "changed by hand");
    assert_is_foreign(document, "a.x");

    forget_records();
    write_file("a.x", "0");
    assert_is_foreign(document, "a.x");
    write_file("a.x", "1");
    g_assert_true(export_document(document, test_path("a.x"), NULL));
    ns_export_unregister(&FORMAT);
}

static void test_an_empty_bake_replaces_nothing(void)
{
    write_file("keep.navlevel", YARD("'exports': [{'file': 'a.navmesh'}]"));
    write_file("pin.navlevel", EMPTY("'exports': [{'file': 'a.navmesh'}]"));
    check_command("bake keep.navlevel --targets -o a.obj", 0, "Wrote");
    assert_survives("a.navmesh", "bake pin.navlevel --targets --overwrite",
                    "nothing is walkable for \"Humanoid\"");
    assert_survives("a.obj", "bake pin.navlevel -o a.obj", "an empty navmesh");
    check_command("bake pin.navlevel --check", 1, "stale");
    for (int i = 0; i < 2; i++)
        check_command("bake pin.navlevel -o b.navmesh -o b.obj", 0, "Wrote");
    check_command("bake pin.navlevel --check -o b.navmesh -o b.obj", 1, "b.navmesh: empty\nb.obj: empty\n");
}

#define TWO_TYPES(radius) YARD("'agent_types': [{'name': 'Man'}, {'name': 'Ogre', 'radius': " radius "}]")

static void test_an_asset_loses_no_agent_type(void)
{
    write_file("fits.navlevel", TWO_TYPES("1"));
    write_file("wide.navlevel", TWO_TYPES("11"));
    write_file("wider.navlevel", TWO_TYPES("12"));
    check_command("bake wide.navlevel -o a.navmesh", 0, "Wrote");
    check_command("bake wider.navlevel -o a.navmesh", 0, "Wrote");
    check_command("bake fits.navlevel -o a.navmesh", 0, "Wrote");
    assert_survives("a.navmesh", "bake wide.navlevel -o a.navmesh", "walkable for \"Ogre\"");
}

static void test_agent_types_left_out_are_named(void)
{
    write_file("keep.navlevel", TWO_TYPES("1"));
    for (guint i = 0; i < ns_export_get_format_count(); i++) {
        g_autofree char *command = g_strconcat("bake keep.navlevel --agent-type Ogre -o a.",
                                               ns_export_get_format(i)->extension, NULL);
        if (!ns_export_get_format(i)->all_agent_types)
            check_command_warns(command, 0, "\"Ogre\", and leaves out: \"Man\"\n");
    }
}

static void test_flags_do_not_rewrite_targets(void)
{
    write_file("keep.navlevel", YARD("'exports': [{'file': 'a.navmesh'}]"));
    check_command("bake keep.navlevel --targets", 0, "Wrote");
    assert_survives("a.navmesh", "bake keep.navlevel --targets --radius 1", "--radius cannot apply");
    assert_survives("a.navmesh", "bake keep.navlevel -o ./a.navmesh --jump-height 1", "--jump-height");
    assert_survives("a.navmesh", "bake keep.navlevel --targets --scale 2", "--scale");
    check_command("bake keep.navlevel -o b.navmesh --radius 1", 0, "Wrote");
}

static void test_a_missing_mesh_stops_an_export(void)
{
    write_file("yard.obj", TRIANGLE);
    g_autoptr(NsDocument) whole = open_text(MESH_LEVEL("yard.obj"));
    g_assert_true(export_document(whole, test_path("a.navmesh"), NULL));
    g_autoptr(GBytes) good = read_bytes("a.navmesh");
    g_unlink(test_path("yard.obj"));
    g_autoptr(NsDocument) holed = open_text(MESH_LEVEL("yard.obj"));
    g_autoptr(GError) error = NULL;
    g_assert_false(export_document(holed, test_path("a.navmesh"), &error));
    assert_contains(error->message, "yard.obj: the mesh file of \"Yard\" is missing");
    g_assert_false(export_document(whole, test_path("a.navmesh"), NULL));
    assert_holds("a.navmesh", good);
}

static void test_a_dangling_link_is_written_through(void)
{
    write_file("yard.obj", TRIANGLE);
    write_file("game/deep/other", "");
    g_autoptr(NsDocument) document = open_text(MESH_LEVEL("yard.obj"));
    make_symlink("game/middle", "a.obj");
    make_symlink("deep/real.obj", "game/middle");
    make_symlink("game/rows", "trace");
    make_symlink("game/real.navlevel", "link.navlevel");
    check_command("bake keep.navlevel -o a.obj", 0, "Wrote");
    check_command("simulate keep.navlevel --seconds 1 --trace trace", 0, "ticks");
    g_assert_true(ns_document_save(document, test_path("link.navlevel"), NULL));
    g_assert_true(exists("game/deep/real.obj") && exists("game/rows"));
    g_autofree char *saved = read_file(test_path("game/real.navlevel"));
    assert_contains(saved, "\"../yard.obj\"");

    make_symlink("loop.obj", "loop.obj");
    make_symlink("nowhere/b.obj", "b.obj");
    check_command("bake keep.navlevel -o loop.obj", 2, "loop.obj: cannot write");
    check_command("bake keep.navlevel -o b.obj", 2, "b.obj: cannot write");
    g_assert_true(g_file_test(test_path("b.obj"), G_FILE_TEST_IS_SYMLINK));
}

static void test_a_linked_level_finds_its_files(void)
{
    write_level_with_every_input();
    write_file("away/other", "");
    make_symlink("../keep.json", "away/link.navlevel");
    check_command("bake away/link.navlevel", 0, "1 island");
    g_autoptr(NsDocument) document = ns_document_open(test_path("away/link.navlevel"), NULL, NULL);
    g_assert_null(ns_document_get_warnings(document)[0]);
    move_object(document, "Yard", ns_vec3(1, 0, 0));
    g_assert_true(ns_document_save(document, NULL, NULL));
    g_assert_true(g_file_test(test_path("away/link.navlevel"), G_FILE_TEST_IS_SYMLINK));
    g_autofree char *saved = read_file(test_path("keep.json"));
    assert_contains(saved, "\"project\": \"game.json\"");
    assert_contains(saved, "\"file\": \"yard.gltf\"");
}

static void assert_bake_is_refused(const char *level)
{
    g_autoptr(NsDocument) document = open_text(level);
    g_autoptr(GBytes) before = read_bytes("keep.navmesh");
    g_autoptr(NsLiveBake) bake = ns_live_bake_new(document, FALSE);
    guint failures = 0;
    g_signal_connect_swapped(bake, "asset-failed", G_CALLBACK(count_call), &failures);
    ns_live_bake_bake(bake);
    wait_until(!ns_live_bake_get_busy(bake));
    g_assert_cmpuint(failures, ==, 1);
    assert_holds("keep.navmesh", before);
}

static void test_bake_and_clear_destroy_nothing(void)
{
    g_autoptr(NsDocument) document = open_text(YARD("'exports': []"));
    check_command("bake keep.navlevel -o keep.navmesh", 0, "Wrote");
    assert_bake_is_refused(EMPTY("'exports': []"));
    assert_bake_is_refused(MESH_LEVEL("gone.obj"));
    write_file("keep.navmesh", "by hand");
    assert_bake_is_refused(YARD("'exports': []"));
    g_autoptr(NsLiveBake) bake = ns_live_bake_new(document, FALSE);
    g_assert_false(ns_live_bake_clear(bake, NULL));
    g_assert_true(exists("keep.navmesh"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/outputs/no-output-replaces-an-input", test_no_output_replaces_an_input);
    g_test_add_func("/outputs/two-outputs-do-not-share-a-file", test_two_outputs_do_not_share_a_file);
    g_test_add_func("/outputs/saving-spares-the-inputs", test_saving_spares_the_inputs);
    g_test_add_func("/outputs/a-target-asks-before-it-replaces-a-foreign-file",
                    test_a_target_asks_before_it_replaces_a_foreign_file);
    g_test_add_func("/outputs/every-format-is-known-by-its-mark", test_every_format_is_known_by_its_mark);
    g_test_add_func("/outputs/a-format-with-no-mark-is-known-by-its-record",
                    test_a_format_with_no_mark_is_known_by_its_record);
    g_test_add_func("/outputs/an-empty-bake-replaces-nothing", test_an_empty_bake_replaces_nothing);
    g_test_add_func("/outputs/an-asset-loses-no-agent-type", test_an_asset_loses_no_agent_type);
    g_test_add_func("/outputs/agent-types-left-out-are-named", test_agent_types_left_out_are_named);
    g_test_add_func("/outputs/flags-do-not-rewrite-targets", test_flags_do_not_rewrite_targets);
    g_test_add_func("/outputs/a-missing-mesh-stops-an-export", test_a_missing_mesh_stops_an_export);
    g_test_add_func("/outputs/a-dangling-link-is-written-through", test_a_dangling_link_is_written_through);
    g_test_add_func("/outputs/a-linked-level-finds-its-files", test_a_linked_level_finds_its_files);
    g_test_add_func("/outputs/bake-and-clear-destroy-nothing", test_bake_and_clear_destroy_nothing);
    return g_test_run();
}
