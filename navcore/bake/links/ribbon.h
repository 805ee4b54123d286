/* A ribbon is a generated link in the making: a straight stretch of ledge, from the higher side to the
 * lower. */
#ifndef NAVCORE_BAKE_LINKS_RIBBON_H
#define NAVCORE_BAKE_LINKS_RIBBON_H

#include "base/memory.h"
#include "base/numbers.h"
#include "geom/vec2.h"

#include <navcore/query.h>

typedef enum NavDirections {
    NAV_FORWARD = 1 << 0,
    NAV_BACKWARD = 1 << 1,
} NavDirections;

/* How the body travels. */
typedef struct NavArc {
    double apex; /* the agent's, or less under a ceiling */
    bool has_gap;
    bool steps_off; /* on the way down it need not rise at all */
} NavArc;

static inline bool nav_is_same_arc(NavArc a, NavArc b)
{
    return a.apex == b.apex && a.has_gap == b.has_gap && a.steps_off == b.steps_off;
}

typedef struct NavRibbon {
    NavVec3 start[2], end[2];
    uint8_t directions; /* NavDirections; 0 once it is removed */
    NavArc arc;
    bool is_manual; /* it only stands for a link that replaces generated ones */
} NavRibbon;

typedef NAV_ARRAY(NavRibbon) NavRibbonArray;
typedef NAV_ARRAY(NavLink) NavLinkArray;

/* In radii: ribbons farther apart than this never give way to one another. */
#define NAV_RIBBON_REACH 5.0

/* For each ribbon, a linked list of the others near it. Indices count from 1, and end at 0. */
typedef struct NavNearbyRibbon {
    uint32_t ribbon, next;
} NavNearbyRibbon;

typedef struct NavNeighbours {
    uint32_t *firsts;
    NAV_ARRAY(NavNearbyRibbon) entries;
} NavNeighbours;

/* Those that return a bool are false when memory runs out. */
bool nav_find_nearby_ribbons(NavPool *pool, const NavRibbonArray *ribbons, double margin,
                             NavNeighbours *found);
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

static inline NavVec3 nav_ribbon_start(const NavRibbon *ribbon, double t)
{
    return nav_mix(ribbon->start[0], ribbon->start[1], t);
}

static inline NavVec3 nav_ribbon_end(const NavRibbon *ribbon, double t)
{
    return nav_mix(ribbon->end[0], ribbon->end[1], t);
}

static inline NavRibbon nav_ribbon_reversed(const NavRibbon *ribbon)
{
    uint8_t directions = (uint8_t)((ribbon->directions & NAV_FORWARD ? NAV_BACKWARD : 0) |
                                   (ribbon->directions & NAV_BACKWARD ? NAV_FORWARD : 0));
    return (NavRibbon){{ribbon->end[0], ribbon->end[1]},
                       {ribbon->start[0], ribbon->start[1]},
                       directions,
                       ribbon->arc,
                       ribbon->is_manual};
}

/* A total order on the ribbons of one array. A ribbon is removed only for one that outranks it, so one of any
 * group is left. */
static inline bool nav_ribbon_outranks(const NavRibbon *a, const NavRibbon *b)
{
    double delta = nav_ribbon_width(a) - nav_ribbon_width(b);
    return delta > 0 || (delta == 0 && a < b);
}

/* How far a crossing's ends are from those of the ribbon's nearest crossing, whichever is farther. */
static inline double nav_ribbon_deviation(const NavRibbon *ribbon, NavVec3 start, NavVec3 end)
{
    double t = nav_plan_nearest_t(ribbon->start[0], ribbon->start[1], start);
    return sqrt(nav_max(nav_distance_squared(nav_ribbon_start(ribbon, t), start),
                        nav_distance_squared(nav_ribbon_end(ribbon, t), end)));
}

/* In radii: a crossing this near to one that was swept is as safe. */
#define NAV_SAME_CROSSING 0.01

#endif
