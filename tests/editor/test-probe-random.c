/* On random levels the probe, the overlay and the bake agree, and each reason is true of the geometry: rays
 * confirm its numbers, and giving way on what it names removes it. */
#include "analysis/check/probe.h"
#include "model/kinds/obstacle.h"
#include "nav/level-baker.h"
#include "nav/markup.h"
#include "nav/tint.h"
#include "support.h"

enum {
    LEVELS = 12,
    POINTS = 400,
    REMEDIES = 2 /* tried for each reason in each level, since each is a bake */
};

typedef struct Trial {
    NsLevel *level;
    NavMesh *mesh;
    NsSurveyor *surveyor;
} Trial;

typedef struct Tally {
    guint reasons[NS_REASON_COUNT], brinks[NAV_BRINK_AREA + 1];
    guint over_radius, painted, painted_otherwise;
} Tally;

static double between(GRand *rand, double low, double high)
{
    return g_rand_double_range(rand, low, high);
}

static NsObject *new_solid(GRand *rand, const NsKind *kind, NsShape shape, double bottom, double low,
                           double high)
{
    NsObject *object = ns_object_new_of_kind("Thing", kind, shape);
    object->size.x = between(rand, 1.2, 5);
    object->size.y = between(rand, low, high);
    object->size.z = between(rand, 1.2, 5);
    object->position.x = between(rand, -9, 9);
    object->position.y = bottom + object->size.y / 2;
    object->position.z = between(rand, -9, 9);
    object->rotation.y = g_rand_boolean(rand) ? between(rand, 0, 360) : 0;
    return object;
}

static void add_markup(NsLevel *level, GRand *rand, guint32 seed)
{
    NsObject *object = new_solid(rand, &ns_kind_volume, NS_SHAPE_BOX, -0.5, 1, 3);
    object->surface.area = NAV_AREA_NOT_WALKABLE;
    ns_level_put_object(level, object);
    object = new_solid(rand, &ns_kind_obstacle, seed % 2 ? NS_SHAPE_BOX : NS_SHAPE_CYLINDER, 0, 0.5, 2);
    ns_as_editable_obstacle(object)->carves = TRUE;
    ns_level_put_object(level, object);
    if (seed % 3 == 0) {
        object = new_solid(rand, &ns_kind_bounds, NS_SHAPE_BOX, -1, 8, 9);
        object->size.x = object->size.z = 26;
        ns_level_put_object(level, object);
    }
    if (seed % 4 == 0) {
        object = ns_object_new_of_kind("Anchor", &ns_kind_anchor, NS_SHAPE_POINT);
        object->position = ns_vec3(-10, 0, -10);
        ns_level_put_object(level, object);
    }
}

static NsLevel *random_level(GRand *rand, guint32 seed)
{
    static const NsShape shapes[] = {NS_SHAPE_BOX,      NS_SHAPE_RAMP, NS_SHAPE_STAIRS,
                                     NS_SHAPE_CYLINDER, NS_SHAPE_RAMP, NS_SHAPE_HILL};
    NsLevel *level = ns_level_new();
    NsObject *object = ns_object_new("Floor", NS_SHAPE_BOX);
    object->position.y = -0.5;
    object->size = ns_vec3(24, 1, 24);
    ns_level_put_object(level, object);
    for (guint i = 0; i < 14; i++) {
        object = i < 11 ? new_solid(rand, &ns_kind_object, shapes[i % G_N_ELEMENTS(shapes)], 0, 0.2, 4)
                        : new_solid(rand, &ns_kind_object, NS_SHAPE_BOX, between(rand, 0.7, 2.6), 0.1, 0.5);
        object->is_static = i != 10;
        object->surface.area = i == 6 ? NAV_AREA_NOT_WALKABLE : NAV_AREA_WALKABLE;
        object->rotation.z = i == 13 ? between(rand, -30, 30) : 0;
        ns_level_put_object(level, object);
    }
    add_markup(level, rand, seed);
    ns_level_set_setting(level, 0, NS_SETTING_RADIUS, between(rand, 0.3, 0.7));
    ns_level_set_setting(level, 0, NS_SETTING_HEIGHT, between(rand, 1.5, 2.4));
    ns_level_set_setting(level, 0, NS_SETTING_MAX_SLOPE, between(rand, 25, 55));
    ns_level_set_setting(level, 0, NS_SETTING_STEP_HEIGHT, between(rand, 0.2, 0.5));
    return level;
}

