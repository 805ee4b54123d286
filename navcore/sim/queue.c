/* Turns at links. Two crossings clash if their ends are close together, so a ladder takes one agent and a
 * wide link several abreast. */
#include "base/sort.h"
#include "sim/world.h"

/* In its radii: how far short of a link it waits, which leaves room to step off that. */
#define STANDOFF 3.2
/* In metres: this near, it is at the link. */
#define AT_LINK 0.05

enum {
    SHIFT_TICKS = 6, /* between looks for a free part of a wide link */
    MAX_SHIFTS = 6,  /* each way */

    FORFEIT_TICKS = 3 * NAV_TICKS_PER_SECOND,
};

static void join(const NavSim *sim, NavWalker *walker, NavPassagePhase phase)
{
    walker->passage.phase = phase;
    walker->passage.ticket = sim->tick;
    walker->passage.ticks = 0;
}

static void note_link(NavWalker *walker, const NavPathLink *link)
{
    walker->state.link = link->link;
    walker->state.link_from = walker->course.corners.items[link->corner];
    walker->state.link_to = walker->course.corners.items[link->corner + 1];
}

static bool are_close(const NavAgentState *one, NavVec3 place, const NavAgentState *other,
                      NavVec3 other_place)
{
    return nav_plan_gap(place, other_place) < one->radius + other->radius &&
           nav_share_storey(place.y, one->height, other_place.y, other->height);
}

static bool needs_release(const NavWalker *walker)
{
    return !walker->settings.auto_traverse && !walker->passage.is_released;
}

double nav_walker_standoff(const NavWalker *walker)
{
    if (needs_release(walker))
        return walker->passage.phase == NAV_PASSAGE_HELD ? INFINITY : 0;
    return walker->passage.phase == NAV_PASSAGE_QUEUED ? STANDOFF * walker->state.radius : -1;
}

static bool is_before_link(const NavWalker *walker)
{
    return walker->passage.phase >= NAV_PASSAGE_HELD && walker->passage.phase <= NAV_PASSAGE_GRANTED;
}

void nav_walker_review_passage(NavWalker *walker)
{
    const NavPathLink *link = nav_walker_next_link(walker);
    if (!is_before_link(walker))
        return;
    const NavAgentState *state = &walker->state;
    NavVec3 from = link ? walker->course.corners.items[link->corner] : state->link_to;
    if (!link || link->link.id != state->link.id ||
        nav_gap(from, state->link_from) >= nav_gap(from, state->link_to)) {
        walker->passage = (NavPassage){0};
        return;
    }
    if (walker->passage.phase == NAV_PASSAGE_GRANTED && nav_gap(from, state->link_from) > AT_LINK)
        walker->passage.phase = NAV_PASSAGE_QUEUED;
    note_link(walker, link);
}

static bool is_behind_queue(const NavSim *sim, const NavWalker *walker, const NavPathLink *link,
                            const NavNeighbours *neighbours)
{
    for (uint32_t i = 0; i < neighbours->count && neighbours->gaps[i] < 2 * walker->state.radius; i++) {
        const NavWalker *other = &sim->walkers.items[neighbours->bodies[i]->walker];
        if (other->passage.is_waiting && other->state.link.id == link->link.id)
            return true;
    }
    return false;
}

/* It would have to get past one who waits nearer to the link, so the two change places in the queue. */
static void keep_order(NavSim *sim, NavWalker *walker, const NavNeighbours *neighbours, double run)
{
    NavPassage *own = &walker->passage;
    if (own->phase != NAV_PASSAGE_QUEUED &&
        (own->phase != NAV_PASSAGE_GRANTED || walker->manners.hindered_ticks == 0))
        return;
    for (uint32_t i = 0; i < neighbours->count && neighbours->gaps[i] < 3 * walker->state.radius; i++) {
        NavWalker *other = &sim->walkers.items[neighbours->bodies[i]->walker];
        const NavPathLink *link =
            other->passage.phase == NAV_PASSAGE_QUEUED ? nav_walker_next_link(other) : NULL;
        if (!link || (own->phase == NAV_PASSAGE_QUEUED && own->ticket >= other->passage.ticket) ||
            !are_close(&walker->state, walker->state.link_from, &other->state, other->state.link_from) ||
            nav_walker_run_to_link(other, link) > run - walker->state.radius)
            continue;
        uint64_t early = own->ticket < other->passage.ticket ? own->ticket : other->passage.ticket;
        own->ticket += other->passage.ticket - early + (own->ticket == other->passage.ticket);
        own->phase = NAV_PASSAGE_QUEUED;
        other->passage.ticket = early;
    }
}

