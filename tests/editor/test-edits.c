#include "document/edit/catalog.h"
#include "document/edit/markup.h"
#include "document/edit/settings.h"
#include "document/outliner-rows.h"
#include "hand.h"
#include "model/kinds/object.h"
#include "nav/level-baker.h"

#define V ns_vec3
#define TOWER                                                                                                \
    LEVEL("'agent_types': [{'name': 'Humanoid', 'drop_height': 3, 'jump_height': 1}],"                       \
          "'groups': [{'name': 'Tower'}], 'objects': [" FLOOR                                                \
          ", {'name': 'Wall', 'shape': 'box', 'parent': 'Tower'},"                                           \
          "{'name': 'Roof', 'shape': 'ramp', 'parent': 'Tower', 'locked': true}]")

#define CRATES                                                                                               \
    "{'name': 'Low', 'shape': 'box', 'position': [0, 2, 0]}, "                                               \
    "{'name': 'High', 'shape': 'box', 'position': [0, 5, 0]}"

static char *list_rows(NsOutlinerTree *tree, NsDocument *document)
{
    GString *text = g_string_new(NULL);
    const NsOutlinerEntry *row;
    for (guint i = 0; (row = ns_outliner_tree_get_row(tree, i)); i++)
        g_string_append_printf(text, "%*s%s\n", (int)row->depth, "",
                               ns_level_find_object(ns_document_get_level(document), row->id)->name);
    return g_string_free(text, FALSE);
}

static void assert_tree(NsDocument *document, const char *search, const char *expected)
{
    g_autoptr(NsOutlinerTree) tree = ns_outliner_tree_new();
    ns_outliner_tree_set_document(tree, document);
    ns_outliner_tree_set_search(tree, search);
    g_autofree char *rows = list_rows(tree, document);
    g_assert_cmpstr(rows, ==, expected);
}

static void test_groups(void)
{
    g_autoptr(NsDocument) document = open_text(TOWER);
    select_named(document, "Tower");
    ns_edit_duplicate(document, V(5, 0, 0));
    assert_tree(document, "", "Tower\n Wall\n Roof\nTower 2\n Wall 2\n Roof 2\nFloor\n");
    assert_tree(document, "ROO", "Tower\n Roof\nTower 2\n Roof 2\n");
    assert_near(find_named(document, "Roof 2")->position, V(5, 0, 0), 0);
    g_assert_true(ns_edit_reparent(document, find_named(document, "Tower")->id, NULL));
    select_named(document, "Tower");
    g_assert_false(ns_edit_reparent(document, find_named(document, "Tower 2")->id, NULL));
    ns_edit_delete(document);
    assert_tree(document, "", "Tower\n Roof\nFloor\n");
    ns_edit_ungroup(document);
    assert_tree(document, "", "Floor\nRoof\n");
}

static void test_paste_into_another_level(void)
{
    g_autoptr(NsDocument) from = open_text(TOWER);
    g_autoptr(NsDocument) to = open_text(LEVEL("'objects': [{'name': 'Wall', 'shape': 'box'}]"));
    select_named(from, "Wall");
    g_assert_true(ns_edit_rename(from, find_named(from, "Roof")->id, " 屋根 \"<b>\" ", NULL));
    g_autofree char *wall = copy_selection(from);
    select_named(from, "Tower");
    g_autofree char *tower = copy_selection(from);
    g_assert_true(paste_text(to, tower, NULL));
    g_assert_true(paste_text(to, wall, NULL));
    assert_tree(to, "", "Tower\n Wall 2\n 屋根 \"<b>\"\nWall\nWall 3\n");
    g_autoptr(GError) error = NULL;
    g_assert_false(paste_text(to, "a shopping list", &error));
    assert_contains(error->message, "no objects");
}

static void test_a_bad_value_changes_nothing(void)
{
    g_autoptr(NsDocument) document = open_text(TOWER);
    select_named(document, "Wall");
    g_autoptr(GError) error = NULL;
    g_assert_false(
        ns_edit_property(document, ns_document_get_selection(document), &ns_property_size, 1, 1e-9, &error));
    assert_contains(error->message, "Size must be more than 0");
    g_assert_false(ns_edit_rename(document, find_named(document, "Wall")->id, "  ", NULL));
    g_assert_null(ns_document_get_undo_name(document));
}

