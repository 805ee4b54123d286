/* Finds a scanline's walkable spans: each floor segment, less the stretches that lack headroom. The agent's
 * height applies here. */
#include "bake/scanline/scanline.h"

#define MAX_DRIFT 1e6

typedef struct NavCut {
    double at[2];
    NavSpanEnd ends[2];
} NavCut;

/* The floor segment that is being cut. */
typedef struct Floor {
    double at[2];
    double from, y, rise; /* its height is y + (at - from) * rise */
    double head;          /* the headroom that it needs */
    uint32_t face;
} Floor;

/* Records how near a slanting segment comes to the agent's head. If it passes through that height, any other
 * height would move the cut, and the margin is 0. */
static void record_headroom(const NavScanline *scanline, const Floor *floor, const NavSegment *other,
                            const double above[2])
{
    const NavSegment section = {.at = {other->at[0], other->at[1]}, .y = {above[0], above[1]}};
    double low, high;
    if (nav_segment_heights(&section, floor->at[0] - 4 * NAV_PLAN_EPSILON,
                            floor->at[1] + 4 * NAV_PLAN_EPSILON, &low, &high))
        nav_margin_record(&scanline->margins->height, nav_clamp(floor->head, low, high) - floor->head);
}

static inline void cut_by_slope(const NavSegment *other, const double above[2], double low, double high,
                                NavCut *cut)
{
    double climb = above[1] - above[0];
    double run = (other->at[1] - other->at[0]) / copysign(nav_max(fabs(climb), 1e-100), climb);
    for (uint32_t end = 0; end < 2; end++) {
        double clipped = nav_clamp(above[end], low, high) - above[end];
        cut->at[end] += clipped * run;
        cut->ends[end].cause += (clipped != 0) * (NAV_PLANES_MEET - end);
    }
}

/* Finds the stretch of `floor` over which another segment is in the agent's way. */
static inline bool find_cut(const NavScanline *scanline, const Floor *floor, uint32_t index, NavCut *cut)
{
    const NavSegment *other = &scanline->segments[index];
    double above[2];
    for (int end = 0; end < 2; end++)
        above[end] = other->y[end] - (floor->y + (other->at[end] - floor->from) * floor->rise);
    double lowest = nav_min(above[0], above[1]), highest = nav_max(above[0], above[1]);
    /* A wall has no width, but must leave a gap. */
    double low = NAV_HEIGHT_EPSILON, gap = 2 * NAV_PLAN_EPSILON;
    if (index < scanline->floor_count) {
        /* Of two floors that coincide, the earlier hides the later. */
        low = other->face < floor->face ? -NAV_HEIGHT_EPSILON : NAV_HEIGHT_EPSILON;
        gap = 0;
    }
    if (highest <= low)
        return false;
    *cut = (NavCut){{other->at[0] - gap, other->at[1] + gap}, {{index, 0}, {index, 1}}};
    if (other->at[1] - other->at[0] <= NAV_PLAN_EPSILON) {
        nav_margin_record(&scanline->margins->height, lowest - floor->head);
    } else {
        if (lowest < low || highest > floor->head)
            cut_by_slope(other, above, low, floor->head, cut);
        if (highest > floor->head - scanline->margins->height)
            record_headroom(scanline, floor, other, above);
    }
    cut->at[0] = nav_max(cut->at[0], floor->at[0]);
    return (lowest < floor->head) & (cut->at[0] < floor->at[1]) & (cut->at[1] > floor->at[0]);
}

static size_t find_cuts(NavScanline *scanline, const NavSpan *span, uint32_t query)
{
    const NavSegment *own = &scanline->segments[span->segment];
    const Floor floor = {{span->at[0], span->at[1]},
                         own->at[0],
                         own->y[0],
                         span->rise,
                         scanline->limits->height - NAV_LIMIT_TOLERANCE,
                         own->face};
    NavCut *cuts = scanline->cuts.items;
    NavSortKey *order = scanline->order.items;
    uint32_t count = 0;
    for (uint32_t first = 0; first < scanline->boxes.count; first += 32) {
        for (uint32_t word = scanline->touching.items[first / 32][query]; word; word &= word - 1) {
            if (!find_cut(scanline, &floor, first + nav_lowest_bit(word), &cuts[count]))
                continue;
            order[count] = (NavSortKey){cuts[count].at[0], count};
            count++;
        }
    }
    nav_sort_few_keys(order, count);
    return count;
}

