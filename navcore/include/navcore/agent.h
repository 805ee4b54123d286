/* What a simulated agent is set up with, and what it is doing. */
#ifndef NAVCORE_AGENT_H
#define NAVCORE_AGENT_H

#include "query.h"

NAV_BEGIN_DECLS

#define NAV_MAX_SPAWN_INTERVAL 1e6 /* seconds */

/* The share of an agent's height at which it sees, and is seen. */
#define NAV_EYE_LEVEL 0.9

/* In metres beyond its radius: how near an agent must come to the ground at a key to pick that up. */
#define NAV_KEY_REACH 0.5

enum {
    NAV_MAX_AGENT_KEYS = 32 /* that it starts with. It may pick up any number */
};

/* Of two steps at the gait's own pace: see `walk_stride_speed`, `run_stride_speed` and `stride`. */
#define NAV_WALK_CYCLE_SECONDS 1.0
#define NAV_RUN_CYCLE_SECONDS 0.7

typedef enum NavGraph {
    NAV_GRAPH_MESH = 0,
    NAV_GRAPH_GRID = 1,
    NAV_GRAPH_LANE = 2, /* straight from point to point, with no mesh */
} NavGraph;

typedef enum NavBehavior {
    NAV_BEHAVIOR_NONE = 0,
    NAV_BEHAVIOR_GUARD = 1,
    NAV_BEHAVIOR_CHASER = 2,
} NavBehavior;

/* Start from nav_agent_defaults(). Times are in seconds, and switches are 0 or 1. No number may be negative,
 * except where that asks for the behaviour's own value, which is then the default. */
typedef struct NavAgent {
    size_t size;
    NavVec3 position; /* where it starts */
    double yaw;       /* degrees about Y; it faces (sin, 0, cos) */
    uint32_t type;    /* whose mesh it walks, and whose radius and height it has */
    uint32_t graph;   /* NavGraph */

    double speed;                /* negative for 3.5 m/s, or a chaser's 2.5 */
    double acceleration;         /* default 8 m/s² */
    double angular_speed;        /* default 120°/s */
    double stopping_distance;    /* default 0 */
    uint32_t brakes;             /* it slows for its destination; on by default */
    uint32_t priority;           /* 0 to 99, and the lower goes first; default 50 */
    uint32_t avoided;            /* a bit for each area that it keeps off */
    uint32_t auto_traverse;      /* on by default; else it waits at a link for nav_sim_complete_link() */
    double costs[NAV_MAX_AREAS]; /* its own; 0, the default, for the simulation's */

    uint32_t queues;     /* at a ladder in use, rather than look for another way; on by default */
    uint32_t vanishes;   /* at the end of a `once` route */
    double climb_speed;  /* default 1.5 m/s */
    double jump_speed;   /* default 10 m/s */
    double line_up_time; /* at a ladder; default 0.2 */

    double idle_speed;        /* it is idle up to this; default 0.1 m/s */
    double run_speed;         /* and runs above this; default 2.75 m/s */
    double walk_stride_speed; /* at which the walk plays at its own pace; default 1.5 m/s */
    double run_stride_speed;  /* default 4 m/s */
    double blend_time;        /* default 0.1 */

    uint64_t route; /* an id, or 0. It comes before the destination */
    NavVec3 destination;
    uint32_t has_destination;

    uint32_t behavior;   /* NavBehavior */
    uint64_t target;     /* an agent's id, or 0 */
    double health;       /* default 15 */
    double damage;       /* of one attack; default 5 */
    double sight_range;  /* a guard's; default 10 m */
    double attack_range; /* in 3D; default 1.5 m */
    double chase_speed;  /* a guard's; default 4.5 m/s */
    double repath_time;  /* negative for a guard's 0.5 or a chaser's 1 */
    double idle_time; /* a guard's at the start and at each waypoint, a chaser's after an attack; negative for
                         1 and 2 */
    double react_time;    /* default 0.5 */
    double attack_time;   /* default 0.8 */
    double hit_time;      /* default 0.4 */
    uint32_t needs_sight; /* a guard senses only what nothing hides */

    /* It walks only the way that it faces, so `angular_speed` limits its turns. By default that turns only
     * the figure. */
    uint32_t walks_forward;

    /* The whole cone, in plan and about its yaw, within which a guard notices its target; default 360°. Once
     * it has, it follows the target all round. */
    double view_angle;

    uint64_t keys[NAV_MAX_AGENT_KEYS]; /* that it starts with, from nav_name_id(); the rest are 0 */
} NavAgent;

