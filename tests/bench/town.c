/* A generated town: a grid of lots, each with a turned house of four rooms, a fence and a tree. */
#include "scene.h"

static const double LOT = 25, STOREY = 3, WALL = 0.2, DOOR_WIDTH = 1.5, DOOR_HEIGHT = 2.3;

typedef struct House {
    BenchScene *scene;
    GRand *random;
    NavVec3 middle; /* of the storey being built */
    double yaw, width, depth;
} House;

/* `base` is in the house's own axes. */
static void add_part(const House *house, NsShape shape, NavVec3 base, NavVec3 size)
{
    double cosine = cos(house->yaw * G_PI / 180), sine = sin(house->yaw * G_PI / 180);
    NavVec3 place = ns_vec3(house->middle.x + base.x * cosine + base.z * sine, house->middle.y + base.y,
                            house->middle.z - base.x * sine + base.z * cosine);
    bench_scene_add_shape(house->scene, shape, place, size, house->yaw);
}

typedef struct Wall {
    gboolean is_along_x;
    double aside, from, to;
} Wall;

static void add_panel(const House *house, Wall wall, double from, double to, double bottom)
{
    double middle = (from + to) / 2, height = STOREY - WALL - bottom;
    if (wall.is_along_x)
        add_part(house, NS_SHAPE_BOX, ns_vec3(middle, bottom, wall.aside), ns_vec3(to - from, height, WALL));
    else
        add_part(house, NS_SHAPE_BOX, ns_vec3(wall.aside, bottom, middle), ns_vec3(WALL, height, to - from));
}

static void add_wall(const House *house, Wall wall, gboolean has_door)
{
    if (!has_door) {
        add_panel(house, wall, wall.from, wall.to, 0);
        return;
    }
    double door = g_rand_double_range(house->random, wall.from + 0.5, wall.to - 0.5 - DOOR_WIDTH);
    add_panel(house, wall, wall.from, door, 0);
    add_panel(house, wall, door, door + DOOR_WIDTH, DOOR_HEIGHT);
    add_panel(house, wall, door + DOOR_WIDTH, wall.to, 0);
}

/* Its ceiling is the next one's floor. Upstairs is entered from a landing on the +Z side. */
static void add_storey(const House *house, gboolean is_upstairs)
{
    double x = house->width / 2, z = house->depth / 2;
    add_wall(house, (Wall){TRUE, -z, -x, x}, !is_upstairs);
    add_wall(house, (Wall){TRUE, z, -x, 1}, FALSE);
    add_wall(house, (Wall){TRUE, z, 1, 4}, is_upstairs);
    add_wall(house, (Wall){TRUE, z, 4, x}, FALSE);
    add_wall(house, (Wall){FALSE, -x, -z, z}, FALSE);
    add_wall(house, (Wall){FALSE, x, -z, 0}, FALSE);
    add_wall(house, (Wall){FALSE, x, 0, z}, !is_upstairs && g_rand_boolean(house->random));
    add_wall(house, (Wall){TRUE, 0, -x, 0}, TRUE);
    add_wall(house, (Wall){TRUE, 0, 0, x}, TRUE);
    add_wall(house, (Wall){FALSE, 0, -z, 0}, TRUE);
    add_wall(house, (Wall){FALSE, 0, 0, z}, g_rand_boolean(house->random));
    double room_x = g_rand_boolean(house->random) ? x / 2 : -x / 2;
    double room_z = g_rand_boolean(house->random) ? z / 2 : -z / 2;
    add_part(house, NS_SHAPE_BOX, ns_vec3(room_x, 0, room_z), ns_vec3(1.6, 0.8, 0.9));
    add_part(house, NS_SHAPE_BOX, ns_vec3(0, STOREY - WALL, 0),
             ns_vec3(house->width + WALL, WALL, house->depth + WALL));
}

static void add_lot(BenchScene *scene, GRand *random, NavVec3 middle)
{
    House house = {.scene = scene, .random = random, .middle = middle};
    house.yaw = 90 * g_rand_int_range(random, 0, 4);
    house.yaw += g_rand_double_range(random, -12, 12);
    house.width = g_rand_double_range(random, 11, 15);
    house.depth = g_rand_double_range(random, 9, 12);
    add_storey(&house, FALSE);
    add_part(&house, NS_SHAPE_BOX, ns_vec3(-house.width / 2 - 2.5, 0, 0), ns_vec3(0.1, 1.2, house.depth));
    add_part(&house, NS_SHAPE_CYLINDER, ns_vec3(g_rand_double_range(random, -4, 4), 0, -house.depth / 2 - 3),
             ns_vec3(0.6, 4, 0.6));
    if (g_rand_int_range(random, 0, 3) > 0)
        return;
    double beside = house.depth / 2 + WALL / 2 + 1;
    add_part(&house, NS_SHAPE_STAIRS, ns_vec3(-2, 0, beside), ns_vec3(6, STOREY, 2));
    add_part(&house, NS_SHAPE_BOX, ns_vec3(2.5, STOREY - WALL, beside), ns_vec3(3, WALL, 2));
    house.middle.y += STOREY;
    add_storey(&house, TRUE);
}

void bench_scene_add_town(BenchScene *scene, guint side)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    bench_scene_add_shape(scene, NS_SHAPE_BOX, ns_vec3(0, -1, 0), ns_vec3(side, 1, side), 0);
    int lots = (int)(side / LOT);
    double first = -LOT * (lots - 1) / 2;
    for (int row = 0; row < lots; row++) {
        for (int column = 0; column < lots; column++)
            add_lot(scene, random, ns_vec3(first + LOT * column, 0, first + LOT * row));
    }
}
