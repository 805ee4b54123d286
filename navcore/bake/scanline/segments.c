/* Sweeps a scanline across a tile with an active edge list, as a rasteriser does, and cuts the faces that it
 * crosses into segments. The slope limit applies here. */
#include "bake/scanline/scanline.h"

#include <string.h>

/* The normal Y of a floor tilted by half a degree. */
#define FLAT_NORMAL_Y 0.99996

enum {
    FACES_AHEAD = 10
};

/* An active face: the trapezoid between the two of its edges that the scanline crosses. Each edge goes from
 * its lower scanline to its higher one, so that the faces on both sides of it agree. */
typedef struct NavStrip {
    double across[2], at[2], y[2], drift[2], rise[2];
    uint32_t face; /* this and the next three are as in a segment */
    uint8_t edges[2];
    uint8_t area;
    bool is_flat;
    int32_t stop; /* the line at which one of the edges ends */

    bool is_last; /* and the face too */

} NavStrip;

/* The edges that a line crosses: a bit for each that goes up over it, and above those for each that goes
 * down. */
static inline uint32_t edges_crossed(const NavLineRange *range, int32_t line)
{
    uint32_t beyond = 0;
    for (int k = 0; k < NAV_FACE_CORNERS; k++)
        beyond |= (uint32_t)(range->lines[k] > line) << k;
    uint32_t next = (beyond >> 1 | beyond << 3) & 15;
    return (next & ~beyond) | (beyond & ~next) << NAV_FACE_CORNERS;
}

static inline void set_edge(NavStrip *strip, int end, const NavVec3 *a, const NavVec3 *b, int edge, int axis)
{
    double per_line = 1 / (nav_across(*b, axis) - nav_across(*a, axis));
    strip->across[end] = nav_across(*a, axis);
    strip->at[end] = nav_along(*a, axis);
    strip->y[end] = a->y;
    strip->drift[end] = (nav_along(*b, axis) - nav_along(*a, axis)) * per_line;
    strip->rise[end] = (b->y - a->y) * per_line;
    strip->edges[end] = (uint8_t)edge;
}

static inline void make_strip_on_axis(const NavScanline *scanline, uint32_t index, int axis, NavStrip *strip)
{
    const NavFace *face = &scanline->slices->faces.items[index];
    NavLineRange range = nav_face_lines(scanline->slices, face, axis);
    uint32_t crossed = edges_crossed(&range, scanline->line);
    NAV_ASSERT(range.first <= scanline->line && scanline->line < range.end);
    int up = (int)nav_lowest_bit(crossed), down = (int)nav_lowest_bit(crossed >> NAV_FACE_CORNERS);
    int after_up = nav_next_corner(up), after_down = nav_next_corner(down);
    /* Counter-clockwise from above, the edge that goes toward +Z is at the lower X. */
    int end_of_up = face->is_clockwise != axis;
    set_edge(strip, end_of_up, &face->corners[up], &face->corners[after_up], up, axis);
    set_edge(strip, !end_of_up, &face->corners[after_down], &face->corners[down], down, axis);
    strip->face = index;
    strip->area = face->area;
    strip->is_flat = face->normal_y >= FLAT_NORMAL_Y;
    strip->stop = nav_min_int(range.lines[after_up], range.lines[down]);
    strip->is_last = strip->stop >= range.end;
}

static void make_strip(NavScanline *scanline, uint32_t face, NavStrip *strip)
{
    if (scanline->axis == 0)
        make_strip_on_axis(scanline, face, 0, strip);
    else
        make_strip_on_axis(scanline, face, 1, strip);
}

/* There must be room for the face in each group. */
static inline void take_face(NavScanline *scanline, uint32_t index)
{
    const NavFace *face = &scanline->slices->faces.items[index];
    double delta = face->normal_y - scanline->limits->min_normal_y;
    NavStripGroup *group = &scanline->groups[face->role == NAV_ROLE_GROUND ? delta < 0 : NAV_VOLUME_STRIPS];
    nav_margin_record(&scanline->margins->min_normal_y, delta);
    scanline->has_solids |= (face->winding != 0) & (face->role == NAV_ROLE_GROUND);
    make_strip(scanline, index, &group->strips.items[group->strips.count++]);
}

