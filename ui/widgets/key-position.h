/* Keys that must work in any keyboard layout. Shortcuts do not need this: GTK tries them in each of the
 * user's layouts. */
#pragma once

#include <gtk/gtk.h>

/* What a US keyboard has at this key's position, in lower case: one of W, A, S, D, Q, E, V and X, a digit
 * from 1 to 9, or an arrow. GDK_KEY_VoidSymbol for any other. */
guint ns_key_get_position(guint key, guint keycode);

/* Whether the key has this lower-case letter or, in a layout of another script, is at its position. */
gboolean ns_key_is_letter(guint key, guint position, guint letter);
