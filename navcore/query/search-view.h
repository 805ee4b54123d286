/* What the files of the search share. */
#ifndef NAVCORE_QUERY_SEARCH_VIEW_H
#define NAVCORE_QUERY_SEARCH_VIEW_H

#include "base/heap.h"
#include "query/search.h"

#include <string.h>

/* In cell units: how far apart rounding can leave two ways that are the same. */
#define NAV_SAME_WAY 8.0

/* One gate may misjudge a cost by this share of the whole path's, or of a long walk if that is less. */
#define NAV_GATE_TOLERANCE 0.0005
#define NAV_LONG_WALK (2.0 * NAV_TILE_UNITS)

/* An error is an estimate, and an interval that is dropped wrongly leaves ground that nothing reaches. So one
 * must be worse by this many of them. */
#define NAV_CAUTION 3

/* What a node sees as it is expanded. With both rays zero, it sees all round. */
typedef struct NavView {
    NavVec2 at, right, left;
    /* From a virtual root, only what lies at least this far along `forward` is past the link's landing. */
    NavVec2 forward;
    double near;
    double cost, error, area_cost;
    double priority; /* no path through it costs less */
    uint32_t root, node;
} NavView;

/* The part of a line that a view sees: from `start`, which is relative to its root, a range of shares
 * `along`. */
typedef struct NavWindow {
    NavVec2 start, along;
    double low, high;
} NavWindow;

/* search-intervals.c */

/* Offers what a view sees in a polygon that its rays start inside. */
void nav_search_look_round(NavSearch *search, const NavView *view, NavSearchPolygon *polygon);
/* The same for rays that face the polygon's edges from `first` up to `end`, and in the polygons beyond. */
void nav_search_follow(NavSearch *search, NavView *view, NavSearchEdge *first, const NavSearchEdge *end);
/* Offers the corner at the start of an edge, or the part of an edge that lies between the view's rays. */
void nav_search_offer_corner(NavSearch *search, const NavView *view, NavSearchEdge *edge);
void nav_search_offer_edge(NavSearch *search, const NavView *view, NavSearchEdge *edge);

/* search-turns.c */

/* The view reached the vertex at the start of `edge` in the direction `right`. */
void nav_search_turn(NavSearch *search, const NavView *view, NavSearchEdge *edge);

/* search-links.c */

void nav_search_offer_links(NavSearch *search, const NavView *view, const NavSearchPolygon *polygon);
void nav_search_depart(NavSearch *search, const NavView *view, uint32_t index);

/* search-arrivals.c */

/* Adds a view's range of t to the arrivals at a gate. False if it need go no farther. */
bool nav_search_arrive(NavSearch *search, const NavView *view, const NavVec2 gate[2], const double t_range[2],
                       NavArrivals *arrivals);

/* search-refraction.c. Each passes a range of t, as the view sees it, into the polygon beyond. */

void nav_search_refract_border(NavSearch *search, const NavView *view, NavSearchEdge *entry,
                               const double t_range[2]);
void nav_search_refract_link(NavSearch *search, const NavView *view, const NavSearchNode *departure,
                             NavLanding *landing);

/* search-heuristic.c */

void nav_search_find_shortcuts(NavSearch *search);

/* search.c. Failures set `is_out_of_memory`. */

bool nav_search_grow_roots(NavSearch *search);
/* The heap always has room for every node. */
bool nav_search_grow_nodes(NavSearch *search);

/* Adds a root that a view reached, for the caller to fill in; or gives NULL. */
static inline NavSearchRoot *nav_search_add_root(NavSearch *search, const NavView *view, NavRootKind kind,
                                                 uint32_t *index)
{
    if (search->roots.count == search->roots.capacity && !nav_search_grow_roots(search))
        return NULL;
    *index = (uint32_t)search->roots.count++;
    NavSearchRoot *root = &search->roots.items[*index];
    root->error = (float)view->error;
    root->before = view->node;
    root->corner = NULL;
    root->kind = kind;
    return root;
}

static inline NavSearchNode *nav_search_add_node(NavSearch *search, const NavView *view)
{
    if (search->nodes.count == search->nodes.capacity && !nav_search_grow_nodes(search))
        return NULL;
    NavSearchNode *node = &search->nodes.items[search->nodes.count++];
    node->root = view->root;
    node->before = view->node;
    return node;
}

/* Moves a view into the polygon of an edge, with a node that is only for tracing the path back. */
static inline bool nav_search_add_step(NavSearch *search, NavView *view, NavSearchEdge *edge)
{
    NavSearchNode *node = nav_search_add_node(search, view);
    if (node)
        node->edge = edge;
    view->node = (uint32_t)search->nodes.count - 1;
    return node != NULL;
}

static inline bool nav_search_key_is_before(uint64_t a, uint64_t b)
{
    return a < b;
}

