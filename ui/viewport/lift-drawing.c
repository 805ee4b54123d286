/* Draws lifts, afresh for each frame: the platform where it is now, its stops, its travel and its landings.
 */
#include "viewport/drawing.h"

#include <glib/gi18n.h>

#include "model/kinds/lift.h"
#include "nav/markup.h"
#include "render/sketch.h"

/* In metres: the platform is drawn this much higher, or a floor that it is flush with would flicker through.
 */
#define PROUD 0.02
#define STOP_OPACITY 0.22

typedef struct Pen {
    NsSketch *sketch;
    NsStroke stroke;
    double cut_height;
    gboolean is_dashed;
} Pen;

typedef struct Scene {
    NsOverlay *overlay;
    const NsFrame *frame;
    const NsPalette *palette;
    const NavMesh *mesh; /* or NULL */
    size_t index;        /* of the lift in that; SIZE_MAX until it has been baked as it is now */
    const NsLevelLift *lift;
    gboolean is_chosen;
} Scene;

static void draw_line(NavVec3 from, NavVec3 to, gpointer user)
{
    const Pen *pen = user;
    NavVec3 low = from.y < to.y ? from : to, high = from.y < to.y ? to : from;
    if (low.y > pen->cut_height)
        return;
    if (high.y > pen->cut_height)
        high = ns_vec3_lerp(low, high, (pen->cut_height - low.y) / (high.y - low.y));
    (pen->is_dashed ? ns_sketch_dashes : ns_sketch_line)(pen->sketch, low, high, pen->stroke);
}

static void draw_quad(NsSketch *sketch, const NavVec3 corners[4], gboolean is_lit, NsColor color)
{
    NavVec3 normal = ns_triangle_get_normal(corners);
    const NavVec3 normals[] = {normal, normal, normal};
    ns_sketch_triangle(sketch, corners, is_lit ? normals : NULL, color);
    ns_sketch_triangle(sketch, (NavVec3[]){corners[0], corners[2], corners[3]}, is_lit ? normals : NULL,
                       color);
}

static void draw_platform(const Scene *scene, NavVec3 middle)
{
    const NsObject *lift = scene->lift->object;
    NsSketch *sketch = &scene->overlay->layers[NS_OVERLAY_WORLD];
    NsColor color = scene->palette->ladder.lit;
    NsStroke edge = {.color = scene->is_chosen ? scene->palette->selection : scene->palette->marker,
                     .width = 2};
    NavVec3 top[4], bottom[4];
    if (middle.y - lift->size.y > scene->frame->options.cut_height)
        return;
    ns_lift_get_corners(lift, ns_vec3_with_axis(middle, 1, middle.y + PROUD), top);
    ns_lift_get_corners(lift, ns_vec3_with_axis(middle, 1, middle.y - lift->size.y), bottom);
    draw_quad(sketch, top, TRUE, color);
    draw_quad(sketch, (NavVec3[]){bottom[3], bottom[2], bottom[1], bottom[0]}, TRUE, color);
    for (int k = 0; k < 4; k++) {
        draw_quad(sketch, (NavVec3[]){top[k], bottom[k], bottom[(k + 1) % 4], top[(k + 1) % 4]}, TRUE, color);
        ns_sketch_line(sketch, top[k], top[(k + 1) % 4], edge);
    }
    /* The cross by which a floor plan tells a lift from a pillar. */
    for (int k = 0; k < 2; k++)
        ns_sketch_line(sketch, top[k], top[k + 2],
                       (NsStroke){.color = scene->palette->ladder.edge, .width = 1.25});
}

/* NULL if nothing is wrong there. */
static const char *describe_fault(const Scene *scene, guint stop)
{
    size_t count;
    if (scene->index == SIZE_MAX)
        return NULL;
    if (nav_lift_capacity(&scene->lift->lift, ns_mesh_get_settings(scene->mesh).radius) == 0)
        return stop == 0 ? _("too small for the agent") : NULL;
    if (nav_mesh_lift_is_blocked(scene->mesh, scene->index, stop, NULL))
        return _("the way here is blocked");
    return nav_mesh_lift_landings(scene->mesh, scene->index, stop, &count) ? NULL : _("no landing");
}

