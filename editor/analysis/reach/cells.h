/* A set of squares in plan: the part of a level that a trial bakes. */
#ifndef NS_ANALYSIS_REACH_CELLS_H
#define NS_ANALYSIS_REACH_CELLS_H

#include <glib.h>

#include "base/vec.h"

G_BEGIN_DECLS

typedef struct NsCells NsCells;

NsCells *ns_cells_new(double side);
void ns_cells_free(NsCells *cells);

/* Adds those within `margin` of a segment. */
void ns_cells_add_segment(NsCells *cells, NavVec3 from, NavVec3 to, double margin);
/* Adds all that touch the set. */
void ns_cells_dilate(NsCells *cells);
double ns_cells_get_area(const NsCells *cells);
/* An array of NavBounds that cover the set, and overlap a little where they meet. */
GArray *ns_cells_list_boxes(const NsCells *cells);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(NsCells, ns_cells_free)

G_END_DECLS

#endif
