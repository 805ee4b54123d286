/* A polygon winds once round its inside, and each stencil takes one away. */
#include "carve/cutting.h"

#define NOT_REACHED INT32_MAX

static uint64_t key_between(uint32_t a, uint32_t b)
{
    return a < b ? nav_pair_key(a, b) : nav_pair_key(b, a);
}

/* There must be room for its strokes, since the map points at them. */
static bool add_loop(NavCutting *cutting, uint32_t first, uint32_t count, int32_t winding)
{
    for (uint32_t i = 0; i < count; i++) {
        uint32_t a = cutting->stops.items[first + i], b = cutting->stops.items[first + (i + 1) % count];
        NavStroke *stroke = nav_map_get(&cutting->pairs, key_between(a, b));
        if (!stroke) {
            NAV_ASSERT(cutting->strokes.count < cutting->strokes.capacity);
            stroke = &cutting->strokes.items[cutting->strokes.count++];
            *stroke = (NavStroke){a, b, 0};
            if (!nav_map_set(cutting->pool, &cutting->pairs, key_between(a, b), stroke))
                return false;
        }
        stroke->winding += stroke->from == a ? winding : -winding;
    }
    return true;
}

static bool find_strokes(NavCutting *cutting, uint32_t index)
{
    const NavPolygon *polygon = &cutting->tile->polygons[index];
    const uint32_t *uses = &cutting->first_uses.items[index];
    uint32_t first = cutting->first_stops.items[polygon->first_edge],
             count = cutting->first_stops.items[polygon->first_edge + polygon->edge_count] - first;
    nav_forget_pairs(cutting);
    cutting->strokes.count = 0;
    if (!nav_reserve(cutting->pool, &cutting->strokes, cutting->stops.count) ||
        !add_loop(cutting, first, count, 1))
        return false;
    for (uint32_t i = uses[0]; i < uses[1]; i++) {
        const NavStencil *stencil = &cutting->stencils.items[cutting->uses.items[i]];
        if (!add_loop(cutting, stencil->first_stop, stencil->stop_count, -1))
            return false;
    }
    return true;
}

static bool add_point(NavCutting *cutting, NavContours *lines, NavVertex at, uint8_t kind)
{
    return nav_push(cutting->pool, &lines->points, (NavContourPoint){.at = at, .kind = kind});
}

static bool end_line(NavCutting *cutting, NavContours *lines)
{
    return nav_push(cutting->pool, &lines->ends, (uint32_t)lines->points.count);
}

/* Outlines may not touch, but borders between areas may. So the strokes are borders, in a wide frame. */
static bool draw_frame(NavCutting *cutting)
{
    enum {
        NEAR = -NAV_TILE_UNITS,
        FAR = 4 * NAV_TILE_UNITS
    };
    NavContours *frame = &cutting->frame;
    if (frame->ends.count > 0)
        return true;
    frame->points.count = 0;
    return add_point(cutting, frame, (NavVertex){NEAR, 0, NEAR}, NAV_EDGE_WALL) &&
           add_point(cutting, frame, (NavVertex){NEAR, 0, FAR}, NAV_EDGE_WALL) &&
           add_point(cutting, frame, (NavVertex){FAR, 0, NEAR}, NAV_EDGE_WALL) && end_line(cutting, frame);
}

static bool draw_strokes(NavCutting *cutting)
{
    NavContours *lines = &cutting->lines;
    lines->points.count = lines->ends.count = 0;
    uint32_t reached = NAV_NO_INDEX;
    for (size_t i = 0; i < cutting->strokes.count; i++) {
        NavStroke stroke = cutting->strokes.items[i];
        if (stroke.winding == 0)
            continue;
        if (stroke.from == reached)
            lines->ends.count--;
        else if (!add_point(cutting, lines, cutting->rounder.hot_pixels.items[stroke.from], NAV_EDGE_BORDER))
            return false;
        if (!add_point(cutting, lines, cutting->rounder.hot_pixels.items[stroke.to], NAV_EDGE_BORDER) ||
            !end_line(cutting, lines))
            return false;
        reached = stroke.to;
    }
    return true;
}

/* How much the winding number falls from the left of an edge to its right. */
static int32_t fall_across(const NavCutting *cutting, int32_t edge)
{
    if (!(cutting->overlay.edges.items[edge].flags & NAV_HALF_FIXED))
        return 0;
    uint32_t a = (uint32_t)nav_half_start(&cutting->overlay, edge).y,
             b = (uint32_t)nav_half_end(&cutting->overlay, edge).y;
    const NavStroke *stroke = nav_map_get(&cutting->pairs, key_between(a, b));
    NAV_ASSERT(stroke);
    return stroke->from == a ? stroke->winding : -stroke->winding;
}

static bool find_windings(NavCutting *cutting)
{
    const NavTriangulation *overlay = &cutting->overlay;
    NavIndexArray *pending = &cutting->marks;
    if (!nav_resize(cutting->pool, &cutting->windings, overlay->triangles.count) ||
        !nav_reserve(cutting->pool, pending, overlay->triangles.count))
        return false;
    int32_t *windings = cutting->windings.items;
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
            windings[twin / 3] = windings[triangle] - fall_across(cutting, edge);
            pending->items[pending->count++] = (uint32_t)twin / 3;
        }
    }
    return true;
}

NavStatus nav_overlay_polygon(NavCutting *cutting, uint32_t polygon)
{
    if (!find_strokes(cutting, polygon) || !draw_frame(cutting) || !draw_strokes(cutting))
        return NAV_ERROR_NO_MEMORY;
    NavStatus status = nav_triangulate(&cutting->overlay, &cutting->frame, &cutting->lines);
    return status != NAV_OK || find_windings(cutting) ? status : NAV_ERROR_NO_MEMORY;
}
