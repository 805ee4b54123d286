/* Why there is no path: the breaks, the fixes, and the search in the background. */
#include "document/edit/settings.h"
#include "live/fix-search.h"
#include "nav/level-baker.h"
#include "nav/markup.h"
#include "rounds.h"
#include "support.h"

#define BOX(name, position, size)                                                                            \
    "{'name': '" name "', 'shape': 'box', 'position': [" position "], 'size': [" size "]"
#define WEST BOX("West", "-5.75, -0.5, 0", "10, 1, 10") "}"
#define BANKS WEST ", " BOX("East", "5.75, -0.5, 0", "10, 1, 10") "}"
#define WALL BOX("Wall", "0, 2, -2", "0.2, 4, 16") "}, " BOX("Wall 2", "0, 2, 8.4", "0.2, 4, 3.2") "}"
#define LINK "{'name': 'Rope', 'start': [2, 0, 0], 'end': [-2, 0, 0]"

typedef struct Case {
    NsDocument *document;
    NsPathQuestion question;
    GArray *breaks;
    GPtrArray *fixes;
    double snap; /* how far from its ends a path may start and stop */
} Case;

static void case_clear(Case *self)
{
    ns_level_unref(self->question.level);
    g_object_unref(self->document);
    g_clear_pointer(&self->breaks, g_array_unref);
    g_ptr_array_unref(self->fixes);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Case, case_clear)

static Case ask(const char *text, NavVec3 from, NavVec3 to, guint32 avoided)
{
    NsDocument *document = open_text(text);
    NsLevel *level = ns_level_ref(ns_document_get_level(document));
    Case self = {document,
                 {level, 0, ns_level_get_filter(level), from, to, NULL, 0},
                 NULL,
                 g_ptr_array_new_with_free_func((GDestroyNotify)ns_path_fix_free),
                 2};
    self.question.filter.avoided = avoided;
    return self;
}

static void found_breaks(GArray *breaks, gpointer self)
{
    ((Case *)self)->breaks = breaks;
}

static void found_fix(NsPathFix *fix, gpointer self)
{
    g_ptr_array_add(((Case *)self)->fixes, fix);
}

/* By a bake of its own, which shares nothing with the search. */
static gboolean is_open(const Case *self, const NsLevel *level, guint32 avoided)
{
    g_autoptr(NavMesh) baked = ns_level_bake(level, 0, &(NsBakeOptions){.threads = 1}, NULL);
    g_autoptr(NavCarver) carver = NULL;
    g_autoptr(NavQuery) query = NULL;
    g_autoptr(NavPath) path = NULL;
    NavFilter filter = ns_level_get_filter(level);
    filter.avoided = avoided;
    nav_carver_create(NULL, &carver, NULL);
    g_autoptr(NavMesh) mesh = ns_level_carve(carver, NULL, level, baked, NULL);
    nav_query_create(mesh, NULL, &query, NULL);
    nav_query_set_filter(query, &filter, NULL);
    nav_path_create(NULL, &path, NULL);
    g_assert_cmpint(nav_query_path(query, self->question.from, self->question.to, self->snap, path, NULL), ==,
                    NAV_OK);
    return nav_path_status(path) == NAV_PATH_COMPLETE;
}

/* It works once saved and loaded, one undo takes it back, and a setting that moves a little less does not. */
static void check_fix(const Case *self, const NsPathFix *fix)
{
    guint32 avoided = self->question.filter.avoided;
    ns_edit_apply_tweaks(self->document, 0, fix->tweaks, &avoided);
    g_autoptr(NsDocument) reopened = save_and_reopen(self->document);
    g_assert_true(is_open(self, ns_document_get_level(reopened), avoided));
    ns_document_undo(self->document);
    g_assert_true(ns_level_equal(ns_document_get_level(self->document), self->question.level));

    NavSettings own = ns_level_get_settings(self->question.level, 0);
    const NsTweak *tweak = &g_array_index(fix->tweaks, NsTweak, 0);
    if (fix->tweaks->len > 1 || tweak->kind != NS_TWEAK_SETTING || tweak->setting == NS_SETTING_CELL_SIZE)
        return;
    double was = tweak->setting == NS_SETTING_CROUCH_HEIGHT ? nav_settings_least_height(&own)
                                                            : ns_settings_get_effective(&own, tweak->setting);
    double unit = g_str_equal(ns_setting_get_info(tweak->setting)->unit, "m") ? 0.01 : 0.1;
    const double lesser[] = {tweak->value + copysign(unit, was - tweak->value), (was + tweak->value) / 2};
    for (gsize i = 0; i < G_N_ELEMENTS(lesser) && fabs(tweak->value - was) > 1.5 * unit; i++) {
        g_assert_true(ns_edit_setting(reopened, 0, tweak->setting, lesser[i], NULL));
        g_assert_false(is_open(self, ns_document_get_level(reopened), avoided));
    }
}

