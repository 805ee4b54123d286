/* Decides whether the agent can get across a candidate at one place: by a step, over a gap, or over a bevel,
 * a ridge or a gutter that keeps within a step of both sides. */
#include "bake/boundary/cross-section.h"

#include "bake/boundary/near-faces.h"

#define LEVEL ((float)NAV_HEIGHT_EPSILON)

/* A place on the ground. */
typedef struct Foothold {
    float at, y, rise;
    const NavFace *face;
} Foothold;

static inline float least(float a, float b)
{
    return a < b ? a : b;
}

static inline float greatest(float a, float b)
{
    return a > b ? a : b;
}

bool nav_take_cross_section(NavBoundary *boundary, NavCandidate *candidate, double along, double reach,
                            NavSection *section)
{
    if ((candidate->reach < reach && !nav_gather_near_faces(boundary, candidate, reach)) ||
        !nav_boundary_add_work(boundary, boundary->near_faces))
        return false;
    size_t count = 0, stride = boundary->room + NAV_MAX_LANES;
    float *numbers = boundary->section.items, rise = (float)candidate->rise, far = (float)candidate->reach;
    float behind = -2 * boundary->floats.gap;
    uint32_t *ids = boundary->section_ids.items;
    for (const NavNearFaces *near = boundary->near.items, *end = near + boundary->near.count; near < end;
         near++) {
        NavCuts cuts = nav_cut_faces(near->corners.x, (float)along, near->corners.z, near->corners.y);
        uint32_t bits =
            nav_bits(cuts.is_cut & (near->low_z < far) & (cuts.at[0] < far) & (cuts.at[1] > behind));
        NavWide first = cuts.y[0] + cuts.at[0] * rise, last = cuts.y[1] + cuts.at[1] * rise;
        NavWide width = cuts.at[1] - cuts.at[0];
        const NavWide values[NAV_SEGMENT_NUMBERS] = {
            cuts.at[0], cuts.at[1], first, last,
            nav_select(width > 1e-9F, (last - first) / width, nav_wide(0))};
        for (size_t k = 0; k < NAV_SEGMENT_NUMBERS; k++)
            nav_compress(numbers + k * stride + count, &values[k], bits);
        nav_compress(ids + count, &near->ids, bits);
        count += nav_count_lanes(bits);
    }
    for (size_t k = 0; k < NAV_SEGMENT_NUMBERS; k++)
        nav_wide_store(numbers + k * stride + count, nav_wide(k < 2 ? 1e9F : 0));
    nav_wide_store_ints(ids + count, (NavWideInt){0});
    *section = (NavSection){boundary->faces->all.items,  boundary->margins,
                            &boundary->floats,           count,
                            {numbers, numbers + stride}, {numbers + 2 * stride, numbers + 3 * stride},
                            numbers + 4 * stride,        ids};
    return true;
}

static inline NavMask are_floors(const NavSection *section, size_t first)
{
    return nav_are_floors(nav_wide_load_ints(section->ids + first));
}

/* The first place from `at` on, and before `until`, where a floor has headroom; or else `until` or more. */
static inline float find_headroom(const NavSection *section, const NavSegment *floor, float at, float until)
{
    float height = section->limits->height;
    for (float before = -INFINITY; before < at && at < until;) {
        float y = nav_segment_height(floor, before = at);
        NavWide farthest = nav_wide(at);
        for (size_t i = 0; i < section->count; i += NAV_LANES) {
            NavWide start = nav_wide_load(section->at[0] + i), end = nav_wide_load(section->at[1] + i);
            NavWide rise = nav_wide_load(section->rise + i), climb = rise - floor->rise;
            NavWide above = nav_wide_load(section->y[0] + i) + (at - start) * rise - y;
            NavMask is_over = (start <= at) & (end > at) & (above > LEVEL) & (above < height);
            NavWide leaves = at + (nav_select(climb > 0, nav_wide(height), nav_wide(LEVEL)) - above) / climb;
            leaves = nav_select(climb == 0, end, nav_wide_min(leaves, end)) + section->limits->nudge;
            farthest = nav_select(is_over, nav_wide_max(farthest, leaves), farthest);
        }
        at = nav_greatest_lane(farthest);
    }
    return at;
}

