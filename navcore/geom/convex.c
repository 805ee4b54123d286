#include "geom/convex.h"

NavConvex nav_convex_of(const NavObstacle *resolved)
{
    const double(*rows)[4] = resolved->transform;
    NavConvex solid = {.centre = {rows[0][3], rows[1][3], rows[2][3]},
                       .is_round = resolved->shape != NAV_OBSTACLE_BOX};
    for (int k = 0; k < 3; k++)
        solid.axes[k] = (NavVec3){rows[0][k] / 2, rows[1][k] / 2, rows[2][k] / 2};
    double width = nav_min(nav_norm(solid.axes[0]), nav_norm(solid.axes[2])),
           height = nav_norm(solid.axes[1]);
    if (resolved->shape == NAV_OBSTACLE_CAPSULE)
        solid.cap = width < height ? width / height : 1;
    return solid;
}

NavVec3 nav_convex_support(const NavConvex *solid, NavVec3 direction)
{
    const NavVec3 *axes = solid->axes;
    NavVec3 along = {nav_dot(axes[0], direction), nav_dot(axes[1], direction), nav_dot(axes[2], direction)};
    NavVec3 own = {along.x < 0 ? -1 : 1, along.y < 0 ? -1 : 1, along.z < 0 ? -1 : 1};
    if (solid->is_round) {
        /* An ellipsoid, which for a cylinder is flat, swept along the axis. */
        along.y *= solid->cap;
        double length = nav_max(nav_norm(along), 1e-150);
        own = (NavVec3){along.x / length, own.y * (1 - solid->cap) + solid->cap * along.y / length,
                        along.z / length};
    }
    return (NavVec3){axes[0].x * own.x + axes[1].x * own.y + axes[2].x * own.z,
                     axes[0].y * own.x + axes[1].y * own.y + axes[2].y * own.z,
                     axes[0].z * own.x + axes[1].z * own.y + axes[2].z * own.z};
}

NavVec3 nav_convex_half_extents(const NavConvex *solid)
{
    const NavVec3 *axes = solid->axes;
    return (NavVec3){fabs(axes[0].x) + fabs(axes[1].x) + fabs(axes[2].x),
                     fabs(axes[0].y) + fabs(axes[1].y) + fabs(axes[2].y),
                     fabs(axes[0].z) + fabs(axes[1].z) + fabs(axes[2].z)};
}