static void explain(Case *self)
{
    NsFixListener listener = {.found_breaks = found_breaks, .found_fix = found_fix, .user = self};
    g_assert_true(ns_find_path_fixes(&self->question, &listener, 1, NULL, NULL));
    for (guint i = 0; i < self->fixes->len; i++)
        check_fix(self, self->fixes->pdata[i]);
}

static const NsPathFix *find_fix(const Case *self, const char *start)
{
    for (guint i = 0; i < self->fixes->len; i++) {
        g_autofree char *text = ns_path_fix_describe(self->fixes->pdata[i], &self->question, " + ");
        g_test_message("%s", text);
        if (g_str_has_prefix(text, start))
            return self->fixes->pdata[i];
    }
    return NULL;
}

static double value_of(const NsPathFix *fix, guint tweak)
{
    g_assert_nonnull(fix);
    return g_array_index(fix->tweaks, NsTweak, tweak).value;
}

static void assert_offers(const char *text, guint32 avoided, const char *start)
{
    g_auto(Case) self = ask(text, ns_vec3(-4, 0, 0), ns_vec3(4, 0, 0), avoided);
    explain(&self);
    g_assert_nonnull(find_fix(&self, start));
}

/* The partial path ends at the wall, 6 m from the door. */
static void test_the_break_is_at_the_door(void)
{
    g_auto(Case) self =
        ask(LEVEL("'objects': [" FLOOR ", " WALL "]"), ns_vec3(-4, 0, 0), ns_vec3(4, 0, 0), 0);
    explain(&self);
    g_assert_cmpuint(self.breaks->len, ==, 1);
    NsBreak gap = g_array_index(self.breaks, NsBreak, 0);
    assert_near(gap.start, ns_vec3(-0.5, 0, 6.4), 0.5);
    assert_near(gap.end, ns_vec3(0.5, 0, 6.4), 0.5);
    g_assert_cmpuint(gap.wall, ==, 0);
    g_assert_cmpfloat_with_epsilon(value_of(find_fix(&self, "Lower Radius"), 0), 0.36, 0.04);
    assert_near(find_fix(&self, "Lower Radius")->at, ns_vec3(0, 0, 6.4), 0.6);
}

static void test_a_sealed_wall_is_named(void)
{
    g_auto(Case) self = ask(LEVEL("'objects': [" FLOOR ", " BOX("Wall", "0, 20, 0", "0.2, 40, 40") "}]"),
                            ns_vec3(-4, 0, 0), ns_vec3(4, 0, 0), 0);
    explain(&self);
    g_assert_cmpuint(g_array_index(self.breaks, NsBreak, 0).wall, ==, find_named(self.document, "Wall")->id);
    g_assert_cmpuint(self.fixes->len, ==, 1);
    g_assert_nonnull(find_fix(&self, "Add a link 1.2 m across, through “Wall”"));
}

#define SILL BOX("Sill", "0, 0.45, 0", "0.2, 0.9, 40") "}"
#define LINTEL(y) BOX("Lintel", "0, " y ", 0", "0.2, 4, 40") "}"

static void test_vaults_and_ducts(void)
{
    assert_offers(LEVEL("'objects': [" FLOOR ", " SILL "]"), 0, "Raise Vault Height from 0 to 0.9 m");
    assert_offers(LEVEL("'objects': [" FLOOR ", " LINTEL("3.3") "]"), 0,
                  "Raise Crouch Height from 0 to 1.3 m");
    assert_offers(LEVEL("'objects': [" FLOOR ", " SILL ", " LINTEL("4.1") "]"), 0,
                  "Raise Vault Height from 0 to 0.9 m + Raise Crouch Height from 0 to 1.2 m");
}

