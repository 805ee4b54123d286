/* Flies balls along every generated link of seeded random levels, and measures their distance to every
 * triangle. It shares no code with the generator. `-m thorough` tries many more levels. */
#include "rounds.h"
#include "scene.h"

enum {
    MOMENTS = 40,
    BALLS = 5
};

static NavVec3 minus(NavVec3 a, NavVec3 b)
{
    return xyz(a.x - b.x, a.y - b.y, a.z - b.z);
}

static NavVec3 mix(NavVec3 a, NavVec3 b, double share)
{
    return xyz(a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share, a.z + (b.z - a.z) * share);
}

static double dot(NavVec3 a, NavVec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static NavVec3 cross(NavVec3 a, NavVec3 b)
{
    return xyz(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static double distance_to_triangle(NavVec3 p, const NavVec3 *corners)
{
    NavVec3 normal = cross(minus(corners[1], corners[0]), minus(corners[2], corners[0]));
    double least = INFINITY;
    for (int k = 0; k < 3; k++) {
        NavVec3 a = corners[k], b = corners[(k + 1) % 3], edge = minus(b, a);
        NavVec3 off = minus(p, mix(a, b, CLAMP(dot(minus(p, a), edge) / dot(edge, edge), 0, 1)));
        if (dot(cross(edge, minus(p, a)), normal) <= 0)
            least = MIN(least, sqrt(dot(off, off)));
    }
    return isfinite(least) ? least : fabs(dot(minus(p, corners[0]), normal)) / sqrt(dot(normal, normal));
}

/* A capsule from `low` over the feet to the head. */
static void check_capsule(const Scene *scene, const NavVec3 *corners, NavVec3 feet, double low, double radius)
{
    NavVec3 bottom = xyz(feet.x, feet.y + low + radius, feet.z);
    NavVec3 top = xyz(feet.x, feet.y + scene->settings.height - 0.02 - radius, feet.z);
    double half = MAX(top.y - bottom.y, 0) / 2;
    if (distance_to_triangle(mix(bottom, top, 0.5), corners) > half + radius)
        return;
    for (int i = 0; i < BALLS && bottom.y <= top.y; i++)
        g_assert_cmpfloat(distance_to_triangle(mix(bottom, top, i / (BALLS - 1.0)), corners), >=, radius);
}

static void check_crossing(const Scene *scene, const NavLink *link, NavVec3 from, NavVec3 to)
{
    const NavSettings *agent = &scene->settings;
    double slope = tan(agent->max_slope * G_PI / 180), shin = agent->step_height + 0.02;
    NavVec3 middle = mix(from, to, 0.5), half = minus(from, middle);
    double reach = sqrt(dot(half, half)) + agent->jump_apex + agent->height + agent->radius;
    for (guint i = 0; i < scene->corners->len; i += 3) {
        const NavVec3 *corners = &g_array_index(scene->corners, NavVec3, i);
        if (distance_to_triangle(middle, corners) > reach)
            continue;
        for (int moment = 0; moment <= MOMENTS; moment++) {
            NavVec3 feet = nav_link_point(link, from, to, (double)moment / MOMENTS);
            check_capsule(scene, corners, feet, shin + agent->radius * slope, 0.94 * agent->radius);
            check_capsule(scene, corners, feet, shin + agent->radius * slope / 4, 0.1 * agent->radius);
        }
    }
}

static void check_links(gconstpointer data)
{
    guint32 seed = GPOINTER_TO_UINT(data);
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(Scene) scene = scene_new_random(seed);
    /* On level ground with no steps, nothing at all may reach into the body. */
    if (seed % 3 == 1)
        scene->settings.max_slope = scene->settings.step_height = 0;
    scene->settings.drop_height = g_rand_double_range(random, 2, 6);
    scene->settings.jump_distance = g_rand_double_range(random, 0, 5);
    scene->settings.jump_height = g_rand_double_range(random, 0, 2);
    scene->settings.jump_apex = fmax(g_rand_double_range(random, -0.3, 1.5), 0);
    scene_bake(scene);
    g_assert_cmpuint(nav_mesh_link_count(scene->mesh), >, 0);
    g_autoptr(GHashTable) ids = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (size_t i = 0; i < nav_mesh_link_count(scene->mesh); i++) {
        const NavLink *link = nav_mesh_link(scene->mesh, i);
        g_assert_true(g_hash_table_add(ids, (gpointer)&link->id));
        for (guint k = 0; k < count_rounds(1, 5, 5); k++) {
            double share = k < 2 ? k : g_rand_double(random);
            NavVec3 from = mix(link->start[0], link->start[1], share),
                    to = mix(link->end[0], link->end[1], share);
            NavPoint start, end;
            g_assert_true(nav_query_height(scene->query, from, 0.5, &start));
            g_assert_true(nav_query_height(scene->query, to, 0.5, &end));
            g_assert_true(nav_query_reachable(scene->query, start, end));
            /* On stairs the link runs through the treads, and a path takes its heights from the mesh. */
            check_crossing(scene, link, start.position, end.position);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (guint seed = 1; seed <= (g_test_thorough() ? 200 : 9); seed++) {
        g_autofree char *name = g_strdup_printf("/sweeps/%u", seed);
        g_test_add_data_func(name, GUINT_TO_POINTER(seed), check_links);
    }
    return g_test_run();
}
