/* A simple jointed figure, posed from what an agent is doing. */
#include "viewport/drawing.h"

/* Shares of the figure's height. */
#define THIGH 0.235
#define SHIN 0.21
#define SPINE 0.24
#define UPPER_ARM 0.15
#define FOREARM 0.14

/* In radians, forward from hanging straight down. A knee bends back, and an elbow forward. */
typedef struct Side {
    double hip, knee, shoulder, elbow, lean;
} Side;

/* `phase` is in radians through the stride, half a turn apart for the two sides. */
static Side pose_for(NavLocomotion locomotion, double phase)
{
    double swing = sin(phase), lift = MAX(cos(phase), 0);
    switch (locomotion) {
    case NAV_LOCOMOTION_WALK:
        return (Side){0.45 * swing + 0.1, 0.1 + 0.7 * lift, -0.4 * swing, 0.3, 0.04};
    case NAV_LOCOMOTION_RUN:
        return (Side){0.8 * swing + 0.3, 0.4 + 1.2 * lift, -0.8 * swing, 1.5, 0.22};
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

static Side pose_side(const NavAgentState *agent, int side)
{
    Side pose = {0};
    for (int i = 0; i < NAV_LOCOMOTIONS; i++) {
        Side part = pose_for(i, 2 * G_PI * agent->stride + G_PI * side);
        double weight = agent->weights[i];
        pose = (Side){pose.hip + weight * part.hip, pose.knee + weight * part.knee,
                      pose.shoulder + weight * part.shoulder, pose.elbow + weight * part.elbow,
                      pose.lean + weight * part.lean};
    }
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
    double yaw = ns_radians(agent->yaw), girth = MIN(agent->height, 5 * agent->radius), fall = 0;
    if (agent->flags & NAV_AGENT_DEAD)
        fall = 0.96 * G_PI_2 * (agent->flinch > 0 ? agent->flinch * agent->flinch : 1);
    NavVec3 up = {0, 1, 0}, ahead = {sin(yaw), 0, cos(yaw)};
    return (Body){
        ns_vec3(girth * cos(yaw), 0, -girth * sin(yaw)),
        ns_vec3_scale(ns_vec3_add_scaled(ns_vec3_scale(up, cos(fall)), ahead, -sin(fall)), agent->height),
        ns_vec3_scale(ns_vec3_add_scaled(ns_vec3_scale(ahead, cos(fall)), up, sin(fall)), girth), girth};
}

static void draw_limb(NsSketch *sketch, const NavVec3 joints[3], double radius, NsColor color)
{
    ns_sketch_capsule(sketch, joints[0], joints[1], radius, color);
    ns_sketch_capsule(sketch, joints[1], joints[2], 0.9 * radius, color);
}

void ns_sketch_figure(NsSketch *sketch, const NavAgentState *agent, NsColor color, NsColor trim)
{
    Body body = orient(agent);
    const Side sides[2] = {pose_side(agent, 0), pose_side(agent, 1)};
    double hip_height = 0, lean = sides[0].lean;
    /* The lower foot is on the ground. */
    for (int k = 0; k < 2; k++)
        hip_height =
            MAX(hip_height, 0.045 + THIGH * cos(sides[k].hip) + SHIN * cos(sides[k].hip - sides[k].knee));
    NavVec3 hips = ns_vec3_add_scaled(agent->position, body.up, hip_height);
    NavVec3 neck = hang(&body, hips, -lean, -SPINE), head = hang(&body, neck, -lean, -0.18);
    ns_sketch_capsule(sketch, hang(&body, hips, -lean, -0.05), hang(&body, neck, -lean, 0.02),
                      0.105 * body.girth, color);
    ns_sketch_capsule(sketch, head, head, 0.085 * body.girth, color);
    NavVec3 visor = ns_vec3_add_scaled(head, body.ahead, 0.062);
    ns_sketch_capsule(sketch, ns_vec3_add_scaled(visor, body.side, -0.03),
                      ns_vec3_add_scaled(visor, body.side, 0.03), 0.03 * body.girth, trim);
    for (int k = 0; k < 2; k++) {
        NavVec3 leg[3] = {ns_vec3_add_scaled(hips, body.side, k ? -0.058 : 0.058)},
                arm[3] = {ns_vec3_add_scaled(neck, body.side, k ? -0.14 : 0.14)};
        leg[1] = hang(&body, leg[0], sides[k].hip, THIGH);
        leg[2] = hang(&body, leg[1], sides[k].hip - sides[k].knee, SHIN);
        arm[1] = hang(&body, arm[0], sides[k].shoulder, UPPER_ARM);
        arm[2] = hang(&body, arm[1], sides[k].shoulder + sides[k].elbow, FOREARM);
        draw_limb(sketch, leg, 0.048 * body.girth, trim);
        draw_limb(sketch, arm, 0.037 * body.girth, color);
    }
}
