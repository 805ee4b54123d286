/* Groups' pivots, duplicates, arrays, mirror, align and distribute. */
#include "document/edit/arrange.h"
#include "document/edit/copies.h"
#include "hand.h"
#include "model/kinds/agent.h"
#include "model/kinds/route.h"
#include "model/points.h"

#define V ns_vec3
#define EXACT 1e-5
#define ROOM                                                                                                 \
    LEVEL("'groups': [{'name': 'Room'}], 'objects': ["                                                       \
          "{'name': 'Slab', 'shape': 'box', 'parent': 'Room', 'position': [4, 0.5, 0], 'size': [4, 1, 2]},"  \
          "{'name': 'Ramp', 'shape': 'ramp', 'parent': 'Room', 'position': [5, 1.5, 0.5]},"                  \
          "{'name': 'Rungs', 'shape': 'ladder', 'parent': 'Slab', 'position': [3, 0.5, 0]},"                 \
          "{'name': 'Crate', 'shape': 'box', 'position': [-6, 1, 3], 'size': [2, 2, 2]},"                    \
          "{'name': 'Post', 'shape': 'box', 'position': [20, 0.5, -3]}],"                                    \
          "'links': [{'name': 'Climb', 'parent': 'Rungs', 'start': [3, 0, 1], 'end': [3, 1, 0]}],"           \
          "'routes': [{'name': 'Round', 'parent': 'Room', 'points': [[3, 1, 0], [30, 1, 0]]}],"              \
          "'agents': [{'name': 'Guard', 'parent': 'Room', 'position': [3, 1, 0], 'route': 'Round'}]")

#define assert_at(document, name, x, y, z)                                                                   \
    assert_near(find_named(document, name)->position, V(x, y, z), EXACT)

static void select_all_named(NsDocument *document, const char *names)
{
    g_auto(GStrv) each = g_strsplit(names, ",", -1);
    GArray *ids = ns_id_array_new();
    for (char **name = each; *name; name++)
        g_array_append_val(ids, find_named(document, *name)->id);
    ns_document_select(document, ns_selection_new_take(ids));
}

static void type_in(NsDocument *document, const NsProperty *property, guint component, double value)
{
    g_assert_true(
        ns_edit_property(document, ns_document_get_selection(document), property, component, value, NULL));
}

static NavVec3 point_of(NsDocument *document, const char *name, guint index)
{
    g_autoptr(GArray) points = ns_object_get_points(find_named(document, name));
    return ns_point_at(points, index);
}

static void assert_refused(gboolean is_done, GError **error, const char *reason)
{
    g_assert_false(is_done);
    assert_contains((*error)->message, reason);
    g_clear_error(error);
}

static void test_typed_group_transform(void)
{
    g_autoptr(NsDocument) document = open_text(ROOM);
    assert_at(document, "Room", 4, 0, 0);
    assert_at(document, "Slab", 4, 0.5, 0);
    select_named(document, "Room");
    type_in(document, &ns_property_position, 2, 10);
    type_in(document, &ns_property_rotation, 1, 90);
    g_autoptr(NsDocument) reopened = save_and_reopen(document);
    assert_at(reopened, "Room", 4, 0, 10);
    assert_near(find_named(reopened, "Room")->rotation, V(0, 90, 0), 0);
    assert_at(reopened, "Ramp", 4.5, 1.5, 9);
    assert_near(find_named(reopened, "Ramp")->rotation, V(0, 90, 0), 0);
    assert_near(point_of(reopened, "Climb", 0), V(5, 0, 11), EXACT);
    g_assert_cmpfloat(ns_as_agent(find_named(reopened, "Guard"))->yaw, ==, 90);
}

static void test_the_pivot_stays_when_one_member_moves(void)
{
    g_autoptr(NsDocument) document = open_text(ROOM);
    select_named(document, "Ramp");
    ns_edit_nudge(document, V(10, 0, 0));
    g_autoptr(NsDocument) reopened = save_and_reopen(document);
    assert_at(reopened, "Room", 4, 0, 0);
    select_all_named(document, "Slab,Ramp,Round,Guard");
    ns_edit_nudge(document, V(0, 1, 0));
    assert_at(document, "Room", 4, 1, 0);
    select_named(document, "Room");
    g_assert_true(ns_edit_center_pivot(document, NULL));
    assert_at(document, "Room", 8.75, 1, 0);
    assert_at(document, "Slab", 4, 1.5, 0);
    select_all_named(document, "Crate,Post");
    g_assert_true(ns_edit_group(document, NULL));
    assert_at(document, "Group", 6.75, 0, 0.25);
}

