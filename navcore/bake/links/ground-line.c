/* Tests whether a straight line can stand for the ground along one end of a segment link. A path takes its
 * heights from the mesh, so on stairs the line may run through the treads, as a handrail's slope does. Stairs
 * go only one way: a dip or a hump might lie between two lanes, where no body was swept. */
#include "bake/links/segment-link.h"

#include "query/query.h"

/* Fractions of the agent's height: how far the line may be over or under smooth ground, the least that counts
 * as a riser, and how far from a riser the line may be off by its height too. */
#define MAX_HOVER 0.04
#define MIN_RISER 0.02
#define RISER_REACH 0.2
/* In radii. */
#define SAMPLE_SPACING 0.25

NavGroundFit nav_fit_line_to_ground(NavQuery *query, NavPoint from, NavVec3 to)
{
    const NavSettings *settings = &query->mesh->settings;
    double length = nav_plan_distance(from.position, to), reach = RISER_REACH * settings->height;
    double last_rise = 0, last_riser = -INFINITY, tallest = 0, worst = 0, climbed = 0, descended = 0;
    double needs_riser_by = INFINITY;
    int32_t steps = nav_max_int(nav_ceil(length / (SAMPLE_SPACING * settings->radius)), 2);
    NavPoint point = from;
    for (int32_t i = 1; i <= steps; i++) {
        NavVec3 wanted = nav_mix(from.position, to, (double)i / steps);
        double at = length * i / steps, last_y = point.position.y;
        if (nav_query_raycast(query, point, wanted, &point, NULL))
            return NAV_FIT_NONE;
        /* A slope rises as much at each sample, and a riser does not. */
        double rise = point.position.y - last_y, riser = i > 1 ? fabs(rise - last_rise) : 0;
        double hover = fabs(point.position.y - wanted.y) - MAX_HOVER * settings->height;
        last_rise = rise;
        *(rise > 0 ? &climbed : &descended) += fabs(rise);
        worst = nav_max(worst, hover);
        if (riser >= MIN_RISER * settings->height) {
            tallest = nav_max(tallest, riser);
            last_riser = at;
            needs_riser_by = INFINITY;
        } else if (hover > 0 && at > last_riser + reach) {
            needs_riser_by = nav_min(needs_riser_by, at + reach);
        }
        if (at > needs_riser_by)
            return NAV_FIT_NONE;
    }
    if (worst <= 0)
        return NAV_FIT_SMOOTH;
    bool is_stairs = isinf(needs_riser_by) && worst <= tallest && tallest <= nav_riser_height(settings) &&
                     nav_min(climbed, descended) < MIN_RISER * settings->height;
    return is_stairs ? NAV_FIT_STAIRS : NAV_FIT_NONE;
}
