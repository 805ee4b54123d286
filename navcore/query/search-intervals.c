/* An interval's way across polygons: what it sees of their corners and edges, of the goal and of links. */
#include "query/search-view.h"

/* Breaks a tie between a view and the node that reached the same place at the same cost. */
static bool wins_tie(const NavSearch *search, const NavView *view, uint32_t other)
{
    NavVec2 at = search->roots.items[search->nodes.items[other].root].at;
    return view->at.x < at.x || (view->at.x == at.x && view->at.z < at.z);
}

/* Whether a direction meets a corner so that a path cannot turn round it. */
static inline bool is_head_on(const NavCorner *corner, NavVec2 ahead)
{
    return (nav_vec2_cross((NavVec2){corner->onward[0], corner->onward[1]}, ahead) < 0) &
           (nav_vec2_cross(ahead, (NavVec2){corner->back[0], corner->back[1]}) < 0);
}

static void queue_turn(NavSearch *search, const NavView *view, NavSearchEdge *edge, NavVec2 ahead)
{
    NavCorner *corner = edge->corner;
    double rest = nav_max(corner->estimate, nav_search_estimate(search, edge->at));
    NavSearchNode *node = nav_search_queue(search, view, NAV_NODE_TURN, corner->cost - view->error + rest);
    NavSearchRoot *root = node ? nav_search_add_root(search, view, NAV_ROOT_VERTEX, &corner->root) : NULL;
    if (!root)
        return;
    root->at = edge->at;
    root->cost = corner->cost;
    root->corner = corner;
    root->edge = node->edge = edge;
    node->right = ahead;
    node->root = corner->root;
}

static void break_tie(NavSearch *search, const NavView *view, NavSearchEdge *edge)
{
    NavSearchRoot *known =
        edge->corner->root != NAV_NO_INDEX ? &search->roots.items[edge->corner->root] : NULL;
    if (known && known->cost > view->cost && wins_tie(search, view, known->before)) {
        known->before = view->node;
        known->edge = edge;
    }
}

static inline void offer_corner(NavSearch *search, const NavView *view, NavSearchEdge *edge, NavVec2 ahead)
{
    NavCorner *corner = edge->corner;
    if (!(corner->reasons & search->corners_recorded))
        return;
    double cost = view->cost + view->area_cost * nav_vec2_length(ahead);
    if (cost >= nav_search_visit(search, corner)->cost) {
        if (cost == corner->cost)
            break_tie(search, view, edge);
        return;
    }
    corner->cost = cost;
    corner->error = (float)view->error;
    corner->root = NAV_NO_INDEX;
    if (((corner->reasons & search->corners_turned) != 0) &
        (search->turns_everywhere | !is_head_on(corner, ahead)))
        queue_turn(search, view, edge, ahead);
}

void nav_search_offer_corner(NavSearch *search, const NavView *view, NavSearchEdge *edge)
{
    offer_corner(search, view, edge, nav_vec2_sub(edge->at, view->at));
}

/* The part of an edge that lies between two rays. */
typedef struct Interval {
    NavSearchEdge *edge;
    NavVec2 right, left;
} Interval;