static void test_what_drops_together_does_not_stack(void)
{
    g_autoptr(NsDocument) document = open_text(LEVEL("'objects': [" FLOOR ", " CRATES "]"));
    NsId both[] = {find_named(document, "Low")->id, find_named(document, "High")->id};
    ns_document_select(document, ns_selection_new(both, 2));
    ns_edit_drop_to_floor(document);
    assert_near(find_named(document, "Low")->position, V(0, 0.5, 0), 0);
    assert_near(find_named(document, "High")->position, V(0, 0.5, 0), 0);
}

static NavVec3 draw_place(GRand *random)
{
    return V(g_rand_double_range(random, -9, 9), g_rand_double_range(random, 0, 2),
             g_rand_double_range(random, -9, 9));
}

static void use_a_tool(Hand *hand, GRand *random)
{
    static const char *const tools[] = {"select", "move",   "rotate",       "scale",   "box",
                                        "ramp",   "stairs", "cylinder",     "doorway", "hill",
                                        "cut",    "volume", "round-volume", "outline", "obstacle",
                                        "link",   "ladder", "bounds",       "anchor",  "route"};
    hand_use(hand, tools[g_rand_int_range(random, 0, G_N_ELEMENTS(tools))]);
    hand->pointer.modifiers = g_rand_int_range(random, 0, 4) ? 0 : g_rand_int_range(random, 0, 8);
    NavVec3 start = draw_place(random);
    const NsObject *selected = ns_edit_get_single(hand->document);
    if (selected && g_rand_boolean(random) && ns_vec3_length(selected->position) < 12)
        start = ns_vec3_add(selected->position, ns_vec3_with_axis(V(0, 0, 0), g_rand_int_range(random, 0, 3),
                                                                  g_rand_int_range(random, 0, 3)));
    hand_drag(hand, start, ns_vec3_lerp(start, draw_place(random), 0.5));
    g_free(hand_read_labels(hand));
    if (g_rand_int_range(random, 0, 6) == 0)
        ns_toolbox_escape(hand->toolbox);
    if (ns_toolbox_is_busy(hand->toolbox))
        hand_click(hand, ns_vec3_add(start, V(0, g_rand_double_range(random, 0, 3), 0)));
    if (ns_toolbox_is_busy(hand->toolbox))
        hand_click(hand, draw_place(random));
    ns_toolbox_type(hand->toolbox, '\n');
}

static guint draw_below(GRand *random, guint count)
{
    return (guint)g_rand_int_range(random, 0, (gint32)count);
}

static void edit_markup_at_random(Hand *hand, GRand *random)
{
    NsDocument *document = hand->document;
    const NsLevel *level = ns_document_get_level(document);
    const GArray *segment_links = ns_markup_preview_get_segment_links(hand->preview);
    guint area = ns_level_get_area_at(level, draw_below(random, ns_level_get_area_count(level)))->id;
    guint count = ns_level_get_object_count(level), choice = draw_below(random, 8);
    if (choice == 0)
        ns_edit_add_area(document, NULL, NULL);
    else if (choice == 1 && area >= NS_BUILT_IN_AREAS)
        ns_edit_delete_area(document, area);
    else if (choice == 2)
        ns_edit_move_area(document, area, g_rand_int_range(random, -3, 4));
    else if (choice == 3)
        ns_edit_property(document, ns_document_get_selection(document), &ns_property_area, 0, area, NULL);
    else if (choice == 4)
        ns_edit_setting(document, 0, NS_SETTING_DROP_HEIGHT + draw_below(random, 4),
                        3 * g_rand_double(random), NULL);
    else if (choice == 5 && segment_links->len > 0)
        ns_edit_take_over_link(document,
                               &g_array_index(segment_links, NavLink, draw_below(random, segment_links->len)),
                               g_rand_boolean(random));
    else if (count > 0)
        ns_edit_reparent(document, ns_level_get_object_at(level, draw_below(random, count))->id, NULL);
}

