/* The general search's heuristic: admissible lower bounds on what the rest of a path costs. */
#include "query/search-view.h"

double nav_search_estimate_interval(const NavSearch *search, const NavSearchNode *interval, NavVec2 a,
                                    NavVec2 b)
{
    double area_cost = search->filter->least_cost;
    double least =
        nav_min(search->least_onward,
                area_cost * nav_length_through(interval->right, interval->left, a, b,
                                               nav_plan_offset(interval->root, search->goal.place)));
    for (const NavShortcut *by = search->shortcuts; by < search->shortcuts + search->shortcut_count; by++)
        least = nav_min(
            least, by->onward + area_cost * nav_length_through(interval->right, interval->left, a, b,
                                                               nav_plan_offset(interval->root, by->place)));
    return least;
}

static double least_walk(const NavSearch *search, NavVec3 from, NavVec3 to)
{
    return search->filter->least_cost * nav_plan_distance(from, to);
}

double nav_search_estimate(const NavSearch *search, NavVec3 place)
{
    double least = nav_min(search->least_onward, least_walk(search, place, search->goal.place));
    for (const NavShortcut *by = search->shortcuts; by < search->shortcuts + search->shortcut_count; by++)
        least = nav_min(least, by->onward + least_walk(search, place, by->place));
    return least;
}

/* A link in lattice space, as two discs that hold wherever its ends are attached. */
typedef struct LinkBound {
    NavVec3 ends[2];
    double slack; /* the cost of walking a disc's radius */
    double cost;
    int ways;
} LinkBound;

static bool find_bound(const NavSearch *search, size_t index, LinkBound *bound)
{
    const NavMesh *mesh = search->filter->mesh;
    const NavLink *link = &mesh->links.items[index];
    if (link->cost < 0 || mesh->links.states[index].faults || !nav_filter_allow_link(search->filter, link))
        return false;
    double cell_size = mesh->settings.cell_size, units = NAV_CELL_UNITS / cell_size;
    double width = nav_ends_width(link->start, link->end);
    *bound = (LinkBound){{nav_world_to_lattice(nav_mix(link->start[0], link->start[1], 0.5), cell_size),
                          nav_world_to_lattice(nav_mix(link->end[0], link->end[1], 0.5), cell_size)},
                         (width / 2 + NAV_LINK_REACH) * units * search->filter->least_cost,
                         link->cost * units,
                         link->flags & NAV_LINK_ONE_WAY ? 1 : 2};
    return bound->cost < least_walk(search, bound->ends[0], bound->ends[1]) + 2 * bound->slack;
}

static double cost_as_last(const NavSearch *search, const LinkBound *bound, int dir)
{
    return bound->cost +
           nav_max(least_walk(search, bound->ends[1 - dir], search->goal.place) - bound->slack, 0);
}

/* After the first shortcut that a path takes, it walks to the goal or takes some other as its last. */
void nav_search_find_shortcuts(NavSearch *search)
{
    size_t count = search->filter->mesh->links.manual_count;
    double least_last = INFINITY;
    LinkBound bound;
    for (size_t i = 0; i < count; i++)
        for (int dir = 0; dir < 2 && find_bound(search, i, &bound) && dir < bound.ways; dir++)
            least_last = nav_min(least_last, cost_as_last(search, &bound, dir));
    search->shortcut_count = 0;
    search->least_onward = INFINITY;
    for (size_t i = 0; i < count && isfinite(least_last); i++) {
        for (int dir = 0; dir < 2 && find_bound(search, i, &bound) && dir < bound.ways; dir++) {
            double onward = nav_min(cost_as_last(search, &bound, dir), bound.cost + least_last);
            if (onward - bound.slack >= least_walk(search, bound.ends[dir], search->goal.place))
                continue;
            if (search->shortcut_count < NAV_MAX_SHORTCUTS)
                search->shortcuts[search->shortcut_count++] =
                    (NavShortcut){bound.ends[dir], onward - bound.slack};
            else
                search->least_onward = nav_min(search->least_onward, onward);
        }
    }
}
