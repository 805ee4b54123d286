/* Which velocity an agent chooses, given its wish and what is round it. */
#include "sim/world.h"

/* In seconds: how far ahead it minds its neighbours, and borders and obstacles. */
#define NEIGHBOUR_HORIZON 0.7
#define WALL_HORIZON 0.25
/* In its radii: it does not go round one who is only this far in the way of where it will stop. */
#define SIDESTEP_SLACK 0.6

/* A path keeps off the borders by itself, so only an agent that leaves its path looks for them. */
static NavVec2 keep_off_walls(const NavWalker *walker, NavTerrain terrain, NavLimits *limits, NavVec2 wanted,
                              NavVec2 velocity)
{
    NavVec2 at = nav_to_plan(walker->state.position);
    for (int wall = 0; wall < NAV_MAX_WALLS; wall++) {
        NavVec2 ahead = nav_vec2_add_scaled(at, velocity, WALL_HORIZON);
        if (nav_foothold_holds(&walker->foothold, ahead))
            break;
        NavStretch stretch = nav_terrain_stretch(terrain, nav_walker_point(walker), ahead, NULL);
        if (!stretch.is_blocked)
            break;
        nav_limits_add(limits, stretch.normal,
                       0.98 * nav_vec2_dot(nav_vec2_sub(stretch.end, at), stretch.normal) / WALL_HORIZON);
        velocity = nav_limits_apply(limits, wanted);
    }
    return velocity;
}

static NavVec2 choose_velocity(NavSim *sim, NavWalker *walker, const NavBody *body,
                               const NavSurroundings *around, NavVec2 wish)
{
    NavVec2 wanted = nav_walker_give_way(sim, walker, body, &around->neighbours, wish);
    if (nav_walker_is_under_way(walker) && !walker->manners.yields && !walker->passage.is_waiting) {
        const NavPathLink *link = nav_walker_next_link(walker);
        double run = link ? nav_walker_run_to_link(walker, link) : nav_walker_run_to_stop(walker);
        wanted = nav_sidestep(body, &around->neighbours, wanted, run - SIDESTEP_SLACK * body->radius);
    }
    NavLimits limits;
    limits.count = 0;
    for (uint32_t i = 0; i < around->hindrances.count; i++) {
        const NavHindrance *side = &around->hindrances.items[i];
        nav_limits_add(&limits, side->normal,
                       nav_vec2_dot(side->velocity, side->normal) - side->gap / WALL_HORIZON);
        if (nav_vec2_is_zero(side->escape))
            continue;
        wanted = nav_vec2_limit(nav_vec2_add_scaled(wanted, side->escape, 1),
                                nav_max(walker->settings.speed, nav_vec2_length(wanted)));
        walker->manners.calm_ticks = 0;
    }
    if (nav_vec2_is_zero(wanted))
        return wanted;
    nav_limit_by_neighbours(&limits, body, &around->neighbours, walker->settings.acceleration);
    NavVec2 velocity = nav_limits_apply(&limits, wanted), change = nav_vec2_sub(velocity, wish);
    walker->course.has_strayed |= !nav_vec2_is_zero(change);
    bool keeps_to_path =
        walker->goal.is_set && nav_vec2_dot(change, change) < 0.04 * nav_vec2_dot(wish, wish);
    return keeps_to_path ? velocity : keep_off_walls(walker, around->terrain, &limits, wanted, velocity);
}

static NavVec2 look_and_choose(NavSim *sim, NavWalker *walker, const NavBody *body, NavSurroundings *around,
                               NavVec2 wish)
{
    NavManners *manners = &walker->manners;
    double speed = nav_vec2_length(body->velocity);
    nav_crowd_find(&sim->crowd, body, nav_max(NEIGHBOUR_HORIZON * speed, 3 * body->radius),
                   &around->neighbours);
    nav_walker_judge_squeeze(sim, walker, &around->neighbours);
    if (manners->squeezes)
        around->neighbours.count = 0;
    nav_walker_find_hindrances(sim, walker, wish, &around->hindrances);
    NavVec2 chosen =
        body->kind == NAV_BODY_FIXED ? (NavVec2){0, 0} : choose_velocity(sim, walker, body, around, wish);
    manners->swerve = nav_vec2_sub(chosen, wish);
    manners->chosen_speed = nav_vec2_length(chosen);
    manners->keeps_swerve = around->hindrances.count == 0 && !manners->squeezes;
    /* The faster of two is the one that watches for their meeting. */
    double time = NAV_LOOK_TICKS * NAV_TICK,
           closing = 2 * (speed + walker->settings.acceleration * time) * time;
    manners->has_room = around->neighbours.count == 0 || around->neighbours.gaps[0] > closing;
    return chosen;
}

/* Between looks it keeps to its choice, and minds only those whom it may touch. */
static NavVec2 carry_on(const NavSim *sim, NavWalker *walker, const NavBody *body, NavSurroundings *around,
                        NavVec2 wish)
{
    NavManners *manners = &walker->manners;
    around->neighbours.count = around->hindrances.count = 0;
    if (!manners->has_room) {
        double step = (nav_vec2_length(body->velocity) + walker->settings.acceleration * NAV_TICK) * NAV_TICK;
        nav_crowd_find(&sim->crowd, body, 2 * step + 0.05 * body->radius, &around->neighbours);
    }
    if (nav_vec2_is_zero(manners->swerve))
        return wish;
    return nav_vec2_limit(nav_vec2_add_scaled(wish, manners->swerve, 1), manners->chosen_speed);
}

NavVec2 nav_walker_choose(NavSim *sim, NavWalker *walker, const NavBody *body, NavSurroundings *around,
                          NavVec2 wish)
{
    bool looks = nav_walker_is_due(walker, sim->tick, NAV_LOOK_TICKS) || !walker->manners.keeps_swerve ||
                 walker->passage.phase != NAV_PASSAGE_NONE || walker->course.planned_tick == sim->tick;
    return looks ? look_and_choose(sim, walker, body, around, wish)
                 : carry_on(sim, walker, body, around, wish);
}
