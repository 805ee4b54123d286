/* View cones and facings in the editor, the overlays of sight, its checks and the unseen path. */
#include "analysis/check/report.h"
#include "command.h"
#include "document/edit/markup.h"
#include "document/edit/objects.h"
#include "file/asset-file.h"
#include "hand.h"
#include "live/sight-preview.h"
#include "model/kinds/agent.h"
#include "model/motion.h"
#include "model/points.h"

#define WALL "{'name': 'Wall', 'shape': 'box', 'position': [0, 1.5, 0], 'size': [8, 3, 0.4]}"
#define GUARD "'behavior': 'guard', 'target': 'Thief', 'line_of_sight': true, "
/* A wall that can be seen over, a ramp to a deck that can be seen under, a turned pillar and a cart. */
#define YARD                                                                                                 \
    "'objects': [" FLOOR ", " WALL ", {'shape': 'box', 'position': [-6, 0.6, 5], 'size': [3, 1.2, 0.3]},"    \
    "{'shape': 'ramp', 'position': [1, 1.3, -8], 'size': [8, 2.6, 3]},"                                      \
    "{'shape': 'box', 'position': [7.5, 2.5, -5], 'size': [5, 0.2, 9]},"                                     \
    "{'shape': 'box', 'position': [4, 2, 5], 'size': [1, 4, 2], 'rotation': [0, 37, 10]}],"                  \
    "'obstacles': [{'name': 'Cart', 'shape': 'box', 'position': [-6, 1.1, -3], 'size': [2, 2.2, 1]}]"
#define SENTRY                                                                                               \
    "{'name': 'Sentry', " GUARD "'position': [-2, 0, 7], 'yaw': 170, 'view_angle': 200, 'sight_range': 13}"
#define THIEF "{'name': 'Thief', 'position': [-8, 0, -8]}"
#define ROUND                                                                                                \
    "'routes': [{'name': 'Round', 'points': [[-5, 0, 3], [5, 0, 3]], 'waits': [1, 1], 'facings': [null, "    \
    "30]}]"
#define WALKER                                                                                               \
    "{'name': 'Walker', " GUARD                                                                              \
    "'position': [-5, 0, 3], 'route': 'Round', 'view_angle': 100, 'sight_range': 6}"
#define BEAT LEVEL("'objects': [" FLOOR ", " WALL "], " ROUND ", 'agents': [" THIEF ", " WALKER "]")

static const NsBakeOptions options = {0};

typedef struct Stage {
    NsLevel *level;
    NavMesh *mesh;
    NsSightScene *scene;
    NavQuery *query;
    NsSightQuestion question;
    uint64_t seed;
} Stage;

/* Everything is turned, and moved far from the origin. */
static NavVec3 place(NsMotion *motion, NavVec3 point)
{
    *motion = ns_motion_none();
    motion->degrees = 37;
    motion->offset = ns_vec3(5000, 40, -3000);
    return ns_motion_move_point(motion, point);
}

static NavVec3 at(double x, double y, double z)
{
    NsMotion motion;
    return place(&motion, ns_vec3(x, y, z));
}

static Stage set_stage(const char *text)
{
    g_autoptr(NsDocument) document = open_text(text);
    Stage stage = {.level = ns_level_copy(ns_document_get_level(document))};
    NsMotion motion;
    place(&motion, ns_vec3(0, 0, 0));
    ns_foreach_object (object, ns_document_get_level(document)) {
        NsObject *moved = ns_object_copy(object);
        ns_motion_move(&motion, moved);
        ns_level_put_object(stage.level, moved);
    }
    stage.mesh = ns_level_bake(stage.level, 0, &options, NULL);
    stage.scene = ns_sight_scene_new(stage.level, stage.mesh);
    stage.query = ns_query_new(stage.mesh, NULL);
    stage.question = (NsSightQuestion){.baked = stage.mesh,
                                       .blockers = ns_list_blockers(stage.level, NULL),
                                       .guards = ns_list_guard_viewers(stage.level, NULL, stage.mesh)};
    return stage;
}

