/* Assimp passes a node's properties on as metadata, but drops those whose type it does not know, and that
 * includes the types "Visibility" and "Visibility Inheritance". */
/* A property is four strings (name, type, label, flags) and a value. These two have their names for types. */
#include "import/child/scene.h"

#include <string.h>

/* A binary string is 'S', a 32-bit length and the text. Returns the text, or NULL if there is no string. */
static char *take_string(char **next, const char *end, guint32 *length)
{
    if (end - *next < 5 || **next != 'S')
        return NULL;
    memcpy(length, *next + 1, sizeof *length);
    *length = GUINT32_FROM_LE(*length);
    char *text = *next + 5;
    if (*length >= (gsize)(end - text))
        return NULL;
    *next = text + *length;
    return text;
}

static void retype_binary(char *next, const char *end, const char *name)
{
    guint32 length, ignored;
    char *type = take_string(&next, end, &length);
    if (!type || length != strlen(name) || memcmp(type, name, length) != 0 ||
        !take_string(&next, end, &ignored) || !take_string(&next, end, &ignored))
        return;
    /* Assimp compares types as C strings, so the zeros that fill the rest do not count. */
    if (*next == 'D' || *next == 'F' || *next == 'I') {
        memset(type, 0, length);
        g_strlcpy(type, *next == 'I' ? "int" : "double", length);
    }
}

static void retype_text(char *next, const char *name)
{
    static const char number[] = "\"double\"";
    g_autofree char *quoted = g_strdup_printf("\"%s\"", name);
    if (*next != '"')
        return;
    char *type = next + 1 + strspn(next + 1, ", \t");
    if (strncmp(type, quoted, strlen(quoted)) == 0) {
        memset(type, ' ', strlen(quoted));
        memcpy(type + strlen(quoted) - strlen(number), number, sizeof number - 1);
    }
}

void ns_fbx_retype_visibility(char *data, gsize size, gboolean is_binary)
{
    static const char *const names[] = {"Visibility", "Visibility Inheritance"};
    const char *end = data + size;
    for (char *at = data; (at = memchr(at, 'V', (gsize)(end - at))); at++) {
        for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
            gsize length = strlen(names[i]);
            if ((gsize)(end - at) < length || memcmp(at, names[i], length) != 0)
                continue;
            if (is_binary)
                retype_binary(at + length, end, names[i]);
            else
                retype_text(at + length, names[i]);
        }
    }
}
