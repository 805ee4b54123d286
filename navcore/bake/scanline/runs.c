/* Joins a scanline's spans into runs, wherever the agent can get from one to the next: directly, by a step,
 * or over a crack or a low obstacle. The step height applies here. Runs inside solids are dropped. */
#include "bake/scanline/scanline.h"

#include <string.h>

/* In cells. A shorter run is far too narrow to stand on, and its neighbours mark its walls. */
#define MIN_RUN 0.5

/* The cells of a line that lie beyond its nodes, and some to spare. */
enum {
    MARGIN_CELLS = 16
};

/* The space between the end of one span and the start of another. */
typedef struct Gap {
    double at[2], y[2];
    double allowance;  /* the change of height that the slope accounts for */
    double max_change; /* `allowance` plus the step height */
} Gap;

static inline Gap gap_between(const NavScanline *scanline, const NavSpan *from, const NavSpan *to)
{
    double width = nav_max(to->at[0] - from->at[1], 0);
    double allowance = NAV_LIMIT_TOLERANCE + width * nav_min(fabs(from->rise), fabs(to->rise));
    return (Gap){
        {from->at[1], to->at[0]},
        {from->y[1], to->y[0]},
        allowance,
        scanline->limits->step + allowance,
    };
}

/* A wall would have left a gap, so spans that meet need no further test. */
static inline bool is_seamless(const NavSpan *from, const NavSpan *to)
{
    return (fabs(to->at[0] - from->at[1]) <= NAV_PLAN_EPSILON) &
           (fabs(to->y[0] - from->y[1]) <= 2 * NAV_HEIGHT_EPSILON);
}

/* A crack's width is measured square to its edges, not along the line. */
static bool is_crack(const NavScanline *scanline, const NavSpan *from, const NavSpan *to)
{
    double width = to->at[0] - from->at[1];
    if (width <= scanline->limits->crack)
        return true;
    double drift = nav_min(fabs(nav_span_drift(scanline, from, 1)), fabs(nav_span_drift(scanline, to, 0)));
    return width <= scanline->limits->crack * nav_length(1, drift);
}

static bool is_obstructed(const NavScanline *scanline, const Gap *gap)
{
    double knee = nav_min(gap->y[0], gap->y[1]) + gap->max_change + NAV_HEIGHT_EPSILON / 2;
    double head = nav_max(gap->y[0], gap->y[1]) + scanline->limits->height - gap->allowance;
    double from = gap->at[0] - 2 * NAV_PLAN_EPSILON, to = gap->at[1] + 2 * NAV_PLAN_EPSILON;
    size_t found = nav_scanline_find(scanline, from, to, knee - NAV_MAX_MARGIN, head + NAV_MAX_MARGIN);
    for (size_t i = 0; i < found; i++) {
        double low, high;
        if (!nav_segment_heights(&scanline->segments[scanline->found.items[i]], from, to, &low, &high))
            continue;
        nav_margin_record(&scanline->margins->step, high - knee);
        nav_margin_record(&scanline->margins->height, low - head);
        if (high > knee && low < head)
            return true;
    }
    return false;
}

/* Whether faces within a step of both sides fill the gap, as a bevel or a low rock does. */
static bool is_filled(const NavScanline *scanline, const Gap *gap)
{
    double lowest = nav_max(gap->y[0], gap->y[1]) - gap->max_change;
    double highest = nav_min(gap->y[0], gap->y[1]) + gap->max_change;
    size_t found = nav_scanline_find(scanline, gap->at[0], gap->at[1], lowest - NAV_MAX_MARGIN,
                                     highest + NAV_MAX_MARGIN);
    double reached = gap->at[0], crack = scanline->limits->crack;
    for (bool advanced = true; advanced && reached + crack < gap->at[1];) {
        advanced = false;
        for (size_t i = 0; i < found; i++) {
            uint32_t index = scanline->found.items[i];
            const NavSegment *segment = &scanline->segments[index];
            double low, high;
            if (segment->at[0] > reached + crack || segment->at[1] <= reached ||
                nav_scanline_face(scanline, index)->normal_y <= 0 ||
                !nav_segment_heights(segment, reached, gap->at[1], &low, &high))
                continue;
            nav_margin_record(&scanline->margins->step, nav_min(low - lowest, highest - low));
            if (low >= lowest && low <= highest) {
                reached = segment->at[1];
                advanced = true;
            }
        }
    }
    return reached + crack >= gap->at[1];
}

