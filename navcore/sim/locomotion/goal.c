/* Turns a destination or a route into goals. */
#include "sim/locomotion/locomotion.h"
#include "sim/locomotion/path.h"
#include "sim/locomotion/plan.h"

/* In degrees: how nearly it must face the way that a waypoint asks. */
#define FACING_TOLERANCE 0.01

enum {
    STUCK_TICKS = NAV_TICKS_PER_SECOND / 2,
    STALLED_TICKS = 4 * NAV_TICKS_PER_SECOND,
};

void nav_agent_set_command(NavSimAgent *agent, NavCommandKind kind)
{
    agent->command = (NavCommand){.kind = kind};
}

void nav_agent_set_goal(const NavSim *sim, NavSimAgent *agent, NavGoal goal)
{
    /* One that follows a moving target keeps its right of way. */
    if (!agent->goal.is_set || agent->goal.has_arrived || !goal.is_moving_target) {
        agent->avoidance.start_tick = sim->tick;
        agent->path.busy_ladder_count = 0;
        agent->path.detours = false;
        agent->avoidance.jams = agent->avoidance.put_off = 0;
        agent->avoidance.retry_tick = 0;
        nav_agent_set_flag(agent, NAV_AGENT_BLOCKED, false);
        nav_agent_leave_plan(agent);
    }
    agent->avoidance.stalled_ticks = 0;
    agent->avoidance.progress_tick = sim->tick;
    goal.blocked_remaining =
        nav_agent_has(agent, NAV_AGENT_BLOCKED) ? agent->goal.blocked_remaining : INFINITY;
    agent->goal = goal;
    agent->goal.is_set = true;
    agent->state.goal = goal.point;
    nav_agent_request_path(agent, NAV_REPLAN_NEW_GOAL);
}

void nav_agent_drop_goal(NavSimAgent *agent)
{
    nav_agent_leave_plan(agent);
    agent->goal = (NavGoal){0};
    agent->command.owns_goal = false;
    nav_agent_clear_path(agent);
    agent->path.replan = NAV_REPLAN_NONE;
    agent->state.remaining_distance = 0;
    agent->state.path_status = NAV_PATH_INVALID;
    nav_agent_set_flag(
        agent, NAV_AGENT_HAS_GOAL | NAV_AGENT_ARRIVED | NAV_AGENT_UNREACHABLE | NAV_AGENT_BLOCKED, false);
}

static NavGoal goal_at(const NavSimAgent *agent, NavVec3 point)
{
    return (NavGoal){.point = point,
                     .speed = agent->settings.speed,
                     .stopping_distance = agent->settings.stopping_distance,
                     .brakes = agent->settings.brakes};
}

static void head_for_waypoint(const NavSim *sim, NavSimAgent *agent, const NavSimRoute *route,
                              double least_wait)
{
    const NavRouteCursor *cursor = &agent->command.cursor;
    NavGoal goal = goal_at(agent, route->points[cursor->point]);
    bool is_last = cursor->next == cursor->point;
    goal.onward = route->points[cursor->next];
    goal.passes_through =
        route->waits[cursor->point] == 0 && isnan(route->facings[cursor->point]) &&
        (is_last ? agent->settings.vanishes && route->mode == NAV_ROUTE_ONCE : least_wait == 0);
    if (nav_agent_is_on_lane(agent) && !is_last)
        goal.stopping_distance = 0;
    nav_agent_set_goal(sim, agent, goal);
    agent->command.owns_goal = true;
}

/* A stuck agent first looks for a detour, and skips the waypoint if that does not get it going. */
static bool gives_up(NavSimAgent *agent)
{
    NavAvoidance *avoidance = &agent->avoidance;
    if (agent->command.cursor.next == agent->command.cursor.point ||
        agent->traversal.phase != NAV_TRAVERSAL_NONE)
        return false;
    if (avoidance->blocked_ticks == STUCK_TICKS - 1) {
        agent->path.detours = true;
        nav_agent_request_path(agent, NAV_REPLAN_BLOCKED);
    }
    return avoidance->blocked_ticks >= STUCK_TICKS + STUCK_TICKS / 2 ||
           avoidance->stalled_ticks >= STALLED_TICKS;
}

/* True while it has yet to turn to the waypoint's facing, if that has one. */
static bool turns_to(NavSimAgent *agent, double facing)
{
    if (isnan(facing))
        return false;
    agent->control.look = nav_yaw_direction(facing);
    return agent->settings.angular_speed > 0 &&
           fabs(nav_yaw_error(agent, agent->control.look)) > FACING_TOLERANCE;
}

static bool follow_route(const NavSim *sim, NavSimAgent *agent, const NavSimRoute *route, double least_wait)
{
    NavCommand *command = &agent->command;
    NavRouteCursor *cursor = &command->cursor;
    if (!command->has_begun)
        *cursor = nav_route_cursor_start(route, nav_hash(sim->seed, agent->number));
    command->has_begun = true;
    if (!command->owns_goal) {
        cursor->is_waiting = cursor->is_over = false;
        head_for_waypoint(sim, agent, route, least_wait);
    }
    bool is_there = agent->goal.has_arrived || cursor->is_waiting;
    if (nav_agent_has(agent, NAV_AGENT_STOPPED) || (!is_there && !gives_up(agent)))
        return cursor->is_waiting;
    if (is_there && turns_to(agent, route->facings[cursor->point]) && !cursor->is_waiting)
        return true;
    bool was_over = cursor->is_over;
    /* It has already idled at a first point that it started on. */
    bool has_set_out = agent->state.travelled > 0 && cursor->next != cursor->point;
    double wait = is_there ? nav_max(route->waits[cursor->point], has_set_out ? least_wait : 0) : 0;
    bool goes_on = nav_route_cursor_wait(cursor, route, wait);
    agent->state.waypoints_visited += goes_on || (cursor->is_over && !was_over);
    if (goes_on) {
        agent->avoidance.blocked_ticks = 0;
        head_for_waypoint(sim, agent, route, least_wait);
    }
    agent->is_removed |= cursor->is_over && route->mode == NAV_ROUTE_ONCE && agent->settings.vanishes &&
                         !nav_agent_has(agent, NAV_AGENT_UNREACHABLE);
    return cursor->is_waiting;
}

bool nav_agent_run_command(const NavSim *sim, NavSimAgent *agent, double least_wait)
{
    NavCommand *command = &agent->command;
    const NavSimRoute *route =
        command->kind == NAV_COMMAND_ROUTE ? nav_find(&sim->routes, agent->settings.route) : NULL;
    if (route)
        return follow_route(sim, agent, route, least_wait);
    if (command->kind != NAV_COMMAND_DESTINATION) {
        if (agent->goal.is_set)
            nav_agent_drop_goal(agent);
        return command->kind != NAV_COMMAND_STEERING;
    }
    if (!command->owns_goal)
        nav_agent_set_goal(sim, agent, goal_at(agent, command->destination));
    command->owns_goal = true;
    return agent->goal.has_arrived;
}
