/* What the headers allow threads to do at once. These are the cases that matter under TSan. */
#include "play.h"
#include "rounds.h"

#include <pthread.h>
#include <stdatomic.h>

enum {
    THREADS = 5
};

typedef struct Worker {
    void (*work)(void *context, uint32_t worker);
    void *context;
    uint32_t index;
} Worker;

static void *run_worker(void *data)
{
    Worker *worker = data;
    worker->work(worker->context, worker->index);
    return NULL;
}

static void run_workers(G_GNUC_UNUSED void *user, void (*work)(void *context, uint32_t worker), void *context)
{
    Worker workers[THREADS];
    pthread_t threads[THREADS];
    for (uint32_t i = 0; i < THREADS; i++) {
        workers[i] = (Worker){work, context, i};
        g_assert_cmpint(pthread_create(&threads[i], NULL, run_worker, &workers[i]), ==, 0);
    }
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
}

static void test_threads_and_order(void)
{
    for (guint32 seed = 1; seed <= count_rounds(3, 6, 6); seed++) {
        g_autoptr(Scene) scene = scene_new_linked(seed);
        g_autoptr(NavBaker) baker = NULL;
        g_assert_cmpint(nav_baker_create(NULL, &baker, NULL), ==, NAV_OK);
        for (guint i = scene->objects->len; i-- > 0;)
            g_assert_cmpint(nav_baker_set_object(baker, UINT64_MAX - 7919U * i, scene_object(scene, i), NULL),
                            ==, NAV_OK);
        NavBakeOptions options = nav_bake_options_defaults();
        options.workers = (NavWorkers){THREADS, run_workers, NULL};
        scene_assert_bakes_as_fresh(scene, baker, &options);
    }
}

static double roll(double x, double z)
{
    return sin(x / 5) + cos(z / 7);
}

static void assert_rays_agree(const NavMesh *mesh, const NavMesh *expected, const Scene *scene, int half)
{
    for (int i = 0; i < 4 * half * half; i++) {
        int column = i % (2 * half), row = i / (2 * half);
        NavVec3 top = scene_to_world(scene, xyz(column - half + 0.3, 5, row - half + 0.6));
        NavVec3 bottom = xyz(top.x, top.y - 10, top.z);
        double t, expected_t;
        g_assert_true(nav_mesh_cast_ray(mesh, top, bottom, &t));
        g_assert_true(nav_mesh_cast_ray(expected, top, bottom, &expected_t));
        g_assert_cmpfloat(t, ==, expected_t);
    }
}

/* The terrain has triangles enough for a batch on each thread, and no batch ends at the end of a row. */
static void test_a_large_object_is_sorted_in_batches(void)
{
    const int half = 52;
    g_autoptr(Scene) scene = scene_new((Placement){.yaw = 31});
    scene_add_terrain(scene, half, roll);
    g_autoptr(NavBaker) baker = scene_fill_baker(scene);
    g_autoptr(NavBaker) serial = scene_fill_baker(scene);
    NavBakeOptions options = nav_bake_options_defaults();
    options.workers = (NavWorkers){THREADS, run_workers, NULL};
    g_autoptr(NavMesh) mesh = bake_or_fail(baker, &scene->settings, &options);
    g_autoptr(NavMesh) expected = bake_or_fail(serial, &scene->settings, NULL);
    assert_same_bytes(mesh, expected);
    assert_rays_agree(mesh, expected, scene, half);
}

static bool count_down(void *user, G_GNUC_UNUSED double fraction)
{
    return atomic_fetch_sub((atomic_int *)user, 1) > 0;
}

static void keep_tile(void *user, G_GNUC_UNUSED NavBounds column, G_GNUC_UNUSED bool has_changed,
                      NavTile *tile)
{
    if (tile)
        atomic_fetch_add((atomic_uint *)user, nav_tile_polygon_count(tile));
}

static void test_cancels_and_previews(void)
{
    g_autoptr(Scene) scene = scene_new_linked(2);
    g_autoptr(NavBaker) baker = scene_fill_baker(scene);
    atomic_int reports_left;
    atomic_uint polygons_shown = 0;
    NavBakeOptions options = nav_bake_options_defaults();
    options.workers = (NavWorkers){THREADS, run_workers, NULL};
    options.preview = (NavPreview){NULL, keep_tile, NULL, &polygons_shown};
    options.progress = count_down;
    options.progress_user = &reports_left;
    int cancels = 0;
    for (NavStatus status = NAV_ERROR_CANCELLED; status != NAV_OK; cancels++) {
        g_autoptr(NavMesh) mesh = NULL;
        atomic_store(&reports_left, cancels);
        status = nav_baker_bake(baker, &scene->settings, &options, &mesh, NULL);
        g_assert_true(status == NAV_OK || status == NAV_ERROR_CANCELLED);
    }
    g_assert_cmpint(cancels, >, 3);
    g_assert_cmpuint(polygons_shown, >, 0);
    scene_assert_bakes_as_fresh(scene, baker, NULL);
}

