/* Prefab instances: what they bring, their overrides, and editing in place. */
#include "analysis/check/report.h"
#include "analysis/reach/fix.h"
#include "document/edit/arrange.h"
#include "document/edit/catalog.h"
#include "document/edit/copies.h"
#include "document/edit/custom.h"
#include "document/edit/prefabs.h"
#include "hand.h"
#include "model/kinds/agent.h"
#include "model/kinds/object.h"
#include "model/kinds/route.h"
#include "town.h"

static void test_copies_bring_everything(void)
{
    g_autoptr(NsDocument) document = open_town();
    g_assert_null(ns_document_get_warnings(document)[0]);
    assert_at(document, "A/Block", 12, 1, 0);
    assert_at(document, "B/Block", 0, 1, 22);
    g_assert_cmpfloat(fabs(ns_as_agent(find_named(document, "B/Guard"))->yaw), <, 1e-6);
    g_assert_cmpuint(ns_object_get_route(find_named(document, "B/Guard")), ==,
                     find_named(document, "B/Round")->id);
    g_assert_cmpuint(ns_object_get_route(find_named(document, "Player")), ==,
                     find_named(document, "A/Round")->id);
    g_assert_cmpstr(area_of(document, "Pair/Left/Slope"), ==, "Mud");
    g_assert_true(find_named(document, "Pair/Left/Block")->instances[0].is_static);
    g_assert_false(find_named(document, "Pair/Right/Block")->instances[0].is_static);
    const NsGeometry *cut = find_named(document, "A/Block")->instances[0].geometry;
    g_assert_cmpuint(cut->triangle_count, >, 12);
    g_assert_true(find_named(document, "B/Block")->instances[0].geometry == cut);
    g_assert_true(find_named(document, "Pair/Left/Block")->instances[0].geometry == cut);
    g_autofree char *text = encode_level(document);
    g_assert_null(strstr(text, "Block"));
    assert_survives_saving(document);
}

static void test_a_stretched_copy_is_exact(void)
{
    write_file("hut.navlevel", HUT);
    g_autoptr(NsDocument) document =
        open_text(LEVEL("'objects': [" COPY("A", "hut", ", 'scale': [3, 1, 1]") "]"));
    g_assert_cmpfloat_with_epsilon(ns_bounds_size(find_named(document, "A/Slope")->bounds).x,
                                   3 * (0.5 + sqrt(0.75)), 1e-9);
    g_assert_cmpfloat_with_epsilon(ns_bounds_size(find_named(document, "A/Slope")->bounds).z,
                                   0.5 + sqrt(0.75), 1e-9);
    g_autoptr(GError) error = NULL;
    g_assert_false(ns_document_open_copy(document, find_named(document, "A")->id, &error));
    assert_contains(error->message, "stretched");
}

static void test_overrides(void)
{
    g_autoptr(NsDocument) document = open_town();
    set_value(document, "A/Block", &ns_property_area, NAV_AREA_JUMP);
    set_value(document, "A/Guard", &ns_property_target, find_named(document, "Player")->id);
    set_value(document, "B/Guard", &ns_property_route, 0);
    set_value(document, "Pair/Right/Block", &ns_property_static, TRUE);
    g_assert_true(ns_edit_rename(document, find_named(document, "A/Round")->id, "Beat", NULL));
    set_value(document, "B", &ns_property_area, NAV_AREA_CLIMB);
    g_assert_cmpstr(area_of(document, "A/Block"), ==, "Jump");
    g_assert_cmpstr(area_of(document, "B/Block"), ==, "Climb");
    g_assert_cmpstr(area_of(document, "B/Slope"), ==, "Mud");
    assert_survives_saving(document);
    g_autofree char *hut = read_file(test_path("hut.navlevel"));
    g_assert_null(strstr(hut, "Jump"));

    select_named(document, "A");
    ns_edit_nudge(document, V(0, 0, 5));
    g_autofree char *copied = copy_selection(document);
    g_assert_true(paste_text(document, copied, NULL));
    assert_at(document, "A 2/Block", 12, 1, 5);
    g_assert_cmpstr(area_of(document, "A 2/Block"), ==, "Jump");
    ns_edit_revert_overrides(document);
    g_assert_cmpstr(area_of(document, "A 2/Block"), ==, "Walkable");
    set_value(document, "A/Block", &ns_property_area, NAV_AREA_WALKABLE);
    g_assert_cmpuint(find_named(document, "A/Block")->overridden, ==, 0);
}

