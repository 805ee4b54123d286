#include "base/escape.h"

static gboolean is_unfit(gunichar c)
{
    GUnicodeType type = g_unichar_type(c);
    return type == G_UNICODE_CONTROL || type == G_UNICODE_LINE_SEPARATOR ||
           type == G_UNICODE_PARAGRAPH_SEPARATOR || c == 0xfffe || c == 0xffff;
}

/* `by_number` are the ASCII characters to write as XML's references. */
static char *escape(const char *text, const char *by_number)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *escaped = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        if (strchr(by_number, *at))
            g_string_append_printf(escaped, "&#%d;", *at);
        else if (*at == '\n')
            g_string_append(escaped, "\\n");
        else if (is_unfit(g_utf8_get_char(at)))
            g_string_append_printf(escaped, "\\u%04x", g_utf8_get_char(at));
        else
            g_string_append_unichar(escaped, g_utf8_get_char(at));
    }
    return g_string_free(escaped, FALSE);
}

char *ns_escape_line(const char *text)
{
    return escape(text, "");
}

char *ns_escape_short_line(const char *text, glong most)
{
    g_autofree char *line = ns_escape_line(text);
    g_autofree char *start = g_utf8_substring(line, 0, MIN(g_utf8_strlen(line, -1), most));
    return g_strconcat(start, g_str_equal(start, line) ? "" : "…", NULL);
}

char *ns_escape_xml(const char *text)
{
    return escape(text, "<>&\"'\t\n\r");
}
