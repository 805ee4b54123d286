/* The rules of a query: its filter and link switches, resolved for one mesh. */
#ifndef NAVCORE_QUERY_RULES_H
#define NAVCORE_QUERY_RULES_H

#include "base/map.h"
#include "mesh/locate.h"

#include <navcore/query.h>

/* A link from one part to another. */
typedef struct NavPartLink {
    uint32_t from, to, link;
} NavPartLink;

typedef struct NavRules {
    const NavMesh *mesh;
    NavFilter filter;
    NavMap switches;    /* by link id, a pointer to a bool */
    uint32_t avoided;   /* of the areas that the mesh has */
    double ground_cost; /* the least cost of an area that is not avoided */
    double least_cost;  /* the lesser of that and the links' area costs */
    bool has_one_cost;  /* all the ground costs the same */

    /* A part is a set of polygons that can be walked between. These are made on first use. */
    NavIndexArray parts;               /* by polygon, unless the parts are the islands */
    NAV_ARRAY(size_t) first_polygons;  /* by tile */
    NAV_ARRAY(NavPartLink) part_links; /* in order of `from` */
    NavIndexArray first_links;
    NAV_ARRAY(bool) is_reached; /* by part */
    NavIndexArray reached;
    bool has_parts, has_links;
} NavRules;

/* Call it after changing the filter too. */
void nav_rules_set_mesh(NavRules *rules, const NavMesh *mesh);
bool nav_rules_allow_link(const NavRules *rules, const NavLink *link);
/* Of a crossing between two points in world space. */
double nav_rules_link_cost(const NavRules *rules, const NavLink *link, NavVec3 from, NavVec3 to);

/* Readies nav_rules_part(). */
bool nav_rules_find_parts(NavRules *rules, NavPool *pool);
uint32_t nav_rules_part(const NavRules *rules, NavPolygonRef polygon);
/* Finds the parts that can be reached from a polygon, on foot and by links. */
bool nav_rules_flood(NavRules *rules, NavPool *pool, NavPolygonRef from);

static inline bool nav_rules_has_reached(const NavRules *rules, NavPolygonRef polygon)
{
    return rules->is_reached.items[nav_rules_part(rules, polygon)];
}

static inline bool nav_rules_parts_are_islands(const NavRules *rules)
{
    return !rules->avoided && !rules->mesh->baked;
}

static inline uint32_t nav_rules_area(const NavRules *rules, NavPolygonRef polygon)
{
    return rules->mesh->tiles[nav_tile_of_ref(polygon)].tile->data.polygons.items[(uint32_t)polygon].area_id;
}

static inline bool nav_rules_allow(const NavRules *rules, NavPolygonRef polygon)
{
    return !rules->avoided || !(rules->avoided >> nav_rules_area(rules, polygon) & 1);
}

static inline double nav_rules_cost(const NavRules *rules, NavPolygonRef polygon)
{
    return rules->has_one_cost ? rules->ground_cost : rules->filter.costs[nav_rules_area(rules, polygon)];
}

/* As nav_mesh_beyond(), with a border at each avoided area. */
static inline NavEdgeRef nav_rules_beyond(const NavRules *rules, NavEdgeRef edge)
{
    NavEdgeRef beyond = nav_mesh_beyond(rules->mesh, edge);
    if (rules->avoided && beyond.edge != NAV_BORDER &&
        !nav_rules_allow(rules, nav_mesh_polygon_of(rules->mesh, beyond)))
        beyond.edge = NAV_BORDER;
    return beyond;
}

#endif
