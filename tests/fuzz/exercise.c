#include "exercise.h"

#include "../navcore/scene.h"

enum {
    SPOTS = 6,
    TICKS = 20,
};

static void assert_finite(NavVec3 point)
{
    g_assert_true(isfinite(point.x) && isfinite(point.y) && isfinite(point.z));
}

static void assert_on_mesh(const NavMesh *mesh, NavPoint point)
{
    assert_finite(point.position);
    g_assert_cmpuint(nav_polygon_ref_tile(point.polygon), <, nav_mesh_tile_count(mesh));
    g_assert_cmpuint(nav_polygon_ref_index(point.polygon), <,
                     nav_tile_polygon_count(nav_mesh_tile(mesh, nav_polygon_ref_tile(point.polygon))));
}

static void read_polygon(const NavMesh *mesh, size_t tile_index, uint32_t polygon)
{
    const NavTile *tile = nav_mesh_tile(mesh, tile_index);
    NavPolygonRef ref = nav_polygon_ref(tile_index, polygon);
    g_assert_cmpuint(nav_mesh_island(mesh, ref), <, nav_mesh_island_count(mesh));
    for (uint32_t edge = 0; edge < nav_tile_corner_count(tile, polygon); edge++) {
        NavPolygonRef beyond = nav_mesh_neighbour(mesh, ref, edge);
        if (beyond)
            assert_on_mesh(mesh, (NavPoint){.polygon = beyond});
        for (uint32_t i = 0; i < nav_tile_edge_vertex_count(tile, polygon, edge); i++)
            assert_finite(nav_tile_vertex(tile, nav_tile_edge_vertex(tile, polygon, edge, i)));
    }
}

static void read_mesh(const NavMesh *mesh)
{
    for (size_t tile = 0; tile < nav_mesh_tile_count(mesh); tile++)
        for (uint32_t i = 0; i < nav_tile_polygon_count(nav_mesh_tile(mesh, tile)); i++)
            read_polygon(mesh, tile, i);
    for (size_t link = 0, count; link < nav_mesh_link_count(mesh); link++) {
        const NavLinkSpan *spans = nav_mesh_link_spans(mesh, link, &count);
        for (size_t i = 0; i < count; i++)
            assert_finite(nav_link_point(nav_mesh_link(mesh, link), spans[i].start[0], spans[i].end[1], 0.5));
    }
}

static void check_path(const NavPath *path)
{
    size_t corner_count, ground_count;
    const NavVec3 *corners = nav_path_corners(path, &corner_count);
    const NavVec3 *ground = nav_path_ground_points(path, &ground_count);
    g_assert_cmpint(corner_count == 0, ==, nav_path_status(path) == NAV_PATH_INVALID);
    g_assert_true(isfinite(nav_path_length(path)) && nav_path_cost(path) >= 0);
    for (size_t i = 0; i < corner_count; i++)
        assert_finite(corners[i]);
    for (size_t i = 0; i < ground_count; i++)
        assert_finite(ground[i]);
    for (size_t i = 0; i < nav_path_link_count(path); i++) {
        g_assert_cmpuint(nav_path_link(path, i)->corner + 1, <, corner_count);
        g_assert_cmpuint(nav_path_link(path, i)->ground_point + 1, <, ground_count);
    }
}

/* Random points, and corners, where rays and cones have their ties. */
static void choose_spots(NavMesh *mesh, NavVec3 spots[SPOTS])
{
    g_autoptr(NavQuery) query = NULL;
    g_assert_cmpint(nav_query_create(mesh, NULL, &query, NULL), ==, NAV_OK);
    uint64_t seed = 1;
    for (uint32_t i = 0; i < SPOTS; i++) {
        NavPoint point = {0};
        if (nav_query_random_point(query, NULL, &seed, &point)) {
            assert_on_mesh(mesh, point);
            const NavTile *tile = nav_mesh_tile(mesh, nav_polygon_ref_tile(point.polygon));
            if (i % 2)
                point.position =
                    nav_tile_vertex(tile, nav_tile_corner(tile, nav_polygon_ref_index(point.polygon), i / 2));
        }
        spots[i] = point.position;
    }
}

static void ask(NavQuery *query, const NavMesh *mesh, const NavGridGraph *grid, NavVec3 from, NavVec3 to,
                NavPath *path)
{
    NavPoint start, goal, found;
    NavVec3 normal;
    uint64_t seed = 2;
    if (nav_query_height(query, from, 10, &found))
        assert_on_mesh(mesh, found);
    if (nav_query_nearest(query, from, INFINITY, &start) && nav_query_nearest(query, to, 2, &goal)) {
        assert_on_mesh(mesh, start);
        g_assert_cmpuint(nav_query_area(query, start), <, NAV_MAX_AREAS);
        if (nav_query_raycast(query, start, to, &found, &normal))
            assert_finite(normal);
        assert_on_mesh(mesh, found);
        if (nav_query_reachable(query, start, goal) && nav_query_random_point(query, &start, &seed, &found))
            assert_on_mesh(mesh, found);
    }
    g_assert_cmpint(nav_query_path(query, from, to, 2, path, NULL), ==, NAV_OK);
    check_path(path);
    if (grid) {
        g_assert_cmpint(nav_query_grid_path(query, grid, from, to, 2, path, NULL), ==, NAV_OK);
        check_path(path);
    }
}

