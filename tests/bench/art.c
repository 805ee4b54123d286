/* A generated art level: a few detailed props, each placed many times in a plain walled yard. */
#include "scene.h"

enum {
    PROFILE_POINTS = 7
};

static const double TRIANGLES_PER_SQUARE_METRE = 50, WALL_SPACING = 25;

/* A closed surface of revolution with a rippled skin, in about the unit cube round the origin. */
typedef struct Prop {
    NavVec3 size;
    uint32_t rings, sectors;
    double ripple;                /* as a fraction of the radius */
    double radii[PROFILE_POINTS]; /* evenly from the bottom to the top, as fractions of the widest */
} Prop;

static const Prop props[] = {
    {{2.4, 1.6, 1.8}, 40, 64, 0.12, {0.7, 0.95, 1, 0.95, 0.8, 0.55, 0.1}}, /* a boulder */
    {{0.7, 1, 0.7}, 16, 32, 0.01, {0.8, 0.9, 0.97, 1, 0.97, 0.9, 0.8}},    /* a barrel */
    {{0.9, 4, 0.9}, 24, 48, 0.04, {1, 0.7, 0.68, 0.66, 0.64, 0.62, 0.95}}, /* a column */
    {{4, 6, 4}, 40, 40, 0.2, {0.14, 0.1, 0.1, 0.9, 1, 0.7, 0.1}},          /* a tree */
    {{3, 0.35, 2.5}, 16, 48, 0.15, {1, 0.85, 0.7, 0.55, 0.4, 0.25, 0.05}}, /* rubble that can be walked on */
};

static NavVec3 point_on(const Prop *prop, uint32_t ring, uint32_t sector)
{
    double up = (double)ring / (prop->rings - 1), angle = 2 * G_PI * sector / prop->sectors;
    double along = up * (PROFILE_POINTS - 1);
    int below = MIN((int)along, PROFILE_POINTS - 2);
    double radius = prop->radii[below] + (along - below) * (prop->radii[below + 1] - prop->radii[below]);
    radius *= 0.5 + 0.25 * prop->ripple * (sin(3 * angle + 7 * up) + sin(11 * angle) * cos(23 * up));
    return ns_vec3(radius * cos(angle), up - 0.5, radius * sin(angle));
}

static uint32_t *put_triangle(uint32_t *indices, uint32_t a, uint32_t b, uint32_t c)
{
    indices[0] = a;
    indices[1] = b;
    indices[2] = c;
    return indices + 3;
}

static NsGeometry *make_prop(const Prop *prop)
{
    uint32_t bottom = prop->rings * prop->sectors, top = bottom + 1;
    gsize point_count = top + 1, triangle_count = 2 * (gsize)bottom;
    NavVec3 *positions = g_malloc(point_count * sizeof(NavVec3) + 3 * triangle_count * sizeof(uint32_t));
    uint32_t *indices = (uint32_t *)(positions + point_count), *end = indices;
    positions[bottom] = ns_vec3(0, -0.5, 0);
    positions[top] = ns_vec3(0, 0.5, 0);
    for (uint32_t ring = 0; ring < prop->rings; ring++) {
        for (uint32_t sector = 0; sector < prop->sectors; sector++) {
            uint32_t here = ring * prop->sectors + sector,
                     next = here - sector + (sector + 1) % prop->sectors;
            gboolean is_last = ring + 1 == prop->rings;
            positions[here] = point_on(prop, ring, sector);
            end = put_triangle(end, here, is_last ? top : here + prop->sectors, next);
            end = put_triangle(end, here, next, ring == 0 ? bottom : next - prop->sectors);
        }
    }
    return ns_geometry_new(positions, point_count, indices, triangle_count, positions, g_free);
}

NsGeometry *bench_make_largest_prop(void)
{
    return make_prop(&props[0]);
}

static void add_walls(BenchScene *scene, double side)
{
    int count = (int)(side / WALL_SPACING);
    double first = -WALL_SPACING * (count - 1) / 2;
    for (int row = 0; row < count; row++) {
        for (int column = 0; column < count; column++)
            bench_scene_add_shape(scene, NS_SHAPE_BOX,
                                  ns_vec3(first + WALL_SPACING * column, 0, first + WALL_SPACING * row),
                                  ns_vec3(18, 3, 0.4), 90 * (row + column));
    }
}

/* Props stand a little into the ground, as an artist would set them. */
static NsTransform draw_place(GRand *random, NavVec3 size, double side)
{
    double scale = g_rand_double_range(random, 0.8, 1.25), yaw = g_rand_double_range(random, 0, 2 * G_PI);
    double x = g_rand_double_range(random, -side / 2, side / 2);
    double z = g_rand_double_range(random, -side / 2, side / 2);
    double c = scale * cos(yaw), s = scale * sin(yaw);
    return (NsTransform){{{size.x * c, 0, size.z * s, x},
                          {0, size.y * scale, 0, size.y * scale / 2 - 0.05},
                          {-size.x * s, 0, size.z * c, z}}};
}

void bench_scene_add_art(BenchScene *scene, guint triangles)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GPtrArray) meshes = g_ptr_array_new_with_free_func((GDestroyNotify)ns_geometry_unref);
    for (gsize i = 0; i < G_N_ELEMENTS(props); i++)
        g_ptr_array_add(meshes, make_prop(&props[i]));
    double side = sqrt(triangles / TRIANGLES_PER_SQUARE_METRE);
    bench_scene_add_shape(scene, NS_SHAPE_BOX, ns_vec3(0, -1, 0), ns_vec3(side, 1, side), 0);
    add_walls(scene, side);
    for (gsize i = 0; scene->triangle_count < triangles; i = (i + 1) % G_N_ELEMENTS(props))
        bench_scene_add(scene, meshes->pdata[i], draw_place(random, props[i].size, side - 5));
}
