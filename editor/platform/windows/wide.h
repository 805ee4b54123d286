/* Between GLib's text and the system's. */
#ifndef NS_PLATFORM_WINDOWS_WIDE_H
#define NS_PLATFORM_WINDOWS_WIDE_H

#include <glib.h>
#include <windows.h>

enum {
    LONGEST_PATH = 32768
};

/* Text that is not UTF-8 becomes empty, which names no file. */
static inline wchar_t *widen(const char *text)
{
    wchar_t *wide = g_utf8_to_utf16(text, -1, NULL, NULL, NULL);
    return wide ? wide : g_new0(wchar_t, 1);
}

static inline char *narrow(const wchar_t *text)
{
    return g_utf16_to_utf8(text, -1, NULL, NULL, NULL);
}

#endif
