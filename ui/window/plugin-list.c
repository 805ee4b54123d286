#include "window/window-private.h"

#include <glib/gi18n.h>

#include "base/escape.h"
#include "plugin/plugins.h"

static AdwActionRow *add_row(AdwPreferencesGroup *group, const char *title, const char *subtitle)
{
    g_autofree char *title_markup = g_markup_escape_text(title, -1);
    g_autofree char *subtitle_markup = g_markup_escape_text(subtitle, -1);
    GtkWidget *row =
        g_object_new(ADW_TYPE_ACTION_ROW, "title", title_markup, "subtitle", subtitle_markup, NULL);
    adw_preferences_group_add(group, row);
    return ADW_ACTION_ROW(row);
}

static void add_plugin(AdwPreferencesGroup *group, const NsPlugin *plugin)
{
    g_autofree char *description = ns_plugin_describe(plugin);
    g_autofree char *path = ns_escape_line(plugin->path);
    g_autofree char *subtitle = g_strconcat(description, "\n", path, NULL);
    GtkWidget *icon =
        gtk_image_new_from_icon_name(plugin->failure ? "dialog-warning-symbolic" : "object-select-symbolic");
    gtk_widget_add_css_class(icon, plugin->failure ? "warning" : "success");
    adw_action_row_add_prefix(add_row(group, plugin->name, subtitle), icon);
}

static AdwPreferencesGroup *make_plugin_group(void)
{
    AdwPreferencesGroup *group = ADW_PREFERENCES_GROUP(adw_preferences_group_new());
    const GPtrArray *plugins = ns_plugins_get_all();
    for (guint i = 0; i < plugins->len; i++)
        add_plugin(group, plugins->pdata[i]);
    if (plugins->len == 0)
        add_row(group, _("No plugins are installed"),
                _("A plugin can add exports, validators, commands and overlays"));
    return group;
}

static AdwPreferencesGroup *make_folder_group(void)
{
    AdwPreferencesGroup *group = g_object_new(
        ADW_TYPE_PREFERENCES_GROUP, "title", _("Folders"), "description",
        _("Plugins are loaded from these when Navsmith starts. Install only those that you trust."), NULL);
    g_auto(GStrv) folders = ns_plugins_get_folders();
    for (guint i = 0; folders[i]; i++) {
        g_autofree char *path = ns_escape_line(folders[i]);
        AdwActionRow *row = add_row(group, path, folders[i + 1] ? _("Your own") : _("The system’s"));
        adw_preferences_row_set_title_selectable(ADW_PREFERENCES_ROW(row), TRUE);
    }
    return group;
}

void ns_window_show_plugins(NsWindow *self)
{
    AdwPreferencesPage *page = ADW_PREFERENCES_PAGE(adw_preferences_page_new());
    adw_preferences_page_add(page, make_plugin_group());
    adw_preferences_page_add(page, make_folder_group());
    AdwPreferencesWindow *window =
        g_object_new(ADW_TYPE_PREFERENCES_WINDOW, "title", _("Plugins"), "transient-for", self,
                     "destroy-with-parent", TRUE, "search-enabled", FALSE, "default-height", 520, NULL);
    adw_preferences_window_add(window, page);
    gtk_window_present(GTK_WINDOW(window));
}
