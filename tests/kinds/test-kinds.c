/* Follows the kind of dummy.c, of which nothing else knows, through the editor. */
#include "document/edit/objects.h"
#include "document/outliner-rows.h"
#include "export/exporter.h"
#include "file/json.h"
#include "hand.h"
#include "model/kinds/agent.h"
#include "nav/level-baker.h"
#include "nav/markup.h"

#define DUMMIES                                                                                              \
    LEVEL("'agent_types': [{'name': 'Man'}, {'name': 'Rat'}], 'objects': [" FLOOR "], 'dummies': ["          \
          "{'name': 'Porch', 'position': [3, 0, 1], 'range': 7, 'seen_by': 'Rat', 'circuit': 'Hall', "       \
          "'aim': [0, 1, 0]}, {'name': 'Hall', 'position': [-4, 0, 2]}]")

static double value_of(const NsObject *object, const char *key)
{
    return ns_object_get_property(object, ns_kind_find_property(object->kind, key), 0);
}

static void test_saved_and_loaded(void)
{
    g_autoptr(NsDocument) document = open_text(DUMMIES);
    g_autofree char *text = encode_level(document);
    assert_contains(text, "\"range\": 7, \"seen_by\": \"Rat\", \"circuit\": \"Hall\", \"aim\": [0, 1, 0]}");
    assert_contains(text, "{\"name\": \"Hall\", \"position\": [-4, 0, 2]}");
    g_autoptr(NsDocument) reopened = save_and_reopen(document);
    g_assert_cmpfloat(value_of(find_named(reopened, "Porch"), "range"), ==, 7);
    g_assert_cmpfloat(value_of(find_named(reopened, "Hall"), "range"), ==, 4);
    g_assert_cmpfloat(value_of(find_named(reopened, "Porch"), "circuit"), ==,
                      find_named(reopened, "Hall")->id);
}

static void test_edited(void)
{
    g_autoptr(NsDocument) document = open_text(DUMMIES);
    const NsProperty *range = ns_kind_find_property(find_named(document, "Hall")->kind, "range");
    select_named(document, "Hall");
    g_assert_false(ns_edit_property(document, ns_document_get_selection(document), range, 0, 51, NULL));
    g_assert_true(ns_edit_property(document, ns_document_get_selection(document), range, 0, 9, NULL));
    g_assert_cmpfloat(value_of(find_named(document, "Hall"), "range"), ==, 9);
    ns_document_undo(document);
    g_assert_cmpfloat(value_of(find_named(document, "Hall"), "range"), ==, 4);
    ns_edit_delete(document);
    g_assert_cmpfloat(value_of(find_named(document, "Porch"), "circuit"), ==, 0);
}

static void test_placed_and_picked(void)
{
    g_autoptr(Hand) hand = hand_new(DUMMIES);
    hand_click(hand, ns_vec3(3, 0.6, 1));
    g_assert_cmpstr(ns_edit_get_single(hand->document)->name, ==, "Porch");
    hand_use(hand, "dummy");
    hand_click(hand, ns_vec3(5, 0, 5));
    assert_near(find_named(hand->document, "Dummy")->position, ns_vec3(5, 0, 5), 1e-6);
}

typedef struct Drawing {
    NsPainter painter;
    double length, radius;
} Drawing;

static void note_line(NavVec3 from, NavVec3 to, gpointer drawing)
{
    ((Drawing *)drawing)->length += ns_vec3_distance(from, to);
}

static void note_ring(NsPainter *drawing, G_GNUC_UNUSED NavVec3 centre, double radius)
{
    ((Drawing *)drawing)->radius = radius;
}

static void test_drawn(void)
{
    g_autoptr(NsDocument) document = open_text(DUMMIES);
    Drawing drawing = {.painter = {.line = note_line, .ring = note_ring}};
    ns_paint_markup(find_named(document, "Porch"), &drawing.painter);
    g_assert_cmpfloat(drawing.length, ==, NS_POLE_HEIGHT);
    g_assert_cmpfloat(drawing.radius, ==, 7);
}

static void test_listed(void)
{
    g_autoptr(NsDocument) document = open_text(DUMMIES);
    const NsObject *porch = find_named(document, "Porch");
    g_autoptr(NsOutlinerTree) tree = ns_outliner_tree_new();
    ns_outliner_tree_set_document(tree, document);
    g_assert_cmpuint(ns_outliner_tree_get_row(tree, 1)->id, ==, porch->id);
    g_autoptr(GPtrArray) inspected = ns_list_all_properties();
    g_assert_true(g_ptr_array_find(inspected, ns_kind_find_property(porch->kind, "range"), NULL));
}

static void test_in_the_schema(void)
{
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(NS_SCHEMA, &text, NULL, NULL));
    g_autoptr(json_t) schema = json_loads(text, 0, NULL);
    double initial = 0, max = 0;
    g_assert_cmpint(json_unpack(schema, "{s{s{s{s{s{sF sF}}}}}}", "properties", "dummies", "items",
                                "properties", "range", "default", &initial, "maximum", &max),
                    ==, 0);
    g_assert_cmpfloat(initial, ==, 4);
    g_assert_cmpfloat(max, ==, 50);
}

static GBytes *export_as(NsExporter *exporter, const char *path, GPtrArray *warnings)
{
    g_autoptr(GError) error = NULL;
    GBytes *bytes = ns_exporter_encode_target(exporter, &(NsTarget){.path = (char *)path}, warnings, &error);
    g_assert_no_error(error);
    return bytes;
}

