/* The previewed path: its line, its ends, its length and the figure that walks it. */

#include <glib/gi18n.h>

#include "base/number.h"
#include "nav/play/actors.h"
#include "tools/toolbox.h"
#include "viewport/drawing.h"

#define LINE_WIDTH 3.5
#define CASING_WIDTH 6.5
#define DASH_PIXELS 12
#define MAX_DASHES 200
#define MARKER_PIXELS 7
#define FLAG_PIXELS 34
#define CROSS_PIXELS 7

static void draw_dashes(NsSketch *sketch, const NsFrame *frame, NavVec3 from, NavVec3 to, NsColor color)
{
    double pixels = ns_vec3_distance(from, to) / ns_camera_get_metres_per_pixel(&frame->camera, to);
    int count = (int)fmax(1, fmin(pixels / DASH_PIXELS, MAX_DASHES));
    for (int i = 0; i < count; i++)
        ns_sketch_line(sketch, ns_vec3_lerp(from, to, (i + 0.3) / count),
                       ns_vec3_lerp(from, to, (i + 0.7) / count), (NsStroke){.color = color, .width = 2});
}

static void draw_end(NsSketch *sketch, const NsFrame *frame, NavVec3 position, double radius, NsColor color)
{
    NsStroke casing = {.color = frame->options.palette->path_casing, .width = 4.5};
    radius = fmax(radius, MARKER_PIXELS * ns_camera_get_metres_per_pixel(&frame->camera, position));
    ns_sketch_ring(sketch, position, radius, casing);
    ns_sketch_ring(sketch, position, radius, (NsStroke){.color = color, .width = 2.5});
}

/* Returns the top of its pole. */
static NavVec3 draw_flag(NsSketch *sketch, const NsFrame *frame, NavVec3 foot, NsColor color)
{
    double size = FLAG_PIXELS * ns_camera_get_metres_per_pixel(&frame->camera, foot);
    NavVec3 up = ns_camera_get_up(&frame->camera), right = ns_camera_get_right(&frame->camera);
    NavVec3 top = ns_vec3_add_scaled(foot, up, size);
    NavVec3 cloth[] = {top, ns_vec3_add_scaled(top, up, -0.44 * size),
                       ns_vec3_add_scaled(ns_vec3_add_scaled(top, up, -0.22 * size), right, 0.55 * size),
                       top};
    ns_sketch_triangle(sketch, cloth, NULL, color);
    ns_sketch_polyline(sketch, cloth, G_N_ELEMENTS(cloth), (NsStroke){.color = color, .width = 1.5});
    ns_sketch_line(sketch, foot, top, (NsStroke){.color = frame->options.palette->marker, .width = 2});
    return top;
}

void ns_draw_path(NsOverlay *overlay, const NsFrame *frame, NsPathPreview *preview, const NavSettings *agent,
                  const NavMesh *mesh)
{
    const NsPreviewedPath *path = ns_path_preview_get(preview);
    const NsPalette *palette = frame->options.palette;
    NsSketch *ground = &overlay->layers[NS_OVERLAY_GROUND], *front = &overlay->layers[NS_OVERLAY_FRONT];
    if (!path->start.is_set)
        return;
    NavVec3 start = path->start.position, goal = path->goal.position;
    gboolean has_goal = path->goal.is_set;
    NavPathStatus status = path->status;
    NsColor color = !has_goal || status == NAV_PATH_COMPLETE || (path->is_pending && !path->falls_short)
                        ? palette->path
                        : palette->broken;

    size_t count = path->line->len;
    const NavVec3 *points = (const NavVec3 *)path->line->data;
    ns_sketch_cased_line(ground, points, count, (NsStroke){.color = color, .width = LINE_WIDTH},
                         palette->path_casing);
    draw_end(ground, frame, count > 0 ? points[0] : start, agent->radius, color);
    NavAgentState figure = path->figure;
    figure.radius = agent->radius;
    figure.height = figure.standing_height = agent->height;
    ns_figure_stoop(&figure, agent, mesh);
    NavAgent settings = nav_agent_defaults();
    if (frame->options.shadows)
        ns_sketch_contact_shadow(&overlay->layers[NS_OVERLAY_DECALS], &figure, palette);
    ns_sketch_figure(&overlay->layers[NS_OVERLAY_WORLD], &figure, &settings, palette->path,
                     palette->figure_trim);
    if (!has_goal)
        return;

    if (status == NAV_PATH_COMPLETE && !path->is_pending)
        goal = points[count - 1];
    else if (status == NAV_PATH_PARTIAL)
        draw_dashes(front, frame, points[count - 1], goal, color);
    draw_end(ground, frame, goal, agent->radius, color);
    g_autofree char *text = ns_path_describe(preview);
    ns_overlay_label(overlay, draw_flag(front, frame, goal, color), text, palette->label);
}

