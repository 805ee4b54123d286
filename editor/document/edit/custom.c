#include "document/edit/custom.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "base/escape.h"
#include "file/property-json.h"

static json_t *properties_of(const NsLevel *level, NsId id)
{
    const NsObject *object = ns_level_find_object(level, id);
    return object ? object->properties : NULL;
}

json_t *ns_level_gather_custom(const NsLevel *level, const NsSelection *ids)
{
    json_t *all = json_object(), *value;
    const char *key;
    for (guint i = 0; i < ids->count; i++)
        json_object_update_missing(all, properties_of(level, ids->ids[i]));
    json_object_foreach(all, key, value)
    {
        guint same = 0;
        while (same < ids->count &&
               json_equal(value, json_object_get(properties_of(level, ids->ids[same]), key)))
            same++;
        if (same < ids->count)
            json_object_set_new(all, key, json_null());
    }
    return all;
}

json_t *ns_custom_parse(const char *typed)
{
    g_autoptr(json_t) value = json_loads(typed, JSON_DECODE_ANY, NULL);
    return ns_custom_check("-", value, NULL) ? g_steal_pointer(&value) : ns_json_string(typed);
}

char *ns_custom_format(json_t *value)
{
    g_autofree char *plain = json_is_string(value) ? ns_escape_line(json_string_value(value)) : NULL;
    g_autoptr(json_t) read_back = plain ? ns_custom_parse(plain) : NULL;
    if (json_equal(read_back, value))
        return g_steal_pointer(&plain);
    GString *text = g_string_new(NULL);
    ns_json_append(text, value);
    return g_string_free(text, FALSE);
}

static void set_on_all(NsDocument *document, const char *step, const NsSelection *ids, const char *key,
                       json_t *value)
{
    NsLevel *draft = ns_level_copy(ns_document_get_level(document));
    ns_foreach_selected (object, ids, draft) {
        NsObject *copy = ns_object_copy(object);
        json_decref(copy->properties);
        copy->properties = object->properties ? json_copy(object->properties) : json_object();
        if (value)
            json_object_set(copy->properties, key, value);
        else
            json_object_del(copy->properties, key);
        if (json_object_size(copy->properties) == 0)
            g_clear_pointer(&copy->properties, json_decref);
        ns_level_put_object(draft, copy);
    }
    json_decref(value);
    ns_document_apply(document, step, draft);
}

void ns_edit_add_custom(NsDocument *document, const NsSelection *ids)
{
    g_autoptr(json_t) taken = ns_level_gather_custom(ns_document_get_level(document), ids);
    g_autoptr(GString) key = g_string_new("property");
    for (guint number = 2; json_object_get(taken, key->str); number++)
        g_string_printf(key, "property_%u", number);
    set_on_all(document, _("Add Custom Property"), ids, key->str, json_string(""));
}

void ns_edit_custom(NsDocument *document, const NsSelection *ids, const char *key, json_t *value)
{
    set_on_all(document, value ? _("Change Custom Property") : _("Delete Custom Property"), ids, key, value);
}

static NsObject *copy_renamed(const NsObject *object, const char *old_key, const char *new_key)
{
    NsObject *copy = ns_object_copy(object);
    json_decref(copy->properties);
    copy->properties = json_object();
    const char *key;
    json_t *value;
    json_object_foreach(object->properties, key, value)
    {
        json_object_set(copy->properties, g_str_equal(key, old_key) ? new_key : key, value);
    }
    return copy;
}

gboolean ns_edit_rename_custom(NsDocument *document, const NsSelection *ids, const char *key,
                               const char *typed, GError **error)
{
    g_autofree char *name = g_strstrip(g_utf8_make_valid(typed, -1));
    g_autoptr(json_t) taken = ns_level_gather_custom(ns_document_get_level(document), ids);
    if (!*name)
        return ns_error_invalid(error, _("A name cannot be empty"));
    if (!g_str_equal(name, key) && json_object_get(taken, name))
        return ns_error_invalid(error, _("The name “%s” is taken"), name);
    NsLevel *draft = ns_level_copy(ns_document_get_level(document));
    ns_foreach_selected (object, ids, draft)
        if (json_object_get(object->properties, key))
            ns_level_put_object(draft, copy_renamed(object, key, name));
    ns_document_apply(document, _("Rename Custom Property"), draft);
    return TRUE;
}
