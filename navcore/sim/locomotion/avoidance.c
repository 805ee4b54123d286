/* Chooses an agent's velocity: it gives way, sidesteps the first meeting, and then takes the nearest velocity
 * that ORCA, obstacles and borders allow. This runs at 20 Hz. */
#include "sim/locomotion/orca.h"
#include "sim/locomotion/path.h"

/* Time horizons, in seconds: for neighbours, and for borders and obstacles. */
#define NEIGHBOUR_HORIZON 0.7
#define WALL_HORIZON 0.25
/* In its radii: it does not sidestep a neighbour that it would meet this near to where it stops. */
#define SIDESTEP_SLACK 0.6

/* A path keeps off the borders by itself, so only an agent that leaves its path looks for them. */
static NavVec2 keep_off_walls(const NavSimAgent *agent, NavWalkable walkable, NavHalfPlanes *planes,
                              NavVec2 wanted, NavVec2 velocity)
{
    NavVec2 at = nav_to_plan(agent->state.position);
    for (int wall = 0; wall < NAV_MAX_WALLS; wall++) {
        NavVec2 ahead = nav_vec2_add_scaled(at, velocity, WALL_HORIZON);
        if (nav_detail_triangle_contains(&agent->ground, ahead))
            break;
        NavWalkHit hit = nav_walkable_raycast(walkable, nav_agent_point(agent), ahead, NULL);
        if (!hit.is_blocked)
            break;
        nav_half_planes_add(planes, hit.normal,
                            0.98 * nav_vec2_dot(nav_vec2_sub(hit.end, at), hit.normal) / WALL_HORIZON);
        velocity = nav_half_planes_solve(planes, wanted);
    }
    return velocity;
}

static NavVec2 choose_velocity(NavSim *sim, NavSimAgent *agent, const NavBody *body,
                               const NavSurroundings *nearby, NavVec2 preferred)
{
    bool waits = nav_agent_has(agent, NAV_AGENT_BLOCKED) &&
                 nav_agent_faces_blockage(body, &nearby->neighbours, preferred);
    NavVec2 wanted =
        nav_agent_give_way(sim, agent, body, &nearby->neighbours, waits ? (NavVec2){0, 0} : preferred);
    if (nav_agent_is_under_way(agent) && !agent->avoidance.yields && !agent->traversal.is_waiting) {
        const NavPathLink *link = nav_agent_next_link(agent);
        double run = link ? nav_agent_run_to_link(agent, link) : nav_agent_run_to_stop(agent);
        wanted = nav_sidestep(body, &nearby->neighbours, wanted, run - SIDESTEP_SLACK * body->radius);
    }
    NavHalfPlanes planes;
    planes.count = 0;
    for (uint32_t i = 0; i < nearby->sides.count; i++) {
        const NavObstacleSide *side = &nearby->sides.items[i];
        nav_half_planes_add(&planes, side->normal,
                            nav_vec2_dot(side->velocity, side->normal) - side->gap / WALL_HORIZON);
        if (nav_vec2_is_zero(side->escape))
            continue;
        wanted = nav_vec2_limit(nav_vec2_add_scaled(wanted, side->escape, 1),
                                nav_max(agent->settings.speed, nav_vec2_length(wanted)));
        agent->avoidance.undisturbed_ticks = 0;
    }
    if (nav_vec2_is_zero(wanted))
        return wanted;
    nav_add_orca_planes(&planes, body, &nearby->neighbours, agent->settings.acceleration);
    NavVec2 velocity = nav_half_planes_solve(&planes, wanted), change = nav_vec2_sub(velocity, preferred);
    agent->path.has_strayed |= !nav_vec2_is_zero(change);
    bool keeps_to_path =
        agent->goal.is_set && nav_vec2_dot(change, change) < 0.04 * nav_vec2_dot(preferred, preferred);
    return keeps_to_path ? velocity : keep_off_walls(agent, nearby->walkable, &planes, wanted, velocity);
}

static NavVec2 run_avoidance(NavSim *sim, NavSimAgent *agent, const NavBody *body, NavSurroundings *nearby,
                             NavVec2 preferred)
{
    NavAvoidance *avoidance = &agent->avoidance;
    double speed = nav_vec2_length(body->velocity);
    nav_crowd_find(&sim->crowd, body, nav_max(NEIGHBOUR_HORIZON * speed, 3 * body->radius),
                   &nearby->neighbours);
    nav_agent_check_deadlock(sim, agent, nearby);
    nav_agent_find_obstacle_sides(sim, agent, preferred, &nearby->sides);
    NavVec2 chosen =
        body->kind == NAV_BODY_FIXED ? (NavVec2){0, 0} : choose_velocity(sim, agent, body, nearby, preferred);
    avoidance->correction = nav_vec2_sub(chosen, preferred);
    avoidance->chosen_speed = nav_vec2_length(chosen);
    avoidance->reuses_correction = nearby->sides.count == 0;
    /* Doubled, because of two agents it is the faster that watches for their contact. */
    double time = NAV_AVOIDANCE_TICKS * NAV_TICK,
           closing = 2 * (speed + agent->settings.acceleration * time) * time;
    avoidance->has_room = nearby->neighbours.count == 0 || nearby->neighbours.gaps[0] > closing;
    return chosen;
}

/* Until avoidance is due again it reuses the last correction, and finds only the neighbours that it may
 * touch. */
static NavVec2 reuse_avoidance(const NavSim *sim, NavSimAgent *agent, const NavBody *body,
                               NavSurroundings *nearby, NavVec2 preferred)
{
    NavAvoidance *avoidance = &agent->avoidance;
    nearby->neighbours.count = nearby->sides.count = 0;
    if (!avoidance->has_room) {
        double step = (nav_vec2_length(body->velocity) + agent->settings.acceleration * NAV_TICK) * NAV_TICK;
        nav_crowd_find(&sim->crowd, body, 2 * step + 0.05 * body->radius, &nearby->neighbours);
    }
    if (nav_vec2_is_zero(avoidance->correction))
        return preferred;
    return nav_vec2_limit(nav_vec2_add_scaled(preferred, avoidance->correction, 1), avoidance->chosen_speed);
}

NavVec2 nav_agent_choose_velocity(NavSim *sim, NavSimAgent *agent, const NavBody *body,
                                  NavSurroundings *nearby, NavVec2 preferred)
{
    bool is_due = nav_agent_is_due(agent, sim->tick, NAV_AVOIDANCE_TICKS) ||
                  !agent->avoidance.reuses_correction || agent->traversal.phase != NAV_TRAVERSAL_NONE ||
                  agent->path.planned_tick == sim->tick;
    return is_due ? run_avoidance(sim, agent, body, nearby, preferred)
                  : reuse_avoidance(sim, agent, body, nearby, preferred);
}
