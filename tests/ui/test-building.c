/* The building tools, by their keys and real clicks. */
#include "driver.h"

#define V ns_vec3

static void click_at(NsWindow *window, NavVec3 point)
{
    click(pixel_of_point(window, point));
}

static void test_room_with_openings(NsWindow *window)
{
    open_level(window, LEVEL("'objects': [" FLOOR "]"));
    NsDocument *document = document_of(window);
    click_at(window, V(0, 0, 0));
    xdo("key shift+r");
    drag(1, pixel_of_point(window, V(-3, 0, -3)), pixel_of_point(window, V(3, 0, 2)));
    assert_near(find_named(document, "Room")->size, V(6, 3, 5), 0);
    xdo("key shift+d");
    click_at(window, V(-1, 1, 2));
    assert_near(find_named(document, "Opening")->position, V(-1, 1.325, 1.9), 0);
    xdo("key shift+o");
    click_at(window, V(1.5, 1, 2));
    g_assert_cmpuint(find_named(document, "Window")->parent, ==, find_named(document, "Room")->id);

    /* Digits, x and Backspace belong to the gesture, though they are other commands' keys too. */
    xdo("key shift+w");
    click_at(window, V(5, 0, 5));
    xdo("key 4 x 0 Return 2 x 9 0 Return 1 x 0 Return BackSpace Return");
    assert_near(find_named(document, "Wall")->size, V(4, 3, 2), 0);
    xdo("key ctrl+z");
    g_assert_cmpstr(ns_document_get_undo_name(document), ==, "Add Window");
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);
    driver_add("/building/room-with-openings", test_room_with_openings);
    return g_test_run();
}
