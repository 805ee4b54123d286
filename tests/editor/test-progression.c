/* Checks that collect keys: whether a level can be finished, and where it can be lost. */
#include "analysis/check/report.h"
#include "command.h"
#include "live/playback.h"

/* A hall from x = 0 to 40, 10 m wide, with a wall and a doorway at 10, 20 and 30. */
#define WALL(x)                                                                                              \
    ", {'shape': 'box', 'position': [" x                                                                     \
    ", 1.5, -3], 'size': [0.2, 3, 4]}, {'shape': 'box', 'position': [" x ", 1.5, 3], 'size': [0.2, 3, 4]}"
#define HALL                                                                                                 \
    "'objects': [{'shape': 'box', 'position': [20, -0.1, 0], 'size': [40, 0.2, 10]}" WALL("10") WALL("20")   \
        WALL("30")
#define DOOR(name, x, key)                                                                                   \
    "{'name': '" name "', 'position': [" x                                                                   \
    ", 1.1, 0], 'size': [0.06, 2.2, 2], 'state': 'locked', 'key': '" key "'}"
#define KEY(name, position) "{'name': '" name "', 'position': [" position "]}"
#define FINISH(from, more) ", 'checks': [{'name': 'Finish', 'from': [" from "], 'to': [35, 0, 0]" more "}]"
#define TWO_DOORS HALL "], 'doors': [" DOOR("First", "10", "Brass") "," DOOR("Second", "20", "Iron") "]"
/* A ledge 2 m up and `width` wide before the hall, with a one-way link down. */
#define LEDGE(width, key)                                                                                    \
    HALL ", {'shape': 'box', 'position': [-10, 1, 0], 'size': [20, 2, " width "]}], 'doors': [" DOOR(        \
        "First", "10", "Brass") "], "                                                                        \
                                "'links': [{'name': 'Drop', 'start': [-0.8, 2, 0], 'end': [1, 0, 0], "       \
                                "'motion': 'jump', 'bidirectional': false}], "                               \
                                "'keys': [" KEY("Brass", key) "]"

static NsDocument *open_members(const char *members)
{
    g_autofree char *text = g_strdup_printf(LEVEL("%s"), members);
    return open_text(text);
}

static NsReport *report_on(NsDocument *document, const char *kinds)
{
    NsReport *report =
        ns_report_new(ns_document_get_level(document), 0, NULL, NULL, &(NsBakeOptions){.threads = 1}, NULL);
    g_autoptr(GString) found = g_string_new(NULL);
    for (guint i = 0; i < report->problems->len; i++)
        g_string_append_printf(found, "%s%s", i ? " " : "", ns_problem_get_key(report->problems->pdata[i]));
    g_assert_cmpstr(found->str, ==, kinds);
    return report;
}

static void assert_report(const char *members, const char *kinds, const char *words)
{
    g_autoptr(NsDocument) document = open_members(members);
    g_autoptr(NsReport) report = report_on(document, kinds);
    const GPtrArray *problems = *kinds ? report->problems : report->passed_checks;
    if (words)
        assert_contains(((const NsProblem *)problems->pdata[0])->message, words);
}

typedef struct Walked {
    double seconds;
    size_t keys;
} Walked;

/* As the button Walk It does. */
static Walked walk(NsDocument *document, const NsProblem *problem)
{
    g_autoptr(NsLiveBake) bake = ns_live_bake_new(document, TRUE);
    g_autoptr(NsPlayback) playback = ns_playback_new();
    g_autoptr(GPtrArray) items = ns_walkthrough_make_items(problem->walkthrough, problem->item);
    ns_playback_set_bake(playback, bake);
    ns_playback_play_with(playback, items);
    wait_until(ns_playback_get_sim(playback));
    const GArray *stops = problem->walkthrough->stops;
    for (int tick = 0; tick < 120 * NAV_TICKS_PER_SECOND; tick++) {
        ns_playback_step(playback);
        const NavSim *sim = ns_playback_get_sim(playback);
        g_assert_cmpuint(nav_sim_agent_count(sim), ==, 1);
        Walked walked = {(double)tick / NAV_TICKS_PER_SECOND, 0};
        nav_sim_agent_keys(sim, nav_sim_agent(sim, 0)->id, &walked.keys);
        if (ns_vec3_distance(nav_sim_agent(sim, 0)->position, g_array_index(stops, NavVec3, stops->len - 1)) <
            0.1)
            return walked;
    }
    g_assert_not_reached();
}

