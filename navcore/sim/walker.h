/* All that a simulation knows of one agent. But for the course's arrays, it is plain data. */
#ifndef NAVCORE_SIM_WALKER_H
#define NAVCORE_SIM_WALKER_H

#include "mesh/ranges.h"
#include "sim/terrain.h"

/* How far an agent or an obstacle has come along a route. */
typedef struct NavTour {
    uint64_t random;
    uint32_t point, next; /* the one that it is bound for, and the one after */
    uint32_t wait_ticks;  /* still to spend at `point` */
    bool is_backward, is_waiting, is_over;
} NavTour;

/* What an agent has been told to do. A behaviour may set it aside. */
typedef enum NavErrandKind {
    NAV_ERRAND_NONE,
    NAV_ERRAND_DESTINATION,
    NAV_ERRAND_ROUTE,
    NAV_ERRAND_STEERING,
} NavErrandKind;

typedef struct NavErrand {
    NavErrandKind kind;
    bool is_in_hand; /* the goal is the errand's */
    bool has_begun;  /* the tour is set up */
    NavVec3 destination;
    NavVec2 steering;
    NavTour tour;
} NavErrand;

/* Where it is going now. */
typedef struct NavGoal {
    NavVec3 point;
    NavVec3 onward; /* where it will go next, if it passes through */
    double speed, stopping_distance;
    bool is_set, brakes, passes_through;
    bool is_quarry; /* the stopping distance is from the point, not from the end of a partial path */
    bool has_arrived;
    bool is_crowded_out; /* it has come as near as others let it */
    bool has_returned;
    bool nudges;            /* it asks those who have stopped there to shuffle along */
    uint32_t nudging_ticks; /* spent at the edge of others who have stopped there */
    NavVec2 rest;           /* where it stopped */
    uint32_t returns;       /* to there, after making way */
} NavGoal;

/* What an agent needs to know at a corner of its path. */
typedef struct NavBend {
    NavVec2 aim;   /* the corner, just clear of the wall that it is on */
    NavVec2 out;   /* the unit direction of the next leg */
    double side;   /* positive for a turn to the left */
    double run;    /* from here to the end, in plan */
    double rest;   /* the same in 3D */
    double radius; /* the speed here may be the root of this times the acceleration */
    int32_t link;  /* that starts here, or -1 */
} NavBend;

/* A corner, and the way to it. */
typedef struct NavLeg {
    NavVec3 corner;
    NavBend bend;
    NavVec2 in; /* the unit direction; zero for the first corner */
} NavLeg;

/* How badly a new path is needed. */
typedef enum NavNeed {
    NAV_NEED_NONE,
    NAV_NEED_CHECK, /* the world has changed, but the old path will do for now */
    NAV_NEED_WAY,   /* the old path is of no use */
    NAV_NEED_FIRST, /* the goal is new */
} NavNeed;

enum {
    NAV_MAX_SHUNNED = 4
};

/* Its arrays are parts of one piece of the simulation's stock, which starts with the corners. */
typedef struct NavCourse {
    struct {
        NavVec3 *items;
        size_t count;
    } corners;
    NavBend *bends; /* for each corner */
    struct {
        NavPathLink *items;
        size_t count;
    } links;
    size_t size;      /* of that piece */
    size_t next;      /* the corner that it is making for */
    NavLeg leg;       /* a copy for that corner, so that most ticks leave the arrays alone */
    size_t next_link; /* the first that it has not crossed */
    bool hugs;        /* it has touched a border on this leg, and makes for the corner itself */
    NavNeed need;
    bool has_strayed; /* since it last made sure that it can see that corner */
    bool detours;     /* round the obstacles that stand still and do not carve */
    uint64_t planned_tick;
    uint64_t shunned[NAV_MAX_SHUNNED]; /* ladders that it found in use */
    uint32_t shunned_count;
} NavCourse;

static inline NavLeg nav_course_leg(const NavCourse *course, size_t corner)
{
    return (NavLeg){course->corners.items[corner], course->bends[corner],
                    corner > 0 ? course->bends[corner - 1].out : (NavVec2){0, 0}};
}

static inline void nav_course_head_for(NavCourse *course, size_t corner)
{
    course->next = corner;
    course->leg = nav_course_leg(course, corner);
}

typedef enum NavPassagePhase {
    NAV_PASSAGE_NONE,
    NAV_PASSAGE_HELD,    /* until nav_sim_complete_link() */
    NAV_PASSAGE_QUEUED,  /* for its turn */
    NAV_PASSAGE_GRANTED, /* it has its turn, and walks to the start */
    NAV_PASSAGE_LINING_UP,
    NAV_PASSAGE_CROSSING,
    NAV_PASSAGE_LEAVING, /* it keeps its turn until it is out of the way */
} NavPassagePhase;

/* Its dealings with one link. The link and its ends are in the public state. */
typedef struct NavPassage {
    NavPassagePhase phase;
    uint64_t ticket;        /* the tick at which it joined the queue */
    uint32_t ticks, length; /* of this phase, so far and in all */
    uint32_t rung_ticks;    /* of those, on the upright part of a ladder */
    double turn_rate;       /* in degrees a tick */
    double speed;           /* that it came with */
    NavVec3 origin;         /* from which it lines up */
    bool is_released, is_waiting, has_looked_round;
} NavPassage;

/* The lower goes first. */
typedef uint64_t NavRank;

#define NAV_NO_RANK UINT64_MAX

