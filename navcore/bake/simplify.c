/* Douglas and Peucker's simplification, with less leeway toward a wall than away from it. */
#include "bake/outline.h"

/* Shares of the radius. */
#define OUTWARD_LEEWAY 0.05
#define INWARD_LEEWAY 0.06
/* In cell units: too little for any point of the lattice that is off the line. */
#define NO_LEEWAY 1e-6

enum {
    LEAST_LOOP_POINTS = 4
};

double nav_loop_worst_stray(NavLoop loop, uint32_t from, uint32_t to, NavLeeway leeway, uint32_t *worst)
{
    NavVertex a = nav_loop_point(loop, from).at, b = nav_loop_point(loop, to).at;
    double along_x = b.x - a.x, along_z = b.z - a.z, length_squared = along_x * along_x + along_z * along_z;
    double per_outward = 1 / leeway.outward, per_inward = 1 / leeway.inward, most = -1;
    const NavContourPoint *point = loop.points + (from + 1) % loop.count, *end = loop.points + loop.count;
    uint32_t farthest = from;
    for (uint32_t i = from + 1; i < to; i++, point = point + 1 == end ? loop.points : point + 1) {
        NavVertex p = point->at;
        double x = p.x - a.x, z = p.z - a.z;
        double left = along_z * x - along_x * z, ahead = along_x * x + along_z * z;
        double beyond = nav_max(-ahead, ahead - length_squared);
        double stray = nav_max(left * per_outward, nav_max(-left, beyond) * per_inward);
        farthest = stray > most ? i : farthest;
        most = nav_max(stray, most);
    }
    *worst = farthest;
    return most / sqrt(length_squared);
}

/* Keeps `from` and what is needed before `to`. One point between them always stays, if there is one: the
 * chord might otherwise lie along a seam. */
static void keep_between(NavOutliner *outliner, NavLoop loop, uint32_t from, uint32_t to, NavLeeway leeway)
{
    NavIndexArray *pending = &outliner->pending, *kept = &outliner->kept;
    pending->items[0] = to;
    pending->count = 1;
    for (bool must_split = true; pending->count > 0; must_split = false) {
        uint32_t end = pending->items[pending->count - 1], worst = from;
        if (end > from + 1 && (nav_loop_worst_stray(loop, from, end, leeway, &worst) > 1 || must_split)) {
            pending->items[pending->count++] = worst;
        } else {
            kept->items[kept->count++] = from;
            from = end;
            pending->count--;
        }
    }
}

static uint32_t farthest_from(NavLoop loop, uint32_t origin)
{
    uint32_t farthest = origin;
    int64_t most = 0;
    for (uint32_t i = 0; i < loop.count; i++) {
        int64_t x = loop.points[i].at.x - loop.points[origin].at.x;
        int64_t z = loop.points[i].at.z - loop.points[origin].at.z;
        if (x * x + z * z > most) {
            most = x * x + z * z;
            farthest = i;
        }
    }
    return farthest;
}

static void keep_needed(NavOutliner *outliner, NavLoop loop, NavLeeway leeway)
{
    uint32_t first = 0;
    while (first < loop.count && !nav_loop_is_pinned(loop, first))
        first++;
    outliner->kept.count = 0;
    if (first == loop.count) {
        uint32_t one = farthest_from(loop, 0), other = farthest_from(loop, one);
        other += other < one ? loop.count : 0;
        keep_between(outliner, loop, one, other, leeway);
        keep_between(outliner, loop, other, one + loop.count, leeway);
        return;
    }
    for (uint32_t from = first, to = first + 1; from < first + loop.count; to++) {
        if (nav_loop_is_pinned(loop, to)) {
            keep_between(outliner, loop, from, to, leeway);
            from = to;
        }
    }
}

/* Where a chord is parallel to a straight wall, the split falls anywhere along it. */
static void drop_needless(NavIndexArray *kept, NavLoop loop, NavLeeway leeway)
{
    size_t count = 1;
    for (size_t i = 1; i < kept->count; i++) {
        uint32_t before = kept->items[count - 1], point = kept->items[i], worst;
        uint32_t after = i + 1 < kept->count ? kept->items[i + 1] : kept->items[0] + loop.count;
        bool is_needed = count + kept->count - i <= LEAST_LOOP_POINTS || nav_loop_is_pinned(loop, point) ||
                         (nav_loop_is_pinned(loop, before) && nav_loop_is_pinned(loop, after)) ||
                         nav_loop_worst_stray(loop, before, after, leeway, &worst) > 1;
        if (is_needed)
            kept->items[count++] = point;
    }
    kept->count = count;
}

static bool add_kept(NavOutliner *outliner, NavLoop loop, NavContours *simple)
{
    for (size_t i = 0; i < outliner->kept.count; i++)
        if (!nav_push(outliner->pool, &simple->points, nav_loop_point(loop, outliner->kept.items[i])))
            return false;
    return true;
}

static bool simplify_borders(NavOutliner *outliner, NavLeeway leeway)
{
    const NavContours *traced = &outliner->traced_borders;
    NavContours *simple = &outliner->simple_borders;
    simple->points.count = simple->ends.count = 0;
    for (uint32_t i = 0, first = 0; i < traced->ends.count; first = traced->ends.items[i++]) {
        NavLoop line = {traced->points.items + first, traced->ends.items[i] - first};
        uint32_t last = line.count - 1;
        uint32_t turn =
            nav_same_vertex(line.points[0].at, line.points[last].at) ? farthest_from(line, 0) : last;
        outliner->kept.count = 0;
        keep_between(outliner, line, 0, turn, leeway);
        if (turn < last)
            keep_between(outliner, line, turn, last, leeway);
        outliner->kept.items[outliner->kept.count++] = last;
        if (!add_kept(outliner, line, simple) ||
            !nav_push(outliner->pool, &simple->ends, (uint32_t)simple->points.count))
            return false;
    }
    return true;
}

bool nav_outliner_simplify(NavOutliner *outliner, double looseness)
{
    const NavContours *traced = &outliner->traced;
    NavContours *simple = &outliner->simple;
    double radius = outliner->region->field->limits->radius * NAV_CELL_UNITS * looseness;
    NavLeeway leeway = {OUTWARD_LEEWAY * radius + NO_LEEWAY, INWARD_LEEWAY * radius + NO_LEEWAY};
    simple->points.count = simple->ends.count = 0;
    size_t most = traced->points.count + outliner->traced_borders.points.count;
    if (!nav_reserve(outliner->pool, &outliner->kept, most) ||
        !nav_reserve(outliner->pool, &outliner->pending, most) || !simplify_borders(outliner, leeway))
        return false;
    for (uint32_t i = 0, first = 0; i < traced->ends.count; first = traced->ends.items[i++]) {
        NavLoop loop = {traced->points.items + first, traced->ends.items[i] - first};
        keep_needed(outliner, loop, leeway);
        drop_needless(&outliner->kept, loop, leeway);
        bool is_added = looseness < 1 ? add_kept(outliner, loop, simple)
                                      : nav_outliner_add_sharpened(outliner, loop, leeway);
        if (!is_added || !nav_push(outliner->pool, &simple->ends, (uint32_t)simple->points.count))
            return false;
    }
    return true;
}
