/* Joins a line's footings wherever the agent can get from one to the next. */
#include "bake/profile.h"

/* In cells. A shorter chain is far too narrow to stand on, and its neighbours mark its walls. */
#define MIN_CHAIN 0.5

/* The space between the end of one footing and the start of another. */
typedef struct Gap {
    double at[2], y[2];
    double max_change; /* of height: the step, and what the slope accounts for */
} Gap;

static Gap gap_between(const NavProfile *profile, const NavFooting *from, const NavFooting *to)
{
    double width = nav_max(to->at[0] - from->at[1], 0);
    return (Gap){
        {from->at[1], to->at[0]},
        {nav_footing_height(profile, from, from->at[1]), nav_footing_height(profile, to, to->at[0])},
        profile->limits->step + NAV_LIMIT_GRACE + width * nav_min(fabs(from->rise), fabs(to->rise)),
    };
}

/* A wall would have left a gap, so footings that meet need no further look. */
static bool is_seamless(const Gap *gap)
{
    return gap->at[1] - gap->at[0] <= NAV_TOUCHING && fabs(gap->y[1] - gap->y[0]) <= 2 * NAV_COINCIDENT;
}

/* A crack's width is measured square to its edges, not along the line. */
static bool is_crack(const NavProfile *profile, const NavFooting *from, const NavFooting *to)
{
    double width = to->at[0] - from->at[1];
    if (width <= profile->limits->crack)
        return true;
    double drift =
        nav_min(fabs(nav_footing_drift(profile, from, 1)), fabs(nav_footing_drift(profile, to, 0)));
    return width <= profile->limits->crack * nav_length(1, drift);
}

static bool is_obstructed(const NavProfile *profile, const Gap *gap)
{
    double slope_share = gap->max_change - profile->limits->step;
    double knee = nav_min(gap->y[0], gap->y[1]) + gap->max_change;
    double head = nav_max(gap->y[0], gap->y[1]) + profile->limits->height - slope_share;
    double from = gap->at[0] - 2 * NAV_TOUCHING, to = gap->at[1] + 2 * NAV_TOUCHING;
    size_t found = nav_profile_find(profile, from, to, knee, head);
    for (size_t i = 0; i < found; i++) {
        double low, high;
        if (nav_segment_heights(&profile->segments[profile->found.items[i]], from, to, &low, &high) &&
            high > knee + NAV_COINCIDENT / 2 && low < head)
            return true;
    }
    return false;
}

/* Whether faces within a step of both sides fill the gap, as a bevel or a low rock does. */
static bool is_filled(const NavProfile *profile, const Gap *gap)
{
    double lowest = nav_max(gap->y[0], gap->y[1]) - gap->max_change;
    double highest = nav_min(gap->y[0], gap->y[1]) + gap->max_change;
    size_t found = nav_profile_find(profile, gap->at[0], gap->at[1], lowest, highest);
    double reached = gap->at[0], crack = profile->limits->crack;
    for (bool advanced = true; advanced && reached + crack < gap->at[1];) {
        advanced = false;
        for (size_t i = 0; i < found; i++) {
            uint32_t index = profile->found.items[i];
            const NavSegment *segment = &profile->segments[index];
            double low, high;
            if (segment->at[0] <= reached + crack && segment->at[1] > reached &&
                nav_profile_face(profile, index)->upness > 0 &&
                nav_segment_heights(segment, reached, gap->at[1], &low, &high) && low >= lowest &&
                low <= highest) {
                reached = segment->at[1];
                advanced = true;
            }
        }
    }
    return reached + crack >= gap->at[1];
}

static bool can_cross(const NavProfile *profile, const NavFooting *from, const NavFooting *to)
{
    Gap gap = gap_between(profile, from, to);
    return is_seamless(&gap) ||
           (!is_obstructed(profile, &gap) && (is_crack(profile, from, to) || is_filled(profile, &gap)));
}

/* The first footing within a step of the end of `from`, from a place in the order on. */
static NavFooting *find_within_step(NavProfile *profile, const NavFooting *from, size_t *place, Gap *gap)
{
    for (; *place < profile->footings.count; ++*place) {
        NavSortKey key = profile->order.items[*place];
        NavFooting *to = &profile->footings.items[key.index];
        if (key.value > from->at[1] + NAV_MAX_BRIDGE)
            break;
        if (key.value < from->at[1] - NAV_TOUCHING || to->previous != NAV_NO_FOOTING || to->is_stepped_over)
            continue;
        *gap = gap_between(profile, from, to);
        if (fabs(gap->y[1] - gap->y[0]) <= gap->max_change)
            return to;
    }
    return NULL;
}

/* The mesh stays on top of a crack even where its bottom is within a step. */
static NavFooting *find_beyond_groove(NavProfile *profile, const NavFooting *from, size_t place,
                                      double bottom)
{
    Gap gap;
    place++;
    NavFooting *to = find_within_step(profile, from, &place, &gap);
    bool is_groove = to && gap.y[1] > bottom + 2 * NAV_COINCIDENT && is_crack(profile, from, to);
    return is_groove && !is_obstructed(profile, &gap) ? to : NULL;
}

