/* Storeys, the height cut and what the tools make of it, and walking on foot. */
#include "analysis/section.h"
#include "document/edit/objects.h"
#include "hand.h"
#include "model/kinds/check.h"
#include "model/points.h"
#include "nav/first-person.h"
#include "tools/height-cut.h"
#include "workspace/view-file.h"

#define BOX(name, position, size)                                                                            \
    "{'name': '" name "', 'shape': 'box', 'position': [" position "], 'size': [" size "]}"
#define V ns_vec3

/* Its ground is at 64 m, with a dais and a crate that are no storeys, and a deck over its western part. */
#define TOWER_OBJECTS                                                                                           \
    "'objects': [" BOX("Ground", "0, 63.5, 0", "20, 1, 20") "," BOX("Dais", "7, 64.3, 7", "5, 0.6, 5") "," BOX( \
        "Crate", "7, 65, -7",                                                                                   \
        "2, 2, 2") "," BOX("Deck", "-6, 66.9, 0",                                                               \
                           "8, 0.2, 20") "," BOX("Sill", "3, 64.45, 0",                                         \
                                                 "0.4, 0.9, 4") "," BOX("Wall", "0, 65.5, -6",                  \
                                                                        "0.4, 3, 6") "," BOX("Upper wall",      \
                                                                                             "-9, 68.75, 0",    \
                                                                                             "0.4, 3.5, 10") "]"
#define TOWER LEVEL(TOWER_OBJECTS)

static Hand *open_tower(const char *level)
{
    Hand *hand = hand_new(level);
    hand->pointer.camera.pivot.y += 64;
    hand->pointer.camera.scene = ns_level_get_bounds(ns_document_get_level(hand->document));
    hand_bake(hand);
    return hand;
}

static void look_from_above(Hand *hand)
{
    hand->pointer.camera.yaw = 0;
    hand->pointer.camera.pitch = 90;
    hand->pointer.camera.orthographic = TRUE;
}

#define assert_floor(hand, height) g_assert_cmpfloat(ns_toolbox_get_floor_height((hand)->toolbox), ==, height)

static void test_storeys_are_the_main_floors(void)
{
    g_autoptr(Hand) hand = open_tower(TOWER);
    g_autoptr(GArray) storeys = ns_toolbox_list_storeys(hand->toolbox);
    g_assert_cmpuint(storeys->len, ==, 2);
    g_assert_cmpfloat(ns_storeys_get_floor(storeys, 0), ==, 64);
    g_assert_cmpfloat(ns_storeys_get_floor(storeys, 1), ==, 67);

    g_autoptr(Hand) slope =
        hand_new(LEVEL("'objects': [{'name': 'Ramp', 'shape': 'ramp', 'size': [20, 6, 20]}]"));
    g_autoptr(GArray) one = ns_find_storeys(hand_bake(slope)), none = ns_find_storeys(NULL);
    g_assert_cmpuint(one->len, ==, 1);
    g_assert_cmpfloat_with_epsilon(ns_storeys_get_floor(one, 0), 0, 0.1);
    g_assert_cmpuint(none->len, ==, 0);
}

static void test_the_cut_steps_through_them_and_onto_a_new_one(void)
{
    g_autoptr(Hand) hand = open_tower(TOWER);
    g_object_set(hand->toolbox, "height-cut", TRUE, NULL);
    g_assert_cmpfloat(ns_toolbox_get_cut_height(hand->toolbox), ==, 65.5);
    const struct {
        int steps;
        double floor;
    } walk[] = {{-1, 64}, {1, 67}, {1, 70.5}, {1, 73.5}, {1, 73.5}, {-1, 67}, {-1, 64}};
    for (gsize i = 0; i < G_N_ELEMENTS(walk); i++) {
        ns_toolbox_step_storey(hand->toolbox, walk[i].steps);
        assert_floor(hand, walk[i].floor);
    }
    /* A cut that would show nothing comes back to the level. */
    g_object_set(hand->toolbox, "floor-height", -20.0, "height-cut", FALSE, NULL);
    g_object_set(hand->toolbox, "height-cut", TRUE, NULL);
    assert_floor(hand, 64);
    g_assert_false(ns_document_get_modified(hand->document));
}

static double draw_box_at(Hand *hand, NavVec3 at)
{
    hand_use(hand, "box");
    hand_drag(hand, at, ns_vec3_add(at, V(1, 0, 1)));
    hand_type(hand, "1\n");
    double bottom = ns_edit_get_single(hand->document)->bounds.min.y;
    ns_document_undo(hand->document);
    return bottom;
}

