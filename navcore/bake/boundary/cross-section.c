/* Decides whether the agent can get across a candidate at one place: by a step, over a gap, or over a bevel,
 * a ridge or a gutter that keeps within a step of both sides. */
#include "bake/boundary/cross-section.h"

/* A place on the ground. */
typedef struct Foothold {
    double at, y, rise;
    const NavFace *face;
} Foothold;

bool nav_gather_near_faces(NavBoundary *boundary, NavCandidate *candidate, double reach)
{
    const NavAgentLimits *limits = boundary->limits;
    double gap = limits->max_gap + boundary->faces->epsilon;
    NavBounds box = nav_bounds_empty();
    for (int corner = 0; corner < 4; corner++)
        nav_bounds_add(&box, nav_candidate_point(candidate, corner & 1 ? candidate->length + gap : -gap,
                                                 corner & 2 ? reach : -gap));
    box.min.y -= 2 * (limits->step + NAV_MAX_MARGIN);
    box.max.y += 2 * (limits->step + NAV_MAX_MARGIN) + limits->height;
    size_t count = nav_faces_find(boundary->faces, &box, NAV_FACE_FLOOR, NAV_FACE_OTHER);
    if (!nav_boundary_add_work(boundary, count) || !nav_reserve(boundary->pool, &boundary->near, count) ||
        !nav_reserve(boundary->pool, &boundary->section, count))
        return false;
    const NavFrame frame = nav_candidate_frame(candidate);
    NavLocalFace *local = boundary->near.items;
    for (size_t i = 0; i < count; i++) {
        local->face = nav_found_face(boundary->faces, i);
        NavCorners corners = nav_local_corners(&frame, local->face);
        nav_store4(local->x, corners.x);
        nav_store4(local->y, corners.y);
        nav_store4(local->z, corners.z);
        local += (nav_below4(corners.z, (float)reach) != 0) & (nav_above4(corners.z, (float)-gap) != 0) &
                 (nav_below4(corners.x, (float)(candidate->length + gap)) != 0) &
                 (nav_above4(corners.x, (float)-gap) != 0);
    }
    boundary->near.count = (size_t)(local - boundary->near.items);
    candidate->reach = reach;
    return true;
}

bool nav_take_cross_section(NavBoundary *boundary, NavCandidate *candidate, double along, double reach,
                            NavSection *section)
{
    if ((candidate->reach < reach && !nav_gather_near_faces(boundary, candidate, reach)) ||
        !nav_boundary_add_work(boundary, boundary->near.count))
        return false;
    NavSegment *segment = boundary->section.items;
    for (const NavLocalFace *face = boundary->near.items; face < boundary->near.items + boundary->near.count;
         face++) {
        NavInterval places;
        if (!nav_cut_corners(nav_load4(face->x), (float)along, nav_load4(face->z), nav_load4(face->y),
                             &places, segment->y))
            continue;
        double width = places.to - places.from;
        segment->y[0] += places.from * candidate->rise;
        segment->y[1] += places.to * candidate->rise;
        segment->at[0] = places.from;
        segment->at[1] = places.to;
        segment->rise = width > 1e-9 ? (segment->y[1] - segment->y[0]) / width : 0;
        segment->face = face->face;
        segment += (places.from < candidate->reach) & (places.to > -2 * boundary->limits->max_gap);
    }
    *section = (NavSection){boundary->limits, boundary->margins, boundary->faces->epsilon,
                            boundary->section.items, segment};
    return true;
}

/* The first place from `at` on, and before `until`, where a floor has headroom; or else `until` or more. */
static double find_headroom(const NavSection *section, const NavSegment *floor, double at, double until)
{
    double height = section->limits->height;
    for (double before = -INFINITY; before < at && at < until;) {
        before = at;
        for (const NavSegment *other = section->segments; other < section->end && at < until; other++) {
            if ((other->at[0] > at) | (other->at[1] <= at))
                continue;
            double above = nav_segment_height(other, at) - nav_segment_height(floor, at);
            if ((above <= NAV_HEIGHT_EPSILON) | (above >= height))
                continue;
            double climb = other->rise - floor->rise, leaves = climb > 0 ? height : NAV_HEIGHT_EPSILON;
            at = (climb == 0 ? other->at[1] : nav_min(other->at[1], at + (leaves - above) / climb)) + 1e-7;
        }
    }
    return at;
}

