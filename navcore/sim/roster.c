/* Which agents there are, and where they start. */
#include "sim/world.h"

#include <string.h>

static void take_up_errand(NavWalker *walker)
{
    const NavAgent *settings = &walker->settings;
    NavErrandKind kind = settings->has_destination ? NAV_ERRAND_DESTINATION : NAV_ERRAND_NONE;
    nav_walker_set_errand(walker, settings->route ? NAV_ERRAND_ROUTE : kind);
    walker->errand.destination = settings->destination;
}

static void take_up_health(NavWalker *walker)
{
    walker->state.health = walker->settings.health;
    walker->mind = (NavMind){0};
    nav_walker_mark(walker, NAV_AGENT_DEAD, walker->state.health <= 0);
    nav_walker_enter(walker, walker->state.health > 0 ? NAV_STATE_IDLE : NAV_STATE_DEATH);
    if (walker->settings.behavior == NAV_BEHAVIOR_GUARD)
        walker->mind.idle_ticks = nav_ticks_in(walker->settings.idle_time);
}

void nav_walker_warp(const NavSim *sim, NavWalker *walker, NavVec3 position)
{
    walker->state.position = position;
    walker->state.velocity = (NavVec3){0, 0, 0};
    walker->foothold.polygon = 0;
    walker->passage = (NavPassage){0};
    walker->course.corners.count = walker->course.next = 0;
    walker->goal.has_arrived = walker->goal.is_crowded_out = false;
    walker->ground_version = 0;
    nav_walker_mark(walker, NAV_AGENT_AT_LINK | NAV_AGENT_ARRIVED, false);
    nav_walker_need(walker, NAV_NEED_FIRST);
    nav_walker_find_ground(sim, walker);
}

NavWalker *nav_sim_add_walker(NavSim *sim, uint64_t id, const NavAgent *resolved)
{
    if (!nav_sim_reserve_type(sim, resolved->type) || !nav_reserve_more(&sim->pool, &sim->walkers, 1))
        return NULL;
    nav_sim_rouse_all(sim);
    NavWalker *walker = nav_insert(&sim->walkers, id);
    walker->settings = *resolved;
    walker->state.yaw = remainder(resolved->yaw, 360);
    walker->state.weights[NAV_LOCOMOTION_IDLE] = 1;
    walker->state.link = nav_link_defaults();
    walker->manners.borrowed = NAV_NO_RANK;
    take_up_errand(walker);
    take_up_health(walker);
    nav_walker_warp(sim, walker, resolved->position);
    return walker;
}

static bool differ(NavVec3 a, NavVec3 b)
{
    return a.x != b.x || a.y != b.y || a.z != b.z;
}

static bool has_other_errand(const NavAgent *old, const NavAgent *new)
{
    return new->route != old->route || (!new->route && (new->has_destination != old->has_destination ||
                                                        differ(new->destination, old->destination)));
}

static void change_settings(const NavSim *sim, NavWalker *walker, const NavAgent *resolved)
{
    NavAgent old = walker->settings;
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a false difference only costs a search */
    if (memcmp(&old, resolved, sizeof old) == 0)
        return;
    walker->settings = *resolved;
    walker->ground_version = 0;
    if (resolved->speed != old.speed || resolved->stopping_distance != old.stopping_distance ||
        resolved->brakes != old.brakes)
        walker->errand.is_in_hand = false;
    if (resolved->yaw != old.yaw)
        walker->state.yaw = remainder(resolved->yaw, 360);
    if (has_other_errand(&old, resolved))
        take_up_errand(walker);
    if (resolved->health != old.health) {
        take_up_health(walker);
    } else if (resolved->behavior != old.behavior) {
        nav_walker_drop_goal(walker);
        nav_walker_enter(walker, nav_walker_has(walker, NAV_AGENT_DEAD) ? NAV_STATE_DEATH : NAV_STATE_IDLE);
    }
    if (differ(resolved->position, old.position))
        nav_walker_warp(sim, walker, resolved->position);
    else if (resolved->graph != old.graph)
        nav_walker_warp(sim, walker, walker->state.position);
}

NavStatus nav_sim_set_agent(NavSim *sim, uint64_t id, const NavAgent *agent, NavError *error)
{
    if (nav_check_id(id, error) != NAV_OK || nav_agent_check(agent, error) != NAV_OK)
        return NAV_ERROR_INVALID;
    NavAgent resolved = nav_agent_resolve(agent);
    NavWalker *walker = nav_sim_rouse(sim, nav_find(&sim->walkers, id));
    if (!walker)
        return nav_sim_add_walker(sim, id, &resolved) ? NAV_OK : nav_fail_memory(error);
    if (!nav_sim_reserve_type(sim, resolved.type))
        return nav_fail_memory(error);
    change_settings(sim, walker, &resolved);
    return NAV_OK;
}

void nav_sim_sweep_walkers(NavSim *sim)
{
    size_t kept = 0;
    nav_sim_rouse_all(sim);
    for (size_t i = 0; i < sim->walkers.count; i++) {
        NavWalker *walker = &sim->walkers.items[i];
        if (walker->is_gone) {
            nav_stock_give_back(&sim->stock, walker->course.corners.items, walker->course.size);
        } else if (kept++ != i) {
            sim->walkers.items[kept - 1] = *walker;
        }
    }
    sim->walkers.count = kept;
}

void nav_sim_remove_agent(NavSim *sim, uint64_t id)
{
    NavWalker *walker = nav_find(&sim->walkers, id);
    if (!walker)
        return;
    walker->is_gone = true;
    nav_sim_sweep_walkers(sim);
}

size_t nav_sim_agent_count(const NavSim *sim)
{
    return sim->walkers.count;
}

const NavAgentState *nav_sim_agent(const NavSim *sim, size_t index)
{
    return &sim->walkers.items[index].state;
}

const NavAgentState *nav_sim_find_agent(const NavSim *sim, uint64_t id)
{
    const NavWalker *walker = nav_find(&sim->walkers, id);
    return walker ? &walker->state : NULL;
}

const NavVec3 *nav_sim_agent_corners(const NavSim *sim, uint64_t id, size_t *count)
{
    const NavWalker *walker = nav_find(&sim->walkers, id);
    bool has_some = walker && !walker->goal.has_arrived && walker->course.corners.count > 0;
    *count = has_some ? walker->course.corners.count - walker->course.next : 0;
    return has_some ? &walker->course.corners.items[walker->course.next] : NULL;
}
