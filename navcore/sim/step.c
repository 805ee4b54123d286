/* One tick. */
#include "sim/world.h"

static void report(NavWalker *walker)
{
    const NavGoal *goal = &walker->goal;
    nav_walker_mark(walker, NAV_AGENT_HAS_GOAL, goal->is_set);
    nav_walker_mark(walker, NAV_AGENT_ARRIVED,
                    goal->has_arrived && !nav_walker_has(walker, NAV_AGENT_UNREACHABLE));
    nav_walker_mark(walker, NAV_AGENT_AT_LINK, nav_walker_is_on_link(walker) || walker->passage.is_waiting);
}

static void act(NavSim *sim, NavWalker *walker, NavBody *body)
{
    /* At the tick after touching down it is back on the ground, and takes its step there. */
    if (nav_walker_is_on_link(walker)) {
        nav_walker_cross(sim, walker);
        if (nav_walker_is_on_link(walker))
            return;
        body->kind = NAV_BODY_MOVING;
        body->velocity = nav_to_plan(walker->state.velocity);
    }
    if (nav_walker_has(walker, NAV_AGENT_DEAD | NAV_AGENT_OFF_MESH)) {
        walker->state.velocity = (NavVec3){0, 0, 0};
        walker->passage = (NavPassage){0};
        nav_walker_mark(walker, NAV_AGENT_JAMMED, false);
    } else if (nav_walker_is_on_lane(walker)) {
        nav_walker_follow_lane(walker);
    } else {
        nav_walker_move(sim, walker, body);
    }
}

/* A large crowd does not fit in the cache, so this one pass notes all that the next steps need to know. */
static bool think_all(NavSim *sim)
{
    size_t count = sim->walkers.count, known = sim->is_at_ease.count;
    sim->needy.count = sim->near_links.count = 0;
    if (!nav_reserve(&sim->pool, &sim->needy, count) || !nav_reserve(&sim->pool, &sim->near_links, count) ||
        !nav_reserve(&sim->pool, &sim->is_at_ease, count) || !nav_sim_begin_crowd(sim))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        if (i < known && sim->is_at_ease.items[i])
            continue;
        NavWalker *walker = &sim->walkers.items[i];
        nav_walker_find_ground(sim, walker);
        nav_walker_think(sim, walker);
        nav_sim_embody(sim, i);
        if (walker->course.need != NAV_NEED_NONE)
            sim->needy.items[sim->needy.count++] = i;
        if (walker->passage.phase != NAV_PASSAGE_NONE)
            sim->near_links.items[sim->near_links.count++] = i;
    }
    return true;
}

static bool can_be_at_ease(const NavSim *sim, const NavWalker *walker)
{
    return walker->course.need == NAV_NEED_NONE && walker->passage.phase == NAV_PASSAGE_NONE &&
           walker->ground_version == sim->types.items[walker->settings.type].version &&
           nav_walker_has_no_cares(walker);
}

static void act_all(NavSim *sim)
{
    bool have_some_gone = false;
    sim->is_at_ease.count = sim->walkers.count;
    for (size_t place = 0; place < sim->crowd.bodies.count; place++) {
        NavBody *body = &sim->crowd.bodies.items[place];
        if (body->kind == NAV_BODY_LANDING)
            continue;
        uint32_t i = body->walker;
        NavWalker *walker = &sim->walkers.items[i];
        nav_sim_prefetch(sim, body, NAV_STEP_BEGUN);
        act(sim, walker, body);
        nav_walker_pose(walker);
        nav_sim_prefetch(sim, body, NAV_STEP_ENDED);
        report(walker);
        have_some_gone |= walker->is_gone;
        sim->is_at_ease.items[i] = can_be_at_ease(sim, walker);
        if (sim->is_at_ease.items[i])
            nav_sim_embody(sim, i);
    }
    if (have_some_gone)
        nav_sim_sweep_walkers(sim);
}

NavStatus nav_sim_step(NavSim *sim, NavError *error)
{
    nav_sim_move_props(sim);
    NavStatus status = NAV_OK;
    for (size_t i = 0; i < sim->types.count && status == NAV_OK; i++)
        status = nav_sim_carve(sim, &sim->types.items[i], &sim->types.items[i].walked, error);
    if (status != NAV_OK)
        return status;
    if (!nav_sim_emit(sim) || !think_all(sim))
        return nav_fail_memory(error);
    status = nav_sim_plan(sim, error);
    if (status != NAV_OK)
        return status;
    if (!nav_sim_give_turns(sim) || !nav_sim_gather_crowd(sim))
        return nav_fail_memory(error);
    act_all(sim);
    sim->tick++;
    return NAV_OK;
}
