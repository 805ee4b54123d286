/* A query's filter, as Detour's dtQueryFilter: the caller's costs, avoided areas and link switches, resolved
 * for one mesh. */
#ifndef NAVCORE_QUERY_FILTER_H
#define NAVCORE_QUERY_FILTER_H

#include "base/map.h"
#include "query/walkable.h"

/* A link from one part to another, in a linked list whose indices count from 1 and end at 0. */
typedef struct NavPartLink {
    uint32_t to, link, next;
} NavPartLink;

typedef struct NavQueryFilter {
    const NavMesh *mesh;
    NavFilter given;
    NavDoorAccess access;                /* with no switches, it passes every door */
    bool is_shut_out;                    /* by some door of the mesh */
    NavMap switches;                     /* by link id, a pointer to a bool */
    NavMap off;                          /* by polygon, anything for those that are switched off */
    uint32_t avoided;                    /* of the areas that the mesh has */
    double costs[NAV_LABEL_TERRAIN + 1]; /* by terrain */
    double ground_cost;                  /* the least cost of an area that is not avoided */
    double least_cost;                   /* the lesser of that and the links' area costs */
    uint64_t ground_version;             /* counts changes of the mesh and of the ground that is allowed */
    bool has_one_cost;                   /* all the ground costs the same */

    /* A part is a set of polygons that can be walked between. These are made on first use. */
    NavIndexArray parts;              /* by polygon, unless the parts are the islands */
    NAV_ARRAY(size_t) first_polygons; /* by tile */
    NAV_ARRAY(NavPartLink) part_links;
    NavIndexArray first_links;  /* by part */
    NAV_ARRAY(bool) is_reached; /* by part */
    NavIndexArray reached;
    bool has_parts, has_links;
    bool has_all_links; /* even those that are off */
} NavQueryFilter;

/* Call it after changing the filter too. */
void nav_filter_set_mesh(NavQueryFilter *filter, const NavMesh *mesh);
/* Call it after changing `access`. */
void nav_filter_review_doors(NavQueryFilter *filter);
/* Call it after changing `off`. */
void nav_filter_forget_ground(NavQueryFilter *filter);
/* For the areas whose bits are given. */
bool nav_filters_agree(const NavFilter *a, const NavFilter *b, uint32_t areas);
bool nav_filter_allow_link(const NavQueryFilter *filter, const NavLink *link);
/* Of a crossing between two points in world space. */
double nav_filter_link_cost(const NavQueryFilter *filter, const NavLink *link, NavVec3 from, NavVec3 to);

/* Readies nav_filter_part(). */
bool nav_filter_find_parts(NavQueryFilter *filter, NavPool *pool);
uint32_t nav_filter_part(const NavQueryFilter *filter, NavPolygonRef polygon);
/* Finds the parts that can be reached from a polygon, on foot and by links. */
bool nav_filter_flood(NavQueryFilter *filter, NavPool *pool, NavPolygonRef from);

static inline bool nav_filter_has_reached(const NavQueryFilter *filter, NavPolygonRef polygon)
{
    return filter->is_reached.items[nav_filter_part(filter, polygon)];
}

static inline NavWalkable nav_filter_walkable(const NavQueryFilter *filter)
{
    return (NavWalkable){filter->mesh, filter->avoided, .off = filter->off.count > 0 ? &filter->off : NULL,
                         .doors = filter->is_shut_out ? &filter->access : NULL};
}

#endif