static void test_keys_are_collected(void)
{
    g_autoptr(NsDocument) document =
        open_members(TWO_DOORS ", 'keys': [" KEY("Iron", "15, 0, 4") "," KEY("Spare", "2, 0, -4") "," KEY(
            "Brass", "2, 0, 4") "], 'agents': [{'position': [5, 0, 0]}]" FINISH("5, 0, 0", ""));
    g_autoptr(NsReport) report = report_on(document, "");
    const NsProblem *outcome = report->passed_checks->pdata[0];
    g_assert_true(g_str_has_suffix(outcome->message, ". It collects “Brass”, then “Iron”"));
    Walked walked = walk(document, outcome);
    g_assert_cmpuint(walked.keys, ==, 2);
    g_assert_cmpfloat_with_epsilon(outcome->walkthrough->seconds, walked.seconds, 0.1 * walked.seconds);
    g_assert_null(ns_document_get_undo_name(document));
}

/* One is on a desk, and the other at the edge of a stage that cannot be climbed. */
static void test_keys_on_furniture(void)
{
    g_autoptr(NsDocument) document = open_members(
        HALL
        ", {'shape': 'box', 'position': [3, 0.4, 3], 'size': [2, 0.8, 1]}"
        ", {'shape': 'box', 'position': [15, 0.5, 3], 'size': [4, 1, 4]}], 'doors': [" DOOR(
            "First", "10", "Brass") "," DOOR("Second", "20",
                                             "Iron") "]"
                                                     ", 'keys': [" KEY("Brass", "3, 0.8, 3") "," KEY(
                                                         "Iron", "15, 1, 1.3") "]" FINISH("5, 0, -3", ""));
    g_autoptr(NsReport) report = report_on(document, "");
    g_assert_cmpuint(walk(document, report->passed_checks->pdata[0]).keys, ==, 2);
}

/* The counter parts the hall, and the key is nearer to its far side. */
static void test_a_key_on_a_counter(void)
{
    assert_report(
        HALL ", {'shape': 'box', 'position': [3, 0.5, 0], 'size': [0.8, 1, 10]}], 'doors': [" DOOR(
            "First", "10", "Brass") "], 'keys': [" KEY("Brass", "2.95, 1, 0") "]" FINISH("5, 0, 0", ""),
        "", "It collects “Brass”");
}

static void test_beside_a_locked_door(void)
{
    assert_report(TWO_DOORS ", 'keys': [" KEY("Brass", "9.8, 0, 0") "," KEY(
                      "Iron", "19.7, 0, 0.5") "]" FINISH("5, 0, 0", ""),
                  "", "“Brass”, then “Iron”");
    assert_report(TWO_DOORS ", 'checks': [{'from': [5, 0, 0], 'to': [9.8, 0, 0]}]", "", "Reached");
    assert_report(TWO_DOORS ", 'checks': [{'from': [5, 0, 0], 'to': [10.2, 0, 0]}]", "check_failed",
                  "“First” needs “Brass”");
    assert_report(TWO_DOORS
                  ", 'agents': [{'position': [5, 0, 0], 'destination': [35, 0, 0], 'keys': ['Brass']}]",
                  "destination_unreachable", "The door “Second” is locked and needs “Iron”");
}

static void test_keys_that_cannot_be_collected(void)
{
    assert_report(TWO_DOORS
                  ", 'keys': [" KEY("Brass", "15, 0, 0") "," KEY("Iron", "5, 0, 3") "]" FINISH("5, 0, 0", ""),
                  "key_unreachable check_failed", "behind its own door, “First”");
    assert_report(TWO_DOORS ", 'keys': [" KEY("Iron", "5, 0, 3") "]" FINISH("5, 0, 0", ""), "check_failed",
                  "needs “Brass”, which is not in the level");
    assert_report(TWO_DOORS ", 'keys': [" KEY("Brass", "5, 9, 0") "]", "key_unreachable",
                  "No navmesh within 2 m");
    /* Someone in there is no help to the check. */
    assert_report(TWO_DOORS ", 'keys': [" KEY("Brass", "15, 0, 0") "," KEY(
                      "Iron", "5, 0, 3") "], 'agents': [{'position': [15, 0, 3]}]" FINISH("5, 0, 0", ""),
                  "key_unreachable check_failed", NULL);

    g_autoptr(NsDocument) document = open_members(TWO_DOORS ", 'keys': [" KEY("Brass", "25, 0, 0") "," KEY(
        "Iron", "15, 0, 3") "]" FINISH("5, 0, 0", ""));
    g_autoptr(NsReport) report = report_on(document, "key_unreachable key_unreachable check_failed");
    g_assert_cmpstr(g_array_index(report->groups, NsProblemGroup, 0).title, ==,
                    "The key “Brass” cannot be collected (3 problems)");
}

