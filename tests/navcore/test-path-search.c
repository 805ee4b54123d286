/* The path search on random levels: what must not change its answer, and what no path may beat. */
#include "rounds.h"
#include "scene.h"

/* Rows of equal pillars, where many paths tie and many corners are in line. */
static Scene *scene_new_hall(void)
{
    Scene *scene = scene_new((Placement){0, {0, 0, 0}});
    scene_add_box(scene, xyz(-26, -1, -26), xyz(26, 0, 26));
    for (int x = -24; x < 24; x += 4)
        for (int z = -24; z < 24; z += 4)
            scene_add_box(scene, xyz(x, 0, z), xyz(x + 1, 3, z + 1));
    return scene;
}

enum {
    FIRST_AREA = 20,
    AREAS = 3
};

static void add_patches(Scene *scene, GRand *random, int count)
{
    Placement placement = scene->placement;
    scene->adds_volumes = true;
    for (int i = 0; i < count; i++) {
        scene->placement = (Placement){i % 2 ? g_rand_double_range(random, 0, 90) : 0, placement.offset};
        double x = g_rand_double_range(random, -20, 20), z = g_rand_double_range(random, -20, 20);
        scene->area = FIRST_AREA + i % AREAS;
        scene_add_box(scene, xyz(x, -1, z), xyz(x + g_rand_double_range(random, 0.3, 9), 4, z + 3));
    }
    scene->adds_volumes = false;
    scene->area = NAV_AREA_WALKABLE;
    scene->placement = placement;
}

/* Of every three levels, two have ground of several costs. Every other has manual links, some of them nearly
 * free, and every fourth has drops and jumps. */
static Scene *bake_level(guint32 level, NavFilter *filter)
{
    Scene *scene = level == 1       ? scene_new_hall()
                   : level % 4 == 2 ? scene_new_maze(level)
                   : level % 4 == 3 ? scene_new_linked(level)
                                    : scene_new_random(level);
    g_autoptr(GRand) random = g_rand_new_with_seed(level);
    *filter = nav_filter_defaults();
    filter->costs[NAV_AREA_JUMP] = 2;
    for (int i = 0; i < AREAS; i++)
        filter->costs[FIRST_AREA + i] = exp(g_rand_double_range(random, 0, 1 + level % 4));
    filter->avoided = level % 5 == 0 ? 1U << FIRST_AREA : 0;
    add_patches(scene, random, level % 3 == 1 ? 0 : 15);
    for (int i = 0; level % 2 == 0 && i < 6; i++) {
        double x = g_rand_double_range(random, -15, 15), z = g_rand_double_range(random, -15, 15);
        NavLink *link = scene_add_link(scene, xyz(x, 0, z), xyz(x + 2 * i - 5, 0, z + 4), 2 * (i % 3));
        link->cost = level % 4 == 0 && i < 2 ? 0.5 : -1;
    }
    g_test_message("level %u", level);
    scene_bake(scene);
    g_assert_cmpint(nav_query_set_filter(scene->query, filter, NULL), ==, NAV_OK);
    return scene;
}

static NavPath *find_path(NavQuery *query, const NavVec3 ends[2])
{
    NavPath *path;
    g_assert_cmpint(nav_path_create(NULL, &path, NULL), ==, NAV_OK);
    g_assert_cmpint(nav_query_path(query, ends[0], ends[1], 1, path, NULL), ==, NAV_OK);
    return path;
}

static NavQuery *create_query(NavMesh *mesh, const NavFilter *filter)
{
    NavQuery *query;
    g_assert_cmpint(nav_query_create(mesh, NULL, &query, NULL), ==, NAV_OK);
    g_assert_cmpint(nav_query_set_filter(query, filter, NULL), ==, NAV_OK);
    return query;
}

/* A third of them are on corners of the mesh. */
static void draw_ends(NavQuery *query, const NavMesh *mesh, uint64_t *seed, NavVec3 ends[2])
{
    NavPoint points[2];
    for (int k = 0; k < 2; k++) {
        g_assert_true(nav_query_random_point(query, k ? points : NULL, seed, &points[k]));
        const NavTile *tile = nav_mesh_tile(mesh, nav_polygon_ref_tile(points[k].polygon));
        uint32_t corner = nav_tile_corner(tile, nav_polygon_ref_index(points[k].polygon), 0);
        ends[k] = (*seed >> 20) % 3 ? points[k].position : nav_tile_vertex(tile, corner);
    }
}

