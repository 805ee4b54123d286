/* The search's steps onto links. */
#include "query/search-view.h"

/* Narrows a range of t to where a value that is linear in t is not negative. */
static inline void clip(double t_range[2], double first, double last)
{
    if (first < 0)
        t_range[0] = last < 0 ? INFINITY : nav_max(t_range[0], first / (first - last));
    else if (last < 0)
        t_range[1] = nav_min(t_range[1], first / (first - last));
}

/* A lower bound on the cost of landing from a range of t. */
static double least_across(const NavSearch *search, const NavView *view, const NavSearchLink *link,
                           const double t_range[2])
{
    NavVec2 nearest = nav_vec2_nearest_on_segment(view->at, nav_point_at(link->near, t_range[0]),
                                                  nav_point_at(link->near, t_range[1]));
    double toll = link->fixed_cost >= 0 ? link->fixed_cost
                                        : nav_search_area_cost(search, link->area) * link->least_length;
    return view->cost - view->error + view->area_cost * nav_vec2_length(nav_vec2_sub(nearest, view->at)) +
           toll * (1 - 1e-6);
}

static void offer_link(NavSearch *search, const NavView *view, NavSearchLink *link)
{
    NavVec2 a = nav_vec2_sub(link->near[0], view->at), b = nav_vec2_sub(link->near[1], view->at);
    double from_right[] = {nav_vec2_cross(view->right, a), nav_vec2_cross(view->right, b)},
           to_left[] = {nav_vec2_cross(a, view->left), nav_vec2_cross(b, view->left)};
    if (nav_min(nav_max(from_right[0], from_right[1]), nav_max(to_left[0], to_left[1])) < 0)
        return;
    /* Rays that have only just landed do not go back. */
    if (!nav_vec2_is_zero(view->forward) &&
        link->entrance->span == search->roots.items[view->root].landing->link->entrance->span)
        return;
    double t_range[] = {0, 1};
    clip(t_range, from_right[0], from_right[1]);
    clip(t_range, to_left[0], to_left[1]);
    const double between_rays[] = {t_range[0], t_range[1]};
    clip(t_range, nav_vec2_dot(view->forward, a) - view->near, nav_vec2_dot(view->forward, b) - view->near);
    if (!(t_range[0] < t_range[1]))
        return;
    double rest = nav_search_estimate(search, nav_point_at(link->far, (t_range[0] + t_range[1]) / 2)) -
                  search->least_cost * (link->far_width * (t_range[1] - t_range[0]) / 2 + NAV_SAME_WAY);
    if (link->potentials)
        rest = nav_max(rest, nav_landmark_estimate(&search->bounds, link->potentials));
    NavSearchNode *node =
        nav_search_queue(search, view, NAV_NODE_DEPARTURE, least_across(search, view, link, t_range) + rest);
    if (!node)
        return;
    node->link = link;
    for (int side = 0; side < 2; side++) {
        node->t_range[side] = t_range[side];
        NavVec2 way = nav_point_at((NavVec2[]){a, b}, t_range[side]);
        node->meets_source[side] =
            t_range[side] != between_rays[side] || nav_vec2_dot(way, way) < NAV_SAME_WAY * NAV_SAME_WAY;
    }
}

void nav_search_offer_links(NavSearch *search, const NavView *view, const NavSearchPolygon *polygon)
{
    for (NavSearchLink *link = polygon->links; link < polygon->links + polygon->link_count; link++)
        offer_link(search, view, link);
}

/* Passes on the part of a departure that lands in one polygon, unless that can be walked to for less. */
static void land(NavSearch *search, NavView view, NavSearchNode departure, NavLanding *landing)
{
    double *t_range = departure.t_range;
    departure.meets_source[0] &= t_range[0] > landing->t_range[0];
    departure.meets_source[1] &= t_range[1] < landing->t_range[1];
    t_range[0] = nav_max(t_range[0], landing->t_range[0]);
    t_range[1] = nav_min(t_range[1], landing->t_range[1]);
    if (t_range[0] > t_range[1])
        return;
    const NavVec2 ends[] = {nav_point_at(departure.link->far, t_range[0]),
                            nav_point_at(departure.link->far, t_range[1])};
    double least = least_across(search, &view, departure.link, t_range);
    for (const NavAnchor *anchor = landing->anchors; anchor < landing->anchors + 2; anchor++) {
        const NavCorner *corner = nav_search_visit(search, anchor->corner);
        double walk = nav_search_area_cost(search, landing->polygon->area) *
                      (nav_max(nav_vec2_length(nav_vec2_sub(ends[0], anchor->at)),
                               nav_vec2_length(nav_vec2_sub(ends[1], anchor->at))) +
                       NAV_SAME_WAY);
        if (corner->cost + corner->error + walk < least)
            return;
        view.priority = nav_max(view.priority, least + corner->estimate - walk);
    }
    nav_search_refract_link(search, &view, &departure, landing);
}

void nav_search_depart(NavSearch *search, const NavView *view, uint32_t index)
{
    NavSearchNode departure = search->nodes.items[index];
    NavSearchLink *link = departure.link;
    if (!nav_filter_allow_link(search->filter, &search->filter->mesh->links.items[link->entrance->link]) ||
        (!search->turns_everywhere &&
         !nav_search_arrive(search, view, link->near, departure.t_range, &link->arrivals)))
        return;
    if (!link->has_landings &&
        !nav_graph_find_landings(&search->graph, search->nodes.items[view->node].edge->polygon, link)) {
        search->is_out_of_memory = true;
        return;
    }
    for (NavLanding *landing = link->landings; landing; landing = landing->next)
        land(search, *view, departure, landing);
}
