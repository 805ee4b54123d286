/* Manual links, and the cost of paths against a search that knows the level but not the mesh. */
#include "scene.h"

enum {
    PATCHES = 8,
    LINKS = 6,
    LANES = 24,
    FIRST_AREA = 4,
};

#define SPACING 0.25
#define DEAREST 8.0

typedef struct Patch {
    NavVec3 low, high;
    double cost;
} Patch;

typedef struct Spot {
    NavVec3 at;
    guint beyond; /* the spot that a link leads to from here, or 0 */
    double toll;
} Spot;

/* Spots all round the patches and along the links' ends, each in sight of every other on its bank. */
typedef struct Peer {
    Patch patches[PATCHES];
    GArray *spots; /* the first two are a path's ends */
    double *costs; /* between all the others */
} Peer;

static void add_banks(Scene *scene)
{
    scene_add_box(scene, xyz(-18, -1, -9), xyz(-2, 0, 9));
    scene_add_box(scene, xyz(2, -1, -9), xyz(18, 0, 9));
}

static void test_direction_and_switches(Scene *scene)
{
    const NavVec3 west = {-8, 0, 0}, east = {8, 0, 0};
    add_banks(scene);
    scene_add_link(scene, xyz(-3, 0, 0), xyz(3, 0, 0), 0)->flags = NAV_LINK_ONE_WAY;
    NavLink *spare = scene_add_link(scene, xyz(-3, 0, 5), xyz(3, 0, 5), 0);
    spare->flags = NAV_LINK_OFF;
    spare->area = NAV_AREA_CLIMB;
    scene_bake(scene);
    g_assert_true(scene_connects(scene, west, east));
    g_assert_false(scene_connects(scene, east, west));

    g_assert_cmpint(nav_query_switch_link(scene->query, spare->id, true, NULL), ==, NAV_OK);
    g_autoptr(NavPath) back = scene_find_path(scene, east, west);
    g_assert_cmpuint(nav_path_link_count(back), ==, 1);
    g_assert_cmpuint(nav_path_link(back, 0)->link.id, ==, spare->id);
    g_assert_true(nav_path_link(back, 0)->is_reversed);
    g_assert_cmpfloat_with_epsilon(nav_path_cost(back), 6 + 2 * hypot(5, 5), 0.01);
    nav_query_reset_link(scene->query, spare->id);
    g_assert_false(scene_connects(scene, east, west));

    NavFilter filter = nav_filter_defaults();
    filter.avoided = 1 << NAV_AREA_CLIMB;
    g_assert_cmpint(nav_query_switch_link(scene->query, spare->id, true, NULL), ==, NAV_OK);
    g_assert_cmpint(nav_query_set_filter(scene->query, &filter, NULL), ==, NAV_OK);
    g_assert_false(scene_connects(scene, east, west));
}

static void test_ends_attach_within_reach(Scene *scene)
{
    add_banks(scene);
    scene_add_link(scene, xyz(-3, 0.95, 0), xyz(3, 1.05, 0), 0);
    scene_add_link(scene, xyz(-1.4, 0, 0), xyz(1.6, 0, 0), 0);
    scene_add_link(scene, xyz(-3, 0, 10), xyz(3, 0, 10), 6); /* most of it is past the banks */
    scene_bake(scene);
    g_assert_cmpuint(nav_mesh_link_faults(scene->mesh, 0), ==, NAV_LINK_END_LOOSE);
    g_assert_cmpuint(nav_mesh_link_faults(scene->mesh, 1), ==, NAV_LINK_START_LOOSE);
    g_assert_cmpuint(nav_mesh_link_faults(scene->mesh, 2), ==, 0);
    g_autoptr(NavPath) path = scene_find_path(scene, xyz(-8, 0, 0), xyz(8, 0, 0));
    g_assert_cmpfloat_with_epsilon(nav_path_cost(path), 6 + 2 * hypot(5, 7), 0.01);
}

