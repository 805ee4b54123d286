/* Times libnavcore's calls on the district's asset, on one thread. A row's memory is the most that its own
 * calls hold at once. */
#include "all.h"
#include "base/nav-autoptr.h"
#include "file/level-file.h"
#include "inputs.h"
#include "measure.h"
#include "nav/level-baker.h"
#include "nav/markup.h"

enum {
    CALLS = 10000,
    PATHS = 100,
};

typedef struct Game {
    guint lots;
    NavMesh *baked; /* with its geometry */
    NavAsset *asset;
    GBytes *file;
    NavPoint points[CALLS];

    /* New for each row. */
    NavQuery *query;
    NavPath *path;
} Game;

static void *allocate(G_GNUC_UNUSED void *user, size_t size)
{
    return bench_allocate(size);
}

static void release(G_GNUC_UNUSED void *user, void *memory)
{
    bench_release(memory);
}

static const NavAllocator counted = {allocate, release, NULL};

static void require(NavStatus status)
{
    if (status != NAV_OK)
        g_error("a call failed with status %d", status);
}

static NavVec3 beside(const Game *game, int index)
{
    return ns_vec3_add(game->points[index].position, ns_vec3(3 * sin(index), 0.5, 3 * cos(index)));
}

static NavAsset *decode(GBytes *file)
{
    NavAsset *asset;
    require(nav_asset_read(g_bytes_get_data(file, NULL), g_bytes_get_size(file), &counted, &asset, NULL));
    return asset;
}

static void read_asset(Game *game)
{
    nav_asset_destroy(decode(game->file));
}

static GBytes *encode(const NavAsset *asset)
{
    size_t size = nav_asset_write(asset, NULL, 0);
    void *bytes = bench_allocate(size);
    return g_bytes_new_with_free_func(bytes, nav_asset_write(asset, bytes, size), bench_release, bytes);
}

static void write_asset(Game *game)
{
    g_bytes_unref(encode(game->asset));
}

static void stream_tiles(Game *game)
{
    g_autoptr(NavAsset) asset = NULL;
    require(nav_asset_open(g_bytes_get_data(game->file, NULL), g_bytes_get_size(game->file), &counted, &asset,
                           NULL));
    for (int metres = 0; metres < 100; metres++) {
        NavVec3 at = {metres, 0, metres};
        NavBounds region = ns_bounds_grow((NavBounds){at, at}, 25);
        require(nav_asset_load_tiles(asset, 0, &region, 1, NULL));
    }
}

static void snap(Game *game)
{
    for (int i = 0; i < CALLS; i++)
        nav_query_snap(game->query, beside(game, i), NS_SNAP_DISTANCE, &(NavPoint){0});
}

static void find_heights(Game *game)
{
    for (int i = 0; i < CALLS; i++)
        nav_query_height(game->query, beside(game, i), NS_SNAP_DISTANCE, &(NavPoint){0});
}

static void cast_rays(Game *game)
{
    for (int i = 0; i < CALLS; i++)
        nav_query_raycast(game->query, game->points[i], beside(game, i), &(NavPoint){0}, NULL);
}

static void move_along(Game *game)
{
    for (int i = 0; i < CALLS; i++)
        nav_query_move_along(game->query, game->points[i], beside(game, i), &(NavPoint){0});
}

static void find_walls(Game *game)
{
    for (int i = 0; i < CALLS; i++)
        require(nav_query_nearest_wall(game->query, game->points[i], 10, &(NavWall){0}, NULL));
}

static void look(Game *game)
{
    for (int i = 0; i < CALLS; i++)
        nav_mesh_cast_ray(game->baked, beside(game, i), ns_vec3_add(beside(game, i), ns_vec3(10, 1, 7)),
                          NULL);
}

static void draw_points(Game *game)
{
    for (uint64_t i = 0, seed = 1; i < PATHS; i++)
        nav_query_random_point(game->query, &game->points[i], &seed, &(NavPoint){0});
}

static void ask_reach(Game *game)
{
    for (int i = 1; i < CALLS; i++)
        nav_query_reachable(game->query, game->points[i - 1], game->points[i]);
}

static void find_paths(Game *game)
{
    for (int i = 0; i < PATHS; i++)
        require(nav_query_path(game->query, game->points[i].position, game->points[i + 1].position, 1,
                               game->path, NULL));
}

static void find_prepared_paths(Game *game)
{
    g_autoptr(NavAsset) asset = decode(game->file);
    NavFilter filter = nav_filter_defaults();
    nav_asset_get_filter(asset, &filter);
    require(nav_mesh_prepare(nav_asset_mesh(asset, 0), &filter, NULL));
    nav_query_set_mesh(game->query, nav_asset_mesh(asset, 0));
    find_paths(game);
}

static void find_grid_paths(Game *game)
{
    g_autoptr(NavGridGraph) grid = NULL;
    NavGridSettings settings = nav_grid_settings_defaults();
    require(nav_grid_graph_create(game->baked, &settings, &counted, &grid, NULL));
    for (int i = 0; i < PATHS; i++)
        require(nav_query_grid_path(game->query, grid, game->points[i].position, game->points[i + 1].position,
                                    1, game->path, NULL));
}

