/* An agent's step on the ground: within its limits, short of the others, and on the mesh. */
#include "sim/world.h"

/* It is held up if it can make less than this share of the way that it wishes. */
#define HINDERED 0.3
/* The share of two radii that a step may never bring two agents within. */
#define CONTACT 0.98

/* Turning comes before speeding up, or it would swing wide of every corner. */
static NavVec2 turn_toward(NavVec2 velocity, NavVec2 chosen, double most)
{
    NavVec2 change = nav_vec2_sub(chosen, velocity);
    if (nav_vec2_dot(change, change) <= most * most)
        return change;
    NavVec2 way = nav_vec2_normalize(chosen);
    double forward = nav_vec2_dot(change, way), aside = nav_clamp(nav_vec2_cross(way, change), -most, most);
    if (forward <= 0 || nav_vec2_dot(velocity, way) < 0)
        return nav_vec2_limit(change, most);
    return nav_vec2_add_scaled(nav_vec2_scale(nav_vec2_left(way), aside), way,
                               nav_min(forward, sqrt(most * most - aside * aside)));
}

/* It brakes harder than it can, rather than overshoot a goal that was set too near. */
static NavVec2 accelerate(const NavWalker *walker, NavVec2 chosen, NavVec2 wish)
{
    NavVec2 velocity = nav_to_plan(walker->state.velocity);
    double acceleration = walker->settings.acceleration, left = INFINITY;
    double spare = walker->state.remaining_distance / 4 - walker->goal.stopping_distance;
    bool may_be_near =
        spare * nav_min(acceleration, NAV_TICKS_PER_SECOND) < nav_vec2_dot(velocity, velocity) + 1;
    if (nav_walker_is_under_way(walker) && !walker->goal.passes_through && !walker->manners.yields &&
        nav_vec2_dot(velocity, wish) > 0 && may_be_near) {
        left = nav_max(nav_walker_run_to_stop(walker), 1e-9);
        double nearing = nav_vec2_dot(velocity, nav_vec2_normalize(wish));
        if (walker->goal.brakes && nearing * nearing > 2 * left * acceleration)
            acceleration = nav_max(acceleration, nearing * (nearing - acceleration * NAV_TICK) / (2 * left));
    }
    double most = acceleration * NAV_TICK;
    bool keeps_to_path = walker->goal.is_set && nav_vec2_is_zero(walker->manners.swerve);
    velocity = nav_vec2_add_scaled(velocity,
                                   keeps_to_path ? turn_toward(velocity, chosen, most)
                                                 : nav_vec2_limit(nav_vec2_sub(chosen, velocity), most),
                                   1);
    return left * left < nav_vec2_dot(velocity, velocity) * NAV_TICK * NAV_TICK
               ? nav_vec2_limit(velocity, left / NAV_TICK)
               : velocity;
}

/* Avoidance can ask for more than acceleration gives. This is what keeps bodies apart even so. */
static NavVec2 stop_at_contact(NavWalker *walker, const NavBody *body, const NavSurroundings *around,
                               NavVec2 step)
{
    NavLimits limits;
    limits.count = 0;
    double length = nav_vec2_length(step);
    for (uint32_t i = 0; i < around->neighbours.count && around->neighbours.gaps[i] < length; i++) {
        const NavBody *other = around->neighbours.bodies[i];
        if (other->kind != NAV_BODY_LANDING)
            nav_limits_add(&limits, nav_vec2_normalize(nav_vec2_sub(body->at, other->at)),
                           -around->neighbours.gaps[i]);
    }
    step = nav_limits_apply(&limits, step);
    for (uint32_t i = 0; i < around->hindrances.count; i++) {
        const NavHindrance *side = &around->hindrances.items[i];
        double fastest = (nav_vec2_length(side->velocity) + nav_max(walker->settings.speed, 1)) * NAV_TICK;
        double lack = nav_min(-side->gap, fastest) - nav_vec2_dot(step, side->normal);
        if (lack <= 1e-9)
            continue;
        step = nav_vec2_add_scaled(step, side->normal, lack);
        walker->manners.calm_ticks = 0;
    }
    return step;
}

static bool runs_into_neighbour(const NavBody *body, const NavNeighbours *neighbours, NavVec2 to)
{
    for (uint32_t i = 0; i < neighbours->count; i++) {
        const NavBody *other = neighbours->bodies[i];
        double radius = body->radius + other->radius;
        if (other->kind != NAV_BODY_LANDING &&
            nav_vec2_length(nav_vec2_sub(to, other->at)) <
                nav_min(CONTACT * radius, radius + neighbours->gaps[i]) - 1e-9)
            return true;
    }
    return false;
}

