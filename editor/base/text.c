#include "base/text.h"

#include <string.h>

typedef enum Encoding {
    ENCODING_BYTES,
    ENCODING_UTF16_LE,
    ENCODING_UTF16_BE,
} Encoding;

/* Without a mark, UTF-16 shows in its first character, which is ASCII in every format that we read. */
static Encoding detect_encoding(const guint8 *bytes, gsize size)
{
    if (size < 2)
        return ENCODING_BYTES;
    if ((bytes[0] == 0xff && bytes[1] == 0xfe) || (bytes[0] != 0 && bytes[1] == 0))
        return ENCODING_UTF16_LE;
    if ((bytes[0] == 0xfe && bytes[1] == 0xff) || (bytes[0] == 0 && bytes[1] != 0))
        return ENCODING_UTF16_BE;
    return ENCODING_BYTES;
}

static char *decode_utf16(const guint8 *bytes, gsize size, Encoding encoding, gsize *length)
{
    if (size % 2 != 0)
        return NULL;
    gsize count = size / 2;
    gsize high = encoding == ENCODING_UTF16_LE ? 1 : 0;
    g_autofree gunichar2 *units = g_new(gunichar2, count);
    for (gsize i = 0; i < count; i++) {
        units[i] = (gunichar2)(bytes[2 * i + high] << 8 | bytes[2 * i + 1 - high]);
        if (units[i] == 0)
            return NULL;
    }
    glong written = 0;
    char *text = g_utf16_to_utf8(units, (glong)count, NULL, &written, NULL);
    *length = (gsize)written;
    return text;
}

/* Works in place and returns the new length. */
static gsize drop_mark_and_returns(char *text, gsize length)
{
    gsize from = strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    if (from == 0 && !memchr(text, '\r', length))
        return length;
    gsize to = 0;
    for (; from < length; from++) {
        if (text[from] != '\r')
            text[to++] = text[from];
        else if (text[from + 1] != '\n')
            text[to++] = '\n';
    }
    text[to] = '\0';
    return to;
}

char *ns_text_decode(const void *data, gsize size, gsize *length, GError **error)
{
    Encoding encoding = detect_encoding(data, size);
    char *text = NULL;
    if (encoding != ENCODING_BYTES)
        text = decode_utf16(data, size, encoding, &size);
    else if (size == 0 || !memchr(data, 0, size))
        text = g_strndup(size > 0 ? data : "", size);
    if (!text) {
        g_set_error_literal(error, G_CONVERT_ERROR, G_CONVERT_ERROR_ILLEGAL_SEQUENCE,
                            "this is not UTF-8 or UTF-16 text");
        return NULL;
    }
    size = drop_mark_and_returns(text, size);
    if (length)
        *length = size;
    return text;
}
