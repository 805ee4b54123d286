/* Checks, the validators and their fixes. */
#include "document/edit/catalog.h"
#include "document/edit/markup.h"
#include "document/edit/settings.h"
#include "hand.h"
#include "live/live-report.h"
#include "model/kinds/check.h"

#define V ns_vec3
#define BOX(name, position, size)                                                                            \
    "{'name': '" name "', 'shape': 'box', 'position': " position ", 'size': " size "}"
#define YARD "'objects': [" FLOOR "]"
/* A block 3 m high in the middle of the floor. */
#define KEEP "'objects': [" FLOOR "," BOX("Keep", "[0, 1.5, 0]", "[6, 3, 6]") "]"
#define KEEP_WITH_RAMP(x, size)                                                                              \
    "'objects': [" FLOOR                                                                                     \
    "," BOX("Keep", "[0, 1.5, 0]", "[6, 3, 6]") ", {'name': 'Ramp', 'shape': 'ramp', 'position': [" x        \
                                                ", 1.5, 0], 'size': " size "}]"
#define DROPPER "'agent_types': [{'name': 'Humanoid', 'drop_height': 3}, {'name': 'Cart'}],"
#define CHECK(members) ", 'checks': [{'name': 'C', " members "}]"
#define UP "'from': [8, 0, 0], 'to': [0, 3, 0]"
#define DOWN "'from': [0, 3, 0], 'to': [8, 0, 0]"
#define ACROSS "'from': [-4, 0, 8], 'to': [4, 0, 8]"
#define NEVER ", 'expect': 'unreachable'"
#define AGENT(members) ", 'agents': [{'name': 'A', " members "}]"
#define ON_TOP AGENT("'position': [0, 3, 0]")
#define ROUTE(members) ", 'routes': [{'name': 'R', " members "}]"
#define MESH(members) "{'name': 'M', 'shape': 'mesh', " members "}"
#define POND                                                                                                 \
    ", 'areas': [{'name': 'Water'}], 'volumes': [{'shape': 'box', 'size': [2, 2, 22], 'area': 'Water'}]"

static NsReport *report_on(NsDocument *document)
{
    g_autoptr(GError) error = NULL;
    NsReport *report =
        ns_report_new(ns_document_get_level(document), 0, NULL, NULL, &(NsBakeOptions){.threads = 1}, &error);
    g_assert_no_error(error);
    return report;
}

static void assert_kinds(const NsReport *report, const char *expected, const char *level)
{
    g_autoptr(GString) kinds = g_string_new(NULL);
    for (guint i = 0; i < report->problems->len; i++)
        g_string_append_printf(kinds, "%s%s", i ? " " : "", ns_problem_get_key(report->problems->pdata[i]));
    if (!g_str_equal(kinds->str, expected))
        g_error("found \"%s\", not \"%s\", in %s", kinds->str, expected, level);
}

typedef struct Case {
    const char *level;
    const char *kinds;
    const char *words;   /* in the first problem */
    gboolean is_fixable; /* the fix of the last problem leaves none */
} Case;

static void run_case(const Case *each)
{
    g_autofree char *text = g_strdup_printf(LEVEL("%s"), each->level);
    g_autoptr(NsDocument) document = open_text(text);
    g_autoptr(NsReport) report = report_on(document);
    assert_kinds(report, each->kinds, each->level);
    if (!*each->kinds)
        return;
    assert_contains(((const NsProblem *)report->problems->pdata[0])->message, each->words);
    const NsProblem *last = report->problems->pdata[report->problems->len - 1];
    g_assert_cmpint(last->fixed != NULL, ==, each->is_fixable);
    if (!each->is_fixable)
        return;
    g_assert_true(ns_report_apply_fix(report, last, document, NULL));
    g_assert_false(ns_report_apply_fix(report, last, document, NULL));
    g_autoptr(NsDocument) reopened = save_and_reopen(document);
    g_autoptr(NsReport) after = report_on(reopened);
    assert_kinds(after, "", each->level);
    ns_document_undo(document);
    g_assert_true(ns_level_equal(ns_document_get_level(document), report->level));
}

#define SOUND(text) run_case(&(Case){.level = (text), .kinds = ""})
#define FAULTY(level, kinds, words) run_case(&(Case){level, kinds, words, FALSE})
#define FIXABLE(level, kinds, words) run_case(&(Case){level, kinds, words, TRUE})

