#include "tools/grid.h"

const double *ns_grid_get_series(gboolean is_decimal)
{
    static const double binary[] = {0.03125, 0.0625,           0.125, 0.25, 0.5, 1, 2, 4, 8, 16,
                                    32,      NS_COARSEST_GRID, 0};
    static const double decimal[] = {NS_FINEST_GRID, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 0};
    return is_decimal ? decimal : binary;
}

gboolean ns_grid_is_in_series(double size, gboolean is_decimal)
{
    return ns_grid_step(size, is_decimal, 0) == size;
}

double ns_grid_step(double size, gboolean is_decimal, int steps)
{
    const double *series = ns_grid_get_series(is_decimal);
    int index = 0, last = 0;
    for (; series[last + 1] > 0; last++)
        index += series[last] < size;
    return series[CLAMP((gint64)index + steps, 0, last)];
}
