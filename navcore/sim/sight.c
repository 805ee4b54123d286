/* Whether anything stands between two agents. */
#include "sim/world.h"

/* Shares of an agent's height. A wall that it can see over may still be too high to strike over. */
#define EYE_LEVEL 0.9
#define CHEST_LEVEL 0.6

static NavVec3 point_on_body(const NavWalker *walker, double level)
{
    return nav_at_height(nav_to_plan(walker->state.position),
                         walker->state.position.y + level * walker->state.height);
}

static bool is_behind_obstacle(const NavSim *sim, NavVec3 from, NavVec3 to)
{
    for (size_t i = 0; i < sim->props.count; i++) {
        const NavSolid *solid = &sim->props.items[i].solid;
        if (nav_solid_intersects(solid, (NavSweptCylinder){from, to, 0, 0}))
            return true;
    }
    return false;
}

/* A border is a radius away from its wall, so a line may cut across a corner of the mesh and still be clear.
 * This allows the detour that such a corner makes, which is less than that round the end of a wall. */
static bool slides_to(NavTerrain terrain, NavPoint at, NavVec3 goal)
{
    double radius = terrain.mesh->settings.radius, gap = nav_plan_distance(at.position, goal);
    double allowance = gap + radius * radius / nav_max(gap, radius);
    while (!nav_terrain_leads_to(terrain, at, goal)) {
        NavVec2 from = nav_to_plan(at.position),
                step = nav_vec2_limit(nav_plan_offset(at.position, goal), radius / 2);
        NavStretch stretch = nav_terrain_slide(terrain, at, nav_vec2_add_scaled(from, step, 1));
        double moved = nav_vec2_length(nav_vec2_sub(stretch.end, from));
        at = (NavPoint){nav_at_height(stretch.end, at.position.y), stretch.polygon};
        allowance -= moved;
        if (moved < radius / 8 || nav_plan_distance(at.position, goal) > allowance)
            return false;
    }
    return true;
}

/* With no geometry to go by, the borders of the mesh are taken for walls. */
static bool is_behind_border(const NavMesh *baked, const NavWalker *walker, const NavWalker *target)
{
    NavTerrain terrain = {baked, 0};
    NavVec3 ends[2];
    for (int k = 0; k < 2; k++) {
        const NavWalker *one = k ? target : walker;
        ends[k] = nav_walker_is_on_link(one) ? one->state.link_to : one->state.position;
    }
    NavPoint start = nav_terrain_locate(terrain, ends[0], nav_storey_reach(baked));
    if (!start.polygon)
        return false;
    /* A thinner target may stand nearer to a wall than this mesh goes. */
    NavPoint goal =
        nav_terrain_nearest(terrain, ends[1], nav_max(walker->state.radius - target->state.radius, 0));
    return !slides_to(terrain, start, goal.position);
}

static bool is_clear(const NavSim *sim, const NavWalker *walker, const NavWalker *target, double level)
{
    NavVec3 from = point_on_body(walker, level), to = point_on_body(target, level);
    if (is_behind_obstacle(sim, from, to))
        return false;
    if (sim->can_see)
        return sim->can_see(sim->sight_user, from, to);
    const NavMesh *baked = sim->types.items[walker->settings.type].baked;
    if (baked && baked->collider.count > 0)
        return !nav_collider_cast(&baked->collider, from, to, NULL, NULL);
    return !baked || nav_walker_is_on_lane(walker) || !is_behind_border(baked, walker, target);
}

bool nav_agent_sees(const NavSim *sim, const NavWalker *walker, const NavWalker *target)
{
    return is_clear(sim, walker, target, EYE_LEVEL);
}

bool nav_agent_can_strike(const NavSim *sim, const NavWalker *walker, const NavWalker *target, double range)
{
    return nav_distance(walker->state.position, target->state.position) <= range &&
           is_clear(sim, walker, target, CHEST_LEVEL);
}