NAV_API void nav_agent_init(NavAgent *agent, size_t size);

static inline NavAgent nav_agent_defaults(void)
{
    NavAgent agent;
    nav_agent_init(&agent, sizeof agent);
    return agent;
}

/* NAV_ERROR_INVALID, with a message that starts with the field's name, if a value is out of its range. */
NAV_API NavStatus nav_agent_check(const NavAgent *agent, NavError *error);

/* Replaces a speed, a repath_time or an idle_time that is at its default by the behaviour's own. */
NAV_API void nav_agent_fill_in(NavAgent *agent);

/* Every setting of NavAgent, and then one whose key is NULL. */
NAV_API const NavField *nav_agent_fields(void);
NAV_API const NavField *nav_agent_field(const char *key); /* or NULL */

typedef enum NavLocomotion {
    NAV_LOCOMOTION_IDLE = 0,
    NAV_LOCOMOTION_WALK = 1,
    NAV_LOCOMOTION_RUN = 2,
    NAV_LOCOMOTION_JUMP = 3,
    NAV_LOCOMOTION_CLIMB_UP = 4,
    NAV_LOCOMOTION_CLIMB_DOWN = 5,
    NAV_LOCOMOTION_WAIT = 6, /* at a link */
    NAV_LOCOMOTION_VAULT = 7,
    NAV_LOCOMOTION_CROUCH = 8,
    NAV_LOCOMOTION_RIDE = 9,
} NavLocomotion;

/* Those that have a weight in the blend. A vault counts as a jump, and the rest as idle, walk or run. */
enum {
    NAV_LOCOMOTIONS = 7
};

typedef enum NavBehaviorState {
    NAV_STATE_NONE = 0, /* it has no behaviour */
    NAV_STATE_IDLE = 1,
    NAV_STATE_PATROL = 2,
    NAV_STATE_REACT = 3,
    NAV_STATE_CHASE = 4,
    NAV_STATE_ATTACK = 5,
    NAV_STATE_HIT = 6,
    NAV_STATE_DEATH = 7,
} NavBehaviorState;

typedef enum NavAgentFlags {
    NAV_AGENT_HAS_GOAL = 1 << 0,
    NAV_AGENT_ARRIVED = 1 << 1,
    NAV_AGENT_STOPPED = 1 << 2,     /* by nav_sim_stop() */
    NAV_AGENT_OFF_MESH = 1 << 3,    /* there is no mesh near it, and it does nothing until there is */
    NAV_AGENT_UNREACHABLE = 1 << 4, /* it goes as near to its goal as it can */
    NAV_AGENT_AT_LINK = 1 << 5,     /* on a link, or waiting for one */
    NAV_AGENT_JAMMED = 1 << 6,      /* it wants to move, and hardly can */
    NAV_AGENT_DEAD = 1 << 7,
    NAV_AGENT_BLOCKED = 1 << 8, /* it waits, since no way was found for it and others to pass */
} NavAgentFlags;

/* An agent at the end of the last tick. The simulation owns it, and later versions may add fields. */
typedef struct NavAgentState {
    uint64_t id;
    uint64_t spawn; /* the id of the spawn point that it came from, or 0 */
    NavVec3 position, velocity;
    double yaw, radius, height;
    uint32_t flags;       /* NavAgentFlags */
    uint32_t path_status; /* NavPathStatus */
    NavVec3 goal;
    double remaining_distance, travelled, health;

    NavLink link;               /* while it is at one */
    NavVec3 link_from, link_to; /* in the order of travel */

    uint32_t locomotion;             /* NavLocomotion */
    uint32_t state;                  /* NavBehaviorState */
    double weights[NAV_LOCOMOTIONS]; /* of the blend; they add up to 1 */
    double stride;                   /* 0 to 1 through a cycle of two steps, or of two rungs */
    double swing, flinch;       /* 0 to 1 through an attack and through a hit or a fall, with or without a
                                   behaviour; else 0 */
    NavVec3 blocked_at;         /* with NAV_AGENT_BLOCKED: the place, which is the same for all in one jam */
    uint64_t waypoints_visited; /* in all, each counted when its wait is over */
    double standing_height;     /* `height` is less while it crouches */
    double crouch;              /* 0 to 1, blended: how far it is on its way down */
} NavAgentState;

NAV_END_DECLS

#endif
