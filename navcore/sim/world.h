/* A simulation's state. What a copy leaves out, it can make again with the same result. */
#ifndef NAVCORE_SIM_WORLD_H
#define NAVCORE_SIM_WORLD_H

#include "base/error.h"
#include "carve/stationary.h"
#include "sim/avoid.h"
#include "sim/stock.h"

#include <navcore/carve.h>

/* A mesh with some of the obstacles cut out of it. */
typedef struct NavCarving {
    NavMesh *mesh;
    bool is_stale;
    NavCarver *carver;       /* not copied */
    NAV_ARRAY(uint64_t) ids; /* of the obstacles that the carver has */
    NavQuery *query;         /* not copied */
} NavCarving;

typedef struct NavAgentType {
    double radius, height;
    NavMesh *baked;
    NavCarving walked;
    NavCarving detours; /* also without the obstacles that stand still and do not carve */
    uint64_t version;   /* rises whenever agents must find their ground again */
} NavAgentType;

typedef struct NavSimRoute {
    uint64_t id;
    NavVec3 *points;
    double *waits;
    uint32_t count, mode;
} NavSimRoute;

enum {
    NAV_PROP_CORNERS = 24
};

/* An obstacle. */
typedef struct NavProp {
    uint64_t id, route;
    double speed;
    NavObstacle given, now;
    NavStationaryTimer stationary;
    NavTour tour;
    bool has_begun;
    NavVec2 velocity;
    NavSolid solid;
    NavBounds box;
    NavVec2 outline[NAV_PROP_CORNERS];
    uint32_t corner_count;
} NavProp;

typedef struct NavSpawn {
    uint64_t id;
    NavAgent agent;
    uint32_t interval_ticks, wait_ticks;
    uint32_t most_alive, total, emitted;
} NavSpawn;

typedef struct NavLinkSwitch {
    uint64_t id;
    bool is_on;
} NavLinkSwitch;

/* The arrays of things with ids are in order of id. */
struct NavSim {
    NavPool pool;
    uint64_t seed, tick, spawned;
    NAV_ARRAY(NavAgentType) types;
    NavGridGraph *grid;
    bool grid_ignores_obstacles;
    NavFilter filter;
    bool (*can_see)(void *user, NavVec3 from, NavVec3 to);
    void *sight_user;
    NAV_ARRAY(NavLinkSwitch) switches;
    NAV_ARRAY(NavSimRoute) routes;
    NAV_ARRAY(NavProp) props;
    NAV_ARRAY(NavSpawn) spawns;
    NAV_ARRAY(NavWalker) walkers;
    NavStock stock;
    size_t next_to_plan; /* agents take turns at the tick's share of searches */

    /* Scratch. */
    NavPath *path, *way_there, *way_on;
    NavIndexArray needy, near_links; /* the walkers that may need a path, or a turn, in this tick */
    NAV_ARRAY(bool) is_at_ease;      /* by walker: it has nothing to think about, and its body is ready */
    NavSortKeyArray at_links;
    NavCrowd crowd;
};

/* For arrays in order of an id that is each item's first field. */
void *nav_find_id(const void *items, size_t count, size_t item_size, uint64_t id);
/* Adds a zeroed item with the id, in room that has been reserved. */
void *nav_insert_id(void *items, size_t *count, size_t item_size, uint64_t id);
void nav_erase_item(void *items, size_t *count, size_t item_size, void *item);

#define nav_find(array, id) nav_find_id((array)->items, (array)->count, sizeof *(array)->items, id)
#define nav_insert(array, id) nav_insert_id((array)->items, &(array)->count, sizeof *(array)->items, id)
#define nav_erase(array, item) nav_erase_item((array)->items, &(array)->count, sizeof *(array)->items, item)

NavStatus nav_check_id(uint64_t id, NavError *error);

static inline bool nav_same_filter(const NavFilter *a, const NavFilter *b)
{
    bool is_same = a->avoided == b->avoided;
    for (int area = 0; area < NAV_MAX_AREAS; area++)
        is_same &= a->costs[area] == b->costs[area];
    return is_same;
}

/* Call these on changing walkers outside their own steps, or moving them in the table. */
static inline void nav_sim_rouse_all(NavSim *sim)
{
    sim->is_at_ease.count = 0;
}

/* `walker` may be NULL, and is returned. */
static inline NavWalker *nav_sim_rouse(NavSim *sim, NavWalker *walker)
{
    if (walker && (size_t)(walker - sim->walkers.items) < sim->is_at_ease.count)
        sim->is_at_ease.items[walker - sim->walkers.items] = false;
    return walker;
}

