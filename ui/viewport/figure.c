/* A simple jointed figure, posed from what an agent is doing. */
#include "viewport/drawing.h"

/* Shares of the figure's height. */
#define THIGH 0.235
#define SHIN 0.21
#define SPINE 0.24
#define UPPER_ARM 0.15
#define FOREARM 0.14
#define ANKLE 0.035
#define LONGEST_REACH 0.21 /* of a foot on the ground, ahead of the hips or behind them */

/* Of its cycle, for which a foot is on the ground at most. */
#define WALK_STANCE 0.55
#define RUN_STANCE 0.3

/* Of a figure that is crouched right down: a share of its height, and radians. */
#define LEAST_HIP_RISE 0.13
#define MOST_CROUCH_LEAN 1.15
#define DEEPEST_CROUCH 0.5 /* the share of its height that those take off */

#define SHADOW_RADIUS 1.5 /* in the agent's radii */

/* In radians, forward from hanging straight down. A knee bends back, and an elbow forward. In a walk or a
 * run, the legs go where the feet must be instead. */
typedef struct Side {
    double hip, knee, shoulder, elbow, lean;
} Side;

/* `phase` is in radians through the stride, half a turn apart for the two sides. */
static Side pose_for(NavLocomotion locomotion, double phase)
{
    double swing = sin(phase);
    switch (locomotion) {
    case NAV_LOCOMOTION_WALK:
        return (Side){0, 0.03, -0.4 * swing, 0.3, 0.04};
    case NAV_LOCOMOTION_RUN:
        return (Side){0, 0.03, -0.8 * swing, 1.5, 0.22};
    case NAV_LOCOMOTION_JUMP:
        return (Side){0.9 + 0.3 * swing, 1.4, 2.0, 0.5, 0.2};
    case NAV_LOCOMOTION_CLIMB_UP:
    case NAV_LOCOMOTION_CLIMB_DOWN:
        return (Side){0.9 + 0.5 * swing, 1.1 + 0.6 * swing, 1.9 - 0.6 * swing, 0.6 + 0.5 * swing, 0.12};
    case NAV_LOCOMOTION_WAIT:
        return (Side){0, 0.03, 0.15, 1.7, -0.03};
    default:
        return (Side){0, 0.03, 0, 0.15, 0};
    }
}

/* From 0 for standing to 1 for as low as the figure goes. */
static double crouch_of(const NavAgentState *agent)
{
    /* On the way up, the height is the standing one already. */
    double depth = agent->height < agent->standing_height
                       ? (1 - agent->height / agent->standing_height) / DEEPEST_CROUCH
                       : 1;
    return agent->crouch * sqrt(MIN(depth, 1));
}

/* In a vault or a mantle, it leans on its hands and tucks its legs under it. */
static Side pose_leap(const NavAgentState *agent, double phase)
{
    gboolean is_on_hands = agent->link.motion == NAV_MOTION_VAULT || agent->link.flags & NAV_LINK_MANTLE;
    return is_on_hands ? (Side){1.5 + 0.2 * sin(phase), 2.2, 0.7, 0.1, 0.8}
                       : pose_for(NAV_LOCOMOTION_JUMP, phase);
}

static Side pose_side(const NavAgentState *agent, int side)
{
    Side pose = {0};
    for (int i = 0; i < NAV_LOCOMOTIONS; i++) {
        double phase = 2 * G_PI * agent->stride + G_PI * side;
        Side part = i == NAV_LOCOMOTION_JUMP ? pose_leap(agent, phase) : pose_for(i, phase);
        double weight = agent->weights[i];
        pose = (Side){pose.hip + weight * part.hip, pose.knee + weight * part.knee,
                      pose.shoulder + weight * part.shoulder, pose.elbow + weight * part.elbow,
                      pose.lean + weight * part.lean};
    }
    double crouch = crouch_of(agent);
    pose.lean += crouch * (MOST_CROUCH_LEAN - pose.lean);
    pose.elbow += crouch * (1.4 - pose.elbow);
    /* The arm goes up slowly, and comes down fast. */
    double blow = sin(G_PI * agent->swing * agent->swing), recoil = sin(G_PI * agent->flinch);
    pose.shoulder += side ? (2.7 - pose.shoulder) * blow : 0.9 * recoil;
    pose.lean += 0.25 * sin(G_PI * agent->swing) * (2 * agent->swing - 1) - 0.5 * recoil;
    return pose;
}

