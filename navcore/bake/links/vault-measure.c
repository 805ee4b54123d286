/* Measures what stands across a lane, as built: the lowest level at which a body passes over it, and where it
 * starts and ends. Nothing here depends on the limits on vaults but through their caps, so it is cached. */
#include "bake/links/generator.h"
#include "bake/settings.h"
#include "geom/shape.h"
#include "mesh/arc.h"

/* In radii: how far from the mesh's border the thing may start. */
#define REACH 2.0
/* In radii: half the width of the body, and of the strip along the lane in which depths are measured. */
#define BODY 0.99
#define STRIP 0.001
/* In radii: how far the ends keep from the thing, and from the mesh's border. */
#define SETBACK 1.15
#define INSET 0.05
/* In radii: how far over the top the feet pass, if there is room. */
#define CLEARANCE 0.1
/* In metres: a top that is less above a floor is part of that floor. */
#define MIN_LIP 0.02

/* The box round the part of a face that is in a box. False if there is none. */
static bool clip_face(const NavLaneFace *face, NavLaneBox box, NavBounds *part)
{
    const NavVec3 *p = face->corners;
    if (nav_max(p[0].y, nav_max(p[1].y, p[2].y)) < box.low ||
        nav_min(p[0].y, nav_min(p[1].y, p[2].y)) > box.high)
        return false;
    const NavHalfSpace sides[] = {{{0, 1, 0}, box.high},       {{0, -1, 0}, -box.low},
                                  {{0, 0, 1}, box.half_width}, {{0, 0, -1}, box.half_width},
                                  {{1, 0, 0}, box.to},         {{-1, 0, 0}, -box.from}};
    NavShape shape;
    shape.count = 3;
    for (int k = 0; k < 3; k++)
        shape.corners[k] = face->corners[k];
    for (size_t i = 0; i < sizeof sides / sizeof *sides && shape.count > 0; i++)
        nav_shape_clip(&shape, sides[i]);
    *part = nav_bounds_empty();
    for (size_t k = 0; k < shape.count; k++)
        nav_bounds_add(part, shape.corners[k]);
    return shape.count > 0;
}

/* The lowest level, from the bottom of a box to its top, that has room for the body. */
typedef struct Level {
    double y; /* INFINITY if there is none */
    double ceiling;
    bool is_barred; /* by an object that has no generated links */
} Level;

static Level find_level(const NavLinkGenerator *generator, NavLaneBox box)
{
    double body = nav_settings_least_height(&generator->rules->settings) - NAV_LIMIT_TOLERANCE,
           most = box.high;
    Level level = {.y = box.low};
    box.high += generator->rules->settings.height;
    for (bool has_risen = true; has_risen;) {
        has_risen = false;
        level.ceiling = INFINITY;
        for (size_t i = 0; i < generator->faces.count; i++) {
            const NavLaneFace *face = &generator->faces.items[i];
            NavBounds part;
            box.low = level.y + NAV_HEIGHT_EPSILON / 2;
            if (!clip_face(face, box, &part))
                continue;
            if (part.min.y >= level.y + body) {
                level.ceiling = nav_min(level.ceiling, part.min.y);
                continue;
            }
            if (part.max.y > most)
                return (Level){.y = INFINITY};
            level = (Level){part.max.y, .is_barred = face->source->placement->starts_no_links};
            has_risen = true;
        }
    }
    return level;
}

/* The box round the parts of faces in a box. Floors count only above `highest_ground`. */
static NavBounds find_extent(const NavLinkGenerator *generator, NavLaneBox box, double highest_ground)
{
    NavBounds all = nav_bounds_empty(), part;
    for (size_t i = 0; i < generator->faces.count; i++) {
        const NavLaneFace *face = &generator->faces.items[i];
        if (clip_face(face, box, &part) &&
            (face->source->normal_y < generator->rules->min_normal_y || part.min.y > highest_ground)) {
            nav_bounds_add(&all, part.min);
            nav_bounds_add(&all, part.max);
        }
    }
    return all;
}