static void edit_at_random(Hand *hand, GRand *random)
{
    NsDocument *document = hand->document;
    const NsLevel *level = ns_document_get_level(document);
    if (ns_level_get_object_count(level) > 0 && g_rand_boolean(random))
        ns_document_select(
            document,
            ns_selection_new(
                &ns_level_get_object_at(level, draw_below(random, ns_level_get_object_count(level)))->id, 1));
    g_autofree char *copied = copy_selection(document);
    const NsSelection *selection = ns_document_get_selection(document);
    switch (g_rand_int_range(random, 0, 28)) {
    case 0:
        ns_edit_delete(document);
        break;
    case 1:
        ns_edit_duplicate(document, V(1, 0, 1));
        break;
    case 2:
        ns_edit_group(document, NULL);
        break;
    case 3:
        ns_edit_ungroup(document);
        break;
    case 4:
        paste_text(document, copied, NULL);
        break;
    case 5:
        ns_edit_drop_to_floor(document);
        break;
    case 6:
        ns_edit_nudge(document, V(0.5, 0, 0));
        break;
    case 7:
        ns_edit_rename(document, selection->count ? selection->ids[0] : 0, "Tower", NULL);
        break;
    case 8:
        ns_edit_setting(document, 0, NS_SETTING_STEP_HEIGHT, g_rand_double(random), NULL);
        break;
    case 9: {
        g_autoptr(GPtrArray) properties = ns_list_all_properties();
        const NsProperty *property = properties->pdata[g_rand_int_range(random, 0, (int)properties->len)];
        ns_edit_property(document, selection, property, 0, g_rand_int_range(random, 0, 3), NULL);
        break;
    }
    case 10:
        ns_document_undo(document);
        break;
    default:
        use_a_tool(hand, random);
    }
}

static void assert_level_is(NsDocument *document, const char *expected)
{
    g_autofree char *actual = encode_level(document);
    g_assert_cmpstr(actual, ==, expected);
}

static void test_random_edits(gconstpointer seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(GPOINTER_TO_UINT(seed));
    g_autoptr(Hand) hand = hand_new(TOWER);
    NsDocument *document = hand->document;
    g_autoptr(NsLevelBaker) live = ns_level_baker_new();
    g_autoptr(NsOutlinerTree) tree = ns_outliner_tree_new();
    ns_outliner_tree_set_document(tree, document);
    g_autofree char *first = encode_level(document);
    g_autoptr(NavMesh) mesh = NULL;
    for (int i = 1; i <= 120; i++) {
        (i % 4 ? edit_at_random : edit_markup_at_random)(hand, random);
        g_autofree char *rows = list_rows(tree, document);
        assert_tree(document, "", rows);
        nav_mesh_unref(mesh);
        mesh = ns_level_baker_bake(live, ns_document_get_level(document), 0, &(NsBakeOptions){0}, NULL);
        ns_markup_preview_update(hand->preview, ns_document_get_level(document), 0, mesh);
        if (i % 10 == 0)
            assert_is_fresh_bake(mesh, ns_document_get_level(document));
    }
    g_autofree char *last = encode_level(document);
    guint steps = 0;
    for (; ns_document_get_undo_name(document); steps++)
        ns_document_undo(document);
    g_assert_cmpuint(steps, >, 15);
    assert_level_is(document, first);
    while (steps-- > 0)
        ns_document_redo(document);
    assert_level_is(document, last);

    g_autoptr(NsDocument) loaded = save_and_reopen(document);
    assert_level_is(loaded, last);
    assert_is_fresh_bake(mesh, ns_document_get_level(loaded));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/edits/groups", test_groups);
    g_test_add_func("/edits/paste-into-another-level", test_paste_into_another_level);
    g_test_add_func("/edits/a-bad-value-changes-nothing", test_a_bad_value_changes_nothing);
    g_test_add_func("/edits/what-drops-together", test_what_drops_together_does_not_stack);
    for (guint seed = 1; seed <= (g_test_thorough() ? 200 : 8); seed++) {
        g_autofree char *name = g_strdup_printf("/edits/random/%u", seed);
        g_test_add_data_func(name, GUINT_TO_POINTER(seed), test_random_edits);
    }
    return g_test_run();
}
