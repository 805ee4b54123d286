/* Whose turn it is at a link. Two crossings clash if their ends are close together, so a ladder takes one
 * agent and a wide link several abreast. */
#include "base/sort.h"
#include "sim/world.h"

/* In metres: how far from the mesh a landing may be. */
#define ON_MESH 0.05

enum {
    SHIFT_TICKS = 6, /* between looks for a free part of a wide link */
    MAX_SHIFTS = 6,  /* each way */
};

static bool clashes(const NavWalker *walker, NavVec3 from, NavVec3 to, const NavWalker *other)
{
    const NavAgentState *own = &walker->state, *theirs = &other->state;
    bool is_ladder = own->link.motion == NAV_MOTION_CLIMB || theirs->link.motion == NAV_MOTION_CLIMB;
    bool is_same_way = nav_places_clash(own, from, theirs, theirs->link_from) ||
                       nav_places_clash(own, to, theirs, theirs->link_to);
    if (is_same_way &&
        (other->passage.phase < NAV_PASSAGE_CROSSING || (is_ladder && nav_walker_is_on_link(other))))
        return true;
    /* One that has landed at the start of this link has no more need of the room at its own start. */
    return nav_places_clash(own, from, theirs, theirs->link_to) ||
           (other->passage.phase != NAV_PASSAGE_LEAVING &&
            nav_places_clash(own, to, theirs, theirs->link_from) &&
            (own->link.id == theirs->link.id || other->passage.phase != NAV_PASSAGE_QUEUED));
}

/* The first `ahead` at links have their turns, or have waited longer. */
static bool is_free(const NavSim *sim, size_t ahead, const NavWalker *walker, NavVec3 from, NavVec3 to)
{
    for (size_t i = 0; i < ahead; i++)
        if (clashes(walker, from, to, &sim->walkers.items[sim->at_links.items[i].index]))
            return false;
    return true;
}

static bool try_beside(const NavSim *sim, size_t ahead, NavWalker *walker, const NavLinkSpan *span,
                       double share)
{
    const NavPathLink *link = nav_walker_next_link(walker);
    NavVec3 start = nav_mix(span->start[0], span->start[1], share),
            end = nav_mix(span->end[0], span->end[1], share);
    NavVec3 from = link->is_reversed ? end : start, to = link->is_reversed ? start : end;
    NavTerrain terrain = nav_sim_terrain(sim, walker);
    if (share < 0 || share > 1 || !is_free(sim, ahead, walker, from, to) ||
        !nav_terrain_leads_to(terrain, nav_walker_point(walker), from) ||
        !nav_terrain_nearest(terrain, to, ON_MESH).polygon)
        return false;
    NavCourse *course = &walker->course;
    course->corners.items[link->corner] = from;
    course->corners.items[link->corner + 1] = to;
    course->next = link->corner;
    nav_course_measure(walker);
    nav_walker_note_link(walker, link);
    nav_walker_note_new_way(walker,
                            nav_distance(walker->state.position, from) + course->bends[link->corner].rest);
    return true;
}

static bool shift_along(const NavSim *sim, size_t ahead, NavWalker *walker, const NavLinkSpan *span)
{
    const NavVec3 *near = nav_walker_next_link(walker)->is_reversed ? span->end : span->start;
    double width = nav_plan_distance(near[0], near[1]), radius = walker->state.radius;
    if (width < radius)
        return false;
    NavVec2 nearest = nav_vec2_nearest_on_segment(nav_to_plan(walker->state.position), nav_to_plan(near[0]),
                                                  nav_to_plan(near[1]));
    double middle = nav_vec2_length(nav_vec2_sub(nearest, nav_to_plan(near[0]))) / width;
    for (int shift = 0; shift <= MAX_SHIFTS; shift++)
        if (try_beside(sim, ahead, walker, span, middle + shift * 1.1 * radius / width) ||
            try_beside(sim, ahead, walker, span, middle - shift * 1.1 * radius / width))
            return true;
    return false;
}

static bool shift(const NavSim *sim, size_t ahead, NavWalker *walker)
{
    const NavMesh *mesh = nav_sim_terrain(sim, walker).mesh;
    for (size_t i = 0; i < nav_mesh_link_count(mesh); i++) {
        size_t count = 0;
        const NavLinkSpan *spans =
            nav_mesh_link(mesh, i)->id == walker->state.link.id ? nav_mesh_link_spans(mesh, i, &count) : NULL;
        for (size_t span = 0; span < count; span++)
            if (shift_along(sim, ahead, walker, &spans[span]))
                return true;
    }
    return false;
}

static void look_for_other_way(NavWalker *walker)
{
    NavCourse *course = &walker->course;
    if (walker->settings.queues || walker->passage.has_looked_round ||
        walker->state.link.motion != NAV_MOTION_CLIMB || course->shunned_count == NAV_MAX_SHUNNED)
        return;
    walker->passage.has_looked_round = true;
    course->shunned[course->shunned_count++] = walker->state.link.id;
    nav_walker_need(walker, NAV_NEED_WAY);
}

bool nav_sim_give_turns(NavSim *sim)
{
    sim->at_links.count = 0;
    if (!nav_reserve(&sim->pool, &sim->at_links, sim->walkers.count))
        return false;
    for (size_t near = 0; near < sim->near_links.count; near++) {
        uint32_t i = sim->near_links.items[near];
        NavWalker *walker = &sim->walkers.items[i];
        NavPassage *passage = &walker->passage;
        if (nav_walker_is_before_link(walker) &&
            (!nav_walker_is_under_way(walker) || !nav_walker_next_link(walker)))
            *passage = (NavPassage){0};
        double order = passage->phase == NAV_PASSAGE_QUEUED ? (double)passage->ticket : -1;
        if (passage->phase >= NAV_PASSAGE_QUEUED)
            sim->at_links.items[sim->at_links.count++] = (NavSortKey){order, i};
    }
    nav_sort_keys(sim->at_links.items, sim->at_links.count);
    for (size_t i = 0; i < sim->at_links.count; i++) {
        NavWalker *walker = &sim->walkers.items[sim->at_links.items[i].index];
        if (walker->passage.phase != NAV_PASSAGE_QUEUED)
            continue;
        bool has_turn = is_free(sim, i, walker, walker->state.link_from, walker->state.link_to) ||
                        ((walker->passage.ticks++ % SHIFT_TICKS) == 0 && shift(sim, i, walker));
        walker->passage.is_waiting = !has_turn;
        if (has_turn) {
            walker->passage.phase = NAV_PASSAGE_GRANTED;
            walker->passage.ticks = 0;
        } else {
            look_for_other_way(walker);
        }
    }
    return true;
}
