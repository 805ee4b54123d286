/* A ragged ledge gives many scraps of ribbon. Those that are a few steps from a wider one add nothing. */
#include "bake/links/ribbon.h"

/* In radii. */
#define SCRAP_WIDTH 2.0

typedef struct Thinner {
    NavQuery *query;
    const NavSettings *settings;
} Thinner;

static bool is_straight_walk(const Thinner *thinner, NavVec3 from, NavVec3 to)
{
    double reach = thinner->settings->height / 2;
    NavPoint start, end;
    return nav_query_height(thinner->query, from, reach, &start) &&
           !nav_query_raycast(thinner->query, start, to, &end, NULL) &&
           fabs(end.position.y - to.y) < reach / 2;
}

static bool stands_in_for(const Thinner *thinner, const NavRibbon *wider, const NavRibbon *scrap)
{
    NavVec3 start = nav_ribbon_start(scrap, 0.5), end = nav_ribbon_end(scrap, 0.5);
    double share = nav_nearest_share(wider->start[0], wider->start[1], start);
    NavVec3 other_start = nav_ribbon_start(wider, share), other_end = nav_ribbon_end(wider, share);
    double detour = NAV_RIBBON_NEIGHBOURHOOD * thinner->settings->radius;
    return (wider->ways & scrap->ways) &&
           nav_max(nav_distance_squared(start, other_start), nav_distance_squared(end, other_end)) <=
               detour * detour &&
           is_straight_walk(thinner, start, other_start) && is_straight_walk(thinner, end, other_end);
}

void nav_thin_ribbons(NavQuery *query, const NavSettings *settings, const NavNeighbours *near,
                      NavRibbonArray *ribbons)
{
    Thinner thinner = {query, settings};
    for (size_t i = 0; i < ribbons->count; i++) {
        NavRibbon *scrap = &ribbons->items[i];
        if (scrap->is_manual || nav_ribbon_width(scrap) >= SCRAP_WIDTH * settings->radius)
            continue;
        for (uint32_t k = near->firsts[i]; k && scrap->ways; k = near->entries.items[k - 1].next) {
            const NavRibbon *other = &ribbons->items[near->entries.items[k - 1].ribbon];
            if (other->is_manual || !nav_ribbon_outranks(other, scrap))
                continue;
            const NavRibbon both_ways[2] = {*other, nav_ribbon_reversed(other)};
            for (int turned = 0; turned < 2; turned++)
                if (stands_in_for(&thinner, &both_ways[turned], scrap))
                    scrap->ways &= (uint8_t)~both_ways[turned].ways;
        }
    }
}
