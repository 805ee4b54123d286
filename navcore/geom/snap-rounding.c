#include "geom/snap-rounding.h"

#include <stdlib.h>

void nav_rounder_reset(NavSnapRounder *rounder)
{
    rounder->order.count = rounder->hot_pixels.count = 0;
}

bool nav_rounder_add_vertex(NavSnapRounder *rounder, NavVertex vertex)
{
    NAV_ASSERT(vertex.x >= 0 && vertex.x <= NAV_TILE_UNITS && vertex.z >= 0 && vertex.z <= NAV_TILE_UNITS);
    return nav_push(rounder->pool, &rounder->order, (NavSortKey){nav_plan_rank(vertex.x, vertex.z), 0});
}

/* A weighted mean, with halves rounded up. Within a tile, the products stay below 2^63. */
static int32_t round_between(int32_t a, int32_t b, int64_t a_weight, int64_t b_weight)
{
    int64_t total = a_weight + b_weight;
    return (int32_t)((2 * (a * a_weight + b * b_weight) + total) / (2 * total));
}

bool nav_rounder_add_crossings(NavSnapRounder *rounder, NavVertex a, NavVertex b, const NavVertex *polygon,
                               uint32_t count)
{
    for (uint32_t k = 0; k < count; k++) {
        NavVertex c = polygon[k], d = polygon[k + 1 < count ? k + 1 : 0];
        if (!nav_straddles(a, b, c, d) || !nav_straddles(c, d, a, b))
            continue;
        int64_t c_weight = llabs(nav_turn(a, b, d)), d_weight = llabs(nav_turn(a, b, c));
        NavVertex crossing = {round_between(c.x, d.x, c_weight, d_weight), 0,
                              round_between(c.z, d.z, c_weight, d_weight)};
        if (!nav_rounder_add_vertex(rounder, crossing))
            return false;
    }
    return true;
}

bool nav_rounder_sort(NavSnapRounder *rounder)
{
    NavSortKeyArray *order = &rounder->order;
    if (!nav_reserve(rounder->pool, &rounder->hot_pixels, order->count))
        return false;
    nav_sort_keys(order->items, order->count);
    for (size_t i = 0; i < order->count; i++) {
        NavVertex pixel = nav_ranked_point(order->items[i].value);
        pixel.y = (int32_t)rounder->hot_pixels.count;
        if (i == 0 || order->items[i].value != order->items[i - 1].value)
            rounder->hot_pixels.items[rounder->hot_pixels.count++] = pixel;
    }
    return true;
}

/* For a pixel within the segment's range of X. Of its four corners, a pixel owns only the one that rounds to
 * its centre. */
static bool meets_hot_pixel(NavVertex a, NavVertex b, NavVertex pixel)
{
    if (pixel.z < nav_min_int(a.z, b.z) || pixel.z > nav_max_int(a.z, b.z))
        return false;
    int64_t off = 2 * nav_turn(a, b, pixel);
    return llabs(off) < abs(b.x - a.x) + abs(b.z - a.z) || off == (b.z - a.z) - (b.x - a.x);
}

bool nav_rounder_reroute(NavSnapRounder *rounder, NavVertex a, NavVertex b, NavIndexArray *route)
{
    NavSortKeyArray *order = &rounder->order;
    const NavVertex *pixels = rounder->hot_pixels.items;
    size_t i, count = rounder->hot_pixels.count;
    order->count = 0;
    NAV_LOWER_BOUND(i, count, pixels[i].x < nav_min_int(a.x, b.x));
    for (; i < count && pixels[i].x <= nav_max_int(a.x, b.x); i++)
        if (meets_hot_pixel(a, b, pixels[i]) &&
            !nav_push(rounder->pool, order,
                      (NavSortKey){(double)nav_dot_along(a, b, pixels[i]), (uint32_t)i}))
            return false;
    nav_sort_keys(order->items, order->count);
    NAV_ASSERT(order->count > 0 && order->items[0].value == 0 &&
               order->items[order->count - 1].value == (double)nav_dot_along(a, b, b));
    for (i = 0; i + 1 < order->count; i++)
        if (!nav_push(rounder->pool, route, order->items[i].index))
            return false;
    return true;
}
