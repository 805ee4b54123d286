/* Generated links while they are being made: stretches of ledge, from the higher side to the lower. */
#ifndef NAVCORE_BAKE_LINKS_RIBBON_H
#define NAVCORE_BAKE_LINKS_RIBBON_H

#include "base/memory.h"
#include "base/numbers.h"
#include "geom/vec2.h"

#include <navcore/query.h>

typedef enum NavWays {
    NAV_FORWARD = 1 << 0,
    NAV_BACKWARD = 1 << 1,
} NavWays;

typedef struct NavRibbon {
    NavVec3 start[2], end[2];
    uint8_t ways; /* NavWays; 0 once it is removed */
    bool has_gap;
    bool is_manual; /* it only stands for a link that replaces generated ones */
} NavRibbon;

typedef NAV_ARRAY(NavRibbon) NavRibbonArray;
typedef NAV_ARRAY(NavLink) NavLinkArray;

/* In radii: ribbons farther apart than this never give way to one another. */
#define NAV_RIBBON_NEIGHBOURHOOD 5.0

/* For each ribbon, a list of the others near it. Lists count from 1, and end at 0. */
typedef struct NavNeighbour {
    uint32_t ribbon, next;
} NavNeighbour;

typedef struct NavNeighbours {
    uint32_t *firsts;
    NAV_ARRAY(NavNeighbour) entries;
} NavNeighbours;

/* Those that return a bool are false when memory runs out. */
bool nav_find_neighbours(NavPool *pool, const NavRibbonArray *ribbons, double margin, NavNeighbours *found);
/* Makes one ribbon of those that carry straight on across the seams of tiles. */
bool nav_join_ribbons(NavPool *pool, NavQuery *query, const NavSettings *settings, NavRibbonArray *ribbons);
/* Removes narrow ribbons that are near a wider one. */
void nav_thin_ribbons(NavQuery *query, const NavSettings *settings, const NavNeighbours *near,
                      NavRibbonArray *ribbons);
/* Adds to `kept` the parts of generated ribbons where neither a manual nor a wider one runs. */
bool nav_trim_ribbons(NavPool *pool, const NavSettings *settings, const NavNeighbours *near,
                      const NavRibbonArray *ribbons, NavRibbonArray *kept);
/* Adds the links of every tile's ribbons to `links`, which holds the manual ones. It uses the ribbons up. */
bool nav_link_ribbons(NavPool *pool, NavMesh *mesh, NavRibbonArray *ribbons, NavLinkArray *links);

static inline double nav_ribbon_width(const NavRibbon *ribbon)
{
    return nav_max(nav_plan_distance(ribbon->start[0], ribbon->start[1]),
                   nav_plan_distance(ribbon->end[0], ribbon->end[1]));
}

static inline NavVec3 nav_ribbon_start(const NavRibbon *ribbon, double share)
{
    return nav_mix(ribbon->start[0], ribbon->start[1], share);
}

static inline NavVec3 nav_ribbon_end(const NavRibbon *ribbon, double share)
{
    return nav_mix(ribbon->end[0], ribbon->end[1], share);
}

static inline NavRibbon nav_ribbon_reversed(const NavRibbon *ribbon)
{
    uint8_t ways = (uint8_t)((ribbon->ways & NAV_FORWARD ? NAV_BACKWARD : 0) |
                             (ribbon->ways & NAV_BACKWARD ? NAV_FORWARD : 0));
    return (NavRibbon){{ribbon->end[0], ribbon->end[1]},
                       {ribbon->start[0], ribbon->start[1]},
                       ways,
                       ribbon->has_gap,
                       ribbon->is_manual};
}

/* Of two in one array. A ribbon gives way only to one that outranks it, so one of any group is left. */
static inline bool nav_ribbon_outranks(const NavRibbon *a, const NavRibbon *b)
{
    double lead = nav_ribbon_width(a) - nav_ribbon_width(b);
    return lead > 0 || (lead == 0 && a < b);
}

/* How far a crossing's farther end is from the ribbon's own, at the share where it starts. */
static inline double nav_ribbon_stray(const NavRibbon *ribbon, NavVec3 start, NavVec3 end)
{
    double share = nav_nearest_share(ribbon->start[0], ribbon->start[1], start);
    return sqrt(nav_max(nav_distance_squared(nav_ribbon_start(ribbon, share), start),
                        nav_distance_squared(nav_ribbon_end(ribbon, share), end)));
}

/* In radii: a crossing this near to one that was swept is as safe. */
#define NAV_SAME_CROSSING 0.01

#endif
