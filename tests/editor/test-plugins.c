/* The host's functions, as a plugin calls them. The installation's tests load plugins from files. */
#include "export/exporter.h"
#include "exporting.h"
#include "model/kinds/route.h"
#include "plugin/command.h"
#include "plugin/drawing.h"
#include "plugin/host.h"
#include "support.h"

#define V ns_vec3
#define YARD                                                                                                 \
    LEVEL(                                                                                                   \
        "'areas': [{'name': 'Mud', 'cost': 3}], 'groups': [{'name': 'Props'}], 'objects': [" FLOOR           \
        ", {'name': 'Crate', 'parent': 'Props', 'shape': 'box', 'position': [4, 1, 0], 'size': [2, 2, 2], "  \
        "'mine': 7, 'properties': {'hp': 5, 'loot': 'gold'}}, {'name': 'Rug', 'shape': 'mesh', 'file': "     \
        "'rug.obj'}], 'routes': [{'name': 'Round', 'points': [[1, 0, 2], [3, 0, 4]]}], 'agents': [{'name': " \
        "'Guard', 'position': [0, 0, 0], 'route': 'Round'}], 'checks': [{'name': 'Near', 'from': [0, 0, "    \
        "0], "                                                                                               \
        "'to': [1, 0, 0]}]")

static const NavsmithHost *host;
static NsPlugin plugin;
static const char *cause; /* for the next call to fail with, or NULL */

static NavsmithItem find(NavsmithScene *scene, const char *name)
{
    for (size_t i = 0; i < host->item_count(scene); i++)
        if (g_str_equal(host->item_text(scene, host->item_at(scene, i), "name"), name))
            return host->item_at(scene, i);
    return 0;
}

static void read_items(NavsmithScene *scene)
{
    NavsmithItem crate = find(scene, "Crate");
    double numbers[5] = {0};
    g_assert_cmpstr(host->item_section(scene, find(scene, "Props")), ==, "groups");
    g_assert_cmpstr(host->item_text(scene, crate, "area"), ==, "Walkable");
    g_assert_cmpstr(host->item_text(scene, crate, "properties.loot"), ==, "gold");
    g_assert_cmpstr(host->item_text(scene, find(scene, "Rug"), "file"), ==, "rug.obj");
    g_assert_null(host->item_text(scene, crate, "size"));
    g_assert_null(host->item_json(scene, host->item_at(scene, host->item_count(scene))));
    assert_contains(host->item_json(scene, crate), "\"parent\": \"Props\"");
    g_assert_cmpuint(host->item_numbers(scene, crate, "static", numbers, 1), ==, 1);
    g_assert_cmpfloat(numbers[0], ==, 1);
    g_assert_cmpuint(host->item_numbers(scene, find(scene, "Round"), "points", numbers, 4), ==, 6);
    g_assert_true(numbers[2] == 2 && numbers[3] == 3 && numbers[4] == 0);

    NavVec3 corners[4] = {0}, position, normal;
    g_assert_cmpuint(host->item_triangles(scene, crate, corners, 1), ==, 12);
    g_assert_true(fabs(corners[2].x - 4) == 1 && corners[3].x == 0);
    g_assert_cmpuint(host->raycast(scene, V(0, 1, 0), V(2.9, 1, 0), NULL, NULL), ==, 0);
    g_assert_cmpuint(host->raycast(scene, V(0, 1, 0), V(9, 1, 0), &position, &normal), ==, crate);
    assert_near(position, V(3, 1, 0), 1e-9);
    assert_near(normal, V(-1, 0, 0), 1e-9);
    g_assert_true(nav_asset_mesh(host->asset(scene), 0) == host->mesh(scene));
    g_assert_cmpstr(nav_asset_area(host->asset(scene), 4)->name, ==, "Mud");
}

static void fail_if_asked(NavsmithScene *scene)
{
    if (cause)
        host->fail(scene, cause);
    g_assert_true(host->is_over(scene) == (cause != NULL));
}

