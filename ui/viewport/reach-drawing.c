/* The colours of the mesh by island or by travel time, where teams meet, and the chokepoints. */
#include "viewport/drawing.h"

#include "widgets/common.h"

#define FILL_ALPHA 0xc8
#define FRONT_WIDTH 3.0
#define CHOKEPOINT_WIDTH 4.0
#define CASING 3.0 /* how much wider than its line */
#define START_PIXELS 13.0
#define TICK_PIXELS 7.0
#define NAME_HEIGHT 1.7 /* in metres: over an objective's marker */

NsColor ns_shade_get_color(const NsShading *shading, guint shade, guint team)
{
    return ns_shading_get_rgb(shading, shade, team) << 8 | FILL_ALPHA;
}

void ns_sketch_shading(NsSketch *sketch, const NsShading *shading)
{
    for (guint i = 0; shading && i < shading->triangles->len; i++) {
        const NsShadedTriangle *triangle = &g_array_index(shading->triangles, NsShadedTriangle, i);
        if (i == 0)
            ns_sketch_reset(sketch, triangle->corners[0]);
        ns_sketch_triangle(sketch, triangle->corners, NULL,
                           ns_shade_get_color(shading, triangle->shade, triangle->team));
    }
}

static gboolean is_below_cut(const NsFrame *frame, NavVec3 point)
{
    return point.y <= frame->options.cut_height;
}

/* `ends` has two for each line. All the casings go first, so that lines which meet join up. */
static void draw_cased(NsSketch *sketch, const NsFrame *frame, const NavVec3 *ends, guint count,
                       NsStroke stroke)
{
    const NsStroke strokes[] = {{frame->options.palette->path_casing, stroke.width + CASING, {0, 0, 0}},
                                stroke};
    for (gsize k = 0; k < G_N_ELEMENTS(strokes); k++)
        for (guint i = 0; i + 1 < count; i += 2)
            if (is_below_cut(frame, ends[i]))
                ns_sketch_line(sketch, ends[i], ends[i + 1], strokes[k]);
}

static void draw_dot(NsOverlay *overlay, const NsFrame *frame, NavVec3 place, NsColor color)
{
    draw_cased(&overlay->layers[NS_OVERLAY_FRONT], frame, (NavVec3[]){place, place}, 2,
               (NsStroke){.color = color, .width = START_PIXELS});
}

/* So that the table's rows can be found. */
static void name_objectives(NsOverlay *overlay, const NsFrame *frame, const NsTravel *travel)
{
    for (guint i = 0; travel && i < travel->objectives->len; i++) {
        const NsObject *objective = g_array_index(travel->objectives, NsObjectiveTimes, i).objective;
        if (!objective->hidden && is_below_cut(frame, objective->position))
            ns_overlay_label(overlay, ns_vec3_add(objective->position, ns_vec3(0, NAME_HEIGHT, 0)),
                             objective->name, frame->options.palette->note);
    }
}

void ns_draw_times(NsOverlay *overlay, const NsFrame *frame, NsReachPreview *reach)
{
    const NsPalette *palette = frame->options.palette;
    const NsShading *shading = ns_reach_preview_get_shading(reach);
    guint count = 0;
    const NavVec3 *starts = ns_reach_preview_get_starts(reach, &count);
    gboolean is_by_time = ns_reach_preview_get_travel(reach) || ns_reach_preview_lacks_origin(reach);
    for (guint i = 0; i < count && is_by_time; i++)
        draw_dot(overlay, frame, starts[i],
                 count > 1 ? ns_palette_role_color(palette, NS_ROLE_TEAM + i % NS_TEAM_COLORS)
                           : palette->marker);
    if (!shading)
        return;
    name_objectives(overlay, frame, ns_reach_preview_get_travel(reach));
    draw_cased(&overlay->layers[NS_OVERLAY_GROUND], frame, (const NavVec3 *)shading->front->data,
               shading->front->len, (NsStroke){.color = palette->marker, .width = FRONT_WIDTH});
    for (guint i = 0; i < shading->meetings->len; i++) {
        const NsMeeting *meeting = &g_array_index(shading->meetings, NsMeeting, i);
        g_autofree char *label = ns_meeting_get_label(meeting);
        draw_dot(overlay, frame, meeting->place, palette->marker);
        if (is_below_cut(frame, meeting->place))
            ns_overlay_label(overlay, meeting->place, label, palette->label);
    }
}

/* A dimension line, with a tick at each wall. */
static void draw_chokepoint(NsOverlay *overlay, const NsFrame *frame, const NsChokepoint *chokepoint,
                            guint index)
{
    const NavVec3 *ends = chokepoint->ends;
    NavVec3 middle = ns_chokepoint_get_middle(chokepoint);
    if (!is_below_cut(frame, middle))
        return;
    NavVec3 across = ns_vec3_normalize(ns_vec3_cross(ns_vec3_sub(ends[1], ends[0]), ns_vec3(0, 1, 0)));
    NavVec3 tick =
        ns_vec3_scale(across, TICK_PIXELS * ns_camera_get_metres_per_pixel(&frame->camera, middle));
    const NavVec3 lines[] = {ends[0],
                             ends[1],
                             ns_vec3_sub(ends[0], tick),
                             ns_vec3_add(ends[0], tick),
                             ns_vec3_sub(ends[1], tick),
                             ns_vec3_add(ends[1], tick)};
    draw_cased(&overlay->layers[NS_OVERLAY_FRONT], frame, lines, G_N_ELEMENTS(lines),
               (NsStroke){.color = frame->options.palette->chokepoint, .width = CHOKEPOINT_WIDTH});
    /* The card has the rest. Longer labels push one another far from their places. */
    g_autofree char *label = g_strdup_printf("%u", index + 1);
    ns_overlay_label(overlay, middle, label, frame->options.palette->chokepoint);
}

void ns_draw_chokepoints(NsOverlay *overlay, const NsFrame *frame, const GArray *chokepoints)
{
    for (guint i = 0; chokepoints && i < chokepoints->len; i++)
        draw_chokepoint(overlay, frame, &g_array_index(chokepoints, NsChokepoint, i), i);
}