static void test_tools_draw_on_the_storey(void)
{
    g_autoptr(Hand) hand = open_tower(TOWER);
    g_object_set(hand->toolbox, "height-cut", TRUE, NULL);
    g_assert_cmpfloat(draw_box_at(hand, V(0, 65.5, -6)), ==, 64);
    g_assert_cmpfloat(draw_box_at(hand, V(7, 64.6, 7)), ==, 64.6);
    ns_toolbox_step_storey(hand->toolbox, 1);
    g_assert_cmpfloat(draw_box_at(hand, V(5, 67, 3)), ==, 67);

    look_from_above(hand);
    const NavVec3 places[] = {{0, 0, -6}, {3, 0, 0}, {-6, 0, 0}, {-9, 0, 0}, {12, 0, 0}};
    for (int floor = 64; floor <= 67; floor += 3) {
        g_object_set(hand->toolbox, "floor-height", (double)floor, NULL);
        for (gsize i = 0; i < G_N_ELEMENTS(places); i++)
            g_assert_cmpfloat(draw_box_at(hand, places[i]), ==, floor);
    }
}

/* Whether it is begun on a wall below or beside one. */
static void test_rooms_on_a_new_storey_share_its_floor(void)
{
    g_autoptr(Hand) hand = hand_new(LEVEL(
        "'objects': [{'name': 'Hall', 'shape': 'room', 'position': [0, 1.3, 0], 'size': [12, 3, 12]}]"));
    hand_bake(hand);
    look_from_above(hand);
    ns_toolbox_step_storey(hand->toolbox, 1);
    assert_floor(hand, 3);
    const NavVec3 corners[] = {{-5.9, 3, -5.9}, {1, 3, 1}};
    for (gsize i = 0; i < G_N_ELEMENTS(corners); i++) {
        hand_use(hand, "room");
        hand_drag(hand, corners[i], ns_vec3_add(corners[i], V(4, 0, 4)));
        g_assert_cmpfloat_with_epsilon(ns_edit_get_single(hand->document)->bounds.min.y, 2.8, 1e-6);
    }
}

static void test_a_wall_is_picked_by_its_section(void)
{
    g_autoptr(Hand) hand = open_tower(TOWER);
    g_object_set(hand->toolbox, "height-cut", TRUE, NULL);
    look_from_above(hand);
    hand_click(hand, V(0, 64, -6));
    g_assert_cmpstr(ns_edit_get_single(hand->document)->name, ==, "Wall");
    hand_click(hand, V(-6, 64, 3));
    g_assert_cmpstr(ns_edit_get_single(hand->document)->name, ==, "Ground");
}

static void test_the_cut_follows_whoever_a_roof_would_hide(void)
{
    g_autoptr(Hand) hand = open_tower(TOWER);
    NsCutFollower follower = {0};
    NavVec3 eye = {-4, 75, 6};
    ns_toolbox_follow_with_cut(hand->toolbox, &follower, V(5, 64, 3), &eye);
    g_assert_true(isinf(ns_toolbox_get_cut_height(hand->toolbox)));
    ns_toolbox_follow_with_cut(hand->toolbox, &follower, V(-6, 64, 0), &eye);
    g_assert_cmpfloat(ns_toolbox_get_cut_height(hand->toolbox), ==, 65.5);
    ns_toolbox_follow_with_cut(hand->toolbox, &follower, V(-6, 67, 0), &eye);
    g_assert_true(isinf(ns_toolbox_get_cut_height(hand->toolbox)));

    /* A cut that the designer turned on stays on. */
    g_object_set(hand->toolbox, "height-cut", TRUE, NULL);
    ns_toolbox_follow_with_cut(hand->toolbox, &follower, V(5, 64, 3), &eye);
    ns_toolbox_stop_following(hand->toolbox, &follower);
    assert_floor(hand, 64);
}

/* Gives the area that is filled. */
static double slice(const NsObject *object, double height, double *length)
{
    g_auto(NsSection) section = {0};
    ns_section_init(&section);
    for (guint i = 0; i < object->instance_count; i++)
        ns_section_add(&section, object->instances[i].geometry, &object->instances[i].transform, height);
    const NavVec3 *ends = (NavVec3 *)section.edges->data, *corners = (NavVec3 *)section.triangles->data;
    double area = *length = 0;
    for (guint i = 0; i < section.edges->len; i += 2)
        *length += ns_vec3_distance(ends[i], ends[i + 1]);
    for (guint i = 0; i < section.triangles->len; i += 3) {
        double part = ns_triangle_cross(corners[i], corners[i + 1], corners[i + 2]).y / 2;
        g_assert_cmpfloat(part, >, -1e-9);
        area += part;
    }
    return area;
}

