#include "query/search-view.h"

/* The spacing of samples on cost borders: a fraction of the distance between the ends, but no less than 1.5
 * cells. */
#define SPACING_SHARE 0.01
#define MIN_SPACING (1.5 * NAV_CELL_UNITS)

static inline NavEdgeRef edge_beyond(const NavSearch *search, NavEdgeRef edge)
{
    return nav_walkable_beyond(nav_filter_walkable(search->filter), edge);
}

static bool add_node(NavSearch *search, const NavSearchNode *node, double remaining)
{
    return nav_open_list_push(search->pool, &search->open_list, node->cost + remaining,
                              (uint32_t)search->nodes.count) &&
           nav_push(search->pool, &search->nodes, *node);
}

bool nav_search_offer_node(NavSearch *search, const NavSearchNode *node, NavVec3 place, double cost)
{
    double *known = nav_open_list_cost(search->pool, &search->open_list, place);
    if (!known || cost >= *known)
        return known != NULL;
    *known = cost;
    return add_node(search, node, cost - node->cost + nav_search_estimate(search, place));
}

bool nav_search_offer_turn(NavSearch *search, const NavView *view, const NavViewedPoint *place, NavTurn turn)
{
    NavSearchNode node = nav_turn_at(view, place, turn);
    return nav_search_offer_node(search, &node, node.root, node.cost);
}

/* Whether a direction meets a corner so that a path cannot turn round it. False where there is no quick
 * test. */
static bool is_head_on(const NavQueryFilter *filter, const NavTile *tile, int32_t edge, NavVec2 ahead)
{
    const NavSearchEdge *search_edges = tile->search_edges, *at = &search_edges[edge];
    if (!filter->has_one_cost || filter->avoided || at->reflex == NAV_NOT_REFLEX)
        return false;
    const NavSearchEdge *leaving = &search_edges[tile->reflex_vertices[at->reflex].leaving],
                        *before = &search_edges[tile->reflex_vertices[at->reflex].arriving];
    NavVec2 onward = {search_edges[leaving->next].x - at->x, search_edges[leaving->next].z - at->z},
            back = {before->x - at->x, before->z - at->z};
    return (leaving->beyond == NAV_BORDER) & (before->beyond == NAV_BORDER) &
           (nav_vec2_cross(onward, ahead) < 0) & (nav_vec2_cross(ahead, back) < 0);
}

static bool offer_seen_vertex(NavSearch *search, const NavView *view, const NavViewedPoint *vertex,
                              NavEdgeRef edge)
{
    double cost = view->cost + view->area_cost * nav_vec2_length(vertex->dir);
    double *known = nav_open_list_cost(search->pool, &search->open_list, vertex->at);
    if (!known || cost >= *known)
        return known != NULL;
    *known = cost;
    if (is_head_on(search->filter, nav_edge_tile(search, edge), edge.edge, vertex->dir))
        return true;
    NavSearchNode node = nav_turn_at(
        view, vertex, (NavTurn){NAV_NODE_VERTEX, edge, nav_mesh_polygon_of(search->filter->mesh, edge)});
    return add_node(search, &node, nav_search_estimate(search, vertex->at));
}

static inline bool offer_vertex(NavSearch *search, const NavView *view, const NavViewedPoint *vertex,
                                NavEdgeRef edge)
{
    return !(nav_is_seen(vertex) & nav_edge_tile(search, edge)->edges[edge.edge].may_turn) ||
           offer_seen_vertex(search, view, vertex, edge);
}

static bool changes_cost(const NavSearch *search, double area_cost, NavEdgeRef beyond)
{
    return !search->filter->has_one_cost && beyond.edge != NAV_BORDER &&
           nav_filter_cost(search->filter, nav_mesh_polygon_of(search->filter->mesh, beyond)) != area_cost;
}

