/* Fits straight ribbons to a stretch of crossings, splitting it wherever one would not be safe. */
#include "bake/links/scout.h"

/* In radii: how far a ribbon may run from the crossings that it stands for. */
#define MAX_STRAY 1.0
/* A share of the agent's height: how far a ribbon's ends may be over or under the mesh. */
#define MAX_HOVER 0.04

static const NavCrossing *crossing_at(const NavScout *scout, size_t place)
{
    return &scout->crossings.items[scout->stretch.items[place]];
}

static NavRibbon ribbon_between(const NavCrossing *a, const NavCrossing *b)
{
    return (NavRibbon){{a->start.position, b->start.position},
                       {a->end.position, b->end.position},
                       a->ways,
                       a->has_gap,
                       false};
}

static bool stays_on_mesh(NavScout *scout, NavPoint from, NavVec3 to, int32_t steps)
{
    NavPoint point = from;
    for (int32_t i = 1; i <= steps; i++) {
        NavVec3 wanted = nav_mix(from.position, to, (double)i / steps);
        if (nav_query_raycast(scout->query, point, wanted, &point, NULL) ||
            fabs(point.position.y - wanted.y) > MAX_HOVER * scout->rules->settings.height)
            return false;
    }
    return true;
}

/* Whether the crossings were swept so close together that nothing can lie between them. */
static bool is_dense(const NavScout *scout, size_t first, size_t last)
{
    for (size_t i = first; i < last; i++) {
        NavRibbon part = ribbon_between(crossing_at(scout, i), crossing_at(scout, i + 1));
        if (nav_ribbon_width(&part) > 1.05 * NAV_LANE_SPACING * scout->rules->settings.radius)
            return false;
    }
    return true;
}

static bool is_safe(NavScout *scout, const NavRibbon *ribbon, size_t first, bool is_swept)
{
    int32_t steps = nav_ceil(nav_ribbon_width(ribbon) / (NAV_LANE_SPACING * scout->rules->settings.radius));
    if (!stays_on_mesh(scout, crossing_at(scout, first)->start, ribbon->start[1], 2 * steps) ||
        !stays_on_mesh(scout, crossing_at(scout, first)->end, ribbon->end[1], 2 * steps))
        return false;
    for (int32_t i = 1; !is_swept && i < steps; i++)
        if (!nav_is_flight_clear(scout, nav_ribbon_start(ribbon, (double)i / steps),
                                 nav_ribbon_end(ribbon, (double)i / steps)))
            return false;
    return true;
}

static uint64_t hash_point(uint64_t hash, NavVec3 point)
{
    return nav_hash_number(nav_hash_number(nav_hash_number(hash, point.x), point.y), point.z);
}

static bool is_noted_safe(NavScout *scout, const NavRibbon *ribbon, size_t first, bool is_swept)
{
    static const bool verdicts[] = {false, true};
    uint64_t key = nav_hash(nav_hash(1 + is_swept, crossing_at(scout, first)->start.polygon),
                            crossing_at(scout, first)->end.polygon);
    for (int k = 0; k < 2; k++)
        key = hash_point(hash_point(key, ribbon->start[k]), ribbon->end[k]);
    const bool *verdict = nav_map_get(&scout->notes->safe_ribbons, key);
    if (!verdict) {
        verdict = &verdicts[is_safe(scout, ribbon, first, is_swept)];
        scout->has_failed |=
            !nav_map_set(&scout->notes->pool, &scout->notes->safe_ribbons, key, (void *)verdict);
    }
    return *verdict;
}

static bool fits(NavScout *scout, size_t first, size_t last)
{
    if (first == last)
        return true;
    NavRibbon ribbon = ribbon_between(crossing_at(scout, first), crossing_at(scout, last));
    double radius = scout->rules->settings.radius, stray = 0;
    for (size_t i = first + 1; i < last; i++)
        stray = nav_max(stray, nav_ribbon_stray(&ribbon, crossing_at(scout, i)->start.position,
                                                crossing_at(scout, i)->end.position));
    return stray <= MAX_STRAY * radius &&
           is_noted_safe(scout, &ribbon, first,
                         stray <= NAV_SAME_CROSSING * radius && is_dense(scout, first, last));
}

/* The farthest crossing that one ribbon can reach, as far as halving finds it. */
static size_t reach_from(NavScout *scout, size_t first)
{
    size_t good = first, bad = scout->stretch.count - 1;
    if (fits(scout, first, bad))
        return bad;
    while (good + 1 < bad) {
        size_t middle = (good + bad) / 2;
        *(fits(scout, first, middle) ? &good : &bad) = middle;
    }
    return good;
}

static void fit_stretch(NavScout *scout)
{
    bool is_covered = false;
    for (size_t first = 0; first < scout->stretch.count;) {
        size_t last = reach_from(scout, first);
        if (last > first || !is_covered)
            scout->has_failed |=
                !nav_push(&scout->pool, &scout->ribbons,
                          ribbon_between(crossing_at(scout, first), crossing_at(scout, last)));
        is_covered = last > first;
        first = is_covered ? last : first + 1;
    }
}

void nav_scout_fit_ribbons(NavScout *scout)
{
    scout->has_failed |= !nav_reserve(&scout->pool, &scout->stretch, scout->crossings.count);
    for (uint32_t first = 0; first < scout->crossings.count && !scout->has_failed; first++) {
        if (scout->crossings.items[first].follows)
            continue;
        scout->stretch.count = 0;
        uint32_t index = first;
        do {
            scout->stretch.items[scout->stretch.count++] = index;
            index = scout->crossings.items[index].next;
        } while (index);
        fit_stretch(scout);
    }
}