typedef struct Readers {
    const Scene *scene;
    GBytes *meshes[THREADS];
    double travelled[THREADS];
} Readers;

/* Each has a baker, a carver and queries of its own, on geometry and a mesh that all share. */
static void bake_and_play(void *context, uint32_t worker)
{
    Readers *readers = context;
    const Scene *scene = readers->scene;
    g_autoptr(NavBaker) baker = scene_fill_baker(scene);
    g_autoptr(NavMesh) mesh = bake_or_fail(baker, &scene->settings, NULL);
    readers->meshes[worker] = mesh_to_bytes(mesh);

    g_autoptr(NavSim) sim = NULL;
    NavObstacle crate = nav_obstacle_defaults();
    NavAgent agent = nav_agent_defaults();
    crate.flags = NAV_OBSTACLE_CARVES;
    crate.transform[0][3] = -3;
    agent.position = xyz(-6, 0, 0);
    agent.destination = xyz(6, 0, 3);
    agent.has_destination = 1;
    g_assert_cmpint(nav_sim_create(1, NULL, &sim, NULL), ==, NAV_OK);
    g_assert_cmpint(nav_sim_set_mesh(sim, 0, scene->mesh, NULL, NULL), ==, NAV_OK);
    g_assert_cmpint(nav_sim_set_obstacle(sim, 1, &crate, 0, 0, NULL), ==, NAV_OK);
    g_assert_cmpint(nav_sim_set_agent(sim, 1, &agent, NULL), ==, NAV_OK);
    for (int tick = 0; tick < 10 * NAV_TICKS_PER_SECOND; tick++)
        g_assert_cmpint(nav_sim_step(sim, NULL), ==, NAV_OK);
    readers->travelled[worker] = nav_sim_agent(sim, 0)->travelled;
}

static void test_sharing(void)
{
    g_autoptr(Scene) scene = scene_new((Placement){0});
    scene_add_rooms(scene, 2);
    scene_bake(scene);
    Readers readers = {.scene = scene};
    run_workers(NULL, bake_and_play, &readers);
    g_autoptr(GBytes) expected = mesh_to_bytes(scene->mesh);
    for (int i = 0; i < THREADS; i++) {
        g_assert_true(g_bytes_equal(readers.meshes[i], expected));
        g_assert_cmpfloat(readers.travelled[i], >, 12);
        g_assert_cmpfloat(readers.travelled[i], ==, readers.travelled[0]);
        g_bytes_unref(readers.meshes[i]);
    }
}

static void count_and_run_workers(void *count, void (*work)(void *context, uint32_t worker), void *context)
{
    ++*(guint *)count;
    run_workers(NULL, work, context);
}

/* Some cross the yard, some gather at one point, and some queue for a teleport to the far side. */
static void test_a_crowd(void)
{
    g_autoptr(Scene) scene = scene_new((Placement){0});
    scene_add_yard(scene, 46);
    scene_add_box(scene, xyz(50, -0.2, -40), xyz(60, 0, 40));
    scene_add_link(scene, xyz(-20, 0, -30), xyz(52, 0, 20), 0)->motion = NAV_MOTION_TELEPORT;
    g_autoptr(Play) play = play_new(scene);
    for (int i = 0; i < 900; i++) {
        int row = i / 30;
        NavVec3 from = xyz(3 * (i % 30) - 44, 0, 3 * row - 44), to = xyz(from.z, 0, -from.x);
        if (plan_distance(from, xyz(20, 0, 3)) < 13)
            to = xyz(20, 0, 3);
        if (plan_distance(from, xyz(-20, 0, -30)) < 7)
            to = xyz(57, 0, 2 * (i % 30) - 20);
        play_add(play, play_walker(play, from, to));
    }
    guint runs = 0, ticks = count_rounds(300, 600, 3000);
    g_autoptr(NavSim) threaded = NULL;
    g_assert_cmpint(nav_sim_copy(play->sim, &threaded, NULL), ==, NAV_OK);
    nav_sim_set_workers(threaded, (NavWorkers){THREADS, count_and_run_workers, &runs});
    for (guint tick = 0; tick < ticks; tick++) {
        g_assert_cmpint(nav_sim_step(play->sim, NULL), ==, NAV_OK);
        g_assert_cmpint(nav_sim_step(threaded, NULL), ==, NAV_OK);
    }
    g_assert_cmpuint(runs, >=, ticks);
    for (size_t i = 0; i < nav_sim_agent_count(threaded); i++)
        g_assert_cmpmem(nav_sim_agent(threaded, i), sizeof(NavAgentState), nav_sim_agent(play->sim, i),
                        sizeof(NavAgentState));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/threads/order", test_threads_and_order);
    g_test_add_func("/threads/a-large-object-is-sorted-in-batches", test_a_large_object_is_sorted_in_batches);
    g_test_add_func("/threads/cancels-and-previews", test_cancels_and_previews);
    g_test_add_func("/threads/sharing", test_sharing);
    g_test_add_func("/threads/a-crowd", test_a_crowd);
    return g_test_run();
}