static void tread(NavWalker *walker, const NavBody *body, const NavSurroundings *around, NavVec2 step)
{
    NavAgentState *state = &walker->state;
    NavVec2 to = nav_vec2_add_scaled(body->at, step, 1);
    if (!nav_foothold_holds(&walker->foothold, to) &&
        !nav_foothold_shift(around->terrain.mesh, &walker->foothold, to)) {
        NavStretch stretch = nav_terrain_slide(around->terrain, nav_walker_point(walker), to);
        if (stretch.is_blocked) {
            walker->course.hugs = walker->course.has_strayed = true;
            if (runs_into_neighbour(body, &around->neighbours, stretch.end)) {
                state->velocity = (NavVec3){0, 0, 0};
                return;
            }
            step = nav_vec2_sub(stretch.end, body->at);
        }
        to = stretch.end;
        walker->foothold = nav_foothold_at(around->terrain.mesh, stretch.polygon, to);
    }
    NavVec3 position = nav_at_height(to, nav_foothold_height(&walker->foothold, to));
    state->velocity = nav_at_height(nav_vec2_scale(step, NAV_TICKS_PER_SECOND),
                                    (position.y - state->position.y) / NAV_TICK);
    state->travelled += nav_distance(position, state->position);
    state->position = position;
    if (walker->trespass &&
        !(walker->trespass >> nav_area_of(around->terrain.mesh, walker->foothold.polygon) & 1)) {
        walker->trespass = 0;
        nav_walker_need(walker, NAV_NEED_WAY);
    }
}

static void face(NavWalker *walker, NavVec2 wish)
{
    NavVec2 velocity = nav_to_plan(walker->state.velocity), way = walker->mind.gaze;
    const NavPathLink *link =
        walker->passage.phase == NAV_PASSAGE_GRANTED ? nav_walker_next_link(walker) : NULL;
    double idle = nav_max(walker->settings.idle_speed, 1e-3);
    if (link && nav_walker_run_to_link(walker, link) < 2 * walker->state.radius &&
        walker->state.link.motion == NAV_MOTION_JUMP)
        way = nav_link_facing(&walker->state);
    /* One that is jostled still looks where it is going. */
    if (nav_vec2_is_zero(way) && nav_vec2_dot(velocity, velocity) > idle * idle)
        way = nav_vec2_add_scaled(velocity, wish, 0.5);
    if (!nav_vec2_is_zero(way))
        nav_walker_turn(walker, way, walker->settings.angular_speed * NAV_TICK);
}

void nav_walker_move(NavSim *sim, NavWalker *walker, NavBody *body)
{
    NavSurroundings around;
    around.terrain = nav_sim_terrain(sim, walker);
    NavVec2 wish = nav_walker_wish(walker);
    nav_sim_prefetch(sim, body, NAV_STEP_WISHED);
    NavVec2 chosen = nav_walker_choose(sim, walker, body, &around, wish);
    nav_sim_prefetch(sim, body, NAV_STEP_CHOSEN);
    NavVec2 velocity = accelerate(walker, chosen, wish), step = nav_vec2_scale(velocity, NAV_TICK);
    if (around.neighbours.count + around.hindrances.count > 0)
        step = stop_at_contact(walker, body, &around, step);
    if (nav_vec2_dot(step, step) > 1e-14)
        tread(walker, body, &around, step);
    else
        walker->state.velocity = (NavVec3){0, 0, 0};
    body->at = nav_to_plan(walker->state.position);
    body->velocity = nav_to_plan(walker->state.velocity);
    nav_sim_prefetch(sim, body, NAV_STEP_TRODDEN);

    double meant = nav_vec2_dot(velocity, wish);
    bool is_hindered = nav_vec2_dot(chosen, wish) < HINDERED * nav_vec2_dot(wish, wish) ||
                       (meant > 0 && nav_vec2_dot(body->velocity, wish) < 0.5 * meant);
    if (walker->course.corners.count > 0 && !walker->goal.has_arrived)
        nav_walker_keep_course(sim, walker);
    nav_walker_note_progress(sim, walker, wish, is_hindered);
    face(walker, wish);
    nav_walker_judge_arrival(sim, walker, &around.neighbours);
    nav_walker_approach_link(sim, walker, &around.neighbours);
    nav_walker_try_link(sim, walker);
}
