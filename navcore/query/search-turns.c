/* Where a path goes on from a vertex: into the shadow that the rays which just miss it on either side leave
 * dark. Those run straight on until a wall stops them, and are refracted where the cost changes. */
#include "query/search-view.h"

/* In radians: a ray this near to an edge runs along it. */
#define ALONG 1e-9

/* The last ray that passes the vertex on one side, and the edge that leaves the vertex in its polygon. */
typedef struct Rim {
    NavSearchEdge *edge; /* NULL if that side has no shadow */
    NavVec2 ray;
    bool has_moved; /* out of the polygon that the vertex was reached in */
} Rim;

static NavVec2 spoke_of(const NavSearchEdge *edge, bool is_left)
{
    return nav_vec2_sub(is_left ? edge->previous->at : edge->next->at, edge->at);
}

static bool is_spoke(NavVec2 ray, const NavSearchEdge *edge, bool is_left)
{
    NavVec2 spoke = spoke_of(edge, is_left);
    return ray.x == spoke.x && ray.z == spoke.z;
}

/* By Snell's law. A ray that cannot enter is left on the spoke. */
static NavVec2 refract(NavVec2 ray, NavVec2 spoke, double ratio, double side)
{
    NavVec2 along = nav_vec2_normalize(spoke);
    double sine = nav_max(ratio * nav_vec2_dot(ray, along) / nav_vec2_length(ray), -1);
    return sine >= 1 ? spoke
                     : nav_vec2_add_scaled(nav_vec2_scale(along, sine), nav_vec2_left(along),
                                           side * sqrt(1 - sine * sine));
}

static Rim find_rim(const NavSearch *search, NavSearchEdge *first, NavVec2 ray, bool is_leftward)
{
    double side = is_leftward ? 1 : -1, area_cost = nav_search_area_cost(search, first->polygon->area);
    for (NavSearchEdge *edge = first;;) {
        NavVec2 spoke = spoke_of(edge, is_leftward);
        double short_by = side * nav_vec2_cross(ray, spoke);
        if (fabs(short_by) < ALONG * nav_vec2_dot(ray, spoke))
            return (Rim){edge, spoke, edge != first};
        if (short_by > 0 && edge != first)
            return (Rim){edge, ray, true};
        edge = nav_edge_rotate(edge, is_leftward);
        if (!edge || edge == first)
            return (Rim){0};
        double next_cost = nav_search_area_cost(search, edge->polygon->area);
        if (next_cost != area_cost) {
            ray = refract(ray, spoke, area_cost / next_cost, side);
            if (ray.x == spoke.x && ray.z == spoke.z)
                return (Rim){edge, ray, true};
        }
        area_cost = next_cost;
    }
}

/* A ray along an edge reaches its other end, and can enter dearer ground anywhere on the way. */
static void follow_spoke(NavSearch *search, const NavView *view, NavSearchEdge *edge, NavSearchEdge *end)
{
    nav_search_offer_corner(search, view, end);
    if (edge->beyond && nav_search_area_cost(search, edge->area_beyond) > view->area_cost)
        nav_search_refract_border(search, view, edge->beyond, (double[]){0, 1});
}

/* Looks across one polygon of the fan, between its edges or the rims that lie in it. */
static void look_across(NavSearch *search, NavView view, NavSearchEdge *edge, const Rim *right,
                        const Rim *left)
{
    const NavVec2 spokes[] = {spoke_of(edge, false), spoke_of(edge, true)};
    view.right = right ? right->ray : spokes[0];
    view.left = left ? left->ray : spokes[1];
    view.area_cost = nav_search_area_cost(search, edge->polygon->area);
    view.node = NAV_NO_INDEX;
    if (!nav_search_add_step(search, &view, edge) || !nav_search_make_ready(search, edge->polygon))
        return;
    if (is_spoke(view.right, edge, false))
        follow_spoke(search, &view, edge, edge->next);
    if (is_spoke(view.left, edge, true))
        follow_spoke(search, &view, edge->previous, edge->previous);
    if (nav_vec2_cross(view.right, view.left) > 0 || nav_vec2_dot(view.right, view.left) < 0)
        nav_search_follow(search, &view, edge->next, edge->previous);
}

