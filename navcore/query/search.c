/* The search's loop. */
#include "query/search-view.h"

bool nav_search_grow_roots(NavSearch *search)
{
    search->is_out_of_memory |= !nav_reserve_more(search->pool, &search->roots, 64);
    return !search->is_out_of_memory;
}

bool nav_search_grow_nodes(NavSearch *search)
{
    size_t wanted = 2 * search->nodes.count + 128;
    search->is_out_of_memory |= !nav_reserve(search->pool, &search->heap, wanted) ||
                                !nav_reserve(search->pool, &search->nodes, wanted);
    return !search->is_out_of_memory;
}

static uint64_t take_key(NavSearch *search)
{
    uint64_t key = search->held;
    if (search->heap.count == 0 || key < search->heap.items[0]) {
        search->held = NAV_NO_KEY;
        return key;
    }
    return nav_search_keys_remove_first(search->heap.items, search->heap.count--);
}

/* A landing that is just past the near plane, as on the same line as another link's start, is still seen. */
static void set_near_plane(NavView *view, const NavSearchRoot *root)
{
    const NavVec2 *landing = root->landing->link->far;
    view->forward = nav_vec2_left(nav_vec2_normalize(nav_vec2_sub(landing[1], landing[0])));
    view->near = nav_vec2_dot(view->forward, nav_vec2_sub(landing[0], view->at));
    view->forward = nav_vec2_scale(view->forward, view->near < 0 ? -1 : 1);
    view->near = fabs(view->near) - 2 * NAV_ON_EDGE;
}

static void expand(NavSearch *search, uint32_t index, double priority)
{
    const NavSearchNode *node = &search->nodes.items[index];
    if (nav_search_is_superseded(search, node->root))
        return;
    const NavSearchRoot *root = &search->roots.items[node->root];
    NavView view = {root->at,    node->right, node->left, {0, 0},     0,    root->cost,
                    root->error, 0,           priority,   node->root, index};
    if (node->kind == NAV_NODE_DEPARTURE) {
        view.node = node->before;
        view.area_cost = nav_search_area_cost(search, search->nodes.items[node->before].edge->polygon->area);
        nav_search_depart(search, &view, index);
        return;
    }
    NavSearchEdge *edge = node->edge;
    view.area_cost = nav_search_area_cost(search, edge->polygon->area);
    if (node->kind == NAV_NODE_TURN) {
        nav_search_turn(search, &view, edge);
    } else if (node->kind == NAV_NODE_INSIDE) {
        if (root->kind == NAV_ROOT_LINK && root->t_range[0] < root->t_range[1])
            set_near_plane(&view, root);
        nav_search_look_round(search, &view, edge->polygon);
    } else if (nav_is_beaten(edge->corner, node->limits[0]) |
               nav_is_beaten(edge->next->corner, node->limits[1])) {
        return;
    } else if (node->kind == NAV_NODE_BORDER) {
        view.node = node->before;
        view.area_cost = nav_search_area_cost(search, edge->area_beyond);
        nav_search_refract_border(search, &view, edge, (double[]){node->t_range[0], node->t_range[1]});
    } else {
        nav_search_follow(search, &view, edge->next, edge);
    }
}

bool nav_search_run(NavSearch *search, size_t *budget)
{
    for (; !search->is_out_of_memory; --*budget) {
        if (*budget == 0)
            return false;
        uint64_t key = take_key(search);
        float priority;
        memcpy(&priority, &(uint32_t){(uint32_t)(key >> 32)}, sizeof priority);
        if (key == NAV_NO_KEY || priority > search->limit)
            break;
        expand(search, ~(uint32_t)key, priority);
    }
    return true;
}

static bool load_graph(NavSearch *search, const NavLandmarks *landmarks)
{
    if (++search->id != 0 && !search->is_out_of_memory &&
        search->ground_version == search->filter->ground_version && search->graph.landmarks == landmarks)
        return true;
    search->id = 1;
    search->ground_version = search->filter->ground_version;
    search->graph.pool = search->pool;
    return nav_graph_reset(&search->graph, search->filter, landmarks);
}

void nav_search_begin(NavSearch *search, const NavQueryFilter *filter, const NavSearchEnd *goal)
{
    search->filter = filter;
    search->is_out_of_memory = !load_graph(search, goal ? nav_choose_landmarks(filter) : NULL);
    search->roots.count = search->nodes.count = search->arrivals.count = search->heap.count =
        search->shortcut_count = 0;
    search->held = NAV_NO_KEY;
    search->best = search->limit = search->least_onward = INFINITY;
    search->arrival = NAV_NO_INDEX;
    search->has_gates = !filter->has_one_cost || filter->mesh->links.count > 0;
    search->turns_everywhere = false;
    search->corners_turned = NAV_CORNER_WALL | (filter->has_one_cost ? 0 : NAV_CORNER_AREA);
    /* The costs of the other corners serve to drop refracted intervals. */
    search->corners_recorded = goal && !search->has_gates ? NAV_CORNER_WALL : NAV_CORNER_ANY;
    search->least_cost = goal ? filter->least_cost : 0;
    search->goal_polygon = NULL;
    if (!goal || search->is_out_of_memory)
        return;
    search->goal = *goal;
    search->goal_polygon = nav_graph_find_polygon(&search->graph, goal->polygon);
    search->is_out_of_memory = !search->goal_polygon;
    if (search->graph.landmarks)
        nav_landmarks_bound_goal(search->graph.landmarks, filter, goal->polygon, goal->place,
                                 &search->bounds);
    nav_search_find_shortcuts(search);
}

void nav_search_turn_everywhere(NavSearch *search)
{
    search->turns_everywhere = true;
    search->corners_turned = search->corners_recorded = NAV_CORNER_ANY;
}

void nav_search_add_start(NavSearch *search, NavSearchEnd start, double cost)
{
    search->start = start;
    const NavSearchPolygon *polygon =
        search->is_out_of_memory ? NULL : nav_graph_find_polygon(&search->graph, start.polygon);
    search->is_out_of_memory = !polygon;
    if (!polygon)
        return;
    NavView view = {.node = NAV_NO_INDEX};
    NavSearchRoot *root = nav_search_add_root(search, &view, NAV_ROOT_START, &view.root);
    NavSearchNode *node = root ? nav_search_queue(search, &view, NAV_NODE_INSIDE, cost) : NULL;
    if (!node)
        return;
    root->at = nav_to_plan(start.place);
    root->cost = cost;
    node->right = node->left = (NavVec2){0, 0};
    node->edge = polygon->edges;
}
