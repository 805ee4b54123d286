/* An agent's place in the queue for a link. */
#include "sim/world.h"

/* In its radii: how far short of a link it waits, which leaves room to step off that. */
#define STANDOFF 3.2
/* In metres: this near, it is at the link. */
#define AT_LINK 0.05
/* Of its speed: any slower, it is getting nowhere. */
#define WEDGED_SHARE 0.05

enum {
    FORFEIT_TICKS = 3 * NAV_TICKS_PER_SECOND,
};

static void join(const NavSim *sim, NavWalker *walker, NavPassagePhase phase)
{
    walker->passage.phase = phase;
    walker->passage.ticket = sim->tick;
    walker->passage.ticks = 0;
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

void nav_walker_review_passage(NavWalker *walker)
{
    const NavPathLink *link = nav_walker_next_link(walker);
    if (!nav_walker_is_before_link(walker))
        return;
    const NavAgentState *state = &walker->state;
    NavVec3 from = link ? walker->course.corners.items[link->corner] : state->link_to;
    if (!link || link->link.id != state->link.id ||
        nav_distance(from, state->link_from) >= nav_distance(from, state->link_to)) {
        walker->passage = (NavPassage){0};
        return;
    }
    if (walker->passage.phase == NAV_PASSAGE_GRANTED && nav_distance(from, state->link_from) > AT_LINK)
        walker->passage.phase = NAV_PASSAGE_QUEUED;
    nav_walker_note_link(walker, link);
}

static bool is_behind_queue(const NavSim *sim, const NavWalker *walker, const NavPathLink *link,
                            const NavNeighbours *neighbours)
{
    for (uint32_t i = 0; i < neighbours->count && neighbours->gaps[i] < 2 * walker->state.radius; i++) {
        const NavWalker *other = &sim->walkers.items[neighbours->bodies[i]->walker];
        const NavPathLink *theirs = other->passage.is_waiting ? nav_walker_next_link(other) : NULL;
        if (theirs && theirs->link.id == link->link.id &&
            nav_walker_run_to_link(other, theirs) < nav_walker_run_to_link(walker, link))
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
            !nav_places_clash(&walker->state, walker->state.link_from, &other->state,
                              other->state.link_from) ||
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
        nav_plan_distance(state->position, state->link_to) > 2 * state->radius)
        walker->passage = (NavPassage){0};
}

/* It has been told to go on, or has had its turn for long and cannot get to the link. */
static bool must_queue_again(const NavWalker *walker)
{
    const NavManners *manners = &walker->manners;
    if (walker->passage.phase == NAV_PASSAGE_HELD)
        return !needs_release(walker);
    return walker->passage.phase == NAV_PASSAGE_GRANTED && manners->hindered_ticks > 0 &&
           manners->stalled_ticks > 0 && manners->stalled_ticks % FORFEIT_TICKS == 0;
}

void nav_walker_approach_link(NavSim *sim, NavWalker *walker, const NavNeighbours *neighbours)
{
    NavPassage *passage = &walker->passage;
    const NavPathLink *link = nav_walker_is_under_way(walker) ? nav_walker_next_link(walker) : NULL;
    if (passage->phase == NAV_PASSAGE_LEAVING)
        step_off(walker);
    if (!link) {
        if (nav_walker_is_before_link(walker))
            *passage = (NavPassage){0};
        return;
    }
    double run = nav_walker_run_to_link(walker, link),
           speed = nav_vec2_length(nav_to_plan(walker->state.velocity));
    double braking = speed * speed / nav_max(2 * NAV_BRAKING_SHARE * walker->settings.acceleration, 1e-9);
    double near = (STANDOFF + 0.5) * walker->state.radius + braking + speed * NAV_TICK;
    /* Those who wait press nobody, so a queue's tail can wedge in a doorway while the rest move up. */
    if (passage->phase == NAV_PASSAGE_QUEUED && run > 2 * near &&
        speed < WEDGED_SHARE * walker->settings.speed && !is_behind_queue(sim, walker, link, neighbours))
        *passage = (NavPassage){0};
    bool can_join =
        passage->phase == NAV_PASSAGE_NONE || (passage->phase == NAV_PASSAGE_LEAVING && run < near);
    if (can_join && needs_release(walker)) {
        if (run <= AT_LINK ||
            (walker->manners.hindered_ticks > 0 && is_behind_queue(sim, walker, link, neighbours)))
            join(sim, walker, NAV_PASSAGE_HELD);
    } else if (can_join ? run < near || is_behind_queue(sim, walker, link, neighbours)
                        : must_queue_again(walker)) {
        join(sim, walker, NAV_PASSAGE_QUEUED);
    }
    if (nav_walker_is_before_link(walker))
        nav_walker_note_link(walker, link);
    keep_order(sim, walker, neighbours, run);
    passage->is_waiting |= passage->phase == NAV_PASSAGE_HELD;
}