static void test_the_gizmo_has_the_axes_of_the_group(void)
{
    g_autoptr(Hand) hand = hand_new(ROOM);
    select_named(hand->document, "Room");
    type_in(hand->document, &ns_property_rotation, 1, 90);
    g_object_set(hand->toolbox, "tool", "move", "local", TRUE, NULL);
    NavVec3 arrow = hand_gizmo_point(hand, V(4, 0, 0), V(0, 0, -0.8));
    hand_drag(hand, arrow, ns_vec3_add(arrow, V(0, 0, -2)));
    assert_at(hand->document, "Room", 4, 0, -2);
    assert_at(hand->document, "Slab", 4, 0.5, -2);
}

static void test_duplicate_repeats(void)
{
    g_autoptr(NsDocument) document = open_text(ROOM);
    select_named(document, "Room");
    ns_edit_duplicate_again(document, V(1, 0, 1));
    ns_edit_nudge(document, V(3, 0, -1));
    ns_edit_duplicate_again(document, V(1, 0, 1));
    ns_edit_duplicate_again(document, V(1, 0, 1));
    assert_at(document, "Slab 4", 16, 0.5, 0);
    ns_document_undo(document);
    type_in(document, &ns_property_rotation, 1, 90);
    ns_edit_duplicate_again(document, V(1, 0, 1));
    assert_at(document, "Room 4", 12, 0, -4);
    assert_near(find_named(document, "Slab 4")->rotation, V(0, 180, 0), 0);

    select_named(document, "Room 2");
    ns_edit_duplicate_again(document, V(1, 0, 1));
    assert_at(document, "Room 5", 9, 0, 1);
}

static void test_duplicate_repeats_only_the_move_of_a_mirrored_copy(void)
{
    g_autoptr(NsDocument) document = open_text(ROOM);
    select_all_named(document, "Slab,Ramp");
    ns_edit_duplicate(document, V(0, 5, 0));
    g_assert_true(ns_edit_mirror(document, 0, FALSE, NULL));
    ns_edit_duplicate_again(document, V(1, 0, 1));
    assert_at(document, "Slab 3", 4, 10.5, 0);
    assert_at(document, "Ramp 3", 3, 11.5, 0.5);
}

static void test_dragging_a_duplicate(void)
{
    g_autoptr(Hand) hand = hand_new(ROOM);
    NsDocument *document = hand->document;
    select_named(document, "Crate");
    NavVec3 grip = V(-5.3, 2, 3.7);
    hand->pointer.modifiers = NS_MODIFIER_FLIP_SNAP;
    hand_press(hand, grip);
    hand_point(hand, V(-2, 2, 3.7));
    hand_release(hand, grip);
    g_assert_false(ns_document_get_modified(document));

    hand_press(hand, grip);
    hand_point(hand, V(-2.2, 2, 3.7));
    assert_at(document, "Crate 2", -3, 1, 3);
    hand->pointer.modifiers = 0;
    hand_point(hand, V(-2.2, 2, 3.7));
    hand->pointer.modifiers = NS_MODIFIER_FLIP_SNAP;
    hand_release(hand, V(-2.2, 2, 3.7));
    assert_at(document, "Crate", -6, 1, 3);
    assert_at(document, "Crate 2", -2.9, 1, 3);
    ns_edit_duplicate_again(document, V(1, 0, 1));
    assert_at(document, "Crate 3", 0.2, 1, 3);
    ns_document_undo(document);
    ns_document_undo(document);
    g_assert_null(ns_document_get_undo_name(document));
}

