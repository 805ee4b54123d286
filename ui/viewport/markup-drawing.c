/* Draws the level's markup. */
#include "viewport/drawing.h"

#include <glib/gi18n.h>

#include "document/edit/objects.h"
#include "model/kinds/link.h"
#include "model/kinds/route.h"
#include "model/points.h"
#include "render/sketch.h"

#define ROUTE_ARROW_SPACING 4.0
#define LONGEST_NAME 30 /* in a label */

typedef struct Painter {
    NsPainter base;
    NsSketch *sketch;
    NsWorkspace *workspace;
    const NsPalette *palette;
    NsStroke stroke;
} Painter;

static NsColor area_color(const Painter *painter, guint id)
{
    const NsArea *area = ns_level_find_area(ns_workspace_get_level(painter->workspace), id);
    return area && id != NAV_AREA_WALKABLE ? area->color << 8 | 0xff : painter->palette->navmesh_boundary;
}

static void draw_dashes(NavVec3 from, NavVec3 to, gpointer user)
{
    ns_sketch_dashes(((Painter *)user)->sketch, from, to, ((Painter *)user)->stroke);
}

static void take_pen(Painter *painter)
{
    NsPen pen = painter->base.pen;
    painter->stroke = (NsStroke){.color = painter->palette->marker, .width = pen.width};
    if (pen.paint == NS_PAINT_AREA)
        painter->stroke.color = area_color(painter, pen.area);
    else if (pen.paint == NS_PAINT_OBSTACLE)
        painter->stroke.color = painter->palette->obstacle.lit | 0xff;
}

static void paint_line(NavVec3 from, NavVec3 to, gpointer user)
{
    Painter *painter = user;
    take_pen(painter);
    (painter->base.pen.is_dashed ? ns_sketch_dashes : ns_sketch_line)(painter->sketch, from, to,
                                                                      painter->stroke);
}

static void paint_ring(NsPainter *base, NavVec3 centre, double radius)
{
    Painter *painter = (Painter *)base;
    take_pen(painter);
    ns_sketch_ring(painter->sketch, centre, radius, painter->stroke);
}

static void paint_triangle(NsPainter *base, const NavVec3 corners[3], double opacity)
{
    Painter *painter = (Painter *)base;
    take_pen(painter);
    ns_sketch_triangle(painter->sketch, corners, NULL, ns_color_with_alpha(painter->stroke.color, opacity));
}

static void draw_leg(Painter *painter, const NsObject *route, const NsLeg *leg)
{
    const NavVec3 *points = (const NavVec3 *)leg->line->data;
    painter->stroke = (NsStroke){
        .color = leg->is_walkable ? painter->palette->route : painter->palette->broken, .width = 2.5};
    double until_arrow = ROUTE_ARROW_SPACING / 2;
    for (guint i = 1; i < leg->line->len; i++) {
        double length = ns_vec3_distance(points[i - 1], points[i]);
        ns_sketch_line(painter->sketch, points[i - 1], points[i], painter->stroke);
        if (until_arrow < length)
            ns_sketch_arrowhead(painter->sketch, points[i - 1],
                                ns_vec3_lerp(points[i - 1], points[i], until_arrow / length), 0.35,
                                painter->stroke);
        until_arrow = until_arrow < length ? ROUTE_ARROW_SPACING / 2 : until_arrow - length;
    }
    if (!leg->is_walkable)
        draw_dashes(leg->line->len ? points[leg->line->len - 1] : ns_point_at(route->points, leg->from),
                    ns_point_at(route->points, leg->to), painter);
}

static void draw_route(Painter *painter, const NsObject *route)
{
    const NsRouteWalk *walk =
        ns_markup_preview_get_walk(ns_workspace_get_markup(painter->workspace), route->id);
    painter->stroke = (NsStroke){.color = painter->palette->route, .width = 2.5};
    for (guint i = 0; i < route->points->len; i++)
        ns_sketch_ring(painter->sketch, ns_point_at(route->points, i), NS_RING_RADIUS, painter->stroke);
    if (!walk)
        ns_trace_markup(route, 0, draw_dashes, painter);
    for (guint i = 0; walk && i < walk->legs->len; i++)
        draw_leg(painter, route, &g_array_index(walk->legs, NsLeg, i));
}

static void draw_item(Painter *painter, const NsObject *object)
{
    ns_paint_markup(object, &painter->base);
    if (ns_as_route(object))
        draw_route(painter, object);
}

static uint32_t faults_of(NsMarkupPreview *markup, const NsLevelLink *entry)
{
    size_t index = ns_markup_preview_find_link(markup, entry);
    return index == SIZE_MAX || ns_link_only_suppresses(entry->object)
               ? 0
               : nav_mesh_link_faults(ns_markup_preview_get_mesh(markup), index);
}

