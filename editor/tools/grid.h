/* The sizes of the snapping grid, in metres. They come in two series: powers of two, and decimal steps. */
#ifndef NS_TOOLS_GRID_H
#define NS_TOOLS_GRID_H

#include <glib.h>

G_BEGIN_DECLS

#define NS_FINEST_GRID 0.01
#define NS_COARSEST_GRID 64.0

/* From fine to coarse, and ending with 0. */
const double *ns_grid_get_series(gboolean is_decimal);
gboolean ns_grid_is_in_series(double size, gboolean is_decimal);
/* It stops at the ends of the series. */
double ns_grid_step(double size, gboolean is_decimal, int steps);

G_END_DECLS

#endif
