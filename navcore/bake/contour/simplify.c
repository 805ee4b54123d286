/* Douglas-Peucker simplification of contours, with less tolerance toward a wall than away from it. */
#include "bake/contour/builder.h"

/* Fractions of the radius. */
#define OUTWARD_TOLERANCE 0.05
#define INWARD_TOLERANCE 0.06
/* In cell units: too little for any point of the lattice that is off the line. */
#define NO_TOLERANCE 1e-6

enum {
    MIN_CONTOUR_POINTS = 4
};

double nav_contour_max_deviation(NavContour contour, uint32_t from, uint32_t to, NavTolerance tolerance,
                                 uint32_t *worst)
{
    NavVertex a = nav_contour_point(contour, from).at, b = nav_contour_point(contour, to).at;
    double along_x = b.x - a.x, along_z = b.z - a.z, length_squared = along_x * along_x + along_z * along_z;
    double per_outward = 1 / tolerance.outward, per_inward = 1 / tolerance.inward, most = -1;
    const NavContourPoint *point = contour.points + (from + 1) % contour.count,
                          *end = contour.points + contour.count;
    uint32_t farthest = from;
    for (uint32_t i = from + 1; i < to; i++, point = point + 1 == end ? contour.points : point + 1) {
        NavVertex p = point->at;
        double x = p.x - a.x, z = p.z - a.z;
        double left = along_z * x - along_x * z, ahead = along_x * x + along_z * z;
        double beyond = nav_max(-ahead, ahead - length_squared);
        double deviation = nav_max(left * per_outward, nav_max(-left, beyond) * per_inward);
        farthest = deviation > most ? i : farthest;
        most = nav_max(deviation, most);
    }
    *worst = farthest;
    return most / sqrt(length_squared);
}

/* Keeps `from` and what is needed before `to`. One point between them always stays, if there is one: the
 * chord might otherwise lie along a seam. */
static void keep_between(NavContourBuilder *builder, NavContour contour, uint32_t from, uint32_t to,
                         NavTolerance tolerance)
{
    NavIndexArray *pending = &builder->pending, *kept = &builder->kept;
    pending->items[0] = to;
    pending->count = 1;
    for (bool must_split = true; pending->count > 0; must_split = false) {
        uint32_t end = pending->items[pending->count - 1], worst = from;
        if (end > from + 1 &&
            (nav_contour_max_deviation(contour, from, end, tolerance, &worst) > 1 || must_split)) {
            pending->items[pending->count++] = worst;
        } else {
            kept->items[kept->count++] = from;
            from = end;
            pending->count--;
        }
    }
}

static uint32_t farthest_from(NavContour contour, uint32_t origin)
{
    uint32_t farthest = origin;
    int64_t most = 0;
    for (uint32_t i = 0; i < contour.count; i++) {
        int64_t x = contour.points[i].at.x - contour.points[origin].at.x;
        int64_t z = contour.points[i].at.z - contour.points[origin].at.z;
        if (x * x + z * z > most) {
            most = x * x + z * z;
            farthest = i;
        }
    }
    return farthest;
}

static void keep_needed(NavContourBuilder *builder, NavContour contour, NavTolerance tolerance)
{
    uint32_t first = 0;
    while (first < contour.count && !nav_contour_is_fixed(contour, first))
        first++;
    builder->kept.count = 0;
    if (first == contour.count) {
        uint32_t one = farthest_from(contour, 0), other = farthest_from(contour, one);
        other += other < one ? contour.count : 0;
        keep_between(builder, contour, one, other, tolerance);
        keep_between(builder, contour, other, one + contour.count, tolerance);
        return;
    }
    for (uint32_t from = first, to = first + 1; from < first + contour.count; to++) {
        if (nav_contour_is_fixed(contour, to)) {
            keep_between(builder, contour, from, to, tolerance);
            from = to;
        }
    }
}

/* Where a chord is parallel to a straight wall, the split falls anywhere along it. */
static void drop_needless(NavIndexArray *kept, NavContour contour, NavTolerance tolerance)
{
    size_t count = 1;
    for (size_t i = 1; i < kept->count; i++) {
        uint32_t before = kept->items[count - 1], point = kept->items[i], worst;
        uint32_t after = i + 1 < kept->count ? kept->items[i + 1] : kept->items[0] + contour.count;
        bool is_needed = count + kept->count - i <= MIN_CONTOUR_POINTS ||
                         nav_contour_is_fixed(contour, point) ||
                         (nav_contour_is_fixed(contour, before) && nav_contour_is_fixed(contour, after)) ||
                         nav_contour_max_deviation(contour, before, after, tolerance, &worst) > 1;
        if (is_needed)
            kept->items[count++] = point;
    }
    kept->count = count;
}

static bool add_kept(NavContourBuilder *builder, NavContour contour, NavContours *simple)
{
    for (size_t i = 0; i < builder->kept.count; i++)
        if (!nav_push(builder->pool, &simple->points, nav_contour_point(contour, builder->kept.items[i])))
            return false;
    return true;
}

static bool simplify_borders(NavContourBuilder *builder, NavTolerance tolerance)
{
    const NavContours *traced = &builder->traced_borders;
    NavContours *simple = &builder->simple_borders;
    simple->points.count = simple->ends.count = 0;
    for (uint32_t i = 0, first = 0; i < traced->ends.count; first = traced->ends.items[i++]) {
        NavContour line = {traced->points.items + first, traced->ends.items[i] - first};
        uint32_t last = line.count - 1;
        uint32_t turn =
            nav_same_vertex(line.points[0].at, line.points[last].at) ? farthest_from(line, 0) : last;
        builder->kept.count = 0;
        keep_between(builder, line, 0, turn, tolerance);
        if (turn < last)
            keep_between(builder, line, turn, last, tolerance);
        builder->kept.items[builder->kept.count++] = last;
        if (!add_kept(builder, line, simple) ||
            !nav_push(builder->pool, &simple->ends, (uint32_t)simple->points.count))
            return false;
    }
    return true;
}

bool nav_simplify_contours(NavContourBuilder *builder, double tolerance_scale)
{
    const NavContours *traced = &builder->traced;
    NavContours *simple = &builder->simple;
    double radius = builder->region->field->limits->radius * NAV_CELL_UNITS * tolerance_scale;
    NavTolerance tolerance = {OUTWARD_TOLERANCE * radius + NO_TOLERANCE,
                              INWARD_TOLERANCE * radius + NO_TOLERANCE};
    simple->points.count = simple->ends.count = 0;
    size_t most = traced->points.count + builder->traced_borders.points.count;
    if (!nav_reserve(builder->pool, &builder->kept, most) ||
        !nav_reserve(builder->pool, &builder->pending, most) || !simplify_borders(builder, tolerance))
        return false;
    for (uint32_t i = 0, first = 0; i < traced->ends.count; first = traced->ends.items[i++]) {
        NavContour contour = {traced->points.items + first, traced->ends.items[i] - first};
        keep_needed(builder, contour, tolerance);
        drop_needless(&builder->kept, contour, tolerance);
        bool is_added = tolerance_scale < 1 ? add_kept(builder, contour, simple)
                                            : nav_add_sharpened_contour(builder, contour, tolerance);
        if (!is_added || !nav_push(builder->pool, &simple->ends, (uint32_t)simple->points.count))
            return false;
    }
    return true;
}
