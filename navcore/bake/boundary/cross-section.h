/* A vertical slice through the faces, square to a candidate, so that every width in it is the true one. */
#ifndef NAVCORE_BAKE_BOUNDARY_CROSS_SECTION_H
#define NAVCORE_BAKE_BOUNDARY_CROSS_SECTION_H

#include "bake/boundary/boundary.h"

/* Where a face crosses the section. `at` runs to the candidate's right, and heights are above the candidate.
 */
typedef struct NavSegment {
    float at[2], y[2];
    float rise;
    const NavFace *face;
} NavSegment;

/* Its segments have an array for each of their numbers, filled out with some that are nowhere. */
typedef struct NavSection {
    const NavFace *faces;
    NavMargins *margins;
    const NavFloatLimits *limits;
    size_t count;
    float *at[2], *y[2], *rise;
    uint32_t *ids;
} NavSection;

typedef enum NavCrossingKind {
    NAV_CROSSING_BLOCKED,
    NAV_CROSSING_GROOVE, /* the candidate is at the bottom of a gap that is bridged */
    NAV_CROSSING_OPEN,
} NavCrossingKind;

typedef struct NavCrossing {
    NavCrossingKind kind;
    const NavFace *face; /* the floor that it lands on, or what is in the way; or NULL */
    float width, rise;
} NavCrossing;

/* Cuts across a candidate, `along` metres from its start and at least `reach` to its right. The section lasts
 * until the next call. */
bool nav_take_cross_section(NavBoundary *boundary, NavCandidate *candidate, double along, double reach,
                            NavSection *section);
/* Whether the agent can get across the candidate there. */
bool nav_find_crossing_at(NavBoundary *boundary, NavCandidate *candidate, double along,
                          NavCrossing *crossing);

static inline NavSegment nav_section_segment(const NavSection *section, size_t i)
{
    return (NavSegment){{section->at[0][i], section->at[1][i]},
                        {section->y[0][i], section->y[1][i]},
                        section->rise[i],
                        &section->faces[section->ids[i] & NAV_ID_INDEX]};
}

static inline float nav_segment_height(const NavSegment *segment, float at)
{
    return segment->y[0] + (at - segment->at[0]) * segment->rise;
}

/* The lowest and the highest that the segments from `first` on are between two places. Those that do not
 * reach between them are left out of the mask. */
static inline NavMask nav_segment_heights(const NavSection *section, size_t first, float from, float to,
                                          NavWide *low, NavWide *high)
{
    NavWide start = nav_wide_load(section->at[0] + first), end = nav_wide_load(section->at[1] + first);
    NavWide rise = nav_wide_load(section->rise + first), zero = nav_wide(0);
    NavWide one = nav_wide_load(section->y[0] + first) + nav_wide_max(from - start, zero) * rise;
    NavWide other = nav_wide_load(section->y[1] + first) - nav_wide_max(end - to, zero) * rise;
    *low = nav_wide_min(one, other);
    *high = nav_wide_max(one, other);
    return (start <= to) & (end >= from);
}

#endif
