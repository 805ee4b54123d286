/* Fits straight ribbons to a stretch of crossings, and splits it wherever a ribbon would leave the mesh or
 * hit something. */
#include "bake/links/generator.h"

/* In radii: how far a ribbon may run from the crossings that it stands for. */
#define MAX_DEVIATION 1.0
/* A fraction of the agent's height: how far a ribbon's ends may be over or under the mesh. */
#define MAX_HOVER 0.04

static const NavCrossing *crossing_at(const NavLinkGenerator *generator, size_t place)
{
    return &generator->crossings.items[generator->stretch.items[place]];
}

static NavRibbon ribbon_between(const NavCrossing *a, const NavCrossing *b)
{
    return (NavRibbon){{a->start.position, b->start.position},
                       {a->end.position, b->end.position},
                       a->directions,
                       a->arc,
                       false};
}

static bool stays_on_mesh(NavLinkGenerator *generator, NavPoint from, NavVec3 to, int32_t steps)
{
    NavPoint point = from;
    for (int32_t i = 1; i <= steps; i++) {
        NavVec3 wanted = nav_mix(from.position, to, (double)i / steps);
        if (nav_query_raycast(generator->query, point, wanted, &point, NULL) ||
            fabs(point.position.y - wanted.y) > MAX_HOVER * generator->rules->settings.height)
            return false;
    }
    return true;
}

/* Whether the crossings were swept so close together that nothing can lie between them. */
static bool is_dense(const NavLinkGenerator *generator, size_t first, size_t last)
{
    for (size_t i = first; i < last; i++) {
        NavRibbon part = ribbon_between(crossing_at(generator, i), crossing_at(generator, i + 1));
        if (nav_ribbon_width(&part) > 1.05 * NAV_LANE_SPACING * generator->rules->settings.radius)
            return false;
    }
    return true;
}

static bool is_safe(NavLinkGenerator *generator, const NavRibbon *ribbon, size_t first, bool is_swept)
{
    int32_t steps =
        nav_ceil(nav_ribbon_width(ribbon) / (NAV_LANE_SPACING * generator->rules->settings.radius));
    if (!stays_on_mesh(generator, crossing_at(generator, first)->start, ribbon->start[1], 2 * steps) ||
        !stays_on_mesh(generator, crossing_at(generator, first)->end, ribbon->end[1], 2 * steps))
        return false;
    for (int32_t i = 1; !is_swept && i < steps; i++) {
        NavVec3 start = nav_ribbon_start(ribbon, (double)i / steps),
                end = nav_ribbon_end(ribbon, (double)i / steps);
        if (!nav_is_trajectory_clear(generator, start, end, ribbon->arc.apex) ||
            (ribbon->arc.steps_off && !nav_is_trajectory_clear(generator, start, end, 0)))
            return false;
    }
    return true;
}

static uint64_t hash_point(uint64_t hash, NavVec3 point)
{
    return nav_hash_number(nav_hash_number(nav_hash_number(hash, point.x), point.y), point.z);
}

static bool is_safe_cached(NavLinkGenerator *generator, const NavRibbon *ribbon, size_t first, bool is_swept)
{
    static const bool verdicts[] = {false, true};
    uint64_t key = nav_hash(nav_hash(1 + is_swept, crossing_at(generator, first)->start.polygon),
                            crossing_at(generator, first)->end.polygon);
    key = nav_hash_number(nav_hash(key, ribbon->arc.steps_off), ribbon->arc.apex);
    for (int k = 0; k < 2; k++)
        key = hash_point(hash_point(key, ribbon->start[k]), ribbon->end[k]);
    const bool *verdict = nav_map_get(&generator->cache->safe_ribbons, key);
    if (!verdict) {
        verdict = &verdicts[is_safe(generator, ribbon, first, is_swept)];
        generator->has_failed |=
            !nav_map_set(&generator->cache->pool, &generator->cache->safe_ribbons, key, (void *)verdict);
    }
    return *verdict;
}

static bool fits(NavLinkGenerator *generator, size_t first, size_t last)
{
    if (first == last)
        return true;
    NavRibbon ribbon = ribbon_between(crossing_at(generator, first), crossing_at(generator, last));
    double radius = generator->rules->settings.radius, deviation = 0;
    for (size_t i = first + 1; i < last; i++)
        deviation =
            nav_max(deviation, nav_ribbon_deviation(&ribbon, crossing_at(generator, i)->start.position,
                                                    crossing_at(generator, i)->end.position));
    return deviation <= MAX_DEVIATION * radius &&
           is_safe_cached(generator, &ribbon, first,
                          deviation <= NAV_SAME_CROSSING * radius && is_dense(generator, first, last));
}

/* The farthest crossing that one ribbon can reach, by bisection. */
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

static void fit_stretch(NavLinkGenerator *generator)
{
    bool is_covered = false;
    for (size_t first = 0; first < generator->stretch.count;) {
        size_t last = reach_from(generator, first);
        if (last > first || !is_covered)
            generator->has_failed |=
                !nav_push(&generator->pool, &generator->ribbons,
                          ribbon_between(crossing_at(generator, first), crossing_at(generator, last)));
        is_covered = last > first;
        first = is_covered ? last : first + 1;
    }
}

void nav_fit_ribbons(NavLinkGenerator *generator)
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
