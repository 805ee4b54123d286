/* Decides what each stretch of a candidate is. Its sets of intervals settle where it is hidden, where a wall
 * stands on it, where the floor simply goes on and where nothing does. What is left is a step of some kind,
 * and needs cross-sections. */
#include "bake/boundary/cross-section.h"
#include "bake/boundary/near-faces.h"

/* In metres. A lower step needs no break lines, and a change of verdict is located to within this. */
#define MIN_RISER 0.01
#define PRECISION 0.008
/* As a fraction of the stride: the widest bevelled joint that may run up to a candidate. */
#define MAX_JOINT (1.0 / 3)
/* As a multiple of the radius: a longer diagonal is examined in parts, whose boxes hold far less. */
#define MAX_DIAGONAL 4

typedef enum Verdict {
    HIDDEN,
    OPEN,
    WALL,
    BARRIER, /* of any other kind */
    UNSURE,
} Verdict;

/* A cross-section, and what follows from it. */
typedef struct Sample {
    double at;
    NavCrossing crossing;
    uint32_t lines; /* a bit for each NavLineKind that it calls for */
} Sample;

/* Keeps the part of a line that is near enough to the tile to affect it, or `margin` farther. */
static bool clip_to_tile(const NavBoundary *boundary, NavLine *line, double margin)
{
    const NavAgentLimits *limits = boundary->limits;
    double low = limits->max_stride + limits->tread - boundary->faces->padding - margin;
    double high = boundary->faces->size - low, from = 0, to = 1;
    if ((nav_min(nav_min(line->a.x, line->b.x), nav_min(line->a.z, line->b.z)) >= low) &
        (nav_max(nav_max(line->a.x, line->b.x), nav_max(line->a.z, line->b.z)) <= high))
        return true;
    for (int axis = 0; axis < 2; axis++) {
        double first = axis ? line->a.z : line->a.x, last = axis ? line->b.z : line->b.x;
        double start = nav_clamp(first, low, high), end = nav_clamp(last, low, high);
        if (nav_max(first, last) < low || nav_min(first, last) > high)
            return false;
        if (start != first)
            from = nav_max(from, (start - first) / (last - first));
        if (end != last)
            to = nav_min(to, (end - first) / (last - first));
    }
    if (from > 0 || to < 1)
        *line =
            (NavLine){nav_mix(line->a, line->b, from), nav_mix(line->a, line->b, to), .floor = line->floor};
    return from < to;
}

bool nav_candidate_init(NavCandidate *candidate, const NavFaces *faces, NavLine line)
{
    NavVec2 way = nav_plan_offset(line.a, line.b);
    candidate->line = line;
    candidate->reach = 0;
    candidate->floor = &faces->all.items[line.floor];
    candidate->length = nav_vec2_length(way);
    if (candidate->length < NAV_MIN_INTERVAL)
        return false;
    candidate->along = nav_vec2_scale(way, 1 / candidate->length);
    candidate->right = nav_vec2_scale(nav_vec2_left(candidate->along), -1);
    candidate->rise = nav_vec2_dot(nav_floor_gradient(candidate->floor), candidate->right);
    return true;
}

static inline NavLine part_of(const NavCandidate *candidate, NavInterval stretch, double aside)
{
    return (NavLine){nav_candidate_point(candidate, stretch.from, aside),
                     nav_candidate_point(candidate, stretch.to, aside), .floor = candidate->line.floor};
}

static bool add_line(NavBoundary *boundary, NavLineKind kind, const NavCandidate *candidate,
                     NavInterval stretch)
{
    return nav_push(boundary->pool, &boundary->lines[kind],
                    part_of(candidate, stretch, kind == NAV_LINE_RISER ? -NAV_RISER_OFFSET : 0));
}

bool nav_add_joint(NavBoundary *boundary, NavLine line, const NavFace *beyond, bool may_be_covered)
{
    const NavFace *floor = &boundary->faces->all.items[line.floor];
    if (!clip_to_tile(boundary, &line, 0))
        return true;
    nav_boundary_reach(boundary, beyond);
    if (!nav_is_creased(boundary, floor, beyond, nav_plan_distance(line.a, line.b)))
        return true;
    return may_be_covered ? nav_add_exposed_line(boundary, NAV_LINE_CREASE, line)
                          : nav_push(boundary->pool, &boundary->lines[NAV_LINE_CREASE], line);
}