/* Each filter leads to a different search. */
static void ask_with_filters(NavMesh *mesh, const NavAsset *asset, const NavGridGraph *grid,
                             const NavVec3 spots[SPOTS])
{
    NavFilter filters[] = {nav_filter_defaults(), nav_filter_defaults(), nav_filter_defaults()};
    nav_asset_get_filter(asset, &filters[0]);
    filters[1].costs[NAV_AREA_WALKABLE] = 3;
    filters[2].avoided = 1U << NAV_AREA_CLIMB;
    g_autoptr(NavQuery) query = NULL;
    g_autoptr(NavPath) path = NULL;
    g_assert_cmpint(nav_query_create(mesh, NULL, &query, NULL), ==, NAV_OK);
    g_assert_cmpint(nav_path_create(NULL, &path, NULL), ==, NAV_OK);
    for (size_t f = 0; f < G_N_ELEMENTS(filters); f++) {
        g_assert_cmpint(nav_query_set_filter(query, &filters[f], NULL), ==, NAV_OK);
        for (size_t i = 0; i < SPOTS; i++)
            ask(query, mesh, grid, spots[i], spots[(i + f + 1) % SPOTS], path);
    }
}

static NavMesh *carve(NavMesh *mesh, const NavAsset *asset, NavVec3 at, double side)
{
    NavObstacle crate = nav_obstacle_defaults();
    crate.flags = NAV_OBSTACLE_CARVES;
    crate.transform[0][0] = crate.transform[2][2] = side;
    crate.transform[0][3] = at.x, crate.transform[1][3] = at.y, crate.transform[2][3] = at.z;
    NavCarver *carver;
    NavMesh *carved = NULL;
    g_assert_cmpint(nav_carver_create(NULL, &carver, NULL), ==, NAV_OK);
    /* It is refused only at the very edge of the world. */
    nav_carver_set_obstacle(carver, 0, &crate, NULL);
    for (size_t i = 0; i < nav_asset_obstacle_count(asset); i++)
        g_assert_cmpint(nav_carver_set_obstacle(carver, i + 1, nav_asset_obstacle(asset, i), NULL), ==,
                        NAV_OK);
    g_assert_cmpint(nav_carver_carve(carver, mesh, &carved, NULL), ==, NAV_OK);
    nav_carver_destroy(carver);
    return carved;
}

static void run_and_destroy(NavSim *sim)
{
    for (int tick = 0; tick < TICKS; tick++) {
        g_assert_cmpint(nav_sim_step(sim, NULL), ==, NAV_OK);
        for (size_t i = 0; i < nav_sim_agent_count(sim); i++)
            assert_finite(nav_sim_agent(sim, i)->position);
    }
    nav_sim_destroy(sim);
}

static void race(NavMesh *mesh, const NavVec3 spots[SPOTS], double speed)
{
    NavSim *sim;
    g_assert_cmpint(nav_sim_create(1, NULL, &sim, NULL), ==, NAV_OK);
    g_assert_cmpint(nav_sim_set_mesh(sim, 0, mesh, NULL, NULL), ==, NAV_OK);
    for (size_t i = 0; i < SPOTS / 2; i++) {
        NavAgent agent = nav_agent_defaults();
        agent.position = spots[i];
        agent.destination = spots[SPOTS - 1 - i];
        agent.has_destination = 1;
        agent.speed = agent.acceleration = agent.climb_speed = agent.jump_speed = speed;
        nav_sim_set_agent(sim, i + 1, &agent, NULL);
    }
    run_and_destroy(sim);
}

void exercise_mesh(NavMesh *mesh, const NavAsset *asset)
{
    NavSettings settings = nav_settings_defaults();
    nav_mesh_get_settings(mesh, &settings);
    NavVec3 spots[SPOTS];
    choose_spots(mesh, spots);
    read_mesh(mesh);
    ask_with_filters(mesh, asset, nav_asset_grid(asset), spots);

    NavGridSettings coarse = nav_grid_settings_defaults();
    coarse.node_size = CLAMP(settings.cell_size * 24, 0.05, 100);
    g_autoptr(NavGridGraph) grid = NULL;
    NavStatus status = nav_grid_graph_create(mesh, &coarse, NULL, &grid, NULL);
    g_assert_true(status == NAV_OK || status == NAV_ERROR_LIMIT);
    g_autoptr(NavMesh) carved = carve(mesh, asset, spots[0], settings.cell_size * 8);
    read_mesh(carved);
    ask_with_filters(carved, asset, grid, spots);
    NavChange change = {.size = sizeof change};
    g_assert_cmpint(nav_mesh_compare(mesh, carved, (NavPainter){0}, &change, NULL), ==, NAV_OK);
    race(mesh, spots, 100);
}

static void play_items(const NavAsset *asset)
{
    NavSim *sim;
    g_assert_cmpint(nav_sim_create(1, NULL, &sim, NULL), ==, NAV_OK);
    g_assert_cmpint(nav_sim_add_asset(sim, asset, true, NULL), ==, NAV_OK);
    run_and_destroy(sim);
}

void exercise_asset(const NavAsset *asset)
{
    for (size_t i = 0; i < nav_asset_mesh_count(asset); i++)
        exercise_mesh(nav_asset_mesh(asset, i), asset);
    const NavGridGraph *grid = nav_asset_grid(asset);
    for (size_t i = 0; grid && i < nav_grid_graph_node_count(grid); i++)
        assert_finite(nav_grid_graph_node(grid, i).position);
    play_items(asset);
}
