#include <string.h>

#include "measure.h"

typedef struct Worker {
    void (*work)(void *context, uint32_t worker);
    void *context;
    uint32_t index;
    GThread *thread;
} Worker;

static gpointer run_worker(gpointer data)
{
    Worker *worker = data;
    worker->work(worker->context, worker->index);
    return NULL;
}

static void run_workers(void *user, void (*work)(void *context, uint32_t worker), void *context)
{
    guint count = GPOINTER_TO_UINT(user);
    g_autofree Worker *workers = g_new(Worker, count);
    for (guint i = 1; i < count; i++) {
        workers[i] = (Worker){work, context, i, NULL};
        workers[i].thread = g_thread_new("bake", run_worker, &workers[i]);
    }
    work(context, 0);
    for (guint i = 1; i < count; i++)
        g_thread_join(workers[i].thread);
}

static void *allocate(G_GNUC_UNUSED void *user, size_t size)
{
    return bench_allocate(size);
}

static void release(G_GNUC_UNUSED void *user, void *memory)
{
    bench_release(memory);
}

NavBaker *bench_fill_baker(const BenchScene *scene)
{
    static const NavAllocator allocator = {allocate, release, NULL};
    NavError error;
    NavBaker *baker;
    if (nav_baker_create(&allocator, &baker, &error) != NAV_OK)
        bench_fail(scene, error.message);
    g_autoptr(GHashTable) made = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)nav_geometry_unref);
    for (guint i = 0; i < scene->pieces->len; i++) {
        const BenchPiece *piece = &g_array_index(scene->pieces, BenchPiece, i);
        NsGeometry *source = piece->geometry;
        NavObject object = nav_object_defaults();
        memcpy(object.transform, piece->transform.m, sizeof object.transform);
        object.geometry = g_hash_table_lookup(made, source);
        if (!object.geometry) {
            if (nav_geometry_create(source->positions, source->vertex_count, source->indices,
                                    source->triangle_count, &allocator, &object.geometry, &error) != NAV_OK)
                bench_fail(scene, error.message);
            g_hash_table_insert(made, source, object.geometry);
        }
        if (nav_baker_set_object(baker, i + 1, &object, &error) != NAV_OK)
            bench_fail(scene, error.message);
    }
    return baker;
}

static NavMesh *bake(const BenchScene *scene, NavBaker *baker, const NavSettings *settings,
                     const NavBakeOptions *options)
{
    NavError error;
    NavMesh *mesh;
    if (nav_baker_bake(baker, settings, options, &mesh, &error) != NAV_OK)
        bench_fail(scene, error.message);
    return mesh;
}

static void tally(BenchResult *result, const NavTile *tile)
{
    g_autoptr(GArray) corners = g_array_new(FALSE, FALSE, sizeof(NavVec3));
    for (uint32_t polygon = 0; polygon < nav_tile_polygon_count(tile); polygon++) {
        g_array_set_size(corners, nav_tile_corner_count(tile, polygon));
        for (guint k = 0; k < corners->len; k++)
            g_array_index(corners, NavVec3, k) = nav_tile_vertex(tile, nav_tile_corner(tile, polygon, k));
        bench_result_add_polygon(result, (const NavVec3 *)corners->data, corners->len);
    }
}

BenchResult bench_bake_navsmith(const BenchScene *scene, guint threads)
{
    NavSettings settings = nav_settings_defaults();
    NavBakeOptions options = nav_bake_options_defaults();
    options.workers = (NavWorkers){threads, run_workers, GUINT_TO_POINTER(threads)};
    options.cache_budget = 0;

    BenchResult result = {0};
    double start = bench_now_ms();
    NavBaker *baker = bench_fill_baker(scene);
    bench_result_add_stage(&result, "geometry", bench_now_ms() - start);
    NavMesh *mesh = bake(scene, baker, &settings, &options);
    result.ms = bench_now_ms() - start;

    for (size_t i = 0; i < nav_bake_stage_count(); i++)
        bench_result_add_stage(&result, nav_bake_stage_name(i), nav_baker_stage_ms(baker, i));
    for (size_t i = 0; i < nav_mesh_tile_count(mesh); i++)
        tally(&result, nav_mesh_tile(mesh, i));
    nav_mesh_unref(mesh);
    nav_baker_destroy(baker);
    return result;
}

NavMesh *bench_bake_mesh(const BenchScene *scene)
{
    NavSettings settings = nav_settings_defaults();
    NavBaker *baker = bench_fill_baker(scene);
    NavMesh *mesh = bake(scene, baker, &settings, NULL);
    nav_baker_destroy(baker);
    return mesh;
}

/* The height and the radius build every tile again at any step, so one tells as much as ten. */
static int count_steps(BenchSlider slider)
{
    return slider < BENCH_SLIDER_HEIGHT ? BENCH_DRAG_STEPS : 1;
}

void bench_drag_sliders(const BenchScene *scene, BenchDrag *best)
{
    NavSettings settings = nav_settings_defaults();
    NavBakeOptions options = nav_bake_options_defaults();
    NavBaker *baker = bench_fill_baker(scene);
    nav_mesh_unref(bake(scene, baker, &settings, &options));
    double *values[BENCH_SLIDERS] = {&settings.max_slope, &settings.step_height, &settings.height,
                                     &settings.radius};
    for (BenchSlider slider = 0; slider < BENCH_SLIDERS; slider++) {
        double rest = *values[slider];
        for (int step = 0; step < count_steps(slider); step++) {
            *values[slider] = rest * (1 - 0.1 * (step + 1) / count_steps(slider));
            double start = bench_now_ms();
            nav_mesh_unref(bake(scene, baker, &settings, &options));
            bench_keep_least(&best->ms[slider][step], bench_now_ms() - start);
        }
    }
    nav_baker_destroy(baker);
}

double bench_slider_ms(const BenchDrag *drag, BenchSlider slider)
{
    double total = 0;
    for (int step = 0; step < count_steps(slider); step++)
        total += drag->ms[slider][step];
    return total / count_steps(slider);
}

double bench_slope_or_step_ms(const BenchDrag *drag)
{
    return (bench_slider_ms(drag, BENCH_SLIDER_SLOPE) + bench_slider_ms(drag, BENCH_SLIDER_STEP)) / 2;
}

double bench_height_or_radius_ms(const BenchDrag *drag)
{
    return (bench_slider_ms(drag, BENCH_SLIDER_HEIGHT) + bench_slider_ms(drag, BENCH_SLIDER_RADIUS)) / 2;
}
