#include "sim/world/lifts.h"
#include "sim/world/agent-types.h"

#include <string.h>

bool nav_sim_reserve_lifts(NavSim *sim, const NavMesh *mesh)
{
    size_t count = mesh ? nav_mesh_lift_count(mesh) : 0;
    return count == 0 || nav_reserve_more(&sim->pool, &sim->lifts, count);
}

/* The same share of the same leg of another track. */
static double carry_run(const NavLift *old, const NavLift *new, double run)
{
    size_t stop = 0;
    while (stop + 1 < old->stop_count && nav_lift_run_to(old, stop + 1) <= run)
        stop++;
    double start = nav_lift_run_to(old, stop), length = nav_lift_run_to(old, stop + 1) - start;
    return nav_lerp(nav_lift_run_to(new, stop), nav_lift_run_to(new, stop + 1),
                    length > 0 ? (run - start) / length : 0);
}

static void take_lift(NavSimLift *own, const NavLift *lift)
{
    NavLift old = nav_sim_lift_track(own);
    own->state.is_moving |= own->state.stop >= lift->stop_count;
    if (own->state.stop >= lift->stop_count)
        own->state.stop = (uint32_t)lift->stop_count - 1;
    own->run =
        own->state.is_moving ? carry_run(&old, lift, own->run) : nav_lift_run_to(lift, own->state.stop);
    own->state.position = nav_lift_point(lift, own->run);
    own->lift = *lift;
    own->lift.stops = NULL;
    memcpy(own->stops, lift->stops, lift->stop_count * sizeof *lift->stops);
    own->reach = 1;
    own->is_found = true;
}

/* Meshes may be of different versions of a level for a while. The first that has a lift decides. */
void nav_sim_update_lifts(NavSim *sim)
{
    for (size_t i = 0; i < sim->lifts.count; i++)
        sim->lifts.items[i].is_found = false;
    for (size_t type = 0; type < sim->types.count; type++) {
        const NavMesh *mesh = sim->types.items[type].baked;
        for (size_t i = 0; mesh && i < nav_mesh_lift_count(mesh); i++) {
            const NavLift *lift = nav_mesh_lift(mesh, i);
            NavSimLift *own = nav_find(&sim->lifts, lift->id);
            own = own ? own : nav_insert(&sim->lifts, lift->id);
            if (!own->is_found)
                take_lift(own, lift);
            while (own->reach < own->lift.stop_count && own->reach < lift->stop_count &&
                   nav_lift_capacity(lift, mesh->settings.radius) > 0 &&
                   !nav_mesh_lift_is_blocked(mesh, i, own->reach, NULL))
                own->reach++;
        }
    }
    for (size_t i = sim->lifts.count; i-- > 0;)
        if (!sim->lifts.items[i].is_found)
            nav_erase(&sim->lifts, &sim->lifts.items[i]);
}

bool nav_sim_lift_is_on(const NavSim *sim, const NavSimLift *lift)
{
    return nav_sim_link_is_on(sim, &(NavLink){.id = lift->lift.id, .flags = lift->lift.flags});
}

const NavLiftState *nav_sim_lift(const NavSim *sim, uint64_t id)
{
    const NavSimLift *lift = nav_find(&sim->lifts, id);
    return lift ? &lift->state : NULL;
}

void nav_sim_call_lift(NavSim *sim, uint64_t id, uint32_t stop)
{
    NavSimLift *lift = nav_find(&sim->lifts, id);
    if (!lift || stop >= lift->reach || lift->calls >> stop & 1)
        return;
    lift->calls |= UINT64_C(1) << stop;
    lift->call_ticks[stop] = sim->tick;
}