/* types.c */
/* Makes sure that a type is in the table. */
bool nav_sim_reserve_type(NavSim *sim, uint32_t type);
void nav_type_release(NavSim *sim, NavAgentType *type);
/* Has the meshes carved again before they are next used: those for detours, or all. */
void nav_sim_spoil_carvings(NavSim *sim, bool is_walked);
NavStatus nav_sim_carve(NavSim *sim, NavAgentType *type, NavCarving *carving, NavError *error);
/* Its mesh is NULL on a lane, and for a type that has none. */
NavTerrain nav_sim_terrain(const NavSim *sim, const NavWalker *walker);
bool nav_sim_link_is_on(const NavSim *sim, const NavLink *link);

/* routes.c */
NavTour nav_tour_start(const NavSimRoute *route, uint64_t random);
/* Call it at each tick from the one at which `point` is reached. True once it is bound for the next. */
bool nav_tour_linger(NavTour *tour, const NavSimRoute *route, double seconds);

/* props.c */
void nav_sim_move_props(NavSim *sim);

/* roster.c */
/* NULL when memory runs out. It moves the others. */
NavWalker *nav_sim_add_walker(NavSim *sim, uint64_t id, const NavAgent *resolved);
void nav_walker_warp(const NavSim *sim, NavWalker *walker, NavVec3 position);
void nav_sim_sweep_walkers(NavSim *sim);

/* spawns.c */
bool nav_sim_emit(NavSim *sim);

/* placing.c */
/* Puts it on the mesh, if that has changed under it. */
void nav_walker_find_ground(const NavSim *sim, NavWalker *walker);

/* errand.c */
void nav_walker_set_errand(NavWalker *walker, NavErrandKind kind);
void nav_walker_set_goal(const NavSim *sim, NavWalker *walker, NavGoal goal);
void nav_walker_drop_goal(NavWalker *walker);
/* Sets the goal from the errand. True while it has nowhere to go. At a waypoint that is `least_wait` or more.
 */
bool nav_walker_run_errand(const NavSim *sim, NavWalker *walker, double least_wait);

/* sight.c */
bool nav_agent_sees(const NavSim *sim, const NavWalker *walker, const NavWalker *target);
/* The target is within `range`, and neither geometry nor an obstacle is in the way. */
bool nav_agent_can_strike(const NavSim *sim, const NavWalker *walker, const NavWalker *target, double range);

/* combat.c */
/* A blow lands halfway through an attack, on a victim that has not got farther than this many ranges. */
#define NAV_FOLLOW_THROUGH 2.0
void nav_walker_start_swing(NavWalker *walker, uint64_t victim);
void nav_walker_fight(NavSim *sim, NavWalker *walker);
double nav_attack_reach(const NavWalker *walker, const NavWalker *target);

/* behaviour.c */
void nav_walker_enter(NavWalker *walker, NavBehaviorState state);
void nav_walker_think(NavSim *sim, NavWalker *walker);
/* Whether thinking would change nothing. */
bool nav_walker_has_no_cares(const NavWalker *walker);

/* course.c */
/* Gives a course that was copied by value arrays of its own. False, and it has none, when memory runs out. */
bool nav_course_detach(NavSim *sim, NavCourse *course);
/* False when memory runs out, and then it has no path. */
bool nav_course_take(NavSim *sim, NavWalker *walker, const NavPath *path);
/* Works out the bends again, after a corner has moved. */
void nav_course_measure(NavWalker *walker);
/* What the rest of its path would cost now, or INFINITY if that is no longer open. */
double nav_course_price(const NavSim *sim, const NavWalker *walker, NavTerrain terrain,
                        const NavFilter *filter);

/* wayfinding.c */
/* It keeps off the first `shunned_count` of the ladders that it has found in use. */
NavStatus nav_walker_search(NavSim *sim, const NavWalker *walker, NavVec3 from, NavVec3 goal,
                            uint32_t shunned_count, NavPath *path, NavError *error);
/* As nav_course_price(). It leaves `price` alone for a path that is not over the mesh. */
NavStatus nav_walker_price_course(NavSim *sim, const NavWalker *walker, double *price, NavError *error);

/* planner.c */
NavStatus nav_sim_plan(NavSim *sim, NavError *error);