/* The limits are the filter of Xin and Wang's improved Chen and Han algorithm (ACM TOG 2009). */
static void offer_interval(NavSearch *search, const NavView *view, const Interval *interval)
{
    const NavSearchEdge *edge = interval->edge;
    NavVec2 a = nav_vec2_sub(edge->at, view->at), b = nav_vec2_sub(edge->next->at, view->at),
            along = nav_vec2_sub(b, a);
    /* The shares of the edge that are hidden at each end. */
    double hidden[] = {
        nav_min(nav_vec2_cross(a, interval->right) / nav_vec2_cross(interval->right, along), 1),
        nav_min(nav_vec2_cross(interval->left, b) / nav_vec2_cross(interval->left, along), 1)};
    const NavVec2 ends[] = {nav_vec2_add_scaled(a, along, hidden[0]),
                            nav_vec2_add_scaled(b, along, -hidden[1])};
    double limits[2], least = view->cost - NAV_CAUTION * view->error;
    for (int k = 0; k < 2; k++)
        limits[k] = least + view->area_cost * (nav_vec2_length(ends[k]) - (1 - hidden[k]) * edge->length);
    const NavCorner *left = nav_search_visit(search, edge->next->corner),
                    *right = nav_search_visit(search, edge->corner);
    if (nav_is_beaten(left, limits[0]) | nav_is_beaten(right, limits[1]))
        return;
    bool is_border = nav_search_area_cost(search, edge->area_beyond) != view->area_cost;
    NavSearchNode *node = nav_search_queue(
        search, view, is_border ? NAV_NODE_BORDER : NAV_NODE_INTERVAL,
        nav_max(nav_max(limits[0] + left->estimate, limits[1] + right->estimate),
                nav_search_estimate_through(search, view, &(NavWindow){a, along, hidden[0], 1 - hidden[1]})));
    if (!node)
        return;
    node->edge = edge->beyond;
    node->limits[0] = (float)limits[0];
    node->limits[1] = (float)limits[1];
    node->right = interval->right;
    node->left = interval->left;
    if (is_border) {
        node->t_range[0] = hidden[1];
        node->t_range[1] = 1 - hidden[0];
    }
}

static inline bool leads_on(const NavSearch *search, const NavSearchEdge *edge)
{
    return edge->beyond && !(edge->is_dead_end && search->goal_polygon &&
                             edge->beyond->polygon != search->goal_polygon->dead_end);
}

static inline bool is_seen(const NavView *view, NavVec2 dir)
{
    return nav_min(nav_vec2_cross(view->right, dir), nav_vec2_cross(dir, view->left)) >= 0 &&
           nav_vec2_dot(view->forward, dir) >= view->near;
}

static inline void offer_edge(NavSearch *search, const NavView *view, NavSearchEdge *edge, NavVec2 a,
                              NavVec2 b)
{
    bool starts_seen = nav_vec2_cross(view->right, a) >= 0;
    if ((starts_seen ? nav_vec2_cross(a, view->left) : nav_vec2_cross(view->right, b)) < 0 ||
        !leads_on(search, edge))
        return;
    Interval interval = {edge, starts_seen ? a : view->right,
                         nav_vec2_cross(b, view->left) >= 0 ? b : view->left};
    if (nav_min(nav_vec2_cross(a, b), nav_vec2_cross(interval.right, interval.left)) > 0)
        offer_interval(search, view, &interval);
}

void nav_search_offer_edge(NavSearch *search, const NavView *view, NavSearchEdge *edge)
{
    offer_edge(search, view, edge, nav_vec2_sub(edge->at, view->at), nav_vec2_sub(edge->next->at, view->at));
}

/* A fan's root is moved off its gate, which leaves a hairline between its rays and the next interval's until
 * they have spread. */
static bool is_beside_fan(const NavSearch *search, const NavView *view, NavVec2 dir)
{
    const NavSearchRoot *root = &search->roots.items[view->root];
    if (root->kind < NAV_ROOT_BORDER || root->t_range[0] != root->t_range[1])
        return false;
    double width = nav_min(view->error / view->area_cost, NAV_SAME_WAY * NAV_SAME_WAY);
    return nav_vec2_cross(view->right, dir) >= -width * nav_vec2_length(view->right) &&
           nav_vec2_cross(dir, view->left) >= -width * nav_vec2_length(view->left);
}

/* True if the view need go no farther: only by cheaper ground or a shortcut can a way round cost less. */
static bool offer_goal(NavSearch *search, const NavView *view)
{
    NavVec2 dir = nav_vec2_sub(nav_to_plan(search->goal.place), view->at);
    if (!is_seen(view, dir) && !is_beside_fan(search, view, dir))
        return false;
    double cost = view->cost + view->area_cost * nav_vec2_length(dir);
    if (cost < search->best || (cost == search->best && wins_tie(search, view, search->arrival))) {
        search->best = cost;
        /* A way that has a gate still to pass may come out a little cheaper than its priority. */
        double slack =
            search->has_gates ? NAV_GATE_TOLERANCE * nav_min(cost, NAV_LONG_WALK * view->area_cost) : 0;
        search->limit = (cost + view->error + slack) * (1 + NAV_FLOAT_ROUNDING);
        search->arrival = view->node;
    }
    return view->area_cost == search->least_cost && search->shortcut_count == 0;
}