NAV_DEFINE_HEAP(nav_search_keys, uint64_t, nav_search_key_is_before)

#define NAV_NO_KEY UINT64_MAX

/* Queues a node that a view leads to, for the caller to fill in; or gives NULL, as for a priority past the
 * limit. Of two equal priorities the later wins: it is farther along. */
static inline NavSearchNode *nav_search_queue(NavSearch *search, const NavView *view, NavNodeKind kind,
                                              double priority)
{
    float rounded = (float)nav_max(priority, view->priority);
    NavSearchNode *node = rounded <= search->limit ? nav_search_add_node(search, view) : NULL;
    if (!node)
        return NULL;
    node->kind = kind;
    uint32_t bits;
    memcpy(&bits, &rounded, sizeof bits);
    uint64_t key = (uint64_t)bits << 32 | ~(uint32_t)(search->nodes.count - 1), held = search->held;
    search->held = key < held ? key : held;
    if (held != NAV_NO_KEY)
        nav_search_keys_insert(search->heap.items, search->heap.count++, key < held ? held : key);
    return node;
}

/* Whether a cheaper way to a root's corner has been found since. */
static inline bool nav_search_is_superseded(const NavSearch *search, uint32_t root)
{
    const NavCorner *corner = search->roots.items[root].corner;
    return corner && corner->root != root;
}

static inline bool nav_is_beaten(const NavCorner *corner, double limit)
{
    return corner->cost + corner->error < limit * (1 - NAV_FLOAT_ROUNDING);
}

/* `area` is a link's area, or a polygon's terrain. */
static inline double nav_search_area_cost(const NavSearch *search, uint32_t area)
{
    return search->filter->costs[area];
}

static inline bool nav_search_make_ready(NavSearch *search, NavSearchPolygon *polygon)
{
    if (!polygon->is_ready && !nav_graph_make_ready(&search->graph, polygon))
        search->is_out_of_memory = true;
    return !search->is_out_of_memory;
}

/* Clears what an earlier search left in a corner. */
static inline NavCorner *nav_search_visit(const NavSearch *search, NavCorner *corner)
{
    if (corner->search != search->id) {
        corner->search = search->id;
        corner->cost = INFINITY;
        corner->root = NAV_NO_INDEX;
        corner->estimate =
            corner->potentials ? nav_landmark_estimate(&search->bounds, corner->potentials) : 0;
    }
    return corner;
}

/* A lower bound on the rest of a path's cost, from a point. */
static inline double nav_search_estimate(const NavSearch *search, NavVec2 place)
{
    double least = search->least_cost * nav_vec2_length(nav_vec2_sub(nav_to_plan(search->goal.place), place));
    for (const NavShortcut *by = search->shortcuts; by < search->shortcuts + search->shortcut_count; by++)
        least =
            nav_min(least, by->onward + search->least_cost * nav_vec2_length(nav_vec2_sub(by->place, place)));
    return nav_min(least, search->least_onward);
}

static inline NavVec2 nav_window_point(const NavWindow *window, double share)
{
    return nav_vec2_add_scaled(window->start, window->along, nav_clamp(share, window->low, window->high));
}

/* Polyanya's heuristic: the shortest distance from a root to a goal by way of a window, on either side of it.
 */
static inline double nav_length_through(const NavWindow *window, NavVec2 goal)
{
    NavVec2 along = window->along, onward = nav_vec2_sub(goal, window->start);
    double before = fabs(nav_vec2_cross(along, window->start)), after = fabs(nav_vec2_cross(along, onward));
    NavVec2 by = nav_window_point(
        window, (nav_vec2_dot(onward, along) * before - nav_vec2_dot(window->start, along) * after) /
                    ((before + after) * nav_vec2_dot(along, along)));
    return nav_vec2_length(by) + nav_vec2_length(nav_vec2_sub(goal, by));
}

/* A lower bound on the cost of a whole path through a window. */
static inline double nav_search_estimate_through(const NavSearch *search, const NavView *view,
                                                 const NavWindow *window)
{
    double rate = search->least_cost;
    double least = rate * nav_length_through(window, nav_vec2_sub(nav_to_plan(search->goal.place), view->at));
    for (const NavShortcut *by = search->shortcuts; by < search->shortcuts + search->shortcut_count; by++)
        least =
            nav_min(least, by->onward + rate * nav_length_through(window, nav_vec2_sub(by->place, view->at)));
    if (view->area_cost > rate || search->shortcut_count == NAV_MAX_SHORTCUTS) {
        double nearest =
            nav_vec2_length(nav_window_point(window, -nav_vec2_dot(window->start, window->along) /
                                                         nav_vec2_dot(window->along, window->along)));
        least = nav_min(least + (view->area_cost - rate) * nearest,
                        search->least_onward + view->area_cost * nearest);
    }
    return view->cost - view->error + least;
}

#endif
