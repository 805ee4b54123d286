#include "carving.h"

#include "invariants.h"
#include "mesh/mesh.h"

#define MOST_EXCESS 0.016
#define MOST_HEIGHT_CHANGE 0.02
#define SLIVER_WIDTH 0.0015
#define FLUSH 0.003

enum {
    DIRECTIONS = 720,
    SAMPLES = 60
};

typedef struct Judge {
    NavQuery *carved, *baked;
    NavSettings agent;
    const NavObstacle *obstacles;
    size_t count;
    GRand *random;
} Judge;

NavObstacle obstacle_at(NavObstacleShape shape, NavVec3 centre, NavVec3 size, double yaw, double tilt)
{
    double c = cos(yaw * G_PI / 180), s = sin(yaw * G_PI / 180);
    double level = cos(tilt * G_PI / 180), rise = sin(tilt * G_PI / 180);
    const double transform[3][4] = {{c * level * size.x, -c * rise * size.y, s * size.z, centre.x},
                                    {rise * size.x, level * size.y, 0, centre.y},
                                    {-s * level * size.x, s * rise * size.y, c * size.z, centre.z}};
    NavObstacle obstacle = nav_obstacle_defaults();
    memcpy(obstacle.transform, transform, sizeof transform);
    obstacle.shape = shape;
    obstacle.flags = NAV_OBSTACLE_CARVES;
    obstacle.move_threshold = 0;
    return obstacle;
}

NavCarver *carver_new(void)
{
    NavCarver *carver;
    g_assert_cmpint(nav_carver_create(NULL, &carver, NULL), ==, NAV_OK);
    return carver;
}

void set_or_fail(NavCarver *carver, uint64_t id, NavObstacle obstacle)
{
    g_assert_cmpint(nav_carver_set_obstacle(carver, id, &obstacle, NULL), ==, NAV_OK);
}

NavMesh *carve_or_fail(NavCarver *carver, NavMesh *mesh)
{
    NavMesh *carved;
    g_assert_cmpint(nav_carver_carve(carver, mesh, &carved, NULL), ==, NAV_OK);
    return carved;
}

static NavVec3 farthest(const NavObstacle *obstacle, NavVec3 way)
{
    const double(*m)[4] = obstacle->transform;
    double along[3], size[3], own[3], world[3];
    for (int k = 0; k < 3; k++) {
        along[k] = m[0][k] * way.x + m[1][k] * way.y + m[2][k] * way.z;
        size[k] = sqrt(m[0][k] * m[0][k] + m[1][k] * m[1][k] + m[2][k] * m[2][k]);
        own[k] = copysign(0.5, along[k]);
    }
    if (obstacle->shape != NAV_OBSTACLE_BOX) {
        double cap = obstacle->shape == NAV_OBSTACLE_CAPSULE ? fmin(fmin(size[0], size[2]) / size[1], 1) : 0;
        double around = atan2(along[2], along[0]), up = atan2(cap * along[1], hypot(along[0], along[2]));
        own[0] = cos(around) * cos(up) / 2;
        own[1] = own[1] * (1 - cap) + cap * sin(up) / 2;
        own[2] = sin(around) * cos(up) / 2;
    }
    for (int k = 0; k < 3; k++)
        world[k] = m[k][0] * own[0] + m[k][1] * own[1] + m[k][2] * own[2] + m[k][3];
    return xyz(world[0], world[1], world[2]);
}

static double gap_toward(const NavObstacle *obstacle, NavVec3 point, double angle)
{
    NavVec3 edge = farthest(obstacle, xyz(cos(angle), 0, sin(angle)));
    return (point.x - edge.x) * cos(angle) + (point.z - edge.z) * sin(angle);
}

/* A point is outside a grown convex shape if some direction parts them. The search narrows on the best. */
static bool is_clear_in_plan(const NavObstacle *obstacle, NavVec3 point, double distance)
{
    double best = atan2(point.z - obstacle->transform[2][3], point.x - obstacle->transform[0][3]);
    double gap = gap_toward(obstacle, point, best);
    for (int halvings = 0; halvings < 24 && gap <= distance; halvings++) {
        for (int side = -1; side <= 1; side += 2) {
            double angle = best + ldexp(side, -halvings), tried = gap_toward(obstacle, point, angle);
            best = tried > gap ? angle : best;
            gap = fmax(gap, tried);
        }
    }
    return gap > distance;
}

