/* Fits straight segment links to a stretch of crossings, and splits it wherever a segment link would leave
 * the mesh or hit something. */
#include "bake/links/generator.h"

/* In radii: how far a segment link may run from the crossings that it stands for. */
#define MAX_DEVIATION 1.0
/* In radii: how much more than the least that is worth a crossing a segment link must save somewhere. Else
 * stubs would come and go where walking is nearly as short, as it is toward the foot of stairs. */
#define MIN_SAVING 3.0
/* In radii: between sweeps along stairs, where a lane says nothing of the tread beside its own. */
#define STAIR_SPACING 0.125

/* Of the segment link between two places in the stretch. */
typedef bool (*SegmentLinkTest)(NavLinkGenerator *generator, size_t first, size_t last);

static const NavCrossing *crossing_at(const NavLinkGenerator *generator, size_t place)
{
    return &generator->crossings.items[generator->stretch.items[place]];
}

/* A vault's has the highest apex of its crossings. */
static NavSegmentLink segment_link_between(const NavLinkGenerator *generator, size_t first, size_t last)
{
    const NavCrossing *a = crossing_at(generator, first), *b = crossing_at(generator, last);
    NavArc arc = a->arc;
    for (size_t i = first + 1; arc.is_vault && i <= last; i++)
        arc.apex = nav_max(arc.apex, crossing_at(generator, i)->arc.apex);
    return (NavSegmentLink){{a->start.position, b->start.position},
                            {a->end.position, b->end.position},
                            a->directions,
                            .arc = arc};
}

/* Whether the crossings were swept so close together, and so alike, that nothing can lie between them. */
static bool is_dense(const NavLinkGenerator *generator, size_t first, size_t last)
{
    for (size_t i = first; i < last; i++) {
        NavSegmentLink part = segment_link_between(generator, i, i + 1);
        if (nav_segment_link_width(&part) > 1.05 * NAV_LANE_SPACING * generator->rules->settings.radius ||
            !nav_is_same_arc(crossing_at(generator, first)->arc, crossing_at(generator, i + 1)->arc,
                             NAV_HEIGHT_EPSILON))
            return false;
    }
    return true;
}

static bool is_clear(NavLinkGenerator *generator, const NavSegmentLink *segment_link, NavPoint start,
                     NavPoint end, double spacing)
{
    int32_t steps = nav_ceil(nav_segment_link_width(segment_link) / nav_radii(generator, spacing));
    /* A vault's two sides may have been swept with a lower apex. */
    int32_t skipped = !segment_link->arc.is_vault;
    steps = nav_max_int(steps, 1);
    for (int32_t i = skipped; i <= steps - skipped; i++) {
        /* As a path does, take the heights from the mesh. */
        nav_step_toward(generator, &start, nav_segment_link_start(segment_link, (double)i / steps));
        nav_step_toward(generator, &end, nav_segment_link_end(segment_link, (double)i / steps));
        if (!nav_is_trajectory_clear(generator, start.position, end.position, segment_link->arc) ||
            (segment_link->arc.steps_off &&
             !nav_is_trajectory_clear(generator, start.position, end.position,
                                      nav_arc_with_apex(segment_link->arc, 0))))
            return false;
    }
    return true;
}

static bool is_safe(NavLinkGenerator *generator, size_t first, size_t last)
{
    const NavCrossing *from = crossing_at(generator, first);
    NavSegmentLink segment_link = segment_link_between(generator, first, last);
    double deviation = 0;
    for (size_t i = first + 1; i < last; i++)
        deviation = nav_max(deviation, nav_segment_link_deviation(&segment_link,
                                                                  crossing_at(generator, i)->start.position,
                                                                  crossing_at(generator, i)->end.position));
    if (deviation > nav_radii(generator, MAX_DEVIATION))
        return false;
    NavGroundFit near = nav_fit_line_to_ground(generator->query, from->start, segment_link.start[1]);
    NavGroundFit far =
        near ? nav_fit_line_to_ground(generator->query, from->end, segment_link.end[1]) : NAV_FIT_NONE;
    if (far == NAV_FIT_NONE)
        return false;
    if (near == NAV_FIT_STAIRS || far == NAV_FIT_STAIRS)
        return is_clear(generator, &segment_link, from->start, from->end, STAIR_SPACING);
    return (deviation <= nav_radii(generator, NAV_SAME_CROSSING) && is_dense(generator, first, last)) ||
           is_clear(generator, &segment_link, from->start, from->end, NAV_LANE_SPACING);
}

