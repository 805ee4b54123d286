/* Cuts the faces round a candidate along it, in strips just to its left, on it and just to its right, into
 * sets of intervals. */
#include "bake/boundary/near-faces.h"

#define LEVEL ((float)NAV_HEIGHT_EPSILON)
#define SHORT ((float)NAV_MIN_INTERVAL)

typedef struct Strips {
    NavBoundary *boundary;
    const NavCandidate *candidate;
    const NavNearFaces *near, *end;
    float length, epsilon, gap, height;
    float support; /* how far above or below the floor's plane a face may bear a foot */
    float reach;   /* the same, for the high step */
} Strips;

static inline NavCuts cut_along(const NavNearFaces *near, float right)
{
    return nav_cut_faces(near->corners.z, right, near->corners.x, near->corners.y);
}

static inline NavWideIntervals keep(NavMask mask, NavWide from, NavWide to)
{
    return (NavWideIntervals){nav_select(mask, from, nav_wide(INFINITY)),
                              nav_select(mask, to, nav_wide(-INFINITY))};
}

static inline NavWideIntervals enclose(NavWideIntervals a, NavWideIntervals b)
{
    return (NavWideIntervals){nav_wide_min(a.from, b.from), nav_wide_max(a.to, b.to)};
}

/* The parts of cuts that are between two heights. */
static inline NavWideIntervals find_between(const NavCuts *cuts, float low, float high)
{
    NavWide run = (cuts->at[1] - cuts->at[0]) / (cuts->y[1] - cuts->y[0]), ends[2];
    for (int k = 0; k < 2; k++) {
        NavWide excess = nav_wide_clamp(cuts->y[k], low, high) - cuts->y[k];
        ends[k] = nav_select(excess == 0, cuts->at[k], cuts->at[k] + excess * run);
    }
    return keep(cuts->is_cut & (nav_wide_max(cuts->y[0], cuts->y[1]) > low) &
                    (nav_wide_min(cuts->y[0], cuts->y[1]) < high),
                ends[0], ends[1]);
}

/* Narrows a range of fractions along an edge to where a value is between two limits. */
static inline void narrow(NavWide start, NavWide end, float low, float high, NavWideIntervals *range)
{
    NavWide per_unit = 1 / nav_select(end == start, nav_wide(1e-15F), end - start);
    NavWide one = (low - start) * per_unit, other = (high - start) * per_unit;
    range->from = nav_wide_max(nav_wide_min(one, other), range->from);
    range->to = nav_wide_min(nav_wide_max(one, other), range->to);
}

/* The stretches along which faces' edges are within a strip. */
static inline NavWideIntervals find_edges_in(const NavNearFaces *near, float left, float right, float low,
                                             float high)
{
    const NavWideFaces *corners = &near->corners;
    NavWideIntervals stretches = {nav_wide(INFINITY), nav_wide(-INFINITY)};
    for (int k = 0; k < NAV_FACE_CORNERS; k++) {
        int next = nav_next_corner(k);
        NavWideIntervals range = {nav_wide(0), nav_wide(1)};
        narrow(corners->z[k], corners->z[next], left, right, &range);
        narrow(corners->y[k], corners->y[next], low, high, &range);
        NavWide way = corners->x[next] - corners->x[k];
        NavWide one = corners->x[k] + way * range.from, other = corners->x[k] + way * range.to;
        stretches = enclose(stretches,
                            keep(range.from < range.to, nav_wide_min(one, other), nav_wide_max(one, other)));
    }
    return stretches;
}

static inline NavMask reach_into(const NavNearFaces *near, float left, float right, float low, float high)
{
    return (near->low_z < right) & (near->high_z > left) & (near->high_y > low) & (near->low_y < high);
}

static inline NavMask are_whole(const Strips *strips, NavWideIntervals stretches)
{
    return (stretches.from < SHORT) & (stretches.to > strips->length - SHORT);
}

static inline bool covers(const Strips *strips, int set)
{
    const NavIntervals *intervals = &strips->boundary->sets[set];
    for (size_t i = 0; i < intervals->count; i++)
        if (intervals->from[i] < SHORT && intervals->to[i] > strips->length - SHORT)
            return true;
    return false;
}

