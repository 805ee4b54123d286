#include "hand.h"

#define V ns_vec3
#define CRATE "{'name': 'Crate', 'shape': 'box', 'position': [0, 1, 0], 'size': [2, 2, 2]}"
#define POST "{'name': 'Post', 'shape': 'box', 'position': [6.13, 1.37, 0.21], 'size': [1, 2.74, 1]}"
#define YARD LEVEL("'objects': [" FLOOR "," CRATE "," POST "]")

static void assert_fills(const NsObject *object, NavVec3 low, NavVec3 high)
{
    assert_near(object->bounds.min, low, 1e-5);
    assert_near(object->bounds.max, high, 1e-5);
}

static void assert_shows(Hand *hand, const char *part)
{
    g_autofree char *labels = hand_read_labels(hand);
    assert_contains(labels, part);
}

static void assert_selected(Hand *hand, const char *names)
{
    const NsSelection *selection = ns_document_get_selection(hand->document);
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < selection->count; i++)
        g_string_append_printf(
            list, "%s%s", i ? "," : "",
            ns_level_find_object(ns_document_get_level(hand->document), selection->ids[i])->name);
    g_assert_cmpstr(list->str, ==, names);
}

static void test_drawing_snaps_and_stacks(void)
{
    g_autoptr(Hand) hand = hand_new(LEVEL("'objects': []"));
    assert_fills(hand_draw(hand, "box", V(-4.1, 0, -3.9), V(4.2, 0, 3.1), V(0, 2.1, 0)), V(-4, 0, -4),
                 V(4, 2, 3));
    assert_fills(hand_draw(hand, "cylinder", V(0, 2, 0), V(2, 2, 2), V(0, 3, 0)), V(0, 2, 0), V(2, 5, 2));
    assert_fills(hand_draw(hand, "box", V(6, 0, 0), V(8, 0, 2), V(0, -1, 0)), V(6, -1, 0), V(8, 0, 2));
    assert_selected(hand, "Box 2");
    g_assert_cmpstr(ns_document_get_undo_name(hand->document), ==, "Draw Box");
    for (int i = 0; i < 3; i++)
        ns_document_undo(hand->document);
    g_assert_false(ns_document_get_modified(hand->document));
}

static void test_ramps_rise_the_way_they_are_dragged(void)
{
    g_autoptr(Hand) hand = hand_new(LEVEL("'objects': [" FLOOR "]"));
    const NavVec3 ends[] = {{6, 0, 2}, {-6, 0, 2}, {2, 0, 6}, {2, 0, -6}};
    for (gsize i = 0; i < G_N_ELEMENTS(ends); i++) {
        const NsObject *ramp = hand_draw(hand, "ramp", V(0, 0, 0), ends[i], V(0, 2, 0));
        NsTransform frame = ns_object_get_frame(ramp);
        assert_near(ramp->size, V(6, 2, 2), 0);
        g_assert_cmpfloat_with_epsilon(ns_vec3_dot(ns_transform_axis(&frame, 0), ends[i]), 6, 1e-9);
        ns_document_undo(hand->document);
    }
}

static void test_dimensions_warnings_typing_and_escape(void)
{
    g_autoptr(Hand) hand = hand_new(LEVEL("'objects': [" FLOOR "]"));
    hand_use(hand, "ramp");
    hand_drag(hand, V(0, 0, 0), V(3, 0, 2));
    hand_point(hand, V(3, 3, 2));
    assert_shows(hand, "3 m\n3 m\n2 m\n45° slope");
    hand_type(hand, "4");
    assert_shows(hand, "!53.1° slope");
    hand_type(hand, "\b1,25r");
    assert_near(ns_edit_get_single(hand->document)->size, V(2, 1.25, 3), 0);
    ns_toolbox_escape(hand->toolbox);
    g_assert_false(ns_document_get_modified(hand->document));
    g_assert_null(ns_document_get_undo_name(hand->document));

    NsId stairs = hand_draw(hand, "stairs", V(0, 0, 0), V(4, 0, 2), V(0, 3, 0))->id;
    g_autoptr(NsSelection) ids = ns_selection_new(&stairs, 1);
    hand_use(hand, "select");
    assert_shows(hand, "0.2 m risers");
    g_assert_true(
        ns_edit_property(hand->document, ids, ns_kind_find_property(&ns_kind_object, "steps"), 0, 6, NULL));
    assert_shows(hand, "!0.5 m risers");
}

