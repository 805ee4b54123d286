/* An agent's settings. The table drives their defaults, their check, the asset and the editor, so a new one
 * needs only a field at the end of NavAgent and a row here. A key never changes, because files hold it. */
#include "base/error.h"
#include "sim/world/agent.h"

#include <float.h>
#include <string.h>

#define LARGEST 1e9
#define UNSET (-1) /* nav_agent_resolve() gives the behaviour's own value */

#define FIELD(key, name, type)                                                                               \
    key, #name, offsetof(NavAgent, name), sizeof((NavAgent *)NULL)->name, NAV_FIELD_##type

static const NavField fields[] = {
    /* Then the default, the least and the most. */
    {FIELD("position", position, POINT), 0, 0, 0},
    {FIELD("yaw", yaw, NUMBER), 0, -DBL_MAX, DBL_MAX},
    {FIELD("type", type, WHOLE), 0, 0, NAV_MAX_AGENT_TYPES - 1},
    {FIELD("graph", graph, WHOLE), NAV_GRAPH_MESH, 0, NAV_GRAPH_LANE},
    {FIELD("speed", speed, NUMBER), UNSET, 0, LARGEST},
    {FIELD("acceleration", acceleration, NUMBER), 8, 0, LARGEST},
    {FIELD("angular_speed", angular_speed, NUMBER), 120, 0, LARGEST},
    {FIELD("stopping_distance", stopping_distance, NUMBER), 0, 0, LARGEST},
    {FIELD("auto_braking", brakes, FLAG), 1, 0, 1},
    {FIELD("priority", priority, WHOLE), 50, 0, 99},
    {FIELD("avoid", avoided, WHOLE), 0, 0, UINT32_MAX},
    {FIELD("auto_traverse", auto_traverse, FLAG), 1, 0, 1},
    {FIELD("costs", costs, NUMBER), 0, 1, NAV_MAX_AREA_COST},
    {FIELD("queue_at_ladders", queues, FLAG), 1, 0, 1},
    {FIELD("vanish_at_end", vanishes, FLAG), 0, 0, 1},
    {FIELD("climb_speed", climb_speed, NUMBER), 1.5, 0, LARGEST},
    {FIELD("jump_speed", jump_speed, NUMBER), 10, 0, LARGEST},
    {FIELD("line_up_time", line_up_time, NUMBER), 0.2, 0, LARGEST},
    {FIELD("idle_speed", idle_speed, NUMBER), 0.1, 0, LARGEST},
    {FIELD("run_speed", run_speed, NUMBER), 2.75, 0, LARGEST},
    {FIELD("walk_stride_speed", walk_stride_speed, NUMBER), 1.5, 0, LARGEST},
    {FIELD("run_stride_speed", run_stride_speed, NUMBER), 4, 0, LARGEST},
    {FIELD("blend_time", blend_time, NUMBER), 0.1, 0, LARGEST},
    {FIELD("route", route, ID), 0, 0, 0},
    {FIELD("destination", destination, POINT), 0, 0, 0},
    {FIELD("has_destination", has_destination, FLAG), 0, 0, 1},
    {FIELD("behavior", behavior, WHOLE), NAV_BEHAVIOR_NONE, 0, NAV_BEHAVIOR_CHASER},
    {FIELD("target", target, ID), 0, 0, 0},
    {FIELD("health", health, NUMBER), 15, 0, LARGEST},
    {FIELD("damage", damage, NUMBER), 5, 0, LARGEST},
    {FIELD("sight_range", sight_range, NUMBER), 10, 0, LARGEST},
    {FIELD("attack_range", attack_range, NUMBER), 1.5, 0, LARGEST},
    {FIELD("chase_speed", chase_speed, NUMBER), 4.5, 0, LARGEST},
    {FIELD("repath_time", repath_time, NUMBER), UNSET, 0, LARGEST},
    {FIELD("idle_time", idle_time, NUMBER), UNSET, 0, LARGEST},
    {FIELD("react_time", react_time, NUMBER), 0.5, 0, LARGEST},
    {FIELD("attack_time", attack_time, NUMBER), 0.8, 0, LARGEST},
    {FIELD("hit_time", hit_time, NUMBER), 0.4, 0, LARGEST},
    {FIELD("line_of_sight", needs_sight, FLAG), 0, 0, 1},
    {FIELD("limit_turning", walks_forward, FLAG), 0, 0, 1},
    {FIELD("view_angle", view_angle, NUMBER), 360, 0, 360},
    {FIELD("keys", keys, ID), 0, 0, 0},
    {0},
};

const NavField *nav_agent_fields(void)
{
    return fields;
}

const NavField *nav_agent_field(const char *key)
{
    for (const NavField *field = fields; key && field->key; field++)
        if (strcmp(field->key, key) == 0)
            return field;
    return NULL;
}

void nav_agent_init(NavAgent *agent, size_t size)
{
    NavAgent defaults = {0};
    for (const NavField *field = fields; field->key; field++) {
        void *value = (char *)&defaults + field->offset;
        if (field->type == NAV_FIELD_WHOLE || field->type == NAV_FIELD_FLAG)
            *(uint32_t *)value = (uint32_t)field->initial;
        for (size_t i = 0; field->type == NAV_FIELD_NUMBER && i < field->size / sizeof(double); i++)
            ((double *)value)[i] = field->initial;
    }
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

void nav_agent_fill_in(NavAgent *agent)
{
    NavAgent resolved = nav_agent_resolve(agent);
    nav_write_sized(agent, agent->size, &resolved, sizeof resolved);
}

static NavStatus check_number(const NavField *field, double value, NavError *error)
{
    if (value == field->initial || (value >= field->min && value <= field->max))
        return NAV_OK;
    if (!isfinite(value))
        return nav_fail(error, NAV_ERROR_INVALID, "%s must be finite", field->name);
    return nav_fail(error, NAV_ERROR_INVALID, "%s must be from %.10g to %.10g, not %.7g", field->name,
                    field->min, field->max, value);
}

static NavStatus check_field(const NavField *field, const void *value, NavError *error)
{
    if (field->type == NAV_FIELD_POINT && !nav_is_in_world(*(const NavVec3 *)value))
        return nav_fail(error, NAV_ERROR_INVALID, "%s is too far from the origin", field->name);
    if (field->type == NAV_FIELD_WHOLE)
        return check_number(field, *(const uint32_t *)value, error);
    size_t count = field->type == NAV_FIELD_NUMBER ? field->size / sizeof(double) : 0;
    NavStatus status = NAV_OK;
    for (size_t i = 0; i < count && status == NAV_OK; i++)
        status = check_number(field, ((const double *)value)[i], error);
    return status;
}

NavStatus nav_agent_check(const NavAgent *agent, NavError *error)
{
    if (!agent || agent->size < sizeof agent->size)
        return nav_fail(error, NAV_ERROR_INVALID, "size is not set: start from nav_agent_defaults()");
    NavAgent whole = nav_agent_resolve(agent);
    NavStatus status = NAV_OK;
    for (const NavField *field = fields; field->key && status == NAV_OK; field++)
        status = check_field(field, (const char *)&whole + field->offset, error);
    return status;
}