static void clear_stage(Stage *stage)
{
    g_array_unref(stage->question.blockers);
    g_array_unref(stage->question.guards);
    nav_query_destroy(stage->query);
    ns_sight_scene_unref(stage->scene);
    nav_mesh_unref(stage->mesh);
    ns_level_unref(stage->level);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Stage, clear_stage)

static NsSightOverlay *ask(Stage *stage, NsSightMode mode)
{
    stage->question.mode = mode;
    return ns_sight_overlay_new(stage->scene, &stage->question, &options, NULL);
}

static NavVec3 pick_place(Stage *stage)
{
    NavPoint point;
    g_assert_true(nav_query_random_point(stage->query, NULL, &stage->seed, &point));
    return point.position;
}

/* The kind of the one tint at a place, or -1. */
static int find_tint(const NsSightOverlay *overlay, NavVec3 point)
{
    int kind = -1;
    for (guint i = 0; i < overlay->tints->len; i++) {
        const NsTint *tint = overlay->tints->pdata[i];
        for (guint k = 0; k < tint->triangles->len; k++) {
            NavVec3 a = ns_tint_get_corner(tint, k, 0), b = ns_tint_get_corner(tint, k, 1),
                    c = ns_tint_get_corner(tint, k, 2);
            if (ns_plan_turn(a, b, point) <= 0 || ns_plan_turn(b, c, point) <= 0 ||
                ns_plan_turn(c, a, point) <= 0 ||
                fabs(ns_vec3_dot(ns_triangle_get_normal((NavVec3[]){a, b, c}), ns_vec3_sub(point, a))) > 0.5)
                continue;
            g_assert_cmpint(kind, ==, -1);
            kind = (int)g_array_index(tint->triangles, NsTintTriangle, k).kind;
        }
    }
    return kind;
}

static const NsObject *find_item(const NsLevel *level, const char *name)
{
    ns_foreach_object (object, level)
        if (g_str_equal(object->name, name))
            return object;
    g_assert_not_reached();
}

/* Whether any guard in play takes notice of a thief that stands at a place. */
static gboolean is_noticed(const Stage *stage, NavVec3 place, int ticks)
{
    g_autoptr(NsWorld) world = ns_world_bake(stage->level, 0, stage->mesh, &options, NULL);
    g_autoptr(NavSim) sim = ns_world_start(world, 0, NULL);
    nav_sim_warp(sim, find_item(stage->level, "Thief")->id, place);
    for (int tick = 0; tick < ticks; tick++) {
        nav_sim_step(sim, NULL);
        for (size_t i = 0; i < nav_sim_agent_count(sim); i++)
            if (nav_sim_agent(sim, i)->state == NAV_STATE_REACT)
                return TRUE;
    }
    return FALSE;
}

static void test_watched_ground_is_that_of_play(void)
{
    g_auto(Stage) stage =
        set_stage(LEVEL(YARD ", 'agents': [" THIEF ", " SENTRY ", {'name': 'Lookout', " GUARD
                             "'position': [8, 2.6, -4], 'yaw': -70, 'view_angle': 70, 'sight_range': 15}]"));
    g_autoptr(NsSightOverlay) overlay = ask(&stage, NS_SIGHT_GUARDS);
    int seen = 0, misses = 0;
    for (int i = 0; i < 400; i++) {
        NavVec3 point = pick_place(&stage);
        gboolean is_tinted = find_tint(overlay, point) == NS_TINT_WATCHED;
        seen += is_tinted;
        misses += is_tinted != is_noticed(&stage, point, 2);
    }
    g_assert_cmpint(seen, >, 100);
    g_assert_cmpint(seen, <, 300);
    g_assert_cmpint(misses, <=, 2); /* where two agents stand on one spot, and step apart */
}

