/* Godot has no detail mesh. Its paths take a polygon as a fan about its first corner, and its closest points
 * as the plane of its first three. The ground that faces are held to is the edges of our detail mesh. */
#ifndef NAVCORE_FACES_GODOT_H
#define NAVCORE_FACES_GODOT_H

#include "faces/faces.h"

#include <navcore/godot.h>

typedef struct NavDetailEdge {
    NavVec3 a, b;
} NavDetailEdge;

typedef NAV_ARRAY(NavDetailEdge) NavDetailEdges;

/* godot-detail.c. The caller releases what these give, which lacks edges if memory runs out. */
NavDetailEdges nav_godot_list_detail(NavFaces *faces, const NavFaceData *face);
/* The part that is within a face, in plan. */
NavDetailEdges nav_godot_clip_detail(NavFaces *faces, const NavCorners *corners,
                                     const NavDetailEdges *detail);
/* The part that is left of a line. */
NavDetailEdges nav_godot_halve_detail(NavFaces *faces, const NavDetailEdges *detail, NavVec3 a, NavVec3 b);
/* Adds those that come within `bounds` in plan to `near`. */
void nav_godot_add_near_detail(NavFaces *faces, NavDetailEdges *near, const NavDetailEdges *detail,
                               NavBounds bounds);

/* Keeps what is left of the line from `a` to `b`, or within `margin` of it, as nav_plan_turn() measures. */
static inline bool nav_detail_edge_clip(NavDetailEdge *edge, NavVec3 a, NavVec3 b, double margin)
{
    double start = nav_plan_turn(a, b, edge->a), end = nav_plan_turn(a, b, edge->b);
    if (start >= -margin && end >= -margin)
        return true;
    if (start < -margin && end < -margin)
        return false;
    *(start < end ? &edge->a : &edge->b) = nav_mix(edge->a, edge->b, nav_clamp(start / (start - end), 0, 1));
    return true;
}

/* False once memory has run out, or the caller has cancelled. */
static inline bool nav_godot_goes_on(NavFaces *faces, const NavGodotTarget *target)
{
    if (faces->status == NAV_OK && target->is_cancelled && target->is_cancelled(target->user))
        faces->status = NAV_ERROR_CANCELLED;
    return faces->status == NAV_OK;
}

/* godot-height.c */

/* Chooses the face's first corner. False if none keeps it within `tolerance` of the ground. */
bool nav_godot_fit_face(const NavFaces *faces, NavCorners *corners, const NavDetailEdges *detail,
                        double tolerance);
/* Divides faces until they are within `tolerance` of the ground. Stops, with false, if that takes more than
 * `most_faces`; with `may_estimate`, as soon as a sample says that it would take far more. */
bool nav_godot_divide(NavFaces *faces, const NavGodotTarget *target, double tolerance, size_t most_faces,
                      bool may_estimate);

/* godot-repair.c: changes the faces a little, until no two different edges share their cells. A face that is
 * merged away is left with no corners. */
void nav_godot_separate_edges(NavFaces *faces, const NavGodotTarget *target, double tolerance);

#endif