/* The change of height between two footholds that a step and their slopes allow. */
static inline double max_change(const NavSection *section, const Foothold *from, const Foothold *to)
{
    return section->limits->step + (to->at - from->at) * nav_min(fabs(from->rise), fabs(to->rise));
}

/* The nearest ground in a range that is within a step of `from` and higher than `lowest`. */
static bool find_landing(const NavSection *section, const Foothold *from, NavInterval range, double lowest,
                         Foothold *landing)
{
    bool is_found = false;
    for (const NavSegment *floor = section->segments; floor < section->end; floor++) {
        double at = nav_max(floor->at[0], range.from), until = nav_min(floor->at[1] - 1e-7, range.to);
        NavInterval heights;
        if (floor->face->kind != NAV_FACE_FLOOR || at >= until ||
            !nav_segment_heights(floor, at, until, &heights) ||
            nav_max(heights.from - from->y, from->y - heights.to) >
                section->limits->step + NAV_MAX_MARGIN + (until - from->at) * fabs(from->rise))
            continue;
        at = find_headroom(section, floor, at + 1e-9, until);
        Foothold place = {at, nav_segment_height(floor, at), floor->rise, floor->face};
        if (at < until && place.y > lowest &&
            !nav_exceeds_step(section->margins,
                              fabs(place.y - from->y) - max_change(section, from, &place))) {
            *landing = place;
            range.to = at;
            is_found = true;
        }
    }
    return is_found;
}

static const NavFace *find_obstruction(const NavSection *section, const Foothold *from, const Foothold *to)
{
    double change = max_change(section, from, to), slope = change - section->limits->step;
    double knee = nav_min(from->y, to->y) + change + NAV_HEIGHT_EPSILON / 2;
    double head = nav_max(from->y, to->y) + section->limits->height - slope;
    NavInterval heights;
    for (const NavSegment *segment = section->segments; segment < section->end; segment++)
        if (nav_segment_heights(segment, from->at - section->epsilon, to->at + NAV_MIN_INTERVAL, &heights) &&
            heights.from < head && nav_exceeds_step(section->margins, heights.to - knee))
            return segment->face;
    return NULL;
}

/* Whether faces within a step of both sides leave no gap that is too wide. */
static bool is_filled(const NavSection *section, const Foothold *from, const Foothold *to)
{
    double change = max_change(section, from, to), gap = section->limits->max_gap, reached = from->at;
    double lowest = nav_max(from->y, to->y) - change, highest = nav_min(from->y, to->y) + change;
    NavInterval heights;
    for (double before = -INFINITY; before < reached && reached + gap < to->at;) {
        before = reached;
        for (const NavSegment *segment = section->segments; segment < section->end; segment++)
            if (segment->at[0] <= reached + gap && segment->at[1] > reached && segment->face->normal_y > 0 &&
                nav_segment_heights(segment, reached, to->at, &heights) &&
                !nav_exceeds_step(section->margins, nav_max(lowest - heights.from, heights.from - highest)))
                reached = segment->at[1];
    }
    return reached + gap >= to->at;
}

/* A trim halfway up a wall is no stair: steps with no room for a foot between them count as one. */
static bool is_cliff(const NavSection *section, const Foothold *from, const Foothold *landing)
{
    const NavAgentLimits *limits = section->limits;
    double end = landing->at + limits->tread - NAV_LIMIT_TOLERANCE;
    Foothold latest = *landing, next;
    if (fabs(landing->y - from->y) <= 2 * NAV_HEIGHT_EPSILON)
        return false;
    for (const NavSegment *floor = section->segments; floor < section->end; floor++) {
        double at = nav_max(floor->at[0], landing->at) + 1e-9;
        if (floor->face->kind != NAV_FACE_FLOOR || at >= end || at >= floor->at[1])
            continue;
        at = find_headroom(section, floor, at, nav_min(floor->at[1], end));
        next = (Foothold){at, nav_segment_height(floor, at), floor->rise, floor->face};
        double slope =
            (at - from->at) * nav_max(fabs(latest.rise), nav_max(fabs(next.rise), fabs(from->rise)));
        if (at < nav_min(floor->at[1], end) &&
            nav_exceeds_step(section->margins, fabs(next.y - from->y) - limits->step - slope) &&
            !nav_exceeds_step(section->margins,
                              fabs(next.y - latest.y) - max_change(section, &latest, &next)))
            return true;
    }
    return false;
}

