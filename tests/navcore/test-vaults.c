/* Vaults obey their limits as the designer built them, wherever the level stands. */
#include "../rounds.h"
#include "play.h"

static const NavVec3 WEST = {-4, 0, 0}, EAST = {4, 0, 0};

static void add_fence(Scene *scene, double height, double depth)
{
    scene_add_box(scene, xyz(-8, -0.2, -4), xyz(8, 0, 4));
    scene_add_box(scene, xyz(0, 0, -4), xyz(depth, height, 4));
}

/* Posts and two rails, along Z at x = 0. */
static void add_railing(Scene *scene, double y, double post_height)
{
    for (int z = -4; z <= 4; z++)
        scene_add_box(scene, xyz(-0.04, y, z - 0.04), xyz(0.04, y + post_height, z + 0.04));
    for (int rail = 1; rail <= 2; rail++)
        scene_add_box(scene, xyz(-0.025, y + 0.5 * rail - 0.05, -4), xyz(0.025, y + 0.5 * rail, 4));
}

static void add_window(Scene *scene, double z, double width, double opening)
{
    add_fence(scene, 0.9, 0.2);
    scene_add_box(scene, xyz(0, 0.9, -4), xyz(0.2, 4, z - width / 2));
    scene_add_box(scene, xyz(0, 0.9, z + width / 2), xyz(0.2, 4, 4));
    scene_add_box(scene, xyz(0, 0.9 + opening, z - width / 2), xyz(0.2, 4, z + width / 2));
}

static bool bake_connects(Scene *scene, NavVec3 from, NavVec3 to)
{
    scene_bake(scene);
    g_assert_true(scene_is_walkable(scene, from) && scene_is_walkable(scene, to));
    return scene_connects(scene, from, to);
}

static void assert_limit(Scene *scene, double *limit, double value, double shut, NavVec3 from, NavVec3 to)
{
    *limit = shut;
    g_assert_false(bake_connects(scene, from, to));
    *limit = value;
    g_assert_true(bake_connects(scene, from, to));
}

/* A post on a seam may part a segment link in two. */
static const NavLink *first_vault(const Scene *scene, size_t most)
{
    g_assert_cmpuint(nav_mesh_link_count(scene->mesh), <=, most);
    const NavLink *link = nav_mesh_link(scene->mesh, 0);
    g_assert_cmpuint(link->kind, ==, NAV_LINK_VAULT);
    g_assert_cmpuint(link->motion, ==, NAV_MOTION_VAULT);
    g_assert_cmpint(nav_link_check(link, NULL), ==, NAV_OK);
    return link;
}

static void test_fence(Scene *scene)
{
    add_fence(scene, 1.1, 0.7);
    for (int i = 1; i <= 3; i++) {
        scene->settings.radius = 0.1 * i * i;
        assert_limit(scene, &scene->settings.vault_height, 1.1, 1.095, WEST, EAST);
        assert_limit(scene, &scene->settings.vault_depth, 0.7, 0.695, EAST, WEST);
        if (i == 1)
            continue; /* so thin an agent can also stand on the fence */
        const NavLink *link = first_vault(scene, 1);
        g_assert_cmpuint(link->flags, ==, 0);
        g_assert_cmpfloat(plan_distance(link->start[0], link->start[1]), >, 8 - 3.5 * scene->settings.radius);
    }
}

static void test_feet_clear_the_top(Scene *scene)
{
    add_fence(scene, 1, 1);
    scene->settings.vault_height = 1;
    scene->settings.radius = 0.15;
    scene->settings.min_region_area = 10;
    scene_bake(scene);
    const NavLink *link = first_vault(scene, 1);
    NavVec3 before = link->start[0];
    for (int i = 1; i <= 200; i++) {
        NavVec3 feet = nav_link_point(link, link->start[0], link->end[0], i / 200.0);
        NavVec3 local = scene_to_local(scene, feet);
        g_assert_true(local.x < 0 || local.x > 1 || local.y >= 1);
        g_assert_cmpfloat(hypot(plan_distance(before, feet), feet.y - before.y), <, 0.04);
        before = feet;
    }
}

static void test_railing(Scene *scene)
{
    scene_add_box(scene, xyz(-8, -0.2, -4), xyz(8, 0, 4));
    add_railing(scene, 0, 1.05);
    assert_limit(scene, &scene->settings.vault_height, 1.05, 1.04, WEST, EAST);
    g_assert_cmpfloat(first_vault(scene, 2)->apex, >=, 1.05);
}

static void test_skirting_board(Scene *scene)
{
    add_fence(scene, 1, 0.1);
    scene_add_box(scene, xyz(-0.03, 0, -4), xyz(0.13, 0.15, 4));
    assert_limit(scene, &scene->settings.vault_height, 1, 0.99, WEST, EAST);
}