/* Takes over the level. */
static Trial start_trial(NsLevel *level)
{
    g_autoptr(NavMesh) baked = ns_level_bake(level, 0, &(NsBakeOptions){.threads = 1}, NULL);
    g_autoptr(NavCarver) carver = NULL;
    g_assert_cmpint(nav_carver_create(NULL, &carver, NULL), ==, NAV_OK);
    Trial trial = {level, ns_level_carve(carver, NULL, level, baked, NULL), ns_surveyor_new()};
    g_assert_true(ns_surveyor_set(trial.surveyor, level, trial.mesh, NULL));
    return trial;
}

static void end_trial(Trial *trial)
{
    ns_surveyor_free(trial->surveyor);
    nav_mesh_unref(trial->mesh);
    ns_level_unref(trial->level);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trial, end_trial)

static gboolean is_object(const NsObject *object, gpointer wanted)
{
    return object == wanted;
}

static void check_clearance(const NsProbe *probe, Tally *tally)
{
    const NavFinding *finding = &probe->finding;
    NavVec3 run = ns_vec3_sub(finding->place, finding->position), margin = {0.05, 3, 0.05};
    tally->brinks[finding->brink]++;
    if (finding->brink == NAV_BRINK_NONE)
        return;
    tally->over_radius += finding->value > probe->settings.radius * 1.1;
    g_assert_cmpfloat_with_epsilon(hypot(run.x, run.z), finding->value, 1e-3);
    g_assert_true(
        ns_bounds_overlap(probe->culprit.object->bounds, (NavBounds){ns_vec3_sub(finding->place, margin),
                                                                     ns_vec3_add(finding->place, margin)}));
    if (finding->brink == NAV_BRINK_STEP || finding->brink == NAV_BRINK_LEDGE)
        g_assert_cmpfloat(finding->brink_value, >, probe->settings.step_height);
}

static void check_numbers(const NsProbe *probe, const NsHit *surface, Tally *tally)
{
    const NavFinding *finding = &probe->finding;
    const NsObject *culprit = probe->culprit.object;
    NsRay up = {ns_vec3_add(surface->position, ns_vec3(0, 0.001, 0)), {0, 1, 0}};
    NsHit over;
    if (finding->reason == NAV_REASON_SLOPE) {
        g_assert_cmpfloat_with_epsilon(finding->value, ns_degrees(acos(surface->normal.y)), 1e-3);
        g_assert_cmpfloat(finding->value, >, probe->settings.max_slope);
    } else if (finding->reason == NAV_REASON_HEADROOM) {
        g_assert_true(ns_level_pick(probe->level, up, probe->settings.height, NS_PICK_STATIC, &over));
        g_assert_true(over.object == culprit);
        g_assert_cmpfloat_with_epsilon(finding->value, over.distance, 0.005);
    } else if (finding->reason == NAV_REASON_INSIDE_SOLID) {
        g_assert_true(ns_level_pick_filtered(probe->level, up, INFINITY, NS_PICK_STATIC, is_object,
                                             (gpointer)culprit, &over));
        g_assert_cmpfloat(over.normal.y, >, 0);
        g_assert_cmpfloat_with_epsilon(finding->value, over.distance, 0.005);
    } else if (finding->reason == NAV_REASON_AREA) {
        g_assert_cmpuint(culprit->surface.area, ==, NAV_AREA_NOT_WALKABLE);
    } else if (finding->reason == NAV_REASON_SMALL_REGION) {
        g_assert_cmpfloat(finding->value, <, probe->settings.min_region_area);
    } else if (finding->reason == NAV_REASON_CLEARANCE) {
        check_clearance(probe, tally);
    }
}

