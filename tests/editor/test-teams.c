/* Teams, their travel times, and chokepoints. */
#include <navcore/timing.h>

#include "analysis/reach/chokepoints.h"
#include "command.h"
#include "file/asset-file.h"
#include "file/json.h"
#include "hand.h"
#include "model/kinds/agent.h"
#include "nav/level-baker.h"

#define BOX(x, z, width, depth)                                                                              \
    ", {'shape': 'box', 'position': [" #x ", 1.5, " #z "], 'size': [" #width ", 3, " #depth "]}"
/* Across the floor at x = 0, with a gap 2 m wide in the middle. */
#define WALL BOX(0, -5.5, 0.4, 9) BOX(0, 5.5, 0.4, 9)
#define SIDES(blue)                                                                                          \
    "'spawns': [{'name': 'Camp', 'position': [-8, 0, 0], 'team': 'Red'}], "                                  \
    "'agents': [{'name': 'Scout', 'position': [8, 0, 0], 'team': 'Blue'" blue "}], "                         \
    "'objectives': [{'name': 'Flag', 'position': [-4, 0, 6]}, {'name': 'Moon', 'position': [0, 50, 0]}]"
#define FIELD(blue) LEVEL("'objects': [" FLOOR "], " SIDES(blue))

static NavMesh *bake(const NsLevel *level)
{
    return ns_level_bake(level, 0, &(NsBakeOptions){.threads = 1}, NULL);
}

static NsTravel *travel_in(const char *text, double speed)
{
    g_autoptr(NsDocument) document = open_text(text);
    NsLevel *level = (NsLevel *)ns_document_get_level(document);
    g_autoptr(NavMesh) mesh = bake(level);
    return ns_travel_new(&(NsTravelQuestion){level, mesh, ns_level_get_filter(level), .speed = speed}, NULL);
}

static void test_colors(void)
{
    g_autoptr(NsDocument) document = open_text(LEVEL(
        "'agents': [{'team': 'Hundred'}, {'team': 'The BLUE side'}, {}, {'team': 'red'}, {'team': 'red'}]"));
    NsTeams teams = ns_level_list_teams(ns_document_get_level(document));
    g_assert_cmpuint(teams.count, ==, 3);
    g_assert_cmpuint(teams.colors[0], ==, 2);
    g_assert_cmpuint(teams.colors[1], ==, 1);
    g_assert_cmpuint(teams.colors[2], ==, 0);
}

static void test_files(void)
{
    write_file("field.navlevel", FIELD(""));
    g_free(run_command("bake field.navlevel -o field.navmesh", 0));
    g_autoptr(NavAsset) asset = ns_asset_load(test_path("field.navmesh"), NULL);
    g_assert_cmpstr(nav_asset_find_item(asset, NAV_ITEM_SPAWN, "Camp")->team, ==, "Red");
    const NavItem *flag = nav_asset_find_item(asset, NAV_ITEM_OBJECT, "Flag");
    g_assert_cmpstr(flag->team, ==, "");
    g_assert_cmpstr(nav_item_property(flag, "kind")->text, ==, "objective");
    g_autoptr(NsLevel) loaded = ns_asset_load_as_level(test_path("field.navmesh"), NULL);
    g_assert_cmpuint(ns_level_list_teams(loaded).count, ==, 2);

    g_free(run_command("bake field.navlevel -o field.json", 0));
    g_autofree char *text = read_file(test_path("field.json"));
    assert_contains(text, "\"team\": \"Blue\"");
    assert_contains(text, "\"kind\": \"objective\"");
    write_file("bad.navlevel", LEVEL("'agents': [{'name': 'Scout', 'team': []}]"));
    check_command("check bad.navlevel", 2, "\"Scout\"");
    check_command("check bad.navlevel", 2, "\"team\"");
}

