#include "analysis/reach/chokepoints.h"
#include "base/number.h"
#include "cli/cli.h"
#include "nav/markup.h"

static json_t *to_json(const NsInput *input, const NsChokepoint *chokepoint)
{
    json_t *json =
        json_pack("{so so so s[oo]}", "position", ns_point_to_json(ns_chokepoint_get_middle(chokepoint)),
                  "width", ns_measure_to_json(round(chokepoint->width * 1e3) / 1e3), "share",
                  ns_measure_to_json(round(chokepoint->share * 1e3) / 1e3), "ends",
                  ns_point_to_json(chokepoint->ends[0]), ns_point_to_json(chokepoint->ends[1]));
    if (chokepoint->is_link)
        json_object_set_new(
            json, "link",
            json_pack("{ss ss?}", "kind", ns_link_kind_get_key(chokepoint->link.kind), "name",
                      nav_asset_link_name(input->markup, ns_link_get_named_id(&chokepoint->link))));
    return json;
}

static void print_json(const NsInput *input, const GArray *chokepoints)
{
    json_t *list = json_array();
    for (guint i = 0; i < chokepoints->len; i++)
        json_array_append_new(list, to_json(input, &g_array_index(chokepoints, NsChokepoint, i)));
    ns_print_json(json_pack("{so}", "chokepoints", list));
}

static void print_text(const GArray *chokepoints)
{
    if (chokepoints->len == 0)
        ns_print_line("no chokepoints");
    for (guint i = 0; i < chokepoints->len; i++) {
        const NsChokepoint *chokepoint = &g_array_index(chokepoints, NsChokepoint, i);
        g_autofree char *label = ns_chokepoint_get_label(chokepoint, i);
        g_autofree char *place = ns_place_format(ns_chokepoint_get_middle(chokepoint));
        ns_print_line("%s of routes, at %s", label, place);
    }
}

static NsExitStatus run(const NsCommand *command, char **words, GError **error)
{
    g_auto(GStrv) avoided = NULL;
    const GOptionEntry flags[] = {
        {"avoid", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &avoided,
         "Exclude this area and its links; may be repeated", "AREA"},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(NsArguments) arguments = {0};
    g_auto(NsInput) input = {0};
    if (!ns_arguments_parse(&arguments, command, flags, words, error) ||
        !ns_input_open(&input, &arguments, FALSE, error) ||
        !ns_input_start_query(&input, avoided, NULL, error))
        return NS_EXIT_BAD_INPUT;
    g_autoptr(GArray) chokepoints = ns_find_chokepoints(input.level, input.carved, &input.filter, NULL);
    if (arguments.json)
        print_json(&input, chokepoints);
    else
        print_text(chokepoints);
    return NS_EXIT_DONE;
}

const NsCommand ns_chokepoints_command = {
    "chokepoints",
    "List the narrow places that most routes share",
    "They are ranked by their share of the routes for each metre of width.\n\n"
    "Example:\n  navsmith-cli chokepoints arena.navlevel --json\n",
    run,
};