static void test_checks(void)
{
    SOUND(DROPPER KEEP CHECK(DOWN));
    SOUND(DROPPER KEEP CHECK(UP NEVER));
    SOUND(DROPPER KEEP CHECK(DOWN NEVER ", 'agent_type': 'Cart'"));
    SOUND(YARD CHECK(ACROSS ", 'max_length': 8"));
    SOUND(YARD CHECK(ACROSS NEVER ", 'max_length': 7.9"));
    FAULTY(DROPPER KEEP CHECK(UP), "check_failed", "a rise of 3 m");
    SOUND(KEEP_WITH_RAMP("-5.5", "[5, 3, 1.1]") CHECK(UP));
    FAULTY(KEEP_WITH_RAMP("-5.5", "[5, 3, 0.95]") CHECK(UP), "check_failed",
           "“Ramp” is 0.95 m wide, and must be 1.02 m");
    FAULTY(KEEP_WITH_RAMP("-4", "[2, 3, 2]") CHECK(DOWN), "check_failed", "“Ramp” slopes at 56.3");
    FAULTY(KEEP_WITH_RAMP("6", "[2, 3, 0.5]") CHECK(UP), "check_failed", "a rise of 3 m");
    FAULTY(DROPPER KEEP CHECK(DOWN ", 'agent_type': 'Cart'"), "check_failed", "(Cart)");
    FAULTY(DROPPER KEEP CHECK(DOWN NEVER), "check_failed", "by a generated drop");
    SOUND(YARD CHECK(ACROSS ", 'max_seconds': 2.8"));
    SOUND(YARD CHECK(ACROSS NEVER ", 'max_seconds': 2.7"));
    FAULTY(YARD CHECK(ACROSS ", 'max_seconds': 2.7, 'max_length': 9"), "check_failed", "may take 2.7 s");
    FAULTY(YARD CHECK(ACROSS ", 'max_seconds': 3, 'max_length': 7"), "check_failed", "may be 7 m");
    FAULTY(YARD CHECK(ACROSS NEVER ", 'max_seconds': 2.8"), "check_failed", "must take over 2.8 s");
    FAULTY(YARD CHECK(ACROSS ", 'max_length': 7.9"), "check_failed", "8 m long");
    FAULTY(YARD CHECK(ACROSS NEVER ", 'max_length': 8"), "check_failed", "must be over 8 m");
    FAULTY(YARD CHECK("'from': [0, 0, 0], 'to': [14, 0, 0]"), "check_failed", "of its goal");
    FAULTY(YARD CHECK("'from': [90, 0, 0], 'to': [0, 0, 0]" NEVER), "check_failed", "of its start");
    FAULTY(YARD CHECK(ACROSS) ", 'obstacles': [{'shape': 'box', 'size': [1, 2, 22], 'carve': true}]",
           "check_failed", "No path");
}

/* A floor too small for a mesh, between four walls round (5, 0). */
#define CLOSET                                                                                               \
    "'objects': [" FLOOR                                                                                     \
    "," BOX("N", "[5, 1.5, 1]", "[2.2, 3, 0.2]") "," BOX("S", "[5, 1.5, -1]", "[2.2, 3, 0.2]") "," BOX(      \
        "W", "[4, 1.5, 0]", "[0.2, 3, 2.2]") "," BOX("E", "[6, 1.5, 0]", "[0.2, 3, 2.2]") "]"
#define TO(goal) "'from': [-5, 0, 0], 'to': " goal

static void test_checks_with_no_mesh_at_the_goal(void)
{
    SOUND(CLOSET CHECK(TO("[5, 0, 0]") NEVER));
    SOUND(CLOSET CHECK(TO("[3.85, 0, 0]")));
    FAULTY(CLOSET CHECK(TO("[5, 0, 0]")), "check_failed", "except through a wall");
    FAULTY(YARD CHECK(TO("[30, 0, 0]") NEVER), "check_failed", "on no surface");
    FAULTY(YARD CHECK(TO("[5, 2.5, 0]") NEVER), "check_failed", "on no surface");
    FAULTY(YARD CHECK(TO("[5, -0.6, 0]") NEVER), "check_failed", "under the floor");
    FAULTY(KEEP CHECK(TO("[0, 0, 0]") NEVER), "check_failed", "inside a solid");
    FIXABLE(CLOSET AGENT("'position': [5, 0, 0]"), "agent_off_mesh", "except through a wall");
    FIXABLE(CLOSET ", 'links': [{'start': [0, 0, 0], 'end': [4.2, 0, 0]}]", "link_unattached",
            "except through");
}

/* The partial path ends at the wall, opposite the goal. */
static void test_a_failed_check_points_at_the_break(void)
{
    g_autoptr(NsDocument) document = open_text(
        LEVEL("'objects': [" FLOOR
              ", {'name': 'Wall', 'shape': 'doorway', 'position': [0, 3, 0], 'size': [20, 6, 0.5],"
              " 'door_width': 0.8, 'door_offset': 7}]" CHECK("'from': [-7, 0, -5], 'to': [-7, 0, 5]")));
    g_autoptr(NsReport) report = report_on(document);
    const NsProblem *problem = ns_report_find_check(report, find_named(document, "C")->id);
    assert_near(problem->place, V(7, 0, 0), 1);
    g_assert_cmpfloat(problem->place.z * problem->beyond.z, <, 0);
    assert_near(g_array_index(problem->line, NavVec3, problem->line->len - 1), problem->place, 0.01);
}

