#include "file/targets-json.h"

#include <glib/gi18n.h>

#include "file/object-json.h"

static gboolean take_target(NsItem *item, NsLevel *draft, const NsReading *reading, GError **error)
{
    const char *written = "", *type_name = NULL;
    gpointer agent_type = NULL;
    json_t *options = ns_item_take(item, "options");
    if (!ns_item_take_string(item, "file", &written, error) ||
        !ns_item_take_string(item, "agent_type", &type_name, error))
        return FALSE;
    if (!*written)
        return ns_item_fail(item, "file", error, _("is missing"));
    if (type_name && !g_hash_table_lookup_extended(reading->agent_types, type_name, NULL, &agent_type))
        return ns_item_fail(item, "agent_type", error, _("names no agent type: \"%s\""), type_name);
    if (options && !json_is_object(options))
        return ns_item_fail(item, "options", error, _("must be a JSON object, in { }"));
    g_autofree char *path = ns_resolve_written_path(written, reading->folder);
    guint index = ns_level_find_target(draft, path);
    if (index < ns_level_get_target_count(draft))
        return ns_item_fail(item, "file", error, _("is that of another export: \"%s\""), written);
    ns_level_put_target(draft, index,
                        &(NsTarget){path, GPOINTER_TO_UINT(agent_type), options, item->rest, FALSE});
    return TRUE;
}

gboolean ns_take_targets(NsItem *root, NsLevel *draft, const NsReading *reading, GError **error)
{
    json_t *list = NULL;
    gboolean good = ns_item_take_list(root, "exports", &list, error);
    if (json_array_size(list) > NS_MAX_TARGETS)
        return ns_item_fail(root, "exports", error, _("has more than the limit of %d"), NS_MAX_TARGETS);
    for (size_t i = 0; good && i < json_array_size(list); i++) {
        g_auto(NsItem) item = {0};
        good = ns_item_init_entry(&item, list, i, root->label, _("export"), error) &&
               take_target(&item, draft, reading, error);
    }
    return good;
}

void ns_add_targets(json_t *root, const NsLevel *level, const char *folder)
{
    g_autoptr(json_t) list = json_array();
    for (guint i = 0; i < ns_level_get_target_count(level); i++) {
        const NsTarget *target = ns_level_get_target(level, i);
        json_t *json = json_pack("{so}", "file", ns_path_to_json(target->path, folder));
        if (target->agent_type > 0)
            json_object_set_new(json, "agent_type",
                                ns_json_string(ns_level_get_agent_type_name(level, target->agent_type)));
        if (target->options)
            json_object_set(json, "options", target->options);
        json_object_update_missing(json, target->source);
        json_array_append_new(list, json);
    }
    if (json_array_size(list) > 0)
        json_object_set(root, "exports", list);
}
