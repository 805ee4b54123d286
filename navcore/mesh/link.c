/* One off-mesh link: its defaults and ranges, and the curve that an agent follows across it. */
#include "base/error.h"
#include "base/memory.h"
#include "geom/lattice.h"
#include "geom/vec2.h"
#include "mesh/arc.h"

#include <navcore/link.h>

enum {
    FLAG_BITS = 12,
    DURATION_UNITS = 100, /* in a second */
};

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

double nav_link_duration(const NavLink *link)
{
    return (double)(link->flags >> FLAG_BITS) / DURATION_UNITS;
}

void nav_link_set_duration(NavLink *link, double seconds)
{
    int32_t units =
        seconds > 0
            ? nav_round(nav_clamp(seconds * DURATION_UNITS, 1, NAV_MAX_LINK_DURATION * DURATION_UNITS))
            : 0;
    link->flags = (link->flags & ((1U << FLAG_BITS) - 1)) | (uint32_t)units << FLAG_BITS;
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
    if (whole.kind > NAV_LINK_LIFT || whole.motion > NAV_MOTION_RIDE)
        return nav_fail(error, NAV_ERROR_INVALID, "%s is not one that this library knows",
                        whole.kind > NAV_LINK_LIFT ? "kind" : "motion");
    if (whole.kind == NAV_LINK_LIFT || whole.motion == NAV_MOTION_RIDE)
        return nav_fail(error, NAV_ERROR_INVALID, "%s is a lift's, whose links only a bake makes",
                        whole.kind == NAV_LINK_LIFT ? "kind" : "motion");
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

/* A jump with no apex, which is the curve that the bake sweeps. It spends its time where it climbs. */
static NavVec3 point_of_mantle(NavVec3 from, NavVec3 to, double t)
{
    double rise = to.y - from.y, high = nav_arc_high_fraction(0, fabs(rise));
    if (rise <= 0)
        return point_of_jump(0, from, to, t);
    double climbing = rise / (rise + high * nav_plan_distance(from, to));
    return point_of_jump(0, from, to,
                         t < climbing ? (1 - high) * (1 - sqrt(1 - t / climbing))
                                      : 1 - high * (1 - t) / (1 - climbing));
}

static NavVec3 point_of_climb(NavVec3 low, NavVec3 high, double t)
{
    double rise = high.y - low.y, run = nav_length(high.x - low.x, high.z - low.z), gone = t * (rise + run);
    if (gone <= rise || run == 0)
        return (NavVec3){low.x, low.y + gone, low.z};
    return nav_mix((NavVec3){low.x, high.y, low.z}, high, (gone - rise) / run);
}

/* Up, across and down, with the two corners rounded by quarter ellipses. */
typedef struct Vault {
    double top, run, corner_run;
    double rises[2], corner_rises[2]; /* at each end */
    double corner_lengths[2], length;
} Vault;

static Vault plan_vault(const NavLink *link, NavVec3 from, NavVec3 to)
{
    Vault vault = {.top = nav_max(from.y, to.y) + link->apex, .run = nav_plan_distance(from, to)};
    vault.corner_run = NAV_VAULT_CORNER * vault.run;
    vault.length = vault.run - 2 * vault.corner_run;
    for (int end = 0; end < 2; end++) {
        vault.rises[end] = vault.top - (end ? to : from).y;
        vault.corner_rises[end] = nav_min(vault.rises[end], 3 * vault.corner_run);
        vault.corner_lengths[end] = nav_length(vault.corner_run, vault.corner_rises[end]);
        vault.length += vault.rises[end] - vault.corner_rises[end] + vault.corner_lengths[end];
    }
    return vault;
}

double nav_vault_length(const NavLink *link, NavVec3 from, NavVec3 to)
{
    return plan_vault(link, from, to).length;
}

static NavVec3 point_of_vault(const NavLink *link, NavVec3 from, NavVec3 to, double t)
{
    Vault vault = plan_vault(link, from, to);
    double gone = t * vault.length;
    int end = gone > vault.rises[0] - vault.corner_rises[0] + vault.corner_lengths[0];
    NavVec3 near = end ? to : from, far = end ? from : to;
    double upright = vault.rises[end] - vault.corner_rises[end], corner = vault.corner_lengths[end];
    gone = end ? vault.length - gone : gone;
    if (gone <= upright || vault.run == 0)
        return (NavVec3){near.x, near.y + gone, near.z};
    double run = vault.corner_run + gone - upright - corner, y = vault.top;
    if (gone < upright + corner) {
        /* The rational form of a circle needs no sine, so it is the same on every platform. */
        double s = (gone - upright) / corner;
        run = vault.corner_run * 2 * s * s / (1 + s * s);
        y -= vault.corner_rises[end] * (1 - 2 * s / (1 + s * s));
    }
    return nav_at_height(nav_to_plan(nav_mix(near, far, run / vault.run)), y);
}

static NavVec3 point_of_ride(const NavLink *link, NavVec3 from, NavVec3 to, double t)
{
    NavVec3 start = link->start[0], end = link->end[0];
    double on = nav_distance(from, start), ride = nav_distance(start, end), off = nav_distance(end, to),
           gone = t * (on + ride + off);
    if (gone < on)
        return nav_mix(from, start, gone / on);
    if (gone < on + ride)
        return nav_mix(start, end, (gone - on) / ride);
    return off > 0 ? nav_mix(end, to, (gone - on - ride) / off) : to;
}

NavVec3 nav_link_point(const NavLink *link, NavVec3 from, NavVec3 to, double t)
{
    if (!(t > 0) || t >= 1)
        return t >= 1 ? to : from;
    switch (link->motion) {
    case NAV_MOTION_JUMP:
        return link->flags & NAV_LINK_MANTLE ? point_of_mantle(from, to, t)
                                             : point_of_jump(link->apex, from, to, t);
    case NAV_MOTION_VAULT:
        return point_of_vault(link, from, to, t);
    case NAV_MOTION_CLIMB:
        return from.y <= to.y ? point_of_climb(from, to, t) : point_of_climb(to, from, 1 - t);
    case NAV_MOTION_RIDE:
        return point_of_ride(link, from, to, t);
    default:
        return nav_mix(from, to, t);
    }
}
