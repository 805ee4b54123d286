/* Follows a search back from the goal. Each leg points at its root, and so finds where the path crosses a
 * border or a link. */
#include "query/search.h"

/* Where the line from a virtual root to a point crosses its gate. */
static double find_t(const NavSearchRoot *root, const NavVec2 gate[2], NavVec3 point)
{
    NavVec2 ray = nav_vec2_sub(nav_to_plan(point), root->at);
    double t = nav_vec2_cross(nav_vec2_sub(nav_to_plan(point), gate[0]), ray) /
               nav_vec2_cross(nav_vec2_sub(gate[1], gate[0]), ray);
    return nav_clamp(t, root->t_range[0], root->t_range[1]);
}

static NavVec3 place_on(const NavMesh *mesh, const NavSearchPolygon *polygon, NavVec2 at)
{
    NavVec3 place = nav_at_height(at, 0);
    nav_polygon_height(mesh, polygon->ref, place, &place.y);
    return place;
}

static bool pass(NavPool *pool, NavCorridor *corridor, const NavSearchPolygon *polygon)
{
    NavPolygonArray *passed = &corridor->passed;
    return (passed->count > 0 && passed->items[passed->count - 1] == polygon->ref) ||
           nav_push(pool, passed, polygon->ref);
}

/* Passes the polygons that touch the path only at a vertex, by the shorter way round it. */
static bool pass_fan(NavPool *pool, NavCorridor *corridor, const NavSearchEdge *from, const NavSearchEdge *to)
{
    const NavSearchEdge *left = from, *right = from;
    while (left != to && right != to) {
        left = left ? nav_edge_rotate(left, true) : NULL;
        right = right ? nav_edge_rotate(right, false) : NULL;
    }
    for (; from != to; from = nav_edge_rotate(from, left == to))
        if (!pass(pool, corridor, from->polygon))
            return false;
    return true;
}

static bool add_leg(NavPool *pool, NavCorridor *corridor, NavCorridorLeg leg)
{
    leg.polygon_end = corridor->polygons.count;
    return nav_push(pool, &corridor->legs, leg);
}

/* Moves `end` back to the root of a leg whose first node is `first`, and over the link if there is one. */
static bool pass_root(const NavSearch *search, NavCorridor *corridor, const NavSearchNode *first,
                      NavVec3 *end)
{
    const NavMesh *mesh = search->filter->mesh;
    const NavSearchRoot *root = &search->roots.items[first->root];
    const NavSearchPolygon *before = search->nodes.items[root->before].edge->polygon;
    if (root->kind == NAV_ROOT_VERTEX) {
        NavEdgeRef edge = nav_graph_edge_ref(&search->graph, root->edge);
        const NavTile *tile = mesh->tiles[edge.tile].tile;
        *end = nav_tile_to_lattice(tile, nav_tile_edge_start(tile, (uint32_t)edge.edge));
        return pass_fan(search->pool, corridor, first->edge, root->edge);
    }
    if (root->kind == NAV_ROOT_BORDER) {
        const NavVec2 border[] = {root->edge->at, root->edge->next->at};
        *end = place_on(mesh, before, nav_point_at(border, find_t(root, border, *end)));
        return true;
    }
    const NavSearchLink *link = root->landing->link;
    double t = find_t(root, link->far, *end);
    *end = place_on(mesh, before, nav_point_at(link->near, t));
    return add_leg(
        search->pool, corridor,
        (NavCorridorLeg){place_on(mesh, root->landing->polygon, nav_landing_point(root->landing, t)),
                         .entrance = link->entrance});
}

// NOLINTBEGIN(bugprone-macro-parentheses): a type
#define REVERSE(Type, array)                                                                                 \
    for (size_t first = 0, end = (array).count; first + 1 < end; first++) {                                  \
        Type last = (array).items[--end];                                                                    \
        (array).items[end] = (array).items[first];                                                           \
        (array).items[first] = last;                                                                         \
    }
// NOLINTEND(bugprone-macro-parentheses)

static void reverse(NavCorridor *corridor)
{
    for (size_t i = 0; i < corridor->legs.count; i++)
        corridor->legs.items[i].polygon_end = corridor->polygons.count - corridor->legs.items[i].polygon_end;
    REVERSE(NavCorridorLeg, corridor->legs)
    REVERSE(NavSearchPolygon *, corridor->polygons)
    REVERSE(NavPolygonRef, corridor->passed)
}

bool nav_search_trace(const NavSearch *search, NavCorridor *corridor)
{
    corridor->start = search->start.place;
    corridor->legs.count = corridor->polygons.count = corridor->passed.count = 0;
    NavVec3 end = search->goal.place;
    for (const NavSearchNode *nodes = search->nodes.items, *node = &nodes[search->arrival];;) {
        if (!add_leg(search->pool, corridor,
                     (NavCorridorLeg){end, .area_cost = search->filter->costs[node->edge->polygon->area],
                                      .is_crouched = node->edge->polygon->area & NAV_LABEL_CROUCHED}))
            return false;
        for (;; node = &nodes[node->before]) {
            if (!nav_push(search->pool, &corridor->polygons, node->edge->polygon) ||
                !pass(search->pool, corridor, node->edge->polygon))
                return false;
            if (node->before == NAV_NO_INDEX)
                break;
        }
        const NavSearchRoot *root = &search->roots.items[node->root];
        if (root->kind == NAV_ROOT_START)
            break;
        if (!pass_root(search, corridor, node, &end))
            return false;
        node = &nodes[root->before];
    }
    reverse(corridor);
    return true;
}
