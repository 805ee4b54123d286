/* A segment link is a generated link in the making: a straight stretch of ledge, from the higher side to the
 * lower. */
#ifndef NAVCORE_BAKE_LINKS_SEGMENT_LINK_H
#define NAVCORE_BAKE_LINKS_SEGMENT_LINK_H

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

typedef struct NavSegmentLink {
    NavVec3 start[2], end[2];
    uint8_t directions; /* NavDirections; 0 once it is removed */
    NavArc arc;
    bool is_manual;    /* it only stands for a link that replaces generated ones */
    bool saves_little; /* each of its crossings is only a little shorter than walking */
} NavSegmentLink;

typedef NAV_ARRAY(NavSegmentLink) NavSegmentLinkArray;
typedef NAV_ARRAY(NavLink) NavLinkArray;

/* A tile's segment links, as they were fitted. */
typedef struct NavTileSegmentLinks {
    NavSegmentLink *items;
    size_t count;
    NavBounds box; /* round them and the tile's square */
    uint64_t hash; /* of them, the tile and the agent */
} NavTileSegmentLinks;

/* In radii: segment links farther apart than this never give way to one another. */
#define NAV_SEGMENT_LINK_REACH 5.0
/* In radii: a crossing this near to one that was swept is as safe. */
#define NAV_SAME_CROSSING 0.01

typedef enum NavGroundFit {
    NAV_FIT_NONE,   /* the line leaves the mesh, or is far over or under it */
    NAV_FIT_SMOOTH, /* it lies on the mesh */
    NAV_FIT_STAIRS, /* it runs through treads */
} NavGroundFit;

/* For each segment link, a linked list of the others near it. Indices count from 1, and end at 0. */
typedef struct NavNearbySegmentLink {
    uint32_t segment_link, next;
} NavNearbySegmentLink;

/* The segment links to be tidied, from `first` to before `end`, among all that are near them. */
typedef struct NavNeighbourhood {
    NavSegmentLink *segment_links;
    uint32_t *firsts;
    NAV_ARRAY(NavNearbySegmentLink) entries;
    size_t first, end;
} NavNeighbourhood;

/* Those that take a pool are false when memory runs out. */
bool nav_find_nearby_segment_links(NavPool *pool, const NavSegmentLinkArray *segment_links, double margin,
                                   NavNeighbourhood *found);
/* Adds the segment links of one of the mesh's tiles to `joined`, with those that carry straight on across
 * seams as one. It leaves out those that save little all along. `segment_links` is by tile. */
bool nav_join_segment_links(NavPool *pool, NavQuery *query, const NavTileSegmentLinks *segment_links,
                            size_t tile, NavSegmentLinkArray *joined);
/* Removes narrow segment links that are near a wider one. */
void nav_thin_segment_links(NavQuery *query, const NavSettings *settings, const NavNeighbourhood *near);
/* Adds to `kept` the parts of generated segment links where neither a manual nor a wider one runs. */
bool nav_trim_segment_links(NavPool *pool, const NavSettings *settings, const NavNeighbourhood *near,
                            NavSegmentLinkArray *kept);
bool nav_add_segment_link_links(NavPool *pool, const NavSegmentLink *segment_link, NavLinkArray *links);
NavSegmentLink nav_segment_link_of_link(const NavLink *manual);
uint64_t nav_hash_segment_links(uint64_t hash, const NavSegmentLink *segment_links, size_t count);
NavGroundFit nav_fit_line_to_ground(NavQuery *query, NavPoint from, NavVec3 to);

/* The tallest riser that a segment link runs over. It keeps the segment link well within its storey. */
static inline double nav_riser_height(const NavSettings *settings)
{
    return nav_min(settings->height / 5, nav_settings_least_height(settings) / 3);
}

static inline void nav_bounds_add_segment_link(NavBounds *box, const NavSegmentLink *segment_link)
{
    for (int k = 0; k < 2; k++) {
        nav_bounds_add(box, segment_link->start[k]);
        nav_bounds_add(box, segment_link->end[k]);
    }
}

static inline double nav_segment_link_width(const NavSegmentLink *segment_link)
{
    return nav_max(nav_plan_distance(segment_link->start[0], segment_link->start[1]),
                   nav_plan_distance(segment_link->end[0], segment_link->end[1]));
}

static inline NavVec3 nav_segment_link_start(const NavSegmentLink *segment_link, double t)
{
    return nav_mix(segment_link->start[0], segment_link->start[1], t);
}

static inline NavVec3 nav_segment_link_end(const NavSegmentLink *segment_link, double t)
{
    return nav_mix(segment_link->end[0], segment_link->end[1], t);
}

static inline NavSegmentLink nav_segment_link_reversed(const NavSegmentLink *segment_link)
{
    uint8_t directions = (uint8_t)((segment_link->directions & NAV_FORWARD ? NAV_BACKWARD : 0) |
                                   (segment_link->directions & NAV_BACKWARD ? NAV_FORWARD : 0));
    return (NavSegmentLink){{segment_link->end[0], segment_link->end[1]},
                            {segment_link->start[0], segment_link->start[1]},
                            directions,
                            segment_link->arc,
                            segment_link->is_manual,
                            segment_link->saves_little};
}

/* A total order on the segment links of one array. A segment link is removed only for one that outranks it,
 * so one of any group is left. */
static inline bool nav_segment_link_outranks(const NavSegmentLink *a, const NavSegmentLink *b)
{
    double delta = nav_segment_link_width(a) - nav_segment_link_width(b);
    return delta > 0 || (delta == 0 && a < b);
}

/* How far in plan a crossing's ends are from those of the segment link's nearest crossing, whichever is
 * farther. */
static inline double nav_segment_link_deviation(const NavSegmentLink *segment_link, NavVec3 start,
                                                NavVec3 end)
{
    double t = nav_plan_nearest_t(segment_link->start[0], segment_link->start[1], start);
    return nav_max(nav_plan_distance(nav_segment_link_start(segment_link, t), start),
                   nav_plan_distance(nav_segment_link_end(segment_link, t), end));
}

/* The same, in height as well. */
static inline double nav_segment_link_distance(const NavSegmentLink *segment_link, NavVec3 start, NavVec3 end)
{
    double t = nav_plan_nearest_t(segment_link->start[0], segment_link->start[1], start);
    return sqrt(nav_max(nav_distance_squared(nav_segment_link_start(segment_link, t), start),
                        nav_distance_squared(nav_segment_link_end(segment_link, t), end)));
}

#endif