static bool make_room(NavScanline *scanline, size_t extra)
{
    size_t count = extra;
    for (NavStripGroup *group = scanline->groups; group < scanline->groups + NAV_STRIP_GROUPS; group++) {
        if (!nav_reserve_more(scanline->pool, &group->strips, extra) ||
            !nav_reserve(scanline->pool, &group->ending, group->strips.count + extra))
            return false;
        count += group->strips.count;
    }
    size_t padded = 2 * count + NAV_SIMD_WIDTH;
    if (count + NAV_SIMD_WIDTH <= scanline->room)
        return true;
    scanline->room = 0;
    if (!nav_reserve(scanline->pool, &scanline->segment_room, padded) ||
        !nav_reserve(scanline->pool, &scanline->box_values, 4 * padded) ||
        !nav_reserve(scanline->pool, &scanline->found, padded))
        return false;
    float *values = scanline->box_values.items;
    scanline->room = padded;
    scanline->segments = scanline->segment_room.items;
    scanline->boxes = (NavBoxes){values, values + padded, values + 2 * padded, values + 3 * padded, 0};
    return true;
}

/* Adds a group's segments from `first` on, and returns the new count. Floors are boxed so that they
 * find one another where they coincide, but not where they only meet. */
static size_t cut_group(NavScanline *scanline, int kind, size_t first)
{
    NavStripGroup *group = &scanline->groups[kind];
    const NavStrip *strip = group->strips.items;
    uint32_t count = (uint32_t)group->strips.count, *ending = group->ending.items;
    double line = scanline->line, margin = (kind == NAV_FLOOR_STRIPS ? -0.5 : 1.5) * NAV_PLAN_EPSILON;
    double box_start = scanline->start + margin, box_end = scanline->start - margin;
    double lift = kind == NAV_FLOOR_STRIPS ? NAV_HEIGHT_EPSILON : 0;
    float *starts = scanline->boxes.start + first, *ends = scanline->boxes.end + first;
    float *lows = scanline->boxes.low + first, *highs = scanline->boxes.high + first;
    NavSegment *segment = scanline->segment_room.items + first;
    int32_t next_line = scanline->line + 1;
    for (size_t i = 0; i < count; i++, strip++, segment++) {
        double first_way = line - strip->across[0], second_way = line - strip->across[1];
        double from = strip->at[0] + first_way * strip->drift[0];
        /* Rounding can put the ends of an upright segment the wrong way round. */
        double to = nav_max(strip->at[1] + second_way * strip->drift[1], from);
        double first_y = strip->y[0] + first_way * strip->rise[0],
               second_y = strip->y[1] + second_way * strip->rise[1];
        segment->at[0] = from;
        segment->at[1] = to;
        segment->y[0] = first_y;
        segment->y[1] = second_y;
        segment->face = strip->face;
        memcpy(segment->edges, strip->edges, sizeof strip->edges);
        segment->area = strip->area;
        segment->is_flat = strip->is_flat;
        starts[i] = (float)(from - box_start);
        ends[i] = (float)(to - box_end);
        lows[i] = (float)(nav_min(first_y, second_y) + lift);
        highs[i] = (float)(nav_max(first_y, second_y) + 2 * lift);
        *ending = (uint32_t)i;
        ending += strip->stop == next_line;
    }
    group->ending.count = (size_t)(ending - group->ending.items);
    return first + count;
}

/* Volumes are tested one by one, the winner of an overlap first, which is the order of their faces. */
static void sort_by_face(NavSegment *segments, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        NavSegment segment = segments[i];
        size_t place = i;
        for (; place > 0 && segments[place - 1].face > segment.face; place--)
            segments[place] = segments[place - 1];
        segments[place] = segment;
    }
}