static void test_exported(void)
{
    g_autoptr(NsDocument) document = open_text(DUMMIES);
    NsBakeOptions options = {0};
    g_autoptr(NsExporter) exporter = ns_exporter_new(ns_document_get_level(document), &options);
    g_autoptr(GBytes) bytes = export_as(exporter, "a.navmesh", NULL);
    g_autoptr(NavAsset) asset = NULL;
    g_assert_cmpint(
        nav_asset_read(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), NULL, &asset, NULL), ==,
        NAV_OK);
    const NavItem *porch = nav_asset_find_item(asset, NAV_ITEM_OBJECT, "Porch");
    assert_near(porch->position, ns_vec3(3, 0, 1), 0);
    g_assert_cmpstr(nav_item_property(porch, "kind")->text, ==, "dummy");
    g_assert_cmpfloat(nav_item_property(porch, "range")->number, ==, 7);
    g_assert_cmpstr(nav_item_property(porch, "circuit")->text, ==, "Hall");
    g_assert_cmpstr(nav_item_property(porch, "aim")->text, ==, "[0, 1, 0]");

    for (const char *const *path = (const char *[]){"a.json", "a.glb", "a.tscn", NULL}; *path; path++) {
        g_autoptr(GBytes) other = export_as(exporter, *path, NULL);
        g_assert_nonnull(memmem(g_bytes_get_data(other, NULL), g_bytes_get_size(other), "seen_by", 7));
    }
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_bytes_unref(export_as(exporter, "a.obj", warnings));
    g_assert_cmpstr(warnings->pdata[warnings->len - 1], ==, "the format holds no dummy: \"Porch\", \"Hall\"");
}

static void test_carves(void)
{
    g_autoptr(NsDocument) document = open_text(DUMMIES);
    const NsLevel *level = ns_document_get_level(document);
    g_autoptr(NavMesh) baked = ns_level_bake(level, 0, &(NsBakeOptions){0}, NULL);
    g_autoptr(NavCarver) carver = NULL;
    g_assert_cmpint(nav_carver_create(NULL, &carver, NULL), ==, NAV_OK);
    g_autoptr(NavMesh) carved = ns_level_carve(carver, NULL, level, baked, NULL);
    g_assert_cmpfloat(nav_mesh_area(carved), <, nav_mesh_area(baked) - 2);

    g_autoptr(NsLevel) without = ns_level_copy(level);
    ns_level_remove_object(without, find_named(document, "Porch")->id);
    ns_level_remove_object(without, find_named(document, "Hall")->id);
    g_autoptr(NavMesh) healed = ns_level_carve(carver, level, without, baked, NULL);
    g_assert_cmpfloat_with_epsilon(nav_mesh_area(healed), nav_mesh_area(baked), 1e-6);
}

static void check_tool(const NsKind *kind)
{
    gboolean is_line = ns_kind_allows(kind, NS_SHAPE_LINE);
    g_assert_true(kind->tool.hint || !(is_line || ns_kind_allows(kind, NS_SHAPE_POINT)));
    g_assert_true(!is_line || (kind->tool.second_hint && kind->tool.step_name));
    g_assert_nonnull(kind->tool.shortcut);
    guint uses = 0;
    for (guint i = 0; ns_tool_get_info(i); i++)
        uses += g_str_equal(ns_tool_get_info(i)->shortcut, kind->tool.shortcut);
    g_assert_cmpuint(uses, ==, 1);
}

/* What a slip in a new kind's declarations would break. */
static void test_declarations_are_sound(void)
{
    ns_foreach_kind (kind) {
        g_assert_true(kind->key && kind->label && kind->noun && kind->shapes &&
                      (kind->icon || kind->is_geometry));
        g_assert_true(ns_kind_find_by_section(kind->section) == kind);
        if (kind->tool.label)
            check_tool(kind);
        ns_foreach_property (property, kind) {
            g_assert_true(ns_kind_find_property(kind, property->key) == property);
            g_assert_true(property->type != NS_VALUE_ITEM ||
                          ns_kind_get_index(property->target) <= ns_kind_get_index(kind));
            g_assert_cmpuint(property->offset, <, offsetof(NsObject, payload) + kind->payload_size);
            g_assert_cmpfloat(ns_property_get_range(property).max, >, ns_property_get_range(property).min);
            g_assert_true(
                ns_property_check(property, value_of(ns_kind_get_defaults(kind), property->key), NULL));
        }
    }
}

static void test_agents_match_navcore(void)
{
    for (const NavField *field = nav_agent_fields(); field->key; field++) {
        const NsProperty *property = ns_kind_find_property(&ns_kind_agent, field->key);
        g_assert_true(property || g_str_equal(field->key, "costs"));
        if (!property || field->type == NAV_FIELD_ID || field->type == NAV_FIELD_POINT)
            continue;
        g_assert_cmpuint(property->offset, ==,
                         offsetof(NsObject, payload) + offsetof(NsAgentValues, settings) + field->offset);
        g_assert_cmpfloat(ns_property_get_range(property).min, >=, field->min);
        g_assert_cmpfloat(ns_property_get_range(property).max, <=, field->max);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/kinds/saved-and-loaded", test_saved_and_loaded);
    g_test_add_func("/kinds/edited", test_edited);
    g_test_add_func("/kinds/placed-and-picked", test_placed_and_picked);
    g_test_add_func("/kinds/drawn", test_drawn);
    g_test_add_func("/kinds/listed", test_listed);
    g_test_add_func("/kinds/schema", test_in_the_schema);
    g_test_add_func("/kinds/exported", test_exported);
    g_test_add_func("/kinds/carves", test_carves);
    g_test_add_func("/kinds/declarations", test_declarations_are_sound);
    g_test_add_func("/kinds/agents-match-navcore", test_agents_match_navcore);
    return g_test_run();
}
