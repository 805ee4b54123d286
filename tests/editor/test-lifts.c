/* Lifts in the level: the file, edits, the tool, problems, first person and the command line. */
#include "analysis/check/report.h"
#include "command.h"
#include "file/asset-file.h"
#include "file/level-file.h"
#include "hand.h"
#include "model/kinds/lift.h"
#include "model/kinds/link.h"
#include "nav/first-person.h"
#include "nav/level-baker.h"

#define SLAB(name, x, y, width)                                                                              \
    ", {'name': '" name "', 'shape': 'box', 'position': [" #x ", " #y ", 0], 'size': [" #width ", 0.2, 8]}"
#define STOREYS FLOOR SLAB("First", -4.5, 3.9, 6) SLAB("Second", -4.5, 7.9, 6)
#define STOPS ", 'points': [[0, 3.9, 0], [0, 7.9, 0]]"
#define TOWER_WITH(objects, lift, more)                                                                      \
    LEVEL("'objects': [" STOREYS objects "], 'lifts': [{'name': 'Hoist', 'position': [0, -0.1, 0]" lift      \
          "}]" more)
#define TOWER TOWER_WITH("", STOPS, "")

static void assert_stop(NsDocument *document, const char *name, guint stop, NavVec3 expected)
{
    assert_near(ns_lift_get_stop(find_named(document, name), stop), expected, 1e-6);
}

static void test_file(void)
{
    g_autoptr(NsDocument) document = open_text(
        TOWER_WITH("", STOPS ", 'speed': 3, 'wait': 0.5, 'rotation': [0, 90, 0]",
                   ", 'links': [{'name': 'Rope', 'start': [-5, 4, 3], 'end': [-5, 0, 7], 'duration': 2.5}]"));
    g_autoptr(NsDocument) reopened = save_and_reopen(document);
    g_autofree char *before = encode_level(document), *after = encode_level(reopened);
    g_assert_cmpstr(before, ==, after);
    assert_stop(reopened, "Hoist", 2, ns_vec3(0, 8, 0));

    write_file("tower.navlevel", before);
    g_free(run_command("bake tower.navlevel -o tower.navmesh", 0));
    g_autoptr(NsLevel) level = ns_asset_load_as_level(test_path("tower.navmesh"), NULL);
    g_autoptr(GPtrArray) lifts = ns_level_list_markup(level, &ns_kind_lift),
                         links = ns_level_list_markup(level, &ns_kind_link);
    g_assert_cmpuint(lifts->len, ==, 1);
    g_assert_cmpfloat(ns_as_lift(lifts->pdata[0])->speed, ==, 3);
    assert_near(ns_lift_get_stop(lifts->pdata[0], 2), ns_vec3(0, 8, 0), 1e-6);
    g_assert_cmpfloat(ns_as_link(links->pdata[0])->duration, ==, 2.5);
}

static void test_bad_values(void)
{
    const char *const cases[][2] = {
        {TOWER_WITH("", "", ""), "\"points\""},
        {TOWER_WITH("", ", 'points': []", ""), "\"points\""},
        {TOWER_WITH("", ", 'points': [[0, 4]]", ""), "\"points\""},
        {TOWER_WITH("", STOPS ", 'speed': 0", ""), "\"speed\""},
        {TOWER_WITH("", STOPS ", 'wait': -1", ""), "\"wait\""},
        {TOWER_WITH("", STOPS ", 'size': [3000, 1, 1]", ""), "\"size\""},
        {TOWER_WITH("", STOPS ", 'rotation': [20, 0, 0]", ""), "\"rotation\""},
        {LEVEL("'links': [{'name': 'Hoist', 'start': [0, 0, 0], 'end': [1, 0, 0], 'duration': -1}]"),
         "\"duration\""},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_file("bad.navlevel", cases[i][0]);
        check_command("check bad.navlevel", 2, "\"Hoist\"");
        check_command("check bad.navlevel", 2, cases[i][1]);
    }
}

