/* What lies on the vertical line through a point in tile space. These overwrite the faces' `found`. */
#ifndef NAVCORE_BAKE_FACES_COLUMN_H
#define NAVCORE_BAKE_FACES_COLUMN_H

#include "bake/faces/faces.h"

/* In metres: a floor this near the top or the bottom of a volume is in it. */
#define NAV_VOLUME_TOLERANCE 0.01

/* The highest face that looks up within `reach` of the point's height, which it moves there, or NULL. Of
 * floors that coincide it is the first. */
const NavFace *nav_column_ground(NavFaces *faces, NavVec3 *point, double reach);
/* Whether some ground has less than the standing height of headroom. */
bool nav_column_has_ceiling(NavFaces *faces, NavVec3 ground);
/* A face of the winning volume, or of some bounds, round a point; or NULL. */
const NavFace *nav_column_volume(NavFaces *faces, NavVec3 point, NavFaceKind kind);
/* The face over a point of a floor, if that is inside a rock or a building that has no underside and is sunk
 * into the floor; or NULL. */
const NavFace *nav_column_shell(NavFaces *faces, const NavFace *floor, NavVec3 point);
/* Whether a face is of such a rock or building, for a floor under it at the height `y`. */
bool nav_is_sunk(NavFaces *faces, const NavFace *shell, const NavFace *floor, double y);
/* The area of a floor at a point on it, whatever the bounds. */
uint8_t nav_column_area(NavFaces *faces, const NavFace *floor, NavVec3 point);

#endif
