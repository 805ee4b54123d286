#include "base/error.h"
#include "base/number.h"
#include "cli/cli.h"
#include "export/exporter.h"

static void print_summary(const NsInput *input, gboolean json)
{
    size_t polygons = nav_mesh_polygon_count(input->mesh), islands = nav_mesh_island_count(input->mesh);
    double area = nav_mesh_area(input->mesh);
    int links[NAV_LINK_JUMP + 1] = {0};
    for (size_t i = 0; i < nav_mesh_link_count(input->mesh); i++)
        links[nav_mesh_link(input->mesh, i)->kind]++;
    g_autofree char *link_text =
        nav_mesh_link_count(input->mesh) == 0
            ? g_strdup("")
            : g_strdup_printf("links: %d manual, %d drop, %d jump; ", links[NAV_LINK_MANUAL],
                              links[NAV_LINK_DROP], links[NAV_LINK_JUMP]);
    if (json)
        ns_print_json(json_pack("{sI so sI s{si si si} so}", "polygons", (json_int_t)polygons, "area_m2",
                                ns_json_number(ns_number_tidy(area)), "islands", (json_int_t)islands, "links",
                                "manual", links[NAV_LINK_MANUAL], "drop", links[NAV_LINK_DROP], "jump",
                                links[NAV_LINK_JUMP], "bake_ms", ns_json_number(input->bake_ms)));
    else
        g_print("%zu polygon%s, %s m², %zu island%s, %sbaked in %s ms\n", polygons, polygons == 1 ? "" : "s",
                ns_number_format_rounded(area, 1).text, islands, islands == 1 ? "" : "s", link_text,
                ns_number_format_rounded(input->bake_ms, 1).text);
}

/* Each of `typed` is "KEY=VALUE". The result has those that the file's format takes. */
static json_t *choose_options(const char *path, char **typed)
{
    json_t *chosen = json_object();
    for (guint i = 0; typed && typed[i]; i++) {
        g_auto(GStrv) parts = g_strsplit(typed[i], "=", 2);
        if (!parts[0] || !parts[1] || !ns_export_find_option(ns_export_find_format(path, NULL), parts[0]))
            continue;
        gboolean is_true = g_str_equal(parts[1], "true");
        json_object_set_new(chosen, parts[0],
                            is_true || g_str_equal(parts[1], "false") ? json_boolean(is_true)
                                                                      : ns_json_string(parts[1]));
    }
    return chosen;
}

static gboolean check_outputs(char **outputs, char **options, GError **error)
{
    for (guint i = 0; outputs && outputs[i]; i++)
        if (!ns_export_find_format(outputs[i], error))
            return FALSE;
    for (guint i = 0; options && options[i]; i++) {
        size_t uses = 0;
        for (guint k = 0; outputs && outputs[k]; k++) {
            g_autoptr(json_t) chosen = choose_options(outputs[k], (char *[]){options[i], NULL});
            uses += json_object_size(chosen);
        }
        if (uses == 0)
            return ns_error_invalid(
                error, "--option needs KEY=VALUE with a key of a format given to -o, not \"%s\"", options[i]);
    }
    return TRUE;
}

static gboolean write_output(NsExporter *exporter, const char *path, guint agent_type, char **options,
                             GError **error)
{
    g_autoptr(json_t) chosen = choose_options(path, options);
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    gboolean is_written = ns_exporter_write(exporter, path, agent_type, chosen, warnings, error);
    for (guint i = 0; i < warnings->len; i++)
        g_printerr("navsmith-cli: warning: %s: %s\n", path, (char *)warnings->pdata[i]);
    return is_written;
}

static NsExitStatus run(const NsCommand *command, char **words, GError **error)
{
    g_auto(GStrv) outputs = NULL;
    g_auto(GStrv) options = NULL;
    const GOptionEntry flags[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME_ARRAY, &outputs,
         "Write the mesh to a .navmesh or .obj file, or a map to an .svg; may be repeated", "FILE"},
        {"option", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options,
         "Set an option of an output's format; may be repeated", "KEY=VALUE"},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(NsArguments) arguments = {0};
    if (!ns_arguments_parse(&arguments, command, flags, words, error))
        return NS_EXIT_BAD_INPUT;
    if (!check_outputs(outputs, options, error))
        return NS_EXIT_BAD_INPUT;

    g_auto(NsInput) input = {0};
    if (!ns_input_open(&input, &arguments, FALSE, error))
        return NS_EXIT_BAD_INPUT;
    g_autoptr(NsExporter) exporter = ns_exporter_new(input.level, &input.options);
    ns_exporter_offer_mesh(exporter, input.agent_type, input.mesh);
    for (guint i = 0; outputs && outputs[i]; i++)
        if (!write_output(exporter, outputs[i], input.agent_type, options, error))
            return NS_EXIT_BAD_INPUT;
    print_summary(&input, arguments.json);
    for (guint i = 0; !arguments.json && outputs && outputs[i]; i++)
        g_print("Wrote %s\n", outputs[i]);
    return NS_EXIT_DONE;
}

const NsCommand ns_bake_command = {
    "bake",
    "Bake a navmesh, and write it if asked to",
    "Example:\n  navsmith-cli bake keep.navlevel -o keep.navmesh --step-height 0.6\n",
    run,
};