/* What the slopes of two footholds add to a step between them. */
static inline float slope_between(const Foothold *from, const Foothold *to)
{
    return (to->at - from->at) * least(fabsf(from->rise), fabsf(to->rise));
}

static inline bool is_within_step(const NavSection *section, const Foothold *from, const Foothold *to)
{
    return !nav_exceeds_step(section->margins,
                             fabsf(to->y - from->y) - slope_between(from, to) - section->limits->step);
}

/* The nearest ground from `start` up to `end` that is within a step of `from` and higher than `lowest`. Of
 * floors that coincide it is the first. */
static bool find_landing(const NavSection *section, const Foothold *from, float start, float end,
                         float lowest, Foothold *landing)
{
    float nudge = section->limits->nudge,
          reach = section->limits->high_step + (end - from->at) * fabsf(from->rise);
    bool is_found = false;
    for (size_t i = 0; i < section->count; i += NAV_LANES) {
        NavWide low, high;
        NavMask may_land = nav_segment_heights(section, i, start, end, &low, &high) & are_floors(section, i);
        may_land &= (low < from->y + reach) & (high > greatest(from->y - reach, lowest));
        for (uint32_t bits = nav_bits(may_land); bits; bits &= bits - 1) {
            NavSegment floor = nav_section_segment(section, i + nav_lowest_bit(bits));
            float until = least(floor.at[1] - nudge, is_found ? landing->at + nudge : end);
            float first = greatest(floor.at[0], start) + nudge,
                  at = find_headroom(section, &floor, first, until);
            /* Where a floor barely comes out from under a bevel, its edge counts as covered and is no
             * barrier. */
            if (at > first)
                until = least(until, floor.at[1] - 1.5F * section->limits->epsilon);
            Foothold place = {at, nav_segment_height(&floor, at), floor.rise, floor.face};
            if (at < until && place.y > lowest &&
                (!is_found || at < landing->at || floor.face < landing->face) &&
                is_within_step(section, from, &place)) {
                *landing = place;
                is_found = true;
            }
        }
    }
    return is_found;
}

/* Of the faces between two places that come below `head`, the highest if it is over a step above `foot`. */
static const NavFace *find_above_knee(const NavSection *section, float from, float to, float foot, float head)
{
    const NavFace *face = NULL;
    float knee = foot + section->limits->step, top = knee;
    NavWide tops = nav_wide(-INFINITY);
    for (size_t i = 0; i < section->count; i += NAV_LANES) {
        NavWide low, high;
        NavMask is_there = nav_segment_heights(section, i, from, to, &low, &high);
        high = nav_select(is_there & (low < head), high, nav_wide(-INFINITY));
        tops = nav_wide_max(tops, high);
        for (uint32_t bits = nav_bits(high > top); bits; bits &= bits - 1) {
            uint32_t lane = nav_lowest_bit(bits);
            face = nav_lane(high, lane) > top ? nav_section_segment(section, i + lane).face : face;
            top = greatest(top, nav_lane(high, lane));
        }
    }
    nav_margin_record(&section->margins->step, nav_greatest_lane(tops) - knee);
    return face;
}

static const NavFace *find_obstruction(const NavSection *section, const Foothold *from, const Foothold *to)
{
    float slope = slope_between(from, to);
    return find_above_knee(section, from->at - section->limits->epsilon, to->at + (float)NAV_MIN_INTERVAL,
                           least(from->y, to->y) + slope + LEVEL / 2,
                           greatest(from->y, to->y) + section->limits->height - slope);
}

/* A face that is in the way within `reach`, and so of any landing beyond that. */
static const NavFace *find_rising_slope(const NavSection *section, const Foothold *from, float reach)
{
    float slope = section->limits->stride * fabsf(from->rise);
    return find_above_knee(section, from->at, from->at + reach, from->y + slope + LEVEL,
                           from->y + section->limits->height - slope);
}