static void test_seen_ground_is_that_of_rays(void)
{
    g_auto(Stage) stage = set_stage(LEVEL(YARD));
    for (int i = 0; i < 20; i++) {
        stage.question.point = pick_place(&stage);
        g_autoptr(NsSightOverlay) overlay = ask(&stage, NS_SIGHT_POINT);
        for (int k = 0; k < 200; k++) {
            NsViewer target = ns_viewer_all_round(pick_place(&stage), 1.8);
            g_assert_cmpint(find_tint(overlay, target.feet) == NS_TINT_SEEN, ==,
                            ns_viewer_sees(&overlay->point, stage.level, stage.question.blockers, &target));
        }
    }
}

static void test_a_cone_has_its_area(void)
{
    g_auto(Stage) stage =
        set_stage(LEVEL("'objects': [" FLOOR ", " WALL "], 'agents': [{'behavior': 'guard', "
                        "'position': [0, 0, 4], 'view_angle': 350, 'sight_range': 3}]"));
    g_autoptr(NsSightOverlay) overlay = ask(&stage, NS_SIGHT_GUARDS);
    g_assert_cmpfloat_with_epsilon(ns_sight_overlay_get_area(overlay), G_PI * 9 * 350 / 360, 0.1);
}

static void test_a_patrol_s_shares_are_those_of_play(void)
{
    g_auto(Stage) stage = set_stage(BEAT);
    g_autoptr(NsSightOverlay) overlay = ask(&stage, NS_SIGHT_PATROL);
    g_assert_false(overlay->patrol->is_cut_short);
    NsViewer targets[150];
    int counts[G_N_ELEMENTS(targets)] = {0}, misses = 0;
    for (guint i = 0; i < G_N_ELEMENTS(targets); i++)
        targets[i] = ns_viewer_all_round(pick_place(&stage), 1.8);
    g_autoptr(NsWorld) world = ns_world_bake(stage.level, 0, stage.mesh, &options, NULL);
    g_autoptr(NavSim) sim = ns_world_start(world, 0, NULL);
    double ticks = ns_patrol_get_seconds(overlay->patrol) * NAV_TICKS_PER_SECOND;
    /* A later round must be like the first. */
    nav_sim_advance(sim, 30, NULL);
    uint64_t walker = find_item(stage.level, "Walker")->id,
             visited = nav_sim_find_agent(sim, walker)->waypoints_visited;
    for (int tick = 0; tick < ticks; tick++) {
        nav_sim_step(sim, NULL);
        g_autoptr(GArray) guards = ns_list_guard_viewers(stage.level, sim, NULL);
        for (guint i = 0; i < G_N_ELEMENTS(targets); i++)
            counts[i] +=
                ns_viewer_sees((NsViewer *)guards->data, stage.level, stage.question.blockers, &targets[i]);
    }
    g_assert_cmpuint(nav_sim_find_agent(sim, walker)->waypoints_visited, ==, visited + 2);
    for (guint i = 0; i < G_N_ELEMENTS(targets); i++) {
        double share = counts[i] / ticks;
        int band = find_tint(overlay, targets[i].feet) - NS_TINT_WATCH_BANDS;
        misses += fabs(ns_patrol_get_share(overlay->patrol, &targets[i]) - share) > 0.03;
        misses += band < 0 ? share > 0.02
                           : share < ns_watch_band_limits[band] - 0.03 ||
                                 share > ns_watch_band_limits[band + 1] + 0.03;
    }
    g_assert_cmpint(misses, <=, 2);
    g_assert_cmpfloat(overlay->areas[NS_TINT_WATCH_BANDS + 1], >, 20);
}

static void test_the_longest_sightline(void)
{
    /* The roof of the block is wider, but nobody gets there. */
    g_auto(Stage) stage = set_stage(
        LEVEL("'objects': [" FLOOR ", {'shape': 'box', 'position': [5, 2, 5], 'size': [6, 4, 6]},"
              "{'shape': 'box', 'position': [40, 2, 0], 'size': [50, 4, 4]}], 'agents': [" THIEF "]"));
    g_autoptr(NsSightOverlay) overlay = ask(&stage, NS_SIGHT_LINES);
    g_assert_cmpuint(overlay->lines->len, >=, 2);
    g_assert_cmpfloat_with_epsilon(g_array_index(overlay->lines, NsSightline, 0).length, 19 * G_SQRT2, 0.1);
    for (guint i = 0; i < overlay->lines->len; i++) {
        const NavVec3 *eyes = g_array_index(overlay->lines, NsSightline, i).eyes;
        g_assert_null(ns_find_sight_blocker(stage.level, stage.question.blockers, eyes[0], eyes[1], NULL));
    }
}

