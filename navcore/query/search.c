#include "query/search.h"

/* A node being expanded. A cone with no directions sees all round. */
typedef struct View {
    NavVec3 root;
    double cost;
    NavDirection right, left;
    uint32_t node;
} View;

/* A vertex as a view sees it. */
typedef struct Sighting {
    NavVec3 at;
    NavDirection way;
    double from_right, to_left; /* neither is negative inside the cone */
} Sighting;

/* Positive if `b` is left of `a`. */
static inline double cross(NavDirection a, NavDirection b)
{
    return a.z * b.x - a.x * b.z;
}

static inline double dot(NavDirection a, NavDirection b)
{
    return a.x * b.x + a.z * b.z;
}

static inline NavDirection between(NavVec3 from, NavVec3 to)
{
    return (NavDirection){to.x - from.x, to.z - from.z};
}

static inline double length_of(NavDirection way)
{
    return nav_length(way.x, way.z);
}

static inline Sighting sight(const View *view, NavVec3 at)
{
    NavDirection way = between(view->root, at);
    return (Sighting){at, way, cross(view->right, way), cross(way, view->left)};
}

static inline bool is_seen(const Sighting *sighting)
{
    return sighting->from_right >= 0 && sighting->to_left >= 0;
}

static const NavTile *tile_of(const NavSearch *search, NavEdgeRef edge)
{
    return search->mesh->tiles[edge.tile].tile;
}

static NavVec3 start_of(const NavSearch *search, NavEdgeRef edge)
{
    const NavTile *tile = tile_of(search, edge);
    return nav_tile_to_lattice(tile, nav_tile_edge_start(tile, (uint32_t)edge.edge));
}

static NavEdgeRef next_edge(const NavSearch *search, NavEdgeRef edge)
{
    return (NavEdgeRef){edge.tile, (int32_t)nav_tile_next_edge(tile_of(search, edge), (uint32_t)edge.edge)};
}

static NavEdgeRef previous_edge(const NavSearch *search, NavEdgeRef edge)
{
    return (NavEdgeRef){edge.tile,
                        (int32_t)nav_tile_previous_edge(tile_of(search, edge), (uint32_t)edge.edge)};
}

static bool add_node(NavSearch *search, const NavSearchNode *node, double remaining)
{
    return nav_frontier_push(search->pool, &search->frontier, node->cost + remaining,
                             (uint32_t)search->nodes.count) &&
           nav_push(search->pool, &search->nodes, *node);
}

static NavSearchNode turn_at(const View *view, const Sighting *sighting, NavPolygonRef via)
{
    /* A turn keeps the way that it was reached in `right`. */
    return (NavSearchNode){.root = sighting->at,
                           .cost = view->cost + length_of(sighting->way),
                           .right = sighting->way,
                           .via = via,
                           .parent = view->node,
                           .is_turn = true};
}

static bool offer_turn(NavSearch *search, const View *view, const Sighting *vertex, NavEdgeRef edge)
{
    NavSearchNode node = turn_at(view, vertex, nav_mesh_polygon_of(search->mesh, edge));
    double *known = nav_frontier_cost(search->pool, &search->frontier, vertex->at);
    if (!known || node.cost >= *known)
        return known != NULL;
    *known = node.cost;
    node.edge = edge;
    return add_node(search, &node, length_of(between(vertex->at, search->goal.place)));
}

/* The shortest way from a cone's tip to the goal through the part of the edge from `a` to `b` that it sees.
 */
static double estimate(const NavSearchNode *cone, NavDirection a, NavDirection b, NavDirection goal)
{
    NavDirection along = {b.x - a.x, b.z - a.z};
    double short_of_edge = cross(along, (NavDirection){goal.x - a.x, goal.z - a.z});
    if (short_of_edge > 0) {
        double twice = 2 * short_of_edge / dot(along, along);
        goal = (NavDirection){goal.x - along.z * twice, goal.z + along.x * twice};
    }
    bool is_right = cross(cone->right, goal) < 0;
    if (!is_right && cross(goal, cone->left) >= 0)
        return length_of(goal);
    NavDirection ray = is_right ? cone->right : cone->left;
    double share = cross(a, along) / cross(ray, along);
    return share * length_of(ray) + nav_length(goal.x - ray.x * share, goal.z - ray.z * share);
}

static bool offer_edge(NavSearch *search, const View *view, const Sighting *a, const Sighting *b,
                       NavEdgeRef edge)
{
    bool holds_right = a->from_right <= 0 && b->from_right >= 0,
         holds_left = a->to_left >= 0 && b->to_left <= 0;
    if (!(is_seen(a) || holds_right) || !(is_seen(b) || holds_left) || cross(a->way, b->way) <= 0)
        return true;
    NavSearchNode cone = {
        .root = view->root,
        .cost = view->cost,
        .right = is_seen(a) ? a->way : view->right,
        .left = is_seen(b) ? b->way : view->left,
        .edge = nav_mesh_beyond(search->mesh, edge),
        .via = nav_mesh_polygon_of(search->mesh, edge),
        .parent = view->node,
    };
    if (cone.edge.edge == NAV_BORDER || cross(cone.right, cone.left) <= 0)
        return true;
    NavPolygonRef entered = nav_mesh_polygon_of(search->mesh, cone.edge);
    if (tile_of(search, cone.edge)->polygons[(uint32_t)entered].is_dead_end &&
        entered != search->goal.polygon)
        return true;
    return add_node(search, &cone, estimate(&cone, a->way, b->way, between(view->root, search->goal.place)));
}

