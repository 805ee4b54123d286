#include <string.h>

#include "analysis/check/audit.h"
#include "base/error.h"
#include "base/files.h"
#include "base/number.h"
#include "cli/cli.h"
#include "file/asset-file.h"
#include "file/level-file.h"
#include "import/import.h"
#include "model/prefab.h"
#include "model/property.h"
#include "nav/level-baker.h"
#include "nav/markup.h"
#include "platform/platform.h"

#define PROGRESS_INTERVAL_US 500000

static gboolean parse_threads(const char *text, guint *threads, GError **error)
{
    guint64 count = 0;
    if (text && !g_ascii_string_to_unsigned(text, 10, 1, NS_MAX_WORKERS, &count, NULL))
        return ns_error_invalid(error, "--threads needs a whole number from 1 to %d, not \"%s\"",
                                NS_MAX_WORKERS, text);
    *threads = (guint)count;
    return TRUE;
}

/* `names` is NULL-terminated. */
static gboolean choose_agent_type(const NsArguments *arguments, GPtrArray *names, guint *index,
                                  GError **error)
{
    *index = 0;
    if (!arguments->agent_type ||
        g_ptr_array_find_with_equal_func(names, arguments->agent_type, g_str_equal, index))
        return TRUE;
    g_autofree char *list = g_strjoinv(", ", (char **)names->pdata);
    return ns_error_invalid(error, "%s has no agent type \"%s\", only %s", arguments->input,
                            arguments->agent_type, list);
}

static gboolean check_no_settings(const NsArguments *arguments, const char *kind, GError **error)
{
    for (NsSetting setting = 0; setting < NS_SETTING_COUNT; setting++) {
        g_autofree char *flag = ns_setting_get_flag(setting);
        if (arguments->settings[setting])
            return ns_error_invalid(error, "%s is %s, so --%s cannot apply", arguments->input, kind, flag);
    }
    return TRUE;
}

static gboolean open_asset(NsInput *input, const NsArguments *arguments, GError **error)
{
    g_autoptr(NavAsset) asset = ns_asset_load(arguments->input, error);
    if (!asset)
        return FALSE;

    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(0, NULL, TRUE);
    for (size_t i = 0; i < nav_asset_mesh_count(asset); i++)
        g_ptr_array_add(names, (char *)nav_asset_agent_type(asset, i));
    if (!choose_agent_type(arguments, names, &input->agent_type, error))
        return FALSE;
    input->mesh = nav_mesh_ref(nav_asset_mesh(asset, input->agent_type));
    input->markup = g_steal_pointer(&asset);
    return TRUE;
}

static gboolean apply_mesh_flags(NsLevel *level, const NsArguments *arguments, GError **error)
{
    double scale = 1;
    if (arguments->scale && !ns_parse_number("scale", arguments->scale, &scale, error))
        return FALSE;
    if (scale <= 0)
        return ns_error_invalid(error, "--scale must be more than 0, not %s", arguments->scale);
    g_autoptr(NsObject) object = ns_object_copy(ns_level_get_object_at(level, 0));
    if (object->shape == NS_SHAPE_HEIGHTMAP) {
        object->size = ns_vec3_scale(object->size, scale);
        object->position = ns_vec3_scale(object->position, scale);
    } else {
        object->scale = ns_vec3(scale, scale, scale);
    }
    if (arguments->up && g_ascii_strcasecmp(arguments->up, "y") == 0)
        object->up = NS_UP_Y;
    else if (arguments->up && g_ascii_strcasecmp(arguments->up, "z") == 0)
        object->up = NS_UP_Z;
    else if (arguments->up)
        return ns_error_invalid(error, "--up must be y or z, not \"%s\"", arguments->up);
    if (!ns_object_check(object, error))
        return FALSE;
    ns_level_put_object(level, g_steal_pointer(&object));
    return ns_level_settle_prefabs(level, error);
}

static gboolean apply_settings(NsInput *input, const NsArguments *arguments, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(0, NULL, TRUE);
    for (guint i = 0; i < ns_level_get_agent_type_count(input->level); i++)
        g_ptr_array_add(names, (char *)ns_level_get_agent_type_name(input->level, i));
    if (!choose_agent_type(arguments, names, &input->agent_type, error))
        return FALSE;
    for (NsSetting setting = 0; setting < NS_SETTING_COUNT; setting++) {
        const NavField *field = ns_setting_get_field(setting);
        const char *text = arguments->settings[setting];
        g_autofree char *flag = ns_setting_get_flag(setting);
        double value;
        if (!text)
            continue;
        if (!ns_parse_number(flag, text, &value, error))
            return FALSE;
        if (!ns_number_check_range(value, field->min, field->max, error)) {
            g_prefix_error(error, "--%s ", flag);
            return FALSE;
        }
        ns_level_set_setting(input->level, input->agent_type, setting, value);
    }
    NavSettings settings = ns_level_get_settings(input->level, input->agent_type);
    return ns_settings_check(&settings, error);
}

typedef struct Progress {
    int permille;
    GAsyncQueue *stop;
} Progress;

static gpointer show_progress(gpointer data)
{
    Progress *progress = data;
    gboolean shown = FALSE;
    while (!g_async_queue_timeout_pop(progress->stop, PROGRESS_INTERVAL_US)) {
        g_printerr("\rBaking: %3d%%", g_atomic_int_get(&progress->permille) / 10);
        shown = TRUE;
    }
    if (shown)
        g_printerr("\r            \r");
    return NULL;
}

