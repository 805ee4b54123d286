/* Markup in the level file, through edits and in the asset. */
#include "document/edit/catalog.h"
#include "document/edit/markup.h"
#include "document/edit/motion.h"
#include "document/edit/settings.h"
#include "exporting.h"
#include "model/kinds/link.h"
#include "model/kinds/route.h"
#include "nav/markup.h"
#include "support.h"

#define V ns_vec3
#define MARKED                                                                                               \
    LEVEL(                                                                                                   \
        "'agent_types': [{'name': 'Humanoid', 'drop_height': 4}, {'name': 'Ogre', 'radius': 1}],"            \
        "'areas': [{'name': 'Water', 'cost': 5, 'sound': 'splash'}, {'name': 'Mud', 'cost': 3}],"            \
        "'objects': [" FLOOR ","                                                                             \
        " {'name': 'Rungs', 'shape': 'ladder', 'position': [2, 2, 0], 'rotation': [0, 90, 0], 'size': "      \
        "[0.6, 4, 0.1]},"                                                                                    \
        " {'name': 'Tower', 'shape': 'box', 'position': [0, 2, 0], 'size': [4, 4, 4], 'area': 'Mud'}],"      \
        "'volumes': [{'name': 'Pond', 'shape': 'outline', 'position': [-6, 0, 6], 'area': 'Water',"          \
        " 'points': [[0, 0], [4, 0], [0, 3]]}],"                                                             \
        "'links': [{'name': 'Climb', 'parent': 'Rungs', 'start': [2.6, 0, 0], 'end': [1.4, 4, 0], 'area': "  \
        "'Climb'},"                                                                                          \
        " {'name': 'Swim', 'start': [-8, 0, -8], 'end': [8, 0, -8], 'area': 'Water', 'cost': 2, 'width': 1," \
        " 'bidirectional': false, 'active': false, 'motion': 'teleport'}],"                                  \
        "'routes': [{'name': 'Round', 'mode': 'ping_pong', 'points': [[-8, 0, 0], [8, 0, 0]], 'waits': [0, " \
        "2]}],"                                                                                              \
        "'obstacles': [{'name': 'Cart', 'shape': 'capsule', 'position': [6, 0.5, 6], 'carve': true, "        \
        "'route': 'Round'},"                                                                                 \
        " {'name': 'Brazier', 'parent': 'Tower', 'shape': 'box', 'position': [-1, 4.5, 1]}],"                \
        "'bounds': [{'name': 'Yard', 'shape': 'box', 'size': [19, 20, 19]}],"                                \
        "'anchors': [{'name': 'Gate', 'position': [0, 0, 8]}],"                                              \
        "'checks': [{'name': 'Roof', 'from': [8, 0, 8], 'to': [0, 4, 0], 'agent_type': 'Ogre'}]")

enum {
    WATER = NS_BUILT_IN_AREAS,
    MUD
};

static void assert_holds(NsDocument *document, const char *part)
{
    g_autofree char *text = encode_level(document);
    g_autofree char *quoted = g_strdelimit(g_strdup(part), "'", '"');
    assert_contains(text, quoted);
}

static void assert_reopens_alike(NsDocument *document)
{
    g_autoptr(NsDocument) reopened = save_and_reopen(document);
    g_autofree char *expected = encode_level(document);
    g_autofree char *actual = encode_level(reopened);
    g_assert_cmpstr(actual, ==, expected);
}

/* The last edit is one step, which leaves the name nowhere in the level. */
static void assert_went_in_one_step(NsDocument *document, const char *name)
{
    g_autofree char *text = encode_level(document);
    g_assert_null(strstr(text, name));
    assert_reopens_alike(document);
    ns_document_undo(document);
    g_assert_null(ns_document_get_undo_name(document));
    assert_holds(document, name);
}

static void set(NsDocument *document, const NsProperty *property, guint component, double value)
{
    g_assert_true(
        ns_edit_property(document, ns_document_get_selection(document), property, component, value, NULL));
}

