/* The faces round a candidate, in its frame and a register at a time: X is along the candidate, Z is to its
 * right, and Y is above its floor's plane. */
#ifndef NAVCORE_BAKE_BOUNDARY_NEAR_FACES_H
#define NAVCORE_BAKE_BOUNDARY_NEAR_FACES_H

#include "bake/boundary/boundary.h"

typedef struct NavNearFaces {
    NavWideFaces corners;
    NavWide low_x, high_x, low_y, high_y, low_z, high_z;
    NavWideInt ids;
} NavNearFaces;

/* Where faces meet an upright plane. The two ends are in order along it. */
typedef struct NavCuts {
    NavMask is_cut;
    NavWide at[2], y[2];
} NavCuts;

/* Fills `near` with the faces from a gap on the left of a candidate to `reach` on its right. */
bool nav_gather_near_faces(NavBoundary *boundary, NavCandidate *candidate, double reach);

/* Where along a stretch the highest corner is, of those within `width` to its right that are between a step
 * and the agent's height above it. False if there is none. A spike could stand between two cross-sections. */
bool nav_find_peak(const NavBoundary *boundary, NavInterval stretch, float width, double *along);

static inline void nav_load_near_faces(const NavFaces *faces, const NavCandidate *candidate,
                                       const uint32_t *ids, NavNearFaces *near)
{
    NavVec3 a = candidate->line.a;
    float along_x = (float)candidate->along.x, along_z = (float)candidate->along.z;
    float rise_x = candidate->floor->rise_x, rise_z = candidate->floor->rise_z;
    NavWideFaces own, *local = &near->corners;
    nav_load_faces(faces, ids, &own);
    for (int k = 0; k < NAV_FACE_CORNERS; k++) {
        NavWide x = own.x[k] - (float)a.x, z = own.z[k] - (float)a.z;
        local->x[k] = along_x * x + along_z * z;
        local->y[k] = own.y[k] - (float)a.y - (rise_x * x + rise_z * z);
        local->z[k] = along_x * z - along_z * x;
    }
    near->low_x = nav_wide_least(local->x);
    near->high_x = nav_wide_greatest(local->x);
    near->low_y = nav_wide_least(local->y);
    near->high_y = nav_wide_greatest(local->y);
    near->low_z = nav_wide_least(local->z);
    near->high_z = nav_wide_greatest(local->z);
    near->ids = nav_wide_load_ints(ids);
}

/* `across` is what the plane holds at `level`. A convex face has one edge that crosses it each way. */
static inline NavCuts nav_cut_faces(const NavWide *across, float level, const NavWide *along,
                                    const NavWide *heights)
{
    NavCuts cuts = {0};
    for (int k = 0; k < NAV_FACE_CORNERS; k++) {
        int next = nav_next_corner(k);
        NavMask is_beyond = across[k] > level, is_next_beyond = across[next] > level;
        const NavMask crosses[2] = {nav_not(is_beyond) & is_next_beyond, nav_not(is_next_beyond) & is_beyond};
        NavWide t = (level - across[k]) / (across[next] - across[k]);
        NavWide at = along[k] + (along[next] - along[k]) * t,
                y = heights[k] + (heights[next] - heights[k]) * t;
        for (int way = 0; way < 2; way++) {
            cuts.at[way] = k == 0 ? at : nav_select(crosses[way], at, cuts.at[way]);
            cuts.y[way] = k == 0 ? y : nav_select(crosses[way], y, cuts.y[way]);
        }
        cuts.is_cut |= crosses[0];
    }
    NavMask is_reversed = cuts.at[1] < cuts.at[0];
    return (NavCuts){
        cuts.is_cut,
        {nav_wide_min(cuts.at[1], cuts.at[0]), nav_wide_max(cuts.at[0], cuts.at[1])},
        {nav_select(is_reversed, cuts.y[1], cuts.y[0]), nav_select(is_reversed, cuts.y[0], cuts.y[1])}};
}

#endif
