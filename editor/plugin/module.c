/* Opens a plugin's shared object, and makes sure that it was built for this Navsmith. */
#include "plugin/host.h"

#include <glib/gi18n.h>
#include <gmodule.h>

#include "base/error.h"
#include "platform/platform.h"

static gboolean check_file(const char *path, GError **error)
{
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return ns_error_invalid(error, _("it is not a file, or is a link to none"));
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, error);
    if (file && ns_os_library_is_cut_short(g_mapped_file_get_contents(file), g_mapped_file_get_length(file)))
        return ns_error_invalid(error, _("the file is cut short"));
    return file != NULL;
}

static gboolean check_entry(const NavsmithPlugin *entry, GError **error)
{
    if (entry->version != NAVSMITH_PLUGIN_VERSION)
        return ns_error_invalid(error,
                                _("it is built for version %u of the plugin interface, and this Navsmith has "
                                  "version %d"),
                                entry->version, NAVSMITH_PLUGIN_VERSION);
    if (entry->host_size > sizeof(NavsmithHost))
        return ns_error_invalid(error, _("it needs a newer Navsmith"));
    /* Another copy may lay a mesh out differently, and has this text at another address. The functions' own
     * addresses tell nothing, since on Windows each caller has a stub for them. */
    if (!entry->navcore_version || entry->navcore_version() != nav_version())
        return ns_error_invalid(error, _("it has its own copy of libnavcore; build it without one"));
    if (!entry->name || !*entry->name || !entry->start)
        return ns_error_invalid(error, _("it has no name or no start function"));
    return TRUE;
}

const NavsmithPlugin *ns_module_open(const char *path, GError **error)
{
    if (!check_file(path, error))
        return NULL;
    /* Not lazily, so that a missing function is an error now rather than a crash later. */
    GModule *module = g_module_open(path, G_MODULE_BIND_LOCAL);
    if (!module) {
        const char *cause = g_module_error();
        /* It starts with the path, which on Windows is in quotes. */
        g_autofree char *prefix = g_strdup_printf(*cause == '\'' ? "'%s': " : "%s: ", path);
        ns_error_invalid(error, _("it cannot be loaded: %s"),
                         cause + (g_str_has_prefix(cause, prefix) ? strlen(prefix) : 0));
        return NULL;
    }
    g_module_make_resident(module);
    gpointer entry = NULL;
    if (!g_module_symbol(module, "navsmith_plugin", &entry) || !entry) {
        ns_error_invalid(error, _("it is not a Navsmith plugin: it lacks NAVSMITH_PLUGIN()"));
        return NULL;
    }
    return check_entry(entry, error) ? entry : NULL;
}
