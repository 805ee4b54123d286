/* Keeps an agent's plan, and lets it go on as those that it waits for get clear. */
#include "sim/locomotion/plan.h"
#include "sim/locomotion/locomotion.h"
#include "sim/locomotion/path.h"

#include <string.h>

/* In seconds: at a corner, its velocity changes by no more than its acceleration would give in this time. */
#define TURNING_TIME 0.4
/* One that follows another counts on this share of that one's braking distance, and so keeps close behind. */
#define FORESIGHT 0.7

static void *copy_array(char **block, const void *items, size_t size)
{
    void *copy = *block;
    if (size > 0)
        memcpy(copy, items, size);
    *block += size;
    return copy;
}

bool nav_agent_plan_detach(NavSim *sim, NavAgentPlan *plan)
{
    size_t corners = plan->count * sizeof *plan->corners, legs = plan->count * sizeof *plan->legs,
           waits = plan->wait_count * sizeof *plan->waits, links = plan->link_count * sizeof *plan->links;
    plan->size = corners + legs + waits + links;
    char *block = plan->size > 0 ? nav_slab_allocate(&sim->path_memory, &sim->pool, &plan->size) : NULL;
    if (!block) {
        plan->corners = NULL;
        return plan->size == 0;
    }
    plan->corners = copy_array(&block, plan->corners, corners);
    plan->legs = copy_array(&block, plan->legs, legs);
    plan->waits = copy_array(&block, plan->waits, waits);
    plan->links = copy_array(&block, plan->links, links);
    return true;
}

static void set_corner_speeds(const NavSimAgent *agent, NavAgentPlan *plan)
{
    double acceleration = nav_agent_plan_acceleration(agent);
    for (uint32_t i = plan->count; i-- > 0;) {
        NavPlanLeg *leg = &plan->legs[i], *next = leg + 1;
        if (i + 1 == plan->count) {
            leg->speed = plan->ending == NAV_PLAN_GOES_ON ? INFINITY : 0;
            continue;
        }
        NavVec3 from = i > 0 ? plan->corners[i - 1] : agent->state.position;
        NavVec2 in = nav_vec2_normalize(nav_plan_offset(from, plan->corners[i])),
                out = nav_vec2_normalize(nav_plan_offset(plan->corners[i], plan->corners[i + 1]));
        double change = next->link >= 0 ? 2 : nav_max(nav_vec2_length(nav_vec2_sub(out, in)), 1e-9);
        leg->speed = nav_min(
            TURNING_TIME * acceleration / change,
            sqrt(next->speed * next->speed + 2 * NAV_BRAKING_SHARE * acceleration * (next->run - leg->run)));
    }
}

void nav_agent_hold_for_plan(const NavSim *sim, NavSimAgent *agent, uint64_t number)
{
    agent->plan = (NavAgentPlan){
        .number = number, .corners = agent->plan.corners, .size = agent->plan.size, .is_pending = true};
    if (!nav_agent_is_on_link(agent))
        agent->traversal = (NavTraversal){0};
    agent->path.next_link = agent->path.links.count;
    agent->goal.returns = 0;
    NavAvoidance *avoidance = &agent->avoidance;
    *avoidance = (NavAvoidance){.start_tick = avoidance->start_tick,
                                .inherited_rank = NAV_NO_RANK,
                                .least_remaining = INFINITY,
                                .progress_tick = sim->tick,
                                .home = avoidance->home,
                                .jams = avoidance->jams,
                                .put_off = avoidance->put_off,
                                .has_plan = true};
}

bool nav_agent_set_plan(NavSim *sim, NavSimAgent *agent, const NavAgentPlan *plan)
{
    NavAgentPlan copy = *plan;
    set_corner_speeds(agent, &copy);
    if (copy.count > 0) {
        NavVec2 direction = nav_vec2_normalize(nav_plan_offset(agent->state.position, copy.corners[0]));
        copy.speed = nav_max(nav_vec2_dot(direction, nav_to_plan(agent->state.velocity)), 0);
    }
    if (!nav_agent_plan_detach(sim, &copy))
        return false;
    nav_slab_release(&sim->path_memory, agent->plan.corners, agent->plan.size);
    agent->plan = copy;
    nav_agent_set_flag(agent, NAV_AGENT_BLOCKED, false);
    return true;
}

void nav_agent_leave_plan(NavSimAgent *agent)
{
    if (!agent->avoidance.has_plan)
        return;
    agent->avoidance.has_plan = agent->avoidance.is_stuck = false;
    agent->avoidance.stalled_ticks = 0;
    /* The memory stays for its next plan to release. */
    agent->plan = (NavAgentPlan){.corners = agent->plan.corners, .size = agent->plan.size};
    if (agent->goal.has_arrived)
        return;
    nav_agent_clear_path(agent);
    nav_agent_request_path(agent, NAV_REPLAN_BLOCKED);
}

/* `foresight` is the share of its braking distance that the other is taken to have gone already. */
static bool is_over(const NavSim *sim, const NavAgentPlan *plan, const NavPlanWait *wait, double foresight)
{
    const NavSimAgent *other = nav_find(&sim->agents, wait->agent);
    return !other || other->plan.number != plan->number ||
           other->plan.run + foresight * nav_agent_plan_braking_distance(other) >= wait->until - 1e-6;
}

void nav_agent_update_plan(const NavSim *sim, NavSimAgent *agent)
{
    NavAgentPlan *plan = &agent->plan;
    if (plan->number <= sim->void_plans || agent->control.is_frozen ||
        nav_agent_has(agent, NAV_AGENT_DEAD | NAV_AGENT_OFF_MESH)) {
        nav_agent_leave_plan(agent);
        return;
    }
    while (plan->next_wait < plan->wait_count && is_over(sim, plan, &plan->waits[plan->next_wait], 0))
        plan->next_wait++;
    uint32_t next = plan->next_wait;
    while (next < plan->wait_count && is_over(sim, plan, &plan->waits[next], FORESIGHT))
        next++;
    plan->likely_run = next < plan->wait_count ? plan->waits[next].at : INFINITY;
}