static void test_stops_go_along(void)
{
    g_autoptr(NsDocument) document = open_text(TOWER_WITH("", ", 'points': [[0, 3.9, 0], [6, 3.9, 0]]", ""));
    select_named(document, "Hoist");
    ns_edit_nudge(document, ns_vec3(1, 0, 2));
    assert_stop(document, "Hoist", 2, ns_vec3(7, 4, 2));
    NsMotion mirror = ns_motion_none();
    mirror.scale.x = -1;
    g_autoptr(NsObject) copy = ns_object_copy(find_named(document, "Hoist"));
    ns_motion_move(&mirror, copy);
    assert_near(ns_lift_get_stop(copy, 0), ns_vec3(-1, 0, 2), 1e-6);
    assert_near(ns_lift_get_stop(copy, 2), ns_vec3(-7, 4, 2), 1e-6);

    g_autofree char *copied = copy_selection(document);
    g_autoptr(NsDocument) other = open_text(LEVEL("'objects': []"));
    g_assert_true(paste_text(other, copied, NULL));
    assert_stop(other, "Hoist", 2, ns_vec3(7, 4, 2));
}

static void test_in_a_prefab(void)
{
    write_file("tower.navlevel", TOWER);
    write_file("town.navlevel",
               LEVEL("'objects': [{'name': 'Keep', 'shape': 'prefab', 'file': 'tower.navlevel', "
                     "'position': [50, 2, 0], 'rotation': [0, 90, 0]}]"));
    check_command("path town.navlevel --from 50,2,-6 --to 50,10,5 --json", 0, "\"to_stop\": 2");
}

static void test_tool(void)
{
    g_autoptr(Hand) hand = hand_new(LEVEL("'objects': [" STOREYS "]"));
    hand_use(hand, "lift");
    hand_drag(hand, ns_vec3(-1.5, 0, -1), ns_vec3(1.5, 0, 1));
    hand_type(hand, "4\n");
    hand_click(hand, ns_vec3(-3, 8, 1));
    hand_type(hand, "\n");
    g_assert_cmpuint(ns_lift_get_stop_count(find_named(hand->document, "Lift")), ==, 3);
    assert_near(find_named(hand->document, "Lift")->size, ns_vec3(3, 0.2, 2), 1e-6);
    for (guint stop = 0; stop < 3; stop++)
        assert_stop(hand->document, "Lift", stop, ns_vec3(0, 4.0 * stop, 0));
    g_assert_cmpuint(nav_mesh_lift_count(hand_bake(hand)), ==, 1);

    hand_use(hand, "select");
    hand_drag(hand, ns_vec3(0, 7.9, 0), ns_vec3(0, 12, 0));
    assert_stop(hand->document, "Lift", 2, ns_vec3(0, 12, 0));
    assert_stop(hand->document, "Lift", 1, ns_vec3(0, 4, 0));
    ns_document_undo(hand->document);
    ns_document_undo(hand->document);
    g_assert_cmpuint(nav_mesh_lift_count(hand_bake(hand)), ==, 0);
}

static const NsProblem *find_problem(const NsReport *report, NsProblemKind kind)
{
    for (guint i = 0; i < report->problems->len; i++)
        if (((const NsProblem *)report->problems->pdata[i])->kind == kind)
            return report->problems->pdata[i];
    return NULL;
}

static NsReport *report_on(NsDocument *document)
{
    return ns_report_new(ns_document_get_level(document), 0, NULL, NULL, &(NsBakeOptions){.threads = 1},
                         NULL);
}

