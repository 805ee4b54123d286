#include "base/error.h"
#include "base/number.h"
#include "cli/cli.h"

char *ns_setting_get_flag(NsSetting setting)
{
    return g_strdelimit(g_strdup(ns_setting_get_info(setting)->key), "_", '-');
}

/* Values are taken as file names, which GLib passes on unconverted. `texts` keeps the strings alive. */
static void add_setting_flags(GOptionContext *context, NsArguments *arguments, GPtrArray *texts)
{
    NavSettings defaults = nav_settings_defaults();
    for (NsSetting setting = 0; setting < NS_SETTING_COUNT; setting++) {
        const NsSettingInfo *info = ns_setting_get_info(setting);
        char *flag = ns_setting_get_flag(setting);
        char *help = g_strdup_printf("%s (%s; the level's, or %s)", info->description, info->unit,
                                     info->follows_radius
                                         ? "set by the radius"
                                         : ns_number_format(ns_settings_get(&defaults, setting)).text);
        g_ptr_array_add(texts, flag);
        g_ptr_array_add(texts, help);
        GOptionEntry entries[] = {
            {flag, 0, 0, G_OPTION_ARG_FILENAME, &arguments->settings[setting], help, "N"},
            G_OPTION_ENTRY_NULL};
        g_option_context_add_main_entries(context, entries, NULL);
    }
}

gboolean ns_arguments_parse(NsArguments *arguments, const NsCommand *command, const GOptionEntry *own_flags,
                            char **words, GError **error)
{
    g_auto(GStrv) inputs = NULL;
    const GOptionEntry shared_flags[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &arguments->json, "Print the result as JSON", NULL},
        {"threads", 0, 0, G_OPTION_ARG_FILENAME, &arguments->threads,
         "Bake on this many threads (default: one for each processor)", "N"},
        {"agent-type", 0, 0, G_OPTION_ARG_FILENAME, &arguments->agent_type,
         "Use this agent type (default: the first)", "NAME"},
        {"scale", 0, 0, G_OPTION_ARG_FILENAME, &arguments->scale, "Scale a mesh file by this much", "N"},
        {"up", 0, 0, G_OPTION_ARG_FILENAME, &arguments->up, "A mesh file's up axis (default: the file's)",
         "y|z"},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &inputs, NULL,
         arguments->takes_many ? "INPUT…" : "INPUT"},
        G_OPTION_ENTRY_NULL,
    };
    g_autofree char *program = g_strconcat("navsmith-cli ", command->name, NULL);
    g_set_prgname(program);
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_summary(context, command->summary);
    g_option_context_set_description(context, command->epilogue);
    g_option_context_add_main_entries(context, own_flags, NULL);
    g_option_context_add_main_entries(context, shared_flags, NULL);
    add_setting_flags(context, arguments, texts);

    g_auto(GStrv) rest = g_strdupv(words);
    g_autoptr(GError) cause = NULL;
    if (!g_option_context_parse_strv(context, &rest, &cause))
        return ns_error_invalid(error, "%s; see '%s --help'", cause->message, program);
    if (!inputs)
        return ns_error_invalid(error, "%s needs an input file; see '%s --help'", command->name, program);
    if (inputs[1] && !arguments->takes_many)
        return ns_error_invalid(error, "%s takes one input file, and \"%s\" is a second", command->name,
                                inputs[1]);
    arguments->input = g_strdup(inputs[0]);
    arguments->inputs = g_steal_pointer(&inputs);
    return TRUE;
}

void ns_arguments_clear(NsArguments *arguments)
{
    g_free(arguments->input);
    g_strfreev(arguments->inputs);
    g_free(arguments->threads);
    g_free(arguments->agent_type);
    g_free(arguments->scale);
    g_free(arguments->up);
    for (NsSetting setting = 0; setting < NS_SETTING_COUNT; setting++)
        g_free(arguments->settings[setting]);
}

gboolean ns_parse_point(const char *flag, const char *text, NavVec3 *point, GError **error)
{
    double values[3];
    if (!text)
        return ns_error_invalid(error, "--%s X,Y,Z is missing", flag);
    if (!ns_numbers_parse(text, values, 3))
        return ns_error_invalid(error, "--%s needs three numbers, as in 1.5,0,-2, not \"%s\"", flag, text);
    *point = ns_vec3(values[0], values[1], values[2]);
    return TRUE;
}

gboolean ns_parse_number(const char *flag, const char *text, double *value, GError **error)
{
    return ns_numbers_parse(text, value, 1) ||
           ns_error_invalid(error, "--%s needs a number, as in 0.5, not \"%s\"", flag, text);
}