static bool offer_edge(NavSearch *search, const NavView *view, const NavViewedPoint *a,
                       const NavViewedPoint *b, NavEdgeRef edge)
{
    NavEdgeRef beyond = edge_beyond(search, edge);
    if (beyond.edge == NAV_BORDER)
        return true;
    if (changes_cost(search, view->area_cost, beyond))
        return nav_search_offer_cost_border(search, view, edge, beyond);
    bool holds_right = a->from_right <= 0 && b->from_right >= 0,
         holds_left = a->to_left >= 0 && b->to_left <= 0;
    if (!(nav_is_seen(a) || holds_right) || !(nav_is_seen(b) || holds_left) ||
        nav_vec2_cross(a->dir, b->dir) <= 0)
        return true;
    NavSearchNode interval = {
        .root = view->root,
        .cost = view->cost,
        .right = nav_is_seen(a) ? a->dir : view->right,
        .left = nav_is_seen(b) ? b->dir : view->left,
        .area_cost = view->area_cost,
        .edge = beyond,
        .via = nav_mesh_polygon_of(search->filter->mesh, edge),
        .parent = view->node,
    };
    if (nav_vec2_cross(interval.right, interval.left) <= 0)
        return true;
    NavPolygonRef entered = nav_mesh_polygon_of(search->filter->mesh, interval.edge);
    if (nav_edge_tile(search, interval.edge)->polygons[(uint32_t)entered].has_one_exit &&
        entered != search->goal.polygon && !nav_has_entrances(search->filter->mesh, entered))
        return true;
    return add_node(search, &interval, nav_search_estimate_interval(search, &interval, a->dir, b->dir));
}

/* Offers what a view sees of a polygon: the goal, or its edges and corners, from `first` round to `end`. */
static bool expand_polygon(NavSearch *search, const NavView *view, NavEdgeRef first, NavEdgeRef end,
                           bool has_width)
{
    NavPolygonRef polygon = nav_mesh_polygon_of(search->filter->mesh, first);
    NavViewedPoint goal = nav_view_point(view, search->goal.place);
    if (polygon == search->goal.polygon && nav_is_seen(&goal)) {
        NavSearchNode arrival = nav_turn_at(view, &goal, (NavTurn){NAV_NODE_GOAL, first, polygon});
        if (!add_node(search, &arrival, 0))
            return false;
        /* Only by cheaper ground or a shortcut can a way round cost less. */
        if (view->area_cost == search->filter->least_cost && search->shortcut_count == 0)
            return true;
    }
    if (nav_has_entrances(search->filter->mesh, polygon) && !nav_search_offer_links(search, view, polygon))
        return false;
    NavEdgeRef edge = first;
    NavViewedPoint a = nav_view_point(view, nav_edge_start(search, edge));
    if (!offer_vertex(search, view, &a, edge))
        return false;
    do {
        NavEdgeRef next = nav_edge_next(search, edge);
        NavViewedPoint b = nav_view_point(view, nav_edge_start(search, next));
        if (!offer_vertex(search, view, &b, next) || (has_width && !offer_edge(search, view, &a, &b, edge)))
            return false;
        a = b;
        edge = next;
    } while (edge.edge != end.edge);
    return true;
}

/* Goes clockwise round the start of an edge to the border that leaves it. False inside the mesh. */
static bool find_leaving_border(const NavSearch *search, NavEdgeRef *edge)
{
    for (NavEdgeRef first = *edge;;) {
        NavEdgeRef beyond = edge_beyond(search, *edge);
        if (beyond.edge == NAV_BORDER)
            return true;
        *edge = nav_edge_next(search, beyond);
        if (edge->tile == first.tile && edge->edge == first.edge)
            return false;
    }
}

/* The next edge counter-clockwise that leaves the same vertex, or none at the border. */
static NavEdgeRef turn_left(const NavSearch *search, NavEdgeRef edge)
{
    return edge_beyond(search, nav_edge_previous(search, edge));
}

