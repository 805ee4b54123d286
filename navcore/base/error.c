#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

void nav_set_error(NavError *error, NavStatus status, const char *format, ...)
{
    if (!error)
        return;
    va_list arguments;
    va_start(arguments, format);
    error->status = status;
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}