static void test_stepping_stones(void)
{
    g_auto(Case) self = ask(LEVEL("'objects': [" WEST ", " BOX("Stone", "4, 0, 0", "4, 2, 4") "}, " BOX(
                                "Top", "10, 1, 0", "4, 2, 4") "}]"),
                            ns_vec3(-4, 0, 0), ns_vec3(10, 2, 0), 0);
    explain(&self);
    g_assert_cmpuint(self.breaks->len, ==, 2);
    g_assert_cmpuint(find_fix(&self, "Add a link")->tweaks->len, ==, 2);
    const NsPathFix *leap = find_fix(&self, "Raise Jump Distance");
    g_assert_cmpfloat_with_epsilon(value_of(leap, 0), 2.75, 0.03);
    g_assert_cmpuint(leap->tweaks->len, ==, 2);
    g_assert_cmpfloat_with_epsilon(value_of(leap, 1), 1, 0.03);
}

#define ISLAND(x) BOX("Island", x ", -0.5, 0", "10, 1, 10") "}"
#define ONE_WAY(from, to) "{'start': [" from ", 0, 0], 'end': [" to ", 0, 0], 'bidirectional': false}"
#define ISLANDS ISLAND("0") ", " ISLAND("40") ", " ISLAND("80") ", " ISLAND("120") ", " ISLAND("160")
#define ONE_WAY_LINKS ONE_WAY("0", "40") ", " ONE_WAY("80", "42") ", " ONE_WAY("120", "160")

/* The gaps are too wide to be sampled. The middle island leads to the start's side, but is not on it. */
static void test_a_wide_break_lies_between_the_links(void)
{
    static const char text[] = LEVEL("'objects': [" ISLANDS "], 'links': [" ONE_WAY_LINKS "]");
    g_auto(Case) self = ask(text, ns_vec3(-2, 0, 0), ns_vec3(162, 0, 0), 0);
    const NsPathQuestion *question = &self.question;
    g_autoptr(NavMesh) mesh = ns_level_bake(question->level, 0, &(NsBakeOptions){.threads = 1}, NULL);
    self.breaks =
        ns_find_breaks(question->level, mesh, &question->filter, question->from, question->to, NULL);
    g_assert_cmpuint(self.breaks->len, ==, 1);
    assert_near(g_array_index(self.breaks, NsBreak, 0).start, ns_vec3(44.5, 0, 0), 0.1);
    assert_near(g_array_index(self.breaks, NsBreak, 0).end, ns_vec3(115.5, 0, 0), 0.1);
}

static void test_markup_in_the_way(void)
{
    assert_offers(LEVEL("'objects': [" BANKS "], 'links': [" LINK ", 'active': false}]"), 0,
                  "Activate the link “Rope”");
    assert_offers(LEVEL("'objects': [" BANKS "], 'links': [" LINK ", 'bidirectional': false}]"), 0,
                  "Make the link “Rope” two-way");
    assert_offers(LEVEL("'objects': [" BANKS "], 'links': [" LINK ", 'active': false, 'area': 'Climb'}]"),
                  1 << NAV_AREA_CLIMB | 1 << NAV_AREA_JUMP,
                  "Allow the area “Climb” + Activate the link “Rope”");
    assert_offers(
        LEVEL("'objects': [" BANKS ", " BOX("Plank", "0, -0.5, 0", "3, 1, 3") ", 'static': false}]"), 0,
        "Make “Plank” Navigation Static");
    assert_offers(LEVEL("'objects': [" FLOOR
                        "], 'volumes': [" BOX("Lava", "0, 0, 0", "2, 2, 30") ", 'area': 'Not Walkable'}]"),
                  0, "Make “Lava” walkable");
}

