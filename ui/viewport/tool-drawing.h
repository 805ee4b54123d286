/* Puts what the tools draw on the overlay. */
#ifndef NS_VIEWPORT_TOOL_DRAWING_H
#define NS_VIEWPORT_TOOL_DRAWING_H

#include <adwaita.h>

#include "render/overlay.h"
#include "tools/toolbox.h"

G_BEGIN_DECLS

void ns_draw_tools(NsOverlay *overlay, const NsFrame *frame, NsToolbox *toolbox);

G_END_DECLS

#endif