static void export(NavsmithScene *scene, NavsmithOutput *output, void *user)
{
    read_items(scene);
    host->write(output, user, strlen(user));
    host->warn(output, "no ladders");
    fail_if_asked(scene);
}

static void validate(NavsmithScene *scene, NavsmithReport *report, G_GNUC_UNUSED void *user)
{
    host->add_problem(report, NAVSMITH_WARNING, find(scene, "Near"), V(0, 0, 0), "Too easy");
    host->add_problem(report, NAVSMITH_ERROR, 0, V(0, 0, 0), "100%s wrong");
    fail_if_asked(scene);
}

static void draw(NavsmithScene *scene, NavsmithCanvas *canvas, G_GNUC_UNUSED void *user)
{
    host->draw_line(canvas, V(0, 0, 0), V(1, 0, 0), 0xff0000ff, 2);
    host->draw_line(canvas, V(0, 0, 0), V(NAN, 0, 0), 0xff0000ff, 2);
    host->draw_label(canvas, V(0, 0, 0), "two\nlines");
    fail_if_asked(scene);
}

/* With a section it adds under the item, with only JSON it changes the item, and with neither it removes it.
 */
typedef struct Change {
    const char *item, *section, *json;
} Change;

static const Change *changes;

static void edit(NavsmithScene *scene, NavsmithEdit *draft, G_GNUC_UNUSED void *user)
{
    for (const Change *change = changes; change->item; change++) {
        g_autofree char *json = g_strdelimit(g_strdup(change->json ? change->json : ""), "'", '"');
        if (change->section)
            host->add_item(draft, change->section, find(scene, change->item), json);
        else if (change->json)
            host->change_item(draft, find(scene, change->item), json);
        else
            host->remove_item(draft, find(scene, change->item));
    }
    if (host->item_is_selected(scene, find(scene, "Crate")))
        host->tell(draft, "The crate is selected");
}

static void start(const NavsmithHost *given, NavsmithRegistry *registry)
{
    host = given;
    host->add_command(registry, "Change", edit, NULL);
    host->add_overlay(registry, "Lines", draw, NULL);
    host->add_exporter(registry, "mine", "Mine", export, (void *)"contents");
    host->add_validator(registry, "my_rule", validate, NULL);
}

static NsDocument *open_yard(void)
{
    cause = NULL;
    write_file("rug.obj", "v 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3\n");
    return open_text(YARD);
}

static void keep_result(G_GNUC_UNUSED GObject *source, GAsyncResult *result, gpointer kept)
{
    *(GAsyncResult **)kept = g_object_ref(result);
}

/* Gives the message or the error. */
static char *run_command(NsDocument *document, const Change *list, gboolean edits_meanwhile)
{
    g_autoptr(NsLiveBake) bake = ns_live_bake_new(document, FALSE);
    g_autoptr(GAsyncResult) result = NULL;
    g_autoptr(GError) error = NULL;
    changes = list;
    ns_plugin_command_run_async(plugin.features->pdata[0], bake, NULL, keep_result, (gpointer)&result);
    if (edits_meanwhile)
        move_object(document, "Crate", V(5, 1, 0));
    wait_until(result);
    char *message = ns_plugin_command_run_finish(document, result, &error);
    return message ? message : g_strdup(error->message);
}

/* A plugin that was built long ago finds each function by its place in the table. */
static void test_table_keeps_its_order(void)
{
#define AT(name) offsetof(NavsmithHost, name)
    const size_t offsets[] = {
        AT(size),      AT(add_exporter), AT(add_validator), AT(add_command),    AT(add_overlay),
        AT(refuse),    AT(fail),         AT(is_over),       AT(mesh),           AT(asset),
        AT(raycast),   AT(item_count),   AT(item_at),       AT(item_section),   AT(item_is_selected),
        AT(item_text), AT(item_numbers), AT(item_json),     AT(item_triangles), AT(write),
        AT(warn),      AT(add_problem),  AT(add_item),      AT(change_item),    AT(remove_item),
        AT(tell),      AT(draw_line),    AT(draw_triangle), AT(draw_label),
    };
    g_assert_cmpuint(host->size, ==, G_N_ELEMENTS(offsets) * sizeof(void *));
    for (gsize i = 0; i < G_N_ELEMENTS(offsets); i++)
        g_assert_cmpuint(offsets[i], ==, i * sizeof(void *));
}