static void cut_strips(NavScanline *scanline)
{
    scanline->floor_count = cut_group(scanline, NAV_FLOOR_STRIPS, 0);
    size_t count = scanline->boxes.count = cut_group(scanline, NAV_OTHER_STRIPS, scanline->floor_count);
    scanline->volume_count = scanline->groups[NAV_VOLUME_STRIPS].strips.count;
    if (scanline->volume_count > 0) {
        cut_group(scanline, NAV_VOLUME_STRIPS, count);
        sort_by_face(scanline->segment_room.items + count, scanline->volume_count);
    }
}

bool nav_scanline_load_line(NavScanline *scanline, const NavSlices *slices, int axis, int32_t line)
{
    scanline->slices = slices;
    scanline->axis = axis;
    scanline->line = slices->first_node[!axis] + line;
    scanline->start = slices->first_node[axis] - (NAV_MAX_FILLED_GAP + 1);
    scanline->end = slices->first_node[axis] + slices->side + NAV_MAX_FILLED_GAP;
    scanline->is_repeated = scanline->has_solids = false;
    for (int kind = 0; kind < NAV_STRIP_GROUPS; kind++)
        scanline->groups[kind].strips.count = scanline->groups[kind].ending.count = 0;
    if (!make_room(scanline, 0))
        return false;
    for (uint32_t i = slices->starts[axis][0]; i < slices->starts[axis][line + 1]; i++) {
        uint32_t face = slices->order.items[i];
        if (nav_face_lines(slices, &slices->faces.items[face], axis).end <= scanline->line)
            continue;
        if (!make_room(scanline, 1))
            return false;
        take_face(scanline, face);
    }
    cut_strips(scanline);
    return true;
}

/* Whether each strip gives every line the same segment. */
static bool is_even(const NavStripGroup *group)
{
    for (const NavStrip *strip = group->strips.items; strip < group->strips.items + group->strips.count;
         strip++)
        if (strip->drift[0] != 0 || strip->drift[1] != 0 || strip->rise[0] != 0 || strip->rise[1] != 0)
            return false;
    return true;
}

static void renew_ending_strips(NavScanline *scanline, NavStripGroup *group)
{
    NavStrip *strips = group->strips.items;
    while (group->ending.count > 0) {
        NavStrip *strip = &strips[group->ending.items[--group->ending.count]];
        if (strip->is_last)
            *strip = strips[--group->strips.count];
        else
            make_strip(scanline, strip->face, strip);
    }
}

static inline void prefetch_face(const NavSlices *slices, size_t place)
{
    const NavFace *face = &slices->faces.items[slices->order.items[place < slices->order.count ? place : 0]];
    nav_prefetch(&face->corners[0]);
    nav_prefetch(&face->corners[2]);
    nav_prefetch(&face->bin);
}

bool nav_scanline_load_next_line(NavScanline *scanline)
{
    const NavSlices *slices = scanline->slices;
    NavStripGroup *groups = scanline->groups;
    const uint32_t *starts =
        &slices->starts[scanline->axis][++scanline->line - slices->first_node[!scanline->axis]];
    size_t events =
        starts[1] - starts[0] + groups[0].ending.count + groups[1].ending.count + groups[2].ending.count;
    scanline->is_repeated = events == 0 && is_even(&groups[0]) && is_even(&groups[1]) && is_even(&groups[2]);

    for (int kind = 0; kind < NAV_STRIP_GROUPS; kind++)
        renew_ending_strips(scanline, &groups[kind]);
    if (starts[1] > starts[0] && !make_room(scanline, starts[1] - starts[0]))
        return false;
    for (uint32_t i = starts[0]; i < starts[1]; i++) {
        prefetch_face(slices, i + FACES_AHEAD);
        take_face(scanline, slices->order.items[i]);
    }
    cut_strips(scanline);
    return true;
}
