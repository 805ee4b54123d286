#include "base/error.h"

G_DEFINE_QUARK(ns_error, ns_error)

gboolean ns_error_invalid(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(NS_ERROR, NS_ERROR_INVALID, format, arguments));
    va_end(arguments);
    return FALSE;
}

gboolean ns_error_prefix(GError **error, const char *place)
{
    g_prefix_error(error, "%s: ", place);
    return FALSE;
}

gboolean ns_error_from_nav(GError **error, const NavError *cause)
{
    switch (cause->status) {
    case NAV_ERROR_CANCELLED:
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_CANCELLED, cause->message);
        break;
    case NAV_ERROR_LIMIT:
    case NAV_ERROR_NO_MEMORY:
        g_set_error_literal(error, NS_ERROR, NS_ERROR_LIMIT, cause->message);
        break;
    case NAV_ERROR_VERSION:
        g_set_error_literal(error, NS_ERROR, NS_ERROR_VERSION, cause->message);
        break;
    default:
        g_set_error_literal(error, NS_ERROR, NS_ERROR_INVALID, cause->message);
    }
    return FALSE;
}