static void test_traps(void)
{
    FIXABLE(DROPPER KEEP ON_TOP, "trap", "can never leave");
    FIXABLE(KEEP ON_TOP ", 'links': [{'start': [2, 3, 0], 'end': [4, 0, 0], 'bidirectional': false}]", "trap",
            "“A”");
    /* The terrace on the way down can be left, and one fix leads all the way back. */
    FIXABLE(DROPPER "'objects': [" FLOOR "," BOX("Terrace", "[0, 1.5, 0]", "[13, 3, 13]") "," BOX(
                "Top", "[0, 4.5, 0]", "[4, 3, 4]") "]" AGENT("'position': [0, 6, 0]"),
            "trap", "m²");
    SOUND(DROPPER KEEP);
    SOUND(DROPPER KEEP AGENT("'position': [8, 0, 0]"));
    SOUND(DROPPER KEEP AGENT("'position': [0, 3, 0], 'avoid': ['Jump']"));
    SOUND(DROPPER KEEP AGENT("'position': [0, 3, 0], 'type': 'Cart'"));
    SOUND(DROPPER KEEP ON_TOP CHECK(UP NEVER));
    SOUND(DROPPER KEEP ON_TOP ", 'links': [{'start': [4, 0, 0], 'end': [2, 3, 0]}]");
    FIXABLE(DROPPER KEEP ON_TOP ", 'links': [{'start': [4, 0, 0], 'end': [2, 3, 0], 'active': false}]",
            "trap", "m²");
}

static void test_many_traps_are_summed_up(void)
{
    g_autoptr(GString) objects = g_string_new(BOX("Bridge", "[0, 2.5, 0]", "[60, 1, 3]"));
    for (int i = 0; i < 9; i++)
        g_string_append_printf(objects, "," BOX("Pit", "[%d, -0.5, 4]", "[4, 1, 5]"), 6 * i - 24);
    g_autofree char *level = g_strdup_printf(DROPPER "'objects': [%s]" ON_TOP, objects->str);
    FAULTY(level, "trap trap trap trap trap trap", "12 m²");
}

static void test_links(void)
{
    FIXABLE(YARD ", 'links': [{'start': [0, 0, 0], 'end': [12, 0, 0]}]", "link_unattached", "its end");
    FAULTY(YARD ", 'links': [{'start': [40, 0, 0], 'end': [0, 0, 0]}]", "link_unattached", "its start");
    FAULTY(YARD ", 'links': [{'start': [0, 0, 0], 'end': [12, 0, 0], 'locked': true}]", "link_unattached",
           "its end");
    SOUND(
        YARD
        ", 'links': [{'start': [0, 0, 0], 'end': [12, 0, 0], 'active': false, 'replaces_generated': true}]");
    SOUND("'agent_types': [{'name': 'Ogre', 'radius': 2}, {'name': 'Cat', 'radius': 0.4}]," YARD
          ", 'links': [{'start': [0, 0, 0], 'end': [10, 0, 0]}]");
}

static void test_links_through_geometry(void)
{
#define FENCE(height) "'objects': [" FLOOR "," BOX("Fence", "[0, 0, 0]", "[0.2, " height ", 20]") "]"
#define OVER(members) ", 'links': [{'name': 'L', 'start': [-1, 0, 0], 'end': [1, 0, 0]" members "}]"
    FAULTY(FENCE("10") OVER(", 'motion': 'walk'"), "link_blocked", "“L”: It passes through “Fence”");
    FAULTY(FENCE("10") OVER(", 'motion': 'climb'"), "link_blocked", "“Fence”");
    FAULTY(FENCE("10") OVER(", 'motion': 'jump'"), "link_blocked", "“Fence”");
    FIXABLE(FENCE("2.4") OVER(""), "link_blocked", "“Fence”");
    SOUND(FENCE("2.4") OVER(", 'apex': 1.3"));
    SOUND(FENCE("10") OVER(", 'motion': 'teleport'"));
    SOUND(KEEP ", 'links': [{'start': [3.1, 0, 0], 'end': [2.9, 3, 0], 'width': 2}]");
    FAULTY("'objects': [" FLOOR "," BOX("Beam", "[0, 2.1, 0]", "[0.2, 2, 20]") "]" OVER(", 'motion': 'walk'"),
           "link_blocked", "“Beam”");
    FAULTY("'objects': [" FLOOR "," BOX("A", "[0, 2, 5.05]", "[0.2, 4, 10]") "," BOX(
               "B", "[0, 2, -5.05]", "[0.2, 4, 10]") "]" OVER(", 'motion': 'walk'"),
           "link_blocked", "passes through");
    SOUND("'objects': [" FLOOR
          "," BOX("Keep", "[5, 1.5, 0]",
                  "[6, 3, 6]") ", {'shape': 'stairs', 'position': [0, 1.5, 0], 'size': [4, 3, 0.8]}], "
                               "'links': [{'start': [-2.6, 0, 0], 'end': [2.8, 3, 0], 'motion': 'walk'}]");
    /* Up through a floor, and with only the side of a wide one in a pillar. */
    FAULTY("'objects': [" FLOOR "," BOX(
               "Deck", "[0, 3, 0]", "[8, 0.2, 8]") "], 'links': [{'start': [0, 0, 0], 'end': [0, 3.1, 0]}]",
           "link_blocked", "“Deck”");
    FAULTY("'objects': [" FLOOR
           "," BOX("Pillar", "[0, 3, 2]",
                   "[1, 6, 1]") "], 'links': [{'start': [-3, 0, 0], 'end': [3, 0, 0], 'width': 5}]",
           "link_blocked", "“Pillar”");
}

