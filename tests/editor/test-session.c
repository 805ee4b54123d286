/* The files that an open level stands on, and their changing under it. */
#include <unistd.h>

#include "analysis/check/report.h"
#include "document/edit/objects.h"
#include "file/preferences.h"
#include "live/file-watch.h"
#include "support.h"

#define CORNERS "v 0 0 0\nv 0 0 9\nv 9 0 0\nv 9 0 9\n"
#define CASTLE                                                                                               \
    CORNERS "o Yard\nf 1 2 3\no Keep\ng Wall\nusemtl Stone\nf 1 2 3\nusemtl Glass\nf 2 4 3\ng "              \
            "Flag_deco\nusemtl Cloth\nf 2 4 3\n"
#define WITH_CASTLE(nodes)                                                                                   \
    LEVEL("'objects': [{'name': 'Castle', 'shape': 'mesh', 'file': 'castle.obj', 'nodes': [" nodes "]}]")

static guint count_static_triangles(NsDocument *document)
{
    const NsObject *castle = find_named(document, "Castle");
    guint count = 0;
    for (guint i = 0; i < castle->instance_count; i++)
        count += castle->instances[i].is_static * castle->instances[i].geometry->triangle_count;
    return count;
}

static void test_each_node_has_its_own_path(void)
{
    write_file("castle.obj", CORNERS "o A/B\nf 1 2 3\no A_B\nf 1 2 3\no A_B#2\nf 1 2 3\n");
    g_autoptr(NsDocument) document = open_text(WITH_CASTLE("{'node': 'A_B#2', 'static': false}"));
    NsMeshFile *mesh = find_named(document, "Castle")->mesh;
    g_assert_cmpstr(ns_mesh_file_get_node_path(mesh, 1), ==, "A_B#2");
    g_assert_cmpstr(ns_mesh_file_get_node_path(mesh, 2), ==, "A_B#2#2");
    g_assert_cmpuint(count_static_triangles(document), ==, 2);
}

static void test_node_rules(void)
{
    static const struct {
        const char *level;
        guint triangles;
    } cases[] = {
        {WITH_CASTLE(""), 4},
        {WITH_CASTLE("{'node': 'Keep', 'static': false}"), 1},
        {WITH_CASTLE("{'node': 'Keep', 'static': false}, {'node': 'Keep/Wall', 'static': true}"), 3},
        {WITH_CASTLE("{'pattern': '*_DECO', 'static': false}"), 3},
        {WITH_CASTLE("{'material': 'glass', 'static': false}"), 3},
        {WITH_CASTLE("{'node': 'Keep/Wall', 'static': true}, {'material': '*', 'static': false}"), 2},
    };
    write_file("castle.obj", CASTLE);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(NsDocument) document = open_text(cases[i].level);
        g_assert_cmpstr(ns_document_get_warnings(document)[0], ==, NULL);
        move_object(document, "Castle", ns_vec3(1, 0, 0));
        g_assert_true(ns_document_save(document, NULL, NULL));
        g_autoptr(NsDocument) loaded = ns_document_open(ns_document_get_path(document), NULL, NULL);
        g_assert_cmpuint(count_static_triangles(loaded), ==, cases[i].triangles);
    }
}

static void note_orphans(char **noted, G_GNUC_UNUSED const char *path, const char *orphans)
{
    g_free(*noted);
    *noted = g_strdup(orphans ? orphans : "");
}

static void note_failure(char **noted, const char *message)
{
    note_orphans(noted, NULL, message);
}

static void test_a_changed_mesh_is_read_again(void)
{
    write_file("castle.obj", CASTLE);
    g_autoptr(NsDocument) document =
        open_text(WITH_CASTLE("{'node': 'Keep/Wall', 'static': false}, {'node': 'Yard', 'static': true}"));
    g_autoptr(NsFileWatch) watch = ns_file_watch_new(document);
    g_autofree char *orphans = NULL;
    g_autofree char *failure = NULL;
    g_signal_connect_swapped(watch, "file-reloaded", G_CALLBACK(note_orphans), &orphans);
    g_signal_connect_swapped(watch, "file-failed", G_CALLBACK(note_failure), &failure);
    move_object(document, "Castle", ns_vec3(1, 0, 0));

    write_file("castle.obj", CORNERS "o Tower\ng Wall\nf 1 2 3\ng Roof\nf 1 2 3\nf 2 4 3\nf 1 2 4\n");
    wait_until(orphans);
    g_assert_cmpstr(orphans, ==, "“Yard”");
    g_assert_cmpuint(count_static_triangles(document), ==, 3);
    ns_document_undo(document);
    g_assert_cmpuint(count_static_triangles(document), ==, 3);
    g_assert_false(ns_document_get_modified(document));

    write_file("castle.obj", "f 1 2 3\n");
    wait_until(failure);
    g_assert_cmpuint(count_static_triangles(document), ==, 3);
}

