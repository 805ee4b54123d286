#include "render/sketch.h"

#include "render/program.h"

enum {
    VERTICES_PER_LINE = 6,
    RING_SEGMENTS = 40,
    BLOB_SIDES = 10,
    CAPSULE_SIDES = 12,
    CAP_BANDS = 4,
};

void ns_sketch_init(NsSketch *sketch)
{
    *sketch = (NsSketch){
        .vertices[NS_SKETCH_SURFACES] = g_array_new(FALSE, FALSE, sizeof(NsSurfaceVertex)),
        .vertices[NS_SKETCH_LINES] = g_array_new(FALSE, FALSE, sizeof(NsLineVertex)),
    };
}

void ns_sketch_clear(NsSketch *sketch)
{
    g_clear_pointer(&sketch->vertices[NS_SKETCH_SURFACES], g_array_unref);
    g_clear_pointer(&sketch->vertices[NS_SKETCH_LINES], g_array_unref);
}

void ns_sketch_reset(NsSketch *sketch, NavVec3 origin)
{
    sketch->origin = origin;
    g_array_set_size(sketch->vertices[NS_SKETCH_SURFACES], 0);
    g_array_set_size(sketch->vertices[NS_SKETCH_LINES], 0);
}

void ns_sketch_line(NsSketch *sketch, NavVec3 start, NavVec3 end, NsStroke stroke)
{
    NsLineVertex quad[VERTICES_PER_LINE] = {{
        .color = GUINT32_TO_BE(stroke.color),
        .ground_normal = ns_pack_normal(stroke.ground_normal),
        .width = (float)stroke.width,
    }};
    ns_vec3_store(ns_vec3_sub(start, sketch->origin), quad[0].start);
    ns_vec3_store(ns_vec3_sub(end, sketch->origin), quad[0].end);
    for (int i = 1; i < VERTICES_PER_LINE; i++)
        quad[i] = quad[0];
    g_array_append_vals(sketch->vertices[NS_SKETCH_LINES], quad, VERTICES_PER_LINE);
}

void ns_sketch_polyline(NsSketch *sketch, const NavVec3 *points, size_t count, NsStroke stroke)
{
    for (size_t i = 1; i < count; i++)
        ns_sketch_line(sketch, points[i - 1], points[i], stroke);
}

void ns_sketch_cased_line(NsSketch *sketch, const NavVec3 *points, size_t count, NsStroke stroke,
                          NsColor casing)
{
    ns_sketch_polyline(sketch, points, count, (NsStroke){.color = casing, .width = stroke.width + 3});
    ns_sketch_polyline(sketch, points, count, stroke);
}

void ns_sketch_triangle(NsSketch *sketch, const NavVec3 corners[3], const NavVec3 *normals, NsColor color)
{
    NsSurfaceVertex vertices[3];
    for (int i = 0; i < 3; i++) {
        ns_vec3_store(ns_vec3_sub(corners[i], sketch->origin), vertices[i].position);
        vertices[i].color = GUINT32_TO_BE(color);
        vertices[i].normal = normals ? ns_pack_normal(normals[i]) : 0;
    }
    g_array_append_vals(sketch->vertices[NS_SKETCH_SURFACES], vertices, 3);
}

void ns_sketch_gradient(NsSketch *sketch, const NavVec3 corners[3], const NsColor colors[3])
{
    GArray *vertices = sketch->vertices[NS_SKETCH_SURFACES];
    ns_sketch_triangle(sketch, corners, NULL, 0);
    for (guint i = 0; i < 3; i++)
        g_array_index(vertices, NsSurfaceVertex, vertices->len - 3 + i).color = GUINT32_TO_BE(colors[i]);
}

void ns_sketch_blob(NsSketch *sketch, NavVec3 centre, double radius, NsColor color)
{
    const NsColor colors[] = {color, ns_color_with_alpha(color, 0), ns_color_with_alpha(color, 0)};
    double cosine = cos(2 * G_PI / BLOB_SIDES), sine = sin(2 * G_PI / BLOB_SIDES);
    NavVec3 spoke = {radius, 0, 0};
    for (int i = 0; i < BLOB_SIDES; i++) {
        NavVec3 next = {spoke.x * cosine + spoke.z * sine, 0, spoke.z * cosine - spoke.x * sine};
        ns_sketch_gradient(sketch, (NavVec3[]){centre, ns_vec3_add(centre, spoke), ns_vec3_add(centre, next)},
                           colors);
        spoke = next;
    }
}

void ns_sketch_ring(NsSketch *sketch, NavVec3 centre, double radius, NsStroke stroke)
{
    NavVec3 previous = {centre.x + radius, centre.y, centre.z};
    for (int i = 1; i <= RING_SEGMENTS; i++) {
        double angle = 2 * G_PI * i / RING_SEGMENTS;
        NavVec3 next = ns_vec3_add_scaled(centre, (NavVec3){cos(angle), 0, sin(angle)}, radius);
        ns_sketch_line(sketch, previous, next, stroke);
        previous = next;
    }
}

typedef struct Capsule {
    NavVec3 start, end, axis, across, up;
    double radius;
} Capsule;

/* Rings run from the start's pole to its equator, then from the end's equator to its pole. */
static NavVec3 capsule_point(const Capsule *capsule, int ring, int side, NavVec3 *normal)
{
    bool on_end = ring > CAP_BANDS;
    double latitude = G_PI_2 * (ring - CAP_BANDS - on_end) / CAP_BANDS;
    double longitude = 2 * G_PI * side / CAPSULE_SIDES;
    NavVec3 outward =
        ns_vec3_add_scaled(ns_vec3_scale(capsule->across, cos(longitude)), capsule->up, sin(longitude));
    *normal = ns_vec3_add_scaled(ns_vec3_scale(outward, cos(latitude)), capsule->axis, sin(latitude));
    return ns_vec3_add_scaled(on_end ? capsule->end : capsule->start, *normal, capsule->radius);
}

void ns_sketch_capsule(NsSketch *sketch, NavVec3 start, NavVec3 end, double radius, NsColor color)
{
    NavVec3 run = ns_vec3_sub(end, start);
    Capsule capsule = {.start = start, .end = end, .radius = radius};
    capsule.axis = ns_vec3_length(run) > 0 ? ns_vec3_normalize(run) : (NavVec3){0, 1, 0};
    NavVec3 off_axis = fabs(capsule.axis.y) < 0.9 ? (NavVec3){0, 1, 0} : (NavVec3){1, 0, 0};
    capsule.across = ns_vec3_normalize(ns_vec3_cross(off_axis, capsule.axis));
    capsule.up = ns_vec3_cross(capsule.axis, capsule.across);

    for (int ring = 0; ring <= 2 * CAP_BANDS; ring++) {
        for (int side = 0; side < CAPSULE_SIDES; side++) {
            /* The first corner comes again, so that the quad is two runs of three. */
            NavVec3 corners[5];
            NavVec3 normals[5];
            for (int i = 0; i < 5; i++)
                corners[i] = capsule_point(&capsule, ring + (i == 2 || i == 3), side + (i == 1 || i == 2),
                                           &normals[i]);
            ns_sketch_triangle(sketch, corners, normals, color);
            ns_sketch_triangle(sketch, corners + 2, normals + 2, color);
        }
    }
}