static void assert_on_the_ground(const Scene *scene, const NavPath *path)
{
    size_t count;
    const NavVec3 *points = nav_path_ground_points(path, &count);
    for (size_t i = 1; i < count && nav_path_link_count(path) == 0; i++) {
        NavVec3 a = points[i - 1], b = points[i];
        NavPoint near;
        g_assert_true(nav_query_nearest(scene->query, xyz((a.x + b.x) / 2, (a.y + b.y) / 2, (a.z + b.z) / 2),
                                        0.01, &near));
    }
}

static void assert_same_path(const NavPath *path, const NavPath *other)
{
    g_assert_cmpint(nav_path_status(path), ==, nav_path_status(other));
    g_assert_cmpfloat(nav_path_cost(path), ==, nav_path_cost(other));
    size_t count, other_count;
    const NavVec3 *corners = nav_path_corners(path, &count), *others = nav_path_corners(other, &other_count);
    g_assert_cmpmem(corners, count * sizeof *corners, others, other_count * sizeof *corners);
}

/* Gives how many slices it took. */
static guint finish_path(NavQuery *query, size_t budget, NavPath *path)
{
    guint slices = 0;
    for (bool is_done = false; !is_done; slices++) {
        g_assert_cmpint(nav_query_continue_path(query, budget, path, &is_done, NULL), ==, NAV_OK);
        g_assert_true(is_done || nav_path_status(path) == NAV_PATH_INVALID);
    }
    return slices;
}

static guint count_steps(NavQuery *query, const NavVec3 ends[2], NavPath *path)
{
    g_assert_cmpint(nav_query_begin_path(query, ends[0], ends[1], 1, NULL), ==, NAV_OK);
    return finish_path(query, 1, path);
}

static NavPath *create_path(void)
{
    NavPath *path;
    g_assert_cmpint(nav_path_create(NULL, &path, NULL), ==, NAV_OK);
    return path;
}

static NavMesh *carve_crates(NavMesh *mesh, NavQuery *query)
{
    NavCarver *carver;
    g_assert_cmpint(nav_carver_create(NULL, &carver, NULL), ==, NAV_OK);
    NavObstacle crate = nav_obstacle_defaults();
    crate.flags = NAV_OBSTACLE_CARVES;
    NavPoint at;
    for (uint64_t seed = 7, id = 0; id < 2 && nav_query_random_point(query, NULL, &seed, &at); id++) {
        crate.transform[0][3] = at.position.x;
        crate.transform[1][3] = at.position.y + 0.5;
        crate.transform[2][3] = at.position.z;
        g_assert_cmpint(nav_carver_set_obstacle(carver, id, &crate, NULL), ==, NAV_OK);
    }
    NavMesh *carved;
    g_assert_cmpint(nav_carver_carve(carver, mesh, &carved, NULL), ==, NAV_OK);
    nav_carver_destroy(carver);
    return carved;
}

enum {
    PAIRS = 60
};

/* The mesh is prepared for the level's own filter. Half the paths are on a carving of it, with a link
 * switched off and with other costs. */