static void test_a_closed_copy_keeps_its_shape(void)
{
    g_autoptr(NsDocument) document = open_town();
    g_autofree char *why = NULL;
    g_signal_connect_swapped(document, "refused", G_CALLBACK(keep_text), &why);
    move_object(document, "A/Block", V(0, 0, 0));
    assert_contains(why, "“A/Block” is part of a prefab");
    select_named(document, "B/Rope");
    ns_edit_delete(document);
    assert_contains(why, "“B/Rope” is part of a prefab");
    ns_edit_delete_area(document, ns_level_find_area_named(ns_document_get_level(document), "Mud")->id);
    assert_contains(why, "uses “Mud”");
    g_assert_false(ns_document_get_modified(document));
}

static void test_editing_in_place(void)
{
    g_autoptr(NsDocument) document = open_town();
    set_value(document, "A/Block", &ns_property_area, NAV_AREA_JUMP);
    assert_survives_saving(document);
    g_autofree char *town = read_file(ns_document_get_path(document));
    g_autofree char *pair = read_file(test_path("pair.navlevel"));
    open_copy(document, "B");
    move_object(document, "B/Block", V(0, 1, 23));
    add_box(document, V(1, 3, 25));
    g_assert_cmpstr(ns_edit_get_single(document)->name, ==, "B/Crate");
    select_named(document, "B/Round");
    ns_edit_delete(document);
    assert_at(document, "A/Block", 13, 1, 0);
    assert_at(document, "A/Crate", 15, 3, 1);
    g_assert_true(has_item(document, "Pair/Right/Crate"));
    g_assert_false(has_item(document, "Pair/Left/Round"));
    g_assert_cmpuint(ns_object_get_route(find_named(document, "Player")), ==, 0);
    g_assert_cmpstr(area_of(document, "A/Block"), ==, "Jump");
    ns_document_undo(document);
    assert_survives_saving(document);
    g_autofree char *town_after = read_file(ns_document_get_path(document));
    g_autofree char *pair_after = read_file(test_path("pair.navlevel"));
    g_assert_cmpstr(town_after, ==, town);
    g_assert_cmpstr(pair_after, ==, pair);

    ns_document_undo(document);
    ns_document_undo(document);
    g_assert_true(ns_document_get_modified(document));
    assert_survives_saving(document);
    assert_at(document, "A/Block", 12, 1, 0);
    select_named(document, "Floor");
    g_assert_null(ns_document_get_open_copy(document));
}

static void test_editing_inside_a_nested_copy(void)
{
    g_autoptr(NsDocument) document = open_town();
    open_copy(document, "Pair/Right");
    set_value(document, "Pair/Right/Slope", &ns_property_area, NAV_AREA_CLIMB);
    g_assert_cmpstr(area_of(document, "A/Slope"), ==, "Climb");
    ns_document_close_copy(document);
    g_assert_cmpstr(ns_document_get_open_copy(document)->name, ==, "Pair");
    set_value(document, "Pair/Left/Slope", &ns_property_area, NAV_AREA_JUMP);
    g_assert_cmpstr(area_of(document, "A/Slope"), ==, "Climb");
    assert_survives_saving(document);
    g_autofree char *pair = read_file(test_path("pair.navlevel"));
    assert_contains(pair, "\"Slope\": {\"area\": \"Jump\"}");

    g_autofree char *why = NULL;
    g_signal_connect_swapped(document, "refused", G_CALLBACK(keep_text), &why);
    open_copy(document, "A");
    ns_edit_place_prefab(document, find_named(document, "Pair")->prefab, V(0, 0, 0));
    assert_contains(why, "instance of itself");
}