static void draw_break(NsSketch *sketch, const NsFrame *frame, const NsBreak *gap)
{
    const NsPalette *palette = frame->options.palette;
    NavVec3 middle = ns_vec3_lerp(gap->start, gap->end, 0.5);
    double size = CROSS_PIXELS * ns_camera_get_metres_per_pixel(&frame->camera, middle);
    NavVec3 up = ns_vec3_scale(ns_camera_get_up(&frame->camera), size);
    NavVec3 right = ns_vec3_scale(ns_camera_get_right(&frame->camera), size);
    const NavVec3 arms[] = {ns_vec3_add(up, right), ns_vec3_sub(up, right)};
    const NsStroke strokes[] = {{.color = palette->path_casing, .width = CASING_WIDTH},
                                {.color = palette->broken, .width = LINE_WIDTH}};
    draw_end(sketch, frame, gap->start, 0, palette->broken);
    draw_end(sketch, frame, gap->end, 0, palette->broken);
    ns_sketch_line(sketch, gap->start, gap->end, (NsStroke){.color = palette->broken, .width = 2});
    for (gsize i = 0; i < G_N_ELEMENTS(strokes); i++)
        for (gsize k = 0; k < G_N_ELEMENTS(arms); k++)
            ns_sketch_line(sketch, ns_vec3_sub(middle, arms[k]), ns_vec3_add(middle, arms[k]), strokes[i]);
}

static void draw_fix(NsOverlay *overlay, const NsFrame *frame, const NsPathFix *fix)
{
    const NsPalette *palette = frame->options.palette;
    NsSketch *front = &overlay->layers[NS_OVERLAY_FRONT];
    ns_sketch_cased_line(front, (const NavVec3 *)fix->line->data, fix->line->len,
                         (NsStroke){.color = palette->path, .width = LINE_WIDTH}, palette->path_casing);
    draw_end(front, frame, fix->at, 0, palette->path);
    g_autofree char *text =
        g_strdup_printf(_("Opens here: a path of %s m"), ns_number_format_rounded(fix->length, 1).text);
    ns_overlay_label(overlay, fix->at, text, palette->label);
}

void ns_draw_breaks(NsOverlay *overlay, const NsFrame *frame, NsFixSearch *search)
{
    const GArray *breaks = ns_fix_search_get(search)->breaks;
    if (ns_fix_search_get(search)->pointed) {
        draw_fix(overlay, frame, ns_fix_search_get(search)->pointed);
        return;
    }
    for (guint i = 0; i < breaks->len; i++) {
        const NsBreak *gap = &g_array_index(breaks, NsBreak, i);
        g_autofree char *text = breaks->len > 1 ? g_strdup_printf(_("Break %u of %u"), i + 1, breaks->len)
                                                : g_strdup(_("Breaks here"));
        draw_break(&overlay->layers[NS_OVERLAY_FRONT], frame, gap);
        ns_overlay_label(overlay, ns_vec3_lerp(gap->start, gap->end, 0.5), text,
                         frame->options.palette->warning);
    }
}