static void test_round_trip(void)
{
    g_autoptr(NsDocument) document = open_text(MARKED);
    move_object(document, "Gate", V(0, 0, 7));
    assert_reopens_alike(document);
    assert_holds(document, "'sound': 'splash'");
    assert_holds(document,
                 "'motion': 'teleport', 'width': 1, 'cost': 2, 'bidirectional': false, 'active': false");
    assert_holds(document, "'waits': [0, 2]");
    assert_holds(document, "'route': 'Round'");
}

static void test_the_sample_is_as_navsmith_writes_it(void)
{
    g_autoptr(NsDocument) document = ns_document_open(NS_SAMPLES_DIR "/fort.navlevel", NULL, NULL);
    g_autofree char *written = encode_level(document);
    g_autofree char *text = read_file(NS_SAMPLES_DIR "/fort.navlevel");
    g_assert_null(ns_document_get_warnings(document)[0]);
    g_assert_cmpstr(text, ==, written);
}

#define BAD(section, members) LEVEL("'" section "': [{'name': 'Odd', " members "}]")

static void test_bad_markup_is_named(void)
{
    static const char *const cases[][2] = {
        {BAD("areas", "'cost': 0.5"), "\"cost\""},
        {BAD("areas", "'id': 32"), "\"id\""},
        {BAD("areas", "'color': 'blue'"), "\"color\""},
        {LEVEL("'areas': [{'name': 'Odd'}, {'name': 'Odd'}]"), "used twice"},
        {LEVEL("'areas': [{'name': 'Ice', 'id': 9}, {'name': 'Odd', 'id': 9}]"), "used twice"},
        {BAD("agent_types", "'jump_height': -1"), "\"jump_height\""},
        {BAD("objects", "'shape': 'box', 'area': 'Lava'"), "Lava"},
        {BAD("objects", "'shape': 'box', 'drop_height': -1"), "\"drop_height\""},
        {LEVEL("'objects': [{'name': 'Low', 'shape': 'ladder'}, {'name': 'Odd', 'shape': 'ladder', 'parent': "
               "'Low'}]"),
         "\"parent\""},
        {BAD("volumes", "'shape': 'box', 'area': 'Lava'"), "Lava"},
        {BAD("volumes", "'shape': 'outline', 'points': [[0, 0], [1, 0]]"), "three corners"},
        {BAD("volumes", "'shape': 'outline', 'points': [[0, 0], [1, 1], [1, 0], [0, 1]]"), "cross"},
        {BAD("links", "'start': [1, 2, 3], 'end': [1, 2, 3]"), "no length"},
        {BAD("links", "'start': [1, 2, 3]"), "\"end\""},
        {BAD("links", "'start': [0, 0, 0], 'end': [1, 0, 0], 'motion': 'fly'"), "\"motion\""},
        {BAD("links", "'start': [0, 0, 0], 'end': [1, 0, 0], 'parent': 'Keep'"), "Keep"},
        {BAD("routes", "'points': []"), "empty"},
        {BAD("routes", "'points': [[0, 0, 0]], 'waits': [-1]"), "\"waits\""},
        {BAD("obstacles", "'shape': 'ramp'"), "\"shape\""},
        {BAD("obstacles", "'shape': 'box', 'route': 'Round'"), "Round"},
        {BAD("bounds", "'shape': 'box', 'size': [1, 0, 1]"), "\"size\""},
        {BAD("anchors", "'position': [2e6, 0, 0]"), "limit"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(ns_document_open(write_file("bad.navlevel", cases[i][0]), NULL, &error));
        assert_contains(error->message, "\"Odd\"");
        assert_contains(error->message, cases[i][1]);
    }
}

static void test_area_ids_outlast_deleting_and_reordering(void)
{
    g_autoptr(NsDocument) document = open_text(MARKED);
    ns_edit_delete_area(document, WATER);
    ns_edit_move_area(document, MUD, -3);
    g_autoptr(NsDocument) reopened = save_and_reopen(document);
    const NsLevel *level = ns_document_get_level(reopened);
    g_assert_cmpuint(ns_level_find_area_named(level, "Mud")->id, ==, MUD);
    g_assert_cmpuint(ns_level_get_area_index(level, MUD), ==, 1);
    g_autoptr(GError) error = NULL;
    while (ns_edit_add_area(reopened, NULL, &error))
        continue;
    assert_contains(error->message, "limit");
    g_assert_cmpuint(ns_level_get_area_count(ns_document_get_level(reopened)), ==, NAV_MAX_AREAS);
    assert_reopens_alike(reopened);
}

static void test_a_bad_area_changes_nothing(void)
{
    g_autoptr(NsDocument) document = open_text(MARKED);
    const NsArea bad[] = {{"Mud", WATER, 0, 1, NULL},
                          {" ", WATER, 0, 1, NULL},
                          {"Water", WATER, 0, 0.5, NULL},
                          {"Leap", NAV_AREA_JUMP, 0, 2, NULL}};
    for (gsize i = 0; i < G_N_ELEMENTS(bad); i++)
        g_assert_false(ns_edit_area(document, &bad[i], NULL));
    g_assert_false(ns_document_get_modified(document));
}

static void test_references_stay_valid(void)
{
    g_autoptr(NsDocument) document = open_text(MARKED);
    g_assert_true(ns_edit_area(document, &(NsArea){"Lava", WATER, 0, 9, NULL}, NULL));
    assert_went_in_one_step(document, "Water");
    ns_edit_delete_area(document, WATER);
    g_assert_cmpuint(find_named(document, "Swim")->surface.area, ==, NAV_AREA_WALKABLE);
    assert_went_in_one_step(document, "Water");

    g_assert_true(ns_edit_rename_agent_type(document, 1, "Troll", NULL));
    assert_holds(document, "'agent_type': 'Troll'");
    assert_went_in_one_step(document, "Ogre");
    g_assert_true(ns_edit_delete_agent_type(document, 1, NULL));
    g_assert_false(ns_edit_delete_agent_type(document, 0, NULL));
    assert_went_in_one_step(document, "Ogre");

    g_assert_true(ns_edit_rename(document, find_named(document, "Round")->id, "Beat", NULL));
    assert_holds(document, "'route': 'Beat'");
    assert_went_in_one_step(document, "Round");
    select_named(document, "Round");
    ns_edit_delete(document);
    assert_went_in_one_step(document, "Round");
}

static NsDocument *open_with_the_ladder_on_the_tower(void)
{
    NsDocument *document = open_text(MARKED);
    select_named(document, "Rungs");
    g_assert_true(ns_edit_reparent(document, find_named(document, "Tower")->id, NULL));
    select_named(document, "Tower");
    return document;
}

static void test_markup_follows_its_parent(void)
{
    g_autoptr(NsDocument) document = open_with_the_ladder_on_the_tower();
    ns_edit_nudge(document, V(1, 0, 0));
    assert_near(ns_as_link(find_named(document, "Climb"))->end, V(2.4, 4, 0), 1e-6);
    set(document, &ns_property_position, 0, 0);
    set(document, &ns_property_rotation, 1, 90);
    assert_near(ns_as_link(find_named(document, "Climb"))->start, V(0, 0, -2.6), 1e-6);
    assert_near(find_named(document, "Brazier")->rotation, V(0, 90, 0), 1e-6);

    set(document, &ns_property_size, 0, 8);
    set(document, &ns_property_size, 1, 6);
    assert_near(ns_as_link(find_named(document, "Climb"))->end, V(0, 5, -3.4), 1e-6);
    assert_near(find_named(document, "Rungs")->size, V(0.6, 6, 0.1), 1e-6);
    assert_near(find_named(document, "Brazier")->size, V(1, 1, 1), 0);
    assert_reopens_alike(document);
}

static void test_markup_is_duplicated_and_deleted_with_its_parent(void)
{
    g_autoptr(NsDocument) document = open_with_the_ladder_on_the_tower();
    guint count = ns_level_get_object_count(ns_document_get_level(document));
    ns_edit_duplicate(document, V(0, 0, 5));
    g_assert_cmpuint(find_named(document, "Rungs 2")->parent, ==, find_named(document, "Tower 2")->id);
    g_assert_cmpuint(find_named(document, "Climb 2")->parent, ==, find_named(document, "Rungs 2")->id);
    assert_near(ns_as_link(find_named(document, "Climb 2"))->start, V(2.6, 0, 5), 0);
    ns_edit_delete(document);
    g_assert_cmpuint(ns_level_get_object_count(ns_document_get_level(document)), ==, count);

    select_named(document, "Floor");
    g_assert_false(ns_edit_reparent(document, find_named(document, "Tower")->id, NULL));
    select_named(document, "Climb");
    g_assert_true(ns_edit_group(document, NULL));
    assert_reopens_alike(document);
}

static void test_pasting_brings_areas_by_name(void)
{
    g_autoptr(NsDocument) from = open_with_the_ladder_on_the_tower();
    g_autoptr(NsDocument) to = open_text(LEVEL("'areas': [{'name': 'Ice'}, {'name': 'Water', 'cost': 8}]"));
    static const char *const names[] = {"Tower", "Pond", "Cart", "Climb"};
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        select_named(from, names[i]);
        g_autofree char *copied = copy_selection(from);
        g_assert_true(paste_text(to, copied, NULL));
    }
    const NsLevel *level = ns_document_get_level(to);
    g_assert_cmpstr(ns_level_find_area(level, find_named(to, "Tower")->surface.area)->name, ==, "Mud");
    g_assert_cmpfloat(ns_level_find_area(level, find_named(to, "Pond")->surface.area)->cost, ==, 8);
    g_assert_cmpuint(find_named(to, "Rungs")->parent, ==, find_named(to, "Tower")->id);
    g_assert_cmpuint(find_named(to, "Climb 2")->parent, ==, 0);
    g_assert_cmpuint(ns_object_get_route(find_named(to, "Cart")), ==, 0);
    assert_reopens_alike(to);
}