static NsWatchedEnd sneak(Stage *stage, NavVec3 from, NavVec3 to, NavPath *path)
{
    g_autoptr(NsUnseenGround) ground = ns_unseen_ground_new(stage->level, 0, stage->mesh, &options, NULL);
    NsWatchedEnd watched;
    g_assert_cmpint(ns_unseen_ground_find_path(ground, stage->query, from, to, path, &watched, NULL), ==,
                    NAV_OK);
    return watched;
}

static void test_no_guard_notices_the_unseen_path(void)
{
    g_auto(Stage) stage = set_stage(BEAT);
    g_autoptr(NavPath) path = ns_path_new();
    g_assert_cmpint(sneak(&stage, at(-9, 0, -3), at(9, 0, -3), path), ==, NS_WATCHED_NEITHER);
    g_assert_cmpint(nav_path_status(path), ==, NAV_PATH_COMPLETE);
    size_t count;
    const NavVec3 *corners = nav_path_corners(path, &count);
    for (size_t i = 1; i < count; i++)
        for (int k = 0; k < 4; k++)
            g_assert_false(is_noticed(&stage, ns_vec3_lerp(corners[i - 1], corners[i], k / 4.0), 1200));
    g_assert_true(is_noticed(&stage, at(-6, 0, -1.5), 1200));
    g_assert_cmpint(sneak(&stage, at(-9, 0, -3), at(0, 0, 5), path), ==, NS_WATCHED_GOAL);
    g_assert_cmpint(nav_path_status(path), ==, NAV_PATH_INVALID);
}

static void test_a_link_across_a_view_is_seen(void)
{
    g_auto(Stage) stage = set_stage(LEVEL(
        "'objects': [" FLOOR
        "], 'agents': [{'behavior': 'guard', 'position': [0, 0, -9.5], 'view_angle': 20, 'sight_range': 30}],"
        "'links': [{'start': [-4, 0, 0], 'end': [4, 0, 0]}, {'start': [-6, 0, 8], 'end': [6, 0, 8], "
        "'motion': 'teleport'}]"));
    g_autoptr(NavPath) path = ns_path_new();
    sneak(&stage, at(-5, 0, 0), at(5, 0, 0), path);
    g_assert_cmpint(nav_path_status(path), ==, NAV_PATH_COMPLETE);
    g_assert_cmpuint(nav_path_link(path, 0)->link.motion, ==, NAV_MOTION_TELEPORT);
}

#define ROOMS(state)                                                                                         \
    LEVEL("'objects': [" FLOOR ", {'shape': 'doorway', 'position': [0, 1.5, 0], 'size': [20, 3, 0.4], "      \
          "'door_width': 2, 'door_height': 2.4}], "                                                          \
          "'doors': [{'name': 'Gate', 'shape': 'box', 'position': [0, 1.2, 0], 'size': [2, 2.4, 0.06], "     \
          "'state': '" state "'}], "                                                                         \
          "'obstacles': [{'shape': 'box', 'position': [0, 1.5, 3], 'size': [2, 3, 1], 'active': false}], "   \
          "'agents': [" THIEF ", {" GUARD "'position': [0, 0, 5], 'yaw': 180, 'view_angle': 30}]")

static void test_a_shut_door_hides(void)
{
    for (int is_open = 0; is_open < 2; is_open++) {
        g_auto(Stage) stage = set_stage(is_open ? ROOMS("open") : ROOMS("closed"));
        g_assert_cmpint(is_noticed(&stage, at(0.1, 0, -3), 2), ==, is_open);
        for (NsSightMode mode = NS_SIGHT_GUARDS; mode <= NS_SIGHT_PATROL; mode++) {
            g_autoptr(NsSightOverlay) overlay = ask(&stage, mode);
            g_assert_cmpint(find_tint(overlay, at(0.1, 0, -3)) >= 0, ==, is_open);
        }
    }
    write_file("a.navlevel", ROOMS("locked"));
    check_command("path a.navlevel --from 5,0,-5 --to 5,0,5 --unseen", 1, "partial");
}