/* Offers what lies inside a polygon. False if the view ends there. */
static inline bool enter(NavSearch *search, const NavView *view, NavSearchPolygon *polygon)
{
    if ((!polygon->is_ready && !nav_search_make_ready(search, polygon)) ||
        (polygon == search->goal_polygon && offer_goal(search, view)))
        return false;
    if (polygon->link_count > 0)
        nav_search_offer_links(search, view, polygon);
    return true;
}

/* A ray that lands just outside the polygon may graze an edge before it has landed, for far too little. */
static inline void offer_edge_past_landing(NavSearch *search, const NavView *view, NavSearchEdge *edge,
                                           NavVec2 a, NavVec2 b)
{
    double first = nav_vec2_dot(view->forward, a) - view->near,
           last = nav_vec2_dot(view->forward, b) - view->near;
    if (first < 0 && last < 0)
        return;
    if (first < 0 || last < 0)
        *(first < 0 ? &a : &b) = nav_vec2_add_scaled(a, nav_vec2_sub(b, a), first / (first - last));
    offer_edge(search, view, edge, a, b);
}

void nav_search_look_round(NavSearch *search, const NavView *view, NavSearchPolygon *polygon)
{
    if (!enter(search, view, polygon))
        return;
    NavSearchEdge *edge = polygon->edges;
    NavVec2 a = nav_vec2_sub(edge->at, view->at);
    do {
        NavVec2 b = nav_vec2_sub(edge->next->at, view->at);
        if (is_seen(view, a))
            offer_corner(search, view, edge, a);
        offer_edge_past_landing(search, view, edge, a, b);
        a = b;
    } while ((edge = edge->next) != polygon->edges);
}

/* Offers the corners that are seen, and every interval but the last, which it leaves in `last`. Gives how
 * many intervals there are. */
static inline int sweep(NavSearch *search, const NavView *view, NavSearchEdge *edge, const NavSearchEdge *end,
                        Interval *last)
{
    const NavVec2 at = view->at, left = view->left;
    NavVec2 right = view->right, b = nav_vec2_sub(edge->next->at, at);
    double side;
    while ((side = nav_vec2_cross(right, b)) <= 0) {
        if ((edge = edge->next) == end)
            return 0;
        if (side == 0)
            nav_search_offer_corner(search, view, edge);
        b = nav_vec2_sub(edge->next->at, at);
    }
    for (int count = 0;; right = b, b = nav_vec2_sub(edge->next->at, at)) {
        side = nav_vec2_cross(b, left);
        if (leads_on(search, edge) && nav_vec2_cross(right, side > 0 ? b : left) > 0 &&
            nav_vec2_cross(nav_vec2_sub(edge->at, at), b) > 0) {
            if (count++ > 0)
                offer_interval(search, view, last);
            *last = (Interval){edge, right, side > 0 ? b : left};
        }
        if ((edge = edge->next) == end || side < 0)
            return count;
        offer_corner(search, view, edge, b);
    }
}

/* An interval that does not split goes straight on, which is quicker than judging it. */
void nav_search_follow(NavSearch *search, NavView *view, NavSearchEdge *first, const NavSearchEdge *end)
{
    for (Interval last; enter(search, view, first->polygon);) {
        int count = sweep(search, view, first, end, &last);
        if (count == 0)
            return;
        NavSearchEdge *entry = last.edge->beyond;
        if (count > 1 || entry->polygon->area != first->polygon->area || entry->polygon->has_links) {
            offer_interval(search, view, &last);
            return;
        }
        if (!nav_search_add_step(search, view, entry))
            return;
        view->right = last.right;
        view->left = last.left;
        first = entry->next;
        end = entry;
    }
}
