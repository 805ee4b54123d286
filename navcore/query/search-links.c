/* The general search's steps across links. A wide link is tried at its lanes, and then more finely round the
 * chosen one. */
#include "query/search-view.h"

NavLanes nav_lanes_start(const NavEntrance *entrance, int32_t count)
{
    return (NavLanes){
        .entrance = entrance, .count = count, .next = nav_floor(entrance->t_range[0] * count) + 1};
}

bool nav_lanes_next(NavLanes *lanes, double *t)
{
    const double *t_range = lanes->entrance->t_range;
    if (lanes->has_ended)
        return false;
    *t = lanes->has_started ? nav_min((double)lanes->next++ / lanes->count, t_range[1]) : t_range[0];
    lanes->has_started = true;
    lanes->has_ended = *t == t_range[1] || lanes->count == 0;
    return true;
}

static NavVec3 landing_place(const NavMesh *mesh, const NavEntrance *entrance, double t)
{
    return nav_world_to_lattice(nav_entrance_landing(mesh, entrance, t), mesh->settings.cell_size);
}

NavSearchEnd nav_find_landing(const NavRules *rules, const NavEntrance *entrance, double t)
{
    NavSearchEnd landing = {landing_place(rules->mesh, entrance, t), 0};
    landing.polygon =
        nav_mesh_locate(rules->mesh, &landing.place, nav_storey_reach(rules->mesh), rules->avoided);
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
    const NavMesh *mesh = search->rules->mesh;
    double cell_size = mesh->settings.cell_size;
    return departure->cost +
           NAV_CELL_UNITS / cell_size *
               nav_rules_link_cost(search->rules, &mesh->links.items[departure->entrance->link],
                                   nav_lattice_to_world(departure->root, cell_size),
                                   nav_entrance_landing(mesh, departure->entrance, departure->t));
}

static bool offer_entrance(NavSearch *search, const NavView *view, NavPolygonRef polygon,
                           const NavEntrance *entrance)
{
    const NavMesh *mesh = search->rules->mesh;
    int32_t count = nav_link_span_lanes(mesh, &mesh->links.spans.items[entrance->span]);
    double width = nav_plan_distance(entrance->places[0], entrance->places[1]),
           spread = entrance->t_range[1] - entrance->t_range[0];
    double reach = NAV_FOCUS_REACH * nav_max(search->spacing, NAV_LANE_CELLS * NAV_CELL_UNITS);
    bool is_fine = search->focus.count > 0 && count > 0;
    if (is_fine && !nav_search_is_in_focus(search, nav_mix(entrance->places[0], entrance->places[1], 0.5),
                                           width / 2 + reach))
        return true;
    NavLanes lanes = nav_lanes_start(entrance, is_fine ? count * NAV_REFINEMENT : count);
    for (double t; nav_lanes_next(&lanes, &t);) {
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
    }
    return true;
}

bool nav_search_offer_links(NavSearch *search, const NavView *view, NavPolygonRef polygon)
{
    const NavMesh *mesh = search->rules->mesh;
    NavEntrances entrances = mesh->tiles[nav_tile_of_ref(polygon)].entrances;
    for (uint32_t i = entrances.firsts[(uint32_t)polygon]; i < entrances.firsts[(uint32_t)polygon + 1]; i++)
        if (nav_rules_allow_link(search->rules, &mesh->links.items[entrances.items[i].link]) &&
            !offer_entrance(search, view, polygon, &entrances.items[i]))
            return false;
    return true;
}

bool nav_search_land(NavSearch *search, uint32_t departure, uint32_t *landing)
{
    const NavMesh *mesh = search->rules->mesh;
    NavSearchNode node = search->nodes.items[departure];
    *landing = NAV_NO_NODE_INDEX;
    node.cost = cost_across(search, &node);
    const double *known =
        nav_open_list_cost(search->pool, &search->open_list, landing_key(mesh, node.entrance, node.t));
    if (!known || node.cost > *known)
        return known != NULL;
    NavSearchEnd ground = nav_find_landing(search->rules, node.entrance, node.t);
    if (!ground.polygon)
        return true;
    node.root = nav_place_inside(mesh, ground.polygon, ground.place);
    node.via = ground.polygon;
    node.parent = departure;
    node.kind = NAV_NODE_LANDING;
    *landing = (uint32_t)search->nodes.count;
    return nav_push(search->pool, &search->nodes, node);
}