static void test_doorways(void)
{
#define DOOR(members)                                                                                        \
    "'objects': [" FLOOR ", {'name': 'D', 'shape': 'doorway', 'position': [0, 1.5, 0], " members "}]"
#define WITH_CAT "'agent_types': [{'name': 'Humanoid'}, {'name': 'Cat', 'radius': 0.2, 'height': 0.5}],"
#define GAP(half)                                                                                            \
    BOX("A", "[-5.5, 1.5, 0]", "[" half ", 3, 0.3]") "," BOX("B", "[5.5, 1.5, 0]", "[" half ", 3, 0.3]")
#define LINTEL(y) "," BOX("Lintel", "[0, " y ", 0]", "[4, 1, 0.3]")
    FIXABLE(DOOR("'size': [20, 3, 0.3], 'door_width': 0.8"), "doorway_too_small", "0.8 m wide");
    FIXABLE(DOOR("'size': [4, 3, 0.3], 'door_height': 1.8, 'rotation': [0, 30, 0]"), "doorway_too_small",
            "1.8 m high");
    SOUND(DOOR("'size': [20, 3, 0.3]"));
    SOUND(WITH_CAT DOOR("'size': [20, 3, 0.3], 'door_width': 0.8"));
    SOUND(DOOR("'size': [20, 3, 0.3], 'door_width': 0.8, 'static': false"));

    FAULTY("'objects': [" FLOOR "," GAP("10.2") "]", "doorway_too_small", "0.8 m wide");
    FAULTY("'objects': [" FLOOR "," GAP("10.4") LINTEL("2.6") "]", "doorway_too_small", "0.6 m wide");
    FAULTY("'objects': [" FLOOR "," GAP("9") LINTEL("2.2") "]", "doorway_too_small", "1.7 m high");
    SOUND(WITH_CAT "'objects': [" FLOOR "," GAP("10.2") "]");
    SOUND("'objects': [" FLOOR "," GAP("9") LINTEL("2.6") "]");
    SOUND("'objects': [" FLOOR "," GAP("10.8") "]");
    SOUND("'objects': [" FLOOR
          "," BOX("A", "[-0.9, 1, 0]", "[1, 2, 1]") "," BOX("B", "[0.9, 1, 0]", "[1, 2, 1]") "]");
    /* In a wall that is only a sheet, and between the posts of a fence. */
    write_file("sheet.obj", "v -10 0 0\nv -0.4 0 0\nv -0.4 3 0\nv -10 3 0\nv 0.4 0 0\nv 10 0 0\nv 10 3 0\nv "
                            "0.4 3 0\nf 1 2 3 4\nf 5 6 7 8\n");
    FAULTY("'objects': [" FLOOR
           "," MESH("'file': 'sheet.obj', 'static': true") "," BOX("Tower", "[0, -30, 0]", "[50, 1, 50]") "]",
           "doorway_too_small", "0.8 m wide");
    SOUND("'objects': [" FLOOR "," BOX("Rail", "[0, 1.45, 0]", "[20, 0.1, 0.1]") "," BOX(
        "A", "[-1, 0.7, 0]", "[0.1, 1.4, 0.1]") "," BOX("B", "[1, 0.7, 0]", "[0.1, 1.4, 0.1]") "]");
    /* A cut in a wall, at any angle, that has a way round. */
    for (int yaw = 0; yaw < 90; yaw += 13) {
        g_autofree char *level = g_strdup_printf(
            "'objects': [" FLOOR ", {'shape': 'box', 'size': [14, 6, 0.4], 'rotation': [0, %d, 0]}, "
            "{'shape': 'cut', 'position': [0, 1.1, 0], 'size': [0.7, 2.2, 1], 'rotation': [0, %d, 0]}]",
            yaw, yaw);
        FAULTY(level, "doorway_too_small", "0.7 m wide");
    }
}

