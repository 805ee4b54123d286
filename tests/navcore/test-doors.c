/* Doors and keys: in a bake, an asset, queries and a simulation. */
#include "../rounds.h"
#include "invariants.h"
#include "play.h"

#include <string.h>

#define WEST xyz(-6, 0, 0)
#define EAST xyz(6, 0, 0)
#define BRASS nav_name_id("Brass")
#define IRON nav_name_id("Iron")

/* Across X. Its id is its number, from 1. */
static NavDoor *add_door(Scene *scene, double x, NavDoorState state, uint64_t key)
{
    NavDoor *door = scene_add_door(scene, xyz(x - 0.03, 0, -1), xyz(x + 0.03, 2.2, 1));
    door->state = state;
    door->key = key;
    return door;
}

static NavDoor *add_rooms(Scene *scene, NavDoorState state, uint64_t key)
{
    scene_add_rooms(scene, 2);
    return add_door(scene, 0, state, key);
}

static void hold(const Scene *scene, uint64_t one, uint64_t other)
{
    g_assert_cmpint(nav_query_set_keys(scene->query, (uint64_t[]){one, other}, 2, NULL), ==, NAV_OK);
}

/* As in "1 2 ", or "-" if the path is not complete. */
static void assert_doors(const Scene *scene, NavVec3 from, NavVec3 to, const char *expected)
{
    g_autoptr(NavPath) path = scene_find_path(scene, from, to);
    gboolean is_complete = nav_path_status(path) == NAV_PATH_COMPLETE;
    g_autoptr(GString) text = g_string_new(is_complete ? "" : "-");
    for (size_t i = 0; is_complete && i < nav_path_door_count(path); i++)
        g_string_append_printf(text, "%u ", (guint)nav_path_door(path, i)->door.id);
    g_assert_cmpstr(text->str, ==, expected);
    if (scene_is_walkable(scene, from) && scene_is_walkable(scene, to))
        g_assert_cmpint(scene_connects(scene, from, to), ==, is_complete);
}

static void test_keys_and_switches(Scene *scene)
{
    add_rooms(scene, NAV_DOOR_LOCKED, BRASS);
    scene_bake(scene);
    for (int round = 0; round < 2; round++) {
        assert_doors(scene, WEST, EAST, "-");
        hold(scene, IRON, 0);
        assert_doors(scene, WEST, EAST, "-");
        g_assert_false(nav_query_passes_door(scene->query, 1));
        hold(scene, IRON, BRASS);
        assert_doors(scene, EAST, WEST, "1 ");
        assert_doors(scene, WEST, xyz(-1, 0, 3), "");
        hold(scene, 0, 0);
        g_assert_cmpint(nav_query_switch_door(scene->query, 1, NAV_DOOR_OPEN, NULL), ==, NAV_OK);
        assert_doors(scene, WEST, EAST, "1 ");
        nav_query_reset_door(scene->query, 1);
        assert_doors(scene, WEST, EAST, "-");
        scene_reload(scene);
    }
}

static void test_no_way_round(Scene *scene)
{
    add_rooms(scene, NAV_DOOR_LOCKED, 0);
    /* The room behind the second is so small that all of its ground is the door's. */
    scene_add_box(scene, xyz(5, 0, -5), xyz(5.2, 3, -1));
    scene_add_box(scene, xyz(5, 0, 1), xyz(5.2, 3, 5));
    scene_add_box(scene, xyz(5.9, 0, -5), xyz(10, 3, 5));
    add_door(scene, 5.1, NAV_DOOR_LOCKED, 0);
    scene_bake(scene);
    hold(scene, BRASS, 0);
    NavPoint start, end;
    g_assert_true(nav_query_snap(scene->query, scene_to_world(scene, WEST), 1, &start));
    g_assert_true(nav_query_raycast(scene->query, start, scene_to_world(scene, EAST), &end, NULL));
    g_assert_cmpfloat_with_epsilon(scene_to_local(scene, end.position).x, -0.53, 0.01);
    g_assert_true(nav_query_snap(scene->query, scene_to_world(scene, xyz(0.1, 0, 0)), 2, &end));
    g_assert_cmpfloat(scene_to_local(scene, end.position).x, >, 0.5);
    g_assert_false(nav_query_snap(scene->query, scene_to_world(scene, xyz(5.3, 0, 0)), 2, &end));
}

