/* Keeps an agent to its path. */
#include "sim/world.h"

/* In metres. */
#define AT_CORNER 1e-3
#define AT_NODE 0.1

enum {
    /* Between looks at the next corner, for an agent that has strayed, and for one against a border. */
    LOOK_TICKS = NAV_TICKS_PER_SECOND / 2,
    HUGGING_LOOK_TICKS = NAV_TICKS_PER_SECOND / 10,
};

/* A corner stops hiding the next one when the agent is over the line between them. */
static bool has_passed(const NavWalker *walker, const NavLeg *leg, bool is_first)
{
    const NavBend *bend = &leg->bend;
    NavVec2 offset = nav_plan_offset(leg->corner, walker->state.position), in = leg->in;
    double near = walker->settings.graph == NAV_GRAPH_GRID ? AT_NODE : AT_CORNER;
    if (nav_vec2_dot(offset, offset) <= near * near)
        return true;
    if (is_first)
        return false;
    if (nav_vec2_dot(offset, nav_vec2_add_scaled(in, bend->out, 1)) > 0 && nav_vec2_dot(offset, in) > 0)
        return true;
    return nav_vec2_cross(bend->out, offset) * bend->side < 0;
}

static bool sees_corner(NavTerrain terrain, const NavWalker *walker, const NavLeg *leg)
{
    NavPoint from = nav_walker_point(walker);
    return nav_terrain_leads_to(terrain, from, nav_at_height(leg->bend.aim, leg->corner.y)) ||
           nav_terrain_leads_to(terrain, from, leg->corner);
}

/* Most often it has lost sight of its corner only for being pushed back round the last one. */
static bool can_go_back(NavTerrain terrain, const NavWalker *walker)
{
    const NavCourse *course = &walker->course;
    if (course->next < 2 || course->bends[course->next - 2].link >= 0)
        return false;
    NavLeg last = nav_course_leg(course, course->next - 1);
    return last.bend.link < 0 && !has_passed(walker, &last, false) && sees_corner(terrain, walker, &last);
}

static void look_at_corner(const NavSim *sim, NavWalker *walker)
{
    NavCourse *course = &walker->course;
    NavTerrain terrain = nav_sim_terrain(sim, walker);
    course->has_strayed = false;
    if (sees_corner(terrain, walker, &course->leg))
        return;
    if (can_go_back(terrain, walker))
        nav_course_head_for(course, course->next - 1);
    else
        nav_walker_need(walker, NAV_NEED_WAY);
}

void nav_walker_keep_course(const NavSim *sim, NavWalker *walker)
{
    NavCourse *course = &walker->course;
    while (!nav_walker_is_on_last_leg(walker) && course->leg.bend.link < 0 &&
           has_passed(walker, &course->leg, course->next == 0)) {
        course->has_strayed |=
            nav_plan_distance(walker->state.position, course->leg.corner) > walker->state.radius;
        nav_course_head_for(course, course->next + 1);
        course->hugs = false;
    }
    if (course->has_strayed &&
        nav_walker_is_due(walker, sim->tick, course->hugs ? HUGGING_LOOK_TICKS : LOOK_TICKS))
        look_at_corner(sim, walker);
    walker->state.remaining_distance =
        nav_distance(walker->state.position, course->leg.corner) + course->leg.bend.rest;
}

double nav_walker_run_to_stop(const NavWalker *walker)
{
    const NavGoal *goal = &walker->goal;
    double short_by = goal->stopping_distance;
    if (goal->is_quarry)
        short_by -= nav_distance(walker->course.corners.items[walker->course.corners.count - 1], goal->point);
    return nav_walker_run_left(walker) - nav_max(short_by, 0);
}

static double pace(const NavWalker *walker, NavVec2 way, double distance)
{
    const NavGoal *goal = &walker->goal;
    const NavBend *bend = &walker->course.leg.bend;
    double acceleration = walker->settings.acceleration, braking = NAV_BRAKING_SHARE * acceleration;
    double speed = goal->speed;
    if (acceleration > 0 && speed * speed > acceleration * bend->radius + 2 * braking * distance)
        speed = sqrt(acceleration * bend->radius + 2 * braking * distance);
    bool may_be_near =
        (bend->run - goal->stopping_distance) * braking < speed * speed + braking * speed * NAV_TICK;
    if (goal->brakes && !goal->passes_through && may_be_near)
        speed = nav_min(speed, nav_stopping_speed(nav_walker_run_to_stop(walker), braking));
    const NavPathLink *link = nav_walker_next_link(walker);
    double standoff = link ? nav_walker_standoff(walker) : -1;
    if (link && standoff >= 0)
        speed = nav_min(speed, nav_stopping_speed(nav_walker_run_to_link(walker, link) - standoff, braking));
    /* To hit a point and not circle it, it needs the time to lose its sideways speed. */
    double drift = fabs(nav_vec2_cross(way, nav_to_plan(walker->state.velocity)));
    if ((bend->link >= 0 || nav_walker_is_on_last_leg(walker)) && drift > acceleration * NAV_TICK)
        speed = nav_min(speed, distance * acceleration / (2 * drift));
    return speed;
}

NavVec2 nav_walker_wish(const NavWalker *walker)
{
    const NavCourse *course = &walker->course;
    if (walker->errand.kind == NAV_ERRAND_STEERING && !walker->goal.is_set && walker->mind.swing_ticks == 0 &&
        !nav_walker_has(walker, NAV_AGENT_STOPPED))
        return nav_vec2_scale(walker->errand.steering, walker->settings.speed);
    if (!nav_walker_is_under_way(walker))
        return (NavVec2){0, 0};
    NavVec2 aim = course->hugs ? nav_to_plan(course->leg.corner) : course->leg.bend.aim;
    NavVec2 offset = nav_vec2_sub(aim, nav_to_plan(walker->state.position));
    double distance = nav_vec2_length(offset);
    if (distance < 1e-9)
        return (NavVec2){0, 0};
    NavVec2 way = nav_vec2_scale(offset, 1 / distance);
    return nav_vec2_scale(way, pace(walker, way, distance));
}
