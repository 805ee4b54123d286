/* Tests a lane's candidates against the limits, and places ends that the body clears: the lower end moves
 * out, and the upper moves back before a railing. Each direction takes its limits from the object under its
 * start. */
#include "bake/links/generator.h"
#include "bake/settings.h"
#include "mesh/arc.h"

/* In radii. Ends keep these distances from their ledges, which is clear of the wobble of the mesh's border,
 * so that they line up along a straight ledge. */
#define START_SETBACK 1.1
#define END_SETBACK 1.2
#define MIN_START_INSET 0.02
#define MIN_END_INSET 0.1
/* In radii: how far past its ledge the body is when it starts to sink. */
#define CLEARED 1.03

static bool allows(const NavLinkGenerator *generator, NavLinkLimits limits, double gap, double rise)
{
    double limit = nav_max(generator->rules->step, rise > 0 ? limits.jump_height : limits.drop_height);
    return gap <= limits.jump_distance + NAV_LIMIT_TOLERANCE && fabs(rise) <= limit + NAV_LIMIT_TOLERANCE;
}

static bool allows_from(const NavLinkGenerator *generator, const NavPlacement *object, double gap,
                        double rise)
{
    const NavLinkRules *rules = generator->rules;
    if (!object)
        return allows(generator, rules->agent, gap, rise);
    return !object->starts_no_links &&
           allows(generator, nav_link_limits_override(rules->agent, object->link_limits), gap, rise);
}

/* The directions that are allowed with each of the first `end_count` ends. */
static uint8_t find_directions(const NavLinkGenerator *generator, const NavCachedCandidate *candidate,
                               const NavCachedAttempt *attempt, int end_count)
{
    /* A lower arc keeps the body in the air for less time, so the gap counts as wider. */
    double full = generator->rules->settings.jump_apex, apex = attempt->arc.apex,
           fall = fabs(candidate->rise);
    double gap = candidate->gap;
    if (gap > 0 && apex < full && attempt->is_clear == NAV_YES)
        gap *= (sqrt(full) + sqrt(full + fall)) / (sqrt(apex) + sqrt(apex + fall));
    bool goes_back = true;
    for (int i = 0; i < end_count; i++)
        goes_back &= allows_from(generator, attempt->end_objects[i], gap, -candidate->rise);
    return (uint8_t)(allows_from(generator, attempt->start_object, gap, candidate->rise) * NAV_FORWARD |
                     goes_back * NAV_BACKWARD);
}

const NavPlacement *nav_find_link_object(NavLinkGenerator *generator, NavPoint point)
{
    if (!generator->rules->vary_by_object)
        return NULL;
    double y = point.position.y, slack = nav_height_slack(generator);
    nav_cut_section(generator, &(NavLane){point, 1, 0, false},
                    (NavLaneBox){0, generator->rules->max_gap, y - slack, y + slack, 0});
    return nav_section_object(generator, 0, y);
}

/* The nearest place to land at which the body can clear the ledge, if nothing else is in the way. */
static double nearest_end(const NavLinkGenerator *generator, const NavCachedLane *lane,
                          const NavCachedCandidate *candidate, NavVec3 start)
{
    double from = nav_to_lane(&lane->lane, start).x, fall = nav_max(-candidate->rise, 0);
    double cleared =
        from + (lane->ledge.at + nav_radii(generator, CLEARED) - from) /
                   nav_arc_high_fraction(candidate->gap > 0 ? generator->rules->settings.jump_apex : 0, fall);
    return nav_max(cleared, nav_max(candidate->far_at + nav_radii(generator, END_SETBACK),
                                    candidate->landing.at + nav_radii(generator, MIN_END_INSET)));
}

/* NULL when memory runs out. */
static NavCachedAttempt *cache_attempt(NavLinkGenerator *generator, const NavCachedLane *lane,
                                       NavCachedCandidate *candidate, int run_up)
{
    static const double run_ups[NAV_RUN_UPS] = {0, 1, 2.5};
    NavLinkCache *cache = generator->cache;
    if (!candidate->attempts[run_up]) {
        NavCachedAttempt attempt = {lane->lane.origin, candidate->landing.point,
                                    .arc.has_gap = candidate->gap > 0, .end_count = 1};
        double from = nav_min(lane->ledge.at - nav_radii(generator, START_SETBACK),
                              -nav_radii(generator, MIN_START_INSET));
        nav_step_toward(generator, &attempt.start,
                        nav_lane_point(&lane->lane, from - nav_radii(generator, run_ups[run_up])));
        attempt.nearest = nearest_end(generator, lane, candidate, attempt.start.position);
        nav_step_toward(generator, &attempt.first_end, nav_lane_point(&lane->lane, attempt.nearest));
        attempt.start_object = nav_find_link_object(generator, attempt.start);
        attempt.end_objects[0] = nav_find_link_object(generator, attempt.first_end);
        if (!nav_push(&cache->pool, &cache->attempts, attempt)) {
            generator->has_failed = true;
            return NULL;
        }
        candidate->attempts[run_up] = (uint32_t)cache->attempts.count;
    }
    return &cache->attempts.items[candidate->attempts[run_up] - 1];
}

