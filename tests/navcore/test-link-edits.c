/* An edit makes links again only near itself, and keeps the rest with their entrances. Whatever it touches,
 * the mesh is that of a fresh bake. */
#include "mesh/mesh.h"
#include "rounds.h"
#include "scene.h"

enum {
    LEDGE_BLOCKS = 6, /* the first objects */
    EDITS = 12
};

static void assert_same_entrance(const NavEntrance *a, const NavEntrance *b)
{
    g_assert_cmpmem(a->places, sizeof a->places, b->places, sizeof b->places);
    g_assert_cmpmem(a->t_range, sizeof a->t_range, b->t_range, sizeof b->t_range);
    g_assert_true(a->link == b->link && a->span == b->span && a->polygon == b->polygon &&
                  a->is_reversed == b->is_reversed);
}

static void assert_as_fresh(const Scene *scene, NavBaker *baker)
{
    g_autoptr(NavBaker) new_baker = scene_fill_baker(scene);
    g_autoptr(NavMesh) mesh = bake_or_fail(baker, &scene->settings, NULL);
    g_autoptr(NavMesh) fresh = bake_or_fail(new_baker, &scene->settings, NULL);
    g_assert_cmpuint(nav_mesh_link_count(fresh), >, scene->links->len);
    assert_same_bytes(mesh, fresh);
    for (size_t i = 0; i < mesh->tile_count; i++) {
        const NavMeshTile *tile = &mesh->tiles[i], *expected = &fresh->tiles[i];
        g_assert_cmpuint(nav_entrance_count(tile), ==, nav_entrance_count(expected));
        for (uint32_t k = 0; k < nav_entrance_count(tile); k++)
            assert_same_entrance(&tile->entrances.items[k], &expected->entrances.items[k]);
        for (size_t k = 0; tile->entrances.items && k < tile->tile->data.polygons.count; k++)
            g_assert_cmpuint(tile->entrances.firsts[k], ==, expected->entrances.firsts[k]);
    }
}

static NavVec3 draw_place(GRand *random)
{
    double x = g_rand_double_range(random, -4, 4);
    return xyz(x, 0, g_rand_double_range(random, -60, 60));
}

/* A ledge many tiles long, so that one segment link is changed by an edit far from its first tile, and
 * crates. */
static void build_quay(Scene *scene, GRand *random)
{
    for (int i = 0; i < LEDGE_BLOCKS; i++)
        scene_add_box(scene, xyz(0, 0, 20 * i - 60), xyz(30, 2, 20 * i - 40));
    scene_add_box(scene, xyz(-8, -1, -60), xyz(0, 0, 60));
    for (int i = 0; i < 6; i++) {
        NavVec3 at = draw_place(random);
        scene_add_box(scene, at, xyz(at.x + 2.5, g_rand_double_range(random, 0.6, 3), at.z + 2.5));
    }
    scene->settings.drop_height = 3;
    scene->settings.jump_distance = 2;
    scene->settings.jump_height = 1;
}

static void move_object(Scene *scene, NavBaker *baker, guint index, int axis, double by)
{
    scene_object(scene, index)->transform[axis][3] += by;
    g_assert_cmpint(nav_baker_set_object(baker, index, scene_object(scene, index), NULL), ==, NAV_OK);
}

static void edit(Scene *scene, NavBaker *baker, GRand *random, int round)
{
    guint crate = (guint)g_rand_int_range(random, LEDGE_BLOCKS + 1, (gint32)scene->objects->len);
    double z = draw_place(random).z;
    if (round % 4 == 0) {
        move_object(scene, baker, crate, 2, z / 20);
    } else if (round % 4 == 1) {
        NavLink *link = scene_add_link(scene, xyz(0.6, 2, z), xyz(-1, 0, z), 3);
        link->flags = NAV_LINK_REPLACES_GENERATED;
        g_assert_cmpint(nav_baker_set_link(baker, link, NULL), ==, NAV_OK);
    } else if (round % 4 == 2) {
        /* Tiles come and go. */
        move_object(scene, baker, (guint)g_rand_int_range(random, 0, LEDGE_BLOCKS), 0, 80);
    } else {
        nav_baker_remove_link(baker, g_array_index(scene->links, NavLink, scene->links->len - 1).id);
        g_array_set_size(scene->links, scene->links->len - 1);
    }
}

static void test_edits(void)
{
    for (guint32 seed = 1; seed <= count_rounds(1, 3, 40); seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(Scene) scene = scene_new((Placement){seed % 2 ? 0 : 17.0 * seed, {0, 0, 0}});
        build_quay(scene, random);
        if (seed % 3 == 0)
            scene_add_anchor(scene, xyz(-6, 0, 0));
        scene->settings.jump_height += seed % 3 == 0;
        g_autoptr(NavBaker) baker = scene_fill_baker(scene);
        assert_as_fresh(scene, baker);
        for (int round = 0; round < EDITS; round++) {
            edit(scene, baker, random, round);
            assert_as_fresh(scene, baker);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/link-edits/equal-a-fresh-bake", test_edits);
    return g_test_run();
}
