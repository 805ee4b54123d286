/* Takes from each floor of a line the stretches that have something over them. */
#include "bake/profile.h"

#define MAX_DRIFT 1e6

typedef struct NavCut {
    double at[2];
    NavFootingEnd ends[2];
} NavCut;

static bool is_floor(const NavProfile *profile, uint32_t segment)
{
    return nav_profile_face(profile, segment)->upness >= profile->limits->least_upness;
}

static bool make_room(NavProfile *profile, size_t count)
{
    size_t padded = count + NAV_LANES;
    if (!nav_reserve(profile->pool, &profile->box_values, 4 * padded) ||
        !nav_reserve(profile->pool, &profile->floors, padded) ||
        !nav_reserve(profile->pool, &profile->found, padded) ||
        !nav_reserve(profile->pool, &profile->cuts, padded) ||
        !nav_reserve(profile->pool, &profile->order, padded))
        return false;
    float *values = profile->box_values.items;
    profile->boxes = (NavBoxes){values, values + padded, values + 2 * padded, values + 3 * padded, count};
    return true;
}

static void box_segments(NavProfile *profile)
{
    NavBoxes boxes = profile->boxes;
    const NavFace *faces = profile->slices->faces.items;
    double start = profile->start, least_upness = profile->limits->least_upness;
    uint32_t *floors = profile->floors.items;
    size_t floor_count = 0;
    int windings = 0;
    for (size_t i = 0; i < boxes.count; i++) {
        const NavSegment *segment = &profile->segments[i];
        const NavFace *face = &faces[segment->face];
        int is_walkable = face->upness >= least_upness;
        /* Floors are boxed so that they find one another where they coincide, but not where they only meet.
         */
        double margin = (1 - 2 * is_walkable) * NAV_TOUCHING;
        boxes.start[i] = (float)(segment->at[0] - margin - start);
        boxes.end[i] = (float)(segment->at[1] + margin - start);
        boxes.low[i] = (float)nav_min(segment->y[0], segment->y[1]);
        boxes.high[i] = (float)(nav_max(segment->y[0], segment->y[1]) + is_walkable * 2 * NAV_COINCIDENT);
        floors[floor_count] = (uint32_t)i;
        floor_count += is_walkable & (segment->at[1] - segment->at[0] > 2 * NAV_TOUCHING);
        windings |= face->winding;
    }
    profile->floors.count = floor_count;
    profile->has_solids = windings != 0;
}

/* Finds the stretch of `floor` over which another segment is in the agent's way. */
static bool find_cut(const NavProfile *profile, const NavFooting *floor, uint32_t index, NavCut *cut)
{
    const NavSegment *other = &profile->segments[index];
    bool other_is_floor = is_floor(profile, index);
    /* Of two floors that coincide, the earlier hides the later. */
    double low = other_is_floor && index < floor->segment ? -NAV_COINCIDENT : NAV_COINCIDENT;
    double high = profile->limits->height - NAV_LIMIT_GRACE;
    double above[2] = {other->y[0] - nav_footing_height(profile, floor, other->at[0]),
                       other->y[1] - nav_footing_height(profile, floor, other->at[1])};
    if (nav_max(above[0], above[1]) <= low || nav_min(above[0], above[1]) >= high)
        return false;
    for (uint32_t end = 0; end < 2; end++) {
        double level = nav_clamp(above[end], low, high);
        cut->at[end] = other->at[end];
        cut->ends[end] = (NavFootingEnd){index, end};
        if (level != above[end]) {
            cut->at[end] = nav_lerp(other->at[0], other->at[1], (level - above[0]) / (above[1] - above[0]));
            cut->ends[end].cause = NAV_PLANES_MEET;
        }
    }
    /* A wall has no width, but must leave a gap. */
    if (!other_is_floor) {
        cut->at[0] -= 2 * NAV_TOUCHING;
        cut->at[1] += 2 * NAV_TOUCHING;
    }
    return cut->at[0] < floor->at[1] && cut->at[1] > floor->at[0];
}