static bool can_cross(const NavScanline *scanline, const NavSpan *from, const NavSpan *to)
{
    Gap gap = gap_between(scanline, from, to);
    return is_seamless(from, to) ||
           (!is_obstructed(scanline, &gap) && (is_crack(scanline, from, to) || is_filled(scanline, &gap)));
}

/* The first span within a step of the end of `from`, searching `order` from `*place` on. */
static NavSpan *find_within_step(NavScanline *scanline, const NavSpan *from, size_t *place, Gap *gap)
{
    for (; *place < scanline->order.count; ++*place) {
        NavSortKey key = scanline->order.items[*place];
        NavSpan *to = &scanline->spans.items[key.index];
        if (key.value > from->at[1] + NAV_MAX_FILLED_GAP)
            break;
        if (key.value < from->at[1] - NAV_PLAN_EPSILON || to->previous != NAV_NO_SPAN || to->is_stepped_over)
            continue;
        *gap = gap_between(scanline, from, to);
        double excess = fabs(gap->y[1] - gap->y[0]) - gap->max_change;
        nav_margin_record(&scanline->margins->step, excess);
        if (excess <= 0)
            return to;
    }
    return NULL;
}

/* The mesh stays on top of a crack even where its bottom is within a step. */
static NavSpan *find_beyond_groove(NavScanline *scanline, const NavSpan *from, size_t place, double bottom)
{
    Gap gap;
    place++;
    NavSpan *to = find_within_step(scanline, from, &place, &gap);
    bool is_groove = to && gap.y[1] > bottom + 2 * NAV_HEIGHT_EPSILON && is_crack(scanline, from, to);
    return is_groove && !is_obstructed(scanline, &gap) ? to : NULL;
}

static void join_onward(NavScanline *scanline, size_t place)
{
    NavSpan *spans = scanline->spans.items;
    NavSpan *from = &spans[scanline->order.items[place++].index];
    Gap gap;
    bool is_unjoined = from->next == NAV_NO_SPAN && !from->is_stepped_over;
    NavSpan *to = !is_unjoined ? NULL : find_within_step(scanline, from, &place, &gap);
    if (!to)
        return;
    NavSpan *beyond = NULL;
    if (gap.y[1] < gap.y[0] - 2 * NAV_HEIGHT_EPSILON && to->at[1] - from->at[1] <= NAV_MAX_FILLED_GAP)
        beyond = find_beyond_groove(scanline, from, place, gap.y[1]);
    if (beyond) {
        for (int32_t i = (int32_t)(to - spans); i != NAV_NO_SPAN; i = spans[i].next)
            spans[i].is_stepped_over = true;
        to = beyond;
    } else if (!can_cross(scanline, from, to)) {
        return;
    }
    from->next = (int32_t)(to - spans);
    to->previous = (int32_t)(from - spans);
    from->has_step = !is_seamless(from, to);
    if (from->has_step)
        scanline->steps.items[scanline->steps.count++] = (uint32_t)to->previous;
}

