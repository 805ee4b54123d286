/* Finds where ground ends for a standing agent, within the ground that a crouched one has. It is the same
 * search again, for the full height. */
#include "bake/boundary/boundary.h"

bool nav_boundary_find_standing(NavBoundary *boundary, NavBoundary *standing)
{
    standing->queue = boundary->queue;
    bool is_found = nav_boundary_start(standing);
    for (size_t i = 0; is_found && i < boundary->faces->all.count; i++)
        if (boundary->marks.items[i] & NAV_FACE_REACHED)
            nav_boundary_reach(standing, &boundary->faces->all.items[i]);
    is_found = is_found && nav_boundary_flood(standing);
    boundary->failure = standing->failure;
    return is_found &&
           nav_append(boundary->pool, &boundary->lines[NAV_LINE_STANDING], standing->lines[NAV_LINE_BARRIER]);
}
