/* What the files of the general search share. */
#ifndef NAVCORE_QUERY_SEARCH_VIEW_H
#define NAVCORE_QUERY_SEARCH_VIEW_H

#include "query/search.h"

/* What a node sees as it is expanded. With both rays zero, it sees all round. */
typedef struct NavView {
    NavVec3 root;
    double cost;
    NavVec2 right, left;
    uint32_t node;
    double area_cost; /* the cost of the ground that it looks across */
} NavView;

/* A point relative to a view. */
typedef struct NavViewedPoint {
    NavVec3 at;
    NavVec2 dir;
    double from_right, to_left; /* neither is negative inside the interval */
} NavViewedPoint;

/* Whether `b` is left of `a`, or points the same way. */
static inline bool nav_is_left_or_along(NavVec2 a, NavVec2 b)
{
    double side = nav_vec2_cross(a, b);
    return side > 0 || (side == 0 && nav_vec2_dot(a, b) > 0);
}

/* Polyanya's heuristic: the shortest distance from an interval's root to the goal, through the visible part
 * of the edge from `a` to `b`. */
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
    double t = nav_vec2_cross(a, along) / nav_vec2_cross(ray, along);
    return t * nav_vec2_length(ray) + nav_length(goal.x - ray.x * t, goal.z - ray.z * t);
}

static inline NavViewedPoint nav_view_point(const NavView *view, NavVec3 at)
{
    NavVec2 dir = nav_plan_offset(view->root, at);
    return (NavViewedPoint){at, dir, nav_vec2_cross(view->right, dir), nav_vec2_cross(dir, view->left)};
}

static inline bool nav_is_seen(const NavViewedPoint *point)
{
    return nav_min(point->from_right, point->to_left) >= 0;
}

static inline const NavTile *nav_edge_tile(const NavSearch *search, NavEdgeRef edge)
{
    return search->filter->mesh->tiles[edge.tile].tile;
}

static inline NavVec3 nav_edge_start(const NavSearch *search, NavEdgeRef edge)
{
    const NavTile *tile = nav_edge_tile(search, edge);
    const NavSearchEdge *search_edge = &tile->search_edges[edge.edge];
    return (NavVec3){search_edge->x,
                     (double)nav_tile_edge_start(tile, (uint32_t)edge.edge).y / NAV_HEIGHT_UNITS,
                     search_edge->z};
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

/* A turn stores the direction in which it was reached in `right`. */
static inline NavSearchNode nav_turn_at(const NavView *view, const NavViewedPoint *place, NavTurn turn)
{
    return (NavSearchNode){.root = place->at,
                           .cost = view->cost + view->area_cost * nav_vec2_length(place->dir),
                           .area_cost = view->area_cost,
                           .right = place->dir,
                           .edge = turn.edge,
                           .via = turn.via,
                           .parent = view->node,
                           .kind = turn.kind};
}

/* Adds a node, unless a way there that is as cheap is known. */
bool nav_search_offer_turn(NavSearch *search, const NavView *view, const NavViewedPoint *place, NavTurn turn);
/* The same for a node that leads on to `place`, at a cost of `cost` in all. */
bool nav_search_offer_node(NavSearch *search, const NavSearchNode *node, NavVec3 place, double cost);

/* Offers what a view sees of an edge beyond which the cost is different. */
bool nav_search_offer_cost_border(NavSearch *search, const NavView *view, NavEdgeRef edge, NavEdgeRef beyond);
/* Fills `focus` with the places where the path that was found changes cost or takes a wide link. */
bool nav_search_focus_on_path(NavSearch *search);
bool nav_search_is_in_focus(const NavSearch *search, NavVec3 at, double reach);

enum {
    NAV_REFINEMENT = 16
};                          /* how many times closer the places in focus are */
#define NAV_FOCUS_REACH 1.5 /* in spacings */

/* An entrance is tried at the ends of its range of t, and at those of its span's `count` lanes that lie
 * between. This moves `t` to the next, or is false. `lane` starts at the last that is not past the first t.
 */
static inline bool nav_next_lane(const NavEntrance *entrance, int32_t count, int32_t *lane, double *t)
{
    if (*t == entrance->t_range[1] || count == 0)
        return false;
    *t = nav_min((double)++*lane / count, entrance->t_range[1]);
    return true;
}

/* Its polygon is zero if there is no ground to land on. */
NavSearchEnd nav_find_landing(const NavQueryFilter *filter, const NavEntrance *entrance, double t);
/* Offers the links that a view sees in a polygon. */
bool nav_search_offer_links(NavSearch *search, const NavView *view, NavPolygonRef polygon);
/* Adds a departure's landing to the nodes, if it has one and no cheaper way there is known. */
bool nav_search_land(NavSearch *search, uint32_t departure, uint32_t *landing);

void nav_search_find_shortcuts(NavSearch *search);
/* Lower bounds on the rest of a path's cost: from a point, or from an interval's root through the edge from
 * `a` to `b`. */
double nav_search_estimate(const NavSearch *search, NavVec3 place);
double nav_search_estimate_interval(const NavSearch *search, const NavSearchNode *interval, NavVec2 a,
                                    NavVec2 b);

static inline bool nav_has_entrances(const NavMesh *mesh, NavPolygonRef polygon)
{
    const uint32_t *firsts = mesh->tiles[nav_tile_of_ref(polygon)].entrances.firsts;
    return firsts && firsts[(uint32_t)polygon] != firsts[(uint32_t)polygon + 1];
}

#endif
