#include "base/text.h"

#include <string.h>

/* Works in place. */
static void drop_mark_and_returns(char *text, gsize length)
{
    gsize from = strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    if (from == 0 && !memchr(text, '\r', length))
        return;
    gsize to = 0;
    for (; from < length; from++) {
        if (text[from] != '\r')
            text[to++] = text[from];
        else if (text[from + 1] != '\n')
            text[to++] = '\n';
    }
    text[to] = '\0';
}

char *ns_text_decode(const void *data, gsize size, GError **error)
{
    gboolean is_utf16 = size >= 2 && (memcmp(data, "\xff\xfe", 2) == 0 || memcmp(data, "\xfe\xff", 2) == 0);
    g_autofree char *text = is_utf16 ? g_convert(data, (gssize)size, "UTF-8", "UTF-16", NULL, &size, NULL)
                                     : g_strndup(size > 0 ? data : "", size);
    if (!text || strlen(text) != size) {
        g_set_error_literal(
            error, G_CONVERT_ERROR, G_CONVERT_ERROR_ILLEGAL_SEQUENCE,
            "this is neither UTF-8 text nor UTF-16 with a byte-order mark; save the file as UTF-8 text");
        return NULL;
    }
    drop_mark_and_returns(text, size);
    return g_steal_pointer(&text);
}
