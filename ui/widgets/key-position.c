#include "widgets/key-position.h"

#include "platform/platform.h"

static const struct {
    guint key;
    guint scan_code; /* a PC's */
} POSITIONS[] = {
    {GDK_KEY_w, 17}, {GDK_KEY_a, 30}, {GDK_KEY_s, 31}, {GDK_KEY_d, 32}, {GDK_KEY_q, 16}, {GDK_KEY_e, 18},
    {GDK_KEY_v, 47}, {GDK_KEY_x, 45}, {GDK_KEY_1, 2},  {GDK_KEY_2, 3},  {GDK_KEY_3, 4},  {GDK_KEY_4, 5},
    {GDK_KEY_5, 6},  {GDK_KEY_6, 7},  {GDK_KEY_7, 8},  {GDK_KEY_8, 9},  {GDK_KEY_9, 10},
};

guint ns_key_get_position(guint key, guint keycode)
{
    if (key >= GDK_KEY_Left && key <= GDK_KEY_Down)
        return key;
    guint scan_code = ns_os_get_scan_code(keycode);
    for (gsize row = 0; row < G_N_ELEMENTS(POSITIONS); row++)
        if (POSITIONS[row].scan_code == scan_code)
            return POSITIONS[row].key;
    return GDK_KEY_VoidSymbol;
}

gboolean ns_key_is_letter(guint key, guint position, guint letter)
{
    return gdk_keyval_to_lower(key) == letter || (gdk_keyval_to_unicode(key) > 0x7f && position == letter);
}