/* Leaves out stretches that are empty, or farther than `margin` from the candidate. */
static inline uint32_t add(const Strips *strips, int set, NavWideIntervals stretches, NavMask mask,
                           float margin)
{
    uint32_t bits = nav_bits(mask & (stretches.to - stretches.from > SHORT / 8) & (stretches.to > -margin) &
                             (stretches.from < strips->length + margin));
    nav_intervals_add(&strips->boundary->sets[set], stretches, bits);
    return bits;
}

static inline NavWideIntervals find_covers(const Strips *strips, const NavNearFaces *near)
{
    NavCuts cuts = cut_along(near, -strips->epsilon);
    return find_between(&cuts, LEVEL, strips->height);
}

/* Candidates come in crowds, and one face often hides many. */
static bool is_under_recent_cover(const Strips *strips)
{
    for (size_t i = 0; i < NAV_RECENT_COVERS; i += NAV_LANES) {
        NavNearFaces near;
        nav_load_near_faces(strips->boundary->faces, strips->candidate, strips->boundary->covers + i, &near);
        if (nav_bits(are_whole(strips, find_covers(strips, &near))))
            return true;
    }
    return false;
}

/* True if the whole candidate is hidden. */
static bool add_on_left(const Strips *strips)
{
    NavBoundary *boundary = strips->boundary;
    for (const NavNearFaces *near = strips->near; near < strips->end; near++) {
        NavMask is_floor = nav_are_floors(near->ids);
        NavMask is_over = reach_into(near, -strips->gap, -strips->epsilon, LEVEL, strips->height) &
                          (is_floor | (near->high_z > -strips->epsilon));
        if (!nav_bits(is_over))
            continue;
        NavWideIntervals stretches = find_covers(strips, near);
        uint32_t whole = nav_bits(is_over & are_whole(strips, stretches));
        if (whole) {
            boundary->covers[boundary->cover_count++ % NAV_RECENT_COVERS] =
                nav_lane(near->ids, nav_lowest_bit(whole));
            return true;
        }
        add(strips, NAV_UNDER_FLOORS, stretches, is_over & is_floor, strips->gap);
        add(strips, NAV_COVERED, stretches, is_over & nav_not(is_floor), -SHORT / 2);
        NavMask is_beside = is_over & is_floor & (stretches.from > stretches.to) & (near->high_x > SHORT) &
                            (near->low_x < strips->length - SHORT);
        if (nav_bits(is_beside))
            add(strips, NAV_IN_GROOVE,
                find_edges_in(near, -strips->gap, -strips->epsilon, 2 * LEVEL, strips->height), is_beside, 0);
    }
    /* The bottom of a gap that runs up to the candidate is under a floor too. */
    nav_intervals_join(&boundary->sets[NAV_UNDER_FLOORS], strips->gap);
    nav_intervals_join(&boundary->sets[NAV_COVERED], SHORT);
    nav_intervals_join(&boundary->sets[NAV_IN_GROOVE], SHORT);
    return covers(strips, NAV_UNDER_FLOORS) || covers(strips, NAV_COVERED);
}

/* The margin of a level that moves with the step, for a line between two heights. There is none if the line
 * crosses it, unless straight up. */
static inline NavWide find_margin(NavWide start, NavWide end, NavMask is_vertical, float level)
{
    NavMask moves = ((start > level) ^ (end > level)) & nav_not(is_vertical);
    return nav_select(moves, nav_wide(0),
                      nav_wide_min(nav_wide_abs(start - level), nav_wide_abs(end - level)));
}

static inline void record_margin(const Strips *strips, NavMask mask, NavWide margins)
{
    nav_margin_record(&strips->boundary->margins->step,
                      nav_least_lane(nav_select(mask, margins, nav_wide(INFINITY))));
}

/* For faces whose stretches are found by cutting them at a level. */
static inline void record_level(const Strips *strips, const NavNearFaces *near, NavMask mask, float level)
{
    const NavWideFaces *corners = &near->corners;
    NavWide margins[NAV_FACE_CORNERS];
    for (int k = 0; k < NAV_FACE_CORNERS; k++) {
        int next = nav_next_corner(k);
        NavMask is_vertical = (corners->x[k] == corners->x[next]) & (corners->z[k] == corners->z[next]);
        margins[k] = find_margin(corners->y[k], corners->y[next], is_vertical, level);
    }
    record_margin(strips, mask, nav_wide_least(margins));
}