static inline void start_span(const NavSegment *floor, uint32_t index, bool has_bounds, NavSpan *span)
{
    span->rise = (floor->y[1] - floor->y[0]) / (floor->at[1] - floor->at[0]);
    span->segment = index;
    span->ends[0] = (NavSpanEnd){index, 0};
    span->ends[1] = (NavSpanEnd){index, 1};
    span->previous = span->next = NAV_NO_SPAN;
    span->area = floor->area;
    span->is_flat = floor->is_flat;
    span->is_out_of_bounds = has_bounds;
    span->has_step = span->is_stepped_over = span->is_under_cliff = false;
}

/* Takes the cuts out of the span that has been started at the end of the list. */
static inline NavSpan *apply_cuts(NavScanline *scanline, NavSpan *rest, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const NavCut *cut = &scanline->cuts.items[scanline->order.items[i].index];
        if (cut->at[0] > rest->at[0] + 2 * NAV_PLAN_EPSILON) {
            if (cut->at[1] >= rest->at[1]) {
                rest->at[1] = cut->at[0];
                rest->ends[1] = cut->ends[0];
                break;
            }
            rest[1] = rest[0];
            rest->at[1] = cut->at[0];
            rest->ends[1] = cut->ends[0];
            rest++;
        }
        if (cut->at[1] > rest->at[0]) {
            rest->at[0] = cut->at[1];
            rest->ends[0] = cut->ends[1];
        }
    }
    return rest;
}

/* Returns the last of the spans that are left of `span`, which is at the end of the list. NULL when memory
 * runs out. */
static NavSpan *cut_span(NavScanline *scanline, const NavSpan *span, uint32_t query)
{
    size_t cuts = find_cuts(scanline, span, query), index = (size_t)(span - scanline->spans.items);
    scanline->spans.count = index + 1;
    if (!nav_reserve_more(scanline->pool, &scanline->spans, cuts + NAV_BATCH_SIZE))
        return NULL;
    return apply_cuts(scanline, &scanline->spans.items[index], cuts);
}

static bool add_batch(NavScanline *scanline, uint32_t first, uint32_t count)
{
    if (!nav_reserve_more(scanline->pool, &scanline->spans, NAV_BATCH_SIZE))
        return false;
    NavBatch batch = {first, count, (float)(scanline->limits->height + NAV_MAX_MARGIN)};
    uint64_t touched = scanline->kernels->mark_touching(&scanline->boxes, batch, scanline->touching.items);
    NavSpan *span = &scanline->spans.items[scanline->spans.count];
    const NavSegment *floor = &scanline->segments[first];
    double start = scanline->start, end = scanline->end;
    bool has_bounds = scanline->limits->has_bounds;
    for (uint32_t index = first; index < first + count; index++, floor++, touched >>= 1) {
        span->at[0] = nav_max(floor->at[0], start);
        span->at[1] = nav_min(floor->at[1], end);
        if (span->at[1] <= span->at[0] + 2 * NAV_PLAN_EPSILON)
            continue;
        start_span(floor, index, has_bounds, span);
        if (touched & 1) {
            span = cut_span(scanline, span, index - first);
            if (!span)
                return false;
            span += span->at[1] > span->at[0] + 2 * NAV_PLAN_EPSILON;
        } else {
            span++;
        }
    }
    scanline->spans.count = (size_t)(span - scanline->spans.items);
    return true;
}

bool nav_scanline_find_spans(NavScanline *scanline)
{
    size_t count = scanline->boxes.count;
    scanline->spans.count = 0;
    if (!nav_reserve(scanline->pool, &scanline->touching, nav_word_count(&scanline->boxes)) ||
        !nav_reserve(scanline->pool, &scanline->cuts, count) ||
        !nav_reserve(scanline->pool, &scanline->order, count))
        return false;
    for (uint32_t first = 0; first < scanline->floor_count; first += NAV_BATCH_SIZE)
        if (!add_batch(scanline, first,
                       (uint32_t)nav_min_int(NAV_BATCH_SIZE, (int32_t)(scanline->floor_count - first))))
            return false;
    return scanline->volume_count == 0 || nav_scanline_apply_volumes(scanline);
}

double nav_span_drift(const NavScanline *scanline, const NavSpan *span, int end)
{
    NavSpanEnd cause = span->ends[end];
    const NavFace *face = nav_scanline_face(scanline, cause.segment);
    NavVec3 direction;
    if (cause.cause == NAV_PLANES_MEET) {
        direction =
            nav_cross(nav_face_normal(face), nav_face_normal(nav_scanline_face(scanline, span->segment)));
    } else {
        int edge = scanline->segments[cause.segment].edges[cause.cause];
        direction = nav_subtract(face->corners[edge], face->corners[nav_next_corner(edge)]);
    }
    double along = nav_along(direction, scanline->axis), across = nav_across(direction, scanline->axis);
    return fabs(along) < MAX_DRIFT * fabs(across) ? along / across : MAX_DRIFT;
}
