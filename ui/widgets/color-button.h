/* Shows an object's colour, and offers a few with one click. It emits "chosen" with a guint: 0xRRGGBBff, or 0
 * for none. */
#ifndef NS_WIDGETS_COLOR_BUTTON_H
#define NS_WIDGETS_COLOR_BUTTON_H

#include <adwaita.h>

#include "render/palette.h"

G_BEGIN_DECLS

#define NS_TYPE_COLOR_BUTTON (ns_color_button_get_type())
G_DECLARE_FINAL_TYPE(NsColorButton, ns_color_button, NS, COLOR_BUTTON, AdwBin)

GtkWidget *ns_color_button_new(void);
void ns_color_button_show(NsColorButton *self, NsColor color);

/* 0xRRGGBB. */
guint32 ns_color_chooser_get_rgb(GtkColorChooser *chooser);

G_END_DECLS

#endif
