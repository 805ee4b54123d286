/* What the parts of the search share. */
#ifndef NAVCORE_QUERY_VIEW_H
#define NAVCORE_QUERY_VIEW_H

#include "query/search.h"

/* A node being expanded. A cone with no directions sees all round. */
typedef struct NavView {
    NavVec3 root;
    double cost;
    NavVec2 right, left;
    uint32_t node;
    double rate; /* the cost of the ground that it looks across */
} NavView;

/* A vertex as a view sees it. */
typedef struct NavSighting {
    NavVec3 at;
    NavVec2 way;
    double from_right, to_left; /* neither is negative inside the cone */
} NavSighting;

/* Positive if `b` is left of `a`. */
static inline bool nav_way_is_left_or_along(NavVec2 a, NavVec2 b)
{
    double side = nav_vec2_cross(a, b);
    return side > 0 || (side == 0 && nav_vec2_dot(a, b) > 0);
}

/* The shortest way from a cone's tip to the goal through the part of the edge from `a` to `b` that it sees.
 */
static inline double nav_length_through(NavVec2 right, NavVec2 left, NavVec2 a, NavVec2 b, NavVec2 goal)
{
    NavVec2 along = {b.x - a.x, b.z - a.z};
    double short_of_edge = nav_vec2_cross(along, (NavVec2){goal.x - a.x, goal.z - a.z});
    if (short_of_edge > 0) {
        double twice = 2 * short_of_edge / nav_vec2_dot(along, along);
        goal = (NavVec2){goal.x - along.z * twice, goal.z + along.x * twice};
    }
    bool is_right = nav_vec2_cross(right, goal) < 0;
    if (!is_right && nav_vec2_cross(goal, left) >= 0)
        return nav_vec2_length(goal);
    NavVec2 ray = is_right ? right : left;
    double share = nav_vec2_cross(a, along) / nav_vec2_cross(ray, along);
    return share * nav_vec2_length(ray) + nav_length(goal.x - ray.x * share, goal.z - ray.z * share);
}

static inline NavSighting nav_sight(const NavView *view, NavVec3 at)
{
    NavVec2 way = nav_plan_offset(view->root, at);
    return (NavSighting){at, way, nav_vec2_cross(view->right, way), nav_vec2_cross(way, view->left)};
}

static inline bool nav_is_seen(const NavSighting *sighting)
{
    return nav_min(sighting->from_right, sighting->to_left) >= 0;
}

static inline const NavTile *nav_edge_tile(const NavSearch *search, NavEdgeRef edge)
{
    return search->rules->mesh->tiles[edge.tile].tile;
}

static inline NavVec3 nav_edge_start(const NavSearch *search, NavEdgeRef edge)
{
    const NavTile *tile = nav_edge_tile(search, edge);
    const NavSearchEdge *stake = &tile->search_edges[edge.edge];
    return (NavVec3){stake->x, (double)nav_tile_edge_start(tile, (uint32_t)edge.edge).y / NAV_HEIGHT_UNITS,
                     stake->z};
}

static inline NavEdgeRef nav_edge_next(const NavSearch *search, NavEdgeRef edge)
{
    return (NavEdgeRef){edge.tile, (int32_t)nav_edge_tile(search, edge)->search_edges[edge.edge].next};
}

static inline NavEdgeRef nav_edge_previous(const NavSearch *search, NavEdgeRef edge)
{
    return (NavEdgeRef){edge.tile,
                        (int32_t)nav_tile_previous_edge(nav_edge_tile(search, edge), (uint32_t)edge.edge)};
}

typedef struct NavTurn {
    NavNodeKind kind;
    NavEdgeRef edge;
    NavPolygonRef via;
} NavTurn;

/* A turn keeps the way that it was reached in `right`. */
static inline NavSearchNode nav_turn_at(const NavView *view, const NavSighting *place, NavTurn turn)
{
    return (NavSearchNode){.root = place->at,
                           .cost = view->cost + view->rate * nav_vec2_length(place->way),
                           .rate = view->rate,
                           .right = place->way,
                           .edge = turn.edge,
                           .via = turn.via,
                           .parent = view->node,
                           .kind = turn.kind};
}

/* Adds a node, unless a way there that is as cheap is known. */
bool nav_search_offer_turn(NavSearch *search, const NavView *view, const NavSighting *place, NavTurn turn);
/* The same for a node that leads on to `place`, at a cost of `cost` in all. */
bool nav_search_offer_node(NavSearch *search, const NavSearchNode *node, NavVec3 place, double cost);

/* Offers what a view sees of an edge beyond which the cost is different. */
bool nav_search_offer_crossings(NavSearch *search, const NavView *view, NavEdgeRef edge, NavEdgeRef beyond);
/* Fills `focus` with the places where the path that was found changes cost or takes a wide link. */
bool nav_search_focus_on_path(NavSearch *search);
bool nav_search_is_in_focus(const NavSearch *search, NavVec3 at, double reach);

enum {
    NAV_FINER = 16
};                          /* how many times closer the places in focus are */
#define NAV_FOCUS_REACH 1.5 /* in spacings */

/* The shares at which a port is tried: its ends, and the lanes between them. */
typedef struct NavLanes {
    const NavPort *port;
    int32_t count, next;
    bool has_started, has_ended;
} NavLanes;

NavLanes nav_lanes_start(const NavPort *port, int32_t count);
bool nav_lanes_next(NavLanes *lanes, double *share);
/* Its polygon is zero if there is no ground to land on. */
NavSearchEnd nav_find_landing(const NavRules *rules, const NavPort *port, double share);
/* Offers the links that a view sees in a polygon. */
bool nav_search_offer_links(NavSearch *search, const NavView *view, NavPolygonRef polygon);
/* Adds a departure's landing to the nodes, if it has one and no cheaper way there is known. */
bool nav_search_land(NavSearch *search, uint32_t departure, uint32_t *landing);

void nav_search_find_shortcuts(NavSearch *search);
/* The least that the rest of a path can cost from a place, or from a cone's tip by way of the edge from `a`
 * to `b`. */
double nav_search_estimate(const NavSearch *search, NavVec3 place);
double nav_search_estimate_cone(const NavSearch *search, const NavSearchNode *cone, NavVec2 a, NavVec2 b);

static inline bool nav_has_ports(const NavMesh *mesh, NavPolygonRef polygon)
{
    const uint32_t *firsts = mesh->tiles[nav_tile_of_ref(polygon)].ports.firsts;
    return firsts && firsts[(uint32_t)polygon] != firsts[(uint32_t)polygon + 1];
}

#endif