#define CHECK(name, expect, x)                                                                               \
    "{'name': '" name "', 'expect': '" expect "', 'from': [" x ", 0, -6], 'to': [" x ", 0, 7]}"

static void test_checks(void)
{
    write_file("a.navlevel",
               LEVEL(YARD ", 'checks': [" CHECK("A", "hidden", "0") ", " CHECK("B", "visible", "-8") "]"));
    check_command("check a.navlevel", 0, "0 errors");
    write_file("a.navlevel", LEVEL(YARD ", 'checks': [" CHECK("A", "visible", "0") ", " CHECK(
                                 "B", "hidden", "-8") ", " CHECK("C", "visible",
                                                                 "-6") ", " CHECK("D", "hidden", "60") "]"));
    g_autofree char *output = run_command("check a.navlevel", 1);
    assert_contains(output, "“Wall” blocks it");
    assert_contains(output, "see each other across 13 m");
    assert_contains(output, "“Cart” blocks it");
    assert_contains(output, "No navmesh within 2 m of its start");
}

static void test_command_line(void)
{
    write_file("a.navlevel", BEAT);
    check_command("sight a.navlevel --from 0,0,5 --at 0,0,-5 --json", 0, "\"seen\": false");
    check_command("sight a.navlevel --seconds 0 --at 0,0,8 --at -5,0,6", 0, "0,0,8: hidden\n-5,0,6: seen");
    check_command("sight a.navlevel --seconds 4 --at -5,0,6", 0, "hidden");
    check_command("sight a.navlevel --patrol --json -o a.svg", 0, "\"whole\": true");
    g_autofree char *patrol = read_file(test_path("a.svg"));
    assert_contains(patrol, "Watched 10–25%");
    check_command("bake a.navlevel -o a.svg --option overlay=sightlines", 0, "Wrote");
    g_autofree char *lines = read_file(test_path("a.svg"));
    assert_contains(lines, "The longest sightline is");
    check_command("sight a.navlevel --patrol --longest", 2, "give one of");
    check_command("sight a.navlevel --seconds -1", 2, "--seconds");
    check_command("sight a.navlevel --patrol -o a.navlevel", 2, ".svg");
    check_command("path a.navlevel --from -9,0,-3 --to 9,0,-3 --unseen", 0, "complete");
    check_command("path a.navlevel --from 0,0,4 --to 9,0,-3 --unseen --json", 1, "\"watched\": \"start\"");
    check_command("bake a.navlevel -o a.navmesh -o a.json", 0, "Wrote");
    check_command("path a.navmesh --from 0,0,4 --to 9,0,-3 --unseen", 2, "needs a level");
    g_autofree char *json = read_file(test_path("a.json"));
    assert_contains(json, "\"facings\": [null, 30]");
    assert_contains(json, "\"view_angle\": 100");
    g_autoptr(NavAsset) asset = ns_asset_load(test_path("a.navmesh"), NULL);
    g_assert_true(isnan(nav_asset_route(asset, 0)->facings[0]));
    g_assert_cmpfloat(nav_asset_route(asset, 0)->facings[1], ==, 30);
    g_assert_cmpfloat(nav_asset_find_item(asset, NAV_ITEM_AGENT, "Walker")->agent->view_angle, ==, 100);

    write_file("a.navlevel", LEVEL("'routes': [{'name': 'R', 'points': [[0, 0, 0]], 'facings': ['east']}]"));
    check_command("check a.navlevel", 2, "\"facings\" must have a number or null");
    write_file("a.navlevel", LEVEL("'spawns': [{'name': 'S', 'view_angle': 400}]"));
    check_command("check a.navlevel", 2, "\"view_angle\"");
}