static inline NavMask may_be_walls(const Strips *strips, const NavNearFaces *near, float knee)
{
    return reach_into(near, -strips->epsilon, strips->epsilon, knee, strips->height) &
           (near->high_x > SHORT / 2) & (near->low_x < strips->length - SHORT / 2);
}

/* Finds what stands on the candidate above the step or, to leave the step's margin whole, above the high
 * step. */
static void add_walls(const Strips *strips, bool is_exact)
{
    const NavFloatLimits *limits = &strips->boundary->floats;
    NavIntervals *walls = &strips->boundary->sets[NAV_WALLED];
    float knee = is_exact ? limits->step : limits->high_step;
    walls->count = 0;
    for (const NavNearFaces *near = strips->near; near < strips->end; near++) {
        NavMask is_wall = may_be_walls(strips, near, is_exact ? limits->low_step : knee);
        if (is_exact && nav_bits(is_wall))
            record_level(strips, near, is_wall, knee);
        if (knee >= strips->height || !nav_bits(is_wall &= near->high_y > knee))
            continue;
        NavWideIntervals stretches =
            find_edges_in(near, -strips->epsilon, strips->epsilon, knee, strips->height);
        if (nav_bits(is_wall & (near->high_z > strips->epsilon))) {
            NavCuts cuts = cut_along(near, strips->epsilon);
            stretches = enclose(stretches, find_between(&cuts, knee, strips->height));
        }
        if (nav_bits(is_wall & are_whole(strips, stretches))) {
            walls->from[0] = 0;
            walls->to[0] = INFINITY;
            walls->count = 1;
            return;
        }
        add(strips, NAV_WALLED, stretches, is_wall, 0);
    }
    nav_intervals_join(walls, SHORT);
}

/* Of level floors, those that are simply the same floor going on. The rest are left to the cross-sections. */
static uint32_t find_continuations(const Strips *strips, const NavNearFaces *near, uint32_t level)
{
    const NavCandidate *candidate = strips->candidate;
    for (uint32_t bits = level; bits; bits &= bits - 1) {
        uint32_t lane = nav_lowest_bit(bits);
        const NavFace *face = nav_face_by_id(strips->boundary->faces, nav_lane(near->ids, lane));
        if (nav_is_creased(strips->boundary, candidate->floor, face, candidate->length) ||
            face->area != candidate->floor->area)
            level ^= 1U << lane;
        else
            nav_boundary_reach(strips->boundary, face);
    }
    return level;
}

static inline NavMask may_support(const Strips *strips, const NavNearFaces *near)
{
    return reach_into(near, strips->epsilon, strips->gap, -strips->reach, strips->reach) &
           ((near->ids & (NAV_ID_LOOKS_UP | NAV_ID_UPRIGHT)) == NAV_ID_LOOKS_UP);
}

/* It takes only the supports that touch the candidate within the low step, which leaves the step's margin
 * whole. */
static void add_on_right(const Strips *strips)
{
    NavBoundary *boundary = strips->boundary;
    float sure = boundary->floats.low_step + LEVEL;
    for (const NavNearFaces *near = strips->near; near < strips->end; near++) {
        NavMask is_near = reach_into(near, strips->epsilon, strips->gap, -strips->reach, strips->height);
        if (!nav_bits(is_near))
            continue;
        NavCuts cuts = cut_along(near, strips->epsilon);
        NavMask is_floor = nav_are_floors(near->ids), is_support = may_support(strips, near);
        NavMask is_level = is_near & is_floor & cuts.is_cut &
                           (nav_wide_max(cuts.y[0], cuts.y[1]) <= 2 * LEVEL) &
                           (nav_wide_min(cuts.y[0], cuts.y[1]) >= -2 * LEVEL) & (cuts.at[1] > 0) &
                           (cuts.at[0] < strips->length);
        uint32_t continued = find_continuations(strips, near, nav_bits(is_level));
        nav_intervals_add(&boundary->sets[NAV_CONTINUED], (NavWideIntervals){cuts.at[0], cuts.at[1]},
                          continued);
        NavWideIntervals over = find_between(&cuts, -2 * LEVEL, strips->height);
        nav_intervals_add(&boundary->sets[NAV_OVERHUNG], over,
                          nav_bits(is_near & (over.to - over.from > SHORT / 8)) & ~continued);
        add(strips, NAV_SUPPORTED, find_between(&cuts, -sure, sure), is_support, -SHORT / 2);
        uint32_t floors = nav_bits(is_support & is_floor);
        NavWideIntervals stretches = {nav_select(cuts.is_cut, cuts.at[0], near->low_x),
                                      nav_select(cuts.is_cut, cuts.at[1], near->high_x)};
        nav_compress(boundary->support_ids.items + boundary->supports.count, &near->ids, floors);
        nav_intervals_add(&boundary->supports, stretches, floors);
    }
    nav_intervals_join(&boundary->sets[NAV_SUPPORTED], SHORT);
}