/* As find_extent(), on the lane itself. Between two posts nothing is there, so it takes the body's width. */
static NavBounds find_extent_ahead(const NavLinkGenerator *generator, NavLaneBox box, double highest_ground)
{
    box.half_width = nav_radii(generator, STRIP);
    NavBounds extent = find_extent(generator, box, highest_ground);
    box.half_width = nav_radii(generator, BODY);
    return extent.min.x <= extent.max.x ? extent : find_extent(generator, box, highest_ground);
}

static NavVec3 point_beside(const NavLane *lane, double aside)
{
    NavVec3 origin = lane->origin.position;
    return (NavVec3){origin.x - lane->z * aside, origin.y, origin.z + lane->x * aside};
}

/* What a lane's first obstacle is looked for in. */
static NavLaneBox box_ahead(const NavLinkGenerator *generator, const NavLane *lane, double half_width)
{
    double y = lane->origin.position.y;
    return (NavLaneBox){0, nav_radii(generator, REACH), y + generator->rules->step + NAV_LIMIT_TOLERANCE,
                        y + generator->rules->vault_height_cap + nav_height_slack(generator),
                        nav_radii(generator, half_width)};
}

static void gather_ahead(NavLinkGenerator *generator, const NavLane *lane)
{
    NavLaneBox box = box_ahead(generator, lane, 1 + NAV_LANE_SPACING);
    box.high += generator->rules->settings.height;
    nav_gather_faces(generator, lane, box);
}

/* How far to the side the body just clears a jamb or a post, at a level. 0 if the opening is too narrow. */
static double find_shift(const NavLinkGenerator *generator, const NavLane *lane, double level)
{
    NavLaneBox box = box_ahead(generator, lane, 1 + NAV_LANE_SPACING);
    box.low = level + NAV_LIMIT_TOLERANCE;
    box.high = level + nav_settings_least_height(&generator->rules->settings) - NAV_LIMIT_TOLERANCE;
    double left = -INFINITY, right = INFINITY, radius = nav_radii(generator, 1);
    for (size_t i = 0; i < generator->faces.count; i++) {
        NavBounds part;
        if (!clip_face(&generator->faces.items[i], box, &part))
            continue;
        left = part.min.z < 0 ? nav_max(left, part.max.z) : left;
        right = part.max.z > 0 ? nav_min(right, part.min.z) : right;
    }
    return right - left > 2 * radius + NAV_LIMIT_TOLERANCE ? nav_clamp(0, left + radius, right - radius) : 0;
}

/* The way that the widest upright face runs, of those that stand across a lane below a level. */
static NavVec3 find_run_of_face(const NavLinkGenerator *generator, const NavLane *lane, double level)
{
    NavLaneBox box = box_ahead(generator, lane, BODY);
    box.high = level;
    double widest = nav_radii(generator, 0.5);
    NavVec3 along = {0, 0, 1};
    for (size_t i = 0; i < generator->faces.count; i++) {
        const NavVec3 *p = generator->faces.items[i].corners;
        NavVec3 normal = nav_cross(nav_subtract(p[1], p[0]), nav_subtract(p[2], p[0]));
        NavBounds part;
        if (fabs(normal.x) <= fabs(normal.y) || !clip_face(&generator->faces.items[i], box, &part) ||
            part.max.z - part.min.z <= widest)
            continue;
        widest = part.max.z - part.min.z;
        along = nav_heading((NavVec3){0, 0, 0}, (NavVec3){normal.z, 0, -normal.x});
    }
    return along;
}

/* Lanes are too far apart to find a window that is little wider than the body, so one that nearly fits moves
 * aside until it does. Gives the level ahead of it. */
