/* Steering: an agent heads for the next corner, and passes it on crossing the line to the one after. */
#include "sim/locomotion/links.h"
#include "sim/locomotion/pace.h"
#include "sim/world/agent-types.h"

/* In metres. */
#define AT_CORNER 1e-3
#define AT_NODE 0.1

enum {
    /* Between checks that the next corner is in sight: after straying, and after touching a border. */
    SIGHT_CHECK_TICKS = NAV_TICKS_PER_SECOND / 2,
    BORDER_SIGHT_CHECK_TICKS = NAV_TICKS_PER_SECOND / 10,
};

static bool has_passed(const NavSimAgent *agent, const NavLeg *leg, bool is_first)
{
    NavVec2 offset = nav_plan_offset(leg->corner, agent->state.position);
    double near = agent->settings.graph == NAV_GRAPH_GRID ? AT_NODE : AT_CORNER;
    if (nav_vec2_dot(offset, offset) <= near * near)
        return true;
    return !is_first && nav_is_past_corner(offset, leg->in, leg->turn.out);
}

static bool sees_corner(NavWalkable walkable, const NavSimAgent *agent, const NavLeg *leg)
{
    NavPoint from = nav_agent_point(agent);
    return nav_walkable_reaches(walkable, from, nav_at_height(leg->turn.aim, leg->corner.y)) ||
           nav_walkable_reaches(walkable, from, leg->corner);
}

/* Most often it has lost sight of its corner only for being pushed back round the last one. */
static bool can_go_back(NavWalkable walkable, const NavSimAgent *agent)
{
    const NavAgentPath *path = &agent->path;
    if (path->next < 2 || path->turns[path->next - 2].link >= 0)
        return false;
    NavLeg last = nav_agent_path_leg(path, path->next - 1);
    return last.turn.link < 0 && !has_passed(agent, &last, false) && sees_corner(walkable, agent, &last);
}

static void check_corner_in_sight(const NavSim *sim, NavSimAgent *agent)
{
    NavAgentPath *path = &agent->path;
    NavWalkable walkable = nav_sim_walkable(sim, agent);
    path->has_strayed = false;
    if (sees_corner(walkable, agent, &path->leg))
        return;
    if (can_go_back(walkable, agent))
        nav_agent_path_head_for(path, path->next - 1);
    else
        nav_agent_request_path(agent, NAV_REPLAN_BLOCKED);
}

void nav_agent_advance_path(const NavSim *sim, NavSimAgent *agent)
{
    NavAgentPath *path = &agent->path;
    while (!nav_agent_is_on_last_leg(agent) && path->leg.turn.link < 0 &&
           has_passed(agent, &path->leg, path->next == 0)) {
        path->has_strayed |= nav_plan_distance(agent->state.position, path->leg.corner) > agent->state.radius;
        nav_agent_path_head_for(path, path->next + 1);
        path->touches_border = false;
    }
    if (path->has_strayed &&
        nav_agent_is_due(agent, sim->tick,
                         path->touches_border ? BORDER_SIGHT_CHECK_TICKS : SIGHT_CHECK_TICKS))
        check_corner_in_sight(sim, agent);
    agent->state.remaining_distance =
        nav_distance(agent->state.position, path->leg.corner) + path->leg.turn.distance_left;
}

double nav_agent_run_to_stop(const NavSimAgent *agent)
{
    const NavGoal *goal = &agent->goal;
    double short_by = goal->stopping_distance;
    if (goal->is_moving_target)
        short_by -= nav_distance(nav_agent_path_end(&agent->path), goal->point);
    return nav_agent_run_left(agent) - nav_max(short_by, 0);
}

static double preferred_speed(const NavSimAgent *agent, NavVec2 direction, double distance)
{
    const NavGoal *goal = &agent->goal;
    const NavPathTurn *turn = &agent->path.leg.turn;
    double acceleration = agent->settings.acceleration, braking = NAV_BRAKING_SHARE * acceleration;
    double speed = nav_agent_limit_speed(agent, goal->speed);
    if (acceleration > 0 && speed * speed > acceleration * turn->radius + 2 * braking * distance)
        speed = sqrt(acceleration * turn->radius + 2 * braking * distance);
    bool may_be_near =
        (turn->run - goal->stopping_distance) * braking < speed * speed + braking * speed * NAV_TICK;
    if (goal->brakes && !goal->passes_through && may_be_near)
        speed = nav_min(speed, nav_stopping_speed(nav_agent_run_to_stop(agent), braking));
    speed = nav_min(speed, nav_agent_door_speed(agent, braking));
    const NavPathLink *link = nav_agent_next_link(agent);
    double standoff = link ? nav_agent_standoff(agent) : -1;
    if (link && standoff >= 0)
        speed = nav_min(speed, nav_stopping_speed(nav_agent_run_to_link(agent, link) - standoff, braking));
    /* To hit a point and not circle it, it needs the time to lose its sideways speed. */
    double drift = fabs(nav_vec2_cross(direction, nav_to_plan(agent->state.velocity)));
    if ((turn->link >= 0 || nav_agent_is_on_last_leg(agent)) && drift > acceleration * NAV_TICK)
        speed = nav_min(speed, distance * acceleration / (2 * drift));
    return speed;
}

NavVec2 nav_agent_preferred_velocity(const NavSimAgent *agent)
{
    const NavAgentPath *path = &agent->path;
    if (agent->command.kind == NAV_COMMAND_STEERING && !agent->goal.is_set && !agent->control.is_frozen &&
        !nav_agent_has(agent, NAV_AGENT_STOPPED))
        return nav_vec2_scale(agent->command.steering, nav_agent_limit_speed(agent, agent->settings.speed));
    if (!nav_agent_is_under_way(agent))
        return (NavVec2){0, 0};
    NavVec2 aim = path->touches_border ? nav_to_plan(path->leg.corner) : path->leg.turn.aim;
    NavVec2 offset = nav_vec2_sub(aim, nav_to_plan(agent->state.position));
    double distance = nav_vec2_length(offset);
    if (distance < 1e-9)
        return (NavVec2){0, 0};
    NavVec2 direction = nav_vec2_scale(offset, 1 / distance);
    return nav_vec2_scale(direction, preferred_speed(agent, direction, distance));
}