/* Goes from one rim round to a wall or, if there is one, to the other rim. */
static void light_shadow(NavSearch *search, const NavView *view, const Rim *from, const Rim *to,
                         bool is_leftward)
{
    for (NavSearchEdge *edge = from->edge; edge; edge = nav_edge_rotate(edge, is_leftward)) {
        const Rim *first = edge == from->edge ? from : NULL, *last = to && edge == to->edge ? to : NULL;
        look_across(search, *view, edge, is_leftward ? first : last, is_leftward ? last : first);
        if (last)
            return;
    }
}

static void follow_rim(NavSearch *search, const NavView *view, const Rim *rim)
{
    if (rim->edge && (is_spoke(rim->ray, rim->edge, false) || is_spoke(rim->ray, rim->edge, true)))
        look_across(search, *view, rim->edge, rim, rim);
}

/* Inside the mesh there is one shadow at most, leftward from `right` to `left`. */
static bool has_shadow(const NavSearchEdge *first, const Rim *right, const Rim *left)
{
    if (!right->edge || !left->edge)
        return false;
    if (right->edge == left->edge)
        return right->has_moved && nav_vec2_cross(right->ray, left->ray) > 0;
    for (const NavSearchEdge *edge = first; edge != right->edge; edge = nav_edge_rotate(edge, true))
        if (edge == left->edge && left->has_moved)
            return false;
    return true;
}

static bool is_inside_mesh(const NavSearchEdge *first)
{
    const NavSearchEdge *edge = nav_edge_rotate(first, true);
    while (edge && edge != first)
        edge = nav_edge_rotate(edge, true);
    return edge != NULL;
}

/* Looks across the polygons that meet at a vertex: all of them, or `only` one. */
static void look_round_vertex(NavSearch *search, const NavView *view, NavSearchEdge *first,
                              const NavSearchPolygon *only)
{
    NavSearchEdge *edge = NULL;
    for (int is_leftward = 0; is_leftward < 2 && edge != first; is_leftward++)
        for (edge = nav_edge_rotate(first, is_leftward); edge && edge != first;
             edge = nav_edge_rotate(edge, is_leftward))
            if (!only || edge->polygon == only)
                look_across(search, *view, edge, NULL, NULL);
}

void nav_search_turn(NavSearch *search, const NavView *view, NavSearchEdge *edge)
{
    if (search->turns_everywhere) {
        look_across(search, *view, edge, NULL, NULL);
        look_round_vertex(search, view, edge, NULL);
        return;
    }
    /* A goal on the vertex itself is too near for refracted rays to be sure of it. */
    NavVec2 to_goal = nav_vec2_sub(nav_to_plan(search->goal.place), view->at);
    if (edge->corner->reasons & NAV_CORNER_AREA &&
        nav_vec2_dot(to_goal, to_goal) < NAV_SAME_WAY * NAV_SAME_WAY)
        look_round_vertex(search, view, edge, search->goal_polygon);
    /* The rays that go round leftward end at the shadow's right. */
    Rim right = find_rim(search, edge, view->right, true), left = find_rim(search, edge, view->right, false);
    if (edge->corner->reasons & NAV_CORNER_WALL || !is_inside_mesh(edge)) {
        light_shadow(search, view, &right, NULL, true);
        light_shadow(search, view, &left, NULL, false);
    } else if (has_shadow(edge, &right, &left)) {
        light_shadow(search, view, &right, &left, true);
    } else {
        /* A ray that goes on along a border enters the dearer ground from there, shadow or no shadow. */
        follow_rim(search, view, &right);
        follow_rim(search, view, &left);
    }
}