/* Offers what a view sees of a polygon: the goal, or its edges and corners, from `first` round to `end`. */
static bool look_across(NavSearch *search, const View *view, NavEdgeRef first, NavEdgeRef end, bool has_width)
{
    NavPolygonRef polygon = nav_mesh_polygon_of(search->mesh, first);
    Sighting goal = sight(view, search->goal.place);
    if (polygon == search->goal.polygon && is_seen(&goal)) {
        search->has_arrived = true;
        return nav_push(search->pool, &search->nodes, turn_at(view, &goal, polygon));
    }
    const NavTile *tile = tile_of(search, first);
    NavEdgeRef edge = first;
    Sighting a = sight(view, start_of(search, edge));
    if (is_seen(&a) && tile->edges[edge.edge].may_turn && !offer_turn(search, view, &a, edge))
        return false;
    do {
        NavEdgeRef next = next_edge(search, edge);
        Sighting b = sight(view, start_of(search, next));
        if (is_seen(&b) && tile->edges[next.edge].may_turn && !offer_turn(search, view, &b, next))
            return false;
        if (has_width && !offer_edge(search, view, &a, &b, edge))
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
        NavEdgeRef beyond = nav_mesh_beyond(search->mesh, *edge);
        if (beyond.edge == NAV_BORDER)
            return true;
        *edge = next_edge(search, beyond);
        if (edge->tile == first.tile && edge->edge == first.edge)
            return false;
    }
}

/* The next edge counter-clockwise that leaves the same vertex, or none at the border. */
static NavEdgeRef turn_left(const NavSearch *search, NavEdgeRef edge)
{
    return nav_mesh_beyond(search->mesh, previous_edge(search, edge));
}

static bool is_left_or_along(NavDirection a, NavDirection b)
{
    double side = cross(a, b);
    return side > 0 || (side == 0 && dot(a, b) > 0);
}

/* A taut path goes on between straight ahead and the wall that it bends round. */
static bool expand_turn(NavSearch *search, View view, NavEdgeRef leaving)
{
    if (!find_leaving_border(search, &leaving))
        return true;
    NavEdgeRef last = leaving;
    while (turn_left(search, last).edge != NAV_BORDER)
        last = turn_left(search, last);
    NavDirection ahead = view.right;
    view.right = between(view.root, start_of(search, next_edge(search, leaving)));
    view.left = ahead;
    if (!is_left_or_along(view.right, view.left)) {
        view.right = ahead;
        view.left = between(view.root, start_of(search, previous_edge(search, last)));
        if (!is_left_or_along(view.right, view.left))
            return true;
    }
    bool has_width = cross(view.right, view.left) > 0;
    for (NavEdgeRef edge = leaving; edge.edge != NAV_BORDER && !search->has_arrived;
         edge = turn_left(search, edge))
        if (!look_across(search, &view, next_edge(search, edge), previous_edge(search, edge), has_width))
            return false;
    return true;
}

static bool expand(NavSearch *search, uint32_t index)
{
    NavSearchNode node = search->nodes.items[index];
    View view = {node.root, node.cost, node.right, node.left, index};
    if (!node.is_turn)
        return look_across(search, &view, next_edge(search, node.edge), node.edge, true);
    const double *known = nav_frontier_cost(search->pool, &search->frontier, node.root);
    return known && (node.cost > *known || expand_turn(search, view, node.edge));
}

bool nav_search_run(NavSearch *search, const NavMesh *mesh, NavSearchEnd start, NavSearchEnd goal)
{
    search->mesh = mesh;
    search->goal = goal;
    search->has_arrived = false;
    search->nodes.count = 0;
    nav_frontier_reset(&search->frontier);
    uint32_t tile = nav_tile_of_ref(start.polygon);
    NavEdgeRef first = {tile, (int32_t)mesh->tiles[tile].tile->polygons[(uint32_t)start.polygon].first_edge};
    if (!nav_push(search->pool, &search->nodes,
                  (NavSearchNode){.root = start.place, .parent = NAV_NO_PARENT, .is_turn = true}) ||
        !look_across(search, &(View){.root = start.place}, first, first, true))
        return false;
    while (!search->has_arrived && search->frontier.heap.count > 0)
        if (!expand(search, nav_frontier_pop(&search->frontier)))
            return false;
    return true;
}
