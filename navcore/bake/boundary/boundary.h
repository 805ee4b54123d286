/* The boundary of a tile's ground: the exact lines where it ends, steps or changes area. Ground is floor that
 * has headroom. There are no voxels, and nothing here depends on the cell size or on which way a level faces.
 *
 * - flood.c goes from floor to floor, so that the many that no agent could get to cost nothing;
 * - candidates.c lists each line where ground might end: a floor's own edges, and the silhouette of whatever
 *   stands in the headroom over it;
 * - classify.c looks along each candidate, and settles the stretches that are hidden, walled or unsupported;
 * - cross-section.c looks across the rest, and decides whether the agent can step over them;
 * - merge.c joins the results end to end. */
#ifndef NAVCORE_BAKE_BOUNDARY_BOUNDARY_H
#define NAVCORE_BAKE_BOUNDARY_BOUNDARY_H

#include "bake/boundary/intervals.h"
#include "bake/faces/column.h"
#include "bake/job-queue.h"

/* In metres: the mesh climbs a riser between two break lines, each this far from it. */
#define NAV_RISER_OFFSET 0.005

typedef enum NavLineKind {
    NAV_LINE_BARRIER, /* a wall, a ledge or Not Walkable, from which agents keep their radius */
    NAV_LINE_AREA,    /* the area may change here */
    NAV_LINE_RISER,   /* the top or the foot of a step */
    NAV_LINE_CREASE,  /* the slope changes */
    NAV_LINE_KINDS,
} NavLineKind;

/* It lies on a floor, which is on its left. */
typedef struct NavLine {
    NavVec3 a, b;
    uint32_t floor;
} NavLine;

typedef NAV_ARRAY(NavLine) NavLineArray;

/* A gap or a bevel, on the right of a line, that counts as ground. */
typedef struct NavBridge {
    NavLine line;
    double width, rise;
} NavBridge;

/* A face in a candidate's frame: X is along the candidate, Z is to its right, and Y is above its floor's
 * plane. */
typedef struct NavLocalFace {
    float x[NAV_FACE_CORNERS], y[NAV_FACE_CORNERS], z[NAV_FACE_CORNERS];
    const NavFace *face;
} NavLocalFace;

typedef struct NavCandidate {
    NavLine line;
    const NavFace *floor;
    NavVec2 along, right;
    double length;
    double rise;  /* of the floor, toward the right */
    double reach; /* how far to the right the boundary's `near` goes for this one, or 0 */
} NavCandidate;

enum {
    NAV_LINE_BUCKETS = 1024
};

typedef enum NavFaceMarks {
    NAV_FACE_REACHED = 1 << 0,
    NAV_FACE_EXAMINED = 1 << 1,
    NAV_FACE_PAIRED = 1 << 2, /* its edges are in the table */
} NavFaceMarks;

typedef struct NavBoundary {
    NavPool *pool;
    const NavAgentLimits *limits;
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
    NavIndexArray twins;      /* by edge, the face on its other side, once the face is marked as paired */
    NavIndexArray table;
    NAV_ARRAY(struct NavNeighbour) neighbours; /* of the current floor */
    size_t paired_count;
    NavLineArray candidates;                   /* of the current floor */
    uint32_t latest_on_line[NAV_LINE_BUCKETS]; /* by a hash of its line, a candidate that may be current */
    NAV_ARRAY(struct NavSupport) supports;
    NavIntervals sets[NAV_INTERVAL_SETS];
    size_t room;                  /* in each of those, and in `supports` */
    const NavFace *cover;         /* that hid the whole of a recent candidate, or NULL */
    NAV_ARRAY(NavLocalFace) near; /* the faces that the current candidate's cross-sections may cut */
    NAV_ARRAY(struct NavSegment) section;
} NavBoundary;

/* Call these in this order, with nav_boundary_reach() for each floor that may have a mesh between them. */
bool nav_boundary_start(NavBoundary *boundary);
bool nav_boundary_flood(NavBoundary *boundary);
/* Joins lines that continue one another, and drops repeats. A merged line keeps its first part's floor. */
bool nav_boundary_merge(NavBoundary *boundary);

/* Classifies the candidates of a floor. */
bool nav_examine_floor(NavBoundary *boundary, uint32_t floor);
/* Finds which edges of a face it shares with the faces that came before. */
bool nav_pair_edges(NavBoundary *boundary, uint32_t face);
/* Fills `near` with the faces from a gap on the left of a candidate to `reach` on its right. */
bool nav_gather_near_faces(NavBoundary *boundary, NavCandidate *candidate, double reach);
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

/* A candidate's frame, and a face in it, in registers. */
typedef struct NavFrame {
    NavFloat4 x, y, z, along_x, along_z, rise_x, rise_z;
} NavFrame;

typedef struct NavCorners {
    NavFloat4 x, y, z;
} NavCorners;

static inline NavFrame nav_candidate_frame(const NavCandidate *candidate)
{
    NavVec3 a = candidate->line.a;
    return (NavFrame){nav_splat4((float)a.x),
                      nav_splat4((float)a.y),
                      nav_splat4((float)a.z),
                      nav_splat4((float)candidate->along.x),
                      nav_splat4((float)candidate->along.z),
                      nav_splat4(candidate->floor->rise_x),
                      nav_splat4(candidate->floor->rise_z)};
}

static inline NavCorners nav_local_corners(const NavFrame *frame, const NavFace *face)
{
    NavFloat4 x = nav_sub4(nav_load4(face->x), frame->x), z = nav_sub4(nav_load4(face->z), frame->z);
    return (NavCorners){
        nav_combine4(frame->along_x, x, frame->along_z, z),
        nav_sub4(nav_sub4(nav_load4(face->y), frame->y), nav_combine4(frame->rise_x, x, frame->rise_z, z)),
        nav_sub4(nav_mul4(frame->along_x, z), nav_mul4(frame->along_z, x))};
}

/* Where a convex polygon meets a plane: `across` is what the plane holds at `level`. Gives the two points'
 * `along` and heights, in order along. */
static inline bool nav_cut_corners(NavFloat4 across, float level, NavFloat4 along, NavFloat4 heights,
                                   NavInterval *places, double y[2])
{
    uint32_t beyond = nav_above4(across, level), next = nav_rotate_bits4(beyond);
    if (beyond == next)
        return false;
    NavFloat4 t = nav_div4(nav_sub4(nav_splat4(level), across), nav_sub4(nav_rotate4(across), across));
    float at[NAV_FACE_CORNERS], cut_heights[NAV_FACE_CORNERS];
    nav_store4(at, nav_toward_next4(along, t));
    nav_store4(cut_heights, nav_toward_next4(heights, t));
    uint32_t one = nav_lowest_bit(next & ~beyond), other = nav_lowest_bit(beyond & ~next);
    uint32_t first = at[one] <= at[other] ? one : other, last = one ^ other ^ first;
    *places = (NavInterval){at[first], at[last]};
    y[0] = cut_heights[first];
    y[1] = cut_heights[last];
    return true;
}

#endif
