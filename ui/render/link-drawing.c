/* Links, dashes and arrowheads. */
#include "render/sketch.h"

#include "model/wireframe.h"

#define DASH_METRES 0.35
#define ARROW_METRES 0.3
#define ARROW_SPACING 3.0
#define SEGMENT_LINK_OPACITY 0.1

enum {
    MAX_DASHES = 200,
    MAX_ARROWS = 16,
};

void ns_sketch_dashes(NsSketch *sketch, NavVec3 from, NavVec3 to, NsStroke stroke)
{
    int count = (int)CLAMP(ns_vec3_distance(from, to) / DASH_METRES, 1, MAX_DASHES);
    for (int i = 0; i < count; i++)
        ns_sketch_line(sketch, ns_vec3_lerp(from, to, (i + 0.25) / count),
                       ns_vec3_lerp(from, to, (i + 0.75) / count), stroke);
}

void ns_sketch_arrowhead(NsSketch *sketch, NavVec3 behind, NavVec3 tip, double size, NsStroke stroke)
{
    NavVec3 ahead = ns_vec3_normalize(ns_vec3_sub(tip, behind));
    NavVec3 aside = hypot(ahead.x, ahead.z) > 1e-3 ? ns_vec3_normalize(ns_vec3(-ahead.z, 0, ahead.x))
                                                   : ns_vec3(M_SQRT1_2, 0, M_SQRT1_2);
    for (int side = -1; side <= 1; side += 2)
        ns_sketch_line(sketch, tip,
                       ns_vec3_add_scaled(ns_vec3_add_scaled(tip, ahead, -size), aside, 0.55 * size * side),
                       stroke);
}

typedef struct Pen {
    NsSketch *sketch;
    NsStroke stroke;
    gboolean is_dashed;
} Pen;

static void draw_line(NavVec3 from, NavVec3 to, gpointer user)
{
    const Pen *pen = user;
    (pen->is_dashed ? ns_sketch_dashes : ns_sketch_line)(pen->sketch, from, to, pen->stroke);
}

static void draw_segment_link(NsSketch *sketch, const NavLink *link, NsColor color)
{
    NavVec3 left[NS_MAX_CURVE_POINTS], right[NS_MAX_CURVE_POINTS];
    guint count = MIN(ns_link_get_curve(link, 0, left), ns_link_get_curve(link, 1, right));
    for (guint i = 1; i < count; i++) {
        ns_sketch_triangle(sketch, (NavVec3[]){left[i - 1], right[i - 1], right[i]}, NULL, color);
        ns_sketch_triangle(sketch, (NavVec3[]){left[i - 1], right[i], left[i]}, NULL, color);
    }
}

void ns_sketch_link(NsSketch *sketch, const NavLink *link, NsStroke stroke)
{
    gboolean is_off = (link->flags & NAV_LINK_OFF) != 0;
    Pen pen = {sketch, stroke, is_off || link->motion == NAV_MOTION_TELEPORT};
    if (ns_link_is_wide(link)) {
        pen.stroke.width *= 0.6;
        draw_segment_link(
            sketch, link,
            ns_color_with_alpha(stroke.color, is_off ? SEGMENT_LINK_OPACITY / 3 : SEGMENT_LINK_OPACITY));
    }
    ns_trace_link(link, draw_line, &pen);
    int arrows =
        is_off ? 0
               : (int)CLAMP(ns_vec3_distance(link->start[0], link->start[1]) / ARROW_SPACING, 1, MAX_ARROWS);
    for (int i = 0; i < arrows; i++) {
        NavVec3 curve[NS_MAX_CURVE_POINTS];
        guint last = ns_link_get_curve(link, (i + 0.5) / arrows, curve) - 1;
        ns_sketch_arrowhead(sketch, curve[last - 1], curve[last], ARROW_METRES, stroke);
        if (!(link->flags & NAV_LINK_ONE_WAY))
            ns_sketch_arrowhead(sketch, curve[1], curve[0], ARROW_METRES, stroke);
    }
}
