#include <string.h>

#include "measure.h"
#include "nav/level-baker.h"

static void *allocate(G_GNUC_UNUSED void *user, size_t size)
{
    return bench_allocate(size);
}

static void release(G_GNUC_UNUSED void *user, void *memory)
{
    bench_release(memory);
}

static const NavAllocator allocator = {allocate, release, NULL};

/* The editor reads a geometry once and keeps it, but here every bake must pay for that. */
typedef struct Reading {
    const NsGeometry *source;
    NavGeometry *geometry;
} Reading;

static void free_reading(gpointer reading)
{
    nav_geometry_unref(((Reading *)reading)->geometry);
    g_free(reading);
}

static void read_geometry(gpointer data, gpointer scene)
{
    Reading *reading = data;
    const NsGeometry *source = reading->source;
    NavError error;
    if (nav_geometry_create(source->positions, source->vertex_count, source->indices, source->triangle_count,
                            &allocator, &reading->geometry, &error) != NAV_OK)
        bench_fail(scene, error.message);
}

/* Gives a Reading for each NsGeometry. */
static GHashTable *read_geometries(const BenchScene *scene, guint threads)
{
    GHashTable *by_source = g_hash_table_new_full(NULL, NULL, NULL, free_reading);
    g_autoptr(GPtrArray) readings = g_ptr_array_new();
    for (guint i = 0; i < scene->pieces->len; i++) {
        NsGeometry *source = g_array_index(scene->pieces, BenchPiece, i).geometry;
        if (g_hash_table_contains(by_source, source))
            continue;
        Reading *reading = g_new0(Reading, 1);
        reading->source = source;
        g_hash_table_insert(by_source, source, reading);
        g_ptr_array_add(readings, reading);
    }
    ns_workers_for_each(threads, readings->pdata, readings->len, read_geometry, (gpointer)scene);
    return by_source;
}

static NavBaker *fill_baker(const BenchScene *scene, guint threads)
{
    NavError error;
    NavBaker *baker;
    if (nav_baker_create(&allocator, &baker, &error) != NAV_OK)
        bench_fail(scene, error.message);
    g_autoptr(GHashTable) readings = read_geometries(scene, threads);
    for (guint i = 0; i < scene->pieces->len; i++) {
        const BenchPiece *piece = &g_array_index(scene->pieces, BenchPiece, i);
        NavObject object = nav_object_defaults();
        memcpy(object.transform, piece->transform.m, sizeof object.transform);
        object.geometry = ((Reading *)g_hash_table_lookup(readings, piece->geometry))->geometry;
        if (nav_baker_set_object(baker, i + 1, &object, &error) != NAV_OK)
            bench_fail(scene, error.message);
    }
    return baker;
}

NavBaker *bench_fill_baker(const BenchScene *scene)
{
    return fill_baker(scene, 1);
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
    options.workers = ns_workers_get(threads);
    options.cache_budget = 0;

    BenchResult result = {0};
    double start = bench_now_ms();
    NavBaker *baker = fill_baker(scene, threads);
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

gsize bench_count_mesh_bytes(const BenchScene *scene, NavMesh *mesh)
{
    NavError error;
    NavAsset *written, *read;
    if (nav_asset_create(NULL, &written, &error) != NAV_OK ||
        nav_asset_add_mesh(written, "", mesh, &error) != NAV_OK)
        bench_fail(scene, error.message);
    size_t size = nav_asset_write(written, NULL, 0);
    g_autofree void *bytes = g_malloc(size);
    nav_asset_write(written, bytes, size);
    bench_start_counting();
    if (nav_asset_read(bytes, size, &allocator, &read, &error) != NAV_OK)
        bench_fail(scene, error.message);
    gsize live = bench_count_live();
    bench_stop_counting();
    nav_asset_destroy(read);
    nav_asset_destroy(written);
    return live;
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
    double *values[BENCH_SLIDERS] = {&settings.max_slope, &settings.step_height, &settings.height,
                                     &settings.radius};
    for (BenchSlider slider = 0; slider < BENCH_SLIDERS; slider++) {
        nav_mesh_unref(bake(scene, baker, &settings, &options));
        double rest = *values[slider];
        for (int step = 0; step < count_steps(slider); step++) {
            *values[slider] = rest * (1 - 0.1 * (step + 1) / count_steps(slider));
            double start = bench_now_ms();
            nav_mesh_unref(bake(scene, baker, &settings, &options));
            bench_keep_least(&best->ms[slider][step], bench_now_ms() - start);
        }
        *values[slider] = rest;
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
