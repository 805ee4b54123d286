/* A filter as it bears on one mesh. */
#ifndef NAVCORE_QUERY_RULES_H
#define NAVCORE_QUERY_RULES_H

#include "base/map.h"
#include "mesh/place.h"

#include <navcore/query.h>

/* A way by link from one part to another. */
typedef struct NavHop {
    uint32_t from, to, link;
} NavHop;

typedef struct NavRules {
    const NavMesh *mesh;
    NavFilter filter;
    NavMap switches;    /* by link id, a pointer to a bool */
    uint32_t avoided;   /* of the areas that the mesh has */
    double ground_cost; /* the least of the rest */
    double least_cost;  /* of those and the links' */
    bool has_one_cost;  /* on the ground */

    /* A part is what can be walked between. These are made on first use. */
    NavIndexArray parts;              /* by polygon, unless the parts are the islands */
    NAV_ARRAY(size_t) first_polygons; /* by tile */
    NAV_ARRAY(NavHop) hops;           /* in order of `from` */
    NavIndexArray first_hops;
    NAV_ARRAY(bool) is_reached; /* by part */
    NavIndexArray reached;
    bool has_parts, has_hops;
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
bool nav_rules_spread(NavRules *rules, NavPool *pool, NavPolygonRef from);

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
    return rules->mesh->tiles[nav_tile_of_ref(polygon)].tile->draft.polygons.items[(uint32_t)polygon].area_id;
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