/* A ring marks where an end is attached, and a red dot one that is loose. */
static void draw_link(Painter *painter, const NsLevelLink *entry)
{
    NsMarkupPreview *markup = ns_workspace_get_markup(painter->workspace);
    const NsLinkValues *values = ns_as_link(entry->object);
    uint32_t faults = faults_of(markup, entry);
    NsStroke stroke = {.color = values->is_active ? area_color(painter, entry->link.area)
                                                  : ns_color_with_alpha(painter->palette->marker, 0.6),
                       .width = 3};
    if (faults)
        stroke.color = painter->palette->broken;
    ns_sketch_link(painter->sketch, &entry->link, stroke);
    size_t index = ns_markup_preview_find_link(markup, entry), count = 0;
    const NavLinkSpan *spans = index == SIZE_MAX || !values->is_active
                                   ? NULL
                                   : nav_mesh_link_spans(ns_markup_preview_get_mesh(markup), index, &count);
    for (int k = 0; k < 2; k++) {
        NavVec3 placed = k ? values->end : values->start;
        if (faults & (k ? NAV_LINK_END_LOOSE : NAV_LINK_START_LOOSE))
            ns_sketch_line(painter->sketch, placed, placed, (NsStroke){.color = stroke.color, .width = 13});
        if (count == 0)
            continue;
        const NavVec3 *line = k ? spans[count / 2].end : spans[count / 2].start;
        NavVec3 attached = ns_segment_nearest(line[0], line[1], placed);
        ns_sketch_ring(painter->sketch, attached, NS_RING_RADIUS,
                       (NsStroke){.color = stroke.color, .width = 2});
        ns_sketch_line(painter->sketch, placed, attached, (NsStroke){.color = stroke.color, .width = 1.5});
    }
}

void ns_sketch_markup(NsSketch *sketch, NsWorkspace *workspace, const NsPalette *palette)
{
    const NsLevel *level = ns_workspace_get_level(workspace);
    NsToolbox *toolbox = ns_workspace_get_toolbox(workspace);
    Painter painter = {.base = {paint_line, paint_ring, paint_triangle,
                                ns_workspace_get_settings(workspace).radius,
                                .is_playing = ns_playback_get_active(ns_workspace_get_playback(workspace))},
                       .sketch = sketch,
                       .workspace = workspace,
                       .palette = palette};
    ns_sketch_reset(sketch, ns_bounds_is_empty(ns_level_get_bounds(level))
                                ? ns_vec3(0, 0, 0)
                                : ns_bounds_center(ns_level_get_bounds(level)));
    ns_foreach_markup (item, level, NS_ANY_KIND)
        if (ns_toolbox_is_shown(toolbox, item))
            draw_item(&painter, item);
    const GArray *links = ns_markup_preview_get_links(ns_workspace_get_markup(workspace));
    for (guint i = 0; i < links->len; i++)
        if (ns_toolbox_is_shown(toolbox, g_array_index(links, NsLevelLink, i).object))
            draw_link(&painter, &g_array_index(links, NsLevelLink, i));
}

static char *shorten(const char *name)
{
    return g_utf8_substring(name, 0, MIN(g_utf8_strlen(name, -1), LONGEST_NAME));
}

/* The route's name and state go on its first waypoint, or on the one at fault. */
static void label_route(NsOverlay *overlay, NsWorkspace *workspace, const NsObject *route,
                        const NsPalette *palette)
{
    NsMarkupPreview *markup = ns_workspace_get_markup(workspace);
    const NsRouteWalk *walk = ns_markup_preview_get_walk(markup, route->id);
    gboolean is_sound,
        is_selected =
            ns_selection_contains(ns_document_get_selection(ns_workspace_get_document(workspace)), route->id);
    g_autofree char *state = ns_markup_preview_describe(markup, route, &is_sound);
    /* A single point has no order to show, and a level may mark hundreds of places with them. */
    if (route->points->len == 1 && is_sound && !is_selected)
        return;
    g_autofree char *name = shorten(route->name);
    gboolean is_playing = ns_playback_get_active(ns_workspace_get_playback(workspace));
    guint labelled = is_sound ? 0 : walk->first_broken->at_fault;
    for (guint i = 0; i < route->points->len; i++) {
        NsWaypoint point = g_array_index(route->points, NsWaypoint, i);
        g_autoptr(GString) text = g_string_new(NULL);
        g_string_printf(text, "%u", i + 1);
        if (point.wait > 0 && is_selected)
            g_string_append_printf(text, _(" · waits %g s"), point.wait);
        if (i == labelled && state && (!is_sound || is_selected || !is_playing))
            g_string_append_printf(text, " · %s%s: %s", is_sound ? "" : "⚠ ", name, state);
        if (point.position.y <= ns_toolbox_get_cut_height(ns_workspace_get_toolbox(workspace)))
            ns_overlay_label(overlay, point.position, text->str,
                             i == labelled && !is_sound ? palette->warning : palette->route);
    }
}

void ns_label_markup(NsOverlay *overlay, NsWorkspace *workspace, const NsPalette *palette)
{
    NsToolbox *toolbox = ns_workspace_get_toolbox(workspace);
    NsMarkupPreview *markup = ns_workspace_get_markup(workspace);
    const GArray *links = ns_markup_preview_get_links(markup);
    for (guint i = 0; i < links->len; i++) {
        const NsLevelLink *entry = &g_array_index(links, NsLevelLink, i);
        uint32_t faults = ns_toolbox_is_shown(toolbox, entry->object) ? faults_of(markup, entry) : 0;
        if (!faults)
            continue;
        g_autofree char *name = shorten(entry->object->name);
        g_autofree char *text =
            g_strdup_printf("⚠ %s: %s", name, ns_describe_link_faults(entry->object, faults));
        ns_overlay_label(overlay,
                         faults & NAV_LINK_START_LOOSE ? ns_as_link(entry->object)->start
                                                       : ns_as_link(entry->object)->end,
                         text, palette->warning);
    }
    ns_foreach_markup (route, ns_workspace_get_level(workspace), &ns_kind_route)
        if (ns_toolbox_is_shown(toolbox, route))
            label_route(overlay, workspace, route, palette);
}