static Level aim_lane(NavLinkGenerator *generator, NavLane *lane)
{
    gather_ahead(generator, lane);
    Level narrow = find_level(generator, box_ahead(generator, lane, 1 - NAV_LANE_SPACING));
    if (isinf(narrow.y))
        return narrow;
    /* The mesh's border bends round posts, so the lane takes its heading from the thing. One that meets it at
     * a slant, as at a corner, would only add a longer way over. */
    NavVec3 along = find_run_of_face(generator, lane, narrow.y);
    if (fabs(along.z) < NAV_MAX_LANE_TURN)
        return (Level){.y = INFINITY};
    if (nav_turn_lane_square(lane, along))
        gather_ahead(generator, lane);
    Level level = find_level(generator, box_ahead(generator, lane, BODY));
    double shift = level.y > narrow.y + MIN_LIP ? find_shift(generator, lane, narrow.y) : 0;
    if (shift == 0)
        return level;
    nav_step_toward(generator, &lane->origin, nav_lane_point(lane, -nav_radii(generator, INSET)));
    nav_step_toward(generator, &lane->origin, point_beside(lane, shift));
    gather_ahead(generator, lane);
    return find_level(generator, box_ahead(generator, lane, BODY));
}

/* Beside stairs, a handrail rises within the body's width just as the ground does. */
static double measure_side_rise(NavLinkGenerator *generator, NavLane lane)
{
    double rise = 0;
    nav_step_toward(generator, &lane.origin, nav_lane_point(&lane, -nav_radii(generator, INSET)));
    for (int side = -1; side <= 1; side += 2) {
        NavPoint point = lane.origin;
        nav_step_toward(generator, &point, point_beside(&lane, nav_radii(generator, side)));
        rise = nav_max(rise, point.position.y - lane.origin.position.y);
    }
    return rise;
}

/* Follows the floor from a place toward a face at `edge`. That is where it ends unless there is a gap. Its
 * height is taken a foot's length short, clear of any skirting board. */
static bool follow_to_edge(NavLinkGenerator *generator, const NavLane *lane, NavVec3 from, double edge,
                           NavLedge *ledge)
{
    double slack = nav_height_slack(generator);
    double limit = edge + copysign(nav_min(generator->rules->tread, fabs(edge - from.x) / 2), from.x - edge);
    nav_cut_section(
        generator, lane,
        (NavLaneBox){nav_min(from.x, edge), nav_max(from.x, edge), from.y - slack, from.y + slack, 0});
    if (!nav_follow_floor(generator, from.x, from.y, limit, ledge))
        return false;
    ledge->at = ledge->at == limit ? edge : ledge->at;
    return true;
}

uint32_t nav_cache_vault_lane(NavLinkGenerator *generator, NavLane lane)
{
    Level level = aim_lane(generator, &lane);
    NavLaneBox box = box_ahead(generator, &lane, BODY);
    if (isinf(level.y) || level.y == box.low)
        return 0;
    NavCachedLane cached = {.lane = lane, .top = level.y, .side_rise = measure_side_rise(generator, lane)};
    box.low += cached.side_rise;
    box.high = level.y;
    double edge = find_extent_ahead(generator, box, INFINITY).min.x;
    if (!(edge > 0 && edge <= box.to) ||
        !follow_to_edge(generator, &lane, nav_to_lane(&lane, lane.origin.position), edge, &cached.ledge))
        return 0;
    generator->has_failed |= !nav_push(&generator->cache->pool, &generator->cache->vault_lanes, cached);
    return generator->has_failed ? 0 : (uint32_t)generator->cache->vault_lanes.count;
}

/* Where the thing ends, along with whatever else is over the landing, such as the rest of a balcony. */
static double find_far_edge(NavLinkGenerator *generator, const NavCachedLane *lane, const NavLanding *landing)
{
    double y = landing->point.position.y, edge = lane->ledge.at, radius = nav_radii(generator, BODY);
    double last = edge + generator->rules->vault_depth_cap + NAV_LIMIT_TOLERANCE;
    NavLaneBox box = {edge - NAV_HEIGHT_EPSILON, nav_max(last + radius, landing->at),
                      nav_min(y + generator->rules->step + lane->side_rise, lane->top - MIN_LIP) +
                          NAV_LIMIT_TOLERANCE,
                      lane->top + NAV_HEIGHT_EPSILON, radius};
    nav_gather_faces(generator, &lane->lane, box);
    for (double before = -INFINITY; edge > before + NAV_HEIGHT_EPSILON && edge <= last;) {
        before = edge;
        box.to = nav_max(edge + radius, landing->at);
        edge = nav_max(edge, find_extent_ahead(generator, box, y + nav_height_slack(generator)).max.x);
    }
    return edge;
}