static void compare_searches(Scene *scene, const NavFilter *filter, guint steps[2])
{
    NavFilter other = *filter;
    other.costs[FIRST_AREA + 1] = 1.2;
    other.costs[NAV_AREA_WALKABLE] = 1.5;
    g_autoptr(NavMesh) carved = carve_crates(scene->mesh, scene->query);
    g_autoptr(NavQuery) changed = create_query(carved, &other);
    if (nav_mesh_link_count(carved) > 0)
        g_assert_cmpint(nav_query_switch_link(changed, nav_mesh_link(carved, 0)->id, false, NULL), ==,
                        NAV_OK);
    NavVec3 ends[PAIRS][2];
    NavPath *paths[PAIRS];
    g_autoptr(NavPath) sliced = create_path();
    uint64_t seed = 1;
    for (int is_prepared = 0; is_prepared < 2; is_prepared++) {
        for (int i = 0; i < PAIRS; i++) {
            NavQuery *query = i % 2 ? changed : scene->query;
            g_autoptr(NavQuery) fresh = i % 2 ? NULL : create_query(scene->mesh, filter);
            if (!is_prepared) {
                draw_ends(query, i % 2 ? carved : scene->mesh, &seed, ends[i]);
                paths[i] = find_path(fresh ? fresh : query, ends[i]);
            }
            steps[is_prepared] += count_steps(query, ends[i], sliced);
            assert_same_path(sliced, paths[i]);
        }
        g_assert_cmpint(nav_mesh_prepare(carved, filter, NULL), ==, NAV_OK);
    }
    for (int i = 0; i < PAIRS; i++)
        nav_path_destroy(paths[i]);
}

static void test_history_slices_and_preparing_change_no_path(void)
{
    guint steps[2] = {0};
    for (guint32 level = 1; level <= count_rounds(4, 12, 300); level++) {
        NavFilter filter;
        g_autoptr(Scene) scene = bake_level(level, &filter);
        compare_searches(scene, &filter, steps);
    }
    g_assert_cmpuint(steps[1], <, steps[0] / 10 * 9);
}

static void test_corners_only(void)
{
    NavFilter filter;
    g_autoptr(Scene) scene = bake_level(3, &filter);
    g_autoptr(NavPath) bare = create_path();
    nav_path_set_corners_only(bare, true);
    uint64_t seed = 1;
    double saved = 0;
    for (int i = 0; i < PAIRS; i++) {
        NavVec3 ends[2];
        draw_ends(scene->query, scene->mesh, &seed, ends);
        g_autoptr(NavPath) path = find_path(scene->query, ends);
        g_assert_cmpint(nav_query_path(scene->query, ends[0], ends[1], 1, bare, NULL), ==, NAV_OK);
        assert_same_path(bare, path);
        size_t count;
        const NavVec3 *corners = nav_path_corners(bare, &count),
                      *points = nav_path_ground_points(bare, &count);
        for (size_t k = 0; k < nav_path_link_count(bare); k++) {
            const NavPathLink *link = nav_path_link(bare, k);
            g_assert_cmpmem(&corners[link->corner], sizeof *corners, &points[link->ground_point],
                            sizeof *points);
        }
        saved += nav_path_length(path) - nav_path_length(bare);
    }
    g_assert_cmpfloat(saved, >, 1);
}

static bool are_neighbours(const NavMesh *mesh, NavPolygonRef a, NavPolygonRef b)
{
    uint32_t count =
        nav_tile_corner_count(nav_mesh_tile(mesh, nav_polygon_ref_tile(a)), nav_polygon_ref_index(a));
    for (uint32_t edge = 0; edge < count; edge++)
        if (nav_mesh_neighbour(mesh, a, edge) == b)
            return true;
    return false;
}

static void assert_polygons_join(const Scene *scene, const NavVec3 ends[2], const NavPath *path)
{
    size_t count, gaps = 0;
    const NavPolygonRef *polygons = nav_path_polygons(path, &count);
    for (size_t i = 1; i < count; i++)
        gaps += !are_neighbours(scene->mesh, polygons[i - 1], polygons[i]);
    g_assert_cmpuint(gaps, <=, nav_path_link_count(path));
    for (int k = 0; k < 2; k++) {
        NavPoint end;
        g_assert_true(nav_query_snap(scene->query, ends[k], 1, &end));
        g_assert_cmpuint(polygons[k ? count - 1 : 0], ==, end.polygon);
    }
}

static double cost_between(NavQuery *query, NavVec3 from, NavVec3 to)
{
    g_autoptr(NavPath) path = find_path(query, (NavVec3[]){from, to});
    return nav_path_status(path) == NAV_PATH_COMPLETE ? nav_path_cost(path) : INFINITY;
}