static void assert_follows(NsLevelBaker *live, NsDocument *document)
{
    g_autoptr(NavMesh) mesh =
        ns_level_baker_bake(live, ns_document_get_level(document), 0, &(NsBakeOptions){0}, NULL);
    assert_is_fresh_bake(mesh, ns_document_get_level(document));
}

static void test_a_live_bake_equals_a_fresh_one(void)
{
    g_autoptr(NsDocument) document = open_text(MARKED);
    g_autoptr(NsLevelBaker) live = ns_level_baker_new();
    static const char *const names[] = {"Pond", "Swim", "Yard", "Gate", "Rungs", "Tower"};
    assert_follows(live, document);
    ns_edit_setting(document, 0, NS_SETTING_JUMP_HEIGHT, 4, NULL);
    assert_follows(live, document);
    g_assert_cmpuint(ns_level_baker_get_tiles_built(live), ==, 0);
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        select_named(document, names[i]);
        ns_edit_nudge(document, V(1, 0, -1));
        assert_follows(live, document);
        ns_edit_delete(document);
        assert_follows(live, document);
    }
    while (ns_document_get_undo_name(document)) {
        ns_document_undo(document);
        assert_follows(live, document);
    }
}

static void test_a_vault_is_made_manual_or_suppressed(void)
{
    for (gboolean suppress = FALSE; suppress <= TRUE; suppress++) {
        g_autoptr(NsDocument) document = open_text(LEVEL(
            "'agent_types': [{'name': 'A', 'vault_height': 1, 'crouch_height': 1}], 'objects': [" FLOOR ", "
            "{'name': 'Rail', 'shape': 'railing', 'position': [2, 0.5, 0], 'size': [30, 1, 0.1], "
            "'points': [[0, 0, 0], [30, 0, 0]]}]"));
        g_autoptr(NavMesh) before =
            ns_level_bake(ns_document_get_level(document), 0, &(NsBakeOptions){0}, NULL);
        g_assert_cmpuint(nav_mesh_link_count(before), ==, 1);
        ns_edit_take_over_link(document, nav_mesh_link(before, 0), suppress);
        g_autoptr(NsDocument) reopened = save_and_reopen(document);
        g_autoptr(NavMesh) after =
            ns_level_bake(ns_document_get_level(reopened), 0, &(NsBakeOptions){0}, NULL);
        const NavLink *link = nav_mesh_link(after, 0);
        g_assert_cmpuint(nav_mesh_link_count(after), ==, 1);
        g_assert_true(link->kind == NAV_LINK_MANUAL && link->motion == NAV_MOTION_VAULT && link->apex >= 1);
        g_assert_cmpint((link->flags & NAV_LINK_OFF) != 0, ==, suppress);
        g_assert_nonnull(find_named(reopened, suppress ? "No Vault" : "Vault"));
    }
}

