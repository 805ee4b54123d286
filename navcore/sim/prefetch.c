/* The agents of a large crowd, and their ground, lie outside the cache. A processor can only wait for so many
 * lines at once, so those of the next few agents are asked for bit by bit during each step. */
#include "sim/world.h"

enum {
    CACHE_LINE = 64,
    BATCH = 16,
    AHEAD = 4, /* in bodies: each of the three between is a stage in finding the ground */
};

#ifdef __GNUC__
#define PREFETCH(address) __builtin_prefetch(address)
#else
#define PREFETCH(address) (void)(address)
#endif

/* A macro, since a function could be dropped for having no effect. */
#define PREFETCH_RANGE(first, end)                                                                           \
    for (const char *line = (const char *)(first); line < (const char *)(end); line += CACHE_LINE)           \
    PREFETCH(line)

static const NavWalker *walker_of(const NavSim *sim, const NavBody *body)
{
    return &sim->walkers.items[body->walker];
}

/* NULL if its step is unlikely to look beyond the triangle that it knows. */
static const NavPolygon *ground_of(const NavSim *sim, const NavBody *body, const NavTile **tile)
{
    const NavWalker *walker = walker_of(sim, body);
    bool will_swerve =
        nav_walker_is_due(walker, sim->tick, NAV_LOOK_TICKS) && !nav_vec2_is_zero(walker->manners.swerve);
    if (!(will_swerve || walker->course.hugs) || !walker->foothold.polygon || nav_walker_is_on_link(walker))
        return NULL;
    *tile = nav_tile_of(nav_sim_terrain(sim, walker).mesh, walker->foothold.polygon);
    return &(*tile)->polygons[(uint32_t)walker->foothold.polygon];
}

void nav_sim_prefetch(const NavSim *sim, const NavBody *acting, NavStepPoint point)
{
    size_t place = (size_t)(acting - sim->crowd.bodies.items);
    if (sim->crowd.bodies.count - place <= AHEAD + 2 * BATCH)
        return;
    /* Most steps read neither an agent's link nor its costs. */
    const NavWalker *later = walker_of(sim, acting + AHEAD);
    const NavTile *tile = NULL;
    const NavPolygon *polygon = NULL;
    switch (point) {
    case NAV_STEP_BEGUN:
        /* Looking up a page stalls even a prefetch, and several can be looked up in the time of one. */
        for (int i = 0; place % BATCH == 0 && i < BATCH; i++) {
            PREFETCH(&walker_of(sim, acting + AHEAD + BATCH + i)->state);
            PREFETCH(&walker_of(sim, acting + AHEAD + BATCH + i)->settings.behavior);
        }
        PREFETCH_RANGE(&later->state, &later->state.link.start);
        PREFETCH_RANGE(&later->state.locomotion, &later->foothold.triangle[2]);
        break;
    case NAV_STEP_WISHED:
        PREFETCH_RANGE(&later->foothold.triangle[2], &later->course.leg.bend);
        polygon = ground_of(sim, acting + 1, &tile);
        for (uint32_t i = 0; polygon && i < polygon->edge_count; i++)
            PREFETCH(&tile->draft.vertices.items[tile->edges[polygon->first_edge + i].vertex]);
        break;
    case NAV_STEP_CHOSEN:
        PREFETCH_RANGE(&later->course.leg.bend, &later->passage);
        polygon = ground_of(sim, acting + 2, &tile);
        if (polygon)
            PREFETCH_RANGE(&tile->edges[polygon->first_edge],
                           &tile->edges[polygon->first_edge + polygon->edge_count]);
        break;
    case NAV_STEP_TRODDEN:
        PREFETCH_RANGE(&later->passage, &later->settings.costs[4]);
        break;
    case NAV_STEP_ENDED:
        PREFETCH_RANGE(&later->settings.idle_speed, &later->settings.attack_range);
        PREFETCH(&sim->crowd.unsorted.items[acting[1].walker].at);
        PREFETCH(&sim->crowd.unsorted.items[acting[1].walker].walker);
        PREFETCH(ground_of(sim, acting + 3, &tile));
        break;
    }
}