/* Reaches the floors that the agent may land on along an open stretch, unless `landing` spans it. Most of the
 * others would lie under that. */
static void reach_supports(NavBoundary *boundary, NavInterval stretch, const NavFace *landing)
{
    const NavIntervals *supports = &boundary->supports;
    const uint32_t *ids = boundary->support_ids.items;
    for (size_t i = 0; i < supports->count; i++)
        if ((nav_face_by_id(boundary->faces, ids[i]) == landing) &
            (supports->from[i] < stretch.from + NAV_MIN_INTERVAL) &
            (supports->to[i] > stretch.to - NAV_MIN_INTERVAL))
            return;
    for (size_t i = 0; i < supports->count; i++)
        if (supports->from[i] < stretch.to - NAV_MIN_INTERVAL / 2 &&
            supports->to[i] > stretch.from + NAV_MIN_INTERVAL / 2)
            nav_boundary_reach(boundary, nav_face_by_id(boundary->faces, ids[i]));
}

static bool is_covered(NavIntervals *sets, double at, double *until)
{
    return nav_intervals_contain(&sets[NAV_COVERED], at, until) ||
           nav_intervals_contain(&sets[NAV_UNDER_FLOORS], at, until);
}

/* It lowers `*until` to where the verdict may change. */
static Verdict judge(NavIntervals *sets, const NavCandidate *candidate, double at, double *until)
{
    if (is_covered(sets, at, until))
        return HIDDEN;
    if (nav_intervals_contain(&sets[NAV_IN_GROOVE], at, until))
        return UNSURE;
    if (nav_intervals_contain(&sets[NAV_WALLED], at, until))
        return WALL;
    if (nav_intervals_contain(&sets[NAV_CONTINUED], at, until) &&
        !nav_intervals_contain(&sets[NAV_OVERHUNG], at, until))
        return OPEN;
    if (candidate->floor->area == NAV_AREA_NOT_WALKABLE ||
        !nav_intervals_contain(&sets[NAV_BRIDGED], at, until))
        return BARRIER;
    return nav_intervals_contain(&sets[NAV_SUPPORTED], at, until) ? UNSURE : OPEN;
}

/* The lines that an open crossing calls for. */
static uint32_t lines_across(NavBoundary *boundary, const NavCandidate *candidate, const Sample *sample)
{
    NavFaces *faces = boundary->faces;
    const NavCrossing *crossing = &sample->crossing;
    uint32_t lines = 0;
    nav_boundary_reach(boundary, crossing->face);
    bool is_creased = nav_is_creased(boundary, candidate->floor, crossing->face, candidate->length);
    boundary->has_creases |= fabsf(crossing->rise) > 2 * NAV_HEIGHT_EPSILON;
    if (fabs(crossing->rise - candidate->rise * crossing->width) > MIN_RISER)
        lines = 1U << NAV_LINE_RISER;
    else if (is_creased)
        lines = 1U << NAV_LINE_CREASE;
    if (!faces->has_areas)
        return lines;
    NavVec3 here = nav_candidate_point(candidate, sample->at, -2 * faces->epsilon);
    NavVec3 there = nav_candidate_point(candidate, sample->at, crossing->width + faces->epsilon);
    there.y = here.y + crossing->rise;
    uint8_t area = nav_column_area(faces, candidate->floor, here);
    if (area != nav_column_area(faces, crossing->face, there))
        return area == NAV_AREA_NOT_WALKABLE ? 1U << NAV_LINE_BARRIER : lines | 1U << NAV_LINE_AREA;
    bool leaves_bounds =
        boundary->limits->has_bounds &&
        !nav_column_volume(faces, here, NAV_FACE_BOUNDS) != !nav_column_volume(faces, there, NAV_FACE_BOUNDS);
    return lines | (uint32_t)leaves_bounds << NAV_LINE_AREA;
}

static bool take_sample(NavBoundary *boundary, NavCandidate *candidate, double at, Sample *sample)
{
    sample->at = at;
    if (!nav_find_crossing_at(boundary, candidate, at, &sample->crossing))
        return false;
    NavCrossingKind kind = sample->crossing.kind;
    sample->lines = kind == NAV_CROSSING_OPEN ? lines_across(boundary, candidate, sample)
                                              : (uint32_t)(kind == NAV_CROSSING_BLOCKED) << NAV_LINE_BARRIER;
    return true;
}

