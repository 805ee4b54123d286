/* A simulation on a scene, which checks at every tick what must always hold. Points are in the scene's space.
 */
#ifndef TESTS_NAVCORE_PLAY_H
#define TESTS_NAVCORE_PLAY_H

#include "scene.h"

typedef struct Play {
    Scene *scene;
    NavSim *sim;
    NavQuery *query;
    GArray *agents; /* NavAgent, whose ids count from 1 */
    double closest; /* that two agents on the ground have come, as a share of the sum of their radii */
    double seconds;
    int rested_ticks;
} Play;

/* Bakes the scene. */
Play *play_new(Scene *scene);
void play_free(Play *play);

NavAgent play_stander(const Play *play, NavVec3 at);
NavAgent play_walker(const Play *play, NavVec3 from, NavVec3 to);
uint64_t play_add(Play *play, NavAgent agent);
void play_set_route(Play *play, uint64_t id, NavRouteMode mode, const NavVec3 *points, const double *waits,
                    size_t count);
NavObstacle play_box(const Play *play, NavVec3 low, NavVec3 high);

const NavAgentState *play_state(const Play *play, uint64_t id);
NavVec3 play_position(const Play *play, uint64_t id);
double play_speed(const Play *play, uint64_t id);
/* By all the agents together. */
double play_travelled(const Play *play);
/* Degrees between the way that it faces and the way to a point. */
double play_facing_error(const Play *play, uint64_t id, NavVec3 point);

void play_tick(Play *play);
void play_for(Play *play, double seconds);
/* Runs a tick. False once all have rested at their goals for a second. Fails after `most_seconds`. */
bool play_goes_on(Play *play, double most_seconds);
void play_to_rest(Play *play, double most_seconds);
void play_assert_arrived(const Play *play, double within);

/* Ground for x < 0, and a block of that height for x > 0. */
void scene_add_ledge(Scene *scene, double height);
/* Two rooms of 10 m, with a doorway at the origin. */
void scene_add_rooms(Scene *scene, double door);
void scene_add_yard(Scene *scene, double half);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(NavSim, nav_sim_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Play, play_free)

#endif
