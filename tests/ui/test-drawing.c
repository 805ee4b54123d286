/* What the window asks of the GPU on a large level, and what it leaves out. */
#include <epoxy/gl.h>

#include "driver.h"
#include "render/shadow-map.h"

#define FIELD(size)                                                                                          \
    "{'name': 'Field', 'shape': 'box', 'position': [0, -0.5, 0], 'size': [" size ", 1, " size "]}"

static struct {
    gsize tile_bytes;
    guint triangles, most_instances; /* of geometry, other than for its shadows */
    guint rough_draws, smooth_draws, copies;
} asked;

/* Epoxy calls through a pointer, which its first call replaces with the driver's own function. */
#define SPY(name, parameters, arguments, note)                                                               \
    static __typeof__(epoxy_##name) real_##name;                                                             \
    static void spy_##name parameters                                                                        \
    {                                                                                                        \
        note;                                                                                                \
        epoxy_##name = real_##name;                                                                          \
        epoxy_##name arguments;                                                                              \
        real_##name = epoxy_##name;                                                                          \
        epoxy_##name = spy_##name;                                                                           \
    }
#define START_SPYING(name) (real_##name = epoxy_##name, epoxy_##name = spy_##name)

static void note_draw(GLsizei vertices, GLsizei instances)
{
    GLint viewport[4], samples = 0;
    glGetIntegerv(GL_VIEWPORT, viewport);
    glGetIntegerv(GL_SAMPLES, &samples);
    if (viewport[2] == NS_SHADOW_MAP_SIZE)
        return;
    asked.triangles += vertices / 3 * instances;
    asked.most_instances = MAX(asked.most_instances, (guint)instances);
    ++*(samples > 1 ? &asked.smooth_draws : &asked.rough_draws);
}

SPY(glBufferSubData, (GLenum target, GLintptr offset, GLsizeiptr size, const void *data),
    (target, offset, size, data), asked.tile_bytes += size)
SPY(glDrawArraysInstanced, (GLenum mode, GLint first, GLsizei count, GLsizei instances),
    (mode, first, count, instances), note_draw(count, instances))
SPY(glBlitFramebuffer,
    (GLint x0, GLint y0, GLint x1, GLint y1, GLint to_x0, GLint to_y0, GLint to_x1, GLint to_y1,
     GLbitfield mask, GLenum filter),
    (x0, y0, x1, y1, to_x0, to_y0, to_x1, to_y1, mask, filter), asked.copies++)

static gboolean is_blue(guint32 color)
{
    return (color & 0xFF) > (color >> 16) + 40;
}

/* With the pointer off the viewport, nothing is outlined. */
static void open_and_draw(NsWindow *window, const char *text)
{
    xdo("mousemove 640 5");
    memset(&asked, 0, sizeof asked);
    open_level(window, text);
    wait_until(!ns_viewport_is_behind(ns_window_get_viewport(window)));
}

/* Leaves in `asked` what that one picture took. */
static guint32 look_at(NsWindow *window, NavVec3 point, double distance)
{
    NsCamera camera = ns_camera_default();
    camera.pivot = point;
    camera.pitch = 80;
    camera.distance = distance;
    ns_viewport_set_camera(ns_window_get_viewport(window), &camera);
    memset(&asked, 0, sizeof asked);
    return color_at(window, point);
}

static void test_only_changed_tiles_are_sent(NsWindow *window)
{
    open_and_draw(window, LEVEL("'objects': [" FIELD("250") ", {'name': 'Crate', 'shape': 'box', "
                                                            "'position': [10, 1, 10], 'size': [2, 2, 2]}]"));
    gsize all = asked.tile_bytes;
    asked.tile_bytes = 0;
    move_object(document_of(window), "Crate", ns_vec3(11, 1, 10));
    wait_for_mesh(window);
    wait_until(!ns_viewport_is_behind(ns_window_get_viewport(window)));
    g_assert_cmpuint(asked.tile_bytes, >, 0);
    g_assert_cmpuint(asked.tile_bytes, <, all / 4);
    g_assert_true(is_blue(look_at(window, ns_vec3(9.2, 0, 10.3), 8)));
    g_assert_false(is_blue(look_at(window, ns_vec3(12.2, 0, 10.3), 8)));
    g_assert_cmpuint(asked.tile_bytes, ==, 0);
}

static void test_many_objects(NsWindow *window)
{
    g_autoptr(GString) boxes = g_string_new(NULL);
    for (int i = 0; i < 900; i++)
        g_string_append_printf(boxes, "%s{'name': 'Box %d.', 'shape': 'box', 'position': [%d, 0, %d]}",
                               i ? ", " : "", i, 3 * (i % 30), 3 * (i / 30));
    g_autofree char *text = g_strdup_printf(LEVEL("'objects': [%s]"), boxes->str);
    open_and_draw(window, text);
    look_at(window, ns_vec3(45, 0, 45), 300);
    g_assert_cmpuint(asked.most_instances, ==, 900);
    g_assert_cmpuint(asked.rough_draws + asked.smooth_draws, ==, 1);
    look_at(window, ns_vec3(45, 0, 45), 10);
    g_assert_cmpuint(asked.most_instances, >=, 9);
    g_assert_cmpuint(asked.most_instances, <, 30);

    g_assert_nonnull(find_label("Box 20."));
    g_assert_null(find_widget("NsOutlinerRow", 40));
    select_named(document_of(window), "Box 700.");
    wait_until(find_label("Box 700.") && find_label("Box 699."));
}

static void test_a_large_mesh_is_culled_in_parts(NsWindow *window)
{
    const int quads = 150, side = quads + 1;
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < side * side; i++)
        g_string_append_printf(text, "v %d 0 %d\n", i % side, i / side);
    for (int i = 1; i <= side * quads; i++)
        if (i % side != 0)
            g_string_append_printf(text, "f %d %d %d %d\n", i, i + side, i + side + 1, i + 1);
    write_file("ground.obj", text->str);
    open_and_draw(
        window,
        LEVEL("'objects': [{'name': 'Ground', 'shape': 'mesh', 'file': 'ground.obj', 'static': false}]"));
    look_at(window, ns_vec3(75, 0, 75), 400);
    g_assert_cmpuint(asked.triangles, ==, 2 * quads * quads);
    for (int corner = 0; corner < 4; corner++) {
        look_at(window, ns_vec3(corner & 1 ? 140 : 10, 0, corner & 2 ? 140 : 10), 10);
        g_assert_cmpuint(asked.triangles, >, 100);
        g_assert_cmpuint(asked.triangles, <, quads * quads / 3);
    }
}

