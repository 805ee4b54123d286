/* What an encoder asks of its input. */
#include "export/export.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "base/escape.h"
#include "model/shape.h"

#define MOST_NAMES 12
#define LONGEST_NAME 60

const NsExportOption *ns_export_find_option(const NsExportFormat *format, const char *key)
{
    for (const NsExportOption *option = format->options; option && option->key; option++)
        if (g_str_equal(option->key, key))
            return option;
    return NULL;
}

gboolean ns_export_option_read(const NsExportOption *option, json_t *json, guint *value, GError **error)
{
    *value = option->initial;
    if (!json)
        return TRUE;
    if (!option->choices) {
        if (!json_is_boolean(json))
            return ns_error_invalid(error, _("the option \"%s\" must be true or false"), option->key);
        *value = json_is_true(json);
        return TRUE;
    }
    /* A version is as likely to be written 3 as "3". */
    g_autoptr(GString) text = g_string_new(json_string_value(json));
    if (!json_is_string(json))
        ns_json_append(text, json);
    for (guint i = 0; option->choices[i]; i++) {
        if (g_ascii_strcasecmp(text->str, option->choices[i]) == 0) {
            *value = i;
            return TRUE;
        }
    }
    g_autofree char *list = g_strjoinv(", ", (char **)option->choices);
    return ns_error_invalid(error, _("the option \"%s\" must be one of %s, not \"%s\""), option->key, list,
                            text->str);
}

guint ns_export_get_option(const NsExportInput *input, const char *key)
{
    const NsExportOption *option = ns_export_find_option(input->format, key);
    g_return_val_if_fail(option != NULL, 0);
    guint value;
    ns_export_option_read(option, json_object_get(input->chosen, key), &value, NULL);
    return value;
}

void ns_export_warn(const NsExportInput *input, const char *format, ...)
{
    if (!input->warnings)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_ptr_array_add(input->warnings, ns_escape_line(message));
}

void ns_export_warn_of_names(const NsExportInput *input, const char *what, const GPtrArray *names)
{
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < MIN(names->len, MOST_NAMES); i++) {
        g_autofree char *name = ns_escape_short_line(names->pdata[i], LONGEST_NAME);
        g_string_append_printf(list, "%s\"%s\"", i > 0 ? ", " : "", name);
    }
    if (names->len > MOST_NAMES)
        g_string_append_printf(list, _(" and %u more"), names->len - MOST_NAMES);
    if (names->len > 0)
        ns_export_warn(input, "%s: %s", what, list->str);
}

void ns_export_warn_of_kind(const NsExportInput *input, const NsKind *kind)
{
    g_autoptr(GPtrArray) names = ns_level_list_markup(input->level, kind);
    for (guint i = 0; i < names->len; i++)
        names->pdata[i] = ((const NsObject *)names->pdata[i])->name;
    g_autofree char *what = g_strdup_printf(_("the format holds no %s"), _(kind->noun));
    ns_export_warn_of_names(input, what, names);
}

void ns_export_warn_of_items(const NsExportInput *input, const NsKind *const *held)
{
    ns_foreach_kind (kind) {
        gboolean is_held = FALSE;
        for (guint i = 0; held && held[i]; i++)
            is_held |= held[i] == kind;
        if (kind->export_folder && !is_held)
            ns_export_warn_of_kind(input, kind);
    }
}

void ns_export_warn_of_properties(const NsExportInput *input)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    ns_foreach_object (object, input->level)
        if (object->properties)
            g_ptr_array_add(names, object->name);
    ns_export_warn_of_names(input, _("custom properties are left out"), names);
}