/* follow.c */
/* Passes the corners that are behind it, and asks for a new path if it has lost sight of the next. */
void nav_walker_keep_course(const NavSim *sim, NavWalker *walker);
/* How much farther it means to go. It must have a path. */
double nav_walker_run_to_stop(const NavWalker *walker);
/* The velocity that it would choose if it were alone. */
NavVec2 nav_walker_wish(const NavWalker *walker);

/* arrival.c */
void nav_walker_arrive(NavWalker *walker);
void nav_walker_judge_arrival(const NavSim *sim, NavWalker *walker, const NavNeighbours *neighbours);

/* gathering.c */
/* Whether `settled` has stopped for the same goal. */
bool nav_walker_shares_goal(const NavWalker *walker, const NavWalker *settled);
/* Whether it is in the circle that those who have stopped at its goal would fill. It must have a path. */
bool nav_walker_is_in_gathering(const NavSim *sim, const NavWalker *walker);
/* For one that is held up: whether it is among those who have stopped at its goal, and should stop too. */
bool nav_walker_joins_gathering(const NavSim *sim, NavWalker *walker, const NavNeighbours *neighbours);

/* crowd.c */
/* Makes room for the walkers' bodies. False when memory runs out. */
bool nav_sim_begin_crowd(NavSim *sim);
/* Call it for every walker, and again for one that changes before the crowd is gathered. */
void nav_sim_embody(NavSim *sim, size_t index);
bool nav_sim_gather_crowd(NavSim *sim);

/* prefetch.c */
typedef enum NavStepPoint {
    NAV_STEP_BEGUN,
    NAV_STEP_WISHED,
    NAV_STEP_CHOSEN,
    NAV_STEP_TRODDEN,
    NAV_STEP_ENDED,
} NavStepPoint;

/* Only a matter of speed. Call it at each of those points in a body's step. */
void nav_sim_prefetch(const NavSim *sim, const NavBody *acting, NavStepPoint point);

/* manners.c */
NavRank nav_walker_rank(const NavWalker *walker, uint32_t index);
/* Its wish, changed to make way for those who go first. */
NavVec2 nav_walker_give_way(NavSim *sim, NavWalker *walker, const NavBody *body,
                            const NavNeighbours *neighbours, NavVec2 wish);
void nav_walker_note_new_way(NavWalker *walker, double length);
void nav_walker_note_progress(const NavSim *sim, NavWalker *walker, NavVec2 wish, bool is_hindered);

/* squeeze.c */
/* Lets it through the others when they have all been stuck for long, and stops that once it is clear. */
void nav_walker_judge_squeeze(const NavSim *sim, NavWalker *walker, const NavNeighbours *neighbours);

/* hindrances.c */
/* Finds the obstacles that it must keep clear of, and asks for a detour round one that stands in its way. */
void nav_walker_find_hindrances(const NavSim *sim, NavWalker *walker, NavVec2 wish, NavHindrances *found);

/* choice.c */
/* Also fills in the neighbours and hindrances that its step must mind. */
NavVec2 nav_walker_choose(NavSim *sim, NavWalker *walker, const NavBody *body, NavSurroundings *around,
                          NavVec2 wish);

/* move.c */
void nav_walker_move(NavSim *sim, NavWalker *walker, NavBody *body);

/* lane.c */
void nav_walker_follow_lane(NavWalker *walker);

/* turns.c */
/* Decides who may take which link. False when memory runs out. */
bool nav_sim_give_turns(NavSim *sim);

/* queue.c */
/* Keeps its place at a link if its new path takes the same one. */
void nav_walker_review_passage(NavWalker *walker);
/* Joins the queue for its next link when it is near that, or near others who wait for it. */
void nav_walker_approach_link(NavSim *sim, NavWalker *walker, const NavNeighbours *neighbours);
/* How far short of its link it must stop, or a negative number if it need not. */
double nav_walker_standoff(const NavWalker *walker);

/* crossing.c */
/* Starts across if it has its turn and has come to the link. */
void nav_walker_try_link(const NavSim *sim, NavWalker *walker);
void nav_walker_cross(const NavSim *sim, NavWalker *walker);
/* The way that it will face on its link. */
NavVec2 nav_link_facing(const NavAgentState *state);

/* pose.c */
double nav_yaw_error(const NavWalker *walker, NavVec2 way); /* degrees, from -180 to 180 */
void nav_walker_turn(NavWalker *walker, NavVec2 way, double most_degrees);
void nav_walker_pose(NavWalker *walker);

#endif
