/* From an empty plot to a house in Godot, by mouse and keys alone. */
#include "driver.h"
#include "godot.h"
#include "model/prefab.h"

#define V ns_vec3
#define PLOT "{'name': 'Plot', 'shape': 'box', 'position': [0, -0.5, 0], 'size': [30, 1, 20]}"

static void click_at(NsWindow *window, NavVec3 point)
{
    click(pixel_of_point(window, point));
}

static NavVec3 eye_of(NsWindow *window)
{
    return ns_camera_get_eye(ns_viewport_get_camera(ns_window_get_viewport(window)));
}

static void run_command(const char *name)
{
    xdo("key ctrl+k");
    xdo("type '%s'", name);
    xdo("key Return");
}

static guint count_windows(NsDocument *document)
{
    guint count = 0;
    ns_foreach_object (object, ns_document_get_level(document))
        count += object->shape == NS_SHAPE_OPENING && object->opening_style == NS_OPENING_WINDOW;
    return count;
}

static void make_room(NsWindow *window)
{
    xdo("key shift+r");
    drag(1, pixel_of_point(window, V(-9, 0, -4)), pixel_of_point(window, V(-3, 0, 4)));
    assert_near(find_named(document_of(window), "Room")->size, V(6, 3, 8), 0);
    xdo("key shift+d");
    click_at(window, V(-3, 1, 2.5));
    click_at(window, V(-7.5, 1, 4));
    xdo("key q");
    click_at(window, V(-4.5, 2, 4));
    xdo("key ctrl+p");
    choose_file(test_path("Room.navlevel"));
    g_assert_nonnull(find_named(document_of(window), "Room")->prefab);
}

static void repeat_room(NsWindow *window)
{
    xdo("key ctrl+shift+d 3 Return");
    click_label("Done");
    click_at(window, V(-4.5, 2, 4));
    xdo("keydown shift");
    click_at(window, V(1.5, 2, 4));
    click_at(window, V(7.5, 2, 4));
    xdo("keyup shift key ctrl+shift+d 2 Tab 0 Tab 3 Tab 0 Return");
    click_label("Done");
    g_assert_cmpuint(
        ns_level_count_copies(ns_document_get_level(document_of(window)), test_path("Room.navlevel")), ==, 6);
}

static void add_window_to_all(NsWindow *window)
{
    NsDocument *document = document_of(window);
    Pixel wall = pixel_of_point(window, V(1.5, 4.5, 4));
    xdo("mousemove %d %d key Escape click --repeat 2 --delay 30 1", wall.x, wall.y);
    g_assert_nonnull(find_label("“Room”: 6 instances"));
    xdo("key shift+o");
    click(wall);
    g_assert_cmpuint(count_windows(document), ==, 6);
    xdo("key ctrl+z");
    g_assert_cmpuint(count_windows(document), ==, 0);
    xdo("key ctrl+shift+z Escape Escape Escape");
    g_assert_null(ns_document_get_open_copy(document));
    g_assert_cmpuint(count_windows(document), ==, 6);
}

static void add_stairs(NsWindow *window)
{
    xdo("key Escape c alt+7 f shift+s");
    drag(1, pixel_of_point(window, V(4, 0, 0.5)), pixel_of_point(window, V(8, 0, -3.5)));
    xdo("key Return q Escape");
    g_autoptr(NavQuery) query = ns_query_new(wait_for_mesh(window), NULL);
    g_autoptr(NavPath) path = NULL;
    nav_path_create(NULL, &path, NULL);
    nav_query_path(query, V(-7.5, 0, 8), V(-6, 3.2, 0), 0.1, path, NULL);
    g_assert_cmpint(nav_path_status(path), ==, NAV_PATH_COMPLETE);
}

/* In at the first room's front door, and on through two more doors. */
static void walk_through(NsWindow *window)
{
    Pixel start = pixel_of_point(window, V(-7.5, 0, 6));
    xdo("mousemove %d %d key F3 keydown w", start.x, start.y);
    wait_until(eye_of(window).z < 2.7);
    xdo("keyup w keydown d");
    wait_until(eye_of(window).x > 4);
    xdo("keyup d key Escape");
}

