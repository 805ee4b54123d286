/* Why not here, and what a drag changed. */
#include "document/edit/objects.h"
#include "driver.h"

#define V ns_vec3
#define RAMP                                                                                                 \
    "{'name': 'Ramp <1>', 'shape': 'ramp', 'position': [0, 2.56, 0], 'size': [4, 5.12, 6], 'rotation': [0, " \
    "180, 0]}"
#define WALL "{'name': 'Wall', 'shape': 'box', 'position': [0, 0.5, 0], 'size': [0.8, 1, 20]}"

static void test_why_not_here(NsWindow *window)
{
    open_level(window, LEVEL("'objects': [" FLOOR "," RAMP "]"));
    guint32 bare = color_at(window, V(0, 2.56, 1.5));
    xdo("key shift+x");
    wait_until(find_label("Too steep"));
    g_assert_cmphex(color_at(window, V(0, 2.56, 1.5)), !=, bare);

    xdo("key x");
    click(pixel_of_point(window, V(2.3, 0, 0)));
    wait_until(ns_edit_get_single(document_of(window)));
    g_assert_cmpstr(ns_edit_get_single(document_of(window))->name, ==, "Ramp <1>");
    wait_until(find_label("Click: select Ramp <1>"));
    xdo("key shift+x");
    wait_until(!find_label("Too steep"));
}

static void test_what_a_drag_changed(NsWindow *window)
{
    open_level(window, LEVEL("'objects': [" FLOOR "," WALL "]"));
    Pixel from = pixel_of_point(window, V(0, 1, -3)), to = pixel_of_point(window, V(0, 1, 3));
    select_named(document_of(window), "Wall");
    xdo("mousemove %d %d mousedown 1", from.x, from.y);
    xdo("mousemove %d %d", to.x, to.y);
    wait_until(find_label("2 islands join into 1"));
    g_assert_nonnull(find_label("Gained"));
    xdo("key Escape mouseup 1");
    wait_until(!find_label("m² gained"));
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);
    driver_add("/explaining/why-not-here", test_why_not_here);
    driver_add("/explaining/what-a-drag-changed", test_what_a_drag_changed);
    return g_test_run();
}
