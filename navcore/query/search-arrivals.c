/* Keeps the intervals that have come to each gate, so that one which is no better goes no farther. Without
 * that, links side by side would double the intervals at each gap, and rays could circle a vertex for ever.
 */
#include "query/search-view.h"

enum {
    /* Near ties all go on, so that the order in which they came decides nothing, until a gate has had this
     * many. */
    CROWD = 12,
    /* Links that meet in one point would multiply ties for ever. Real levels stay under half of this,
     * the cheapest arrivals come first, and a search that misses its goal is repeated. */
    MOST_ARRIVALS = 128,
};

/* Whether an earlier arrival comes to each point of a range for no more than a view does, directly or along
 * the gate. Two such costs are equal at two points at most, so a few points tell. */
static bool covers(const NavSearch *search, const NavArrival *earlier, const NavView *view,
                   const NavVec2 gate[2], const double range[2], bool is_crowded)
{
    const NavSearchRoot *root = &search->roots.items[earlier->root];
    double margin = NAV_SAME_WAY * view->area_cost;
    if (!is_crowded || earlier->t_range[0] > range[0] || earlier->t_range[1] < range[1])
        margin += NAV_CAUTION * (root->error + view->error);
    /* In a narrow range two that cost the same can still spread very differently. */
    else if ((range[1] - range[0]) * nav_vec2_length(nav_vec2_sub(gate[1], gate[0])) > NAV_CELL_UNITS / 8.0)
        margin = -margin;
    for (int i = 0; i < 4; i++) {
        double t = i < 3 ? nav_lerp(range[0], range[1], i / 2.0)
                         : nav_clamp(nav_plan_nearest_t(nav_at_height(gate[0], 0), nav_at_height(gate[1], 0),
                                                        nav_at_height(view->at, 0)),
                                     range[0], range[1]);
        NavVec2 place = nav_point_at(gate, t),
                by = nav_point_at(gate, nav_clamp(t, earlier->t_range[0], earlier->t_range[1]));
        double farther = nav_vec2_length(nav_vec2_sub(by, root->at)) +
                         nav_vec2_length(nav_vec2_sub(place, by)) -
                         nav_vec2_length(nav_vec2_sub(place, view->at));
        if (root->cost + view->area_cost * farther + margin > view->cost)
            return false;
    }
    return true;
}

bool nav_search_arrive(NavSearch *search, const NavView *view, const NavVec2 gate[2], const double t_range[2],
                       NavArrivals *arrivals)
{
    uint32_t last = arrivals->search == search->id ? arrivals->last : NAV_NO_INDEX;
    uint32_t count = last == NAV_NO_INDEX ? 0 : search->arrivals.items[last].count;
    if (count == MOST_ARRIVALS)
        return false;
    for (uint32_t i = last; i != NAV_NO_INDEX; i = search->arrivals.items[i].earlier) {
        const NavArrival *earlier = &search->arrivals.items[i];
        if (earlier->root != view->root && !nav_search_is_superseded(search, earlier->root) &&
            covers(search, earlier, view, gate, t_range, count >= CROWD))
            return false;
    }
    *arrivals = (NavArrivals){search->id, (uint32_t)search->arrivals.count};
    search->is_out_of_memory |= !nav_push(
        search->pool, &search->arrivals, (NavArrival){{t_range[0], t_range[1]}, view->root, last, count + 1});
    return !search->is_out_of_memory;
}
