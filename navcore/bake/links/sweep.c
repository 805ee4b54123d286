/* Sweeps the agent's body, an upright cylinder, along a jump's trajectory (mesh/arc.h) or a vault's. On a
 * slope or beside a step, the bottom of the cylinder is raised by as much as the ground stands within it at
 * rest. */
#include "bake/links/generator.h"
#include "geom/clip.h"
#include "mesh/arc.h"

/* In metres: how far the mesh may be from a flat floor, and so how much the body may graze one or a
 * ceiling. */
#define SKIN 0.01
/* In radii. The sweep errs toward a hit by its precision, which the slimmer body makes up for. */
#define PRECISION 0.01
#define BODY_RADIUS (1 - PRECISION)
#define FOOT_RADIUS 0.9
#define LEG_RADIUS 0.25
/* The ground may go on rising a little beyond the feet. */
#define LIFT_ALLOWANCE 1.3

enum {
    LIFT_STEPS = 24,
    MAX_CLIPPED = 8
};

typedef struct Trajectory {
    double run, top, fall, apex, high_fraction; /* it starts at the higher end, which is at `top` */
    double radius, lift, height;                /* of the body, which starts `lift` above the feet */
    double precision;
} Trajectory;

/* A part of a trajectory. */
typedef struct Leg {
    double at[2], y[2];
} Leg;

static bool is_near_point(NavVec3 a, NavVec3 b, double at, double radius)
{
    NavVec3 nearest = nav_mix(a, b, nav_plan_nearest_t(a, b, (NavVec3){at, 0, 0}));
    return (nearest.x - at) * (nearest.x - at) + nearest.z * nearest.z < radius * radius;
}

/* Keeps the part of a polygon below a height or, with a sign of -1, above it. */
static inline size_t clip_at_height(const NavVec3 *corners, size_t count, double y, double sign,
                                    NavVec3 *kept)
{
    double distances[MAX_CLIPPED];
    NavClipCorner clipped[MAX_CLIPPED];
    for (size_t i = 0; i < count; i++)
        distances[i] = (corners[i].y - y) * sign;
    count = nav_clip_polygon(distances, count, 0, clipped, MAX_CLIPPED);
    for (size_t i = 0; i < count; i++)
        kept[i] = nav_mix(corners[clipped[i].from], corners[clipped[i].to], clipped[i].fraction);
    return count;
}

/* Whether a face touches the volume within `half_width` of the box's centre line, with rounded ends. */
static bool touches(const NavLaneFace *face, const NavLaneBox *volume)
{
    const NavVec3 *p = face->corners;
    double radius = volume->half_width, first = INFINITY, last = -INFINITY;
    double top = nav_max(p[0].y, nav_max(p[1].y, p[2].y)), bottom = nav_min(p[0].y, nav_min(p[1].y, p[2].y));
    if (top < volume->low || bottom > volume->high ||
        nav_max(p[0].x, nav_max(p[1].x, p[2].x)) < volume->from - radius ||
        nav_min(p[0].x, nav_min(p[1].x, p[2].x)) > volume->to + radius)
        return false;
    NavVec3 above[MAX_CLIPPED], within[MAX_CLIPPED];
    size_t count = 3;
    if (bottom < volume->low) {
        count = clip_at_height(p, count, volume->low, -1, above);
        p = above;
    }
    if (top > volume->high) {
        count = clip_at_height(p, count, volume->high, 1, within);
        p = within;
    }
    for (size_t i = 0, before = count - 1; i < count; before = i++) {
        NavVec3 a = p[before], b = p[i];
        if ((fabs(b.z) < radius && b.x >= volume->from && b.x <= volume->to) ||
            is_near_point(a, b, volume->from, radius) || is_near_point(a, b, volume->to, radius))
            return true;
        if ((a.z > 0) != (b.z > 0)) {
            double cut = nav_lerp(a.x, b.x, a.z / (a.z - b.z));
            first = nav_min(first, cut);
            last = nav_max(last, cut);
        }
    }
    return first <= volume->to && last >= volume->from;
}

/* Bisects a leg for as long as the face touches its bounding volume. */
static bool hits(const Trajectory *trajectory, const NavLaneFace *face, Leg leg)
{
    double middle = (leg.at[0] + leg.at[1]) / 2;
    double y = trajectory->top + nav_arc_height(trajectory->apex, trajectory->fall, trajectory->high_fraction,
                                                middle / trajectory->run);
    /* These bounds hold because the curve is concave. */
    double low = nav_min(leg.y[0], leg.y[1]), high = nav_min(2 * y - low, trajectory->top + trajectory->apex);
    if (!touches(face, &(NavLaneBox){leg.at[0], leg.at[1], low + trajectory->lift, high + trajectory->height,
                                     trajectory->radius}))
        return false;
    return leg.at[1] - leg.at[0] <= trajectory->precision || high - low <= SKIN / 4 ||
           hits(trajectory, face, (Leg){{leg.at[0], middle}, {leg.y[0], y}}) ||
           hits(trajectory, face, (Leg){{middle, leg.at[1]}, {y, leg.y[1]}});
}

