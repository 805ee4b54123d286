#include "plugin/plugins.h"

#include <glib/gi18n.h>

#include "base/escape.h"
#include "base/files.h"
#include "platform/platform.h"
#include "plugin/host.h"

static GPtrArray *get_plugins(void)
{
    static GPtrArray *plugins;
    if (!plugins)
        plugins = g_ptr_array_new();
    return plugins;
}

GStrv ns_plugins_get_folders(void)
{
    g_autoptr(GStrvBuilder) folders = g_strv_builder_new();
    /* A relative XDG_DATA_HOME or HOME would lead to wherever the program was started. */
    g_autofree char *users = g_build_filename(g_get_user_data_dir(), "navsmith", "plugins", NULL);
    if (g_path_is_absolute(users))
        g_strv_builder_add(folders, users);
    /* From the program, so that an installation can be moved, and a build does not load another's plugins. */
    g_autofree char *systems = ns_path_get_installed(NS_PLUGIN_DIR);
    g_strv_builder_add(folders, systems);
    return g_strv_builder_end(folders);
}

/* Takes over `path`. */
static NsPlugin *add_plugin(char *path)
{
    NsPlugin *plugin = g_new(NsPlugin, 1);
    g_autofree char *name = g_filename_display_basename(path);
    *plugin = (NsPlugin){path, ns_escape_line(name), NULL, g_ptr_array_new_with_free_func(ns_feature_free)};
    g_ptr_array_add(get_plugins(), plugin);
    return plugin;
}

static void load(NsPlugin *plugin)
{
    g_autoptr(GError) error = NULL;
    const NavsmithPlugin *entry = ns_module_open(plugin->path, &error);
    if (!entry || !ns_plugin_start(plugin, entry, &error))
        plugin->failure = ns_escape_line(error->message);
}

static gboolean is_hidden(const char *name)
{
    for (guint i = 0; i < get_plugins()->len; i++) {
        g_autofree char *other = g_path_get_basename(((NsPlugin *)get_plugins()->pdata[i])->path);
        if (g_str_equal(name, other))
            return TRUE;
    }
    return FALSE;
}

static int compare_names(gconstpointer a, gconstpointer b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static void load_folder(const char *folder)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GDir) entries = g_dir_open(folder, 0, &error);
    if (!entries) {
        if (!g_error_matches(error, G_FILE_ERROR, G_FILE_ERROR_NOENT) &&
            g_file_test(folder, G_FILE_TEST_EXISTS))
            add_plugin(g_strdup(folder))->failure = ns_escape_line(error->message);
        return;
    }
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(entries));)
        if (name[0] != '.' && ns_path_has_one_of(name, ns_os_get_library_extensions()) && !is_hidden(name))
            g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, compare_names);
    for (guint i = 0; i < names->len; i++)
        load(add_plugin(g_build_filename(folder, names->pdata[i], NULL)));
}

void ns_plugins_load(void)
{
    g_auto(GStrv) folders = ns_plugins_get_folders();
    for (guint i = 0; folders[i]; i++)
        load_folder(folders[i]);
}

const GPtrArray *ns_plugins_get_all(void)
{
    return get_plugins();
}

GPtrArray *ns_plugins_list_features(NsFeatureKind kind)
{
    GPtrArray *found = g_ptr_array_new();
    for (guint i = 0; i < get_plugins()->len; i++) {
        const GPtrArray *features = ((NsPlugin *)get_plugins()->pdata[i])->features;
        for (guint k = 0; k < features->len; k++)
            if (((NsFeature *)features->pdata[k])->kind == kind)
                g_ptr_array_add(found, features->pdata[k]);
    }
    return found;
}

char *ns_plugin_describe(const NsPlugin *plugin)
{
    if (plugin->failure)
        return g_strdup_printf(_("Skipped: %s"), plugin->failure);
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < plugin->features->len; i++) {
        const NsFeature *feature = plugin->features->pdata[i];
        g_string_append(list, i > 0 ? ", " : "");
        if (feature->key)
            g_string_append_printf(
                list, feature->kind == NS_FEATURE_EXPORTER ? _("the .%s export") : _("the validator %s"),
                feature->key);
        else
            g_string_append_printf(
                list, feature->kind == NS_FEATURE_COMMAND ? _("the command “%s”") : _("the overlay “%s”"),
                feature->label);
    }
    return list->len > 0 ? g_strdup_printf(_("Adds %s"), list->str) : g_strdup(_("Adds nothing"));
}

const char *ns_feature_kind_get_key(NsFeatureKind kind)
{
    static const char *const keys[] = {"exporter", "validator", "command", "overlay"};
    return keys[kind];
}
