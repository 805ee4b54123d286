#include "file/json.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/error.h"
#include "base/number.h"

/* The number of the first line that git marked as a conflict, or 0. */
static guint find_conflict_marker(const char *text)
{
    for (guint line = 1; text; line++) {
        if (g_str_has_prefix(text, "<<<<<<<") || g_str_has_prefix(text, "=======") ||
            g_str_has_prefix(text, "|||||||") || g_str_has_prefix(text, ">>>>>>>"))
            return line;
        text = strchr(text, '\n');
        text = text ? text + 1 : NULL;
    }
    return 0;
}

gboolean ns_json_check_size(const char *text, gsize length, const char *name, GError **error)
{
    gsize count = 0;
    gboolean is_quoted = FALSE;
    for (gsize i = 0; i < length; i++) {
        if (text[i] == '"')
            is_quoted = !is_quoted;
        else if (is_quoted)
            i += text[i] == '\\';
        else
            count += text[i] == ',' || text[i] == '[' || text[i] == '{';
    }
    if (count > NS_JSON_MAX_VALUES)
        g_set_error(error, NS_ERROR, NS_ERROR_LIMIT, _("%s: there are more JSON values than the limit of %d"),
                    name, NS_JSON_MAX_VALUES);
    return count <= NS_JSON_MAX_VALUES;
}

json_t *ns_json_parse(const char *text, const char *name, GError **error)
{
    if (!ns_json_check_size(text, strlen(text), name, error))
        return NULL;
    json_error_t cause;
    json_t *root = json_loads(text, JSON_REJECT_DUPLICATES, &cause);
    if (root)
        return root;
    guint marker = find_conflict_marker(text);
    g_autofree char *message = g_utf8_make_valid(cause.text, -1);
    if (marker)
        ns_error_invalid(error, _("%s:%u: a merge conflict is marked here; resolve it in a text editor"),
                         name, marker);
    else if (text[strspn(text, " \t\n")] == '\0')
        ns_error_invalid(error, _("%s:1: the file is empty"), name);
    else if (!*message)
        ns_error_invalid(error, _("%s: out of memory"), name);
    else if (json_error_code(&cause) == json_error_stack_overflow)
        ns_error_invalid(error, _("%s:%d: nested deeper than the limit of %d"), name, cause.line,
                         JSON_PARSER_MAX_DEPTH);
    else if (json_error_code(&cause) == json_error_invalid_utf8)
        ns_error_invalid(error, _("%s:%d: the text is not UTF-8; save the file as UTF-8"), name, cause.line);
    else
        ns_error_invalid(error, "%s:%d: %s", name, MAX(cause.line, 1), message);
    return NULL;
}

json_t *ns_json_number(double value)
{
    if (value == floor(value) && fabs(value) < 1e15)
        return json_integer((json_int_t)value);
    return isfinite(value) ? json_real(value) : json_null();
}

json_t *ns_json_vec3(NavVec3 value)
{
    return json_pack("[ooo]", ns_json_number(value.x), ns_json_number(value.y), ns_json_number(value.z));
}

json_t *ns_json_string(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}

static int append_bytes(const char *bytes, size_t size, void *text)
{
    g_string_append_len(text, bytes, (gssize)size);
    return 0;
}

/* Jansson sets up a table for each value that it writes, so the common ones are written here. */
static gboolean append_if_plain(GString *text, const char *string, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if ((guchar)string[i] < ' ' || string[i] == '"' || string[i] == '\\')
            return FALSE;
    g_string_append_c(text, '"');
    g_string_append_len(text, string, (gssize)length);
    g_string_append_c(text, '"');
    return TRUE;
}

static void append_key(GString *text, const char *key)
{
    if (!append_if_plain(text, key, strlen(key))) {
        g_autoptr(json_t) string = json_string(key);
        ns_json_append(text, string);
    }
    g_string_append(text, ": ");
}

/* `separator` goes between the items. */
static void append_items(GString *text, json_t *array, const char *separator)
{
    for (size_t i = 0; i < json_array_size(array); i++) {
        g_string_append(text, i > 0 ? separator : "");
        ns_json_append(text, json_array_get(array, i));
    }
}

static void append_members(GString *text, json_t *object, const char *separator,
                           void (*append_value)(GString *, json_t *))
{
    const char *key, *before = "";
    json_t *value;
    json_object_foreach(object, key, value)
    {
        g_string_append(text, before);
        append_key(text, key);
        append_value(text, value);
        before = separator;
    }
}

void ns_json_append(GString *text, json_t *value)
{
    if (json_is_object(value)) {
        g_string_append_c(text, '{');
        append_members(text, value, ", ", ns_json_append);
        g_string_append_c(text, '}');
    } else if (json_is_array(value)) {
        g_string_append_c(text, '[');
        append_items(text, value, ", ");
        g_string_append_c(text, ']');
    } else if (json_is_real(value)) {
        /* Another program's 1.0 must not come back to it as an integer. */
        NsNumberText number = ns_number_format(json_real_value(value));
        g_string_append(text, number.text);
        g_string_append(text, strpbrk(number.text, ".e") ? "" : ".0");
    } else if (json_is_integer(value)) {
        g_string_append_printf(text, "%" G_GINT64_FORMAT, (gint64)json_integer_value(value));
    } else if (!json_is_string(value) ||
               !append_if_plain(text, json_string_value(value), json_string_length(value))) {
        json_dump_callback(value, append_bytes, text, JSON_ENCODE_ANY);
    }
}

static void append_section(GString *text, json_t *value)
{
    if (!json_is_object(json_array_get(value, 0))) {
        ns_json_append(text, value);
        return;
    }
    g_string_append(text, "[\n    ");
    append_items(text, value, ",\n    ");
    g_string_append(text, "\n  ]");
}

GBytes *ns_json_encode(json_t *root)
{
    GString *text = g_string_new("{\n  ");
    append_members(text, root, ",\n  ", append_section);
    return g_string_free_to_bytes(g_string_append(text, "\n}\n"));
}
