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
    double apex; /* the agent's, or less under a ceiling; for a vault, what the thing needs */
    bool has_gap;
    bool steps_off; /* on the way down it need not rise at all */
    bool is_vault, is_crouched;
} NavArc;

/* A vault's apex is measured, so two may differ by `slack`. */
static inline bool nav_is_same_arc(NavArc a, NavArc b, double slack)
{
    return fabs(a.apex - b.apex) <= (a.is_vault ? slack : 0) && a.has_gap == b.has_gap &&
           a.steps_off == b.steps_off && a.is_vault == b.is_vault && a.is_crouched == b.is_crouched;
}

static inline NavArc nav_arc_with_apex(NavArc arc, double apex)
{
    arc.apex = apex;
    return arc;
}

static inline double nav_arc_body_height(const NavSettings *settings, NavArc arc)
{
    return arc.is_crouched ? nav_settings_least_height(settings) : settings->height;
}

typedef struct NavRibbon {
    NavVec3 start[2], end[2];
    uint8_t directions; /* NavDirections; 0 once it is removed */
    NavArc arc;
    bool is_manual;    /* it only stands for a link that replaces generated ones */
    bool saves_little; /* each of its crossings is only a little shorter than walking */
} NavRibbon;

typedef NAV_ARRAY(NavRibbon) NavRibbonArray;
typedef NAV_ARRAY(NavLink) NavLinkArray;

/* A tile's ribbons, as they were fitted. */
typedef struct NavTileRibbons {
    NavRibbon *items;
    size_t count;
    NavBounds box; /* round them and the tile's square */
    uint64_t hash; /* of them, the tile and the agent */
} NavTileRibbons;

/* In radii: ribbons farther apart than this never give way to one another. */
#define NAV_RIBBON_REACH 5.0
/* In radii: a crossing this near to one that was swept is as safe. */
#define NAV_SAME_CROSSING 0.01

typedef enum NavGroundFit {
    NAV_FIT_NONE,   /* the line leaves the mesh, or is far over or under it */
    NAV_FIT_SMOOTH, /* it lies on the mesh */
    NAV_FIT_STAIRS, /* it runs through treads */
} NavGroundFit;

/* For each ribbon, a linked list of the others near it. Indices count from 1, and end at 0. */
typedef struct NavNearbyRibbon {
    uint32_t ribbon, next;
} NavNearbyRibbon;

/* The ribbons to be tidied, from `first` to before `end`, among all that are near them. */
typedef struct NavNeighbourhood {
    NavRibbon *ribbons;
    uint32_t *firsts;
    NAV_ARRAY(NavNearbyRibbon) entries;
    size_t first, end;
} NavNeighbourhood;

/* Those that take a pool are false when memory runs out. */
bool nav_find_nearby_ribbons(NavPool *pool, const NavRibbonArray *ribbons, double margin,
                             NavNeighbourhood *found);
/* Adds the ribbons of one of the mesh's tiles to `joined`, with those that carry straight on across seams as
 * one. It leaves out those that save little all along. `ribbons` is by tile. */
bool nav_join_ribbons(NavPool *pool, NavQuery *query, const NavTileRibbons *ribbons, size_t tile,
                      NavRibbonArray *joined);
/* Removes narrow ribbons that are near a wider one. */
void nav_thin_ribbons(NavQuery *query, const NavSettings *settings, const NavNeighbourhood *near);
/* Adds to `kept` the parts of generated ribbons where neither a manual nor a wider one runs. */
bool nav_trim_ribbons(NavPool *pool, const NavSettings *settings, const NavNeighbourhood *near,
                      NavRibbonArray *kept);
bool nav_add_ribbon_links(NavPool *pool, const NavRibbon *ribbon, NavLinkArray *links);
NavRibbon nav_ribbon_of_link(const NavLink *manual);
uint64_t nav_hash_ribbons(uint64_t hash, const NavRibbon *ribbons, size_t count);
NavGroundFit nav_fit_line_to_ground(NavQuery *query, NavPoint from, NavVec3 to);

/* The tallest riser that a ribbon runs over. It keeps the ribbon well within its storey. */
static inline double nav_riser_height(const NavSettings *settings)
{
    return nav_min(settings->height / 5, nav_settings_least_height(settings) / 3);
}

static inline void nav_bounds_add_ribbon(NavBounds *box, const NavRibbon *ribbon)
{
    for (int k = 0; k < 2; k++) {
        nav_bounds_add(box, ribbon->start[k]);
        nav_bounds_add(box, ribbon->end[k]);
    }
}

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
                       ribbon->is_manual,
                       ribbon->saves_little};
}

/* A total order on the ribbons of one array. A ribbon is removed only for one that outranks it, so one of any
 * group is left. */
static inline bool nav_ribbon_outranks(const NavRibbon *a, const NavRibbon *b)
{
    double delta = nav_ribbon_width(a) - nav_ribbon_width(b);
    return delta > 0 || (delta == 0 && a < b);
}

/* How far in plan a crossing's ends are from those of the ribbon's nearest crossing, whichever is farther. */
static inline double nav_ribbon_deviation(const NavRibbon *ribbon, NavVec3 start, NavVec3 end)
{
    double t = nav_plan_nearest_t(ribbon->start[0], ribbon->start[1], start);
    return nav_max(nav_plan_distance(nav_ribbon_start(ribbon, t), start),
                   nav_plan_distance(nav_ribbon_end(ribbon, t), end));
}

/* The same, in height as well. */
static inline double nav_ribbon_distance(const NavRibbon *ribbon, NavVec3 start, NavVec3 end)
{
    double t = nav_plan_nearest_t(ribbon->start[0], ribbon->start[1], start);
    return sqrt(nav_max(nav_distance_squared(nav_ribbon_start(ribbon, t), start),
                        nav_distance_squared(nav_ribbon_end(ribbon, t), end)));
}

#endif