static void test_making_and_unpacking_keep_the_navmesh(void)
{
    g_autoptr(NsDocument) document = open_text(HUT_WITH("2", "," FLOOR));
    g_autoptr(NavMesh) before = ns_level_bake(ns_document_get_level(document), 0, &(NsBakeOptions){0}, NULL);
    NsId ids[] = {find_named(document, "Block")->id, find_named(document, "Slope")->id,
                  find_named(document, "Hole")->id, find_named(document, "Guard")->id};
    ns_document_select(document, ns_selection_new(ids, G_N_ELEMENTS(ids)));
    g_autoptr(GError) error = NULL;
    g_assert_false(ns_edit_make_prefab(document, ns_document_get_path(document), &error));
    assert_contains(error->message, "own file");
    g_assert_true(ns_edit_make_prefab(document, test_path("Shed.navlevel"), NULL));
    g_assert_cmpuint(find_named(document, "Shed/Block")->id, ==, ids[0]);
    g_assert_cmpuint(ns_object_get_route(find_named(document, "Shed/Guard")), ==,
                     find_named(document, "Round")->id);
    assert_survives_saving(document);
    for (int round = 0; round < 2; round++) {
        g_autoptr(NavMesh) after =
            ns_level_bake(ns_document_get_level(document), 0, &(NsBakeOptions){0}, NULL);
        g_assert_cmpfloat_with_epsilon(nav_mesh_area(after), nav_mesh_area(before), 1e-3);
        g_assert_cmpint(ns_edit_unpack(document, NULL), ==, round == 0);
    }
    g_assert_null(find_named(document, "Shed/Block")->origin);
    assert_survives_saving(document);
}

static void test_unpacking_keeps_inner_copies(void)
{
    g_autoptr(NsDocument) document = open_town();
    set_value(document, "Pair/Right/Slope", &ns_property_area, NAV_AREA_JUMP);
    select_named(document, "Pair");
    g_assert_true(ns_edit_unpack(document, NULL));
    g_assert_null(find_named(document, "Pair/Right")->origin);
    g_assert_false(find_named(document, "Pair/Right/Block")->is_static);
    g_assert_cmpstr(area_of(document, "Pair/Right/Slope"), ==, "Jump");
    assert_survives_saving(document);
}

static void test_bad_overrides(void)
{
    write_file("hut.navlevel", HUT);
    g_autoptr(NsDocument) document = open_text(LEVEL("'objects': [" COPY(
        "A", "hut", ", 'overrides': {'Gone': {'static': false}, 'Block': {'position': [0, 9, 0]}}") "]"));
    g_assert_cmpuint(g_strv_length((char **)ns_document_get_warnings(document)), ==, 2);
    assert_at(document, "A/Block", 2, 1, 0);
    g_autoptr(GError) error = NULL;
    g_assert_null(ns_document_open(
        write_file("bad.navlevel",
                   LEVEL("'objects': [" COPY("A", "hut", ", 'overrides': {'Block': {'area': 'Lava'}}") "]")),
        NULL, &error));
    assert_contains(error->message, "object \"A\": override of \"Block\": \"area\"");
}

static void test_the_last_copy_is_cut_and_pasted(void)
{
    write_file("hut.navlevel", HUT);
    g_autoptr(NsDocument) document = open_text(ONE_HUT);
    add_box_in(document, "A");
    g_autofree char *copied = copy_selection(document);
    ns_edit_delete(document);
    g_assert_true(paste_text(document, copied, NULL));
    g_assert_true(has_item(document, "A/Crate"));
    assert_survives_saving(document);
}