static void test_equal_teams_meet_in_the_middle(void)
{
    g_autoptr(NsTravel) travel = travel_in(FIELD(""), 0);
    g_autoptr(NsShading) shading = ns_shade_by_time(travel, NULL);
    g_assert_cmpfloat_with_epsilon(shading->team_areas[0], 19 * 19 / 2.0, 2);
    g_assert_cmpfloat_with_epsilon(shading->team_areas[1], 19 * 19 / 2.0, 2);
    const NavVec3 *front = (const NavVec3 *)shading->front->data;
    double length = 0;
    for (guint i = 0; i < shading->front->len; i += 2) {
        g_assert_cmpfloat_with_epsilon(front[i].x, 0, 0.15);
        length += ns_vec3_distance(front[i], front[i + 1]);
    }
    g_assert_cmpfloat_with_epsilon(length, 19, 1);
    g_assert_cmpuint(shading->meetings->len, ==, 1);
    const NsMeeting *meeting = &g_array_index(shading->meetings, NsMeeting, 0);
    assert_near(meeting->place, ns_vec3(0, 0, 0), 0.5);
    g_assert_cmpfloat_with_epsilon(meeting->seconds, nav_walk_seconds(8, NULL), 0.02);

    const NsObjectiveTimes *rows = (const NsObjectiveTimes *)travel->objectives->data;
    g_assert_cmpstr(travel->teams[0].name, ==, "Blue");
    g_assert_cmpfloat_with_epsilon(rows[0].seconds[0], nav_walk_seconds(hypot(12, 6), NULL), 1e-3);
    g_assert_cmpfloat_with_epsilon(rows[0].seconds[1], nav_walk_seconds(hypot(4, 6), NULL), 1e-3);
    g_assert_cmpuint(ns_travel_find_first(travel, rows[1].seconds, NULL), ==, NS_MAX_TEAMS);
}

static double find_meeting_x(const char *text, double speed)
{
    g_autoptr(NsTravel) travel = travel_in(text, speed);
    g_autoptr(NsShading) shading = ns_shade_by_time(travel, NULL);
    g_assert_cmpuint(shading->meetings->len, ==, 1);
    return g_array_index(shading->meetings, NsMeeting, 0).place.x;
}

static void test_speeds(void)
{
    g_assert_cmpfloat(find_meeting_x(FIELD(", 'speed': 1.5"), 0), >, 2.5);
    g_assert_cmpfloat_with_epsilon(find_meeting_x(FIELD(", 'speed': 1.5"), 6), 0, 0.05);
}

/* A door that takes 2 s, a fence, a duct and a lift, in a row. */
#define COURSE(door, agent)                                                                                  \
    LEVEL(                                                                                                   \
        "'agent_types': [{'name': 'Thief', 'vault_height': 1.1, 'crouch_height': 1.1}], 'objects': [" FLOOR  \
            WALL ", {'shape': 'box', 'position': [2.5, 0.5, 0], 'size': [0.1, 1, 20]}"                       \
        ", {'shape': 'box', 'position': [6, 2.3, 0], 'size': [2, 2, 20]}"                                    \
        ", {'shape': 'box', 'position': [16, 5.9, 0], 'size': [6, 0.2, 6]}], "                               \
        "'doors': [{'position': [0, 1.1, 0], 'size': [0.06, 2.2, 2], 'open_time': 2" door "}], "             \
        "'lifts': [{'position': [11.5, -0.1, 0], 'size': [3, 0.2, 3], 'points': [[11.5, 5.9, 0]]}], "        \
        "'agents': [{'position': [-8, 0, 4], 'destination': [17, 6, 1], 'team': 'Red'" agent "}], "          \
        "'objectives': [{'position': [17, 6, 1]}]")

static double time_course(const char *text)
{
    g_autoptr(NsTravel) travel = travel_in(text, 0);
    const NsTravelTeam *team = &travel->teams[0];
    NavPoint goal;
    g_assert_true(nav_query_snap(team->parts->query, ns_vec3(17, 6, 1), 1, &goal));
    double of_bands =
        ns_times_get(team->times, ns_parts_get_index(team->parts, goal.polygon), goal.position, NULL);
    double of_table = g_array_index(travel->objectives, NsObjectiveTimes, 0).seconds[0];
    g_assert_true(of_bands == of_table || fabs(of_bands - of_table) < 0.05 * of_table);
    return of_table;
}

static void test_doors_vaults_ducts_and_lifts(void)
{
    write_file("course.navlevel", COURSE("", ""));
    g_autofree char *text = run_command("simulate course.navlevel --seconds 25 --json", 0);
    g_autoptr(json_t) run = json_loads(text, 0, NULL);
    double taken =
        json_number_value(json_object_get(json_array_get(json_object_get(run, "agents"), 0), "arrived_at"));
    g_assert_cmpfloat_with_epsilon(time_course(COURSE("", "")), taken, 0.05 * taken);
    g_assert_true(isinf(time_course(COURSE(", 'state': 'locked', 'key': 'Brass'", ""))));
    g_assert_cmpfloat_with_epsilon(
        time_course(COURSE(", 'state': 'locked', 'key': 'Brass'", ", 'keys': ['Brass']")), taken,
        0.05 * taken);
}

