/* The boundary of a tile's ground: the exact lines where it ends, steps or changes area. Ground is floor that
 * has headroom. There are no voxels, and nothing here depends on the cell size or on which way a level faces.
 *
 * - flood.c goes from floor to floor, so that the many that no agent could get to cost nothing;
 * - candidates.c and silhouettes.c list each line where ground might end: a floor's own edges, and the
 * silhouette of whatever stands in the headroom over it;
 * - strips.c looks along each candidate, and classify.c settles the stretches that are hidden, walled or
 * unsupported;
 * - cross-section.c looks across the rest, and decides whether the agent can step over them;
 * - standing.c repeats that for the full height, if the agent can crouch;
 * - merge.c joins the results end to end. */
#ifndef NAVCORE_BAKE_BOUNDARY_BOUNDARY_H
#define NAVCORE_BAKE_BOUNDARY_BOUNDARY_H

#include "bake/boundary/intervals.h"
#include "bake/faces/column.h"
#include "bake/job-queue.h"

/* In metres: the mesh climbs a riser between two break lines, each this far from it. */
#define NAV_RISER_OFFSET 0.005
/* A change of slope that needs a line: it takes the ground this far, in metres, from a straight line over
 * a radius or over the crease's length. */
#define NAV_MIN_CREASE 0.04

typedef enum NavLineKind {
    NAV_LINE_BARRIER,  /* a wall, a ledge or Not Walkable, from which agents keep their radius */
    NAV_LINE_AREA,     /* the area may change here */
    NAV_LINE_RISER,    /* the top or the foot of a step */
    NAV_LINE_CREASE,   /* the slope changes */
    NAV_LINE_STANDING, /* a barrier to a standing agent, where crouching is on */
    NAV_LINE_KINDS,
} NavLineKind;

/* It lies on a floor, which is on its left. */
typedef struct NavLine {
    NavVec3 a, b;
    uint32_t floor;
    bool is_walled; /* a barrier with no headroom just beyond it */
} NavLine;

typedef NAV_ARRAY(NavLine) NavLineArray;

/* A gap or a bevel, on the right of a line, that counts as ground. */
typedef struct NavBridge {
    NavLine line;
    double width, rise;
} NavBridge;

typedef struct NavCandidate {
    NavLine line;
    const NavFace *floor;
    NavVec2 along, right;
    double length;
    double rise;            /* of the floor, toward the right */
    double reach;           /* how far to the right the boundary's `near` goes for this one, or 0 */
    double open_until;      /* the end of the latest stretch that a cross-section found open */
    size_t barriers_before; /* how many there were then */
} NavCandidate;

enum {
    NAV_LINE_BUCKETS = 1024,
    NAV_RECENT_COVERS = NAV_MAX_LANES,
    NAV_SEGMENT_NUMBERS = 5, /* the floats of a NavSegment */
};

/* The agent's limits, for work on registers. */
typedef struct NavFloatLimits {
    float height, step, gap, stride, tread;
    float low_step, high_step; /* the step rounded each way: a slider within that range changes neither */
    float epsilon, nudge;      /* the faces', and the least distance that counts in a cross-section */
} NavFloatLimits;

typedef enum NavFaceMarks {
    NAV_FACE_REACHED = 1 << 0,
    NAV_FACE_EXAMINED = 1 << 1,
    NAV_FACE_PAIRED = 1 << 2, /* its edges are in the table */
    NAV_FACE_TWINS_SHIFT = 4, /* then a bit for each edge that has a twin */
} NavFaceMarks;

