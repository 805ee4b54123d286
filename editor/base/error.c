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
    NsErrorCode code = cause->status == NAV_ERROR_VERSION ? NS_ERROR_VERSION : NS_ERROR_INVALID;
    if (cause->status == NAV_ERROR_LIMIT || cause->status == NAV_ERROR_NO_MEMORY)
        code = NS_ERROR_LIMIT;
    if (cause->status == NAV_ERROR_CANCELLED)
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_CANCELLED, cause->message);
    else
        g_set_error_literal(error, NS_ERROR, (int)code, cause->message);
    return FALSE;
}