/* The polygons round a vertex, by the edges that leave it, counter-clockwise. */
typedef struct Fan {
    NavEdgeRef first, last;
    bool is_at_border, changes_cost;
} Fan;

static bool is_same_edge(NavEdgeRef a, NavEdgeRef b)
{
    return a.tile == b.tile && a.edge == b.edge;
}

static Fan find_fan(const NavSearch *search, NavEdgeRef leaving, double area_cost)
{
    Fan fan = {.is_at_border = find_leaving_border(search, &leaving)};
    fan.first = leaving;
    do {
        fan.last = leaving;
        fan.changes_cost |= changes_cost(search, area_cost, leaving);
        leaving = turn_left(search, leaving);
    } while (leaving.edge != NAV_BORDER && !is_same_edge(leaving, fan.first));
    return fan;
}

/* On ground of one cost, a shortest path goes on between straight ahead and the wall that it turns round. */
static bool find_shadow(const NavSearch *search, Fan fan, NavView *view)
{
    NavVec2 ahead = view->right;
    view->right = nav_plan_offset(view->root, nav_edge_start(search, nav_edge_next(search, fan.first)));
    view->left = ahead;
    if (nav_is_left_or_along(view->right, view->left))
        return true;
    view->right = ahead;
    view->left = nav_plan_offset(view->root, nav_edge_start(search, nav_edge_previous(search, fan.last)));
    return nav_is_left_or_along(view->right, view->left);
}

/* A view from an edge of a polygon, or from one of its ends, can run along that edge. */
static bool offer_along_edge(NavSearch *search, const NavView *view, NavEdgeRef edge)
{
    NavEdgeRef beyond = edge_beyond(search, edge);
    return !changes_cost(search, view->area_cost, beyond) ||
           nav_search_offer_cost_border(search, view, edge, beyond);
}

static NavView full_view(const NavSearch *search, NavView view, NavEdgeRef edge)
{
    view.right = view.left = (NavVec2){0, 0};
    view.area_cost = nav_filter_cost(search->filter, nav_mesh_polygon_of(search->filter->mesh, edge));
    return view;
}

static bool expand_vertex(NavSearch *search, NavView view, NavEdgeRef leaving)
{
    Fan fan = find_fan(search, leaving, view.area_cost);
    if (!fan.changes_cost && (!fan.is_at_border || !find_shadow(search, fan, &view)))
        return true;
    bool has_width = fan.changes_cost || nav_vec2_cross(view.right, view.left) > 0;
    for (NavEdgeRef edge = fan.first;; edge = turn_left(search, edge)) {
        NavEdgeRef arriving = nav_edge_previous(search, edge);
        if (fan.changes_cost) {
            view = full_view(search, view, edge);
            if (!offer_along_edge(search, &view, edge) || !offer_along_edge(search, &view, arriving))
                return false;
        }
        if (!expand_polygon(search, &view, nav_edge_next(search, edge), arriving, has_width))
            return false;
        if (is_same_edge(edge, fan.last))
            return true;
    }
}

/* Looks all round from a node that is inside a polygon. */
static bool expand_inside(NavSearch *search, uint32_t index)
{
    NavSearchNode node = search->nodes.items[index];
    const NavTile *tile = nav_tile_of(search->filter->mesh, node.via);
    NavEdgeRef first = {nav_tile_of_ref(node.via), (int32_t)tile->polygons[(uint32_t)node.via].first_edge};
    NavView view = full_view(search, (NavView){.root = node.root, .cost = node.cost, .node = index}, first);
    return expand_polygon(search, &view, first, first, true);
}

