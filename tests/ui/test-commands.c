/* Arranging, the tool strip, the command palette and rebinding keys. */
#include "driver.h"
#include "file/preferences.h"
#include "widgets/keymap.h"

#define V ns_vec3
#define YARD                                                                                                 \
    LEVEL("'objects': [" FLOOR                                                                               \
          ", {'name': 'Crate', 'shape': 'box', 'position': [0, 1, 0], 'size': [2, 2, 2]},"                   \
          "{'name': 'Slope', 'shape': 'ramp', 'position': [-6, 1, 6], 'size': [4, 2, 2]}],"                  \
          "'obstacles': [{'name': 'Cart', 'shape': 'box', 'position': [6, 0.5, -6]}]")

static NavVec3 position_of(NsWindow *window, const char *name)
{
    return find_named(document_of(window), name)->position;
}

static guint count_items(NsWindow *window)
{
    return ns_level_get_object_count(ns_document_get_level(document_of(window)));
}

static void assert_tool(NsWindow *window, const char *expected)
{
    g_autofree char *tool = NULL;
    g_object_get(ns_workspace_get_toolbox(ns_window_get_workspace(window)), "tool", &tool, NULL);
    g_assert_cmpstr(tool, ==, expected);
}

static void test_an_array_is_adjusted_in_one_step(NsWindow *window)
{
    open_level(window, YARD);
    click_label("Crate");
    xdo("key ctrl+shift+d 2 Tab 4 Tab");
    assert_near(position_of(window, "Crate 2"), V(4, 1, 0), 0);
    g_assert_cmpuint(count_items(window), ==, 5);

    assert_is_fresh_bake(wait_for_mesh(window), ns_document_get_level(document_of(window)));
    xdo("key shift+Tab 0 Return");
    g_assert_nonnull(find_label("all be in one place"));
    assert_near(position_of(window, "Crate 2"), V(4, 1, 0), 0);
    click_label("Done");
    g_assert_null(find_widget("NsArrayCard", 0));

    NavVec3 top = V(4, 2, 0.5);
    xdo("keydown ctrl");
    drag(1, pixel_of_point(window, top), pixel_of_point(window, V(4, 2, -2.5)));
    xdo("keyup ctrl key ctrl+d");
    assert_near(position_of(window, "Crate 6"), V(4, 1, -6), 0);
    xdo("key ctrl+z ctrl+z ctrl+z");
    g_assert_null(ns_document_get_undo_name(document_of(window)));

    xdo("key ctrl+shift+r");
    g_assert_cmpuint(count_items(window), ==, 9);
    click_label("Cancel");
    g_assert_false(ns_document_get_modified(document_of(window)));
}

static void test_the_palette_and_the_strip(NsWindow *window)
{
    open_level(window, YARD);
    click_label("Slope");
    xdo("key ctrl+k");
    xdo("type mirr");
    g_assert_nonnull(find_label("Ctrl+M"));
    xdo("key Down Down Return");
    g_assert_null(find_widget("NsCommandPalette", 0));
    xdo("key ctrl+m");
    g_assert_cmpfloat(find_named(document_of(window), "Slope")->rotation.y, ==, 180);

    g_assert_null(find_label("Ladder"));
    xdo("key ctrl+k");
    xdo("type link");
    xdo("key Return");
    assert_tool(window, "link");
    click_label("Ladder");
    assert_tool(window, "ladder");
    click_label("Test");
    click_label("Measure");
    assert_tool(window, "ruler");
}

static void assert_names_no_action(GtkWidget *widget)
{
    const char *text =
        GTK_IS_LABEL(widget) ? gtk_label_get_text(GTK_LABEL(widget)) : gtk_widget_get_tooltip_text(widget);
    if (text && (strstr(text, "{win.") || strstr(text, "{Ctrl}")))
        g_error("\"%s\" names no command", text);
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        assert_names_no_action(child);
}

