#include "document/edit/markup.h"
#include "document/edit/settings.h"
#include "hand.h"
#include "model/kinds/link.h"
#include "model/kinds/object.h"

#define V ns_vec3
#define KEEP "{'name': 'Keep', 'shape': 'box', 'position': [0, 1.5, 0], 'size': [4, 3, 4]}"
#define YARD LEVEL("'areas': [{'name': 'Water', 'cost': 5}], 'objects': [" FLOOR "," KEEP "]")

/* On the keep's south wall, where a drop's segment link lies over it. */
static const NavVec3 WALL = {0.5, 1.5, 2};

static const NsObject *selected(Hand *hand)
{
    g_assert_nonnull(ns_edit_get_single(hand->document));
    return ns_edit_get_single(hand->document);
}

static void assert_described(Hand *hand, const char *name, const char *part, gboolean sound)
{
    gboolean is_sound;
    hand_bake(hand);
    g_autofree char *text =
        ns_markup_preview_describe(hand->preview, find_named(hand->document, name), &is_sound);
    assert_contains(text ? text : "", part);
    g_assert_cmpint(is_sound, ==, sound);
}

static guint area_at(Hand *hand, NavVec3 at)
{
    g_autoptr(NavQuery) query = NULL;
    NavPoint ground;
    g_assert_cmpint(nav_query_create(hand_bake(hand), NULL, &query, NULL), ==, NAV_OK);
    return nav_query_height(query, at, 0.5, &ground) ? nav_query_area(query, ground) : NAV_AREA_NOT_WALKABLE;
}

static guint count_segment_links(Hand *hand)
{
    hand_bake(hand);
    return ns_markup_preview_get_segment_links(hand->preview)->len;
}

static void click_through(Hand *hand, const char *tool, const NavVec3 *places, guint count)
{
    hand_use(hand, tool);
    for (guint i = 0; i < count; i++)
        hand_click(hand, places[i]);
}

static void test_volumes_hold_the_ground(void)
{
    g_autoptr(Hand) hand = hand_new(YARD);
    hand_draw(hand, "volume", V(4, 0, 4), V(8, 0, 8), V(0, 1, 0));
    hand_draw(hand, "round-volume", V(-8, 0, 4), V(-4, 0, 8), V(0, 1, 0));
    g_assert_cmpuint(area_at(hand, V(4.3, 0, 4.3)), ==, NS_BUILT_IN_AREAS);
    g_assert_cmpuint(area_at(hand, V(-6, 0, 6)), ==, NS_BUILT_IN_AREAS);
    g_assert_cmpuint(area_at(hand, V(-7.7, 0, 4.3)), ==, NAV_AREA_WALKABLE);

    hand_use(hand, "select");
    hand_click(hand, V(6, 0, 6));
    g_assert_cmpstr(selected(hand)->name, ==, "Floor");
    hand_click(hand, V(6, 1, 8));
    g_assert_cmpstr(selected(hand)->name, ==, "Volume");
}

static void test_an_outline_never_crosses_itself(void)
{
    g_autoptr(Hand) hand = hand_new(YARD);
    click_through(hand, "outline", (NavVec3[]){{4, 0, 4}, {8, 0, 8}, {8, 0, 4}, {4, 0, 8}, {4, 0, 4}}, 5);
    g_assert_true(ns_toolbox_is_busy(hand->toolbox));
    ns_toolbox_escape(hand->toolbox);
    g_assert_false(ns_document_get_modified(hand->document));

    click_through(hand, "outline", (NavVec3[]){{4, 0, 4}, {8, 0, 4}, {8, 0, 8}, {4, 0, 8}, {4, 0, 4}}, 5);
    g_assert_cmpuint(area_at(hand, V(5, 0, 7)), ==, NS_BUILT_IN_AREAS);
    hand_use(hand, "select");
    double y = selected(hand)->position.y;
    hand_drag(hand, V(4, y, 8), V(9.5, y, 5));
    g_assert_true(ns_object_check(selected(hand), NULL));
    g_assert_cmpuint(area_at(hand, V(5, 0, 7)), ==, NAV_AREA_WALKABLE);
}