static void test_close_together(Scene *scene)
{
    add_rooms(scene, NAV_DOOR_LOCKED, BRASS);
    add_door(scene, 0.2, NAV_DOOR_LOCKED, IRON);
    scene_bake(scene);
    hold(scene, BRASS, 0);
    assert_doors(scene, WEST, EAST, "-");
    hold(scene, IRON, 0);
    assert_doors(scene, WEST, EAST, "-");
    hold(scene, IRON, BRASS);
    assert_doors(scene, WEST, EAST, "1 2 ");
    assert_doors(scene, EAST, WEST, "2 1 ");
}

static void test_carved(Scene *scene)
{
    add_rooms(scene, NAV_DOOR_LOCKED, BRASS);
    g_autoptr(Play) play = play_new(scene);
    NavObstacle crate = play_box(play, xyz(-0.5, 0, 0.7), xyz(0.5, 1, 1));
    crate.flags |= NAV_OBSTACLE_CARVES;
    g_assert_cmpint(nav_sim_set_obstacle(play->sim, 1, &crate, 0, 0, NULL), ==, NAV_OK);
    play_tick(play);
    g_assert_true(nav_sim_mesh(play->sim, 0) != scene->mesh);
    nav_query_set_mesh(scene->query, nav_sim_mesh(play->sim, 0));
    assert_doors(scene, WEST, EAST, "-");
    hold(scene, BRASS, 0);
    assert_doors(scene, WEST, EAST, "1 ");
}

static void test_grid(Scene *scene)
{
    add_rooms(scene, NAV_DOOR_LOCKED, BRASS);
    scene_bake(scene);
    g_autoptr(NavGridGraph) grid = NULL;
    NavGridSettings settings = nav_grid_settings_defaults();
    settings.node_size = 0.5;
    g_assert_cmpint(nav_grid_graph_create(scene->mesh, &settings, NULL, &grid, NULL), ==, NAV_OK);
    g_autoptr(NavPath) path = scene_find_path(scene, WEST, EAST);
    for (int has_key = 0; has_key < 2; has_key++) {
        hold(scene, has_key ? BRASS : 0, 0);
        g_assert_cmpint(nav_query_grid_path(scene->query, grid, scene_to_world(scene, WEST),
                                            scene_to_world(scene, EAST), 2, path, NULL),
                        ==, NAV_OK);
        g_assert_cmpint(nav_path_status(path), ==, has_key ? NAV_PATH_COMPLETE : NAV_PATH_PARTIAL);
        g_assert_cmpuint(nav_path_door_count(path), ==, has_key);
    }
}

static double time_walk(Scene *scene, NavAgent agent)
{
    g_clear_pointer(&scene->query, nav_query_destroy);
    g_clear_pointer(&scene->mesh, nav_mesh_unref);
    g_autoptr(Play) play = play_new(scene);
    NavAgent walker = play_walker(play, WEST, EAST);
    memcpy(walker.keys, agent.keys, sizeof agent.keys);
    uint64_t id = play_add(play, walker);
    while (!(play_state(play, id)->flags & NAV_AGENT_ARRIVED)) {
        play_tick(play);
        g_assert_cmpfloat(play->seconds, <, 20);
        if (fabs(play_position(play, id).x) < 0.5)
            g_assert_cmpfloat(nav_sim_door(play->sim, 1)->openness, ==, 1);
    }
    hold(scene, agent.keys[0], 0);
    g_autoptr(NavPath) path = scene_find_path(scene, WEST, EAST);
    g_assert_cmpfloat_with_epsilon(nav_path_seconds(path, scene->query, &walker), play->seconds,
                                   0.1 * play->seconds);
    double seconds = play->seconds;
    play_for(play, 4);
    g_assert_cmpfloat(nav_sim_door(play->sim, 1)->openness, ==,
                      nav_mesh_door(scene->mesh, 0)->state == NAV_DOOR_OPEN);
    return seconds;
}

