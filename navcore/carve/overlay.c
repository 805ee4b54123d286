/* Subtracts clip polygons from a polygon by winding numbers: the polygon adds 1 inside itself, each clip
 * polygon subtracts 1, and what is left at 1 remains. */
#include "carve/cut-tile.h"

#define NOT_REACHED INT32_MAX

static uint64_t key_between(uint32_t a, uint32_t b)
{
    return a < b ? nav_pair_key(a, b) : nav_pair_key(b, a);
}

/* There must be room for its segments, since the map points at them. */
static bool add_loop(NavCutContext *context, uint32_t first, uint32_t count, int32_t winding)
{
    for (uint32_t i = 0; i < count; i++) {
        uint32_t a = context->routes.items[first + i], b = context->routes.items[first + (i + 1) % count];
        NavWindingEdge *segment = nav_map_get(&context->pairs, key_between(a, b));
        if (!segment) {
            NAV_ASSERT(context->segments.count < context->segments.capacity);
            segment = &context->segments.items[context->segments.count++];
            *segment = (NavWindingEdge){a, b, 0, false};
            if (!nav_map_set(context->pool, &context->pairs, key_between(a, b), segment))
                return false;
        }
        segment->winding += segment->from == a ? winding : -winding;
        segment->is_marking |= winding == 0;
    }
    return true;
}

static bool find_segments(NavCutContext *context, uint32_t index)
{
    const NavPolygon *polygon = &context->tile->polygons[index];
    const uint32_t *clip_refs = &context->first_clip_refs.items[index];
    uint32_t first = context->route_starts.items[polygon->first_edge],
             count = context->route_starts.items[polygon->first_edge + polygon->edge_count] - first;
    nav_clear_pairs(context);
    context->segments.count = 0;
    if (!nav_reserve(context->pool, &context->segments, context->routes.count) ||
        !add_loop(context, first, count, 1))
        return false;
    for (uint32_t i = clip_refs[0]; i < clip_refs[1]; i++) {
        const NavClipPolygon *clip = &context->clips.items[context->clip_refs.items[i]];
        if (!add_loop(context, clip->route_start, clip->route_length, clip->door ? 0 : -1))
            return false;
    }
    return true;
}

static bool add_point(NavCutContext *context, NavContours *lines, NavVertex at, uint8_t kind)
{
    return nav_push(context->pool, &lines->points, (NavContourPoint){.at = at, .kind = kind});
}

static bool end_line(NavCutContext *context, NavContours *lines)
{
    return nav_push(context->pool, &lines->ends, (uint32_t)lines->points.count);
}

/* The triangulation lets area borders touch, but not contours. So the segments go in as borders, inside a
 * wide frame. */
static bool draw_frame(NavCutContext *context)
{
    enum {
        NEAR = -NAV_TILE_UNITS,
        FAR = 4 * NAV_TILE_UNITS
    };
    NavContours *frame = &context->frame;
    if (frame->ends.count > 0)
        return true;
    frame->points.count = 0;
    return add_point(context, frame, (NavVertex){NEAR, 0, NEAR}, NAV_EDGE_WALL) &&
           add_point(context, frame, (NavVertex){NEAR, 0, FAR}, NAV_EDGE_WALL) &&
           add_point(context, frame, (NavVertex){FAR, 0, NEAR}, NAV_EDGE_WALL) && end_line(context, frame);
}

static bool draw_segments(NavCutContext *context)
{
    NavContours *lines = &context->lines;
    lines->points.count = lines->ends.count = 0;
    uint32_t reached = NAV_NO_INDEX;
    for (size_t i = 0; i < context->segments.count; i++) {
        NavWindingEdge segment = context->segments.items[i];
        if (segment.winding == 0 && !segment.is_marking)
            continue;
        if (segment.from == reached)
            lines->ends.count--;
        else if (!add_point(context, lines, context->rounder.hot_pixels.items[segment.from], NAV_EDGE_AREA))
            return false;
        if (!add_point(context, lines, context->rounder.hot_pixels.items[segment.to], NAV_EDGE_AREA) ||
            !end_line(context, lines))
            return false;
        reached = segment.to;
    }
    return true;
}

/* How much the winding number falls from the left of an edge to its right. */
static int32_t fall_across(const NavCutContext *context, int32_t edge)
{
    if (!(context->overlay.edges.items[edge].flags & NAV_HALF_CONSTRAINED))
        return 0;
    uint32_t a = (uint32_t)nav_half_start(&context->overlay, edge).y,
             b = (uint32_t)nav_half_end(&context->overlay, edge).y;
    const NavWindingEdge *segment = nav_map_get(&context->pairs, key_between(a, b));
    NAV_ASSERT(segment);
    return segment->from == a ? segment->winding : -segment->winding;
}

static bool find_windings(NavCutContext *context)
{
    const NavTriangulation *overlay = &context->overlay;
    NavIndexArray *pending = &context->marks;
    if (!nav_resize(context->pool, &context->windings, overlay->triangles.count) ||
        !nav_reserve(context->pool, pending, overlay->triangles.count))
        return false;
    int32_t *windings = context->windings.items;
    pending->count = 0;
    for (uint32_t i = 0; i < overlay->triangles.count; i++) {
        const NavHalfEdge *edges = &overlay->edges.items[(size_t)3 * i];
        bool is_on_frame = (edges[0].flags | edges[1].flags | edges[2].flags) & NAV_HALF_CONTOUR;
        windings[i] = is_on_frame ? 0 : NOT_REACHED;
        if (is_on_frame)
            pending->items[pending->count++] = i;
    }
    while (pending->count > 0) {
        int32_t triangle = (int32_t)pending->items[--pending->count];
        for (int32_t edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
            int32_t twin = overlay->edges.items[edge].twin;
            if (twin == NAV_NO_EDGE || windings[twin / 3] != NOT_REACHED)
                continue;
            windings[twin / 3] = windings[triangle] - fall_across(context, edge);
            pending->items[pending->count++] = (uint32_t)twin / 3;
        }
    }
    return true;
}

NavStatus nav_overlay_polygon(NavCutContext *context, uint32_t polygon)
{
    if (!find_segments(context, polygon) || !draw_frame(context) || !draw_segments(context))
        return NAV_ERROR_NO_MEMORY;
    NavStatus status = nav_triangulate(&context->overlay, &context->frame, &context->lines);
    return status != NAV_OK || find_windings(context) ? status : NAV_ERROR_NO_MEMORY;
}
