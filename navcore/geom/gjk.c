/* Whether two convex shapes intersect, by GJK (Gilbert, Johnson and Keerthi, 1988): they do if their
 * Minkowski difference holds the origin. */
#include "geom/convex.h"

/* In metres: shapes that are nearer than this touch. */
#define CONTACT 1e-6

enum {
    /* Only round shapes that all but touch need more, and they count as touching. */
    MAX_ITERATIONS = 48
};

typedef struct Simplex {
    NavVec3 points[4];
    int count;
} Simplex;

static NavVec3 scaled(NavVec3 v, double scale)
{
    return (NavVec3){v.x * scale, v.y * scale, v.z * scale};
}

/* A shape's support function: its point that lies farthest in a direction. */
typedef NavVec3 (*Support)(const void *shape, NavVec3 direction);

static NavVec3 support_swept(const NavSweptCylinder *swept, NavVec3 direction)
{
    double spread = swept->radius / nav_max(nav_length(direction.x, direction.z), 1e-150);
    NavVec3 out = {direction.x * spread, (direction.y > 0) * swept->height, direction.z * spread};
    NavVec3 last = nav_add(swept->to, out),
            first = swept->is_tapered ? swept->from : nav_add(swept->from, out);
    return nav_dot(nav_subtract(last, first), direction) > 0 ? last : first;
}

static NavVec3 support_solid(const void *shape, NavVec3 direction)
{
    const NavConvex *solid = shape;
    return nav_add(solid->centre, nav_convex_support(solid, direction));
}

static NavVec3 support_triangle(const void *shape, NavVec3 direction)
{
    const NavVec3 *p = shape;
    NavVec3 far = nav_dot(nav_subtract(p[1], p[0]), direction) > 0 ? p[1] : p[0];
    return nav_dot(nav_subtract(p[2], far), direction) > 0 ? p[2] : far;
}

/* Projects the origin on a simplex. False if it falls outside, or if the simplex is degenerate. */
static bool project_origin(const Simplex *simplex, NavVec3 *nearest)
{
    const NavVec3 *p = simplex->points;
    *nearest = p[0];
    if (simplex->count == 1)
        return true;
    NavVec3 ab = nav_subtract(p[1], p[0]);
    if (simplex->count == 2) {
        double along = -nav_dot(p[0], ab), length = nav_dot(ab, ab);
        if (along > 0 && along < length)
            *nearest = nav_mix(p[0], p[1], along / length);
        return along > 0 && along < length;
    }
    NavVec3 normal = nav_cross(ab, nav_subtract(p[2], p[0]));
    if (simplex->count == 3) {
        for (int k = 0; k < 3; k++)
            if (nav_dot(nav_cross(p[k], p[(k + 1) % 3]), normal) <= 0)
                return false;
        *nearest = scaled(normal, nav_dot(p[0], normal) / nav_dot(normal, normal));
        return true;
    }
    double volume = nav_dot(normal, nav_subtract(p[3], p[0]));
    for (int k = 0; k < 4; k++)
        if (nav_dot(nav_cross(p[(k + 1) % 4], p[(k + 2) % 4]), p[(k + 3) % 4]) * (k % 2 ? -volume : volume) <=
            0)
            return false;
    *nearest = (NavVec3){0, 0, 0};
    return true;
}

/* Adds a point, and keeps only the face of the result that is nearest to the origin. Gives the point
 * there. */
static NavVec3 extend(Simplex *simplex, NavVec3 added)
{
    Simplex best = {{added}, 1};
    NavVec3 nearest = added, projected;
    for (int subset = 1; subset < 1 << simplex->count; subset++) {
        Simplex face = {{added}, 1};
        for (int k = 0; k < simplex->count; k++)
            if (subset >> k & 1)
                face.points[face.count++] = simplex->points[k];
        if (project_origin(&face, &projected) && nav_dot(projected, projected) < nav_dot(nearest, nearest)) {
            best = face;
            nearest = projected;
        }
    }
    *simplex = best;
    return nearest;
}

/* `inside` is any point of the shape. */
static bool intersects(Support support, const void *shape, NavVec3 inside, const NavSweptCylinder *swept)
{
    Simplex simplex = {.count = 0};
    NavVec3 nearest = nav_subtract(inside, swept->from);
    for (int i = 0; i < MAX_ITERATIONS && nav_dot(nearest, nearest) > CONTACT * CONTACT; i++) {
        NavVec3 point = nav_subtract(support(shape, scaled(nearest, -1)), support_swept(swept, nearest));
        if (nav_dot(point, nearest) > 0)
            return false;
        nearest = extend(&simplex, point);
    }
    return true;
}

static bool ranges_overlap(double centre, double half, double from, double to, double below, double above)
{
    return centre + half >= nav_min(from, to) - below && centre - half <= nav_max(from, to) + above;
}

bool nav_convex_intersects(const NavConvex *solid, NavSweptCylinder swept)
{
    NavVec3 centre = solid->centre, half = nav_convex_half_extents(solid);
    return ranges_overlap(centre.x, half.x, swept.from.x, swept.to.x, swept.radius, swept.radius) &&
           ranges_overlap(centre.z, half.z, swept.from.z, swept.to.z, swept.radius, swept.radius) &&
           ranges_overlap(centre.y, half.y, swept.from.y, swept.to.y, 0, swept.height) &&
           intersects(support_solid, solid, centre, &swept);
}

bool nav_triangle_intersects(const NavVec3 corners[3], NavSweptCylinder swept)
{
    return intersects(support_triangle, corners, corners[0], &swept);
}