static void test_a_doorway_is_red_only_if_the_bake_shuts_it(void)
{
    g_autoptr(Hand) hand = hand_new(
        LEVEL("'objects': [{'name': 'Wide', 'shape': 'doorway', 'size': [4, 3, 0.2], 'door_width': 1.02},"
              "{'name': 'Tight', 'shape': 'doorway', 'size': [4, 3, 0.2], 'door_width': 0.98}]"));
    select_named(hand->document, "Tight");
    assert_shows(hand, "!Doorway 0.98 × 2.25 m: too narrow, needs 1.02 m");
    NavSettings agent = nav_settings_defaults();
    gboolean is_passable = FALSE;
    g_free(ns_object_describe_passage(find_named(hand->document, "Wide"), &agent, &is_passable));
    g_assert_true(is_passable);
}

static void test_a_cut_goes_through_a_turned_wall(void)
{
    g_autoptr(Hand) hand =
        hand_new(LEVEL("'objects': [{'name': 'Wall', 'shape': 'box', 'position': [0, 2, 0],"
                       "'size': [10, 4, 0.7], 'rotation': [0, 20, 0]}]"));
    NsTransform wall = ns_object_get_frame(find_named(hand->document, "Wall"));
    const NsObject *cut = hand_draw(hand, "cut", ns_transform_point(&wall, V(-1, 0.5, 0.35)),
                                    ns_transform_point(&wall, V(1, -2, 0.35)), V(0, 0, 0));
    assert_near(cut->size, V(2, 2.5, 0.7), 1e-5);
    assert_near(cut->rotation, V(0, 20, 0), 1e-5);
    assert_near(cut->position, V(0, 1.25, 0), 1e-5);
}

static void test_selecting(void)
{
    g_autoptr(Hand) hand = hand_new(YARD);
    hand_point(hand, V(0.5, 2, 0.5));
    g_assert_cmpuint(ns_toolbox_get_hovered(hand->toolbox), ==, find_named(hand->document, "Crate")->id);
    hand_click(hand, V(0.5, 2, 0.5));
    hand->pointer.modifiers = NS_MODIFIER_EXTEND;
    hand_click(hand, V(6.1, 2.74, 0.2));
    assert_selected(hand, "Crate,Post");
    hand_click(hand, V(0.5, 2, 0.5));
    assert_selected(hand, "Post");
    hand->pointer.modifiers = 0;
    hand_drag(hand, V(-5, 0, -5), V(5, 0, 4));
    assert_selected(hand, "Crate");
    hand_click(hand, V(-30, 0, -30));
    assert_selected(hand, "");
    g_assert_false(ns_document_get_modified(hand->document));
}

static void test_what_cannot_be_picked(void)
{
    g_autoptr(Hand) hand = hand_new(YARD);
    NavVec3 top = {0.5, 2, 0.5};
    for (int i = 0; i < 2; i++) {
        const NsProperty *flag = i ? &ns_property_locked : &ns_property_hidden;
        hand_click(hand, top);
        ns_edit_property(hand->document, ns_document_get_selection(hand->document), flag, 0, TRUE, NULL);
        ns_toolbox_select_all(hand->toolbox);
        assert_selected(hand, "Floor,Post");
        hand_click(hand, top);
        assert_selected(hand, "Floor");
        ns_document_undo(hand->document);
    }
    g_object_set(hand->toolbox, "height-cut", TRUE, "cut-height", 0.1, NULL);
    hand_click(hand, top);
    assert_selected(hand, "Floor");
    g_object_set(hand->toolbox, "height-cut", FALSE, "isolate", TRUE, NULL);
    ns_toolbox_select_all(hand->toolbox);
    assert_selected(hand, "Floor");
}

