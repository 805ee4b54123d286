/* Finds paths for the agents that have asked, a few at each tick: at most 24 searches for each thousand
 * agents, or part of a thousand. */
#include "sim/locomotion/avoidance.h"
#include "sim/locomotion/links.h"
#include "sim/locomotion/locomotion.h"

/* It keeps to a path that is still open unless another saves this share of the cost, and a little more. */
#define WORTH_CHANGING 0.03
#define LEAST_SAVING 0.2

enum {
    /* For each thousand agents, so that a large crowd waits no longer than a small one. */
    SEARCHES_A_TICK = 24,
    CHECKS_A_TICK = 4, /* of those, for agents whose paths are still open */
    AGENTS_A_SHARE = 1000,
    CHECK_TICKS = NAV_TICKS_PER_SECOND / 6,
};

static NavStatus search(NavSim *sim, const NavSimAgent *agent, NavVec3 from, NavVec3 to, NavPath **path,
                        NavError *error)
{
    NavStatus status = *path ? NAV_OK : nav_path_create(&sim->pool.allocator, path, error);
    if (status != NAV_OK)
        return status;
    nav_path_set_corners_only(*path, true);
    return nav_agent_find_path(sim, agent, from, to, agent->path.busy_ladder_count, *path, error);
}

static NavStatus find_path(NavSim *sim, NavSimAgent *agent, NavError *error)
{
    NavStatus status = search(sim, agent, agent->state.position, agent->goal.point, &sim->found, error);
    if (status != NAV_OK || agent->path.busy_ladder_count == 0 || sim->found->status == NAV_PATH_COMPLETE)
        return status;
    agent->path.busy_ladder_count = 0;
    return search(sim, agent, agent->state.position, agent->goal.point, &sim->found, error);
}

static bool is_worth_changing(double old_cost, double new_cost)
{
    return new_cost <= (1 - WORTH_CHANGING) * old_cost - LEAST_SAVING;
}

/* The first part ends at the second corner of the second part. */
static bool join_paths(NavPath *first_part, const NavPath *second_part)
{
    size_t shift = first_part->corners.count - 2;
    for (size_t i = 2; i < second_part->corners.count; i++)
        if (!nav_push(&first_part->pool, &first_part->corners, second_part->corners.items[i]))
            return false;
    for (size_t i = 0; i < second_part->links.count; i++) {
        NavPathLink link = second_part->links.items[i];
        link.corner += shift;
        if (!nav_push(&first_part->pool, &first_part->links, link))
            return false;
    }
    first_part->status = second_part->status;
    return true;
}

/* Its path is blocked, and the best new one sets off in another direction. If one by its old corner costs
 * about the same, it takes that instead of turning round. */
static NavStatus prefer_same_side(NavSim *sim, const NavSimAgent *agent, NavError *error)
{
    NavVec3 at = agent->state.position, corner = agent->path.leg.corner;
    if (sim->found->status != NAV_PATH_COMPLETE || nav_agent_is_on_last_leg(agent) ||
        nav_distance(corner, sim->found->corners.items[1]) < 4 * agent->state.radius)
        return NAV_OK;
    NavStatus status = search(sim, agent, corner, agent->goal.point, &sim->from_corner, error);
    const NavPath *second_part = sim->from_corner;
    if (status != NAV_OK || second_part->status != NAV_PATH_COMPLETE ||
        (second_part->links.count > 0 && second_part->links.items[0].corner == 0))
        return status;
    status = search(sim, agent, at, second_part->corners.items[1], &sim->to_corner, error);
    NavPath *first_part = sim->to_corner;
    /* The second part's first leg is not walked. Subtracting only its least possible cost favours the best
     * path. */
    if (status != NAV_OK || first_part->status != NAV_PATH_COMPLETE ||
        is_worth_changing(first_part->cost + second_part->cost -
                              nav_plan_distance(second_part->corners.items[0], second_part->corners.items[1]),
                          sim->found->cost))
        return status;
    if (!join_paths(first_part, second_part))
        return nav_fail_memory(error);
    sim->to_corner = sim->found;
    sim->found = first_part;
    return NAV_OK;
}

