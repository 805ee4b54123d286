#ifndef NAVCORE_BASE_ERROR_H
#define NAVCORE_BASE_ERROR_H

#include <navcore/base.h>

/* MinGW has a printf() of its own, but takes the plain name for Microsoft's. */
#if defined(__MINGW32__) && !defined(__clang__)
__attribute__((format(gnu_printf, 3, 4)))
#elif defined(__GNUC__)
__attribute__((format(printf, 3, 4)))
#endif
void nav_set_error(NavError *error, NavStatus status, const char *format, ...);

/* Fills in `error`, if there is one, and gives `status`. */
#define nav_fail(error, status, ...) (nav_set_error(error, status, __VA_ARGS__), (status))
#define nav_fail_memory(error) nav_fail(error, NAV_ERROR_NO_MEMORY, "out of memory")

#endif
