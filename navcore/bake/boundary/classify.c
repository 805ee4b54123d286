/* Decides what each stretch of a candidate is. The faces round it are cut along it, just to its left and just
 * to its right, into sets of intervals. Those settle where it is hidden, where a wall stands on it, where the
 * floor simply goes on and where nothing does. What is left is a step of some kind, and needs
 * cross-sections. */
#include "bake/boundary/cross-section.h"

/* In metres. A lower step needs no break lines, and a change of verdict is located to within this. */
#define MIN_RISER 0.01
#define PRECISION 0.008
/* A change of slope that needs a line: it takes the ground this far, in metres, from a straight line over
 * a radius or over the crease's length. */
#define MIN_CREASE 0.04
/* As a multiple of the radius: a longer diagonal is examined in parts, whose boxes hold far less. */
#define MAX_DIAGONAL 4

/* A floor on a candidate's right, which the agent gets to if that stretch is open. */
typedef struct NavSupport {
    NavInterval stretch;
    const NavFace *floor;
} NavSupport;

typedef enum Verdict {
    HIDDEN,
    OPEN,
    BARRIER,
    UNSURE,
} Verdict;

/* A cross-section, and what follows from it. */
typedef struct Sample {
    double at;
    NavCrossing crossing;
    uint32_t lines; /* a bit for each NavLineKind that it calls for */
} Sample;