static void test_bounds_and_anchors_choose_what_is_kept(void)
{
    g_autoptr(Hand) hand = hand_new(YARD);
    click_through(hand, "anchor", &(NavVec3){6, 0, 6}, 1);
    g_assert_cmpuint(area_at(hand, V(0, 3, 0)), ==, NAV_AREA_NOT_WALKABLE);
    click_through(hand, "ladder", &WALL, 1);
    g_assert_cmpuint(area_at(hand, V(0, 3, 0)), ==, NAV_AREA_WALKABLE);
    hand_draw(hand, "bounds", V(3, 0, 3), V(9, 0, 9), V(0, 2, 0));
    g_assert_cmpuint(area_at(hand, V(-6, 0, 6)), ==, NAV_AREA_NOT_WALKABLE);
    g_assert_cmpuint(area_at(hand, V(6, 0, 6)), ==, NAV_AREA_WALKABLE);
}

static void test_a_link_and_its_ends(void)
{
    g_autoptr(Hand) hand = hand_new(YARD);
    click_through(hand, "link", (NavVec3[]){{5.1, 0, 5}, {5, 0, 5}}, 2);
    g_assert_false(ns_document_get_modified(hand->document));
    click_through(hand, "link", (NavVec3[]){{5.1, 0, 5}, {0.9, 3, 1}}, 2);
    assert_near(ns_as_link(selected(hand))->start, V(5, 0, 5), 0);
    assert_near(ns_as_link(selected(hand))->end, V(1, 3, 1), 0);
    assert_described(hand, "Link", "", TRUE);

    hand_use(hand, "select");
    hand_drag(hand, V(5, 0, 5), V(13, 0, 0));
    assert_described(hand, "Link", "of the start", FALSE);
    ns_edit_reverse_points(hand->document, selected(hand)->id);
    assert_described(hand, "Link", "of the end", FALSE);
    ns_document_undo(hand->document);
    ns_document_undo(hand->document);
    hand_draw(hand, "obstacle", V(3, 0, 3), V(7, 0, 7), V(0, 1, 0));
    assert_described(hand, "Link", "obstacle", FALSE);
}

static void test_a_link_has_the_area_of_its_motion(void)
{
    g_autoptr(Hand) hand = hand_new(YARD);
    click_through(hand, "link", (NavVec3[]){{5, 0, 5}, {1, 3, 1}}, 2);
    g_assert_cmpuint(selected(hand)->surface.area, ==, NAV_AREA_JUMP);
    hand_use(hand, "select");
    hand_drag(hand, V(5, 0, 5), V(3, 0, 1));
    g_assert_cmpuint(selected(hand)->surface.area, ==, NAV_AREA_CLIMB);

    g_autoptr(NsSelection) ids = ns_selection_ref(ns_document_get_selection(hand->document));
    ns_edit_property(hand->document, ids, ns_kind_find_property(&ns_kind_link, "motion"), 0, NS_LINK_TELEPORT,
                     NULL);
    g_assert_cmpuint(selected(hand)->surface.area, ==, NAV_AREA_WALKABLE);
    ns_edit_property(hand->document, ids, &ns_property_area, 0, NAV_AREA_CLIMB, NULL);
    ns_edit_property(hand->document, ids, ns_kind_find_property(&ns_kind_link, "motion"), 0, NS_LINK_JUMP,
                     NULL);
    g_assert_cmpuint(selected(hand)->surface.area, ==, NAV_AREA_CLIMB);

    g_autoptr(NsDocument) written =
        open_text(LEVEL("'links': [{'name': 'Gap', 'start': [0, 0, 0], 'end': [3, 0, 0]}]"));
    g_assert_cmpuint(find_named(written, "Gap")->surface.area, ==, NAV_AREA_WALKABLE);
}

static void test_a_ladder_grows_with_its_wall(void)
{
    g_autoptr(Hand) hand = hand_new(YARD);
    click_through(hand, "ladder", &(NavVec3){6, 0, 6}, 1);
    g_assert_false(ns_document_get_modified(hand->document));
    hand_click(hand, WALL);
    g_assert_cmpstr(ns_document_get_undo_name(hand->document), ==, "Add Ladder");
    assert_near(ns_as_link(find_named(hand->document, "Climb"))->start, V(0.5, 0, 2.6), 1e-6);

    hand_use(hand, "select");
    select_named(hand->document, "Keep");
    hand_drag(hand, V(0, 3, 0), V(0, 6, 0));
    hand_drag(hand, V(2, 3, 0), V(6, 3, 0));
    assert_near(ns_as_link(find_named(hand->document, "Climb"))->end, V(3, 6, 1.4), 1e-5);
    assert_near(find_named(hand->document, "Ladder")->size, V(0.6, 6.6, 0.08), 1e-5);
    assert_described(hand, "Climb", "", TRUE);
}

