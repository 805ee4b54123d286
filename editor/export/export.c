#include "export/formats.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "base/files.h"

static const NsExportFormat formats[] = {
    {"navmesh", N_("Navsmith asset"), TRUE, ns_export_encode_asset, .holds_grid = TRUE},
    {"obj", N_("Wavefront OBJ"), FALSE, .encode = ns_export_encode_obj},
    {"svg", N_("Top-down map"), FALSE, .encode = ns_export_encode_map},
};

guint ns_export_get_format_count(void)
{
    return G_N_ELEMENTS(formats);
}

const NsExportFormat *ns_export_get_format(guint index)
{
    g_return_val_if_fail(index < G_N_ELEMENTS(formats), NULL);
    return &formats[index];
}

const NsExportFormat *ns_export_find_format(const char *path, GError **error)
{
    g_autoptr(GString) known = g_string_new(NULL);
    for (guint i = 0; i < G_N_ELEMENTS(formats); i++) {
        if (ns_path_has_extension(path, formats[i].extension))
            return &formats[i];
        g_string_append_printf(known, "%s.%s", i > 0 ? ", " : "", formats[i].extension);
    }
    ns_error_invalid(error, _("%s: the name of an export must end in one of %s"), path, known->str);
    return NULL;
}