static void test_costs_and_obstacles_need_no_bake(void)
{
    g_autoptr(NsDocument) document = open_text(MARKED);
    g_autoptr(NsLevel) before = ns_level_ref(ns_document_get_level(document));
    ns_edit_area(document, &(NsArea){"Lava", WATER, 0xff0000, 9, NULL}, NULL);
    move_object(document, "Cart", V(5, 0.5, 5));
    ns_edit_reverse_points(document, find_named(document, "Round")->id);
    g_assert_true(ns_level_bakes_alike(before, 0, ns_document_get_level(document), 0));
    move_object(document, "Pond", V(5, 0, 5));
    g_assert_false(ns_level_bakes_alike(before, 0, ns_document_get_level(document), 0));
}

static void test_the_asset_holds_it_all(void)
{
    g_autoptr(NsDocument) document = open_text(MARKED);
    g_autoptr(GBytes) bytes = encode_document(document, ns_export_find_format("keep.navmesh", NULL));
    g_autoptr(NavAsset) asset = NULL;
    g_assert_cmpint(
        nav_asset_read(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), NULL, &asset, NULL), ==,
        NAV_OK);
    g_assert_cmpstr(nav_asset_agent_type(asset, 1), ==, "Ogre");
    g_assert_cmpstr(nav_asset_area(asset, WATER)->name, ==, "Water");
    g_assert_cmpfloat(nav_asset_area(asset, WATER)->cost, ==, 5);
    g_assert_cmpstr(nav_asset_obstacle_name(asset, 0), ==, "Cart");
    g_assert_cmpuint(nav_asset_obstacle(asset, 0)->shape, ==, NAV_OBSTACLE_CAPSULE);
    g_assert_cmpuint(nav_asset_route(asset, 0)->mode, ==, NAV_ROUTE_PING_PONG);
    g_assert_cmpfloat(nav_asset_route(asset, 0)->waits[1], ==, 2);

    const NavMesh *mesh = nav_asset_mesh(asset, 0);
    uint64_t id = 0;
    g_assert_true(nav_asset_find_link(asset, "Swim", &id));
    g_assert_cmpuint(nav_mesh_link(mesh, nav_mesh_find_link(mesh, id))->flags, ==,
                     NAV_LINK_ONE_WAY | NAV_LINK_OFF);
    g_assert_cmpuint(nav_mesh_link(mesh, nav_mesh_link_count(mesh) - 1)->kind, ==, NAV_LINK_DROP);
    g_assert_true(nav_mesh_area_ids(mesh) >> WATER & nav_mesh_area_ids(mesh) >> MUD & 1);
    g_assert_cmpuint(nav_mesh_link_count(nav_asset_mesh(asset, 1)), ==, 2);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/markup/round-trip", test_round_trip);
    g_test_add_func("/markup/the-sample", test_the_sample_is_as_navsmith_writes_it);
    g_test_add_func("/markup/bad-markup-is-named", test_bad_markup_is_named);
    g_test_add_func("/markup/area-ids", test_area_ids_outlast_deleting_and_reordering);
    g_test_add_func("/markup/a-bad-area-changes-nothing", test_a_bad_area_changes_nothing);
    g_test_add_func("/markup/references-stay-valid", test_references_stay_valid);
    g_test_add_func("/markup/follows-its-parent", test_markup_follows_its_parent);
    g_test_add_func("/markup/duplicate-and-delete", test_markup_is_duplicated_and_deleted_with_its_parent);
    g_test_add_func("/markup/paste", test_pasting_brings_areas_by_name);
    g_test_add_func("/markup/live-equals-fresh", test_a_live_bake_equals_a_fresh_one);
    g_test_add_func("/markup/a-vault-is-made-manual-or-suppressed",
                    test_a_vault_is_made_manual_or_suppressed);
    g_test_add_func("/markup/what-needs-no-bake", test_costs_and_obstacles_need_no_bake);
    g_test_add_func("/markup/the-asset", test_the_asset_holds_it_all);
    return g_test_run();
}
