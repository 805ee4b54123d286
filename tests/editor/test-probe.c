/* The probe's words, its tool, and the overlay of unwalkable surfaces. */
#include "hand.h"
#include "nav/level-baker.h"

#define V ns_vec3
#define BEAM "{'name': 'Beam 3', 'shape': 'box', 'position': [-5, 1.95, 5], 'size': [2, 0.5, 6]}"
#define YARD                                                                                                 \
    LEVEL("'objects': [" FLOOR "," BEAM ","                                                                  \
          "{'name': 'Ramp', 'shape': 'ramp', 'position': [5, 1.28, -6], 'size': [2, 2.56, 3]},"              \
          "{'name': 'Plinth', 'shape': 'box', 'position': [0, 0.275, 0], 'size': [2.2, 0.55, 2.2]},"         \
          "{'name': 'Lid', 'shape': 'box', 'position': [0, 2.246, -6], 'size': [2, 0.5, 2]},"                \
          "{'name': 'Door', 'shape': 'box', 'position': [-6, 1, -6], 'size': [1, 2, 1], 'static': false},"   \
          "{'name': 'Isle', 'shape': 'box', 'position': [60, -0.5, 0], 'size': [10, 1, 5]}],"                \
          "'volumes': [{'name': 'Lava', 'shape': 'box', 'position': [6, 0, 6], 'size': [2, 1, 2], 'area': "  \
          "'Not Walkable'}],"                                                                                \
          "'obstacles': [{'name': 'Crate', 'shape': 'box', 'position': [6, 0.5, 0], 'size': [1, 1, 1], "     \
          "'carve': true}],"                                                                                 \
          "'bounds': [{'name': 'Bounds', 'shape': 'box', 'position': [0, 0, 0], 'size': [124, 20, 30]}],"    \
          "'anchors': [{'name': 'Anchor', 'position': [0, 0, 6]}]")