static bool hits_any(const NavLinkGenerator *generator, const Trajectory *trajectory)
{
    Leg whole = {{0, trajectory->run}, {trajectory->top, trajectory->top - trajectory->fall}};
    for (size_t i = 0; i < generator->faces.count; i++)
        if (hits(trajectory, &generator->faces.items[i], whole))
            return true;
    return false;
}

/* Raises the bottom of a volume, a stride at a time, until no face touches it or it is flat. */
static void raise_clear(const NavLinkGenerator *generator, NavLaneBox *volume, double stride)
{
    for (size_t i = 0; i < generator->faces.count; i++)
        while (volume->low < volume->high && touches(&generator->faces.items[i], volume))
            volume->low = nav_min(volume->low + stride, volume->high);
}

/* How high the ground stands within the body at rest. */
static double measure_lift(const NavLinkGenerator *generator, double at, double y, double height)
{
    const NavLinkRules *rules = generator->rules;
    double knee = nav_min(rules->step + rules->settings.radius * rules->steepest, height / 2);
    double sole = y + SKIN, stride = nav_max(knee / LIFT_STEPS, SKIN);
    NavLaneBox foot = {at, at, sole, sole + knee, FOOT_RADIUS * rules->settings.radius};
    raise_clear(generator, &foot, stride);
    /* Beyond the feet, one more riser is ground too. Anything taller is a wall that the body stands by. */
    NavLaneBox body = {at, at, foot.low, foot.low + rules->step + stride, rules->settings.radius};
    raise_clear(generator, &body, stride);
    double riser = body.low < body.high ? body.low - sole : 0;
    return SKIN + nav_min(nav_max(LIFT_ALLOWANCE * (foot.low - sole), riser), knee);
}

/* Straight up at each end, and level between. A vault's curve only rounds the corners of that. */
static bool is_vault_clear(const NavLinkGenerator *generator, const Trajectory *trajectory)
{
    double level = trajectory->top + trajectory->apex, run = trajectory->run, radius = trajectory->radius;
    double head = level + trajectory->height;
    const NavLaneBox volumes[] = {
        {0, run, level + NAV_LIMIT_TOLERANCE, head, radius},
        {0, 0, trajectory->top + trajectory->lift, head, radius},
        {run, run, trajectory->top - trajectory->fall + trajectory->lift, head, radius}};
    for (size_t i = 0; i < generator->faces.count; i++)
        for (size_t k = 0; k < sizeof volumes / sizeof *volumes; k++)
            if (touches(&generator->faces.items[i], &volumes[k]))
                return false;
    return true;
}

bool nav_is_trajectory_clear(NavLinkGenerator *generator, NavVec3 start, NavVec3 end, NavArc arc)
{
    const NavSettings *settings = &generator->rules->settings;
    NavVec3 high = start.y >= end.y ? start : end, low = start.y >= end.y ? end : start;
    Trajectory trajectory = {.run = nav_plan_distance(high, low),
                             .top = high.y,
                             .fall = high.y - low.y,
                             .apex = arc.apex,
                             .high_fraction = nav_arc_high_fraction(arc.apex, high.y - low.y),
                             .radius = BODY_RADIUS * settings->radius,
                             .height = nav_arc_body_height(settings, arc) - SKIN,
                             .precision = PRECISION * settings->radius};
    if (trajectory.run < settings->radius)
        return false;
    NavVec3 heading = nav_heading(high, low);
    nav_gather_faces(generator, &(NavLane){.origin.position = high, .x = heading.x, .z = heading.z},
                     (NavLaneBox){-trajectory.radius, trajectory.run + trajectory.radius, low.y + 2 * SKIN,
                                  high.y + trajectory.apex + trajectory.height, trajectory.radius});
    double height = nav_arc_body_height(settings, arc);
    trajectory.lift = nav_max(measure_lift(generator, 0, high.y, height),
                              measure_lift(generator, trajectory.run, low.y, height));
    if (arc.is_vault)
        return is_vault_clear(generator, &trajectory);
    if (hits_any(generator, &trajectory))
        return false;
    /* However steep the ground is, the legs pass through nothing that they could not step over. */
    double shin = generator->rules->step + LEG_RADIUS * settings->radius * generator->rules->steepest + SKIN;
    if (trajectory.lift <= shin)
        return true;
    trajectory.lift = shin;
    trajectory.radius = LEG_RADIUS * settings->radius;
    return !hits_any(generator, &trajectory);
}
