/* The solids that are an outline swept along an axis. */
#include "model/solids.h"

typedef struct Point {
    double u, v;
} Point;

/* Appends a counter-clockwise outline in the unit square, all of which can be seen from its first point. */
typedef void (*OutlineFunc)(GArray *outline, guint count);

static void add_point(GArray *outline, double u, double v)
{
    Point point = {u, v};
    g_array_append_val(outline, point);
}

static void outline_ramp(GArray *outline, G_GNUC_UNUSED guint count)
{
    add_point(outline, 1, 0);
    add_point(outline, 1, 1);
    add_point(outline, 0, 0);
}

static void outline_stairs(GArray *outline, guint steps)
{
    add_point(outline, 1, 0);
    for (guint step = steps; step > 0; step--) {
        add_point(outline, (double)step / steps, (double)step / steps);
        add_point(outline, (double)(step - 1) / steps, (double)step / steps);
    }
    add_point(outline, 0, 0);
}

/* Stretched to touch all four sides of the square, whatever the number of sides. */
static void outline_circle(GArray *outline, guint sides)
{
    Point low = {0, 0}, high = {0, 0};
    for (guint side = 0; side < sides; side++) {
        Point point = {cos(2 * G_PI * side / sides), sin(2 * G_PI * side / sides)};
        low = (Point){MIN(low.u, point.u), MIN(low.v, point.v)};
        high = (Point){MAX(high.u, point.u), MAX(high.v, point.v)};
        g_array_append_val(outline, point);
    }
    for (guint side = 0; side < sides; side++) {
        Point *point = &g_array_index(outline, Point, side);
        *point = (Point){(point->u - low.u) / (high.u - low.u), (point->v - low.v) / (high.v - low.v)};
    }
}

static uint32_t *add_triangle(uint32_t *indices, uint32_t a, uint32_t b, uint32_t c)
{
    indices[0] = a;
    indices[1] = b;
    indices[2] = c;
    return indices + 3;
}

/* Sweeps the outline along Z, or along Y if `upright`. */
static NsGeometry *extrude(const GArray *outline, gboolean upright)
{
    uint32_t count = outline->len, triangle_count = 4 * count - 4;
    NavVec3 *positions = g_malloc(2 * count * sizeof(NavVec3) + 3 * triangle_count * sizeof(uint32_t));
    uint32_t *indices = (uint32_t *)(positions + 2 * count), *next_index = indices;
    for (uint32_t i = 0; i < count; i++) {
        double u = g_array_index(outline, Point, i).u - 0.5, v = g_array_index(outline, Point, i).v - 0.5;
        positions[i] = upright ? ns_vec3(v, -0.5, u) : ns_vec3(u, v, -0.5);
        positions[count + i] = upright ? ns_vec3(v, 0.5, u) : ns_vec3(u, v, 0.5);

        uint32_t next = (i + 1) % count;
        next_index = add_triangle(next_index, i, next, count + next);
        next_index = add_triangle(next_index, i, count + next, count + i);
        if (i > 0 && next > 0) {
            next_index = add_triangle(next_index, 0, next, i);
            next_index = add_triangle(next_index, count, count + i, count + next);
        }
    }
    return ns_geometry_new(positions, 2 * count, indices, triangle_count, positions, g_free);
}

/* Makes the solid in `slot` on first use, and keeps it for the life of the process. */
static NsGeometry *get_shared(NsGeometry **slot, OutlineFunc trace, guint count, gboolean upright)
{
    if (g_once_init_enter(slot)) {
        g_autoptr(GArray) outline = g_array_new(FALSE, FALSE, sizeof(Point));
        trace(outline, count);
        g_once_init_leave(slot, extrude(outline, upright));
    }
    return ns_geometry_ref(*slot);
}

NsGeometry *ns_solid_box(G_GNUC_UNUSED const NsObject *object)
{
    static NsGeometry *box;
    return get_shared(&box, outline_stairs, 1, FALSE);
}

NsGeometry *ns_solid_ramp(G_GNUC_UNUSED const NsObject *object)
{
    static NsGeometry *ramp;
    return get_shared(&ramp, outline_ramp, 0, FALSE);
}

NsGeometry *ns_solid_stairs(const NsObject *object)
{
    static NsGeometry *by_steps[NS_MAX_STEPS + 1];
    guint steps = ns_object_get_step_count(object);
    return get_shared(&by_steps[steps], outline_stairs, steps, FALSE);
}

NsGeometry *ns_solid_cylinder(const NsObject *object)
{
    static NsGeometry *by_sides[NS_MAX_SIDES + 1];
    guint sides = CLAMP(object->sides, NS_MIN_SIDES, NS_MAX_SIDES);
    return get_shared(&by_sides[sides], outline_circle, sides, TRUE);
}
