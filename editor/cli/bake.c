#include "base/error.h"
#include "base/files.h"
#include "base/number.h"
#include "cli/cli.h"
#include "export/delivery.h"
#include "model/omissions.h"

/* These are no warnings, since the files ask for them. */
static void print_import_notes(const NsLevel *level, const char *name)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    ns_foreach_object (object, level) {
        g_auto(GStrv) notes =
            object->mesh && g_hash_table_add(seen, object->mesh) ? ns_object_describe_import(object) : NULL;
        for (char **note = notes; note && *note; note++)
            ns_print_diagnostic("note: %s: object \"%s\": %s", name, object->name, *note);
    }
}

static void add_input(json_t *inputs, GHashTable *seen, const char *path)
{
    if (path && g_hash_table_add(seen, (gpointer)path))
        json_array_append_new(inputs, ns_json_string(path));
}

/* So that a build knows when to bake again. A glTF file's buffers may be files of their own. */
static json_t *list_inputs(const NsLevel *level)
{
    json_t *inputs = json_array();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    add_input(inputs, seen, ns_level_get_project(level));
    ns_foreach_object (object, level) {
        add_input(inputs, seen, ns_object_get_file(object));
        for (const char **path = object->mesh ? ns_mesh_file_get_model(object->mesh)->files : NULL;
             path && *path; path++)
            add_input(inputs, seen, *path);
    }
    return inputs;
}