static void test_only_guilty_obstacles_are_named(void)
{
    g_auto(Case) self = ask(
        LEVEL("'objects': [" FLOOR
              "], 'obstacles': [" BOX("Crate", "-2, 1, 3", "1, 2, 1") ", 'carve': true}, " BOX(
                  "Left", "0, 1, -5", "1, 2, 10") ", 'carve': true}, " BOX("Right", "0, 1, 5",
                                                                           "1, 2, 10") ", 'carve': true}]"),
        ns_vec3(-4, 0, 0), ns_vec3(4, 0, 0), 0);
    explain(&self);
    g_assert_cmpuint(find_fix(&self, "Stop the obstacle “Left”")->tweaks->len, ==, 1);
    g_assert_cmpuint(find_fix(&self, "Stop the obstacle “Right”")->tweaks->len, ==, 1);
    g_assert_null(find_fix(&self, "Stop the obstacle “Crate”"));
}

static void test_bake_settings(void)
{
    assert_offers(LEVEL("'agent_types': [{'name': 'Frog', 'jump_distance': 1.5}], 'objects': [" BOX(
                      "West", "-4, -0.5, 0", "4, 1, 4") "}, " BOX("Stone", "0, -0.5, 0",
                                                                  "2, 1, 2") "}, " BOX("East", "4, -0.5, 0",
                                                                                       "4, 1, 4") "}]"),
                  0, "Lower Min Region Area");
    assert_offers(LEVEL("'bake': {'cell_size': 0.5}, 'objects': [" FLOOR ", " WALL "]"), 0, "Lower Radius");
}

static void test_an_end_off_the_mesh(void)
{
    g_auto(Case) self = ask(LEVEL("'objects': [" FLOOR ", " BOX("Roof", "6, 2.7, 0", "9, 2, 22") "}]"),
                            ns_vec3(-4, 0, 0), ns_vec3(6, 0, 0), 0);
    explain(&self);
    g_assert_cmpuint(self.breaks->len, ==, 0);
    g_assert_cmpfloat_with_epsilon(value_of(find_fix(&self, "Lower Height"), 0), 1.7, 0.015);
}

static void add_solid(GString *objects, const char *shape, NavVec3 position, NavVec3 size, double yaw)
{
    g_string_append_printf(
        objects,
        "%s{'name': 'At %" G_GSIZE_FORMAT
        "', 'shape': '%s', 'position': [%f, %f, %f], 'size': [%f, %f, %f], 'rotation': [0, %f, 0]}",
        objects->len ? ", " : "", objects->len, shape, position.x, position.y, position.z, size.x, size.y,
        size.z, yaw);
}

static NavVec3 turn(double x, double y, double yaw)
{
    return ns_vec3(x * cos(ns_radians(yaw)), y, -x * sin(ns_radians(yaw)));
}

/* One barrier of a random size, at a random angle: its setting must come out at that size. */
static void test_an_end_on_a_small_island(void)
{
    const char *text = LEVEL("'objects': [" FLOOR ", " BOX("Crate", "3, 0.5, 0", "2.1, 1, 2.1") "}]");
    for (int is_start = 0; is_start < 2; is_start++) {
        const NavVec3 ends[] = {{-4, 0, 0}, {3, 1, 0}};
        g_auto(Case) self = ask(text, ends[is_start], ends[!is_start], 0);
        self.snap = 0.1;
        explain(&self);
        g_assert_cmpuint(self.breaks->len, ==, 1);
        g_assert_nonnull(find_fix(&self, "Lower Min Region Area from 2 to 1.2 m² + Add a link"));
        g_assert_cmpuint(find_fix(&self, "Raise Step Height")->tweaks->len, ==, 1);
    }
}

/* The goal snaps over a gap to the far bank, which is not where the way should lead. */
static void test_a_small_island_near_other_ground(void)
{
    g_auto(Case) self = ask(LEVEL("'objects': [" BANKS ", " BOX("Rock", "12, -0.5, 0", "2.1, 1, 2.1") "}]"),
                            ns_vec3(-4, 0, 0), ns_vec3(11.9, 0, 0), 0);
    self.snap = 0.1;
    explain(&self);
    g_assert_cmpuint(self.breaks->len, ==, 2);
    g_assert_cmpuint(self.fixes->len, >, 1);
    for (guint i = 0; i < self.fixes->len; i++) {
        const GArray *line = ((const NsPathFix *)self.fixes->pdata[i])->line;
        g_assert_cmpfloat_with_epsilon(g_array_index(line, NavVec3, line->len - 1).x, 11.9, 0.01);
    }
}

