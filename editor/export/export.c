#include "export/formats.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "base/files.h"

/* A mark allows for the line ends of a checkout on Windows, and is gone once another program saves the file.
 */
static const NsExportFormat formats[] = {
    {"navmesh", N_("Navsmith asset"), TRUE, ns_export_encode_asset, .holds_grid = TRUE,
     .mark = "NAVMESH\\x1a"},
    /* In the first tile's user id. */
    {"bin", N_("Detour navmesh"), FALSE, ns_export_encode_detour, .options = ns_export_detour_options,
     .mark = "(?s)TESM.{64}NavS"},
    {"tscn", N_("Godot scene"), FALSE, ns_export_encode_godot, .options = ns_export_godot_options,
     .mark = "([^\\n]*\\n){0,4}; Exported by Navsmith"},
    {"glb", N_("glTF scene"), FALSE, ns_export_encode_gltf, .options = ns_export_gltf_options,
     .mark = "(?s)glTF.{12}JSON\\{\"asset\": \\{\"version\": \"2\\.0\", \"generator\": \"Navsmith\""},
    {"json", N_("JSON, for Unity and others"), FALSE, ns_export_encode_json, .holds_grid = TRUE,
     .mark = "\\s*\\{\\s*\"format\"\\s*:\\s*\"navsmith-export\""},
    {"obj", N_("Wavefront OBJ"), FALSE, .encode = ns_export_encode_obj, .mark = "# Navsmith navmesh: "},
    {"svg", N_("Top-down map"), FALSE, ns_export_encode_map, .options = ns_export_map_options,
     .mark = "<\\?xml version='1\\.0' encoding='UTF-8'\\?>\\s*<!-- Exported by Navsmith -->"},
};

static GSList *added_formats;

gboolean ns_export_register(const NsExportFormat *format, GError **error)
{
    for (guint i = 0; i < ns_export_get_format_count(); i++)
        if (g_str_equal(ns_export_get_format(i)->extension, format->extension))
            return ns_error_invalid(error, _("the extension .%s is taken by \"%s\""), format->extension,
                                    _(ns_export_get_format(i)->label));
    added_formats = g_slist_append(added_formats, (gpointer)format);
    return TRUE;
}

void ns_export_unregister(const NsExportFormat *format)
{
    added_formats = g_slist_remove(added_formats, format);
}

guint ns_export_get_format_count(void)
{
    return G_N_ELEMENTS(formats) + g_slist_length(added_formats);
}

const NsExportFormat *ns_export_get_format(guint index)
{
    return index < G_N_ELEMENTS(formats) ? &formats[index]
                                         : g_slist_nth_data(added_formats, index - G_N_ELEMENTS(formats));
}

const NsExportFormat *ns_export_find_format(const char *path, GError **error)
{
    g_autoptr(GString) known = g_string_new(NULL);
    for (guint i = 0; i < ns_export_get_format_count(); i++) {
        const NsExportFormat *format = ns_export_get_format(i);
        if (ns_path_has_extension(path, format->extension))
            return format;
        g_string_append_printf(known, "%s.%s", i > 0 ? ", " : "", format->extension);
    }
    ns_error_invalid(error, _("%s: the name of an export must end in one of %s; any other needs a plugin"),
                     path, known->str);
    return NULL;
}

gboolean ns_export_has_mark(const NsExportFormat *format, const char *start, gsize size)
{
    if (!format->mark || size == 0)
        return FALSE;
    g_autoptr(GRegex) mark = g_regex_new(format->mark, G_REGEX_RAW | G_REGEX_ANCHORED, 0, NULL);
    return g_regex_match_full(mark, start, (gssize)size, 0, 0, NULL, NULL);
}