/* An agent weighs up its neighbours once in this many ticks. */
enum {
    NAV_LOOK_TICKS = 3
};

/* How it is getting on with the others. */
typedef struct NavManners {
    uint64_t seniority; /* the tick at which it set out, or last gave up its right of way */
    NavRank borrowed;   /* from an agent that it follows or makes way for */
    NavVec2 intent;     /* the unit direction in which it wants others out of its way */
    double reach;       /* and how far */
    double least_remaining;
    uint32_t hindered_ticks; /* running */
    uint32_t stalled_ticks;  /* hindered, since it came any nearer to its goal */
    uint32_t blocked_ticks;  /* running, in which it hardly moved though it had the right of way */
    uint32_t pressing_ticks; /* until it stops asking others to make way */
    uint32_t humbled_ticks;  /* until it has its priority back */
    uint32_t calm_ticks;     /* since it last made way */
    NavVec2 swerve;          /* what avoidance last added to its wish */
    double chosen_speed;
    bool keeps_swerve;    /* until its next look */
    bool has_room;        /* it can touch nobody before then */
    uint64_t flow_tick;   /* when it, or anyone in the same jam, last got anywhere */
    double squeeze_start; /* how far it had travelled */
    bool yields;
    bool squeezes; /* past the others, as if they were not there */
} NavManners;

typedef struct NavMind {
    uint32_t ticks; /* in this state */
    uint32_t idle_ticks, unseen_ticks, repath_ticks;
    uint32_t swing_ticks, flinch_ticks; /* counted from 1; 0 for none */
    uint32_t dead_ticks;
    bool is_squaring_up; /* it has come within range, and will attack once it has stopped and turned */
    uint64_t victim;
    NavVec2 gaze; /* the way that it wants to face, or zero for the way that it moves */
} NavMind;

typedef struct NavWalker {
    NavAgentState state;
    NavFoothold foothold;
    NavGoal goal;
    NavCourse course;
    NavManners manners;
    NavPassage passage;
    NavErrand errand;
    NavMind mind;
    uint64_t ground_version; /* of its type, when it was last put on the mesh; 0 to have that done */
    uint32_t trespass;       /* the bit of an avoided area that it was put on, until it has left */
    bool is_gone;
    NavAgent settings; /* with no negative defaults left */
} NavWalker;

static inline bool nav_walker_has(const NavWalker *walker, uint32_t flags)
{
    return (walker->state.flags & flags) != 0;
}

static inline void nav_walker_mark(NavWalker *walker, uint32_t flag, bool is_set)
{
    walker->state.flags = is_set ? walker->state.flags | flag : walker->state.flags & ~flag;
}

static inline NavPoint nav_walker_point(const NavWalker *walker)
{
    return (NavPoint){walker->state.position, walker->foothold.polygon};
}

static inline bool nav_walker_is_on_link(const NavWalker *walker)
{
    return walker->passage.phase == NAV_PASSAGE_LINING_UP || walker->passage.phase == NAV_PASSAGE_CROSSING;
}

static inline bool nav_walker_is_before_link(const NavWalker *walker)
{
    return walker->passage.phase >= NAV_PASSAGE_HELD && walker->passage.phase <= NAV_PASSAGE_GRANTED;
}

static inline void nav_walker_note_link(NavWalker *walker, const NavPathLink *link)
{
    walker->state.link = link->link;
    walker->state.link_from = walker->course.corners.items[link->corner];
    walker->state.link_to = walker->course.corners.items[link->corner + 1];
}

static inline bool nav_walker_is_on_lane(const NavWalker *walker)
{
    return walker->settings.graph == NAV_GRAPH_LANE;
}

static inline void nav_walker_need(NavWalker *walker, NavNeed need)
{
    if (walker->goal.is_set && need > walker->course.need)
        walker->course.need = need;
}

/* Whether it has a path, and wants to follow it. */
static inline bool nav_walker_is_under_way(const NavWalker *walker)
{
    return walker->goal.is_set && !walker->goal.has_arrived && walker->course.corners.count > 0 &&
           !nav_walker_has(walker, NAV_AGENT_STOPPED) && walker->mind.swing_ticks == 0;
}

static inline bool nav_walker_is_on_last_leg(const NavWalker *walker)
{
    return walker->course.next + 1 == walker->course.corners.count;
}

/* In plan, but for links. It must have a path. */
static inline double nav_walker_run_left(const NavWalker *walker)
{
    const NavCourse *course = &walker->course;
    return nav_plan_distance(walker->state.position, course->leg.corner) + course->leg.bend.run;
}

/* The next on its path, or NULL. */
static inline const NavPathLink *nav_walker_next_link(const NavWalker *walker)
{
    const NavCourse *course = &walker->course;
    bool has_one = course->corners.count > 0 && course->next_link < course->links.count;
    return has_one ? &course->links.items[course->next_link] : NULL;
}

static inline double nav_walker_run_to_link(const NavWalker *walker, const NavPathLink *link)
{
    return nav_walker_run_left(walker) - walker->course.bends[link->corner].run;
}

/* Spreads work that is due once in `period` ticks evenly over the agents. */
static inline bool nav_walker_is_due(const NavWalker *walker, uint64_t tick, uint32_t period)
{
    return (tick + walker->state.id) % period == 0;
}

/* With the defaults for the fields that the caller's struct lacks, and the behaviour's own values. */
NavAgent nav_agent_resolve(const NavAgent *agent);

#endif
