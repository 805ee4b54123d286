/* Solves a jam as multi-agent path finding on a roadmap round it.
 *
 * The plan is made one move at a time. A leader goes the whole way to its goal, after each agent in its way
 * has moved to a refuge, and has had its own way cleared in turn (priority inheritance with backtracking:
 * Okumura and others, 2019). If they have none, the leader first backs out. The deepest goals are taken
 * first, and nobody is left behind one. An agent that has finished may still be pushed, though never across a
 * goal that is yet to be taken, so that its moves can be undone at the end (as in Push and Swap: Luna and
 * Bekris, 2011).
 *
 * The moves then run all at once, each waiting only for the earlier ones that use the same ground (an action
 * dependency graph: Hönig and others, 2019). So a file follows its leader, and no delay can cause a deadlock.
 */
#ifndef NAVCORE_SIM_JAMS_JAM_H
#define NAVCORE_SIM_JAMS_JAM_H

#include "sim/jams/roadmap.h"

/* Plans keep bodies this many times the sum of their radii apart. */
#define NAV_JAM_CLEARANCE 1.005

typedef enum NavMemberRole {
    NAV_MEMBER_FIXED,  /* it cannot be moved */
    NAV_MEMBER_LOOSE,  /* it may end anywhere */
    NAV_MEMBER_STAYS,  /* at its goal */
    NAV_MEMBER_LEAVES, /* its goal is where its path leaves the roadmap, or a waypoint */
} NavMemberRole;

typedef struct NavMember {
    uint64_t agent; /* its id */
    uint32_t role;
    uint32_t start, goal, node; /* the last is where the moves so far leave it */
    NavBodySize size;
    double speed, climb_speed;
    uint32_t priority;
    double beyond;    /* the length of its path after its goal */
    bool is_idle;     /* it has no goal, but goes back to where it stood */
    bool has_arrived; /* though it may since have been pushed off its goal */
    bool was_blocked;
    bool is_stuck;       /* the plan is for its sake */
    bool is_crowded_out; /* another has the place that it wanted */
    bool is_finished, has_failed;
    bool is_bottleneck;                /* nobody could get round it at its goal */
    bool is_pinned;                    /* it may not be pushed for now */
    bool shuts_in_goal, shuts_in_body; /* of another that has yet to finish, if it took its own goal now */
    NavFilter filter;
    NavVec3 blocked_at; /* the place to name if it is not served */
} NavMember;

/* A node of a path, and the link that leads to it or NAV_NONE. */
typedef struct NavJamStep {
    uint32_t node, link;
} NavJamStep;

typedef struct NavJamMove {
    uint32_t member, first, count; /* its steps, of which the first is where it starts */
    bool must_be_undone;
} NavJamMove;

/* In a node's list of the members that stand near it, or that will at their goals. */
typedef struct NavCover {
    uint32_t member, next;
} NavCover;

/* A short stretch of a move that has been scheduled. */
typedef struct NavJamPiece {
    NavVec3 from, to;
    double end_run, end_time; /* in its member's plan; the time is an estimate */
    uint32_t member;
    uint32_t missed_by; /* the last piece that was found not to touch it */
} NavJamPiece;

/* The pieces with which a member passes a node. */
typedef struct NavJamVisit {
    uint32_t first, end;
} NavJamVisit;

enum {
    NAV_TESTED_VISITS = 3
};

typedef enum NavClaimant {
    NAV_CLAIM_LEADER,
    NAV_CLAIM_PUSHER, /* any other */
} NavClaimant;

/* What the solver keeps for each node. */
typedef struct NavJamNode {
    uint32_t bodies, goals; /* the first NavCover of each list */
    bool is_claimed[2];     /* by NavClaimant: a path that is being cleared passes too near to stand here */
    uint32_t side;          /* of the leader's goal, counted from 1, or 0 */
    uint8_t ground;         /* what stands here, for finding the sides */

    uint32_t search; /* the last that reached it, with the fields below */
    NavJamStep previous;
    double cost, time;
    bool is_closed;

    uint32_t parent; /* toward the root */
    double depth, deepest_goal, deepest_body;
    uint32_t inward; /* toward the busiest node */
    double from_busiest;

    NavJamVisit visits[2 * NAV_TESTED_VISITS]; /* the newest first */
    double ready;                              /* about when the last of them is over */
} NavJamNode;

