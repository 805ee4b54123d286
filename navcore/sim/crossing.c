/* An agent's way over a link. */
#include "carve/blocked-links.h"
#include "sim/world.h"

#define LEAST_JUMP_SECONDS 0.3
/* In degrees: it turns this much in the air, and more before it takes off. */
#define TURN_IN_FLIGHT 12.0
#define LEAST_SPEED 1e-3

enum {
    TURN_IN_FLIGHT_TICKS = 2,
    MOST_LINING_UP_TICKS = NAV_TICKS_PER_SECOND / 5,
    /* It waits no longer than this for another to get off the place where it will land. */
    LANDING_PATIENCE_TICKS = 2 * NAV_TICKS_PER_SECOND,
};

NavVec2 nav_link_facing(const NavAgentState *state)
{
    bool is_backward = state->link.motion == NAV_MOTION_CLIMB && state->link_to.y < state->link_from.y;
    return nav_vec2_scale(nav_vec2_normalize(nav_plan_offset(state->link_from, state->link_to)),
                          is_backward ? -1 : 1);
}

static double walking_speed(const NavWalker *walker)
{
    return nav_max(walker->goal.is_set ? walker->goal.speed : walker->settings.speed, LEAST_SPEED);
}

/* Each part of a climb takes whole ticks, so that no tick is both walking and climbing. */
static uint32_t rung_ticks(const NavWalker *walker)
{
    double rise = fabs(walker->state.link_to.y - walker->state.link_from.y);
    return nav_ticks_in(rise / nav_max(walker->settings.climb_speed, LEAST_SPEED));
}

static uint32_t crossing_ticks(const NavWalker *walker)
{
    const NavAgentState *state = &walker->state;
    double distance = nav_distance(state->link_from, state->link_to);
    switch (state->link.motion) {
    case NAV_MOTION_JUMP:
        return nav_ticks_in(
            nav_max(LEAST_JUMP_SECONDS, distance / nav_max(walker->settings.jump_speed, LEAST_SPEED)));
    case NAV_MOTION_CLIMB:
        return rung_ticks(walker) +
               nav_ticks_in(nav_plan_distance(state->link_from, state->link_to) /
                            nav_clamp(walker->settings.run_speed, LEAST_SPEED, walking_speed(walker)));
    case NAV_MOTION_WALK:
        return nav_ticks_in(distance / walking_speed(walker));
    default:
        return 0;
    }
}

static void begin(NavWalker *walker, NavPassagePhase phase, uint32_t length, uint32_t turning_ticks)
{
    NavPassage *passage = &walker->passage;
    passage->phase = phase;
    passage->is_waiting = false;
    passage->ticks = 0;
    passage->length = length > 0 ? length : 1;
    passage->rung_ticks = rung_ticks(walker);
    passage->origin = walker->state.position;
    passage->turn_rate =
        fabs(nav_yaw_error(walker, nav_link_facing(&walker->state))) / nav_max(turning_ticks, 1);
}

static void take_off(NavWalker *walker)
{
    begin(walker, NAV_PASSAGE_CROSSING, crossing_ticks(walker), TURN_IN_FLIGHT_TICKS);
    if (walker->state.link.motion == NAV_MOTION_WALK || walker->state.link.motion == NAV_MOTION_TELEPORT)
        walker->passage.turn_rate = walker->settings.angular_speed * NAV_TICK;
}

static uint32_t lining_up_ticks(const NavWalker *walker, double distance, double step)
{
    const NavAgentState *state = &walker->state;
    if (state->link.motion == NAV_MOTION_CLIMB)
        return nav_ticks_in(walker->settings.line_up_time);
    double error =
        state->link.motion == NAV_MOTION_JUMP ? fabs(nav_yaw_error(walker, nav_link_facing(state))) : 0;
    double turning =
        error > TURN_IN_FLIGHT ? error / nav_max(walker->settings.angular_speed * NAV_TICK, 1) : 0;
    double walking = distance > step ? distance / (walking_speed(walker) * NAV_TICK) : 0;
    return (uint32_t)nav_ceil(nav_min(nav_max(turning, walking), MOST_LINING_UP_TICKS));
}

static bool is_landing_taken(const NavSim *sim, const NavWalker *walker)
{
    NavBody landing = sim->crowd.unsorted.items[walker - sim->walkers.items];
    landing.at = nav_to_plan(walker->state.link_to);
    landing.y = walker->state.link_to.y;
    NavNeighbours near;
    nav_crowd_find(&sim->crowd, &landing, 0, &near);
    return near.count > 0 && near.gaps[0] < -0.1 * landing.radius;
}

