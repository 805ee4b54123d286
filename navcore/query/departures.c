/* The search's steps across links. A wide link is tried at its lanes, and then more finely round the chosen
 * one. */
#include "query/view.h"

NavLanes nav_lanes_start(const NavPort *port, int32_t count)
{
    return (NavLanes){.port = port, .count = count, .next = nav_floor(port->shares[0] * count) + 1};
}

bool nav_lanes_next(NavLanes *lanes, double *share)
{
    const double *shares = lanes->port->shares;
    if (lanes->has_ended)
        return false;
    *share = lanes->has_started ? nav_min((double)lanes->next++ / lanes->count, shares[1]) : shares[0];
    lanes->has_started = true;
    lanes->has_ended = *share == shares[1] || lanes->count == 0;
    return true;
}

static NavVec3 landing_place(const NavMesh *mesh, const NavPort *port, double share)
{
    return nav_world_to_lattice(nav_port_landing(mesh, port, share), mesh->settings.cell_size);
}

NavSearchEnd nav_find_landing(const NavRules *rules, const NavPort *port, double share)
{
    NavSearchEnd landing = {landing_place(rules->mesh, port, share), 0};
    landing.polygon =
        nav_mesh_locate(rules->mesh, &landing.place, nav_storey_reach(rules->mesh), rules->avoided);
    return landing;
}

/* What a landing is known by. It is off the heights that vertices have, since it may turn out to have no
 * ground. */
static NavVec3 landing_key(const NavMesh *mesh, const NavPort *port, double share)
{
    NavVec3 key = landing_place(mesh, port, share);
    key.y += 0.3 / NAV_HEIGHT_UNITS;
    return key;
}

static double cost_across(const NavSearch *search, const NavSearchNode *departure)
{
    const NavMesh *mesh = search->rules->mesh;
    double cell_size = mesh->settings.cell_size;
    return departure->cost +
           NAV_CELL_UNITS / cell_size *
               nav_rules_link_cost(search->rules, &mesh->links.items[departure->port->link],
                                   nav_lattice_to_world(departure->root, cell_size),
                                   nav_port_landing(mesh, departure->port, departure->share));
}

static bool offer_port(NavSearch *search, const NavView *view, NavPolygonRef polygon, const NavPort *port)
{
    const NavMesh *mesh = search->rules->mesh;
    int32_t count = nav_span_lanes(mesh, &mesh->links.spans.items[port->span]);
    double width = nav_plan_distance(port->places[0], port->places[1]),
           spread = port->shares[1] - port->shares[0];
    double reach = NAV_FOCUS_REACH * nav_max(search->spacing, NAV_LANE_CELLS * NAV_CELL_UNITS);
    bool is_fine = search->focus.count > 0 && count > 0;
    if (is_fine &&
        !nav_search_is_in_focus(search, nav_mix(port->places[0], port->places[1], 0.5), width / 2 + reach))
        return true;
    NavLanes lanes = nav_lanes_start(port, is_fine ? count * NAV_FINER : count);
    for (double share; nav_lanes_next(&lanes, &share);) {
        NavSighting place = nav_sight(view, nav_mix(port->places[0], port->places[1],
                                                    spread > 0 ? (share - port->shares[0]) / spread : 0));
        if (!nav_is_seen(&place) || (is_fine && !nav_search_is_in_focus(search, place.at, reach)))
            continue;
        NavSearchNode node = nav_turn_at(view, &place, (NavTurn){.kind = NAV_NODE_DEPARTURE, .via = polygon});
        node.port = port;
        node.share = share;
        if (!nav_search_offer_node(search, &node, landing_key(mesh, port, share), cost_across(search, &node)))
            return false;
    }
    return true;
}

bool nav_search_offer_links(NavSearch *search, const NavView *view, NavPolygonRef polygon)
{
    const NavMesh *mesh = search->rules->mesh;
    NavPorts ports = mesh->tiles[nav_tile_of_ref(polygon)].ports;
    for (uint32_t i = ports.firsts[(uint32_t)polygon]; i < ports.firsts[(uint32_t)polygon + 1]; i++)
        if (nav_rules_allow_link(search->rules, &mesh->links.items[ports.items[i].link]) &&
            !offer_port(search, view, polygon, &ports.items[i]))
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
        nav_frontier_cost(search->pool, &search->frontier, landing_key(mesh, node.port, node.share));
    if (!known || node.cost > *known)
        return known != NULL;
    NavSearchEnd ground = nav_find_landing(search->rules, node.port, node.share);
    if (!ground.polygon)
        return true;
    node.root = nav_place_inside(mesh, ground.polygon, ground.place);
    node.via = ground.polygon;
    node.parent = departure;
    node.kind = NAV_NODE_LANDING;
    *landing = (uint32_t)search->nodes.count;
    return nav_push(search->pool, &search->nodes, node);
}
