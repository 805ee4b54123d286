/* Grants links to queued agents, in order of arrival. Two crossings clash if their ends are close together,
 * so a ladder takes one agent and a wide link several abreast. Each queued agent is compared with all before
 * it at any link, which is quadratic. A lift grants its own: see lift-control.c. */
#include "base/sort.h"
#include "sim/locomotion/avoidance.h"
#include "sim/locomotion/links.h"
#include "sim/locomotion/locomotion.h"
#include "sim/world/agent-types.h"

/* In metres: how far from the mesh a landing may be. */
#define ON_MESH 0.05

enum {
    SHIFT_TICKS = 6, /* between searches for a free part of a wide link */
    MAX_SHIFTS = 6,  /* each way */
};

static bool clashes(const NavSimAgent *agent, NavVec3 from, NavVec3 to, const NavSimAgent *other)
{
    const NavAgentState *own = &agent->state, *theirs = &other->state;
    bool is_ladder = own->link.motion == NAV_MOTION_CLIMB || theirs->link.motion == NAV_MOTION_CLIMB;
    bool is_same_way = nav_agents_overlap_at(own, from, theirs, theirs->link_from) ||
                       nav_agents_overlap_at(own, to, theirs, theirs->link_to);
    if (is_same_way &&
        (other->traversal.phase < NAV_TRAVERSAL_CROSSING || (is_ladder && nav_agent_is_on_link(other))))
        return true;
    /* One that has landed at the start of this link has no more need of the room at its own start. */
    return nav_agents_overlap_at(own, from, theirs, theirs->link_to) ||
           (other->traversal.phase != NAV_TRAVERSAL_LEAVING &&
            nav_agents_overlap_at(own, to, theirs, theirs->link_from) &&
            (own->link.id == theirs->link.id || other->traversal.phase != NAV_TRAVERSAL_QUEUED));
}

/* The first `ahead` in `at_links` have been granted theirs, or have waited longer. */
static bool is_free(const NavSim *sim, size_t ahead, const NavSimAgent *agent, NavVec3 from, NavVec3 to)
{
    for (size_t i = 0; i < ahead; i++)
        if (clashes(agent, from, to, &sim->agents.items[sim->at_links.items[i].index]))
            return false;
    return true;
}

static bool try_beside(const NavSim *sim, size_t ahead, NavSimAgent *agent, const NavLinkSpan *span,
                       double share)
{
    const NavPathLink *link = nav_agent_next_link(agent);
    NavVec3 start = nav_mix(span->start[0], span->start[1], share),
            end = nav_mix(span->end[0], span->end[1], share);
    NavVec3 from = link->is_reversed ? end : start, to = link->is_reversed ? start : end;
    NavWalkable walkable = nav_sim_walkable(sim, agent);
    if (share < 0 || share > 1 || !is_free(sim, ahead, agent, from, to) ||
        !nav_walkable_reaches(walkable, nav_agent_point(agent), from) ||
        !nav_walkable_nearest(walkable, to, ON_MESH).polygon)
        return false;
    NavAgentPath *path = &agent->path;
    path->corners.items[link->corner] = from;
    path->corners.items[link->corner + 1] = to;
    path->next = link->corner;
    nav_agent_measure_path(agent);
    nav_agent_note_link(agent, link);
    nav_agent_note_new_path(agent, nav_distance(agent->state.position, from) +
                                       path->turns[link->corner].distance_left);
    return true;
}

static bool shift_along(const NavSim *sim, size_t ahead, NavSimAgent *agent, const NavLinkSpan *span)
{
    const NavVec3 *near = nav_agent_next_link(agent)->is_reversed ? span->end : span->start;
    double width = nav_plan_distance(near[0], near[1]), radius = agent->state.radius;
    if (width < radius)
        return false;
    NavVec2 nearest = nav_vec2_nearest_on_segment(nav_to_plan(agent->state.position), nav_to_plan(near[0]),
                                                  nav_to_plan(near[1]));
    double middle = nav_vec2_length(nav_vec2_sub(nearest, nav_to_plan(near[0]))) / width;
    for (int shift = 0; shift <= MAX_SHIFTS; shift++)
        if (try_beside(sim, ahead, agent, span, middle + shift * 1.1 * radius / width) ||
            try_beside(sim, ahead, agent, span, middle - shift * 1.1 * radius / width))
            return true;
    return false;
}

static bool shift(const NavSim *sim, size_t ahead, NavSimAgent *agent)
{
    const NavMesh *mesh = nav_sim_walkable(sim, agent).mesh;
    for (size_t i = 0; i < nav_mesh_link_count(mesh); i++) {
        size_t count = 0;
        const NavLinkSpan *spans =
            nav_mesh_link(mesh, i)->id == agent->state.link.id ? nav_mesh_link_spans(mesh, i, &count) : NULL;
        for (size_t span = 0; span < count; span++)
            if (shift_along(sim, ahead, agent, &spans[span]))
                return true;
    }
    return false;
}

static void try_other_path(NavSimAgent *agent)
{
    NavAgentPath *path = &agent->path;
    if (agent->settings.queues || agent->traversal.has_tried_other_path ||
        agent->state.link.motion != NAV_MOTION_CLIMB || path->busy_ladder_count == NAV_MAX_BUSY_LADDERS)
        return;
    agent->traversal.has_tried_other_path = true;
    path->busy_ladders[path->busy_ladder_count++] = agent->state.link.id;
    nav_agent_request_path(agent, NAV_REPLAN_BLOCKED);
}

bool nav_sim_grant_links(NavSim *sim)
{
    sim->at_links.count = 0;
    if (!nav_reserve(&sim->pool, &sim->at_links, sim->agents.count))
        return false;
    for (size_t near = 0; near < sim->near_links.count; near++) {
        uint32_t i = sim->near_links.items[near];
        NavSimAgent *agent = nav_sim_wake(sim, i);
        NavTraversal *traversal = &agent->traversal;
        if (nav_agent_is_before_link(agent) && !agent->avoidance.has_plan &&
            (!nav_agent_is_under_way(agent) || !nav_agent_next_link(agent)))
            *traversal = (NavTraversal){0};
        double order = traversal->phase == NAV_TRAVERSAL_QUEUED ? (double)traversal->queue_tick : -1;
        if (traversal->phase >= NAV_TRAVERSAL_QUEUED && agent->state.link.kind != NAV_LINK_LIFT)
            sim->at_links.items[sim->at_links.count++] = (NavSortKey){order, i};
    }
    nav_sort_keys(sim->at_links.items, sim->at_links.count);
    for (size_t i = 0; i < sim->at_links.count; i++) {
        NavSimAgent *agent = nav_sim_wake(sim, sim->at_links.items[i].index);
        if (agent->traversal.phase != NAV_TRAVERSAL_QUEUED)
            continue;
        bool is_granted = is_free(sim, i, agent, agent->state.link_from, agent->state.link_to) ||
                          ((agent->traversal.ticks++ % SHIFT_TICKS) == 0 && shift(sim, i, agent));
        agent->traversal.is_waiting = !is_granted;
        if (is_granted) {
            agent->traversal.phase = NAV_TRAVERSAL_GRANTED;
            agent->traversal.ticks = 0;
        } else {
            try_other_path(agent);
        }
    }
    return true;
}
