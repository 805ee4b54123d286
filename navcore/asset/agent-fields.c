/* The order in which a file has an agent's settings. */
#include "asset/format.h"

#define RUN(first, count)                                                                                    \
    {                                                                                                        \
        offsetof(NavAgent, first), sizeof((NavAgent *)NULL)->first, count                                    \
    }
#define ONE(field) RUN(field, 1)

const NavFieldRun nav_agent_fields[] = {
    RUN(position.x, 3),
    ONE(yaw),
    ONE(type),
    ONE(graph),
    ONE(speed),
    ONE(acceleration),
    ONE(angular_speed),
    ONE(stopping_distance),
    ONE(brakes),
    ONE(priority),
    ONE(avoided),
    ONE(auto_traverse),
    RUN(costs[0], NAV_MAX_AREAS),
    ONE(queues),
    ONE(vanishes),
    ONE(climb_speed),
    ONE(jump_speed),
    ONE(line_up_time),
    ONE(idle_speed),
    ONE(run_speed),
    ONE(walk_stride_speed),
    ONE(run_stride_speed),
    ONE(blend_time),
    ONE(route),
    RUN(destination.x, 3),
    ONE(has_destination),
    ONE(behavior),
    ONE(target),
    ONE(health),
    ONE(damage),
    ONE(sight_range),
    ONE(attack_range),
    ONE(chase_speed),
    ONE(repath_time),
    ONE(idle_time),
    ONE(react_time),
    ONE(attack_time),
    ONE(hit_time),
    ONE(needs_sight),
    {0},
};
