/* Takes from each floor of a line the stretches that have something over them. */
#include "bake/profile.h"

#define MAX_DRIFT 1e6

/* Floors look for what is over them this many at a time. */
enum {
    BATCH = 64
};

typedef struct NavCut {
    double at[2];
    NavFootingEnd ends[2];
} NavCut;

/* Notes how near a slanting segment comes to the agent's head, over the floor. If it passes through, any
 * other height would move the cut. */
static void note_headroom(const NavProfile *profile, const NavFooting *floor, const NavSegment *other,
                          const double above[2], double head)
{
    const NavSegment section = {.at = {other->at[0], other->at[1]}, .y = {above[0], above[1]}};
    double low, high;
    if (nav_segment_heights(&section, floor->at[0] - 4 * NAV_TOUCHING, floor->at[1] + 4 * NAV_TOUCHING, &low,
                            &high))
        nav_margin_note(&profile->margins->height, nav_clamp(head, low, high) - head);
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
static inline bool find_cut(const NavProfile *profile, const NavFooting *floor, uint32_t index, NavCut *cut)
{
    /* Of two floors that coincide, the earlier hides the later. */
    static const double lows[2] = {NAV_COINCIDENT, -NAV_COINCIDENT};
    /* A wall has no width, but must leave a gap. */
    static const double gaps[2] = {2 * NAV_TOUCHING, 0};
    const NavSegment *other = &profile->segments[index];
    bool is_floor = index < profile->floor_count;
    double low = lows[is_floor & (other->face < profile->segments[floor->segment].face)];
    double head = profile->limits->height - NAV_LIMIT_GRACE;
    double above[2] = {other->y[0] - nav_footing_height(profile, floor, other->at[0]),
                       other->y[1] - nav_footing_height(profile, floor, other->at[1])};
    double lowest = nav_min(above[0], above[1]), highest = nav_max(above[0], above[1]);
    *cut = (NavCut){{other->at[0] - gaps[is_floor], other->at[1] + gaps[is_floor]}, {{index, 0}, {index, 1}}};
    if (other->at[1] - other->at[0] <= NAV_TOUCHING) {
        nav_margin_note(&profile->margins->height, lowest - head);
    } else {
        cut_by_slope(other, above, low, head, cut);
        if (highest > head - profile->margins->height)
            note_headroom(profile, floor, other, above, head);
    }
    cut->at[0] = nav_max(cut->at[0], floor->at[0]);
    return (highest > low) & (lowest < head) & (cut->at[0] < floor->at[1]) & (cut->at[1] > floor->at[0]);
}

static size_t find_cuts(NavProfile *profile, const NavFooting *floor, const uint64_t *touching)
{
    NavCut *cuts = profile->cuts.items;
    NavSortKey *order = profile->order.items;
    uint32_t count = 0;
    for (uint32_t first = 0; first < profile->boxes.count; first += 64) {
        for (uint64_t word = *touching++; word; word &= word - 1) {
            bool is_cut = find_cut(profile, floor, first + nav_lowest_bit(word), &cuts[count]);
            order[count] = (NavSortKey){cuts[count].at[0], count};
            count += is_cut;
        }
    }
    nav_sort_few_keys(order, count);
    return count;
}

static inline void start_footing(const NavProfile *profile, uint32_t index, NavFooting *footing)
{
    const NavSegment *segment = &profile->segments[index];
    *footing = (NavFooting){
        .at = {nav_max(segment->at[0], profile->start), nav_min(segment->at[1], profile->end)},
        .rise = (segment->y[1] - segment->y[0]) / (segment->at[1] - segment->at[0]),
        .segment = index,
        .ends = {{index, 0}, {index, 1}},
        .previous = NAV_NO_FOOTING,
        .next = NAV_NO_FOOTING,
        .area = segment->area,
        .is_flat = segment->is_flat,
        .is_out_of_bounds = profile->limits->has_bounds,
    };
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

static bool cut_last_footing(NavProfile *profile, const uint64_t *touching)
{
    size_t cuts = find_cuts(profile, &profile->footings.items[profile->footings.count], touching);
    if (cuts > 0) {
        /* Counting it keeps it if the list moves. */
        profile->footings.count++;
        if (!nav_reserve_more(profile->pool, &profile->footings, cuts + BATCH))
            return false;
        NavFooting *rest = apply_cuts(profile, &profile->footings.items[profile->footings.count - 1], cuts);
        profile->footings.count = (size_t)(rest - profile->footings.items);
    }
    return true;
}

/* There must be room for one. */
static inline bool add_footings(NavProfile *profile, uint32_t index, uint64_t *touching, size_t word_count)
{
    if (profile->segments[index].at[1] - profile->segments[index].at[0] <= 2 * NAV_TOUCHING)
        return true;
    start_footing(profile, index, &profile->footings.items[profile->footings.count]);
    touching[index / 64] &= ~(UINT64_C(1) << index % 64);
    uint64_t any = touching[0];
    for (size_t word = 1; word < word_count; word++)
        any |= touching[word];
    if (any && !cut_last_footing(profile, touching))
        return false;
    const NavFooting *last = &profile->footings.items[profile->footings.count];
    profile->footings.count += last->at[1] > last->at[0] + 2 * NAV_TOUCHING;
    return true;
}

static bool add_batch(NavProfile *profile, uint32_t first, uint32_t count)
{
    NavBox headrooms[BATCH];
    double height = profile->limits->height + NAV_WIDEST_MARGIN;
    uint32_t boxed = 0;
    do {
        const NavSegment *floor = &profile->segments[first + boxed];
        headrooms[boxed] =
            (NavBox){(float)(floor->at[0] - profile->start), (float)(floor->at[1] - profile->start),
                     (float)(nav_min(floor->y[0], floor->y[1]) + NAV_COINCIDENT),
                     (float)(nav_max(floor->y[0], floor->y[1]) + height)};
    } while (++boxed < count);
    profile->kernels->mark_touching(&profile->boxes, headrooms, count, profile->touching.items);
    if (!nav_reserve_more(profile->pool, &profile->footings, BATCH))
        return false;
    size_t word_count = nav_word_count(&profile->boxes);
    for (uint32_t i = 0; i < count; i++)
        if (!add_footings(profile, first + i, profile->touching.items + i * word_count, word_count))
            return false;
    return true;
}

bool nav_profile_find_footings(NavProfile *profile)
{
    size_t count = profile->boxes.count;
    profile->footings.count = 0;
    if (!nav_reserve(profile->pool, &profile->touching, BATCH * (count / 64 + 1)) ||
        !nav_reserve(profile->pool, &profile->cuts, count) ||
        !nav_reserve(profile->pool, &profile->order, count))
        return false;
    for (uint32_t first = 0; first < profile->floor_count; first += BATCH)
        if (!add_batch(profile, first, (uint32_t)nav_min_int(BATCH, (int32_t)(profile->floor_count - first))))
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
