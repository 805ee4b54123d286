/* The previewed path: its line, its ends, its length and the figure that walks it. */
#ifndef NS_VIEWPORT_PATH_DRAWING_H
#define NS_VIEWPORT_PATH_DRAWING_H

#include "live/fix-search.h"
#include "live/path-preview.h"
#include "render/overlay.h"

void ns_draw_path(NsOverlay *overlay, const NsFrame *frame, NsPathPreview *path, const NavSettings *agent);
/* Where the path breaks, or else the path that the fix under the pointer would open. */
void ns_draw_breaks(NsOverlay *overlay, const NsFrame *frame, NsFixSearch *search);

#endif