static void test_clicks_go_into_groups(void)
{
    g_autoptr(Hand) hand = hand_new(
        LEVEL("'groups': [{'name': 'Keep'}, {'name': 'Hall', 'parent': 'Keep'}],"
              "'objects': [{'name': 'Table', 'shape': 'box', 'size': [4, 1, 4], 'parent': 'Hall'}]"));
    static const char *const expected[] = {"Keep", "Hall", "Table", "Table"};
    for (gsize i = 0; i < G_N_ELEMENTS(expected); i++) {
        hand_click(hand, V(1, 0.5, -1));
        assert_selected(hand, expected[i]);
    }
}

static void test_moving(void)
{
    g_autoptr(Hand) hand = hand_new(YARD);
    NavVec3 pivot = {0, 1, 0};
    hand_click(hand, V(0.7, 2, 0.7));
    hand_drag(hand, V(0.7, 2, 0.7), V(-2.4, 2, 1.8));
    assert_near(find_named(hand->document, "Crate")->position, V(-3, 1, 1), 0);
    ns_document_undo(hand->document);

    hand_use(hand, "move");
    NavVec3 arrow = hand_gizmo_point(hand, pivot, V(0, 0.8, 0));
    hand_press(hand, arrow);
    hand->pointer.modifiers = NS_MODIFIER_FLIP_SNAP;
    hand_point(hand, ns_vec3_add(arrow, V(0, 1.23, 0)));
    assert_near(find_named(hand->document, "Crate")->position, V(0, 2.23, 0), 0);
    hand->pointer.modifiers = NS_MODIFIER_FEATURES;
    hand_point(hand, V(6.6, 2.74, 0.68));
    assert_near(find_named(hand->document, "Crate")->position, V(0, 1.74, 0), 0);
    ns_toolbox_escape(hand->toolbox);
    hand_release(hand, arrow);
    assert_selected(hand, "Crate");
    g_assert_false(ns_document_get_modified(hand->document));

    hand->pointer.modifiers = 0;
    NavVec3 square = hand_gizmo_point(hand, pivot, V(0.4, 0.4, 0));
    hand_drag(hand, square, ns_vec3_add(square, V(1, 2, 0)));
    assert_near(find_named(hand->document, "Crate")->position, V(1, 3, 0), 0);
    ns_edit_drop_to_floor(hand->document);
    ns_toolbox_step_grid(hand->toolbox, 1);
    ns_toolbox_nudge(hand->toolbox, &hand->pointer.camera, 1, 0, 0);
    ns_toolbox_nudge(hand->toolbox, &hand->pointer.camera, 0, 1, 0);
    assert_near(find_named(hand->document, "Crate")->position, V(2, 1, -1), 0);
    ns_document_undo(hand->document);
    assert_near(find_named(hand->document, "Crate")->position, V(1, 1, 0), 0);
}

static void test_a_corner_snaps_to_a_corner(void)
{
    g_autoptr(Hand) hand = hand_new(YARD);
    hand_click(hand, V(0.5, 2, 0.5));
    hand->pointer.modifiers = NS_MODIFIER_FEATURES;
    hand_drag(hand, V(0.9, 2, 0.8), V(5.7, 2.74, 0.65));
    assert_near(find_named(hand->document, "Crate")->bounds.max, V(5.63, 2.74, 0.71), 1e-9);
}

static void test_turning_and_local_axes(void)
{
    g_autoptr(Hand) hand = hand_new(YARD);
    NavVec3 pivot = {0, 1, 0};
    hand_click(hand, V(0.5, 2, 0.5));
    hand_use(hand, "rotate");
    hand_drag(hand, hand_gizmo_point(hand, pivot, V(0.6, 0, 0.8)),
              hand_gizmo_point(hand, pivot, V(0.93, 0, 0.37)));
    assert_near(find_named(hand->document, "Crate")->rotation, V(0, 30, 0), 0);

    g_object_set(hand->toolbox, "tool", "move", "local", TRUE, NULL);
    NavVec3 along = {cos(G_PI / 6), 0, -0.5}, arrow = hand_gizmo_point(hand, pivot, along);
    hand_drag(hand, arrow, ns_vec3_add_scaled(arrow, along, 2.1));
    assert_near(find_named(hand->document, "Crate")->position, ns_vec3_add_scaled(pivot, along, 2), 1e-6);
}

