/* Bakes a small level, asks it for paths and runs a crowd in it, and prints a hash of each part's every bit.
 * `./dev cross` compares what it prints on several systems, so it needs nothing but libnavcore and C. */
#include <navcore/navcore.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MUST(call) require((call) == NAV_OK, error.message)

enum {
    HILL_SIDE = 13,
    PATHS = 100,
    AGENTS = 40,
    TICKS = 25 * NAV_TICKS_PER_SECOND,
    DOOR = 1,
    LADDER = 2,
    LIFT = 3,
    ROUTE = 1,
};

static NavError error;
static uint64_t hash;

static void require(bool holds, const char *what)
{
    if (holds)
        return;
    fprintf(stderr, "hash-run: %s\n", what);
    exit(EXIT_FAILURE);
}

static void add_whole(uint64_t value)
{
    hash = (hash ^ value) * 0x9E3779B97F4A7C15U;
    hash ^= hash >> 32;
}

static void add_number(double number)
{
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    add_whole(bits);
}

static void add_point(NavVec3 point)
{
    add_number(point.x);
    add_number(point.y);
    add_number(point.z);
}

static void add_mesh(NavMesh *mesh)
{
    NavAsset *asset;
    MUST(nav_asset_create(NULL, &asset, &error));
    MUST(nav_asset_add_mesh(asset, "Humanoid", mesh, &error));
    size_t size = nav_asset_write(asset, NULL, 0);
    unsigned char *bytes = malloc(size);
    require(bytes && nav_asset_write(asset, bytes, size) == size, "the asset was not written");
    for (size_t i = 0; i < size; i++)
        add_whole(bytes[i]);
    free(bytes);
    nav_asset_destroy(asset);
}

static void print_hash(const char *part)
{
    printf("%s %08x%08x\n", part, (unsigned)(hash >> 32), (unsigned)hash);
    hash = 0;
}

static double random_between(double low, double high)
{
    static uint32_t state = 1;
    state = state * 1664525 + 1013904223;
    return low + (high - low) * (state >> 8) / (1 << 24);
}

static NavVec3 random_place(void)
{
    double x = random_between(-19, 19), z = random_between(-19, 19);
    return (NavVec3){x, x > 10 && z > 10 ? 3 : 0, z};
}

/* `turn` is the tangent of half the yaw, which gives a rotation with no trigonometry. */
static void place(double transform[3][4], NavVec3 centre, NavVec3 size, double turn)
{
    double cosine = (1 - turn * turn) / (1 + turn * turn), sine = 2 * turn / (1 + turn * turn);
    const double rows[3][4] = {{cosine * size.x, 0, sine * size.z, centre.x},
                               {0, size.y, 0, centre.y},
                               {-sine * size.x, 0, cosine * size.z, centre.z}};
    memcpy(transform, rows, sizeof rows);
}

static void add_object(NavBaker *baker, NavGeometry *geometry, NavVec3 centre, NavVec3 size, double turn)
{
    static uint64_t id = 100;
    NavObject object = nav_object_defaults();
    object.geometry = geometry;
    place(object.transform, centre, size, turn);
    MUST(nav_baker_set_object(baker, ++id, &object, &error));
}

static void add_boxes(NavBaker *baker)
{
    static const uint32_t indices[] = {0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1,
                                       4, 5, 7, 4, 7, 6, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5};
    NavVec3 corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] = (NavVec3){(i & 1) - 0.5, (i >> 1 & 1) - 0.5, (i >> 2) - 0.5};
    NavGeometry *box;
    MUST(nav_geometry_create(corners, 8, indices, 12, NULL, &box, &error));
    add_object(baker, box, (NavVec3){0, -0.5, 0}, (NavVec3){40, 1, 40}, 0);
    /* A wall with a doorway and a way round, a terrace, and a fence to vault. */
    add_object(baker, box, (NavVec3){-8.6, 1.5, 0}, (NavVec3){14.8, 3, 0.4}, 0);
    add_object(baker, box, (NavVec3){10.6, 1.5, 0}, (NavVec3){18.8, 3, 0.4}, 0);
    add_object(baker, box, (NavVec3){15, 1.5, 15}, (NavVec3){10, 3, 10}, 0);
    add_object(baker, box, (NavVec3){-10, 0.45, 6}, (NavVec3){10, 0.9, 0.2}, 0.1);
    for (int i = 0; i < 12; i++) {
        double x = random_between(2, 17), z = random_between(-17, -5), height = random_between(0.2, 2.5);
        add_object(baker, box, (NavVec3){x, height / 2, z}, (NavVec3){2.5, height, 1.5},
                   random_between(0, 1));
    }
    nav_geometry_unref(box);
}

