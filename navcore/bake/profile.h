/* One line of the grid, seen from the side: where along it the agent can stand, and where it can pass.
 *
 * This is where the slope, step and height limits apply. They apply to the segments as they are, not to
 * samples of them, which is why they hold to millimetres at any cell size. */
#ifndef NAVCORE_BAKE_PROFILE_H
#define NAVCORE_BAKE_PROFILE_H

#include "bake/kernels.h"
#include "bake/margins.h"
#include "bake/slices.h"
#include "base/sort.h"

/* In metres: surfaces this close are one surface, and a value this far over a limit is at the limit. */
#define NAV_COINCIDENT 0.001
#define NAV_LIMIT_GRACE 0.002
/* In cells: places this close are one place. */
#define NAV_TOUCHING 1e-5

enum {
    NAV_NO_FOOTING = -1,
    NAV_PLANES_MEET = 2
};

/* Where a face crosses a line: `at` runs along the line, and at[0] <= at[1]. */
typedef struct NavSegment {
    double at[2], y[2];
    uint32_t face;
    uint8_t edges[2]; /* the face's edge at each end */
    uint8_t area;
    bool is_flat;
} NavSegment;

enum {
    NAV_FLOOR_STRIPS,
    NAV_OTHER_STRIPS,
    NAV_VOLUME_STRIPS,
    NAV_STRIP_GROUPS
};

/* The faces of one kind that the line crosses. */
typedef struct NavStripGroup {
    NAV_ARRAY(struct NavStrip) strips;
    NavIndexArray ending; /* those that stop at the next line, rising */
} NavStripGroup;

/* What ends a footing: an end of some segment, or the line where that segment's plane gets in the way. */
typedef struct NavFootingEnd {
    uint32_t segment;
    uint32_t cause; /* the end, 0 or 1, or NAV_PLANES_MEET */
} NavFootingEnd;

/* A straight stretch of floor with headroom. */
typedef struct NavFooting {
    double at[2];
    double y[2]; /* at those places, once there are chains */
    double rise; /* per cell */
    uint32_t segment;
    NavFootingEnd ends[2];
    int32_t previous, next; /* the footings that the agent can go on to */
    uint8_t area;
    bool is_flat;
    bool is_out_of_bounds;
    bool steps_on;        /* `next` does not simply continue it */
    bool is_stepped_over; /* or for another reason in no chain */
    bool is_under_cliff;  /* `next` is one of several steps that are too high together */
} NavFooting;

/* Footings joined end to end, with a wall or a ledge at either end of them. */
typedef struct NavChain {
    int32_t first, last;
    double steepest; /* the most that a footing rises or falls in a cell */
    double climb;    /* no less than its steps within any cell add up to */
    uint32_t areas;  /* a bit for each */
    bool is_plain;   /* of one area, and with no step or gap */
} NavChain;

typedef struct NavProfile {
    NavPool *pool;
    const NavKernels *kernels;
    const NavAgentLimits *limits;
    NavMargins *margins;
    const NavSlices *slices;

    int axis;
    int32_t line;               /* in the world */
    bool is_repeated;           /* it has the very segments of the line before */
    const NavSegment *segments; /* the floors come first */
    size_t floor_count;
    double start, end;   /* the part of the line that matters */
    NavBoxes boxes;      /* round each segment, measured along the line from `start` */
    bool has_solids;     /* may have */
    size_t volume_count; /* the segments of volumes follow those that are boxed */

    NAV_ARRAY(NavFooting) footings;
    NAV_ARRAY(NavChain) chains; /* in the order of their starts */

    NavStripGroup groups[NAV_STRIP_GROUPS];
    size_t room; /* for segments, boxes and `found` */
    NAV_ARRAY(NavSegment) segment_room;
    NAV_ARRAY(float) box_values;
    NavIndexArray found, steps;
    NAV_ARRAY(int32_t) next_in_cell;
    NAV_ARRAY(NavBatchWords) touching;
    NAV_ARRAY(struct NavCut) cuts;
    NavSortKeyArray order;
} NavProfile;

typedef enum NavCrowding {
    NAV_LINE_LIGHT,
    NAV_LINE_HEAVY, /* within the limits, but it may take milliseconds */
    NAV_LINE_TOO_MANY_LAYERS,
    NAV_LINE_TOO_MANY_FACES,
} NavCrowding;

/* Finds the segments of a line of `slices`. */
bool nav_profile_load_line(NavProfile *profile, const NavSlices *slices, int axis, int32_t line);
/* The same for the line after that one, for far less work. */
bool nav_profile_load_next_line(NavProfile *profile);
NavCrowding nav_profile_judge_crowding(const NavProfile *profile);
bool nav_profile_find_footings(NavProfile *profile);
/* The last part of that, for a line that crosses volumes. */
bool nav_profile_apply_volumes(NavProfile *profile);
/* Joins them into chains, and leaves out what is inside solids or Not Walkable. */
bool nav_profile_find_chains(NavProfile *profile);

/* The winning volume or bounds round a point, or NULL. */
const NavFace *nav_profile_find_volume(const NavProfile *profile, double at, double y, NavObjectRole role);
/* Counts the solids' tops and undersides over a point of the ground. It overwrites `found`. */
bool nav_profile_is_in_solid(const NavProfile *profile, double at, double ground);

/* How far along the line an end of a footing would lie on the next line. */
double nav_footing_drift(const NavProfile *profile, const NavFooting *footing, int end);

static inline double nav_footing_height(const NavProfile *profile, const NavFooting *footing, double at)
{
    const NavSegment *segment = &profile->segments[footing->segment];
    return segment->y[0] + (at - segment->at[0]) * footing->rise;
}

/* The heights of a segment between two places. False if it does not reach between them. */
static inline bool nav_segment_heights(const NavSegment *segment, double from, double to, double *low,
                                       double *high)
{
    if (segment->at[0] > to || segment->at[1] < from)
        return false;
    double width = segment->at[1] - segment->at[0], first = segment->y[0], last = segment->y[1];
    if (width > NAV_TOUCHING) {
        double rise = (last - first) / width;
        first += nav_max(from - segment->at[0], 0) * rise;
        last -= nav_max(segment->at[1] - to, 0) * rise;
    }
    *low = nav_min(first, last);
    *high = nav_max(first, last);
    return true;
}

/* Ground out of bounds is baked as an area that no other ground has, and its polygons are left out at the
 * end. That way the mesh keeps no radius from it. */
static inline uint8_t nav_footing_area(const NavFooting *footing)
{
    return footing->is_out_of_bounds ? NAV_AREA_NOT_WALKABLE : footing->area;
}

static inline const NavFace *nav_profile_face(const NavProfile *profile, uint32_t segment)
{
    return &profile->slices->faces.items[profile->segments[segment].face];
}

/* Lists in `found` the segments that may touch a box. */
static inline size_t nav_profile_find(const NavProfile *profile, double from, double to, double low,
                                      double high)
{
    NavBox box = {(float)(from - profile->start), (float)(to - profile->start), (float)low, (float)high};
    return profile->kernels->find_touching(&profile->boxes, box, profile->found.items);
}

#endif
