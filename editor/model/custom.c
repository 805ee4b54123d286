#include "model/custom.h"

#include <glib/gi18n.h>

#include "base/error.h"

gboolean ns_custom_check(const char *key, const json_t *value, GError **error)
{
    if (!*key)
        return ns_error_invalid(error, _("a custom property needs a name"));
    if (!json_is_string(value) && !json_is_number(value) && !json_is_boolean(value))
        return ns_error_invalid(error, _("the custom property \"%s\" must be text, a number, true or false"),
                                key);
    return TRUE;
}

gboolean ns_custom_equal(json_t *a, json_t *b)
{
    if (a == b)
        return TRUE;
    void *in_a = json_object_iter(a), *in_b = json_object_iter(b);
    while (in_a && in_b && g_str_equal(json_object_iter_key(in_a), json_object_iter_key(in_b)) &&
           json_equal(json_object_iter_value(in_a), json_object_iter_value(in_b))) {
        in_a = json_object_iter_next(a, in_a);
        in_b = json_object_iter_next(b, in_b);
    }
    return !in_a && !in_b;
}

void ns_object_set_custom(NsObject *object, const char *key, json_t *value)
{
    json_t *old = object->properties;
    object->properties = old ? json_copy(old) : json_object();
    if (value)
        json_object_set_new(object->properties, key, value);
    else
        json_object_del(object->properties, key);
    if (json_object_size(object->properties) == 0)
        g_clear_pointer(&object->properties, json_decref);
    json_decref(old);
}
