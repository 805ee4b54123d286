/* The level's checks and, while their list is open, its problems. */
#include "viewport/drawing.h"

#include "base/escape.h"
#include "model/kinds/check.h"
#include "render/sketch.h"

#define END_RADIUS 0.35
#define LEAST_RING_PIXELS 2.0

enum {
    LONGEST_NAME = 30,
    MOST_MARKED = 100,
};

typedef struct Painter {
    NsOverlay *overlay;
    NsSketch *ground, *front;
    const NsPalette *palette;
    const NsFrame *frame;
} Painter;

static void draw_dot(const Painter *painter, NavVec3 place, NsColor color, double size)
{
    ns_sketch_line(painter->front, place, place,
                   (NsStroke){.color = painter->palette->path_casing, .width = size + 4});
    ns_sketch_line(painter->front, place, place, (NsStroke){.color = color, .width = size});
}

/* What is above the cut is dashed, as on a floor plan, or it would seem to go through the walls below. */
static void draw_line(const Painter *painter, const NavVec3 *points, guint count, NsColor color)
{
    for (guint first = 0, i = 1; i <= count; i++) {
        if (i < count && MAX(points[i - 1].y, points[i].y) <= painter->frame->options.cut_height)
            continue;
        ns_sketch_cased_line(painter->ground, points + first, i - first,
                             (NsStroke){.color = color, .width = 3}, painter->palette->path_casing);
        if (i < count)
            ns_sketch_dashes(painter->ground, points[i - 1], points[i],
                             (NsStroke){.color = color, .width = 2});
        first = i;
    }
}

static void draw_way(const Painter *painter, const NsProblem *problem, NsColor color)
{
    draw_line(painter, (const NavVec3 *)problem->line->data, problem->line->len, color);
    const GPtrArray *keys = problem->walkthrough ? problem->walkthrough->keys : NULL;
    for (guint i = 0; keys && i < MIN(keys->len, MOST_MARKED); i++) {
        const NsObject *key = keys->pdata[i];
        g_autofree char *number = g_strdup_printf("%u", i + 1);
        if (key->position.y <= painter->frame->options.cut_height)
            ns_overlay_label(painter->overlay, key->position, number, painter->palette->label);
    }
}

static void draw_place(const Painter *painter, const NsProblem *problem, NsColor color)
{
    const NavVec3 *borders = (const NavVec3 *)problem->borders->data;
    for (guint i = 1; i < problem->borders->len; i += 2)
        ns_sketch_line(painter->ground, borders[i - 1], borders[i], (NsStroke){.color = color, .width = 3.5});
    if (problem->has_gap) {
        ns_sketch_dashes(painter->front, problem->place, problem->beyond,
                         (NsStroke){.color = color, .width = 3});
        draw_dot(painter, problem->beyond, color, 6);
    }
    draw_dot(painter, problem->place, color, 10);
}

static void label_check(const Painter *painter, const NsObject *check, const NsProblem *outcome)
{
    gboolean fails = outcome && outcome->kind != NS_PROBLEM_NONE;
    const char *sign = fails ? "✗ " : "✓ ";
    g_autofree char *name = ns_escape_short_line(check->name, LONGEST_NAME);
    g_autofree char *text = g_strconcat(outcome ? sign : "", name, NULL);
    ns_overlay_label(painter->overlay, ns_as_check(check)->to, text,
                     fails ? painter->palette->warning : painter->palette->label);
}

static gboolean is_far(const Painter *painter, NavVec3 place)
{
    return END_RADIUS < LEAST_RING_PIXELS * ns_camera_get_metres_per_pixel(&painter->frame->camera, place);
}