static bool is_on_another_storey(const Judge *judge, const NavObstacle *obstacle, NavPoint ground,
                                 const NavMesh *baked)
{
    const NavPolygon *polygon = &nav_mesh_tile(baked, nav_polygon_ref_tile(ground.polygon))
                                     ->polygons[nav_polygon_ref_index(ground.polygon)];
    double bottom = farthest(obstacle, xyz(0, -1, 0)).y, top = farthest(obstacle, xyz(0, 1, 0)).y;
    return (double)polygon->high.y / NAV_HEIGHT_UNITS <= bottom - judge->agent.height ||
           (double)polygon->low.y / NAV_HEIGHT_UNITS > fmax(top, bottom + judge->agent.height / 2);
}

/* A height query can answer for a point just past the tip of a thin triangle. */
static bool find_ground(NavQuery *query, NavVec3 near, double reach, NavPoint *ground)
{
    return nav_query_height(query, near, reach, ground) &&
           nav_query_nearest(query, ground->position, 1e-4, &(NavPoint){0});
}

static bool may_be_cut(const Judge *judge, const NavMesh *baked, NavPoint ground)
{
    for (const NavObstacle *each = judge->obstacles; each < judge->obstacles + judge->count; each++)
        if (!is_on_another_storey(judge, each, ground, baked) &&
            !is_clear_in_plan(each, ground.position, judge->agent.radius + MOST_EXCESS))
            return true;
    return false;
}

static void check_ground(const Judge *judge, const NavMesh *baked, NavVec3 near)
{
    NavPoint ground, now;
    if (!find_ground(judge->baked, near, INFINITY, &ground))
        return;
    /* On a steep step, a little way in plan is a long way in height, so heights are compared in 3D. */
    if (find_ground(judge->carved, ground.position, judge->agent.height / 4, &now))
        g_assert_true(nav_query_nearest(judge->baked, now.position, MOST_HEIGHT_CHANGE, &now));
    else if (!nav_query_nearest(judge->carved, ground.position, SLIVER_WIDTH, &now))
        g_assert_true(may_be_cut(judge, baked, ground));
}

/* A crack or a hole would show as a border that the baked mesh lacks, away from every obstacle. */
static void check_border(const Judge *judge, const NavMesh *baked, const NavTile *tile, uint32_t index,
                         uint32_t edge)
{
    NavVec3 a = nav_tile_vertex(tile, nav_tile_edge_vertex(tile, index, edge, 0)),
            b = nav_tile_vertex(tile, nav_tile_edge_vertex(tile, index, edge, 1)),
            middle = nav_mix(a, b, 0.5);
    double length = plan_distance(a, b), outward = 2e-3 / length;
    NavVec3 beyond = xyz(middle.x - (b.z - a.z) * outward, middle.y, middle.z + (b.x - a.x) * outward);
    NavPoint ground;
    /* Rounding decides which way the shortest edges face. The baked mesh may have a narrow notch of its own.
     */
    if (length > 2e-3 && find_ground(judge->baked, nav_mix(middle, beyond, 0.1), 0.1, &ground) &&
        find_ground(judge->baked, beyond, 0.1, &ground))
        g_assert_true(may_be_cut(judge, baked, ground));
}

static void check_obstacle(const Judge *judge, const NavMesh *baked, const NavObstacle *obstacle)
{
    double radius = judge->agent.radius, half = judge->agent.height / 2;
    NavVec3 centre = xyz(obstacle->transform[0][3], obstacle->transform[1][3], obstacle->transform[2][3]);
    for (int i = 0; i < SAMPLES; i++) {
        double angle = g_rand_int_range(judge->random, 0, DIRECTIONS) * 2 * G_PI / DIRECTIONS;
        NavVec3 way = xyz(cos(angle), i % 2 ? g_rand_double_range(judge->random, -2, 2) : 0, sin(angle));
        NavVec3 solid = farthest(obstacle, way);
        if (i % 3 == 0)
            solid = nav_mix(solid, i % 4 ? farthest(obstacle, xyz(way.z, -way.y, -way.x)) : centre,
                            g_rand_double(judge->random));
        NavVec3 body = xyz(solid.x + way.x * radius, solid.y - half, solid.z + way.z * radius);
        NavPoint ground;
        g_assert_false(find_ground(judge->baked, body, half - FLUSH, &ground) &&
                       find_ground(judge->carved, ground.position, 0.1, &ground));
        double beyond = i % 5 ? MOST_EXCESS + 0.001 : g_rand_double_range(judge->random, 0, 4);
        check_ground(judge, baked, xyz(body.x + way.x * beyond, body.y, body.z + way.z * beyond));
    }
}