/* Some of its slopes are too steep. */
static void add_hills(NavBaker *baker)
{
    NavVec3 vertices[HILL_SIDE * HILL_SIDE];
    uint32_t indices[6 * HILL_SIDE * HILL_SIDE];
    size_t quads = 0;
    for (uint32_t i = 0; i < HILL_SIDE * HILL_SIDE; i++) {
        uint32_t x = i % HILL_SIDE, z = i / HILL_SIDE;
        bool is_inner = x % (HILL_SIDE - 1) > 0 && z % (HILL_SIDE - 1) > 0;
        vertices[i] = (NavVec3){x - 6.0, is_inner ? random_between(0.1, 1.1) : 0, z - 6.0};
        const uint32_t quad[] = {i, i + HILL_SIDE, i + 1, i + 1, i + HILL_SIDE, i + HILL_SIDE + 1};
        if (x + 1 < HILL_SIDE && z + 1 < HILL_SIDE)
            memcpy(&indices[6 * quads++], quad, sizeof quad);
    }
    NavGeometry *hills;
    MUST(nav_geometry_create(vertices, sizeof vertices / sizeof *vertices, indices, 2 * quads, NULL, &hills,
                             &error));
    add_object(baker, hills, (NavVec3){-10, 0, -10}, (NavVec3){1, 1, 1}, 1.0 / 3);
    nav_geometry_unref(hills);
}

static void add_markup(NavBaker *baker)
{
    NavDoor door = nav_door_defaults();
    door.id = DOOR;
    place(door.transform, (NavVec3){0, 1.25, 0}, (NavVec3){2.4, 2.5, 0.1}, 0.01);
    MUST(nav_baker_set_door(baker, &door, &error));

    NavLink ladder = nav_link_defaults();
    ladder.id = LADDER;
    ladder.motion = NAV_MOTION_CLIMB;
    nav_link_set_ends(&ladder, (NavVec3){9.3, 0, 17}, (NavVec3){10.7, 3, 17}, 0);
    MUST(nav_baker_set_link(baker, &ladder, &error));

    static const NavVec3 stops[] = {{15, 0, 8.3}, {15, 3, 8.3}};
    NavLift lift = nav_lift_defaults();
    lift.id = LIFT;
    lift.stops = stops;
    lift.stop_count = 2;
    lift.yaw = 3.7;
    MUST(nav_baker_set_lift(baker, &lift, LIFT, &error));
}

static NavMesh *hash_bake(NavBaker *baker)
{
    NavSettings settings = nav_settings_defaults();
    settings.max_slope = 37;
    settings.drop_height = 3.5;
    settings.jump_distance = 2;
    settings.vault_height = 1.2;
    NavBakeOptions options = nav_bake_options_defaults();
    options.flags = NAV_BAKE_FOR_SURVEY;
    NavMesh *mesh;
    MUST(nav_baker_bake(baker, &settings, &options, &mesh, &error));
    uint32_t kinds = 0;
    for (size_t i = 0; i < nav_mesh_link_count(mesh); i++)
        kinds |= 1U << nav_mesh_link(mesh, i)->kind;
    require(kinds == (2U << NAV_LINK_LIFT) - 1, "the mesh lacks a kind of link");
    add_mesh(mesh);
    print_hash("bake");
    return mesh;
}

static void hash_survey(NavBaker *baker, NavMesh *mesh)
{
    NavSurvey *survey;
    MUST(nav_survey_create(baker, mesh, &survey, &error));
    bool has_steep = false;
    for (int i = 0; i < PATHS; i++) {
        NavFinding finding = {.size = sizeof finding};
        MUST(nav_survey_point(survey, (NavVec3){-14 + 0.08 * i, 0.6, -12 + 0.03 * i}, 1, &finding, &error));
        add_whole(finding.reason);
        add_number(finding.value);
        has_steep |= finding.value > 37;
    }
    require(has_steep, "the survey found no steep slope");
    nav_survey_destroy(survey);
    print_hash("survey");
}

/* As they are exported to Godot. */
static void hash_faces(NavMesh *mesh, const char *part)
{
    NavFaces *faces;
    NavGodotTarget target = nav_godot_target_defaults();
    MUST(nav_faces_create(mesh, NULL, &faces, &error));
    MUST(nav_faces_fit_godot(faces, &target, &error));
    for (uint32_t i = 0; i < nav_faces_count(faces); i++) {
        NavFace face = nav_faces_get(faces, i);
        for (uint32_t k = 0; k < face.corner_count; k++)
            add_point(nav_faces_vertex(faces, face.corners[k]));
    }
    nav_faces_destroy(faces);
    print_hash(part);
}

static void hash_paths(NavMesh *mesh)
{
    NavQuery *query;
    NavPath *path;
    NavGridGraph *grid;
    NavGridSettings settings = nav_grid_settings_defaults();
    NavAgent agent = nav_agent_defaults();
    MUST(nav_query_create(mesh, NULL, &query, &error));
    MUST(nav_path_create(NULL, &path, &error));
    MUST(nav_grid_graph_create(mesh, &settings, NULL, &grid, &error));
    size_t links = 0, doors = 0;
    for (int i = 0; i < PATHS; i++) {
        NavVec3 from = random_place(), to = random_place();
        MUST(i % 5 ? nav_query_path(query, from, to, 3, path, &error)
                   : nav_query_grid_path(query, grid, from, to, 3, path, &error));
        size_t count;
        const NavVec3 *corners = nav_path_corners(path, &count);
        for (size_t k = 0; k < count; k++)
            add_point(corners[k]);
        add_number(nav_path_length(path));
        add_number(nav_path_seconds(path, query, &agent));
        add_number(nav_turn_seconds(1.7 * i, query, &agent));
        links += nav_path_link_count(path);
        doors += nav_path_door_count(path);
    }
    require(links > 0 && doors > 0, "no path took a link, or none a door");
    nav_grid_graph_unref(grid);
    nav_path_destroy(path);
    nav_query_destroy(query);
    print_hash("paths");
}

