/* The general search's steps across links. A wide link is tried at its lanes, and then more finely round the
 * chosen one. */
#include "query/search-view.h"

static NavVec3 landing_place(const NavMesh *mesh, const NavEntrance *entrance, double t)
{
    return nav_world_to_lattice(nav_entrance_landing(mesh, entrance, t), mesh->settings.cell_size);
}

NavSearchEnd nav_find_landing(const NavQueryFilter *filter, const NavEntrance *entrance, double t)
{
    NavSearchEnd landing = {landing_place(filter->mesh, entrance, t), 0};
    landing.polygon =
        nav_mesh_locate(filter->mesh, &landing.place, nav_storey_reach(filter->mesh), filter->avoided);
    return landing;
}

/* A landing's key in the table of costs. Its height is one that no vertex has, since it may turn out to have
 * no ground. */
static NavVec3 landing_key(const NavMesh *mesh, const NavEntrance *entrance, double t)
{
    NavVec3 key = landing_place(mesh, entrance, t);
    key.y += 0.3 / NAV_HEIGHT_UNITS;
    return key;
}

static double cost_across(const NavSearch *search, const NavSearchNode *departure)
{
    const NavMesh *mesh = search->filter->mesh;
    double cell_size = mesh->settings.cell_size;
    return departure->cost +
           NAV_CELL_UNITS / cell_size *
               nav_filter_link_cost(search->filter, &mesh->links.items[departure->entrance->link],
                                    nav_lattice_to_world(departure->root, cell_size),
                                    nav_entrance_landing(mesh, departure->entrance, departure->t));
}

static bool offer_entrance(NavSearch *search, const NavView *view, NavPolygonRef polygon,
                           const NavEntrance *entrance)
{
    const NavMesh *mesh = search->filter->mesh;
    int32_t count = nav_link_span_lanes(mesh, &mesh->links.spans.items[entrance->span]);
    double width = nav_plan_distance(entrance->places[0], entrance->places[1]),
           spread = entrance->t_range[1] - entrance->t_range[0];
    double reach = NAV_FOCUS_REACH * nav_max(search->spacing, NAV_LANE_CELLS * NAV_CELL_UNITS);
    bool is_fine = search->focus.count > 0 && count > 0;
    if (is_fine && !nav_search_is_in_focus(search, nav_mix(entrance->places[0], entrance->places[1], 0.5),
                                           width / 2 + reach))
        return true;
    count *= is_fine ? NAV_REFINEMENT : 1;
    int32_t lane = nav_floor(entrance->t_range[0] * count);
    double t = entrance->t_range[0];
    do {
        NavViewedPoint place =
            nav_view_point(view, nav_mix(entrance->places[0], entrance->places[1],
                                         spread > 0 ? (t - entrance->t_range[0]) / spread : 0));
        if (!nav_is_seen(&place) || (is_fine && !nav_search_is_in_focus(search, place.at, reach)))
            continue;
        NavSearchNode node = nav_turn_at(view, &place, (NavTurn){.kind = NAV_NODE_DEPARTURE, .via = polygon});
        node.entrance = entrance;
        node.t = t;
        if (!nav_search_offer_node(search, &node, landing_key(mesh, entrance, t), cost_across(search, &node)))
            return false;
    } while (nav_next_lane(entrance, count, &lane, &t));
    return true;
}

bool nav_search_offer_links(NavSearch *search, const NavView *view, NavPolygonRef polygon)
{
    const NavMesh *mesh = search->filter->mesh;
    NavEntrances entrances = mesh->tiles[nav_tile_of_ref(polygon)].entrances;
    for (uint32_t i = entrances.firsts[(uint32_t)polygon]; i < entrances.firsts[(uint32_t)polygon + 1]; i++)
        if (nav_filter_allow_link(search->filter, &mesh->links.items[entrances.items[i].link]) &&
            !offer_entrance(search, view, polygon, &entrances.items[i]))
            return false;
    return true;
}

bool nav_search_land(NavSearch *search, uint32_t departure, uint32_t *landing)
{
    const NavMesh *mesh = search->filter->mesh;
    NavSearchNode node = search->nodes.items[departure];
    *landing = NAV_NO_NODE_INDEX;
    node.cost = cost_across(search, &node);
    const double *known =
        nav_open_list_cost(search->pool, &search->open_list, landing_key(mesh, node.entrance, node.t));
    if (!known || node.cost > *known)
        return known != NULL;
    NavSearchEnd ground = nav_find_landing(search->filter, node.entrance, node.t);
    if (!ground.polygon)
        return true;
    node.root = nav_place_inside(mesh, ground.polygon, ground.place);
    node.via = ground.polygon;
    node.parent = departure;
    node.kind = NAV_NODE_LANDING;
    *landing = (uint32_t)search->nodes.count;
    return nav_push(search->pool, &search->nodes, node);
}
