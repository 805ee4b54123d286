/* Moves every agent, in an order that lets threads share the work and still give the same result.
 *
 * An agent's step reads and changes only itself and its neighbours. So the crowd's grid is cut into strips
 * that are wider than two agents can reach, and the even strips run at once, and then the odd ones. The few
 * agents whose step may reach farther, as over a link, go first and alone. */
#include "sim/agents.h"
#include "sim/behavior/behavior.h"
#include "sim/locomotion/locomotion.h"
#include "sim/world/agent-types.h"

#include <stdatomic.h>

enum {
    STRIP_ROWS = 2 * (NAV_MAX_CELL_REACH + 1),
    /* Fewer are moved in less time than it takes to wake the workers. */
    MIN_PARALLEL_AGENTS = 400,
};

bool nav_agent_can_sleep(const NavSim *sim, const NavSimAgent *agent)
{
    return agent->path.replan == NAV_REPLAN_NONE && agent->traversal.phase == NAV_TRAVERSAL_NONE &&
           !agent->avoidance.has_plan && !agent->avoidance.is_stuck &&
           agent->type_version == sim->types.items[agent->settings.type].version &&
           nav_agent_can_skip_behavior(agent);
}

static void assert_sound(const NavSimAgent *agent)
{
    NAV_ASSERT(nav_is_finite(agent->state.position) && nav_is_finite(agent->state.velocity));
    NAV_ASSERT(agent->ground.polygon || nav_agent_has(agent, NAV_AGENT_OFF_MESH) ||
               nav_agent_is_on_lane(agent) || nav_agent_is_on_link(agent));
    NAV_ASSERT(agent->path.corners.count == 0 ||
               (agent->goal.is_set && agent->path.next < agent->path.corners.count &&
                agent->path.next_link <= agent->path.links.count));
    NAV_ASSERT(agent->goal.is_set || agent->path.replan == NAV_REPLAN_NONE);
    NAV_ASSERT(!nav_agent_is_on_link(agent) || agent->traversal.ticks <= agent->traversal.length);
}

static void step_agent(NavSim *sim, NavBody *body)
{
    uint32_t i = body->agent;
    NavSimAgent *agent = nav_sim_wake(sim, i);
    nav_agent_step(sim, agent, body);
    assert_sound(agent);
    if (nav_agent_can_sleep(sim, agent)) {
        nav_sim_update_body(sim, i);
        sim->sleep.items[i] = NAV_ASLEEP;
    }
}

typedef struct Strips {
    NavSim *sim;
    atomic_uint next; /* it rises by two */
} Strips;

static void step_strips(void *context, uint32_t worker)
{
    (void)worker;
    Strips *strips = context;
    NavCrowd *crowd = &strips->sim->crowd;
    size_t cells = (size_t)STRIP_ROWS * crowd->side;
    for (uint32_t strip; (strip = atomic_fetch_add(&strips->next, 2)) < crowd->side / STRIP_ROWS;) {
        uint32_t end = crowd->firsts.items[(strip + 1) * cells];
        for (uint32_t i = crowd->firsts.items[strip * cells]; i < end; i++) {
            NavBody *body = &crowd->bodies.items[i];
            body->may_prefetch = end - i > NAV_PREFETCHED_BODIES;
            if (body->kind != NAV_BODY_LANDING && !body->reaches_far)
                step_agent(strips->sim, body);
        }
    }
}

void nav_sim_step_agents(NavSim *sim)
{
    NavCrowd *crowd = &sim->crowd;
    for (size_t i = 0; i < crowd->far_reaching.count; i++)
        step_agent(sim, &crowd->bodies.items[crowd->far_reaching.items[i]]);
    for (uint32_t first = 0; first < 2; first++) {
        Strips strips = {sim, first};
        if (sim->workers.count > 1 && sim->workers.run && sim->agents.count >= MIN_PARALLEL_AGENTS)
            sim->workers.run(sim->workers.user, step_strips, &strips);
        else
            step_strips(&strips, 0);
    }
}

void nav_sim_set_workers(NavSim *sim, NavWorkers workers)
{
    sim->workers = workers;
}
