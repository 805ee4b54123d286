/* Doors and keys in the window. */
#include "driver.h"
#include "model/keys.h"
#include "model/kinds/door.h"

#define V ns_vec3
#define WALL                                                                                                 \
    LEVEL("'objects': [" FLOOR ", {'shape': 'doorway', 'position': [0, 1.5, 0], 'size': [20, 3, 0.3]}]")

static const NsPreviewedPath *path_of(NsWindow *window)
{
    return ns_path_preview_get(ns_workspace_get_path(ns_window_get_workspace(window)));
}

static void use(const char *key, NsWindow *window, NavVec3 point)
{
    xdo("key %s", key);
    click(pixel_of_point(window, point));
    wait_for_mesh(window);
}

static void test_locking_and_trying_a_path(NsWindow *window)
{
    open_level(window, WALL);
    click(pixel_of_point(window, V(-6, 0, 6)));
    guint32 empty = color_at(window, V(0, 1, 0));
    use("shift+g", window, V(0, 0, 0.2));
    use("shift+k", window, V(5, 0, 5));
    g_assert_cmpstr(ns_door_get_key(find_named(document_of(window), "Door")), ==, "Key");
    g_assert_cmphex(color_at(window, V(0, 1, 0)), !=, empty);

    use("p", window, V(0, 0, 6));
    click(pixel_of_point(window, V(4, 0, -8)));
    wait_until(find_label("The door “Door” is locked and needs “Key”"));
    wait_until(find_label("Click one to apply it"));
    click_label("Carry the key “Key”");
    wait_until(path_of(window)->status == NAV_PATH_COMPLETE);
    g_assert_true(ns_keyring_has(path_of(window)->keys, "Key"));

    GtkWidget *chooser = find_widget_in(find_widget("NsViewportPane", 0), "NsKeyChooser");
    click(pixel_of_widget(chooser, 0.5));
    wait_until(find_widget_in(chooser, "GtkCheckButton"));
    gtk_widget_activate(find_widget_in(chooser, "GtkCheckButton"));
    wait_until(path_of(window)->status == NAV_PATH_PARTIAL);
    xdo("key Escape");
    wait_until(find_label("Click one to apply it"));
    click_label("Unlock the door “Door”");
    wait_until(path_of(window)->status == NAV_PATH_COMPLETE);
    g_assert_cmpuint(ns_as_door(find_named(document_of(window), "Door"))->state, ==, NAV_DOOR_CLOSED);
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);
    driver_add("/doors/locking-and-trying-a-path", test_locking_and_trying_a_path);
    return g_test_run();
}