static gboolean bake(NsInput *input, GError **error)
{
    g_autoptr(GAsyncQueue) stop = g_async_queue_new();
    Progress progress = {0, stop};
    NsBakeOptions options = input->options;
    options.permille = &progress.permille;
    GThread *shower = ns_os_is_terminal(stderr) ? g_thread_new("progress", show_progress, &progress) : NULL;

    gint64 start = g_get_monotonic_time();
    input->mesh = ns_level_bake(input->level, input->agent_type, &options, error);
    input->bake_ms = (g_get_monotonic_time() - start) / 1e3;

    g_async_queue_push(stop, stop);
    if (shower)
        g_thread_join(shower);
    return input->mesh != NULL;
}

static void warn_of_loose_links(const NsInput *input, const char *name)
{
    g_autoptr(GArray) links = ns_level_list_links(input->level, input->agent_type);
    for (guint i = 0; i < links->len; i++) {
        const NsLevelLink *entry = &g_array_index(links, NsLevelLink, i);
        const char *fault = ns_describe_link_faults(
            entry->object,
            nav_mesh_link_faults(input->mesh, nav_mesh_find_link(input->mesh, entry->link.id)));
        if (fault)
            ns_print_warning("%s: link \"%s\": %s", name, entry->object->name, fault);
    }
}

static gboolean warn_of(const NsInput *input, const char *name, void (*validate)(NsAudit *audit),
                        GError **error)
{
    if (input->is_quiet)
        return TRUE;
    g_autoptr(NsReport) report = ns_report_new_partial(input->level, input->agent_type, input->mesh, NULL,
                                                       &input->options, validate, error);
    for (guint i = 0; report && i < report->problems->len; i++)
        ns_print_warning("%s: %s", name, ((const NsProblem *)report->problems->pdata[i])->message);
    return report != NULL;
}

static gboolean open_level(NsInput *input, const NsArguments *arguments, GError **error)
{
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    input->level = ns_level_load(arguments->input, &(NsLoadOptions){.warnings = warnings}, NULL, error);
    for (guint i = 0; i < warnings->len; i++)
        ns_print_warning("%s", (char *)g_ptr_array_index(warnings, i));
    if (!input->level ||
        (ns_import_supports(arguments->input) && !apply_mesh_flags(input->level, arguments, error)) ||
        !apply_settings(input, arguments, error))
        return FALSE;
    if (input->skips_bake)
        return TRUE;
    /* The scale comes first, since a level a hundred times too large may take minutes to bake. */
    if (!warn_of(input, arguments->input, ns_find_wrong_scale, error) || !bake(input, error) ||
        !warn_of(input, arguments->input, ns_find_enclosing_shells, error) ||
        !warn_of(input, arguments->input, ns_find_loose_anchors, error))
        return ns_error_prefix(error, arguments->input);
    if (!input->is_quiet && nav_mesh_polygon_count(input->mesh) == 0)
        ns_print_warning("%s: nothing is walkable; the check command says why", arguments->input);
    if (!input->is_quiet)
        warn_of_loose_links(input, arguments->input);
    NavError cause;
    if (nav_asset_create(NULL, &input->markup, &cause) != NAV_OK)
        return ns_error_from_nav(error, &cause);
    return ns_level_fill_asset(input->level, input->markup, error);
}

/* Two formats share the extension. Brushes start with a brace or a comment, and a grid with a word. */
static gboolean is_grid_map(const char *path)
{
    if (!ns_path_has_extension(path, "map"))
        return FALSE;
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return g_file_test(path, G_FILE_TEST_EXISTS);
    char start[4096];
    gsize count = ns_file_read_start(path, start, sizeof start);
    /* This passes over byte-order marks, and the zeros of UTF-16. */
    for (gsize i = 0; i < count; i++)
        if (g_ascii_isgraph(start[i]))
            return !strchr("{/;", start[i]);
    return FALSE;
}

gboolean ns_input_open(NsInput *input, const NsArguments *arguments, gboolean accept_asset, GError **error)
{
    gboolean is_asset = ns_path_has_extension(arguments->input, "navmesh");
    gboolean is_map = is_grid_map(arguments->input);
    const char *kind = is_map ? "a map" : "already baked";
    if (!parse_threads(arguments->threads, &input->options.threads, error))
        return FALSE;
    if ((is_asset || is_map) && !accept_asset)
        return ns_error_invalid(error, "%s is %s; this command needs a level or a mesh file",
                                arguments->input, kind);
    if ((arguments->scale || arguments->up) && (is_map || !ns_import_supports(arguments->input)))
        return ns_error_invalid(error, "--scale and --up apply to a mesh file, which %s is not",
                                arguments->input);
    if (!is_asset && !is_map)
        return open_level(input, arguments, error);
    return check_no_settings(arguments, kind, error) &&
           (is_map ? ns_input_open_map(input, arguments, error) : open_asset(input, arguments, error));
}

void ns_input_clear(NsInput *input)
{
    nav_query_destroy(input->query);
    nav_grid_graph_unref(input->grid);
    nav_asset_destroy(input->markup);
    nav_mesh_unref(input->mesh);
    nav_mesh_unref(input->carved);
    g_clear_pointer(&input->level, ns_level_unref);
}
