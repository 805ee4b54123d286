/* Finds the links that cost less than walking, such as teleports, which the search's estimates allow for. */
#include "query/search-view.h"

static double least_walk(const NavSearch *search, NavVec3 from, NavVec3 to)
{
    return search->filter->least_cost * nav_plan_distance(from, to);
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
    NavLinkSpan ends = {{link->start[0], link->start[1]}, {link->end[0], link->end[1]}};
    if (link->kind == NAV_LINK_LIFT)
        ends = mesh->links.spans.items[mesh->links.states[index].first_span];
    double width = nav_ends_width(ends.start, ends.end);
    *bound = (LinkBound){{nav_world_to_lattice(nav_mix(ends.start[0], ends.start[1], 0.5), cell_size),
                          nav_world_to_lattice(nav_mix(ends.end[0], ends.end[1], 0.5), cell_size)},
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
    size_t count = search->filter->mesh->links.placed_count;
    double least_last = INFINITY;
    LinkBound bound;
    for (size_t i = 0; i < count; i++)
        for (int dir = 0; dir < 2 && find_bound(search, i, &bound) && dir < bound.ways; dir++)
            least_last = nav_min(least_last, cost_as_last(search, &bound, dir));
    for (size_t i = 0; i < count && isfinite(least_last); i++) {
        for (int dir = 0; dir < 2 && find_bound(search, i, &bound) && dir < bound.ways; dir++) {
            double onward = nav_min(cost_as_last(search, &bound, dir), bound.cost + least_last);
            if (onward - bound.slack >= least_walk(search, bound.ends[dir], search->goal.place))
                continue;
            if (search->shortcut_count < NAV_MAX_SHORTCUTS)
                search->shortcuts[search->shortcut_count++] =
                    (NavShortcut){nav_to_plan(bound.ends[dir]), onward - bound.slack};
            else
                search->least_onward = nav_min(search->least_onward, onward);
        }
    }
}