static void add_agents(NavSim *sim)
{
    static const NavVec3 points[] = {{-5, 0, 12}, {3, 0, 15}, {4, 0, 5}};
    static const double waits[] = {1, 1, 1}, facings[] = {37, -111, 180};
    NavRoute route = nav_route_defaults();
    route.points = points;
    route.waits = waits;
    route.facings = facings;
    route.count = 3;
    MUST(nav_sim_set_route(sim, ROUTE, &route, &error));
    for (uint64_t id = 1; id <= AGENTS; id++) {
        NavAgent agent = nav_agent_defaults();
        agent.position = id == 8 ? (NavVec3){15, 0, 4} : random_place();
        agent.yaw = random_between(-180, 180);
        agent.destination = id % 4 ? random_place() : (NavVec3){15, 3, 15};
        agent.has_destination = id > 4;
        agent.walks_forward = id % 2;
        agent.route = id <= 3 ? ROUTE : 0;
        agent.behavior = id == 1 ? NAV_BEHAVIOR_GUARD : id == 4 ? NAV_BEHAVIOR_CHASER : NAV_BEHAVIOR_NONE;
        agent.target = agent.behavior == NAV_BEHAVIOR_NONE ? 0 : 2;
        agent.view_angle = 100;
        MUST(nav_sim_set_agent(sim, id, &agent, &error));
    }
}

static void add_state(const NavAgentState *state)
{
    add_point(state->position);
    add_point(state->velocity);
    add_whole(state->flags);
    add_whole(state->locomotion);
    add_whole(state->state);
    const double numbers[] = {
        state->yaw,   state->remaining_distance, state->health, state->stride, state->swing, state->flinch,
        state->crouch};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        add_number(numbers[i]);
    for (int i = 0; i < NAV_LOCOMOTIONS; i++)
        add_number(state->weights[i]);
}

static void drop_obstacles(NavSim *sim)
{
    for (uint32_t shape = NAV_OBSTACLE_BOX; shape <= NAV_OBSTACLE_CAPSULE; shape++) {
        NavObstacle obstacle = nav_obstacle_defaults();
        obstacle.shape = shape;
        obstacle.flags = NAV_OBSTACLE_CARVES;
        place(obstacle.transform, (NavVec3){7.0 * shape - 12, 1, 12.0 * shape - 10}, (NavVec3){2, 2, 1.5},
              0.3);
        MUST(nav_sim_set_obstacle(sim, shape + 1, &obstacle, 0, 0, &error));
    }
}

static void hash_crowd(NavMesh *mesh)
{
    NavSim *sim;
    MUST(nav_sim_create(1, NULL, &sim, &error));
    MUST(nav_sim_set_mesh(sim, 0, mesh, NULL, &error));
    add_agents(sim);
    uint32_t gaits = 0;
    bool has_opened = false;
    for (int tick = 0; tick < TICKS; tick++) {
        if (tick == NAV_TICKS_PER_SECOND)
            drop_obstacles(sim);
        MUST(nav_sim_step(sim, &error));
        for (size_t i = 0; i < nav_sim_agent_count(sim); i++) {
            add_state(nav_sim_agent(sim, i));
            gaits |= 1U << nav_sim_agent(sim, i)->locomotion;
        }
        const NavDoorStatus *door = nav_sim_door(sim, DOOR);
        for (int i = 0; i < 12; i++)
            add_number(door->leaf[i / 4][i % 4]);
        has_opened |= door->openness == 1;
        add_point(nav_sim_lift(sim, LIFT)->position);
    }
    uint32_t wanted = 1 << NAV_LOCOMOTION_JUMP | 1 << NAV_LOCOMOTION_CLIMB_UP | 1 << NAV_LOCOMOTION_RIDE;
    require(has_opened && (gaits & wanted) == wanted, "nobody opened the door, jumped, climbed or rode");
    print_hash("crowd");
    require(nav_mesh_area(nav_sim_mesh(sim, 0)) < nav_mesh_area(mesh) - 10, "the obstacles carved nothing");
    hash_faces(nav_sim_mesh(sim, 0), "carving");
    nav_sim_destroy(sim);
}

int main(void)
{
    NavBaker *baker;
    MUST(nav_baker_create(NULL, &baker, &error));
    add_boxes(baker);
    add_hills(baker);
    add_markup(baker);
    NavMesh *mesh = hash_bake(baker);
    hash_survey(baker, mesh);
    hash_faces(mesh, "faces");
    hash_paths(mesh);
    hash_crowd(mesh);
    nav_mesh_unref(mesh);
    nav_baker_destroy(baker);
    return EXIT_SUCCESS;
}