static void test_words(void)
{
    g_autoptr(Hand) hand = hand_new(YARD);
    g_autoptr(NsSurveyor) surveyor = ns_surveyor_new();
    g_assert_true(ns_surveyor_set(surveyor, ns_document_get_level(hand->document), hand_bake(hand), NULL));
    const struct {
        NavVec3 at;
        const char *reason, *message;
    } cases[] = {
        {{0, 0.4, 6}, NULL, "On Floor, at a height of 0 m"},
        {{0, 9, 6}, "no_surface", "No surface faces up within 1 m above or below"},
        {{0, -1.5, 6}, "no_surface", "Floor faces down here, and only what faces up is floor"},
        {{-6, 2, -6}, "not_static", "Door is not Navigation Static"},
        {{64, 0, 0}, "outside_bounds", "This part of Isle is outside the bake’s bounds"},
        {{0, 0, 0}, "inside_solid", "Inside Plinth, 0.55 m under its top"},
        {{6, 0, 6}, "area", "Inside Lava, which is Not Walkable"},
        {{5, 1.28, -6}, "slope", "52° slope on Ramp, the limit is 45°"},
        {{-5, 0, 5}, "headroom", "1.70 m of headroom under Beam 3, needs 2.00 m"},
        {{0, 0, -6}, "headroom", "1.996 m of headroom under Lid, needs 2.000 m"},
        {{1.4, 0, 0},
         "clearance",
         "0.30 m from a 0.55 m step up to Plinth (the limit is 0.40 m), needs 0.50 m"},
        {{1, 0.55, 0}, "clearance", "0.10 m from a 0.55 m drop off Plinth, needs 0.50 m"},
        {{3.8, 0, -6}, "clearance", "0.20 m from a 52° slope on Ramp, needs 0.50 m"},
        {{4.6, 0, 6}, "clearance", "0.40 m from Lava, which is Not Walkable, needs 0.50 m"},
        {{6.8, 0, 0}, "carved", "Carved out by Crate, with the radius of 0.50 m round it"},
        {{0, 0.55, 0}, "small_region", " m² on Plinth, needs 2.00 m²"},
        {{58, 0, 0}, "unanchored", "No anchor leads to this island of 2"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(NsProbe) probe = ns_probe(surveyor, cases[i].at, NULL);
        g_autofree char *message = ns_probe_describe(probe);
        assert_contains(message, cases[i].message);
        g_assert_cmpstr(ns_reason_get_key(probe->finding.reason), ==, cases[i].reason);
    }
}

static void follow(NsLiveSurvey *survey, Hand *hand)
{
    ns_live_survey_update(survey, ns_document_get_level(hand->document), hand_bake(hand), TRUE);
}

static void assert_label(Hand *hand, const char *part)
{
    g_autofree char *labels = hand_read_labels(hand);
    assert_contains(labels, part);
}

static void test_tool(void)
{
    g_autoptr(Hand) hand = hand_new(YARD);
    g_autoptr(NsLiveSurvey) survey = ns_live_survey_new();
    ns_toolbox_set_survey(hand->toolbox, survey);
    hand_use(hand, "probe");
    hand_point(hand, V(-4.3, 0, 6));
    assert_label(hand, "Waiting for a bake");
    follow(survey, hand);
    wait_until(ns_live_survey_has_answered(survey));
    assert_label(hand, "!No headroom\n1.70 m");
    g_assert_cmpuint(ns_toolbox_get_hovered(hand->toolbox), ==, find_named(hand->document, "Beam 3")->id);

    /* The click comes before its answer, and must not take the one before. */
    hand_click(hand, V(1.1, 0.3, 0));
    wait_until(ns_edit_get_single(hand->document));
    g_assert_cmpstr(ns_edit_get_single(hand->document)->name, ==, "Plinth");
    assert_label(hand, "90° slope on Plinth");

    hand_point(hand, V(-4.3, 0, 6));
    move_object(hand->document, "Beam 3", V(-5, 2.3, 5));
    follow(survey, hand);
    wait_until(ns_live_survey_has_answered(survey));
    assert_label(hand, "Walkable\nOn Floor");
    g_assert_cmpuint(ns_toolbox_get_hovered(hand->toolbox), ==, 0);
}

static GPtrArray *paint(NsLiveSurvey *survey, NsLevelBaker *baker, NsDocument *document)
{
    const NsLevel *level = ns_document_get_level(document);
    g_autoptr(NavMesh) mesh = ns_level_baker_bake(baker, level, 0, &(NsBakeOptions){0}, NULL);
    ns_live_survey_update(survey, level, mesh, TRUE);
    wait_until(!ns_live_survey_is_painting(survey));
    return ns_live_survey_get_tints(survey);
}

static void test_overlay_follows_edits(void)
{
    g_autoptr(NsDocument) document =
        open_text(LEVEL("'objects': [" FLOOR "," BEAM
                        ", {'name': 'Far', 'shape': 'box', 'position': [0, 0, 90], 'size': [5, 1, 5]}]"));
    g_autoptr(NsLevelBaker) baker = ns_level_baker_new();
    g_autoptr(NsLiveSurvey) survey = ns_live_survey_new();
    g_assert_null(paint(survey, baker, document));
    g_object_set(survey, "show-rejected", TRUE, NULL);
    g_autoptr(GPtrArray) before = g_ptr_array_ref(paint(survey, baker, document));
    g_assert_cmphex(ns_tints_get_kinds(before), ==, 1 << NAV_REASON_HEADROOM | 1 << NAV_REASON_CLEARANCE);

    move_object(document, "Beam 3", V(-5, 3, 5));
    GPtrArray *after = paint(survey, baker, document);
    g_assert_cmphex(ns_tints_get_kinds(after), ==, 1 << NAV_REASON_CLEARANCE);
    g_assert_true(after->pdata[after->len - 1] == before->pdata[before->len - 1]);
    ns_live_survey_update(survey, NULL, NULL, FALSE);
    g_assert_null(ns_live_survey_get_tints(survey));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/probe/words", test_words);
    g_test_add_func("/probe/tool", test_tool);
    g_test_add_func("/probe/overlay-follows-edits", test_overlay_follows_edits);
    return g_test_run();
}
