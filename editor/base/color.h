/* Colours as files and the inspector spell them. */
#ifndef NS_BASE_COLOR_H
#define NS_BASE_COLOR_H

#include <glib.h>

G_BEGIN_DECLS

/* From "#1fa6f0" to 0xRRGGBB. The message says what the text must be. */
gboolean ns_color_parse(const char *text, guint32 *rgb, GError **error);

G_END_DECLS

#endif