/* `first` is the lane's first crossing. A shorter one may lead to the same ground. */
static bool is_redundant(const NavLinkGenerator *generator, NavCachedAttempt *attempt, uint8_t directions,
                         size_t first)
{
    if (attempt->is_short_walk == NAV_UNTRIED)
        attempt->is_short_walk =
            nav_is_short_walk(generator, attempt->start, attempt->first_end, 0) ? NAV_YES : NAV_NO;
    if (attempt->is_short_walk == NAV_YES)
        return true;
    for (const NavCrossing *other = generator->crossings.items + first;
         other < generator->crossings.items + generator->crossings.count; other++)
        if (!(directions & ~other->directions) &&
            nav_is_short_walk(generator, other->end, attempt->first_end, 0))
            return true;
    return false;
}

/* The highest arc that the body clears. */
static bool find_arc(NavLinkGenerator *generator, NavCachedAttempt *attempt)
{
    static const double fractions[] = {1, 0.5, 0.2, 0};
    NavVec3 start = attempt->start.position, end = attempt->end.position;
    NavArc *arc = &attempt->arc;
    arc->is_crouched = nav_is_crouch_ground(generator->mesh, attempt->start.polygon) ||
                       nav_is_crouch_ground(generator->mesh, attempt->end.polygon);
    double full = generator->rules->settings.jump_apex;
    size_t count = full > 0 ? sizeof fractions / sizeof *fractions - arc->has_gap : 1;
    /* If even the lowest is blocked, no ceiling is to blame. */
    bool is_lowest_clear =
        nav_is_trajectory_clear(generator, start, end, nav_arc_with_apex(*arc, full * fractions[count - 1]));
    arc->steps_off = is_lowest_clear && !arc->has_gap;
    for (size_t i = 0; i + 1 < count && (i == 0 || is_lowest_clear); i++) {
        arc->apex = full * fractions[i];
        if (nav_is_trajectory_clear(generator, start, end, *arc))
            return true;
    }
    arc->apex = full * fractions[count - 1];
    return is_lowest_clear;
}

/* Moves the lower end out until the body clears what is below the ledge. */
static bool place_end(NavLinkGenerator *generator, const NavLane *lane, NavCachedAttempt *attempt)
{
    static const double moves[NAV_END_MOVES] = {0.5, 1.25, 2.5};
    bool has_room = true;
    attempt->end = attempt->first_end;
    for (size_t i = 0; !find_arc(generator, attempt); i++) {
        if (i == NAV_END_MOVES || !has_room)
            return false;
        has_room = nav_step_toward(generator, &attempt->end,
                                   nav_lane_point(lane, attempt->nearest + nav_radii(generator, moves[i])));
        NAV_ASSERT(attempt->end_count <= NAV_END_MOVES);
        attempt->end_objects[attempt->end_count++] = nav_find_link_object(generator, attempt->end);
    }
    return true;
}

static void evaluate_candidate(NavLinkGenerator *generator, const NavCachedLane *lane, uint32_t index,
                               size_t first)
{
    NavCachedCandidate *candidate = index ? &generator->cache->candidates.items[index - 1] : NULL;
    NavLinkLimits most = generator->rules->greatest;
    if (!candidate || !candidate->is_valid ||
        !(allows(generator, most, candidate->gap, candidate->rise) ||
          allows(generator, most, candidate->gap, -candidate->rise)))
        return;
    for (int run_up = 0; run_up < (lane->ledge.is_fenced ? NAV_RUN_UPS : 1); run_up++) {
        NavCachedAttempt *attempt = cache_attempt(generator, lane, candidate, run_up);
        uint8_t directions = attempt ? find_directions(generator, candidate, attempt, 1) : 0;
        if (!directions || is_redundant(generator, attempt, directions, first))
            return;
        if (attempt->is_clear == NAV_UNTRIED)
            attempt->is_clear = place_end(generator, &lane->lane, attempt) ? NAV_YES : NAV_NO;
        directions = find_directions(generator, candidate, attempt, attempt->end_count);
        if (attempt->is_clear == NAV_YES && directions) {
            NavCrossing crossing = {attempt->start, attempt->end, directions, attempt->arc,
                                    .attempt = candidate->attempts[run_up]};
            generator->has_failed |= !nav_push(&generator->pool, &generator->crossings, crossing);
            return;
        }
    }
}

void nav_evaluate_lane(NavLinkGenerator *generator, NavCachedLane *lane)
{
    size_t first = generator->crossings.count;
    if (lane->lane.is_from_corner) {
        evaluate_candidate(generator, lane, lane->first_candidate, first);
        return;
    }
    const NavLedge *ledge = &lane->ledge;
    NavLinkLimits most = generator->rules->greatest;
    double gap = nav_max(most.jump_distance, nav_radii(generator, NAV_CLIFF_REACH)),
           slack = nav_height_slack(generator);
    double fall = nav_max(generator->rules->step, nav_max(most.drop_height, most.jump_height));
    NavLaneBox beyond = {ledge->at + nav_radii(generator, 1),
                         ledge->at + gap + nav_radii(generator, NAV_LEDGE_REACH), ledge->y - fall - slack,
                         ledge->y + slack, 0};
    NavLanding landings[NAV_MAX_LANDINGS];
    size_t count = nav_find_landings(generator, &lane->lane, beyond, landings);
    for (size_t i = 0; i < count; i++)
        evaluate_candidate(generator, lane, nav_cache_candidate(generator, lane, &landings[i]), first);
}