/* A bevelled joint may run up to the candidate, so that a cross-section along it finds no floor. It is
 * crossed from side to side, so between open stretches it is no barrier. */
static void close_joint(NavBoundary *boundary, NavCandidate *candidate, const Sample *sample,
                        NavInterval *stretch)
{
    NavLineArray *barriers = &boundary->lines[NAV_LINE_BARRIER];
    if (sample->crossing.kind == NAV_CROSSING_BLOCKED && !sample->crossing.face)
        return;
    bool is_open = sample->crossing.kind == NAV_CROSSING_OPEN && !(sample->lines >> NAV_LINE_BARRIER & 1);
    if (is_open && stretch->from - candidate->open_until <= MAX_JOINT * boundary->limits->max_stride) {
        barriers->count = candidate->barriers_before;
        stretch->from = candidate->open_until;
    }
    candidate->open_until = is_open ? stretch->to : -INFINITY;
    candidate->barriers_before = barriers->count;
}

static bool apply_sample(NavBoundary *boundary, NavCandidate *candidate, const Sample *sample,
                         NavInterval stretch)
{
    close_joint(boundary, candidate, sample, &stretch);
    for (int kind = 0; kind < NAV_LINE_KINDS; kind++)
        if (sample->lines >> kind & 1 && !add_line(boundary, kind, candidate, stretch))
            return false;
    NavCrossing crossing = sample->crossing;
    if (crossing.kind != NAV_CROSSING_OPEN)
        return true;
    reach_supports(boundary, stretch, crossing.face);
    if (crossing.width < 1.5 * boundary->faces->epsilon)
        return true;
    return nav_push(boundary->pool, &boundary->bridges,
                    (NavBridge){part_of(candidate, stretch, 0), crossing.width, crossing.rise});
}

/* Whether nothing that matters can lie between two samples. Faces are convex, and whatever stands on the far
 * floor is judged from there. */
static bool do_agree(const NavBoundary *boundary, const Sample *a, const Sample *b)
{
    const NavAgentLimits *limits = boundary->limits;
    if (a->crossing.kind != b->crossing.kind || a->lines != b->lines)
        return !((a->lines ^ b->lines) & (1U << NAV_LINE_BARRIER | 1U << NAV_LINE_AREA)) &&
               b->at - a->at < limits->radius / 4;
    bool has_one_face = a->crossing.face == b->crossing.face && a->crossing.face;
    if (a->crossing.kind == NAV_CROSSING_BLOCKED)
        return has_one_face || b->at - a->at < limits->radius;
    bool is_narrow = nav_max(a->crossing.width, b->crossing.width) <= limits->max_gap;
    return (has_one_face && is_narrow) || b->at - a->at < (is_narrow ? 2 : 0.5) * limits->radius;
}

/* Bisects a stretch until the samples at the ends of each part agree. */
static bool sample_between(NavBoundary *boundary, NavCandidate *candidate, const Sample *first,
                           const Sample *last, NavInterval stretch)
{
    const Sample *wider = first->crossing.width > last->crossing.width ? first : last;
    double at = (first->at + last->at) / 2;
    bool is_wide =
        wider->crossing.kind == NAV_CROSSING_OPEN && wider->crossing.width > boundary->limits->max_gap;
    NavInterval between = {first->at + PRECISION, last->at - PRECISION};
    if (do_agree(boundary, first, last) &&
        !(is_wide && nav_find_peak(boundary, between, wider->crossing.width, &at)))
        return apply_sample(boundary, candidate,
                            first->lines == last->lines ? wider
                            : first->lines              ? first
                                                        : last,
                            stretch);
    if (last->at - first->at < PRECISION)
        return apply_sample(boundary, candidate, first, (NavInterval){stretch.from, at}) &&
               apply_sample(boundary, candidate, last, (NavInterval){at, stretch.to});
    Sample middle;
    return take_sample(boundary, candidate, at, &middle) &&
           sample_between(boundary, candidate, first, &middle, (NavInterval){stretch.from, at}) &&
           sample_between(boundary, candidate, &middle, last, (NavInterval){at, stretch.to});
}