/* Most spans simply continue another, which is found by the cell in which that one ends. */
static void join_seamless(NavScanline *scanline)
{
    NavSpan *spans = scanline->spans.items;
    int32_t count = (int32_t)scanline->spans.count;
    double start = scanline->start;
    int32_t starting[NAV_MAX_SIDE + MARGIN_CELLS], *others = scanline->next_in_cell.items;
    memset(starting, 0xFF, sizeof starting);
    for (int32_t i = count; i-- > 0;) {
        NavSpan *span = &spans[i];
        span->y[0] = nav_span_height(scanline, span, span->at[0]);
        span->y[1] = nav_span_height(scanline, span, span->at[1]);
        int32_t *first = &starting[(int32_t)(span->at[0] - start)];
        others[i] = *first;
        *first = i;
    }
    for (int32_t i = 0; i < count; i++) {
        int32_t next = starting[(int32_t)(spans[i].at[1] - start)];
        while (next >= 0 && !(is_seamless(&spans[i], &spans[next]) & (spans[next].previous < 0)))
            next = others[next];
        if (next >= 0) {
            spans[i].next = next;
            spans[next].previous = i;
        }
    }
}

/* Lists in `order` the spans that have an unjoined end. Returns whether any span is Not Walkable. */
static bool sort_unjoined_spans(NavScanline *scanline)
{
    const NavSpan *spans = scanline->spans.items;
    NavSortKey *order = scanline->order.items;
    size_t count = 0;
    bool has_not_walkable = false;
    for (uint32_t i = 0; i < scanline->spans.count; i++) {
        order[count] = (NavSortKey){spans[i].at[0], i};
        count += (spans[i].previous | spans[i].next) < 0;
        has_not_walkable |= spans[i].area == NAV_AREA_NOT_WALKABLE;
    }
    nav_sort_few_keys(order, count);
    scanline->order.count = count;
    return has_not_walkable;
}

/* A trim halfway up a wall is no stair: steps with no room for a foot between them count as one. */
static bool mark_cliff(NavScanline *scanline, NavSpan *from)
{
    NavSpan *spans = scanline->spans.items;
    for (NavSpan *tread = &spans[from->next];
         tread->next != NAV_NO_SPAN && tread->at[1] - from->at[1] < scanline->limits->tread;
         tread = &spans[tread->next]) {
        Gap gap = gap_between(scanline, from, &spans[tread->next]);
        double by_slope = (tread->at[1] - from->at[1]) * scanline->limits->rise_per_cell;
        double excess = fabs(gap.y[1] - gap.y[0]) - (gap.max_change + by_slope);
        nav_margins_record_climb(scanline->margins, excess, tread->at[1] - from->at[1]);
        if (excess > 0)
            from->is_under_cliff = tread->is_under_cliff = true;
    }
    return from->is_under_cliff;
}

static bool break_at_cliffs(NavScanline *scanline)
{
    NavSpan *spans = scanline->spans.items;
    bool has_cliffs = false;
    for (size_t i = 0; i < scanline->steps.count; i++) {
        int32_t from = (int32_t)scanline->steps.items[i];
        double earliest = spans[from].at[1] - scanline->limits->tread;
        for (; from != NAV_NO_SPAN && spans[from].at[1] > earliest; from = spans[from].previous)
            has_cliffs |= mark_cliff(scanline, &spans[from]);
    }
    for (size_t i = 0; has_cliffs && i < scanline->spans.count; i++) {
        if (spans[i].is_under_cliff) {
            spans[spans[i].next].previous = NAV_NO_SPAN;
            spans[i].next = NAV_NO_SPAN;
        }
    }
    return has_cliffs;
}

/* Not Walkable spans are first joined like any other, so that nothing steps across them, and removed
 * afterwards. */
static void cut_out_not_walkable(NavScanline *scanline)
{
    NavSpan *spans = scanline->spans.items;
    for (NavSpan *span = spans; span < spans + scanline->spans.count; span++) {
        if (span->area != NAV_AREA_NOT_WALKABLE)
            continue;
        if (span->previous != NAV_NO_SPAN)
            spans[span->previous].next = NAV_NO_SPAN;
        if (span->next != NAV_NO_SPAN)
            spans[span->next].previous = NAV_NO_SPAN;
        span->is_stepped_over = true;
    }
}

