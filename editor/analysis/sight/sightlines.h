/* The longest lines along which one agent can see another. */
#ifndef NS_ANALYSIS_SIGHT_SIGHTLINES_H
#define NS_ANALYSIS_SIGHT_SIGHTLINES_H

#include "analysis/sight/scene.h"
#include "nav/level-baker.h"

G_BEGIN_DECLS

typedef struct NsSightline {
    NavVec3 feet[2], eyes[2];
    double length; /* between the eyes */
} NsSightline;

/* An array of a few NsSightline that differ well from one another, the longest first. Each is truly clear,
 * but it is a search, which can miss a longer one. Both ends are on ground that the level's agents can reach
 * or, if it has none, that can be reached from the largest island. */
GArray *ns_find_sightlines(const NsSightScene *scene, const GArray *blockers, const NsBakeOptions *options);

/* Not halfway between its ends, where the diagonals of a room would all have theirs. */
static inline NavVec3 ns_sightline_get_label_place(const NavVec3 ends[2])
{
    return ns_vec3_lerp(ends[0], ends[1], 0.3);
}

G_END_DECLS

#endif