static void test_the_default_keys(NsWindow *window)
{
    const GPtrArray *commands = ns_keymap_get_commands(ns_keymap_get());
    for (guint i = 0; i < commands->len; i++) {
        const NsCommand *command = commands->pdata[i];
        for (char **key = command->keys; command->action && *key; key++)
            if (ns_keymap_find_by_key(ns_keymap_get(), *key, command))
                g_error("%s is the key of \"%s\" and of another command", *key, command->label);
    }
    g_assert_cmpstr(ns_keymap_find(ns_keymap_get(), "win.align-max::y")->label, ==, "Align Maximum: Y");
    g_assert_cmpstr(ns_keymap_find(ns_keymap_get(), "win.show-shadows")->label, ==, "Shadows");
    assert_names_no_action(GTK_WIDGET(window));

    /* With nothing selected, Linear Array leaves its key to GTK. */
    xdo("key ctrl+shift+d");
    g_assert_null(find_widget("GtkInspectorWindow", 0));
}

static void write_keys(GKeyFile *preferences, gpointer user)
{
    g_key_file_set_value(preferences, "Keys", "win.tool::ruler", "1");
    g_key_file_set_value(preferences, "Keys", "win.save", "F12 <Nonsense>");
    g_key_file_set_value(preferences, "Keys", "win.frame", "");
    g_key_file_set_value(preferences, "Keys", "win.bake", "");
}

static void test_stored_keys(NsWindow *window)
{
    open_level(window, YARD);
    g_assert_nonnull(find_label("F: frame"));
    g_assert_true(ns_preferences_edit(write_keys, NULL, NULL));
    ns_keymap_load(ns_keymap_get());
    g_assert_null(find_label(": frame"));
    g_autofree char *text = ns_text_with_keys("Bake ({win.bake}) · {win.tool::box}: box · {win.save}: save");
    g_assert_cmpstr(text, ==, "Bake · Ctrl+S: save");
    xdo("key 1");
    assert_tool(window, "ruler");
    xdo("key shift+F1");
    wait_until(find_label("Conflicts with “Draw a Box”"));
    click_label("Reset All");
    g_assert_null(find_label("Conflicts with"));
    g_autoptr(GKeyFile) preferences = ns_preferences_load();
    g_assert_false(g_key_file_has_key(preferences, "Keys", "win.frame", NULL));
}

static void test_rebinding(NsWindow *window)
{
    open_level(window, YARD);
    xdo("key shift+F1");
    wait_until(find_label("Click a command"));
    click(pixel_of_widget(find_widget_in(find_widget("NsKeysDialog", 0), "GtkSearchEntry"), 0.5));
    xdo("type ungroup");
    click_label("Ungroup");
    xdo("key v");
    g_assert_nonnull(find_label("V is reserved for"));
    xdo("key f");
    g_assert_nonnull(find_label("F is the key of “Frame Selection”"));
    click_label("Reassign");
    xdo("key Escape");
    wait_until(!find_widget("NsKeysDialog", 0));
    g_autoptr(GKeyFile) preferences = ns_preferences_load();
    g_autofree char *stored = g_key_file_get_value(preferences, "Keys", "win.ungroup", NULL);
    g_assert_cmpstr(stored, ==, "f");

    click_label("Crate");
    xdo("key ctrl+g ctrl+shift+g");
    g_assert_cmpuint(count_items(window), ==, 5);
    xdo("key f");
    g_assert_cmpuint(count_items(window), ==, 4);
    click_label("Edit");
    wait_until(find_label("Ungroup"));
    g_assert_cmpstr(gtk_label_get_text(
                        GTK_LABEL(gtk_widget_get_last_child(gtk_widget_get_parent(find_label("Ungroup"))))),
                    ==, "F");
    xdo("key Escape");
}

static void test_warnings_move_no_field(NsWindow *window)
{
    open_level(window, YARD);
    click_label("Crate");
    Pixel field = pixel_of_widget(find_widget("NsNumberEntry", 7), 0.5);
    click_label("Slope");
    click(field);
    xdo("key 9 Return");
    g_assert_cmpfloat(find_named(document_of(window), "Slope")->size.y, ==, 9);
    g_assert_cmpint(pixel_of_widget(find_widget("NsNumberEntry", 7), 0.5).y, ==, field.y);
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);
    driver_add("/commands/an-array-is-adjusted-in-one-step", test_an_array_is_adjusted_in_one_step);
    driver_add("/commands/the-palette-and-the-strip", test_the_palette_and_the_strip);
    driver_add("/commands/the-default-keys", test_the_default_keys);
    driver_add("/commands/stored-keys", test_stored_keys);
    driver_add("/commands/rebinding", test_rebinding);
    driver_add("/commands/warnings-move-no-field", test_warnings_move_no_field);
    return g_test_run();
}