static void test_balcony(Scene *scene)
{
    const NavVec3 above = {-4, 3, 0};
    scene_add_box(scene, xyz(-8, -0.2, -4), xyz(8, 0, 4));
    scene_add_box(scene, xyz(-8, 2.8, -4), xyz(0.2, 3, 4));
    add_railing(scene, 3, 1);
    scene->settings.vault_height = 1;
    assert_limit(scene, &scene->settings.drop_height, 3, 2.99, above, EAST);
    g_assert_false(scene_connects(scene, EAST, above));
    g_assert_cmpuint(first_vault(scene, 2)->flags, ==, NAV_LINK_ONE_WAY);
}

static void test_terrace(Scene *scene)
{
    const NavVec3 terrace = {4, 0.5, 0};
    add_fence(scene, 1.4, 0.1);
    scene_add_box(scene, xyz(0.1, 0, -4), xyz(8, 0.5, 4));
    scene->settings.vault_height = 1;
    assert_limit(scene, &scene->settings.drop_height, 0.5, 0, terrace, WEST);
    scene->settings.drop_height = 0;
    assert_limit(scene, &scene->settings.vault_height, 1.4, 1.39, WEST, terrace);
    g_assert_true(scene_connects(scene, terrace, WEST));
}

static void test_fence_up_a_slope(Scene *scene)
{
    scene_add_ramp(scene, xyz(-6, 0, -4), xyz(6, 4, 4));
    const NavVec3 corners[] = {{-6, -1, 0}, {6, 3, 0}, {6, 5, 0}, {-6, 1, 0}};
    scene_add_triangles(scene, corners, 4, (const uint32_t[]){0, 1, 2, 0, 2, 3}, 2);
    assert_limit(scene, &scene->settings.vault_height, 1, 0.99, xyz(0, 2, -2), xyz(0, 2, 2));
    g_assert_cmpuint(nav_mesh_link_count(scene->mesh), <=, 2);
}

static void test_window(Scene *scene)
{
    add_window(scene, 0.37, 1.03, 1.2);
    scene->settings.vault_height = 0.9;
    g_assert_false(bake_connects(scene, WEST, EAST));
    assert_limit(scene, &scene->settings.crouch_height, 1.2, 1.205, WEST, EAST);
    g_assert_cmpuint(first_vault(scene, 1)->flags, ==, NAV_LINK_CROUCHED);
    assert_limit(scene, &scene->settings.radius, 0.51, 0.52, WEST, EAST);
    scene->settings.crouch_height = 0;
    assert_limit(scene, &scene->settings.height, 1.2, 1.205, WEST, EAST);
}

static void test_no_room_beyond(Scene *scene)
{
    add_fence(scene, 1, 0.1);
    scene_add_box(scene, xyz(0.1, 2.2, -4), xyz(2, 4, 4));
    scene->settings.vault_height = 1;
    g_assert_false(bake_connects(scene, WEST, EAST));
    assert_limit(scene, &scene->settings.crouch_height, 1.2, 1.21, WEST, EAST);
}

static void test_none_where_walking_is_as_short(Scene *scene)
{
    scene_add_yard(scene, 6);
    scene_add_box(scene, xyz(0, 0, 0), xyz(0.8, 0.8, 0.8));
    scene->settings.vault_height = 1;
    scene_bake(scene);
    g_assert_cmpuint(nav_mesh_link_count(scene->mesh), ==, 0);
}

static void test_object_without_links(Scene *scene)
{
    add_fence(scene, 1, 0.1);
    scene_last_object(scene)->flags |= NAV_OBJECT_NO_LINKS;
    scene->settings.vault_height = 1;
    g_assert_false(bake_connects(scene, WEST, EAST));
}

static void test_mantle(Scene *scene)
{
    scene_add_ledge(scene, 1.5);
    scene->settings.jump_height = 1.5;
    scene_bake(scene);
    const NavLink *link = nav_mesh_link(scene->mesh, 0);
    g_assert_cmpuint(link->flags, ==, NAV_LINK_ONE_WAY | NAV_LINK_MANTLE);
    for (int i = 0; i <= 100; i++) {
        NavVec3 feet = scene_to_local(scene, nav_link_point(link, link->start[0], link->end[0], i / 100.0));
        g_assert_cmpfloat(feet.y, <, 1.501);
        g_assert_true(feet.x < -0.5 || feet.y > 1.499);
    }
}

static void test_agents_share_a_window(Scene *scene)
{
    add_window(scene, 0, 1.4, 1.2);
    scene->settings.vault_height = 1;
    scene->settings.crouch_height = 1.1;
    g_autoptr(Play) play = play_new(scene);
    for (int i = 0; i < 4; i++) {
        double x = i % 2 ? 5 : -5, z = 1.5 * i - 2;
        play_add(play, play_walker(play, xyz(x, 0, z), xyz(-x, 0, z)));
    }
    while (play_goes_on(play, 30)) {
        for (uint64_t id = 1; id <= 4; id++) {
            NavVec3 feet = play_position(play, id);
            if (fabs(feet.x - 0.1) > 0.15)
                continue;
            g_assert_cmpuint(play_state(play, id)->locomotion, ==, NAV_LOCOMOTION_VAULT);
            g_assert_true(feet.y >= 0.9 && feet.y + play_state(play, id)->height <= 2.1 &&
                          fabs(feet.z) < 0.21);
        }
    }
    play_assert_arrived(play, 0.6);
}