static bool ends_alike(const NavAgentPath *path, const NavPath *found, double within)
{
    return path->corners.count > 0 && found->corners.count > 0 &&
           nav_distance(nav_agent_path_end(path), found->corners.items[found->corners.count - 1]) <= within;
}

static NavStatus adopt(NavSim *sim, NavSimAgent *agent, NavError *error)
{
    NavGoal *goal = &agent->goal;
    if (sim->found->status == NAV_PATH_INVALID) {
        nav_agent_clear_path(agent);
        nav_agent_arrive(agent);
    } else if (nav_agent_set_path(sim, agent, sim->found)) {
        goal->has_arrived = goal->is_crowded_out = false;
        nav_agent_note_new_path(agent, agent->path.turns[0].distance_left);
    } else {
        return nav_fail_memory(error);
    }
    nav_agent_review_traversal(agent);
    return NAV_OK;
}

/* `old_cost` is that of its present path, or INFINITY. */
static NavStatus plan(NavSim *sim, NavSimAgent *agent, double old_cost, NavError *error)
{
    NavAgentPath *path = &agent->path;
    NavStatus status = find_path(sim, agent, error);
    bool is_blocked = path->replan == NAV_REPLAN_CHECK && isinf(old_cost) && nav_agent_is_under_way(agent);
    if (status == NAV_OK && is_blocked && agent->settings.graph == NAV_GRAPH_MESH)
        status = prefer_same_side(sim, agent, error);
    if (status != NAV_OK)
        return status;
    bool is_good = agent->goal.has_arrived || !is_worth_changing(old_cost, sim->found->cost);
    double within =
        agent->settings.graph == NAV_GRAPH_GRID && sim->grid ? sim->grid->settings.node_size : 0.05;
    if (!(path->replan == NAV_REPLAN_CHECK && is_good && ends_alike(path, sim->found, within)))
        status = adopt(sim, agent, error);
    if (status != NAV_OK)
        return status;
    path->replan = NAV_REPLAN_NONE;
    path->planned_tick = sim->tick;
    agent->state.path_status = sim->found->status;
    nav_agent_set_flag(agent, NAV_AGENT_UNREACHABLE, sim->found->status != NAV_PATH_COMPLETE);
    return NAV_OK;
}

static bool can_wait(const NavSim *sim, const NavSimAgent *agent)
{
    const NavAgentPath *path = &agent->path;
    return path->replan == NAV_REPLAN_NONE || nav_agent_is_on_link(agent) || agent->avoidance.has_plan ||
           nav_agent_has(agent, NAV_AGENT_OFF_MESH) ||
           (path->replan == NAV_REPLAN_CHECK && sim->tick < path->planned_tick + CHECK_TICKS);
}

NavStatus nav_sim_plan(NavSim *sim, NavError *error)
{
    size_t shares = (sim->agents.count + AGENTS_A_SHARE - 1) / AGENTS_A_SHARE;
    size_t searches = shares * SEARCHES_A_TICK, checks = shares * CHECKS_A_TICK; /* that are left */
    size_t count = sim->replanning.count, first = 0;
    while (first < count && sim->replanning.items[first] < sim->next_to_plan)
        first++;
    for (size_t k = 0; k < count; k++) {
        size_t index = sim->replanning.items[first + k < count ? first + k : first + k - count];
        const NavSimAgent *agent = &sim->agents.items[index];
        bool is_check = agent->path.replan == NAV_REPLAN_CHECK, is_free = nav_agent_is_on_lane(agent);
        if (can_wait(sim, agent) || (!is_free && searches == 0))
            continue;
        double old_cost = INFINITY;
        if (is_check && checks == 0 && !nav_agent_is_due(agent, sim->tick, CHECK_TICKS))
            continue;
        NavStatus status = is_check && !agent->goal.has_arrived
                               ? nav_agent_check_path(sim, agent, &old_cost, error)
                               : NAV_OK;
        bool is_open = is_check && (agent->goal.has_arrived || isfinite(old_cost));
        if (status == NAV_OK && is_open && checks == 0)
            continue;
        if (status == NAV_OK)
            status = plan(sim, nav_sim_wake(sim, index), old_cost, error);
        if (status != NAV_OK)
            return status;
        checks -= is_open;
        searches -= !is_free;
        if (checks > 0 || is_open)
            sim->next_to_plan = index + 1;
    }
    return NAV_OK;
}
