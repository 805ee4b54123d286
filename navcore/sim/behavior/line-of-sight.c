/* Whether anything stands between two agents. */
#include "sim/behavior/behavior.h"
#include "sim/world/agent-types.h"
#include "sim/world/doors.h"
#include "sim/world/obstacles.h"

/* A share of an agent's height. A wall that it can see over may still be too high to strike over. */
#define CHEST_LEVEL 0.6

static NavVec3 point_on_body(const NavSimAgent *agent, double level)
{
    return nav_at_height(nav_to_plan(agent->state.position),
                         agent->state.position.y + level * agent->state.height);
}

static bool is_behind_obstacle(const NavSim *sim, NavVec3 from, NavVec3 to)
{
    for (size_t i = 0; i < sim->obstacles.count; i++) {
        const NavConvex *solid = &sim->obstacles.items[i].solid;
        if (nav_obstacle_is_on(&sim->obstacles.items[i]) &&
            nav_convex_intersects(solid, (NavSweptCylinder){.from = from, .to = to}))
            return true;
    }
    return false;
}

/* A border is a radius away from its wall, so a line may cut across a corner of the mesh and still be clear.
 * This allows the detour that such a corner makes, which is less than that round the end of a wall. */
static bool slides_to(NavWalkable walkable, NavPoint at, NavVec3 goal)
{
    double radius = walkable.mesh->settings.radius, gap = nav_plan_distance(at.position, goal);
    double allowance = gap + radius * radius / nav_max(gap, radius);
    while (!nav_walkable_reaches(walkable, at, goal)) {
        NavVec2 from = nav_to_plan(at.position),
                step = nav_vec2_limit(nav_plan_offset(at.position, goal), radius / 2);
        NavWalkHit hit = nav_walkable_move_along(walkable, at, nav_vec2_add_scaled(from, step, 1));
        double moved = nav_vec2_length(nav_vec2_sub(hit.end, from));
        at = (NavPoint){nav_at_height(hit.end, at.position.y), hit.polygon};
        allowance -= moved;
        if (moved < radius / 8 || nav_plan_distance(at.position, goal) > allowance)
            return false;
    }
    return true;
}

/* With no geometry to go by, the borders of the mesh are taken for walls. */
static bool is_behind_border(const NavMesh *baked, const NavSimAgent *agent, const NavSimAgent *target)
{
    NavWalkable walkable = {.mesh = baked};
    NavPoint start = nav_walkable_locate(walkable, nav_agent_ground_position(agent), nav_storey_reach(baked));
    if (!start.polygon)
        return false;
    /* A thinner target may stand nearer to a wall than this mesh goes. */
    NavPoint goal = nav_walkable_nearest(walkable, nav_agent_ground_position(target),
                                         nav_max(agent->state.radius - target->state.radius, 0));
    return !slides_to(walkable, start, goal.position);
}

static bool is_clear(const NavSim *sim, const NavSimAgent *agent, const NavSimAgent *target, double level)
{
    NavVec3 from = point_on_body(agent, level), to = point_on_body(target, level);
    if (is_behind_obstacle(sim, from, to) || nav_sim_is_behind_door(sim, from, to))
        return false;
    if (sim->can_see)
        return sim->can_see(sim->sight_user, from, to);
    const NavMesh *baked = sim->types.items[agent->settings.type].baked;
    if (baked && baked->collider.count > 0)
        return !nav_collider_cast(&baked->collider, from, to, NULL, NULL);
    return !baked || nav_agent_is_on_lane(agent) || !is_behind_border(baked, agent, target);
}

bool nav_agent_sees(const NavSim *sim, const NavSimAgent *agent, const NavSimAgent *target)
{
    return is_clear(sim, agent, target, NAV_EYE_LEVEL);
}

bool nav_agent_can_strike(const NavSim *sim, const NavSimAgent *agent, const NavSimAgent *target,
                          double range)
{
    return nav_distance(agent->state.position, target->state.position) <= range &&
           is_clear(sim, agent, target, CHEST_LEVEL);
}
