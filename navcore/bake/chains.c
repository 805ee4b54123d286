/* Joins a line's footings wherever the agent can get from one to the next. */
#include "bake/profile.h"

#include <string.h>

/* In cells. A shorter chain is far too narrow to stand on, and its neighbours mark its walls. */
#define MIN_CHAIN 0.5

/* The cells of a line that lie beyond its nodes, and some to spare. */
enum {
    MARGIN_CELLS = 16
};

/* The space between the end of one footing and the start of another. */
typedef struct Gap {
    double at[2], y[2];
    double allowance;  /* the change of height that the slope accounts for */
    double max_change; /* that and the step */
} Gap;

static inline Gap gap_between(const NavProfile *profile, const NavFooting *from, const NavFooting *to)
{
    double width = nav_max(to->at[0] - from->at[1], 0);
    double allowance = NAV_LIMIT_GRACE + width * nav_min(fabs(from->rise), fabs(to->rise));
    return (Gap){
        {from->at[1], to->at[0]},
        {from->y[1], to->y[0]},
        allowance,
        profile->limits->step + allowance,
    };
}

/* A wall would have left a gap, so footings that meet need no further look. */
static inline bool is_seamless(const NavFooting *from, const NavFooting *to)
{
    return (fabs(to->at[0] - from->at[1]) <= NAV_TOUCHING) &
           (fabs(to->y[0] - from->y[1]) <= 2 * NAV_COINCIDENT);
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
    double knee = nav_min(gap->y[0], gap->y[1]) + gap->max_change + NAV_COINCIDENT / 2;
    double head = nav_max(gap->y[0], gap->y[1]) + profile->limits->height - gap->allowance;
    double from = gap->at[0] - 2 * NAV_TOUCHING, to = gap->at[1] + 2 * NAV_TOUCHING;
    size_t found = nav_profile_find(profile, from, to, knee - NAV_WIDEST_MARGIN, head + NAV_WIDEST_MARGIN);
    for (size_t i = 0; i < found; i++) {
        double low, high;
        if (!nav_segment_heights(&profile->segments[profile->found.items[i]], from, to, &low, &high))
            continue;
        nav_margin_note(&profile->margins->step, high - knee);
        nav_margin_note(&profile->margins->height, low - head);
        if (high > knee && low < head)
            return true;
    }
    return false;
}