static void check_triangle(const Judge *judge, const NavMesh *baked, const NavTile *tile, uint32_t triangle,
                           uint32_t area_id)
{
    const uint32_t *corners = tile->data.triangles.items[triangle].corners;
    NavVec3 a = nav_tile_vertex(tile, corners[0]), b = nav_tile_vertex(tile, corners[1]),
            c = nav_tile_vertex(tile, corners[2]);
    NavVec3 middle = nav_mix(nav_mix(a, b, 0.5), c, 1.0 / 3);
    double width =
        nav_plan_turn(a, b, c) / fmax(fmax(plan_distance(a, b), plan_distance(b, c)), plan_distance(c, a));
    NavPoint ground;
    /* A sliver a few lattice units wide may have no room for height detail. */
    if (width > 1e-4)
        g_assert_true(nav_query_nearest(judge->baked, middle, MOST_HEIGHT_CHANGE, &ground));
    if (width > 0.005 && find_ground(judge->baked, middle, 0.1, &ground))
        g_assert_cmpuint(area_id, ==,
                         nav_tile_polygon_area_id(nav_tile_of(baked, ground.polygon),
                                                  nav_polygon_ref_index(ground.polygon)));
}

static void check_polygon(const Judge *judge, const NavMesh *baked, const NavTile *tile, uint32_t index)
{
    const NavPolygonData *polygon = &tile->data.polygons.items[index];
    for (uint32_t k = 0; k < tile->polygons[index].edge_count; k++)
        if (nav_tile_edge_is_border(tile, index, k))
            check_border(judge, baked, tile, index, k);
    gint32 chosen = g_rand_int_range(judge->random, 0, (gint32)polygon->triangle_count);
    check_triangle(judge, baked, tile, polygon->first_triangle + (uint32_t)chosen,
                   polygon->label & NAV_LABEL_AREA);
}

void check_carving(NavMesh *carved, NavMesh *baked, const NavObstacle *obstacles, size_t count)
{
    g_autoptr(NavQuery) on_carved = NULL;
    g_autoptr(NavQuery) on_baked = NULL;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_assert_cmpint(nav_query_create(carved, NULL, &on_carved, NULL), ==, NAV_OK);
    g_assert_cmpint(nav_query_create(baked, NULL, &on_baked, NULL), ==, NAV_OK);
    Judge judge = {on_carved, on_baked, nav_settings_defaults(), obstacles, count, random};
    nav_mesh_get_settings(baked, &judge.agent);
    for (size_t t = 0; t < nav_mesh_tile_count(carved); t++) {
        const NavTile *tile = nav_mesh_tile(carved, t);
        if (tile == nav_mesh_tile(baked, t) || nav_tile_polygon_count(tile) == 0)
            continue;
        g_assert_cmpstr(nav_tile_data_find_fault(&tile->data), ==, NULL);
        for (uint32_t i = 0; i < nav_tile_polygon_count(tile); i++)
            check_polygon(&judge, baked, tile, i);
    }
    check_carved_invariants(carved, baked);
    for (size_t i = 0; i < count; i++)
        check_obstacle(&judge, baked, &obstacles[i]);
}

void assert_same_mesh(const NavMesh *one, const NavMesh *other)
{
    g_assert_cmpuint(nav_mesh_tile_count(one), ==, nav_mesh_tile_count(other));
    g_assert_cmpuint(nav_mesh_polygon_count(one), ==, nav_mesh_polygon_count(other));
    g_assert_cmpfloat(nav_mesh_area(one), ==, nav_mesh_area(other));
    for (size_t t = 0; t < nav_mesh_tile_count(one); t++) {
        const NavTile *tile = nav_mesh_tile(one, t);
        g_assert_true(nav_tile_data_equals(&tile->data, &nav_mesh_tile(other, t)->data));
        for (uint32_t i = 0; i < nav_tile_polygon_count(tile); i++)
            for (uint32_t k = 0; k < nav_tile_corner_count(tile, i); k++)
                g_assert_cmpuint(nav_mesh_neighbour(one, nav_polygon_ref(t, i), k), ==,
                                 nav_mesh_neighbour(other, nav_polygon_ref(t, i), k));
    }
}
