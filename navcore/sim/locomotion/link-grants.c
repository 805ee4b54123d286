/* Grants links to queued agents, in order of arrival. Two crossings clash if their ends are close together,
 * so a ladder takes one agent and a wide link several abreast.
 * A lift grants its own: see lift-control.c. */
#include <string.h>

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

/* A spatial hash of the ends of the crossings that have been granted, or have waited longer. End 2i + 1 and
 * 2i + 2 are those of agent i in `at_links`, and 0 ends a chain. */
typedef struct Ahead {
    uint32_t *first, *next;
    size_t bucket_count;
    double cell; /* no two bodies that are farther apart overlap */
} Ahead;

static uint32_t *bucket_at(const Ahead *ahead, NavVec3 place, int across, int down)
{
    uint64_t x = (uint64_t)((int64_t)floor(place.x / ahead->cell) + across),
             z = (uint64_t)((int64_t)floor(place.z / ahead->cell) + down);
    return &ahead->first[(x * 73856093 + z * 19349663) % ahead->bucket_count];
}

static bool start_ahead(NavSim *sim, Ahead *ahead)
{
    size_t count = sim->at_links.count;
    if (!nav_reserve(&sim->pool, &sim->link_ends, 6 * sim->agents.count + 1))
        return false;
    *ahead = (Ahead){sim->link_ends.items, sim->link_ends.items + 4 * count, 4 * count, 0};
    memset(ahead->first, 0, ahead->bucket_count * sizeof *ahead->first);
    for (size_t i = 0; i < count; i++)
        ahead->cell = nav_max(ahead->cell, 2 * sim->agents.items[sim->at_links.items[i].index].state.radius);
    return true;
}

static void add_ahead(Ahead *ahead, size_t index, const NavAgentState *agent)
{
    for (uint32_t side = 1; side <= 2; side++) {
        uint32_t *bucket = bucket_at(ahead, side == 1 ? agent->link_from : agent->link_to, 0, 0),
                 end = 2 * (uint32_t)index + side;
        ahead->next[end] = *bucket;
        *bucket = end;
    }
}

static bool is_free(const NavSim *sim, const Ahead *ahead, const NavSimAgent *agent, NavVec3 from, NavVec3 to)
{
    for (int cell = 0; cell < 2 * 9; cell++)
        for (uint32_t end = *bucket_at(ahead, cell < 9 ? from : to, cell % 3 - 1, cell / 3 % 3 - 1); end;
             end = ahead->next[end])
            if (clashes(agent, from, to, &sim->agents.items[sim->at_links.items[(end - 1) / 2].index]))
                return false;
    return true;
}

static bool try_beside(const NavSim *sim, const Ahead *ahead, NavSimAgent *agent, const NavLinkSpan *span,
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

static bool shift_along(const NavSim *sim, const Ahead *ahead, NavSimAgent *agent, const NavLinkSpan *span)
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

static bool shift(const NavSim *sim, const Ahead *ahead, NavSimAgent *agent)
{
    const NavMesh *mesh = nav_sim_walkable(sim, agent).mesh;
    /* A ladder has no width, and finding its spans goes through every link. */
    if (nav_plan_distance(agent->state.link.start[0], agent->state.link.start[1]) == 0 &&
        nav_plan_distance(agent->state.link.end[0], agent->state.link.end[1]) == 0)
        return false;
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

static void consider(const NavSim *sim, const Ahead *ahead, NavSimAgent *agent)
{
    bool is_granted = is_free(sim, ahead, agent, agent->state.link_from, agent->state.link_to) ||
                      ((agent->traversal.ticks++ % SHIFT_TICKS) == 0 && shift(sim, ahead, agent));
    agent->traversal.is_waiting = !is_granted;
    if (is_granted) {
        agent->traversal.phase = NAV_TRAVERSAL_GRANTED;
        agent->traversal.ticks = 0;
    } else {
        try_other_path(agent);
    }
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
    Ahead ahead;
    if (sim->at_links.count == 0)
        return true;
    if (!start_ahead(sim, &ahead))
        return false;
    for (size_t i = 0; i < sim->at_links.count; i++) {
        NavSimAgent *agent = nav_sim_wake(sim, sim->at_links.items[i].index);
        if (agent->traversal.phase == NAV_TRAVERSAL_QUEUED)
            consider(sim, &ahead, agent);
        add_ahead(&ahead, i, &agent->state);
    }
    return true;
}
