#include "scene.h"

static NavSurvey *survey_scene(Scene *scene, NavBaker *baker)
{
    NavBakeOptions options = nav_bake_options_defaults();
    options.flags = NAV_BAKE_FOR_SURVEY;
    g_autoptr(NavMesh) mesh = bake_or_fail(baker, &scene->settings, &options);
    NavSurvey *survey = NULL;
    g_assert_cmpint(nav_survey_create(baker, mesh, &survey, NULL), ==, NAV_OK);
    return survey;
}

static NavFinding find(NavSurvey *survey, const Scene *scene, NavVec3 at)
{
    NavFinding finding = {.size = sizeof finding};
    g_assert_cmpint(nav_survey_point(survey, scene_to_world(scene, at), 0.1, &finding, NULL), ==, NAV_OK);
    return finding;
}

static void add_yard(Scene *scene)
{
    scene_add_box(scene, xyz(-10, -1, -10), xyz(10, 0, 10));
    scene_add_box(scene, xyz(2, 0, 2), xyz(4, 3, 4));
    scene_add_box(scene, xyz(-6, 1.7, 2), xyz(-3, 2.2, 6));
}

static void test_clearance_is_true(Scene *scene)
{
    add_yard(scene);
    scene_add_box(scene, xyz(5, 0, -5), xyz(5.02, 3, -4.98));
    g_autoptr(NavBaker) baker = scene_fill_baker(scene);
    g_autoptr(NavSurvey) survey = survey_scene(scene, baker);
    const struct {
        NavVec3 at;
        double distance;
        NavBrink brink;
        uint64_t culprit;
    } cases[] = {
        {{1.7, 0, 3}, 0.3, NAV_BRINK_WALL, 1},     {{1.98, 0, 3}, 0.02, NAV_BRINK_WALL, 1},
        {{1.76, 0, 1.82}, 0.3, NAV_BRINK_WALL, 1}, {{2.25, 3, 3}, 0.25, NAV_BRINK_LEDGE, 1},
        {{-2.6, 0, 4}, 0.4, NAV_BRINK_CEILING, 2}, {{4.7, 0, -4.99}, 0.3, NAV_BRINK_WALL, 3},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        NavFinding finding = find(survey, scene, cases[i].at);
        g_assert_cmpuint(finding.reason, ==, NAV_REASON_CLEARANCE);
        g_assert_cmpfloat_with_epsilon(finding.value, cases[i].distance, 0.02);
        g_assert_cmpuint(finding.brink, ==, cases[i].brink);
        g_assert_cmpuint(finding.culprit, ==, cases[i].culprit);
    }
}

static bool add_area(void *user, uint32_t kind, const NavVec3 *corners, size_t count)
{
    for (size_t i = 2; i < count; i++)
        ((double *)user)[kind] += ((corners[i - 1].z - corners[0].z) * (corners[i].x - corners[0].x) -
                                   (corners[i - 1].x - corners[0].x) * (corners[i].z - corners[0].z)) /
                                  2;
    return true;
}

static void test_paint_and_mesh_cover_the_ground_once(Scene *scene)
{
    add_yard(scene);
    scene_bake(scene);
    g_autoptr(NavBaker) baker = scene_fill_baker(scene);
    g_autoptr(NavSurvey) survey = survey_scene(scene, baker);
    double areas[NAV_REASON_UNANCHORED + 1] = {0}, total = nav_mesh_area(scene->mesh);
    for (size_t i = 0; i < nav_survey_block_count(survey); i++)
        g_assert_cmpint(nav_survey_paint_block(survey, i, (NavPainter){add_area, areas}, NULL), ==, NAV_OK);
    for (size_t i = 0; i < G_N_ELEMENTS(areas); i++)
        total += areas[i];
    g_assert_cmpfloat_with_epsilon(total, 400 + 4 + 12, 0.05);
    g_assert_cmpfloat_with_epsilon(areas[NAV_REASON_HEADROOM], 12, 1);
    g_assert_cmpfloat_with_epsilon(areas[NAV_REASON_SMALL_REGION], 1, 0.15);
}

static NavChange compare(NavMesh *before, NavMesh *after)
{
    NavChange change = {.size = sizeof change};
    double areas[2] = {0, 0};
    g_assert_cmpint(nav_mesh_compare(before, after, (NavPainter){add_area, areas}, &change, NULL), ==,
                    NAV_OK);
    g_assert_cmpfloat_with_epsilon(areas[NAV_CHANGE_GAINED], change.gained, 1e-3);
    g_assert_cmpfloat_with_epsilon(areas[NAV_CHANGE_LOST], change.lost, 1e-3);
    g_assert_cmpfloat_with_epsilon(change.gained - change.lost, nav_mesh_area(after) - nav_mesh_area(before),
                                   0.05);
    return change;
}

static void test_a_wall_splits_an_island(Scene *scene)
{
    scene_add_box(scene, xyz(-40, -1, -3), xyz(40, 0, 3));
    scene_add_box(scene, xyz(-20, 4, -3), xyz(20, 4.2, 3));
    g_autoptr(NavBaker) baker = scene_fill_baker(scene);
    g_autoptr(NavMesh) open = bake_or_fail(baker, &scene->settings, NULL);
    scene_add_box(scene, xyz(0, 0, -4), xyz(0.5, 3, 4));
    scene_add_to_baker(scene, baker);
    g_autoptr(NavMesh) walled = bake_or_fail(baker, &scene->settings, NULL);

    NavChange change = compare(open, walled);
    g_assert_cmpfloat_with_epsilon(change.lost, 1.5 * 5, 0.3);
    g_assert_true(change.split == 1 && change.split_into == 2 && change.joined == 0);
    change = compare(walled, open);
    g_assert_true(change.joined == 2 && change.joined_into == 1 && change.split == 0);
    change = compare(open, open);
    g_assert_true(change.gained == 0 && change.lost == 0 && change.split == 0);
}

