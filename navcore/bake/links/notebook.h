/* What a scout has measured in one tile that the limits on drops and jumps do not bear on. Each note is made
 * when first needed, so a bake with other limits measures only what they newly allow, and gives the same
 * links as one with no notes. */
#ifndef NAVCORE_BAKE_LINKS_NOTEBOOK_H
#define NAVCORE_BAKE_LINKS_NOTEBOOK_H

#include "base/map.h"
#include "geom/placement.h"
#include "mesh/mesh.h"

#include <navcore/query.h>

/* A level line out from the mesh. In its space X runs along it, Z to its side, and Y is the world's. */
typedef struct NavLane {
    NavPoint origin;
    double x, z;
    bool is_aimed; /* from a corner, rather than square to a border */
} NavLane;

/* Where a floor ends on a lane. */
typedef struct NavLedge {
    double at, y;
    NavVec3 edge[2]; /* of the face there, in lane space */
    bool is_fenced;  /* something too high to step on stands near it */
} NavLedge;

/* Where a lane comes over the mesh. */
typedef struct NavLanding {
    NavPoint point;
    double at;
} NavLanding;

enum {
    NAV_RUN_UPS = 3,
    NAV_END_MOVES = 3
};

typedef enum NavAnswer {
    NAV_UNTRIED,
    NAV_YES,
    NAV_NO,
} NavAnswer;

/* A jump from one run-up. */
typedef struct NavAttemptNote {
    NavPoint start, first_end, end; /* the last is where the end moved for the body to clear */
    double nearest;                 /* along the lane, of the first end */
    /* Under the start and under each end that was tried, if objects have rules of their own. */
    const NavPlacement *start_object, *end_objects[1 + NAV_END_MOVES];
    uint8_t end_count;
    uint8_t is_short_walk, is_clear; /* NavAnswer */
} NavAttemptNote;

/* The way from a lane's ledge to one landing. Indices of notes count from 1 here, and 0 is none. */
typedef struct NavLeapNote {
    NavLanding landing;
    double far_at, rise, gap; /* of the far ledge, as built. With no gap that is 0 */
    bool is_leap;             /* the landing is just across a gap, or more than a step down */
    uint32_t attempts[NAV_RUN_UPS];
    uint32_t next; /* of the same lane */
} NavLeapNote;

/* A lane that has a ledge. */
typedef struct NavLaneNote {
    NavLane lane;
    NavLedge ledge;
    uint32_t first_leap;
    bool follows; /* the note before is of the lane beside it */
} NavLaneNote;

/* A lane from a corner to a border. */
typedef struct NavAimNote {
    NavEdgeRef border;
    uint32_t lane; /* or 0 */
    uint32_t next; /* of the same corner */
} NavAimNote;

/* A corner of the mesh that juts out. */
typedef struct NavCornerNote {
    NavPoint corner;
    NavVec3 arriving, leaving; /* the headings of its borders */
    uint32_t first_aim;
} NavCornerNote;

typedef struct NavNotebook {
    NavPool pool;
    uint64_t fingerprint; /* of all that the notes depend on */
    bool has_lanes;
    size_t border_lane_count; /* the aimed ones come after */
    NAV_ARRAY(NavLaneNote) lanes;
    NAV_ARRAY(NavLeapNote) leaps;
    NAV_ARRAY(NavAttemptNote) attempts;
    NAV_ARRAY(NavCornerNote) corners;
    NAV_ARRAY(NavAimNote) aims;
    NavMap safe_ribbons; /* by a hash of the ribbon, a pointer to a bool */
} NavNotebook;

/* NULL when memory runs out. */
NavNotebook *nav_notebook_create(const NavAllocator *allocator, uint64_t fingerprint);
void nav_notebook_destroy(NavNotebook *notebook);
/* In bytes. */
size_t nav_notebook_size(const NavNotebook *notebook);

#endif
