#include "base/escape.h"

enum {
    CONTROL_PICTURES = 0x2400,
    REPLACEMENT = 0xfffd,
};

static gunichar make_visible(gunichar c)
{
    if (c < ' ')
        return CONTROL_PICTURES + c;
    GUnicodeType type = g_unichar_type(c);
    gboolean is_unfit = type == G_UNICODE_CONTROL || type == G_UNICODE_LINE_SEPARATOR ||
                        type == G_UNICODE_PARAGRAPH_SEPARATOR || c == 0xfffe || c == 0xffff;
    return is_unfit ? REPLACEMENT : c;
}

/* `by_number` are the ASCII characters to write as XML's references. */
static char *escape(const char *text, const char *by_number)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *escaped = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        if (strchr(by_number, *at))
            g_string_append_printf(escaped, "&#%d;", *at);
        else
            g_string_append_unichar(escaped, make_visible(g_utf8_get_char(at)));
    }
    return g_string_free(escaped, FALSE);
}

char *ns_escape_line(const char *text)
{
    return escape(text, "");
}

char *ns_escape_xml(const char *text)
{
    return escape(text, "<>&\"'\t\n\r");
}