static void test_random_barriers(void)
{
    static const char *const fixes[] = {"Raise Step Height",   "Raise Jump Height", "Raise Drop Height",
                                        "Raise Jump Distance", "Raise Max Slope",   "Lower Height"};
    g_autoptr(GRand) random = g_rand_new_with_seed(6);
    for (guint round = 0; round < 2 * G_N_ELEMENTS(fixes); round++) {
        guint kind = round % G_N_ELEMENTS(fixes);
        double yaw = g_rand_double_range(random, 0, 360), size = g_rand_double_range(random, 0.6, 1.8);
        double rise = (double[]){size, size, -size, 0, 2 + size, 0}[kind],
               apart = (double[]){0, 0, 0, size, 2, 0}[kind];
        g_autoptr(GString) objects = g_string_new(NULL);
        add_solid(objects, "box", turn(-3, -3, yaw), ns_vec3(6, 6, 4), yaw);
        add_solid(objects, "box", turn(3 + apart, rise - 3, yaw), ns_vec3(6, 6, 4), yaw);
        if (kind == 4)
            add_solid(objects, "ramp", turn(1, rise / 2, yaw), ns_vec3(2, rise, 4), yaw);
        if (kind == 5)
            add_solid(objects, "box", turn(0, size + 2, yaw), ns_vec3(0.5, 4, 8), yaw);
        g_autofree char *text = g_strdup_printf(LEVEL("'objects': [%s]"), objects->str);
        g_auto(Case) self = ask(text, turn(-4, 0, yaw), turn(4 + apart, rise, yaw), 0);
        explain(&self);
        g_assert_nonnull(find_fix(&self, "Add a link"));
        g_assert_cmpfloat_with_epsilon(value_of(find_fix(&self, fixes[kind]), 0),
                                       kind == 4 ? ns_degrees(atan(rise / 2)) : size, kind == 4 ? 0.5 : 0.03);
    }
}

/* Heaps of solids, with an end on top of each of two. */
static void test_random_levels(void)
{
    guint broken = 0, settings = 0;
    for (guint32 seed = 1; seed <= count_rounds(7, 12, 300); seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(GString) objects = g_string_new(NULL);
        NavVec3 tops[7];
        g_test_message("seed %u", seed);
        for (int i = 0; i < 7; i++) {
            NavVec3 size = {g_rand_double_range(random, 3, 6), 0, 0};
            size.y = g_rand_double_range(random, 0.5, 3);
            size.z = g_rand_double_range(random, 3, 6);
            tops[i] = ns_vec3(g_rand_double_range(random, -6, 6), size.y, 0);
            tops[i].z = g_rand_double_range(random, -6, 6);
            add_solid(objects, (const char *[]){"box", "box", "ramp", "stairs", "cylinder"}[i % 5],
                      ns_vec3(tops[i].x, size.y / 2, tops[i].z), size, g_rand_double_range(random, 0, 360));
        }
        g_autofree char *text = g_strdup_printf(
            LEVEL(
                "'agent_types': [{'name': 'Any', 'drop_height': %u, 'jump_distance': %u}], 'objects': [%s]"),
            seed % 3, seed % 2, objects->str);
        g_auto(Case) self = ask(text, tops[0], tops[1], 0);
        explain(&self);
        g_assert_cmpint(self.breaks == NULL, ==, is_open(&self, self.question.level, 0));
        if (!self.breaks || self.breaks->len == 0)
            continue;
        g_assert_nonnull(find_fix(&self, "Add "));
        broken++;
        settings += self.fixes->len - 1;
    }
    g_assert_cmpuint(broken, >=, 4);
    g_assert_cmpuint(settings, >=, broken);
}

/* A field that is too large to be baked for each trial, with a wall across it at x = 0 that ends at z = 46.
 */