static void test_problems(void)
{
    write_file("sound.navlevel",
               TOWER_WITH("", STOPS, ", 'checks': [{'from': [6, 0, 0], 'to': [-5, 8, 0]}]"));
    g_free(run_command("check sound.navlevel", 0));
    write_file("high.navlevel", TOWER_WITH("", ", 'points': [[0, 3.9, 0], [0, 6.5, 0]]", ""));
    check_command("check high.navlevel", 1, "Stop 3 has no landing");
    write_file("small.navlevel", TOWER_WITH("", STOPS ", 'size': [3, 0.2, 0.8]", ""));
    check_command("check small.navlevel --json", 1, "lift_too_small");

    g_autoptr(NsDocument) document = open_text(TOWER_WITH(SLAB("Ceiling", 1.5, 7.9, 6), STOPS, ""));
    g_autoptr(NsReport) report = report_on(document);
    const NsProblem *blocked = find_problem(report, NS_PROBLEM_LIFT_BLOCKED);
    assert_contains(blocked->message, "Hoist");
    assert_contains(blocked->message, "“Ceiling” between stops 2 and 3");
    g_assert_true(ns_report_apply_fix(report, blocked, document, NULL));
    g_autoptr(NsReport) after = report_on(document);
    g_assert_cmpuint(after->error_count, ==, 0);
}

static void finish_ride(NsFirstPerson *person)
{
    for (int i = 0; i < 1000 && ns_first_person_is_moving(person); i++)
        ns_first_person_advance(person, ns_vec3(0, 0, 0), 0.05);
}

static void test_first_person(void)
{
    g_autoptr(Hand) hand = hand_new(TOWER);
    g_autoptr(NsFirstPerson) person = ns_first_person_new(hand_bake(hand), ns_vec3(3, 0, 0));
    g_assert_false(ns_first_person_is_moving(person));
    for (int i = 0; i < 20; i++)
        ns_first_person_advance(person, ns_vec3(-2, 0, 0), 0.05);
    finish_ride(person);
    assert_near(ns_first_person_get_feet(person), ns_vec3(-2, 0, 0), 0.1); /* straight across */
    g_assert_true(ns_first_person_is_near_lift(person));
    const double gazes[] = {0.5, 0.5, -0.5}, heights[] = {4, 8, 4};
    for (guint i = 0; i < G_N_ELEMENTS(gazes); i++) {
        g_assert_true(ns_first_person_take_link(person, ns_vec3_normalize(ns_vec3(1, gazes[i], 0))));
        finish_ride(person);
        g_assert_cmpfloat_with_epsilon(ns_first_person_get_feet(person).y, heights[i], 0.01);
    }
    for (int i = 0; i < 5; i++)
        ns_first_person_advance(person, ns_vec3(2, 0, 0), 0.05);
    finish_ride(person);
    g_assert_cmpfloat(fabs(ns_first_person_get_feet(person).y - 4), >, 3.9);
}

static void test_command_line(void)
{
    write_file("tower.navlevel",
               TOWER_WITH("", STOPS, ", 'agents': [{'position': [6, 0, 0], 'destination': [-5, 8, 0]}]"));
    check_command("bake tower.navlevel -o tower.navmesh", 0, " lift; ");
    check_command("path tower.navmesh --from 6,0,0 --to -5,8,0 --json", 0,
                  "\"kind\": \"lift\", \"name\": \"Hoist\"");
    check_command("probe tower.navlevel --at 0.5,0,0", 1, "In the way of the lift");
    check_command("info tower.navmesh", 0, "stops [[0, 0, 0], [0, 4, 0], [0, 8, 0]]");
    g_free(run_command("bake tower.navlevel -o tower.svg", 0));
    g_autofree char *map = read_file(test_path("tower.svg"));
    assert_contains(map, "class='lift'");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/lifts/file", test_file);
    g_test_add_func("/lifts/bad-values", test_bad_values);
    g_test_add_func("/lifts/stops-go-along", test_stops_go_along);
    g_test_add_func("/lifts/in-a-prefab", test_in_a_prefab);
    g_test_add_func("/lifts/tool", test_tool);
    g_test_add_func("/lifts/problems", test_problems);
    g_test_add_func("/lifts/first-person", test_first_person);
    g_test_add_func("/lifts/command-line", test_command_line);
    return g_test_run();
}
