/* Judges a lane's leaps by the limits, and places ends that the body clears. */
#include "bake/links/scout.h"
#include "bake/profile.h"
#include "mesh/arc.h"

/* In radii. Ends keep these distances from their ledges, which is clear of the wobble of the mesh's border,
 * so that they line up along a straight ledge. */
#define START_SETBACK 1.1
#define END_SETBACK 1.2
#define LEAST_START_INSET 0.02
#define LEAST_END_INSET 0.1
/* In radii: how far past its ledge the body is when it starts to sink. */
#define CLEARED 1.03

static bool allows(const NavScout *scout, NavLinkLimits leaps, double gap, double rise)
{
    double limit = nav_max(scout->rules->step, rise > 0 ? leaps.jump_height : leaps.drop_height);
    return gap <= leaps.jump_distance + NAV_LIMIT_GRACE && fabs(rise) <= limit + NAV_LIMIT_GRACE;
}

static bool allows_from(const NavScout *scout, const NavPlacement *object, double gap, double rise)
{
    const NavLinkRules *rules = scout->rules;
    if (!object)
        return allows(scout, rules->agent, gap, rise);
    return !object->starts_no_links &&
           allows(scout, nav_link_limits_override(rules->agent, object->leaps), gap, rise);
}

/* The ways that are allowed with each of the first so many ends. */
static uint8_t find_ways(const NavScout *scout, const NavLeapNote *leap, const NavAttemptNote *attempt,
                         int end_count)
{
    bool goes_back = true;
    for (int i = 0; i < end_count; i++)
        goes_back &= allows_from(scout, attempt->end_objects[i], leap->gap, -leap->rise);
    return (uint8_t)(allows_from(scout, attempt->start_object, leap->gap, leap->rise) * NAV_FORWARD |
                     goes_back * NAV_BACKWARD);
}

static const NavPlacement *find_object(NavScout *scout, NavPoint point)
{
    if (!scout->rules->vary_by_object)
        return NULL;
    double y = point.position.y, slack = nav_height_slack(scout);
    nav_cut_section(scout, &(NavLane){point, 1, 0, false},
                    (NavCorridor){0, NAV_CRACK_METRES, y - slack, y + slack, 0});
    return nav_section_object(scout, 0, y);
}

/* The nearest place to land at which the body can clear the ledge, if nothing else is in the way. */
static double nearest_end(const NavScout *scout, const NavLaneNote *lane, const NavLeapNote *leap,
                          NavVec3 start)
{
    double from = nav_to_lane(&lane->lane, start).x, fall = nav_max(-leap->rise, 0);
    double cleared = from + (lane->ledge.at + nav_radii(scout, CLEARED) - from) /
                                nav_arc_high_share(scout->rules->settings.jump_apex, fall);
    return nav_max(cleared, nav_max(leap->far_at + nav_radii(scout, END_SETBACK),
                                    leap->landing.at + nav_radii(scout, LEAST_END_INSET)));
}

/* NULL when memory runs out. */
static NavAttemptNote *note_attempt(NavScout *scout, const NavLaneNote *lane, NavLeapNote *leap, int run_up)
{
    static const double run_ups[NAV_RUN_UPS] = {0, 1, 2.5};
    NavNotebook *notes = scout->notes;
    if (!leap->attempts[run_up]) {
        NavAttemptNote attempt = {lane->lane.origin, leap->landing.point, .end_count = 1};
        double from =
            nav_min(lane->ledge.at - nav_radii(scout, START_SETBACK), -nav_radii(scout, LEAST_START_INSET));
        nav_step_toward(scout, &attempt.start,
                        nav_lane_point(&lane->lane, from - nav_radii(scout, run_ups[run_up])));
        attempt.nearest = nearest_end(scout, lane, leap, attempt.start.position);
        nav_step_toward(scout, &attempt.first_end, nav_lane_point(&lane->lane, attempt.nearest));
        attempt.start_object = find_object(scout, attempt.start);
        attempt.end_objects[0] = find_object(scout, attempt.first_end);
        if (!nav_push(&notes->pool, &notes->attempts, attempt)) {
            scout->has_failed = true;
            return NULL;
        }
        leap->attempts[run_up] = (uint32_t)notes->attempts.count;
    }
    return &notes->attempts.items[leap->attempts[run_up] - 1];
}

