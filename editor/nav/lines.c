#include "nav/lines.h"

void ns_path_get_line(const NavPath *path, GArray *points, GArray *teleports)
{
    size_t count, done = 0;
    const NavVec3 *ground = nav_path_ground_points(path, &count);
    for (size_t i = 0; i < nav_path_link_count(path); i++) {
        const NavPathLink *step = nav_path_link(path, i);
        NavVec3 curve[NS_MAX_CURVE_POINTS];
        g_array_append_vals(points, ground + done, step->ground_point - done);
        done = step->ground_point + 1;
        g_array_append_vals(
            points, curve, ns_link_get_curve_between(&step->link, ground[done - 1], ground[done], curve) - 1);
        if (teleports && step->link.motion == NAV_MOTION_TELEPORT)
            g_array_append_val(teleports, points->len);
    }
    if (count > 0)
        g_array_append_vals(points, ground + done, count - done);
}