static void label_stop(const Scene *scene, guint stop, const char *fault)
{
    g_autoptr(GString) text = g_string_new(fault ? "⚠ " : NULL);
    g_string_append_printf(text, _("Stop %u"), stop + 1);
    if (fault)
        g_string_append_printf(text, ": %s", fault);
    else if (stop == 0 && scene->mesh)
        g_string_append_printf(
            text, _(" · holds %u"),
            nav_lift_capacity(&scene->lift->lift, ns_mesh_get_settings(scene->mesh).radius));
    /* Clear of the stop's handle. */
    NavVec3 place = scene->lift->stops[stop];
    place.y += 10 * ns_camera_get_metres_per_pixel(&scene->frame->camera, place);
    ns_overlay_label(scene->overlay, place, text->str,
                     fault ? scene->palette->warning : scene->palette->label);
}

static void draw_stop(const Scene *scene, guint stop, NsStroke stroke)
{
    NavVec3 middle = scene->lift->stops[stop], corners[4];
    NsSketch *ground = &scene->overlay->layers[NS_OVERLAY_GROUND];
    const char *fault = describe_fault(scene, stop);
    ns_lift_get_corners(scene->lift->object, middle, corners);
    draw_quad(&scene->overlay->layers[NS_OVERLAY_DECALS], corners, FALSE,
              ns_color_with_alpha(fault ? scene->palette->broken : scene->palette->ladder.lit, STOP_OPACITY));
    size_t count = 0;
    const NavVec3 *landings =
        scene->index == SIZE_MAX ? NULL : nav_mesh_lift_landings(scene->mesh, scene->index, stop, &count);
    for (size_t i = 0; i < count; i++)
        ns_sketch_ring(ground, landings[i], NS_RING_RADIUS, stroke);
    if (fault || scene->is_chosen)
        label_stop(scene, stop, fault);
}

static void draw_lift(const Scene *scene, NavVec3 platform)
{
    const NsObject *lift = scene->lift->object;
    NsColor color = scene->is_chosen ? scene->palette->selection : scene->palette->marker;
    Pen pen = {&scene->overlay->layers[NS_OVERLAY_GROUND],
               {.color = color, .width = 2},
               scene->frame->options.cut_height,
               !ns_as_lift(lift)->is_active};
    draw_platform(scene, platform);
    for (guint stop = 0; stop < scene->lift->lift.stop_count; stop++)
        if (scene->lift->stops[stop].y <= pen.cut_height)
            draw_stop(scene, stop, pen.stroke);
    ns_trace_lift_stops(lift, draw_line, &pen);
    pen.stroke = (NsStroke){.color = ns_color_with_alpha(color, 0.7), .width = 1.25};
    pen.is_dashed = TRUE;
    ns_trace_lift_travel(lift, draw_line, &pen);
}

static size_t find_as_baked(const NavMesh *mesh, const NavLift *lift)
{
    size_t index = mesh ? nav_mesh_find_lift(mesh, lift->id) : SIZE_MAX;
    gboolean is_same = index != SIZE_MAX && nav_mesh_lift(mesh, index)->stop_count == lift->stop_count;
    for (size_t i = 0; is_same && i < lift->stop_count; i++)
        is_same = ns_vec3_distance(nav_mesh_lift(mesh, index)->stops[i], lift->stops[i]) < 1e-3;
    return is_same ? index : SIZE_MAX;
}

void ns_draw_lifts(NsOverlay *overlay, const NsFrame *frame, NsWorkspace *workspace,
                   const NsFirstPerson *person)
{
    g_autoptr(GPtrArray) lifts = ns_level_list_lifts(ns_workspace_get_level(workspace));
    NsToolbox *toolbox = ns_workspace_get_toolbox(workspace);
    const NavSim *sim = ns_playback_get_sim(ns_workspace_get_playback(workspace));
    const NavMesh *mesh = ns_markup_preview_get_mesh(ns_workspace_get_markup(workspace));
    for (guint i = 0; i < lifts->len; i++) {
        const NsLevelLift *lift = lifts->pdata[i];
        if (!ns_toolbox_is_shown(toolbox, lift->object) ||
            !ns_frustum_meets(&frame->frustum, ns_bounds_grow(lift->object->bounds, NS_POLE_HEIGHT)))
            continue;
        const NavLiftState *state = sim ? nav_sim_lift(sim, lift->lift.id) : NULL;
        NavVec3 platform = state ? state->position : lift->stops[0];
        if (person)
            ns_first_person_get_platform(person, lift->lift.id, &platform);
        gboolean is_chosen = ns_selection_contains(
            ns_document_get_selection(ns_workspace_get_document(workspace)), lift->object->id);
        draw_lift(&(Scene){overlay, frame, frame->options.palette, mesh, find_as_baked(mesh, &lift->lift),
                           lift, is_chosen},
                  platform);
    }
}