/* `first` is the lane's first crossing. A shorter one may lead to the same ground. */
static bool is_needless(const NavScout *scout, NavAttemptNote *attempt, uint8_t ways, size_t first)
{
    if (attempt->is_short_walk == NAV_UNTRIED)
        attempt->is_short_walk =
            nav_is_short_walk(scout, attempt->start, attempt->first_end) ? NAV_YES : NAV_NO;
    if (attempt->is_short_walk == NAV_YES)
        return true;
    for (const NavCrossing *other = scout->crossings.items + first;
         other < scout->crossings.items + scout->crossings.count; other++)
        if (!(ways & ~other->ways) && nav_is_short_walk(scout, other->end, attempt->first_end))
            return true;
    return false;
}

/* Moves the lower end out until the body clears what is below the ledge. */
static bool place_end(NavScout *scout, const NavLane *lane, NavAttemptNote *attempt)
{
    static const double moves[NAV_END_MOVES] = {0.5, 1.25, 2.5};
    bool has_room = true;
    attempt->end = attempt->first_end;
    for (size_t i = 0; !nav_is_flight_clear(scout, attempt->start.position, attempt->end.position); i++) {
        if (i == NAV_END_MOVES || !has_room)
            return false;
        has_room = nav_step_toward(scout, &attempt->end,
                                   nav_lane_point(lane, attempt->nearest + nav_radii(scout, moves[i])));
        NAV_ASSERT(attempt->end_count <= NAV_END_MOVES);
        attempt->end_objects[attempt->end_count++] = find_object(scout, attempt->end);
    }
    return true;
}

static void judge_leap(NavScout *scout, const NavLaneNote *lane, uint32_t index, size_t first)
{
    NavLeapNote *leap = index ? &scout->notes->leaps.items[index - 1] : NULL;
    NavLinkLimits most = scout->rules->greatest;
    if (!leap || !leap->is_leap ||
        !(allows(scout, most, leap->gap, leap->rise) || allows(scout, most, leap->gap, -leap->rise)))
        return;
    for (int run_up = 0; run_up < (lane->ledge.is_fenced ? NAV_RUN_UPS : 1); run_up++) {
        NavAttemptNote *attempt = note_attempt(scout, lane, leap, run_up);
        uint8_t ways = attempt ? find_ways(scout, leap, attempt, 1) : 0;
        if (!ways || is_needless(scout, attempt, ways, first))
            return;
        if (attempt->is_clear == NAV_UNTRIED)
            attempt->is_clear = place_end(scout, &lane->lane, attempt) ? NAV_YES : NAV_NO;
        ways = find_ways(scout, leap, attempt, attempt->end_count);
        if (attempt->is_clear == NAV_YES && ways) {
            NavCrossing crossing = {attempt->start, attempt->end, ways, .has_gap = leap->gap > 0};
            scout->has_failed |= !nav_push(&scout->pool, &scout->crossings, crossing);
            return;
        }
    }
}

void nav_scout_lane(NavScout *scout, NavLaneNote *lane)
{
    size_t first = scout->crossings.count;
    if (lane->lane.is_aimed) {
        judge_leap(scout, lane, lane->first_leap, first);
        return;
    }
    const NavLedge *ledge = &lane->ledge;
    NavLinkLimits most = scout->rules->greatest;
    double gap = nav_max(most.jump_distance, nav_radii(scout, NAV_CLIFF_REACH)),
           slack = nav_height_slack(scout);
    double fall = nav_max(scout->rules->step, nav_max(most.drop_height, most.jump_height));
    NavCorridor beyond = {ledge->at + nav_radii(scout, 1),
                          ledge->at + gap + nav_radii(scout, NAV_LEDGE_REACH), ledge->y - fall - slack,
                          ledge->y + slack, 0};
    NavLanding landings[NAV_MAX_LANDINGS];
    size_t count = nav_find_landings(scout, &lane->lane, beyond, landings);
    for (size_t i = 0; i < count; i++)
        judge_leap(scout, lane, nav_note_leap(scout, lane, &landings[i]), first);
}