static void test_waiting(Scene *scene)
{
    NavDoor *door = add_rooms(scene, NAV_DOOR_OPEN, 0);
    double open = time_walk(scene, nav_agent_defaults());
    door->state = NAV_DOOR_CLOSED;
    for (int i = 0; i < 3; i++) {
        door->open_time = i * i * 0.5;
        g_assert_cmpfloat_with_epsilon(time_walk(scene, nav_agent_defaults()) - open, door->open_time, 0.25);
    }
}

static void test_jump_through(Scene *scene)
{
    scene_add_box(scene, xyz(-10, -0.2, -3), xyz(-1.5, 0, 3));
    scene_add_box(scene, xyz(1.5, -0.2, -3), xyz(10, 0, 3));
    scene_add_link(scene, xyz(-2.2, 0, 0), xyz(2.2, 0, 0), 0);
    add_door(scene, 0, NAV_DOOR_LOCKED, BRASS);
    scene_bake(scene);
    g_assert_cmpuint(nav_mesh_link_door(scene->mesh, 0, 0), ==, 1);
    scene_reload(scene);
    assert_doors(scene, WEST, EAST, "-");
    hold(scene, BRASS, 0);
    assert_doors(scene, WEST, EAST, "1 ");
    NavAgent holder = nav_agent_defaults();
    holder.keys[0] = BRASS;
    time_walk(scene, holder);
}

/* The wardens hold the door open, and shove the thieves who wait at it. */
static void test_crowd(Scene *scene)
{
    add_rooms(scene, NAV_DOOR_LOCKED, BRASS);
    g_autoptr(Play) play = play_new(scene);
    enum {
        THIEVES = 3,
        ALL = 11
    };
    for (int i = 0; i < ALL; i++) {
        int row = i / 4, column = i % 4;
        NavAgent agent =
            play_walker(play, xyz(-2 - 2 * row, 0, 1.5 * column - 2), xyz(8 - 2 * row, 0, 1.5 * column - 2));
        agent.keys[0] = i < THIEVES ? IRON : BRASS;
        play_add(play, agent);
    }
    for (int arrived = 0; arrived < ALL - THIEVES;) {
        play_tick(play);
        g_assert_cmpfloat(play->seconds, <, 60);
        arrived = 0;
        for (uint64_t id = 1; id <= ALL; id++) {
            arrived += (play_state(play, id)->flags & NAV_AGENT_ARRIVED) != 0;
            if (id <= THIEVES)
                g_assert_cmpfloat(play_position(play, id).x, <, -0.52);
        }
    }
}

static void test_picking_up(Scene *scene)
{
    add_rooms(scene, NAV_DOOR_LOCKED, BRASS);
    g_autoptr(Play) play = play_new(scene);
    uint64_t id = play_add(play, play_walker(play, WEST, EAST));
    size_t count;
    /* Not through the door, nor through the wall. */
    for (uint64_t key = 1; key <= 2; key++)
        g_assert_cmpint(nav_sim_set_key(play->sim, key, BRASS,
                                        scene_to_world(scene, xyz(0.15, 0.5, key == 1 ? 0 : 1.3)), NULL),
                        ==, NAV_OK);
    play_for(play, 4);
    g_assert_null(nav_sim_agent_keys(play->sim, id, &count));
    g_assert_true(play_state(play, id)->flags & NAV_AGENT_UNREACHABLE);
    g_assert_cmpfloat(nav_sim_door(play->sim, 1)->openness, ==, 0);

    g_assert_cmpint(nav_sim_set_key(play->sim, 1, BRASS, scene_to_world(scene, xyz(-1.2, 0, 0)), NULL), ==,
                    NAV_OK);
    play_for(play, 0.5);
    g_autoptr(NavSim) copy = NULL;
    g_assert_cmpint(nav_sim_copy(play->sim, &copy, NULL), ==, NAV_OK);
    g_assert_cmpuint(*nav_sim_agent_keys(play->sim, id, &count), ==, BRASS);
    play_for(play, 5);
    play_assert_arrived(play, 0.05);
    while (nav_sim_tick(copy) < nav_sim_tick(play->sim))
        g_assert_cmpint(nav_sim_step(copy, NULL), ==, NAV_OK);
    g_assert_cmpfloat(nav_sim_find_agent(copy, id)->travelled, ==, play_state(play, id)->travelled);
}