static void test_a_missing_mesh_turns_up_or_is_relinked(void)
{
    g_autoptr(NsDocument) document = open_text(WITH_CASTLE(""));
    g_assert_true(find_named(document, "Castle")->instances[0].is_ghost);
    const char *moved = write_file("art/moved.obj", CASTLE);
    g_autoptr(NsMeshFile) mesh = ns_mesh_file_load(moved, NULL, NULL);
    ns_edit_relink(document, test_path("castle.obj"), moved, mesh);
    g_assert_cmpuint(count_static_triangles(document), ==, 4);
    ns_document_undo(document);
    g_assert_cmpuint(count_static_triangles(document), ==, 0);

    g_autoptr(NsFileWatch) watch = ns_file_watch_new(document);
    write_file("castle.obj", CASTLE);
    wait_until(count_static_triangles(document) == 4);
}

static void test_another_writer_of_the_level_is_noticed(void)
{
    g_autoptr(NsDocument) document = open_text(LEVEL("'objects': [" FLOOR "]"));
    g_autoptr(NsFileWatch) watch = ns_file_watch_new(document);
    guint calls = 0;
    g_signal_connect_swapped(watch, "level-changed", G_CALLBACK(count_call), &calls);
    write_file("keep.navlevel", LEVEL("'objects': []"));
    wait_until(calls > 0);
    g_assert_true(ns_document_differs_on_disk(document));
    g_assert_true(ns_document_save(document, NULL, NULL));
    g_assert_false(ns_document_differs_on_disk(document));
}

static void test_a_write_behind_a_link_is_noticed(void)
{
    const char *target = write_file("shared/keep.navlevel", LEVEL("'objects': [" FLOOR "]"));
    g_assert_cmpint(symlink(target, test_path("link.navlevel")), ==, 0);
    g_autoptr(NsDocument) document = ns_document_open(test_path("link.navlevel"), NULL, NULL);
    g_autoptr(NsFileWatch) watch = ns_file_watch_new(document);
    guint calls = 0;
    g_signal_connect_swapped(watch, "level-changed", G_CALLBACK(count_call), &calls);
    write_file("shared/keep.navlevel", LEVEL("'objects': []"));
    wait_until(calls > 0);
}

static NsSizeCheck check_obj(const char *text)
{
    g_autoptr(NsDocument) document = ns_document_open(write_file("sample.obj", text), NULL, NULL);
    return ns_check_size(find_named(document, "sample"));
}

static void test_size_check(void)
{
    NsSizeCheck right = check_obj(CASTLE);
    g_assert_true(right.unit_count == 0 && !right.lies_on_side);
    NsSizeCheck large = check_obj("v 0 0 0\nv 3000 0 0\nv 0 2000 0\nf 1 2 3\n");
    g_assert_cmpfloat(large.units[0].scale, ==, 0.01);
    g_assert_true(large.lies_on_side);
    NsSizeCheck small = check_obj("v 0 0 0\nv 0 0 0.1\nv 0.1 0 0\nf 1 2 3\n");
    g_assert_cmpfloat(small.units[0].scale, ==, 100);
    g_assert_false(small.lies_on_side);
}

static void test_recent_files(void)
{
    const char *paths[] = {write_file("a;b 城.navlevel", ""), write_file("c.navlevel", ""),
                           test_path("gone.navlevel")};
    for (int i = 0; i < 4; i++)
        g_assert_true(ns_preferences_add_recent(paths[i % 3], NULL));
    g_auto(GStrv) recent = ns_preferences_get_recent();
    g_assert_true(g_strv_equal((const char *const *)recent, (const char *const[]){paths[0], paths[1], NULL}));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/session/node-paths", test_each_node_has_its_own_path);
    g_test_add_func("/session/node-rules", test_node_rules);
    g_test_add_func("/session/a-changed-mesh-is-read-again", test_a_changed_mesh_is_read_again);
    g_test_add_func("/session/a-missing-mesh", test_a_missing_mesh_turns_up_or_is_relinked);
    g_test_add_func("/session/another-writer-is-noticed", test_another_writer_of_the_level_is_noticed);
    g_test_add_func("/session/a-write-behind-a-link", test_a_write_behind_a_link_is_noticed);
    g_test_add_func("/session/size-check", test_size_check);
    g_test_add_func("/session/recent-files", test_recent_files);
    return g_test_run();
}