static double hit_at(json_t *answers, size_t ray, size_t axis)
{
    return json_number_value(json_array_get(json_array_get(json_object_get(answers, "hits"), ray), axis));
}

static void check_in_godot(void)
{
    if (!find_godot()) {
        g_test_skip(NO_GODOT);
        return;
    }
    /* Down onto the upper floor, at the front wall, and then through each of the six windows. */
    g_autoptr(GString) rays = g_string_new(
        "{'scene': 'res://house.tscn', 'rays': [[-6, 9, 0, -6, -9, 0], [-6.2, 1, 9, -6.2, 1, -9]");
    for (int i = 0; i < 6; i++)
        g_string_append_printf(rays, ", [%d.5, %d.8, 9, %d.5, %d.8, 3]", (int[]){-4, 1, 7}[i % 3],
                               1 + i / 3 * 3, (int[]){-4, 1, 7}[i % 3], 1 + i / 3 * 3);
    write_file("rays.json", g_string_append(rays, "]}")->str);
    g_autoptr(json_t) answers = ask_godot(NS_SOURCE_DIR "/tests/engines/ask-greybox.gd", NULL);
    g_assert_cmpfloat_with_epsilon(hit_at(answers, 0, 1), 3.2, 0.005);
    g_assert_cmpfloat_with_epsilon(hit_at(answers, 1, 2), 4, 0.005);
    for (size_t i = 2; i < 8; i++)
        g_assert_true(json_is_null(json_array_get(json_object_get(answers, "hits"), i)));
    g_assert_cmpuint(json_array_size(json_object_get(answers, "meshes")), ==, 8);
}

static void test_a_house_of_six_rooms(NsWindow *window)
{
    open_level(window, LEVEL("'objects': [" PLOT "]"));
    make_room(window);
    repeat_room(window);
    add_window_to_all(window);
    add_stairs(window);
    walk_through(window);
    run_command("greybox for godot");
    choose_file(test_path("house.tscn"));
    wait_until(find_label("Exported “house.tscn”"));
    xdo("key ctrl+s");
    wait_until(!ns_document_get_modified(document_of(window)));
    g_autoptr(NsDocument) reopened = ns_document_open(ns_document_get_path(document_of(window)), NULL, NULL);
    g_assert_cmpuint(count_windows(reopened), ==, 6);
    check_in_godot();
}

static void test_overriding_placing_and_unpacking(NsWindow *window)
{
    write_file(
        "hut.navlevel",
        LEVEL("'objects': [{'name': 'Block', 'shape': 'box', 'position': [0, 1, 0], 'size': [4, 2, 4]}]"));
    open_level(window, LEVEL("'objects': [" PLOT "]"));
    NsDocument *document = document_of(window);
    xdo("key ctrl+alt+p");
    choose_file(test_path("hut.navlevel"));
    wait_until(ns_document_get_selection(document)->count == 1);
    g_assert_cmpfloat(find_named(document, "hut")->position.y, ==, 0);
    select_named(document, "hut/Block");
    xdo("key l");
    g_assert_nonnull(find_label("Overrides: Locked"));
    run_command("revert overrides");
    g_assert_false(find_named(document, "hut/Block")->locked);
    xdo("key Delete");
    g_assert_nonnull(find_label("is part of a prefab"));
    xdo("key Escape");
    click_at(window, ns_vec3_add(find_named(document, "hut")->position, V(1, 2, 1)));
    run_command("unpack");
    g_assert_null(find_named(document, "hut/Block")->origin);
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);
    driver_add("/house/a-house-of-six-rooms", test_a_house_of_six_rooms);
    driver_add("/house/overriding-placing-and-unpacking", test_overriding_placing_and_unpacking);
    return g_test_run();
}