static void step_off(NavWalker *walker)
{
    const NavAgentState *state = &walker->state;
    if (!nav_walker_is_under_way(walker) || ++walker->passage.ticks > FORFEIT_TICKS ||
        nav_plan_gap(state->position, state->link_to) > 2 * state->radius)
        walker->passage = (NavPassage){0};
}

void nav_walker_approach_link(NavSim *sim, NavWalker *walker, const NavNeighbours *neighbours)
{
    NavPassage *passage = &walker->passage;
    const NavPathLink *link = nav_walker_is_under_way(walker) ? nav_walker_next_link(walker) : NULL;
    if (passage->phase == NAV_PASSAGE_LEAVING)
        step_off(walker);
    if (!link) {
        if (is_before_link(walker))
            *passage = (NavPassage){0};
        return;
    }
    double run = nav_walker_run_to_link(walker, link), speed = nav_norm(nav_flat(walker->state.velocity));
    double braking = speed * speed / nav_max(2 * NAV_BRAKING_SHARE * walker->settings.acceleration, 1e-9);
    double near = (STANDOFF + 0.5) * walker->state.radius + braking + speed * NAV_TICK;
    bool can_join =
        passage->phase == NAV_PASSAGE_NONE || (passage->phase == NAV_PASSAGE_LEAVING && run < near);
    if (can_join && needs_release(walker)) {
        if (run <= AT_LINK ||
            (walker->manners.hindered_ticks > 0 && is_behind_queue(sim, walker, link, neighbours)))
            join(sim, walker, NAV_PASSAGE_HELD);
    } else if (can_join ? run < near || is_behind_queue(sim, walker, link, neighbours)
                        : passage->phase == NAV_PASSAGE_HELD && !needs_release(walker)) {
        join(sim, walker, NAV_PASSAGE_QUEUED);
    } else if (passage->phase == NAV_PASSAGE_GRANTED && walker->manners.stalled_ticks > 0 &&
               walker->manners.stalled_ticks % FORFEIT_TICKS == 0 && walker->manners.hindered_ticks > 0) {
        join(sim, walker, NAV_PASSAGE_QUEUED);
    }
    if (is_before_link(walker))
        note_link(walker, link);
    keep_order(sim, walker, neighbours, run);
    passage->is_waiting |= passage->phase == NAV_PASSAGE_HELD;
}

static bool clashes(const NavWalker *walker, NavVec3 from, NavVec3 to, const NavWalker *other)
{
    const NavAgentState *own = &walker->state, *theirs = &other->state;
    bool is_ladder = own->link.motion == NAV_MOTION_CLIMB || theirs->link.motion == NAV_MOTION_CLIMB;
    bool is_same_way =
        are_close(own, from, theirs, theirs->link_from) || are_close(own, to, theirs, theirs->link_to);
    if (is_same_way &&
        (other->passage.phase < NAV_PASSAGE_CROSSING || (is_ladder && nav_walker_is_on_link(other))))
        return true;
    /* One that has landed at the start of this link has no more need of the room at its own start. */
    return are_close(own, from, theirs, theirs->link_to) ||
           (other->passage.phase != NAV_PASSAGE_LEAVING && are_close(own, to, theirs, theirs->link_from) &&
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
        !nav_terrain_nearest(terrain, to, AT_LINK).polygon)
        return false;
    NavCourse *course = &walker->course;
    course->corners.items[link->corner] = from;
    course->corners.items[link->corner + 1] = to;
    course->next = link->corner;
    nav_course_measure(walker);
    note_link(walker, link);
    nav_walker_note_new_way(walker,
                            nav_gap(walker->state.position, from) + course->bends.items[link->corner].rest);
    return true;
}

static bool shift_along(const NavSim *sim, size_t ahead, NavWalker *walker, const NavLinkSpan *span)
{
    const NavVec3 *near = nav_walker_next_link(walker)->is_reversed ? span->end : span->start;
    double width = nav_plan_gap(near[0], near[1]), radius = walker->state.radius;
    if (width < radius)
        return false;
    NavVec2 nearest =
        nav_nearest_on_segment(nav_flat(walker->state.position), nav_flat(near[0]), nav_flat(near[1]));
    double middle = nav_norm(nav_minus(nearest, nav_flat(near[0]))) / width;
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
    for (uint32_t i = 0; i < sim->walkers.count; i++) {
        NavWalker *walker = &sim->walkers.items[i];
        NavPassage *passage = &walker->passage;
        if (is_before_link(walker) && (!nav_walker_is_under_way(walker) || !nav_walker_next_link(walker)))
            *passage = (NavPassage){0};
        double order = passage->phase == NAV_PASSAGE_QUEUED ? (double)passage->ticket : -1;
        if (passage->phase >= NAV_PASSAGE_QUEUED &&
            !nav_push(&sim->pool, &sim->at_links, (NavSortKey){order, i}))
            return false;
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
