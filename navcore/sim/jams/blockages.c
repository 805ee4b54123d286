/* Names the places where there is no room to pass. Members who stand close together share one, which is where
 * the one in their midst stands. So it stays put for as long as they do. */
#include "base/sets.h"
#include "sim/jams/jam.h"

/* In sums of two radii, between their centres. */
#define CLOSE_TOGETHER 2.0

static NavVec3 position_of(const NavJam *jam, const NavMember *member)
{
    return nav_roadmap_position(&jam->map, member->node == NAV_NONE ? member->goal : member->node);
}

static void name_place(NavJam *jam, const uint32_t *groups, uint32_t group)
{
    NavMember *members = jam->members.items;
    const NavMember *best = NULL;
    double least = INFINITY;
    for (size_t i = 0; i < jam->members.count; i++) {
        if (groups[i] != group)
            continue;
        double sum = 0;
        for (size_t k = 0; k < jam->members.count; k++)
            if (groups[k] == group)
                sum += nav_distance(position_of(jam, &members[i]), position_of(jam, &members[k]));
        /* The order of the members depends on who asked. */
        if (!best || sum < least - 1e-6 || (sum < least + 1e-6 && members[i].agent < best->agent)) {
            least = sum;
            best = &members[i];
        }
    }
    for (size_t i = 0; best && i < jam->members.count; i++)
        if (groups[i] == group)
            members[i].blocked_at = position_of(jam, best);
}

bool nav_jam_find_blockages(NavJam *jam)
{
    const NavMember *members = jam->members.items;
    uint32_t count = (uint32_t)jam->members.count;
    if (!nav_resize(&jam->pool, &jam->found, count))
        return false;
    nav_sets_init(jam->found.items, count);
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t k = 0; k < i; k++)
            if (nav_distance(position_of(jam, &members[i]), position_of(jam, &members[k])) <
                CLOSE_TOGETHER * (members[i].size.radius + members[k].size.radius))
                nav_sets_join(jam->found.items, i, k);
    for (uint32_t group = nav_sets_number(jam->found.items, count); group-- > 0;)
        name_place(jam, jam->found.items, group);
    return true;
}
