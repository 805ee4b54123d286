/* The colours of the mesh by island or by travel time, and their part of the legend. */
#ifndef NS_VIEWPORT_REACH_DRAWING_H
#define NS_VIEWPORT_REACH_DRAWING_H

#include <gtk/gtk.h>

#include "live/reach-preview.h"
#include "render/sketch.h"

/* `shading` may be NULL, which leaves the sketch empty. */
void ns_sketch_shading(NsSketch *sketch, const NsShading *shading);
/* It hides itself while the mesh is coloured by area. */
GtkWidget *ns_reach_legend_new(NsReachPreview *reach);

#endif
