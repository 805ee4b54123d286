/* Generated links obey their limits as the designer built them, wherever the level stands. */
#include "scene.h"

static const NavVec3 WEST = {-4, 0, 0};

/* Ground, and on its east half a block. Gives a point on top. */
static NavVec3 add_ledge(Scene *scene, double height)
{
    scene_add_box(scene, xyz(-12, -0.2, -4), xyz(12, 0, 4));
    scene_add_box(scene, xyz(0, 0, -4), xyz(12, height, 4));
    return xyz(6, height, 0);
}

/* Gives a point on the east side. */
static NavVec3 add_gap(Scene *scene, double width, double rise)
{
    scene_add_box(scene, xyz(-8, -0.2, -4), xyz(0, 0, 4));
    scene_add_box(scene, xyz(width, rise - 0.2, -4), xyz(width + 8, rise, 4));
    return xyz(width + 4, rise, 0);
}

static bool bake_connects(Scene *scene, NavVec3 from, NavVec3 to)
{
    scene_bake(scene);
    g_assert_true(scene_is_walkable(scene, from) && scene_is_walkable(scene, to));
    return scene_connects(scene, from, to);
}

static void assert_limit(Scene *scene, double *limit, double value, NavVec3 from, NavVec3 to)
{
    *limit = value - 0.01;
    g_assert_false(bake_connects(scene, from, to));
    *limit = value;
    g_assert_true(bake_connects(scene, from, to));
}

static const NavLink *only_link(const Scene *scene)
{
    g_assert_cmpuint(nav_mesh_link_count(scene->mesh), ==, 1);
    return nav_mesh_link(scene->mesh, 0);
}

static void test_drop(Scene *scene)
{
    NavVec3 top = add_ledge(scene, 3);
    for (int i = 1; i <= 4; i++) {
        scene->settings.radius = 0.1 * i * i;
        scene->settings.jump_apex = 0.4 * (i - 1);
        assert_limit(scene, &scene->settings.drop_height, 3, top, WEST);
        g_assert_false(scene_connects(scene, WEST, top));
        const NavLink *link = only_link(scene);
        g_assert_cmpuint(link->kind, ==, NAV_LINK_DROP);
        g_assert_cmpuint(link->area, ==, NAV_AREA_JUMP);
        g_assert_cmpfloat(link->apex, ==, 0);
        g_assert_cmpint(nav_link_check(link, NULL), ==, NAV_OK);
        g_assert_cmpfloat(plan_distance(link->start[0], link->start[1]), >, 8 - 3.5 * scene->settings.radius);
    }
}

static void test_long_drop(Scene *scene)
{
    NavVec3 top = add_ledge(scene, 100);
    scene->settings.jump_distance = scene->settings.jump_height = 100;
    assert_limit(scene, &scene->settings.drop_height, 100, top, WEST);
}

static void test_jump(Scene *scene)
{
    NavVec3 east = add_gap(scene, 1.8, 0);
    for (int i = 1; i <= 4; i++) {
        scene->settings.radius = 0.1 * i * i;
        scene->settings.jump_apex = 0.4 * (i - 1);
        assert_limit(scene, &scene->settings.jump_distance, 1.8, WEST, east);
        g_assert_true(scene_connects(scene, east, WEST));
        g_assert_cmpuint(only_link(scene)->kind, ==, NAV_LINK_JUMP);
    }
}

static void test_narrow_gap(Scene *scene)
{
    assert_limit(scene, &scene->settings.jump_distance, 0.08, WEST, add_gap(scene, 0.08, 0.3));
}

static void test_jump_up(Scene *scene)
{
    NavVec3 top = add_ledge(scene, 1);
    for (int i = 0; i < 2; i++) {
        scene->settings.jump_apex = 0.4 * i;
        assert_limit(scene, &scene->settings.jump_height, 1, WEST, top);
        g_assert_false(scene_connects(scene, top, WEST));
        g_assert_cmpuint(only_link(scene)->kind, ==, NAV_LINK_JUMP);
    }
}

static void test_gap_and_rise(Scene *scene)
{
    NavVec3 east = add_gap(scene, 1, 1.5);
    scene->settings.jump_distance = 1;
    assert_limit(scene, &scene->settings.drop_height, 1.5, east, WEST);
    g_assert_cmpuint(only_link(scene)->kind, ==, NAV_LINK_JUMP);
    assert_limit(scene, &scene->settings.jump_height, 1.5, WEST, east);
    assert_limit(scene, &scene->settings.jump_distance, 1, east, WEST);
}

