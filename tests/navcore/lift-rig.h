/* A scene with a lift, and a simulation that checks at every tick what must always hold on one. Points are
 * in the scene's space. */
#ifndef TESTS_NAVCORE_LIFT_RIG_H
#define TESTS_NAVCORE_LIFT_RIG_H

#include "play.h"

enum {
    LIFT_ID = 77,
    SHAFT_ID = 9999,
};

typedef struct Rig {
    Scene *scene;
    NavLift lift;
    NavVec3 stops[NAV_MAX_LIFT_STOPS];
    NavSim *sim;
    uint64_t agents;      /* so far; their ids count from 1 */
    uint32_t most_riders; /* at once */
} Rig;

/* The platform is 3 m square, and lies beside x = 0 once it has the stop (1.5, y, 0). */
Rig *rig_new(Scene *scene);
void rig_free(Rig *rig);
void rig_add_stop(Rig *rig, NavVec3 top);
/* Storeys 4 m apart, each with a stop, and with a floor toward -X or, if its bit is set, +X. */
void rig_add_storeys(Rig *rig, int count, unsigned eastern);
/* Into the scene's mesh and query, and into the simulation if there is one. */
void rig_bake(Rig *rig);
void rig_start(Rig *rig);

NavAgent rig_walker(const Rig *rig, NavVec3 from, NavVec3 to);
uint64_t rig_add(Rig *rig, NavAgent agent);
NavVec3 rig_position(const Rig *rig, uint64_t id);
void rig_tick(Rig *rig);
/* Until the platform is moving with so many on it. */
void rig_run_until_riding(Rig *rig, uint32_t riders);
/* Until all who live have arrived. Gives the simulation's seconds. */
double rig_run_to_rest(Rig *rig, double most_seconds);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rig, rig_free)

#endif
