/* Draws an overlay's labels. GTK does this rather than GL, which gives sharp text in any script. */
#ifndef NS_RENDER_LABEL_PASS_H
#define NS_RENDER_LABEL_PASS_H

#include "render/overlay.h"

#include <gtk/gtk.h>

void ns_label_pass_draw(GtkWidget *widget, GtkSnapshot *snapshot, const NsCamera *camera, NsOverlay *overlay);

GdkRGBA ns_color_to_rgba(NsColor color);

#endif