static void test_must_not_reach(void)
{
    assert_report(TWO_DOORS ", 'keys': [" KEY("Brass", "2, 0, 4") "," KEY("Iron", "15, 0, 4") "]" FINISH(
                      "5, 0, 0", ", 'expect': 'unreachable'"),
                  "check_failed", "collects “Brass”");
    assert_report(TWO_DOORS
                  ", 'keys': [" KEY("Brass", "2, 0, 4") "]" FINISH("5, 0, 0", ", 'expect': 'unreachable'"),
                  "", "Unreachable, as expected");
}

static void test_a_key_for_a_short_cut(void)
{
    assert_report(
        HALL ", {'shape': 'box', 'position': [5, -0.1, 25], 'size': [3, 0.2, 40]}, {'shape': 'box', "
             "'position': [15, -0.1, 25], 'size': [3, 0.2, 40]},"
             "{'shape': 'box', 'position': [10, -0.1, 44], 'size': [10, 0.2, 2]}], 'doors': [" DOOR(
                 "First", "10",
                 "Brass") "], 'keys': [" KEY("Brass", "2, 0, -4") "]" FINISH("5, 0, 0", ", 'max_length': 50"),
        "", "collects “Brass”");
}

static void test_a_softlock_is_walked_and_mended(void)
{
    g_autoptr(NsDocument) document = open_members(LEDGE("10", "-8, 2, 0") FINISH("-16, 2, 0", ""));
    g_autoptr(NsReport) report = report_on(document, "softlock");
    const NsProblem *problem = report->problems->pdata[0];
    assert_contains(problem->message, "without “Brass”");
    assert_near(problem->place, ns_vec3(1, 0, 0), 0.01);
    /* The key lies on the straight way, so the walk must go round it. */
    g_assert_cmpuint(walk(document, problem).keys, ==, 0);
    g_assert_true(ns_report_apply_fix(report, problem, document, NULL));
    ns_report_free(report_on(document, ""));
}

static void test_what_is_no_softlock(void)
{
    /* Nobody gets past the key without it. */
    assert_report(LEDGE("2", "-8, 2, 0") FINISH("-16, 2, 0", ""), "", NULL);
    assert_report(LEDGE("10", "5, 0, 4") FINISH("-16, 2, 0", ""), "", NULL);
    assert_report(LEDGE("10", "-8, 2, 4") ", 'checks': [{'from': [-16, 2, 0], 'to': [35, 0, 0]}, {'from': "
                                          "[5, 0, 0], 'to': [35, 0, 0], 'expect': 'unreachable'}]",
                  "", NULL);
}

static void test_a_key_past_the_point_of_no_return(void)
{
    assert_report(
        HALL ", {'shape': 'box', 'position': [5, -3.1, 10], 'size': [6, 0.2, 6]}], 'doors': [" DOOR(
            "First", "10",
            "Brass") "], 'keys': [" KEY("Brass", "5, -3, 10") "], 'links': [{'start': [5, 0, 4], 'end': [5, "
                                                              "-3, 8], 'motion': 'jump', 'bidirectional': "
                                                              "false}]" FINISH("5, 0, 0", ""),
        "check_failed", "lost at a one-way link");
}

