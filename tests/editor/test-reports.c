/* What a build server gets: the formats of `check`, and the map. */
#include "command.h"
#include "file/json.h"

#define ODD_JSON "</text><b>&amp; \\\"x\\u0027\\n\\u0001]]>"
#define ODD "</text><b>&amp; \"x'\n\x01]]>"
#define ODD_IN_XML "</text><b>&amp; \"x'\n\\u0001]]>"
#define ODD_ON_A_LINE "</text><b>&amp; \"x'\\n\\u0001]]>"
#define NAMED "'name': '" ODD_JSON "'"

static void write_levels(void)
{
    write_file(
        "good.navlevel",
        LEVEL("'objects': [" FLOOR "], 'checks': [{'name': 'Across', 'from': [0, 0, 0], 'to': [5, 0, 0]}]"));
    write_file("pit.navlevel",
               LEVEL("'objects': [" FLOOR
                     ", {'shape': 'box', 'size': [4, 4, 4]}], 'agents': [{'position': [0, 2, 0]}],"
                     "'agent_types': [{'name': 'Humanoid', 'drop_height': 3}]"));
    write_file(
        "a<&>.navlevel",
        LEVEL("'agent_types': [{" NAMED "}], 'areas': [{" NAMED ", 'color': '#123456'}],"
              "'objects': [{'shape': 'box', 'position': [0, -0.5, 0], 'size': [20, 1, 20], 'area': '" ODD_JSON
              "'}],"
              "'links': [{" NAMED ", 'start': [0, 0, 0], 'end': [14, 0, 0]}],"
              "'routes': [{" NAMED ", 'points': [[-5, 0, 0], [-5, 0, 5]]}, {'points': [[1, 0, 1]]}],"
              "'obstacles': [{" NAMED ", 'shape': 'box', 'position': [5, 0, 5]}], 'agents': [{" NAMED "}],"
              "'checks': [{" NAMED ", 'from': [0, 0, 0], 'to': [5, 0, 0], 'max_length': 4}]"));
}

static void note_element(G_GNUC_UNUSED GMarkupParseContext *context, const char *name, const char **keys,
                         const char **values, gpointer outline, G_GNUC_UNUSED GError **error)
{
    g_string_append_printf(outline, "{%s}", name);
    for (; *keys; keys++, values++)
        g_string_append_printf(outline, " %s=%s", *keys, *values);
}

static void note_text(G_GNUC_UNUSED GMarkupParseContext *context, const char *text, gsize length,
                      gpointer outline, G_GNUC_UNUSED GError **error)
{
    g_string_append_len(outline, text, (gssize)length);
}

/* As a reader sees it: "{element} key=value", and then its text. */
static char *parse_xml(const char *text)
{
    /* GLib's parser lets these through, and XML forbids them. */
    g_assert_null(strchr(text, '\x01'));
    g_assert_null(strstr(text, "&#1;"));
    g_assert_null(strstr(text, "]]>"));
    static const GMarkupParser parser = {.start_element = note_element, .text = note_text};
    GString *outline = g_string_new(NULL);
    g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&parser, 0, outline, NULL);
    g_autoptr(GError) error = NULL;
    if (g_markup_parse_context_parse(context, text, -1, &error))
        g_markup_parse_context_end_parse(context, &error);
    g_assert_no_error(error);
    g_assert_null(strstr(outline->str, "{b}"));
    return g_string_free(outline, FALSE);
}

static void test_status(void)
{
    write_levels();
    g_free(run_command("check good.navlevel pit.navlevel", 0));
    g_free(run_command("check good.navlevel pit.navlevel --strict", 1));
    g_free(run_command("check good.navlevel --radius 11", 1));
    g_free(run_command("check good.navlevel --format yaml", 2));
    g_free(run_command("check good.navlevel --format junit --json", 2));
    g_autofree char *text = run_command("check missing.navlevel good.navlevel", 2);
    g_assert_cmpstr(text, ==, "good.navlevel: 0 errors, 0 warnings; 1 of 1 check passed\n");
}

static void test_text(void)
{
    write_levels();
    g_autofree char *text = run_command("check a<&>.navlevel", 1);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_assert_cmpuint(g_strv_length(lines), ==, 4);
    assert_contains(lines[0], "a<&>.navlevel: error: Check “" ODD_ON_A_LINE "”");
    assert_contains(lines[1], "(at 14,0,0) [link_unattached]");
}

static void test_json(void)
{
    write_levels();
    g_autofree char *text = run_command("check a<&>.navlevel missing.navlevel pit.navlevel --json", 2);
    g_autoptr(json_t) json = ns_json_parse(text, "output", NULL);
    const char *item, *kind, *severity, *level, *unreadable;
    int errors;
    g_assert_cmpint(json_unpack(json, "{s[{ss} {} {ss ss ss} !] s[{si} {ss} {} !]}", "problems", "item",
                                &item, "kind", &kind, "severity", &severity, "level", &level, "levels",
                                "errors", &errors, "unreadable", &unreadable),
                    ==, 0);
    g_assert_cmpstr(item, ==, ODD);
    g_assert_cmpstr(kind, ==, "trap");
    g_assert_cmpstr(severity, ==, "warning");
    g_assert_cmpstr(level, ==, "pit.navlevel");
    g_assert_cmpint(errors, ==, 2);
    assert_contains(unreadable, "missing.navlevel");
}

