#include "base/number.h"
#include "cli/cli.h"
#include "export/export.h"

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

static NsExitStatus run(const NsCommand *command, char **words, GError **error)
{
    g_auto(GStrv) outputs = NULL;
    const GOptionEntry flags[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME_ARRAY, &outputs,
         "Write the mesh to a .navmesh or .obj file, or a map to an .svg; may be repeated", "FILE"},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(NsArguments) arguments = {0};
    if (!ns_arguments_parse(&arguments, command, flags, words, error))
        return NS_EXIT_BAD_INPUT;
    for (guint i = 0; outputs && outputs[i]; i++)
        if (!ns_export_find_format(outputs[i], error))
            return NS_EXIT_BAD_INPUT;

    g_auto(NsInput) input = {0};
    if (!ns_input_open(&input, &arguments, FALSE, error))
        return NS_EXIT_BAD_INPUT;
    for (guint i = 0; outputs && outputs[i]; i++)
        if (!ns_export_write(outputs[i], input.level, input.agent_type, input.mesh, &input.options, error))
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
