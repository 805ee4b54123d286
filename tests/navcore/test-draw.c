#include "scene.h"

static double plan_area(const NavDrawVertex *corners)
{
    double ax = (double)corners[1].x - corners[0].x, az = (double)corners[1].z - corners[0].z;
    double bx = (double)corners[2].x - corners[0].x, bz = (double)corners[2].z - corners[0].z;
    return (az * bx - ax * bz) / 2;
}

static void test_ground_and_border(void)
{
    g_autoptr(Scene) scene = scene_new((Placement){.yaw = 37});
    scene->area = 5;
    scene_add_box(scene, xyz(-20, -1, -15), xyz(20, 0, 15));
    scene_bake(scene);
    double area = 0, length = 0;
    for (size_t i = 0; i < nav_mesh_tile_count(scene->mesh); i++) {
        const NavTile *tile = nav_mesh_tile(scene->mesh, i);
        NavDrawVertex vertices[300];
        size_t count = nav_tile_draw_ground(tile, vertices, G_N_ELEMENTS(vertices));
        g_assert_cmpuint(count, <=, G_N_ELEMENTS(vertices));
        for (size_t k = 0; k < count; k += 3) {
            g_assert_cmpuint(vertices[k].area, ==, 5);
            area += plan_area(&vertices[k]);
        }
        count = nav_tile_draw_border(tile, vertices, G_N_ELEMENTS(vertices));
        g_assert_cmpuint(count, <=, G_N_ELEMENTS(vertices));
        for (size_t k = 0; k < count; k += 2)
            length += hypotf(vertices[k].x - vertices[k + 1].x, vertices[k].z - vertices[k + 1].z);
    }
    g_assert_cmpfloat_with_epsilon(area, nav_mesh_area(scene->mesh), 0.01);
    g_assert_cmpfloat_with_epsilon(length, 2 * (39 + 29), 0.1);
}

static void test_links(void)
{
    g_autoptr(Scene) scene = scene_new((Placement){0});
    scene_add_box(scene, xyz(-9, -1, -9), xyz(9, 0, 9));
    scene_add_link(scene, xyz(-2, 0, 0), xyz(2, 0, 0), 1)->apex = 1;
    scene_add_link(scene, xyz(0, 0, 0), xyz(0, 30, 0), 1);
    scene_bake(scene);
    size_t count = nav_mesh_draw_links(scene->mesh, NULL, 0);
    g_autofree NavDrawVertex *vertices = g_new0(NavDrawVertex, count);
    g_assert_cmpuint(nav_mesh_draw_links(scene->mesh, vertices, count - 1), ==, count);
    g_assert_cmpfloat(vertices[count - 1].x, ==, 0);
    float top = 0;
    for (size_t i = 0; i < count; i++)
        top = MAX(top, vertices[i].y);
    g_assert_cmpfloat_with_epsilon(top, 1, 0.05);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/draw/ground-and-border", test_ground_and_border);
    g_test_add_func("/draw/links", test_links);
    return g_test_run();
}