static void test_commands(void)
{
    write_file("rooms.navlevel", LEVEL("'objects': [" FLOOR WALL "], " SIDES("")));
    check_command("times rooms.navlevel", 0, "to Moon: Blue: no path · Red: no path\n");
    check_command("times rooms.navlevel --from -8,0,0 --at -1,0,0", 0, ": 2.5 s\n");
    check_command("times rooms.navlevel --speed 0", 2, "--speed must be");
    check_command("times rooms.navlevel --from 0,50,0", 2, "no --from has navmesh");
    g_autofree char *text = run_command("times rooms.navlevel --json --at 0,50,0", 0);
    g_autoptr(json_t) times = json_loads(text, 0, NULL);
    json_t *flag = json_array_get(json_object_get(times, "objectives"), 0);
    g_assert_cmpstr(json_string_value(json_object_get(flag, "first")), ==, "Red");
    g_assert_cmpfloat_with_epsilon(json_number_value(json_object_get(json_object_get(flag, "length"), "Red")),
                                   hypot(4, 6), 0.01);
    check_command("chokepoints rooms.navlevel", 0, "1: 2 m, ");
    check_command("chokepoints rooms.navlevel --json", 0, "\"share\"");

    const char *const overlays[][2] = {{"times", "Blue and Red first meet"}, {"chokepoints", "1: 2 m, "}};
    for (gsize i = 0; i < G_N_ELEMENTS(overlays); i++) {
        g_autofree char *command =
            g_strdup_printf("bake rooms.navlevel -o map.svg --option overlay=%s", overlays[i][0]);
        g_free(run_command(command, 0));
        g_autofree char *map = read_file(test_path("map.svg"));
        assert_contains(map, overlays[i][1]);
    }
}

static void test_the_tool(void)
{
    g_autoptr(Hand) hand = hand_new(FIELD(""));
    g_autoptr(NsReachPreview) reach = ns_reach_preview_new();
    NavFilter filter = nav_filter_defaults();
    ns_toolbox_set_reach(hand->toolbox, reach);
    ns_reach_preview_update(reach, ns_document_get_level(hand->document), hand_bake(hand), &filter, NULL);
    hand_use(hand, "times");
    wait_until(ns_reach_preview_get_travel(reach));
    hand_point(hand, ns_vec3(1, 0, 0));
    g_autofree char *teams = hand_read_labels(hand);
    assert_contains(teams, "Blue: 2.5 s · Red: 3.1 s");

    hand_click(hand, ns_vec3(0, 0, 5));
    hand_click(hand, ns_vec3(0, 0, -3));
    hand_drag(hand, ns_vec3(0, 0, 5), ns_vec3(1, 0, 7));
    wait_until(!ns_reach_preview_is_busy(reach));
    hand_point(hand, ns_vec3(1, 0, 0));
    g_autofree char *starts = hand_read_labels(hand);
    assert_contains(starts, "Start 1: 2.5 s · Start 2: 1.4 s");
    hand->pointer.modifiers = NS_MODIFIER_EXTEND;
    hand_click(hand, ns_vec3(1, 0, 7));
    wait_until(!ns_reach_preview_is_busy(reach));
    g_assert_cmpuint(ns_reach_preview_get_travel(reach)->team_count, ==, 1);
    ns_toolbox_escape(hand->toolbox);
    wait_until(!ns_reach_preview_is_busy(reach));
    g_assert_cmpstr(ns_reach_preview_get_travel(reach)->teams[0].name, ==, "Blue");

    hand->pointer.modifiers = 0;
    hand_use(hand, "objective");
    hand_click(hand, ns_vec3(3, 0, 3));
    assert_near(find_named(hand->document, "Objective")->position, ns_vec3(3, 0, 3), 1e-6);
}

