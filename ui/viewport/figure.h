/* A simple jointed figure, posed from what an agent is doing. */
#ifndef NS_VIEWPORT_FIGURE_H
#define NS_VIEWPORT_FIGURE_H

#include <navcore/agent.h>

#include "render/sketch.h"

void ns_sketch_figure(NsSketch *sketch, const NavAgentState *agent, NsColor color, NsColor trim);

#endif