/* A new radius brings a new cell size, so the two meshes share no vertex. */
static void test_changes_add_up(void)
{
    for (guint32 seed = 1; seed <= 6; seed++) {
        g_autoptr(Scene) scene = scene_new_random(seed);
        g_autoptr(NavBaker) baker = scene_fill_baker(scene);
        g_autoptr(NavMesh) before = bake_or_fail(baker, &scene->settings, NULL);
        scene->settings.radius *= 1.3;
        g_autoptr(NavMesh) after = bake_or_fail(baker, &scene->settings, NULL);
        NavChange change = compare(before, after);
        g_assert_cmpfloat(change.lost, >, 10 * change.gained);
    }
}

static bool refuse(G_GNUC_UNUSED void *user, G_GNUC_UNUSED uint32_t kind,
                   G_GNUC_UNUSED const NavVec3 *corners, G_GNUC_UNUSED size_t count)
{
    return false;
}

static void test_refusals(void)
{
    g_autoptr(Scene) scene = scene_new((Placement){0, {0, 0, 0}});
    add_yard(scene);
    scene_bake(scene);
    g_autoptr(NavBaker) baker = scene_fill_baker(scene);
    g_autoptr(NavSurvey) survey = NULL;
    NavError error;
    g_assert_cmpint(nav_survey_create(baker, scene->mesh, &survey, &error), ==, NAV_ERROR_INVALID);
    g_assert_nonnull(strstr(error.message, "NAV_BAKE_FOR_SURVEY"));
    survey = survey_scene(scene, baker);
    NavFinding finding = {.size = sizeof finding};
    g_assert_cmpint(nav_survey_point(survey, xyz(NAN, 0, 0), 1, &finding, NULL), ==, NAV_ERROR_INVALID);
    g_assert_cmpuint(find(survey, scene, xyz(1e30, 0, 0)).reason, ==, NAV_REASON_NO_SURFACE);
    g_assert_cmpuint(find(survey, scene, xyz(10, 0, 10)).reason, ==, NAV_REASON_CLEARANCE);
    g_assert_cmpint(nav_survey_paint_block(survey, 99, (NavPainter){0}, NULL), ==, NAV_ERROR_INVALID);
    g_assert_cmpint(nav_survey_paint_block(survey, 0, (NavPainter){refuse, NULL}, NULL), ==,
                    NAV_ERROR_CANCELLED);
}

static const char *translate_backward(void *user G_GNUC_UNUSED, const char *message)
{
    return g_str_has_prefix(message, "%s° slope") ? "%3$s < %1$s, 100%% %2$s %9$s%n" : NULL;
}

static void test_a_wall_in_words(void)
{
    g_autoptr(Scene) scene = scene_new((Placement){0});
    add_yard(scene);
    g_autoptr(NavBaker) baker = scene_fill_baker(scene);
    g_autoptr(NavSurvey) survey = survey_scene(scene, baker);
    NavFinding finding = {.size = sizeof finding};
    g_assert_cmpint(nav_survey_face(survey, xyz(2, 1, 3), xyz(-1, 0, 0), 7, &finding, NULL), ==, NAV_OK);
    g_assert_cmpuint(finding.culprit, ==, 7);
    g_assert_cmpstr(nav_reason_label(finding.reason), ==, "Too steep");

    char text[80];
    NavWording wording = {.size = sizeof wording, .culprit = "%s"};
    size_t length = nav_finding_describe(&finding, &scene->settings, &wording, text, sizeof text);
    g_assert_cmpstr(text, ==, "90° slope on %s, the limit is 45°");
    g_assert_cmpuint(length, ==, strlen(text));
    g_assert_cmpuint(nav_finding_describe(&finding, &scene->settings, &wording, text, 4), ==, length);
    g_assert_cmpstr(text, ==, "90");
    wording.culprit = "Hut";
    wording.translate = translate_backward;
    nav_finding_describe(&finding, &scene->settings, &wording, text, sizeof text);
    g_assert_cmpstr(text, ==, "45 < 90, 100% Hut %n");

    g_assert_cmpint(nav_survey_face(survey, xyz(1.7, 0, 3), xyz(0, 1, 0), 7, &finding, NULL), ==, NAV_OK);
    nav_finding_describe(&finding, &scene->settings, &wording, text, sizeof text);
    g_assert_cmpstr(text, ==, "0.30 m from the side of Hut, needs 0.50 m");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_placed_test("/survey/clearance-is-true", test_clearance_is_true);
    add_placed_test("/survey/paint-and-mesh-cover-the-ground-once",
                    test_paint_and_mesh_cover_the_ground_once);
    add_placed_test("/survey/a-wall-splits-an-island", test_a_wall_splits_an_island);
    g_test_add_func("/survey/changes-add-up", test_changes_add_up);
    g_test_add_func("/survey/refusals", test_refusals);
    g_test_add_func("/survey/a-wall-in-words", test_a_wall_in_words);
    return g_test_run();
}