/* The part of a member's plan that has been scheduled. */
typedef struct NavSchedule {
    NAV_ARRAY(NavVec3) corners;
    NAV_ARRAY(NavPlanLeg) legs;
    NAV_ARRAY(NavPlanWait) waits;
    NAV_ARRAY(NavLink) links;
    NavVec3 at;
    double run, time;
    bool has_left;
} NavSchedule;

/* What stays the same when a jam is begun again with a larger roadmap. */
typedef struct NavJamOrigin {
    uint64_t number; /* of its plan */
    uint64_t agent;  /* that asked */
    NavVec3 place;
    uint64_t tick;
    bool is_busy;       /* more agents keep coming */
    uint32_t doublings; /* of the roadmap's size */
} NavJamOrigin;

typedef enum NavJamStage {
    NAV_JAM_GROWING,
    NAV_JAM_FINDING_GOALS,
    NAV_JAM_PREPARING,
    NAV_JAM_MEASURING,
    NAV_JAM_LEADING,
    NAV_JAM_UNDOING,
    NAV_JAM_SOLVED,
} NavJamStage;

enum {
    NAV_ROOT_SAMPLES = 5,
    NAV_MAX_RETREATS = 48,
};

typedef struct NavJam {
    NavPool pool;
    NavJamOrigin origin;
    uint32_t stage;
    uint64_t work, most_work; /* in nodes visited; the second is the limit for the present try */

    NavRoadmap map;
    NAV_ARRAY(NavMember) members;
    uint32_t stuck, with_goals; /* how many of them */
    uint32_t grown;             /* how many nodes the roadmap had before the goals were added */
    bool is_whole;              /* it can grow no more */

    NAV_ARRAY(NavJamNode) nodes;
    NAV_ARRAY(NavCover) covers;
    uint32_t free_cover;
    uint32_t search;
    NavIndexArray by_depth;            /* all the nodes */
    uint32_t measured, measuring_step; /* how many of those are in place, and how far the next lot has got */
    uint32_t samples[NAV_ROOT_SAMPLES], root;

    uint32_t leader, tries;
    uint32_t unlockings; /* in this try */
    uint32_t retreats[NAV_MAX_RETREATS], retreat_count;
    uint32_t open_sides; /* those up to this one start where nobody has finished; 0 to ignore sides */
    bool has_progressed; /* since those who failed last had another go */
    NAV_ARRAY(NavJamStep) steps;
    NAV_ARRAY(NavJamMove) moves;
    size_t scheduled, to_undo;        /* counts of the moves */
    NAV_ARRAY(NavSchedule) schedules; /* by member */
    NAV_ARRAY(NavJamPiece) pieces;

    /* Scratch, which is not copied. */
    NavSortKeyArray open;
    NavIndexArray visited; /* by the last search, in order of cost */
    NavIndexArray claimed, pinned, found;
} NavJam;

#define nav_jam_push(jam, array, ...)                                                                        \
    (nav_push(&(jam)->pool, array, __VA_ARGS__) || ((jam)->map.has_failed = true, false))

static inline bool nav_jam_must_stop(const NavJam *jam)
{
    return jam->map.has_failed || jam->work > jam->most_work;
}

static inline bool nav_member_has_goal(const NavMember *member)
{
    return member->role >= NAV_MEMBER_STAYS && !member->is_finished;
}

static inline bool nav_member_is_served(const NavMember *member)
{
    return member->is_finished && (member->role == NAV_MEMBER_LEAVES || member->node == member->goal);
}

/* blockages.c */
/* Sets each member's `blocked_at`, for where they now stand. False when memory runs out. */
bool nav_jam_find_blockages(NavJam *jam);

/* memory.c */
/* For the roadmap as it is now. */
bool nav_jam_reserve_scratch(NavJam *jam);