/* A ring is where it starts. Its goal is a dot if that must be reached or seen, and a cross if not. */
static void draw_ends(const Painter *painter, const NsCheckValues *check, NsColor color)
{
    NsStroke bold = {.color = color, .width = 3},
             faint = {.color = ns_color_with_alpha(color, 0.7), .width = 1.25};
    if (!ns_frustum_meets(
            &painter->frame->frustum,
            ns_bounds_grow(ns_bounds_add((NavBounds){check->from, check->from}, check->to), END_RADIUS)))
        return;
    /* From afar, rings and dashes look no different, and a level may have hundreds of checks. */
    if (is_far(painter, check->from) && is_far(painter, check->to)) {
        ns_sketch_line(painter->ground, check->from, check->to, faint);
        ns_sketch_line(painter->ground, check->from, check->from, (NsStroke){.color = color, .width = 5});
        ns_sketch_line(painter->ground, check->to, check->to, (NsStroke){.color = color, .width = 7});
        return;
    }
    ns_sketch_dashes(painter->ground, check->from, check->to, faint);
    ns_sketch_ring(painter->ground, check->from, END_RADIUS, bold);
    if (check->expect == NS_EXPECT_REACHABLE || check->expect == NS_EXPECT_VISIBLE) {
        ns_sketch_ring(painter->ground, check->to, END_RADIUS, bold);
        ns_sketch_line(painter->ground, check->to, check->to, (NsStroke){.color = color, .width = 7});
        return;
    }
    for (int side = -1; side <= 1; side += 2) {
        NavVec3 arm = {END_RADIUS, 0, side * END_RADIUS};
        ns_sketch_line(painter->ground, ns_vec3_sub(check->to, arm), ns_vec3_add(check->to, arm), bold);
    }
}

static void draw_check(const Painter *painter, NsWorkspace *workspace, const NsObject *check)
{
    NsLiveReport *live = ns_workspace_get_report(workspace);
    const NsReport *report =
        ns_live_report_get_state(live) == NS_REPORT_NEEDS_BAKE ? NULL : ns_live_report_get(live);
    const NsProblem *outcome = report ? ns_report_find_check(report, check->id) : NULL;
    gboolean fails = outcome && outcome->kind != NS_PROBLEM_NONE;
    NsColor color = fails ? painter->palette->broken : painter->palette->passed;
    gboolean is_of_interest =
        fails || ns_reach_preview_get_check(ns_workspace_get_reach(workspace)) == check->id ||
        ns_toolbox_get_hovered(ns_workspace_get_toolbox(workspace)) == check->id ||
        ns_selection_contains(ns_document_get_selection(ns_workspace_get_document(workspace)), check->id);
    draw_ends(painter, ns_as_check(check), outcome ? color : painter->palette->marker);
    /* The way into its softlock shares most of this one. */
    const NsProblem *chosen = ns_live_report_get_shown(live) ? ns_live_report_get_chosen(live) : NULL;
    if (outcome && is_of_interest && (fails || !chosen || !chosen->item || chosen->item->id != check->id))
        draw_way(painter, outcome, color);
    if (fails)
        draw_place(painter, outcome, color);
    if (is_of_interest &&
        ns_as_check(check)->to.y <= ns_toolbox_get_cut_height(ns_workspace_get_toolbox(workspace)))
        label_check(painter, check, outcome);
}

void ns_draw_problems(NsOverlay *overlay, const NsFrame *frame, NsWorkspace *workspace)
{
    Painter painter = {overlay, &overlay->layers[NS_OVERLAY_GROUND], &overlay->layers[NS_OVERLAY_FRONT],
                       frame->options.palette, frame};
    ns_foreach_markup (check, ns_workspace_get_level(workspace), &ns_kind_check)
        if (ns_toolbox_is_shown(ns_workspace_get_toolbox(workspace), check))
            draw_check(&painter, workspace, check);

    NsLiveReport *live = ns_workspace_get_report(workspace);
    const NsReport *report = ns_live_report_get_shown(live) ? ns_live_report_get(live) : NULL;
    for (guint i = 0; report && i < MIN(report->problems->len, MOST_MARKED); i++) {
        const NsProblem *problem = report->problems->pdata[i];
        NsColor color = ns_problem_is_error(problem) ? painter.palette->broken : painter.palette->warning;
        if (problem == ns_live_report_get_chosen(live))
            draw_way(&painter, problem, color);
        draw_place(&painter, problem, color);
    }
}