static double setback_for(const NavLinkGenerator *generator, double depth)
{
    return nav_max(nav_radii(generator, SETBACK), depth * NAV_VAULT_CORNER / (1 - 2 * NAV_VAULT_CORNER));
}

/* False if the landing is not just beyond the thing. */
static bool place_ends(NavLinkGenerator *generator, const NavCachedLane *cached, NavCachedVault *vault)
{
    const NavLane *lane = &cached->lane;
    double near = cached->ledge.at, far = find_far_edge(generator, cached, &vault->landing);
    if (far - near > generator->rules->vault_depth_cap + NAV_LIMIT_TOLERANCE)
        return false;
    double setback = setback_for(generator, far - near), inset = nav_radii(generator, INSET);
    vault->start = lane->origin;
    vault->end = vault->landing.point;
    nav_step_toward(generator, &vault->start, nav_lane_point(lane, nav_min(near - setback, -inset)));
    nav_step_toward(generator, &vault->end,
                    nav_lane_point(lane, nav_max(far + setback, vault->landing.at + inset)));
    NavVec3 end = nav_to_lane(lane, vault->end.position);
    NavLedge ledge;
    if (end.x <= far || !follow_to_edge(generator, lane, end, far, &ledge))
        return false;
    vault->depth = ledge.at - near;
    vault->far_y = ledge.y;
    return vault->landing.at <= ledge.at + nav_radii(generator, REACH);
}

/* It goes over upright if there is room, and else crouched. */
static bool find_arc(NavLinkGenerator *generator, const NavCachedLane *lane, NavCachedVault *vault)
{
    const NavLinkRules *rules = generator->rules;
    NavVec3 start = vault->start.position, end = vault->end.position;
    NavLaneBox box = box_ahead(generator, &lane->lane, BODY);
    box.from = nav_to_lane(&lane->lane, start).x;
    box.to = nav_to_lane(&lane->lane, end).x;
    box.low = lane->top - MIN_LIP / 2;
    nav_gather_faces(
        generator, &lane->lane,
        (NavLaneBox){box.from, box.to, box.low, box.high + rules->settings.height, box.half_width});
    Level level = find_level(generator, box);
    if (isinf(level.y) || level.is_barred || level.y < nav_max(start.y, end.y) + MIN_LIP)
        return false;
    vault->top = level.y - lane->side_rise;
    for (int is_crouched = 0; is_crouched <= rules->can_crouch; is_crouched++) {
        vault->arc = (NavArc){.is_vault = true, .is_crouched = is_crouched};
        double spare = level.ceiling - level.y - nav_arc_body_height(&rules->settings, vault->arc);
        double margin = nav_clamp(spare / 2, 0, nav_radii(generator, CLEARANCE) + lane->side_rise / 2);
        vault->arc.apex = nav_min(level.y + margin - nav_max(start.y, end.y), NAV_MAX_LINK_APEX);
        if (spare >= -NAV_LIMIT_TOLERANCE && nav_is_trajectory_clear(generator, start, end, vault->arc))
            return true;
    }
    return false;
}

bool nav_measure_vault(NavLinkGenerator *generator, const NavCachedLane *lane, NavCachedVault *vault)
{
    if (!place_ends(generator, lane, vault) || nav_is_short_walk(generator, vault->start, vault->end, 0) ||
        !find_arc(generator, lane, vault))
        return false;
    vault->start_object = nav_find_link_object(generator, vault->start);
    vault->end_object = nav_find_link_object(generator, vault->end);
    return true;
}
