#include "base/numbers.h"

#include <navcore/scene.h>
#include <string.h>

/* In radians. Rounding tips a quarter turn, or an upright wall, by less than this. */
#define LEAST_TILT 1e-4

static double component(NavVec3 vector, uint32_t axis)
{
    return axis == 0 ? vector.x : axis == 1 ? vector.y : vector.z;
}

static NavVec3 row_of(const double *transform, size_t row)
{
    return (NavVec3){transform[4 * row], transform[4 * row + 1], transform[4 * row + 2]};
}

uint32_t nav_transform_up(const double *transform)
{
    /* The middle column of the inverse, times the determinant. A normal's height in the world goes by its dot
     * product with that column, mirrored or not. */
    NavVec3 up = nav_cross(row_of(transform, 2), row_of(transform, 0));
    double determinant = nav_dot(up, row_of(transform, 1));
    for (uint32_t axis = 0; axis < 3 && isnormal(determinant); axis++) {
        double along = component(up, axis);
        if (nav_length(component(up, (axis + 1) % 3), component(up, (axis + 2) % 3)) <
            LEAST_TILT * fabs(along))
            return 2 * axis + ((along < 0) != (determinant < 0));
    }
    return NAV_UP_TILTED;
}

static bool may_face_down(const NavVec3 *vertices, const uint32_t *corners, uint32_t up)
{
    if (up >= NAV_UP_TILTED)
        return true;
    NavVec3 first = vertices[corners[0]];
    NavVec3 normal =
        nav_cross(nav_subtract(vertices[corners[1]], first), nav_subtract(vertices[corners[2]], first));
    double height = component(normal, up / 2) * (up % 2 ? -1 : 1);
    return height < 0 && -height > LEAST_TILT * nav_norm(normal);
}

bool nav_triangles_may_face_down(const NavVec3 *vertices, const uint32_t *indices, size_t first, size_t count,
                                 uint32_t up)
{
    for (size_t i = first; i < first + count; i++)
        if (may_face_down(vertices, indices + 3 * i, up))
            return true;
    return false;
}

size_t nav_triangles_wind_up(const NavVec3 *vertices, const uint32_t *indices, size_t first, size_t count,
                             uint32_t up, const NavGeometry *whole, uint32_t *wound)
{
    size_t written = 0;
    for (size_t i = first; i < first + count; i++) {
        const uint32_t *front = indices + 3 * i, back[3] = {front[0], front[2], front[1]};
        bool needs_back = !nav_geometry_bounds_solid(whole, i) && may_face_down(vertices, front, up);
        if (!needs_back || up >= NAV_UP_TILTED)
            memcpy(wound + 3 * written++, front, sizeof back);
        if (needs_back)
            memcpy(wound + 3 * written++, back, sizeof back);
    }
    return written;
}
