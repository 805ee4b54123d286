/* Hobby's snap rounding. Each corner and each crossing pins the lattice point nearest to it, and every line
 * is led through all the pins whose unit squares it meets. Lines may then coincide, but they never cross. */
#include "base/sets.h"
#include "carve/cutting.h"

static bool pin_crossings(NavCutting *cutting, NavVertex a, NavVertex b, const NavStencil *stencil)
{
    NavVertex low = {nav_min_int(a.x, b.x), 0, nav_min_int(a.z, b.z)},
              high = {nav_max_int(a.x, b.x), 0, nav_max_int(a.z, b.z)};
    return !nav_boxes_touch(low, high, stencil->low, stencil->high) ||
           nav_rounder_add_crossings(&cutting->rounder, a, b, cutting->corners.items + stencil->first_corner,
                                     stencil->corner_count);
}

static bool pin_stencil(NavCutting *cutting, const NavStencil *stencil)
{
    for (uint32_t k = 0; k < stencil->corner_count; k++)
        if (!nav_rounder_add_vertex(&cutting->rounder, nav_stencil_corner(cutting, stencil, k)))
            return false;
    for (const NavStencil *other = cutting->stencils.items; other < stencil; other++) {
        if (!other->is_used || !nav_boxes_touch(stencil->low, stencil->high, other->low, other->high))
            continue;
        for (uint32_t k = 0; k < stencil->corner_count; k++)
            if (!pin_crossings(cutting, nav_stencil_corner(cutting, stencil, k),
                               nav_stencil_corner(cutting, stencil, k + 1), other))
                return false;
    }
    return true;
}

static bool pin_edge(NavCutting *cutting, uint32_t edge)
{
    const NavTile *tile = cutting->tile;
    NavVertex a = nav_tile_edge_start(tile, edge),
              b = nav_tile_edge_start(tile, nav_tile_next_edge(tile, edge));
    const uint32_t *uses = &cutting->first_uses.items[tile->edges[edge].polygon];
    for (uint32_t i = uses[0]; i < uses[1]; i++)
        if (!pin_crossings(cutting, a, b, &cutting->stencils.items[cutting->uses.items[i]]))
            return false;
    return nav_rounder_add_vertex(&cutting->rounder, a);
}

static uint8_t *fate_at(const NavCutting *cutting, uint32_t edge)
{
    return &cutting->fates.items[cutting->tile->edges[edge].polygon];
}

static bool find_pins(NavCutting *cutting)
{
    nav_rounder_reset(&cutting->rounder);
    for (size_t i = 0; i < cutting->stencils.count; i++)
        if (cutting->stencils.items[i].is_used && !pin_stencil(cutting, &cutting->stencils.items[i]))
            return false;
    for (uint32_t edge = 0; edge < cutting->tile->edge_count; edge++)
        if (*fate_at(cutting, edge) == NAV_FATE_REBUILT && !pin_edge(cutting, edge))
            return false;
    return nav_rounder_sort(&cutting->rounder);
}

static bool snap_edges(NavCutting *cutting)
{
    const NavTile *tile = cutting->tile;
    if (!nav_resize(cutting->pool, &cutting->first_stops, (size_t)tile->edge_count + 1))
        return false;
    cutting->stops.count = cutting->first_stops.items[0] = 0;
    for (uint32_t edge = 0; edge < tile->edge_count; edge++) {
        if (*fate_at(cutting, edge) == NAV_FATE_REBUILT &&
            !nav_rounder_reroute(&cutting->rounder, nav_tile_edge_start(tile, edge),
                                 nav_tile_edge_start(tile, nav_tile_next_edge(tile, edge)), &cutting->stops))
            return false;
        cutting->first_stops.items[edge + 1] = (uint32_t)cutting->stops.count;
    }
    return true;
}

static bool snap_stencil(NavCutting *cutting, NavStencil *stencil)
{
    stencil->first_stop = (uint32_t)cutting->stops.count;
    for (uint32_t k = 0; stencil->is_used && k < stencil->corner_count; k++)
        if (!nav_rounder_reroute(&cutting->rounder, nav_stencil_corner(cutting, stencil, k),
                                 nav_stencil_corner(cutting, stencil, k + 1), &cutting->stops))
            return false;
    stencil->stop_count = (uint32_t)cutting->stops.count - stencil->first_stop;
    return true;
}

/* Both sides of an edge must have the same stops, so a polygon beside a bent edge cannot be kept. */
static void join_across(NavCutting *cutting, uint32_t edge)
{
    const uint32_t *firsts = cutting->first_stops.items;
    uint32_t base = (uint32_t)cutting->tile->draft.vertices.count, count = firsts[edge + 1] - firsts[edge];
    int32_t twin = cutting->tile->edges[edge].beyond;
    if (count > 0)
        nav_sets_join(cutting->nodes.items, base + firsts[edge], cutting->tile->edges[edge].vertex);
    if (count < 2 || twin < 0 || *fate_at(cutting, (uint32_t)twin) == NAV_FATE_GONE)
        return;
    if (firsts[twin + 1] == firsts[twin]) {
        *fate_at(cutting, (uint32_t)twin) = NAV_FATE_REBUILT;
        cutting->is_stale = true;
        return;
    }
    NAV_ASSERT(firsts[twin + 1] - firsts[twin] == count);
    for (uint32_t k = 1; k < count; k++)
        nav_sets_join(cutting->nodes.items, base + firsts[edge] + k, base + firsts[twin + 1] - k);
}

/* Where a sliver has closed up, the polygons on either side of it meet. */
static void join_within(NavCutting *cutting, const NavPolygon *polygon)
{
    uint32_t first = cutting->first_stops.items[polygon->first_edge],
             end = cutting->first_stops.items[polygon->first_edge + polygon->edge_count];
    uint32_t base = (uint32_t)cutting->tile->draft.vertices.count, *pin_nodes = cutting->pin_nodes.items;
    for (uint32_t i = first; i < end; i++)
        pin_nodes[cutting->stops.items[i]] = base + i;
    for (uint32_t i = first; i < end; i++)
        nav_sets_join(cutting->nodes.items, pin_nodes[cutting->stops.items[i]], base + i);
}

bool nav_snap_lines(NavCutting *cutting)
{
    const NavTile *tile = cutting->tile;
    if (!find_pins(cutting) || !snap_edges(cutting) ||
        !nav_resize(cutting->pool, &cutting->nodes, tile->draft.vertices.count + cutting->stops.count) ||
        !nav_resize(cutting->pool, &cutting->pin_nodes, cutting->rounder.hot_pixels.count))
        return false;
    nav_sets_init(cutting->nodes.items, cutting->nodes.count);
    for (uint32_t edge = 0; edge < tile->edge_count; edge++)
        join_across(cutting, edge);
    for (size_t i = 0; i < tile->draft.polygons.count; i++)
        join_within(cutting, &tile->polygons[i]);
    for (size_t i = 0; i < cutting->stencils.count; i++)
        if (!snap_stencil(cutting, &cutting->stencils.items[i]))
            return false;
    return true;
}