static void test_sections_show_openings(void)
{
    write_file("shell.obj", "v 0 0 0\nv 4 0 0\nv 0 0 4\nv 0 4 0\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
    write_file("solid.obj", "v 0 0 0\nv 4 0 0\nv 0 0 4\nv 0 4 0\nf 1 2 3\nf 1 4 2\nf 1 3 4\nf 2 4 3\n");
    write_file("open.obj", "v 0 0 0\nv 4 0 0\nv 0 0 4\nv 0 4 0\nf 1 4 2\nf 1 3 4\n");
    g_autoptr(NsDocument) document = open_text(LEVEL(
        "'objects': [{'name': 'Door', 'shape': 'doorway', 'position': [40, 1.5, 0], 'rotation': [0, 30, 0],"
        "  'size': [6, 3, 0.5], 'door_width': 2, 'door_height': 2}," BOX(
            "Room", "20, 1.5, 0",
            "6, 3, 4") ", {'name': 'Inside', 'shape': 'cut', 'position': [20, 1.5, 0], 'size': [4, 2, 2]},"
                       "{'name': 'Shell', 'shape': 'mesh', 'file': 'shell.obj'}, {'name': 'Open', 'shape': "
                       "'mesh', 'file': 'open.obj'},"
                       "{'name': 'Mirrored', 'shape': 'mesh', 'file': 'solid.obj', 'scale': [-1, 1, 1]}]"));
    const struct {
        const char *name;
        double height, area, length;
    } cases[] = {{"Door", 1.5, 2, 10},
                 {"Door", 2.5, 3, 13},
                 {"Door", 3, 0, 0},
                 {"Room", 1.5, 16, 32},
                 {"Shell", 2, 0, 4 + 2 * G_SQRT2},
                 {"Open", 2, 0, 4},
                 {"Mirrored", 2, 2, 4 + 2 * G_SQRT2}};
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        double length = 0, area = slice(find_named(document, cases[i].name), cases[i].height, &length);
        g_test_message("%s at %g", cases[i].name, cases[i].height);
        g_assert_cmpfloat_with_epsilon(area, cases[i].area, 1e-4);
        g_assert_cmpfloat_with_epsilon(length, cases[i].length, 1e-4);
    }
}

static NavVec3 walk(NsFirstPerson *person, NavVec3 velocity, double seconds)
{
    for (int i = 0; i < seconds * 20 || ns_first_person_is_moving(person); i++)
        ns_first_person_advance(person, i < seconds * 20 ? velocity : V(0, 0, 0), 0.05);
    return ns_first_person_get_feet(person);
}

static void test_walking_slides_along_walls(void)
{
    g_autoptr(Hand) hand = open_tower(TOWER);
    g_assert_null(ns_first_person_new(NULL, V(0, 0, 0)));
    g_autoptr(NsFirstPerson) person = ns_first_person_new(hand_bake(hand), V(2, 64.5, -7));
    assert_near(ns_first_person_get_eye(person), V(2, 65.7, -7), 0.01);
    assert_near(walk(person, V(-3, 0, 0), 1), V(0.7, 64, -7), 0.02);
    assert_near(walk(person, V(-2, 0, 2), 1), V(0.7, 64, -5), 0.02);

    move_object(hand->document, "Ground", V(0, 63.25, 0));
    g_assert_true(ns_first_person_set_mesh(person, hand_bake(hand)));
    assert_near(walk(person, V(3, 0, 0), 0.5), V(2.2, 63.75, -5), 0.02);
}

static void test_walking_takes_links(void)
{
    g_autoptr(Hand) hand = open_tower(
        LEVEL(TOWER_OBJECTS
              ", 'agent_types': [{'name': 'Humanoid', 'drop_height': 4}],"
              "'links': [{'name': 'Rope', 'start': [-1, 64, 5], 'end': [-3, 67, 5], 'motion': 'climb'}]"));
    g_autoptr(NsFirstPerson) person = ns_first_person_new(hand_bake(hand), V(1, 64, 5));
    g_assert_false(ns_first_person_take_link(person, V(-1, 0, 0)));
    walk(person, V(-1.5, 0, 0), 1);
    g_assert_true(ns_first_person_is_near_link(person));
    g_assert_true(ns_first_person_take_link(person, V(-1, 0, 0)));
    assert_near(walk(person, V(0, 0, 0), 0), V(-3, 67, 5), 0.01);

    /* Along the ledge it stays up, and straight at it, it drops. */
    g_assert_cmpfloat_with_epsilon(walk(person, V(1, 0, -3), 1).y, 67, 0.01);
    g_assert_cmpfloat_with_epsilon(walk(person, V(2, 0, 0), 0.5).y, 64, 0.01);
}

