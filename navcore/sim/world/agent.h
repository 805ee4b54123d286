/* All that a simulation knows of one agent. But for the arrays of its path and its plan, it is plain data.
 *
 * A command or a behaviour sets the goal, the planner finds a path to it, the path gives a preferred
 * velocity, and avoidance corrects that. A "run" is a distance in plan, except that a link counts by its
 * length. */
#ifndef NAVCORE_SIM_WORLD_AGENT_H
#define NAVCORE_SIM_WORLD_AGENT_H

#include "base/assert.h"
#include "sim/world/routes.h"
#include "sim/world/walkable.h"

typedef enum NavCommandKind {
    NAV_COMMAND_NONE,
    NAV_COMMAND_DESTINATION,
    NAV_COMMAND_ROUTE,
    NAV_COMMAND_STEERING,
} NavCommandKind;

/* What the caller has told an agent to do. A behaviour may set it aside for a goal of its own. */
typedef struct NavCommand {
    NavCommandKind kind;
    bool owns_goal; /* the present goal came from this command */
    bool has_begun; /* the cursor is set up */
    NavVec3 destination;
    NavVec2 steering;
    NavRouteCursor cursor;
} NavCommand;

/* Where it is going now. */
typedef struct NavGoal {
    NavVec3 point;
    NavVec3 onward; /* where it will go next, if it passes through */
    double speed, stopping_distance;
    double blocked_remaining; /* the least that it has had to go when it was blocked */
    bool is_set, brakes, passes_through;
    bool is_moving_target; /* the stopping distance is from the point, not from the end of a partial path */
    bool has_arrived;
    bool is_crowded_out;       /* it has come as near as others let it */
    bool has_returned;         /* to where it stopped, after giving way */
    bool pushes_in;            /* those who have stopped at the same goal must give way to it */
    uint32_t pushing_in_ticks; /* spent at the edge of those */
    uint32_t returns;          /* how often it has gone back to where it stopped */
} NavGoal;

/* What an agent needs to know at a corner of its path. */
typedef struct NavPathTurn {
    NavVec2 aim;          /* the corner, moved just clear of the wall that it is on */
    NavVec2 out;          /* the unit direction of the next leg */
    double run;           /* from here to the end */
    double distance_left; /* the same in 3D */
    double radius;        /* of the turn: the speed here is at most sqrt(radius * acceleration) */
    int32_t link;         /* that starts here, or -1 */
} NavPathTurn;

/* A corner, and the direction in which the path comes to it. */
typedef struct NavLeg {
    NavVec3 corner;
    NavPathTurn turn;
    NavVec2 in; /* a unit vector; zero for the first corner */
} NavLeg;

/* Why a new path is wanted, from the least urgent to the most. */
typedef enum NavReplan {
    NAV_REPLAN_NONE,
    NAV_REPLAN_CHECK,   /* the world has changed, but the old path will do for now */
    NAV_REPLAN_BLOCKED, /* the old path is of no use */
    NAV_REPLAN_NEW_GOAL,
} NavReplan;

enum {
    NAV_MAX_BUSY_LADDERS = 4
};

/* Its arrays share one block of the simulation's path memory, which starts with the corners. */
typedef struct NavAgentPath {
    struct {
        NavVec3 *items;
        size_t count; /* 0 if there is no path */
    } corners;
    NavPathTurn *turns; /* for each corner */
    struct {
        NavPathLink *items;
        size_t count;
    } links;
    size_t size;         /* of that block */
    size_t next;         /* the corner that it is heading for */
    NavLeg leg;          /* a copy for that corner, so that most ticks leave the arrays alone */
    size_t next_link;    /* the first that it has not crossed */
    bool touches_border; /* it has on this leg, and so heads for the corner itself and not the aim */
    NavReplan replan;
    bool has_strayed; /* from the path, since it last checked that it can see the next corner */
    bool detours;     /* it plans round the obstacles that stand still and do not carve */
    bool stops_for_door;
    double door_run; /* if it does: how much farther it may go */
    bool knows_lobby;
    double lobby; /* how far before its next link, if that is a lift, there is last room to pass */
    uint64_t planned_tick;
    uint64_t busy_ladders[NAV_MAX_BUSY_LADDERS]; /* links that its searches keep off */
    uint32_t busy_ladder_count;
} NavAgentPath;

typedef enum NavTraversalPhase {
    NAV_TRAVERSAL_NONE,
    NAV_TRAVERSAL_HELD, /* until nav_sim_complete_link() */
    NAV_TRAVERSAL_QUEUED,
    NAV_TRAVERSAL_GRANTED, /* the link is reserved for it, and it walks to the start */
    NAV_TRAVERSAL_LINING_UP,
    NAV_TRAVERSAL_CROSSING,
    NAV_TRAVERSAL_LEAVING, /* the link stays reserved until it is clear of the end */
} NavTraversalPhase;