typedef struct NavBoundary {
    NavPool *pool;
    const NavAgentLimits *limits;
    NavFloatLimits floats;
    NavMargins *margins;
    NavFaces *faces;
    NavJobQueue *queue; /* that can stop it partway through a heavy tile, or NULL */
    NavStatus failure;  /* why a stage returned false */
    NavLineArray lines[NAV_LINE_KINDS];
    NAV_ARRAY(NavBridge) bridges;
    bool has_creases; /* even those too slight for a line */

    size_t work;              /* faces looked at since the queue was last asked */
    NAV_ARRAY(uint8_t) marks; /* by face, NavFaceMarks */
    NavIndexArray floors;     /* those that have been reached but not examined */
    NavIndexArray twins;      /* by edge, the face on its other side, if it is marked as having one */
    NavIndexArray table;
    NavIndexArray neighbours;      /* of the current floor, by id */
    NavIndexArray neighbour_edges; /* some bits for each: see candidates.c */
    size_t paired_count;
    NavLineArray candidates;                   /* of the current floor */
    uint32_t latest_on_line[NAV_LINE_BUCKETS]; /* by a hash of its line, a candidate that may be current */
    uint32_t covers[NAV_RECENT_COVERS];        /* the ids of faces that hid recent candidates */
    size_t cover_count;

    /* Of the current candidate. */
    NAV_ARRAY(struct NavNearFaces) near;
    size_t near_faces, room; /* how many were found, and how many that and the section have room for */
    NavIntervals sets[NAV_INTERVAL_SETS];
    NavIntervals supports; /* the floors on its right, which the agent gets to if their stretch is open */
    NavIndexArray support_ids, section_ids;
    NAV_ARRAY(float) interval_ends, section;
} NavBoundary;

/* Call these in this order, with nav_boundary_reach() for each floor that may have a mesh between them. */
bool nav_boundary_start(NavBoundary *boundary);
bool nav_boundary_flood(NavBoundary *boundary);
/* Adds the standing lines of the floors that were reached. `standing` is scratch, with the full height. */
bool nav_boundary_find_standing(NavBoundary *boundary, NavBoundary *standing);
/* Joins lines that continue one another, and drops repeats. A merged line keeps its first part's floor. */
bool nav_boundary_merge(NavBoundary *boundary);

/* Classifies the candidates of a floor. */
bool nav_examine_floor(NavBoundary *boundary, uint32_t floor);
/* Finds which edges of a face it shares with the faces that came before. */
bool nav_pair_edges(NavBoundary *boundary, uint32_t face);
bool nav_boundary_make_room(NavBoundary *boundary, size_t faces);
/* Fills as many of a candidate's sets as it takes to settle it, or only those on its left. */
bool nav_fill_sets(NavBoundary *boundary, NavCandidate *candidate, bool is_left_only, bool *is_hidden);
bool nav_classify_edge(NavBoundary *boundary, NavLine line);
/* Keeps the stretches of a line that are on ground. */
bool nav_add_exposed_line(NavBoundary *boundary, NavLineKind kind, NavLine line);
/* For a line where one floor continues into another. */
bool nav_add_joint(NavBoundary *boundary, NavLine line, const NavFace *beyond, bool may_be_covered);
/* Counts work towards the limit on crowded faces, and lets the caller cancel. */
bool nav_boundary_add_work(NavBoundary *boundary, size_t faces);

/* False if the line is too short to have a direction. */
bool nav_candidate_init(NavCandidate *candidate, const NavFaces *faces, NavLine line);

static inline NavVec3 nav_candidate_point(const NavCandidate *candidate, double along, double right)
{
    NavVec3 p = nav_mix(candidate->line.a, candidate->line.b, along / candidate->length);
    return (NavVec3){p.x + candidate->right.x * right, p.y + candidate->rise * right,
                     p.z + candidate->right.z * right};
}

static inline void nav_boundary_reach(NavBoundary *boundary, const NavFace *floor)
{
    uint32_t index = (uint32_t)(floor - boundary->faces->all.items);
    if (!(boundary->marks.items[index] & NAV_FACE_REACHED))
        boundary->floors.items[boundary->floors.count++] = index;
    boundary->marks.items[index] |= NAV_FACE_REACHED;
}

/* Whether a change of slope needs a line. Any change at all is noted in `has_creases`. */
static inline bool nav_is_creased(NavBoundary *boundary, const NavFace *floor, const NavFace *beyond,
                                  double length)
{
    NavVec2 change = nav_vec2_sub(nav_floor_gradient(floor), nav_floor_gradient(beyond));
    double squared = nav_vec2_dot(change, change), reach = nav_min(length, boundary->limits->radius);
    boundary->has_creases |= squared > 1e-10;
    return squared * reach * reach > NAV_MIN_CREASE * NAV_MIN_CREASE;
}

#endif