/* A ray that the search lost would leave some place dearer to reach than its neighbours. */
static void test_no_way_round_is_cheaper(void)
{
    for (guint32 level = 1; level <= count_rounds(4, 12, 300); level++) {
        NavFilter filter;
        g_autoptr(Scene) scene = bake_level(level, &filter);
        uint64_t seed = level;
        for (int i = 0; i < PAIRS; i++) {
            NavVec3 ends[2];
            draw_ends(scene->query, scene->mesh, &seed, ends);
            g_autoptr(NavPath) path = find_path(scene->query, ends);
            if (nav_path_status(path) != NAV_PATH_COMPLETE)
                continue;
            assert_on_the_ground(scene, path);
            assert_polygons_join(scene, ends, path);
            for (int k = 0; k < 8; k++) {
                NavVec3 beside = ends[k % 2];
                beside.x += cos(i + k) * (k + 1) / 4;
                beside.z += sin(i + k) * (k + 1) / 4;
                NavPoint by;
                if (nav_query_height(scene->query, beside, 1, &by))
                    g_assert_cmpfloat(nav_path_cost(path), <=,
                                      1.01 * (cost_between(scene->query, ends[0], by.position) +
                                              cost_between(scene->query, by.position, ends[1])));
            }
        }
    }
}

static NavVec3 point_along(const NavVec3 line[2], double t)
{
    return xyz(line[0].x + t * (line[1].x - line[0].x), line[0].y + t * (line[1].y - line[0].y),
               line[0].z + t * (line[1].z - line[0].z));
}

/* Its rays all leave from one point of the link, and the goal is on that point. */
static void test_straight_across_a_link(void)
{
    for (guint32 level = 1; level <= count_rounds(2, 9, 100); level++) {
        g_autoptr(Scene) scene = scene_new_linked(level);
        scene_bake(scene);
        for (size_t i = 0; i < nav_mesh_link_count(scene->mesh); i++) {
            const NavLink *link = nav_mesh_link(scene->mesh, i);
            for (int tenths = 0; tenths <= 10 && !nav_mesh_link_faults(scene->mesh, i); tenths++) {
                const NavVec3 ends[] = {point_along(link->start, tenths / 10.0),
                                        point_along(link->end, tenths / 10.0)};
                g_autoptr(NavPath) path = find_path(scene->query, ends);
                g_assert_cmpint(nav_path_status(path), ==, NAV_PATH_COMPLETE);
            }
        }
    }
}

