#include "plugin/plugins.h"
#include "base/error.h"
#include "cli/cli.h"

void ns_cli_load_plugins(gboolean warns)
{
    ns_plugins_load();
    const GPtrArray *plugins = ns_plugins_get_all();
    for (guint i = 0; warns && i < plugins->len; i++) {
        const NsPlugin *plugin = plugins->pdata[i];
        if (plugin->failure)
            ns_print_warning("skipped the plugin %s: %s", plugin->path, plugin->failure);
    }
}

static json_t *plugin_to_json(const NsPlugin *plugin)
{
    json_t *features = json_array();
    for (guint i = 0; i < plugin->features->len; i++) {
        const NsFeature *feature = plugin->features->pdata[i];
        json_array_append_new(features, json_pack("{ss ss}", "kind", ns_feature_kind_get_key(feature->kind),
                                                  "name", feature->key ? feature->key : feature->label));
    }
    return json_pack("{ss so ss? so}", "name", plugin->name, "file", ns_json_string(plugin->path), "skipped",
                     plugin->failure, "adds", features);
}

static void print_json(const GPtrArray *plugins, char **folders)
{
    json_t *plugin_list = json_array(), *folder_list = json_array();
    for (guint i = 0; i < plugins->len; i++)
        json_array_append_new(plugin_list, plugin_to_json(plugins->pdata[i]));
    for (guint i = 0; folders[i]; i++)
        json_array_append_new(folder_list, ns_json_string(folders[i]));
    ns_print_json(json_pack("{si so so}", "interface", NAVSMITH_PLUGIN_VERSION, "folders", folder_list,
                            "plugins", plugin_list));
}

static void print_text(const GPtrArray *plugins, char **folders)
{
    for (guint i = 0; i < plugins->len; i++) {
        const NsPlugin *plugin = plugins->pdata[i];
        g_autofree char *description = ns_plugin_describe(plugin);
        ns_print_line("%s (%s)", plugin->name, plugin->path);
        ns_print_line("  %s", description);
    }
    ns_print_line("%sPlugins are loaded from:", plugins->len > 0 ? "" : "There are none. ");
    for (guint i = 0; folders[i]; i++)
        ns_print_line("  %s", folders[i]);
}

static NsExitStatus run(const NsCommand *command, char **words, GError **error)
{
    gboolean json = FALSE;
    const GOptionEntry flags[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &json, "Print the result as JSON", NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_set_prgname("navsmith-cli plugins");
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_summary(context, command->summary);
    g_option_context_set_description(context, command->epilogue);
    g_option_context_add_main_entries(context, flags, NULL);
    g_auto(GStrv) rest = g_strdupv(words);
    if (!g_option_context_parse_strv(context, &rest, error))
        return NS_EXIT_BAD_INPUT;
    if (rest[1]) {
        ns_error_invalid(error, "plugins takes no input, but was given \"%s\"", rest[1]);
        return NS_EXIT_BAD_INPUT;
    }
    const GPtrArray *plugins = ns_plugins_get_all();
    g_auto(GStrv) folders = ns_plugins_get_folders();
    (json ? print_json : print_text)(plugins, folders);
    for (guint i = 0; i < plugins->len; i++)
        if (((const NsPlugin *)plugins->pdata[i])->failure)
            return NS_EXIT_NO;
    return NS_EXIT_DONE;
}

const NsCommand ns_plugins_command = {
    "plugins",
    "List the plugins, and say why any was skipped",
    "Plugins are loaded from ~/.local/share/navsmith/plugins, then from the installation's own folder.\n"
    "The exit status is 1 if a plugin was skipped.\n",
    run,
};