static bool apply_verdict(NavBoundary *boundary, NavCandidate *candidate, Verdict verdict,
                          NavInterval stretch)
{
    double length = stretch.to - stretch.from;
    if (verdict == HIDDEN || verdict == OPEN || length < NAV_MIN_INTERVAL)
        return true;
    if (verdict != UNSURE) {
        NavLine line = part_of(candidate, stretch, 0);
        line.is_walled = verdict == WALL;
        return nav_push(boundary->pool, &boundary->lines[NAV_LINE_BARRIER], line);
    }
    /* Whatever could be in the way of a plain step, on either side of its middle, has candidates of its own.
     */
    Sample middle, first, last;
    candidate->open_until = -INFINITY;
    double radius = boundary->limits->radius;
    if (length < radius) {
        if (!take_sample(boundary, candidate, stretch.from + length / 2, &middle))
            return false;
        bool is_plain =
            middle.crossing.kind == NAV_CROSSING_OPEN && middle.crossing.width <= boundary->limits->max_gap;
        if (length < radius / 8 || (is_plain && !boundary->faces->has_areas))
            return apply_sample(boundary, candidate, &middle, stretch);
    }
    return take_sample(boundary, candidate, stretch.from + PRECISION / 4, &first) &&
           take_sample(boundary, candidate, stretch.to - PRECISION / 4, &last) &&
           sample_between(boundary, candidate, &first, &last, stretch);
}

static bool classify(NavBoundary *boundary, NavCandidate *candidate)
{
    NavInterval stretch = {0, 0};
    Verdict latest = HIDDEN;
    while (stretch.to < candidate->length) {
        double until = candidate->length;
        Verdict verdict = judge(boundary->sets, candidate, stretch.to, &until);
        if (verdict != latest) {
            if (!apply_verdict(boundary, candidate, latest, stretch))
                return false;
            stretch.from = stretch.to;
            latest = verdict;
        }
        stretch.to = until;
    }
    return apply_verdict(boundary, candidate, latest, stretch);
}

static bool keep_exposed(NavBoundary *boundary, const NavCandidate *candidate, NavLineKind kind)
{
    NavInterval stretch = {0, 0};
    while (stretch.to < candidate->length) {
        stretch = (NavInterval){stretch.to, candidate->length};
        if (!is_covered(boundary->sets, stretch.from, &stretch.to) &&
            !add_line(boundary, kind, candidate, stretch))
            return false;
    }
    return true;
}

/* With NAV_LINE_KINDS, it decides the kind. */
static bool examine(NavBoundary *boundary, NavLine line, NavLineKind kind)
{
    NavLine inside = line;
    if (!clip_to_tile(boundary, &inside, 0))
        return true;
    /* A line that ended in a joint would not close it. */
    clip_to_tile(boundary, &line, MAX_JOINT * boundary->limits->max_stride);
    double diagonal = nav_min(fabs(line.b.x - line.a.x), fabs(line.b.z - line.a.z));
    double longest = MAX_DIAGONAL * boundary->limits->radius;
    int parts = diagonal < longest ? 1 : 1 + (int)(diagonal / longest);
    for (int i = 0; i < parts; i++) {
        NavLine part = line;
        if (parts > 1)
            part = (NavLine){nav_mix(line.a, line.b, (double)i / parts),
                             nav_mix(line.a, line.b, (i + 1.0) / parts), .floor = line.floor};
        NavCandidate candidate;
        if (!nav_candidate_init(&candidate, boundary->faces, part))
            continue;
        bool is_hidden;
        if (!nav_fill_sets(boundary, &candidate, kind != NAV_LINE_KINDS, &is_hidden))
            return false;
        if (!is_hidden && !(kind == NAV_LINE_KINDS ? classify(boundary, &candidate)
                                                   : keep_exposed(boundary, &candidate, kind)))
            return false;
    }
    return true;
}

bool nav_classify_edge(NavBoundary *boundary, NavLine line)
{
    return examine(boundary, line, NAV_LINE_KINDS);
}

bool nav_add_exposed_line(NavBoundary *boundary, NavLineKind kind, NavLine line)
{
    return examine(boundary, line, kind);
}
