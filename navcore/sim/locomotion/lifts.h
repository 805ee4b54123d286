/* Taking a lift. An agent queues as for any link, and the lift grants its platform to one at a time. From
 * stepping on to stepping off it is crossing the link, in the stages of NavRideStage. */
#ifndef NAVCORE_SIM_LOCOMOTION_LIFTS_H
#define NAVCORE_SIM_LOCOMOTION_LIFTS_H

#include "sim/world/lifts.h"

/* A bit for each place on a platform. */
typedef uint64_t NavPlaces;

typedef struct NavPassenger {
    uint8_t place, exit; /* the second is the place beside its landing */
    uint8_t turn;        /* those with a lower one get off at an earlier stop */
} NavPassenger;

/* Who stands where on a platform. */
typedef struct NavLoad {
    NavDeck deck;
    NavPassenger passengers[NAV_DECK_SIDE * NAV_DECK_SIDE];
    uint32_t count;
    NavPlaces taken;
} NavLoad;

/* lift-places.c */
uint8_t nav_deck_nearest_place(const NavDeck *deck, NavVec2 at);
void nav_load_add(NavLoad *load, NavPassenger passenger);
/* Whether the way from one place to another is free, whoever is on the first. */
bool nav_load_has_way(const NavLoad *load, uint8_t from, uint8_t to);
/* The farthest place on that way that can be walked to straight. */
uint8_t nav_load_next_place(const NavLoad *load, uint8_t from, uint8_t to);
/* Fills in the place of one who comes in by `entry`, so that all can still get off in their turns. False if
 * there is none. */
bool nav_load_find_place(const NavLoad *load, uint8_t entry, NavPassenger *passenger);

/* lift-riding.c */
/* Starts to step on, if the lift has let it in this tick. */
bool nav_agent_board(const NavSim *sim, NavSimAgent *agent);
/* Moves a rider. True once it is on its landing. */
bool nav_agent_ride(NavSim *sim, NavSimAgent *agent, const NavBody *body);
/* Those on a lift who are alive. */
NavLoad nav_lift_load(const NavSim *sim, const NavSimLift *lift);
/* Without its place. */
NavPassenger nav_passenger_of(const NavSimLift *lift, const NavDeck *deck, const NavSimAgent *agent);

#endif
