/* Measures one lane: finds its ledge, and the gap and the rise from there to each landing. A lane looks level
 * or down. The trajectory is the same in both directions, so that serves for jumps up too. */
#include "bake/links/generator.h"
#include "bake/settings.h"

/* In radii: a wall this near is in the way of any jump. */
#define WALL_REACH 1.5
/* In radii: how far to the side of a corner's lane the corner of the ledge itself may be. */
#define CORNER_REACH 1.6

/* A possible link between two ledges, as built. */
typedef struct Candidate {
    NavLedge near, far;
    double gap; /* 0 if there is none */
} Candidate;

static bool find_ledge(NavLinkGenerator *generator, const NavLane *lane, NavLedge *ledge)
{
    const NavSettings *settings = &generator->rules->settings;
    double y = lane->origin.position.y, limit = nav_radii(generator, NAV_LEDGE_REACH),
           slack = nav_height_slack(generator);
    NavArc body = {.is_crouched = nav_is_crouch_ground(generator->mesh, lane->origin.polygon)};
    NavLaneBox chest = {0, nav_radii(generator, WALL_REACH),
                        y + settings->jump_apex + generator->rules->step + generator->rules->tread,
                        y + nav_arc_body_height(settings, body) - generator->rules->tread, 0};
    nav_cut_section(generator, lane, (NavLaneBox){0, limit, y - slack, y + slack, 0});
    if (nav_section_has_wall(generator, chest) || !nav_follow_floor(generator, 0, y, limit, ledge))
        return false;
    ledge->is_fenced = nav_section_has_wall(
        generator, (NavLaneBox){0, limit, y + generator->rules->step, y + settings->jump_apex, 0});
    return ledge->at < limit;
}

bool nav_turn_lane_square(NavLane *lane, NavVec3 along)
{
    double ahead = fabs(along.z), aside = along.z > 0 ? -along.x : along.x;
    if (ahead < NAV_MAX_LANE_TURN || fabs(aside) < 1e-4)
        return false;
    *lane =
        (NavLane){lane->origin, lane->x * ahead - lane->z * aside, lane->z * ahead + lane->x * aside, false};
    return true;
}

static void clip_to_corner_reach(const NavLinkGenerator *generator, const NavVec3 edge[2], NavVec3 clipped[2])
{
    for (int k = 0; k < 2; k++) {
        double aside =
            nav_clamp(edge[k].z, -nav_radii(generator, CORNER_REACH), nav_radii(generator, CORNER_REACH));
        clipped[k] = nav_mix(edge[0], edge[1], (aside - edge[0].z) / (edge[1].z - edge[0].z));
    }
}

/* The corner of the mesh is not in line with that of its ledge, from which the designer measures. */
static double measure_between_corners(const NavLinkGenerator *generator, const Candidate *candidate)
{
    NavVec3 edges[2][2];
    clip_to_corner_reach(generator, candidate->near.edge, edges[0]);
    clip_to_corner_reach(generator, candidate->far.edge, edges[1]);
    double least = INFINITY;
    for (int i = 0; i < 4; i++) {
        NavVec3 corner = edges[i / 2][i % 2], from = edges[1 - i / 2][0], to = edges[1 - i / 2][1];
        least = nav_min(least,
                        nav_plan_distance(corner, nav_mix(from, to, nav_plan_nearest_t(from, to, corner))));
    }
    return nav_max(least, NAV_HEIGHT_EPSILON);
}

static bool has_gap(NavLinkGenerator *generator, const NavLane *lane, const Candidate *candidate)
{
    double width = candidate->far.at - candidate->near.at;
    if (width <= generator->rules->max_gap)
        return false;
    if (width > nav_min(candidate->near.y - candidate->far.y, nav_radii(generator, NAV_CLIFF_REACH)))
        return true;
    nav_cut_section(generator, lane,
                    (NavLaneBox){candidate->near.at, candidate->far.at, candidate->far.y,
                                 candidate->near.y + nav_height_slack(generator), 0});
    return !nav_section_is_filled(generator, &candidate->near, &candidate->far);
}

/* False if the landing is neither just across a gap nor more than a step down. */
static bool measure_candidate(NavLinkGenerator *generator, const NavLane *lane, const NavLanding *landing,
                              Candidate *candidate)
{
    double y = landing->point.position.y, slack = nav_height_slack(generator),
           step = generator->rules->step + NAV_LIMIT_TOLERANCE;
    double limit = nav_max(candidate->near.at, landing->at - nav_radii(generator, NAV_LEDGE_REACH));
    if (landing->at <= limit)
        return false;
    nav_cut_section(generator, lane, (NavLaneBox){limit, landing->at, y - slack, y + slack, 0});
    if (!nav_follow_floor(generator, landing->at, y, limit, &candidate->far))
        return false;
    double fall = candidate->near.y - candidate->far.y;
    if (!has_gap(generator, lane, candidate))
        return !lane->is_from_corner && fall > step;
    candidate->gap = lane->is_from_corner ? measure_between_corners(generator, candidate)
                                          : candidate->far.at - candidate->near.at;
    return candidate->far.at > limit && (lane->is_from_corner || -fall <= step);
}

uint32_t nav_cache_candidate(NavLinkGenerator *generator, NavCachedLane *lane, const NavLanding *landing)
{
    NavLinkCache *cache = generator->cache;
    for (uint32_t i = lane->first_candidate; i; i = cache->candidates.items[i - 1].next)
        if (nav_is_same_landing(&cache->candidates.items[i - 1].landing, landing))
            return i;
    Candidate candidate = {.near = lane->ledge};
    bool is_valid = measure_candidate(generator, &lane->lane, landing, &candidate);
    NavCachedCandidate cached = {*landing,      candidate.far.at, candidate.far.y - candidate.near.y,
                                 candidate.gap, is_valid,         .next = lane->first_candidate};
    if (!nav_push(&cache->pool, &cache->candidates, cached)) {
        generator->has_failed = true;
        return 0;
    }
    lane->first_candidate = (uint32_t)cache->candidates.count;
    return lane->first_candidate;
}

static uint32_t add_lane(NavLinkGenerator *generator, const NavCachedLane *cached)
{
    generator->has_failed |= !nav_push(&generator->cache->pool, &generator->cache->lanes, *cached);
    return generator->has_failed ? 0 : (uint32_t)generator->cache->lanes.count;
}

uint32_t nav_cache_lane(NavLinkGenerator *generator, NavLane lane)
{
    NavLedge ledge;
    if (!find_ledge(generator, &lane, &ledge) ||
        (nav_turn_lane_square(&lane, nav_heading(ledge.edge[0], ledge.edge[1])) &&
         !find_ledge(generator, &lane, &ledge)))
        return 0;
    return add_lane(generator, &(NavCachedLane){.lane = lane, .ledge = ledge});
}

uint32_t nav_cache_lane_between(NavLinkGenerator *generator, NavPoint one, NavPoint other)
{
    NavPoint high = one.position.y >= other.position.y ? one : other;
    NavLanding landing = {one.position.y >= other.position.y ? other : one,
                          nav_plan_distance(one.position, other.position)};
    NavVec3 heading = nav_heading(high.position, landing.point.position);
    NavCachedLane cached = {.lane = {high, heading.x, heading.z, true}};
    return find_ledge(generator, &cached.lane, &cached.ledge) &&
                   nav_cache_candidate(generator, &cached, &landing)
               ? add_lane(generator, &cached)
               : 0;
}