static void test_locked_and_repeated_items(void)
{
    write_file("hut.navlevel", HUT_WITH("2", ", {'name': 'Block', 'shape': 'box', 'locked': true}"));
    g_autoptr(NsDocument) document = open_text(ONE_HUT);
    g_autofree char *why = NULL;
    g_signal_connect_swapped(document, "refused", G_CALLBACK(keep_text), &why);
    ns_foreach_object (item, ns_document_get_level(document))
        if (item->locked)
            ns_document_select(document, ns_selection_new(&item->id, 1));
    ns_edit_property(document, ns_document_get_selection(document), &ns_property_hidden, 0, TRUE, NULL);
    assert_contains(why, "two items of that name");
    set_value(document, "A/Block", &ns_property_area, NAV_AREA_JUMP);
    assert_survives_saving(document);
    select_named(document, "A");
    ns_edit_delete(document);
    g_assert_cmpuint(ns_level_get_object_count(ns_document_get_level(document)), ==, 1);
}

static void test_agent_types_in_another_order(void)
{
    write_file("hut.navlevel", HUT);
    g_autoptr(NsDocument) document = open_text(LEVEL(
        "'agent_types': [{'name': 'Ogre'}, {'name': 'Humanoid'}], 'objects': [" COPY("A", "hut", "") "]"));
    g_assert_cmpuint(ns_as_agent(find_named(document, "A/Guard"))->type, ==, 1);
    open_copy(document, "A");
    NsObject *guard = ns_object_copy(find_named(document, "A/Guard"));
    ns_as_editable_agent(guard)->type = 0;
    ns_edit_replace(document, "Change Type", guard);
    g_assert_cmpuint(ns_as_agent(find_named(document, "A/Guard"))->type, ==, 0);
    assert_survives_saving(document);
}

static gboolean apply_first_fix(const NsReport *report, NsDocument *document)
{
    return ns_report_apply_fix(report, report->problems->pdata[0], document, NULL);
}

static void test_fixes(void)
{
    write_file("hut.navlevel",
               LEVEL("'objects': [{'name': 'Gate', 'shape': 'doorway', 'position': [0, 1.5, 0], "
                     "'size': [6, 3, 0.2], 'door_width': 0.6}]"));
    g_autoptr(NsDocument) document = open_text(ONE_HUT);
    g_autoptr(NsReport) report =
        ns_report_new(ns_document_get_level(document), 0, NULL, NULL, &(NsBakeOptions){0}, NULL);
    g_autofree char *why = NULL;
    g_signal_connect_swapped(document, "refused", G_CALLBACK(keep_text), &why);
    apply_first_fix(report, document);
    assert_contains(why, "Open or unpack “A”");
    open_copy(document, "A");
    g_assert_true(apply_first_fix(report, document));
    g_assert_cmpfloat(find_named(document, "A/Gate")->door_width, >, 1);

    g_autoptr(GArray) tweaks = g_array_new(FALSE, FALSE, sizeof(NsTweak));
    g_array_append_vals(tweaks, &(NsTweak){.kind = NS_TWEAK_ADD_LINK, .gap = {V(8, 0, 8), V(9, 0, 8)}}, 1);
    ns_edit_apply_tweaks(document, 0, tweaks, &(guint32){0});
    g_assert_null(find_named(document, "Link")->origin);
    assert_survives_saving(document);
}

static void draw_wall(Hand *hand, NavVec3 from, NavVec3 to)
{
    hand_use(hand, "wall");
    hand_drag(hand, from, to);
    g_assert_false(ns_toolbox_is_busy(hand->toolbox));
}

