/* Judges one lane: finds its ledge, measures the way to each landing, and places ends that the body clears.
 * A lane looks level or down. The curve is the same both ways, so that serves for jumps up too. */
#include "bake/profile.h"
#include "link/arc.h"
#include "link/scout.h"

/* In radii. Ends keep these distances from their ledges, which is clear of the wobble of the mesh's border,
 * so that they line up along a straight ledge. */
#define START_SETBACK 1.1
#define END_SETBACK 1.2
#define LEAST_START_INSET 0.02
#define LEAST_END_INSET 0.1
/* In radii: how far past its ledge the body is when it starts to sink. */
#define CLEARED 1.03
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

static double radii(const NavScout *scout, double count)
{
    return count * scout->rules->settings.radius;
}

/* How far the ground may rise or fall between a ledge and the mesh. */
static double height_slack(const NavScout *scout)
{
    return scout->rules->step + radii(scout, 2) * nav_clamp(scout->rules->steepest, 0.1, 2);
}

static bool find_ledge(NavScout *scout, const NavLane *lane, NavLedge *ledge)
{
    const NavSettings *settings = &scout->rules->settings;
    double y = lane->origin.position.y, limit = radii(scout, NAV_LEDGE_REACH), slack = height_slack(scout);
    NavCorridor chest = {0, radii(scout, WALL_REACH),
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
        double aside = nav_clamp(edge[k].z, -radii(scout, CORNER_REACH), radii(scout, CORNER_REACH));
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
    if (width > nav_min(leap->near.y - leap->far.y, radii(scout, NAV_CLIFF_REACH)))
        return true;
    nav_cut_section(
        scout, lane,
        (NavCorridor){leap->near.at, leap->far.at, leap->far.y, leap->near.y + height_slack(scout), 0});
    return !nav_section_is_filled(scout, &leap->near, &leap->far);
}

/* False if the landing is neither just across a gap nor more than a step down. */
static bool measure_leap(NavScout *scout, const NavLane *lane, const NavLanding *landing, Leap *leap)
{
    double y = landing->point.position.y, slack = height_slack(scout),
           step = scout->rules->step + NAV_LIMIT_GRACE;
    double limit = nav_max(leap->near.at, landing->at - radii(scout, NAV_LEDGE_REACH));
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

static bool allows(const NavScout *scout, NavLeaps leaps, double gap, double rise)
{
    double limit = nav_max(scout->rules->step, rise > 0 ? leaps.jump_height : leaps.drop_height);
    return gap <= leaps.jump_distance + NAV_LIMIT_GRACE && fabs(rise) <= limit + NAV_LIMIT_GRACE;
}

static bool allows_from(NavScout *scout, NavPoint start, double gap, double rise)
{
    const NavLinkRules *rules = scout->rules;
    const NavPlacement *object = NULL;
    if (rules->vary_by_object) {
        double y = start.position.y, slack = height_slack(scout);
        nav_cut_section(scout, &(NavLane){start, 1, 0, false},
                        (NavCorridor){0, NAV_CRACK_METRES, y - slack, y + slack, 0});
        object = nav_section_object(scout, 0, y);
    }
    if (!object)
        return allows(scout, rules->agent, gap, rise);
    return !object->starts_no_links &&
           allows(scout, nav_leaps_override(rules->agent, object->leaps), gap, rise);
}

static uint8_t find_ways(NavScout *scout, const Leap *leap, const NavCrossing *crossing)
{
    double rise = leap->far.y - leap->near.y;
    return (uint8_t)(allows_from(scout, crossing->start, leap->gap, rise) * NAV_FORWARD |
                     allows_from(scout, crossing->end, leap->gap, -rise) * NAV_BACKWARD);
}

/* The nearest place to land at which the body can clear the ledge, if nothing else is in the way. */
static double nearest_end(const NavScout *scout, const NavLane *lane, const Leap *leap,
                          const NavLanding *landing, NavVec3 start)
{
    double from = nav_to_lane(lane, start).x, fall = nav_max(leap->near.y - leap->far.y, 0);
    double cleared = from + (leap->near.at + radii(scout, CLEARED) - from) /
                                nav_arc_high_share(scout->rules->settings.jump_apex, fall);
    return nav_max(cleared, nav_max(leap->far.at + radii(scout, END_SETBACK),
                                    landing->at + radii(scout, LEAST_END_INSET)));
}

/* `first` is the lane's first crossing. A shorter one may lead to the same ground. */
static bool is_needless(const NavScout *scout, const NavCrossing *crossing, size_t first)
{
    for (const NavCrossing *other = scout->crossings.items + first;
         other < scout->crossings.items + scout->crossings.count; other++)
        if (!(crossing->ways & ~other->ways) && nav_is_short_walk(scout, other->end, crossing->end))
            return true;
    return nav_is_short_walk(scout, crossing->start, crossing->end);
}

/* Moves the lower end out until the body clears what is below the ledge. */
static bool place_end(NavScout *scout, const NavLane *lane, const Leap *leap, double nearest,
                      NavCrossing *crossing)
{
    static const double moves[] = {0.5, 1.25, 2.5};
    bool has_room = true;
    for (size_t i = 0; !nav_is_flight_clear(scout, crossing->start.position, crossing->end.position); i++) {
        if (i == sizeof moves / sizeof *moves || !has_room)
            return false;
        has_room =
            nav_step_toward(scout, &crossing->end, nav_lane_point(lane, nearest + radii(scout, moves[i])));
        crossing->ways &= find_ways(scout, leap, crossing);
    }
    return crossing->ways != 0;
}

static void try_landing(NavScout *scout, const NavLane *lane, const NavLedge *ledge,
                        const NavLanding *landing, size_t first)
{
    static const double run_ups[] = {0, 1, 2.5};
    Leap leap = {.near = *ledge};
    if (!measure_leap(scout, lane, landing, &leap))
        return;
    size_t tries = ledge->is_fenced ? sizeof run_ups / sizeof *run_ups : 1;
    double from = nav_min(ledge->at - radii(scout, START_SETBACK), -radii(scout, LEAST_START_INSET));
    for (size_t i = 0; i < tries; i++) {
        NavCrossing crossing = {lane->origin, landing->point, .has_gap = leap.gap > 0};
        nav_step_toward(scout, &crossing.start, nav_lane_point(lane, from - radii(scout, run_ups[i])));
        double nearest = nearest_end(scout, lane, &leap, landing, crossing.start.position);
        nav_step_toward(scout, &crossing.end, nav_lane_point(lane, nearest));
        crossing.ways = find_ways(scout, &leap, &crossing);
        if (!crossing.ways || is_needless(scout, &crossing, first))
            return;
        if (place_end(scout, lane, &leap, nearest, &crossing)) {
            scout->has_failed |= !nav_push(&scout->pool, &scout->crossings, crossing);
            return;
        }
    }
}

void nav_scout_lane(NavScout *scout, NavLane lane)
{
    NavLedge ledge;
    if (!find_ledge(scout, &lane, &ledge) ||
        (turn_square(&lane, &ledge) && !find_ledge(scout, &lane, &ledge)))
        return;
    NavLeaps most = scout->rules->greatest;
    double gap = nav_max(most.jump_distance, radii(scout, NAV_CLIFF_REACH));
    double fall = nav_max(scout->rules->step, nav_max(most.drop_height, most.jump_height));
    NavCorridor beyond = {ledge.at + radii(scout, 1), ledge.at + gap + radii(scout, NAV_LEDGE_REACH),
                          ledge.y - fall - height_slack(scout), ledge.y + height_slack(scout), 0};
    NavLanding landings[NAV_MAX_LANDINGS];
    size_t count = nav_find_landings(scout, &lane, beyond, landings), first = scout->crossings.count;
    for (size_t i = 0; i < count; i++)
        try_landing(scout, &lane, &ledge, &landings[i], first);
}

void nav_scout_between(NavScout *scout, NavPoint one, NavPoint other)
{
    NavPoint high = one.position.y >= other.position.y ? one : other;
    NavLanding landing = {one.position.y >= other.position.y ? other : one,
                          nav_plan_distance(one.position, other.position)};
    NavVec3 heading = nav_heading(high.position, landing.point.position);
    NavLane lane = {high, heading.x, heading.z, true};
    NavLedge ledge;
    if (find_ledge(scout, &lane, &ledge))
        try_landing(scout, &lane, &ledge, &landing, scout->crossings.count);
}