static void print_summary(const NsInput *input, gboolean json)
{
    g_autoptr(json_t) summary = ns_mesh_to_json(input->mesh);
    json_object_set_new(summary, "bake_ms", ns_json_number(input->bake_ms));
    if (json) {
        json_object_set_new(summary, "inputs", list_inputs(input->level));
        ns_print_json(g_steal_pointer(&summary));
        return;
    }
    int manual = 0, drops = 0, jumps = 0, vaults = 0, rides = 0;
    json_unpack(summary, "{s{si si si si si}}", "links", "manual", &manual, "drop", &drops, "jump", &jumps,
                "vault", &vaults, "lift", &rides);
    g_autofree char *vaulted = g_strdup_printf(", %d vault", vaults);
    g_autofree char *ridden = g_strdup_printf(", %d lift", rides);
    g_autofree char *links = g_strdup_printf("links: %d manual, %d drop, %d jump%s%s; ", manual, drops, jumps,
                                             vaults > 0 ? vaulted : "", rides > 0 ? ridden : "");
    size_t polygons = nav_mesh_polygon_count(input->mesh), islands = nav_mesh_island_count(input->mesh);
    ns_print_line("%zu polygon%s, %s m², %zu island%s, %sbaked in %s ms", polygons, polygons == 1 ? "" : "s",
                  ns_number_format_rounded(nav_mesh_area(input->mesh), 1).text, islands,
                  islands == 1 ? "" : "s", manual + drops + jumps + vaults + rides > 0 ? links : "",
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

/* What to write or check, as the flags say. */
typedef struct Request {
    char **outputs, **options;
    gboolean saved_targets, check, overwrite;
} Request;

static void clear_request(Request *request)
{
    g_strfreev(request->outputs);
    g_strfreev(request->options);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, clear_request)

static void clear_target(gpointer data)
{
    NsTarget *target = data;
    g_free((char *)target->path);
    json_decref(target->options);
}

/* Takes over `options`. */
static void add_target(GArray *targets, const char *path, guint agent_type, json_t *options,
                       gboolean may_overwrite)
{
    g_array_append_vals(targets, &(NsTarget){g_strdup(path), agent_type, options, NULL, may_overwrite}, 1);
}

/* A bare --check is about the saved targets, or else the asset that the window's Bake writes. */
static GArray *list_targets(const Request *request, const NsInput *input, const char *level_path)
{
    GArray *targets = g_array_new(FALSE, FALSE, sizeof(NsTarget));
    g_array_set_clear_func(targets, clear_target);
    gboolean takes_saved = request->saved_targets || (request->check && !request->outputs);
    g_autoptr(GFile) here = g_file_new_for_path(".");
    for (guint i = 0; takes_saved && i < ns_level_get_target_count(input->level); i++) {
        const NsTarget *target = ns_level_get_target(input->level, i);
        g_autoptr(GFile) file = g_file_new_for_path(target->path);
        g_autofree char *shorter = g_file_get_relative_path(here, file);
        add_target(targets, shorter ? shorter : target->path, target->agent_type,
                   json_incref(target->options), request->overwrite);
    }
    for (char **output = request->outputs; output && *output; output++)
        add_target(targets, *output, input->agent_type, choose_options(*output, request->options), TRUE);
    if (request->check && targets->len == 0) {
        g_autofree char *beside = ns_path_with_extension(level_path, "navmesh");
        add_target(targets, beside, 0, NULL, FALSE);
    }
    return targets;
}

/* A saved target is what the game ships, so it holds what the level says and nothing else. */
static gboolean check_settings_spare_targets(const NsArguments *arguments, const NsLevel *level,
                                             const GArray *targets, GError **error)
{
    NsSetting setting = 0;
    while (setting < NS_SETTING_COUNT && !arguments->settings[setting])
        setting++;
    if (setting == NS_SETTING_COUNT)
        return TRUE;
    g_autofree char *flag = ns_setting_get_flag(setting);
    for (guint i = 0; i < targets->len; i++) {
        const char *path = g_array_index(targets, NsTarget, i).path;
        if (ns_level_exports_to(level, path))
            return ns_error_invalid(error,
                                    "%s is a target saved in the level, so --%s cannot apply; change the "
                                    "setting in the level, or export to another file with -o",
                                    path, flag);
    }
    return TRUE;
}

static GArray *deliver(const Request *request, const NsArguments *arguments, const NsInput *input,
                       GError **error)
{
    g_autoptr(GArray) targets = list_targets(request, input, arguments->input);
    if (!request->check && !check_settings_spare_targets(arguments, input->level, targets, error))
        return NULL;
    g_autoptr(NsExporter) exporter = ns_exporter_new(input->level, &input->options);
    exporter->level_path = arguments->input;
    ns_exporter_offer_mesh(exporter, input->agent_type, input->mesh);
    g_autoptr(GError) cause = NULL;
    GArray *outcomes = ns_deliver(exporter, (const NsTarget *)targets->data, targets->len,
                                  request->check ? NS_DELIVERY_CHECK : NS_DELIVERY_WRITE, &cause);
    if (g_error_matches(cause, NS_ERROR, NS_ERROR_FOREIGN_FILE))
        ns_error_invalid(error, "%s. Nothing was written; to confirm, run again with --overwrite",
                         cause->message);
    else if (cause)
        g_propagate_error(error, g_steal_pointer(&cause));
    return outcomes;
}

static NsExitStatus print_states(const GArray *outcomes, gboolean json)
{
    g_autoptr(json_t) files = json_array();
    gboolean are_current = TRUE;
    for (guint i = 0; i < outcomes->len; i++) {
        const NsOutcome *outcome = &g_array_index(outcomes, NsOutcome, i);
        const char *state = ns_target_state_get_key(outcome->state);
        are_current &= outcome->state == NS_TARGET_CURRENT;
        json_array_append_new(files,
                              json_pack("{so ss}", "file", ns_json_string(outcome->path), "state", state));
        if (!json)
            ns_print_line("%s: %s", outcome->path, state);
    }
    if (json)
        ns_print_json(json_pack("{sb sO}", "current", are_current, "files", files));
    return are_current ? NS_EXIT_DONE : NS_EXIT_NO;
}

static void print_written(const GArray *outcomes, gboolean json)
{
    for (guint i = 0; i < outcomes->len; i++) {
        const NsOutcome *outcome = &g_array_index(outcomes, NsOutcome, i);
        for (guint k = 0; k < outcome->warnings->len; k++)
            ns_print_warning("%s: %s", outcome->path, (char *)outcome->warnings->pdata[k]);
        if (!json)
            ns_print_line("Wrote %s", outcome->path);
    }
}

static NsExitStatus run(const NsCommand *command, char **words, GError **error)
{
    g_auto(Request) request = {0};
    const GOptionEntry flags[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME_ARRAY, &request.outputs,
         "Export to a file, in the format of its extension; may be repeated", "FILE"},
        {"option", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &request.options,
         "Set an option of an output's format; may be repeated", "KEY=VALUE"},
        {"targets", 0, 0, G_OPTION_ARG_NONE, &request.saved_targets,
         "Export to the targets saved in the level", NULL},
        {"overwrite", 0, 0, G_OPTION_ARG_NONE, &request.overwrite,
         "Let those targets replace files that Navsmith did not write", NULL},
        {"check", 0, 0, G_OPTION_ARG_NONE, &request.check,
         "Write nothing, and exit with 1 if an export is stale, missing or empty", NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(NsArguments) arguments = {0};
    if (!ns_arguments_parse(&arguments, command, flags, words, error) ||
        !check_outputs(request.outputs, request.options, error))
        return NS_EXIT_BAD_INPUT;
    g_auto(NsInput) input = {.skips_bake = request.check};
    if (!ns_input_open(&input, &arguments, FALSE, error))
        return NS_EXIT_BAD_INPUT;
    print_import_notes(input.level, arguments.input);
    if (request.saved_targets && ns_level_get_target_count(input.level) == 0) {
        ns_error_invalid(error, "%s has no export targets; add them in the Export dialog, or use -o",
                         arguments.input);
        return NS_EXIT_BAD_INPUT;
    }

    g_autoptr(GArray) outcomes = deliver(&request, &arguments, &input, error);
    if (!outcomes)
        return NS_EXIT_BAD_INPUT;
    if (request.check)
        return print_states(outcomes, arguments.json);
    print_summary(&input, arguments.json);
    print_written(outcomes, arguments.json);
    return NS_EXIT_DONE;
}

const NsCommand ns_bake_command = {
    "bake",
    "Bake a navmesh, and write it if asked to",
    "Formats, with the first value of each option as its default:\n"
    "  .navmesh  The asset for libnavcore\n"
    "  .bin      Detour: carve=true|false\n"
    "  .tscn     Godot: version=4|3, carve=true|false, fine_merge=false|true\n"
    "  .glb      glTF: geometry=false|true\n"
    "  .json     Plain JSON, for Unity and others\n"
    "  .obj      The walkable surface\n"
    "  .svg      A top-down map\n\n"
    "Examples:\n  navsmith-cli bake keep.navlevel -o keep.navmesh --step-height 0.6\n"
    "  navsmith-cli bake keep.navlevel --targets\n  navsmith-cli bake keep.navlevel --check\n",
    run,
};
