/* Carries the faces that a line crosses on to the next line, and cuts them there. */
#include "bake/profile.h"

#include <string.h>

/* The upness of a floor tilted by half a degree. */
#define FLAT_UPNESS 0.99996

enum {
    FACES_AHEAD = 10
};

/* The part of a face between two of its edges. Each edge goes from its lower line to its higher one, so that
 * the faces on both sides of it agree. */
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
static inline uint32_t edges_crossed(const NavLineSpan *span, int32_t line)
{
    uint32_t beyond = 0;
    for (int k = 0; k < NAV_FACE_CORNERS; k++)
        beyond |= (uint32_t)(span->lines[k] > line) << k;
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

static inline void make_strip_on_axis(const NavProfile *profile, uint32_t index, int axis, NavStrip *strip)
{
    const NavFace *face = &profile->slices->faces.items[index];
    NavLineSpan span = nav_face_lines(profile->slices, face, axis);
    uint32_t crossed = edges_crossed(&span, profile->line);
    NAV_ASSERT(span.first <= profile->line && profile->line < span.end);
    int up = (int)nav_lowest_bit(crossed), down = (int)nav_lowest_bit(crossed >> NAV_FACE_CORNERS);
    int after_up = nav_next_corner(up), after_down = nav_next_corner(down);
    /* Counter-clockwise from above, the edge that goes toward +Z is at the lower X. */
    int end_of_up = face->is_clockwise != axis;
    set_edge(strip, end_of_up, &face->corners[up], &face->corners[after_up], up, axis);
    set_edge(strip, !end_of_up, &face->corners[after_down], &face->corners[down], down, axis);
    strip->face = index;
    strip->area = face->area;
    strip->is_flat = face->upness >= FLAT_UPNESS;
    strip->stop = nav_min_int(span.lines[after_up], span.lines[down]);
    strip->is_last = strip->stop >= span.end;
}

static void make_strip(NavProfile *profile, uint32_t face, NavStrip *strip)
{
    if (profile->axis == 0)
        make_strip_on_axis(profile, face, 0, strip);
    else
        make_strip_on_axis(profile, face, 1, strip);
}

/* There must be room for the face in each group. */
static inline void take_face(NavProfile *profile, uint32_t index)
{
    const NavFace *face = &profile->slices->faces.items[index];
    double lead = face->upness - profile->limits->least_upness;
    NavStripGroup *group = &profile->groups[face->role == NAV_ROLE_GROUND ? lead < 0 : NAV_VOLUME_STRIPS];
    nav_margin_note(&profile->margins->least_upness, lead);
    profile->has_solids |= (face->winding != 0) & (face->role == NAV_ROLE_GROUND);
    make_strip(profile, index, &group->strips.items[group->strips.count++]);
}

static bool make_room(NavProfile *profile, size_t extra)
{
    size_t count = extra;
    for (NavStripGroup *group = profile->groups; group < profile->groups + NAV_STRIP_GROUPS; group++) {
        if (!nav_reserve_more(profile->pool, &group->strips, extra) ||
            !nav_reserve(profile->pool, &group->ending, group->strips.count + extra))
            return false;
        count += group->strips.count;
    }
    size_t padded = 2 * count + NAV_BLOCK;
    if (count + NAV_BLOCK <= profile->room)
        return true;
    profile->room = 0;
    if (!nav_reserve(profile->pool, &profile->segment_room, padded) ||
        !nav_reserve(profile->pool, &profile->box_values, 4 * padded) ||
        !nav_reserve(profile->pool, &profile->found, padded))
        return false;
    float *values = profile->box_values.items;
    profile->room = padded;
    profile->segments = profile->segment_room.items;
    profile->boxes = (NavBoxes){values, values + padded, values + 2 * padded, values + 3 * padded, 0};
    return true;
}

/* Adds a group's segments from `first` on, and returns the new count. Floors are boxed so that they
 * find one another where they coincide, but not where they only meet. */
static size_t cut_group(NavProfile *profile, int kind, size_t first)
{
    NavStripGroup *group = &profile->groups[kind];
    const NavStrip *strip = group->strips.items;
    uint32_t count = (uint32_t)group->strips.count, *ending = group->ending.items;
    double line = profile->line, margin = (kind == NAV_FLOOR_STRIPS ? -0.5 : 1.5) * NAV_TOUCHING;
    double box_start = profile->start + margin, box_end = profile->start - margin;
    double lift = kind == NAV_FLOOR_STRIPS ? NAV_COINCIDENT : 0;
    float *starts = profile->boxes.start + first, *ends = profile->boxes.end + first;
    float *lows = profile->boxes.low + first, *highs = profile->boxes.high + first;
    NavSegment *segment = profile->segment_room.items + first;
    int32_t next_line = profile->line + 1;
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

/* Volumes are looked at one by one, the winner first, which is the order of their faces. */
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

static void cut_strips(NavProfile *profile)
{
    profile->floor_count = cut_group(profile, NAV_FLOOR_STRIPS, 0);
    size_t count = profile->boxes.count = cut_group(profile, NAV_OTHER_STRIPS, profile->floor_count);
    profile->volume_count = profile->groups[NAV_VOLUME_STRIPS].strips.count;
    if (profile->volume_count > 0) {
        cut_group(profile, NAV_VOLUME_STRIPS, count);
        sort_by_face(profile->segment_room.items + count, profile->volume_count);
    }
}

bool nav_profile_load_line(NavProfile *profile, const NavSlices *slices, int axis, int32_t line)
{
    profile->slices = slices;
    profile->axis = axis;
    profile->line = slices->first_node[!axis] + line;
    profile->start = slices->first_node[axis] - (NAV_MAX_BRIDGE + 1);
    profile->end = slices->first_node[axis] + slices->side + NAV_MAX_BRIDGE;
    profile->is_repeated = profile->has_solids = false;
    for (int kind = 0; kind < NAV_STRIP_GROUPS; kind++)
        profile->groups[kind].strips.count = profile->groups[kind].ending.count = 0;
    if (!make_room(profile, 0))
        return false;
    for (uint32_t i = slices->starts[axis][0]; i < slices->starts[axis][line + 1]; i++) {
        uint32_t face = slices->order.items[i];
        if (nav_face_lines(slices, &slices->faces.items[face], axis).end <= profile->line)
            continue;
        if (!make_room(profile, 1))
            return false;
        take_face(profile, face);
    }
    cut_strips(profile);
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

static void renew_ending_strips(NavProfile *profile, NavStripGroup *group)
{
    NavStrip *strips = group->strips.items;
    while (group->ending.count > 0) {
        NavStrip *strip = &strips[group->ending.items[--group->ending.count]];
        if (strip->is_last)
            *strip = strips[--group->strips.count];
        else
            make_strip(profile, strip->face, strip);
    }
}

static inline void prefetch_face(const NavSlices *slices, size_t place)
{
    const NavFace *face = &slices->faces.items[slices->order.items[place < slices->order.count ? place : 0]];
    nav_prefetch(&face->corners[0]);
    nav_prefetch(&face->corners[2]);
    nav_prefetch(&face->share);
}

bool nav_profile_load_next_line(NavProfile *profile)
{
    const NavSlices *slices = profile->slices;
    NavStripGroup *groups = profile->groups;
    const uint32_t *starts =
        &slices->starts[profile->axis][++profile->line - slices->first_node[!profile->axis]];
    size_t events =
        starts[1] - starts[0] + groups[0].ending.count + groups[1].ending.count + groups[2].ending.count;
    profile->is_repeated = events == 0 && is_even(&groups[0]) && is_even(&groups[1]) && is_even(&groups[2]);

    for (int kind = 0; kind < NAV_STRIP_GROUPS; kind++)
        renew_ending_strips(profile, &groups[kind]);
    if (starts[1] > starts[0] && !make_room(profile, starts[1] - starts[0]))
        return false;
    for (uint32_t i = starts[0]; i < starts[1]; i++) {
        prefetch_face(slices, i + FACES_AHEAD);
        take_face(profile, slices->order.items[i]);
    }
    cut_strips(profile);
    return true;
}
