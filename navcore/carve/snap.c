/* Hobby's snap rounding. Each corner and each crossing pins the lattice point nearest to it, and every line
 * is led through all the pins whose unit squares it meets. Lines may then coincide, but they never cross. */
#include "base/sets.h"
#include "carve/cutting.h"

#include <stdlib.h>

static bool add_pin(NavCutting *cutting, int32_t x, int32_t z)
{
    return nav_push(cutting->pool, &cutting->order, (NavSortKey){nav_plan_rank(x, z), 0});
}

/* A weighted mean, with halves rounded up. Within a tile, the products stay below 2^63. */
static int32_t round_between(int32_t a, int32_t b, int64_t a_weight, int64_t b_weight)
{
    int64_t total = a_weight + b_weight;
    return (int32_t)((2 * (a * a_weight + b * b_weight) + total) / (2 * total));
}

static bool are_opposite(int64_t one, int64_t other)
{
    return (one < 0 && other > 0) || (one > 0 && other < 0);
}

static bool pin_crossings(NavCutting *cutting, NavVertex a, NavVertex b, const NavStencil *stencil)
{
    NavVertex low = {nav_min_int(a.x, b.x), 0, nav_min_int(a.z, b.z)},
              high = {nav_max_int(a.x, b.x), 0, nav_max_int(a.z, b.z)};
    if (!nav_boxes_touch(low, high, stencil->low, stencil->high))
        return true;
    for (uint32_t k = 0; k < stencil->corner_count; k++) {
        NavVertex c = nav_stencil_corner(cutting, stencil, k),
                  d = nav_stencil_corner(cutting, stencil, k + 1);
        int64_t from = nav_turn(a, b, c), to = nav_turn(a, b, d);
        if (are_opposite(from, to) && are_opposite(nav_turn(c, d, a), nav_turn(c, d, b)) &&
            !add_pin(cutting, round_between(c.x, d.x, llabs(to), llabs(from)),
                     round_between(c.z, d.z, llabs(to), llabs(from))))
            return false;
    }
    return true;
}

static bool pin_stencil(NavCutting *cutting, const NavStencil *stencil)
{
    for (uint32_t k = 0; k < stencil->corner_count; k++) {
        NavVertex corner = nav_stencil_corner(cutting, stencil, k);
        if (!add_pin(cutting, corner.x, corner.z))
            return false;
    }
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
    return add_pin(cutting, a.x, a.z);
}

static uint8_t *fate_at(const NavCutting *cutting, uint32_t edge)
{
    return &cutting->fates.items[cutting->tile->edges[edge].polygon];
}

static bool find_pins(NavCutting *cutting)
{
    NavSortKeyArray *order = &cutting->order;
    order->count = cutting->pins.count = 0;
    for (size_t i = 0; i < cutting->stencils.count; i++)
        if (cutting->stencils.items[i].is_used && !pin_stencil(cutting, &cutting->stencils.items[i]))
            return false;
    for (uint32_t edge = 0; edge < cutting->tile->edge_count; edge++)
        if (*fate_at(cutting, edge) == NAV_FATE_REBUILT && !pin_edge(cutting, edge))
            return false;
    if (!nav_reserve(cutting->pool, &cutting->pins, order->count))
        return false;
    nav_sort_keys(order->items, order->count);
    for (size_t i = 0; i < order->count; i++) {
        NavVertex pin = nav_ranked_point(order->items[i].value);
        pin.y = (int32_t)cutting->pins.count;
        if (i == 0 || order->items[i].value != order->items[i - 1].value)
            cutting->pins.items[cutting->pins.count++] = pin;
    }
    return true;
}

static size_t first_pin_from(const NavCutting *cutting, int32_t x)
{
    size_t low = 0, high = cutting->pins.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (cutting->pins.items[middle].x < x)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* For a pin within the line's range in X. Of its square's corners, it has only the one that rounds to it. */
static bool meets_pin(NavVertex a, NavVertex b, NavVertex pin)
{
    if (pin.z < nav_min_int(a.z, b.z) || pin.z > nav_max_int(a.z, b.z))
        return false;
    int64_t off = 2 * nav_turn(a, b, pin);
    return llabs(off) < abs(b.x - a.x) + abs(b.z - a.z) || off == (b.z - a.z) - (b.x - a.x);
}

static bool add_stops(NavCutting *cutting, NavVertex a, NavVertex b)
{
    NavSortKeyArray *order = &cutting->order;
    const NavVertex *pins = cutting->pins.items;
    order->count = 0;
    for (size_t i = first_pin_from(cutting, nav_min_int(a.x, b.x));
         i < cutting->pins.count && pins[i].x <= nav_max_int(a.x, b.x); i++)
        if (meets_pin(a, b, pins[i]) &&
            !nav_push(cutting->pool, order, (NavSortKey){(double)nav_progress(a, b, pins[i]), (uint32_t)i}))
            return false;
    nav_sort_keys(order->items, order->count);
    for (size_t i = 0; i + 1 < order->count; i++)
        if (!nav_push(cutting->pool, &cutting->stops, order->items[i].index))
            return false;
    return true;
}

static bool snap_edges(NavCutting *cutting)
{
    const NavTile *tile = cutting->tile;
    if (!nav_resize(cutting->pool, &cutting->first_stops, (size_t)tile->edge_count + 1))
        return false;
    cutting->stops.count = cutting->first_stops.items[0] = 0;
    for (uint32_t edge = 0; edge < tile->edge_count; edge++) {
        if (*fate_at(cutting, edge) == NAV_FATE_REBUILT &&
            !add_stops(cutting, nav_tile_edge_start(tile, edge),
                       nav_tile_edge_start(tile, nav_tile_next_edge(tile, edge))))
            return false;
        cutting->first_stops.items[edge + 1] = (uint32_t)cutting->stops.count;
    }
    return true;
}

static bool snap_stencil(NavCutting *cutting, NavStencil *stencil)
{
    stencil->first_stop = (uint32_t)cutting->stops.count;
    for (uint32_t k = 0; stencil->is_used && k < stencil->corner_count; k++)
        if (!add_stops(cutting, nav_stencil_corner(cutting, stencil, k),
                       nav_stencil_corner(cutting, stencil, k + 1)))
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
        !nav_resize(cutting->pool, &cutting->pin_nodes, cutting->pins.count))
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