/* On a table, on a high shelf, at the edge of a counter that has ground of its own, and beside the door. */
static void test_keys_off_the_floor(Scene *scene)
{
    add_rooms(scene, NAV_DOOR_LOCKED, BRASS);
    scene_add_box(scene, xyz(-5.5, 0, 0.6), xyz(-4.5, 0.8, 1.6));
    scene_add_box(scene, xyz(-3, 0, 0.6), xyz(-2.5, 1.7, 1.1));
    scene_add_box(scene, xyz(-5, 0, -4), xyz(-1.5, 1, -0.6));
    /* This one is against the far side of the wall. */
    scene_add_box(scene, xyz(0.1, 0, 1), xyz(0.6, 0.8, 2));
    g_autoptr(Play) play = play_new(scene);
    const NavVec3 keys[] = {xyz(-5, 0.8, 1), xyz(-2.75, 1.7, 0.85), xyz(-3, 1, -0.8),
                            xyz(-0.2, 0, 0), xyz(-3, 1, -2),        xyz(0.2, 0.8, 1.1)};
    for (uint64_t i = 0; i < G_N_ELEMENTS(keys); i++)
        g_assert_cmpint(nav_sim_set_key(play->sim, i + 1, i + 1, scene_to_world(scene, keys[i]), NULL), ==,
                        NAV_OK);
    uint64_t id = play_add(play, play_walker(play, xyz(-8, 0, 0), EAST));
    play_for(play, 4);
    size_t count;
    const uint64_t *held = nav_sim_agent_keys(play->sim, id, &count);
    g_assert_cmpmem(held, count * sizeof *held, ((uint64_t[]){1, 2, 3, 4}), 4 * sizeof *held);
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        g_assert_cmpint(nav_query_reaches_key(scene->query, scene_to_world(scene, xyz(-8, 0, 0)),
                                              play_state(play, id)->position, scene_to_world(scene, keys[i])),
                        ==, i < count);
}

static void test_double_door(Scene *scene)
{
    scene_add_rooms(scene, 3);
    scene_add_door(scene, xyz(-0.03, 0, -1.5), xyz(0.03, 2.2, 0.45))->open_time = 3;
    scene_add_door(scene, xyz(-0.03, 0, 0.45), xyz(0.03, 2.2, 1.5))->open_time = 3;
    g_assert_cmpfloat(time_walk(scene, nav_agent_defaults()), <, 7.2);
}

static void test_starting_at_a_locked_door(Scene *scene)
{
    add_rooms(scene, NAV_DOOR_LOCKED, BRASS);
    scene_bake(scene);
    g_autoptr(NavPath) path = scene_find_path(scene, xyz(-0.3, 0, 0), WEST);
    g_assert_cmpfloat_with_epsilon(nav_path_seconds(path, scene->query, NULL), nav_walk_seconds(5.47, NULL),
                                   0.05);
}

/* The door is across one end of a jump 8 m wide. */
static void test_part_of_a_link(Scene *scene)
{
    scene_add_box(scene, xyz(-10, -0.2, -7), xyz(-0.8, 0, 1));
    scene_add_box(scene, xyz(0.8, -0.2, -7), xyz(10, 0, 1));
    add_door(scene, 0, NAV_DOOR_LOCKED, BRASS);
    scene->settings.jump_distance = 2;
    scene_bake(scene);
    for (int is_reloaded = 0; is_reloaded < 2; is_reloaded++, scene_reload(scene)) {
        hold(scene, 0, 0);
        assert_doors(scene, WEST, EAST, "");
        assert_doors(scene, xyz(-6, 0, -2), xyz(6, 0, -2), "");
        hold(scene, BRASS, 0);
        assert_doors(scene, WEST, EAST, "1 ");
        assert_doors(scene, xyz(-6, 0, -2), xyz(6, 0, -2), "");
    }
}

