/* Gives spans the areas of the volumes that they pass through, and finds which are within bounds. Spans are
 * split at the true sides of either. */
#include "bake/scanline/scanline.h"

/* In metres: a floor this near the top or the bottom of a volume is in it. */
#define VOLUME_TOLERANCE 0.01

/* Segments come volume by volume, the winner first. */
const NavFace *nav_scanline_find_volume(const NavScanline *scanline, double at, double y, NavObjectRole role)
{
    int windings[2] = {0, 0};
    for (size_t i = 0; i < scanline->volume_count; i++) {
        uint32_t index = (uint32_t)(scanline->boxes.count + i);
        const NavSegment *segment = &scanline->segments[index];
        const NavFace *face = nav_scanline_face(scanline, index);
        if (face->role == role && segment->at[0] <= at && at < segment->at[1]) {
            double t = (at - segment->at[0]) / (segment->at[1] - segment->at[0]);
            double above = nav_lerp(segment->y[0], segment->y[1], t) - y;
            windings[0] += above > VOLUME_TOLERANCE ? face->winding : 0;
            windings[1] += above > -VOLUME_TOLERANCE ? face->winding : 0;
        }
        if (i + 1 < scanline->volume_count && nav_scanline_face(scanline, index + 1)->bin == face->bin)
            continue;
        if (windings[0] > 0 || windings[1] > 0)
            return face;
        windings[0] = windings[1] = 0;
    }
    return NULL;
}

static NavSpan part_between(const NavScanline *scanline, NavSpan whole, double from, double to)
{
    double middle = (from + to) / 2, y = nav_span_height(scanline, &whole, middle);
    const NavFace *volume = nav_scanline_find_volume(scanline, middle, y, NAV_ROLE_VOLUME);
    if (volume && whole.area != NAV_AREA_NOT_WALKABLE)
        whole.area = volume->area;
    whole.is_out_of_bounds =
        scanline->limits->has_bounds && !nav_scanline_find_volume(scanline, middle, y, NAV_ROLE_BOUNDS);
    whole.at[0] = from;
    return whole;
}

/* Lists in `order` where the span, a little raised or lowered, meets a volume's side. */
static bool list_sides(NavScanline *scanline, const NavSpan *span)
{
    scanline->order.count = 0;
    for (size_t i = 0; i < 2 * scanline->volume_count; i++) {
        uint32_t index = (uint32_t)(scanline->boxes.count + i / 2);
        const NavSegment *side = &scanline->segments[index];
        double lift = i % 2 ? VOLUME_TOLERANCE : -VOLUME_TOLERANCE;
        double first = side->y[0] - nav_span_height(scanline, span, side->at[0]) - lift;
        double last = side->y[1] - nav_span_height(scanline, span, side->at[1]) - lift;
        if ((first > 0) == (last > 0))
            continue;
        double at = nav_lerp(side->at[0], side->at[1], first / (first - last));
        if (at > span->at[0] + 2 * NAV_PLAN_EPSILON && at < span->at[1] - 2 * NAV_PLAN_EPSILON &&
            !nav_push(scanline->pool, &scanline->order, (NavSortKey){at, index}))
            return false;
    }
    nav_sort_keys(scanline->order.items, scanline->order.count);
    return true;
}

static bool split_span(NavScanline *scanline, size_t index)
{
    const NavSpan whole = scanline->spans.items[index];
    if (!list_sides(scanline, &whole) ||
        !nav_reserve_more(scanline->pool, &scanline->spans, scanline->order.count))
        return false;
    const NavSortKey *sides = scanline->order.items;
    size_t count = scanline->order.count;
    NavSpan *part = &scanline->spans.items[index];
    *part = part_between(scanline, whole, whole.at[0], count ? sides[0].value : whole.at[1]);
    for (size_t i = 0; i < count; i++) {
        double from = sides[i].value, to = i + 1 < count ? sides[i + 1].value : whole.at[1];
        NavSpan next = to - from > 2 * NAV_PLAN_EPSILON ? part_between(scanline, whole, from, to) : *part;
        if (next.area == part->area && next.is_out_of_bounds == part->is_out_of_bounds)
            continue;
        part->at[1] = from;
        part->ends[1] = next.ends[0] = (NavSpanEnd){sides[i].index, NAV_PLANES_MEET};
        part = &scanline->spans.items[scanline->spans.count++];
        *part = next;
    }
    return true;
}

bool nav_scanline_apply_volumes(NavScanline *scanline)
{
    for (size_t i = 0, count = scanline->spans.count; i < count; i++)
        if (!split_span(scanline, i))
            return false;
    return true;
}
