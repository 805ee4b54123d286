/* One tick. */
#include "sim/world.h"

NavStatus nav_sim_calculate_path(NavSim *sim, uint64_t id, NavVec3 destination, NavPath *path,
                                 NavError *error)
{
    (void)sim, (void)id, (void)destination, (void)path;
    return nav_fail(error, NAV_ERROR_INVALID, "agents have no paths yet");
}

NavStatus nav_sim_step(NavSim *sim, NavError *error)
{
    nav_sim_move_props(sim);
    for (size_t i = 0; i < sim->types.count; i++) {
        NavStatus status = nav_sim_carve(sim, &sim->types.items[i], &sim->types.items[i].walked, error);
        if (status != NAV_OK)
            return status;
    }
    if (!nav_sim_emit(sim))
        return nav_fail_memory(error);
    for (size_t i = 0; i < sim->walkers.count; i++) {
        nav_walker_find_ground(sim, &sim->walkers.items[i]);
        nav_walker_think(sim, &sim->walkers.items[i]);
        nav_walker_pose(&sim->walkers.items[i]);
    }
    nav_sim_sweep_walkers(sim);
    sim->tick++;
    return NAV_OK;
}
