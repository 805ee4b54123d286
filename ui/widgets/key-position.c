#include "widgets/key-position.h"

#ifdef G_OS_WIN32
#include <windows.h>
#endif

static const struct {
    guint key;
    guint scan_code; /* a PC's */
    guint mac_code;
} POSITIONS[] = {
    {GDK_KEY_w, 17, 13}, {GDK_KEY_a, 30, 0},  {GDK_KEY_s, 31, 1}, {GDK_KEY_d, 32, 2}, {GDK_KEY_q, 16, 12},
    {GDK_KEY_e, 18, 14}, {GDK_KEY_v, 47, 9},  {GDK_KEY_x, 45, 7}, {GDK_KEY_1, 2, 18}, {GDK_KEY_2, 3, 19},
    {GDK_KEY_3, 4, 20},  {GDK_KEY_4, 5, 21},  {GDK_KEY_5, 6, 23}, {GDK_KEY_6, 7, 22}, {GDK_KEY_7, 8, 26},
    {GDK_KEY_8, 9, 28},  {GDK_KEY_9, 10, 25},
};

static gboolean is_at(guint keycode, gsize row)
{
#if defined(G_OS_WIN32)
    /* GTK gives the virtual key, which moves with the layout. */
    return MapVirtualKeyW(keycode, MAPVK_VK_TO_VSC) == POSITIONS[row].scan_code;
#elif defined(__APPLE__)
    return keycode == POSITIONS[row].mac_code;
#else
    /* X11 and Wayland number from 8. */
    return keycode == POSITIONS[row].scan_code + 8;
#endif
}

guint ns_key_get_position(guint key, guint keycode)
{
    if (key >= GDK_KEY_Left && key <= GDK_KEY_Down)
        return key;
    for (gsize row = 0; row < G_N_ELEMENTS(POSITIONS); row++)
        if (is_at(keycode, row))
            return POSITIONS[row].key;
    return GDK_KEY_VoidSymbol;
}

gboolean ns_key_is_letter(guint key, guint position, guint letter)
{
    return gdk_keyval_to_lower(key) == letter || (gdk_keyval_to_unicode(key) > 0x7f && position == letter);
}