typedef enum NavRideStage {
    NAV_RIDE_STEPPING_ON,
    NAV_RIDE_ABOARD,
    NAV_RIDE_DUE, /* it is next to get off, once its landing is free */
    NAV_RIDE_STEPPING_OFF,
    NAV_RIDE_CARRIED, /* it is dead, and has no place */
} NavRideStage;

/* On a lift, or from when that lets it in. */
typedef struct NavRideProgress {
    NavVec2 at;             /* along the platform's own axes, from its middle */
    double height;          /* over the platform */
    double least_remaining; /* while it walks to the landing */
    uint64_t version;       /* of its type, when its link was last held against the mesh */
    uint32_t ticks;         /* of its present walk */
    uint8_t stage;          /* NavRideStage */
    uint8_t place, next;    /* its own, and the one that it walks to */
    uint8_t columns, rows;  /* of the platform, when it got that place */
    bool may_board, is_at_exit, has_landed;
} NavRideProgress;

/* Its progress over one off-mesh link. The link and its ends are in the public state. */
typedef struct NavTraversal {
    NavTraversalPhase phase;
    uint64_t queue_tick;    /* at which it joined the queue */
    uint32_t ticks, length; /* of this phase, so far and in all */
    uint32_t rung_ticks;    /* of those, on the upright part of a ladder */
    double turn_rate;       /* in degrees a tick */
    double speed;           /* that it came with */
    NavVec3 origin;         /* from which it lines up */
    bool is_released;       /* by nav_sim_complete_link() */
    bool is_waiting, has_tried_other_path;
    NavRideProgress ride;
} NavTraversal;

/* Right of way: the lower goes first. */
typedef uint64_t NavRank;

#define NAV_NO_RANK UINT64_MAX

/* An agent runs avoidance once in this many ticks, and reuses the result in between. */
enum {
    NAV_AVOIDANCE_TICKS = 3
};

typedef struct NavAvoidance {
    uint64_t start_tick;        /* at which it set out, or last gave up its right of way */
    NavRank inherited_rank;     /* from an agent that it follows or gives way to */
    NavVec2 push_direction;     /* the unit direction in which it wants others to clear a strip */
    double push_length;         /* of that strip */
    double least_remaining;     /* the nearest that it has been to its goal */
    uint32_t hindered_ticks;    /* in a row, in which it made little of its preferred velocity */
    uint32_t stalled_ticks;     /* hindered, since it came any nearer to its goal */
    uint32_t delayed_ticks;     /* hindered, less those in which it was not */
    uint32_t put_off;           /* how often it was refused a plan on the way to this goal */
    uint32_t blocked_ticks;     /* in a row, in which it hardly moved though it had the right of way */
    uint32_t pushing_ticks;     /* until it stops asking others to give way */
    uint32_t demoted_ticks;     /* until it has its priority back */
    uint32_t undisturbed_ticks; /* since it last gave way or was shoved */
    NavVec2 correction;         /* what avoidance last added to its preferred velocity */
    double chosen_speed;
    bool reuses_correction; /* until avoidance is next due */
    bool has_room;          /* it can touch nobody before then */
    uint64_t progress_tick; /* when it, or anyone in the same jam, last got nearer to a goal */
    NavVec3 home;           /* where it last stood of its own will */
    double driven;          /* how far others have pushed it in single file */
    double checked_travel;  /* how far it had travelled when that was last measured */
    uint64_t retry_tick;    /* before which it asks for no plan */
    uint32_t jams;          /* that it has been stuck in on the way to this goal */
    bool yields;
    bool is_stuck; /* it asks for a plan */
    bool has_plan;
} NavAvoidance;

/* A straight walk or a link, to a corner of a plan. */
typedef struct NavPlanLeg {
    double run;   /* from the start of the plan to the corner */
    double speed; /* the most at the corner */
    int32_t link; /* or -1 */
} NavPlanLeg;

/* It goes no farther than the run `at` before another agent has come to `until` of its own. */
typedef struct NavPlanWait {
    double at, until;
    uint64_t agent;
} NavPlanWait;

typedef enum NavPlanEnding {
    NAV_PLAN_STOPS_SHORT,
    NAV_PLAN_BLOCKED, /* the same, and no larger roadmap would get it farther */
    NAV_PLAN_GOES_ON, /* along a path of its own */
    NAV_PLAN_ARRIVES,
    NAV_PLAN_ARRIVES_NEAR, /* as near as others let it */
} NavPlanEnding;

/* Its part in the solution of a jam. The arrays share one block of path memory, which starts with the
 * corners. */