/* A face that is in the way within `reach`, and so of any landing beyond that. */
static const NavFace *find_rising_slope(const NavSection *section, const Foothold *from, double reach)
{
    double slope = section->limits->max_stride * fabs(from->rise);
    NavInterval heights;
    for (const NavSegment *segment = section->segments; segment < section->end; segment++)
        if (nav_segment_heights(segment, from->at, from->at + reach, &heights) &&
            heights.from < from->y + section->limits->height - slope &&
            nav_exceeds_step(section->margins,
                             heights.to - from->y - section->limits->step - slope - NAV_HEIGHT_EPSILON))
            return segment->face;
    return NULL;
}

static NavCrossing cross_from(const NavSection *section, const Foothold *from, double reach,
                              Foothold *landing)
{
    const NavAgentLimits *limits = section->limits;
    NavInterval range = {from->at + section->epsilon, from->at + reach};
    if (!find_landing(section, from, range, -INFINITY, landing)) {
        return (NavCrossing){NAV_CROSSING_BLOCKED, find_rising_slope(section, from, reach), 0, 0};
    }
    /* The mesh stays on top of a gap even where its bottom is within a step. */
    Foothold beyond;
    if (landing->y < from->y - 2 * NAV_HEIGHT_EPSILON &&
        find_landing(section, from, (NavInterval){landing->at, from->at + limits->max_gap},
                     landing->y + 2 * NAV_HEIGHT_EPSILON + limits->max_gap * fabs(landing->rise), &beyond) &&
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
    for (const NavSegment *floor = section->segments; floor < section->end; floor++) {
        Foothold edge = {floor->at[1], floor->y[1], floor->rise, floor->face}, landing;
        double inside = edge.at - section->epsilon;
        if (floor->face->kind == NAV_FACE_FLOOR && edge.at < -section->epsilon &&
            edge.at >= -section->limits->max_gap && edge.y > 2 * NAV_HEIGHT_EPSILON &&
            edge.y < section->limits->height && find_headroom(section, floor, inside, edge.at) == inside &&
            cross_from(section, &edge, section->limits->max_gap, &landing).kind == NAV_CROSSING_OPEN &&
            landing.at > -section->epsilon)
            return true;
    }
    return false;
}

/* The next step up, if it leaves no room for a foot. */
static bool find_close_step(const NavSection *section, const Foothold *from, Foothold *next)
{
    double tread = section->limits->tread - NAV_LIMIT_TOLERANCE;
    return find_landing(section, from, (NavInterval){from->at, from->at + tread},
                        from->y + 2 * NAV_HEIGHT_EPSILON + tread * nav_max(from->rise, 0), next);
}

/* Slats or thin courses can make a wall of steps that is_cliff() passes a few at a time. Beyond the first
 * tread, such a run may rise no faster than 45°. */
static bool check_run_of_steps(NavBoundary *boundary, NavCandidate *candidate, double along,
                               NavSection *section, Foothold landing, NavCrossing *crossing)
{
    const NavAgentLimits *limits = boundary->limits;
    Foothold latest = landing, next;
    if (crossing->kind != NAV_CROSSING_OPEN || landing.y <= 2 * NAV_HEIGHT_EPSILON ||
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
    const Foothold start = {0, 0, candidate->rise, candidate->floor};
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
        *crossing = cross_from(&section, &start, is_last ? limits->max_stride : reach, &landing);
        if (is_last || crossing->face)
            return check_run_of_steps(boundary, candidate, along, &section, landing, crossing);
        reach = reach < limits->max_stride / 3 ? limits->max_stride / 2.5 : limits->max_stride;
        if (!nav_take_cross_section(boundary, candidate, along, reach + limits->tread, &section))
            return false;
    }
}
