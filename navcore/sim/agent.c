/* An agent's settings. */
#include "base/error.h"
#include "sim/walker.h"

#define MAX_VALUE 1e9

enum {
    LAST_PRIORITY = 99
};

void nav_agent_init(NavAgent *agent, size_t size)
{
    NavAgent defaults = {
        .speed = -1,
        .acceleration = 8,
        .angular_speed = 120,
        .brakes = 1,
        .priority = 50,
        .auto_traverse = 1,
        .queues = 1,
        .climb_speed = 1.5,
        .jump_speed = 10,
        .line_up_time = 0.2,
        .idle_speed = 0.1,
        .run_speed = 2.75,
        .walk_stride_speed = 1.5,
        .run_stride_speed = 4,
        .blend_time = 0.1,
        .health = 15,
        .damage = 5,
        .sight_range = 10,
        .attack_range = 1.5,
        .chase_speed = 4.5,
        .repath_time = -1,
        .idle_time = -1,
        .react_time = 0.5,
        .attack_time = 0.8,
        .hit_time = 0.4,
    };
    nav_write_sized(agent, size, &defaults, sizeof defaults);
}

NavAgent nav_agent_resolve(const NavAgent *agent)
{
    NavAgent whole = nav_agent_defaults();
    nav_read_sized(&whole, sizeof whole, agent);
    bool is_chaser = whole.behavior == NAV_BEHAVIOR_CHASER;
    if (whole.speed < 0)
        whole.speed = is_chaser ? 2.5 : 3.5;
    if (whole.repath_time < 0)
        whole.repath_time = is_chaser ? 1 : 0.5;
    if (whole.idle_time < 0)
        whole.idle_time = is_chaser ? 2 : 1;
    return whole;
}

#define NUMBER(field)                                                                                        \
    {                                                                                                        \
#field, agent->field                                                                                 \
    }

static NavStatus check_numbers(const NavAgent *agent, NavError *error)
{
    const struct {
        const char *name;
        double value;
    } numbers[] = {
        NUMBER(speed),
        NUMBER(acceleration),
        NUMBER(angular_speed),
        NUMBER(stopping_distance),
        NUMBER(climb_speed),
        NUMBER(jump_speed),
        NUMBER(line_up_time),
        NUMBER(idle_speed),
        NUMBER(run_speed),
        NUMBER(walk_stride_speed),
        NUMBER(run_stride_speed),
        NUMBER(blend_time),
        NUMBER(health),
        NUMBER(damage),
        NUMBER(sight_range),
        NUMBER(attack_range),
        NUMBER(chase_speed),
        NUMBER(repath_time),
        NUMBER(idle_time),
        NUMBER(react_time),
        NUMBER(attack_time),
        NUMBER(hit_time),
    };
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        if (!(numbers[i].value >= 0 && numbers[i].value <= MAX_VALUE))
            return nav_fail(error, NAV_ERROR_INVALID, "%s must be from 0 to %.0f, not %.7g", numbers[i].name,
                            MAX_VALUE, numbers[i].value);
    for (int area = 0; area < NAV_MAX_AREAS; area++)
        if (agent->costs[area] != 0 && !nav_is_area_cost(agent->costs[area]))
            return nav_fail(error, NAV_ERROR_INVALID, "costs must be 0, or from 1 to %.0f, not %.7g",
                            NAV_MAX_AREA_COST, agent->costs[area]);
    return NAV_OK;
}

NavStatus nav_agent_check(const NavAgent *agent, NavError *error)
{
    if (!agent || agent->size < sizeof agent->size)
        return nav_fail(error, NAV_ERROR_INVALID, "size is not set: start from nav_agent_defaults()");
    NavAgent whole = nav_agent_resolve(agent);
    if (!nav_is_in_world(whole.position) || !nav_is_in_world(whole.destination))
        return nav_fail(error, NAV_ERROR_INVALID, "%s is too far from the origin",
                        nav_is_in_world(whole.position) ? "destination" : "position");
    if (!isfinite(whole.yaw))
        return nav_fail(error, NAV_ERROR_INVALID, "yaw must be finite");
    if (whole.type >= NAV_MAX_AGENT_TYPES)
        return nav_fail(error, NAV_ERROR_INVALID, "type must be below %d", NAV_MAX_AGENT_TYPES);
    if (whole.priority > LAST_PRIORITY)
        return nav_fail(error, NAV_ERROR_INVALID, "priority must be from 0 to %d", LAST_PRIORITY);
    if (whole.graph > NAV_GRAPH_LANE || whole.behavior > NAV_BEHAVIOR_CHASER)
        return nav_fail(error, NAV_ERROR_INVALID, "%s is not one that this library knows",
                        whole.graph > NAV_GRAPH_LANE ? "graph" : "behavior");
    return check_numbers(&whole, error);
}
