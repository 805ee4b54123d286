/* Each setting of the bake and of an agent has a tooltip, and a row in the manual that agrees with it. */
#include "model/kinds/spawn.h"
#include "model/tooltips.h"
#include "support.h"

/* Its cells, of which the first is empty. */
static GStrv find_row(const char *label)
{
    g_autofree char *page = read_file(NS_DOCS_DIR "/reference/settings.md");
    g_autofree char *start = g_strdup_printf("\n| **%s**", label);
    /* The last, since the grid graph has an Area Mask too. */
    char *row = g_strrstr(page, start);
    if (!row)
        g_error("reference/settings.md has no row for %s", label);
    row[1 + strcspn(row + 1, "\n")] = '\0';
    GStrv cells = g_strsplit(row, "|", -1);
    for (char **cell = cells; *cell; cell++)
        g_strstrip(*cell);
    return cells;
}

/* `key` is NULL for a setting that the file does not hold. */
static void check_setting(const char *label, const char *key, const char *tooltip)
{
    if (!tooltip)
        g_error("%s has no tooltip", label);
    g_auto(GStrv) cells = find_row(label);
    g_assert_cmpuint(g_strv_length(cells), >=, 5);
    if (key) {
        g_autofree char *quoted = g_strdup_printf("`%s`", key);
        assert_contains(cells[1], quoted);
    }
    g_assert_cmpstr(cells[3], !=, "");

    /* After its meaning, a tooltip has the default and the engines' names, a line each. */
    g_autoptr(GString) expected = g_string_new(NULL);
    if (*cells[2])
        g_string_append_printf(expected, "\nDefault: %s", cells[2]);
    if (*cells[4])
        g_string_append_printf(expected, "\n%s", cells[4]);
    g_string_replace(expected, "<br>", "\n", 0);
    g_string_replace(expected, "`", "", 0);
    g_assert_cmpstr(tooltip + strcspn(tooltip, "\n"), ==, expected->str);
}

static void test_bake_settings(void)
{
    for (NsSetting setting = 0; setting < NS_SETTING_COUNT; setting++) {
        g_autofree char *tooltip = ns_setting_get_tooltip(setting);
        check_setting(ns_setting_get_info(setting)->label, ns_setting_get_info(setting)->key, tooltip);
    }
}

static void test_agent_settings(void)
{
    guint count = 0;
    ns_foreach_property (property, &ns_kind_spawn) {
        if (ns_kind_find_property(&ns_kind_object, property->key) == property)
            continue; /* every item has it */
        g_autofree char *tooltip = ns_property_get_tooltip(property);
        check_setting(property->label, property->is_unsaved ? NULL : property->key, tooltip);
        count++;
    }
    g_assert_cmpuint(count, >, 40);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/tooltips/bake-settings", test_bake_settings);
    g_test_add_func("/tooltips/agent-settings", test_agent_settings);
    return g_test_run();
}
