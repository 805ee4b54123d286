/* Draws what lies on the ground under agents: their trails, the heat map and the grid graph. */
#ifndef NS_VIEWPORT_TRACE_DRAWING_H
#define NS_VIEWPORT_TRACE_DRAWING_H

#include "nav/play/traces.h"
#include "render/frame.h"
#include "render/sketch.h"

void ns_sketch_trails(NsSketch *sketch, const NsTraces *traces, const NsPalette *palette);
void ns_sketch_heat(NsSketch *sketch, const NsTraces *traces, const NsFrame *frame);
/* Empties the sketch first. `grid` may be NULL. Of a very large one, it draws the nodes nearest to `focus`.
 */
void ns_sketch_grid(NsSketch *sketch, const NavGridGraph *grid, NavVec3 focus, const NsViewOptions *options);

#endif