static void test_seconds(Scene *scene)
{
    add_fence(scene, 1, 0.5);
    scene->settings.vault_height = 1;
    g_autoptr(Play) play = play_new(scene);
    uint64_t id = play_add(play, play_walker(play, WEST, xyz(3, 0, 3)));
    while (!(play_state(play, id)->flags & NAV_AGENT_ARRIVED))
        g_assert_true(play_goes_on(play, 10));
    g_autoptr(NavPath) path = scene_find_path(scene, WEST, xyz(3, 0, 3));
    g_assert_cmpfloat_with_epsilon(nav_path_seconds(path, scene->query, NULL), play->seconds,
                                   0.05 * play->seconds);
}

/* Sweeps a slightly smaller body over each vault, between the lanes that the bake tried. Gives their number.
 */
static size_t sweep_vaults(const Scene *scene)
{
    size_t count = 0;
    for (size_t i = 0; i < nav_mesh_link_count(scene->mesh); i++) {
        const NavLink *link = nav_mesh_link(scene->mesh, i);
        double height =
            link->flags & NAV_LINK_CROUCHED ? scene->settings.crouch_height : scene->settings.height;
        count += link->kind == NAV_LINK_VAULT;
        for (int lane = 0; lane <= 23 && link->kind == NAV_LINK_VAULT; lane++) {
            NavPoint ends[2];
            for (int k = 0; k < 2; k++) {
                const NavVec3 *line = k ? link->end : link->start;
                double t = lane / 23.0;
                NavVec3 at =
                    xyz(line[0].x + (line[1].x - line[0].x) * t, line[0].y + (line[1].y - line[0].y) * t,
                        line[0].z + (line[1].z - line[0].z) * t);
                g_assert_true(nav_query_height(scene->query, at, 0.5, &ends[k]) ||
                              nav_query_nearest(scene->query, at, 0.5, &ends[k]));
            }
            double top = fmax(ends[0].position.y, ends[1].position.y) + link->apex + 0.03;
            ends[0].position.y = ends[1].position.y = top;
            g_assert_false(nav_mesh_sweep_cylinder(scene->mesh, ends[0].position, ends[1].position,
                                                   0.85 * scene->settings.radius, height - 0.08, NULL));
        }
    }
    return count;
}

static void test_sliders(void)
{
    NavBakeOptions options = nav_bake_options_defaults();
    options.cache_budget = 64 << 20;
    size_t vaults = 0;
    for (guint32 seed = 1; seed <= (guint32)count_rounds(1, 2, 20); seed++) {
        g_autoptr(Scene) scene = scene_new_linked(seed);
        for (int i = 0; i < 4; i++)
            scene_add_box(scene, xyz(4 * i - 7, 0, -9), xyz(4.2 * i - 6.9, 0.7 + 0.2 * i, 9));
        g_autoptr(NavBaker) baker = scene_fill_baker(scene);
        for (int i = 0; i < 5; i++) {
            scene->settings.vault_height = (double[]){0.8, 1.4, 0, 1.1, 2.5}[i];
            scene->settings.vault_depth = (double[]){1, 0.4, 0.4, 3, 1}[i];
            scene->settings.crouch_height = i > 2;
            scene_assert_bakes_as_fresh(scene, baker, &options);
        }
        scene_bake(scene);
        vaults += sweep_vaults(scene);
    }
    g_assert_cmpuint(vaults, >, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_placed_test("/vaults/fence", test_fence);
    add_placed_test("/vaults/feet-clear-the-top", test_feet_clear_the_top);
    add_placed_test("/vaults/railing", test_railing);
    add_placed_test("/vaults/skirting-board", test_skirting_board);
    add_placed_test("/vaults/balcony", test_balcony);
    add_placed_test("/vaults/terrace", test_terrace);
    add_placed_test("/vaults/fence-up-a-slope", test_fence_up_a_slope);
    add_placed_test("/vaults/window", test_window);
    add_placed_test("/vaults/no-room-beyond", test_no_room_beyond);
    add_placed_test("/vaults/none-where-walking-is-as-short", test_none_where_walking_is_as_short);
    add_placed_test("/vaults/object-without-links", test_object_without_links);
    add_placed_test("/vaults/mantle", test_mantle);
    add_placed_test("/vaults/agents-share-a-window", test_agents_share_a_window);
    add_placed_test("/vaults/seconds", test_seconds);
    g_test_add_func("/vaults/sliders", test_sliders);
    return g_test_run();
}