/* Keeps the part of a line that is near enough to the tile to affect it. */
static bool clip_to_tile(const NavBoundary *boundary, NavLine *line)
{
    const NavAgentLimits *limits = boundary->limits;
    double low = limits->max_stride + limits->tread - boundary->faces->padding;
    double high = boundary->faces->size - low, from = 0, to = 1;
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
        *line = (NavLine){nav_mix(line->a, line->b, from), nav_mix(line->a, line->b, to), line->floor};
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

static bool add_line(NavBoundary *boundary, NavLineKind kind, const NavCandidate *candidate,
                     NavInterval stretch)
{
    double aside = kind == NAV_LINE_RISER ? -NAV_RISER_OFFSET : 0;
    NavLine line = {nav_candidate_point(candidate, stretch.from, aside),
                    nav_candidate_point(candidate, stretch.to, aside), candidate->line.floor};
    return nav_push(boundary->pool, &boundary->lines[kind], line);
}

static bool is_creased(const NavBoundary *boundary, const NavFace *floor, const NavFace *beyond,
                       double length)
{
    NavVec2 change = nav_vec2_sub(nav_floor_gradient(floor), nav_floor_gradient(beyond));
    double reach = nav_min(length, boundary->limits->radius);
    return nav_vec2_dot(change, change) * reach * reach > MIN_CREASE * MIN_CREASE;
}

static void note_slope(NavBoundary *boundary, const NavFace *floor, const NavFace *beyond)
{
    NavVec2 change = nav_vec2_sub(nav_floor_gradient(floor), nav_floor_gradient(beyond));
    boundary->has_creases |= nav_vec2_dot(change, change) > 1e-10;
}

bool nav_add_joint(NavBoundary *boundary, NavLine line, const NavFace *beyond, bool may_be_covered)
{
    const NavFace *floor = &boundary->faces->all.items[line.floor];
    if (!clip_to_tile(boundary, &line))
        return true;
    nav_boundary_reach(boundary, beyond);
    note_slope(boundary, floor, beyond);
    if (!is_creased(boundary, floor, beyond, nav_plan_distance(line.a, line.b)))
        return true;
    return may_be_covered ? nav_add_exposed_line(boundary, NAV_LINE_CREASE, line)
                          : nav_push(boundary->pool, &boundary->lines[NAV_LINE_CREASE], line);
}

/* Where a face meets an upright plane beside the candidate. */
typedef struct Cut {
    NavInterval stretch;
    double y[2];
} Cut;

static inline bool cut_along(const NavCorners *corners, float right, Cut *cut)
{
    return nav_cut_corners(corners->z, right, corners->x, corners->y, &cut->stretch, cut->y);
}

/* Widens `stretch` by the part of a cut that is between two heights. False if there is none. */
static inline bool find_between(const Cut *cut, double low, double high, NavInterval *stretch)
{
    double first = cut->y[0], last = cut->y[1], from = cut->stretch.from, to = cut->stretch.to;
    if (nav_max(first, last) <= low || nav_min(first, last) >= high)
        return false;
    if ((nav_min(first, last) < low || nav_max(first, last) > high) && to - from > NAV_MIN_INTERVAL / 8) {
        double run = (to - from) / (last - first);
        from += (nav_clamp(first, low, high) - first) * run;
        to += (nav_clamp(last, low, high) - last) * run;
    }
    *stretch = (NavInterval){nav_min(stretch->from, from), nav_max(stretch->to, to)};
    return true;
}

/* The stretch along which a face's edges are within a strip. It is empty, and ready to widen, if none is. */
static inline NavInterval find_edges_in(const NavCorners *corners, float left, float right, float low,
                                        float high)
{
    NavFloat4 from = nav_splat4(0), to = nav_splat4(1);
    nav_narrow_edges(corners->z, left, right, &from, &to);
    nav_narrow_edges(corners->y, low, high, &from, &to);
    nav_span_edges(corners->x, from, to, &low, &high);
    return (NavInterval){low, high};
}

static inline bool reaches(NavFloat4 values, float low, float high)
{
    return (nav_above4(values, low) != 0) & (nav_below4(values, high) != 0);
}

/* A level's margin, for a face whose stretch is found by cutting it there. */
static inline void record_level(NavBoundary *boundary, const NavCorners *corners, const NavFace *face,
                                float level)
{
    NavFloat4 above = nav_sub4(corners->y, nav_splat4(level)), zero = nav_splat4(0);
    NavFloat4 x = nav_sub4(nav_rotate4(corners->x), corners->x),
              z = nav_sub4(nav_rotate4(corners->z), corners->z);
    uint32_t over = nav_less4(zero, above), crossing = over ^ nav_rotate_bits4(over);
    bool moves = crossing && (!face->is_upright || crossing & nav_less4(zero, nav_combine4(x, x, z, z)));
    nav_margin_record(&boundary->margins->step,
                      moves ? 0 : nav_least4(nav_max4(above, nav_sub4(zero, above))));
}

/* The limits of a candidate's strips. */
typedef struct Strips {
    float length, epsilon, gap, step, height;
    float support; /* how far above or below the floor's plane a face may bear a foot */
} Strips;

/* True if the face hides the whole candidate. */
static inline bool add_on_left(NavIntervals *sets, const Strips *strips, const NavCorners *corners,
                               const NavFace *face)
{
    NavInterval stretch = {INFINITY, -INFINITY};
    Cut cut = {0};
    if (cut_along(corners, -strips->epsilon, &cut) &&
        find_between(&cut, NAV_HEIGHT_EPSILON, strips->height, &stretch)) {
        if (stretch.from < NAV_MIN_INTERVAL && stretch.to > strips->length - NAV_MIN_INTERVAL)
            return true;
        nav_intervals_add(&sets[face->kind == NAV_FACE_FLOOR ? NAV_UNDER_FLOORS : NAV_COVERED], stretch);
    } else if (face->kind == NAV_FACE_FLOOR) {
        nav_intervals_add(&sets[NAV_IN_GROOVE],
                          find_edges_in(corners, -strips->gap, -strips->epsilon,
                                        (float)(2 * NAV_HEIGHT_EPSILON), strips->height));
    }
    return false;
}

static inline NavInterval find_wall(const Strips *strips, const NavCorners *corners)
{
    NavInterval stretch =
        find_edges_in(corners, -strips->epsilon, strips->epsilon, strips->step, strips->height);
    Cut cut = {0};
    if (cut_along(corners, strips->epsilon, &cut))
        find_between(&cut, strips->step, strips->height, &stretch);
    return stretch;
}

/* A floor that is not simply the same floor going on is left to the cross-sections. */
static bool continues(NavBoundary *boundary, const NavCandidate *candidate, const NavFace *face,
                      const Cut *cut)
{
    if (face->kind != NAV_FACE_FLOOR || nav_max(fabs(cut->y[0]), fabs(cut->y[1])) > 2 * NAV_HEIGHT_EPSILON)
        return false;
    note_slope(boundary, candidate->floor, face);
    return face->area == candidate->floor->area &&
           !is_creased(boundary, candidate->floor, face, candidate->length);
}

static inline void add_support(NavBoundary *boundary, NavInterval stretch, const NavFace *face)
{
    nav_intervals_add(&boundary->sets[NAV_SUPPORTED], stretch);
    nav_intervals_add(&boundary->sets[NAV_BRIDGED], stretch);
    if (face->kind == NAV_FACE_FLOOR)
        boundary->supports.items[boundary->supports.count++] = (NavSupport){stretch, face};
}

static inline void add_on_right(NavBoundary *boundary, const NavCandidate *candidate, const Strips *strips,
                                const NavCorners *corners, const NavFace *face)
{
    NavIntervals *sets = boundary->sets;
    NavInterval over = {INFINITY, -INFINITY}, support = over;
    Cut cut = {0};
    bool is_cut = cut_along(corners, strips->epsilon, &cut);
    bool is_continued = is_cut && continues(boundary, candidate, face, &cut);
    if (is_continued)
        nav_intervals_add(&sets[NAV_CONTINUED], cut.stretch);
    else if (is_cut && find_between(&cut, -2 * NAV_HEIGHT_EPSILON, strips->height, &over))
        nav_intervals_add(&sets[NAV_OVERHUNG], over);
    if (face->normal_y <= 0 || face->is_upright)
        return;
    /* A floor that goes on from the candidate supports it however far it then rises. */
    if (is_continued && cut.stretch.from <= 0 && cut.stretch.to >= strips->length) {
        add_support(boundary, cut.stretch, face);
        return;
    }
    record_level(boundary, corners, face, strips->support);
    record_level(boundary, corners, face, -strips->support);
    if (!reaches(corners->y, -strips->support, strips->support))
        return;
    if (is_cut)
        find_between(&cut, -strips->support, strips->support, &support);
    if (support.from > 0 || support.to < strips->length) {
        NavInterval edges =
            find_edges_in(corners, strips->epsilon, strips->gap, -strips->support, strips->support);
        support = (NavInterval){nav_min(support.from, edges.from), nav_max(support.to, edges.to)};
        if (cut_along(corners, strips->gap, &cut))
            find_between(&cut, -strips->support, strips->support, &support);
    }
    add_support(boundary, support, face);
}

static bool make_room(NavBoundary *boundary, size_t count)
{
    for (int set = 0; set < NAV_INTERVAL_SETS && count >= boundary->room; set++)
        if (!nav_reserve(boundary->pool, &boundary->sets[set].list, 2 * count + 1) ||
            !nav_reserve(boundary->pool, &boundary->supports, 2 * count + 1))
            return false;
    boundary->room = count >= boundary->room ? 2 * count + 1 : boundary->room;
    return true;
}

/* Finds the faces over the candidate, or within a gap of it. */
static bool find_faces_above(NavBoundary *boundary, const NavCandidate *candidate)
{
    double gap = boundary->limits->max_gap;
    double tilt = 2 * gap * (fabsf(candidate->floor->rise_x) + fabsf(candidate->floor->rise_z));
    NavVec3 a = candidate->line.a, b = candidate->line.b;
    NavBounds box = {
        {nav_min(a.x, b.x) - gap, nav_min(a.y, b.y) + NAV_HEIGHT_EPSILON - tilt, nav_min(a.z, b.z) - gap},
        {nav_max(a.x, b.x) + gap, nav_max(a.y, b.y) + boundary->limits->height + tilt,
         nav_max(a.z, b.z) + gap}};
    size_t count = nav_faces_find(boundary->faces, &box, NAV_FACE_FLOOR, NAV_FACE_OTHER);
    return make_room(boundary, count) && nav_boundary_add_work(boundary, count);
}

static inline bool covers(const NavIntervals *set, double length)
{
    for (size_t i = 0; i < set->list.count; i++)
        if (set->list.items[i].from < NAV_MIN_INTERVAL && set->list.items[i].to > length - NAV_MIN_INTERVAL)
            return true;
    return false;
}

static inline bool is_over(const Strips *strips, const NavCorners *corners, const NavFace *face)
{
    float left = face->kind == NAV_FACE_FLOOR ? -strips->gap : -strips->epsilon;
    return reaches(corners->z, left, strips->epsilon) &&
           reaches(corners->y, (float)NAV_HEIGHT_EPSILON, strips->height) &
               reaches(corners->x, left, strips->length - left);
}

/* Adds what the faces that were found put on the candidate's left, and leaves in `found` those that may be
 * walls on it. True if one hides all of it. */
static bool add_covers(NavBoundary *boundary, const NavFrame *frame, const Strips *strips)
{
    NavIndexArray *found = &boundary->faces->found;
    size_t walls = 0;
    for (size_t i = 0; i < found->count; i++) {
        const NavFace *face = nav_found_face(boundary->faces, i);
        NavCorners corners = nav_local_corners(frame, face);
        if (!is_over(strips, &corners, face))
            continue;
        if (nav_below4(corners.z, -strips->epsilon) && add_on_left(boundary->sets, strips, &corners, face)) {
            boundary->cover = face;
            return true;
        }
        found->items[walls] = found->items[i];
        walls += (nav_above4(corners.y, strips->step - (float)NAV_MAX_MARGIN) != 0) &
                 (nav_above4(corners.z, -strips->epsilon) != 0);
    }
    found->count = walls;
    return false;
}

/* Most walls would be walls at any step height near this one, which leaves its margin whole. */
static void add_walls(NavBoundary *boundary, const NavFrame *frame, Strips strips)
{
    NavIntervals *walls = &boundary->sets[NAV_WALLED];
    const float knees[2] = {strips.step + (float)NAV_MAX_MARGIN, strips.step};
    for (int is_exact = 0; is_exact < 2 && !covers(walls, strips.length); is_exact++) {
        walls->list.count = 0;
        strips.step = knees[is_exact];
        for (size_t i = 0; i < boundary->faces->found.count; i++) {
            const NavFace *face = nav_found_face(boundary->faces, i);
            NavCorners corners = nav_local_corners(frame, face);
            if (is_exact)
                record_level(boundary, &corners, face, strips.step);
            if (!nav_above4(corners.y, strips.step))
                continue;
            NavInterval wall = find_wall(&strips, &corners);
            nav_intervals_add(walls, wall);
            if (wall.from < NAV_MIN_INTERVAL && wall.to > strips.length - NAV_MIN_INTERVAL)
                break;
        }
        nav_intervals_join(walls, NAV_MIN_INTERVAL);
    }
}

/* Fills as many of the sets as it takes to settle the candidate. */
static bool fill_sets(NavBoundary *boundary, NavCandidate *candidate, bool *is_hidden)
{
    const NavAgentLimits *limits = boundary->limits;
    const NavFaces *faces = boundary->faces;
    NavIntervals *sets = boundary->sets;
    const NavFrame frame = nav_candidate_frame(candidate);
    const Strips strips = {
        (float)candidate->length, (float)faces->epsilon,
        (float)limits->max_gap,   (float)limits->step,
        (float)limits->height,    (float)(limits->step + limits->max_gap * fabs(candidate->rise))};
    for (int set = 0; set < NAV_INTERVAL_SETS; set++)
        sets[set].list.count = sets[set].next = 0;
    boundary->supports.count = 0;
    if (!make_room(boundary, 1))
        return false;
    if (boundary->cover) {
        NavCorners corners = nav_local_corners(&frame, boundary->cover);
        if ((*is_hidden = add_on_left(sets, &strips, &corners, boundary->cover)))
            return true;
        sets[NAV_COVERED].list.count = sets[NAV_UNDER_FLOORS].list.count = sets[NAV_IN_GROOVE].list.count = 0;
    }
    if (!find_faces_above(boundary, candidate))
        return false;
    if ((*is_hidden = add_covers(boundary, &frame, &strips)))
        return true;
    /* The bottom of a gap that runs up to the candidate is under a floor too. */
    nav_intervals_join(&sets[NAV_UNDER_FLOORS], limits->max_gap);
    nav_intervals_join(&sets[NAV_COVERED], NAV_MIN_INTERVAL);
    if ((*is_hidden = covers(&sets[NAV_UNDER_FLOORS], candidate->length) ||
                      covers(&sets[NAV_COVERED], candidate->length)))
        return true;
    nav_intervals_join(&sets[NAV_IN_GROOVE], NAV_MIN_INTERVAL);
    add_walls(boundary, &frame, strips);
    if (covers(&sets[NAV_WALLED], candidate->length))
        return true;
    if (!nav_gather_near_faces(boundary, candidate, limits->max_gap + limits->tread) ||
        !make_room(boundary, boundary->near.count))
        return false;
    for (const NavLocalFace *face = boundary->near.items; face < boundary->near.items + boundary->near.count;
         face++) {
        NavCorners corners = {nav_load4(face->x), nav_load4(face->y), nav_load4(face->z)};
        if (reaches(corners.z, strips.epsilon, strips.gap))
            add_on_right(boundary, candidate, &strips, &corners, face->face);
    }
    nav_intervals_join(&sets[NAV_CONTINUED], NAV_MIN_INTERVAL);
    nav_intervals_join(&sets[NAV_OVERHUNG], NAV_MIN_INTERVAL);
    nav_intervals_join(&sets[NAV_SUPPORTED], NAV_MIN_INTERVAL);
    /* So is a gap that runs away from it. */
    nav_intervals_join(&sets[NAV_BRIDGED], limits->max_gap);
    return true;
}

static void reach_supports(NavBoundary *boundary, NavInterval stretch)
{
    for (const NavSupport *support = boundary->supports.items;
         support < boundary->supports.items + boundary->supports.count; support++)
        if (support->stretch.from < stretch.to && support->stretch.to > stretch.from)
            nav_boundary_reach(boundary, support->floor);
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
        return BARRIER;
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
    note_slope(boundary, candidate->floor, crossing->face);
    boundary->has_creases |= fabs(crossing->rise) > 2 * NAV_HEIGHT_EPSILON;
    if (fabs(crossing->rise - candidate->rise * crossing->width) > MIN_RISER)
        lines = 1U << NAV_LINE_RISER;
    else if (is_creased(boundary, candidate->floor, crossing->face, candidate->length))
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

static bool apply_sample(NavBoundary *boundary, const NavCandidate *candidate, const Sample *sample,
                         NavInterval stretch)
{
    for (int kind = 0; kind < NAV_LINE_KINDS; kind++)
        if (sample->lines >> kind & 1 && !add_line(boundary, kind, candidate, stretch))
            return false;
    NavCrossing crossing = sample->crossing;
    if (crossing.kind != NAV_CROSSING_OPEN)
        return true;
    reach_supports(boundary, stretch);
    if (crossing.width < 1.5 * boundary->faces->epsilon)
        return true;
    /* It reaches beyond its ends, to cover the place where two gaps cross. */
    double gap = boundary->limits->max_gap;
    NavLine line = {nav_candidate_point(candidate, stretch.from - gap, 0),
                    nav_candidate_point(candidate, stretch.to + gap, 0), candidate->line.floor};
    return nav_push(boundary->pool, &boundary->bridges, (NavBridge){line, crossing.width, crossing.rise});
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
    if (do_agree(boundary, first, last))
        return apply_sample(boundary, candidate,
                            first->lines == last->lines ? wider
                            : first->lines              ? first
                                                        : last,
                            stretch);
    double at = (first->at + last->at) / 2;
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
    if (verdict == OPEN)
        reach_supports(boundary, stretch);
    if (verdict == HIDDEN || verdict == OPEN || length < NAV_MIN_INTERVAL)
        return true;
    if (verdict == BARRIER)
        return add_line(boundary, NAV_LINE_BARRIER, candidate, stretch);
    /* Whatever could be in the way of a plain step, on either side of its middle, has candidates of its own.
     */
    Sample middle, first, last;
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
    if (!clip_to_tile(boundary, &line))
        return true;
    double diagonal = nav_min(fabs(line.b.x - line.a.x), fabs(line.b.z - line.a.z));
    int parts = 1 + (int)(diagonal / (MAX_DIAGONAL * boundary->limits->radius));
    for (int i = 0; i < parts; i++) {
        NavLine part = {nav_mix(line.a, line.b, (double)i / parts),
                        nav_mix(line.a, line.b, (i + 1.0) / parts), line.floor};
        NavCandidate candidate;
        if (!nav_candidate_init(&candidate, boundary->faces, part))
            continue;
        bool is_hidden;
        if (!fill_sets(boundary, &candidate, &is_hidden))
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
