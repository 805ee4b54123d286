/* F1. The browser is a shell command that writes down what it was asked to open. */
#include <glib/gstdio.h>

#include "driver.h"
#include "model/shape.h"
#include "window/help.h"

#define YARD LEVEL("'objects': [" FLOOR "], 'agents': [{'name': 'Scout', 'position': [0, 0, 0]}]")

static char *browser, *browser_folder;

static void write_home_file(const char *folder, const char *name, const char *text)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_assert_cmpint(g_mkdir_with_parents(folder, 0700), ==, 0);
    g_assert_true(g_file_set_contents(path, text, -1, NULL));
}

static void install_browser(void)
{
    browser = g_build_filename(g_get_home_dir(), "browser", NULL);
    write_home_file(g_get_home_dir(), "browser",
                    "#!/bin/sh\necho \"$1\" >\"$0.new\" && mv \"$0.new\" \"$0.log\"\n");
    g_assert_cmpint(g_chmod(browser, 0700), ==, 0);
    browser_folder = g_build_filename(g_get_home_dir(), "work", NULL);
    g_assert_cmpint(g_mkdir(browser_folder, 0700), ==, 0);
    g_autofree char *applications = g_build_filename(g_get_user_data_dir(), "applications", NULL);
    g_autofree char *entry = g_strdup_printf(
        "[Desktop Entry]\nType=Application\nName=Browser\nExec=%s %%f\nPath=%s\nMimeType=text/html;\n",
        browser, browser_folder);
    write_home_file(applications, "browser.desktop", entry);
    write_home_file(g_get_user_config_dir(), "mimeapps.list",
                    "[Default Applications]\ntext/html=browser.desktop\n");
}

/* `target` is a page of the manual, with any anchor. */
static void assert_help_opens(const char *target)
{
    g_autofree char *log = g_strconcat(browser, ".log", NULL);
    xdo("key F1");
    wait_until(g_file_test(log, G_FILE_TEST_EXISTS));
    g_autofree char *opened = read_file(log);
    g_assert_cmpint(g_remove(log), ==, 0);
    g_autofree char *redirect = read_file(g_strchomp(opened));
    g_autofree char *expected = g_strdup_printf("url=../%s\"", target);
    assert_contains(redirect, expected);

    g_autofree char *folder = g_path_get_dirname(opened);
    g_auto(GStrv) parts = g_strsplit(target, "#", 2);
    g_autofree char *path = g_build_filename(folder, "..", parts[0], NULL);
    g_autofree char *page = read_file(path);
    g_autofree char *anchor = g_strdup_printf(" id=\"%s", parts[1] ? parts[1] : "");
    assert_contains(page, anchor);
}

static void point_at(const char *type_name)
{
    wait_until(find_widget(type_name, 0));
    Pixel at = pixel_of_widget(find_widget(type_name, 0), 0.5);
    xdo("mousemove %d %d", at.x, at.y);
}

static void test_f1_follows_what_is_in_hand(NsWindow *window)
{
    gtk_widget_activate_action(GTK_WIDGET(window), "win.welcome", NULL);
    settle_rounds(2);
    assert_help_opens("index.html");
    open_level(window, YARD);
    assert_help_opens("guide/editing.html#select-and-move");
    point_at("NsOutliner");
    assert_help_opens("guide/editing.html#organise-the-level");
    point_at("NsNavigationPanel");
    assert_help_opens("reference/settings.html#bake-settings");
    click_label("Areas");
    point_at("NsAreasPanel");
    assert_help_opens("guide/areas.html");
    xdo("key F9");
    point_at("NsProblemsPanel");
    assert_help_opens("reference/problems.html");
    xdo("key j");
    assert_help_opens("guide/links.html#add-a-ladder");

    xdo("mousemove 600 300 key q");
    select_named(document_of(window), "Floor");
    assert_help_opens("guide/blocking-out.html#draw-simple-shapes");
    select_named(document_of(window), "Scout");
    assert_help_opens("guide/agents.html#place-an-agent");
    click_label("Inspector");
    point_at("NsInspector");
    assert_help_opens("reference/settings.html#agent-settings");

    xdo("key F7 q");
    point_at("NsPlayBar");
    assert_help_opens("guide/agents.html#play-the-level");
    xdo("key F8");

    xdo("key ctrl+e");
    wait_until(find_label("No Targets Yet"));
    point_at("NsExportDialog");
    assert_help_opens("guide/exporting.html");
    xdo("key ctrl+shift+d");
    g_assert_null(find_widget("GtkInspectorWindow", 0));

    /* It cannot start without its folder. With no program, the system's real browser would take its place. */
    g_assert_cmpint(g_rmdir(browser_folder), ==, 0);
    xdo("key F1");
    wait_until(find_label("No web browser could be started"));
}

static void assert_has_topic(const char *key, const char *suffix)
{
    g_autofree char *topic = g_strconcat(key, suffix, NULL);
    g_autofree char *path = ns_help_get_path(topic);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        g_error("docs/help-topics.txt has no topic %s", topic);
}

static void test_everything_has_a_topic(void)
{
    for (guint i = 0; ns_tool_get_info(i); i++)
        assert_has_topic(ns_tool_get_info(i)->key, "");
    ns_foreach_kind (kind)
        if (!kind->is_geometry)
            assert_has_topic(kind->key, "");
    for (NsShape shape = 0; shape <= NS_SHAPE_GROUP; shape++)
        assert_has_topic(ns_shape_get_info(shape)->key, "-shape");
}

int main(int argc, char **argv)
{
    driver_init_with_home(&argc, &argv, install_browser);
    driver_add("/help/f1-follows-what-is-in-hand", test_f1_follows_what_is_in_hand);
    g_test_add_func("/help/everything-has-a-topic", test_everything_has_a_topic);
    return g_test_run();
}