static void test_any_turn_is_kept_by_the_angles(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (int i = 0; i < 500; i++) {
        NavVec3 angles = V(15 * g_rand_int_range(random, -12, 12), g_rand_double_range(random, -180, 180),
                           45 * g_rand_int_range(random, -4, 4));
        NsTransform first = ns_transform_compose(V(0, 0, 0), angles, V(1, 1, 1));
        NsTransform second = ns_transform_compose(V(0, 0, 0), ns_transform_get_rotation(&first), V(1, 1, 1));
        assert_near(ns_transform_point(&first, V(1, 2, 3)), ns_transform_point(&second, V(1, 2, 3)), 1e-9);
    }
}

static void test_scaling_and_dragging_a_face(void)
{
    g_autoptr(Hand) hand = hand_new(YARD);
    hand_click(hand, V(0.5, 2, 0.5));
    hand_drag(hand, V(1, 1, 0), V(3.6, 1, 0));
    assert_fills(find_named(hand->document, "Crate"), V(-1, 0, -1), V(3.5, 2, 1));
    hand_drag(hand, V(3.5, 1, 0), V(-6, 1, 0));
    assert_fills(find_named(hand->document, "Crate"), V(-1, 0, -1), V(-0.5, 2, 1));
    ns_document_undo(hand->document);
    ns_document_undo(hand->document);

    hand_use(hand, "scale");
    hand_drag(hand, hand_gizmo_point(hand, V(0, 1, 0), V(0, 0, 1)),
              hand_gizmo_point(hand, V(0, 1, 0), V(0, 0, 2.05)));
    assert_fills(find_named(hand->document, "Crate"), V(-1, 0, -2), V(1, 2, 2));
}

static void test_the_ruler_snaps_to_corners(void)
{
    g_autoptr(Hand) hand = hand_new(YARD);
    hand_use(hand, "ruler");
    hand_drag(hand, V(-0.95, 2, 0.9), V(0.97, 0.05, 1));
    assert_shows(hand, "2.828 m");
    /* The top's diagonal is no edge. */
    hand_drag(hand, V(0.1, 2, 0), V(0.1, 2, 0.93));
    assert_shows(hand, "1 m");
}

static void test_orbiting_keeps_the_height(void)
{
    g_autoptr(Hand) hand = hand_new(LEVEL("'objects': [" FLOOR "]"));
    hand_use(hand, "box");
    hand_drag(hand, V(0, 0, 0), V(3, 0, 2));
    hand_point(hand, V(3, 2, 2));
    ns_camera_orbit(&hand->pointer.camera, 50, 20);
    hand_point(hand, V(3, 7, 2));
    assert_near(ns_edit_get_single(hand->document)->size, V(3, 2, 2), 0);
    hand_click(hand, V(3, 8, 2));
    assert_near(ns_edit_get_single(hand->document)->size, V(3, 3, 2), 0);
}

static void test_ramps_on_walls_and_in_side_views(void)
{
    g_autoptr(Hand) hand = hand_new(YARD);
    NsTransform frame = ns_object_get_frame(hand_draw(hand, "ramp", V(-0.9, 1.9, 1), V(1, 0, 1), V(0, 0, 5)));
    assert_near(ns_transform_axis(&frame, 0), V(0, 0, -1), 1e-9);

    hand->pointer.camera.orthographic = TRUE;
    hand->pointer.camera.yaw = hand->pointer.camera.pitch = 0;
    hand_drag(hand, V(-4, 0.5, 0), V(-7, 2, 0));
    hand_type(hand, "8\n");
    frame = ns_object_get_frame(ns_edit_get_single(hand->document));
    assert_near(ns_transform_axis(&frame, 0), V(-1, 0, 0), 1e-9);
    assert_near(ns_edit_get_single(hand->document)->size, V(3, 1.5, 8), 0);
}

static void test_a_round_footprint(void)
{
    g_autoptr(Hand) hand = hand_new(LEVEL("'objects': [" FLOOR "]"));
    hand->pointer.modifiers = NS_MODIFIER_EXTEND;
    assert_fills(hand_draw(hand, "cylinder", V(0, 0, 0), V(-4, 0, 1), V(0, 0, 0)), V(-4, 0, 0), V(0, 0.5, 4));
}