static NsWaypoint waypoint_of(NsDocument *document, const char *route, guint index)
{
    return g_array_index(find_named(document, route)->points, NsWaypoint, index);
}

static void test_facings_are_edited_and_mirrored(void)
{
    g_autoptr(Hand) hand = hand_new(BEAT);
    select_named(hand->document, "Round");
    hand_click(hand, ns_vec3(-5, 0, 3));
    hand_drag(hand, ns_vec3(-6.5, 0, 3), ns_vec3(-7, 0, 5));
    g_assert_cmpfloat(waypoint_of(hand->document, "Round", 0).facing, ==, -45);
    hand_drag(hand, ns_waypoint_get_arrow_tip(ns_vec3(5, 0, 3), 30), ns_vec3(5, 0, 3));
    g_autoptr(NsDocument) reopened = save_and_reopen(hand->document);
    g_assert_cmpfloat(waypoint_of(reopened, "Round", 0).facing, ==, -45);
    g_assert_false(waypoint_of(reopened, "Round", 1).has_facing);
    ns_document_undo(hand->document);
    g_assert_cmpfloat(waypoint_of(hand->document, "Round", 1).facing, ==, 30);

    write_file("beat.navlevel", BEAT);
    g_autoptr(NsDocument) copies =
        open_text(LEVEL("'objects': [{'name': 'Copy', 'shape': 'prefab', 'file': 'beat.navlevel', 'scale': "
                        "[-1, 1, 1], 'rotation': [0, 90, 0]}]"));
    ns_foreach_markup (route, ns_document_get_level(copies), &ns_kind_route) {
        g_assert_false(g_array_index(route->points, NsWaypoint, 0).has_facing);
        g_assert_cmpfloat(g_array_index(route->points, NsWaypoint, 1).facing, ==, 60);
        return;
    }
    g_assert_not_reached();
}

static void test_only_new_guards_get_a_cone(void)
{
    g_autoptr(NsDocument) document =
        open_text(LEVEL("'agents': [" THIEF ", {'name': 'Old', 'behavior': 'guard'}]"));
    NsId ids[] = {find_named(document, "Thief")->id, find_named(document, "Old")->id};
    ns_document_select(document, ns_selection_new(ids, 2));
    g_assert_true(ns_edit_property(document, ns_document_get_selection(document),
                                   ns_kind_find_property(&ns_kind_agent, "behavior"), 0, NAV_BEHAVIOR_GUARD,
                                   NULL));
    g_autoptr(NsDocument) reopened = save_and_reopen(document);
    const NavAgent *made = ns_as_agent(find_named(reopened, "Thief")),
                   *stored = ns_as_agent(find_named(reopened, "Old"));
    g_assert_true(made->view_angle == 120 && made->needs_sight);
    g_assert_true(stored->view_angle == 360 && !stored->needs_sight);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/sight/watched-ground-is-that-of-play", test_watched_ground_is_that_of_play);
    g_test_add_func("/sight/seen-ground-is-that-of-rays", test_seen_ground_is_that_of_rays);
    g_test_add_func("/sight/a-cone-has-its-area", test_a_cone_has_its_area);
    g_test_add_func("/sight/a-patrol-s-shares-are-those-of-play", test_a_patrol_s_shares_are_those_of_play);
    g_test_add_func("/sight/the-longest-sightline", test_the_longest_sightline);
    g_test_add_func("/sight/no-guard-notices-the-unseen-path", test_no_guard_notices_the_unseen_path);
    g_test_add_func("/sight/a-link-across-a-view-is-seen", test_a_link_across_a_view_is_seen);
    g_test_add_func("/sight/a-shut-door-hides", test_a_shut_door_hides);
    g_test_add_func("/sight/checks", test_checks);
    g_test_add_func("/sight/facings-are-edited-and-mirrored", test_facings_are_edited_and_mirrored);
    g_test_add_func("/sight/only-new-guards-get-a-cone", test_only_new_guards_get_a_cone);
    g_test_add_func("/sight/command-line", test_command_line);
    return g_test_run();
}