/* Narrows a range of shares of the way from `a` to `b` to those strictly between two values. */
static void narrow(double a, double b, double low, double high, double shares[2])
{
    double one = (low + 1e-9 - a) / (b - a), other = (high - 1e-9 - a) / (b - a);
    shares[0] = fmax(shares[0], fmin(one, other));
    shares[1] = fmin(shares[1], fmax(one, other));
}

static double cost_of_walk(const Peer *peer, NavVec3 a, NavVec3 b)
{
    double rate = (a.x < 0) == (b.x < 0) ? 1 : INFINITY;
    for (const Patch *patch = peer->patches; patch < peer->patches + PATCHES; patch++) {
        double shares[2] = {0, 1};
        narrow(a.x, b.x, patch->low.x, patch->high.x, shares);
        narrow(a.z, b.z, patch->low.z, patch->high.z, shares);
        rate += (patch->cost - 1) * fmax(0, shares[1] - shares[0]);
    }
    return rate * plan_distance(a, b);
}

static NavVec3 mix(NavVec3 a, NavVec3 b, double share)
{
    return xyz(a.x + (b.x - a.x) * share, 0, a.z + (b.z - a.z) * share);
}

static NavVec3 draw_point(GRand *random, double margin)
{
    double x = g_rand_double_range(random, 2 + margin, 18 - margin),
           z = g_rand_double_range(random, margin - 9, 9 - margin);
    return xyz(g_rand_boolean(random) ? x : -x, 0, z);
}

/* One in each quarter of each bank. */
static void add_patch(Peer *peer, Scene *scene, const NavFilter *filter, GRand *random, int index)
{
    Patch *patch = &peer->patches[index];
    double x = (double[]){-17, -9.8, 3, 10.2}[index % 4], z = index < 4 ? -8 : 0.2;
    patch->low = xyz(x + g_rand_double_range(random, 0, 2), -1, z + 1);
    patch->high = xyz(x + g_rand_double_range(random, 4, 6.5), 1, z + 4 + index % 4);
    scene->area = FIRST_AREA + index % 3;
    patch->cost = filter->costs[scene->area];
    scene->adds_volumes = true;
    scene_add_box(scene, patch->low, patch->high);
    const NavVec3 corners[] = {
        patch->low, {patch->high.x, 0, patch->low.z}, patch->high, {patch->low.x, 0, patch->high.z}};
    for (int k = 0; k < 4; k++) {
        int steps = (int)ceil(plan_distance(corners[k], corners[(k + 1) % 4]) / SPACING);
        for (int i = 0; i < steps; i++)
            g_array_append_vals(peer->spots,
                                &(Spot){.at = mix(corners[k], corners[(k + 1) % 4], (double)i / steps)}, 1);
    }
}

/* Narrow and wide, one-way and two-way, priced by length and teleports for next to nothing. */
static void add_link(Peer *peer, Scene *scene, const NavFilter *filter, GRand *random, int index)
{
    NavVec3 start = draw_point(random, 2.6), end = draw_point(random, 2.6);
    double width = index % 2 ? g_rand_double_range(random, 1, 4) : 0;
    NavLink *link = scene_add_link(scene, start, end, width);
    link->flags = g_rand_boolean(random) ? NAV_LINK_ONE_WAY : 0;
    link->area = index % 3 ? NAV_AREA_WALKABLE : FIRST_AREA;
    if (index >= LINKS - 2) {
        link->motion = NAV_MOTION_TELEPORT;
        link->cost = g_rand_int_range(random, 0, 3);
    }
    double toll = link->cost >= 0 ? link->cost : plan_distance(start, end) * filter->costs[link->area];
    for (int lane = 0; lane <= (width > 0 ? LANES : 0); lane++) {
        const Spot ends[] = {
            {scene_to_local(scene, mix(link->start[0], link->start[1], (double)lane / LANES)),
             peer->spots->len + 1, toll},
            {scene_to_local(scene, mix(link->end[0], link->end[1], (double)lane / LANES)),
             link->flags ? 0 : peer->spots->len, toll}};
        g_array_append_vals(peer->spots, ends, 2);
    }
}

