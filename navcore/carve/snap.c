/* Snap-rounds the edges of the rebuilt polygons and of their clip polygons, and finds which of the resulting
 * points are one vertex. */
#include "base/sets.h"
#include "carve/cut-tile.h"

static bool add_crossing_pixels(NavCutContext *context, NavVertex a, NavVertex b, const NavClipPolygon *clip)
{
    NavVertex low = {nav_min_int(a.x, b.x), 0, nav_min_int(a.z, b.z)},
              high = {nav_max_int(a.x, b.x), 0, nav_max_int(a.z, b.z)};
    return !nav_boxes_touch(low, high, clip->low, clip->high) ||
           nav_rounder_add_crossings(&context->rounder, a, b, context->corners.items + clip->first_corner,
                                     clip->corner_count);
}

static bool add_clip_pixels(NavCutContext *context, const NavClipPolygon *clip)
{
    for (uint32_t k = 0; k < clip->corner_count; k++)
        if (!nav_rounder_add_vertex(&context->rounder, nav_clip_corner(context, clip, k)))
            return false;
    for (const NavClipPolygon *other = context->clips.items; other < clip; other++) {
        if (!other->is_used || !nav_boxes_touch(clip->low, clip->high, other->low, other->high))
            continue;
        for (uint32_t k = 0; k < clip->corner_count; k++)
            if (!add_crossing_pixels(context, nav_clip_corner(context, clip, k),
                                     nav_clip_corner(context, clip, k + 1), other))
                return false;
    }
    return true;
}

static bool add_edge_pixels(NavCutContext *context, uint32_t edge)
{
    const NavTile *tile = context->tile;
    NavVertex a = nav_tile_edge_start(tile, edge),
              b = nav_tile_edge_start(tile, nav_tile_next_edge(tile, edge));
    const uint32_t *clip_refs = &context->first_clip_refs.items[tile->edges[edge].polygon];
    for (uint32_t i = clip_refs[0]; i < clip_refs[1]; i++)
        if (!add_crossing_pixels(context, a, b, &context->clips.items[context->clip_refs.items[i]]))
            return false;
    return nav_rounder_add_vertex(&context->rounder, a);
}

static uint8_t *state_at(const NavCutContext *context, uint32_t edge)
{
    return &context->states.items[context->tile->edges[edge].polygon];
}

static bool find_hot_pixels(NavCutContext *context)
{
    nav_rounder_reset(&context->rounder);
    for (size_t i = 0; i < context->clips.count; i++)
        if (context->clips.items[i].is_used && !add_clip_pixels(context, &context->clips.items[i]))
            return false;
    for (uint32_t edge = 0; edge < context->tile->edge_count; edge++)
        if (*state_at(context, edge) == NAV_POLYGON_REBUILT && !add_edge_pixels(context, edge))
            return false;
    return nav_rounder_sort(&context->rounder);
}

static bool snap_edges(NavCutContext *context)
{
    const NavTile *tile = context->tile;
    if (!nav_resize(context->pool, &context->route_starts, (size_t)tile->edge_count + 1))
        return false;
    context->routes.count = context->route_starts.items[0] = 0;
    for (uint32_t edge = 0; edge < tile->edge_count; edge++) {
        if (*state_at(context, edge) == NAV_POLYGON_REBUILT &&
            !nav_rounder_reroute(&context->rounder, nav_tile_edge_start(tile, edge),
                                 nav_tile_edge_start(tile, nav_tile_next_edge(tile, edge)), &context->routes))
            return false;
        context->route_starts.items[edge + 1] = (uint32_t)context->routes.count;
    }
    return true;
}

static bool snap_clip(NavCutContext *context, NavClipPolygon *clip)
{
    clip->route_start = (uint32_t)context->routes.count;
    for (uint32_t k = 0; clip->is_used && k < clip->corner_count; k++)
        if (!nav_rounder_reroute(&context->rounder, nav_clip_corner(context, clip, k),
                                 nav_clip_corner(context, clip, k + 1), &context->routes))
            return false;
    clip->route_length = (uint32_t)context->routes.count - clip->route_start;
    return true;
}

/* Both sides of an edge must take the same route, so a polygon beside a rerouted edge cannot be kept. */
static void join_across(NavCutContext *context, uint32_t edge)
{
    const uint32_t *firsts = context->route_starts.items;
    uint32_t base = (uint32_t)context->tile->data.vertices.count, count = firsts[edge + 1] - firsts[edge];
    int32_t twin = context->tile->edges[edge].beyond;
    if (count > 0)
        nav_sets_join(context->nodes.items, base + firsts[edge], context->tile->edges[edge].vertex);
    if (count < 2 || twin < 0 || *state_at(context, (uint32_t)twin) == NAV_POLYGON_GONE)
        return;
    if (firsts[twin + 1] == firsts[twin]) {
        *state_at(context, (uint32_t)twin) = NAV_POLYGON_REBUILT;
        context->is_stale = true;
        return;
    }
    NAV_ASSERT(firsts[twin + 1] - firsts[twin] == count);
    for (uint32_t k = 1; k < count; k++)
        nav_sets_join(context->nodes.items, base + firsts[edge] + k, base + firsts[twin + 1] - k);
}

/* Where a sliver has closed up, the polygons on either side of it meet. */
static void join_within(NavCutContext *context, const NavPolygon *polygon)
{
    uint32_t first = context->route_starts.items[polygon->first_edge],
             end = context->route_starts.items[polygon->first_edge + polygon->edge_count];
    uint32_t base = (uint32_t)context->tile->data.vertices.count, *pixel_nodes = context->pixel_nodes.items;
    for (uint32_t i = first; i < end; i++)
        pixel_nodes[context->routes.items[i]] = base + i;
    for (uint32_t i = first; i < end; i++)
        nav_sets_join(context->nodes.items, pixel_nodes[context->routes.items[i]], base + i);
}

bool nav_snap_round_edges(NavCutContext *context)
{
    const NavTile *tile = context->tile;
    if (!find_hot_pixels(context) || !snap_edges(context) ||
        !nav_resize(context->pool, &context->nodes, tile->data.vertices.count + context->routes.count) ||
        !nav_resize(context->pool, &context->pixel_nodes, context->rounder.hot_pixels.count))
        return false;
    nav_sets_init(context->nodes.items, context->nodes.count);
    for (uint32_t edge = 0; edge < tile->edge_count; edge++)
        join_across(context, edge);
    for (size_t i = 0; i < tile->data.polygons.count; i++)
        join_within(context, &tile->polygons[i]);
    for (size_t i = 0; i < context->clips.count; i++)
        if (!snap_clip(context, &context->clips.items[i]))
            return false;
    return true;
}