static void test_targets(void)
{
#define PAIR(members) ", 'agents': [{'name': 'A', " members "}, {'name': 'Player', 'position': [5, 0, 0]}]"
    FAULTY(YARD AGENT("'behavior': 'guard'"), "no_target", "no target");
    FIXABLE(YARD PAIR("'behavior': 'chaser', 'graph': 'lane'"), "no_target", "no target");
    FIXABLE(YARD PAIR("'behavior': 'guard', 'target': 'A'"), "no_target", "its own target");
    FIXABLE(YARD AGENT("'yaw': 0") ", 'spawns': [{'behavior': 'chaser'}]", "no_target", "Spawn Point");
    SOUND(YARD PAIR("'behavior': 'guard', 'target': 'Player'"));
}

static void test_agents(void)
{
    FIXABLE(YARD AGENT("'position': [0, 20, 0]"), "agent_off_mesh", "Agent “A”");
    FIXABLE(YARD ", 'spawns': [{'name': 'S', 'position': [13, 0, 0]}]", "agent_off_mesh", "Spawn Point “S”");
    FIXABLE(YARD AGENT("'graph': 'grid'"), "agent_off_mesh", "grid");
    FIXABLE(YARD AGENT("'destination': [13, 0, 0]"), "destination_unreachable", "within 2 m");
    FAULTY(KEEP AGENT("'position': [0, 3, 0], 'destination': [8, 0, 0]"), "destination_unreachable",
           "a fall of 3 m");
    FAULTY(YARD POND AGENT("'position': [-5, 0, 0], 'destination': [5, 0, 0], 'avoid': ['Water']"),
           "destination_unreachable", "No path");
    FAULTY(KEEP ON_TOP ", 'spawns': [{'position': [8, 0, 0], 'behavior': 'chaser', 'target': 'A'}]",
           "target_unreachable", "“A”");
    SOUND(KEEP ON_TOP ", 'spawns': [{'position': [8, 0, 0], 'behavior': 'guard', 'target': 'A'}]");
    SOUND(YARD POND AGENT("'position': [-5, 0, 0], 'destination': [5, 0, 0]"));
    SOUND(YARD AGENT("'position': [0, 20, 0], 'graph': 'lane', 'destination': [90, 0, 0]"));
}

static void test_anchors(void)
{
    SOUND(KEEP ", 'anchors': [{'position': [8, 0, 0]}, {'position': [0, 3, 0]}]");
    FAULTY(KEEP ", 'anchors': [{'position': [8, 0, 0]}, {'name': 'Roof', 'position': [0, 2.4, 0]}]",
           "anchor_off_mesh", "“Roof”");
}

static void test_routes(void)
{
    FIXABLE(YARD ROUTE("'points': [[0, 0, 0], [13, 0, 0]]"), "waypoint_unreachable", "Waypoint 2 is off");
    FAULTY(YARD ROUTE("'points': [[50, 0, 0], [60, 0, 0], [70, 0, 0]]"), "waypoint_unreachable", "2 more");
    FAULTY(DROPPER KEEP ROUTE("'points': [[0, 3, 0], [8, 0, 0]]"), "waypoint_unreachable",
           "from waypoint 2 to 1");
    FAULTY(KEEP ROUTE("'points': [[8, 0, 0], [8, 0, 8]]") AGENT("'position': [0, 3, 0], 'route': 'R'"),
           "waypoint_unreachable", "start of its route");
    SOUND(DROPPER KEEP ROUTE("'mode': 'once', 'points': [[0, 3, 0], [8, 0, 0]]"));
    SOUND("'objects': []" ROUTE("'points': [[0, 0, 0], [40, 0, 0]]") AGENT("'graph': 'lane', 'route': 'R'"));
    SOUND(YARD ROUTE("'points': [[0, 0, 0], [40, 0, 0]]") ", 'obstacles': [{'shape': 'box', 'route': 'R'}]");
#define LADDERED                                                                                             \
    KEEP ", 'grid': {}, 'links': [{'start': [4, 0, 0], 'end': [2, 3, 0]}]" ROUTE(                            \
        "'points': [[8, 0, 0], [0, 3, 0]]")
    SOUND(LADDERED AGENT("'position': [8, 0, 0], 'route': 'R'"));
    FAULTY(LADDERED AGENT("'position': [8, 0, 0], 'route': 'R', 'graph': 'grid'"), "waypoint_unreachable",
           "1 to 2");
}

