/* Scenes that need no files. Each stresses something else, and is the same on every run. */
#include "level/object.h"
#include "scene.h"

static void add_shape(BenchScene *scene, NsShape shape, NavVec3 base, NavVec3 size, double yaw)
{
    g_autoptr(NsObject) object = ns_object_new("", shape);
    object->position = ns_vec3(base.x, base.y + size.y / 2, base.z);
    object->rotation.y = yaw;
    object->size = size;
    ns_object_place(object);
    for (guint i = 0; i < object->instance_count; i++)
        bench_scene_add(scene, object->instances[i].geometry, object->instances[i].transform);
}

/* Open ground broken up by many turned walls and pillars. */
static void add_yard(BenchScene *scene, guint side)
{
    static const NsShape shapes[] = {NS_SHAPE_BOX, NS_SHAPE_BOX, NS_SHAPE_CYLINDER, NS_SHAPE_RAMP};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    add_shape(scene, NS_SHAPE_BOX, ns_vec3(0, -1, 0), ns_vec3(side, 1, side), 0);
    double half = side / 2.0 - 5;
    for (gsize i = 0; i < (gsize)side * side / 48; i++) {
        double draws[6];
        for (gsize k = 0; k < G_N_ELEMENTS(draws); k++)
            draws[k] = g_rand_double(random);
        add_shape(scene, shapes[i % G_N_ELEMENTS(shapes)],
                  ns_vec3(2 * half * draws[0] - half, 0, 2 * half * draws[1] - half),
                  ns_vec3(1 + 7 * draws[2], 0.5 + 3 * draws[3], 0.5 + 3 * draws[4]), 360 * draws[5]);
    }
}

static void generate_yard(BenchScene *scene)
{
    add_yard(scene, 120);
}

BenchScene *bench_scene_generate_yard(guint side)
{
    g_autofree char *name = g_strdup_printf("yard of %u m", side);
    BenchScene *scene = bench_scene_new(name);
    add_yard(scene, side);
    return scene;
}

/* Stacked storeys, joined by stairs on alternate sides. */
static void generate_tower(BenchScene *scene)
{
    for (int storey = 0; storey < 8; storey++) {
        double y = 3.0 * storey;
        double side = storey % 2 == 0 ? 1 : -1;
        add_shape(scene, NS_SHAPE_BOX, ns_vec3(0, y - 0.2, 0), ns_vec3(40, 0.2, 40), 0);
        add_shape(scene, NS_SHAPE_BOX, ns_vec3(-4.5, y - 0.2, 21.5 * side), ns_vec3(3, 0.2, 3), 0);
        add_shape(scene, NS_SHAPE_STAIRS, ns_vec3(0, y, 21.5 * side), ns_vec3(6, 3, 3), 0);
        add_shape(scene, NS_SHAPE_BOX, ns_vec3(4.5, y + 2.8, 21.5 * side), ns_vec3(3, 0.2, 3), 0);
        for (int row = -2; row <= 2; row++) {
            for (int column = -2; column <= 2; column++)
                add_shape(scene, NS_SHAPE_BOX, ns_vec3(7 * column, y, 7 * row), ns_vec3(5, 2.8, 0.2),
                          90 * (row + column + storey));
        }
    }
}

enum {
    HILL_POINTS = 161
};

typedef struct Hills {
    NavVec3 positions[HILL_POINTS * HILL_POINTS];
    uint32_t indices[6 * (HILL_POINTS - 1) * (HILL_POINTS - 1)];
} Hills;

/* Many small triangles, none of them flat, and some too steep. */
static void generate_hills(BenchScene *scene)
{
    static const uint32_t quad[6] = {0, HILL_POINTS, HILL_POINTS + 1, 0, HILL_POINTS + 1, 1};
    Hills *hills = g_new(Hills, 1);
    uint32_t index_count = 0;
    for (uint32_t row = 0; row < HILL_POINTS; row++) {
        for (uint32_t column = 0; column < HILL_POINTS; column++) {
            double x = 0.75 * column;
            double z = 0.75 * row;
            uint32_t vertex = row * HILL_POINTS + column;
            hills->positions[vertex] = ns_vec3(x, 8 * sin(x / 11) * cos(z / 14) + sin(x / 3 + z / 4), z);
            for (int k = 0; k < 6 && MAX(row, column) + 1 < HILL_POINTS; k++)
                hills->indices[index_count++] = vertex + quad[k];
        }
    }
    g_autoptr(NsGeometry) geometry = ns_geometry_new(hills->positions, G_N_ELEMENTS(hills->positions),
                                                     hills->indices, index_count / 3, hills, g_free);
    bench_scene_add(scene, geometry, (NsTransform){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}});
}

static const char *const names[] = {"yard", "tower", "hills", NULL};
static void (*const generators[])(BenchScene *) = {generate_yard, generate_tower, generate_hills};
G_STATIC_ASSERT(G_N_ELEMENTS(names) == G_N_ELEMENTS(generators) + 1);

const char *const *bench_scene_list_generated(void)
{
    return names;
}

BenchScene *bench_scene_generate(const char *name)
{
    for (gsize i = 0; i < G_N_ELEMENTS(generators); i++) {
        if (g_str_equal(name, names[i])) {
            BenchScene *scene = bench_scene_new(name);
            generators[i](scene);
            return scene;
        }
    }
    return NULL;
}
