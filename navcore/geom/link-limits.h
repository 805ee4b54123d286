/* The limits on generated links. */
#ifndef NAVCORE_GEOM_LINK_LIMITS_H
#define NAVCORE_GEOM_LINK_LIMITS_H

#include "base/numbers.h"

/* In metres. An object's value is negative where the agent's applies. */
typedef struct NavLinkLimits {
    double drop_height, jump_distance, jump_height;
} NavLinkLimits;

static inline NavLinkLimits nav_link_limits_max(NavLinkLimits a, NavLinkLimits b)
{
    return (NavLinkLimits){nav_max(a.drop_height, b.drop_height), nav_max(a.jump_distance, b.jump_distance),
                           nav_max(a.jump_height, b.jump_height)};
}

static inline NavLinkLimits nav_link_limits_override(NavLinkLimits agent, NavLinkLimits object)
{
    return (NavLinkLimits){object.drop_height < 0 ? agent.drop_height : object.drop_height,
                           object.jump_distance < 0 ? agent.jump_distance : object.jump_distance,
                           object.jump_height < 0 ? agent.jump_height : object.jump_height};
}

static inline double nav_link_limits_longest(NavLinkLimits limits)
{
    return nav_max(limits.drop_height, nav_max(limits.jump_distance, limits.jump_height));
}

#endif