static void test_meshes(void)
{
    write_file("up.obj", "v -5 0 -5\nv -5 0 5\nv 5 0 5\nv 5 0 -5\nf 1 2 3 4\n");
    write_file("down.obj", "v -5 0 -5\nv -5 0 5\nv 5 0 5\nv 5 0 -5\nf 4 3 2 1\n");
    write_file("wall.obj", "v -5 -5 0\nv 5 -5 0\nv 5 5 0\nv -5 5 0\nf 1 2 3 4\n");
#define GROUND MESH("'file': 'up.obj'")
#define FACING_DOWN(position) MESH("'file': 'down.obj', 'position': " position)
    FAULTY("'objects': [" FACING_DOWN("[0, 0, 0]") "]", "empty_bake floor_faces_down", "face downward");
    FAULTY("'objects': [" GROUND "," FACING_DOWN("[20, 0, 0]") "]", "floor_faces_down", "100 m²");
    /* Upstairs, where it would be a ceiling but for the floor beside it. */
    FAULTY("'objects': [" FLOOR
           "," FACING_DOWN("[-5, 4, 0]") "," MESH("'file': 'up.obj', 'position': [5, 4, 0]") "]",
           "floor_faces_down", "“M”");
    SOUND("'objects': [" GROUND "," FACING_DOWN("[0, 3, 0]") "]");
    SOUND("'objects': [" GROUND "," FACING_DOWN("[0, 0, 0]") "]");
    SOUND("'objects': [" GROUND "," FACING_DOWN("[0, -3, 0]") "," FACING_DOWN("[0, -6, 0]") "," MESH(
        "'file': 'up.obj', 'position': [0, 3, 0]") "]");

    FIXABLE("'objects': [" MESH("'file': 'up.obj', 'scale': [0.01, 0.01, 0.01]") "]",
            "empty_bake wrong_scale", "scale");
    FIXABLE("'objects': [" MESH("'file': 'wall.obj'") "]", "empty_bake wrong_scale", "up axis");
    FIXABLE("'objects': [" MESH("'file': 'up.obj', 'up': 'z'") "]", "empty_bake wrong_scale", "up axis");
    FIXABLE("'agent_types': [{'name': 'Giant', 'radius': 1.2}], 'objects': [" MESH(
                "'file': 'up.obj', 'scale': [60, 60, 60]") "]",
            "wrong_scale", "600 m across");
    SOUND("'objects': [" FLOOR "," MESH("'file': 'up.obj', 'scale': [0.01, 0.01, 0.01]") "]");
}

/* An OBJ group: a box round the origin, whose top is at `top`. */
static void append_box(GString *obj, const char *group, double half, double bottom, double top)
{
    g_string_append_printf(obj, "g %s\n", group);
    for (int i = 0; i < 8; i++)
        g_string_append_printf(obj, "v %g %g %g\n", i & 1 ? half : -half, i & 2 ? top : bottom,
                               i & 4 ? half : -half);
    g_string_append(
        obj, "f -8 -4 -2 -6\nf -7 -5 -1 -3\nf -8 -7 -3 -4\nf -6 -2 -1 -5\nf -8 -6 -5 -7\nf -4 -3 -1 -2\n");
}

static void test_shells(void)
{
    FIXABLE("'objects': [" FLOOR "," BOX("Sky", "[0, 0, 0]", "[90, 90, 90]") "]", "enclosing_shell",
            "“Sky”: It is a closed shell");
    FIXABLE("'objects': [" FLOOR "," BOX("Dome", "[0, 20, 0]", "[40, 40, 40]") "]", "enclosing_shell",
            "“Dome”");
    SOUND("'objects': [" FLOOR "," BOX("Block", "[0, 2, 0]", "[18, 5, 18]") "]");
    SOUND("'objects': [" FLOOR "," BOX("Thicker", "[0, 0, 0]", "[22, 1, 22]") "]");
    for (int is_one_part = 0; is_one_part < 2; is_one_part++) {
        g_autoptr(GString) obj = g_string_new(NULL);
        append_box(obj, "Sky", 50, -50, 50);
        append_box(obj, is_one_part ? "Sky" : "Yard", 10, -1, 0);
        write_file("map.obj", obj->str);
        FIXABLE("'objects': [" MESH("'file': 'map.obj'") "]" CHECK(ACROSS), "check_failed enclosing_shell",
                "its start");
        FIXABLE("'objects': [" MESH("'file': 'map.obj'") "]", "enclosing_shell",
                is_one_part ? "400 m²" : "part “Sky”");
    }
}

