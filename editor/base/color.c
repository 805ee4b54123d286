#include "base/color.h"

#include <glib/gi18n.h>

#include "base/error.h"

gboolean ns_color_parse(const char *text, guint32 *rgb, GError **error)
{
    guint64 number = 0;
    if (strlen(text) != 7 || *text != '#' ||
        !g_ascii_string_to_unsigned(text + 1, 16, 0, 0xffffff, &number, NULL))
        return ns_error_invalid(error, _("must be like \"#1fa6f0\", not \"%s\""), text);
    *rgb = (guint32)number;
    return TRUE;
}
