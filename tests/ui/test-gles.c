/* The viewport on OpenGL ES 3.0, which has no clip planes. */
#include <epoxy/gl.h>

#include "driver.h"

static gboolean is_red(guint32 color)
{
    return (color >> 16) > (color & 0xff) + 80;
}

static void test_it_draws_and_cuts(NsWindow *window)
{
    open_level(window, LEVEL("'objects': [" FLOOR ", {'name': 'Roof', 'shape': 'box', 'color': '#ff2020',"
                             "'position': [0, 4, 0], 'size': [0.8, 0.2, 6]}]"));
    NsViewport *viewport = ns_window_get_viewport(window);
    g_assert_cmpstr(ns_viewport_get_failure(viewport), ==, NULL);
    ns_viewport_look(viewport, 0, 90, TRUE);
    select_named(document_of(window), "Floor");
    g_assert_true(is_red(color_at(window, ns_vec3(0, 4, 2))));

    g_object_set(ns_workspace_get_toolbox(ns_window_get_workspace(window)), "cut-height", 3.0, "height-cut",
                 TRUE, NULL);
    guint32 navmesh = color_at(window, ns_vec3(0, 4, 2));
    g_assert_cmpuint(navmesh & 0xff, >, (navmesh >> 16) + 30);

    gtk_gl_area_make_current(GTK_GL_AREA(viewport));
    g_assert_false(epoxy_is_desktop_gl());
    g_assert_cmphex(glGetError(), ==, GL_NO_ERROR);
}

int main(int argc, char **argv)
{
    /* With desktop OpenGL too old, GTK falls back on ES. */
    g_setenv("MESA_GL_VERSION_OVERRIDE", "2.1", TRUE);
    g_setenv("MESA_GLES_VERSION_OVERRIDE", "3.0", TRUE);
    driver_init(&argc, &argv);
    driver_add("/gles/it-draws-and-cuts", test_it_draws_and_cuts);
    return g_test_run();
}