static void test_what_loading_warns_of(void)
{
    write_file("up.obj", "g Deck\nv -5 0 -5\nv -5 0 5\nv 5 0 5\nv 5 0 -5\nf 1 2 3 4\n");
    write_file("nan.obj", "v -5 0 -5\nv -5 0 5\nv 5 0 5\nv nan 0 -5\nf 1 2 3\nf 1 3 4\n");
    write_file("game.navproject", "{'format': 'navproject', 'version': 1, 'tint': 1}");
    FAULTY("'objects': [" FLOOR "," MESH("'file': 'gone.obj'") "]", "mesh_missing", "gone.obj is missing");
    FAULTY("'objects': [" MESH("'file': 'gone.obj'") "]", "mesh_missing empty_bake", "“M”");
    FAULTY("'objects': [" MESH("'file': 'nan.obj'") "]", "partly_imported", "not finite");
    FIXABLE("'objects': [" MESH("'file': 'up.obj', 'nodes': [{'node': 'Roof', 'static': false}]") "]",
            "rule_unmatched", "“Roof”");
    FIXABLE("'project': 'gone.navproject', 'agent_types': [{'name': 'Humanoid'}]," YARD, "project_missing",
            "gone.navproject");
    FIXABLE("'project': 'game.navproject'," YARD, "unknown_key", "\"tint\" in the project");
    FIXABLE("'project': 'game.navproject', 'areas': [{'name': 'Moat'}]," YARD, "changed_on_load", "“Moat”");
    FIXABLE("'agent_types': [{'name': 'Humanoid', 'raduis': 2}, {'name': 'Cat'}]," YARD, "unknown_key",
            "\"raduis\" in the agent type “Humanoid”");
    FIXABLE("'a': 1, 'bake': {'b': 1}, 'grid': {'c': 1}, 'areas': [{'name': 'Mud', 'd': 1}], 'exports': "
            "[{'file': 'x.obj', 'e': 1}],"
            "'groups': [{'name': 'G', 'f': 1}], 'objects': [" MESH(
                "'file': 'up.obj', 'g': 1, 'nodes': [{'node': "
                "'Deck', 'static': true, 'h': 1}]") "]" CHECK("'from': [0, 0, 0], 'to': [1, 0, 0], 'i': 1"),
            "unknown_key unknown_key unknown_key unknown_key unknown_key unknown_key unknown_key unknown_key "
            "unknown_key",
            "\"d\" in the area “Mud”");
}

static void test_empty_bakes(void)
{
#define SLAB(members) "'objects': [{'shape': 'box', " members "}]"
    FAULTY("'objects': []", "empty_bake", "no geometry");
    FIXABLE(SLAB("'size': [9, 1, 9], 'static': false") AGENT("'position': [0, 0.5, 0]"), "empty_bake",
            "Static");
    FIXABLE(YARD ", 'anchors': [{'position': [0, 30, 0]}]", "empty_bake", "anchor");
    FIXABLE(YARD ", 'bounds': [{'shape': 'box', 'position': [40, 0, 0]}]", "empty_bake", "bounds");
    FIXABLE(SLAB("'size': [2, 1, 2]"), "empty_bake", "region");
    FAULTY(SLAB("'size': [9, 1, 9], 'area': 'Not Walkable'"), "empty_bake", "Not Walkable");
    FAULTY(SLAB("'size': [9, 1, 0.8]"), "empty_bake", "radius");
    FAULTY("'objects': [{'shape': 'ramp', 'size': [6, 12, 6]}]", "empty_bake", "steeper");
    FAULTY("'objects': [" FLOOR ", {'shape': 'ramp', 'position': [0, 16, 0], 'size': [20, 30, 20]}]",
           "empty_bake", "headroom");
    FAULTY("'agent_types': [{'name': 'Humanoid'}, {'name': 'Titan', 'radius': 12}]," YARD CHECK(
               ACROSS ", 'agent_type': 'Titan'"),
           "empty_bake check_failed", "Titan");
}

static void test_the_samples_have_no_problems(void)
{
    g_autoptr(GDir) folder = g_dir_open(NS_SAMPLES_DIR, 0, NULL);
    guint checks = 0;
    for (const char *name; (name = g_dir_read_name(folder));) {
        g_autofree char *path = g_build_filename(NS_SAMPLES_DIR, name, NULL);
        if (!g_str_has_suffix(name, ".navlevel"))
            continue;
        g_autoptr(NsDocument) document = ns_document_open(path, NULL, NULL);
        g_autoptr(NsReport) report = report_on(document);
        assert_kinds(report, "", name);
        checks += report->passed_checks->len;
    }
    g_assert_cmpuint(checks, >, 0);
}