/* Finds the supports again, with the true step, and those across a gap too. */
static void add_all_supports(const Strips *strips)
{
    NavIntervals *sets = strips->boundary->sets;
    sets[NAV_SUPPORTED].count = 0;
    for (const NavNearFaces *near = strips->near; near < strips->end; near++) {
        NavMask is_support = may_support(strips, near);
        if (!nav_bits(is_support))
            continue;
        NavWideIntervals stretches =
            find_edges_in(near, strips->epsilon, strips->gap, -strips->support, strips->support);
        for (int side = 0; side < 2; side++) {
            record_level(strips, near, is_support, side ? strips->support : -strips->support);
            NavCuts cuts = cut_along(near, side ? strips->gap : strips->epsilon);
            stretches = enclose(stretches, find_between(&cuts, -strips->support, strips->support));
        }
        add(strips, NAV_SUPPORTED, stretches, is_support, strips->gap);
    }
    nav_intervals_join(&sets[NAV_SUPPORTED], SHORT);
}

static bool clear_sets(NavBoundary *boundary)
{
    size_t stride = boundary->near_faces + NAV_MAX_LANES;
    if (!nav_reserve(boundary->pool, &boundary->interval_ends, 2 * (NAV_INTERVAL_SETS + 1) * stride) ||
        !nav_reserve(boundary->pool, &boundary->support_ids, stride))
        return false;
    float *ends = boundary->interval_ends.items;
    for (int set = 0; set < NAV_INTERVAL_SETS; set++, ends += 2 * stride)
        boundary->sets[set] = (NavIntervals){ends, ends + stride, 0, 0};
    boundary->supports = (NavIntervals){ends, ends + stride, 0, 0};
    return true;
}

bool nav_fill_sets(NavBoundary *boundary, NavCandidate *candidate, bool is_left_only, bool *is_hidden)
{
    const NavFloatLimits *limits = &boundary->floats;
    NavIntervals *sets = boundary->sets;
    float slope = limits->gap * fabsf((float)candidate->rise);
    Strips strips = {boundary,
                     candidate,
                     NULL,
                     NULL,
                     (float)candidate->length,
                     limits->epsilon,
                     limits->gap,
                     limits->height,
                     limits->step + slope,
                     limits->high_step + slope};
    if ((*is_hidden = boundary->cover_count > 0 && is_under_recent_cover(&strips)))
        return true;
    if (!nav_gather_near_faces(boundary, candidate, boundary->limits->max_gap + boundary->limits->tread) ||
        !clear_sets(boundary))
        return false;
    strips.near = boundary->near.items;
    strips.end = strips.near + boundary->near.count;
    if ((*is_hidden = add_on_left(&strips)) || is_left_only)
        return true;
    for (int is_exact = 0; is_exact < 2; is_exact++) {
        add_walls(&strips, is_exact);
        if (covers(&strips, NAV_WALLED))
            return true;
    }
    add_on_right(&strips);
    if (sets[NAV_CONTINUED].count > 0) {
        nav_intervals_join(&sets[NAV_CONTINUED], SHORT);
        nav_intervals_join(&sets[NAV_OVERHUNG], SHORT);
    }
    if (!covers(&strips, NAV_SUPPORTED))
        add_all_supports(&strips);
    /* A gap that runs away from the candidate is bridged too. */
    for (size_t i = 0; i < sets[NAV_SUPPORTED].count; i++) {
        NavIntervals *bridged = &sets[NAV_BRIDGED];
        if (i == 0 || sets[NAV_SUPPORTED].from[i] > bridged->to[bridged->count - 1] + limits->gap)
            bridged->from[bridged->count++] = sets[NAV_SUPPORTED].from[i];
        bridged->to[bridged->count - 1] = sets[NAV_SUPPORTED].to[i];
    }
    return true;
}