static void test_switching(Scene *scene)
{
    add_rooms(scene, NAV_DOOR_OPEN, 0);
    g_autoptr(Play) play = play_new(scene);
    uint64_t id = play_add(play, play_walker(play, WEST, EAST));
    while (play_position(play, id).x < -0.3)
        play_tick(play);
    nav_sim_switch_door(play->sim, 1, NAV_DOOR_LOCKED);
    /* It is moved out of the doorway at once, which play_tick() would take for a fault. */
    g_assert_cmpint(nav_sim_advance(play->sim, 3, NULL), ==, NAV_OK);
    g_assert_cmpfloat(play_position(play, id).x, <, -0.52);
    g_assert_true(play_state(play, id)->flags & NAV_AGENT_UNREACHABLE);
    g_assert_cmpfloat(nav_sim_door(play->sim, 1)->openness, ==, 0);
    nav_sim_switch_door(play->sim, 1, NAV_DOOR_CLOSED);
    g_assert_cmpint(nav_sim_advance(play->sim, 5, NULL), ==, NAV_OK);
    play_assert_arrived(play, 0.05);
}

static void test_sight(Scene *scene)
{
    add_rooms(scene, NAV_DOOR_CLOSED, 0);
    g_autoptr(Play) play = play_new(scene);
    NavAgent guard = play_stander(play, xyz(-3, 0, 0));
    guard.behavior = NAV_BEHAVIOR_GUARD;
    guard.needs_sight = 1;
    guard.target = play_add(play, play_stander(play, xyz(3, 0, 0)));
    uint64_t id = play_add(play, guard);
    play_for(play, 2);
    g_assert_cmpuint(play_state(play, id)->state, <, NAV_STATE_REACT);
    nav_sim_switch_door(play->sim, 1, NAV_DOOR_OPEN);
    play_for(play, 1.5);
    g_assert_cmpuint(play_state(play, id)->state, >=, NAV_STATE_REACT);
}

/* One is flush with the wall, and the other juts out of it. */
static void test_walking_past(Scene *scene)
{
    scene_add_rooms(scene, 2);
    NavDoor *door = scene_add_door(scene, xyz(-0.1, 0, -1), xyz(0.1, 2.2, 1));
    door->state = NAV_DOOR_LOCKED;
    scene_add_door(scene, xyz(-0.15, 0, -1), xyz(0.1, 2.2, 1));
    g_autoptr(Play) play = play_new(scene);
    assert_doors(scene, xyz(-0.6, 0, -4), xyz(-0.6, 0, 4), "");
    play_add(play, play_walker(play, xyz(-0.6, 0, -4), xyz(-0.6, 0, 4)));
    while (play_goes_on(play, 6))
        g_assert_cmpfloat(nav_sim_door(play->sim, 2)->openness, ==, 0);
    play_assert_arrived(play, 0.05);
}

static void test_obstacle_off(Scene *scene)
{
    scene_add_rooms(scene, 2);
    g_autoptr(Play) play = play_new(scene);
    NavObstacle crate = play_box(play, xyz(-0.5, 0, -1), xyz(0.5, 2, 1));
    crate.flags |= NAV_OBSTACLE_CARVES;
    g_assert_cmpint(nav_sim_set_obstacle(play->sim, 1, &crate, 0, 0, NULL), ==, NAV_OK);
    uint64_t id = play_add(play, play_walker(play, WEST, EAST));
    play_for(play, 3);
    g_assert_true(play_state(play, id)->flags & NAV_AGENT_UNREACHABLE);
    crate.flags |= NAV_OBSTACLE_OFF;
    g_assert_cmpint(nav_sim_set_obstacle(play->sim, 1, &crate, 0, 0, NULL), ==, NAV_OK);
    play_for(play, 4);
    play_assert_arrived(play, 0.05);
}