static void test_junit(void)
{
    write_levels();
    g_autofree char *text =
        run_command("check good.navlevel a<&>.navlevel pit.navlevel missing.navlevel --format junit", 2);
    g_autofree char *outline = parse_xml(text);
    assert_contains(outline, "name=good.navlevel tests=2 failures=0 errors=0");
    assert_contains(outline, "name=check: Across");
    assert_contains(outline, "name=a<&>.navlevel tests=3 failures=2 errors=0");
    assert_contains(outline, "name=check: " ODD_IN_XML "\n      {failure} type=check_failed");
    assert_contains(outline, "name=pit.navlevel tests=2 failures=0");
    assert_contains(outline, "{system-out}warning: ");
    assert_contains(outline, "name=missing.navlevel tests=1 failures=0 errors=1");
}

/* More agents lack a way up than breaks are sought for, and one a way down. */
static void test_groups(void)
{
    g_autoptr(GString) agents =
        g_string_new("{'name': 'Down', 'position': [0, 3, 0], 'destination': [8, 0, 0]}");
    for (int i = 0; i < 15; i++)
        g_string_append_printf(
            agents, ", {'name': 'Up %d', 'position': [8, 0, %d], 'destination': [0, 3, 0]}", i, i - 7);
    g_autofree char *level = g_strdup_printf(
        LEVEL("'objects': [" FLOOR ", {'shape': 'box', 'position': [0, 1.5, 0], 'size': [4, 3, 4]}, "
              "{'shape': 'box', 'position': [-7, 1, -7], 'size': [4, 2, 4]}], 'agents': [%s], "
              "'checks': [{'name': 'Other', 'from': [8, 0, 8], 'to': [-7, 2, -7]}]"),
        agents->str);
    write_file("many.navlevel", level);
    g_autofree char *text = run_command("check many.navlevel --json", 1);
    g_autoptr(json_t) result = json_loads(text, 0, NULL);
    json_t *groups = json_object_get(result, "groups"), *problems = json_object_get(result, "problems");
    g_assert_cmpuint(json_array_size(groups), ==, 1);
    g_assert_cmpint(json_integer_value(json_object_get(json_array_get(groups, 0), "first")), ==, 0);
    g_assert_cmpint(json_integer_value(json_object_get(json_array_get(groups, 0), "count")), ==, 16);
    g_assert_cmpstr(json_string_value(json_object_get(json_array_get(problems, 16), "item")), ==, "Other");
    g_autofree char *lines = run_command("check many.navlevel", 1);
    assert_contains(
        lines, "many.navlevel: note: The same path is missing: it breaks at a fall of 3 m (16 problems)\n");
}

static char *draw(const char *level)
{
    g_autofree char *arguments = g_strconcat("bake -o map.svg ", level, NULL);
    g_free(run_command(arguments, 0));
    g_autofree char *text = read_file(test_path("map.svg"));
    g_assert_false(g_regex_match_simple("\\b(nan|inf)\\b", text, 0, 0));
    return parse_xml(text);
}

static void test_map(void)
{
    write_levels();
    g_autofree char *outline = draw("a<&>.navlevel");
    assert_contains(outline, "{g} fill=#123456");
    assert_contains(outline, "class=link fill=#20242c stroke=#20242c{title}" ODD_IN_XML);
    assert_contains(outline, "class=route");
    assert_contains(outline, "Link “" ODD_ON_A_LINE "”: No navmesh within 1 m of its end");
    /* The level is 24 by 20 m, on a plan 920 wide, and the loose end is halfway down its right side. */
    assert_contains(outline, "transform=translate(960 467.3){title}Link");
    g_autofree char *fort = draw(NS_SAMPLES_DIR "/fort.navlevel");
    assert_contains(fort, "No problems");
    write_file("void.navlevel", LEVEL("'objects': []"));
    g_autofree char *nothing = draw("void.navlevel");
    assert_contains(nothing, "no geometry");
}

static void test_map_has_a_sheet_for_each_storey(void)
{
    write_file(
        "two.navlevel",
        LEVEL(
            "'objects': [" FLOOR ", {'shape': 'box', 'position': [0, 2.9, 0], 'size': [10, 0.2, 10]}], "
            "'agents': [{'name': 'Below', 'position': [0, 0, 0]}, {'name': 'Above', 'position': [0, 3, 0]}], "
            "'links': [{'name': 'Ladder', 'start': [6, 0, 0], 'end': [4, 3, 0]}]"));
    g_autofree char *outline = draw("two.navlevel");
    g_auto(GStrv) sheets = g_strsplit(outline, "class=sheet", -1);
    g_assert_cmpuint(g_strv_length(sheets), ==, 3);
    assert_contains(sheets[1], "Storey 1, at 0 m");
    assert_contains(sheets[2], "Storey 2, at 3 m");
    for (int i = 1; i <= 2; i++) {
        assert_contains(sheets[i], "{title}Ladder");
        g_assert_cmpint(strstr(sheets[i], "{title}Below") != NULL, ==, i == 1);
        g_assert_cmpint(strstr(sheets[i], "{title}Above") != NULL, ==, i == 2);
    }
    g_autofree char *one = draw("two.navlevel --option storeys=false");
    g_assert_null(strstr(one, "Storey"));
    assert_contains(one, "{title}Below");
    assert_contains(one, "{title}Above");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/reports/status", test_status);
    g_test_add_func("/reports/text", test_text);
    g_test_add_func("/reports/json", test_json);
    g_test_add_func("/reports/junit", test_junit);
    g_test_add_func("/reports/groups", test_groups);
    g_test_add_func("/reports/map", test_map);
    g_test_add_func("/reports/map-has-a-sheet-for-each-storey", test_map_has_a_sheet_for_each_storey);
    return g_test_run();
}