static void remove_markup(NsLevel *draft, const NsKind *kind)
{
    g_autoptr(GPtrArray) markup = ns_level_list_markup(draft, kind);
    ns_level_remove_object(draft, ((const NsObject *)markup->pdata[0])->id);
}

/* FALSE if there is no way to. */
static gboolean give_way(NsLevel *draft, const NsProbe *probe)
{
    const NavFinding *finding = &probe->finding;
    NsSetting setting;
    if (ns_probe_get_setting(probe, &setting)) {
        /* The contour is only good to a share of the radius. */
        double value = setting == NS_SETTING_MAX_SLOPE
                           ? finding->value + 0.01
                           : finding->value * (setting == NS_SETTING_RADIUS ? 0.8 : 0.999);
        ns_level_set_setting(draft, 0, setting, value);
        return value > 0.15 && value < 85;
    }
    if (finding->reason == NAV_REASON_OUTSIDE_BOUNDS || finding->reason == NAV_REASON_UNANCHORED) {
        remove_markup(draft, finding->reason == NAV_REASON_UNANCHORED ? &ns_kind_anchor : &ns_kind_bounds);
    } else if (finding->reason == NAV_REASON_AREA || finding->reason == NAV_REASON_NOT_STATIC) {
        NsObject *object = ns_object_copy(probe->culprit.object);
        object->is_static = !ns_object_is_markup(object);
        object->surface.area = NAV_AREA_WALKABLE;
        ns_level_put_object(draft, object);
    } else if (finding->reason == NAV_REASON_CARVED || finding->reason == NAV_REASON_INSIDE_SOLID) {
        ns_level_remove_object(draft, probe->culprit.object->id);
    } else {
        return FALSE;
    }
    return TRUE;
}

static gboolean check_remedy(const NsProbe *probe)
{
    g_autoptr(NsLevel) draft = ns_level_copy(probe->level);
    if (!give_way(draft, probe))
        return FALSE;
    g_auto(Trial) trial = start_trial(g_steal_pointer(&draft));
    g_autoptr(NsProbe) after = ns_probe(trial.surveyor, probe->finding.position, NULL);
    guint reason = probe->finding.reason;
    /* Solids, and a volume and a marked object, may overlap. */
    if (after->finding.reason == reason && (reason == NAV_REASON_INSIDE_SOLID || reason == NAV_REASON_AREA))
        g_assert_cmpuint(after->culprit.object->id, !=, probe->culprit.object->id);
    else
        g_assert_cmpuint(after->finding.reason, !=, reason);
    return TRUE;
}

/* A bit for each kind that is painted at a point of a surface. */
static guint32 find_paint(const GPtrArray *tints, NavVec3 point, double reach)
{
    guint32 kinds = 0;
    for (guint i = 0; i < tints->len; i++) {
        const NsTint *tint = tints->pdata[i];
        for (guint k = 0;
             k < tint->triangles->len &&
             ns_ray_meets_bounds((NsRay){{point.x, 99, point.z}, {0, -1, 0}}, tint->bounds, INFINITY);
             k++) {
            double total = 0, y = 0, weight = 0;
            for (int corner = 0; corner < 3 && weight >= 0; corner++) {
                NavVec3 a = ns_tint_get_corner(tint, k, (corner + 1) % 3),
                        b = ns_tint_get_corner(tint, k, (corner + 2) % 3);
                weight = ns_vec3_cross(ns_vec3_sub(b, a), ns_vec3_sub(point, a)).y;
                total += weight;
                y += weight * ns_tint_get_corner(tint, k, corner).y;
            }
            if (weight >= 0 && total > 0 && fabs(y / total - point.y) < reach)
                kinds |= 1U << g_array_index(tint->triangles, NsTintTriangle, k).kind;
        }
    }
    return kinds;
}

