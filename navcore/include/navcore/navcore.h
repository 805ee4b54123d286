/* libnavcore bakes navigation meshes and answers queries on them.
 *
 * Axes are right-handed with Y up, in metres and degrees. The library has no global state, prints
 * nothing and starts no threads.
 *
 * What nav_x_create() makes, nav_x_destroy() frees. A struct that starts with `size` comes from its
 * nav_x_defaults(), so that it can grow; nav_x_init() is there for bindings, which cannot call inline
 * functions. A call that can fail returns a NavStatus, and names the cause in the NavError that it is given.
 */
#ifndef NAVCORE_NAVCORE_H
#define NAVCORE_NAVCORE_H

#include "asset.h"
#include "bake.h"
#include "base.h"
#include "blockers.h"
#include "carve.h"
#include "door.h"
#include "draw.h"
#include "faces.h"
#include "geometry.h"
#include "godot.h"
#include "grid.h"
#include "item.h"
#include "lift.h"
#include "link.h"
#include "mesh.h"
#include "obstacle.h"
#include "query.h"
#include "route.h"
#include "scene.h"
#include "settings.h"
#include "sim.h"
#include "stream.h"
#include "surface.h"
#include "survey.h"
#include "timing.h"

#endif
