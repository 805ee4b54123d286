/* The baker's lifts. */
#ifndef NAVCORE_BAKE_LIFTS_H
#define NAVCORE_BAKE_LIFTS_H

#include "bake/baker.h"
#include "mesh/lifts.h"

typedef struct NavBakerLift {
    NavLift lift;
    uint64_t object;     /* the id of its shaft */
    double height, step; /* of the agent that the shaft was made for; 0 if it is out of date */
} NavBakerLift;

/* lifts.c */
/* Gives each lift its shaft, before the objects are sorted. */
NavStatus nav_baker_place_shafts(NavBaker *baker, const NavSettings *resolved, NavError *error);
/* For a new mesh that has its collider and no links yet. False when memory runs out. */
bool nav_baker_attach_lifts(const NavBaker *baker, NavMesh *mesh);

/* lift-shaft.c */
/* The ground that the platform would hit a body on lies in this, which is relative to the first stop. */
NavStatus nav_lift_make_shaft(const NavLift *lift, const NavSettings *agent, const NavAllocator *allocator,
                              NavGeometry **geometry, NavError *error);

/* lift-landings.c */
void nav_lift_survey_stop(const NavMesh *mesh, const NavLift *lift, size_t stop, NavLiftStop *found);

#endif
