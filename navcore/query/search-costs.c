/* Where the area cost changes, a path may turn anywhere along the border. The general search samples the
 * border evenly, and then runs again with finer samples round those that it chose, its focus. */
#include "query/search-view.h"

bool nav_search_is_in_focus(const NavSearch *search, NavVec3 at, double reach)
{
    for (size_t i = 0; i < search->focus.count; i++) {
        NavVec2 dir = nav_plan_offset(search->focus.items[i], at);
        if (nav_vec2_dot(dir, dir) <= reach * reach)
            return true;
    }
    return false;
}

bool nav_search_offer_cost_border(NavSearch *search, const NavView *view, NavEdgeRef edge, NavEdgeRef beyond)
{
    NavVec3 a = nav_edge_start(search, edge), b = nav_edge_start(search, nav_edge_next(search, edge));
    /* Both sides must work out the very same places. */
    bool is_reversed = b.x < a.x || (b.x == a.x && b.z < a.z);
    NavVec3 from = is_reversed ? b : a, to = is_reversed ? a : b;
    double length = nav_length(b.x - a.x, b.z - a.z), reach = NAV_FOCUS_REACH * search->spacing;
    if (search->focus.count > 0 && !nav_search_is_in_focus(search, nav_mix(a, b, 0.5), length / 2 + reach))
        return true;
    int32_t count = nav_ceil(length / search->spacing) * (search->focus.count > 0 ? NAV_REFINEMENT : 1);
    NavPolygonRef via = nav_mesh_polygon_of(search->filter->mesh, edge);
    for (int32_t i = 1; i < count; i++) {
        NavViewedPoint place = nav_view_point(view, nav_mix(from, to, (double)i / count));
        if (nav_is_seen(&place) &&
            (search->focus.count == 0 || nav_search_is_in_focus(search, place.at, reach)) &&
            !nav_search_offer_turn(search, view, &place, (NavTurn){NAV_NODE_COST_BORDER, beyond, via}))
            return false;
    }
    return true;
}

bool nav_search_focus_on_path(NavSearch *search)
{
    const NavSearchNode *nodes = search->nodes.items;
    const NavMesh *mesh = search->filter->mesh;
    double area_cost = nodes[search->arrival].area_cost;
    for (uint32_t i = nodes[search->arrival].parent; nodes[i].kind != NAV_NODE_START; i = nodes[i].parent) {
        if (nodes[i].kind == NAV_NODE_INTERVAL || nodes[i].kind == NAV_NODE_LANDING)
            continue;
        bool can_slide =
            nodes[i].kind == NAV_NODE_DEPARTURE
                ? nav_link_span_lanes(mesh, &mesh->links.spans.items[nodes[i].entrance->span]) > 0
                : nodes[i].area_cost != area_cost;
        if (can_slide && !nav_push(search->pool, &search->focus, nodes[i].root))
            return false;
        area_cost = nodes[i].area_cost;
    }
    return true;
}
