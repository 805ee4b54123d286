/* An obstacle's footprint: its shape in plan, grown by a radius. It is a polygon of tangents, so it never
 * cuts into the true curve, and is within about 1 cm of it. */
#include "base/sort.h"
#include "carve/solid.h"

#define TOLERANCE_METRES 0.01
/* The sine of the angle below which two tangents are one. */
#define PARALLEL 1e-7

enum {
    MAX_FIRST_TANGENTS = 10
};

/* Level, and from the solid's centre. */
typedef struct Tangent {
    NavVec3 normal, touch;
} Tangent;

typedef struct Tracer {
    const NavConvex *solid;
    double radius, tolerance;
    NavVec3 *corners;
    size_t count, capacity;
} Tracer;

static Tangent tangent_facing(const Tracer *tracer, double x, double z)
{
    double length = nav_length(x, z);
    NavVec3 normal = {x / length, 0, z / length}, extreme = nav_convex_support(tracer->solid, normal);
    return (Tangent){normal,
                     {extreme.x + normal.x * tracer->radius, 0, extreme.z + normal.z * tracer->radius}};
}

static double sine_between(Tangent a, Tangent b)
{
    return a.normal.z * b.normal.x - a.normal.x * b.normal.z;
}

static NavVec3 intersect_tangents(Tangent a, Tangent b)
{
    double ahead = nav_dot(nav_subtract(b.touch, a.touch), b.normal) / sine_between(a, b);
    return (NavVec3){a.touch.x + a.normal.z * ahead, 0, a.touch.z - a.normal.x * ahead};
}

static double squared_distance_to_line(NavVec3 point, NavVec3 a, NavVec3 b)
{
    double t = nav_dot(nav_subtract(point, a), nav_subtract(b, a)) / (nav_distance_squared(a, b) + 1e-30);
    return nav_distance_squared(point, nav_mix(a, b, nav_clamp(t, 0, 1)));
}

static void add_corner(Tracer *tracer, NavVec3 corner)
{
    /* With no radius, several tangents can meet at one corner. */
    if (tracer->count > 0 && nav_distance_squared(corner, tracer->corners[tracer->count - 1]) < 1e-14)
        return;
    if (tracer->count < tracer->capacity)
        tracer->corners[tracer->count] = corner;
    tracer->count++;
}

/* NOLINTNEXTLINE(misc-no-recursion): each level halves the angle, down to PARALLEL */
static void trace_between(Tracer *tracer, Tangent a, Tangent b)
{
    if (tracer->count > tracer->capacity || sine_between(a, b) < PARALLEL)
        return;
    Tangent middle = tangent_facing(tracer, a.normal.x + b.normal.x, a.normal.z + b.normal.z);
    NavVec3 corner = intersect_tangents(a, b);
    double excess = nav_min(squared_distance_to_line(corner, a.touch, middle.touch),
                            squared_distance_to_line(corner, middle.touch, b.touch));
    if (excess <= tracer->tolerance * tracer->tolerance || sine_between(a, middle) < PARALLEL) {
        add_corner(tracer, corner);
    } else {
        trace_between(tracer, a, middle);
        trace_between(tracer, middle, b);
    }
}

/* Rises with the angle, counter-clockwise from above. */
static double pseudo_angle(NavVec3 normal)
{
    double t = normal.x / (fabs(normal.x) + fabs(normal.z));
    return normal.z < 0 ? 1 - t : 3 + t;
}

/* Those along each axis, where the footprint may be straight, and enough more that none are far apart. */
static size_t find_first_tangents(const Tracer *tracer, Tangent tangents[MAX_FIRST_TANGENTS])
{
    NavVec3 lines[MAX_FIRST_TANGENTS / 2] = {{1, 0, 0}};
    size_t count = 0;
    for (int k = 0; k < 3; k++)
        if (nav_length(tracer->solid->axes[k].x, tracer->solid->axes[k].z) > 1e-9)
            lines[count++] = tracer->solid->axes[k];
    count += count == 0;
    lines[count++] = (NavVec3){lines[0].z, 0, -lines[0].x};
    Tangent found[MAX_FIRST_TANGENTS];
    NavSortKey order[MAX_FIRST_TANGENTS];
    for (uint32_t i = 0; i < 2 * count; i++) {
        double sign = i % 2 ? -1 : 1;
        found[i] = tangent_facing(tracer, sign * lines[i / 2].z, -sign * lines[i / 2].x);
        order[i] = (NavSortKey){pseudo_angle(found[i].normal), i};
    }
    nav_sort_keys(order, 2 * count);
    for (size_t i = 0; i < 2 * count; i++)
        tangents[i] = found[order[i].index];
    return 2 * count;
}

size_t nav_convex_footprint(const NavConvex *solid, double radius, NavVec3 *corners, size_t capacity)
{
    Tracer tracer = {solid, radius, TOLERANCE_METRES, corners, 0, capacity};
    Tangent tangents[MAX_FIRST_TANGENTS];
    size_t count = find_first_tangents(&tracer, tangents);
    do {
        tracer.count = 0;
        for (size_t i = 0; i < count; i++)
            trace_between(&tracer, tangents[i], tangents[i + 1 < count ? i + 1 : 0]);
        tracer.tolerance *= 2;
    } while (tracer.count > capacity);
    if (tracer.count > 1 && nav_distance_squared(corners[0], corners[tracer.count - 1]) < 1e-14)
        tracer.count--;
    double bottom = solid->centre.y + nav_convex_support(solid, (NavVec3){0, -1, 0}).y;
    for (size_t i = 0; i < tracer.count; i++)
        corners[i] = (NavVec3){solid->centre.x + corners[i].x, bottom, solid->centre.z + corners[i].z};
    return tracer.count;
}