static void join_onward(NavProfile *profile, size_t place)
{
    NavFooting *footings = profile->footings.items;
    NavFooting *from = &footings[profile->order.items[place++].index];
    Gap gap;
    NavFooting *to = from->is_stepped_over ? NULL : find_within_step(profile, from, &place, &gap);
    if (!to)
        return;
    NavFooting *beyond = NULL;
    if (gap.y[1] < gap.y[0] - 2 * NAV_COINCIDENT && to->at[1] - from->at[1] <= NAV_MAX_BRIDGE)
        beyond = find_beyond_groove(profile, from, place, gap.y[1]);
    if (beyond) {
        to->is_stepped_over = true;
        to = beyond;
    } else if (!can_cross(profile, from, to)) {
        return;
    }
    from->next = (int32_t)(to - footings);
    to->previous = (int32_t)(from - footings);
}

/* A trim halfway up a wall is no stair: steps with no room for a foot between them count as one. */
static void mark_cliff(NavProfile *profile, NavFooting *from)
{
    NavFooting *footings = profile->footings.items;
    for (NavFooting *tread = &footings[from->next];
         tread->next != NAV_NO_FOOTING && tread->at[1] - from->at[1] < profile->limits->tread;
         tread = &footings[tread->next]) {
        Gap gap = gap_between(profile, from, &footings[tread->next]);
        double by_slope = (tread->at[1] - from->at[1]) * profile->limits->rise_per_cell;
        if (fabs(gap.y[1] - gap.y[0]) > gap.max_change + by_slope)
            from->is_under_cliff = tread->is_under_cliff = true;
    }
}

static void break_at_cliffs(NavProfile *profile)
{
    NavFooting *footings = profile->footings.items;
    for (size_t i = 0; i < profile->footings.count; i++)
        if (footings[i].next != NAV_NO_FOOTING)
            mark_cliff(profile, &footings[i]);
    for (size_t i = 0; i < profile->footings.count; i++) {
        if (footings[i].is_under_cliff) {
            footings[footings[i].next].previous = NAV_NO_FOOTING;
            footings[i].next = NAV_NO_FOOTING;
        }
    }
}

/* Such ground is joined first like any other, so that nothing steps across it. */
static void cut_out_not_walkable(NavProfile *profile)
{
    NavFooting *footings = profile->footings.items;
    for (NavFooting *footing = footings; footing < footings + profile->footings.count; footing++) {
        if (footing->area != NAV_AREA_NOT_WALKABLE)
            continue;
        if (footing->previous != NAV_NO_FOOTING)
            footings[footing->previous].next = NAV_NO_FOOTING;
        if (footing->next != NAV_NO_FOOTING)
            footings[footing->next].previous = NAV_NO_FOOTING;
        footing->is_stepped_over = true;
    }
}

bool nav_profile_is_in_solid(const NavProfile *profile, double at, double ground)
{
    double y = ground + NAV_COINCIDENT;
    size_t found = nav_profile_find(profile, at - 2 * NAV_TOUCHING, at + 2 * NAV_TOUCHING, y, INFINITY);
    int winding = 0;
    for (size_t i = 0; i < found; i++) {
        const NavSegment *over = &profile->segments[profile->found.items[i]];
        if (over->at[0] <= at && at < over->at[1] &&
            nav_lerp(over->y[0], over->y[1], (at - over->at[0]) / (over->at[1] - over->at[0])) > y)
            winding += profile->slices->faces.items[over->face].winding;
    }
    return winding > 0;
}

/* A solid's side would end the chain, so one footing answers for all of it. */
static void add_chain(NavProfile *profile, int32_t first)
{
    const NavFooting *footings = profile->footings.items;
    const NavFooting *last = &footings[first], *longest = last;
    while (last->next != NAV_NO_FOOTING) {
        last = &footings[last->next];
        if (last->at[1] - last->at[0] > longest->at[1] - longest->at[0])
            longest = last;
    }
    double middle = (longest->at[0] + longest->at[1]) / 2;
    if (last->at[1] - footings[first].at[0] >= MIN_CHAIN &&
        !(profile->has_solids &&
          nav_profile_is_in_solid(profile, middle, nav_footing_height(profile, longest, middle))))
        profile->chains.items[profile->chains.count++] = (NavChain){first, (int32_t)(last - footings)};
}

bool nav_profile_find_chains(NavProfile *profile)
{
    size_t count = profile->footings.count;
    profile->chains.count = 0;
    if (!nav_reserve(profile->pool, &profile->order, count) ||
        !nav_reserve(profile->pool, &profile->chains, count))
        return false;
    for (uint32_t i = 0; i < count; i++)
        profile->order.items[i] = (NavSortKey){profile->footings.items[i].at[0], i};
    nav_sort_keys(profile->order.items, count);
    for (size_t place = 0; place < count; place++)
        join_onward(profile, place);
    break_at_cliffs(profile);
    if (count > 0)
        cut_out_not_walkable(profile);
    for (int32_t i = 0; i < (int32_t)count; i++)
        if (profile->footings.items[i].previous == NAV_NO_FOOTING &&
            !profile->footings.items[i].is_stepped_over)
            add_chain(profile, i);
    return true;
}
