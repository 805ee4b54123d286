#include "file/item.h"

#include <glib/gi18n.h>

#include "base/error.h"

gboolean ns_item_init(NsItem *item, json_t *json, char *label, GError **error)
{
    *item = (NsItem){.label = label, .whole = json};
    if (!json_is_object(json))
        return ns_error_invalid(error, _("%s: must be a JSON object, in { }"), label);
    item->rest = json_copy(json);
    return TRUE;
}

gboolean ns_item_init_entry(NsItem *item, json_t *list, size_t index, const char *owner, const char *noun,
                            GError **error)
{
    json_t *json = json_array_get(list, index);
    const char *name = json_string_value(json_object_get(json, "name"));
    char *label = name ? g_strdup_printf("%s: %s \"%s\"", owner, noun, name)
                       : g_strdup_printf("%s: %s %zu", owner, noun, index + 1);
    return ns_item_init(item, json, label, error);
}

void ns_item_clear(NsItem *item)
{
    g_free(item->label);
    json_decref(item->rest);
}

gboolean ns_item_fail(const NsItem *item, const char *key, GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return ns_error_invalid(error, "%s: \"%s\" %s", item->label, key, message);
}

json_t *ns_item_take(NsItem *item, const char *key)
{
    json_object_del(item->rest, key);
    return json_object_get(item->whole, key);
}

gboolean ns_item_take_number(NsItem *item, const char *key, double *value, GError **error)
{
    json_t *json = ns_item_take(item, key);
    if (json && !json_is_number(json))
        return ns_item_fail(item, key, error, _("must be a number"));
    if (json)
        *value = json_number_value(json);
    return TRUE;
}

gboolean ns_item_take_vector(NsItem *item, const char *key, double value[3], GError **error)
{
    json_t *json = ns_item_take(item, key);
    for (size_t i = 0; json && i < 3; i++) {
        if (json_array_size(json) != 3 || !json_is_number(json_array_get(json, i)))
            return ns_item_fail(item, key, error, _("must be three numbers, as in [1, 2, 3]"));
        value[i] = json_number_value(json_array_get(json, i));
    }
    return TRUE;
}

gboolean ns_item_take_flag(NsItem *item, const char *key, gboolean *value, GError **error)
{
    json_t *json = ns_item_take(item, key);
    if (json && !json_is_boolean(json))
        return ns_item_fail(item, key, error, _("must be true or false"));
    if (json)
        *value = json_is_true(json);
    return TRUE;
}

gboolean ns_item_take_string(NsItem *item, const char *key, const char **value, GError **error)
{
    json_t *json = ns_item_take(item, key);
    if (json && !json_is_string(json))
        return ns_item_fail(item, key, error, _("must be text, in quotes"));
    if (json)
        *value = json_string_value(json);
    return TRUE;
}

gboolean ns_item_take_list(NsItem *item, const char *key, json_t **value, GError **error)
{
    json_t *json = ns_item_take(item, key);
    if (json && !json_is_array(json))
        return ns_item_fail(item, key, error, _("must be a list, in [ ]"));
    if (json)
        *value = json;
    return TRUE;
}

gboolean ns_item_take_choice(NsItem *item, const char *key, const char *const *choices, guint *value,
                             GError **error)
{
    const char *text = NULL;
    if (!ns_item_take_string(item, key, &text, error))
        return FALSE;
    if (!text)
        return TRUE;
    for (guint i = 0; choices[i]; i++) {
        if (g_ascii_strcasecmp(text, choices[i]) == 0) {
            *value = i;
            return TRUE;
        }
    }
    g_autofree char *list = g_strjoinv(", ", (char **)choices);
    return ns_item_fail(item, key, error, _("must be one of %s, not \"%s\""), list, text);
}