/* Whether faces within a step of both sides leave no gap that is too wide. */
static bool is_filled(const NavSection *section, const Foothold *from, const Foothold *to)
{
    float gap = section->limits->gap, reached = from->at,
          change = section->limits->step + slope_between(from, to);
    for (float before = -INFINITY; before < reached && reached + gap < to->at;) {
        before = reached;
        for (size_t i = 0; i < section->count; i += NAV_LANES) {
            NavWide low, high;
            NavMask is_next = nav_segment_heights(section, i, before, to->at, &low, &high) &
                              nav_have_flag(nav_wide_load_ints(section->ids + i), NAV_ID_LOOKS_UP) &
                              (nav_wide_load(section->at[0] + i) <= before + gap) &
                              (nav_wide_load(section->at[1] + i) > before);
            NavWide excess =
                nav_wide_max(greatest(from->y, to->y) - low, low - least(from->y, to->y)) - change;
            for (uint32_t bits = nav_bits(is_next); bits; bits &= bits - 1)
                if (!nav_exceeds_step(section->margins, nav_lane(excess, nav_lowest_bit(bits))))
                    reached = greatest(reached, section->at[1][i + nav_lowest_bit(bits)]);
        }
    }
    return reached + gap >= to->at;
}

static bool is_further_step(const NavSection *section, const Foothold *from, const Foothold *landing,
                            const NavSegment *floor, float end)
{
    float at =
        find_headroom(section, floor, greatest(floor->at[0], landing->at) + section->limits->nudge, end);
    Foothold next = {at, nav_segment_height(floor, at), floor->rise, floor->face};
    float slope =
        (at - from->at) * greatest(fabsf(landing->rise), greatest(fabsf(next.rise), fabsf(from->rise)));
    return at < end &&
           nav_exceeds_step(section->margins, fabsf(next.y - from->y) - slope - section->limits->step) &&
           is_within_step(section, landing, &next);
}

/* A trim halfway up a wall is no stair: steps with no room for a foot between them count as one. */
static bool is_cliff(const NavSection *section, const Foothold *from, const Foothold *landing)
{
    const NavFloatLimits *limits = section->limits;
    float end = landing->at + limits->tread, reach = limits->high_step + limits->tread * fabsf(landing->rise);
    for (size_t i = 0; i < section->count && fabsf(landing->y - from->y) > 2 * LEVEL; i += NAV_LANES) {
        NavWide low, high;
        NavMask is_close =
            nav_segment_heights(section, i, landing->at, end, &low, &high) & are_floors(section, i);
        is_close &= (low < landing->y + reach) & (high > landing->y - reach) &
                    ((low < from->y - limits->low_step) | (high > from->y + limits->low_step));
        for (uint32_t bits = nav_bits(is_close); bits; bits &= bits - 1) {
            NavSegment floor = nav_section_segment(section, i + nav_lowest_bit(bits));
            if (is_further_step(section, from, landing, &floor, least(floor.at[1], end)))
                return true;
        }
    }
    return false;
}

static NavCrossing cross_from(const NavSection *section, const Foothold *from, float reach, Foothold *landing)
{
    float gap = section->limits->gap;
    if (!find_landing(section, from, from->at + section->limits->epsilon, from->at + reach, -INFINITY,
                      landing))
        return (NavCrossing){NAV_CROSSING_BLOCKED, find_rising_slope(section, from, reach), 0, 0};
    /* The mesh stays on top of a gap even where its bottom is within a step. */
    Foothold beyond;
    if (landing->y < from->y - 2 * LEVEL && landing->at < from->at + gap &&
        find_landing(section, from, landing->at, from->at + gap,
                     landing->y + 2 * LEVEL + gap * fabsf(landing->rise), &beyond) &&
        !find_obstruction(section, from, &beyond))
        *landing = beyond;
    const NavFace *obstruction = find_obstruction(section, from, landing);
    if (obstruction || !is_filled(section, from, landing) || is_cliff(section, from, landing))
        return (NavCrossing){NAV_CROSSING_BLOCKED, obstruction, 0, 0};
    return (NavCrossing){NAV_CROSSING_OPEN, landing->face, landing->at - from->at, landing->y - from->y};
}

