/* A simulation's life: making, copying and destroying it. */
#include "sim/agents.h"
#include "sim/jams/jams.h"
#include "sim/locomotion/path.h"
#include "sim/locomotion/plan.h"
#include "sim/world/agent-types.h"
#include "sim/world/copier.h"
#include "sim/world/doors.h"
#include "sim/world/lifts.h"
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
    nav_jam_destroy(sim->jam);
    nav_grid_graph_unref(sim->grid);
    nav_path_destroy(sim->found);
    nav_path_destroy(sim->to_corner);
    nav_path_destroy(sim->from_corner);
    nav_pool_clear(&sim->pool);
}

static NavCarving share_carving(const NavCarving *carving)
{
    return (NavCarving){.mesh = nav_mesh_ref(carving->mesh), .is_stale = carving->is_stale};
}

static void detach_world(NavCopier *copier, NavSim *sim)
{
    NAV_DETACH(copier, &sim->types);
    for (size_t i = 0; i < sim->types.count; i++) {
        NavAgentType *type = &sim->types.items[i];
        nav_mesh_ref(type->baked);
        type->carved = share_carving(&type->carved);
        type->detours = share_carving(&type->detours);
    }
    NAV_DETACH(copier, &sim->routes);
    for (size_t i = 0; i < sim->routes.count; i++) {
        NavSimRoute *route = &sim->routes.items[i];
        route->points = nav_duplicate(copier, route->points, route->count, sizeof *route->points);
        route->waits = nav_duplicate(copier, route->waits, route->count, sizeof *route->waits);
        route->facings = nav_duplicate(copier, route->facings, route->count, sizeof *route->facings);
    }
    NAV_DETACH(copier, &sim->switches);
    NAV_DETACH(copier, &sim->obstacles);
    NAV_DETACH(copier, &sim->spawns);
    NAV_DETACH(copier, &sim->lifts);
    nav_sim_detach_doors(copier, sim);
}

static void detach_agents(NavCopier *copier, NavSim *sim)
{
    NAV_DETACH(copier, &sim->agents);
    for (size_t i = 0; i < sim->agents.count && !copier->has_failed; i++)
        copier->has_failed = !nav_agent_path_detach(sim, &nav_sim_wake(sim, i)->path) ||
                             !nav_agent_plan_detach(sim, &nav_sim_wake(sim, i)->plan);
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
    made->replanning = made->near_links = made->link_ends = (NavIndexArray){0};
    memset(&made->sleep, 0, sizeof made->sleep);
    made->at_links = (NavSortKeyArray){0};
    made->crowd = (NavCrowd){0};
    NavCopier copier = {&made->pool, false};
    detach_world(&copier, made);
    detach_agents(&copier, made);
    made->jam = sim->jam ? nav_jam_copy(sim->jam) : NULL;
    if (copier.has_failed || (sim->jam && !made->jam)) {
        nav_sim_destroy(made);
        return nav_fail_memory(error);
    }
    *copy = made;
    return NAV_OK;
}

size_t nav_sim_copy_size(const NavSim *sim)
{
    size_t size = sizeof *sim + nav_bytes(sim->types) + nav_bytes(sim->switches) + nav_bytes(sim->routes) +
                  nav_bytes(sim->obstacles) + nav_bytes(sim->spawns) + nav_bytes(sim->lifts) +
                  nav_bytes(sim->agents) + nav_jam_size(sim->jam) + nav_sim_doors_size(sim);
    for (size_t i = 0; i < sim->routes.count; i++)
        size += sim->routes.items[i].count * (sizeof(NavVec3) + sizeof(double));
    for (size_t i = 0; i < sim->agents.count; i++)
        size += sim->agents.items[i].path.size + sim->agents.items[i].plan.size;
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