static size_t find_cuts(NavProfile *profile, const NavFooting *floor)
{
    double first = nav_footing_height(profile, floor, floor->at[0]);
    double last = nav_footing_height(profile, floor, floor->at[1]);
    size_t found =
        nav_profile_find(profile, floor->at[0], floor->at[1], nav_min(first, last) + NAV_COINCIDENT,
                         nav_max(first, last) + profile->limits->height);
    uint32_t count = 0;
    for (size_t i = 0; i < found; i++) {
        uint32_t other = profile->found.items[i];
        NavCut *cut = &profile->cuts.items[count];
        if (other != floor->segment && find_cut(profile, floor, other, cut)) {
            profile->order.items[count] = (NavSortKey){cut->at[0], count};
            count++;
        }
    }
    if (count > 1)
        nav_sort_keys(profile->order.items, count);
    return count;
}

static bool add_footings(NavProfile *profile, uint32_t index)
{
    const NavSegment *segment = &profile->segments[index];
    NavFooting rest = {
        .at = {nav_max(segment->at[0], profile->start), nav_min(segment->at[1], profile->end)},
        .rise = (segment->y[1] - segment->y[0]) / (segment->at[1] - segment->at[0]),
        .segment = index,
        .ends = {{index, 0}, {index, 1}},
        .previous = NAV_NO_FOOTING,
        .next = NAV_NO_FOOTING,
        .area = nav_profile_face(profile, index)->area,
        .is_out_of_bounds = profile->limits->has_bounds,
    };
    size_t cuts = find_cuts(profile, &rest);
    if (!nav_reserve_more(profile->pool, &profile->footings, cuts + 1))
        return false;
    for (size_t i = 0; i < cuts; i++) {
        const NavCut *cut = &profile->cuts.items[profile->order.items[i].index];
        if (cut->at[0] > rest.at[0] + 2 * NAV_TOUCHING) {
            NavFooting *before = &profile->footings.items[profile->footings.count++];
            *before = rest;
            before->at[1] = cut->at[0];
            before->ends[1] = cut->ends[0];
        }
        if (cut->at[1] > rest.at[0]) {
            rest.at[0] = cut->at[1];
            rest.ends[0] = cut->ends[1];
        }
    }
    if (rest.at[1] > rest.at[0] + 2 * NAV_TOUCHING)
        profile->footings.items[profile->footings.count++] = rest;
    return true;
}

bool nav_profile_find_footings(NavProfile *profile, int axis, int32_t line)
{
    const NavSlices *slices = profile->slices;
    NavLine range = slices->lines.items[axis * slices->side + line];
    profile->axis = axis;
    profile->segments = slices->segments.items + range.first;
    profile->start = slices->first_node[axis] - (NAV_MAX_BRIDGE + 1);
    profile->end = slices->first_node[axis] + slices->side + NAV_MAX_BRIDGE;
    profile->footings.count = 0;
    size_t real = range.count;
    while (real > 0 && nav_profile_face(profile, (uint32_t)real - 1)->role != NAV_ROLE_GROUND)
        real--;
    profile->volume_count = range.count - real;
    if (!make_room(profile, real))
        return false;
    box_segments(profile);
    for (size_t i = 0; i < profile->floors.count; i++)
        if (!add_footings(profile, profile->floors.items[i]))
            return false;
    return profile->volume_count == 0 || nav_profile_apply_volumes(profile);
}

static NavVec3 normal_of(const NavFace *face)
{
    return nav_cross(nav_subtract(face->corners[1], face->corners[0]),
                     nav_subtract(face->corners[2], face->corners[0]));
}

double nav_footing_drift(const NavProfile *profile, const NavFooting *footing, int end)
{
    NavFootingEnd cause = footing->ends[end];
    const NavFace *face = nav_profile_face(profile, cause.segment);
    NavVec3 direction;
    if (cause.cause == NAV_PLANES_MEET) {
        direction = nav_cross(normal_of(face), normal_of(nav_profile_face(profile, footing->segment)));
    } else {
        int opposite = profile->segments[cause.segment].edges[cause.cause];
        direction = nav_subtract(face->corners[(opposite + 1) % 3], face->corners[(opposite + 2) % 3]);
    }
    double along = nav_along(direction, profile->axis), across = nav_across(direction, profile->axis);
    return fabs(along) < MAX_DRIFT * fabs(across) ? along / across : MAX_DRIFT;
}
