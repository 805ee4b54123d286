/* A vertical slice through the faces, square to a candidate, so that every width in it is the true one. */
#ifndef NAVCORE_BAKE_BOUNDARY_CROSS_SECTION_H
#define NAVCORE_BAKE_BOUNDARY_CROSS_SECTION_H

#include "bake/boundary/boundary.h"

/* Where a face crosses the section. `at` runs to the candidate's right, and heights are above the candidate.
 */
typedef struct NavSegment {
    double at[2], y[2];
    double rise;
    const NavFace *face;
} NavSegment;

typedef struct NavSection {
    const NavAgentLimits *limits;
    NavMargins *margins;
    double epsilon;
    const NavSegment *segments, *end;
} NavSection;

typedef enum NavCrossingKind {
    NAV_CROSSING_BLOCKED,
    NAV_CROSSING_GROOVE, /* the candidate is at the bottom of a gap that is bridged */
    NAV_CROSSING_OPEN,
} NavCrossingKind;

typedef struct NavCrossing {
    NavCrossingKind kind;
    const NavFace *face; /* the floor that it lands on, or what is in the way; or NULL */
    double width, rise;
} NavCrossing;

/* Cuts across a candidate, `along` metres from its start and at least `reach` to its right. The section lasts
 * until the next call. */
bool nav_take_cross_section(NavBoundary *boundary, NavCandidate *candidate, double along, double reach,
                            NavSection *section);
/* Whether the agent can get across the candidate there. */
bool nav_find_crossing_at(NavBoundary *boundary, NavCandidate *candidate, double along,
                          NavCrossing *crossing);

static inline double nav_segment_height(const NavSegment *segment, double at)
{
    return segment->y[0] + (at - segment->at[0]) * segment->rise;
}

/* The heights of a segment between two places. False if it does not reach between them. */
static inline bool nav_segment_heights(const NavSegment *segment, double from, double to,
                                       NavInterval *heights)
{
    if (segment->at[0] > to || segment->at[1] < from)
        return false;
    double first = segment->y[0] + nav_max(from - segment->at[0], 0) * segment->rise;
    double last = segment->y[1] - nav_max(segment->at[1] - to, 0) * segment->rise;
    *heights = (NavInterval){nav_min(first, last), nav_max(first, last)};
    return true;
}

#endif