static void test_arrays(void)
{
    g_autoptr(NsDocument) document = open_text(ROOM);
    select_named(document, "Room");
    NsMotion step = ns_motion_none();
    step.degrees = 90;
    step.offset.y = 1;
    g_assert_true(ns_edit_array(document, 4, &step, NULL));
    g_assert_cmpuint(ns_document_get_selection(document)->count, ==, 4);
    g_autoptr(NsDocument) reopened = save_and_reopen(document);
    assert_at(reopened, "Room 4", 0, 3, 4);
    assert_at(reopened, "Ramp 3", -5, 3.5, -0.5);
    assert_near(point_of(reopened, "Round 2", 1), V(0, 2, -30), EXACT);
    g_assert_cmpuint(ns_object_get_route(find_named(reopened, "Guard 3")), ==,
                     find_named(reopened, "Round 3")->id);
    g_assert_cmpuint(find_named(reopened, "Climb 4")->parent, ==, find_named(reopened, "Rungs 4")->id);
    ns_document_undo(document);
    g_assert_null(ns_document_get_undo_name(document));

    GError *error = NULL;
    assert_refused(ns_edit_array(document, 2.5, &step, &error), &error, "whole number from 2 to 1000");
    assert_refused(ns_edit_array(document, 1001, &step, &error), &error, "whole number from 2 to 1000");
    step = ns_motion_none();
    assert_refused(ns_edit_array(document, 3, &step, &error), &error, "one place");
    step.offset.x = 1e8;
    assert_refused(ns_edit_array(document, 3, &step, &error), &error, "beyond the limit");
    g_assert_null(ns_document_get_undo_name(document));
    step.offset.x = 4;
    g_assert_true(ns_edit_array(document, 40, &step, NULL));
    assert_refused(ns_edit_array(document, 1000, &step, &error), &error, "limit for a level is 250000");
}

static void test_mirror(void)
{
    g_autoptr(NsDocument) document = open_text(ROOM);
    g_autofree char *before = encode_level(document);
    select_named(document, "Room");
    g_assert_true(ns_edit_mirror(document, 0, FALSE, NULL));
    assert_at(document, "Slab", 4, 0.5, 0);
    assert_at(document, "Ramp", 3, 1.5, 0.5);
    assert_near(find_named(document, "Ramp")->rotation, V(0, 180, 0), 0);
    assert_near(point_of(document, "Round", 1), V(-22, 1, 0), EXACT);
    g_assert_true(ns_edit_mirror(document, 0, FALSE, NULL));
    g_autofree char *after = encode_level(document);
    g_assert_cmpstr(after, ==, before);

    type_in(document, &ns_property_rotation, 1, 90);
    g_assert_true(ns_edit_mirror(document, 0, TRUE, NULL));
    assert_at(document, "Ramp", 4.5, 1.5, 1);

    g_autoptr(NsDocument) hill =
        open_text(LEVEL("'objects': [{'name': 'Moor', 'shape': 'hill', 'roughness': 0.5}]"));
    select_named(hill, "Moor");
    GError *error = NULL;
    assert_refused(ns_edit_mirror(hill, 0, FALSE, &error), &error, "Moor");
}

static void test_align_and_distribute(void)
{
    g_autoptr(NsDocument) document = open_text(ROOM);
    GError *error = NULL;
    select_named(document, "Room");
    assert_refused(ns_edit_align(document, 2, NS_ALIGN_MIN, &error), &error, "at least two");
    assert_refused(ns_edit_distribute(document, 0, &error), &error, "at least three");
    /* As a box drawn round them all selects them. */
    select_all_named(document, "Slab,Ramp,Round,Guard,Crate,Post");
    g_assert_true(ns_edit_align(document, 2, NS_ALIGN_MAX, NULL));
    assert_at(document, "Crate", -6, 1, 3);
    assert_at(document, "Post", 20, 0.5, 3.5);
    assert_at(document, "Ramp", 5, 1.5, 3.5);
    assert_at(document, "Slab", 4, 0.5, 3);
    g_assert_true(ns_edit_distribute(document, 0, NULL));
    assert_at(document, "Room", 7.25, 0, 3);
    assert_near(point_of(document, "Climb", 0), V(6.25, 0, 4), EXACT);

    select_named(document, "Post");
    type_in(document, &ns_property_locked, 0, TRUE);
    select_all_named(document, "Crate,Post");
    g_assert_true(ns_edit_align(document, 0, NS_ALIGN_CENTER, NULL));
    assert_at(document, "Crate", 20, 1, 3);
}

static void test_a_door_does_not_shift_its_wall(void)
{
    g_autoptr(NsDocument) document =
        open_text(LEVEL("'objects': [{'name': 'Wall', 'shape': 'room', 'size': [4, 3, 4]},"
                        "{'name': 'Door', 'shape': 'opening', 'parent': 'Wall', 'position': [0, 0, 1.9]}]"));
    select_named(document, "Wall");
    g_assert_true(ns_edit_mirror(document, 2, FALSE, NULL));
    assert_at(document, "Wall", 0, 0, 0);
    assert_at(document, "Door", 0, 0, -1.9);
}

