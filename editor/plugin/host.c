/* The table that plugins are given, and what they register through it. */
#include "plugin/host.h"

#include "base/error.h"
#include "base/escape.h"

enum {
    LONGEST_KEY = 32,
    LONGEST_LABEL = 60,
};

struct NavsmithRegistry {
    NsPlugin *plugin;
    GError *error;
};

void ns_feature_free(gpointer feature)
{
    NsFeature *own = feature;
    if (own->kind == NS_FEATURE_EXPORTER)
        ns_export_unregister(&own->format);
    else if (own->kind == NS_FEATURE_VALIDATOR)
        ns_validator_unregister(&own->validator);
    g_free(own->key);
    g_free(own->label);
    g_free(own);
}

static void refuse(NavsmithRegistry *registry, const char *message)
{
    if (!registry->error)
        ns_error_invalid(&registry->error, "%s", message);
}

/* NULL once the plugin is to be skipped. */
static NsFeature *add_feature(NavsmithRegistry *registry, NsFeature feature, const char *label,
                              gboolean has_function)
{
    if (!label || !*label || !has_function)
        refuse(registry, _("it adds something with no label or no function"));
    if (registry->error)
        return NULL;
    feature.plugin = registry->plugin;
    feature.label = ns_escape_short_line(label, LONGEST_LABEL);
    NsFeature *added = g_memdup2(&feature, sizeof feature);
    g_ptr_array_add(registry->plugin->features, added);
    return added;
}

static gboolean take_key(NavsmithRegistry *registry, NsFeature *feature, const char *key)
{
    feature->key = g_strdup(key ? key : "");
    size_t length = strspn(feature->key, G_CSET_a_2_z G_CSET_DIGITS "_");
    return (length > 0 && length <= LONGEST_KEY && !feature->key[length]) ||
           ns_error_invalid(&registry->error, _("\"%s\" must be 1 to %d of a-z, 0-9 and _"), feature->key,
                            LONGEST_KEY);
}

static void add_exporter(NavsmithRegistry *registry, const char *extension, const char *label,
                         NavsmithExporter exporter, void *user)
{
    NsFeature *feature =
        add_feature(registry, (NsFeature){.kind = NS_FEATURE_EXPORTER, .export = exporter, .user = user},
                    label, !!exporter);
    if (!feature || !take_key(registry, feature, extension))
        return;
    feature->format = (NsExportFormat){feature->key, feature->label, .encode = ns_plugin_encode};
    if (g_str_equal(extension, "navlevel") || g_str_equal(extension, "navproject"))
        ns_error_invalid(&registry->error, _("the extension .%s is Navsmith's own"), extension);
    else
        ns_export_register(&feature->format, &registry->error);
}

static void add_validator(NavsmithRegistry *registry, const char *key, NavsmithValidator validator,
                          void *user)
{
    NsFeature *feature =
        add_feature(registry, (NsFeature){.kind = NS_FEATURE_VALIDATOR, .validate = validator, .user = user},
                    key, !!validator);
    if (!feature || !take_key(registry, feature, key))
        return;
    feature->validator = (NsValidator){feature->key, ns_plugin_validate};
    ns_validator_register(&feature->validator, &registry->error);
}

static void add_command(NavsmithRegistry *registry, const char *label, NavsmithCommand command, void *user)
{
    add_feature(registry, (NsFeature){.kind = NS_FEATURE_COMMAND, .edit = command, .user = user}, label,
                !!command);
}

static void add_overlay(NavsmithRegistry *registry, const char *label, NavsmithOverlay overlay, void *user)
{
    add_feature(registry, (NsFeature){.kind = NS_FEATURE_OVERLAY, .draw = overlay, .user = user}, label,
                !!overlay);
}

static const NavsmithHost host = {
    .size = sizeof(NavsmithHost),
    .add_exporter = add_exporter,
    .add_validator = add_validator,
    .add_command = add_command,
    .add_overlay = add_overlay,
    .refuse = refuse,
    .fail = ns_host_fail,
    .is_over = ns_host_is_over,
    .mesh = ns_host_mesh,
    .asset = ns_host_asset,
    .raycast = ns_host_raycast,
    .item_count = ns_host_item_count,
    .item_at = ns_host_item_at,
    .item_section = ns_host_item_section,
    .item_is_selected = ns_host_item_is_selected,
    .item_text = ns_host_item_text,
    .item_numbers = ns_host_item_numbers,
    .item_json = ns_host_item_json,
    .item_triangles = ns_host_item_triangles,
    .write = ns_host_write,
    .warn = ns_host_warn,
    .add_problem = ns_host_add_problem,
    .add_item = ns_host_add_item,
    .change_item = ns_host_change_item,
    .remove_item = ns_host_remove_item,
    .tell = ns_host_tell,
    .draw_line = ns_host_draw_line,
    .draw_triangle = ns_host_draw_triangle,
    .draw_label = ns_host_draw_label,
};

gboolean ns_plugin_start(NsPlugin *plugin, const NavsmithPlugin *entry, GError **error)
{
    g_free(plugin->name);
    plugin->name = ns_escape_short_line(entry->name, LONGEST_LABEL);
    NavsmithRegistry registry = {plugin, NULL};
    entry->start(&host, &registry);
    if (!registry.error)
        return TRUE;
    g_ptr_array_set_size(plugin->features, 0);
    g_propagate_error(error, registry.error);
    return FALSE;
}