/* The figure's own axes, scaled to its girth and its height. */
typedef struct Body {
    NavVec3 side, up, ahead;
    double girth;
} Body;

static NavVec3 hang(const Body *body, NavVec3 from, double angle, double length)
{
    return ns_vec3_add_scaled(ns_vec3_add_scaled(from, body->up, -length * cos(angle)), body->ahead,
                              length * sin(angle));
}

/* The dead fall on their backs. */
static Body orient(const NavAgentState *agent)
{
    double yaw = ns_radians(agent->yaw), girth = MIN(agent->standing_height, 5 * agent->radius), fall = 0;
    if (agent->flags & NAV_AGENT_DEAD)
        fall = 0.96 * G_PI_2 * (agent->flinch > 0 ? agent->flinch * agent->flinch : 1);
    NavVec3 up = {0, 1, 0}, ahead = {sin(yaw), 0, cos(yaw)};
    return (Body){ns_vec3(girth * cos(yaw), 0, -girth * sin(yaw)),
                  ns_vec3_scale(ns_vec3_add_scaled(ns_vec3_scale(up, cos(fall)), ahead, -sin(fall)),
                                agent->standing_height),
                  ns_vec3_scale(ns_vec3_add_scaled(ns_vec3_scale(ahead, cos(fall)), up, sin(fall)), girth),
                  girth};
}

/* From the ground under the hips to a foot. While it is down, it goes back exactly as fast as the agent goes
 * ahead, which takes the distance that the simulation counts as one cycle. */
static NavVec3 place_foot(const NavAgentState *agent, const NavAgent *settings, int side)
{
    double walk = agent->weights[NAV_LOCOMOTION_WALK], run = agent->weights[NAV_LOCOMOTION_RUN];
    double speed = hypot(agent->velocity.x, agent->velocity.z), moving = walk + run;
    if (moving <= 0 || speed < 1e-6)
        return ns_vec3(0, 0, 0);
    double cycle = moving / (walk / (settings->walk_stride_speed * NAV_WALK_CYCLE_SECONDS) +
                             run / (settings->run_stride_speed * NAV_RUN_CYCLE_SECONDS));
    double stance = MIN((walk * WALK_STANCE + run * RUN_STANCE) / moving,
                        2 * LONGEST_REACH * agent->standing_height / cycle);
    /* It lands as the other side's arm is farthest ahead. */
    double time = fmod(agent->stride + 0.75 + 0.5 * side, 1), ahead = 0.5 - time / stance, lift = 0;
    if (time > stance) {
        double t = (time - stance) / (1 - stance);
        ahead = t * t * (3 - 2 * t) - 0.5 - t * (1 - t) * (1 - 2 * t);
        lift = (0.05 * walk + 0.17 * run * (1.4 - t)) * agent->standing_height * sin(G_PI * t);
    }
    /* Along the slope, but not up a ladder. */
    NavVec3 way = ns_vec3_with_axis(agent->velocity, 1, CLAMP(agent->velocity.y, -speed, speed));
    return ns_vec3_add_scaled(ns_vec3(0, lift, 0), way, moving * ahead * stance * cycle / speed);
}

static NavVec3 place_knee(const Body *body, NavVec3 hip, NavVec3 ankle, double height)
{
    NavVec3 down = ns_vec3_normalize(ns_vec3_sub(ankle, hip));
    double length = MAX(ns_vec3_distance(hip, ankle) / height, 0.05);
    double along = (length * length + THIGH * THIGH - SHIN * SHIN) / (2 * length);
    NavVec3 out = ns_vec3_normalize(ns_vec3_cross(down, body->side));
    return ns_vec3_add_scaled(ns_vec3_add_scaled(hip, down, along * height), out,
                              sqrt(MAX(THIGH * THIGH - along * along, 0)) * height);
}