static void test_walking_crouches_and_vaults(void)
{
    g_autoptr(Hand) hand = open_tower(
        LEVEL("'agent_types': [{'name': 'A', 'vault_height': 1, 'crouch_height': 1}], 'objects': [" FLOOR ", "
              "{'name': 'Duct', 'shape': 'box', 'position': [-4, 2.2, 0], 'size': [4, 2, 40]}, "
              "{'name': 'Fence', 'shape': 'box', 'position': [2, 0.5, 0], 'size': [0.1, 1, 40]}]"));
    g_autoptr(NsFirstPerson) person = ns_first_person_new(hand_bake(hand), V(-6, 0, 0));
    assert_near(walk(person, V(4, 0, 0), 2), V(-3, 0, 0), 0.01);
    assert_near(ns_first_person_get_eye(person), V(-3, 0.85, 0), 0.01);
    g_assert_cmpfloat(walk(person, V(4, 0, 0), 3).x, >, 3);
    g_assert_cmpfloat_with_epsilon(ns_first_person_get_eye(person).y, 1.7, 0.01);
}

static void test_a_damaged_view_is_forgotten(void)
{
    const char *level = write_file("keep.navlevel", TOWER);
    NsLastView last = {{ns_camera_default(), TRUE, 64, 1.5}, .is_split = FALSE}, read;
    g_assert_false(ns_view_file_read_last(level, &read));
    g_assert_true(ns_view_file_write_last(level, &last, NULL));
    g_assert_true(ns_view_file_read_last(level, &read));
    g_assert_true(ns_camera_is_same_view(&read.view.camera, &last.view.camera));
    double *const fields[] = {&last.view.camera.pivot.y, &last.view.camera.distance, &last.view.floor_height};
    for (gsize i = 0; i < G_N_ELEMENTS(fields); i++) {
        double sound = *fields[i];
        *fields[i] = i == 1 ? 0 : NAN;
        g_assert_true(ns_view_file_write_last(level, &last, NULL));
        g_assert_false(ns_view_file_read_last(level, &read));
        *fields[i] = sound;
    }
}

static void test_checks_and_lifts_end_on_another_storey(void)
{
    g_autoptr(Hand) hand = open_tower(TOWER);
    look_from_above(hand);
    g_object_set(hand->toolbox, "height-cut", TRUE, NULL);
    hand_use(hand, "check");
    hand_click(hand, V(-5, 64, -3));
    ns_toolbox_step_storey(hand->toolbox, 1);
    hand_click(hand, V(-5, 67, 3));
    assert_near(ns_as_check(find_named(hand->document, "Check"))->to, V(-5, 67, 3), 0.01);

    ns_toolbox_step_storey(hand->toolbox, -1);
    hand_use(hand, "lift");
    hand_drag(hand, V(-2, 64, 4), V(0, 64, 6));
    ns_toolbox_step_storey(hand->toolbox, 1);
    hand_click(hand, V(-3, 67, 5));
    hand_type(hand, "\n");
    assert_near(ns_point_at(find_named(hand->document, "Lift")->points, 0), V(-1, 66.9, 5), 0.01);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/storeys/are-the-main-floors", test_storeys_are_the_main_floors);
    g_test_add_func("/storeys/the-cut-steps-through-them",
                    test_the_cut_steps_through_them_and_onto_a_new_one);
    g_test_add_func("/storeys/tools-draw-on-the-storey", test_tools_draw_on_the_storey);
    g_test_add_func("/storeys/rooms-share-a-new-floor", test_rooms_on_a_new_storey_share_its_floor);
    g_test_add_func("/storeys/a-wall-is-picked-by-its-section", test_a_wall_is_picked_by_its_section);
    g_test_add_func("/storeys/the-cut-follows", test_the_cut_follows_whoever_a_roof_would_hide);
    g_test_add_func("/storeys/sections-show-openings", test_sections_show_openings);
    g_test_add_func("/walking/slides-along-walls", test_walking_slides_along_walls);
    g_test_add_func("/walking/takes-links", test_walking_takes_links);
    g_test_add_func("/walking/crouches-and-vaults", test_walking_crouches_and_vaults);
    g_test_add_func("/views/a-damaged-one-is-forgotten", test_a_damaged_view_is_forgotten);
    g_test_add_func("/storeys/checks-and-lifts-end-on-another", test_checks_and_lifts_end_on_another_storey);
    return g_test_run();
}