/* So many that they cross the seams of several tiles at every offset. */
static void test_corridor(Scene *scene)
{
    enum {
        DOORS = 150
    };
    scene_add_ramp(scene, xyz(-2, 0, -1), xyz(0.7 * DOORS + 2, 0.5, 1));
    for (int i = 0; i < DOORS; i++)
        add_door(scene, 0.7 * i, NAV_DOOR_CLOSED, 0);
    scene_bake(scene);
    NavVec3 from = xyz(-1.2, 0, 0), to = xyz(0.7 * DOORS + 1, 0.5, 0);
    g_autoptr(NavPath) path = scene_find_path(scene, from, to);
    g_assert_cmpuint(nav_path_door_count(path), ==, DOORS);
    for (uint64_t id = 1; id <= DOORS; id++) {
        g_assert_cmpuint(nav_path_door(path, id - 1)->door.id, ==, id);
        g_assert_cmpint(nav_query_switch_door(scene->query, id, NAV_DOOR_LOCKED, NULL), ==, NAV_OK);
        g_assert_false(scene_connects(scene, from, to));
        nav_query_reset_door(scene->query, id);
    }
}

static void scatter_doors(Scene *scene, GRand *random, int count)
{
    uint64_t seed = g_rand_int(random);
    for (NavPoint point; count > 0 && nav_query_random_point(scene->query, NULL, &seed, &point); count--) {
        NavDoor *door = scene_add_door(scene, xyz(0, 0, 0), xyz(1, 1, 1));
        double yaw = g_rand_int_range(random, 0, 24) * G_PI / 12, width = g_rand_double_range(random, 0.8, 4);
        const double transform[3][4] = {{width * cos(yaw), 0, 0.1 * sin(yaw), point.position.x},
                                        {0, 2.2, 0, point.position.y + 1.1},
                                        {-width * sin(yaw), 0, 0.1 * cos(yaw), point.position.z}};
        memcpy(door->transform, transform, sizeof transform);
    }
}

/* Doors take no ground, and a baker that has had others gives the bytes of a new one. */
static void test_random(void)
{
    for (guint32 seed = 1; seed <= (guint32)count_rounds(2, 6, 300); seed++) {
        g_autoptr(Scene) scene = seed % 2 ? scene_new_random(seed) : scene_new_linked(seed);
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        scene_bake(scene);
        g_autoptr(NavBaker) baker = scene_fill_baker(scene);
        for (int round = 0; round < 2; round++) {
            for (guint i = 1; i <= scene->doors->len; i++)
                nav_baker_remove_door(baker, i);
            g_array_set_size(scene->doors, scene->doors->len / 2);
            scatter_doors(scene, random, 20);
            scene_add_to_baker(scene, baker);
            g_autoptr(NavMesh) mesh = bake_or_fail(baker, &scene->settings, NULL);
            check_carved_invariants(mesh, scene->mesh);
            g_assert_cmpfloat_with_epsilon(nav_mesh_area(mesh), nav_mesh_area(scene->mesh), 0.02);
            g_assert_cmpuint(nav_mesh_island_count(mesh), ==, nav_mesh_island_count(scene->mesh));
            g_autoptr(GBytes) bytes = mesh_to_bytes(mesh);
            g_autoptr(NavAsset) asset = NULL;
            g_assert_cmpint(
                nav_asset_read(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), NULL, &asset, NULL),
                ==, NAV_OK);
            assert_same_bytes(nav_asset_mesh(asset, 0), mesh);
        }
        scene_assert_bakes_as_fresh(scene, baker, NULL);
    }
}

static void test_streamed(void)
{
    g_autoptr(Scene) scene = scene_new((Placement){0});
    add_rooms(scene, NAV_DOOR_LOCKED, BRASS);
    scene_bake(scene);
    g_autoptr(GBytes) bytes = mesh_to_bytes(scene->mesh);
    g_autoptr(NavAsset) asset = NULL;
    g_assert_cmpint(
        nav_asset_open(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), NULL, &asset, NULL), ==,
        NAV_OK);
    g_assert_cmpint(nav_asset_load_tiles(asset, 0, &(NavBounds){{-9, 0, -9}, {9, 0, 9}}, 1, NULL), ==,
                    NAV_OK);
    nav_query_set_mesh(scene->query, nav_asset_mesh(asset, 0));
    assert_doors(scene, WEST, EAST, "-");
    hold(scene, BRASS, 0);
    assert_doors(scene, WEST, EAST, "1 ");
}

