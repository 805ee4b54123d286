/* The previewed path: its line, its ends, its length and the figure that walks it. */
#ifndef NS_VIEWPORT_PATH_DRAWING_H
#define NS_VIEWPORT_PATH_DRAWING_H

#include "render/overlay.h"
#include "view/path-preview.h"

void ns_draw_path(NsOverlay *overlay, const NsFrame *frame, NsPathPreview *path, const NavSettings *agent);

#endif