static void test_something_small_is_dragged_by_its_body(void)
{
    g_autoptr(Hand) hand = hand_new(YARD);
    hand->pointer.camera.distance = 100;
    hand_click(hand, V(0, 2, 0));
    hand_drag(hand, V(0, 2, 0), V(-4, 2, 0));
    assert_fills(find_named(hand->document, "Crate"), V(-5, 0, -1), V(-3, 2, 1));
}

static void assert_hint(Hand *hand, const char *part)
{
    g_autofree char *hint = ns_toolbox_get_hint(hand->toolbox);
    assert_contains(hint, part);
}

static void type_in_scale_drag(Hand *hand, const char *name, const char *text)
{
    select_named(hand->document, name);
    hand_use(hand, "scale");
    NavVec3 pivot = find_named(hand->document, name)->position;
    hand_press(hand, hand_gizmo_point(hand, pivot, V(1, 0, 0)));
    hand_point(hand, hand_gizmo_point(hand, pivot, V(2, 0, 0)));
    hand_type(hand, text);
}

static void test_a_typed_minus_one_mirrors(void)
{
    g_autoptr(Hand) hand =
        hand_new(LEVEL("'objects': [{'name': 'Ramp', 'shape': 'ramp', 'size': [4, 2, 3]},"
                       "{'name': 'Hill', 'shape': 'hill', 'roughness': 1, 'position': [0, 0, 6]}]"));
    type_in_scale_drag(hand, "Ramp", "-1.5\n");
    assert_near(find_named(hand->document, "Ramp")->rotation, V(0, 180, 0), 0);
    assert_near(find_named(hand->document, "Ramp")->size, V(6, 2, 3), 0);
    ns_document_undo(hand->document);

    type_in_scale_drag(hand, "Hill", "-1\n");
    assert_hint(hand, "cannot be mirrored");
    hand_release(hand, V(9, 0, 6));
    g_assert_false(ns_document_get_modified(hand->document));
}

static NavVec3 get_corner(const NsObject *object, uint32_t vertex)
{
    return ns_transform_point(&object->instances[0].transform,
                              object->instances[0].geometry->positions[vertex]);
}

static void assert_mirror_image(const NsObject *before, const NsObject *after, NavVec3 signs)
{
    for (uint32_t i = 0; i < before->instances[0].geometry->vertex_count; i++) {
        NavVec3 corner = get_corner(before, i),
                wanted = {corner.x * signs.x, corner.y * signs.y, corner.z * signs.z};
        double nearest = INFINITY;
        for (uint32_t k = 0; k < after->instances[0].geometry->vertex_count; k++)
            nearest = MIN(nearest, ns_vec3_distance(get_corner(after, k), wanted));
        g_assert_cmpfloat(nearest, <, 1e-4);
    }
}

static void test_every_shape_has_its_mirror_image(void)
{
    static const char *const shapes[] = {"'box'",
                                         "'ramp'",
                                         "'stairs'",
                                         "'cylinder', 'sides': 5",
                                         "'cylinder', 'sides': 6",
                                         "'doorway', 'door_offset': 1",
                                         "'hill'",
                                         "'ladder'",
                                         "'outline', 'points': [[0, 0], [4, 1], [1, 3]]",
                                         "'mesh', 'file': 'a.obj'"};
    write_file("a.obj", "v 1 0 0\nv 0 2 0\nv 1 1 3\nf 1 2 3\n");
    for (gsize i = 0; i < G_N_ELEMENTS(shapes); i++) {
        g_autofree char *text = g_strdup_printf(LEVEL("'objects': [{'name': 'A', 'shape': %s, 'position': "
                                                      "[1, 2, 3], 'rotation': [10, 65, 0], %s: [5, 3, 2]}]"),
                                                shapes[i], strstr(shapes[i], "mesh") ? "'scale'" : "'size'");
        g_autoptr(NsDocument) document = open_text(text);
        for (int axes = 1; axes < 8; axes++) {
            NsMotion motion = ns_motion_none();
            motion.scale = V(axes & 1 ? -1 : 1, axes & 2 ? -1 : 1, axes & 4 ? -1 : 1);
            g_autoptr(NsObject) mirrored = ns_object_copy(find_named(document, "A"));
            ns_motion_move(&motion, mirrored);
            g_assert_true(ns_object_check(mirrored, NULL));
            ns_object_place(mirrored);
            assert_mirror_image(find_named(document, "A"), mirrored, motion.scale);
        }
    }
}