static NavStatus play_briefly(NavSim *sim, NavMesh *mesh)
{
    NavAgent agent = nav_agent_defaults();
    agent.position = xyz(-1, 0, 0);
    agent.destination = EAST;
    agent.has_destination = 1;
    agent.keys[0] = IRON;
    NavStatus status = nav_sim_set_mesh(sim, 0, mesh, NULL, NULL);
    status = status ? status : nav_sim_set_agent(sim, 1, &agent, NULL);
    status = status ? status : nav_sim_set_key(sim, 1, BRASS, agent.position, NULL);
    status = status ? status : nav_sim_advance(sim, 0.25, NULL);
    g_autoptr(NavSim) copy = NULL;
    return status ? status : nav_sim_copy(sim, &copy, NULL);
}

static void test_no_memory(void)
{
    g_autoptr(Scene) scene = scene_new((Placement){0});
    NavDoor door = *add_rooms(scene, NAV_DOOR_LOCKED, BRASS);
    scene_bake(scene);
    g_array_set_size(scene->doors, 0);
    long count = -1;
    NavAllocator allocator = allocator_failing_after(&count);
    for (long failing = 0, status = NAV_ERROR_NO_MEMORY; status != NAV_OK; failing++) {
        count = -1;
        g_autoptr(NavBaker) baker = NULL;
        g_autoptr(NavSim) sim = NULL;
        g_autoptr(NavMesh) mesh = NULL;
        g_assert_cmpint(nav_baker_create(&allocator, &baker, NULL), ==, NAV_OK);
        g_assert_cmpint(nav_sim_create(1, &allocator, &sim, NULL), ==, NAV_OK);
        scene_add_to_baker(scene, baker);
        nav_mesh_unref(bake_or_fail(baker, &scene->settings, NULL));
        count = failing;
        status = nav_baker_set_door(baker, &door, NULL);
        status = status ? status : nav_baker_bake(baker, &scene->settings, NULL, &mesh, NULL);
        status = status ? status : play_briefly(sim, mesh);
        g_assert_true(status == NAV_OK || status == NAV_ERROR_NO_MEMORY);
        count = -1;
        g_assert_cmpint(nav_baker_set_door(baker, &door, NULL), ==, NAV_OK);
        g_autoptr(NavMesh) again = bake_or_fail(baker, &scene->settings, NULL);
        assert_same_bytes(again, scene->mesh);
    }
}

static void test_refusals(void)
{
    NavDoor door = nav_door_defaults();
    NavError error;
    g_assert_cmpint(nav_door_check(&door, &error), ==, NAV_ERROR_INVALID);
    g_assert_true(g_str_has_prefix(error.message, "id "));
    door.id = 1;
    g_assert_cmpint(nav_door_check(&door, &error), ==, NAV_OK);
    door.open_time = NAN;
    g_assert_cmpint(nav_door_check(&door, &error), ==, NAV_ERROR_INVALID);
    g_assert_true(g_str_has_prefix(error.message, "open_time "));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_placed_test("/doors/keys-and-switches", test_keys_and_switches);
    add_placed_test("/doors/no-way-round", test_no_way_round);
    add_placed_test("/doors/close-together", test_close_together);
    add_placed_test("/doors/carved", test_carved);
    add_placed_test("/doors/grid", test_grid);
    add_placed_test("/doors/waiting", test_waiting);
    add_placed_test("/doors/jump-through", test_jump_through);
    add_placed_test("/doors/crowd", test_crowd);
    add_placed_test("/doors/picking-up", test_picking_up);
    add_placed_test("/doors/keys-off-the-floor", test_keys_off_the_floor);
    add_placed_test("/doors/double-door", test_double_door);
    add_placed_test("/doors/starting-at-a-locked-door", test_starting_at_a_locked_door);
    add_placed_test("/doors/part-of-a-link", test_part_of_a_link);
    add_placed_test("/doors/switching", test_switching);
    add_placed_test("/doors/sight", test_sight);
    add_placed_test("/doors/walking-past", test_walking_past);
    add_placed_test("/doors/obstacle-off", test_obstacle_off);
    add_placed_test("/doors/corridor", test_corridor);
    g_test_add_func("/doors/random", test_random);
    g_test_add_func("/doors/streamed", test_streamed);
    g_test_add_func("/doors/no-memory", test_no_memory);
    g_test_add_func("/doors/refusals", test_refusals);
    return g_test_run();
}