NsLegs ns_figure_pose_legs(const NavAgentState *agent, const NavAgent *settings)
{
    Body body = orient(agent);
    NavVec3 hung[2], origin = {0, 0, 0}, up = ns_vec3_normalize(body.up);
    double drop = 0, leg = (THIGH + SHIN) * agent->standing_height;
    for (int k = 0; k < 2; k++) {
        Side side = pose_side(agent, k);
        hung[k] = hang(&body, hang(&body, origin, side.hip, THIGH), side.hip - side.knee, SHIN);
        drop = MAX(drop, -ns_vec3_dot(hung[k], up));
    }
    /* The lower foot is on the ground, and the hips come down until both legs reach. */
    NsLegs legs;
    NavVec3 base = ns_vec3_add_scaled(agent->position, body.up, ANKLE), feet[2];
    double rise = drop * (1 - 0.05 * agent->weights[NAV_LOCOMOTION_RUN]);
    rise += crouch_of(agent) * MIN(LEAST_HIP_RISE * agent->standing_height - rise, 0);
    for (int k = 0; k < 2; k++) {
        feet[k] = ns_vec3_add(ns_vec3_add_scaled(hung[k], up, drop), place_foot(agent, settings, k));
        double above = ns_vec3_dot(feet[k], up), aside = ns_vec3_dot(feet[k], feet[k]) - above * above;
        rise = MIN(rise, above + sqrt(MAX(leg * leg - aside, 0)));
    }
    for (int k = 0; k < 2; k++) {
        NavVec3 under = ns_vec3_add_scaled(base, body.side, k ? -0.058 : 0.058);
        legs.hips[k] = ns_vec3_add_scaled(under, up, rise);
        legs.ankles[k] = ns_vec3_add(under, feet[k]);
        legs.knees[k] = place_knee(&body, legs.hips[k], legs.ankles[k], agent->standing_height);
    }
    return legs;
}

static void draw_limb(NsSketch *sketch, const NavVec3 joints[3], double radius, NsColor color)
{
    ns_sketch_capsule(sketch, joints[0], joints[1], radius, color);
    ns_sketch_capsule(sketch, joints[1], joints[2], 0.9 * radius, color);
}

void ns_sketch_figure(NsSketch *sketch, const NavAgentState *agent, const NavAgent *settings, NsColor color,
                      NsColor trim)
{
    Body body = orient(agent);
    const Side sides[2] = {pose_side(agent, 0), pose_side(agent, 1)};
    NsLegs legs = ns_figure_pose_legs(agent, settings);
    double lean = sides[0].lean;
    NavVec3 hips = ns_vec3_lerp(legs.hips[0], legs.hips[1], 0.5);
    NavVec3 neck = hang(&body, hips, -lean, -SPINE), head = hang(&body, neck, -lean, -0.18);
    ns_sketch_capsule(sketch, hang(&body, hips, -lean, -0.05), hang(&body, neck, -lean, 0.02),
                      0.105 * body.girth, color);
    ns_sketch_capsule(sketch, head, head, 0.085 * body.girth, color);
    NavVec3 visor = ns_vec3_add_scaled(head, body.ahead, 0.062);
    ns_sketch_capsule(sketch, ns_vec3_add_scaled(visor, body.side, -0.03),
                      ns_vec3_add_scaled(visor, body.side, 0.03), 0.03 * body.girth, trim);
    for (int k = 0; k < 2; k++) {
        NavVec3 arm[3] = {ns_vec3_add_scaled(neck, body.side, k ? -0.14 : 0.14)};
        arm[1] = hang(&body, arm[0], sides[k].shoulder, UPPER_ARM);
        arm[2] = hang(&body, arm[1], sides[k].shoulder + sides[k].elbow, FOREARM);
        draw_limb(sketch, (NavVec3[]){legs.hips[k], legs.knees[k], legs.ankles[k]}, 0.042 * body.girth, trim);
        ns_sketch_capsule(sketch, legs.ankles[k], ns_vec3_add_scaled(legs.ankles[k], body.ahead, 0.06),
                          ANKLE * body.girth, trim);
        draw_limb(sketch, arm, 0.037 * body.girth, color);
    }
}

void ns_sketch_contact_shadow(NsSketch *sketch, const NavAgentState *agent, const NsPalette *palette)
{
    const double *weights = agent->weights;
    double aloft =
        weights[NAV_LOCOMOTION_JUMP] + weights[NAV_LOCOMOTION_CLIMB_UP] + weights[NAV_LOCOMOTION_CLIMB_DOWN];
    if (aloft < 1)
        ns_sketch_blob(sketch, agent->position, SHADOW_RADIUS * agent->radius,
                       ns_color_with_alpha(palette->shadow, 0.8 * (1 - aloft)));
}
