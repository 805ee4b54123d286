/* What the plugins' overlays have drawn, in the renderer's terms. */
#ifndef NS_VIEWPORT_PLUGIN_DRAWING_H
#define NS_VIEWPORT_PLUGIN_DRAWING_H

#include "plugin/drawing.h"
#include "render/overlay.h"

/* `drawing` may be NULL. */
void ns_sketch_plugins(NsSketch *sketch, const NsDrawing *drawing);
void ns_label_plugins(NsOverlay *overlay, const NsFrame *frame, const NsDrawing *drawing);

#endif