static void test_exporter(void)
{
    g_autoptr(NsDocument) document = open_yard();
    g_autoptr(NsExporter) exporter = ns_exporter_new(ns_document_get_level(document), &(NsBakeOptions){0});
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes =
        ns_exporter_encode(exporter, ns_export_find_format("a.MINE", NULL), 0, NULL, warnings, NULL);
    g_assert_cmpmem(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), "contents", 8);
    g_assert_cmpstr(warnings->pdata[0], ==, "no ladders");
    cause = "too large";
    g_assert_false(export_document(document, test_path("b.mine"), &error));
    assert_contains(error->message, "“Test” failed: too large");
    g_assert_false(g_file_test(test_path("b.mine"), G_FILE_TEST_EXISTS));
}

static void test_validator(void)
{
    g_autoptr(NsDocument) document = open_yard();
    const NsLevel *level = ns_document_get_level(document);
    g_autoptr(NsReport) report = ns_report_new(level, 0, NULL, NULL, &(NsBakeOptions){0}, NULL);
    g_assert_true(report->problems->len == 3 && report->error_count == 1);
    const NsProblem *first = report->problems->pdata[0];
    g_assert_cmpstr(first->message, ==, "100%s wrong");
    g_assert_cmpstr(ns_problem_get_key(first), ==, "my_rule");
    g_assert_cmpint(ns_report_find_check(report, find_named(document, "Near")->id)->kind, ==,
                    NS_PROBLEM_NONE);
    cause = "no rules file";
    g_autoptr(NsReport) failed = ns_report_new(level, 0, NULL, NULL, &(NsBakeOptions){0}, NULL);
    g_assert_true(failed->problems->len == 2 && failed->error_count == 1);
    assert_contains(((NsProblem *)failed->problems->pdata[0])->message, "no rules file");
}

static void test_an_asset_is_not_validated(void)
{
    g_autoptr(NsDocument) document = open_yard();
    g_assert_true(export_document(document, test_path("a.navmesh"), NULL));
    g_autoptr(NsDocument) asset = ns_document_open(test_path("a.navmesh"), NULL, NULL);
    g_autoptr(NsReport) report =
        ns_report_new(ns_document_get_level(asset), 0, NULL, NULL, &(NsBakeOptions){0}, NULL);
    g_assert_cmpuint(report->problems->len, ==, 0);
}

static void test_overlay(void)
{
    g_autoptr(NsDocument) document = open_yard();
    g_autoptr(NsDrawing) drawing = ns_drawing_new();
    for (int i = 0; i < 2; i++) {
        gboolean is_drawn = ns_drawing_add_overlay(drawing, plugin.features->pdata[1],
                                                   ns_document_get_level(document), 0, NULL, NULL, NULL);
        g_assert_true(is_drawn == !cause && drawing->figures->len == 1 && drawing->captions->len == 1);
        cause = "lost";
    }
    g_assert_cmpstr(g_array_index(drawing->captions, NsCaption, 0).text, ==, "two\\nlines");
}