static void test_a_route_and_its_points(void)
{
    g_autoptr(Hand) hand = hand_new(YARD);
    click_through(hand, "route", (NavVec3[]){{-7, 0, 6}, {7, 0, 6}}, 2);
    NsId id = selected(hand)->id;
    g_assert_true(ns_edit_wait(hand->document, id, 1, 2, NULL));
    assert_described(hand, "Route", "28 m in 11 s", TRUE);

    hand_use(hand, "select");
    hand_drag(hand, V(0, 0, 6), V(0, 3, 0));
    assert_described(hand, "Route", "No path from 1 to 2", FALSE);
    hand_drag(hand, V(0, 3, 0), V(14, 0, 0));
    assert_described(hand, "Route", "Waypoint 2 is off", FALSE);
    ns_edit_swap_points(hand->document, id, 0);
    assert_described(hand, "Route", "Waypoint 1 is off", FALSE);
    hand_click(hand, V(14, 0, 0));
    g_assert_true(ns_toolbox_delete_part(hand->toolbox, NULL));
    assert_described(hand, "Route", "28 m in 11 s", TRUE);
}

static Hand *hand_with_drops(double jump_height)
{
    Hand *hand = hand_new(YARD);
    ns_edit_setting(hand->document, 0, NS_SETTING_DROP_HEIGHT, 3, NULL);
    ns_edit_setting(hand->document, 0, NS_SETTING_JUMP_HEIGHT, jump_height, NULL);
    g_assert_cmpuint(count_segment_links(hand), ==, 4);
    hand_click(hand, WALL);
    g_assert_nonnull(ns_toolbox_get_generated_link(hand->toolbox));
    return hand;
}

static void test_suppressing_outlasts_a_new_setting(void)
{
    g_autoptr(Hand) hand = hand_with_drops(0);
    g_assert_true(ns_toolbox_delete_part(hand->toolbox, NULL));
    g_assert_true(ns_link_only_suppresses(selected(hand)));
    ns_edit_setting(hand->document, 0, NS_SETTING_RADIUS, 0.4, NULL);
    g_assert_cmpuint(count_segment_links(hand), ==, 3);
    ns_edit_delete(hand->document);
    g_assert_cmpuint(count_segment_links(hand), ==, 4);
}

static void test_a_drop_and_its_jump_up_are_one_segment_link(void)
{
    g_autoptr(Hand) hand = hand_with_drops(3);
    g_assert_cmpuint(nav_mesh_link_count(ns_markup_preview_get_mesh(hand->preview)), ==, 8);
    ns_edit_take_over_link(hand->document, ns_toolbox_get_generated_link(hand->toolbox), FALSE);
    g_assert_true(ns_as_link(selected(hand))->is_two_way);
    g_assert_cmpuint(nav_mesh_link_count(hand_bake(hand)), ==, 7);
}

static void test_a_wall_is_reached_through_its_segment_link(void)
{
    g_autoptr(Hand) hand = hand_with_drops(0);
    hand_click(hand, WALL);
    g_assert_cmpstr(selected(hand)->name, ==, "Keep");
    hand_drag(hand, WALL, ns_vec3_add(WALL, V(2, 0, 0)));
    assert_near(selected(hand)->position, V(2, 1.5, 0), 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/markup-tools/volumes", test_volumes_hold_the_ground);
    g_test_add_func("/markup-tools/outline", test_an_outline_never_crosses_itself);
    g_test_add_func("/markup-tools/bounds-and-anchors", test_bounds_and_anchors_choose_what_is_kept);
    g_test_add_func("/markup-tools/link", test_a_link_and_its_ends);
    g_test_add_func("/markup-tools/ladder", test_a_ladder_grows_with_its_wall);
    g_test_add_func("/markup-tools/route", test_a_route_and_its_points);
    g_test_add_func("/markup-tools/suppress", test_suppressing_outlasts_a_new_setting);
    g_test_add_func("/markup-tools/one-segment-link", test_a_drop_and_its_jump_up_are_one_segment_link);
    g_test_add_func("/markup-tools/through-a-segment-link", test_a_wall_is_reached_through_its_segment_link);
    g_test_add_func("/markup-tools/a-link-has-the-area-of-its-motion",
                    test_a_link_has_the_area_of_its_motion);
    return g_test_run();
}
