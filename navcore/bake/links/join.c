/* Joins ribbons across seams. Both tiles try the lane on their seam, so ribbons that meet there leave nothing
 * unswept between them. */
#include "bake/links/ribbon.h"

#define NO_RIBBON UINT32_MAX

typedef struct Joiner {
    NavQuery *query;
    NavRibbon *ribbons;
    uint32_t *nexts;
    double tolerance;
} Joiner;

static bool meets(const Joiner *joiner, const NavRibbon *a, const NavRibbon *b)
{
    return a->directions == b->directions && nav_is_same_arc(a->arc, b->arc) && nav_ribbon_width(a) > 0 &&
           nav_ribbon_width(b) > 0 &&
           nav_max(nav_distance_squared(a->start[1], b->start[0]),
                   nav_distance_squared(a->end[1], b->end[0])) <= joiner->tolerance * joiner->tolerance;
}

static bool is_on_mesh(const Joiner *joiner, const NavVec3 line[2])
{
    NavPoint point;
    return nav_query_height(joiner->query, line[0], joiner->tolerance, &point) &&
           !nav_query_raycast(joiner->query, point, line[1], &point, NULL);
}

/* `whole` would replace the ribbons from `first` to `last`. */
static bool is_straight(const Joiner *joiner, const NavRibbon *whole, uint32_t first, uint32_t last)
{
    for (uint32_t i = first; i != last; i = joiner->nexts[i])
        if (nav_ribbon_deviation(whole, joiner->ribbons[i].start[1], joiner->ribbons[i].end[1]) >
            joiner->tolerance)
            return false;
    return is_on_mesh(joiner, whole->start) && is_on_mesh(joiner, whole->end);
}

/* Joins as many as it can from `first` on, and gives the one that it could not. */
static uint32_t join_from(Joiner *joiner, uint32_t first)
{
    NavRibbon joined = joiner->ribbons[first];
    uint32_t next = joiner->nexts[first];
    for (; next != NO_RIBBON; next = joiner->nexts[next]) {
        NavRibbon longer = joined;
        longer.start[1] = joiner->ribbons[next].start[1];
        longer.end[1] = joiner->ribbons[next].end[1];
        if (!is_straight(joiner, &longer, first, next))
            break;
        joined = longer;
        joiner->ribbons[next].directions = 0;
    }
    joiner->ribbons[first] = joined;
    return next;
}

/* Without this the ribbons round a platform would make a ring, which has no first one. */
static bool is_aligned(const NavRibbon *a, const NavRibbon *b)
{
    NavVec3 one = nav_subtract(a->start[1], a->start[0]), other = nav_subtract(b->start[1], b->start[0]);
    return nav_dot(one, other) > 0.999 * sqrt(nav_dot(one, one) * nav_dot(other, other));
}

bool nav_join_ribbons(NavPool *pool, NavQuery *query, const NavSettings *settings, NavRibbonArray *ribbons)
{
    Joiner joiner = {query, ribbons->items, nav_pool_allocate(pool, ribbons->count, sizeof(uint32_t)),
                     NAV_SAME_CROSSING * settings->radius};
    bool *follows = nav_pool_allocate_zeroed(pool, ribbons->count, sizeof(bool));
    NavNeighbours near;
    if (!joiner.nexts || !follows || !nav_find_nearby_ribbons(pool, ribbons, joiner.tolerance, &near))
        return false;
    for (uint32_t i = 0; i < ribbons->count; i++) {
        joiner.nexts[i] = NO_RIBBON;
        for (uint32_t k = near.firsts[i]; k && joiner.nexts[i] == NO_RIBBON;
             k = near.entries.items[k - 1].next) {
            uint32_t other = near.entries.items[k - 1].ribbon;
            if (follows[other] || !meets(&joiner, &ribbons->items[i], &ribbons->items[other]) ||
                !is_aligned(&ribbons->items[i], &ribbons->items[other]))
                continue;
            joiner.nexts[i] = other;
            follows[other] = true;
        }
    }
    for (uint32_t i = 0; i < ribbons->count; i++)
        for (uint32_t first = follows[i] ? NO_RIBBON : i; first != NO_RIBBON;)
            first = join_from(&joiner, first);
    return true;
}