static void test_building_on_a_copy_and_in_it(void)
{
    write_file("hut.navlevel", LEVEL("'objects': []"));
    g_autoptr(Hand) hand = hand_new(LEVEL(
        "'objects': [" FLOOR "," COPY("A", "hut", ", 'rotation': [0, 90, 0], 'scale': [-1, 1, 1]") "," COPY(
            "B", "hut", ", 'position': [50, 0, 0]") "]"));
    NsDocument *document = hand->document;
    g_autofree char *why = NULL;
    g_signal_connect_swapped(document, "refused", G_CALLBACK(keep_text), &why);
    open_copy(document, "A");
    draw_wall(hand, V(-4, 0, 0), V(0, 0, 0));
    draw_wall(hand, V(0, 0, 0), V(0, 0, -3));
    g_assert_cmpuint(find_named(document, "B/Wall")->points->len, ==, 3);
    hand_use(hand, "door-opening");
    hand_click(hand, V(-3, 1, 0.1));
    double volume = check_solid(find_named(document, "B/Wall"));
    g_assert_cmpfloat(volume, <, 7 * 0.2 * 3 - 0.3);
    assert_survives_saving(document);

    ns_document_close_copy(document);
    draw_wall(hand, V(-4, 0, 0), V(-4, 0, 3));
    g_assert_null(find_named(document, "Wall")->origin);
    hand_use(hand, "window-opening");
    hand_click(hand, V(-1, 1.5, 0.1));
    g_assert_cmpuint(ns_edit_get_single(document)->parent, ==, find_named(document, "A")->id);
    g_assert_cmpfloat(check_solid(find_named(document, "A/Wall")), <, volume - 0.1);
    g_assert_cmpfloat(check_solid(find_named(document, "B/Wall")), ==, volume);
    open_copy(document, "A");
    draw_wall(hand, V(-4, 0, 3), V(0, 0, 3));
    g_assert_cmpuint(find_named(document, "Wall")->points->len, ==, 2);
    g_assert_nonnull(ns_edit_get_single(document)->origin);
    g_assert_null(why);
    assert_survives_saving(document);
}

static void test_markup_on_an_inner_copy(void)
{
    g_autoptr(NsDocument) document = open_town();
    open_copy(document, "Pair");
    select_named(document, "Pair/Left/Round");
    ns_edit_duplicate(document, V(1, 0, 0));
    open_copy(document, "Pair/Left");
    select_named(document, "Pair/Left/Round 2");
    g_assert_cmpstr(ns_document_get_open_copy(document)->name, ==, "Pair");
    g_assert_true(ns_edit_group(document, NULL));
    assert_survives_saving(document);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/prefabs/copies-bring-everything", test_copies_bring_everything);
    g_test_add_func("/prefabs/a-stretched-copy-is-exact", test_a_stretched_copy_is_exact);
    g_test_add_func("/prefabs/overrides", test_overrides);
    g_test_add_func("/prefabs/bad-overrides", test_bad_overrides);
    g_test_add_func("/prefabs/a-closed-copy-keeps-its-shape", test_a_closed_copy_keeps_its_shape);
    g_test_add_func("/prefabs/editing-in-place", test_editing_in_place);
    g_test_add_func("/prefabs/editing-inside-a-nested-copy", test_editing_inside_a_nested_copy);
    g_test_add_func("/prefabs/making-and-unpacking-keep-the-navmesh",
                    test_making_and_unpacking_keep_the_navmesh);
    g_test_add_func("/prefabs/unpacking-keeps-inner-copies", test_unpacking_keeps_inner_copies);
    g_test_add_func("/prefabs/the-last-copy-is-cut-and-pasted", test_the_last_copy_is_cut_and_pasted);
    g_test_add_func("/prefabs/locked-and-repeated-items", test_locked_and_repeated_items);
    g_test_add_func("/prefabs/agent-types-in-another-order", test_agent_types_in_another_order);
    g_test_add_func("/prefabs/fixes", test_fixes);
    g_test_add_func("/prefabs/building-on-a-copy-and-in-it", test_building_on_a_copy_and_in_it);
    g_test_add_func("/prefabs/markup-on-an-inner-copy", test_markup_on_an_inner_copy);
    return g_test_run();
}
