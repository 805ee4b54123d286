/* A simulation's life: making, copying and destroying it. */
#include "sim/agents.h"
#include "sim/locomotion/path.h"
#include "sim/world/agent-types.h"
#include "sim/world/obstacles.h"

#include <string.h>

NavStatus nav_sim_create(uint64_t seed, const NavAllocator *allocator, NavSim **sim, NavError *error)
{
    *sim = nav_pool_create(allocator, sizeof **sim);
    if (!*sim)
        return nav_fail_memory(error);
    **sim = (NavSim){.pool = (*sim)->pool, .seed = seed, .filter = nav_filter_defaults()};
    return NAV_OK;
}

void nav_sim_destroy(NavSim *sim)
{
    if (!sim)
        return;
    for (size_t i = 0; i < sim->types.count; i++)
        nav_type_release(sim, &sim->types.items[i]);
    nav_grid_graph_unref(sim->grid);
    nav_path_destroy(sim->found);
    nav_path_destroy(sim->to_corner);
    nav_path_destroy(sim->from_corner);
    nav_pool_clear(&sim->pool);
}

typedef struct Copier {
    NavPool *pool;
    bool has_failed;
} Copier;

static void *duplicate(Copier *copier, const void *items, size_t count, size_t item_size)
{
    if (count == 0 || copier->has_failed)
        return NULL;
    void *copy = nav_pool_copy(copier->pool, items, count, item_size);
    copier->has_failed = !copy;
    return copy;
}

/* Gives an array that was copied by value items of its own, or none after a failure. */
#define DETACH(copier, array)                                                                                \
    ((array)->items = duplicate(copier, (array)->items, (array)->count, sizeof *(array)->items),             \
     (array)->capacity = (array)->count = (array)->items ? (array)->count : 0)

static NavCarving share_carving(const NavCarving *carving)
{
    return (NavCarving){.mesh = nav_mesh_ref(carving->mesh), .is_stale = carving->is_stale};
}

static void detach_world(Copier *copier, NavSim *sim)
{
    DETACH(copier, &sim->types);
    for (size_t i = 0; i < sim->types.count; i++) {
        NavAgentType *type = &sim->types.items[i];
        nav_mesh_ref(type->baked);
        type->carved = share_carving(&type->carved);
        type->detours = share_carving(&type->detours);
    }
    DETACH(copier, &sim->routes);
    for (size_t i = 0; i < sim->routes.count; i++) {
        NavSimRoute *route = &sim->routes.items[i];
        route->points = duplicate(copier, route->points, route->count, sizeof *route->points);
        route->waits = duplicate(copier, route->waits, route->count, sizeof *route->waits);
    }
    DETACH(copier, &sim->switches);
    DETACH(copier, &sim->obstacles);
    DETACH(copier, &sim->spawns);
}

static void detach_agents(Copier *copier, NavSim *sim)
{
    DETACH(copier, &sim->agents);
    for (size_t i = 0; i < sim->agents.count && !copier->has_failed; i++)
        copier->has_failed = !nav_agent_path_detach(sim, &nav_sim_wake(sim, i)->path);
}

NavStatus nav_sim_copy(const NavSim *sim, NavSim **copy, NavError *error)
{
    NavPool pool = {.allocator = sim->pool.allocator};
    NavSim *made = nav_pool_allocate(&pool, 1, sizeof *made);
    *copy = NULL;
    if (!made)
        return nav_fail_memory(error);
    *made = *sim;
    made->pool = pool;
    made->grid = nav_grid_graph_ref(sim->grid);
    made->found = made->to_corner = made->from_corner = NULL;
    made->path_memory = (NavSlabAllocator){0};
    made->replanning = made->near_links = (NavIndexArray){0};
    memset(&made->sleep, 0, sizeof made->sleep);
    made->at_links = (NavSortKeyArray){0};
    made->crowd = (NavCrowd){0};
    Copier copier = {&made->pool, false};
    detach_world(&copier, made);
    detach_agents(&copier, made);
    if (copier.has_failed) {
        nav_sim_destroy(made);
        return nav_fail_memory(error);
    }
    *copy = made;
    return NAV_OK;
}

size_t nav_sim_copy_size(const NavSim *sim)
{
    size_t size = sizeof *sim + nav_bytes(sim->types) + nav_bytes(sim->switches) + nav_bytes(sim->routes) +
                  nav_bytes(sim->obstacles) + nav_bytes(sim->spawns) + nav_bytes(sim->agents);
    for (size_t i = 0; i < sim->routes.count; i++)
        size += sim->routes.items[i].count * (sizeof(NavVec3) + sizeof(double));
    for (size_t i = 0; i < sim->agents.count; i++)
        size += sim->agents.items[i].path.size;
    return size;
}

uint64_t nav_sim_tick(const NavSim *sim)
{
    return sim->tick;
}

void nav_sim_set_sight(NavSim *sim, bool (*can_see)(void *user, NavVec3 from, NavVec3 to), void *user)
{
    sim->can_see = can_see;
    sim->sight_user = user;
}
