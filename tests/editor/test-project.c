/* Agent types and areas that levels share through a project file. */
#include <glib/gstdio.h>

#include "document/edit/catalog.h"
#include "document/edit/settings.h"
#include "support.h"

#define KEEP                                                                                                 \
    LEVEL("'agent_types': [{'name': 'Ogre', 'radius': 1}], 'areas': [{'name': 'Water', 'cost': 5}],"         \
          "'objects': [{'name': 'Moat', 'shape': 'box', 'area': 'Water'}]")
#define SWAMP                                                                                                \
    LEVEL("'areas': [{'name': 'Mud'}, {'name': 'Water', 'cost': 2}],"                                        \
          "'objects': [{'name': 'Bog', 'shape': 'box', 'area': 'Mud'}, {'name': 'Pool', 'shape': 'box', "    \
          "'area': 'Water'}]")

static NsDocument *open_named(const char *name)
{
    g_autoptr(GError) error = NULL;
    NsDocument *document = ns_document_open(test_path(name), NULL, &error);
    g_assert_no_error(error);
    return document;
}

static void save_in_project(const char *name, const char *text)
{
    write_file(name, text);
    g_autoptr(NsDocument) document = open_named(name);
    g_assert_true(ns_edit_set_project(document, test_path("game.navproject"), NULL));
    g_assert_true(ns_document_save(document, NULL, NULL));
}

static void write_both(void)
{
    save_in_project("keep.navlevel", KEEP);
    save_in_project("levels/swamp.navlevel", SWAMP);
}

static const NsArea *area_of(NsDocument *document, const char *name)
{
    return ns_level_find_area(ns_document_get_level(document), find_named(document, name)->surface.area);
}

static void test_joining_merges_by_name(void)
{
    write_both();
    g_autoptr(NsDocument) swamp = open_named("levels/swamp.navlevel");
    g_autofree char *text = read_file(ns_document_get_path(swamp));
    assert_contains(text, "\"project\": \"../game.navproject\"");
    g_assert_cmpstr(area_of(swamp, "Bog")->name, ==, "Mud");
    g_assert_cmpfloat(area_of(swamp, "Pool")->cost, ==, 5);

    g_autoptr(NsDocument) keep = open_named("keep.navlevel");
    g_assert_false(ns_document_get_modified(keep));
    g_assert_nonnull(ns_level_find_area_named(ns_document_get_level(keep), "Mud"));
    g_assert_cmpstr(ns_level_get_agent_type_name(ns_document_get_level(keep), 1), ==, "Humanoid");
}

static void test_another_level_follows_changes(void)
{
    write_both();
    g_autoptr(NsDocument) keep = open_named("keep.navlevel");
    g_autoptr(NsDocument) left_open = open_named("levels/swamp.navlevel");
    ns_edit_area(keep, &(NsArea){"Lava", area_of(keep, "Moat")->id, 0, 9, NULL}, NULL);
    ns_edit_delete_area(keep, area_of(left_open, "Bog")->id);
    ns_edit_setting(keep, 0, NS_SETTING_RADIUS, 0.75, NULL);
    g_assert_true(ns_document_save(keep, NULL, NULL));
    g_assert_false(ns_document_differs_on_disk(keep));
    g_assert_true(ns_document_differs_on_disk(left_open));

    /* This level has not touched the project, so it must not put the old one back. */
    move_object(left_open, "Bog", ns_vec3(1, 0, 0));
    g_autoptr(NsDocument) swamp = save_and_reopen(left_open);
    g_assert_cmpstr(area_of(swamp, "Pool")->name, ==, "Lava");
    g_assert_cmpstr(area_of(swamp, "Bog")->name, ==, "Walkable");
    g_assert_cmpfloat(ns_level_get_settings(ns_document_get_level(swamp), 0).radius, ==, 0.75);
    assert_contains(ns_document_get_warnings(swamp)[0], "no longer has the area");
}

static void test_a_missing_or_bad_project(void)
{
    save_in_project("keep.navlevel", KEEP);
    g_assert_cmpint(g_unlink(test_path("game.navproject")), ==, 0);
    g_autoptr(NsDocument) keep = open_named("keep.navlevel");
    assert_contains(ns_document_get_warnings(keep)[0], "is missing");
    g_assert_cmpfloat(area_of(keep, "Moat")->cost, ==, 5);

    write_file("game.navproject",
               "{'format': 'navproject', 'version': 1, 'areas': [{'name': 'Ice', 'cost': 0}]}");
    g_autoptr(GError) error = NULL;
    g_assert_null(ns_document_open(test_path("keep.navlevel"), NULL, &error));
    assert_contains(error->message, "game.navproject: area \"Ice\"");
    g_assert_false(ns_edit_set_project(keep, test_path("game.navproject"), NULL));
    g_assert_false(ns_document_get_modified(keep));
}

static void test_leaving_keeps_a_copy(void)
{
    write_both();
    g_autoptr(NsDocument) keep = open_named("keep.navlevel");
    g_assert_true(ns_edit_set_project(keep, NULL, NULL));
    ns_edit_area(keep, &(NsArea){"Water", area_of(keep, "Moat")->id, 0, 7, NULL}, NULL);
    g_autoptr(NsDocument) alone = save_and_reopen(keep);
    g_autoptr(NsDocument) swamp = open_named("levels/swamp.navlevel");
    g_assert_cmpfloat(area_of(alone, "Moat")->cost, ==, 7);
    g_assert_cmpfloat(area_of(swamp, "Pool")->cost, ==, 5);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/project/joining-merges-by-name", test_joining_merges_by_name);
    g_test_add_func("/project/another-level-follows", test_another_level_follows_changes);
    g_test_add_func("/project/missing-or-bad", test_a_missing_or_bad_project);
    g_test_add_func("/project/leaving-keeps-a-copy", test_leaving_keeps_a_copy);
    return g_test_run();
}
