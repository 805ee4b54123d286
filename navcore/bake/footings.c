/* Takes from each floor of a line the stretches that have something over them. */
#include "bake/profile.h"

#define MAX_DRIFT 1e6

typedef struct NavCut {
    double at[2];
    NavFootingEnd ends[2];
} NavCut;

/* What each cut of a footing needs to know of it. */
typedef struct Floor {
    double at[2];
    double from, y, rise; /* its height is y + (at - from) * rise */
    double head;          /* above it */
    uint32_t face;
} Floor;

/* Notes how near a slanting segment comes to the agent's head, over the floor. If it passes through, any
 * other height would move the cut. */
static void note_headroom(const NavProfile *profile, const Floor *floor, const NavSegment *other,
                          const double above[2])
{
    const NavSegment section = {.at = {other->at[0], other->at[1]}, .y = {above[0], above[1]}};
    double low, high;
    if (nav_segment_heights(&section, floor->at[0] - 4 * NAV_TOUCHING, floor->at[1] + 4 * NAV_TOUCHING, &low,
                            &high))
        nav_margin_note(&profile->margins->height, nav_clamp(floor->head, low, high) - floor->head);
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
static inline bool find_cut(const NavProfile *profile, const Floor *floor, uint32_t index, NavCut *cut)
{
    const NavSegment *other = &profile->segments[index];
    double above[2];
    for (int end = 0; end < 2; end++)
        above[end] = other->y[end] - (floor->y + (other->at[end] - floor->from) * floor->rise);
    double lowest = nav_min(above[0], above[1]), highest = nav_max(above[0], above[1]);
    /* A wall has no width, but must leave a gap. */
    double low = NAV_COINCIDENT, gap = 2 * NAV_TOUCHING;
    if (index < profile->floor_count) {
        /* Of two floors that coincide, the earlier hides the later. */
        low = other->face < floor->face ? -NAV_COINCIDENT : NAV_COINCIDENT;
        gap = 0;
    }
    if (highest <= low)
        return false;
    *cut = (NavCut){{other->at[0] - gap, other->at[1] + gap}, {{index, 0}, {index, 1}}};
    if (other->at[1] - other->at[0] <= NAV_TOUCHING) {
        nav_margin_note(&profile->margins->height, lowest - floor->head);
    } else {
        if (lowest < low || highest > floor->head)
            cut_by_slope(other, above, low, floor->head, cut);
        if (highest > floor->head - profile->margins->height)
            note_headroom(profile, floor, other, above);
    }
    cut->at[0] = nav_max(cut->at[0], floor->at[0]);
    return (lowest < floor->head) & (cut->at[0] < floor->at[1]) & (cut->at[1] > floor->at[0]);
}

static size_t find_cuts(NavProfile *profile, const NavFooting *footing, uint32_t query)
{
    const NavSegment *own = &profile->segments[footing->segment];
    const Floor floor = {{footing->at[0], footing->at[1]},          own->at[0], own->y[0], footing->rise,
                         profile->limits->height - NAV_LIMIT_GRACE, own->face};
    NavCut *cuts = profile->cuts.items;
    NavSortKey *order = profile->order.items;
    uint32_t count = 0;
    for (uint32_t first = 0; first < profile->boxes.count; first += 32) {
        for (uint32_t word = profile->touching.items[first / 32][query]; word; word &= word - 1) {
            if (!find_cut(profile, &floor, first + nav_lowest_bit(word), &cuts[count]))
                continue;
            order[count] = (NavSortKey){cuts[count].at[0], count};
            count++;
        }
    }
    nav_sort_few_keys(order, count);
    return count;
}

static inline void start_footing(const NavSegment *floor, uint32_t index, bool has_bounds,
                                 NavFooting *footing)
{
    footing->rise = (floor->y[1] - floor->y[0]) / (floor->at[1] - floor->at[0]);
    footing->segment = index;
    footing->ends[0] = (NavFootingEnd){index, 0};
    footing->ends[1] = (NavFootingEnd){index, 1};
    footing->previous = footing->next = NAV_NO_FOOTING;
    footing->area = floor->area;
    footing->is_flat = floor->is_flat;
    footing->is_out_of_bounds = has_bounds;
    footing->steps_on = footing->is_stepped_over = footing->is_under_cliff = false;
}

/* Takes the cuts out of the footing that has been started at the end of the list. */
static inline NavFooting *apply_cuts(NavProfile *profile, NavFooting *rest, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const NavCut *cut = &profile->cuts.items[profile->order.items[i].index];
        if (cut->at[0] > rest->at[0] + 2 * NAV_TOUCHING) {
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

/* Returns the last of the footings that are left of `footing`, which is at the end of the list. NULL when
 * memory runs out. */
static NavFooting *cut_footing(NavProfile *profile, const NavFooting *footing, uint32_t query)
{
    size_t cuts = find_cuts(profile, footing, query), index = (size_t)(footing - profile->footings.items);
    profile->footings.count = index + 1;
    if (!nav_reserve_more(profile->pool, &profile->footings, cuts + NAV_BATCH_SIZE))
        return NULL;
    return apply_cuts(profile, &profile->footings.items[index], cuts);
}

static bool add_batch(NavProfile *profile, uint32_t first, uint32_t count)
{
    if (!nav_reserve_more(profile->pool, &profile->footings, NAV_BATCH_SIZE))
        return false;
    NavBatch batch = {first, count, (float)(profile->limits->height + NAV_WIDEST_MARGIN)};
    uint64_t touched = profile->kernels->mark_touching(&profile->boxes, batch, profile->touching.items);
    NavFooting *footing = &profile->footings.items[profile->footings.count];
    const NavSegment *floor = &profile->segments[first];
    double start = profile->start, end = profile->end;
    bool has_bounds = profile->limits->has_bounds;
    for (uint32_t index = first; index < first + count; index++, floor++, touched >>= 1) {
        footing->at[0] = nav_max(floor->at[0], start);
        footing->at[1] = nav_min(floor->at[1], end);
        if (footing->at[1] <= footing->at[0] + 2 * NAV_TOUCHING)
            continue;
        start_footing(floor, index, has_bounds, footing);
        if (touched & 1) {
            footing = cut_footing(profile, footing, index - first);
            if (!footing)
                return false;
            footing += footing->at[1] > footing->at[0] + 2 * NAV_TOUCHING;
        } else {
            footing++;
        }
    }
    profile->footings.count = (size_t)(footing - profile->footings.items);
    return true;
}

bool nav_profile_find_footings(NavProfile *profile)
{
    size_t count = profile->boxes.count;
    profile->footings.count = 0;
    if (!nav_reserve(profile->pool, &profile->touching, nav_word_count(&profile->boxes)) ||
        !nav_reserve(profile->pool, &profile->cuts, count) ||
        !nav_reserve(profile->pool, &profile->order, count))
        return false;
    for (uint32_t first = 0; first < profile->floor_count; first += NAV_BATCH_SIZE)
        if (!add_batch(profile, first,
                       (uint32_t)nav_min_int(NAV_BATCH_SIZE, (int32_t)(profile->floor_count - first))))
            return false;
    return profile->volume_count == 0 || nav_profile_apply_volumes(profile);
}

double nav_footing_drift(const NavProfile *profile, const NavFooting *footing, int end)
{
    NavFootingEnd cause = footing->ends[end];
    const NavFace *face = nav_profile_face(profile, cause.segment);
    NavVec3 direction;
    if (cause.cause == NAV_PLANES_MEET) {
        direction =
            nav_cross(nav_face_normal(face), nav_face_normal(nav_profile_face(profile, footing->segment)));
    } else {
        int edge = profile->segments[cause.segment].edges[cause.cause];
        direction = nav_subtract(face->corners[edge], face->corners[nav_next_corner(edge)]);
    }
    double along = nav_along(direction, profile->axis), across = nav_across(direction, profile->axis);
    return fabs(along) < MAX_DRIFT * fabs(across) ? along / across : MAX_DRIFT;
}
