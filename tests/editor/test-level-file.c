#include <glib/gstdio.h>

#include "document/edit/objects.h"
#include "document/edit/settings.h"
#include "file/level-file.h"
#include "support.h"

#define TRIANGLE "v 0 0 0\nv 0 0 9\nv 9 0 0\nf 1 2 3\n"

static char *save_and_read(NsDocument *document, const char *name)
{
    g_autoptr(GError) error = NULL;
    ns_document_save(document, test_path(name), &error);
    g_assert_no_error(error);
    return read_file(test_path(name));
}

static void test_refusals_name_the_cause(void)
{
    static const char *const cases[][2] = {
        {"{\n'format': 'navlevel',\n'version': }", "bad.navlevel:3"},
        {"{\n<<<<<<< HEAD\n'format': 'navlevel'}", "bad.navlevel:2"},
        {"{'format': 'navlevel', 'version': 99}", "newer Navsmith"},
        {"{'version': 1}", "format"},
        {LEVEL("'objects': [{'name': 'Orb', 'shape': 'orb'}]"), "\"Orb\": \"shape\""},
        {LEVEL("'objects': [{'name': 'Flat', 'shape': 'box', 'size': [1, 0, 1]}]"), "\"Flat\": \"size\""},
        {LEVEL("'objects': [{'name': 'Far', 'shape': 'box', 'position': [1, 2]}]"), "\"Far\": \"position\""},
        {LEVEL("'objects': [{'name': 'Lost', 'shape': 'box', 'parent': 'Tower'}]"), "Tower"},
        {LEVEL("'groups': [{'name': 'A', 'parent': 'B'}, {'name': 'B', 'parent': 'A'}]"), "circle"},
        {LEVEL("'agent_types': [{'name': 'Rat', 'radius': -1}]"), "\"Rat\": \"radius\""},
        {LEVEL("'bake': {'cell_size': 3}"), "cell_size"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(ns_document_open(write_file("bad.navlevel", cases[i][0]), NULL, &error));
        assert_contains(error->message, cases[i][1]);
    }
}

static void test_saving_unchanged_keeps_the_bytes(void)
{
    g_autoptr(NsDocument) document = open_text(LEVEL("\n\n   'objects':[" FLOOR "]"));
    g_autofree char *before = read_file(ns_document_get_path(document));
    g_autofree char *after = save_and_read(document, "keep.navlevel");
    g_assert_cmpstr(after, ==, before);
}

static void test_a_move_changes_one_line(void)
{
    g_autoptr(NsDocument) document =
        open_text(LEVEL("'objects': [" FLOOR ", {'name': '塔', 'shape': 'ramp'}]"));
    move_object(document, "塔", ns_vec3(1, 2, 3));
    g_autofree char *before = save_and_read(document, "keep.navlevel");
    move_object(document, "塔", ns_vec3(0.1, 2, 3));
    g_autofree char *after = save_and_read(document, "keep.navlevel");
    g_auto(GStrv) old_lines = g_strsplit(before, "\n", -1);
    g_auto(GStrv) new_lines = g_strsplit(after, "\n", -1);
    g_assert_cmpuint(g_strv_length(old_lines), ==, g_strv_length(new_lines));
    guint changed = 0;
    for (guint i = 0; old_lines[i]; i++)
        changed += !g_str_equal(old_lines[i], new_lines[i]);
    g_assert_cmpuint(changed, ==, 1);
    assert_contains(after, "\"name\": \"塔\", \"shape\": \"ramp\", \"position\": [0.1, 2, 3]");
}

static void test_unknown_keys_warn_and_survive(void)
{
    g_autoptr(NsDocument) document =
        open_text(LEVEL("'studio': {'a': [1]}, 'objects': [{'name': 'Box', 'shape': 'box', 'tint': 'red'}]"));
    g_autofree char *warnings = g_strjoinv("\n", (char **)ns_document_get_warnings(document));
    assert_contains(warnings, "studio");
    assert_contains(warnings, "tint");
    move_object(document, "Box", ns_vec3(1, 0, 0));
    g_autofree char *text = save_and_read(document, "keep.navlevel");
    assert_contains(text, "\"tint\": \"red\"");
    assert_contains(text, "\"studio\": {\"a\": [1]}");
}

static void test_mesh_paths_follow_the_level(void)
{
    write_file("art/wedge.obj", TRIANGLE);
    g_autoptr(NsDocument) document =
        open_text(LEVEL("'objects': [{'name': 'Wedge', 'shape': 'mesh', 'file': 'art/wedge.obj'},"
                        "{'name': 'Gone', 'shape': 'mesh', 'file': 'gone.glb'}]"));
    assert_contains(ns_document_get_warnings(document)[0], "gone.glb");
    assert_near(find_named(document, "Wedge")->bounds.max, ns_vec3(9, 0, 9), 0);
    g_autofree char *text = save_and_read(document, "levels/copy.navlevel");
    assert_contains(text, "\"../art/wedge.obj\"");
    assert_contains(text, "\"../gone.glb\"");
}

static void assert_opens_again(NsDocument *document)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(NsDocument) loaded = ns_document_open(ns_document_get_path(document), NULL, &error);
    g_assert_no_error(error);
    g_assert_cmpstr(ns_document_get_warnings(loaded)[0], ==, NULL);
}

