/* Opens a plugin's shared object, and makes sure that it was built for this Navsmith. */
#include "plugin/host.h"

#include <glib/gi18n.h>
#include <gmodule.h>
#include <link.h>

#include "base/error.h"

/* The system's loader maps a library's segments unchecked, and dies of one that was only partly copied. What
 * is no library at all, it turns down by itself. */
static gboolean is_cut_short(const char *bytes, size_t size)
{
    ElfW(Ehdr) header;
    if (size < sizeof header || memcmp(bytes, ELFMAG, SELFMAG) != 0)
        return FALSE;
    memcpy(&header, bytes, sizeof header);
    if (header.e_phentsize != sizeof(ElfW(Phdr)) || header.e_phoff > size)
        return FALSE;
    for (size_t i = 0; i < header.e_phnum; i++) {
        ElfW(Phdr) segment;
        size_t offset = header.e_phoff + i * sizeof segment;
        if (offset + sizeof segment > size)
            return TRUE;
        memcpy(&segment, bytes + offset, sizeof segment);
        if (segment.p_offset > size || segment.p_filesz > size - segment.p_offset)
            return TRUE;
    }
    return FALSE;
}

static gboolean check_file(const char *path, GError **error)
{
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return ns_error_invalid(error, _("it is not a file, or is a link to none"));
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, error);
    if (file && is_cut_short(g_mapped_file_get_contents(file), g_mapped_file_get_length(file)))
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
    /* Another copy may lay a mesh out differently. */
    if (entry->navcore_version != nav_version)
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
        g_autofree char *prefix = g_strconcat(path, ": ", NULL);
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
