/* Draws the level's markup. */
#ifndef NS_VIEWPORT_MARKUP_DRAWING_H
#define NS_VIEWPORT_MARKUP_DRAWING_H

#include "render/renderer.h"
#include "workspace/workspace.h"

/* Empties the sketch first. */
void ns_sketch_markup(NsSketch *sketch, NsWorkspace *workspace, const NsPalette *palette);
/* Waypoints' numbers, and what is wrong with links and routes. */
void ns_label_markup(NsOverlay *overlay, NsWorkspace *workspace, const NsPalette *palette);

#endif
