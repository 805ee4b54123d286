/* Lower bounds on what the rest of a path costs. */
#include "query/view.h"

double nav_search_estimate_cone(const NavSearch *search, const NavSearchNode *cone, NavVec2 a, NavVec2 b)
{
    double rate = search->rules->least_cost;
    double least = nav_min(search->least_onward,
                           rate * nav_length_through(cone->right, cone->left, a, b,
                                                     nav_plan_offset(cone->root, search->goal.place)));
    for (const NavShortcut *by = search->shortcuts; by < search->shortcuts + search->shortcut_count; by++)
        least =
            nav_min(least, by->onward + rate * nav_length_through(cone->right, cone->left, a, b,
                                                                  nav_plan_offset(cone->root, by->place)));
    return least;
}

static double least_walk(const NavSearch *search, NavVec3 from, NavVec3 to)
{
    return search->rules->least_cost * nav_plan_distance(from, to);
}

double nav_search_estimate(const NavSearch *search, NavVec3 place)
{
    double least = nav_min(search->least_onward, least_walk(search, place, search->goal.place));
    for (const NavShortcut *by = search->shortcuts; by < search->shortcuts + search->shortcut_count; by++)
        least = nav_min(least, by->onward + least_walk(search, place, by->place));
    return least;
}

/* A link in lattice space, as two discs that hold wherever its ends are attached. */
typedef struct Leap {
    NavVec3 ends[2];
    double slack; /* the cost of walking a disc's radius */
    double cost;
    int ways;
} Leap;

static bool find_leap(const NavSearch *search, size_t index, Leap *leap)
{
    const NavMesh *mesh = search->rules->mesh;
    const NavLink *link = &mesh->links.items[index];
    if (link->cost < 0 || mesh->links.states[index].faults || !nav_rules_allow_link(search->rules, link))
        return false;
    double cell_size = mesh->settings.cell_size, units = NAV_CELL_UNITS / cell_size;
    double width = nav_ends_width(link->start, link->end);
    *leap = (Leap){{nav_world_to_lattice(nav_mix(link->start[0], link->start[1], 0.5), cell_size),
                    nav_world_to_lattice(nav_mix(link->end[0], link->end[1], 0.5), cell_size)},
                   (width / 2 + NAV_LINK_REACH) * units * search->rules->least_cost,
                   link->cost * units,
                   link->flags & NAV_LINK_ONE_WAY ? 1 : 2};
    return leap->cost < least_walk(search, leap->ends[0], leap->ends[1]) + 2 * leap->slack;
}

static double cost_as_last(const NavSearch *search, const Leap *leap, int way)
{
    return leap->cost + nav_max(least_walk(search, leap->ends[1 - way], search->goal.place) - leap->slack, 0);
}

/* After the first shortcut that a path takes, it walks to the goal or takes some other as its last. */
void nav_search_find_shortcuts(NavSearch *search)
{
    size_t count = search->rules->mesh->links.manual_count;
    double least_last = INFINITY;
    Leap leap;
    for (size_t i = 0; i < count; i++)
        for (int way = 0; way < 2 && find_leap(search, i, &leap) && way < leap.ways; way++)
            least_last = nav_min(least_last, cost_as_last(search, &leap, way));
    search->shortcut_count = 0;
    search->least_onward = INFINITY;
    for (size_t i = 0; i < count && isfinite(least_last); i++) {
        for (int way = 0; way < 2 && find_leap(search, i, &leap) && way < leap.ways; way++) {
            double onward = nav_min(cost_as_last(search, &leap, way), leap.cost + least_last);
            if (onward - leap.slack >= least_walk(search, leap.ends[way], search->goal.place))
                continue;
            if (search->shortcut_count < NAV_MAX_SHORTCUTS)
                search->shortcuts[search->shortcut_count++] =
                    (NavShortcut){leap.ends[way], onward - leap.slack};
            else
                search->least_onward = nav_min(search->least_onward, onward);
        }
    }
}