static bool expand(NavSearch *search, uint32_t index)
{
    NavSearchNode node = search->nodes.items[index];
    uint32_t landing;
    if (node.kind == NAV_NODE_DEPARTURE)
        return nav_search_land(search, index, &landing) &&
               (landing == NAV_NO_NODE_INDEX || expand_inside(search, landing));
    NavView view = {node.root, node.cost, node.right, node.left, index, node.area_cost};
    if (node.kind == NAV_NODE_INTERVAL)
        return expand_polygon(search, &view, nav_edge_next(search, node.edge), node.edge, true);
    const double *known = nav_open_list_cost(search->pool, &search->open_list, node.root);
    if (!known || node.cost > *known)
        return known != NULL;
    if (node.kind == NAV_NODE_VERTEX)
        return expand_vertex(search, view, node.edge);
    view = full_view(search, view, node.edge);
    return offer_along_edge(search, &view, node.edge) &&
           expand_polygon(search, &view, nav_edge_next(search, node.edge), node.edge, true);
}

static bool search_once(NavSearch *search, NavSearchEnd start)
{
    search->arrival = NAV_NO_NODE_INDEX;
    search->nodes.count = 0;
    nav_open_list_reset(&search->open_list);
    if (!nav_push(search->pool, &search->nodes,
                  (NavSearchNode){.root = start.place, .via = start.polygon, .kind = NAV_NODE_START}) ||
        !expand_inside(search, 0))
        return false;
    while (search->open_list.heap.count > 0) {
        uint32_t index = nav_open_list_pop(&search->open_list);
        if (search->nodes.items[index].kind == NAV_NODE_GOAL) {
            search->arrival = index;
            break;
        }
        if (!expand(search, index))
            return false;
    }
    return true;
}

void nav_search_set_goal(NavSearch *search, const NavQueryFilter *filter, NavSearchEnd goal)
{
    search->filter = filter;
    search->goal = goal;
    nav_search_find_shortcuts(search);
}

bool nav_search_run(NavSearch *search, NavSearchEnd start)
{
    search->spacing =
        nav_max(SPACING_SHARE * nav_plan_distance(start.place, search->goal.place), MIN_SPACING);
    search->focus.count = 0;
    if (!search_once(search, start))
        return false;
    if (search->arrival == NAV_NO_NODE_INDEX)
        return true;
    if (!nav_search_focus_on_path(search) || (search->focus.count > 0 && !search_once(search, start)))
        return false;
    /* The finer search has the coarse one's places, but rounding can hide one that was only just in sight. */
    search->focus.count = 0;
    return search->arrival != NAV_NO_NODE_INDEX || search_once(search, start);
}

static bool add_leg(NavSearch *search, NavCorridor *corridor, uint32_t turn)
{
    const NavSearchNode *nodes = search->nodes.items;
    NavCorridorLeg leg = {.end = nodes[turn].root, .area_cost = nodes[turn].area_cost};
    if (nodes[turn].kind == NAV_NODE_COST_BORDER || nodes[turn].kind == NAV_NODE_DEPARTURE)
        nav_polygon_height(search->filter->mesh, nodes[turn].via, leg.end, &leg.end.y);
    if (nodes[turn].kind == NAV_NODE_LANDING)
        leg.entrance = nodes[turn].entrance;
    for (uint32_t i = turn; !leg.entrance && (i == turn || nodes[i].kind == NAV_NODE_INTERVAL);
         i = nodes[i].parent)
        if (!nav_push(search->pool, &corridor->polygons, nodes[i].via))
            return false;
    return nav_corridor_end_leg(search->pool, corridor, leg, true);
}

bool nav_search_trace(NavSearch *search, NavCorridor *corridor)
{
    const NavSearchNode *nodes = search->nodes.items;
    nav_corridor_reset(corridor, nodes[0].root);
    search->turns.count = 0;
    for (uint32_t i = search->arrival; i != NAV_NO_NODE_INDEX && nodes[i].kind != NAV_NODE_START;
         i = nodes[i].parent)
        if (nodes[i].kind != NAV_NODE_INTERVAL && !nav_push(search->pool, &search->turns, i))
            return false;
    while (search->turns.count > 0)
        if (!add_leg(search, corridor, search->turns.items[--search->turns.count]))
            return false;
    return true;
}