static void test_no_typed_amount_is_ignored(void)
{
    g_autoptr(Hand) hand = hand_new(YARD);
    type_in_scale_drag(hand, "Crate", "0\n");
    assert_hint(hand, "cannot be 0");
    hand_type(hand, "-\n");
    assert_hint(hand, "Type a number");
    ns_toolbox_escape(hand->toolbox);

    hand_use(hand, "select");
    hand_press(hand, V(0, 2, 0));
    hand_point(hand, V(0, 4, 0));
    hand_type(hand, "-1\n");
    assert_hint(hand, "at least 0.01 m");
    hand_release(hand, V(0, 4, 0));
    g_assert_false(ns_document_get_modified(hand->document));

    hand_use(hand, "box");
    hand_press(hand, V(4, 0, 4));
    hand_point(hand, V(6, 0, 7));
    hand_type(hand, "0\n");
    assert_hint(hand, "at least 0.01 m");
    hand_type(hand, "\b3\n");
    assert_near(ns_edit_get_single(hand->document)->size, V(2, 3, 3), 0);

    hand_use(hand, "link");
    hand_click(hand, V(-4, 0, 4));
    hand_type(hand, "3");
    assert_hint(hand, "Click where the link ends");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/tools/drawing-snaps-and-stacks", test_drawing_snaps_and_stacks);
    g_test_add_func("/tools/ramps-rise-the-way-they-are-dragged", test_ramps_rise_the_way_they_are_dragged);
    g_test_add_func("/tools/dimensions-warnings-typing-and-escape",
                    test_dimensions_warnings_typing_and_escape);
    g_test_add_func("/tools/a-cut-goes-through-a-turned-wall", test_a_cut_goes_through_a_turned_wall);
    g_test_add_func("/tools/a-doorway-is-red-only-if-the-bake-shuts-it",
                    test_a_doorway_is_red_only_if_the_bake_shuts_it);
    g_test_add_func("/tools/selecting", test_selecting);
    g_test_add_func("/tools/what-cannot-be-picked", test_what_cannot_be_picked);
    g_test_add_func("/tools/clicks-go-into-groups", test_clicks_go_into_groups);
    g_test_add_func("/tools/moving", test_moving);
    g_test_add_func("/tools/a-corner-snaps-to-a-corner", test_a_corner_snaps_to_a_corner);
    g_test_add_func("/tools/turning-and-local-axes", test_turning_and_local_axes);
    g_test_add_func("/tools/any-turn-is-kept-by-the-angles", test_any_turn_is_kept_by_the_angles);
    g_test_add_func("/tools/scaling-and-dragging-a-face", test_scaling_and_dragging_a_face);
    g_test_add_func("/tools/the-ruler-snaps-to-corners", test_the_ruler_snaps_to_corners);
    g_test_add_func("/tools/orbiting-keeps-the-height", test_orbiting_keeps_the_height);
    g_test_add_func("/tools/ramps-on-walls-and-in-side-views", test_ramps_on_walls_and_in_side_views);
    g_test_add_func("/tools/a-round-footprint", test_a_round_footprint);
    g_test_add_func("/tools/something-small-is-dragged-by-its-body",
                    test_something_small_is_dragged_by_its_body);
    g_test_add_func("/tools/a-typed-minus-one-mirrors", test_a_typed_minus_one_mirrors);
    g_test_add_func("/tools/every-shape-has-its-mirror-image", test_every_shape_has_its_mirror_image);
    g_test_add_func("/tools/no-typed-amount-is-ignored", test_no_typed_amount_is_ignored);
    return g_test_run();
}
