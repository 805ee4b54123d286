#include "driver.h"

static void test_the_window_says_so_and_still_bakes(NsWindow *window)
{
    open_level(window, LEVEL("'objects': [" FLOOR "]"));
    g_assert_nonnull(find_label("Needs OpenGL 3.3"));
    click(pixel_of_widget(GTK_WIDGET(ns_window_get_viewport(window)), 0.5));
    g_assert_nonnull(find_label("1 island"));
}

int main(int argc, char **argv)
{
    g_setenv("MESA_GL_VERSION_OVERRIDE", "2.1", TRUE);
    g_setenv("MESA_GLES_VERSION_OVERRIDE", "2.0", TRUE);
    driver_init(&argc, &argv);
    driver_add("/no-gl/the-window-says-so-and-still-bakes", test_the_window_says_so_and_still_bakes);
    return g_test_run();
}