/* The field takes far longer to bake than the test waits. */
static void test_tiles_show_before_the_mesh(NsWindow *window)
{
    NsWorkspace *workspace = ns_window_get_workspace(window);
    g_autoptr(NsDocument) document = open_text(LEVEL("'objects': [" FIELD("8000") "]"));
    g_object_set(workspace, "live", FALSE, NULL);
    ns_workspace_set_document(workspace, document, NULL);
    xdo("mousemove 640 5");
    NavVec3 place = {3005, 0, -2001};
    g_assert_false(is_blue(look_at(window, place, 20)));
    g_object_set(workspace, "live", TRUE, NULL);
    wait_until(ns_live_bake_is_view_current(ns_workspace_get_bake(workspace)));
    g_assert_null(ns_live_bake_get_mesh(ns_workspace_get_bake(workspace)));
    g_assert_true(is_blue(color_at(window, place)));
    ns_live_bake_cancel(ns_workspace_get_bake(workspace));
    g_assert_false(is_blue(color_at(window, place)));
}

static void test_the_picture_is_smoothed_and_then_left(NsWindow *window)
{
    open_and_draw(window, LEVEL("'objects': [" FLOOR "]"));
    wait_until(ns_live_report_get_state(ns_workspace_get_report(ns_window_get_workspace(window))) ==
               NS_REPORT_CURRENT);
    look_at(window, ns_vec3(0, 0, 0), 25);
    gtk_gl_area_make_current(GTK_GL_AREA(ns_window_get_viewport(window)));
    gboolean is_software = strstr((const char *)glGetString(GL_RENDERER), "pipe") != NULL;
    g_assert_cmpuint(is_software ? asked.smooth_draws : asked.rough_draws, ==, 0);
    wait_until(asked.smooth_draws > 0);
    asked.copies = 0;
    for (int i = 0; i < 4; i++)
        xdo("sleep 0.1");
    g_assert_cmpuint(asked.copies, ==, 0);
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);
    START_SPYING(glBufferSubData);
    START_SPYING(glDrawArraysInstanced);
    START_SPYING(glBlitFramebuffer);
    driver_add("/drawing/only-changed-tiles-are-sent", test_only_changed_tiles_are_sent);
    driver_add("/drawing/many-objects", test_many_objects);
    driver_add("/drawing/a-large-mesh-is-culled-in-parts", test_a_large_mesh_is_culled_in_parts);
    driver_add("/drawing/the-picture-is-smoothed-and-then-left", test_the_picture_is_smoothed_and_then_left);
    driver_add("/drawing/tiles-show-before-the-mesh", test_tiles_show_before_the_mesh);
    return g_test_run();
}