static void test_agents_use_their_keys(void)
{
#define AGENT(members)                                                                                       \
    TWO_DOORS                                                                                                \
    ", 'keys': [" KEY("Brass", "2, 0, 4") "], 'routes': [{'name': 'R', 'mode': 'once', 'points': [[5, "      \
                                          "0, 0], [2, 0, 4], [15, 0, 0]]}], "                                \
                                          "'agents': [{'position': [5, 0, -3], 'route': 'R'}, "              \
                                          "{'position': [5, 0, 0], 'destination': [15, 0, 0]" members "}]"
    assert_report(AGENT(", 'keys': ['Brass']"), "", NULL);
    assert_report(AGENT(""), "destination_unreachable", NULL);
}

static void test_zones(void)
{
    write_file("hall.navlevel", LEVEL(TWO_DOORS ", 'keys': [" KEY("Iron", "15, 0, 4") "," KEY(
                                    "Brass", "2, 0, 4") "]" FINISH("5, 0, 0", "")));
    g_autofree char *text = run_command("zones hall.navlevel --json", 0);
    g_autoptr(json_t) result = json_loads(text, 0, NULL);
    const char *first, *second, *opener;
    double areas[3];
    g_assert_cmpint(json_unpack(result, "{s{s[ss!]} s[{sF} {sF} {sF s[s!]}!]}", "route", "keys", &first,
                                &second, "stages", "area_m2", &areas[0], "area_m2", &areas[1], "area_m2",
                                &areas[2], "keys", &opener),
                    ==, 0);
    g_assert_cmpstr(first, ==, "Brass");
    g_assert_cmpstr(second, ==, "Iron");
    g_assert_cmpstr(opener, ==, "Iron");
    g_assert_cmpfloat_with_epsilon(areas[0], 8.9 * 9, 1);
    g_assert_cmpfloat_with_epsilon(areas[2], 2 * areas[1], 4);
    g_free(run_command("zones hall.navlevel --check Nothing", 2));
    g_free(run_command("bake hall.navlevel -o hall.svg --option overlay=zones", 0));
    g_autofree char *map = read_file(test_path("hall.svg"));
    assert_contains(map, "With “Iron”");
    assert_contains(map, "Route to the goal");
}

/* The thief takes every kind of way, and no guard sees it. */
static void test_the_heist(void)
{
    const char *path = test_path("heist.jsonl");
    g_free(run_command("check --strict " NS_SAMPLES_DIR "/heist.navlevel", 0));
    g_autofree char *text =
        run_command("simulate --json --seconds 65 --trace heist.jsonl " NS_SAMPLES_DIR "/heist.navlevel", 0);
    g_autofree char *trace = read_file(path);
    const char *const gaits[] = {"\"vault\"", "\"crouch\"", "\"ride\""};
    for (gsize i = 0; i < G_N_ELEMENTS(gaits); i++)
        g_assert_nonnull(strstr(trace, gaits[i]));
    g_assert_null(strstr(trace, "\"react\""));
    g_autoptr(json_t) result = json_loads(text, 0, NULL);
    json_t *thief = json_array_get(json_object_get(result, "agents"), 0);
    g_assert_cmpstr(json_string_value(json_object_get(thief, "status")), ==, "arrived");
    /* Not at its first waypoint, where it starts. */
    g_assert_cmpfloat(json_number_value(json_object_get(thief, "arrived_at")), >, 40);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/progression/keys-are-collected", test_keys_are_collected);
    g_test_add_func("/progression/keys-that-cannot-be-collected", test_keys_that_cannot_be_collected);
    g_test_add_func("/progression/keys-on-furniture", test_keys_on_furniture);
    g_test_add_func("/progression/a-key-on-a-counter", test_a_key_on_a_counter);
    g_test_add_func("/progression/beside-a-locked-door", test_beside_a_locked_door);
    g_test_add_func("/progression/must-not-reach", test_must_not_reach);
    g_test_add_func("/progression/a-key-for-a-short-cut", test_a_key_for_a_short_cut);
    g_test_add_func("/progression/a-softlock-is-walked-and-mended", test_a_softlock_is_walked_and_mended);
    g_test_add_func("/progression/what-is-no-softlock", test_what_is_no_softlock);
    g_test_add_func("/progression/a-key-past-the-point-of-no-return", test_a_key_past_the_point_of_no_return);
    g_test_add_func("/progression/agents-use-their-keys", test_agents_use_their_keys);
    g_test_add_func("/progression/zones", test_zones);
    g_test_add_func("/progression/the-heist", test_the_heist);
    return g_test_run();
}
