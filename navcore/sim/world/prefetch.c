/* The agents of a large crowd, and their polygons, lie outside the cache. A processor can wait for only so
 * many cache lines at once, so those of the next few agents are fetched a few at a time during each step. */
#include "sim/world/agent-types.h"

enum {
    CACHE_LINE = 64,
    BATCH = 16,
    AHEAD = 4, /* in bodies; the three between fetch the polygon, its edges and its vertices */
};

/* A macro, since a function could be dropped for having no effect. */
#define PREFETCH_RANGE(first, end)                                                                           \
    for (const char *line = (const char *)(first); line < (const char *)(end); line += CACHE_LINE)           \
    nav_prefetch(line)

static const NavSimAgent *agent_of(const NavSim *sim, const NavBody *body)
{
    return &sim->agents.items[body->agent];
}

/* NULL if its step is unlikely to look beyond the triangle that it knows. */
static inline const NavPolygon *ground_of(const NavSim *sim, const NavBody *body, const NavTile **tile)
{
    const NavSimAgent *agent = agent_of(sim, body);
    bool will_avoid = nav_agent_is_due(agent, sim->tick, NAV_AVOIDANCE_TICKS) &&
                      !nav_vec2_is_zero(agent->avoidance.correction);
    if (!(will_avoid || agent->path.touches_border) || !agent->ground.polygon || nav_agent_is_on_link(agent))
        return NULL;
    const NavMesh *mesh = nav_sim_walkable(sim, agent).mesh;
    if (!mesh)
        return NULL;
    *tile = nav_tile_of(mesh, agent->ground.polygon);
    return &(*tile)->polygons[(uint32_t)agent->ground.polygon];
}

void nav_sim_prefetch(const NavSim *sim, const NavBody *acting, NavStepPoint point)
{
    _Static_assert(AHEAD + 2 * BATCH <= NAV_PREFETCHED_BODIES, "it would read another thread's agents");
    if (!acting->may_prefetch)
        return;
    size_t place = (size_t)(acting - sim->crowd.bodies.items);
    /* Most steps read neither an agent's link nor its costs. */
    const NavSimAgent *later = agent_of(sim, acting + AHEAD);
    const NavTile *tile = NULL;
    const NavPolygon *polygon = NULL;
    switch (point) {
    case NAV_STEP_BEGUN:
        /* A TLB miss stalls even a prefetch, but several can overlap, so pages are touched in batches. */
        for (int i = 0; place % BATCH == 0 && i < BATCH; i++) {
            nav_prefetch(&agent_of(sim, acting + AHEAD + BATCH + i)->state);
            nav_prefetch(&agent_of(sim, acting + AHEAD + BATCH + i)->settings.behavior);
        }
        PREFETCH_RANGE(&later->state, &later->state.link.start);
        PREFETCH_RANGE(&later->state.locomotion, &later->ground.triangle[2]);
        break;
    case NAV_STEP_STEERED:
        PREFETCH_RANGE(&later->ground.triangle[2], &later->path.leg.turn);
        polygon = ground_of(sim, acting + 1, &tile);
        for (uint32_t i = 0; polygon && i < polygon->edge_count; i++)
            nav_prefetch(&tile->data.vertices.items[tile->edges[polygon->first_edge + i].vertex]);
        break;
    case NAV_STEP_CHOSEN:
        PREFETCH_RANGE(&later->path.leg.turn, &later->traversal);
        polygon = ground_of(sim, acting + 2, &tile);
        if (polygon)
            PREFETCH_RANGE(&tile->edges[polygon->first_edge],
                           &tile->edges[polygon->first_edge + polygon->edge_count]);
        break;
    case NAV_STEP_MOVED:
        PREFETCH_RANGE(&later->traversal, &later->settings.costs[4]);
        break;
    case NAV_STEP_ENDED:
        PREFETCH_RANGE(&later->settings.idle_speed, &later->settings.attack_range);
        nav_prefetch(&later->settings.walks_forward);
        nav_prefetch(&sim->crowd.unsorted.items[acting[1].agent].at);
        nav_prefetch(&sim->crowd.unsorted.items[acting[1].agent].agent);
        nav_prefetch(ground_of(sim, acting + 3, &tile));
        break;
    }
}