static void test_command_is_one_step(void)
{
    g_autoptr(NsDocument) document = open_yard();
    g_autofree char *before = encode_level(document);
    select_named(document, "Crate");
    const Change list[] = {
        {"Props", "agents", "{'name': 'Guard', 'position': [1, 0, 1], 'route': 'Round', 'avoid': ['Mud']}"},
        {"Crate", NULL, "{'area': 'Mud', 'size': null, 'properties': {'hp': null, 'open': true}}"},
        {"Rug", NULL, "{'name': 'Floor'}"},
        {NULL},
    };
    g_autofree char *message = run_command(document, list, FALSE);
    g_assert_cmpstr(message, ==, "The crate is selected");
    g_assert_cmpuint(find_named(document, "Floor 2")->instance_count, ==, 1);
    g_autoptr(NsDocument) reopened = save_and_reopen(document);
    g_autofree char *text = read_file(ns_document_get_path(reopened));
    assert_contains(text, "\"size\": [1, 1, 1], \"area\": \"Mud\", \"properties\": {\"loot\": \"gold\", "
                          "\"open\": true}, \"mine\": 7}");
    g_assert_cmpuint(ns_object_get_route(find_named(reopened, "Guard 2")), ==,
                     find_named(reopened, "Round")->id);
    g_assert_cmpuint(find_named(reopened, "Guard 2")->parent, ==, find_named(reopened, "Props")->id);

    g_free(run_command(document, (Change[]){{.item = "Props"}, {.item = "Crate"}, {.item = "Round"}, {NULL}},
                       FALSE));
    g_assert_cmpuint(ns_level_get_object_count(ns_document_get_level(document)), ==, 4);
    g_assert_cmpuint(ns_object_get_route(find_named(document, "Guard")), ==, 0);
    g_assert_cmpstr(ns_document_get_undo_name(document), ==, "Change");
    ns_document_undo(document);
    ns_document_undo(document);
    g_autofree char *after = encode_level(document);
    g_assert_cmpstr(after, ==, before);
}

static void test_bad_command_changes_nothing(void)
{
    static const struct {
        Change change;
        const char *error;
    } cases[] = {
        {{"", "lamps", "{}"}, "no section \"lamps\""},
        {{"", "groups", "{"}, "add_item:1:"},
        {{"", "groups", "[]"}, "add_item"},
        {{"", "objects", "{'shape': 'box', 'size': [1, 0, 1]}"}, "\"size\""},
        {{"", "objects", "{'shape': 'box', 'sise': 1}"}, "\"sise\""},
        {{"", "objects", "{'shape': 'mesh', 'file': 'rug.obj'}"}, "cannot place a mesh"},
        {{"Round", "objects", "{'shape': 'box'}"}, "cannot hold"},
        {{"Crate", NULL, "{'area': 'Lava'}"}, "Lava"},
        {{"Crate", NULL, "{'shape': 'ramp'}"}, "cannot be changed"},
        {{"", NULL, "{}"}, "no such item"},
    };
    g_autoptr(NsDocument) document = open_yard();
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *error =
            run_command(document, (Change[]){{.item = "Guard"}, cases[i].change, {NULL}}, FALSE);
        assert_contains(error, cases[i].error);
        g_assert_null(ns_document_get_undo_name(document));
    }
    g_autofree char *error = run_command(document, (Change[]){{.item = "Guard"}, {NULL}}, TRUE);
    assert_contains(error, "was edited while");
    g_assert_cmpstr(ns_document_get_undo_name(document), ==, "Move");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    plugin.features = g_ptr_array_new_with_free_func(ns_feature_free);
    g_assert_true(ns_plugin_start(&plugin, &(NavsmithPlugin){.name = "Test", .start = start}, NULL));
    g_test_add_func("/plugins/table-keeps-its-order", test_table_keeps_its_order);
    g_test_add_func("/plugins/exporter", test_exporter);
    g_test_add_func("/plugins/validator", test_validator);
    g_test_add_func("/plugins/an-asset-is-not-validated", test_an_asset_is_not_validated);
    g_test_add_func("/plugins/overlay", test_overlay);
    g_test_add_func("/plugins/command-is-one-step", test_command_is_one_step);
    g_test_add_func("/plugins/bad-command-changes-nothing", test_bad_command_changes_nothing);
    return g_test_run();
}
