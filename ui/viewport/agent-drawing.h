/* Draws agents, spawn points and moving obstacles, afresh for each frame. */
#ifndef NS_VIEWPORT_AGENT_DRAWING_H
#define NS_VIEWPORT_AGENT_DRAWING_H

#include "render/renderer.h"
#include "workspace/workspace.h"

typedef struct NsPlayOverlays {
    gboolean paths, velocities, trails, heat, states;
} NsPlayOverlays;

void ns_draw_agents(NsOverlay *overlay, NsRenderer *renderer, const NsFrame *frame, NsWorkspace *workspace,
                    NsPlayOverlays shown);

#endif