static double find_cheapest(Peer *peer, NavVec3 from, NavVec3 to)
{
    Spot *spots = (Spot *)peer->spots->data;
    gsize count = peer->spots->len, here = 0;
    g_autofree double *totals = g_new0(double, count);
    g_autofree bool *is_done = g_new0(bool, count);
    spots[0].at = from;
    spots[1].at = to;
    for (gsize i = 1; i < count; i++) {
        totals[i] = INFINITY;
        peer->costs[i] = cost_of_walk(peer, from, spots[i].at);
        peer->costs[i * count + 1] = cost_of_walk(peer, spots[i].at, to);
    }
    while (here != 1) {
        gsize next = 1;
        is_done[here] = true;
        if (spots[here].beyond)
            totals[spots[here].beyond] = fmin(totals[spots[here].beyond], totals[here] + spots[here].toll);
        for (gsize i = 1; i < count; i++) {
            totals[i] = MIN(totals[i], totals[here] + peer->costs[here * count + i]);
            next = !is_done[i] && totals[i] < totals[next] ? i : next;
        }
        here = next;
    }
    return totals[1];
}

/* Returns how many links the paths took. */
static size_t compare_paths(Peer *peer, const Scene *scene, GRand *random)
{
    const Spot *spots = (const Spot *)peer->spots->data;
    size_t count = peer->spots->len, links = 0;
    g_autofree double *costs = peer->costs = g_new0(double, count *count);
    for (size_t i = 0; i < count * count; i++)
        costs[i] = cost_of_walk(peer, spots[i / count].at, spots[i % count].at);
    for (int i = 0; i < 25; i++) {
        NavVec3 from = draw_point(random, 0.6), to = draw_point(random, 0.6);
        double cheapest = find_cheapest(peer, from, to);
        g_autoptr(NavPath) path = scene_find_path(scene, from, to);
        g_assert_cmpint(nav_path_status(path), ==, isinf(cheapest) ? NAV_PATH_PARTIAL : NAV_PATH_COMPLETE);
        if (isinf(cheapest))
            continue;
        g_assert_cmpfloat(nav_path_cost(path), <=, 1.02 * cheapest);
        /* From just inside dear ground, the peer pays for going aside to a spot, at each end. */
        g_assert_cmpfloat(nav_path_cost(path), >=, 0.99 * cheapest - DEAREST * SPACING);
        links += nav_path_link_count(path);
    }
    return links;
}

static void test_costs_match_a_dense_graph(void)
{
    size_t links = 0;
    for (guint32 seed = 1; seed <= (g_test_thorough() ? 200 : 6); seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(Scene) scene = scene_new((Placement){37.0 * (seed - 1), {0, 0, 0}});
        g_autoptr(GArray) spots = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(Spot)), 2);
        Peer peer = {.spots = spots};
        NavFilter filter = nav_filter_defaults();
        for (int i = 0; i < 3; i++)
            filter.costs[FIRST_AREA + i] = (double[]){1.5, 3, DEAREST}[i];
        add_banks(scene);
        for (int i = 0; i < PATCHES; i++)
            add_patch(&peer, scene, &filter, random, i);
        for (int i = 0; i < LINKS; i++)
            add_link(&peer, scene, &filter, random, i);
        scene_bake(scene);
        g_assert_cmpint(nav_query_set_filter(scene->query, &filter, NULL), ==, NAV_OK);
        links += compare_paths(&peer, scene, random);
    }
    g_assert_cmpuint(links, >, 50);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_placed_test("/links/direction-and-switches", test_direction_and_switches);
    add_placed_test("/links/ends-attach-within-reach", test_ends_attach_within_reach);
    g_test_add_func("/links/costs-match-a-dense-graph", test_costs_match_a_dense_graph);
    return g_test_run();
}