static void test_leaning_cliff(Scene *scene)
{
    NavVec3 top = add_ledge(scene, 3);
    scene_add_ramp(scene, xyz(-1, 0, -4), xyz(0, 3, 4));
    assert_limit(scene, &scene->settings.drop_height, 3, top, WEST);
    g_assert_cmpuint(only_link(scene)->kind, ==, NAV_LINK_DROP);
}

static void test_corner_to_corner(Scene *scene)
{
    scene_add_box(scene, xyz(-8, -0.2, -4), xyz(0, 0, 4));
    scene_add_box(scene, xyz(1.6, -0.2, 5.2), xyz(6, 0, 9));
    assert_limit(scene, &scene->settings.jump_distance, 2, WEST, xyz(4, 0, 7));
    g_assert_true(scene_connects(scene, xyz(4, 0, 7), WEST));
}

static void test_turned_platform(Scene *scene)
{
    Placement own = scene->placement;
    for (int turn = 5; turn < 90; turn += 10) {
        g_array_set_size(scene->objects, 0);
        scene_add_box(scene, xyz(-8, -0.2, -4), xyz(0, 0, 4));
        scene->placement = (Placement){own.yaw + turn, scene_to_world(scene, xyz(1.5, 0, 0))};
        scene_add_box(scene, xyz(0, 0, 0), xyz(1.6, turn % 3 * 0.3 + 0.1, 1.6));
        NavVec3 top = scene_to_world(scene, xyz(0.8, turn % 3 * 0.3 + 0.1, 0.8));
        scene->placement = own;
        scene->settings.min_region_area = 0;
        scene->settings.jump_height = scene->settings.drop_height = 1;
        assert_limit(scene, &scene->settings.jump_distance, 1.5, WEST, scene_to_local(scene, top));
        g_assert_true(scene_connects(scene, scene_to_local(scene, top), WEST));
    }
}

static void test_one_link_across_tiles(Scene *scene)
{
    scene_add_box(scene, xyz(-8, -0.2, -50), xyz(0, 0, 50));
    scene_add_box(scene, xyz(1.5, -0.2, -50), xyz(8, 0, 50));
    scene->settings.jump_distance = 2;
    scene_bake(scene);
    g_assert_cmpfloat(plan_distance(only_link(scene)->end[0], only_link(scene)->end[1]), >, 97);
}

/* Each radius has its own cell size, and so rounds the seams differently. */
static void test_one_link_at_any_seam(Scene *scene)
{
    add_ledge(scene, 3);
    scene->settings.drop_height = 3;
    for (int i = 2; i <= 12; i++) {
        scene->settings.radius = 0.1 * i;
        scene_bake(scene);
        g_assert_cmpuint(nav_mesh_link_count(scene->mesh), ==, 1);
    }
}

static void test_blocked(Scene *scene)
{
    static const NavVec3 obstacles[][2] = {{{0.7, -1, -9}, {0.71, 4, 9}},
                                           {{0.2, 1.5, -9}, {1.3, 6, 9}},
                                           {{-0.1, 0, -4}, {0, 0.6, 4}},
                                           {{-8, 2.38, -9}, {9, 2.5, 9}},
                                           {{0.7, 1, -9}, {0.71, 1.01, 9}}};
    NavVec3 east = add_gap(scene, 1.5, 0);
    scene->settings.jump_distance = 2;
    for (size_t i = 0; i < G_N_ELEMENTS(obstacles); i++) {
        g_array_set_size(scene->objects, 2);
        scene_add_box(scene, obstacles[i][0], obstacles[i][1]);
        g_assert_false(bake_connects(scene, WEST, east));
    }
}

static void test_low_ceiling(Scene *scene)
{
    NavVec3 east = add_gap(scene, 1.5, 0);
    scene_add_box(scene, xyz(-8, 2.2, -9), xyz(9, 2.5, 9));
    scene->settings.jump_distance = 2.15;
    g_assert_true(bake_connects(scene, WEST, east));
    g_assert_cmpfloat(only_link(scene)->apex, ==, 0.2);
    /* Half the apex carries the body only 71% as far. */
    scene->settings.jump_distance = 2.1;
    g_assert_false(bake_connects(scene, WEST, east));
    scene->settings.jump_apex = 0.2;
    g_assert_true(bake_connects(scene, WEST, east));
    /* And a fifth of it, 45%. */
    scene->settings.jump_apex = 0.8;
    assert_limit(scene, &scene->settings.jump_distance, 3.36, WEST, east);
    g_assert_cmpfloat_with_epsilon(only_link(scene)->apex, 0.16, 1e-9);
}

