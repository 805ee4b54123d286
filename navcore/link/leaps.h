/* The limits on generated links. */
#ifndef NAVCORE_LINK_LEAPS_H
#define NAVCORE_LINK_LEAPS_H

#include "base/numbers.h"

#define NAV_MAX_LEAP 100

/* In metres. An object's are negative where it leaves the choice to the agent. */
typedef struct NavLeaps {
    double drop_height, jump_distance, jump_height;
} NavLeaps;

static inline NavLeaps nav_leaps_greater(NavLeaps a, NavLeaps b)
{
    return (NavLeaps){nav_max(a.drop_height, b.drop_height), nav_max(a.jump_distance, b.jump_distance),
                      nav_max(a.jump_height, b.jump_height)};
}

static inline NavLeaps nav_leaps_override(NavLeaps agent, NavLeaps object)
{
    return (NavLeaps){object.drop_height < 0 ? agent.drop_height : object.drop_height,
                      object.jump_distance < 0 ? agent.jump_distance : object.jump_distance,
                      object.jump_height < 0 ? agent.jump_height : object.jump_height};
}

static inline double nav_leaps_longest(NavLeaps leaps)
{
    return nav_max(leaps.drop_height, nav_max(leaps.jump_distance, leaps.jump_height));
}

#endif