/* In each, the search once lost some rays or gave them a wrong cost, and so did worse than by way of `by`. */
static void test_grazing_rays(void)
{
    static const struct {
        guint32 level;
        NavVec3 from, by, to;
    } cases[] = {
        /* Along the borders of two dear patches, of which the second starts as a thin wedge. */
        {99, {-16.4035, 3, 9.8108}, {-2.6516, -0.82, 21.3541}, {-1.6464, -0.69, 20.4781}},
        /* Over a link, along an edge that runs through its landing. */
        {1043, {17.6117, 4.04, 6.7149}, {-12.3268, 0.53, -2.0799}, {-12.6203, 0.8, -1.4813}},
        /* A landmark's, along a seam that splits a link. */
        {1043, {19.7456, 4.01, 7.7269}, {-14.9707, 0, 11.2528}, {-14.4605, 0, 11.6818}},
        {1015, {-20.1893, 0, 0.0667}, {-7.3212, 0, 1.6592}, {-7.1721, 0, 2.309}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        NavFilter filter;
        g_autoptr(Scene) scene = bake_level(cases[i].level, &filter);
        g_assert_cmpint(nav_mesh_prepare(scene->mesh, &filter, NULL), ==, NAV_OK);
        g_assert_cmpfloat(cost_between(scene->query, cases[i].from, cases[i].to), <,
                          1.001 * (cost_between(scene->query, cases[i].from, cases[i].by) +
                                   cost_between(scene->query, cases[i].by, cases[i].to)));
    }
}

/* Every gap has two links side by side, of the same cost. */
static void test_steps_grow_with_the_gaps_and_not_the_ways_over_them(void)
{
    enum {
        GAPS = 20
    };
    g_autoptr(Scene) scene = scene_new((Placement){11, {0, 0, 0}});
    for (int i = 0; i <= GAPS; i++) {
        scene_add_box(scene, xyz(5 * i, -1, -30), xyz(5 * i + 3.5, 0, 30));
        for (int twin = 0; twin < 2 && i < GAPS; twin++)
            scene_add_link(scene, xyz(5 * i + 2.75, 0, 0), xyz(5 * i + 5.75, 0, 0), 56);
    }
    scene_bake(scene);
    g_autoptr(NavPath) path = create_path();
    const NavVec3 ends[] = {scene_to_world(scene, xyz(1, 0, -20)),
                            scene_to_world(scene, xyz(5 * GAPS + 1, 0, 20))};
    g_assert_cmpuint(count_steps(scene->query, ends, path), <, 1000 * GAPS);
    g_assert_cmpuint(nav_path_link_count(path), ==, GAPS);
    g_assert_cmpfloat_with_epsilon(nav_path_cost(path), 3 * GAPS + hypot(2 * GAPS, 40), 0.01);
}

/* The second link starts on the line where the first lands, and reaches past its side. */
static void test_a_path_turns_where_two_links_meet(void)
{
    g_autoptr(Scene) scene = scene_new((Placement){0, {0, 0, 0}});
    for (int i = 0; i < 3; i++)
        scene_add_box(scene, xyz(6 * i, -1, -12), xyz(6 * i + 4, 0, 12));
    scene_add_link(scene, xyz(3, 0, -4), xyz(8, 0, -4), 4);
    scene_add_link(scene, xyz(8, 0, 0), xyz(13, 0, 0), 16);
    scene_bake(scene);
    g_autoptr(NavPath) path = scene_find_path(scene, xyz(1, 0, 0), xyz(15, 0, -2));
    g_assert_cmpint(nav_path_status(path), ==, NAV_PATH_COMPLETE);
    g_assert_cmpfloat_with_epsilon(nav_path_cost(path), hypot(2, 2) + 10 + 2, 0.01);
}

static void test_a_sliced_search_starts_again_after_a_change(void)
{
    g_autoptr(Scene) old = scene_new_maze(1);
    g_autoptr(Scene) scene = scene_new_maze(2);
    scene_bake(old);
    scene_bake(scene);
    g_autoptr(NavPath) path = create_path();
    bool is_done;
    g_assert_cmpint(nav_query_continue_path(old->query, 1, path, &is_done, NULL), ==, NAV_ERROR_INVALID);
    g_assert_cmpint(nav_query_begin_path(old->query, xyz(NAN, 0, 0), xyz(0, 0, 0), 1, NULL), ==,
                    NAV_ERROR_INVALID);
    uint64_t seed = 1;
    for (int i = 0; i < 40; i++) {
        NavVec3 ends[2];
        draw_ends(scene->query, scene->mesh, &seed, ends);
        nav_query_set_mesh(old->query, i % 2 ? scene->mesh : old->mesh);
        g_assert_cmpint(nav_query_begin_path(old->query, ends[0], ends[1], 1, NULL), ==, NAV_OK);
        g_assert_cmpint(nav_query_continue_path(old->query, 1, path, &is_done, NULL), ==, NAV_OK);
        if (is_done)
            continue;
        if (i % 2)
            nav_path_destroy(find_path(old->query, (NavVec3[]){ends[1], ends[0]}));
        nav_query_set_mesh(old->query, scene->mesh);
        finish_path(old->query, 5, path);
        g_autoptr(NavPath) expected = find_path(scene->query, ends);
        assert_same_path(path, expected);
    }
}

static void switch_area(NavQuery *query, const NavMesh *mesh, uint32_t area, bool is_on)
{
    for (size_t i = 0; i < nav_mesh_tile_count(mesh); i++)
        for (uint32_t k = 0; k < nav_tile_polygon_count(nav_mesh_tile(mesh, i)); k++)
            if (nav_tile_polygon_area_id(nav_mesh_tile(mesh, i), k) == area)
                g_assert_cmpint(nav_query_switch_polygon(query, nav_polygon_ref(i, k), is_on, NULL), ==,
                                NAV_OK);
}

static void test_polygons_that_are_off_are_as_an_avoided_area(void)
{
    NavFilter filter;
    g_autoptr(Scene) scene = bake_level(2, &filter);
    NavFilter avoiding = filter;
    avoiding.avoided = 1U << FIRST_AREA;
    g_autoptr(NavQuery) peer = create_query(scene->mesh, &avoiding);
    g_autoptr(NavQuery) query = create_query(scene->mesh, &filter);
    g_assert_cmpint(nav_query_switch_polygon(query, 0, false, NULL), ==, NAV_ERROR_INVALID);
    g_assert_cmpint(nav_query_switch_polygon(query, nav_polygon_ref(0, 100000), false, NULL), ==,
                    NAV_ERROR_INVALID);
    uint64_t seed = 1;
    guint changed = 0;
    for (int i = 0; i < PAIRS; i++) {
        NavVec3 ends[2];
        draw_ends(scene->query, scene->mesh, &seed, ends);
        g_autoptr(NavPath) free = find_path(scene->query, ends);
        g_autoptr(NavPath) round = find_path(peer, ends);
        for (int is_on = 0; is_on < 2; is_on++) {
            switch_area(query, scene->mesh, FIRST_AREA, is_on);
            g_autoptr(NavPath) path = find_path(query, ends);
            assert_same_path(path, is_on ? free : round);
            NavPoint ground;
            g_assert_cmpint(nav_query_height(query, ends[0], 1, &ground), ==,
                            nav_query_height(is_on ? scene->query : peer, ends[0], 1, &ground));
        }
        changed += nav_path_cost(free) != nav_path_cost(round);
    }
    g_assert_cmpuint(changed, >, 0);
}

/* Polygons that are off at random leave ground that touches only at a vertex. */
static void test_paths_and_reach_agree_round_polygons_that_are_off(void)
{
    g_autoptr(Scene) scene = scene_new_maze(4);
    scene_bake(scene);
    uint64_t seed = 1;
    guint partial = 0;
    for (int i = 0; i < PAIRS; i++) {
        NavPoint points[3];
        g_assert_true(nav_query_random_point(scene->query, NULL, &seed, &points[2]));
        g_assert_cmpint(nav_query_switch_polygon(scene->query, points[2].polygon, false, NULL), ==, NAV_OK);
        for (int k = 0; k < 2; k++)
            g_assert_true(nav_query_random_point(scene->query, NULL, &seed, &points[k]));
        g_autoptr(NavPath) path =
            find_path(scene->query, (NavVec3[]){points[0].position, points[1].position});
        g_assert_cmpint(nav_path_status(path) == NAV_PATH_COMPLETE, ==,
                        nav_query_reachable(scene->query, points[0], points[1]));
        partial += nav_path_status(path) == NAV_PATH_PARTIAL;
        size_t count;
        const NavPolygonRef *polygons = nav_path_polygons(path, &count);
        for (size_t k = 0; k < count; k++)
            g_assert_cmpuint(polygons[k], !=, points[2].polygon);
    }
    g_assert_cmpuint(partial, >, 0);
    g_assert_cmpuint(partial, <, PAIRS);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/path-search/same-answers", test_history_slices_and_preparing_change_no_path);
    g_test_add_func("/path-search/corners-only", test_corners_only);
    g_test_add_func("/path-search/no-way-round", test_no_way_round_is_cheaper);
    g_test_add_func("/path-search/straight-across-a-link", test_straight_across_a_link);
    g_test_add_func("/path-search/grazing-rays", test_grazing_rays);
    g_test_add_func("/path-search/twin-links", test_steps_grow_with_the_gaps_and_not_the_ways_over_them);
    g_test_add_func("/path-search/links-meet", test_a_path_turns_where_two_links_meet);
    g_test_add_func("/path-search/slices-start-again", test_a_sliced_search_starts_again_after_a_change);
    g_test_add_func("/path-search/polygons-off", test_polygons_that_are_off_are_as_an_avoided_area);
    g_test_add_func("/path-search/polygons-off-at-random",
                    test_paths_and_reach_agree_round_polygons_that_are_off);
    return g_test_run();
}
