/* Cuts out of each segment link the crossings that a wider one duplicates, or that a manual link replaces. */
#include "bake/links/segment-link.h"

/* In radii: how far to each side of itself a segment link counts, and the narrowest that a remnant may be. */
#define SIDE_MARGIN 1.0
#define MIN_REMNANT 2.0
/* In radii. Two islands on one level are farther apart than the first, so no way between islands is lost. */
#define SAME_END 1.9
#define REPLACED_END 3.0
/* The cosine of the widest angle between segment links that run the same way. */
#define SAME_HEADING 0.75

typedef struct Trimmer {
    NavPool *pool;
    const NavSettings *settings;
    NavSegmentLinkArray *kept;
} Trimmer;

/* Two segment links that run the same way, and how far to the side the middles of their outer crossings are.
 */
typedef struct Pair {
    const NavSegmentLink *segment_link;
    NavSegmentLink cutter;
    double sides[2], cutter_sides[2];
} Pair;

static NavVec3 run_of(const NavSegmentLink *segment_link)
{
    NavVec3 run =
        nav_subtract(nav_segment_link_end(segment_link, 0.5), nav_segment_link_start(segment_link, 0.5));
    return (NavVec3){run.x, 0, run.z};
}

static void measure_sides(const NavSegmentLink *segment_link, NavVec3 origin, NavVec3 run, double sides[2])
{
    for (int k = 0; k < 2; k++)
        sides[k] =
            nav_cross(run, nav_subtract(nav_mix(segment_link->start[k], segment_link->end[k], 0.5), origin))
                .y /
            nav_length(run.x, run.z);
}

static bool make_pair(const Trimmer *trimmer, const NavSegmentLink *segment_link,
                      const NavSegmentLink *cutter, Pair *pair)
{
    NavVec3 own = run_of(segment_link), run = run_of(cutter);
    bool is_upright = nav_length(run.x, run.z) < trimmer->settings->radius;
    double agreement = is_upright ? cutter->start[0].y - cutter->end[0].y : nav_dot(own, run);
    if (!is_upright && fabs(agreement) < SAME_HEADING * sqrt(nav_dot(own, own) * nav_dot(run, run)))
        return false;
    pair->segment_link = segment_link;
    pair->cutter = agreement < 0 ? nav_segment_link_reversed(cutter) : *cutter;
    measure_sides(segment_link, segment_link->start[0], is_upright ? own : run, pair->sides);
    measure_sides(cutter, segment_link->start[0], is_upright ? own : run, pair->cutter_sides);
    return (pair->cutter.directions & segment_link->directions) != 0;
}

static double t_at(const double sides[2], double side)
{
    return sides[0] == sides[1] ? 0.5 : nav_clamp((side - sides[0]) / (sides[1] - sides[0]), 0, 1);
}

static bool is_near(NavVec3 a, NavVec3 b, double in_plan, double in_height)
{
    return nav_plan_distance(a, b) <= in_plan && fabs(a.y - b.y) <= in_height;
}

static bool ends_agree(const Pair *pair, double t, double in_plan, double in_height)
{
    double theirs = t_at(pair->cutter_sides, nav_lerp(pair->sides[0], pair->sides[1], t));
    return is_near(nav_segment_link_start(pair->segment_link, t),
                   nav_segment_link_start(&pair->cutter, theirs), in_plan, in_height) &&
           is_near(nav_segment_link_end(pair->segment_link, t), nav_segment_link_end(&pair->cutter, theirs),
                   in_plan, in_height);
}

/* The range of t over which the cutter runs along the segment link. */
static bool find_overlap(const Trimmer *trimmer, const Pair *pair, double t_range[2])
{
    const NavSettings *settings = trimmer->settings;
    double low = nav_min(pair->cutter_sides[0], pair->cutter_sides[1]) - SIDE_MARGIN * settings->radius;
    double high = nav_max(pair->cutter_sides[0], pair->cutter_sides[1]) + SIDE_MARGIN * settings->radius;
    if (nav_max(pair->sides[0], pair->sides[1]) < low || nav_min(pair->sides[0], pair->sides[1]) > high)
        return false;
    t_range[0] = nav_min(t_at(pair->sides, low), t_at(pair->sides, high));
    t_range[1] = nav_max(t_at(pair->sides, low), t_at(pair->sides, high));
    /* A designer's copy of a link has level, square ends, so only its middle is true to the original. */
    if (pair->cutter.is_manual)
        return ends_agree(pair, t_at(pair->sides, (low + high) / 2), REPLACED_END * settings->radius,
                          settings->height / 2);
    double step = nav_min(settings->step_height, settings->height / 2) + NAV_SAME_CROSSING * settings->radius;
    return ends_agree(pair, t_range[0], SAME_END * settings->radius, step) &&
           ends_agree(pair, t_range[1], SAME_END * settings->radius, step);
}

static bool keep_remnant(Trimmer *trimmer, const NavSegmentLink *whole, uint8_t directions, double from,
                         double to)
{
    NavSegmentLink part = {{nav_segment_link_start(whole, from), nav_segment_link_start(whole, to)},
                           {nav_segment_link_end(whole, from), nav_segment_link_end(whole, to)},
                           directions,
                           .arc = whole->arc};
    return nav_segment_link_width(&part) < MIN_REMNANT * trimmer->settings->radius ||
           nav_push(trimmer->pool, trimmer->kept, part);
}

/* The piece keeps only the directions that the cutter lacks. Its remnants in the other directions are
 * added. */
static bool cut_piece(Trimmer *trimmer, size_t index, const NavSegmentLink *cutter)
{
    NavSegmentLink piece = trimmer->kept->items[index];
    Pair pair;
    double t_range[2];
    if (!make_pair(trimmer, &piece, cutter, &pair) || !find_overlap(trimmer, &pair, t_range))
        return true;
    uint8_t directions = piece.directions & pair.cutter.directions;
    trimmer->kept->items[index].directions ^= directions;
    return keep_remnant(trimmer, &piece, directions, 0, t_range[0]) &&
           keep_remnant(trimmer, &piece, directions, t_range[1], 1);
}

/* Cuts the pieces from `first` on by the nearby segment links, either the manual or the generated ones. */
static bool cut_by_nearby(Trimmer *trimmer, const NavNeighbourhood *near, size_t index, size_t first,
                          bool by_manual)
{
    for (uint32_t k = near->firsts[index]; k; k = near->entries.items[k - 1].next) {
        const NavSegmentLink *cutter = &near->segment_links[near->entries.items[k - 1].segment_link];
        if (cutter->is_manual != by_manual ||
            !(by_manual || nav_segment_link_outranks(cutter, &near->segment_links[index])))
            continue;
        for (size_t piece = first, end = trimmer->kept->count; piece < end; piece++)
            if (trimmer->kept->items[piece].directions && !cut_piece(trimmer, piece, cutter))
                return false;
    }
    return true;
}

bool nav_trim_segment_links(NavPool *pool, const NavSettings *settings, const NavNeighbourhood *near,
                            NavSegmentLinkArray *kept)
{
    Trimmer trimmer = {pool, settings, kept};
    for (size_t i = near->first; i < near->end; i++) {
        size_t first = kept->count;
        if (!near->segment_links[i].directions)
            continue;
        /* Manual links come last, so that they meet the very pieces that the designer saw. */
        if (!nav_push(pool, kept, near->segment_links[i]) ||
            !cut_by_nearby(&trimmer, near, i, first, false) || !cut_by_nearby(&trimmer, near, i, first, true))
            return false;
    }
    return true;
}
