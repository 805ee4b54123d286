/* Arithmetic on world positions, which are doubles. */
#ifndef NS_BASE_VEC_H
#define NS_BASE_VEC_H

#include <glib.h>
#include <math.h>
#include <navcore/base.h>

G_BEGIN_DECLS

static inline double ns_radians(double degrees)
{
    return degrees * (G_PI / 180);
}

static inline double ns_degrees(double radians)
{
    return radians * (180 / G_PI);
}

static inline NavVec3 ns_vec3(double x, double y, double z)
{
    return (NavVec3){x, y, z};
}

static inline NavVec3 ns_vec3_add(NavVec3 a, NavVec3 b)
{
    return ns_vec3(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline NavVec3 ns_vec3_sub(NavVec3 a, NavVec3 b)
{
    return ns_vec3(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline NavVec3 ns_vec3_scale(NavVec3 a, double factor)
{
    return ns_vec3(a.x * factor, a.y * factor, a.z * factor);
}

static inline NavVec3 ns_vec3_lerp(NavVec3 a, NavVec3 b, double share)
{
    return ns_vec3_add(a, ns_vec3_scale(ns_vec3_sub(b, a), share));
}

static inline double ns_vec3_dot(NavVec3 a, NavVec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline NavVec3 ns_vec3_cross(NavVec3 a, NavVec3 b)
{
    return ns_vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline double ns_vec3_length(NavVec3 a)
{
    return sqrt(ns_vec3_dot(a, a));
}

static inline double ns_vec3_distance(NavVec3 a, NavVec3 b)
{
    return ns_vec3_length(ns_vec3_sub(a, b));
}

/* The zero vector stays zero. */
static inline NavVec3 ns_vec3_normalize(NavVec3 a)
{
    double length = ns_vec3_length(a);
    return length > 0 ? ns_vec3_scale(a, 1 / length) : a;
}

static inline gboolean ns_vec3_equal(NavVec3 a, NavVec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline gboolean ns_vec3_is_finite(NavVec3 position)
{
    return isfinite(position.x) && isfinite(position.y) && isfinite(position.z);
}

static inline double ns_vec3_axis(NavVec3 a, int axis)
{
    if (axis == 0)
        return a.x;
    return axis == 1 ? a.y : a.z;
}

static inline NavVec3 ns_vec3_with_axis(NavVec3 a, int axis, double value)
{
    return ns_vec3(axis == 0 ? value : a.x, axis == 1 ? value : a.y, axis == 2 ? value : a.z);
}

/* `a` plus `factor` times `b`. */
static inline NavVec3 ns_vec3_add_scaled(NavVec3 a, NavVec3 b, double factor)
{
    return ns_vec3_add(a, ns_vec3_scale(b, factor));
}

/* The point of the segment from `a` to `b` that is nearest to `point`. */
static inline NavVec3 ns_segment_nearest(NavVec3 a, NavVec3 b, NavVec3 point)
{
    NavVec3 along = ns_vec3_sub(b, a);
    double squared = ns_vec3_dot(along, along);
    double share = squared > 0 ? ns_vec3_dot(ns_vec3_sub(point, a), along) / squared : 0;
    return ns_vec3_lerp(a, b, CLAMP(share, 0, 1));
}

/* The way that an agent faces. */
static inline NavVec3 ns_yaw_direction(double degrees)
{
    return ns_vec3(sin(ns_radians(degrees)), 0, cos(ns_radians(degrees)));
}

static inline double ns_direction_get_yaw(NavVec3 direction)
{
    return ns_degrees(atan2(direction.x, direction.z));
}

static inline double ns_plan_distance(NavVec3 a, NavVec3 b)
{
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.z - b.z) * (a.z - b.z));
}

/* Twice the area in plan: positive if the points run counter-clockwise from above. */
static inline double ns_plan_turn(NavVec3 a, NavVec3 b, NavVec3 c)
{
    return (b.z - a.z) * (c.x - a.x) - (b.x - a.x) * (c.z - a.z);
}

/* Toward the side from which the corners run counter-clockwise, and as long as twice the area. */
static inline NavVec3 ns_triangle_cross(NavVec3 a, NavVec3 b, NavVec3 c)
{
    return ns_vec3_cross(ns_vec3_sub(b, a), ns_vec3_sub(c, a));
}

static inline NavVec3 ns_triangle_get_normal(const NavVec3 corners[3])
{
    return ns_vec3_normalize(ns_triangle_cross(corners[0], corners[1], corners[2]));
}

static inline NavVec3 ns_triangle_get_middle(const NavVec3 corners[3])
{
    return ns_vec3_lerp(ns_vec3_lerp(corners[0], corners[1], 0.5), corners[2], 1.0 / 3);
}

/* Holds nothing, and adds nothing to a union. */
static inline NavBounds ns_bounds_empty(void)
{
    return (NavBounds){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

static inline gboolean ns_bounds_is_empty(NavBounds bounds)
{
    return bounds.min.x > bounds.max.x;
}

static inline NavBounds ns_bounds_union(NavBounds a, NavBounds b)
{
    return (NavBounds){{MIN(a.min.x, b.min.x), MIN(a.min.y, b.min.y), MIN(a.min.z, b.min.z)},
                       {MAX(a.max.x, b.max.x), MAX(a.max.y, b.max.y), MAX(a.max.z, b.max.z)}};
}

static inline NavBounds ns_bounds_add(NavBounds bounds, NavVec3 point)
{
    return ns_bounds_union(bounds, (NavBounds){point, point});
}

static inline NavBounds ns_bounds_grow(NavBounds bounds, double margin)
{
    NavVec3 all = {margin, margin, margin};
    return (NavBounds){ns_vec3_sub(bounds.min, all), ns_vec3_add(bounds.max, all)};
}

static inline gboolean ns_bounds_overlap(NavBounds a, NavBounds b)
{
    return a.min.x <= b.max.x && a.max.x >= b.min.x && a.min.y <= b.max.y && a.max.y >= b.min.y &&
           a.min.z <= b.max.z && a.max.z >= b.min.z;
}

static inline double ns_bounds_distance(NavBounds a, NavBounds b)
{
    NavVec3 ahead = ns_vec3_sub(b.min, a.max), behind = ns_vec3_sub(a.min, b.max);
    NavVec3 apart = {MAX(ahead.x, behind.x), MAX(ahead.y, behind.y), MAX(ahead.z, behind.z)};
    return ns_vec3_length(ns_vec3(MAX(apart.x, 0), MAX(apart.y, 0), MAX(apart.z, 0)));
}

/* The bits of `index` say whether the corner is high in X, Y and Z. */
static inline NavVec3 ns_bounds_corner(NavBounds bounds, guint index)
{
    return ns_vec3(index & 1 ? bounds.max.x : bounds.min.x, index & 2 ? bounds.max.y : bounds.min.y,
                   index & 4 ? bounds.max.z : bounds.min.z);
}

static inline NavVec3 ns_bounds_size(NavBounds bounds)
{
    return ns_vec3_sub(bounds.max, bounds.min);
}

static inline NavVec3 ns_bounds_center(NavBounds bounds)
{
    return ns_vec3_lerp(bounds.min, bounds.max, 0.5);
}

/* Distances along a ray are in lengths of `direction`. */
typedef struct NsRay {
    NavVec3 origin;
    NavVec3 direction;
} NsRay;

static inline NavVec3 ns_ray_at(NsRay ray, double distance)
{
    return ns_vec3_add(ray.origin, ns_vec3_scale(ray.direction, distance));
}

/* Whether the ray meets the bounds within `max_distance`. */
static inline gboolean ns_ray_meets_bounds(NsRay ray, NavBounds bounds, double max_distance)
{
    if (ns_bounds_is_empty(bounds))
        return FALSE;
    /* The margin keeps rounding from losing a ray that grazes a face or meets flat bounds. */
    const double margin = 1e-7;
    double enter = 0, leave = max_distance;
    for (int axis = 0; axis < 3; axis++) {
        double origin = ns_vec3_axis(ray.origin, axis), direction = ns_vec3_axis(ray.direction, axis);
        double low = ns_vec3_axis(bounds.min, axis) - margin - origin;
        double high = ns_vec3_axis(bounds.max, axis) + margin - origin;
        if (direction != 0) {
            double first = (direction > 0 ? low : high) / direction;
            double last = (direction > 0 ? high : low) / direction;
            enter = MAX(enter, first);
            leave = MIN(leave, last);
        }
        if (enter > leave || (direction == 0 && (low > 0 || high < 0)))
            return FALSE;
    }
    return TRUE;
}

G_END_DECLS

#endif