/* members.c */
/* Takes in the agent that asked, and all who are held for this jam or share that one's plan. */
NavStatus nav_jam_gather(NavJam *jam, NavSim *sim, NavError *error);
/* Expands one node, and takes in those who stand by it. False when the roadmap is large enough. */
bool nav_jam_grow(NavJam *jam, NavSim *sim);
NavStatus nav_jam_find_goal(NavJam *jam, NavSim *sim, NavMember *member, NavError *error);
/* NULL if it has since gone, or been given an order. */
NavSimAgent *nav_jam_held_agent(const NavJam *jam, NavSim *sim, const NavMember *member);
/* Gives each member that stays a goal that no other has. */
void nav_jam_share_out_goals(NavJam *jam);

/* occupancy.c */
/* Puts a member on a node, or takes it off the roadmap for NAV_NONE. */
void nav_jam_place(NavJam *jam, uint32_t member, uint32_t node);
void nav_jam_mark_goal(NavJam *jam, uint32_t member);
/* Whether a body would run into a member that stands at `at`. It may always move away from one that it
 * touches. */
bool nav_walk_hits(NavBodySize size, NavVec3 from, NavVec3 to, const NavMember *other, NavVec3 at);
/* The same between nodes. */
bool nav_jam_step_hits(const NavJam *jam, NavBodySize size, uint32_t from, NavJamStep to,
                       const NavMember *other, uint32_t at);
/* Whether it would overlap another, with each at a node. */
bool nav_jam_overlaps(const NavJam *jam, NavBodySize size, uint32_t node, const NavMember *other,
                      uint32_t other_node);
/* Counts the members that one would run into on a step, and gives one of them in `hit`. NAV_NONE if it may
 * not take the step. */
uint32_t nav_jam_count_hits(const NavJam *jam, uint32_t member, uint32_t from, NavJamStep to, uint32_t *hit);
/* Keeps refuges off a move's path, until nav_jam_release() is given the count of `claimed` from before. */
void nav_jam_claim(NavJam *jam, NavJamMove move, NavClaimant claimant);
void nav_jam_release(NavJam *jam, size_t count);

/* search.c */
typedef enum NavJamTarget {
    NAV_TO_NODE,
    NAV_TO_REFUGE,     /* the nearest node that no path claims, on the side of the member's goal */
    NAV_TO_ANY_REFUGE, /* the same, though it be in the leader's way or on the wrong side */
    NAV_TO_FREE_GOAL,  /* a near one that is clear of the goals marked so far, and toward `node` */
    NAV_TO_RETREATS,   /* every node from which the member could come back */
    NAV_TO_EVERYWHERE, /* along all edges, and for no member */
} NavJamTarget;

/* Gives the node that it found, or NAV_NONE. */
uint32_t nav_jam_search(NavJam *jam, uint32_t member, uint32_t from, NavJamTarget target, uint32_t node);
/* Adds the last search's path to a node to the steps. */
NavJamMove nav_jam_trace(NavJam *jam, uint32_t member, uint32_t node);

/* order.c */
/* Makes one of the searches. False when all are made. */
bool nav_jam_measure_depths(NavJam *jam);
/* The member that should lead next, or NAV_NONE. */
uint32_t nav_jam_choose_leader(NavJam *jam);
/* Labels the parts that the leader will cut the roadmap into when it stands at its goal. */
void nav_jam_find_sides(NavJam *jam, uint32_t leader);
bool nav_jam_is_wrong_side(const NavJam *jam, const NavMember *member, uint32_t node);

/* push.c */
/* Tries one way of taking the leader to its goal. True when it has finished, or has failed in all. */
bool nav_jam_lead(NavJam *jam);
/* Undoes the last move that took a member from its goal. False when none is left, or it cannot. */
bool nav_jam_undo_next(NavJam *jam);

/* schedule.c */
/* Adds the moves that are new to their members' schedules. */
void nav_jam_schedule(NavJam *jam);
/* Gives each agent its plan. False when memory runs out. */
bool nav_jam_hand_out(NavJam *jam, NavSim *sim);

#endif
