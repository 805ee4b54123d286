/* View cones, the eye that the overlay of sight looks from, and the longest sightlines. */
#include "viewport/drawing.h"

#include <glib/gi18n.h>

#include "base/number.h"

#define DEGREES_PER_SIDE 6.0
#define CONE_FILL_OPACITY 0.45
#define EYE_RING_RADIUS 0.35

void ns_sketch_view_cone(NsOverlay *overlay, const NsViewer *viewer, NsStroke stroke)
{
    NsSketch *ground = &overlay->layers[NS_OVERLAY_GROUND];
    if (viewer->angle >= 360) {
        ns_sketch_ring(ground, viewer->feet, viewer->range, stroke);
        return;
    }
    int sides = 1 + (int)(viewer->angle / DEGREES_PER_SIDE);
    NavVec3 before = viewer->feet;
    for (int i = 0; i <= sides; i++) {
        double yaw = viewer->yaw + viewer->angle * ((double)i / sides - 0.5);
        NavVec3 next = ns_vec3_add_scaled(viewer->feet, ns_yaw_direction(yaw), viewer->range);
        ns_sketch_line(ground, before, next, stroke);
        /* Only a small wedge is filled, since a full one would seem to say that walls hide nothing. */
        double share = MIN(1, viewer->eye_height / viewer->range);
        if (i > 0)
            ns_sketch_triangle(&overlay->layers[NS_OVERLAY_DECALS],
                               (NavVec3[]){viewer->feet, ns_vec3_lerp(viewer->feet, before, share),
                                           ns_vec3_lerp(viewer->feet, next, share)},
                               NULL, ns_color_with_alpha(stroke.color, CONE_FILL_OPACITY));
        before = next;
    }
    ns_sketch_line(ground, before, viewer->feet, stroke);
}

/* A post from the ground up to the eye. */
static void draw_eye(NsOverlay *overlay, const NsPalette *palette, NavVec3 feet, NavVec3 eye)
{
    NsSketch *world = &overlay->layers[NS_OVERLAY_WORLD];
    NsStroke stroke = {.color = palette->marker, .width = 2};
    ns_sketch_ring(&overlay->layers[NS_OVERLAY_GROUND], feet, EYE_RING_RADIUS, stroke);
    ns_sketch_line(world, feet, eye, stroke);
    ns_sketch_line(world, eye, eye, (NsStroke){.color = palette->marker, .width = 13});
    ns_sketch_line(world, eye, eye,
                   (NsStroke){.color = ns_sight_tint_get_color(NS_TINT_SEEN) << 8 | 0xff, .width = 8});
}

void ns_draw_sight(NsOverlay *overlay, const NsFrame *frame, const NsSightOverlay *sight)
{
    const NsPalette *palette = frame->options.palette;
    if (!sight)
        return;
    if (sight->mode == NS_SIGHT_POINT)
        draw_eye(overlay, palette, sight->point.feet, ns_viewer_get_eye(&sight->point));
    for (guint i = 0; i < sight->lines->len; i++) {
        const NsSightline *line = &g_array_index(sight->lines, NsSightline, i);
        if (MIN(line->feet[0].y, line->feet[1].y) > frame->options.cut_height)
            continue;
        ns_sketch_cased_line(&overlay->layers[NS_OVERLAY_WORLD], line->eyes, 2,
                             (NsStroke){.color = NS_SIGHTLINE_COLOR << 8 | 0xff, .width = i == 0 ? 4 : 2.5},
                             palette->path_casing);
        for (int end = 0; end < 2; end++)
            draw_eye(overlay, palette, line->feet[end], line->eyes[end]);
        g_autofree char *text = g_strdup_printf(_("%s m"), ns_number_format_rounded(line->length, 1).text);
        ns_overlay_label(overlay, ns_sightline_get_label_place(line->eyes), text, palette->label);
    }
}
