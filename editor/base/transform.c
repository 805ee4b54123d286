#include "base/transform.h"

#include "navcore/base/trig.h"

/* Exact at quarter turns, so that turned walls still meet. */
static void sine_cosine(double degrees, double *sine, double *cosine)
{
    *sine = degrees;
    *cosine = 1;
    if (degrees == 0)
        return;
    double turned = fmod(degrees, 360);
    *sine = nav_sin(ns_radians(turned));
    *cosine = nav_cos(ns_radians(turned));
    if (fmod(turned, 90) == 0) {
        *sine = round(*sine);
        *cosine = round(*cosine);
    }
}

static NsTransform rotation_about(int axis, double degrees)
{
    double sine, cosine;
    sine_cosine(degrees, &sine, &cosine);
    int u = (axis + 1) % 3, v = (axis + 2) % 3;
    NsTransform rotation = {0};
    rotation.m[axis][axis] = 1;
    rotation.m[u][u] = cosine;
    rotation.m[u][v] = -sine;
    rotation.m[v][u] = sine;
    rotation.m[v][v] = cosine;
    return rotation;
}

NsTransform ns_transform_compose(NavVec3 position, NavVec3 rotation, NavVec3 scale)
{
    static const int order[] = {2, 0, 1};
    NsTransform result = {{{scale.x, 0, 0, 0}, {0, scale.y, 0, 0}, {0, 0, scale.z, 0}}};
    for (int i = 0; i < 3; i++) {
        NsTransform turn = rotation_about(order[i], ns_vec3_axis(rotation, order[i]));
        result = ns_transform_multiply(&turn, &result);
    }
    for (int row = 0; row < 3; row++)
        result.m[row][3] = ns_vec3_axis(position, row);
    return result;
}

NsTransform ns_transform_multiply(const NsTransform *outer, const NsTransform *inner)
{
    NsTransform result;
    for (int row = 0; row < 3; row++) {
        const double *a = outer->m[row];
        for (int column = 0; column < 4; column++)
            result.m[row][column] =
                a[0] * inner->m[0][column] + a[1] * inner->m[1][column] + a[2] * inner->m[2][column];
        result.m[row][3] += a[3];
    }
    return result;
}

gboolean ns_transform_equal(const NsTransform *a, const NsTransform *b)
{
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            if (a->m[row][column] != b->m[row][column])
                return FALSE;
    return TRUE;
}

gboolean ns_transform_is_finite(const NsTransform *transform)
{
    for (int i = 0; i < 12; i++) {
        if (!isfinite(transform->m[i / 4][i % 4]))
            return FALSE;
    }
    return TRUE;
}

double ns_transform_determinant(const NsTransform *transform)
{
    return ns_vec3_dot(ns_transform_axis(transform, 0),
                       ns_vec3_cross(ns_transform_axis(transform, 1), ns_transform_axis(transform, 2)));
}

gboolean ns_transform_invert(const NsTransform *transform, NsTransform *inverse)
{
    double determinant = ns_transform_determinant(transform);
    if (!isnormal(determinant))
        return FALSE;
    for (int row = 0; row < 3; row++) {
        NavVec3 axis = ns_vec3_cross(ns_transform_axis(transform, (row + 1) % 3),
                                     ns_transform_axis(transform, (row + 2) % 3));
        axis = ns_vec3_scale(axis, 1 / determinant);
        inverse->m[row][0] = axis.x;
        inverse->m[row][1] = axis.y;
        inverse->m[row][2] = axis.z;
        inverse->m[row][3] = -ns_vec3_dot(axis, ns_transform_axis(transform, 3));
    }
    return TRUE;
}

NavVec3 ns_transform_direction(const NsTransform *transform, NavVec3 direction)
{
    const double(*m)[4] = transform->m;
    return ns_vec3(m[0][0] * direction.x + m[0][1] * direction.y + m[0][2] * direction.z,
                   m[1][0] * direction.x + m[1][1] * direction.y + m[1][2] * direction.z,
                   m[2][0] * direction.x + m[2][1] * direction.y + m[2][2] * direction.z);
}

NavVec3 ns_transform_point(const NsTransform *transform, NavVec3 point)
{
    return ns_vec3_add(ns_transform_direction(transform, point), ns_transform_axis(transform, 3));
}

NavBounds ns_transform_bounds(const NsTransform *transform, NavBounds bounds)
{
    if (ns_bounds_is_empty(bounds))
        return bounds;
    /* After Arvo, 1990: each term is least and greatest by itself. */
    double low[3], high[3];
    for (int row = 0; row < 3; row++) {
        const double *m = transform->m[row];
        NavVec3 one = {m[0] * bounds.min.x, m[1] * bounds.min.y, m[2] * bounds.min.z},
                other = {m[0] * bounds.max.x, m[1] * bounds.max.y, m[2] * bounds.max.z};
        low[row] = MIN(one.x, other.x) + MIN(one.y, other.y) + MIN(one.z, other.z) + m[3];
        high[row] = MAX(one.x, other.x) + MAX(one.y, other.y) + MAX(one.z, other.z) + m[3];
    }
    return (NavBounds){{low[0], low[1], low[2]}, {high[0], high[1], high[2]}};
}

NavVec3 ns_transform_axis(const NsTransform *transform, int axis)
{
    return ns_vec3(transform->m[0][axis], transform->m[1][axis], transform->m[2][axis]);
}

NsTransform ns_transform_turn(NavVec3 axis, double degrees)
{
    NsTransform turn = {0};
    for (int column = 0; column < 3; column++) {
        NavVec3 from = ns_vec3_with_axis(ns_vec3(0, 0, 0), column, 1);
        NavVec3 along = ns_vec3_scale(axis, ns_vec3_dot(axis, from));
        NavVec3 to = ns_vec3_add_scaled(along, ns_vec3_sub(from, along), nav_cos(ns_radians(degrees)));
        to = ns_vec3_add_scaled(to, ns_vec3_cross(axis, from), nav_sin(ns_radians(degrees)));
        for (int row = 0; row < 3; row++)
            turn.m[row][column] = ns_vec3_axis(to, row);
    }
    return turn;
}

NavVec3 ns_transform_get_rotation(const NsTransform *transform)
{
    const double(*m)[4] = transform->m;
    double level = sqrt(m[1][0] * m[1][0] + m[1][1] * m[1][1]),
           pitch = ns_degrees(nav_atan2(-m[1][2], level));
    /* Pitched straight up or down, the other two turn about one axis. */
    if (level < 1e-7)
        return ns_vec3(pitch, ns_degrees(nav_atan2(-m[2][0], m[0][0])), 0);
    return ns_vec3(pitch, ns_degrees(nav_atan2(m[0][2], m[2][2])), ns_degrees(nav_atan2(m[1][0], m[1][1])));
}