/* Whether faces within a step of both sides fill the gap, as a bevel or a low rock does. */
static bool is_filled(const NavProfile *profile, const Gap *gap)
{
    double lowest = nav_max(gap->y[0], gap->y[1]) - gap->max_change;
    double highest = nav_min(gap->y[0], gap->y[1]) + gap->max_change;
    size_t found = nav_profile_find(profile, gap->at[0], gap->at[1], lowest - NAV_WIDEST_MARGIN,
                                    highest + NAV_WIDEST_MARGIN);
    double reached = gap->at[0], crack = profile->limits->crack;
    for (bool advanced = true; advanced && reached + crack < gap->at[1];) {
        advanced = false;
        for (size_t i = 0; i < found; i++) {
            uint32_t index = profile->found.items[i];
            const NavSegment *segment = &profile->segments[index];
            double low, high;
            if (segment->at[0] > reached + crack || segment->at[1] <= reached ||
                nav_profile_face(profile, index)->upness <= 0 ||
                !nav_segment_heights(segment, reached, gap->at[1], &low, &high))
                continue;
            nav_margin_note(&profile->margins->step, nav_min(low - lowest, highest - low));
            if (low >= lowest && low <= highest) {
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
    return is_seamless(from, to) ||
           (!is_obstructed(profile, &gap) && (is_crack(profile, from, to) || is_filled(profile, &gap)));
}

/* The first footing within a step of the end of `from`, from a place in the order on. */
static NavFooting *find_within_step(NavProfile *profile, const NavFooting *from, size_t *place, Gap *gap)
{
    for (; *place < profile->order.count; ++*place) {
        NavSortKey key = profile->order.items[*place];
        NavFooting *to = &profile->footings.items[key.index];
        if (key.value > from->at[1] + NAV_MAX_BRIDGE)
            break;
        if (key.value < from->at[1] - NAV_TOUCHING || to->previous != NAV_NO_FOOTING || to->is_stepped_over)
            continue;
        *gap = gap_between(profile, from, to);
        double excess = fabs(gap->y[1] - gap->y[0]) - gap->max_change;
        nav_margin_note(&profile->margins->step, excess);
        if (excess <= 0)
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
    bool is_loose = from->next == NAV_NO_FOOTING && !from->is_stepped_over;
    NavFooting *to = !is_loose ? NULL : find_within_step(profile, from, &place, &gap);
    if (!to)
        return;
    NavFooting *beyond = NULL;
    if (gap.y[1] < gap.y[0] - 2 * NAV_COINCIDENT && to->at[1] - from->at[1] <= NAV_MAX_BRIDGE)
        beyond = find_beyond_groove(profile, from, place, gap.y[1]);
    if (beyond) {
        for (int32_t i = (int32_t)(to - footings); i != NAV_NO_FOOTING; i = footings[i].next)
            footings[i].is_stepped_over = true;
        to = beyond;
    } else if (!can_cross(profile, from, to)) {
        return;
    }
    from->next = (int32_t)(to - footings);
    to->previous = (int32_t)(from - footings);
    from->steps_on = !is_seamless(from, to);
    if (from->steps_on)
        profile->steps.items[profile->steps.count++] = (uint32_t)to->previous;
}

/* Most footings simply continue another, and need only a look in the cell where that one ends. */
static void join_seamless(NavProfile *profile)
{
    NavFooting *footings = profile->footings.items;
    int32_t count = (int32_t)profile->footings.count;
    double start = profile->start;
    int32_t starting[NAV_MAX_SIDE + MARGIN_CELLS], *others = profile->next_in_cell.items;
    memset(starting, 0xFF, sizeof starting);
    for (int32_t i = count; i-- > 0;) {
        NavFooting *footing = &footings[i];
        footing->y[0] = nav_footing_height(profile, footing, footing->at[0]);
        footing->y[1] = nav_footing_height(profile, footing, footing->at[1]);
        int32_t *first = &starting[(int32_t)(footing->at[0] - start)];
        others[i] = *first;
        *first = i;
    }
    for (int32_t i = 0; i < count; i++) {
        int32_t next = starting[(int32_t)(footings[i].at[1] - start)];
        while (next >= 0 && !(is_seamless(&footings[i], &footings[next]) & (footings[next].previous < 0)))
            next = others[next];
        if (next >= 0) {
            footings[i].next = next;
            footings[next].previous = i;
        }
    }
}

/* Lists in `order` the footings that have a loose end. Returns whether any is Not Walkable. */
static bool sort_loose_footings(NavProfile *profile)
{
    const NavFooting *footings = profile->footings.items;
    NavSortKey *order = profile->order.items;
    size_t count = 0;
    bool has_not_walkable = false;
    for (uint32_t i = 0; i < profile->footings.count; i++) {
        order[count] = (NavSortKey){footings[i].at[0], i};
        count += (footings[i].previous | footings[i].next) < 0;
        has_not_walkable |= footings[i].area == NAV_AREA_NOT_WALKABLE;
    }
    nav_sort_few_keys(order, count);
    profile->order.count = count;
    return has_not_walkable;
}

/* A trim halfway up a wall is no stair: steps with no room for a foot between them count as one. */
static bool mark_cliff(NavProfile *profile, NavFooting *from)
{
    NavFooting *footings = profile->footings.items;
    for (NavFooting *tread = &footings[from->next];
         tread->next != NAV_NO_FOOTING && tread->at[1] - from->at[1] < profile->limits->tread;
         tread = &footings[tread->next]) {
        Gap gap = gap_between(profile, from, &footings[tread->next]);
        double by_slope = (tread->at[1] - from->at[1]) * profile->limits->rise_per_cell;
        double excess = fabs(gap.y[1] - gap.y[0]) - (gap.max_change + by_slope);
        nav_margins_note_climb(profile->margins, excess, tread->at[1] - from->at[1]);
        if (excess > 0)
            from->is_under_cliff = tread->is_under_cliff = true;
    }
    return from->is_under_cliff;
}

static bool break_at_cliffs(NavProfile *profile)
{
    NavFooting *footings = profile->footings.items;
    bool has_cliffs = false;
    for (size_t i = 0; i < profile->steps.count; i++) {
        int32_t from = (int32_t)profile->steps.items[i];
        double earliest = footings[from].at[1] - profile->limits->tread;
        for (; from != NAV_NO_FOOTING && footings[from].at[1] > earliest; from = footings[from].previous)
            has_cliffs |= mark_cliff(profile, &footings[from]);
    }
    for (size_t i = 0; has_cliffs && i < profile->footings.count; i++) {
        if (footings[i].is_under_cliff) {
            footings[footings[i].next].previous = NAV_NO_FOOTING;
            footings[i].next = NAV_NO_FOOTING;
        }
    }
    return has_cliffs;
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

static double find_climb(const NavFooting *footings, int32_t first)
{
    double most = 0, sum = 0, latest = -INFINITY;
    for (const NavFooting *from = &footings[first]; from->next != NAV_NO_FOOTING;
         from = &footings[from->next]) {
        if (!from->steps_on)
            continue;
        const NavFooting *to = &footings[from->next];
        sum = (from->at[1] <= latest + 1 ? sum : 0) + fabs(to->y[0] - from->y[1]);
        latest = to->at[0];
        most = nav_max(most, sum);
    }
    return most;
}

/* A solid's side would end the chain, so one footing answers for all of it. */
static void add_chain(NavProfile *profile, int32_t first)
{
    const NavFooting *footings = profile->footings.items;
    const NavFooting *last = &footings[first], *longest = last;
    bool has_steps = false;
    uint32_t areas = 1U << nav_footing_area(last);
    double most = last->at[1] - last->at[0], steepest = fabs(last->rise);
    while (last->next != NAV_NO_FOOTING) {
        NAV_ASSERT(&footings[footings[last->next].previous] == last);
        has_steps |= last->steps_on;
        last = &footings[last->next];
        areas |= 1U << nav_footing_area(last);
        steepest = nav_max(steepest, fabs(last->rise));
        double length = last->at[1] - last->at[0];
        longest = length > most ? last : longest;
        most = nav_max(length, most);
    }
    double middle = (longest->at[0] + longest->at[1]) / 2;
    if (last->at[1] - footings[first].at[0] >= MIN_CHAIN &&
        !(profile->has_solids &&
          nav_profile_is_in_solid(profile, middle, nav_footing_height(profile, longest, middle))))
        profile->chains.items[profile->chains.count++] = (NavChain){
            first, (int32_t)(last - footings),          steepest, has_steps ? find_climb(footings, first) : 0,
            areas, !has_steps && !(areas & (areas - 1))};
}

bool nav_profile_find_chains(NavProfile *profile)
{
    size_t count = profile->footings.count;
    profile->chains.count = profile->steps.count = 0;
    if (count == 0)
        return true;
    if (!nav_reserve(profile->pool, &profile->order, count) ||
        !nav_reserve(profile->pool, &profile->steps, count) ||
        !nav_reserve(profile->pool, &profile->next_in_cell, count) ||
        !nav_reserve(profile->pool, &profile->chains, count))
        return false;
    join_seamless(profile);
    bool has_not_walkable = sort_loose_footings(profile);
    for (size_t place = 0; place + 1 < profile->order.count; place++)
        join_onward(profile, place);
    bool has_cliffs = break_at_cliffs(profile);
    if (has_not_walkable)
        cut_out_not_walkable(profile);
    if (has_cliffs || has_not_walkable)
        sort_loose_footings(profile);
    for (size_t place = 0; place < profile->order.count; place++) {
        const NavFooting *first = &profile->footings.items[profile->order.items[place].index];
        if ((first->previous == NAV_NO_FOOTING) & !first->is_stepped_over)
            add_chain(profile, (int32_t)profile->order.items[place].index);
    }
    return true;
}