static void carve(Game *game, NavCarver *carver)
{
    g_autoptr(NavMesh) carved = NULL;
    require(nav_carver_carve(carver, game->baked, &carved, NULL));
}

static void carve_and_move(Game *game)
{
    g_autoptr(NavCarver) carver = NULL;
    require(nav_carver_create(&counted, &carver, NULL));
    for (size_t i = 0; i < nav_asset_obstacle_count(game->asset); i++)
        require(nav_carver_set_obstacle(carver, i, nav_asset_obstacle(game->asset, i), NULL));
    NavObstacle cart = *nav_asset_obstacle(game->asset, 0);
    cart.flags = NAV_OBSTACLE_CARVES;
    for (int move = 0; move <= 100; move++) {
        carve(game, carver);
        cart.transform[0][3] += 0.2;
        require(nav_carver_set_obstacle(carver, 0, &cart, NULL));
    }
}

/* Each goes to a roof in its own lot, so that the walks are as long at any size. */
static void run_crowd(Game *game)
{
    g_autoptr(NavSim) sim = NULL;
    require(nav_sim_create(0, &counted, &sim, NULL));
    require(nav_sim_set_mesh(sim, 0, game->baked, NULL, NULL));
    for (guint i = 0; i < 3 * game->lots; i++) {
        NavAgent agent = nav_agent_defaults();
        double aside = 1.5 * (i % 3);
        agent.position = ns_vec3_add(bench_get_street_corner(game->lots, i / 3), ns_vec3(aside, 0, 0));
        agent.destination = ns_vec3_add(agent.position, ns_vec3(8, 3, 9));
        agent.has_destination = 1;
        require(nav_sim_set_agent(sim, i + 1, &agent, NULL));
    }
    for (int tick = 0; tick < 10 * NAV_TICKS_PER_SECOND; tick++)
        require(nav_sim_step(sim, NULL));
    g_autoptr(NavSim) copy = NULL;
    require(nav_sim_copy(sim, &copy, NULL));
}

static const struct {
    const char *label;
    void (*run)(Game *game);
} JOBS[] = {
    {"Read the asset", read_asset},
    {"Write the asset", write_asset},
    {"Open it, and stream along 140 m", stream_tiles},
    {"10,000 snaps", snap},
    {"10,000 heights", find_heights},
    {"10,000 raycasts", cast_rays},
    {"10,000 moves along the surface", move_along},
    {"10,000 nearest walls", find_walls},
    {"10,000 lines of sight", look},
    {"10,000 tests of reach", ask_reach},
    {"100 random points in reach", draw_points},
    {"100 paths", find_paths},
    {"Read, prepare, and 100 paths", find_prepared_paths},
    {"Make a grid, and 100 paths", find_grid_paths},
    {"Carve all, and move one 100 times", carve_and_move},
    {"10 s of three agents a lot", run_crowd},
};

static Game *game_new(const BenchInputs *inputs)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(NsLevel) level = ns_level_load(inputs->district, &(NsLoadOptions){0}, NULL, &error);
    Game *game = g_new0(Game, 1);
    game->lots = inputs->lots;
    game->baked = level ? ns_level_bake(level, 0, &(NsBakeOptions){0}, &error) : NULL;
    require(nav_asset_create(NULL, &game->asset, NULL));
    if (!game->baked || !ns_level_fill_asset(level, game->asset, &error))
        g_error("%s", error->message);
    require(nav_asset_add_mesh(game->asset, "Humanoid", game->baked, NULL));
    game->file = encode(game->asset);
    g_autoptr(NavQuery) query = ns_query_new(game->baked, NULL);
    for (uint64_t i = 0, seed = 1; i < CALLS; i++)
        nav_query_random_point(query, NULL, &seed, &game->points[i]);
    return game;
}

static void game_free(Game *game)
{
    nav_mesh_unref(game->baked);
    nav_asset_destroy(game->asset);
    g_bytes_unref(game->file);
    g_free(game);
}

static BenchCost measure(Game *game, void (*run)(Game *game))
{
    NavFilter filter = nav_filter_defaults();
    nav_asset_get_filter(game->asset, &filter);
    bench_start_counting();
    double started = bench_now_ms();
    require(nav_query_create(game->baked, &counted, &game->query, NULL));
    require(nav_query_set_filter(game->query, &filter, NULL));
    require(nav_path_create(&counted, &game->path, NULL));
    run(game);
    nav_path_destroy(game->path);
    nav_query_destroy(game->query);
    return (BenchCost){.ms = bench_now_ms() - started, .megabytes = bench_stop_counting() / 1048576.0};
}

void bench_time_library(const BenchInputs inputs[BENCH_SIZES], const char *only)
{
    bench_print_heading("Library", FALSE);
    Game *games[BENCH_SIZES] = {game_new(&inputs[0]), game_new(&inputs[1])};
    for (gsize i = 0; i < G_N_ELEMENTS(JOBS); i++)
        if (!only || strstr(JOBS[i].label, only))
            bench_print_row(JOBS[i].label,
                            (BenchCost[]){measure(games[0], JOBS[i].run), measure(games[1], JOBS[i].run)},
                            FALSE);
    game_free(games[0]);
    game_free(games[1]);
}
