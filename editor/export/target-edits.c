#include "export/target-edits.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "base/files.h"
#include "file/output-guard.h"

static void put_target(NsDocument *document, const char *step, guint index, const NsTarget *target)
{
    NsLevel *draft = ns_level_copy(ns_document_get_level(document));
    ns_level_put_target(draft, index, target);
    ns_document_apply(document, step, draft);
}

/* A game has an imported mesh already, but a blockout exists nowhere else. */
static json_t *new_first_options(const NsLevel *level, const NsExportFormat *format)
{
    const NsExportOption *option = ns_export_find_option(format, "geometry");
    if (!option || option->choices)
        return NULL;
    ns_foreach_object (object, level)
        if (object->mesh_path)
            return NULL;
    return json_pack("{sb}", option->key, TRUE);
}

gboolean ns_edit_target_path(NsDocument *document, guint index, const char *path, guint agent_type,
                             GError **error)
{
    const NsLevel *level = ns_document_get_level(document);
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *resolved = ns_path_resolve_folder(path);
    guint count = ns_level_get_target_count(level), holder = ns_level_find_target(level, resolved);
    if (!g_utf8_validate(name, -1, NULL))
        return ns_error_invalid(error, _("The file’s name is not UTF-8, so the level cannot hold it"));
    if (holder < count && holder != index)
        return ns_error_invalid(error, _("“%s” is a target already"), name);
    if (index == NS_MAX_TARGETS)
        return ns_error_invalid(error, _("There is a limit of %d targets"), NS_MAX_TARGETS);
    const NsExportFormat *format = ns_export_find_format(path, error);
    if (!format || !ns_guard_output(path, NS_OUTPUT_EXPORT, level, ns_document_get_path(document), error))
        return FALSE;
    g_autoptr(json_t) options = index < count ? NULL : new_first_options(level, format);
    NsTarget target = index < count ? *ns_level_get_target(level, index)
                                    : (NsTarget){.agent_type = agent_type, .options = options};
    target.path = resolved;
    put_target(document, index < count ? _("Change Export Target") : _("Add Export Target"), index, &target);
    return TRUE;
}

void ns_edit_target_agent_type(NsDocument *document, guint index, guint agent_type)
{
    NsTarget target = *ns_level_get_target(ns_document_get_level(document), index);
    target.agent_type = agent_type;
    put_target(document, _("Change Export Target"), index, &target);
}

void ns_edit_target_option(NsDocument *document, guint index, const NsExportOption *option, guint value)
{
    NsTarget target = *ns_level_get_target(ns_document_get_level(document), index);
    g_autoptr(json_t) options = target.options ? json_copy(target.options) : json_object();
    if (value == option->initial)
        json_object_del(options, option->key);
    else
        json_object_set_new(options, option->key,
                            option->choices ? json_string(option->choices[value]) : json_boolean(value));
    target.options = options;
    put_target(document, _("Change Export Target"), index, &target);
}

gboolean ns_edit_greybox_target(NsDocument *document, const char *path, guint agent_type, GError **error)
{
    g_autofree char *resolved = ns_path_resolve_folder(path);
    guint index = ns_level_find_target(ns_document_get_level(document), resolved);
    ns_document_begin(document, _("Add Export Target"));
    gboolean is_target = ns_edit_target_path(document, index, path, agent_type, error);
    if (is_target)
        ns_edit_target_option(document, index,
                              ns_export_find_option(ns_export_find_format(path, NULL), "geometry"), TRUE);
    ns_document_commit(document);
    return is_target;
}

void ns_edit_remove_target(NsDocument *document, guint index)
{
    put_target(document, _("Remove Export Target"), index, NULL);
}
