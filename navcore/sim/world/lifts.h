/* The lifts of a simulation, which are those of its meshes. Who rides or waits is known only to the agents,
 * so one that dies or is taken away leaves nothing behind. */
#ifndef NAVCORE_SIM_WORLD_LIFTS_H
#define NAVCORE_SIM_WORLD_LIFTS_H

#include "mesh/lifts.h"
#include "sim/world/world.h"

typedef struct NavSimLift {
    NavLiftState state;
    NavLift lift; /* its `stops` is NULL: see nav_sim_lift_track() */
    NavVec3 stops[NAV_MAX_LIFT_STOPS];
    uint32_t reach; /* how many stops come before any blockage */
    bool is_found;  /* in a mesh, while the list is brought up to date */

    double run;        /* along its track */
    int32_t direction; /* of those who ride or board: 1 toward later stops, -1, or 0 */
    double radius;     /* that its places are for */
    uint32_t dwell;    /* the ticks until it may leave */
    uint32_t boarded;  /* since it came to this stop */
    bool is_closed;    /* it takes nobody more here */
    uint32_t detours;  /* the trips that it has begun while somebody else had waited longer */
    bool is_detour;    /* the one that it is beginning is such */
    uint64_t calls;    /* from the game: a bit for each stop */
    uint64_t call_ticks[NAV_MAX_LIFT_STOPS];
    uint32_t first_user; /* while the lifts run: an agent whose link is one of its rides */
} NavSimLift;

/* Makes room for the lifts of a mesh, which may be NULL. */
bool nav_sim_reserve_lifts(NavSim *sim, const NavMesh *mesh);
/* After a mesh has changed. A lift that stays keeps its place between its stops. */
void nav_sim_update_lifts(NavSim *sim);
bool nav_sim_lift_is_on(const NavSim *sim, const NavSimLift *lift);

/* The array of lifts moves, so none holds a pointer into itself. */
static inline NavLift nav_sim_lift_track(const NavSimLift *lift)
{
    NavLift track = lift->lift;
    track.stops = lift->stops;
    return track;
}

static inline NavSimLift *nav_agent_lift(const NavSim *sim, const NavSimAgent *agent)
{
    return nav_find(&sim->lifts, nav_link_ride(&agent->state.link).lift);
}

#endif