/* The level is turned about the origin, and moved far from that. */
static GArray *find_chokepoints(const char *text, double degrees)
{
    g_autoptr(NsDocument) document = open_text(text);
    g_autoptr(NsLevel) level = ns_level_copy(ns_document_get_level(document));
    double sine = sin(ns_radians(degrees)), cosine = cos(ns_radians(degrees));
    ns_foreach_object (object, ns_document_get_level(document)) {
        NsObject *moved = ns_object_copy(object);
        NavVec3 at = object->position;
        moved->position =
            ns_vec3(at.x * cosine + at.z * sine + 100 * degrees, at.y, at.z * cosine - at.x * sine);
        moved->rotation.y += degrees;
        ns_level_put_object(level, moved);
    }
    g_autoptr(NavMesh) mesh = bake(level);
    NavFilter filter = ns_level_get_filter(level);
    return ns_find_chokepoints(level, mesh, &filter, NULL);
}

static void assert_one_chokepoint(const char *text, double width, double share)
{
    for (int degrees = 0; degrees < 90; degrees += 37) {
        g_autoptr(GArray) found = find_chokepoints(text, degrees);
        g_assert_cmpuint(found->len, ==, 1);
        const NsChokepoint *chokepoint = &g_array_index(found, NsChokepoint, 0);
        g_assert_cmpfloat_with_epsilon(chokepoint->width, width, 0.02);
        g_assert_cmpfloat_with_epsilon(chokepoint->share, share, 0.04);
        g_assert_cmpfloat(
            ns_plan_distance(ns_chokepoint_get_middle(chokepoint), ns_vec3(100 * degrees, 0, 0)), <, 0.3);
    }
}

/* Of the pairs of places in two equal rooms, half have one in each. */
static void test_widths_and_shares(void)
{
    assert_one_chokepoint(LEVEL("'objects': [" FLOOR WALL "], 'agents': [{'position': [-5, 0, 0]}]"), 2, 0.5);
    assert_one_chokepoint(
        LEVEL("'objects': [" FLOOR BOX(0, -5.75, 6, 8.5) BOX(0, 5.75, 6, 8.5) "], 'agents': [{}]"), 3, 0.5);
    /* From corner to corner. */
    assert_one_chokepoint(
        LEVEL("'objects': [" FLOOR BOX(-1.1, -5.4, 1, 9.2) BOX(1.1, 5.4, 1, 9.2) "], 'agents': [{}]"), 2,
        0.5);
}

static void test_what_is_no_chokepoint(void)
{
    g_autoptr(GArray) open = find_chokepoints(LEVEL("'objects': [" FLOOR BOX(0, -6, 1, 1) "]"), 20);
    g_assert_cmpuint(open->len, ==, 0);
    g_autoptr(GArray) empty = find_chokepoints(LEVEL("'objects': []"), 0);
    g_assert_cmpuint(empty->len, ==, 0);
}

static void test_ranks(void)
{
    g_autoptr(GArray) found = find_chokepoints(
        LEVEL("'objects': [" FLOOR BOX(0, -8.5, 0.4, 3) BOX(0, -1, 0.4, 9) BOX(0, 8.5, 0.4, 3) "]"), 0);
    g_assert_cmpuint(found->len, ==, 2);
    g_assert_cmpfloat_with_epsilon(g_array_index(found, NsChokepoint, 0).width, 1.5, 0.02);
    g_assert_cmpfloat_with_epsilon(g_array_index(found, NsChokepoint, 1).width, 3.5, 0.02);

    g_autoptr(GArray) ladders = find_chokepoints(
        LEVEL("'objects': [" FLOOR BOX(
            5, 0, 10, 20) "], 'links': [{'start': [-0.8, 0, 0], 'end': [0.8, 3, 0], 'motion': 'climb'}]"),
        0);
    g_assert_cmpuint(ladders->len, ==, 1);
    g_assert_true(g_array_index(ladders, NsChokepoint, 0).is_link);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/teams/colors", test_colors);
    g_test_add_func("/teams/files", test_files);
    g_test_add_func("/teams/equal-teams-meet-in-the-middle", test_equal_teams_meet_in_the_middle);
    g_test_add_func("/teams/speeds", test_speeds);
    g_test_add_func("/teams/doors-vaults-ducts-and-lifts", test_doors_vaults_ducts_and_lifts);
    g_test_add_func("/teams/commands", test_commands);
    g_test_add_func("/teams/the-tool", test_the_tool);
    g_test_add_func("/chokepoints/widths-and-shares", test_widths_and_shares);
    g_test_add_func("/chokepoints/what-is-no-chokepoint", test_what_is_no_chokepoint);
    g_test_add_func("/chokepoints/ranks", test_ranks);
    return g_test_run();
}