/* Whether the agent passes over the candidate, from higher ground just behind it to ground beyond. */
static bool is_in_groove(const NavSection *section)
{
    const NavFloatLimits *limits = section->limits;
    for (size_t i = 0; i < section->count; i += NAV_LANES) {
        NavWide end = nav_wide_load(section->at[1] + i), y = nav_wide_load(section->y[1] + i);
        NavMask is_behind =
            (end < -limits->epsilon) & (end >= -limits->gap) & (y > 2 * LEVEL) & (y < limits->height);
        for (uint32_t bits = nav_bits(is_behind & are_floors(section, i)); bits; bits &= bits - 1) {
            NavSegment floor = nav_section_segment(section, i + nav_lowest_bit(bits));
            Foothold edge = {floor.at[1], floor.y[1], floor.rise, floor.face}, landing;
            float inside = edge.at - limits->epsilon;
            if (find_headroom(section, &floor, inside, edge.at) == inside &&
                cross_from(section, &edge, limits->gap, &landing).kind == NAV_CROSSING_OPEN &&
                landing.at > -limits->epsilon)
                return true;
        }
    }
    return false;
}

/* The next step up, if it leaves no room for a foot. */
static bool find_close_step(const NavSection *section, const Foothold *from, Foothold *next)
{
    float tread = section->limits->tread;
    return find_landing(section, from, from->at, from->at + tread,
                        from->y + 2 * LEVEL + tread * greatest(from->rise, 0), next);
}

/* Slats or thin courses can make a wall of steps that is_cliff() passes a few at a time. Beyond the first
 * tread, such a run may rise no faster than 45°. */
static bool check_run_of_steps(NavBoundary *boundary, NavCandidate *candidate, double along,
                               NavSection *section, Foothold landing, NavCrossing *crossing)
{
    const NavAgentLimits *limits = boundary->limits;
    Foothold latest = landing, next;
    if (crossing->kind != NAV_CROSSING_OPEN || landing.y <= 2 * LEVEL ||
        !find_close_step(section, &latest, &next))
        return true;
    double end = nav_min(landing.at + limits->max_stride / 2, limits->max_stride);
    if (!nav_take_cross_section(boundary, candidate, along, end + limits->tread, section))
        return false;
    for (; latest.at < end && find_close_step(section, &latest, &next); latest = next) {
        double allowed = limits->step + next.at * nav_max(candidate->rise, 0) +
                         nav_max(next.at - landing.at - limits->tread, 0);
        if (next.at > landing.at + limits->tread && nav_exceeds_step(section->margins, next.y - allowed)) {
            *crossing = (NavCrossing){NAV_CROSSING_BLOCKED, NULL, 0, 0};
            break;
        }
    }
    return true;
}

/* Most crossings are plain steps, which need far fewer faces than a stride would. */
bool nav_find_crossing_at(NavBoundary *boundary, NavCandidate *candidate, double along, NavCrossing *crossing)
{
    const NavAgentLimits *limits = boundary->limits;
    const Foothold start = {0, 0, (float)candidate->rise, candidate->floor};
    Foothold landing = start;
    NavSection section;
    if (!nav_take_cross_section(boundary, candidate, along, limits->max_gap + limits->tread, &section))
        return false;
    if (is_in_groove(&section)) {
        *crossing = (NavCrossing){NAV_CROSSING_GROOVE, NULL, 0, 0};
        return true;
    }
    for (double reach = nav_max(candidate->reach - limits->tread, limits->max_gap);;) {
        bool is_last = reach > limits->max_stride - NAV_MIN_INTERVAL;
        *crossing = cross_from(&section, &start, (float)(is_last ? limits->max_stride : reach), &landing);
        if (is_last || crossing->face)
            return check_run_of_steps(boundary, candidate, along, &section, landing, crossing);
        reach = reach < limits->max_stride / 3 ? limits->max_stride / 2.5 : limits->max_stride;
        if (!nav_take_cross_section(boundary, candidate, along, reach + limits->tread, &section))
            return false;
    }
}