static void test_drop_through_a_door(Scene *scene)
{
    NavVec3 top = add_ledge(scene, 3);
    scene_add_box(scene, xyz(0, 3, -4), xyz(0.2, 7, -0.7));
    scene_add_box(scene, xyz(0, 3, 0.7), xyz(0.2, 7, 4));
    scene_add_box(scene, xyz(0, 5.03, -1), xyz(0.2, 7, 1));
    scene->settings.drop_height = 3;
    g_assert_true(bake_connects(scene, top, WEST));
    g_assert_cmpfloat(only_link(scene)->apex, ==, 0);
}

static void test_railing(Scene *scene)
{
    NavVec3 top = add_ledge(scene, 3);
    scene_add_box(scene, xyz(0, 3, -4), xyz(0.1, 4.1, 1));
    scene_add_box(scene, xyz(0, 3, 1.9), xyz(0.1, 4.1, 4));
    scene->settings.drop_height = 4;
    g_assert_false(bake_connects(scene, top, WEST));
    scene->settings.jump_apex = 1.6;
    g_assert_true(bake_connects(scene, top, WEST));
    scene->settings.jump_apex = 0.4;
    g_array_set_size(scene->objects, 3);
    scene_add_box(scene, xyz(0, 3, 2.3), xyz(0.1, 4.1, 4));
    g_assert_true(bake_connects(scene, top, WEST));
}

static void test_object_rules(Scene *scene)
{
    NavVec3 top = add_ledge(scene, 3);
    NavObject *block = scene_last_object(scene), *ground = block - 1;
    assert_limit(scene, &block->drop_height, 3, top, WEST);
    block->jump_height = 5;
    assert_limit(scene, &ground->jump_height, 3, WEST, top);
    scene->settings.drop_height = 4;
    block->drop_height = 0;
    g_assert_false(bake_connects(scene, top, WEST));
    block->drop_height = -1;
    block->flags = NAV_OBJECT_NO_LINKS;
    g_assert_false(bake_connects(scene, top, WEST));
    g_assert_true(scene_connects(scene, WEST, top));
}

static void test_none_where_walking_is_as_short(Scene *scene)
{
    /* Round a small hole, and beside a low ramp. */
    scene_add_box(scene, xyz(-8, -0.2, -6), xyz(0, 0, 6));
    scene_add_box(scene, xyz(0, -0.2, 1), xyz(1, 0, 6));
    scene_add_box(scene, xyz(0, -0.2, -6), xyz(1, 0, 0));
    scene_add_box(scene, xyz(1, -0.2, -6), xyz(8, 0, 6));
    scene_add_ramp(scene, xyz(-6, 0, -2), xyz(-3, 0.45, -0.5));
    scene->settings.jump_distance = scene->settings.drop_height = 2;
    scene_bake(scene);
    g_assert_cmpuint(nav_mesh_link_count(scene->mesh), ==, 0);
}

static NavVec3 middle_of(const Scene *scene, const NavVec3 line[2])
{
    return scene_to_local(
        scene, xyz((line[0].x + line[1].x) / 2, (line[0].y + line[1].y) / 2, (line[0].z + line[1].z) / 2));
}

/* Bakes a flight that rises 3 m to a platform at X = 0. With no steps it is a ramp. */
static void bake_flight(Scene *scene, double run, int steps)
{
    g_array_set_size(scene->objects, 0);
    scene_add_box(scene, xyz(-16, -0.2, -6), xyz(10, 0, 6));
    scene_add_box(scene, xyz(0, 0, -1.5), xyz(6, 3, 1.5));
    if (steps > 0)
        scene_add_stairs(scene, xyz(-run, 0, -1.5), xyz(0, 3, 1.5), steps);
    else
        scene_add_ramp(scene, xyz(-run, 0, -1.5), xyz(0, 3, 1.5));
    scene->settings.drop_height = 4;
    scene_bake(scene);
}

static void test_stairs_and_ramps(Scene *scene)
{
    static const struct {
        double run;
        int steps;
    } flights[] = {{6, 0}, {12, 0}, {5, 17}, {8, 20}, {9, 12}};
    for (size_t i = 0; i < G_N_ELEMENTS(flights); i++) {
        bake_flight(scene, flights[i].run, flights[i].steps);
        /* One on each side of the flight, and three round the platform. */
        g_assert_cmpuint(nav_mesh_link_count(scene->mesh), ==, 5);
        int beside_flight = 0;
        for (size_t k = 0; k < 5; k++) {
            const NavVec3 *start = nav_mesh_link(scene->mesh, k)->start;
            bool is_beside = middle_of(scene, start).x < 0;
            beside_flight += is_beside;
            if (is_beside)
                g_assert_cmpfloat(plan_distance(start[0], start[1]), >, flights[i].run / 4);
            else
                g_assert_cmpfloat_with_epsilon(start[0].y, start[1].y, 0.1);
        }
        g_assert_cmpint(beside_flight, ==, 2);
    }
}