#define FIELD BOX("Field", "0, -0.5, 0", "160, 1, 100") "}, " BOX("Fence", "0, 10, -4", "0.2, 20, 100") "}"
#define FAR_DOOR BOX("Post", "0, 10, 50.8", "0.2, 20, 8") "}"
#define FAR_STEP BOX("Terrace", "75, 0.35, 0", "10, 0.7, 100") "}"

/* The patch has both barriers, though they are far apart, and the nearest way is through the fence. */
static void test_a_large_level(void)
{
    static const char *const extras[] = {
        "", ", 'anchors': [{'position': [-70, 0, -40]}, {'position': [30, 0, 0]}]",
        ", 'bounds': [{'shape': 'box', 'position': [0, 0, 4], 'size': [400, 30, 120], 'rotation': [0, 3, "
        "0]}]"};
    for (gsize i = 0; i < G_N_ELEMENTS(extras); i++) {
        g_autofree char *text = g_strdup_printf(LEVEL("'objects': [" FIELD ", " FAR_DOOR "]%s"), extras[i]);
        g_auto(Case) self = ask(text, ns_vec3(-70, 0, -40), ns_vec3(60, 0, -40), 0);
        explain(&self);
        g_assert_cmpfloat_with_epsilon(value_of(find_fix(&self, "Lower Radius"), 0), 0.39, 0.02);
        g_assert_cmpfloat_with_epsilon(find_fix(&self, "Lower Radius")->length, 216.4, 1);
        assert_near(g_array_index(self.breaks, NsBreak, 0).start, ns_vec3(-0.5, 0, 46.4), 0.6);
    }
    g_auto(Case) self = ask(LEVEL("'objects': [" FIELD ", " FAR_DOOR ", " FAR_STEP "]"), ns_vec3(-70, 0, -40),
                            ns_vec3(75, 0.7, -40), 0);
    explain(&self);
    g_assert_cmpuint(self.breaks->len, ==, 2);
    g_assert_nonnull(
        find_fix(&self, "Raise Step Height from 0.4 to 0.7 m + Lower Radius from 0.5 to 0.39 m"));
}

/* The ramp is 24 m from the break. */
static void test_a_fix_away_from_the_break(void)
{
    g_auto(Case) self =
        ask(LEVEL("'objects': [" BOX("Field", "0, -0.5, 0", "160, 1, 100") "}, " BOX(
                "Deck", "40, 1.5, 0", "8, 3, 30") "}, "
                                                  "{'shape': 'ramp', 'position': [45, 1.5, 12], 'size': [2, "
                                                  "3, 4], 'rotation': [0, 180, 0]}]"),
            ns_vec3(-70, 0, -12), ns_vec3(40, 3, -12), 0);
    explain(&self);
    g_assert_cmpfloat_with_epsilon(value_of(find_fix(&self, "Raise Max Slope"), 0), 56.3, 0.5);
}

static void test_an_end_off_a_large_mesh(void)
{
    g_auto(Case) self = ask(LEVEL("'objects': [" BOX("Field", "0, -0.5, 0", "160, 1, 100") "}, " BOX(
                                "Roof", "60, 2.7, 0", "9, 2, 9") "}]"),
                            ns_vec3(-70, 0, 0), ns_vec3(60, 0, 0), 0);
    explain(&self);
    g_assert_cmpfloat_with_epsilon(value_of(find_fix(&self, "Lower Height"), 0), 1.7, 0.015);
}

/* The room's only open side is 9 m above the yard, and a walkway runs just under its floor. */
static void test_the_shortest_break_is_taken(void)
{
    g_auto(Case) self =
        ask(LEVEL("'objects': [" BOX("Yard", "0, -0.5, 0", "60, 1, 30") "}, " BOX(
                "Walkway", "0, 6.4, 0",
                "8, 0.2, 2") "}, "
                             "{'shape': 'ramp', 'position': [-12, 3.25, 0], 'size': [16, 6.5, 2]}, " BOX(
                                 "Room", "2, 8.9, 0", "10, 0.2, 16") "}, " BOX("Side", "-3, 12, 0",
                                                                               "0.2, 6, 16") "}]"),
            ns_vec3(20, 0, 0), ns_vec3(2, 9, 0), 0);
    explain(&self);
    g_assert_cmpuint(self.breaks->len, ==, 1);
    NsBreak gap = g_array_index(self.breaks, NsBreak, 0);
    g_assert_cmpfloat(ns_vec3_distance(gap.start, gap.end), <, 4.5);
}

