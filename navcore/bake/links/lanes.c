/* Measures one lane: finds its ledge, and the way from there to each landing. A lane looks level or down. The
 * curve is the same both ways, so that serves for jumps up too. */
#include "bake/links/scout.h"
#include "bake/profile.h"

/* In radii: a wall this near is in the way of any jump. */
#define WALL_REACH 1.5
/* In radii: how far to the side of an aimed lane the corner of a ledge may be. */
#define CORNER_REACH 1.6
/* The cosine of the most that a lane turns to be square to its ledge. */
#define MOST_TURN 0.8

/* The way between two ledges as built. */
typedef struct Leap {
    NavLedge near, far;
    double gap; /* 0 if there is none */
} Leap;

static bool find_ledge(NavScout *scout, const NavLane *lane, NavLedge *ledge)
{
    const NavSettings *settings = &scout->rules->settings;
    double y = lane->origin.position.y, limit = nav_radii(scout, NAV_LEDGE_REACH),
           slack = nav_height_slack(scout);
    NavCorridor chest = {0, nav_radii(scout, WALL_REACH),
                         y + settings->jump_apex + scout->rules->step + NAV_TREAD_METRES,
                         y + settings->height - NAV_TREAD_METRES, 0};
    nav_cut_section(scout, lane, (NavCorridor){0, limit, y - slack, y + slack, 0});
    if (nav_section_has_wall(scout, chest) || !nav_follow_floor(scout, 0, y, limit, ledge))
        return false;
    ledge->is_fenced = nav_section_has_wall(
        scout, (NavCorridor){0, limit, y + scout->rules->step, y + settings->jump_apex, 0});
    return ledge->at < limit;
}

/* False if it is square already, or would have to turn far. */
static bool turn_square(NavLane *lane, const NavLedge *ledge)
{
    NavVec3 along = nav_heading(ledge->edge[0], ledge->edge[1]);
    double ahead = fabs(along.z), aside = along.z > 0 ? -along.x : along.x;
    if (ahead < MOST_TURN || fabs(aside) < 1e-4)
        return false;
    *lane =
        (NavLane){lane->origin, lane->x * ahead - lane->z * aside, lane->z * ahead + lane->x * aside, false};
    return true;
}

static void clip_to_corner_reach(const NavScout *scout, const NavVec3 edge[2], NavVec3 clipped[2])
{
    for (int k = 0; k < 2; k++) {
        double aside = nav_clamp(edge[k].z, -nav_radii(scout, CORNER_REACH), nav_radii(scout, CORNER_REACH));
        clipped[k] = nav_mix(edge[0], edge[1], (aside - edge[0].z) / (edge[1].z - edge[0].z));
    }
}

/* The corner of the mesh is not in line with that of its ledge, from which the designer measures. */
static double measure_between_corners(const NavScout *scout, const Leap *leap)
{
    NavVec3 edges[2][2];
    clip_to_corner_reach(scout, leap->near.edge, edges[0]);
    clip_to_corner_reach(scout, leap->far.edge, edges[1]);
    double least = INFINITY;
    for (int i = 0; i < 4; i++) {
        NavVec3 corner = edges[i / 2][i % 2], from = edges[1 - i / 2][0], to = edges[1 - i / 2][1];
        least =
            nav_min(least, nav_plan_distance(corner, nav_mix(from, to, nav_nearest_share(from, to, corner))));
    }
    return nav_max(least, NAV_COINCIDENT);
}

static bool has_gap(NavScout *scout, const NavLane *lane, const Leap *leap)
{
    double width = leap->far.at - leap->near.at;
    if (width <= NAV_CRACK_METRES)
        return false;
    if (width > nav_min(leap->near.y - leap->far.y, nav_radii(scout, NAV_CLIFF_REACH)))
        return true;
    nav_cut_section(
        scout, lane,
        (NavCorridor){leap->near.at, leap->far.at, leap->far.y, leap->near.y + nav_height_slack(scout), 0});
    return !nav_section_is_filled(scout, &leap->near, &leap->far);
}

/* False if the landing is neither just across a gap nor more than a step down. */
static bool measure_leap(NavScout *scout, const NavLane *lane, const NavLanding *landing, Leap *leap)
{
    double y = landing->point.position.y, slack = nav_height_slack(scout),
           step = scout->rules->step + NAV_LIMIT_GRACE;
    double limit = nav_max(leap->near.at, landing->at - nav_radii(scout, NAV_LEDGE_REACH));
    if (landing->at <= limit)
        return false;
    nav_cut_section(scout, lane, (NavCorridor){limit, landing->at, y - slack, y + slack, 0});
    if (!nav_follow_floor(scout, landing->at, y, limit, &leap->far))
        return false;
    double fall = leap->near.y - leap->far.y;
    if (!has_gap(scout, lane, leap))
        return !lane->is_aimed && fall > step;
    leap->gap = lane->is_aimed ? measure_between_corners(scout, leap) : leap->far.at - leap->near.at;
    return leap->far.at > limit && (lane->is_aimed || -fall <= step);
}

uint32_t nav_note_leap(NavScout *scout, NavLaneNote *lane, const NavLanding *landing)
{
    NavNotebook *notes = scout->notes;
    for (uint32_t i = lane->first_leap; i; i = notes->leaps.items[i - 1].next) {
        const NavLanding *known = &notes->leaps.items[i - 1].landing;
        if (known->point.polygon == landing->point.polygon && known->at == landing->at)
            return i;
    }
    Leap leap = {.near = lane->ledge};
    bool is_leap = measure_leap(scout, &lane->lane, landing, &leap);
    NavLeapNote note = {*landing, leap.far.at, leap.far.y - leap.near.y,
                        leap.gap, is_leap,     .next = lane->first_leap};
    if (!nav_push(&notes->pool, &notes->leaps, note)) {
        scout->has_failed = true;
        return 0;
    }
    lane->first_leap = (uint32_t)notes->leaps.count;
    return lane->first_leap;
}

static uint32_t add_lane(NavScout *scout, const NavLaneNote *note)
{
    scout->has_failed |= !nav_push(&scout->notes->pool, &scout->notes->lanes, *note);
    return scout->has_failed ? 0 : (uint32_t)scout->notes->lanes.count;
}

uint32_t nav_note_lane(NavScout *scout, NavLane lane)
{
    NavLedge ledge;
    if (!find_ledge(scout, &lane, &ledge) ||
        (turn_square(&lane, &ledge) && !find_ledge(scout, &lane, &ledge)))
        return 0;
    return add_lane(scout, &(NavLaneNote){.lane = lane, .ledge = ledge});
}

uint32_t nav_note_lane_between(NavScout *scout, NavPoint one, NavPoint other)
{
    NavPoint high = one.position.y >= other.position.y ? one : other;
    NavLanding landing = {one.position.y >= other.position.y ? other : one,
                          nav_plan_distance(one.position, other.position)};
    NavVec3 heading = nav_heading(high.position, landing.point.position);
    NavLaneNote note = {.lane = {high, heading.x, heading.z, true}};
    return find_ledge(scout, &note.lane, &note.ledge) && nav_note_leap(scout, &note, &landing)
               ? add_lane(scout, &note)
               : 0;
}
