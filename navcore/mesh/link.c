/* One off-mesh link: its defaults and ranges, and the curve that an agent follows across it. */
#include "base/error.h"
#include "base/memory.h"
#include "geom/lattice.h"
#include "mesh/arc.h"

#include <navcore/link.h>

void nav_link_init(NavLink *link, size_t size)
{
    NavLink defaults = {.cost = -1, .apex = 0.4};
    nav_write_sized(link, size, &defaults, sizeof defaults);
}

void nav_link_set_ends(NavLink *link, NavVec3 start, NavVec3 end, double width)
{
    double run = nav_length(end.x - start.x, end.z - start.z);
    NavVec3 aside =
        run > 1e-6 ? (NavVec3){(start.z - end.z) / run, 0, (end.x - start.x) / run} : (NavVec3){1, 0, 0};
    for (int k = 0; k < 2; k++) {
        double offset = (k - 0.5) * width;
        link->start[k] = (NavVec3){start.x + aside.x * offset, start.y, start.z + aside.z * offset};
        link->end[k] = (NavVec3){end.x + aside.x * offset, end.y, end.z + aside.z * offset};
    }
}

static bool is_in_range(const NavVec3 line[2])
{
    return nav_is_in_world(line[0]) && nav_is_in_world(line[1]);
}

NavStatus nav_link_check(const NavLink *link, NavError *error)
{
    if (!link || link->size < sizeof link->size)
        return nav_fail(error, NAV_ERROR_INVALID, "size is not set: start from nav_link_defaults()");
    NavLink whole = nav_link_defaults();
    nav_read_sized(&whole, sizeof whole, link);
    if (!is_in_range(whole.start) || !is_in_range(whole.end))
        return nav_fail(error, NAV_ERROR_INVALID, "%s is too far from the origin",
                        is_in_range(whole.start) ? "end" : "start");
    if (!(fabs(whole.cost) <= NAV_MAX_LINK_COST))
        return nav_fail(error, NAV_ERROR_INVALID, "cost must be at most %.0f, not %.7g", NAV_MAX_LINK_COST,
                        whole.cost);
    if (!(whole.apex >= 0 && whole.apex <= NAV_MAX_LINK_APEX))
        return nav_fail(error, NAV_ERROR_INVALID, "apex must be from 0 to %d, not %.7g", NAV_MAX_LINK_APEX,
                        whole.apex);
    if (whole.area >= NAV_MAX_AREAS)
        return nav_fail(error, NAV_ERROR_INVALID, "area must be below %d", NAV_MAX_AREAS);
    if (whole.kind > NAV_LINK_JUMP || whole.motion > NAV_MOTION_TELEPORT)
        return nav_fail(error, NAV_ERROR_INVALID, "%s is not one that this library knows",
                        whole.kind > NAV_LINK_JUMP ? "kind" : "motion");
    if ((whole.kind != NAV_LINK_MANUAL) != ((whole.id & NAV_GENERATED_LINK_ID) != 0))
        return nav_fail(error, NAV_ERROR_INVALID,
                        "id must have its highest bit set for a generated link, and only for one");
    return NAV_OK;
}

static NavVec3 point_of_jump(double apex, NavVec3 from, NavVec3 to, double t)
{
    double fall = fabs(to.y - from.y);
    NavVec3 point = nav_mix(from, to, t);
    point.y = nav_max(from.y, to.y) +
              nav_arc_height(apex, fall, nav_arc_high_fraction(apex, fall), from.y >= to.y ? t : 1 - t);
    return point;
}

static NavVec3 point_of_climb(NavVec3 low, NavVec3 high, double t)
{
    double rise = high.y - low.y, run = nav_length(high.x - low.x, high.z - low.z), gone = t * (rise + run);
    if (gone <= rise || run == 0)
        return (NavVec3){low.x, low.y + gone, low.z};
    return nav_mix((NavVec3){low.x, high.y, low.z}, high, (gone - rise) / run);
}

NavVec3 nav_link_point(const NavLink *link, NavVec3 from, NavVec3 to, double t)
{
    if (!(t > 0) || t >= 1)
        return t >= 1 ? to : from;
    switch (link->motion) {
    case NAV_MOTION_JUMP:
        return point_of_jump(link->apex, from, to, t);
    case NAV_MOTION_CLIMB:
        return from.y <= to.y ? point_of_climb(from, to, t) : point_of_climb(to, from, 1 - t);
    default:
        return nav_mix(from, to, t);
    }
}
