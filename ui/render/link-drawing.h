/* A link as an arc or a ribbon, with arrowheads for the ways that it can be taken. */
#ifndef NS_RENDER_LINK_DRAWING_H
#define NS_RENDER_LINK_DRAWING_H

#include <navcore/link.h>

#include "render/sketch.h"

/* The stroke is that of a link of no width. One that is off is dashed. */
void ns_sketch_link(NsSketch *sketch, const NavLink *link, NsStroke stroke);
/* Dashes of a fixed length in the world, up to a limit. */
void ns_sketch_dashes(NsSketch *sketch, NavVec3 from, NavVec3 to, NsStroke stroke);
/* A chevron that points from `behind` to `tip`. */
void ns_sketch_arrowhead(NsSketch *sketch, NavVec3 behind, NavVec3 tip, double size, NsStroke stroke);

#endif