static void test_a_level_too_large_to_open_is_not_saved(void)
{
    g_autoptr(NsDocument) document = open_text(LEVEL("'objects': []"));
    g_autofree char *name = g_strnfill((gsize)NS_LEVEL_MAX_MB << 20, 'a');
    ns_edit_add(document, ns_object_new(name, NS_SHAPE_BOX));
    g_autoptr(GError) error = NULL;
    g_assert_false(ns_document_save(document, NULL, &error));
    assert_contains(error->message, "limit of 64 MB");
    assert_opens_again(document);
}

static void test_any_setting_that_is_taken_opens_again(void)
{
    for (NsSetting setting = 0; setting < NS_SETTING_COUNT; setting++) {
        const NavField *field = ns_setting_get_field(setting);
        const double values[] = {field->min - 1e-3, field->min, field->max, field->max + 1e-3};
        for (gsize i = 0; i < G_N_ELEMENTS(values); i++) {
            g_autoptr(NsDocument) document = open_text(LEVEL("'objects': []"));
            ns_edit_setting(document, 0, setting, values[i], NULL);
            g_assert_true(ns_document_save(document, NULL, NULL));
            assert_opens_again(document);
        }
    }
}

static void test_a_mesh_with_a_backslash_in_its_name_opens_again(void)
{
    const char *path = write_file("a\\b.obj", "v 0 0 0\nv 0 0 9\nv 9 0 0\nf 1 2 3\n");
    g_autoptr(NsDocument) document = ns_document_open(path, NULL, NULL);
    g_assert_true(ns_document_save(document, test_path("keep.navlevel"), NULL));
    assert_opens_again(document);
}

static void test_samples_open_cleanly(void)
{
    g_autoptr(GDir) samples = g_dir_open(NS_SAMPLES_DIR, 0, NULL);
    guint count = 0;
    for (const char *name; (name = g_dir_read_name(samples));) {
        if (!g_str_has_suffix(name, ".navlevel"))
            continue;
        g_autofree char *path = g_build_filename(NS_SAMPLES_DIR, name, NULL);
        g_autoptr(GError) error = NULL;
        g_autoptr(NsDocument) document = ns_document_open(path, NULL, &error);
        g_assert_no_error(error);
        g_assert_cmpstr(ns_document_get_warnings(document)[0], ==, NULL);
        count++;
    }
    g_assert_cmpuint(count, >, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/level-file/refusals-name-the-cause", test_refusals_name_the_cause);
    g_test_add_func("/level-file/saving-unchanged-keeps-the-bytes", test_saving_unchanged_keeps_the_bytes);
    g_test_add_func("/level-file/a-move-changes-one-line", test_a_move_changes_one_line);
    g_test_add_func("/level-file/unknown-keys-warn-and-survive", test_unknown_keys_warn_and_survive);
    g_test_add_func("/level-file/mesh-paths-follow-the-level", test_mesh_paths_follow_the_level);
    g_test_add_func("/level-file/too-large-to-open", test_a_level_too_large_to_open_is_not_saved);
    g_test_add_func("/level-file/settings-open-again", test_any_setting_that_is_taken_opens_again);
    g_test_add_func("/level-file/a-backslash-in-a-name",
                    test_a_mesh_with_a_backslash_in_its_name_opens_again);
    g_test_add_func("/level-file/samples-open-cleanly", test_samples_open_cleanly);
    return g_test_run();
}