static void test_a_group_of_prefabs(void)
{
    write_file("hut.navlevel",
               LEVEL("'objects': [{'name': 'Hut', 'shape': 'box', 'position': [3, 0.5, 0]}]"));
    g_autoptr(NsDocument) document =
        open_text(LEVEL("'objects': [{'name': 'Copy', 'shape': 'prefab', 'file': 'hut.navlevel'}]"));
    select_named(document, "Copy");
    g_assert_true(ns_edit_group(document, NULL));
    type_in(document, &ns_property_rotation, 1, 90);
    NsMotion step = ns_motion_none();
    step.offset.x = 5;
    g_assert_true(ns_edit_array(document, 2, &step, NULL));
    g_assert_true(ns_edit_mirror(document, 0, FALSE, NULL));
    g_autoptr(NsDocument) reopened = save_and_reopen(document);
    assert_at(reopened, "Group", 8, 0, 0);
    assert_at(reopened, "Copy/Hut", 8, 0.5, 0);
    assert_at(reopened, "Copy 2/Hut", 3, 0.5, 0);
}

static void test_a_large_paste_is_made_beforehand(void)
{
    g_autoptr(NsDocument) document = open_text(ROOM);
    select_named(document, "Room");
    NsMotion step = ns_motion_none();
    step.offset.z = 4;
    g_assert_true(ns_edit_array(document, 200, &step, NULL));
    g_autofree char *text = copy_selection(document);
    NsPaste *first = ns_paste_new(text, ns_document_get_level(document), NULL);
    NsPaste *outdated = ns_paste_new(text, ns_document_get_level(document), NULL);
    ns_paste_apply(first, document);
    ns_paste_apply(outdated, document);
    ns_paste_free(first);
    ns_paste_free(outdated);
    assert_at(document, "Slab 400", 4, 0.5, 796);
    assert_at(document, "Slab 600", 4, 0.5, 796);
    g_assert_cmpuint(ns_document_get_selection(document)->count, ==, 200);
}

static void test_the_bounds_of_a_level_follow_edits(void)
{
    g_autoptr(NsLevel) level = ns_level_new();
    NsId ids[300];
    for (gsize i = 0; i < G_N_ELEMENTS(ids); i++)
        ids[i] = ns_id_new();
    for (int round = 0; round < 2000; round++) {
        NsObject *object = ns_object_new("Box", g_test_rand_bit() ? NS_SHAPE_BOX : NS_SHAPE_GROUP);
        NsId id = object->id = ids[g_test_rand_int_range(0, round < 1000 ? 6 : 300) * 37 % 300];
        object->position = V(g_test_rand_int_range(-50, 50), g_test_rand_int_range(-2, 2), round % 97);
        ns_level_put_object(level, object);
        if (g_test_rand_bit())
            ns_level_remove_object(level, id);
        g_autoptr(NsSelection) all = ns_selection_new_all(level);
        NavBounds expected = ns_level_get_bounds_of(level, all), kept = ns_level_get_bounds(level);
        g_assert_true(ns_vec3_equal(kept.min, expected.min) && ns_vec3_equal(kept.max, expected.max));
        g_assert_cmpuint(ns_level_get_object_count(level), ==, all->count);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/arrange/group/typed", test_typed_group_transform);
    g_test_add_func("/arrange/group/pivot", test_the_pivot_stays_when_one_member_moves);
    g_test_add_func("/arrange/group/gizmo", test_the_gizmo_has_the_axes_of_the_group);
    g_test_add_func("/arrange/duplicate/repeats", test_duplicate_repeats);
    g_test_add_func("/arrange/duplicate/mirrored", test_duplicate_repeats_only_the_move_of_a_mirrored_copy);
    g_test_add_func("/arrange/duplicate/dragged", test_dragging_a_duplicate);
    g_test_add_func("/arrange/arrays", test_arrays);
    g_test_add_func("/arrange/mirror", test_mirror);
    g_test_add_func("/arrange/align-and-distribute", test_align_and_distribute);
    g_test_add_func("/arrange/door", test_a_door_does_not_shift_its_wall);
    g_test_add_func("/arrange/prefabs", test_a_group_of_prefabs);
    g_test_add_func("/arrange/large-paste", test_a_large_paste_is_made_beforehand);
    g_test_add_func("/arrange/bounds", test_the_bounds_of_a_level_follow_edits);
    return g_test_run();
}
