/* libnavcore bakes navigation meshes and answers queries on them.
 *
 * Axes are right-handed with Y up, in metres and degrees. The library has no global state, prints
 * nothing and starts no threads. */
#ifndef NAVCORE_NAVCORE_H
#define NAVCORE_NAVCORE_H

#include "asset.h"
#include "bake.h"
#include "base.h"
#include "carve.h"
#include "geometry.h"
#include "grid.h"
#include "item.h"
#include "link.h"
#include "mesh.h"
#include "obstacle.h"
#include "query.h"
#include "route.h"
#include "settings.h"
#include "sim.h"
#include "survey.h"

#endif
