/* Where the cost changes, a path may bend anywhere along the border. The search tries evenly spaced places,
 * and then searches again with finer ones round those that it chose. */
#include "query/view.h"

bool nav_search_is_in_focus(const NavSearch *search, NavVec3 at, double reach)
{
    for (size_t i = 0; i < search->focus.count; i++) {
        NavVec2 way = nav_plan_offset(search->focus.items[i], at);
        if (nav_vec2_dot(way, way) <= reach * reach)
            return true;
    }
    return false;
}

bool nav_search_offer_crossings(NavSearch *search, const NavView *view, NavEdgeRef edge, NavEdgeRef beyond)
{
    NavVec3 a = nav_edge_start(search, edge), b = nav_edge_start(search, nav_edge_next(search, edge));
    /* Both sides must work out the very same places. */
    bool is_reversed = b.x < a.x || (b.x == a.x && b.z < a.z);
    NavVec3 from = is_reversed ? b : a, to = is_reversed ? a : b;
    double length = nav_length(b.x - a.x, b.z - a.z), reach = NAV_FOCUS_REACH * search->spacing;
    if (search->focus.count > 0 && !nav_search_is_in_focus(search, nav_mix(a, b, 0.5), length / 2 + reach))
        return true;
    int32_t count = nav_ceil(length / search->spacing) * (search->focus.count > 0 ? NAV_FINER : 1);
    NavPolygonRef via = nav_mesh_polygon_of(search->rules->mesh, edge);
    for (int32_t i = 1; i < count; i++) {
        NavSighting place = nav_sight(view, nav_mix(from, to, (double)i / count));
        if (nav_is_seen(&place) &&
            (search->focus.count == 0 || nav_search_is_in_focus(search, place.at, reach)) &&
            !nav_search_offer_turn(search, view, &place, (NavTurn){NAV_NODE_CROSSING, beyond, via}))
            return false;
    }
    return true;
}

bool nav_search_focus_on_path(NavSearch *search)
{
    const NavSearchNode *nodes = search->nodes.items;
    const NavMesh *mesh = search->rules->mesh;
    double rate = nodes[search->arrival].rate;
    for (uint32_t i = nodes[search->arrival].parent; nodes[i].kind != NAV_NODE_START; i = nodes[i].parent) {
        if (nodes[i].kind == NAV_NODE_CONE || nodes[i].kind == NAV_NODE_LANDING)
            continue;
        bool can_slide = nodes[i].kind == NAV_NODE_DEPARTURE
                             ? nav_span_lanes(mesh, &mesh->links.spans.items[nodes[i].port->span]) > 0
                             : nodes[i].rate != rate;
        if (can_slide && !nav_push(search->pool, &search->focus, nodes[i].root))
            return false;
        rate = nodes[i].rate;
    }
    return true;
}
