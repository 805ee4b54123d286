/* Scenes that need no files. Each stresses something else, and is the same on every run. */
#include <gio/gio.h>

#include "scene.h"

void bench_scene_add_shape(BenchScene *scene, NsShape shape, NavVec3 base, NavVec3 size, double yaw)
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
static void generate_yard(BenchScene *scene, const guint *sizes)
{
    guint side = sizes[0];
    static const NsShape shapes[] = {NS_SHAPE_BOX, NS_SHAPE_BOX, NS_SHAPE_CYLINDER, NS_SHAPE_RAMP};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    bench_scene_add_shape(scene, NS_SHAPE_BOX, ns_vec3(0, -1, 0), ns_vec3(side, 1, side), 0);
    double half = side / 2.0 - 5;
    for (gsize i = 0; i < (gsize)side * side / 48; i++) {
        double draws[6];
        for (gsize k = 0; k < G_N_ELEMENTS(draws); k++)
            draws[k] = g_rand_double(random);
        bench_scene_add_shape(scene, shapes[i % G_N_ELEMENTS(shapes)],
                              ns_vec3(2 * half * draws[0] - half, 0, 2 * half * draws[1] - half),
                              ns_vec3(1 + 7 * draws[2], 0.5 + 3 * draws[3], 0.5 + 3 * draws[4]),
                              360 * draws[5]);
    }
}

BenchScene *bench_scene_generate_yard(guint side)
{
    g_autofree char *name = g_strdup_printf("yard of %u m", side);
    BenchScene *scene = bench_scene_new(name);
    generate_yard(scene, &side);
    return scene;
}

/* Stacked storeys, joined by stairs on alternate sides. */
static void generate_tower(BenchScene *scene, const guint *sizes)
{
    for (int storey = 0; storey < (int)sizes[0]; storey++) {
        double y = 3.0 * storey;
        double side = storey % 2 == 0 ? 1 : -1;
        bench_scene_add_shape(scene, NS_SHAPE_BOX, ns_vec3(0, y - 0.2, 0), ns_vec3(40, 0.2, 40), 0);
        bench_scene_add_shape(scene, NS_SHAPE_BOX, ns_vec3(-4.5, y - 0.2, 21.5 * side), ns_vec3(3, 0.2, 3),
                              0);
        bench_scene_add_shape(scene, NS_SHAPE_STAIRS, ns_vec3(0, y, 21.5 * side), ns_vec3(6, 3, 3), 0);
        bench_scene_add_shape(scene, NS_SHAPE_BOX, ns_vec3(4.5, y + 2.8, 21.5 * side), ns_vec3(3, 0.2, 3), 0);
        for (int row = -2; row <= 2; row++) {
            for (int column = -2; column <= 2; column++)
                bench_scene_add_shape(scene, NS_SHAPE_BOX, ns_vec3(7 * column, y, 7 * row),
                                      ns_vec3(5, 2.8, 0.2), 90 * (row + column + storey));
        }
    }
}

/* Many small triangles, none of them flat, and some too steep. The hills are the same at any size. */
static void generate_terrain(BenchScene *scene, const guint *sizes)
{
    uint32_t squares = (uint32_t)ceil(sqrt(sizes[0] / 2.0)), points = squares + 1;
    gsize point_count = (gsize)points * points, index_count = 0;
    double spacing = (double)sizes[1] / squares;
    const uint32_t quad[6] = {0, points, points + 1, 0, points + 1, 1};
    NavVec3 *positions = g_malloc(point_count * (sizeof(NavVec3) + sizeof quad));
    uint32_t *indices = (uint32_t *)(positions + point_count);
    for (uint32_t row = 0; row < points; row++) {
        for (uint32_t column = 0; column < points; column++) {
            double x = spacing * column;
            double z = spacing * row;
            uint32_t vertex = row * points + column;
            positions[vertex] = ns_vec3(x, 8 * sin(x / 11) * cos(z / 14) + sin(x / 3 + z / 4), z);
            for (int k = 0; k < 6 && MAX(row, column) < squares; k++)
                indices[index_count++] = vertex + quad[k];
        }
    }
    g_autoptr(NsGeometry) geometry =
        ns_geometry_new(positions, point_count, indices, index_count / 3, positions, g_free);
    bench_scene_add(scene, geometry, (NsTransform){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}});
}

static void generate_town(BenchScene *scene, const guint *sizes)
{
    bench_scene_add_town(scene, sizes[0]);
}

static void generate_art(BenchScene *scene, const guint *sizes)
{
    bench_scene_add_art(scene, sizes[0]);
}

enum {
    MAX_SIZES = 2
};

typedef struct Generator {
    const char *name;
    void (*generate)(BenchScene *scene, const guint *sizes);
    guint size_count;
    struct {
        guint usual, least, most;
    } sizes[MAX_SIZES];
} Generator;

static const Generator generators[] = {
    {"yard", generate_yard, 1, {{120, 20, 4000}}},
    {"town", generate_town, 1, {{500, 25, 4000}}},
    {"tower", generate_tower, 1, {{20, 1, 1000}}},
    {"terrain", generate_terrain, 2, {{5000000, 2, 100000000}, {500, 5, 4000}}},
    {"art", generate_art, 1, {{2000000, 20000, 200000000}}},
};

const char *bench_scene_describe_generated(void)
{
    return "yard[:METRES] (120), town[:METRES] (500), tower[:STOREYS] (20),\n"
           "terrain[:TRIANGLES[:METRES]] (5000000, 500), art[:TRIANGLES] (2000000)";
}

static BenchScene *generate(const Generator *generator, const char *level, char **words, GError **error)
{
    guint sizes[MAX_SIZES], given = g_strv_length(words);
    if (given > generator->size_count) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT, "%s: too many sizes; see --help", level);
        return NULL;
    }
    for (guint i = 0; i < generator->size_count; i++) {
        guint64 size = generator->sizes[i].usual;
        if (i < given && !g_ascii_string_to_unsigned(words[i], 10, generator->sizes[i].least,
                                                     generator->sizes[i].most, &size, error)) {
            g_prefix_error(error, "%s: ", level);
            return NULL;
        }
        sizes[i] = (guint)size;
    }
    BenchScene *scene = bench_scene_new(level);
    generator->generate(scene, sizes);
    return scene;
}

BenchScene *bench_scene_open(const char *level, GError **error)
{
    g_auto(GStrv) words = g_strsplit(level, ":", -1);
    for (gsize i = 0; i < G_N_ELEMENTS(generators); i++) {
        if (g_strcmp0(words[0], generators[i].name) == 0)
            return generate(&generators[i], level, words + 1, error);
    }
    return bench_scene_load(level, error);
}