/* Only the foot of the flight is low enough to jump up, and there walking is nearly as short. */
static void test_none_that_saves_little(Scene *scene)
{
    scene->settings.jump_height = 1.5;
    bake_flight(scene, 5, 17);
    g_assert_cmpuint(nav_mesh_link_count(scene->mesh), ==, 5);
    for (size_t i = 0; i < 5; i++)
        g_assert_cmpuint(nav_mesh_link(scene->mesh, i)->kind, ==, NAV_LINK_DROP);
}

static void suppress(Scene *scene, const NavLink *link)
{
    scene_add_link(scene, middle_of(scene, link->start), middle_of(scene, link->end),
                   plan_distance(link->start[0], link->start[1]))
        ->flags = link->flags | NAV_LINK_OFF | NAV_LINK_REPLACES_GENERATED;
}

static void test_suppress(Scene *scene)
{
    NavVec3 top = add_ledge(scene, 3);
    scene_add_box(scene, xyz(0, 5.8, -4), xyz(12, 6, 4));
    scene->settings.drop_height = 3;
    scene_bake(scene);
    suppress(scene, only_link(scene));
    scene->settings.jump_height = scene->settings.drop_height = 6;
    scene->settings.jump_apex = 0.1;
    scene->settings.radius = 0.4;
    g_assert_false(bake_connects(scene, top, WEST));
    g_assert_true(scene_connects(scene, WEST, top));
    g_assert_true(scene_connects(scene, xyz(6, 6, 0), WEST));
}

static void test_replace_a_part(Scene *scene)
{
    add_gap(scene, 1.5, 0);
    scene->settings.jump_distance = 2;
    scene_add_link(scene, xyz(2.2, 0, 0), xyz(-0.7, 0, 0), 2)->flags = NAV_LINK_REPLACES_GENERATED;
    scene_bake(scene);
    g_assert_cmpuint(nav_mesh_link_count(scene->mesh), ==, 3);
    for (size_t i = 1; i < 3; i++)
        for (int k = 0; k < 2; k++)
            g_assert_cmpfloat(fabs(scene_to_local(scene, nav_mesh_link(scene->mesh, i)->start[k]).z), >, 1);
}

static void test_any_link_can_be_suppressed(void)
{
    for (guint32 seed = 1; seed <= 8; seed++) {
        g_autoptr(Scene) scene = scene_new_random(seed);
        scene->settings.drop_height = scene->settings.jump_distance = 3;
        scene->settings.jump_height = 1.5;
        scene_bake(scene);
        size_t count = nav_mesh_link_count(scene->mesh);
        for (size_t i = 0; i < count; i++)
            suppress(scene, nav_mesh_link(scene->mesh, i));
        scene_bake(scene);
        g_assert_cmpuint(nav_mesh_link_count(scene->mesh), ==, count);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_placed_test("/generated-links/drop", test_drop);
    add_placed_test("/generated-links/long-drop", test_long_drop);
    add_placed_test("/generated-links/jump", test_jump);
    add_placed_test("/generated-links/narrow-gap", test_narrow_gap);
    add_placed_test("/generated-links/jump-up", test_jump_up);
    add_placed_test("/generated-links/gap-and-rise", test_gap_and_rise);
    add_placed_test("/generated-links/leaning-cliff", test_leaning_cliff);
    add_placed_test("/generated-links/corner-to-corner", test_corner_to_corner);
    add_placed_test("/generated-links/turned-platform", test_turned_platform);
    add_placed_test("/generated-links/one-link-across-tiles", test_one_link_across_tiles);
    add_placed_test("/generated-links/one-link-at-any-seam", test_one_link_at_any_seam);
    add_placed_test("/generated-links/blocked", test_blocked);
    add_placed_test("/generated-links/low-ceiling", test_low_ceiling);
    add_placed_test("/generated-links/drop-through-a-door", test_drop_through_a_door);
    add_placed_test("/generated-links/railing", test_railing);
    add_placed_test("/generated-links/object-rules", test_object_rules);
    add_placed_test("/generated-links/none-where-walking-is-as-short", test_none_where_walking_is_as_short);
    add_placed_test("/generated-links/stairs-and-ramps", test_stairs_and_ramps);
    add_placed_test("/generated-links/none-that-saves-little", test_none_that_saves_little);
    add_placed_test("/generated-links/suppress", test_suppress);
    add_placed_test("/generated-links/replace-a-part", test_replace_a_part);
    g_test_add_func("/generated-links/any-link-can-be-suppressed", test_any_link_can_be_suppressed);
    return g_test_run();
}