void nav_walker_try_link(const NavSim *sim, NavWalker *walker)
{
    NavPassage *passage = &walker->passage;
    const NavAgentState *state = &walker->state;
    if (passage->phase != NAV_PASSAGE_GRANTED)
        return;
    passage->is_waiting = false;
    if (walker->course.need == NAV_NEED_FIRST || walker->course.leg.bend.link < 0)
        return;
    NavVec2 offset = nav_plan_offset(state->position, state->link_from),
            velocity = nav_to_plan(state->velocity);
    double distance = nav_vec2_length(offset), step = nav_max(nav_vec2_length(velocity) * NAV_TICK, 0.01);
    bool is_nearing = nav_vec2_dot(offset, velocity) > 0 && walker->manners.hindered_ticks == 0;
    if (distance > step &&
        (distance > 0.4 * state->radius || (is_nearing && state->link.motion != NAV_MOTION_CLIMB)))
        return;
    /* A door may have shut since its path was last checked. */
    if (fabs(state->link_from.y - state->position.y) > state->height / 2 ||
        nav_mesh_blocks_crossing(nav_sim_terrain(sim, walker).mesh, &state->link, state->link_from,
                                 state->link_to)) {
        nav_walker_need(walker, NAV_NEED_WAY);
        return;
    }
    passage->is_waiting = is_landing_taken(sim, walker) && passage->ticks++ < LANDING_PATIENCE_TICKS;
    if (passage->is_waiting)
        return;
    passage->speed = nav_vec2_length(velocity);
    uint32_t ticks = lining_up_ticks(walker, distance, step);
    if (ticks > 0)
        begin(walker, NAV_PASSAGE_LINING_UP, ticks, ticks);
    else
        take_off(walker);
}

static NavVec3 place_on_ladder(const NavWalker *walker)
{
    const NavPassage *passage = &walker->passage;
    NavVec3 from = walker->state.link_from, to = walker->state.link_to;
    bool is_up = from.y <= to.y;
    NavVec3 low = is_up ? from : to, high = is_up ? to : from, top = {low.x, high.y, low.z};
    uint32_t ticks = is_up ? passage->ticks : passage->length - passage->ticks;
    if (ticks >= passage->length)
        return high;
    if (ticks < passage->rung_ticks)
        return nav_mix(low, top, (double)ticks / passage->rung_ticks);
    return nav_mix(top, high,
                   (double)(ticks - passage->rung_ticks) / (passage->length - passage->rung_ticks));
}

static void land(const NavSim *sim, NavWalker *walker)
{
    NavAgentState *state = &walker->state;
    NavCourse *course = &walker->course;
    double speed = state->link.motion == NAV_MOTION_CLIMB ? 0 : walker->passage.speed;
    walker->passage = (NavPassage){.phase = NAV_PASSAGE_LEAVING};
    const NavPathLink *link = nav_walker_next_link(walker);
    if (link) {
        nav_course_head_for(course, link->corner + 1);
        course->next_link++;
        speed = nav_min(speed, sqrt(walker->settings.acceleration * nav_min(course->leg.bend.radius, 1e9)));
        if (!nav_walker_is_on_last_leg(walker) && course->leg.bend.link < 0)
            nav_course_head_for(course, course->next + 1);
    }
    state->velocity = nav_at_height(nav_vec2_scale(nav_link_facing(state), link ? speed : 0), 0);
    course->has_strayed = true;
    walker->manners.least_remaining = INFINITY;
    walker->manners.hindered_ticks = 0;
    walker->ground_version = 0;
    nav_walker_find_ground(sim, walker);
}

void nav_walker_cross(const NavSim *sim, NavWalker *walker)
{
    NavPassage *passage = &walker->passage;
    NavAgentState *state = &walker->state;
    if (passage->ticks == passage->length && passage->phase == NAV_PASSAGE_CROSSING) {
        land(sim, walker);
        return;
    }
    if (passage->ticks == passage->length)
        take_off(walker);
    double share = (double)++passage->ticks / passage->length;
    NavVec3 place = nav_mix(passage->origin, state->link_from, share);
    if (passage->phase == NAV_PASSAGE_CROSSING)
        place = state->link.motion == NAV_MOTION_CLIMB
                    ? place_on_ladder(walker)
                    : nav_link_point(&state->link, state->link_from, state->link_to, share);
    NavVec3 step =
        state->link.motion == NAV_MOTION_TELEPORT ? (NavVec3){0, 0, 0} : nav_subtract(place, state->position);
    state->velocity =
        (NavVec3){step.x / NAV_TICK, fabs(step.y) > 1e-9 ? step.y / NAV_TICK : 0, step.z / NAV_TICK};
    state->travelled += sqrt(nav_dot(step, step));
    state->position = place;
    const NavPathLink *link = nav_walker_next_link(walker);
    if (link)
        state->remaining_distance =
            nav_distance(place, state->link_to) + walker->course.bends[link->corner + 1].rest;
    nav_walker_turn(walker, nav_link_facing(state), passage->turn_rate);
}