static void test_a_check_is_an_item(void)
{
    g_autoptr(Hand) hand = hand_new(LEVEL(DROPPER KEEP));
    NsDocument *document = hand->document;
    ns_toolbox_set_agent_type(hand->toolbox, 1);
    hand_use(hand, "check");
    hand_click(hand, V(8, 0, 0));
    hand_click(hand, V(0, 3, 0));
    g_assert_cmpstr(ns_document_get_undo_name(document), ==, "Add Check");
    hand_use(hand, "select");
    hand_drag(hand, V(8, 0, 0), V(8, 0, 4));
    g_assert_true(ns_edit_reparent(document, find_named(document, "Keep")->id, NULL));
    g_autofree char *copied = copy_selection(document);
    select_named(document, "Keep");
    g_assert_true(
        ns_edit_property(document, ns_document_get_selection(document), &ns_property_position, 0, -1, NULL));
    g_assert_true(ns_edit_rename_agent_type(document, 1, "Wagon", NULL));
    g_autoptr(NsDocument) reopened = save_and_reopen(document);
    g_autofree char *text = encode_level(reopened);
    assert_contains(g_strdelimit(text, "\"", '\''), "'parent': 'Keep', 'from': [7, 0, 4], 'to': [-1, 3, 0], "
                                                    "'agent_type': 'Wagon', 'expect': 'reachable'}");

    g_autoptr(NsDocument) other =
        open_text(LEVEL("'agent_types': [{'name': 'Cat'}, {'name': 'Dog'}, {'name': 'Cart'}]"));
    g_assert_true(paste_text(other, copied, NULL));
    g_assert_cmpuint(ns_as_check(find_named(other, "Check"))->agent.type, ==, 2);
    g_assert_true(ns_edit_delete_agent_type(other, 0, NULL));
    g_assert_cmpuint(ns_as_check(find_named(other, "Check"))->agent.type, ==, 1);
}

static guint wait_for_count(NsLiveReport *live)
{
    wait_until(ns_live_report_get_state(live) == NS_REPORT_CURRENT);
    return ns_live_report_get(live)->problems->len;
}

static void test_the_report_follows_the_level(void)
{
    g_autoptr(NsDocument) document = open_text(LEVEL(DROPPER KEEP CHECK(DOWN ", 'agent_type': 'Cart'")));
    g_autoptr(NsLiveBake) bake = ns_live_bake_new(document, TRUE);
    g_autoptr(NsLiveReport) live = ns_live_report_new();
    ns_live_report_set_bake(live, bake);
    g_assert_cmpuint(wait_for_count(live), ==, 1);
    ns_live_report_choose(live, ns_live_report_get(live)->problems->pdata[0]);
    move_object(document, "Keep", V(0.5, 1.5, 0));
    g_assert_cmpuint(wait_for_count(live), ==, 1);
    g_assert_true(ns_live_report_get_chosen(live) == ns_live_report_get(live)->problems->pdata[0]);

    /* The shown mesh is not baked again for this. */
    g_assert_true(ns_edit_setting(document, 1, NS_SETTING_DROP_HEIGHT, 3, NULL));
    g_assert_cmpuint(wait_for_count(live), ==, 0);
    g_assert_null(ns_live_report_get_chosen(live));

    ns_live_bake_set_live(bake, FALSE);
    move_object(document, "Keep", V(0, 2, 0));
    wait_until(ns_live_report_get_state(live) == NS_REPORT_NEEDS_BAKE);
    ns_live_bake_set_live(bake, TRUE);
    g_assert_cmpuint(wait_for_count(live), ==, 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/problems/checks", test_checks);
    g_test_add_func("/problems/no-mesh-at-the-goal", test_checks_with_no_mesh_at_the_goal);
    g_test_add_func("/problems/the-break", test_a_failed_check_points_at_the_break);
    g_test_add_func("/problems/traps", test_traps);
    g_test_add_func("/problems/many-traps", test_many_traps_are_summed_up);
    g_test_add_func("/problems/links", test_links);
    g_test_add_func("/problems/links-through-geometry", test_links_through_geometry);
    g_test_add_func("/problems/doorways", test_doorways);
    g_test_add_func("/problems/targets", test_targets);
    g_test_add_func("/problems/shells", test_shells);
    g_test_add_func("/problems/agents", test_agents);
    g_test_add_func("/problems/anchors", test_anchors);
    g_test_add_func("/problems/routes", test_routes);
    g_test_add_func("/problems/meshes", test_meshes);
    g_test_add_func("/problems/loading", test_what_loading_warns_of);
    g_test_add_func("/problems/empty-bakes", test_empty_bakes);
    g_test_add_func("/problems/samples", test_the_samples_have_no_problems);
    g_test_add_func("/problems/a-check-is-an-item", test_a_check_is_an_item);
    g_test_add_func("/problems/live", test_the_report_follows_the_level);
    return g_test_run();
}
