#include "file/item.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/error.h"
#include "base/number.h"

gboolean ns_reader_add_name(NsReader *reader, const char *section, const char *name, guint id)
{
    if (!reader->ids)
        reader->ids = json_object();
    if (!json_object_get(reader->ids, section))
        json_object_set_new(reader->ids, section, json_object());
    json_t *ids = json_object_get(reader->ids, section);
    return !json_object_get(ids, name) && json_object_set_new_nocheck(ids, name, json_integer(id)) == 0;
}

gboolean ns_reader_find_name(const NsReader *reader, const char *section, const char *name, guint *id)
{
    const json_t *found = json_object_get(json_object_get(reader->ids, section), name);
    if (found)
        *id = (guint)json_integer_value(found);
    return found != NULL;
}

gboolean ns_reader_finish(NsReader *reader, GError **error)
{
    json_decref(reader->ids);
    if (!reader->error)
        return TRUE;
    g_propagate_error(error, reader->error);
    return FALSE;
}

NsItem ns_item_open(NsReader *reader, json_t *json, char *label)
{
    NsItem item = {reader, label, json, .rest = json_copy(json)};
    if (!json_is_object(json))
        ns_item_fail(&item, NULL, _("must be a JSON object, in { }"));
    return item;
}

void ns_item_clear(NsItem *item)
{
    g_free(item->label);
    json_decref(item->rest);
}

gboolean ns_item_next(NsItem *entry, NsItem *owner, const char *key, const char *noun)
{
    json_t *json = json_array_get(ns_item_take_list(owner, key), entry->number);
    if (!json || owner->reader->error)
        return FALSE;
    guint number = entry->number + 1;
    const char *name = json_string_value(json_object_get(json, "name"));
    ns_item_clear(entry);
    *entry = ns_item_open(owner->reader, json,
                          name ? g_strdup_printf("%s: %s \"%s\"", owner->label, noun, name)
                               : g_strdup_printf("%s: %s %u", owner->label, noun, number));
    entry->number = number;
    return !owner->reader->error;
}

void ns_item_fail(const NsItem *item, const char *key, const char *format, ...)
{
    if (item->reader->error)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (key)
        ns_error_invalid(&item->reader->error, "%s: \"%s\" %s", item->label, key, message);
    else
        ns_error_invalid(&item->reader->error, "%s: %s", item->label, message);
}

json_t *ns_item_take(NsItem *item, const char *key)
{
    json_object_del(item->rest, key);
    return json_object_get(item->whole, key);
}

/* `types` has a bit for each json_type that is allowed. The complaint is untranslated. */
static json_t *take_typed(NsItem *item, const char *key, guint types, const char *complaint)
{
    json_t *json = ns_item_take(item, key);
    if (!json || types >> json_typeof(json) & 1)
        return json;
    ns_item_fail(item, key, "%s", _(complaint));
    return NULL;
}

json_t *ns_item_take_list(NsItem *item, const char *key)
{
    return take_typed(item, key, 1 << JSON_ARRAY, N_("must be a list, in [ ]"));
}

json_t *ns_item_take_object(NsItem *item, const char *key)
{
    return take_typed(item, key, 1 << JSON_OBJECT, N_("must be a JSON object, in { }"));
}

double ns_item_take_number(NsItem *item, const char *key, double fallback)
{
    json_t *json = take_typed(item, key, 1 << JSON_INTEGER | 1 << JSON_REAL, N_("must be a number"));
    return json ? json_number_value(json) : fallback;
}

double ns_item_take_within(NsItem *item, const char *key, double fallback, double min, double max)
{
    double value = ns_item_take_number(item, key, NAN);
    g_autoptr(GError) cause = NULL;
    if (isnan(value))
        return fallback;
    if (ns_number_check_range(value, min, max, &cause))
        return value;
    ns_item_fail(item, key, "%s", cause->message);
    return fallback;
}

gboolean ns_item_take_flag(NsItem *item, const char *key, gboolean fallback)
{
    json_t *json = take_typed(item, key, 1 << JSON_TRUE | 1 << JSON_FALSE, N_("must be true or false"));
    return json ? json_is_true(json) : fallback;
}

const char *ns_item_take_string(NsItem *item, const char *key, const char *fallback)
{
    json_t *json = take_typed(item, key, 1 << JSON_STRING, N_("must be text, in quotes"));
    return json ? json_string_value(json) : fallback;
}

const char *ns_item_take_name(NsItem *item, const char *key, const char *fallback)
{
    const char *name = ns_item_take_string(item, key, fallback);
    if (!*name)
        ns_item_fail(item, key, _("is missing"));
    return name;
}

guint ns_item_take_choice(NsItem *item, const char *key, const char *const *choices, guint fallback)
{
    const char *text = ns_item_take_string(item, key, NULL);
    if (!text)
        return fallback;
    for (guint i = 0; choices[i]; i++)
        if (g_ascii_strcasecmp(text, choices[i]) == 0)
            return i;
    g_autofree char *list = g_strjoinv(", ", (char **)choices);
    ns_item_fail(item, key, _("must be one of %s, not \"%s\""), list, text);
    return fallback;
}