static bool saves_little(NavLinkGenerator *generator, size_t first, size_t last)
{
    for (size_t i = first; i <= last; i++)
        if (!nav_is_short_walk(generator, crossing_at(generator, i)->start, crossing_at(generator, i)->end,
                               nav_radii(generator, MIN_SAVING)))
            return false;
    return true;
}

/* A verdict depends only on the crossings, so it lasts through a drag of the limits. */
static bool test_cached(NavLinkGenerator *generator, SegmentLinkTest test, size_t first, size_t last)
{
    static const bool verdicts[] = {false, true};
    uint64_t key = nav_hash(1, test == is_safe ? 2 : 3);
    for (size_t i = first; i <= last; i++)
        key = nav_hash(key, crossing_at(generator, i)->attempt);
    const bool *verdict = nav_map_get(&generator->cache->verdicts, key);
    if (!verdict) {
        verdict = &verdicts[test(generator, first, last)];
        generator->has_failed |=
            !nav_map_set(&generator->cache->pool, &generator->cache->verdicts, key, (void *)verdict);
    }
    return *verdict;
}

static bool fits(NavLinkGenerator *generator, size_t first, size_t last)
{
    return first == last || test_cached(generator, is_safe, first, last);
}

/* The farthest crossing that one segment link can reach, by bisection. */
static size_t reach_from(NavLinkGenerator *generator, size_t first)
{
    size_t good = first, bad = generator->stretch.count - 1;
    if (fits(generator, first, bad))
        return bad;
    while (good + 1 < bad) {
        size_t middle = (good + bad) / 2;
        *(fits(generator, first, middle) ? &good : &bad) = middle;
    }
    return good;
}

static double distance_from(const NavSegmentLink *segment_link, const NavCrossing *crossing)
{
    return nav_segment_link_distance(segment_link, crossing->start.position, crossing->end.position);
}

/* A segment link can reach a little past a bend, such as the top of a ramp, but would then be askew all
 * along. The bend is the crossing farthest from a chord that reaches well past it. */
static size_t back_to_bend(NavLinkGenerator *generator, size_t first, size_t last)
{
    size_t end = generator->stretch.count - 1, bend = last;
    if (last == first || last == end)
        return last;
    NavSegmentLink chord =
        segment_link_between(generator, first, last - first < end - last ? 2 * last - first : end);
    double most = distance_from(&chord, crossing_at(generator, last));
    for (size_t i = last - 1; i > first; i--) {
        double distance = distance_from(&chord, crossing_at(generator, i));
        if (distance > most + nav_radii(generator, NAV_SAME_CROSSING)) {
            most = distance;
            bend = i;
        }
    }
    return fits(generator, first, bend) ? bend : last;
}

static void fit_stretch(NavLinkGenerator *generator)
{
    bool is_covered = false;
    for (size_t first = 0; first < generator->stretch.count;) {
        size_t last = back_to_bend(generator, first, reach_from(generator, first));
        if (last > first || !is_covered) {
            NavSegmentLink segment_link = segment_link_between(generator, first, last);
            segment_link.saves_little = test_cached(generator, saves_little, first, last);
            generator->has_failed |= !nav_push(&generator->pool, &generator->segment_links, segment_link);
        }
        is_covered = last > first;
        first = is_covered ? last : first + 1;
    }
}

void nav_fit_segment_links(NavLinkGenerator *generator)
{
    generator->has_failed |= !nav_reserve(&generator->pool, &generator->stretch, generator->crossings.count);
    for (uint32_t first = 0; first < generator->crossings.count && !generator->has_failed; first++) {
        if (generator->crossings.items[first].follows)
            continue;
        generator->stretch.count = 0;
        uint32_t index = first;
        do {
            generator->stretch.items[generator->stretch.count++] = index;
            index = generator->crossings.items[index].next;
        } while (index);
        fit_stretch(generator);
    }
}
