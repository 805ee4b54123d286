/* Lifts and moving platforms. A platform is a level box that travels straight from each of its stops to the
 * next. A bake finds the landings beside each stop, joins every two by a one-way link of the kind
 * NAV_LINK_LIFT, and leaves out the ground on which the platform would hit a body.
 *
 * Such a link's `start` and `end` are the two stops, and its one span goes from landing to landing. Its
 * duration is the platform's way from the first stop to the rider, its wait, and the ride.
 *
 * A lift is named and switched as a manual link is, by its id: see nav_asset_find_link(),
 * nav_query_switch_link() and nav_sim_switch_link(). One that is switched off still delivers its riders. */
#ifndef NAVCORE_LIFT_H
#define NAVCORE_LIFT_H

#include "bake.h"
#include "sim.h"

NAV_BEGIN_DECLS

#define NAV_MAX_LIFT_ID ((UINT64_C(1) << 44) - 1)
#define NAV_MIN_LIFT_SPEED 0.01
#define NAV_MAX_LIFT_SPEED 1000
#define NAV_MAX_LIFT_WAIT 1000
#define NAV_MAX_LIFT_EXTENT 1000
/* In metres: the widest gap between a platform and a landing's floor. */
#define NAV_LIFT_GAP 0.5

enum {
    NAV_MAX_LIFT_STOPS = 64,
    NAV_MAX_LANDINGS = 8, /* at one stop */
};

/* Start from nav_lift_defaults(), and give it an id and at least one stop. */
typedef struct NavLift {
    size_t size;
    uint64_t id;          /* the caller's own: 1 to NAV_MAX_LIFT_ID, and no manual link's */
    const NavVec3 *stops; /* the middle of the platform's top at each. It starts at the first */
    size_t stop_count;
    NavVec3 extent; /* of the box, along its own axes: up to 1,000 m; default 3 by 0.2 by 3 */
    double yaw;     /* degrees about Y */
    double speed;   /* 0.01 to 1,000 m/s; default 2 */
    double wait;    /* at a stop, and after the last has stepped on: 0 to 1,000 s; default 1 */
    uint32_t area;  /* of its links. Avoiding it keeps an agent off the lift, but its cost does not count */
    uint32_t flags; /* NAV_LINK_OFF, or 0 */
} NavLift;

NAV_API void nav_lift_init(NavLift *lift, size_t size);

static inline NavLift nav_lift_defaults(void)
{
    NavLift lift;
    nav_lift_init(&lift, sizeof lift);
    return lift;
}

/* NAV_ERROR_INVALID, with a message that starts with the field's name, if a value is out of its range. */
NAV_API NavStatus nav_lift_check(const NavLift *lift, NavError *error);
/* How many agents of a radius the platform takes: they stand in rows, of at most 8 by 8. */
NAV_API uint32_t nav_lift_capacity(const NavLift *lift, double radius);
/* How far the platform travels from the first stop to another, and where it is after any such run. */
NAV_API double nav_lift_run_to(const NavLift *lift, size_t stop);
NAV_API NavVec3 nav_lift_point(const NavLift *lift, double run);

/* Adds a lift, or replaces the one with its id. The space that the platform sweeps becomes a volume of the
 * area Not Walkable, with `object` as its id among the baker's objects. On failure the baker is unchanged. */
NAV_API NavStatus nav_baker_set_lift(NavBaker *baker, const NavLift *lift, uint64_t object, NavError *error);
NAV_API void nav_baker_remove_lift(NavBaker *baker, uint64_t id);

/* A mesh has every lift that it was baked with, in order of id. */
NAV_API size_t nav_mesh_lift_count(const NavMesh *mesh);
NAV_API const NavLift *nav_mesh_lift(const NavMesh *mesh, size_t lift);
NAV_API size_t nav_mesh_find_lift(const NavMesh *mesh, uint64_t id); /* its index, or SIZE_MAX */

/* The points of the mesh at which agents step on and off at a stop: one for each stretch of the platform's
 * sides that has ground within NAV_LIFT_GAP and a step, with room for a body between. */
NAV_API const NavVec3 *nav_mesh_lift_landings(const NavMesh *mesh, size_t lift, size_t stop, size_t *count);
/* Whether a rider would hit the level between a stop and the one before it. No link leads past it. `object`,
 * which may be NULL, gets the baker's id for what is in the way, or 0 on a mesh from an asset. */
NAV_API bool nav_mesh_lift_is_blocked(const NavMesh *mesh, size_t lift, size_t stop, uint64_t *object);

/* What a link of the kind NAV_LINK_LIFT stands for. All is 0 for any other. */
typedef struct NavRide {
    uint64_t lift;
    uint32_t from, to; /* stops; they are the same for a walk across the platform */
} NavRide;

NAV_API NavRide nav_link_ride(const NavLink *link);

/* A lift at the end of the last tick. The simulation owns it, and later versions may add fields. */
typedef struct NavLiftState {
    uint64_t id;
    NavVec3 position, velocity; /* of the middle of the platform's top */
    uint32_t stop;              /* that it stands at, or travels to */
    uint32_t is_moving;
    uint32_t riders, waiting; /* agents on it, and in the queues at its landings */
} NavLiftState;

/* A simulation has the lifts of its meshes. NULL if none of those has this one. */
NAV_API const NavLiftState *nav_sim_lift(const NavSim *sim, uint64_t id);
/* Has the platform come to a stop in its turn, as for a player. A call to a lift that is off is dropped. */
NAV_API void nav_sim_call_lift(NavSim *sim, uint64_t id, uint32_t stop);

NAV_END_DECLS

#endif
