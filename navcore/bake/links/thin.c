/* A ragged ledge gives many narrow segment links. This removes those that are a few steps from a wider one.
 */
#include "bake/links/segment-link.h"

/* In radii. */
#define NARROW_WIDTH 2.0

typedef struct Thinner {
    NavQuery *query;
    const NavSettings *settings;
} Thinner;

static bool is_straight_walk(const Thinner *thinner, NavVec3 from, NavVec3 to)
{
    double reach = nav_settings_least_height(thinner->settings) / 2;
    NavPoint start, end;
    return nav_query_height(thinner->query, from, reach, &start) &&
           !nav_query_raycast(thinner->query, start, to, &end, NULL) &&
           fabs(end.position.y - to.y) < reach / 2;
}

static bool replaces(const Thinner *thinner, const NavSegmentLink *wider, const NavSegmentLink *narrow)
{
    NavVec3 start = nav_segment_link_start(narrow, 0.5), end = nav_segment_link_end(narrow, 0.5);
    double t = nav_plan_nearest_t(wider->start[0], wider->start[1], start);
    NavVec3 other_start = nav_segment_link_start(wider, t), other_end = nav_segment_link_end(wider, t);
    double detour = NAV_SEGMENT_LINK_REACH * thinner->settings->radius;
    return (wider->directions & narrow->directions) &&
           nav_max(nav_distance_squared(start, other_start), nav_distance_squared(end, other_end)) <=
               detour * detour &&
           is_straight_walk(thinner, start, other_start) && is_straight_walk(thinner, end, other_end);
}

void nav_thin_segment_links(NavQuery *query, const NavSettings *settings, const NavNeighbourhood *near)
{
    Thinner thinner = {query, settings};
    for (size_t i = near->first; i < near->end; i++) {
        NavSegmentLink *narrow = &near->segment_links[i];
        if (nav_segment_link_width(narrow) >= NARROW_WIDTH * settings->radius)
            continue;
        for (uint32_t k = near->firsts[i]; k && narrow->directions; k = near->entries.items[k - 1].next) {
            const NavSegmentLink *other = &near->segment_links[near->entries.items[k - 1].segment_link];
            if (other->is_manual || !nav_segment_link_outranks(other, narrow))
                continue;
            const NavSegmentLink both_directions[2] = {*other, nav_segment_link_reversed(other)};
            for (int turned = 0; turned < 2; turned++)
                if (replaces(&thinner, &both_directions[turned], narrow))
                    narrow->directions &= (uint8_t)~both_directions[turned].directions;
        }
    }
}