typedef struct NavAgentPlan {
    uint64_t number;     /* the same for all in that jam, or 0 */
    uint64_t kept_until; /* the tick before which no other plan replaces it */
    NavVec3 *corners;
    NavPlanLeg *legs; /* for each corner */
    NavPlanWait *waits;
    NavLink *links;
    size_t size; /* of that block */
    uint32_t count, wait_count, link_count;
    NavPlanEnding ending;
    NavVec3 blocked_at;
    double beyond; /* the length of its path after the plan */
    uint32_t next, next_wait;
    double run, speed;
    double likely_run; /* how far it can go if those that it waits for do not stop dead */
    bool is_pending;   /* it stands until the jam is solved */
    bool is_crossing;
} NavAgentPlan;

/* Besides setting the goal, this is all that a behaviour tells locomotion. */
typedef struct NavControl {
    NavVec2 look;     /* the direction to face, or zero for that of its motion */
    uint64_t pursued; /* the id of the agent that it is after, or 0 */
    bool is_frozen;   /* it stands still and cannot be pushed, but keeps its path */
} NavControl;

/* Only sim/behavior/ uses this. */
typedef struct NavBehaviorData {
    uint32_t ticks; /* in this state */
    uint32_t idle_ticks, unseen_ticks, repath_ticks;
    uint32_t attack_ticks, hit_ticks; /* counted from 1; 0 for none */
    uint32_t dead_ticks;
    bool is_turning_to_attack; /* it has come within range, and will attack once it has stopped and turned */
    uint64_t victim;
} NavBehaviorData;

/* prefetch.c knows the order of these. */
typedef struct NavSimAgent {
    NavAgentState state;
    NavDetailTriangle ground;
    NavGoal goal;
    NavAgentPath path;
    NavAvoidance avoidance;
    NavTraversal traversal;
    NavCommand command;
    NavControl control;
    NavBehaviorData behavior;
    uint64_t number;        /* in the order of adding */
    uint64_t type_version;  /* when it was last placed on the mesh; 0 to have that done again */
    uint32_t escaping_area; /* the bit of an avoided area that it was put on, until it has left */
    uint32_t keyring;       /* the index of the keys that it holds */
    double crouch_speed;    /* while it crouches, and else 0 */
    bool is_removed;        /* it is dropped at the end of the tick */
    NavAgent settings;      /* from nav_agent_resolve() */
    NavAgentPlan plan;
    uint32_t next_lift_user; /* after its lift's `first_user` */
} NavSimAgent;

/* With the defaults for the fields that the caller's struct lacks, and the behaviour's own for unset ones. */
NavAgent nav_agent_resolve(const NavAgent *agent);

static inline bool nav_agent_has(const NavSimAgent *agent, uint32_t flags)
{
    return (agent->state.flags & flags) != 0;
}

static inline void nav_agent_set_flag(NavSimAgent *agent, uint32_t flag, bool is_set)
{
    agent->state.flags = is_set ? agent->state.flags | flag : agent->state.flags & ~flag;
}

static inline NavPoint nav_agent_point(const NavSimAgent *agent)
{
    return (NavPoint){agent->state.position, agent->ground.polygon};
}

/* In plan. */
static inline double nav_agent_speed(const NavSimAgent *agent)
{
    return nav_vec2_length(nav_to_plan(agent->state.velocity));
}

/* A speed, held to the crouch speed while it crouches. */
static inline double nav_agent_limit_speed(const NavSimAgent *agent, double speed)
{
    return agent->crouch_speed > 0 ? nav_min(speed, agent->crouch_speed) : speed;
}

static inline bool nav_agent_is_on_link(const NavSimAgent *agent)
{
    return agent->traversal.phase == NAV_TRAVERSAL_LINING_UP ||
           agent->traversal.phase == NAV_TRAVERSAL_CROSSING;
}

static inline bool nav_agent_is_riding(const NavSimAgent *agent)
{
    return agent->traversal.phase == NAV_TRAVERSAL_CROSSING && agent->state.link.kind == NAV_LINK_LIFT;
}

static inline bool nav_agent_stands_on_lift(const NavSimAgent *agent)
{
    return nav_agent_is_riding(agent) && agent->traversal.ride.stage != NAV_RIDE_STEPPING_ON &&
           agent->traversal.ride.stage != NAV_RIDE_STEPPING_OFF;
}

/* Where it stands, or where it will land. */
static inline NavVec3 nav_agent_ground_position(const NavSimAgent *agent)
{
    return nav_agent_is_on_link(agent) ? agent->state.link_to : agent->state.position;
}

static inline bool nav_agent_is_on_lane(const NavSimAgent *agent)
{
    return agent->settings.graph == NAV_GRAPH_LANE;
}

static inline void nav_agent_request_path(NavSimAgent *agent, NavReplan reason)
{
    if (agent->goal.is_set && reason > agent->path.replan)
        agent->path.replan = reason;
}

/* Spreads work that is due once in `period` ticks evenly over the agents. */
static inline bool nav_agent_is_due(const NavSimAgent *agent, uint64_t tick, uint32_t period)
{
    return (tick + agent->number) % period == 0;
}

#endif
