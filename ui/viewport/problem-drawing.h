/* The level's checks and, while their list is open, its problems. */
#ifndef NS_VIEWPORT_PROBLEM_DRAWING_H
#define NS_VIEWPORT_PROBLEM_DRAWING_H

#include "render/overlay.h"
#include "workspace/workspace.h"

void ns_draw_problems(NsOverlay *overlay, const NsFrame *frame, NsWorkspace *workspace);

#endif