static void test_the_search_in_the_background(void)
{
    g_auto(Case) self = ask(LEVEL("'objects': [" BANKS "]"), ns_vec3(-4, 0, 0), ns_vec3(4, 0, 0), 0);
    g_autoptr(NsFixSearch) search = ns_fix_search_new();
    ns_fix_search_ask(search, &self.question);
    ns_fix_search_stop(search);
    ns_fix_search_ask(search, &self.question);
    g_assert_cmpint(ns_fix_search_get(search)->state, ==, NS_FIX_SEARCH_STOPPED);
    ns_fix_search_restart(search);
    wait_until(ns_fix_search_get(search)->state == NS_FIX_SEARCH_DONE);
    g_assert_cmpuint(ns_fix_search_get(search)->fixes->len, ==, 2);

    ns_fix_search_point_at(search, ns_fix_search_get(search)->fixes->pdata[0]);
    self.question.from.z = self.question.to.z = 3;
    ns_fix_search_ask(search, &self.question);
    g_assert_cmpuint(ns_fix_search_get(search)->fixes->len, ==, 0);
    g_assert_null(ns_fix_search_get(search)->pointed);
    wait_until(ns_fix_search_get(search)->state == NS_FIX_SEARCH_DONE);
    g_assert_cmpfloat_with_epsilon(g_array_index(ns_fix_search_get(search)->breaks, NsBreak, 0).start.z, 3,
                                   0.5);
}

static void cancel_at_once(NsPathFix *fix, gpointer cancellable)
{
    g_assert_false(g_cancellable_is_cancelled(cancellable));
    g_cancellable_cancel(cancellable);
    ns_path_fix_free(fix);
}

static void test_nothing_is_offered_after_a_cancel(void)
{
    g_auto(Case) self = ask(LEVEL("'objects': [" BANKS "]"), ns_vec3(-4, 0, 0), ns_vec3(4, 0, 0), 0);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(GError) error = NULL;
    NsFixListener listener = {.found_fix = cancel_at_once, .user = cancellable};
    g_assert_false(ns_find_path_fixes(&self.question, &listener, 1, cancellable, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/fixes/the-break-is-at-the-door", test_the_break_is_at_the_door);
    g_test_add_func("/fixes/a-sealed-wall-is-named", test_a_sealed_wall_is_named);
    g_test_add_func("/fixes/vaults-and-ducts", test_vaults_and_ducts);
    g_test_add_func("/fixes/stepping-stones", test_stepping_stones);
    g_test_add_func("/fixes/a-wide-break", test_a_wide_break_lies_between_the_links);
    g_test_add_func("/fixes/markup-in-the-way", test_markup_in_the_way);
    g_test_add_func("/fixes/only-guilty-obstacles", test_only_guilty_obstacles_are_named);
    g_test_add_func("/fixes/bake-settings", test_bake_settings);
    g_test_add_func("/fixes/an-end-off-the-mesh", test_an_end_off_the_mesh);
    g_test_add_func("/fixes/an-end-on-a-small-island", test_an_end_on_a_small_island);
    g_test_add_func("/fixes/a-small-island-near-other-ground", test_a_small_island_near_other_ground);
    g_test_add_func("/fixes/random-barriers", test_random_barriers);
    g_test_add_func("/fixes/random-levels", test_random_levels);
    g_test_add_func("/fixes/a-large-level", test_a_large_level);
    g_test_add_func("/fixes/a-fix-away-from-the-break", test_a_fix_away_from_the_break);
    g_test_add_func("/fixes/an-end-off-a-large-mesh", test_an_end_off_a_large_mesh);
    g_test_add_func("/fixes/the-shortest-break-is-taken", test_the_shortest_break_is_taken);
    g_test_add_func("/fixes/background", test_the_search_in_the_background);
    g_test_add_func("/fixes/cancel", test_nothing_is_offered_after_a_cancel);
    return g_test_run();
}