static void check_against_mesh(const NsProbe *probe, NavQuery *query, const GPtrArray *tints, NavVec3 point,
                               Tally *tally)
{
    guint reason = probe->finding.reason;
    NavPoint ground;
    if (reason == NAV_REASON_NONE) {
        g_assert_true(nav_query_height(query, point, probe->settings.step_height + 0.06, &ground));
        g_assert_cmpfloat_with_epsilon(ground.position.y, probe->finding.position.y, 1e-6);
        g_assert_cmpuint(find_paint(tints, point, 1e-3), ==, 0);
    } else if (reason != NAV_REASON_NOT_STATIC) {
        g_assert_false(nav_query_height(query, point, 0.05, &ground));
        tally->painted++;
        tally->painted_otherwise +=
            !(find_paint(tints, point, reason >= NAV_REASON_CARVED ? 0.5 : 1e-3) >> reason & 1);
    }
}

static void check_level(guint32 seed, Tally *tally)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(seed);
    g_auto(Trial) trial = start_trial(random_level(rand, seed));
    g_autoptr(NavQuery) query = NULL;
    g_assert_cmpint(nav_query_create(trial.mesh, NULL, &query, NULL), ==, NAV_OK);
    g_assert_true(ns_surveyor_paint(trial.surveyor, INFINITY));
    g_autoptr(GPtrArray) tints = ns_surveyor_list_tints(trial.surveyor);
    guint remedies[NS_REASON_COUNT] = {0};
    for (guint i = 0; i < POINTS; i++) {
        NsRay down = {{0, i % 2 ? 10 : 0.01, 0}, {0, -1, 0}};
        down.origin.x = between(rand, -12, 12);
        down.origin.z = between(rand, -12, 12);
        NsHit hit;
        g_assert_true(ns_level_pick(trial.level, down, INFINITY, NS_PICK_FRONT_FACES, &hit));
        g_autoptr(NsProbe) probe = ns_probe(trial.surveyor, hit.position, NULL);
        g_autofree char *message = ns_probe_describe(probe);
        if (g_test_verbose())
            g_test_message("seed %u at %g,%g,%g: %s", seed, hit.position.x, hit.position.y, hit.position.z,
                           message);
        guint reason = probe->finding.reason;
        tally->reasons[reason]++;
        check_against_mesh(probe, query, tints, hit.position, tally);
        check_numbers(probe, &hit, tally);
        if (remedies[reason] < REMEDIES)
            remedies[reason] += check_remedy(probe);
    }
}

static void test_agreement(void)
{
    Tally tally = {0};
    for (guint32 seed = 1; seed <= (g_test_thorough() ? 20 * LEVELS : LEVELS); seed++)
        check_level(seed, &tally);
    for (guint reason = 0; reason < NS_REASON_COUNT; reason++)
        g_assert_cmpint(tally.reasons[reason] >= 10, ==, reason != NAV_REASON_NO_SURFACE);
    for (NavBrink brink = NAV_BRINK_WALL; brink <= NAV_BRINK_AREA; brink++)
        g_assert_cmpuint(tally.brinks[brink], >=, 10);
    guint unexplained = tally.brinks[NAV_BRINK_NONE] + tally.over_radius;
    g_test_message("%u of %u clearances are down to the grid; %u of %u rejected points have another's paint",
                   unexplained, tally.reasons[NAV_REASON_CLEARANCE], tally.painted_otherwise, tally.painted);
    g_assert_cmpuint(unexplained, <, tally.reasons[NAV_REASON_CLEARANCE] / 50);
    /* Paint follows the grid where two reasons meet, and is tucked under solids. */
    g_assert_cmpuint(tally.painted_otherwise, <, tally.painted / 10);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/probe/agrees-with-the-bake", test_agreement);
    return g_test_run();
}