bool nav_scanline_is_in_solid(const NavScanline *scanline, double at, double ground)
{
    double y = ground + NAV_HEIGHT_EPSILON;
    size_t found =
        nav_scanline_find(scanline, at - 2 * NAV_PLAN_EPSILON, at + 2 * NAV_PLAN_EPSILON, y, INFINITY);
    int winding = 0;
    for (size_t i = 0; i < found; i++) {
        const NavSegment *over = &scanline->segments[scanline->found.items[i]];
        if (over->at[0] <= at && at < over->at[1] &&
            nav_lerp(over->y[0], over->y[1], (at - over->at[0]) / (over->at[1] - over->at[0])) > y)
            winding += scanline->slices->faces.items[over->face].winding;
    }
    return winding > 0;
}

static double find_climb(const NavSpan *spans, int32_t first)
{
    double most = 0, sum = 0, latest = -INFINITY;
    for (const NavSpan *from = &spans[first]; from->next != NAV_NO_SPAN; from = &spans[from->next]) {
        if (!from->has_step)
            continue;
        const NavSpan *to = &spans[from->next];
        sum = (from->at[1] <= latest + 1 ? sum : 0) + fabs(to->y[0] - from->y[1]);
        latest = to->at[0];
        most = nav_max(most, sum);
    }
    return most;
}

/* A solid's side would end the run, so testing one span tells whether the whole run is inside a solid. */
static void add_run(NavScanline *scanline, int32_t first)
{
    const NavSpan *spans = scanline->spans.items;
    const NavSpan *last = &spans[first], *longest = last;
    bool has_steps = false;
    uint32_t areas = 1U << nav_span_area(last);
    double most = last->at[1] - last->at[0], steepest = fabs(last->rise);
    while (last->next != NAV_NO_SPAN) {
        NAV_ASSERT(&spans[spans[last->next].previous] == last);
        has_steps |= last->has_step;
        last = &spans[last->next];
        areas |= 1U << nav_span_area(last);
        steepest = nav_max(steepest, fabs(last->rise));
        double length = last->at[1] - last->at[0];
        longest = length > most ? last : longest;
        most = nav_max(length, most);
    }
    double middle = (longest->at[0] + longest->at[1]) / 2;
    if (last->at[1] - spans[first].at[0] >= MIN_RUN &&
        !(scanline->has_solids &&
          nav_scanline_is_in_solid(scanline, middle, nav_span_height(scanline, longest, middle))))
        scanline->runs.items[scanline->runs.count++] =
            (NavSpanRun){first,    (int32_t)(last - spans),
                         steepest, has_steps ? find_climb(spans, first) : 0,
                         areas,    !has_steps && !(areas & (areas - 1))};
}

bool nav_scanline_find_runs(NavScanline *scanline)
{
    size_t count = scanline->spans.count;
    scanline->runs.count = scanline->steps.count = 0;
    if (count == 0)
        return true;
    if (!nav_reserve(scanline->pool, &scanline->order, count) ||
        !nav_reserve(scanline->pool, &scanline->steps, count) ||
        !nav_reserve(scanline->pool, &scanline->next_in_cell, count) ||
        !nav_reserve(scanline->pool, &scanline->runs, count))
        return false;
    join_seamless(scanline);
    bool has_not_walkable = sort_unjoined_spans(scanline);
    for (size_t place = 0; place + 1 < scanline->order.count; place++)
        join_onward(scanline, place);
    bool has_cliffs = break_at_cliffs(scanline);
    if (has_not_walkable)
        cut_out_not_walkable(scanline);
    if (has_cliffs || has_not_walkable)
        sort_unjoined_spans(scanline);
    for (size_t place = 0; place < scanline->order.count; place++) {
        const NavSpan *first = &scanline->spans.items[scanline->order.items[place].index];
        if ((first->previous == NAV_NO_SPAN) & !first->is_stepped_over)
            add_run(scanline, (int32_t)scanline->order.items[place].index);
    }
    return true;
}
